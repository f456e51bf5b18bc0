//! Comparisons. A condition is computed into the flags again wherever it is used.

use lanestep_arm::Features;
use lanestep_ir::IntPredicate;

use super::selector::Selector;
use crate::arm_common::Condition;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Op, Ty, swapped};
use crate::select::{Source, emit};

impl Selector<'_> {
    /// Sets the flags, and gives the condition under which a boolean is true.
    pub(super) fn condition(&mut self, id: Id) -> Condition {
        let node = &self.graph[id];
        match node.op {
            Op::Compare(predicate) if self.graph[node.args[0]].ty == Ty::DOUBLE => {
                self.compare_pairs(predicate, node.args[0], node.args[1])
            }
            Op::Compare(predicate) => self.compare(predicate, node.args[0], node.args[1]),
            Op::Float(FloatOp::Compare(predicate), format) => {
                let a = self.vfp(node.args[0]);
                let b = if self.graph.constant(node.args[1]) == Some(0) {
                    "#0".to_owned()
                } else {
                    self.vfp(node.args[1]).to_string()
                };
                emit!(self, "vcmp.f{} {a}, {b}\nvmrs APSR_nzcv, fpscr", format.bits());
                Condition::of_float(predicate)
            }
            _ => {
                let truth = self.core(id);
                emit!(self, "cmp {truth}, #0");
                Condition::named("ne")
            }
        }
    }

    fn compare(&mut self, predicate: IntPredicate, a: Id, b: Id) -> Condition {
        let against_zero =
            matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) && self.graph.constant(b) == Some(0);
        let negated =
            self.graph.constant(b).map(|value| value as u32).filter(|&value| !self.takes(value)).map(u32::wrapping_neg);
        let (mnemonic, a, b) = match (self.graph.matching(a, Op::And), negated) {
            (Some([value, bits]), _) if against_zero => ("tst", value, self.flexible(bits)),
            (_, Some(negated)) if self.takes(negated) => ("cmn", a, format!("#{negated}")),
            _ => ("cmp", a, self.flexible(b)),
        };
        let a = self.core(a);
        emit!(self, "{mnemonic} {a}, {b}");
        Condition::of(predicate)
    }

    fn compare_pairs(&mut self, predicate: IntPredicate, a: Id, b: Id) -> Condition {
        use IntPredicate::{Eq, Ne, Sgt, Sle, Ugt, Ule};
        if matches!(predicate, Ugt | Ule | Sgt | Sle) {
            // A subtraction with borrow leaves Z to the high word alone.
            return self.compare_pairs(swapped(predicate), b, a);
        }
        let (a, b) = self.word_operands(a, b);
        if matches!(predicate, Eq | Ne) {
            emit!(self, "cmp {}, {}", a[0], b[0]);
            self.conditionally(Condition::of(Eq), "cmp", &format!("{}, {}", a[1], b[1]));
        } else {
            let unused = self.scratch();
            emit!(self, "cmp {}, {}", a[0], b[0]);
            emit!(self, "sbcs ={unused}, {}, {}", a[1], b[1]);
        }
        Condition::of(predicate)
    }

    /// One instruction under a condition, which goes before any `.f32` in its mnemonic.
    pub(super) fn conditionally(&mut self, condition: Condition, mnemonic: &str, operands: &str) {
        let (name, suffix) = mnemonic.split_at(mnemonic.find('.').unwrap_or(mnemonic.len()));
        let block = if self.arm.thumb() { format!("it {condition}\n") } else { String::new() };
        emit!(self, "{block}{name}{condition}{suffix} {operands}");
    }

    /// A boolean as 0 or 1.
    pub(super) fn truth(&mut self, to: Reg, id: Id) {
        self.state.rule("compare");
        let holds = self.condition(id);
        self.pick_constants(to, holds, 1, 0);
    }

    fn pick_constants(&mut self, to: Reg, holds: Condition, if_true: u32, if_false: u32) {
        match (self.arm.is(Features::V8_1M), if_true, if_false) {
            (true, 1, 0) => emit!(self, "cset ={to}, {holds}"),
            (true, u32::MAX, 0) => emit!(self, "csetm ={to}, {holds}"),
            _ => {
                self.constant(to, if_false);
                self.move_if(holds, to, Source::Constant(if_true));
            }
        }
    }

    fn move_if(&mut self, holds: Condition, to: Reg, from: Source) {
        let (mnemonic, from) = match from {
            Source::Constant(value) if self.takes(!value) && !self.takes(value) => ("mvn", format!("#{}", !value)),
            _ => ("mov", self.immediate_or_register(from)),
        };
        self.conditionally(holds, mnemonic, &format!("+{to}, {from}"));
    }

    pub(super) fn select(&mut self, to: Reg, args: &[Id]) {
        self.state.rule("select");
        let (condition, if_true, if_false) = (args[0], args[1], args[2]);
        if to.bank == Bank::General {
            let constants = self.graph.constant(if_true).zip(self.graph.constant(if_false)).filter(|_| to.width == 1);
            if constants == Some((1, 0)) {
                return self.assign(to, condition);
            }
            let holds = self.condition(condition);
            if let Some((if_true, if_false)) = constants {
                return self.pick_constants(to, holds, if_true as u32, if_false as u32);
            }
            self.assign(to, if_false);
            for index in 0..to.width {
                let from = self.word(if_true, index);
                self.move_if(holds, to.unit(index), from);
            }
        } else {
            let (holds, from) = (self.condition(condition), self.vfp(if_true));
            self.assign(to, if_false);
            let step = if to.width > 1 && self.arm.moves_doubles() { 2 } else { 1 };
            for at in (0..to.width).step_by(step as usize) {
                self.conditionally(
                    holds,
                    &format!("vmov.f{}", 32 * step),
                    &format!("+{}, {}", to.part(at, step), from.part(at, step)),
                );
            }
        }
    }
}
