//! Rules for integers in core registers.

use lanestep_arm::Features;

use super::immediate::{bytes_of, is_modified};
use super::selector::Selector;
use crate::code::Reg;
use crate::graph::{Id, Op, Ty};
use crate::select::{Source, emit};

fn shift_name(op: Op) -> Option<&'static str> {
    match op {
        Op::Shl => Some("lsl"),
        Op::Shr { signed } => Some(if signed { "asr" } else { "lsr" }),
        _ => None,
    }
}

pub(super) fn sign_letter(signed: bool) -> char {
    if signed { 's' } else { 'u' }
}

impl Selector<'_> {
    pub(super) fn takes(&self, value: u32) -> bool {
        is_modified(value, self.arm.thumb())
    }

    /// Leaves the flags alone.
    pub(super) fn constant(&mut self, to: Reg, value: u32) {
        if self.takes(value) {
            emit!(self, "mov ={to}, #{value}");
        } else if self.takes(!value) {
            emit!(self, "mvn ={to}, #{}", !value);
        } else if self.arm.is(Features::MOVW) {
            emit!(self, "movw ={to}, #{}", value & 0xffff);
            if value > 0xffff {
                emit!(self, "movt +{to}, #{}", value >> 16);
            }
        } else {
            for (index, part) in bytes_of(value).enumerate() {
                if index == 0 { emit!(self, "mov ={to}, #{part}") } else { emit!(self, "orr ={to}, {to}, #{part}") }
            }
        }
    }

    pub(super) fn in_register(&mut self, source: Source) -> Reg {
        match source {
            Source::Reg(reg) => reg,
            Source::Constant(value) => {
                let reg = self.scratch();
                self.constant(reg, value);
                reg
            }
        }
    }

    pub(super) fn immediate_or_register(&mut self, source: Source) -> String {
        match source {
            Source::Constant(value) if self.takes(value) => format!("#{value}"),
            _ => self.in_register(source).to_string(),
        }
    }

    /// The value, shift and count of a shift by a constant.
    fn shifted(&self, id: Id) -> Option<(Id, &'static str, u64)> {
        let name = shift_name(self.graph[id].op)?;
        self.graph.with_constant(id, self.graph[id].op).map(|(value, count)| (value, name, count))
    }

    /// A second operand: a constant, a register, or a shifted register.
    pub(super) fn flexible(&mut self, id: Id) -> String {
        match (self.graph.constant(id), self.shifted(id)) {
            (Some(value), _) if self.takes(value as u32) => format!("#{value}"),
            (_, Some((value, name, count))) => format!("{}, {name} #{count}", self.core(value)),
            _ => self.core(id).to_string(),
        }
    }

    /// The words of two 64-bit values, as first and second operands.
    pub(super) fn word_operands(&mut self, a: Id, b: Id) -> ([Reg; 2], [String; 2]) {
        let (a, b) = ([0, 1].map(|index| self.word_in_register(a, index)), [0, 1].map(|index| self.word(b, index)));
        (a, b.map(|source| self.immediate_or_register(source)))
    }

    pub(super) fn add_constant(&mut self, to: Reg, from: Reg, value: i32) {
        let (mnemonic, size) = (if value < 0 { "sub" } else { "add" }, value.unsigned_abs());
        if value == 0 {
            emit!(self, "mov ={to}, {from}");
        } else if self.takes(size) || self.arm.thumb() && size < 4096 {
            emit!(self, "{mnemonic} ={to}, {from}, #{size}");
        } else {
            let other = self.in_register(Source::Constant(size));
            emit!(self, "{mnemonic} ={to}, {from}, {other}");
        }
    }

    pub(super) fn integer(&mut self, to: Reg, id: Id) {
        let node = &self.graph[id];
        let (a, b) = (node.args[0], node.args[node.args.len() - 1]);
        self.state.rule("integer");
        match node.op {
            Op::Add | Op::Sub if node.ty == Ty::DOUBLE => {
                self.state.rule("carry-pair");
                let ((a, b), [first, second]) =
                    (self.word_operands(a, b), if node.op == Op::Add { ["adds", "adc"] } else { ["subs", "sbc"] });
                emit!(self, "{first} ={}, {}, {}", to.unit(0), a[0], b[0]);
                emit!(self, "{second} ={}, {}, {}", to.unit(1), a[1], b[1]);
            }
            Op::Add => self.add(to, a, b),
            Op::Sub => self.subtract(to, a, b),
            Op::And => self.and(to, a, b),
            Op::Or => self.data_processing("orr", to, a, b),
            Op::Xor if node.ty == Ty::WORD && self.graph.inverted(id).is_some() => {
                let a = self.flexible(a);
                emit!(self, "mvn ={to}, {a}");
            }
            Op::Xor => self.data_processing("eor", to, a, b),
            Op::Shl | Op::Shr { .. } if node.ty == Ty::DOUBLE => self.long_shift(to, node.op, a, b),
            Op::Shl | Op::Shr { .. } | Op::FunnelRight => {
                let count = self.graph.constant(b);
                let (a, b) =
                    (self.core(a), count.map_or_else(|| self.core(b).to_string(), |count| format!("#{count}")));
                emit!(self, "{} ={to}, {a}, {b}", shift_name(node.op).unwrap_or("ror"));
            }
            Op::SignExtend(bits) => self.field(to, a, bits, true),
            Op::Mul => self.multiply("mul", to, &node.args),
            Op::MulHigh { signed } => {
                let (low, a, b) = (self.scratch(), self.core(a), self.core(b));
                emit!(self, "{}mull &{low}, {}{to}, {a}, {b}", sign_letter(signed), self.product_mark());
            }
            _ => {
                let mnemonic = match node.op {
                    Op::Div { signed } => ["udiv", "sdiv"][usize::from(signed)],
                    Op::AddSat { .. } => "qadd",
                    Op::SubSat { .. } => "qsub",
                    Op::LeadingZeros => "clz",
                    Op::ReverseBytes => "rev",
                    _ => "rbit",
                };
                let operands = self.core_list(&node.args);
                emit!(self, "{mnemonic} ={to}{operands}");
            }
        }
    }

    fn core_list(&mut self, args: &[Id]) -> String {
        args.iter().map(|&arg| format!(", {}", self.core(arg))).collect()
    }

    /// Before ARMv6 a product may not replace its first factor.
    fn product_mark(&self) -> char {
        if self.arm.is(Features::V6) { '=' } else { '&' }
    }

    fn multiply(&mut self, mnemonic: &str, to: Reg, args: &[Id]) {
        let operands = self.core_list(args);
        emit!(self, "{mnemonic} {}{to}{operands}", self.product_mark());
    }

    /// A commutative operation, with whichever operand is a shift in second place.
    fn data_processing(&mut self, mnemonic: &str, to: Reg, a: Id, b: Id) {
        let (a, b) = if self.shifted(a).is_some() && self.graph.constant(b).is_none() { (b, a) } else { (a, b) };
        let (a, b) = (self.core(a), self.flexible(b));
        emit!(self, "{mnemonic} ={to}, {a}, {b}");
    }

    fn add(&mut self, to: Reg, a: Id, b: Id) {
        let product =
            [(a, b), (b, a)].into_iter().find_map(|(product, sum)| Some((self.graph.matching(product, Op::Mul)?, sum)));
        match (self.graph[a].op, self.graph.constant(b), product) {
            (Op::Frame(area), Some(offset), _) => self.frame_address(to, area, (offset as i32).into()),
            (_, Some(value), _) => {
                let a = self.core(a);
                self.add_constant(to, a, value as i32);
            }
            (.., Some(([x, y], sum))) => {
                self.state.rule("multiply-accumulate");
                self.multiply("mla", to, &[x, y, sum]);
            }
            _ => self.data_processing("add", to, a, b),
        }
    }

    fn subtract(&mut self, to: Reg, a: Id, b: Id) {
        if let Some([x, y]) = self.graph.matching(b, Op::Mul).filter(|_| self.arm.is(Features::V6T2)) {
            self.state.rule("multiply-accumulate");
            return self.multiply("mls", to, &[x, y, a]);
        }
        let reversed = self.graph.constant(a).is_some() || self.shifted(a).is_some();
        let (mnemonic, a, b) =
            if reversed { ("rsb", self.core(b), self.flexible(a)) } else { ("sub", self.core(a), self.flexible(b)) };
        emit!(self, "{mnemonic} ={to}, {a}, {b}");
    }

    fn and(&mut self, to: Reg, a: Id, b: Id) {
        let mask = self.graph.constant(b).map(|mask| mask as u32).filter(|_| self.graph[a].ty == Ty::WORD);
        let cleared = [(a, b), (b, a)].into_iter().find_map(|(kept, other)| Some((kept, self.graph.inverted(other)?)));
        let (a, cleared) = match (mask, cleared) {
            (Some(mask), _)
                if mask.wrapping_add(1).is_power_of_two()
                    && (!self.takes(mask) || self.is_field(a, mask.count_ones())) =>
            {
                return self.field(to, a, mask.count_ones(), false);
            }
            (Some(mask), _) if !self.takes(mask) && self.takes(!mask) => (a, format!("#{}", !mask)),
            (None, Some((kept, cleared))) => (kept, self.flexible(cleared)),
            _ => return self.data_processing("and", to, a, b),
        };
        let a = self.core(a);
        emit!(self, "bic ={to}, {a}, {cleared}");
    }

    /// Whether one instruction takes the low `bits` of `id` from where `id` itself would come from.
    fn is_field(&self, id: Id, bits: u32) -> bool {
        match self.graph[id].op {
            Op::Lane(_) => self.graph[self.graph[id].args[0]].ty.bits == bits,
            _ => {
                self.arm.is(Features::V6T2)
                    && self.shifted(id).is_some_and(|(_, name, at)| name != "lsl" && at as u32 + bits <= 32)
            }
        }
    }

    /// Extends the low `bits` of a value.
    fn field(&mut self, to: Reg, id: Id, bits: u32, signed: bool) {
        self.state.rule("extend");
        let (node, sign) = (&self.graph[id], sign_letter(signed));
        if let (Op::Lane(index), true) = (node.op, self.is_field(id, bits)) {
            return self.read_lane(to, node.args[0], index, signed);
        }
        let (id, at) =
            self.shifted(id).filter(|_| self.is_field(id, bits)).map_or((id, 0), |(value, _, at)| (value, at));
        let value = self.core(id);
        if at == 0 && matches!(bits, 8 | 16) && self.arm.is(Features::V6) {
            emit!(self, "{sign}xt{} ={to}, {value}", if bits == 8 { 'b' } else { 'h' });
        } else if self.arm.is(Features::V6T2) {
            emit!(self, "{sign}bfx ={to}, {value}, #{at}, #{bits}");
        } else {
            emit!(self, "lsl ={to}, {value}, #{}", 32 - bits);
            emit!(self, "{} ={to}, {to}, #{}", if signed { "asr" } else { "lsr" }, 32 - bits);
        }
    }

    /// MVE shifts a register pair, and to the right if the count is negative.
    fn long_shift(&mut self, to: Reg, op: Op, value: Id, count: Id) {
        self.state.rule("long-shift");
        let mut count = self.core(count);
        if op == (Op::Shr { signed: false }) {
            let negated = self.scratch();
            emit!(self, "rsb ={negated}, {count}, #0");
            count = negated;
        }
        self.assign(to, value);
        emit!(self, "{} +{to}, {count}", if op == (Op::Shr { signed: true }) { "asrl" } else { "lsll" });
    }
}
