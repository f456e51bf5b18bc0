//! Finishes a graph: orders its blocks and drops what nothing needs.

use super::{Graph, Id};

/// The blocks that block 0 reaches, each before those that it leads to except around loops.
pub(crate) fn reverse_postorder(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; successors.len()]);
    let mut path = vec![(0, successors[0].iter())];
    seen[0] = true;
    while let Some((block, remaining)) = path.last_mut() {
        match remaining.next_back() {
            Some(&next) if !std::mem::replace(&mut seen[next], true) => path.push((next, successors[next].iter())),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

impl Graph {
    /// `exit` is the block that returns.
    pub fn finish(&mut self, exit: usize) {
        let successors: Vec<Vec<usize>> =
            self.blocks.iter().map(|b| b.edges.iter().map(|edge| edge.to).collect()).collect();
        let mut order = keep_loops_together(&reverse_postorder(&successors), &successors);
        if !order.contains(&exit) {
            self.results.clear();
            self.blocks[exit].nodes.clear();
        }
        order.retain(|&block| block != exit);
        order.push(exit);
        let mut position = vec![0; self.blocks.len()];
        order.iter().enumerate().for_each(|(at, &block)| position[block] = at);
        self.blocks = order.iter().map(|&block| std::mem::take(&mut self.blocks[block])).collect();
        self.blocks.iter_mut().flat_map(|block| &mut block.edges).for_each(|edge| edge.to = position[edge.to]);
        self.nodes.iter_mut().for_each(|node| node.block = position[node.block]);
        self.drop_dead_nodes();
    }

    fn drop_dead_nodes(&mut self) {
        let mut incoming = vec![Vec::new(); self.nodes.len()];
        for edge in self.blocks.iter().flat_map(|block| &block.edges) {
            self.blocks[edge.to].params.iter().zip(&edge.args).for_each(|(phi, &arg)| incoming[phi.index()].push(arg));
        }
        let mut pending: Vec<Id> = self.scheduled().filter(|&id| self[id].op.has_effect()).collect();
        pending.extend(self.blocks.iter().filter_map(|block| block.condition));
        pending.extend(self.results.iter().map(|&(value, _)| value));
        let mut live = vec![false; self.nodes.len()];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut live[id.index()], true) {
                pending.extend(self[id].args.iter().chain(&incoming[id.index()]));
            }
        }
        let params: Vec<Vec<Id>> = self.blocks.iter().map(|block| block.params.clone()).collect();
        for block in &mut self.blocks {
            block.nodes.retain(|id| live[id.index()]);
            block.params.retain(|id| live[id.index()]);
            for edge in &mut block.edges {
                let mut phis = params[edge.to].iter();
                edge.args.retain(|_| phis.next().is_some_and(|phi| live[phi.index()]));
            }
        }
    }
}

/// Moves the blocks that leave a loop after it, so that lanes which leave early wait there for the rest.
fn keep_loops_together(order: &[usize], successors: &[Vec<usize>]) -> Vec<usize> {
    let mut rank = vec![0; successors.len()];
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (at, &block) in order.iter().enumerate() {
        rank[block] = at;
        successors[block].iter().for_each(|&next| predecessors[next].push(block));
    }
    // A block's key is the ranks of the headers around it, outermost first, then its own.
    let mut keys = vec![Vec::new(); successors.len()];
    for (at, &header) in order.iter().enumerate() {
        let mut pending: Vec<usize> = predecessors[header].iter().copied().filter(|&latch| rank[latch] > at).collect();
        while let Some(block) = pending.pop() {
            if rank[block] < at {
                // The loop has a second entry, and moving its blocks could put a use before its definition.
                return order.to_vec();
            } else if block != header && keys[block].last() != Some(&at) {
                keys[block].push(at);
                pending.extend(&predecessors[block]);
            }
        }
        keys[header].push(at);
    }
    let mut sorted = order.to_vec();
    sorted.sort_unstable_by_key(|&block| &keys[block]);
    sorted
}
