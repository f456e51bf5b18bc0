//! Operands, and the rules on which of them one instruction may have together.

use super::VCC;
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Op, Ty};
use crate::select::{Source, emit};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Operand {
    pub source: Source,
    /// The spelling of an inline float constant.
    float: Option<&'static str>,
    pub negated: bool,
    absolute: bool,
    /// A lane mask, which has to stay in SGPRs.
    mask: bool,
}

impl From<Source> for Operand {
    fn from(source: Source) -> Operand {
        Operand { source, float: None, negated: false, absolute: false, mask: false }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Source::Reg(reg).into()
    }
}

impl From<u32> for Operand {
    fn from(value: u32) -> Operand {
        Source::Constant(value).into()
    }
}

const INLINE_FLOATS: [(f64, &str); 8] = [
    (0.5, "0.5"),
    (-0.5, "-0.5"),
    (1.0, "1.0"),
    (-1.0, "-1.0"),
    (2.0, "2.0"),
    (-2.0, "-2.0"),
    (4.0, "4.0"),
    (-4.0, "-4.0"),
];

fn is_inline(value: i64) -> bool {
    (-16..=64).contains(&value)
}

impl Operand {
    pub const ONE: Operand =
        Operand { source: Source::Constant(0), float: Some("1.0"), negated: false, absolute: false, mask: false };

    pub fn mask(reg: Reg) -> Operand {
        Operand { mask: true, ..reg.into() }
    }

    pub fn minus(self) -> Operand {
        Operand { negated: !self.negated, ..self }
    }

    fn is_vgpr(self) -> bool {
        matches!(self.source, Source::Reg(reg) if reg.bank == Bank::Vector)
    }

    /// Whether it takes a word after the instruction.
    fn is_literal(self) -> bool {
        matches!(self.source, Source::Constant(value) if self.float.is_none() && !is_inline((value as i32).into()))
    }

    fn uses_constant_bus(self) -> bool {
        self.is_literal() || matches!(self.source, Source::Reg(reg) if reg.bank == Bank::General)
    }
}

impl std::fmt::Display for Operand {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (sign, bar) = (if self.negated { "-" } else { "" }, if self.absolute { "|" } else { "" });
        match (self.source, self.float) {
            (Source::Reg(reg), _) => write!(f, "{sign}{bar}{reg}{bar}"),
            (_, Some(text)) => f.write_str(text),
            (Source::Constant(value), _) if self.is_literal() => write!(f, "{value:#x}"),
            (Source::Constant(value), _) => write!(f, "{}", value as i32),
        }
    }
}

/// The encodings that a vector instruction has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Both; the short one needs its second source in a VGPR.
    Short,
    /// The same, and the first two sources may change places.
    Commutative,
    /// Both, but only the long one will do.
    Long,
    /// Only the long one, so its name has no suffix.
    OnlyLong,
}

impl Selector<'_> {
    /// One word of a value, from wherever it is.
    pub(super) fn word(&mut self, id: Id, index: u32) -> Operand {
        let node = &self.graph[id];
        match (node.op, self.graph.constant_words(id)) {
            (_, Some(words)) => words[index as usize].into(),
            (Op::Pair | Op::Build, _) if node.ty.words() > 1 => self.word(node.args[index as usize], 0),
            _ => self.get(id, self.home(id)).unit(index).into(),
        }
    }

    /// A whole value. Constants that are wider than a word, or packed, are only inline if they are small.
    pub(super) fn operand(&mut self, id: Id) -> Operand {
        match (self.graph[id].ty, self.graph.constant(id)) {
            (Ty::WORD, _) => self.word(id, 0),
            (Ty::DOUBLE, Some(value)) if is_inline(value as i64) => (value as u32).into(),
            _ => self.get(id, self.home(id)).into(),
        }
    }

    /// A float, with a negation or absolute value as a modifier.
    pub(super) fn float_operand(&mut self, id: Id, format: lanestep_bits::FloatFormat) -> Operand {
        let node = &self.graph[id];
        match node.op {
            Op::Float(op @ (FloatOp::Neg | FloatOp::Abs), own) if own == format => {
                let mut inner = self.float_operand(node.args[0], format);
                if matches!(inner.source, Source::Constant(_)) {
                    inner = self.get(node.args[0], Bank::General).into();
                }
                if op == FloatOp::Neg { inner.minus() } else { Operand { negated: false, absolute: true, ..inner } }
            }
            Op::Const(bits) => {
                let bits = bits & lanestep_bits::lane::mask(format.bits());
                match INLINE_FLOATS.iter().find(|inline| format.from_f64(inline.0) == bits) {
                    Some(inline) => Operand { float: Some(inline.1), ..Operand::from(0) },
                    None if format.bits() == 16 => (bits as u32).into(),
                    None => self.operand(id),
                }
            }
            _ => self.operand(id),
        }
    }

    /// Gives `to` a value. From a VGPR to an SGPR, that is the first active lane's.
    pub(super) fn move_to(&mut self, to: Reg, from: Operand) {
        match from.source {
            Source::Reg(reg) if reg.bank == to.bank => self.state.copy(to, reg),
            Source::Reg(reg) => {
                let name = if to.bank == Bank::Vector { "v_mov_b32_e32" } else { "v_readfirstlane_b32" };
                (0..to.width).for_each(|at| emit!(self, "{name} ={}, {}", to.unit(at), reg.unit(at)));
            }
            Source::Constant(_) => {
                emit!(self, "{} ={to}, {from}", if to.bank == Bank::Vector { "v_mov_b32_e32" } else { "s_mov_b32" })
            }
        }
    }

    pub(super) fn moved(&mut self, operand: Operand, bank: Bank) -> Operand {
        let width = if let Source::Reg(reg) = operand.source { reg.width } else { 1 };
        let reg = self.state.temporary(bank, width);
        self.move_to(reg, operand.source.into());
        Operand { source: Source::Reg(reg), ..operand }
    }

    /// A scalar instruction, which reads no VGPR and at most one literal. `start` is its name and destination.
    pub(super) fn salu(&mut self, start: &str, operands: &[Operand]) {
        let (mut texts, mut has_literal) = (Vec::new(), false);
        for &operand in operands {
            let moves = operand.is_vgpr() || operand.is_literal() && std::mem::replace(&mut has_literal, true);
            texts.push(if moves { self.moved(operand, Bank::General) } else { operand }.to_string());
        }
        emit!(self, "{start} {}", texts.join(", "));
    }

    /// A vector instruction that writes one register.
    pub(super) fn valu(&mut self, name: &str, form: Form, to: Reg, operands: &[Operand]) {
        self.valu_with(name, form, &format!("={to}"), operands, "");
    }

    /// Moves to VGPRs the SGPRs and literals after the first `room` different ones.
    pub(super) fn fit_constant_bus<'o>(
        &mut self,
        operands: impl Iterator<Item = &'o mut Operand>,
        mut room: u32,
        mut takes_literal: bool,
    ) {
        let mut carried = Vec::new();
        for operand in operands.filter(|operand| operand.uses_constant_bus()) {
            if carried.contains(&operand.source) {
            } else if room > 0 && (!operand.is_literal() || std::mem::take(&mut takes_literal)) {
                carried.push(operand.source);
                room -= 1;
            } else {
                *operand = self.moved(*operand, Bank::Vector);
            }
        }
    }

    /// Picks the shortest encoding, and moves to VGPRs what the constant bus cannot carry.
    pub(super) fn valu_with(&mut self, name: &str, form: Form, results: &str, operands: &[Operand], modifiers: &str) {
        let mut operands = operands.to_vec();
        if form == Form::Commutative && !operands[1].is_vgpr() {
            operands.swap(0, 1);
        }
        let is_short = |operands: &[Operand]| {
            let plain = |operand: &Operand| match operand.source {
                Source::Reg(reg) if operand.mask => reg.number.is_none() && reg.first == VCC,
                _ => !operand.negated && !operand.absolute,
            };
            matches!(form, Form::Short | Form::Commutative)
                && operands.iter().all(plain)
                && operands.get(1).is_none_or(|second| second.is_vgpr())
        };
        let wide_shift = name.ends_with("rev_b64") || name.ends_with("rev_i64");
        let room = if self.target.generation >= 10 && !wide_shift { 2 } else { 1 };
        let takes_literal = self.target.generation >= 10 || is_short(&operands);
        // A mask comes last, and has first call on the bus.
        self.fit_constant_bus(operands.iter_mut().rev(), room, takes_literal);
        let suffix = if form == Form::OnlyLong {
            ""
        } else if is_short(&operands) {
            "_e32"
        } else {
            "_e64"
        };
        let sources: String = operands.iter().map(|operand| format!(", {operand}")).collect();
        emit!(self, "{name}{suffix} {results}{sources}{modifiers}");
    }
}
