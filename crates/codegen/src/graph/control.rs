//! Blocks and branches, and the loops and conditionals that expansions are written with.

use super::{Block, Builder, Edge, Id, Op, Ty};

/// The most blocks in one function, those of expansions included.
const BLOCK_LIMIT: usize = 2048;

impl Builder<'_> {
    pub fn new_block(&mut self) -> usize {
        if self.graph.blocks.len() == BLOCK_LIMIT {
            self.refuse(format!("a function of over {BLOCK_LIMIT} blocks"), Ty::WORD);
        }
        self.graph.blocks.push(Block::default());
        self.graph.blocks.len() - 1
    }

    /// Goes on in `block`, and gives the values that edges to it pass.
    pub fn enter(&mut self, block: usize, params: &[Ty]) -> Vec<Id> {
        self.block = block;
        self.available.clear();
        params.iter().map(|&ty| self.parameter(ty)).collect()
    }

    /// A boolean crosses an edge as a word, and a wide integer in halves.
    fn parameter(&mut self, ty: Ty) -> Id {
        if ty == Ty::BOOL {
            let word = self.parameter(Ty::WORD);
            self.assume_extended(word, 1, false);
            self.resize(word, ty)
        } else if ty.bits > 64 {
            let (low, high) = (self.parameter(ty.half()), self.parameter(ty.half()));
            self.pair(low, high)
        } else {
            let id = self.create(Op::Phi, ty, &[]);
            self.graph.blocks[self.block].params.push(id);
            id
        }
    }

    fn argument(&mut self, value: Id, args: &mut Vec<Id>) {
        match self.ty(value).bits {
            1 => args.push(self.resize(value, Ty::WORD)),
            65.. => {
                let (low, high) = self.halves(value);
                self.argument(low, args);
                self.argument(high, args);
            }
            _ => args.push(value),
        }
    }

    pub fn edge(&mut self, to: usize, values: &[Id]) -> Edge {
        let mut args = Vec::new();
        values.iter().for_each(|&value| self.argument(value, &mut args));
        Edge { to, args }
    }

    /// Ends the current block.
    pub fn end(&mut self, condition: Option<Id>, edges: Vec<Edge>) {
        let block = &mut self.graph.blocks[self.block];
        (block.condition, block.edges, block.line) = (condition, edges, self.origin.line);
    }

    pub fn jump(&mut self, to: usize, values: &[Id]) {
        let edge = self.edge(to, values);
        self.end(None, vec![edge]);
    }

    pub fn branch(&mut self, condition: Id, if_true: Edge, if_false: Edge) {
        match self.constant(condition) {
            Some(0) => self.end(None, vec![if_false]),
            Some(_) => self.end(None, vec![if_true]),
            None if if_true.to == if_false.to => self.end(None, vec![if_true]),
            None => self.end(Some(condition), vec![if_true, if_false]),
        }
    }

    fn types_of(&self, values: &[Id]) -> Vec<Ty> {
        values.iter().map(|&value| self.ty(value)).collect()
    }

    /// The values of `then`, which runs only if `condition` holds, or else `otherwise`.
    pub fn when(&mut self, condition: Id, otherwise: &[Id], then: &dyn Fn(&mut Self) -> Vec<Id>) -> Vec<Id> {
        if let Some(known) = self.constant(condition) {
            return if known == 0 { otherwise.to_vec() } else { then(self) };
        }
        let (body, after) = (self.new_block(), self.new_block());
        let (taken, skipped) = (self.edge(body, &[]), self.edge(after, otherwise));
        self.branch(condition, taken, skipped);
        self.enter(body, &[]);
        let values = then(self);
        self.jump(after, &values);
        self.enter(after, &self.types_of(otherwise))
    }

    /// A loop that runs at least once. `step` gives the next state and whether to go round again.
    pub fn repeat(&mut self, state: &[Id], step: &impl Fn(&mut Self, &[Id]) -> (Vec<Id>, Id)) -> Vec<Id> {
        let (body, after) = (self.new_block(), self.new_block());
        self.jump(body, state);
        let current = self.enter(body, &self.types_of(state));
        let (next, again) = step(self, &current);
        let (round, out) = (self.edge(body, &next), self.edge(after, &[]));
        self.branch(again, round, out);
        self.enter(after, &[]);
        next
    }
}
