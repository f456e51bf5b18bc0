//! Rules for lanewise NEON and MVE operations.

use lanestep_bits::FloatFormat;
use lanestep_bits::lane::{mask, sign_extend};
use lanestep_ir::{FloatPredicate, IntPredicate};

use super::integer::sign_letter;
use super::selector::Selector;
use crate::arm_common::Condition;
use crate::code::{Bank, Reg};
use crate::graph::{Builder, FloatOp, Id, Op, Ty, is_signed, negated_float, swapped};
use crate::legalise::Shape;
use crate::machine::{Intrinsic, Leaves};
use crate::select::{Source, emit};

/// The intrinsics that are operations of the graph, which other rules combine with their neighbours.
pub(super) fn intrinsic(b: &mut Builder, call: &Intrinsic) -> Option<Leaves> {
    let (name, signed) = match call.name.strip_prefix("arm.neon.")? {
        name if name.ends_with(['s', 'u']) && name != "vabs" => (&name[..name.len() - 1], name.ends_with('s')),
        name => (name, true),
    };
    let op = match name {
        "vrshift" => Op::RoundingShift { signed },
        "vqadd" => Op::AddSat { signed },
        "vqsub" => Op::SubSat { signed },
        _ => return None,
    };
    let [x, y] = call.arguments else { return None };
    let shape = Shape { bits: call.bits, result_bits: call.bits, exact: true, vector: true };
    let alike = x.len() == y.len() && x.iter().chain(y).all(|&lane| b.ty(lane) == Ty::holding(call.bits));
    b.machine.container(x.len() as u32, call.bits, true).filter(|_| alike)?;
    Some(b.lanewise(shape, &[x, y], &|b, args| b.binary(op, args[0], args[1])))
}

impl Selector<'_> {
    fn lanewise(&mut self, mnemonic: &str, to: Reg, args: &[Id]) {
        let operands = self.vfp_list(args);
        emit!(self, "{mnemonic} ={to}{operands}");
    }

    pub(super) fn vector(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (a, b, bits) = (node.args[0], node.args[node.args.len() - 1], node.ty.bits);
        self.state.rule("vector");
        let (name, letter) = match node.op {
            Op::Compare(_) | Op::Float(FloatOp::Compare(_), _) => return self.mask(to, id),
            Op::Float(op, format) => return self.float(to, op, format, &node.args),
            Op::Blend => return self.blend(to, &node.args),
            Op::And | Op::Or | Op::Xor => return self.logic(to, id),
            Op::Shl | Op::Shr { .. } | Op::RoundingShift { .. } => return self.shift(to, id),
            Op::SignExtend(from) => return self.extend_lanes(to, a, from, true),
            Op::Add if self.accumulate(to, true, a, b) || self.accumulate(to, true, b, a) => return,
            Op::Sub if self.accumulate(to, false, a, b) => return,
            Op::Sub if self.graph.constant(a) == Some(0) && bits < 64 => {
                return self.lanewise(&format!("vneg.s{bits}"), to, &[b]);
            }
            Op::ReverseBytes => return self.reverse(to, a, bits, 8),
            Op::SumLanes => {
                // The sum goes to an even register.
                let (even, lanes) = (self.state.temporary(Bank::General, 2).unit(0), self.vfp(a));
                emit!(self, "vaddv.u{} ={even}, {lanes}", self.graph[a].ty.bits);
                return self.state.copy(to, even);
            }
            Op::ReverseBits => {
                let (count, lanes) = (self.in_register(Source::Constant(bits)), self.vfp(a));
                return emit!(self, "vbrsr.{bits} ={to}, {lanes}, {count}");
            }
            Op::CountOnes => {
                self.lanewise("vcnt.8", to, &[a]);
                return (3..bits.ilog2()).for_each(|level| emit!(self, "vpaddl.u{} ={to}, {to}", 1 << level));
            }
            Op::Add => ("vadd", 'i'),
            Op::Sub => ("vsub", 'i'),
            Op::Mul => ("vmul", 'i'),
            Op::Abs => ("vabs", 's'),
            Op::MulHigh { signed } => ("vmulh", sign_letter(signed)),
            Op::Min { signed } => ("vmin", sign_letter(signed)),
            Op::Max { signed } => ("vmax", sign_letter(signed)),
            Op::AddSat { signed } => ("vqadd", sign_letter(signed)),
            Op::SubSat { signed } => ("vqsub", sign_letter(signed)),
            _ => ("vclz", 'i'),
        };
        self.lanewise(&format!("{name}.{letter}{bits}"), to, &node.args);
    }

    /// A shift right by a constant: whether it rounds, its sign letter, what is shifted and the count.
    fn right_shift(&self, id: Id) -> Option<(&'static str, char, Id, u64)> {
        let (op, bits) = (self.graph[id].op, self.graph[id].ty.bits);
        let (value, count) = self.graph.with_constant(id, op)?;
        match op {
            Op::Shr { signed } => Some(("", sign_letter(signed), value, count)),
            Op::RoundingShift { signed } => {
                let count = -sign_extend(count, 8);
                (1..=i64::from(bits)).contains(&count).then_some(("r", sign_letter(signed), value, count as u64))
            }
            _ => None,
        }
    }

    /// NEON adds a shift or a product, or subtracts a product, in one instruction.
    fn accumulate(&mut self, to: Reg, adds: bool, total: Id, term: Id) -> bool {
        let bits = self.graph[term].ty.bits;
        let text = match (self.right_shift(term), self.graph.matching::<2>(term, Op::Mul)) {
            _ if !self.arm.neon() => return false,
            (Some((rounding, sign, value, count)), _) if adds => {
                self.state.rule(if rounding.is_empty() { "shift-accumulate" } else { "rounding-shift-accumulate" });
                format!("v{rounding}sra.{sign}{bits} +{to}, {}, #{count}", self.vfp(value))
            }
            (_, Some(factors)) => {
                self.state.rule("multiply-accumulate");
                format!("vml{}.i{bits} +{to}{}", if adds { 'a' } else { 's' }, self.vfp_list(&factors))
            }
            _ => return false,
        };
        self.assign(to, total);
        self.state.push(&text);
        true
    }

    fn shift(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (value, bits) = (self.vfp(node.args[0]), node.ty.bits);
        if let Some((rounding, sign, _, count)) = self.right_shift(id) {
            return emit!(self, "v{rounding}shr.{sign}{bits} ={to}, {value}, #{count}");
        } else if let Some((_, count)) = self.graph.with_constant(id, Op::Shl) {
            return emit!(self, "vshl.i{bits} ={to}, {value}, #{count}");
        }
        let mut count = self.vfp(node.args[1]);
        let (name, signed) = match node.op {
            Op::Shr { signed } => {
                let negated = self.state.temporary(Bank::Vector, to.width);
                emit!(self, "vneg.s{} ={negated}, {count}", bits.min(32));
                count = negated;
                ("vshl", signed)
            }
            Op::RoundingShift { signed } => ("vrshl", signed),
            _ => ("vshl", false),
        };
        emit!(self, "{name}.{}{bits} ={to}, {value}, {count}", sign_letter(signed));
    }

    fn logic(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (a, b) = (node.args[0], node.args[1]);
        let complement =
            [(a, b), (b, a)].into_iter().find_map(|(kept, other)| Some([kept, self.graph.inverted(other)?]));
        let low_bits = self
            .graph
            .constant(b)
            .map(|ones| (ones.count_ones(), ones))
            .filter(|&(bits, ones)| bits > 0 && ones == mask(bits));
        match (node.op, complement, low_bits) {
            (Op::And, _, Some((bits, _))) if self.widens(a, bits) => self.extend_lanes(to, a, bits, false),
            (Op::Xor, ..) if self.graph.inverted(id).is_some() => self.lanewise("vmvn", to, &[a]),
            (Op::And, Some(operands), _) => self.lanewise("vbic", to, &operands),
            (Op::Or, Some(operands), _) => self.lanewise("vorn", to, &operands),
            (Op::And, ..) => self.lanewise("vand", to, &node.args),
            (Op::Or, ..) => self.lanewise("vorr", to, &node.args),
            _ => self.lanewise("veor", to, &node.args),
        }
    }

    /// Whether one `vmovl` or `vmovlb` extends the low `bits` of each lane.
    fn widens(&self, id: Id, bits: u32) -> bool {
        let node = &self.graph[id];
        2 * bits == node.ty.bits
            && bits >= 8
            && if self.arm.neon() { self.narrower_source(id).is_some() } else { bits < 32 }
    }

    fn extend_lanes(&mut self, to: Reg, id: Id, from: u32, signed: bool) {
        self.state.rule("extend");
        let (sign, bits) = (sign_letter(signed), self.graph[id].ty.bits);
        match (self.widens(id, from), self.narrower_source(id)) {
            (true, Some((source, at))) => {
                let narrow = self.vfp(source).part(at, 2);
                emit!(self, "vmovl.{sign}{from} ={to}, {narrow}");
            }
            (true, None) => self.lanewise(&format!("vmovlb.{sign}{from}"), to, &[id]),
            _ => {
                let value = self.vfp(id);
                emit!(self, "vshl.i{bits} ={to}, {value}, #{}", bits - from);
                emit!(self, "vshr.s{bits} ={to}, {to}, #{}", bits - from);
            }
        }
    }

    fn blend(&mut self, to: Reg, args: &[Id]) {
        self.state.rule("blend");
        if self.arm.neon() {
            let arms = self.vfp_list(&args[1..]);
            self.assign(to, args[0]);
            emit!(self, "vbsl +{to}{arms}");
        } else {
            self.predicate(args[0]);
            self.lanewise("vpsel", to, &args[1..]);
        }
    }

    /// A comparison's result as all ones or all zeros in each lane.
    fn mask(&mut self, to: Reg, id: Id) {
        self.state.rule("compare");
        if !self.arm.neon() {
            self.predicate(id);
            return self.mask_from_predicate(to);
        }
        let node = &self.graph[id];
        let (a, b, bits) = (node.args[0], node.args[1], node.ty.bits);
        let (name, letter, swap, invert) = match node.op {
            Op::Compare(IntPredicate::Eq) => ("eq", 'i', false, false),
            Op::Compare(IntPredicate::Ne) => ("eq", 'i', false, true),
            Op::Compare(predicate) => {
                let order = (predicate as usize - 2) % 4;
                (["gt", "ge"][order % 2], sign_letter(is_signed(predicate)), order >= 2, false)
            }
            Op::Float(FloatOp::Compare(predicate), _) => {
                let unordered = predicate as u8 >= 8;
                let ordered = if unordered { negated_float(predicate) } else { predicate } as usize;
                (["eq", "gt", "ge", "gt", "ge"][ordered - 1], 'f', ordered > 3, unordered)
            }
            _ => return,
        };
        self.lanewise(&format!("vc{name}.{letter}{bits}"), to, &if swap { [b, a] } else { [a, b] });
        if invert {
            emit!(self, "vmvn ={to}, {to}");
        }
    }

    pub(super) fn mask_from_predicate(&mut self, to: Reg) {
        let [ones, zeros] = [(); 2].map(|()| self.state.temporary(Bank::Vector, 4));
        emit!(self, "vmov.i8 ={ones}, #0xff");
        emit!(self, "vmov.i32 ={zeros}, #0x0");
        emit!(self, "vpsel ={to}, {ones}, {zeros}");
    }

    /// Sets MVE's predicate from a mask.
    pub(super) fn predicate(&mut self, mask: Id) {
        if let Some(instruction) = self.maker_of_predicate(mask) {
            return self.instruction(instruction);
        }
        if let Some(opposite) = self.graph.inverted(mask).filter(|&opposite| self.is_comparison(opposite)) {
            self.predicate(opposite);
            return emit!(self, "vpnot");
        }
        let both = self
            .graph
            .matching(mask, Op::And)
            .filter(|both: &[Id; 2]| both.iter().all(|&side| self.is_comparison(side)));
        match both.map(|both| both.map(|side| self.comparison(side).unwrap_or_default())) {
            Some([first, second]) => emit!(self, "vpt{first}\nvcmpt{second}"),
            None => {
                let test = self
                    .comparison(mask)
                    .unwrap_or_else(|| format!(".i{} ne, {}, zr", self.graph[mask].ty.bits.min(32), self.vfp(mask)));
                emit!(self, "vcmp{test}");
            }
        }
    }

    fn is_comparison(&self, id: Id) -> bool {
        matches!(self.graph[id].op, Op::Compare(_) | Op::Float(FloatOp::Compare(_), _))
    }

    /// What follows `vcmp` for a comparison.
    fn comparison(&mut self, id: Id) -> Option<String> {
        use FloatPredicate::{Oge, Ogt, Ole, Olt, Uge, Ugt, Ule, Ult};
        let node = &self.graph[id];
        let (letter, condition, swap) = match node.op {
            Op::Compare(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) => {
                ('i', Condition::of(predicate).to_string(), false)
            }
            Op::Compare(predicate) if is_signed(predicate) => ('s', Condition::of(predicate).to_string(), false),
            Op::Compare(predicate) => {
                let swap = matches!(predicate, IntPredicate::Ult | IntPredicate::Ule);
                (
                    'u',
                    if (if swap { swapped(predicate) } else { predicate }) == IntPredicate::Ugt { "hi" } else { "cs" }
                        .to_owned(),
                    swap,
                )
            }
            Op::Float(FloatOp::Compare(predicate), FloatFormat::Half | FloatFormat::Single) => {
                let mirror =
                    [(Olt, Ogt), (Ole, Oge), (Ugt, Ult), (Uge, Ule)].into_iter().find(|row| row.0 == predicate);
                ('f', Condition::of_float(mirror.map_or(predicate, |row| row.1)).to_string(), mirror.is_some())
            }
            _ => return None,
        };
        let (a, b) = (node.args[usize::from(swap)], node.args[usize::from(!swap)]);
        let b = match self.repeated_scalar(b) {
            _ if self.graph.constant(b) == Some(0) => "zr".to_owned(),
            Some(scalar) => self.core(scalar).to_string(),
            None => self.vfp(b).to_string(),
        };
        Some(format!(".{letter}{} {condition}, {}, {b}", node.ty.bits, self.vfp(a)))
    }
}
