//! Comparisons, and what they steer. A condition is computed into the flags again wherever it is used.

use lanestep_bits::lane::{mask, sign_extend};
use lanestep_ir::IntPredicate::{self, Eq, Ne, Sge, Sgt, Sle, Slt, Ugt, Ult};

use super::constants::addend;
use super::names::{scalar, whole};
use super::selector::Selector;
use crate::arm_common::Condition;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Op, Ty, swapped};
use crate::select::emit;

/// The most comparisons that follow the first without a value in between.
const CHAIN_LIMIT: u32 = 8;
/// `tbz` reaches 8,192 instructions, which a function of fewer nodes than this does not come near.
const NODES_IN_REACH_OF_BIT_TEST: usize = 1000;

impl Selector<'_> {
    /// For a conjunction or disjunction with a comparison: the other side, then that comparison.
    pub(super) fn chain(&self, id: Id) -> Option<[Id; 2]> {
        let [a, b] = self.graph.matching(id, Op::And).or(self.graph.matching(id, Op::Or))?;
        let compares = |id: Id| matches!(self.graph[id].op, Op::Compare(_) | Op::Float(FloatOp::Compare(_), _));
        let sets_flags = |id: Id| compares(id) || matches!(self.graph[id].op, Op::And | Op::Or);
        let fits = |&[first, last]: &[Id; 2]| compares(last) && self.bit_test(last).is_none() && sets_flags(first);
        [[a, b], [b, a]].into_iter().find(fits).filter(|_| self.is_used_once(a) && self.is_used_once(b))
    }

    /// Sets the flags, and gives the condition under which a boolean is true.
    pub(super) fn condition(&mut self, id: Id) -> Condition {
        self.chained_condition(id, CHAIN_LIMIT)
    }

    fn chained_condition(&mut self, id: Id, links: u32) -> Condition {
        let node = &self.graph[id];
        if let Some([first, last]) = self.chain(id).filter(|_| links > 0) {
            let earlier = self.chained_condition(first, links - 1);
            return self.compare_if(last, earlier, node.op == Op::And);
        }
        match node.op {
            Op::Compare(predicate) => self.compare(predicate, node.args[0], node.args[1]),
            Op::Float(FloatOp::Compare(predicate), format) => {
                let (ty, [a, b]) = (Ty::int(format.bits()), [node.args[0], node.args[1]]);
                let (a, b) =
                    (self.v_as(a, ty), if self.is_zero(b) { "#0.0".into() } else { self.v_as(b, ty).to_string() });
                emit!(self, "fcmp {a}, {b}");
                Condition::of_float(predicate)
            }
            _ => {
                let truth = self.r(id);
                emit!(self, "cmp {truth}, #0");
                Condition::of(Ne)
            }
        }
    }

    /// Makes a further comparison only if the `earlier` condition has not settled the outcome.
    fn compare_if(&mut self, id: Id, earlier: Condition, needs_both: bool) -> Condition {
        let (op, a, b) = (self.graph[id].op, self.graph[id].args[0], self.graph[id].args[1]);
        let small = self.graph.constant(b).map(|value| sign_extend(value, self.graph[b].ty.bits));
        let (holds, comparison) = match (op, small) {
            (Op::Compare(test), Some(value @ 0..32)) => (Condition::of(test), format!("ccmp {}, #{value}", self.r(a))),
            (Op::Compare(test), Some(value @ -31..0)) => {
                (Condition::of(test), format!("ccmn {}, #{}", self.r(a), -value))
            }
            (Op::Compare(test), _) => (Condition::of(test), format!("ccmp {}, {}", self.r(a), self.r(b))),
            (Op::Float(FloatOp::Compare(test), format), _) => {
                let [a, b] = [a, b].map(|side| self.v_as(side, Ty::int(format.bits())));
                (Condition::of_float(test), format!("fccmp {a}, {b}"))
            }
            _ => return earlier,
        };
        let (settled, open) = if needs_both { (holds.opposite(), earlier) } else { (holds, earlier.opposite()) };
        emit!(self, "{comparison}, #{}, {open}", settled.flags());
        holds
    }

    fn compare(&mut self, predicate: IntPredicate, a: Id, b: Id) -> Condition {
        let (bits, constant) = (self.graph[a].ty.bits, self.graph.constant(b));
        let negated = constant.filter(|&value| value != 0).and_then(|value| addend(value.wrapping_neg() & mask(bits)));
        let carried = self.graph.matching(a, Op::Add).filter(|&[x, y]| predicate == Ult && (b == x || b == y));
        let (mnemonic, a, b, holds) = match (carried, self.graph.matching(a, Op::And)) {
            // A sum is below one of its terms just if it carries.
            (Some([x, y]), _) => ("cmn", x, self.addend_or_register(y), Condition::named("hs")),
            (_, Some([value, bits])) if matches!(predicate, Eq | Ne) && constant == Some(0) => {
                ("tst", value, self.logical_operand(bits), Condition::of(predicate))
            }
            _ if negated.is_some() => ("cmn", a, negated.unwrap_or_default(), Condition::of(predicate)),
            _ if constant.is_none() && (predicate == Ugt && !self.is_absorbed(b) || self.is_only_absorbed(a, b)) => {
                ("cmp", b, self.arithmetic_operand(a), Condition::of(swapped(predicate)))
            }
            _ => ("cmp", a, self.addend_or_register(b), Condition::of(predicate)),
        };
        let a = self.r(a);
        emit!(self, "{mnemonic} {a}, {b}");
        holds
    }

    fn is_only_absorbed(&self, a: Id, other: Id) -> bool {
        self.is_absorbed(a) && !self.is_absorbed(other)
    }

    fn addend_or_register(&mut self, id: Id) -> String {
        self.graph.constant(id).and_then(addend).unwrap_or_else(|| self.arithmetic_operand(id))
    }

    /// The value and the bit of it that a comparison depends on, and whether it is true when that is set.
    fn bit_test(&self, id: Id) -> Option<(Id, u32, bool)> {
        let Op::Compare(predicate) = self.graph[id].op else { return None };
        let (a, constant) = self.graph.with_constant(id, self.graph[id].op)?;
        match (predicate, constant) {
            (Eq | Ne, 0) if self.graph[a].zeros + 1 == self.graph[a].ty.bits && self.graph[a].op != Op::And => {
                Some((a, 0, predicate == Ne))
            }
            (Eq | Ne, 0) => {
                let (value, bit) = self.graph.with_constant(a, Op::And).filter(|it| it.1.is_power_of_two())?;
                Some((value, bit.ilog2(), predicate == Ne))
            }
            _ => None,
        }
    }

    /// The same for a test of the sign.
    fn sign_test(&self, id: Id) -> Option<(Id, u32, bool)> {
        let Op::Compare(predicate) = self.graph[id].op else { return None };
        let (a, constant) = self.graph.with_constant(id, self.graph[id].op)?;
        let bits = self.graph[a].ty.bits;
        let (value, bits, _) = self.extension(a).filter(|it| it.2).unwrap_or((a, bits, true));
        match (predicate, sign_extend(constant, self.graph[a].ty.bits)) {
            (Slt, 0) | (Sle, -1) => Some((value, bits - 1, true)),
            (Sge, 0) | (Sgt, -1) => Some((value, bits - 1, false)),
            _ => None,
        }
    }

    /// Goes to a block if a boolean is `wanted`.
    pub(super) fn branch(&mut self, id: Id, wanted: bool, block: usize) {
        let (label, op) = (self.state.block_label(block), self.graph[id].op);
        let zero_test = |if_nonzero: bool| if if_nonzero == wanted { "nz" } else { "z" };
        let is_near = self.graph.nodes.len() < NODES_IN_REACH_OF_BIT_TEST;
        let against_zero = self.graph.with_constant(id, op).filter(|&(a, value)| {
            value == 0 && matches!(op, Op::Compare(Eq | Ne)) && self.sole::<2>(a, Op::And).is_none()
        });
        if let Some((value, bit, if_set)) = self.bit_test(id).or(self.sign_test(id)).filter(|_| is_near) {
            let value = self.r_as(value, bit + 1);
            emit!(self, "tb{} {value}, #{bit}, {label}", zero_test(if_set));
        } else if let Some((value, _)) = against_zero {
            let value = self.r(value);
            emit!(self, "cb{} {value}, {label}", zero_test(op == Op::Compare(Ne)));
        } else if matches!(op, Op::Compare(_) | Op::Float(..)) || self.chain(id).is_some() {
            let holds = self.condition(id);
            emit!(self, "b.{} {label}", if wanted { holds } else { holds.opposite() });
        } else {
            let truth = self.r(id);
            emit!(self, "cb{} {truth}, {label}", zero_test(true));
        }
    }

    /// A boolean as 0 or 1.
    pub(super) fn truth(&mut self, to: Reg, id: Id) {
        self.state.rule("compare");
        match self.bit_test(id).or(self.sign_test(id)) {
            Some((value, 0, true)) => {
                let value = self.r_as(value, 32);
                emit!(self, "and {}, {value}, #0x1", scalar(to, 32).written());
            }
            Some((value, bit, true)) => {
                let value = self.r_as(value, bit + 1);
                emit!(self, "ubfx {}, {value}, #{bit}, #1", scalar(to, bit + 1).written());
            }
            _ => {
                let holds = self.condition(id);
                emit!(self, "cset {}, {holds}", scalar(to, 32).written());
            }
        }
    }

    /// The instruction that gives `id` when its condition fails, and from what; `None` is zero.
    fn alternative(&self, id: Id) -> Option<(&'static str, Option<Id>)> {
        let ones = mask(self.graph[id].ty.bits);
        match (self.graph.constant(id), self.sole(id, self.graph[id].op)) {
            (Some(1), _) => Some(("csinc", None)),
            (Some(value), _) if value == ones => Some(("csinv", None)),
            (_, Some([a, b])) => match (self.graph[id].op, self.graph.constant(b)) {
                (Op::Add, Some(1)) => Some(("csinc", Some(a))),
                (Op::Xor, Some(value)) if value == ones => Some(("csinv", Some(a))),
                (Op::Sub, _) if self.is_zero(a) => Some(("csneg", Some(b))),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn select(&mut self, to: Reg, id: Id) {
        self.state.rule("select");
        let (node, out) = (&self.graph[id], whole(to).written());
        let (condition, mut kept, mut other, bits) = (node.args[0], node.args[1], node.args[2], node.ty.bits);
        if to.bank == Bank::General && self.graph.constant(kept) == Some(1) && self.is_zero(other) {
            return self.truth(to, condition);
        }
        let mut holds = self.condition(condition);
        if to.bank == Bank::Vector {
            let [kept, other] = [kept, other].map(|arm| self.v(arm));
            return emit!(self, "fcsel {out}, {kept}, {other}, {holds}");
        } else if self.alternative(other).is_none() && self.alternative(kept).is_some() {
            (kept, other, holds) = (other, kept, holds.opposite());
        }
        let (mnemonic, source) = self.alternative(other).unwrap_or(("csel", Some(other)));
        if source.is_none() && self.is_zero(kept) {
            return emit!(self, "{} {out}, {}", if mnemonic == "csinc" { "cset" } else { "csetm" }, holds.opposite());
        }
        let zero = format!("{}zr", super::names::general_letter(bits));
        let (kept, source) = (self.r_or_zero(kept, bits), source.map_or(zero, |source| self.r_or_zero(source, bits)));
        emit!(self, "{mnemonic} {out}, {kept}, {source}, {holds}");
    }
}
