//! The dominator tree, by Cooper, Harvey and Kennedy's iteration.

use crate::{BlockId, Body};

pub struct Dominators {
    order: Vec<BlockId>,
    immediate: Vec<Option<BlockId>>,
    /// Each block's subtree, as a range of places in a preorder walk of the tree. Empty if it is unreachable.
    subtrees: Vec<std::ops::Range<u32>>,
}

impl Dominators {
    pub fn new(body: &Body) -> Dominators {
        let order = reverse_postorder(body);
        let immediate = immediate_dominators(body, &order);
        let mut sizes = vec![1; body.blocks.len()];
        for block in order.iter().rev() {
            if let Some(parent) = immediate[block.index()] {
                sizes[parent.index()] += sizes[block.index()];
            }
        }
        let mut subtrees = vec![0..0; body.blocks.len()];
        let mut next_child = vec![0; body.blocks.len()];
        for block in order.iter().map(|block| block.index()) {
            let start = immediate[block].map_or(0, |parent| {
                next_child[parent.index()] += sizes[block];
                next_child[parent.index()] - sizes[block]
            });
            subtrees[block] = start..start + sizes[block];
            next_child[block] = start + 1;
        }
        Dominators { order, immediate, subtrees }
    }

    /// The reachable blocks, each before its successors but for back edges.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.order
    }

    /// `None` for the entry and for unreachable blocks.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.immediate[block.index()]
    }

    /// Whether every path from the entry to `block` passes `dominator`; so, true if `block` is unreachable.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let subtree = &self.subtrees[block.index()];
        subtree.is_empty() || self.subtrees[dominator.index()].contains(&subtree.start)
    }
}

fn reverse_postorder(body: &Body) -> Vec<BlockId> {
    let mut order = Vec::new();
    let mut seen = vec![false; body.blocks.len()];
    seen[0] = true;
    let mut path = vec![(BlockId(0), body.blocks[0].successors())];
    while let Some((block, unvisited)) = path.last_mut() {
        match unvisited.pop() {
            Some(next) if std::mem::replace(&mut seen[next.index()], true) => {}
            Some(next) => path.push((next, body.block(next).successors())),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

fn immediate_dominators(body: &Body, order: &[BlockId]) -> Vec<Option<BlockId>> {
    const UNKNOWN: usize = usize::MAX;
    let mut ranks = vec![UNKNOWN; body.blocks.len()];
    order.iter().enumerate().for_each(|(rank, block)| ranks[block.index()] = rank);
    // By rank, the latest first, so that many exits from one long chain climb it once between them.
    let blocks_before = body.predecessors();
    let ranked = |block: &BlockId| {
        let reachable = blocks_before[block.index()].iter().map(|before| ranks[before.index()]);
        let mut ranks: Vec<_> = reachable.filter(|&rank| rank != UNKNOWN).collect();
        ranks.sort_unstable_by(|a, b| b.cmp(a));
        ranks
    };
    let predecessors: Vec<_> = order.iter().map(ranked).collect();
    let mut parents = vec![UNKNOWN; order.len()];
    parents[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for rank in 1..order.len() {
            let known = predecessors[rank].iter().copied().filter(|&before| parents[before] != UNKNOWN);
            let common = known.reduce(|mut a, mut b| {
                while a != b {
                    (a, b) = (parents[a.max(b)], a.min(b));
                }
                a
            });
            let parent = common.unwrap_or(0);
            changed |= std::mem::replace(&mut parents[rank], parent) != parent;
        }
    }
    ranks.iter().map(|&rank| (rank != UNKNOWN && rank != 0).then(|| order[parents[rank]])).collect()
}
