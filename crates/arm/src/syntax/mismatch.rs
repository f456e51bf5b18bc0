//! Says why operands fit none of an instruction's forms, from the forms that got furthest.

use lanestep_machine::Diagnostic;

use super::form::{Amount, Element, Immediate, Lane, ListForm, RegisterForm};
use crate::isa::{Class, Inst, Reg};

/// From the vaguest to the most telling.
pub(super) enum Cause {
    /// The form is for the other instruction set, or the other use of the `s` suffix.
    State,
    /// Another kind of operand is there.
    Syntax,
    /// The right kind of operand, but not one that is allowed.
    Value,
    Lane(Reg),
    HighRegister,
    Expression(Box<Diagnostic>),
}

pub(super) struct Mismatch {
    /// The length of the text from the operand at fault on.
    pub left: usize,
    /// `None` where the operands should have ended.
    pub expected: Option<Element>,
    pub cause: Cause,
    /// With the operands before the one at fault.
    pub inst: Inst,
}

impl Mismatch {
    fn progress(&self) -> (bool, isize, u8) {
        let weight = match self.cause {
            Cause::State | Cause::Syntax => 0,
            Cause::Value => 1,
            _ => 2,
        };
        (!matches!(self.cause, Cause::State), -(self.left as isize), weight)
    }

    fn expectation(&self, thumb: bool) -> String {
        let inst = &self.inst;
        let Some(element) = self.expected else { return "no more operands".to_owned() };
        match element {
            Element::Register(RegisterForm { lane, .. }) | Element::List(ListForm::Run { lane, .. })
                if let Cause::Lane(register) = self.cause =>
            {
                let lanes = lane.range(inst.ty, register);
                format!("a lane from {} to {}", lanes.start, lanes.end - 1)
            }
            Element::Punctuation(mark) => format!("`{mark}`"),
            Element::Word(word) => word.to_owned(),
            Element::Register(form) => register(form, inst),
            Element::List(form) => list(form),
            Element::Immediate(form) => immediate(form, inst, thumb),
            Element::Shift(_, name, Amount::None) => name.to_owned(),
            Element::Shift(_, name, Amount::Register(_)) => format!("{name} by a register"),
            Element::Shift(_, name, Amount::Immediate(form)) => format!("{name} by {}", immediate(form, inst, thumb)),
            Element::Alignment(bits) => format!(":{}", bits.value(inst.ty, 0)),
            Element::Label => "a label".to_owned(),
            Element::Literal => "=value".to_owned(),
            Element::Condition("") => "a condition".to_owned(),
            Element::Condition(names) => names.replace('/', ", "),
            Element::InThumb(thumb) => format!("{} state", if thumb { "Thumb" } else { "ARM" }),
            Element::SetsFlags(sets) => format!("{} s suffix", if sets { "the" } else { "no" }),
        }
    }
}

/// The message for the mismatches of every form that was tried, of which there is at least one.
pub(super) fn explain(name: &str, text: &str, thumb: bool, line: u32, mut mismatches: Vec<Mismatch>) -> Diagnostic {
    let furthest = mismatches.iter().map(Mismatch::progress).max();
    mismatches.retain(|mismatch| Some(mismatch.progress()) == furthest);
    let mut expected: Vec<String> = Vec::new();
    for expectation in mismatches.iter().map(|mismatch| mismatch.expectation(thumb)) {
        if !expected.contains(&expectation) {
            expected.push(expectation);
        }
    }
    let Mismatch { left, cause, expected: element, .. } = mismatches.swap_remove(0);
    let found = match text[text.len() - left..].trim() {
        "" => "nothing".to_owned(),
        rest if rest.starts_with('{') => format!("`{}`", rest.split_inclusive('}').next().unwrap_or(rest)),
        rest => format!("`{}`", rest.split(", ").find(|part| !part.is_empty()).unwrap_or(rest)),
    };
    let what = match (cause, element) {
        (Cause::Expression(problem), _) => return problem.at(line),
        (Cause::HighRegister, _) => {
            let detail = format!("{found} needs 32 D registers (+d32)");
            return Diagnostic::invalid(line, format!("register that this CPU lacks in {name}")).with_detail(detail);
        }
        (Cause::State, _) => {
            let detail = format!("it needs {}", expected.join(" or "));
            return Diagnostic::invalid(line, format!("no such encoding of {name}")).with_detail(detail);
        }
        (Cause::Lane(_), _) => "lane out of range",
        (Cause::Value, Some(Element::Immediate(_) | Element::Shift(_, _, Amount::Immediate(_)))) => {
            "immediate out of range"
        }
        (Cause::Value, Some(Element::Register(_) | Element::List(_))) => "wrong register",
        _ => "bad operand",
    };
    Diagnostic::invalid(line, format!("{what} in {name}"))
        .with_detail(format!("expected {}, found {found}", expected.join(" or ")))
}

fn register(form: RegisterForm, inst: &Inst) -> String {
    let slot = |letter| *{ *inst }.slot(letter);
    if let Some((letter, distance)) = form.follows {
        return slot(letter).plus(distance).to_string();
    } else if slot(form.slot).is_present() && form.lane == Lane::None {
        return format!("{} again", slot(form.slot));
    }
    let earlier_vector = Some(inst.d.class).filter(|class| matches!(class, Class::D | Class::Q));
    let mut text = match (form.class, form.bank(inst.ty, earlier_vector)) {
        (b'P', _) => "a core register",
        (b'R', _) => "a core register other than pc",
        (b'L', _) => "one of r0 to r7",
        (b'G', _) => "one of r0 to r12 and lr",
        (b'Z', _) => "one of r0 to r12, lr and zr",
        (b'K', _) => "sp",
        (b'E', _) => "an even core register",
        (b'O', _) => "an odd core register",
        (_, Some(Class::S)) => "an S register",
        (_, Some(Class::D)) if form.lane != Lane::None => "a lane of a D register",
        (_, Some(Class::D)) => "a D register",
        (_, Some(_)) if form.lane != Lane::None => "a lane of a Q register",
        (_, Some(_)) => "a Q register",
        (_, None) => "a D or Q register",
    }
    .to_owned();
    let below = if form.lane == Lane::Scalar { inst.ty.bits / 2 } else { form.below.into() };
    if below < 32 {
        text += &format!(" numbered below {below}");
    }
    form.differs_from.bytes().fold(text, |text, letter| format!("{text}, not {}", slot(letter)))
}

fn list(form: ListForm) -> String {
    match form {
        ListForm::Core { allowed: 0xffff } => "a list of core registers".to_owned(),
        ListForm::Core { allowed: 0xff } => "a list from r0 to r7".to_owned(),
        ListForm::Core { allowed } => format!("a list from r0 to r7 and {}", Reg::r(allowed.ilog2() as u8)),
        ListForm::Run { class, count, stride, lane } => format!(
            "a list of {}{} {class:?} registers{}",
            count.map_or(String::new(), |count| format!("{count} ")),
            if stride == 1 { "consecutive" } else { "alternate" },
            if lane == Lane::None { "" } else { " with lanes" },
        ),
    }
}

fn immediate(form: Immediate, inst: &Inst, thumb: bool) -> String {
    match form {
        Immediate::Encoded(encoding) => encoding.description(thumb).to_owned(),
        Immediate::Range { low, high, step } => match [low, high].map(|bound| bound.value(inst.ty, inst.d.bits())) {
            [low, high] if low == high => format!("#{low}"),
            [low, high] if step == 1 => format!("#{low} to #{high}"),
            [low, high] => format!("#{low} to #{high} in steps of {step}"),
        },
    }
}
