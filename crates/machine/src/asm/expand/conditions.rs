//! `.if` and its kin. The preprocessor keeps its own conditions in the same way.

use super::{
    Line, Outcome,
    names::Names,
    statement::{Statement, unquoted},
};
use crate::{Diagnostic, asm::split_operands};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// No branch has been read yet.
    Waiting,
    /// A branch has been read, or the whole condition lies in one that is skipped.
    Done,
}

struct Open {
    state: State,
    has_else: bool,
    opener: Line,
}

/// The conditions that are open in one file or one expansion.
#[derive(Default)]
pub(super) struct Conditions(Vec<Open>);

impl Conditions {
    pub fn is_skipping(&self) -> bool {
        self.0.last().is_some_and(|open| open.state != State::Reading)
    }

    pub fn open(&mut self, opener: Line, holds: impl FnOnce() -> Outcome<bool>) -> Outcome {
        let state = if self.is_skipping() { State::Done } else { State::of(holds()?) };
        self.0.push(Open { state, has_else: false, opener });
        Ok(())
    }

    pub fn else_if(&mut self, name: &str, holds: impl FnOnce() -> Outcome<bool>) -> Outcome {
        let open = self.0.last_mut().filter(|open| !open.has_else).ok_or_else(|| stray(name))?;
        open.state = if open.state == State::Waiting { State::of(holds()?) } else { State::Done };
        Ok(())
    }

    pub fn otherwise(&mut self, name: &str) -> Outcome {
        self.else_if(name, || Ok(true))?;
        self.0.last_mut().into_iter().for_each(|open| open.has_else = true);
        Ok(())
    }

    pub fn close(&mut self, name: &str) -> Outcome {
        self.0.pop().map(drop).ok_or_else(|| stray(name))
    }

    /// The line of a condition that is still open.
    pub fn unclosed(&self) -> Option<&Line> {
        self.0.last().map(|open| &open.opener)
    }
}

impl State {
    fn of(holds: bool) -> Self {
        if holds { Self::Reading } else { Self::Waiting }
    }
}

fn stray(name: &str) -> Diagnostic {
    Diagnostic::invalid(0, format!("{name} belongs to no open condition"))
}

/// Whether the condition of an `.if` or its kin holds.
pub(super) fn holds(Statement { word, rest, .. }: &Statement<'_>, names: &Names) -> Outcome<bool> {
    let malformed = |wanted: &str| Diagnostic::invalid(0, format!("{word} takes {wanted}"));
    Ok(match word.as_str() {
        ".if" | ".ifne" | ".elseif" => names.number(rest)? != 0,
        ".ifeq" => names.number(rest)? == 0,
        ".ifgt" => names.number(rest)? > 0,
        ".ifge" => names.number(rest)? >= 0,
        ".iflt" => names.number(rest)? < 0,
        ".ifle" => names.number(rest)? <= 0,
        ".ifdef" | ".ifndef" | ".ifnotdef" if rest.is_empty() => return Err(malformed("a name")),
        ".ifdef" => names.is_defined(rest),
        ".ifndef" | ".ifnotdef" => !names.is_defined(rest),
        ".ifb" => rest.is_empty(),
        ".ifnb" => !rest.is_empty(),
        ".ifc" | ".ifnc" => {
            let (left, right) = rest.split_once(',').ok_or_else(|| malformed("two texts"))?;
            (left.trim() == right.trim()) == (word == ".ifc")
        }
        ".ifeqs" | ".ifnes" => match Vec::from_iter(split_operands(rest).into_iter().map(unquoted))[..] {
            [Some(left), Some(right)] => (left == right) == (word == ".ifeqs"),
            _ => return Err(malformed("two strings in quotes")),
        },
        _ => return Err(Diagnostic::invalid(0, format!("unknown directive {word}"))),
    })
}
