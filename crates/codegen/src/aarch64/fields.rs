//! Rules for shifts, extensions and bit fields in general registers.

use lanestep_bits::lane::mask;

use super::names::{Name, element, scalar, sign_letter, whole};
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{Id, Op};
use crate::select::emit;

impl Selector<'_> {
    /// The value, width and sign of a node that extends the low bits of another.
    pub(super) fn extension(&self, id: Id) -> Option<(Id, u32, bool)> {
        let node = &self.graph[id];
        let (bits, signed) = match node.op {
            Op::SignExtend(bits) => (bits, true),
            Op::And => {
                let ones = self.graph.constant(node.args[1]).filter(|ones| ones.wrapping_add(1).is_power_of_two())?;
                (ones.count_ones(), false)
            }
            _ => return None,
        };
        let value = if bits <= 32 { self.unpadded(node.args[0]) } else { node.args[0] };
        (1..node.ty.bits).contains(&bits).then_some((value, bits, signed))
    }

    /// Whether a word comes from an instruction of its own, which clears the rest of its register.
    fn clears_upper_half(&self, id: Id) -> bool {
        let node = &self.graph[id];
        let is_arithmetic = matches!(node.op, Op::Add | Op::Sub | Op::Mul | Op::Div { .. } | Op::Across(_));
        let is_logic = matches!(node.op, Op::And | Op::Or | Op::Xor | Op::Shl | Op::Shr { .. } | Op::LeadingZeros);
        node.ty.bits == 32 && (is_arithmetic || is_logic || matches!(node.op, Op::Load(_)))
    }

    pub(super) fn extend(&mut self, to: Reg, id: Id) -> Option<()> {
        let (value, bits, signed) = self.extension(id)?;
        let (size, sign) = (self.graph[value].ty.bits, sign_letter(signed));
        // Zeros need no 64-bit instruction.
        let width = if signed || bits > 32 { 32 * to.width } else { 32 };
        let out = scalar(to, width).written();
        let shifts = [false, true].into_iter().find_map(|signed| self.graph.with_constant(value, Op::Shr { signed }));
        self.state.rule("extend");
        if let Some((access, address)) = self.load_of(value, bits).filter(|_| signed) {
            self.load(to, access, address, true);
        } else if let Some((vector, _, index)) = self.lane_of(value).filter(|lane| lane.1 == bits) {
            let lane = element(self.get(vector, Bank::Vector), bits, index);
            emit!(self, "{sign}mov {out}, {lane}");
        } else if !signed && self.clears_upper_half(value) && self.graph[value].zeros + bits >= 32 {
            // A copy of a word clears the rest too, and there is none if both end up in one register.
            let word = self.get(value, Bank::General);
            self.state.copy(to, word);
        } else if let Some((source, at)) = shifts.filter(|&(_, at)| at as u32 + bits <= size) {
            let width = if signed { width.max(size) } else { size };
            let source = self.r_as(source, width);
            emit!(self, "{sign}bfx {}, {source}, #{at}, #{bits}", scalar(to, width).written());
        } else {
            let (word, source) = (self.r_as(value, 32), self.r_as(value, width));
            match (signed, bits) {
                (true, 8 | 16 | 32) => emit!(self, "sxt{} {out}, {word}", ['b', 'h', 'w'][bits as usize / 16]),
                (true, _) => emit!(self, "sbfx {out}, {source}, #0, #{bits}"),
                (false, 32) => emit!(self, "mov {out}, {word}"),
                (false, _) => emit!(self, "and {out}, {source}, #{:#x}", mask(bits)),
            }
        }
        Some(())
    }

    pub(super) fn shift(&mut self, out: Name, id: Id) {
        let node = &self.graph[id];
        let (value, count, width) = (node.args[0], node.args[node.args.len() - 1], node.ty.bits);
        let mnemonic = match node.op {
            Op::Shl => "lsl",
            Op::Shr { signed } => ["lsr", "asr"][usize::from(signed)],
            _ => "ror",
        };
        let Some(count) = self.graph.constant(count).map(|count| count as u32 % width) else {
            // The instruction takes its count modulo the width.
            let masked = self.graph.with_constant(count, Op::And).filter(|it| !it.1 & u64::from(width - 1) == 0);
            let (value, count) = (self.r(value), self.r_as(masked.map_or(count, |it| it.0), width));
            return emit!(self, "{mnemonic} {out}, {value}, {count}");
        };
        let field = self.extension(value).filter(|&(source, bits, _)| self.load_of(source, bits).is_none());
        let (name, source, operands) = match (node.op, field) {
            (Op::FunnelRight, _) if value != node.args[1] => {
                ("extr".to_owned(), value, format!("{}, #{count}", self.r(node.args[1])))
            }
            (Op::Shl, Some((source, bits, signed))) => {
                (format!("{}bfiz", sign_letter(signed)), source, format!("#{count}, #{}", bits.min(width - count)))
            }
            (Op::Shr { signed }, Some((source, bits, extends))) if signed == extends && count < bits => {
                (format!("{}bfx", sign_letter(signed)), source, format!("#{count}, #{}", bits - count))
            }
            _ => (mnemonic.to_owned(), value, format!("#{count}")),
        };
        let source = self.r_as(source, width);
        emit!(self, "{name} {out}, {source}, {operands}");
    }

    /// `kept | field`, where `kept` has been cleared just where the low bits of another value go.
    pub(super) fn insert_field(&mut self, to: Reg, kept: Id, field: Id) -> Option<()> {
        let width = self.graph[kept].ty.bits;
        let (base, others) = self.graph.with_constant(kept, Op::And).filter(|_| self.is_used_once(kept))?;
        let (low, at) = self.graph.with_constant(field, Op::Shl).unwrap_or((field, 0));
        let (value, bits, _) = self.extension(low).filter(|&(_, bits, signed)| !signed && bits + at as u32 <= width)?;
        (others == !(mask(bits) << at) & mask(width)).then_some(())?;
        self.state.rule("bit-field");
        let value = self.r_as(value, width);
        self.assign(to, base);
        emit!(self, "{} {}, {value}, #{at}, #{bits}", if at == 0 { "bfxil" } else { "bfi" }, whole(to).updated());
        Some(())
    }

    /// The upper word of a register, or a register from two words.
    pub(super) fn halves(&mut self, to: Reg, id: Id) {
        let (node, out) = (&self.graph[id], scalar(to, 64));
        let (first, high) = (self.r_or_zero(node.args[0], 32), node.args[node.args.len() - 1]);
        if node.op == Op::High {
            let value = self.r(high);
            emit!(self, "lsr {}, {value}, #32", out.written());
        } else if self.is_zero(high) {
            emit!(self, "mov {}, {first}", scalar(to, 32).written());
        } else if self.is_zero(node.args[0]) {
            let high = self.r_as(high, 64);
            emit!(self, "lsl {}, {high}, #32", out.written());
        } else {
            let high = self.r_as(high, 64);
            self.assign(to, node.args[0]);
            emit!(self, "bfi {}, {high}, #32, #32", out.updated());
        }
    }
}
