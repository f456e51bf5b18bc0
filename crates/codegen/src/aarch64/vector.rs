//! Rules for lanewise NEON operations.

use lanestep_bits::lane::mask;
use lanestep_ir::IntPredicate::{Eq, Ne, Sge, Sgt, Uge, Ugt};

use super::constants::shifted_byte;
use super::names::{Name, bytes_of, element, lanes, scalar, sign_letter};
use super::provenance::{Byte, repeated};
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Op, Ty, is_signed, negated_float};
use crate::select::emit;

impl Selector<'_> {
    /// An instruction whose registers are all seen as `ty`.
    pub(super) fn lanewise(&mut self, mnemonic: &str, to: Reg, ty: Ty, args: &[Id]) {
        let operands: String = args.iter().map(|&arg| format!(", {}", self.v_as(arg, ty))).collect();
        emit!(self, "{mnemonic} {}{operands}", lanes(to, ty).written());
    }

    pub(super) fn vector(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (a, b, ty) = (node.args[0], node.args[node.args.len() - 1], node.ty);
        if self.widening(to, id).is_some() {
            return;
        }
        self.state.rule("vector");
        let signed_name = |signed: bool, name: &str| format!("{}{name}", sign_letter(signed));
        let name = match node.op {
            Op::Compare(_) => return self.mask(to, id),
            Op::Blend if self.extreme(to, &node.args).is_some() => return,
            Op::Or if self.merge(to, a, b).or_else(|| self.merge(to, b, a)).is_some() => return,
            Op::Blend => {
                self.state.rule("blend");
                return self.lanewise("bsp", to, bytes_of(ty), &node.args);
            }
            Op::And | Op::Or | Op::Xor => return self.vector_logic(to, id),
            Op::Shl | Op::Shr { .. } => return self.shift_lanes(to, id),
            Op::SignExtend(from) => {
                self.state.rule("extend");
                let (value, out, spare) = (self.v(a), lanes(to, ty), ty.bits - from);
                emit!(self, "shl {}, {value}, #{spare}", out.written());
                return emit!(self, "sshr {}, {out}, #{spare}", out.written());
            }
            Op::Add if self.accumulate(to, true, a, b).or_else(|| self.accumulate(to, true, b, a)).is_some() => return,
            Op::Sub if self.accumulate(to, false, a, b).is_some() => return,
            Op::Sub if self.is_zero(a) => return self.lanewise("neg", to, ty, &[b]),
            Op::Mul => return self.product("mul", lanes(to, ty).written(), a, b),
            Op::ReverseBytes | Op::ReverseBits | Op::CountOnes => return self.bytewise(to, id),
            Op::Add => "add".to_owned(),
            Op::Sub => "sub".to_owned(),
            Op::Abs => "abs".to_owned(),
            Op::Min { signed } => signed_name(signed, "min"),
            Op::Max { signed } => signed_name(signed, "max"),
            Op::AddSat { signed } => signed_name(signed, "qadd"),
            Op::SubSat { signed } => signed_name(signed, "qsub"),
            _ => "clz".to_owned(),
        };
        self.lanewise(&name, to, ty, &node.args);
    }

    /// A blend that picks the greater or the lesser of what its mask compares.
    fn extreme(&mut self, to: Reg, args: &[Id]) -> Option<()> {
        let (mask, ty) = (&self.graph[args[0]], self.graph[args[0]].ty);
        let Op::Compare(predicate) = mask.op else { return None };
        let is_in_order = mask.args == args[1..];
        let fits = ty.bits < 64 && !matches!(predicate, Eq | Ne) && (is_in_order || mask.args == [args[2], args[1]]);
        let name = if matches!(predicate, Ugt | Uge | Sgt | Sge) == is_in_order { "max" } else { "min" };
        fits.then(|| self.lanewise(&format!("{}{name}", sign_letter(is_signed(predicate))), to, ty, &args[1..]))
    }

    /// The bits of one value where a mask is set, and those of another where it is clear.
    fn merge(&mut self, to: Reg, taken: Id, rest: Id) -> Option<()> {
        let ([a, b], [c, d]) = (self.sole(taken, Op::And)?, self.sole(rest, Op::And)?);
        let mut orders = [[a, b, c, d], [b, a, c, d], [a, b, d, c], [b, a, d, c]].into_iter();
        let [mask, set, _, clear] = orders.find(|order| self.graph.inverted(order[2]) == Some(order[0]))?;
        self.state.rule("blend");
        self.lanewise("bsp", to, bytes_of(self.graph[mask].ty), &[mask, set, clear]);
        Some(())
    }

    /// What the instructions do only to bytes, or within them.
    fn bytewise(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (bytes, bits) = (bytes_of(node.ty), node.ty.bits);
        if node.op == Op::CountOnes {
            self.lanewise("cnt", to, bytes, &node.args);
            for level in 0..(bits / 8).ilog2() {
                let count = bytes.lanes >> (level + 1);
                let sums = format!("v={to}.{count}{}", super::names::size_letter(16 << level));
                emit!(self, "uaddlp {sums}, {}", lanes(to, Ty { bits: 8 << level, lanes: 2 * count }));
            }
            return;
        }
        self.state.rule("reverse-lanes");
        self.lanewise(&if bits == 8 { "rbit".to_owned() } else { format!("rev{bits}") }, to, bytes, &node.args);
        if node.op == Op::ReverseBits && bits > 8 {
            emit!(self, "rbit {}, {}", lanes(to, bytes).written(), lanes(to, bytes));
        }
    }

    /// The operand for bytes that repeat one lane of a vector register.
    pub(super) fn repeated_element(&mut self, bytes: &[Byte], bits: u32) -> Option<String> {
        let (source, start) = repeated(bytes, bits / 8).filter(|it| bits > 8 && self.home(it.0) == Bank::Vector)?;
        // Only v0 to v15 can give a halfword. Naming a register's second unit alone asks for one of those.
        let is_confined = bits == 16;
        (!is_confined || self.graph[source].op != Op::Build && self.graph[source].ty.words() > 1).then_some(())?;
        let reg = self.get(source, Bank::Vector);
        let confinement = if is_confined { format!(" ;; {}", reg.unit(1)) } else { String::new() };
        Some(format!("{}{confinement}", element(reg, bits, 8 * start / bits)))
    }

    /// A multiplication of which one factor is the same lane throughout.
    pub(super) fn by_element(&mut self, mnemonic: &str, out: Name, a: Id, b: Id) -> Option<()> {
        let ty = Some(self.graph[a].ty).filter(|ty| ty.lanes > 1)?;
        let (whole, lane) = [(a, b), (b, a)]
            .into_iter()
            .find_map(|(whole, splat)| Some((whole, self.repeated_element(&self.provenance(splat), ty.bits)?)))?;
        self.state.rule("by-element");
        let whole = self.v(whole);
        emit!(self, "{mnemonic} {out}, {whole}, {lane}");
        Some(())
    }

    pub(super) fn product(&mut self, mnemonic: &str, out: Name, a: Id, b: Id) {
        if self.by_element(mnemonic, out, a, b).is_none() {
            let (a, b) = (self.v(a), self.v(b));
            emit!(self, "{mnemonic} {out}, {a}, {b}");
        }
    }

    /// The sign letter, the value and the count of a shift right by a constant.
    pub(super) fn right_shift(&self, id: Id) -> Option<(char, Id, u64)> {
        let Op::Shr { signed } = self.graph[id].op else { return None };
        self.graph.with_constant(id, self.graph[id].op).map(|(value, count)| (sign_letter(signed), value, count))
    }

    /// Adds a shift or a product, or subtracts a product, in one instruction.
    fn accumulate(&mut self, to: Reg, adds: bool, total: Id, term: Id) -> Option<()> {
        let ty = self.graph[term].ty;
        if let Some((sign, value, count)) = self.right_shift(term).filter(|_| adds && self.is_used_once(term)) {
            self.state.rule("shift-accumulate");
            let value = self.v(value);
            self.assign(to, total);
            emit!(self, "{sign}sra {}, {value}, #{count}", lanes(to, ty).updated());
            return Some(());
        }
        let [a, b] = self.sole(term, Op::Mul)?;
        self.state.rule("multiply-accumulate");
        self.assign(to, total);
        let (stem, out) = (if adds { "mla" } else { "mls" }, lanes(to, ty).updated());
        if self.long_product(stem, out, a, b).is_none() {
            self.product(stem, out, a, b);
        }
        Some(())
    }

    fn shift_lanes(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (out, value) = (lanes(to, node.ty).written(), self.v(node.args[0]));
        match (node.op, self.graph.constant(node.args[1])) {
            (Op::Shr { signed }, Some(count)) => emit!(self, "{}shr {out}, {value}, #{count}", sign_letter(signed)),
            (Op::Shr { signed }, None) => {
                // A shift by a register goes left, unless its count is negative.
                let negated = self.state.temporary(Bank::Vector, to.width);
                self.lanewise("neg", negated, node.ty, &node.args[1..]);
                emit!(self, "{}shl {out}, {value}, {}", sign_letter(signed), lanes(negated, node.ty));
            }
            (_, Some(count)) => emit!(self, "shl {out}, {value}, #{count}"),
            (_, None) => self.lanewise("ushl", to, node.ty, &node.args),
        }
    }

    fn vector_logic(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (a, b, ty) = (node.args[0], node.args[1], node.ty);
        let changed =
            self.graph.constant(b).map(|value| if node.op == Op::And { !value & mask(ty.bits) } else { value });
        let one_byte = |value: &u64| value.unbounded_shr(value.trailing_zeros() & !7) < 256;
        if let Some(byte) = changed.filter(one_byte).filter(|_| node.op != Op::Xor && matches!(ty.bits, 16 | 32)) {
            self.assign(to, a);
            let mnemonic = if node.op == Op::And { "bic" } else { "orr" };
            return emit!(self, "{mnemonic} {}, {}", lanes(to, ty).updated(), shifted_byte(byte));
        }
        let complement = self.graph.inverted(b).map(|b| vec![a, b]).or(self.graph.inverted(a).map(|a| vec![b, a]));
        let (mnemonic, operands) = match (node.op, complement) {
            (Op::And, Some(operands)) => ("bic", operands),
            (Op::Or, Some(operands)) => ("orn", operands),
            (Op::And, None) => ("and", vec![a, b]),
            (Op::Or, None) => ("orr", vec![a, b]),
            _ if self.graph.inverted(id).is_some() => ("mvn", vec![a]),
            _ => ("eor", vec![a, b]),
        };
        self.lanewise(mnemonic, to, bytes_of(ty), &operands);
    }

    /// A comparison's result as all ones or all zeros in each lane.
    pub(super) fn mask(&mut self, to: Reg, id: Id) {
        self.state.rule("compare");
        let node = &self.graph[id];
        let (a, b, ty) = (node.args[0], node.args[1], node.ty);
        // Equal, greater, at least, less or at most: the last two exist only against zero.
        let (stem, relation, inverts) = match node.op {
            Op::Compare(Ne) if self.is_zero(b) => {
                return self.lanewise("cmtst", to, ty, &self.sole(a, Op::And).unwrap_or([a, a]));
            }
            Op::Compare(predicate @ (Eq | Ne)) => ("cm", 0, predicate == Ne),
            Op::Compare(predicate) => ("cm", 1 + (predicate as usize - 2) % 4, false),
            Op::Float(FloatOp::Compare(predicate), _) => {
                let is_unordered = predicate as u8 >= 8;
                ("fcm", if is_unordered { negated_float(predicate) } else { predicate } as usize - 1, is_unordered)
            }
            _ => return,
        };
        let is_unsigned = relation > 0 && matches!(node.op, Op::Compare(predicate) if !is_signed(predicate));
        if self.is_zero(b) && !is_unsigned {
            let (name, zero) = (["eq", "gt", "ge", "lt", "le"][relation], if stem == "cm" { "#0" } else { "#0.0" });
            let a = self.v(a);
            emit!(self, "{stem}{name} {}, {a}, {zero}", lanes(to, ty).written());
        } else {
            let name =
                if is_unsigned { ["", "hi", "hs", "hi", "hs"] } else { ["eq", "gt", "ge", "gt", "ge"] }[relation];
            self.lanewise(&format!("{stem}{name}"), to, ty, &if relation > 2 { [b, a] } else { [a, b] });
        }
        if inverts {
            emit!(self, "mvn {}, {}", lanes(to, bytes_of(ty)).written(), lanes(to, bytes_of(ty)));
        }
    }

    /// Folds all the lanes. Two lanes, and the floats of a sum, are folded by pairs.
    pub(super) fn across(&mut self, to: Reg, name: &str, vector: Id) {
        let (ty, mut source) = (self.graph[vector].ty, self.get(vector, Bank::Vector));
        let out = scalar(to, ty.bits).written();
        if ty.lanes > 2 && name != "fadd" {
            return emit!(self, "{name}v {out}, {}", lanes(source, ty));
        } else if ty.bits == 32 && !name.starts_with('f') {
            return emit!(self, "{name}p {}, {1}, {1}", lanes(to, ty).written(), lanes(source, ty));
        }
        for _ in 1..ty.lanes.ilog2() {
            let sums = self.state.temporary(Bank::Vector, ty.words());
            emit!(self, "{name}p {}, {1}, {1}", lanes(sums, ty).written(), lanes(source, ty));
            source = sums;
        }
        emit!(self, "{name}p {out}, {}", lanes(source, Ty { lanes: 2, ..ty }));
    }
}
