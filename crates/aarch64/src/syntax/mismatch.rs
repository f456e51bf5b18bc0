//! Says why operands fit none of an instruction's forms, from the forms that got furthest.

use lanestep_machine::Diagnostic;

use super::encoding::Encoding;
use super::form::{Element, Immediate, Lane, RegisterForm};
use super::pieces::Piece;
use crate::isa::{Bank, Inst, Reg, Shape};

/// From the vaguest to the most telling.
pub(super) enum Cause {
    /// Another kind of operand is there.
    Syntax,
    /// The right kind of register, in another width or arrangement.
    Shape,
    /// The right kind of operand, but not one that is allowed.
    Value,
    Lane,
    /// The registers between braces do not follow one another.
    BrokenList,
    /// The mnemonic has an arrangement, and no operand takes one.
    Suffix,
    Expression(Box<Diagnostic>),
}

pub(super) struct Mismatch {
    /// Which piece is at fault.
    pub position: usize,
    /// `None` where the operands should have ended.
    pub expected: Option<Element>,
    pub cause: Cause,
    /// With the operands before the one at fault.
    pub inst: Inst,
}

impl Mismatch {
    fn progress(&self) -> (usize, u8) {
        let weight = match self.cause {
            Cause::Syntax => 0,
            Cause::Shape => 1,
            Cause::Value => 2,
            _ => 3,
        };
        (self.position, weight)
    }

    fn expectation(&self) -> String {
        match self.expected {
            None => "no more operands".to_owned(),
            _ if matches!(self.cause, Cause::BrokenList) => "consecutive v registers of one arrangement".to_owned(),
            Some(Element::Register(form)) if matches!(self.cause, Cause::Lane) => {
                let lanes = form.lanes(self.inst.shape);
                format!("a lane from {} to {}", lanes.start, lanes.end - 1)
            }
            Some(Element::Register(form)) => register(form, &self.inst),
            Some(Element::Punctuation(mark)) => format!("`{mark}`"),
            Some(Element::Words(words) | Element::Shifts(words)) => words.replace('/', ", "),
            Some(Element::Immediate(form)) => immediate(form, self.inst.shape),
            Some(Element::Label) => "a label".to_owned(),
            Some(Element::Literal) => "=value".to_owned(),
            Some(Element::Condition { may_be_always: true }) => "a condition".to_owned(),
            Some(Element::Condition { .. }) => "a condition other than al".to_owned(),
        }
    }
}

/// The message for the mismatches of every form that was tried, if there are any.
pub(super) fn explain(name: &str, pieces: &[Piece<'_>], mut mismatches: Vec<Mismatch>) -> Option<Diagnostic> {
    let furthest = mismatches.iter().map(Mismatch::progress).max()?;
    mismatches.retain(|mismatch| mismatch.progress() == furthest);
    // These two encodings take in what the instruction's other constants can be.
    let is_widest = |mismatch: &Mismatch| {
        matches!(mismatch.expected, Some(Element::Immediate(Immediate::Encoded(Encoding::Add | Encoding::Move))))
    };
    if matches!(mismatches[0].cause, Cause::Value) && mismatches.iter().any(is_widest) {
        mismatches.retain(is_widest);
    }
    let mut expected: Vec<String> = Vec::new();
    for expectation in mismatches.iter().map(Mismatch::expectation) {
        for choice in expectation.split(" or ") {
            if !expected.iter().any(|known| known == choice) {
                expected.push(choice.to_owned());
            }
        }
    }
    let Mismatch { position, cause, expected: element, .. } = mismatches.swap_remove(0);
    let what = match (cause, element) {
        (Cause::Expression(problem), _) => return Some(*problem),
        (Cause::Suffix, _) => {
            let problem = Diagnostic::invalid(0, format!("wrong type for {name}"));
            return Some(problem.with_detail("only an instruction on v registers takes one after a dot"));
        }
        (Cause::Lane, _) => "lane out of range",
        (Cause::Value, Some(Element::Immediate(_))) => "immediate out of range",
        (Cause::Shape | Cause::Value, Some(Element::Register(_))) => "wrong register",
        _ => "bad operand",
    };
    let found = pieces.get(position).map_or("nothing".to_owned(), |piece| format!("`{}`", piece.text));
    let problem = Diagnostic::invalid(0, format!("{what} in {name}"));
    Some(problem.with_detail(format!("expected {}, found {found}", expected.join(" or "))))
}

fn register(form: RegisterForm, inst: &Inst) -> String {
    if let Some(letter) = form.follows {
        return inst.register(letter).plus(1).to_string();
    }
    let shape = form.shape(inst.shape);
    let lane = match form.lane {
        Lane::None => String::new(),
        Lane::Exactly(index) => format!("[{index}]"),
        _ => "[lane]".to_owned(),
    };
    let mut text = match (shape.bank, form.count) {
        (_, Some(count)) => format!("{{{count} × vN.{shape}}}{lane}"),
        (Bank::General, _) if form.takes_stack_pointer() => format!("{shape}N or {}", Reg::new(shape, Reg::STACK)),
        (Bank::General, _) => format!("{shape}N or {shape}zr"),
        (Bank::Scalar, _) if lane.is_empty() => format!("{shape}N"),
        _ => format!("vN.{shape}{lane}"),
    };
    if form.is_in_low_half(inst.shape) {
        text += " below v16";
    }
    form.differs_from.bytes().fold(text, |text, letter| format!("{text} (not {})", inst.register(letter)))
}

fn immediate(form: Immediate, ty: Shape) -> String {
    match form {
        Immediate::Encoded(encoding) => encoding.description().to_owned(),
        Immediate::Range { low, high, scale } => match [low, high, scale].map(|bound| bound.value(ty)) {
            [low, high, scale] if low == high => format!("#{}", low * scale),
            [low, high, 1] => format!("#{low} to #{high}"),
            [low, high, scale] => format!("#{} to #{} in steps of {scale}", low * scale, high * scale),
        },
    }
}
