//! What the selectors share.
//!
//! Nodes are visited last to first, and a pure one gets code only if something asked for its register. So a rule may
//! look through its operands as it likes: those it absorbs are never asked for, and vanish.

use std::fmt;

use crate::code::{Bank, Block, Code, Instruction, Reg};
use crate::graph::{Graph, Id, Op, Origin};

/// Appends an instruction, written as [`crate::code`] describes.
macro_rules! emit {
    ($selector:expr, $($text:tt)+) => {{
        let text = format!($($text)+);
        $selector.state.push(&text)
    }};
}
pub(crate) use emit;

/// One word of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Reg(Reg),
    Constant(u32),
}

pub(crate) struct Selection<'a> {
    pub graph: &'a Graph,
    pub origin: Origin,
    /// The name of the expansion that the current node is part of.
    expansion: &'static str,
    code: Code,
    /// Each node's register in the general bank and in the vector bank, if anything has asked for it there.
    wanted: Vec<[Option<Reg>; 2]>,
    /// Where edges put each block parameter. It is a register of its own so that no edge needs a block of its own.
    incoming: Vec<Option<Reg>>,
    pending: Vec<Instruction>,
    function: usize,
    labels: usize,
}

pub(crate) trait Rules<'a> {
    fn state(&mut self) -> &mut Selection<'a>;

    /// The start of a block, before its parameters.
    fn open(&mut self, block: usize);

    fn node(&mut self, id: Id);

    /// The branch or return that ends a block.
    fn close(&mut self, block: usize);
}

pub(crate) fn select<'a>(rules: &mut dyn Rules<'a>) -> Code {
    let graph = rules.state().graph;
    for (index, block) in graph.blocks.iter().enumerate().rev() {
        rules.state().start(Origin { line: block.line, rule: "" });
        rules.close(index);
        rules.state().commit(index);
        for &id in block.params.iter().chain(&block.nodes).rev() {
            // A call's results are read from physical registers, so nothing asks for the call itself.
            let is_call = matches!(graph[id].op, Op::Call { .. });
            if is_call || graph[id].op.has_effect() || rules.state().wanted(id) != [None; 2] {
                rules.state().start(graph[id].origin);
                rules.node(id);
                rules.state().commit(index);
            }
        }
        let first = block.params.iter().chain(&block.nodes).next();
        rules.state().start(Origin { line: first.map_or(block.line, |&id| graph[id].origin.line), rule: "" });
        rules.open(index);
        rules.state().commit(index);
        rules.state().code.blocks[index].instructions.reverse();
    }
    std::mem::take(&mut rules.state().code)
}

impl<'a> Selection<'a> {
    /// `function` numbers the labels.
    pub fn new(graph: &'a Graph, function: usize) -> Selection<'a> {
        let block = |block: &crate::graph::Block| Block {
            successors: block.edges.iter().map(|edge| edge.to).collect(),
            ..Block::default()
        };
        Selection {
            graph,
            origin: Origin::default(),
            expansion: "",
            code: Code { blocks: graph.blocks.iter().map(block).collect(), registers: Vec::new() },
            wanted: vec![[None; 2]; graph.nodes.len()],
            incoming: vec![None; graph.nodes.len()],
            pending: Vec::new(),
            function,
            labels: 0,
        }
    }

    fn start(&mut self, origin: Origin) {
        (self.origin, self.expansion) = (origin, origin.rule);
    }

    fn commit(&mut self, block: usize) {
        self.code.blocks[block].instructions.extend(self.pending.drain(..).rev());
    }

    /// Names the rule behind the instructions that follow, unless they are part of an expansion.
    pub fn rule(&mut self, name: &'static str) {
        self.origin.rule = if self.expansion.is_empty() { name } else { self.expansion };
    }

    pub fn push(&mut self, template: &str) {
        self.pending.push(Instruction::new(template, self.origin));
    }

    pub fn copy(&mut self, to: Reg, from: Reg) {
        self.pending.push(Instruction::copy(to, from, self.origin));
    }

    /// Starts the life of a register whose value does not matter.
    pub fn undefined(&mut self, reg: Reg) {
        self.push(&format!(";; ={reg}"));
    }

    pub fn temporary(&mut self, bank: Bank, width: u32) -> Reg {
        self.code.new_register(bank, width)
    }

    /// Asks for a node's value in a bank.
    pub fn want(&mut self, id: Id, bank: Bank, width: u32) -> Reg {
        *self.wanted[id.index()][bank as usize].get_or_insert_with(|| self.code.new_register(bank, width))
    }

    /// Asks for the code of a node that has no value.
    pub fn ask_for(&mut self, id: Id) {
        self.want(id, Bank::General, 1);
    }

    /// Gives an instruction's output its value, if anything has asked for that.
    pub fn deliver(&mut self, output: Id, from: Reg) {
        if let Some(to) = self.wanted(output)[from.bank as usize] {
            self.copy(to, from);
        }
    }

    pub fn wanted(&self, id: Id) -> [Option<Reg>; 2] {
        self.wanted[id.index()]
    }

    pub fn incoming(&mut self, phi: Id, bank: Bank) -> Reg {
        *self.incoming[phi.index()].get_or_insert_with(|| self.code.new_register(bank, self.graph[phi].ty.words()))
    }

    /// Each parameter of the blocks that `block` leads to, and its value.
    pub fn edge_arguments(&self, block: usize) -> Vec<(Id, Id)> {
        let edges = self.graph.blocks[block].edges.iter();
        edges
            .flat_map(|edge| self.graph.blocks[edge.to].params.iter().copied().zip(edge.args.iter().copied()))
            .collect()
    }

    /// Says that the program counter goes from `block` to `successors`, and only single lanes along its edges.
    pub fn reroute(&mut self, block: usize, successors: Vec<usize>) {
        let block = &mut self.code.blocks[block];
        block.lane_successors = std::mem::replace(&mut block.successors, successors);
    }

    pub fn block_label(&self, block: usize) -> impl fmt::Display + use<> {
        format!(".LBB{}_{block}", self.function)
    }

    pub fn new_label(&mut self, kind: &str) -> String {
        self.labels += 1;
        format!(".L{kind}{}_{}", self.function, self.labels - 1)
    }
}
