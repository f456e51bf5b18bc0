//! Makes nodes. Each request is folded if it can be, kept if the machine has it, and expanded otherwise.

use lanestep_bits::FloatFormat;
use lanestep_bits::lane::mask;
use lanestep_ir::IntPredicate;
use rustc_hash::FxHashMap;

use super::{Area, Block, CallSite, FloatOp, Graph, Id, Node, Op, Origin, Symbol, Ty};
use crate::Unsupported;
use crate::code::Reg;
use crate::machine::Machine;

/// The most nodes in one function.
const NODE_LIMIT: usize = 60_000;
/// The most bytes in one part of a stack frame.
pub(crate) const AREA_LIMIT: u64 = 1 << 24;

pub(crate) struct Builder<'a> {
    pub machine: &'a dyn Machine,
    pub graph: Graph,
    pub origin: Origin,
    /// The first thing that could not be done. After it, requests give undefined values.
    pub failure: Option<Unsupported>,
    pub(super) block: usize,
    /// The pure nodes of the current block.
    pub(super) available: FxHashMap<(Op, Ty, Vec<Id>), Id>,
}

impl std::ops::Deref for Builder<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl<'a> Builder<'a> {
    pub fn new(machine: &'a dyn Machine, line: u32) -> Builder<'a> {
        let graph = Graph { blocks: vec![Block::default()], ..Graph::default() };
        Builder {
            machine,
            graph,
            origin: Origin { line, rule: "" },
            failure: None,
            block: 0,
            available: FxHashMap::default(),
        }
    }

    pub fn ty(&self, id: Id) -> Ty {
        self.graph[id].ty
    }

    pub fn refuse(&mut self, construct: impl Into<String>, ty: Ty) -> Id {
        self.failure.get_or_insert(Unsupported { construct: construct.into(), line: self.origin.line });
        self.node(Op::Undef, ty, &[])
    }

    /// Runs an expansion, whose nodes carry its name unless they are part of a larger one.
    pub fn named<T>(&mut self, rule: &'static str, expand: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.origin.rule;
        self.origin.rule = if outer.is_empty() { rule } else { outer };
        let result = expand(self);
        self.origin.rule = outer;
        result
    }

    pub(super) fn create(&mut self, op: Op, ty: Ty, args: &[Id]) -> Id {
        if self.graph.nodes.len() == NODE_LIMIT {
            let construct = format!("a function of over {NODE_LIMIT} machine operations");
            self.failure.get_or_insert(Unsupported { construct, line: self.origin.line });
        }
        let (zeros, signs) = self.graph.known_bits(op, ty, args);
        self.graph.nodes.push(Node {
            op,
            ty,
            args: args.to_vec(),
            block: self.block,
            origin: self.origin,
            zeros,
            signs,
        });
        Id(self.graph.nodes.len() as u32 - 1)
    }

    /// Appends a node that is neither folded nor shared, as one that touches memory must be.
    pub fn effect(&mut self, op: Op, ty: Ty, args: &[Id]) -> Id {
        let id = self.create(op, ty, args);
        self.graph.blocks[self.block].nodes.push(id);
        id
    }

    /// A pure node, exactly as asked for.
    pub fn node(&mut self, op: Op, ty: Ty, args: &[Id]) -> Id {
        let key = (op, ty, args.to_vec());
        if let Some(&id) = self.available.get(&key) {
            return id;
        }
        let id = self.effect(op, ty, args);
        self.available.insert(key, id);
        id
    }

    /// A pure operation on any type.
    pub fn op(&mut self, op: Op, ty: Ty, args: &[Id]) -> Id {
        if self.failure.is_some() {
            return self.node(Op::Undef, ty, &[]);
        }
        if let Some(folded) = self.fold(op, ty, args) {
            return folded;
        }
        let structural = matches!(op, Op::Pair | Op::Low | Op::High | Op::Build | Op::Lane(_) | Op::Cast);
        if structural || self.machine.has(&self.graph, op, ty, args) {
            return self.node(op, ty, args);
        }
        let machine = self.machine;
        machine.expand(self, op, ty, args).unwrap_or_else(|| self.expand(op, ty, args))
    }

    /// What a register holds when the function is entered.
    pub fn input(&mut self, reg: Reg, ty: Ty) -> Id {
        let same =
            |&&id: &&Id| self.graph[id].op == Op::Input(reg) && self.ty(id) == ty && self.graph[id].args.is_empty();
        let inputs = || self.graph.blocks[0].nodes.iter().take_while(|&&id| matches!(self.graph[id].op, Op::Input(_)));
        if let Some(&id) = inputs().find(same) {
            return id;
        }
        let (at, id) = (inputs().count(), self.create(Op::Input(reg), ty, &[]));
        self.graph.nodes[id.index()].block = 0;
        self.graph.blocks[0].nodes.insert(at, id);
        id
    }

    /// Calls `callee` with values in registers, and reads the results from registers.
    pub fn call(&mut self, callee: Id, arguments: &[(Id, Reg)], results: &[(Ty, Reg)], pure: bool) -> Vec<Id> {
        let site = self.graph.calls.len() as u32;
        self.graph.calls.push(CallSite { registers: arguments.iter().map(|&(_, reg)| reg).collect() });
        let args: Vec<Id> = arguments.iter().map(|&(value, _)| value).chain([callee]).collect();
        let call = self.effect(Op::Call { site, pure }, Ty::WORD, &args);
        // Nothing cheap is worth keeping in a register across a call.
        self.available.retain(|(_, _, args), _| !args.is_empty());
        results.iter().map(|&(ty, reg)| self.effect(Op::Input(reg), ty, &[call])).collect()
    }

    pub fn symbol(&mut self, name: String, local: bool, ty: Ty) -> Id {
        let index = self.graph.symbols.iter().position(|symbol| symbol.name == name).unwrap_or_else(|| {
            self.graph.symbols.push(Symbol { name, local });
            self.graph.symbols.len() - 1
        });
        self.node(Op::Symbol(index as u32), ty, &[])
    }

    /// The address of `bytes` at `offset` in a part of the frame, which grows to hold them.
    pub fn frame(&mut self, area: Area, offset: u64, bytes: u64) -> Id {
        let (end, ty) = (offset.saturating_add(bytes), self.machine.register_ty());
        if end > AREA_LIMIT {
            return self.refuse("a stack frame of over 16 MiB", ty);
        }
        self.graph.areas[area as usize] = self.graph.areas[area as usize].max(end as u32);
        let base = self.node(Op::Frame(area), ty, &[]);
        self.with(Op::Add, base, offset as i64)
    }

    pub fn undef(&mut self, ty: Ty) -> Id {
        if ty.bits > 64 { self.int(ty, 0) } else { self.node(Op::Undef, ty, &[]) }
    }

    /// A constant, sign-extended to any width and repeated in every lane.
    pub fn int(&mut self, ty: Ty, value: i64) -> Id {
        if ty.is_vector() {
            let lane = self.int(Ty::holding(ty.bits), value & mask(ty.bits) as i64);
            self.splat(ty, lane)
        } else if ty.bits > 64 {
            let halves = [self.int(ty.half(), value), self.int(ty.half(), value >> 63)];
            self.node(Op::Pair, ty, &halves)
        } else {
            self.node(Op::Const(value as u64 & mask(ty.bits)), ty, &[])
        }
    }

    pub fn word(&mut self, value: u32) -> Id {
        self.int(Ty::WORD, value.into())
    }

    /// The constant whose low `count` bits are set.
    pub fn ones(&mut self, ty: Ty, count: u32) -> Id {
        if ty.bits <= 64 {
            return self.int(ty, if count == 0 { 0 } else { mask(count.min(64)) as i64 });
        }
        let half = ty.half();
        let (low, high) = (self.ones(half, count.min(half.bits)), self.ones(half, count.saturating_sub(half.bits)));
        self.pair(low, high)
    }

    pub fn splat(&mut self, ty: Ty, lane: Id) -> Id {
        self.op(Op::Build, ty, &vec![lane; ty.lanes as usize])
    }

    pub fn unary(&mut self, op: Op, a: Id) -> Id {
        self.op(op, self.ty(a), &[a])
    }

    pub fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.op(op, self.ty(a), &[a, b])
    }

    /// A binary operation with a constant.
    pub fn with(&mut self, op: Op, a: Id, constant: i64) -> Id {
        let word_count = matches!(op, Op::Shl | Op::Shr { .. }) && !self.ty(a).is_vector();
        let b = self.int(if word_count { Ty::WORD } else { self.ty(a) }, constant);
        self.binary(op, a, b)
    }

    pub fn shift_right(&mut self, a: Id, count: u32, signed: bool) -> Id {
        self.with(Op::Shr { signed }, a, count.into())
    }

    /// All ones for a negative number, else zero.
    pub fn sign_of(&mut self, a: Id) -> Id {
        self.shift_right(a, self.ty(a).bits - 1, true)
    }

    pub fn not(&mut self, a: Id) -> Id {
        self.with(Op::Xor, a, -1)
    }

    pub fn negate(&mut self, a: Id) -> Id {
        let zero = self.int(self.ty(a), 0);
        self.binary(Op::Sub, zero, a)
    }

    /// `-a` where `sign` is all ones, and `a` where it is zero.
    pub fn apply_sign(&mut self, a: Id, sign: Id) -> Id {
        let flipped = self.binary(Op::Xor, a, sign);
        self.binary(Op::Sub, flipped, sign)
    }

    pub fn compare(&mut self, predicate: IntPredicate, a: Id, b: Id) -> Id {
        self.op(Op::Compare(predicate), self.truth_ty(a), &[a, b])
    }

    pub fn compare_with(&mut self, predicate: IntPredicate, a: Id, constant: i64) -> Id {
        let b = self.int(self.ty(a), constant);
        self.compare(predicate, a, b)
    }

    fn truth_ty(&self, operand: Id) -> Ty {
        if self.ty(operand).is_vector() { self.ty(operand) } else { Ty::BOOL }
    }

    pub fn select(&mut self, condition: Id, if_true: Id, if_false: Id) -> Id {
        let op = if self.ty(condition).is_vector() { Op::Blend } else { Op::Select };
        self.op(op, self.ty(if_true), &[condition, if_true, if_false])
    }

    /// A float operation other than a conversion.
    pub fn float(&mut self, op: FloatOp, format: FloatFormat, args: &[Id]) -> Id {
        let ty = if matches!(op, FloatOp::Compare(_)) { self.truth_ty(args[0]) } else { self.ty(args[0]) };
        self.op(Op::Float(op, format), ty, args)
    }

    pub fn pair(&mut self, low: Id, high: Id) -> Id {
        self.op(Op::Pair, Ty::int(self.ty(low).bits * 2), &[low, high])
    }

    pub fn halves(&mut self, a: Id) -> (Id, Id) {
        let half = self.ty(a).half();
        (self.op(Op::Low, half, &[a]), self.op(Op::High, half, &[a]))
    }

    pub fn lane(&mut self, vector: Id, index: u32) -> Id {
        if self.ty(vector).is_vector() {
            self.op(Op::Lane(index), Ty::holding(self.ty(vector).bits), &[vector])
        } else {
            vector
        }
    }

    pub fn lanes(&mut self, vector: Id) -> Vec<Id> {
        (0..self.ty(vector).lanes.max(1)).map(|index| self.lane(vector, index)).collect()
    }

    /// Replaces the junk above the low `bits` by zeros or the sign.
    pub fn extend_in_place(&mut self, a: Id, bits: u32, signed: bool) -> Id {
        if bits >= self.ty(a).bits {
            a
        } else if signed {
            self.unary(Op::SignExtend(bits), a)
        } else {
            let ones = self.ones(self.ty(a), bits);
            self.binary(Op::And, a, ones)
        }
    }

    /// A scalar as another type, by dropping high bits or adding junk.
    pub fn resize(&mut self, a: Id, to: Ty) -> Id {
        let from = self.ty(a);
        if from == to {
            a
        } else if from == Ty::BOOL {
            self.extend(a, 1, to, false)
        } else if to == Ty::BOOL {
            let word = self.resize(a, Ty::WORD);
            let bit = self.with(Op::And, word, 1);
            self.compare_with(IntPredicate::Ne, bit, 0)
        } else if from.bits > to.bits {
            let low = self.op(Op::Low, from.half(), &[a]);
            self.resize(low, to)
        } else {
            let junk = self.undef(from);
            let wider = self.pair(a, junk);
            self.resize(wider, to)
        }
    }

    /// The low `bits` of a scalar, extended or truncated to fill `to`.
    pub fn extend(&mut self, a: Id, bits: u32, to: Ty, signed: bool) -> Id {
        if self.ty(a) == Ty::BOOL && to != Ty::BOOL {
            let (set, clear) = (self.int(to, if signed { -1 } else { 1 }), self.int(to, 0));
            return self.select(a, set, clear);
        }
        let resized = self.resize(a, to);
        self.extend_in_place(resized, bits, signed)
    }

    /// Records that the bits of an input above the low `bits` are an extension.
    pub fn assume_extended(&mut self, id: Id, bits: u32, signed: bool) {
        let node = &mut self.graph.nodes[id.index()];
        let above = node.ty.bits.saturating_sub(bits);
        node.signs = node.signs.max(above + u32::from(signed));
        node.zeros = node.zeros.max(if signed { 0 } else { above });
    }
}
