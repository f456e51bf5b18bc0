//! Floats as bits. Signs, classes, comparisons and extremes are written out; arithmetic is opaque.

use lanestep_bits::{Bits, FloatEnv, FloatFormat, MathFunction, Rounding};
use lanestep_ir::FloatPredicate;
use lanestep_term::{Dynamic, FloatOperation, Ieee, Value, is_below, opaque, opaque_dynamic};

use super::{LaneValue, under};

/// In the low bits.
pub type Float = Value<u64>;

/// An operation that rounds to nearest even unless it says otherwise, and flushes nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Add,
    Multiply,
    Divide,
    Remainder,
    FusedMultiplyAdd,
    SquareRoot,
    RoundToIntegral(Rounding),
    Convert {
        to: FloatFormat,
        rounding: Rounding,
    },
    /// `ldexp`. The second operand is a signed integer of 64 bits.
    Scale,
    /// The two results of `frexp`, of which the second is such an integer.
    Fraction,
    Exponent,
    Math(MathFunction),
    Power,
    /// The second operand is a signed integer of 64 bits.
    IntegerPower,
    Arctangent,
}

impl Arithmetic {
    /// Of as many operands as it takes.
    #[inline(always)]
    pub fn of(self, format: FloatFormat, operands: &[Float]) -> Float {
        self.in_unit(false, format, operands)
    }

    /// The same, where terms have a choice: they flush subnormals if the unit that is likely to do the work does.
    #[inline(always)]
    pub fn in_unit(self, flushes: bool, format: FloatFormat, operands: &[Float]) -> Float {
        let operand = |at: usize| if at < operands.len() { operands[at] } else { Value::new(0) };
        let shared = self.shared().and_then(|operation| Ieee { operation, format, flushes }.in_terms(operands));
        shared.unwrap_or_else(|| Self::opaque(self, format, [operand(0), operand(1), operand(2)]))
    }

    /// The operation that a proof can pair with an instruction's.
    #[inline(always)]
    fn shared(self) -> Option<FloatOperation> {
        Some(match self {
            Self::Add => FloatOperation::Add,
            Self::Multiply => FloatOperation::Multiply,
            Self::Divide => FloatOperation::Divide,
            Self::FusedMultiplyAdd => FloatOperation::FusedMultiplyAdd,
            Self::SquareRoot => FloatOperation::SquareRoot,
            Self::RoundToIntegral(rounding) => FloatOperation::Whole(rounding),
            Self::Convert { to, rounding: Rounding::NearestEven } => FloatOperation::Convert(to),
            _ => return None,
        })
    }

    fn opaque(self, format: FloatFormat, operands: [Float; 3]) -> Float {
        /// Scaling any float by this much leaves nothing of it.
        const MOST_SCALE: i64 = 1 << 20;
        opaque("float", (self, format), operands, |(operation, format), [a, b, c]| match operation {
            Self::Add => format.add(a, b),
            Self::Multiply => format.mul(a, b),
            Self::Divide => format.div(a, b),
            Self::Remainder => format.rem(a, b),
            Self::FusedMultiplyAdd => format.fma(a, b, c),
            Self::SquareRoot => format.sqrt(a),
            Self::RoundToIntegral(rounding) => format.round_to_integral(a, rounding),
            Self::Convert { to, rounding } => FloatEnv::new(rounding).convert(format, to, a),
            Self::Scale => format.ldexp(a, (b as i64).clamp(-MOST_SCALE, MOST_SCALE) as i32),
            Self::Fraction => format.frexp(a).0,
            Self::Exponent => format.frexp(a).1 as u64,
            Self::Math(function) => format.math(function, a),
            Self::Power => format.pow(a, b),
            Self::IntegerPower => format.from_f64(integer_power(format.to_f64(a), b as i64)),
            Self::Arctangent => format.atan2(a, b),
        })
    }
}

pub fn integer_power(base: f64, exponent: i64) -> f64 {
    f64::from_bits(FloatFormat::Double.pow(base.to_bits(), (exponent as f64).to_bits()))
}

#[inline]
pub fn subtract(format: FloatFormat, a: Float, b: Float) -> Float {
    Arithmetic::Add.of(format, &[a, negate(format, b)])
}

pub fn convert(from: FloatFormat, to: FloatFormat, x: Float) -> Float {
    Arithmetic::Convert { to, rounding: Rounding::NearestEven }.of(from, &[x])
}

pub fn round(format: FloatFormat, rounding: Rounding, x: Float) -> Float {
    Arithmetic::RoundToIntegral(rounding).of(format, &[x])
}

/// A function of the C library, which has none for halves, so that those go through f32.
pub fn in_library(function: Arithmetic, format: FloatFormat, operands: &[Float]) -> Float {
    if format.bits() > 16 {
        return function.of(format, operands);
    }
    let wide = FloatFormat::Single;
    convert(wide, format, function.of(wide, &Vec::from_iter(operands.iter().map(|&x| convert(format, wide, x)))))
}

/// The first result of `modf`.
pub fn fractional_part(format: FloatFormat, x: Float) -> Float {
    let rest = subtract(format, x, round(format, Rounding::TowardZero, x));
    copy_sign(format, is_infinite(format, x).select(0, rest), x)
}

pub fn from_integer(format: FloatFormat, signed: bool, x: &Dynamic) -> Dynamic {
    if x.as_plain().is_none()
        && x.width() <= u64::BITS
        && let Some(float) = Ieee::of_integer(format, x.resize(64, signed).cast(), signed || x.width() < 64)
    {
        return Dynamic::of(float, format.bits());
    }
    opaque_dynamic("float", (format, signed), [x], |(format, signed), [x]| {
        Bits::from_u64(format.bits(), format.from_int(x, signed))
    })
}

/// Rounds toward zero. A NaN gives 0.
pub fn to_integer_saturating(format: FloatFormat, width: u32, signed: bool, x: Float) -> Dynamic {
    if width <= u64::BITS
        && let Some(whole) = Ieee::to_integer(format, x, width, signed)
    {
        return Dynamic::of(whole, width);
    }
    opaque_dynamic("int", (format, width, signed), [&x.into()], |(format, width, signed), [x]| {
        format.to_int_saturating(x.to_u64(), width, signed)
    })
}

/// The same, but poison where that would saturate.
pub fn to_integer(format: FloatFormat, width: u32, signed: bool, x: Float) -> LaneValue {
    let (digits, infinity) = (width - u32::from(signed), format.infinity(false));
    let exponent = (format.bias() as u64 + u64::from(digits)).min(infinity >> format.fraction_bits());
    // The least magnitudes that are out of range: 2^digits, and below zero 1 or the first float from 2^digits + 1 up.
    let above = exponent << format.fraction_bits();
    let unit = 1 << format.fraction_bits().saturating_sub(digits);
    let below = if signed { (above + unit).min(infinity) } else { format.one() };
    let poison = abs(format, x).ge(is_negative(format, x).select::<u64>(below, above));
    LaneValue { bits: to_integer_saturating(format, width, signed, x), poison }
}

#[inline(always)]
pub fn abs(format: FloatFormat, x: Float) -> Float {
    x & (format.sign_bit() - 1)
}

#[inline(always)]
pub fn negate(format: FloatFormat, x: Float) -> Float {
    x ^ format.sign_bit()
}

pub fn copy_sign(format: FloatFormat, magnitude: Float, sign: Float) -> Float {
    abs(format, magnitude) | sign & format.sign_bit()
}

#[inline(always)]
fn is_negative(format: FloatFormat, x: Float) -> Value<bool> {
    (x & format.sign_bit()).ne(0)
}

#[inline(always)]
pub fn is_nan(format: FloatFormat, x: Float) -> Value<bool> {
    abs(format, x).gt(format.infinity(false))
}

pub fn is_infinite(format: FloatFormat, x: Float) -> Value<bool> {
    abs(format, x).eq(format.infinity(false))
}

/// A subnormal becomes the zero of its sign.
pub fn flush(format: FloatFormat, x: Float) -> Float {
    abs(format, x).lt(format.min_normal()).select(x & format.sign_bit(), x)
}

pub fn quiet(format: FloatFormat, x: Float) -> Float {
    is_nan(format, x).select(x | format.quiet_bit(), x)
}

/// `classes` is a mask of `llvm.is.fpclass`.
pub fn is_in_classes(format: FloatFormat, classes: u32, x: Float) -> Value<bool> {
    /// Where a class starts among the magnitudes, and its bit in the mask for each sign.
    struct Class {
        least: u64,
        negative: u32,
        positive: u32,
    }
    let zeros = Class { least: 0, negative: 5, positive: 6 };
    let subnormals = Class { least: 1, negative: 4, positive: 7 };
    let normals = Class { least: format.min_normal(), negative: 3, positive: 8 };
    let infinities = Class { least: format.infinity(false), negative: 2, positive: 9 };
    let signalling = Class { least: format.infinity(false) + 1, negative: 0, positive: 0 };
    let quiet = Class { least: format.default_nan(), negative: 1, positive: 1 };
    let has = |bit: u32| classes >> bit & 1 == 1;
    under(classes != 0, || {
        [zeros, subnormals, normals, infinities, signalling, quiet].iter().fold(false.into(), |lower, class| {
            let own = is_negative(format, x).select::<bool>(has(class.negative), has(class.positive));
            abs(format, x).ge(class.least).select(own, lower)
        })
    })
}

/// The ways in which two floats can compare, as a predicate's number has them.
pub enum Relation {
    Equal = 1,
    Greater = 2,
    Less = 4,
    Unordered = 8,
}

impl Relation {
    #[inline(always)]
    pub fn satisfies(self, predicate: FloatPredicate) -> bool {
        predicate as u8 & self as u8 != 0
    }
}

pub fn compare(predicate: FloatPredicate, format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    // The instruction sets order floats by the same key, so that a proof finds the same terms on both sides.
    let rank = |x: Float| {
        let size = abs(format, x).cast::<i64>();
        is_negative(format, x).select(-size, size)
    };
    let (less, greater) = (Relation::Less.satisfies(predicate), Relation::Greater.satisfies(predicate));
    let if_ordered = match (less, Relation::Equal.satisfies(predicate), greater) {
        (true, false, false) => rank(a).lt(rank(b)),
        (true, true, false) => rank(a).le(rank(b)),
        (false, false, true) => rank(a).gt(rank(b)),
        (false, true, true) => rank(a).ge(rank(b)),
        (unequal, equal, _) => (a.eq(b) | abs(format, a | b).eq(0)).select(equal, unequal),
    };
    (is_nan(format, a) | is_nan(format, b)).select(Relation::Unordered.satisfies(predicate), if_ordered)
}

/// One of the minimum and maximum families.
#[derive(Clone, Copy, PartialEq)]
pub struct Extremum {
    pub is_maximum: bool,
    /// A number wins over a NaN. Otherwise the NaN wins.
    pub prefers_numbers: bool,
}

impl Extremum {
    pub fn of(self, format: FloatFormat, a: Float, b: Float) -> Float {
        let number_or = |x: Float, other: Float| is_nan(format, x).select(other, x);
        let (a, b) = if self.prefers_numbers { (number_or(a, b), number_or(b, a)) } else { (a, b) };
        let first_wins = if self.is_maximum { is_below(format, b, a) } else { is_below(format, a, b) };
        (is_nan(format, a) | is_nan(format, b)).select(format.default_nan(), first_wins.select::<u64>(a, b))
    }

    /// The same as one step of a reduction. Asm takes those in another order, and to show that this is the same
    /// nearly always costs more than a proof's budget. With an opaque step, the prover sees at once that it cannot.
    pub fn in_reduction(self, format: FloatFormat, a: Float, b: Float) -> Float {
        opaque("extremum", (self, format), [a, b], |(extremum, format), [a, b]| {
            extremum.of(format, a.into(), b.into()).known()
        })
    }
}
