//! Orders blocks so that work-items which took different paths meet again as early as they can.
//!
//! The order is topological but for back edges, and keeps each loop's blocks together. Work-items that wait are
//! resumed earliest first, so those that left a loop wait for those that are still in it.

use lanestep_ir::{BlockId, Body, Dominators};

pub(super) struct BlockOrder {
    /// The reachable blocks.
    pub blocks: Vec<BlockId>,
    /// For a loop's header, the loop's last block.
    pub loop_end: Vec<Option<BlockId>>,
    position: Vec<usize>,
}

impl BlockOrder {
    pub fn new(body: &Body) -> Self {
        let (dominators, predecessors) = (Dominators::new(body), body.predecessors());
        let mut blocks = dominators.reverse_postorder().to_vec();
        let mut position = vec![usize::MAX; body.blocks.len()];
        blocks.iter().enumerate().for_each(|(at, block)| position[block.index()] = at);
        // A block's key is the position of each header around it, outermost first, and then its own.
        let mut keys = vec![Vec::new(); body.blocks.len()];
        for (at, header) in blocks.iter().enumerate() {
            let is_inside = |block: &&BlockId| (at..usize::MAX).contains(&position[block.index()]);
            let mut pending: Vec<BlockId> = predecessors[header.index()].iter().filter(is_inside).copied().collect();
            keys[header.index()].push(at);
            while let Some(block) = pending.pop() {
                if keys[block.index()].last() != Some(&at) {
                    keys[block.index()].push(at);
                    pending.extend(predecessors[block.index()].iter().filter(is_inside));
                }
            }
        }
        let headers = blocks.clone();
        blocks.sort_by_key(|block| &keys[block.index()]);
        let mut loop_end = vec![None; body.blocks.len()];
        for &block in &blocks {
            keys[block.index()].iter().for_each(|&at| loop_end[headers[at].index()] = Some(block));
        }
        Self { blocks, loop_end, position }
    }

    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.position[to.index()] <= self.position[from.index()]
    }
}
