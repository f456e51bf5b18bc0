//! Chooses the register bank for each node and hands it to its rule; also branches, calls and the return.

use lanestep_arm::Features;

use super::{Arm, LINK, STACK_POINTER};
use crate::arm_common::Frame;
use crate::code::Bank::{self, General, Vector};
use crate::code::Reg;
use crate::graph::{Area, FloatOp, Graph, Id, Op, Ty};
use crate::select::{Rules, Selection, Source, emit};

pub(super) const SP: Reg = Reg::physical(General, STACK_POINTER, 1);

pub(super) struct Selector<'a> {
    pub arm: &'a Arm<'a>,
    pub graph: &'a Graph,
    pub frame: &'a Frame,
    pub state: Selection<'a>,
    /// The block parameters that are given floats.
    float_phis: Vec<bool>,
}

impl<'a> Selector<'a> {
    pub fn new(arm: &'a Arm, graph: &'a Graph, frame: &'a Frame) -> Selector<'a> {
        let state = Selection::new(graph, arm.subject.number);
        let mut selector = Selector { arm, graph, frame, state, float_phis: vec![false; graph.nodes.len()] };
        for (phi, value) in
            (0..graph.blocks.len()).flat_map(|block| selector.state.edge_arguments(block)).collect::<Vec<_>>()
        {
            selector.float_phis[phi.index()] |= selector.home(value) == Vector;
        }
        selector
    }

    /// The bank that a node is computed in, unless its rule can do either.
    pub fn home(&self, id: Id) -> Bank {
        let node = &self.graph[id];
        let is_float = |id: Id| matches!(self.graph[id].op, Op::Float(op, _) if !matches!(op, FloatOp::Compare(_)));
        let in_vector_bank = match node.op {
            _ if node.ty.is_vector() => true,
            Op::Input(reg) => reg.bank == Vector,
            Op::Output => self.home_of_output(id) == Vector,
            Op::Phi => self.float_phis[id.index()],
            Op::Lane(_) => self.graph[node.args[0]].ty.bits >= 32,
            Op::Low | Op::High => self.home(node.args[0]) == Vector,
            Op::Select => is_float(node.args[1]) || is_float(node.args[2]),
            _ => is_float(id),
        };
        if in_vector_bank { Vector } else { General }
    }

    /// A node's value in `bank`. A part of a register is that register's own units.
    pub fn get(&mut self, id: Id, bank: Bank) -> Reg {
        let (node, words) = (&self.graph[id], self.graph[id].ty.words());
        match node.op {
            Op::Cast => self.get(node.args[0], bank),
            Op::Low | Op::High if bank == General || self.home(id) == Vector => {
                self.get(node.args[0], bank).unit(u32::from(node.op == Op::High))
            }
            Op::Lane(index) if bank == Vector && (index * self.graph[node.args[0]].ty.bits).is_multiple_of(32) => {
                self.vfp(node.args[0]).part(index * self.graph[node.args[0]].ty.bits / 32, words)
            }
            Op::Build => match self.part_of_vector(&node.args, node.ty) {
                Some(part) => self.vfp(part.0).part(part.1, words),
                None => self.state.want(id, bank, words),
            },
            _ => self.state.want(id, bank, words),
        }
    }

    pub fn core(&mut self, id: Id) -> Reg {
        self.get(id, General)
    }

    pub fn vfp(&mut self, id: Id) -> Reg {
        self.get(id, Vector)
    }

    pub fn scratch(&mut self) -> Reg {
        self.state.temporary(General, 1)
    }

    /// One word of a scalar, without making a register pair for it.
    pub fn word(&mut self, id: Id, index: u32) -> Source {
        match self.graph[id].op {
            Op::Const(value) => Source::Constant((value >> (32 * index)) as u32),
            Op::Undef => Source::Constant(0),
            Op::Pair => self.word(self.graph[id].args[index as usize], 0),
            _ => Source::Reg(self.core(id).unit(index)),
        }
    }

    pub fn word_in_register(&mut self, id: Id, index: u32) -> Reg {
        let source = self.word(id, index);
        self.in_register(source)
    }

    /// Gives `to` the value of a node.
    pub fn assign(&mut self, to: Reg, id: Id) {
        match (to.bank, self.graph[id].op) {
            (_, Op::Undef) if to.bank == Vector || to.number.is_none() => self.state.undefined(to),
            (General, _) => {
                for index in 0..to.width {
                    match self.word(id, index) {
                        Source::Constant(value) => self.constant(to.unit(index), value),
                        Source::Reg(from) => self.state.copy(to.unit(index), from),
                    }
                }
            }
            _ => {
                let from = self.vfp(id);
                self.state.copy(to, from);
            }
        }
    }

    /// The bank to compute a node in, given where it is wanted.
    fn choose_bank(&self, id: Id) -> Bank {
        let (node, [general, vector]) = (&self.graph[id], self.state.wanted(id));
        let either = match node.op {
            _ if node.ty.is_vector() => false,
            Op::Const(_) | Op::Pair => true,
            Op::Select if vector.is_some() => return Vector,
            Op::Load(access) if access.bytes == 8 && !self.arm.is(Features::V7) => return Vector,
            Op::Load(access) => access.align >= 4 && access.bytes >= 4 || self.moves_half(access),
            Op::Lane(_) if general.is_some() => return General,
            Op::Lane(_) => self.graph[node.args[0]].ty.bits == 16 && self.arm.is(Features::FULL_FP16),
            _ => false,
        };
        match (either, general, vector) {
            (true, None, Some(_)) => Vector,
            (true, ..) => General,
            _ => self.home(id),
        }
    }

    fn compute(&mut self, id: Id, to: Reg) {
        let node = &self.graph[id];
        self.state.rule("move");
        match node.op {
            Op::Undef if node.ty.is_vector() => self.state.undefined(to),
            // An instruction reads it, and whoever steps through that should not be warned of an unwritten register.
            Op::Undef => (0..to.width).for_each(|index| self.constant(to.unit(index), 0)),
            Op::Input(reg) => self.state.copy(to, reg),
            Op::Output => self.output(to, id),
            Op::Phi => {
                self.state.rule("phi");
                let from = self.state.incoming(id, to.bank);
                self.state.copy(to, from);
            }
            Op::Low | Op::High => self.assign(to, id),
            Op::Pair if to.bank == General => self.assign(to, id),
            Op::Pair if node.args.iter().all(|&half| self.home(half) == Vector) => {
                (0..).zip(&node.args).for_each(|(index, &half)| self.assign(to.unit(index), half));
            }
            Op::Pair => {
                let low = self.word_in_register(id, 0);
                let high = if self.graph[node.args[1]].op == Op::Undef { low } else { self.word_in_register(id, 1) };
                emit!(self, "vmov ={to}, {low}, {high}");
            }
            Op::Const(_) if to.bank == General => {
                self.state.rule("constant");
                self.assign(to, id);
            }
            Op::Const(bits) => self.float_constant(to, bits),
            Op::Build => self.build(to, &node.args, node.ty),
            Op::Lane(index) | Op::MaskLane(index) => self.lane(to, node, index),
            Op::Select => self.select(to, &node.args),
            Op::Load(access) => self.load(to, access, node),
            Op::CompareExchange(access) => self.compare_exchange(to, access, &node.args),
            Op::Symbol(index) => self.symbol(to, index),
            Op::Frame(area) => self.frame_address(to, area, 0),
            Op::StackPointer => emit!(self, "mov ={to}, {SP}"),
            Op::GrowStack => {
                let bytes = self.core(node.args[0]);
                emit!(self, "sub {SP}, {SP}, {bytes}");
                self.add_constant(to, SP, self.frame.outgoing as i32);
            }
            _ if node.ty.is_vector() || node.op == Op::SumLanes => self.vector(to, id),
            Op::Compare(_) | Op::Float(FloatOp::Compare(_), _) => self.truth(to, id),
            Op::Float(op, format) => self.float(to, op, format, &node.args),
            _ => self.integer(to, id),
        }
    }

    pub fn frame_address(&mut self, to: Reg, area: Area, offset: i64) {
        self.state.rule("frame-address");
        let (base, start) = self.frame.place(area);
        self.add_constant(to, base, (start + offset) as i32);
    }

    fn symbol(&mut self, to: Reg, index: u32) {
        let name = &self.graph.symbols[index as usize].name;
        self.state.rule("symbol-address");
        if self.arm.is(Features::MOVW) {
            emit!(self, "movw ={to}, :lower16:{name}");
            emit!(self, "movt +{to}, :upper16:{name}");
        } else {
            let (label, pool) = self.pool(&[name]);
            emit!(self, "ldr ={to}, {label}{pool}");
        }
    }

    /// A label for these words, and the text that has to follow the instruction which names it.
    pub fn pool(&mut self, words: &[impl std::fmt::Display]) -> (String, String) {
        let label = self.state.new_label("CPI");
        let words: Vec<String> = words.iter().map(|word| format!("\n.long {word}")).collect();
        let pool = format!("{}{label}:{}", super::frame::POOL, words.concat());
        (label, pool)
    }

    /// Puts values in the registers that a call or return needs them in, and gives those as implicit operands.
    fn pass(&mut self, values: impl Iterator<Item = (Id, Reg)>) -> String {
        let pass = |(value, reg)| {
            self.assign(reg, value);
            reg.to_string()
        };
        values.map(pass).collect()
    }

    fn call(&mut self, site: u32, args: &[Id]) {
        self.state.rule("call");
        let (callee, registers) = (args[args.len() - 1], &self.graph.calls[site as usize].registers);
        let passed = self.pass(args.iter().copied().zip(registers.iter().copied()));
        let clobbered = [(General, 0, 4), (General, 12, 1), (General, LINK, 1), (Vector, 0, 16), (Vector, 32, 32)];
        let clobbered: String =
            clobbered.map(|(bank, first, width)| format!(" ={}", Reg::physical(bank, first, width))).concat();
        if let Op::Symbol(index) = self.graph[callee].op {
            return emit!(self, "bl {} ;; {passed}{clobbered}", self.graph.symbols[index as usize].name);
        }
        let (target, link) = (self.core(callee), Reg::physical(General, LINK, 1));
        if self.arm.is(Features::V5T) {
            emit!(self, "blx {target} ;; {passed}{clobbered}");
        } else {
            emit!(self, "mov &{link}, pc\n{} {target} ;; {passed}{clobbered}", self.arm.jump_to_register());
        }
    }
}

impl<'a> Rules<'a> for Selector<'a> {
    fn state(&mut self) -> &mut Selection<'a> {
        &mut self.state
    }

    fn open(&mut self, block: usize) {
        emit!(self, "{}:", self.state.block_label(block));
    }

    fn node(&mut self, id: Id) {
        let node = &self.graph[id];
        match node.op {
            Op::Store(access) => return self.store(access, &node.args),
            Op::Call { site, .. } => return self.call(site, &node.args),
            Op::Instruction { .. } => return self.instruction(id),
            Op::SetRegister(reg) => {
                self.state.rule("restore-stack");
                let value = self.core(node.args[0]);
                return emit!(self, "mov {reg}, {value}");
            }
            Op::Fence(_) => {
                self.state.rule("fence");
                return emit!(self, "dmb {}", if self.arm.is(Features::M_PROFILE) { "sy" } else { "ish" });
            }
            Op::Trap => {
                self.state.rule("trap");
                return emit!(self, "udf #254");
            }
            _ => {}
        }
        let bank = self.choose_bank(id);
        let computed = self.state.want(id, bank, node.ty.words());
        self.compute(id, computed);
        if let Some(other) = self.state.wanted(id)[usize::from(bank == General)] {
            self.state.rule("cross-banks");
            match (node.ty == Ty::DOUBLE, bank) {
                (true, Vector) => emit!(self, "vmov ={}, ={}, {computed}", other.unit(0), other.unit(1)),
                _ => emit!(self, "vmov ={other}, {computed}"),
            }
        }
    }

    fn close(&mut self, index: usize) {
        let block = &self.graph.blocks[index];
        self.state.rule("phi");
        for (phi, value) in self.state.edge_arguments(index) {
            let to = self.state.incoming(phi, self.home(phi));
            self.assign(to, value);
        }
        self.state.rule("branch");
        let mut targets: Vec<usize> = block.edges.iter().map(|edge| edge.to).collect();
        if let Some(condition) = block.condition {
            let mut holds = self.condition(condition);
            if targets[0] == index + 1 {
                targets.reverse();
                holds = holds.opposite();
            }
            emit!(self, "b{holds} {}", self.state.block_label(targets[0]));
        }
        match targets.last() {
            Some(&next) if next == index + 1 => {}
            Some(&next) => emit!(self, "b {}", self.state.block_label(next)),
            None => {
                self.state.rule("result");
                let passed = self.pass(self.graph.results.iter().copied());
                emit!(self, ";; {passed}");
            }
        }
    }
}
