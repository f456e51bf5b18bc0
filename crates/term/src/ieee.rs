//! The operations of IEEE 754 as terms that every instruction set and the IR share.
//!
//! A definition has its own opaque functions, with its own modes and its own NaNs, and nothing relates two of those.
//! Where one rounds to nearest, its terms use one of these in its place. A prover can then see that both sides do the
//! same sum, without looking into it.

use std::any::Any;
use std::rc::Rc;

use lanestep_bits::{Bits, FloatEnv, FloatFormat, Rounding, lane};

use crate::memory::build;
use crate::opaque::Function;
use crate::reading::is_reasoning;
use crate::{Dynamic, Node, Op, Term, Terms, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Multiply,
    Divide,
    /// `a * b + c`
    FusedMultiplyAdd,
    SquareRoot,
    Whole(Rounding),
    Convert(FloatFormat),
    /// From 64 signed bits.
    OfInteger,
    /// Toward zero, to 64 signed bits, saturated. A NaN gives 0.
    ToInteger,
    /// The same two for 64 unsigned bits. They are used only from 2^63 up, where the signed ones do not serve.
    OfUnsigned,
    ToUnsigned,
}

/// It rounds to nearest even, and every NaN that it gives is the default one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ieee {
    pub operation: Operation,
    pub format: FloatFormat,
    /// Subnormal operands, and results that are subnormal before rounding, become zeros of their sign.
    pub flushes: bool,
}

/// The widths of integer that conversions are known to keep to.
const INTEGER_DIGITS: [u32; 6] = [7, 8, 15, 16, 31, 32];

impl Ieee {
    pub const fn new(operation: Operation, format: FloatFormat) -> Self {
        Self { operation, format, flushes: false }
    }

    /// `None` if the result is an integer.
    pub fn result_format(self) -> Option<FloatFormat> {
        match self.operation {
            Operation::Convert(to) => Some(to),
            Operation::ToInteger | Operation::ToUnsigned => None,
            _ => Some(self.format),
        }
    }

    /// Its result, if terms are being built from these operands. A run computes that in its own way.
    #[inline(always)]
    pub fn in_terms(self, operands: &[Value<u64>]) -> Option<Value<u64>> {
        (!operands.iter().all(|operand| operand.is_plain()) && is_reasoning()).then(|| self.of(operands).cast())
    }

    /// The float for an integer of 64 bits, as [`Ieee::in_terms`] gives it.
    pub fn of_integer(format: FloatFormat, x: Value<u64>, signed: bool) -> Option<Value<u64>> {
        let as_signed = Self::new(Operation::OfInteger, format).in_terms(&[x])?;
        if signed {
            return Some(as_signed);
        }
        Some(x.bit(63).select(Self::new(Operation::OfUnsigned, format).in_terms(&[x])?, as_signed))
    }

    /// The same for a float that is rounded toward zero and saturated to at most 64 bits. They are zero-extended.
    pub fn to_integer(format: FloatFormat, x: Value<u64>, width: u32, signed: bool) -> Option<Value<u64>> {
        let whole = Self::new(Operation::ToInteger, format).in_terms(&[x])?.cast::<i64>();
        if signed || width < u64::BITS {
            let (least, greatest) = lane::range(width, signed);
            return Some(whole.saturate(least as i64, greatest as i64).cast::<u64>().zero_extend(width));
        }
        // No float is 2^63 - 1, so that result is a saturated one.
        let large = Self::new(Operation::ToUnsigned, format).in_terms(&[x])? | 1 << 63;
        Some(whole.eq(i64::MAX).select(large, whole.max(0).cast::<u64>()))
    }

    #[cold]
    #[inline(never)]
    fn of(self, operands: &[Value<u64>]) -> Dynamic {
        let width = if self.takes_integer() { u64::BITS } else { self.format.bits() };
        let mut operands = Vec::from_iter(operands[..self.arity()].iter().map(|x| Dynamic::of(*x, width).term()));
        if self.commutes() {
            operands[..2].sort_unstable();
        }
        Dynamic::of_term(build(|reasoning| {
            let function = reasoning.terms.number_of(Rc::new(self));
            reasoning.terms.make(Op::Opaque(function), &operands, self.result_bits())
        }))
    }

    fn takes_integer(self) -> bool {
        matches!(self.operation, Operation::OfInteger | Operation::OfUnsigned)
    }

    fn result_bits(self) -> u32 {
        self.result_format().map_or(u64::BITS, FloatFormat::bits)
    }

    fn arity(self) -> usize {
        match self.operation {
            Operation::FusedMultiplyAdd => 3,
            Operation::Add | Operation::Multiply | Operation::Divide => 2,
            _ => 1,
        }
    }

    /// Whether its first two operands may change places.
    fn commutes(self) -> bool {
        matches!(self.operation, Operation::Add | Operation::Multiply | Operation::FusedMultiplyAdd)
    }
}

impl Function for Ieee {
    fn apply(&self, operands: &[&Bits]) -> Bits {
        let (format, x) = (self.format, |index: usize| operands[index].to_u64());
        let rounding = if let Operation::Whole(rounding) = self.operation { rounding } else { Rounding::NearestEven };
        let mut env = FloatEnv { flush_inputs: self.flushes, flush_outputs: self.flushes, ..FloatEnv::new(rounding) };
        let result = match self.operation {
            Operation::Add => env.add(format, x(0), x(1)),
            Operation::Multiply => env.mul(format, x(0), x(1)),
            Operation::Divide => env.div(format, x(0), x(1)),
            Operation::FusedMultiplyAdd => env.fma(format, x(0), x(1), x(2)),
            Operation::SquareRoot => env.sqrt(format, x(0)),
            Operation::Whole(_) => env.round_to_integral(format, x(0)),
            Operation::Convert(to) => env.convert(format, to, x(0)),
            Operation::OfInteger => format.from_int(operands[0], true),
            Operation::OfUnsigned => format.from_int(operands[0], false),
            Operation::ToUnsigned => return format.to_int_saturating(x(0), u64::BITS, false),
            Operation::ToInteger => return format.to_int_saturating(x(0), u64::BITS, true),
        };
        let nan = self.result_format().filter(|format| format.is_nan(result)).map(FloatFormat::default_nan);
        Bits::from_u64(self.result_bits(), nan.unwrap_or(result))
    }

    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Terms {
    /// The operation that an [`Op::Opaque`] is, if it is one of these.
    pub fn ieee(&self, function: u32) -> Option<Ieee> {
        (&*self.functions[function as usize] as &dyn Any).downcast_ref().copied()
    }
}

pub fn is_nan(format: FloatFormat, x: &Dynamic) -> Value<bool> {
    magnitude(format, x).gt(format.infinity(false))
}

/// For numbers, with -0 below +0.
#[inline(always)]
pub fn is_below(format: FloatFormat, a: Value<u64>, b: Value<u64>) -> Value<bool> {
    let ordinal = |x: Value<u64>| {
        let size = x & (format.sign_bit() - 1);
        (x & format.sign_bit()).ne(0).select(!size, size).cast::<i64>()
    };
    ordinal(a).lt(ordinal(b))
}

fn magnitude(format: FloatFormat, x: &Dynamic) -> Value<u64> {
    x.cast::<u64>() & (format.sign_bit() - 1)
}

/// What holds of a term that is one of these operations, whatever its operands. Only inside [`crate::reasoning`].
pub fn ieee_facts(term: Term) -> Vec<Value<bool>> {
    let Node { op: op @ Op::Opaque(function), mut operands, width } = build(|it| it.terms.node(term).clone()) else {
        return Vec::new();
    };
    let Some(ieee) = build(|reasoning| reasoning.terms.ieee(function)) else { return Vec::new() };
    if ieee.operation == Operation::ToUnsigned {
        return Vec::new();
    }
    let (result, sources) = (Dynamic::of_term(term), Vec::from_iter(operands.iter().map(|&it| Dynamic::of_term(it))));
    let Some(format) = ieee.result_format() else { return integer_facts(ieee.format, &sources[0], result.cast()) };
    let gives_nan = is_nan(format, &result);
    if ieee.takes_integer() {
        return vec![!gives_nan];
    }
    let takes_nan = sources.iter().fold(Value::new(false), |any, source| any | is_nan(ieee.format, source));
    let mut facts = vec![!gives_nan | result.cast::<u64>().eq(format.default_nan()), !takes_nan | gives_nan];
    if matches!(ieee.operation, Operation::Whole(_) | Operation::Convert(_)) {
        facts.push(takes_nan | !gives_nan);
    }
    if ieee.operation == Operation::Divide
        && let Some(factor) = sources[1].as_constant().and_then(|divisor| exact_reciprocal(format, divisor.to_u64()))
    {
        let multiply = Ieee { operation: Operation::Multiply, ..ieee };
        facts.push(result.eq(&multiply.of(&[sources[0].cast(), factor.into()])));
    }
    if let Some(copy) = as_copy(ieee, &sources) {
        facts.push(takes_nan | result.cast::<u64>().eq(copy));
    }
    if ieee.commutes() {
        operands.swap(0, 1);
        facts.push(result.eq(&Dynamic::of_term(build(|reasoning| reasoning.terms.make(op, &operands, width)))));
    }
    facts
}

/// Adding -0 changes no number, and multiplying by 1 or -1 at most its sign. Older IR negates in those ways.
fn as_copy(Ieee { operation, format, flushes }: Ieee, sources: &[Dynamic]) -> Option<Value<u64>> {
    let ([a, b], false) = (sources, flushes) else { return None };
    [(a, b), (b, a)].into_iter().find_map(|(constant, x)| match (operation, constant.as_constant()?.to_u64()) {
        (Operation::Add, bits) if bits == format.zero(true) => Some(x.cast()),
        (Operation::Multiply, bits) if format.abs(bits) == format.one() => {
            Some(x.cast::<u64>() ^ (bits ^ format.one()))
        }
        _ => None,
    })
}

/// Of a power of two, if both are normal.
fn exact_reciprocal(format: FloatFormat, x: u64) -> Option<u64> {
    let reciprocal = format.div(format.one(), x);
    let is_normal_power = |x| format.fraction_field(x) == 0 && format.is_finite(x) && !format.is_zero(x);
    (is_normal_power(x) && is_normal_power(reciprocal)).then_some(reciprocal)
}

fn integer_facts(format: FloatFormat, x: &Dynamic, whole: Value<i64>) -> Vec<Value<bool>> {
    let size = magnitude(format, x);
    let is_below = |digits: u32| size.lt(format.from_f64((1u64 << digits) as f64));
    let bounds = INTEGER_DIGITS.map(|digits| !is_below(digits) | whole.gt(-1 << digits) & whole.lt(1 << digits));
    let has_sign = x.is_negative().select::<bool>(whole.le(0), whole.ge(0));
    bounds.into_iter().chain([has_sign, !(is_below(0) | is_nan(format, x)) | whole.eq(0)]).collect()
}
