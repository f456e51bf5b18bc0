//! Matches the pieces of a statement's operands against one form, filling in an instruction.

use lanestep_machine::asm::constant;

use super::Context;
use super::encoding::Encoding;
use super::form::{Element, Immediate, Lane, RegisterForm};
use super::mismatch::{Cause, Mismatch};
use super::names::conditions;
use super::pieces::{Piece, PieceKind, Written};
use crate::isa::{Bank, Condition, Indexing, Inst, Shape, Shift};

/// The relocations that say where their field goes.
const IMPLIED_SHIFTS: [(&str, u8); 4] = [("_hi12", 12), ("_g1", 16), ("_g2", 32), ("_g3", 48)];

pub(super) struct Matcher<'a> {
    context: &'a Context<'a>,
    inst: Inst,
    /// The arrangement after the mnemonic, in Apple's syntax. It is that of the first v register.
    suffix: Option<Shape>,
    has_met_vector: bool,
    immediates: u8,
    after_shift: bool,
    after_address: bool,
}

type Outcome<T = ()> = Result<T, Cause>;

impl<'a> Matcher<'a> {
    pub fn new(context: &'a Context<'a>, inst: Inst, suffix: Option<Shape>) -> Self {
        Self { context, inst, suffix, has_met_vector: false, immediates: 0, after_shift: false, after_address: false }
    }

    #[expect(clippy::result_large_err, reason = "a match is as large, and most forms that are tried fail")]
    pub fn form(mut self, form: &[Element], pieces: &[Piece<'_>]) -> Result<Inst, Mismatch> {
        for (position, element) in form.iter().enumerate() {
            let outcome = pieces.get(position).map_or(Err(Cause::Syntax), |piece| self.element(element, *piece));
            outcome.map_err(|cause| Mismatch { position, expected: Some(*element), cause, inst: self.inst })?;
        }
        let cause = match self.suffix {
            _ if pieces.len() > form.len() => Cause::Syntax,
            Some(_) if !self.has_met_vector => Cause::Suffix,
            _ => return Ok(self.inst),
        };
        Err(Mismatch { position: form.len(), expected: None, cause, inst: self.inst })
    }

    fn element(&mut self, element: &Element, Piece { text, kind }: Piece<'_>) -> Outcome {
        match (*element, kind) {
            (Element::Punctuation(mark), PieceKind::Punctuation(written)) if mark == written => self.punctuation(mark),
            (_, PieceKind::Punctuation(_)) => return Err(Cause::Syntax),
            (Element::Register(form), PieceKind::Register(written)) => self.register(form, written)?,
            (Element::Shifts(names), PieceKind::Shift(shift)) => {
                require(names.split('/').any(|name| Shift::parse(name) == Some(shift)), Cause::Value)?;
                (self.inst.shift, self.after_shift) = (shift, true);
            }
            (Element::Immediate(form), PieceKind::Other) => self.immediate(form, text)?,
            (Element::Words(words), _) => {
                let choice = words.split('/').position(|word| text.eq_ignore_ascii_case(word));
                self.inst.choice = choice.ok_or(Cause::Syntax)? as u8;
            }
            (Element::Condition { may_be_always }, PieceKind::Other) => {
                (_, self.inst.test) =
                    conditions().find(|(name, _)| text.eq_ignore_ascii_case(name)).ok_or(Cause::Syntax)?;
                require(may_be_always || self.inst.test != Condition::Always, Cause::Value)?;
            }
            (Element::Label, _) => {
                // A function may be called `s1` or `x2`, and llc prints it bare.
                let is_register = matches!(kind, PieceKind::Register(_)) && !self.context.defines(text);
                require(!is_register && !text.starts_with(['=', '#', '{']), Cause::Syntax)?;
                (self.inst.imm, self.inst.imm2) = (self.evaluate(text)?, self.inst.imm);
            }
            (Element::Literal, PieceKind::Other) => {
                self.inst.imm = self.evaluate(text.strip_prefix('=').ok_or(Cause::Syntax)?)?;
            }
            _ => return Err(Cause::Syntax),
        }
        Ok(())
    }

    fn punctuation(&mut self, mark: char) {
        match mark {
            ']' => self.after_address = true,
            '!' => self.inst.indexing = Indexing::Pre,
            ',' if self.after_address => self.inst.indexing = Indexing::Post,
            _ => {}
        }
    }

    fn register(&mut self, form: RegisterForm, written: Written) -> Outcome {
        require(written.count != Some(0) || form.count.is_none(), Cause::BrokenList)?;
        let (ty, has_lane) = (self.inst.shape, form.lane != Lane::None);
        let shape = form.shape(ty);
        let bank = if has_lane { Bank::Vector } else { shape.bank };
        let is_same_kind = written.count.is_some() == form.count.is_some() && written.lane.is_some() == has_lane;
        require(is_same_kind && written.register.bank == bank, Cause::Syntax)?;
        let has_shape =
            if bank == Bank::Vector { self.is_arranged(written, shape) } else { written.register.shape() == shape };
        require(has_shape && written.count == form.count, Cause::Shape)?;
        let lane = written.lane.map(|lane| u32::try_from(lane).ok().filter(|lane| form.lanes(ty).contains(lane)));
        let lane = lane.map(|lane| lane.ok_or(Cause::Lane)).transpose()?;
        let register = form.operand(ty, written.register.number, lane.map(|lane| lane as u8));
        require(form.admits(register, &self.inst), Cause::Value)?;
        *self.inst.slot(form.slot) = register;
        self.inst.list = form.count.map(|count| (count, form.slot)).or(self.inst.list);
        Ok(())
    }

    fn is_arranged(&mut self, written: Written, expected: Shape) -> bool {
        let is_first = !std::mem::replace(&mut self.has_met_vector, true);
        let is_one_lane = expected.bank == Bank::Scalar;
        match (written.arrangement, self.suffix) {
            (Some(_), Some(_)) => false,
            // GCC has written a lane as `v1.4s[2]`.
            (Some(shape), None) => {
                shape == expected || is_one_lane && shape.bits >= 64 && shape.element == expected.bits
            }
            (None, Some(suffix)) => !is_first || suffix == expected,
            // Apple's `mov s0, v1[2]` has no suffix.
            (None, None) => is_one_lane && self.inst.d.shape() == expected && !self.inst.n.is_present(),
        }
    }

    fn immediate(&mut self, form: Immediate, text: &str) -> Outcome {
        let (is_marked, text) = text.strip_prefix('#').map_or((false, text), |bare| (true, bare.trim_start()));
        let is_relocation = text.starts_with(':') || text.contains('@');
        let is_number = text.starts_with(|c: char| c.is_ascii_digit() || "-+(~'".contains(c));
        require(is_marked || is_relocation || is_number || self.context.defines(text), Cause::Syntax)?;
        let (ty, is_decimal) = (self.inst.shape, !text.contains(['x', 'X']));
        let accepted = match form {
            Immediate::Encoded(encoding) if encoding.is_float() => {
                let is_zero = encoding == Encoding::FloatZero && constant(text) == Some(0);
                let value = if is_zero { Some(0.0) } else { text.parse().ok().filter(|_| is_decimal) };
                value.and_then(|value| encoding.accept_float(value, ty))
            }
            // The linker, not the assembler, sees to it that an address is a multiple of the access's size.
            Immediate::Range { scale, .. } if is_relocation => {
                let value = self.evaluate(text)?;
                form.accept(value - value % scale.value(ty), ty).map(|_| value)
            }
            _ => form.accept(self.evaluate(text)?, ty),
        };
        let value = accepted.ok_or(Cause::Value)?;
        if self.after_shift {
            self.inst.amount = value as u8;
            return Ok(());
        }
        *(if self.immediates == 0 { &mut self.inst.imm } else { &mut self.inst.imm2 }) = value;
        self.immediates += 1;
        if let Some((operator, _)) = text.strip_prefix(':').and_then(|text| text.split_once(':')) {
            let operator = operator.to_ascii_lowercase();
            self.inst.amount = IMPLIED_SHIFTS.iter().find(|(mark, _)| operator.contains(mark)).map_or(0, |row| row.1);
        }
        Ok(())
    }

    fn evaluate(&self, text: &str) -> Outcome<i64> {
        let plain = text.parse().ok().filter(|_| !text.trim_start_matches('-').starts_with('0'));
        plain.map_or_else(|| self.context.value_of(text).map_err(|problem| Cause::Expression(Box::new(problem))), Ok)
    }
}

fn require(holds: bool, cause: Cause) -> Outcome {
    if holds { Ok(()) } else { Err(cause) }
}
