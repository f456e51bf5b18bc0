//! The reading in progress on this thread, which gives tags their meaning.

use std::cell::RefCell;

use lanestep_bits::Bits;
use rustc_hash::FxHashMap;

use crate::formula::Phrases;
use crate::lower::Operator;
use crate::{Op, Term, Terms, Value};

/// One more than the number of a phrase or a term; 0 for a plain integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tag(pub u32);

impl Tag {
    pub const NONE: Self = Self(0);

    pub fn of(term: Term) -> Self {
        Self(term.0 + 1)
    }

    pub fn index(self) -> Option<u32> {
        self.0.checked_sub(1)
    }
}

/// A value of any type.
#[derive(Clone)]
pub(crate) struct Operand {
    pub tag: Tag,
    pub known: Bits,
    pub signed: bool,
}

#[derive(Default)]
pub(crate) enum Reading {
    #[default]
    Running,
    Explaining(Phrases),
    Reasoning(Box<Reasoning>),
}

pub(crate) struct Reasoning {
    pub terms: Terms,
    /// The condition under which the code that is being read runs.
    pub path: Term,
    pub failure: Option<NoTerm>,
    /// Definitions take the same registers apart again and again, and simplifying is most of a reading's work.
    recent: FxHashMap<Use, Term>,
}

/// An operator with its operands, whether the first is signed, and the result's width.
type Use = (Operator, [Term; 3], bool, u32);

/// How many uses of operators are remembered at most.
const MOST_RECENT: usize = 1 << 16;

/// Why a definition has no term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoTerm(pub &'static str);

thread_local! {
    static READING: RefCell<Reading> = const { RefCell::new(Reading::Running) };
}

pub(crate) fn with_reading<R>(read: impl FnOnce(&mut Reading) -> R) -> R {
    READING.with_borrow_mut(read)
}

/// `None` unless terms are being built.
pub(crate) fn with_reasoning<R>(reason: impl FnOnce(&mut Reasoning) -> R) -> Option<R> {
    with_reading(|reading| if let Reading::Reasoning(reasoning) = reading { Some(reason(reasoning)) } else { None })
}

/// Runs definitions so that a value made from [`Value::operand`]s has a [`Value::formula`].
pub fn explaining<R>(run: impl FnOnce() -> R) -> R {
    let outer = READING.replace(Reading::Explaining(Phrases::default()));
    let result = run();
    READING.set(outer);
    result
}

/// Reads definitions so that a value made from [`Value::input`]s has a [`Value::term`].
///
/// # Errors
/// If a definition looked at the integer of such a value, or called [`give_up`].
pub fn reasoning<R>(read: impl FnOnce() -> R) -> Result<(R, Terms), NoTerm> {
    let mut terms = Terms::default();
    let path = terms.constant(Bits::from_bool(true));
    let reasoning = Reasoning { terms, path, failure: None, recent: FxHashMap::default() };
    let outer = READING.replace(Reading::Reasoning(Box::new(reasoning)));
    let result = read();
    let Reading::Reasoning(reasoning) = READING.replace(outer) else {
        unreachable!("inner readings put this one back")
    };
    reasoning.failure.map_or(Ok((result, reasoning.terms)), Err)
}

/// Says that the definition being read does something that no term expresses. It changes nothing in a run.
pub fn give_up(why: &'static str) {
    with_reasoning(|reasoning| reasoning.failure = reasoning.failure.or(Some(NoTerm(why))));
}

/// Why the terms being built are of no use, if a definition has given up already.
pub fn failure() -> Option<NoTerm> {
    with_reasoning(|reasoning| reasoning.failure)?
}

/// The terms being built. Only inside [`reasoning`], and `work` may compute with no tagged value.
pub fn with_terms<R>(work: impl FnOnce(&mut Terms) -> R) -> R {
    crate::memory::build(|reasoning| work(&mut reasoning.terms))
}

/// Whether the code that asks really runs: every condition of the [`Value::then`]s and [`Value::pick`]s around it.
pub fn path() -> Value<bool> {
    Value::tagged(true, with_reasoning(|reasoning| Tag::of(reasoning.path)).unwrap_or(Tag::NONE))
}

impl Reasoning {
    pub fn term(&mut self, operand: &Operand) -> Term {
        operand.tag.index().map_or_else(|| self.terms.constant(operand.known.clone()), Term)
    }

    fn operation(&mut self, operator: Operator, operands: &[Operand], width: u32) -> Term {
        let (mut terms, signed) = ([Term(0); 3], operands[0].signed);
        terms.iter_mut().zip(operands).for_each(|(term, operand)| *term = self.term(operand));
        if self.recent.len() == MOST_RECENT {
            self.recent.clear();
        }
        let lower = || self.terms.lower(operator, &terms[..operands.len()], signed, width);
        *self.recent.entry((operator, terms, signed, width)).or_insert_with(lower)
    }
}

/// The tag of an operator's result, which has `width` bits.
#[inline(never)]
pub(crate) fn record(operator: Operator, operands: &[Operand], width: u32) -> Tag {
    with_reading(|reading| match reading {
        Reading::Running => Tag::NONE,
        Reading::Explaining(phrases) => phrases.operation(operator, operands),
        Reading::Reasoning(reasoning) => Tag::of(reasoning.operation(operator, operands, width)),
    })
}

/// The integer of a tagged value. A term has one only if it is a constant.
#[inline(never)]
pub(crate) fn look_at(operand: Operand) -> Bits {
    let constant = with_reasoning(|reasoning| {
        let term = reasoning.term(&operand);
        reasoning.terms.as_constant(term).cloned()
    });
    if constant == Some(None) {
        give_up("what it does depends on a value in a way that is not written as a term");
    }
    constant.flatten().unwrap_or(operand.known)
}

/// Whether a tagged condition is to be followed both ways.
pub(crate) fn is_reasoning() -> bool {
    with_reasoning(|_| ()).is_some()
}

/// Adds a condition to the path, and gives the path as it was. `None` if the two can never hold together.
#[cold]
pub(crate) fn assuming(condition: Value<bool>) -> Option<Term> {
    with_reasoning(|reasoning| {
        let condition = reasoning.term(&condition.erased());
        let inner = reasoning.terms.make(Op::And, &[reasoning.path, condition], 1);
        let can_hold = reasoning.terms.as_constant(inner).is_none_or(|holds| !holds.is_zero());
        can_hold.then(|| std::mem::replace(&mut reasoning.path, inner))
    })?
}

#[cold]
pub(crate) fn return_to(path: Term) {
    with_reasoning(|reasoning| reasoning.path = path);
}
