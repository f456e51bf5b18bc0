//! Operations, such as float arithmetic, that a term does not look into but can still evaluate.

use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;

use lanestep_bits::Bits;

use crate::reading::{Operand, Reading, Tag, with_reading};
use crate::{Dynamic, Op, Term, Terms, Value, Word};

pub(crate) trait Function: Any {
    fn apply(&self, operands: &[&Bits]) -> Bits;

    fn is(&self, other: &dyn Any) -> bool;
}

struct Closed<P, F, R, const N: usize> {
    parameters: P,
    function: F,
    result: PhantomData<R>,
}

impl<P, F, R, const N: usize> Function for Closed<P, F, R, N>
where
    P: Copy + PartialEq + 'static,
    F: Fn(P, [u64; N]) -> R + 'static,
    R: Word,
{
    fn apply(&self, operands: &[&Bits]) -> Bits {
        let result = (self.function)(self.parameters, std::array::from_fn(|index| operands[index].to_u64()));
        Bits::from_u128(R::BITS, result.to_bits())
    }

    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.parameters == self.parameters)
    }
}

/// `function(parameters, operands)`, which a formula shows as `name(operands)` unless it is [`Value::named`] again.
///
/// Two results are the same term if they come from the same function, with equal `parameters` and the same operands. So
/// the function may capture nothing: what is fixed by the instruction goes in `parameters`, and what is read from the
/// machine, such as a rounding mode, in `operands`.
#[inline(always)]
pub fn opaque<P, F, R, const N: usize>(
    name: &'static str,
    parameters: P,
    operands: [Value<u64>; N],
    function: F,
) -> Value<R>
where
    P: Copy + PartialEq + 'static,
    F: Fn(P, [u64; N]) -> R + 'static,
    R: Word,
{
    const { assert!(size_of::<F>() == 0, "an opaque function may capture nothing, and may not be a pointer") };
    let known = function(parameters, operands.map(Value::unchecked));
    if operands.iter().all(|operand| operand.is_plain()) {
        return known.into();
    }
    let function = Rc::new(Closed { parameters, function, result: PhantomData });
    Value::tagged(known, record(name, function, &operands.map(Value::erased), R::BITS))
}

struct ClosedOverBits<P, F, const N: usize> {
    parameters: P,
    function: F,
}

impl<P, F, const N: usize> Function for ClosedOverBits<P, F, N>
where
    P: Copy + PartialEq + 'static,
    F: Fn(P, [&Bits; N]) -> Bits + 'static,
{
    fn apply(&self, operands: &[&Bits]) -> Bits {
        (self.function)(self.parameters, std::array::from_fn(|index| operands[index]))
    }

    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.parameters == self.parameters)
    }
}

/// As [`opaque`], on values of any width. The result's width may not depend on the operands' bits.
pub fn opaque_dynamic<P, F, const N: usize>(
    name: &'static str,
    parameters: P,
    operands: [&Dynamic; N],
    function: F,
) -> Dynamic
where
    P: Copy + PartialEq + 'static,
    F: Fn(P, [&Bits; N]) -> Bits + 'static,
{
    const { assert!(size_of::<F>() == 0, "an opaque function may capture nothing, and may not be a pointer") };
    let known = function(parameters, operands.map(Dynamic::unchecked));
    if operands.iter().all(|operand| operand.as_plain().is_some()) {
        return known.into();
    }
    let function = Rc::new(ClosedOverBits { parameters, function });
    let tag = record(name, function, &operands.map(|operand| operand.erased(false)), known.width());
    Dynamic::tagged(known, tag)
}

#[inline(never)]
fn record(name: &'static str, function: Rc<dyn Function>, operands: &[Operand], width: u32) -> Tag {
    with_reading(|reading| match reading {
        Reading::Running => Tag::NONE,
        Reading::Explaining(phrases) => phrases.named(name, operands),
        Reading::Reasoning(reasoning) => {
            let operands: Vec<Term> = operands.iter().map(|operand| reasoning.term(operand)).collect();
            let number = reasoning.terms.number_of(function);
            Tag::of(reasoning.terms.make(Op::Opaque(number), &operands, width))
        }
    })
}

impl Terms {
    /// Whether any opaque function has been met.
    pub fn has_opaque(&self) -> bool {
        !self.functions.is_empty()
    }

    pub(crate) fn number_of(&mut self, function: Rc<dyn Function>) -> u32 {
        let known = self.functions.iter().position(|known| known.is(&*function as &dyn Any));
        known.unwrap_or_else(|| {
            self.functions.push(function);
            self.functions.len() - 1
        }) as u32
    }
}
