//! Ways to say how a formula shows a value. None changes a result or a term.

use lanestep_term::{Value, Word};

/// The same value, of which a formula takes no note, so that steps on it cost a trace nothing.
#[inline(always)]
pub(crate) fn unshown<T: Word>(value: Value<T>) -> Value<T> {
    value.shown_as(Value::new(false))
}

/// `compute(operands)`, shown as one step with this name.
#[inline(always)]
pub(crate) fn one_step<T: Word, R: Word, const N: usize>(
    name: &'static str,
    operands: [Value<T>; N],
    compute: impl FnOnce([Value<T>; N]) -> Value<R>,
) -> Value<R> {
    compute(operands.map(unshown)).named(name, operands)
}

/// A step that is left out in the lanes where it changes nothing, as the mask on a shift's amount mostly does.
#[inline(always)]
pub(crate) fn where_it_matters<T: Word>(before: Value<T>, after: Value<T>) -> Value<T> {
    if before.unchecked() == after.unchecked() { after.shown_as(before) } else { after }
}

/// A part of a sum that is never computed alone, such as the product in a fused multiply-add. It is only for
/// [`Value::named`] to show.
#[inline(always)]
pub(crate) fn phrase<T: Word, const N: usize>(name: &'static str, operands: [Value<T>; N]) -> Value<T> {
    Value::new(T::from_bits(0)).named(name, operands)
}
