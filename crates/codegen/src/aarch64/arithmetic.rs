//! Rules for arithmetic and logic in general registers.

use lanestep_aarch64::Features;
use lanestep_bits::lane::{mask, sign_extend};

use super::constants::{addend, is_bitmask};
use super::names::{Name, scalar, sign_letter, whole};
use super::selector::Selector;
use crate::arm_common::Condition;
use crate::code::Reg;
use crate::graph::{Id, Op, Ty};
use crate::select::emit;

impl Selector<'_> {
    /// The value, shift and count of a shift by a constant. Only logical instructions also rotate.
    fn shifted(&self, id: Id, rotates: bool) -> Option<(Id, &'static str, u64)> {
        let node = &self.graph[id];
        let name = match node.op {
            Op::Shl => "lsl",
            Op::Shr { signed } => ["lsr", "asr"][usize::from(signed)],
            Op::FunnelRight if rotates && node.args[0] == node.args[1] => "ror",
            _ => return None,
        };
        Some((node.args[0], name, self.graph.constant(node.args[node.args.len() - 1])? % u64::from(node.ty.bits)))
    }

    /// A second operand: a register, which may be shifted.
    pub(super) fn shifted_operand(&mut self, id: Id, rotates: bool) -> String {
        match self.shifted(id, rotates) {
            Some((value, name, count)) => format!("{}, {name} #{count}", self.r(value)),
            None => self.r_or_zero(id, self.graph[id].ty.bits),
        }
    }

    /// The value, extension and left shift of a register that an addition can extend.
    fn extended(&self, id: Id) -> Option<(Id, String, u64)> {
        let (inner, count) = self.graph.with_constant(id, Op::Shl).filter(|it| it.1 <= 4).unwrap_or((id, 0));
        let (value, bits, signed) = self.extension(inner).filter(|it| self.is_used_once(inner) && it.1 <= 32)?;
        let is_free = self.load_of(value, bits).is_some() || self.lane_of(value).is_some();
        let size = [(8, 'b'), (16, 'h'), (32, 'w')].into_iter().find(|size| size.0 == bits && !is_free)?.1;
        Some((value, format!("{}xt{size}", sign_letter(signed)), count))
    }

    /// The second operand of an addition, a subtraction or a comparison whose first is a real register.
    pub(super) fn arithmetic_operand(&mut self, id: Id) -> String {
        match self.extended(id) {
            Some((value, how, 0)) => format!("{}, {how}", self.r_as(value, 32)),
            Some((value, how, count)) => format!("{}, {how} #{count}", self.r_as(value, 32)),
            None => self.shifted_operand(id, false),
        }
    }

    /// Whether an addition can absorb it as its second operand.
    pub(super) fn is_absorbed(&self, id: Id) -> bool {
        self.shifted(id, false).is_some() || self.extended(id).is_some()
    }

    fn registers(&mut self, mnemonic: &str, to: Name, args: &[Id]) {
        let operands: String = args.iter().map(|&arg| format!(", {}", self.r(arg))).collect();
        emit!(self, "{mnemonic} {to}{operands}");
    }

    pub(super) fn integer(&mut self, to: Reg, id: Id) {
        let (node, out) = (&self.graph[id], whole(to).written());
        let (a, b) = (node.args[0], node.args[node.args.len() - 1]);
        self.state.rule("integer");
        let mnemonic = match node.op {
            Op::Add => return self.add(to, a, b),
            Op::Sub => return self.subtract(out, a, b),
            Op::Mul => return self.multiply(out, a, b),
            Op::And | Op::Or if node.ty == Ty::BOOL && self.chain(id).is_some() => return self.truth(to, id),
            Op::And | Op::SignExtend(_) if self.extend(to, id).is_some() => return,
            Op::And | Op::Or | Op::Xor => return self.logic(to, id),
            Op::Shl | Op::Shr { .. } | Op::FunnelRight => return self.shift(out, id),
            Op::Abs if !self.machine.is(Features::CSSC) => {
                let value = self.r(a);
                return emit!(self, "cmp {value}, #0\ncneg {out}, {value}, mi");
            }
            Op::MulHigh { signed } => format!("{}mulh", sign_letter(signed)),
            Op::Div { signed } => format!("{}div", sign_letter(signed)),
            Op::Min { signed } => format!("{}min", sign_letter(signed)),
            Op::Max { signed } => format!("{}max", sign_letter(signed)),
            Op::Abs => "abs".to_owned(),
            Op::CountOnes => "cnt".to_owned(),
            Op::TrailingZeros => "ctz".to_owned(),
            Op::LeadingZeros => "clz".to_owned(),
            Op::ReverseBytes => "rev".to_owned(),
            _ => "rbit".to_owned(),
        };
        self.registers(&mnemonic, out, &node.args);
    }

    /// `base` may be the stack pointer.
    pub(super) fn add_to_base(&mut self, to: Reg, base: &str, value: i64) {
        let (out, mnemonic) = (whole(to).written(), if value < 0 { "sub" } else { "add" });
        match addend(value.unsigned_abs()) {
            _ if value == 0 => emit!(self, "mov {out}, {base}"),
            Some(operand) => emit!(self, "{mnemonic} {out}, {base}, {operand}"),
            None => {
                let other = self.in_register(value as u64, 32 * to.width);
                emit!(self, "add {out}, {base}, {}", whole(other));
            }
        }
    }

    /// The condition of a value that is 1 if it holds and otherwise 0.
    fn flag(&self, id: Id) -> Option<Id> {
        let [condition, one, zero] = self.sole(id, Op::Select)?;
        (self.graph.constant(one) == Some(1) && self.graph.constant(zero) == Some(0)).then_some(condition)
    }

    fn add(&mut self, to: Reg, a: Id, b: Id) {
        let (out, bits) = (whole(to).written(), self.graph[a].ty.bits);
        if let Some(value) = self.graph.constant(b).map(|value| sign_extend(value, bits)) {
            if let Op::Frame(area) = self.graph[a].op {
                return self.frame_address(to, area, value);
            } else if addend(value.unsigned_abs()).is_some() {
                let base = self.r(a).to_string();
                return self.add_to_base(to, &base, value);
            }
        }
        for (total, term) in [(a, b), (b, a)] {
            if let Some(factors) = self.scalar_product(term) {
                return self.multiply_add("add", out, factors, Some(total));
            } else if let Some(condition) = self.flag(term) {
                return self.step_if(out, Op::Add, total, condition);
            }
        }
        let (a, b) = if self.is_absorbed(a) && !self.is_absorbed(b) { (b, a) } else { (a, b) };
        let (a, b) = (self.r(a), self.arithmetic_operand(b));
        emit!(self, "add {out}, {a}, {b}");
    }

    /// Adds or subtracts 1 under a condition, which for the upper half of a wide integer is the carry.
    fn step_if(&mut self, out: Name, op: Op, total: Id, condition: Id) {
        let (holds, bits) = (self.condition(condition), self.graph[total].ty.bits);
        let (mnemonic, carry) = if op == Op::Add { ("adc", "hs") } else { ("sbc", "lo") };
        let both = self.sole(total, op);
        if holds == Condition::named(carry) && (both.is_some() || op == Op::Sub) {
            self.state.rule("carry-pair");
            let a = self.r_or_zero(both.map_or(total, |[a, _]| a), bits);
            let b = both.map_or(format!("{}zr", super::names::general_letter(bits)), |[_, b]| self.r_or_zero(b, bits));
            emit!(self, "{mnemonic} {out}, {a}, {b}");
        } else if op == Op::Add {
            let total = self.r(total);
            emit!(self, "cinc {out}, {total}, {holds}");
        } else {
            let one = whole(self.state.temporary(crate::code::Bank::General, bits / 32));
            let total = self.r_or_zero(total, bits);
            emit!(self, "cset {}, {holds}", one.written());
            emit!(self, "sub {out}, {total}, {one}");
        }
    }

    fn subtract(&mut self, out: Name, a: Id, b: Id) {
        if let Some(factors) = self.scalar_product(b) {
            self.multiply_add("sub", out, factors, Some(a).filter(|&a| !self.is_zero(a)));
        } else if let Some(condition) = self.flag(b) {
            self.step_if(out, Op::Sub, a, condition);
        } else if self.is_zero(a) {
            let b = self.shifted_operand(b, false);
            emit!(self, "neg {out}, {b}");
        } else {
            let (a, b) = (self.r(a), self.arithmetic_operand(b));
            emit!(self, "sub {out}, {a}, {b}");
        }
    }

    /// The instruction and shift that multiply by a constant one away from a power of two.
    fn by_shifting(&self, factor: Id) -> Option<(&'static str, u32)> {
        let (value, ones) = (self.graph.constant(factor)?, mask(self.graph[factor].ty.bits));
        let forms = [("add", value.wrapping_sub(1) & ones), ("sub", 1u64.wrapping_sub(value) & ones)];
        forms.into_iter().find(|form| form.1.is_power_of_two()).map(|(mnemonic, power)| (mnemonic, power.ilog2()))
    }

    fn scalar_product(&self, id: Id) -> Option<[Id; 2]> {
        self.sole(id, Op::Mul).filter(|&[_, factor]| self.by_shifting(factor).is_none())
    }

    fn multiply(&mut self, out: Name, a: Id, b: Id) {
        match self.by_shifting(b) {
            Some((mnemonic, count)) => {
                let a = self.r(a);
                emit!(self, "{mnemonic} {out}, {a}, {a}, lsl #{count}");
            }
            None => self.multiply_add("add", out, [a, b], None),
        }
    }

    /// `how` is `add` or `sub`. Factors that are extended words are multiplied as words.
    fn multiply_add(&mut self, how: &str, out: Name, factors: [Id; 2], total: Option<Id>) {
        let bits = self.graph[factors[0]].ty.bits;
        let sign = super::widening::sign_of_halves(self.graph, &factors).filter(|_| bits == 64);
        let [a, b] = factors.map(|factor| match (sign, self.extension(factor)) {
            (Some(_), Some((word, 32, _))) => self.r_as(word, 32),
            (Some(_), _) => self.r_as(factor, 32),
            (None, _) => self.r(factor),
        });
        let stem = match (how, total) {
            (_, Some(_)) => format!("m{how}"),
            ("add", None) => "mul".to_owned(),
            _ => "mneg".to_owned(),
        };
        let mnemonic = sign.map_or(stem.clone(), |signed| format!("{}{stem}l", sign_letter(signed)));
        if total.is_some() {
            self.state.rule("multiply-accumulate");
        }
        let total = total.map_or(String::new(), |total| format!(", {}", self.r(total)));
        emit!(self, "{mnemonic} {out}, {a}, {b}{total}");
    }

    /// The second operand of a logical instruction.
    pub(super) fn logical_operand(&mut self, id: Id) -> String {
        match self.graph.constant(id).filter(|&value| is_bitmask(value, self.graph[id].ty.bits)) {
            Some(value) => format!("#{value:#x}"),
            None => self.shifted_operand(id, true),
        }
    }

    fn logic(&mut self, to: Reg, id: Id) {
        let (node, out) = (&self.graph[id], scalar(to, self.graph[id].ty.bits).written());
        let (a, b, is_boolean) = (node.args[0], node.args[1], node.ty == Ty::BOOL);
        let [plain, inverting] = match node.op {
            Op::And => ["and", "bic"],
            Op::Or if self.insert_field(to, a, b).or_else(|| self.insert_field(to, b, a)).is_some() => return,
            Op::Or => ["orr", "orn"],
            _ => ["eor", "eon"],
        };
        let complement = [(a, b), (b, a)].into_iter().find_map(|(kept, other)| {
            Some((kept, self.graph.inverted(other).filter(|_| !is_boolean && self.graph.constant(kept).is_none())?))
        });
        let (mnemonic, a, b) = match complement {
            _ if self.graph.inverted(id).is_some() && !is_boolean => {
                let a = self.shifted_operand(a, true);
                return emit!(self, "mvn {out}, {a}");
            }
            Some((kept, cleared)) => (inverting, self.r(kept), self.shifted_operand(cleared, true)),
            None if self.shifted(a, true).is_some() && self.graph.constant(b).is_none() => {
                (plain, self.r(b), self.shifted_operand(a, true))
            }
            None => (plain, self.r(a), self.logical_operand(b)),
        };
        emit!(self, "{mnemonic} {out}, {a}, {b}");
    }
}
