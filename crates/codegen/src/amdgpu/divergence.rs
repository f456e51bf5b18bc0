//! Which values can differ between lanes, and which blocks can run while some lanes wait.
//!
//! A divergent branch lies in a *region*: a run of blocks that is entered only at its first and left only to the block
//! after its last. Inside, the wave visits every block in order with the lanes that are waiting at it. So a parameter
//! of a block there is divergent, and so is a value that is read after the loop that computed it.

use std::ops::{Range, RangeInclusive};

use super::PRIVATE;
use super::intrinsics::{is_scalar_output, tells_lanes_apart};
use crate::code::Bank;
use crate::graph::{Graph, Id, Node, Op};

pub(super) struct Flow {
    /// For each node.
    pub divergent: Vec<bool>,
    /// For each block, the region that it is in.
    pub regions: Vec<Option<Range<usize>>>,
    /// The loops inside regions, from header to last block. They nest, and an inner one comes first.
    pub loops: Vec<RangeInclusive<usize>>,
    /// For each block, in order.
    pub predecessors: Vec<Vec<usize>>,
    /// For each block in a region, unless EXEC itself can carry its lanes from the block before.
    pub masks: Vec<Option<Mask>>,
}

/// When a block's mask of waiting lanes has to be emptied.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    /// The first block that adds to it, or the header of the outermost loop around that but not around its own block.
    pub cleared_before: usize,
    /// A loop can come round to add to it again without passing the place where it was cleared.
    pub cleared_on_arrival: bool,
}

pub(super) fn analyse(graph: &mut Graph) -> Flow {
    let mut predecessors = vec![Vec::new(); graph.blocks.len()];
    for (from, block) in graph.blocks.iter().enumerate() {
        block.edges.iter().for_each(|edge| predecessors[edge.to].push(from));
    }
    let mut flow = Flow {
        divergent: Vec::new(),
        regions: vec![None; graph.blocks.len()],
        loops: Vec::new(),
        predecessors,
        masks: Vec::new(),
    };
    loop {
        while flow.propagate(graph) {}
        let mut grew = false;
        for (index, block) in graph.blocks.iter().enumerate() {
            if flow.regions[index].is_none()
                && block.condition.is_some_and(|condition| flow.divergent[condition.index()])
            {
                let region = flow.region_around(graph, index);
                flow.regions[region.clone()].fill(Some(region));
                grew = true;
            }
        }
        if !grew {
            flow.masks = (0..graph.blocks.len()).map(|block| flow.mask(block)).collect();
            return flow;
        }
        flow.find_loops();
        flow.mark_escapes(graph);
    }
}

impl Flow {
    /// One pass; says whether it found anything new.
    fn propagate(&mut self, graph: &Graph) -> bool {
        self.divergent.resize(graph.nodes.len(), false);
        let before = self.divergent.clone();
        for (index, node) in graph.nodes.iter().enumerate() {
            self.divergent[index] |= match node.op {
                Op::Input(reg) => reg.bank == Bank::Vector,
                Op::Phi => self.joins_lanes(node.block),
                Op::Escape | Op::Atomic(..) | Op::CompareExchange(_) => true,
                Op::Load(access) if matches!(access.space, PRIVATE | super::FLAT) => true,
                Op::GrowStack | Op::FirstLane => false,
                Op::Output if is_scalar_output(graph, Id(index as u32)) => false,
                Op::Instruction { .. } if tells_lanes_apart(graph, Id(index as u32)) => true,
                _ => node.args.iter().any(|arg| self.divergent[arg.index()]),
            };
        }
        for edge in graph.blocks.iter().flat_map(|block| &block.edges) {
            for (phi, arg) in graph.blocks[edge.to].params.iter().zip(&edge.args) {
                self.divergent[phi.index()] |= self.divergent[arg.index()];
            }
        }
        self.divergent != before
    }

    /// Whether lanes can reach a block by different edges, or from different turns of a loop, at once. At the header of
    /// a simple loop they cannot.
    fn joins_lanes(&self, block: usize) -> bool {
        let from = &self.predecessors[block];
        let simple_header = matches!(from[..], [entry, latch] if entry < block && latch >= block);
        let leaves_loop = |from| self.loops.iter().any(|blocks| blocks.contains(from) && !blocks.contains(&block));
        from.iter().any(leaves_loop)
            || from.len() > 1 && !simple_header && from.iter().any(|&from| self.regions[from].is_some())
    }

    fn mask(&self, block: usize) -> Option<Mask> {
        let &first = self.predecessors[block].first()?;
        if self.predecessors[block] == [block - 1] && self.loops.iter().all(|blocks| *blocks.end() != first) {
            return None;
        }
        let left = self.loops.iter().filter(|blocks| blocks.contains(&first) && !blocks.contains(&block));
        let cleared_before = left.map(|blocks| *blocks.start()).min().unwrap_or(first);
        let cleared_on_arrival =
            self.loops.iter().any(|blocks| blocks.contains(&block) && *blocks.start() >= cleared_before);
        Some(Mask { cleared_before, cleared_on_arrival })
    }

    fn region_around(&self, graph: &Graph, block: usize) -> Range<usize> {
        let (mut start, mut end) = (block, block + 1);
        loop {
            let before = (start, end);
            for at in before.0..before.1 {
                for edge in &graph.blocks[at].edges {
                    (start, end) = (start.min(edge.to), end.max(edge.to));
                }
                // The first block runs once, so a loop's header takes in the blocks that lead to it.
                let from = &self.predecessors[at];
                if at > before.0 || from.iter().any(|from| (at..end).contains(from)) {
                    (start, end) =
                        from.iter().fold((start, end), |(start, end), &from| (start.min(from), end.max(from + 1)));
                }
            }
            if before == (start, end) {
                return start..end;
            }
        }
    }

    fn find_loops(&mut self) {
        self.loops.clear();
        for header in (0..self.regions.len()).rev() {
            let inside = self.regions[header].as_ref().is_some_and(|region| region.start < header);
            if let Some(&latch) = self.predecessors[header].last().filter(|&&latch| inside && latch >= header) {
                let end = self
                    .loops
                    .iter()
                    .rev()
                    .fold(latch, |end, inner| if *inner.start() <= end { end.max(*inner.end()) } else { end });
                self.loops.push(header..=end);
            }
        }
    }

    /// Makes each use after a loop read a copy that was made lane by lane inside it.
    fn mark_escapes(&self, graph: &mut Graph) {
        let innermost: Vec<_> =
            (0..graph.blocks.len()).map(|block| self.loops.iter().find(|blocks| blocks.contains(&block))).collect();
        let mut copies = vec![None; graph.nodes.len()];
        let mut seen_from = |graph: &mut Graph, block: usize, id: Id| {
            let node = &graph[id];
            let invariant = matches!(node.op, Op::Const(_) | Op::Undef | Op::Escape | Op::Symbol(_) | Op::Frame(_));
            if invariant || innermost[node.block].is_none_or(|blocks| blocks.contains(&block)) {
                return id;
            }
            *copies[id.index()].get_or_insert_with(|| {
                let (copy, home) = (Id(graph.nodes.len() as u32), graph[id].block);
                graph.nodes.push(Node { op: Op::Escape, args: vec![id], ..graph[id].clone() });
                graph.blocks[home].nodes.push(copy);
                copy
            })
        };
        for block in 0..graph.blocks.len() {
            let mut own = graph.blocks[block].clone();
            for id in own.nodes {
                graph.nodes[id.index()].args =
                    graph[id].args.clone().into_iter().map(|arg| seen_from(graph, block, arg)).collect();
            }
            let passed = own.edges.iter_mut().flat_map(|edge| &mut edge.args);
            passed.chain(&mut own.condition).for_each(|id| *id = seen_from(graph, block, *id));
            (graph.blocks[block].edges, graph.blocks[block].condition) = (own.edges, own.condition);
        }
        let exit = graph.blocks.len() - 1;
        graph.results = graph.results.clone().into_iter().map(|(id, reg)| (seen_from(graph, exit, id), reg)).collect();
    }
}
