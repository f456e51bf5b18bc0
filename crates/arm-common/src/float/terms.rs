//! ARM's float arithmetic as the operations that terms share, so that a proof can pair it with the IR's.

use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_bits::Rounding;
use lanestep_term::{FloatOperation, Ieee, Value, is_below, is_nan};

use super::arithmetic::{Arithmetic, Basic};
use super::modes;

impl Arithmetic {
    /// The same value as `own`, which is its result on these operands under these modes.
    pub(super) fn shared(self, operands: [Value<u64>; 3], modes: Value<u32>, own: Value<u64>) -> Value<u64> {
        let under =
            |flushes| self.to_nearest(operands, flushes, (modes & modes::DEFAULT_NAN).ne(0), own).unwrap_or(own);
        let usual = || (modes & self.flush_mode()).ne(0).pick(|| under(true), || under(false));
        (modes & (modes::ROUNDING | modes::ALTERNATIVE_HALF)).eq(0).pick(usual, || own)
    }

    /// The float by which a fixed-point number differs from its integer, if the format has it.
    fn scale(self, fraction_bits: u32) -> Option<Value<u64>> {
        let scale = self.format.ldexp(self.format.one(), fraction_bits as i32);
        self.format.is_finite(scale).then_some(scale.into())
    }

    /// A fixed-point conversion is the same as its two steps, unless the float between them is a half that overflowed.
    /// A wider float does so only where the integer saturates anyway.
    fn unless_overflowed(self, between: Value<u64>, result: Value<u64>, own: Value<u64>) -> Value<u64> {
        let has_overflowed = (between & !Half.sign_bit()).eq(Half.infinity(false));
        if self.format == Half { has_overflowed.select(own, result) } else { result }
    }

    /// Choosing between two floats needs no arithmetic, so it is written out. Only a NaN's payload is left to `own`.
    fn extreme(self, a: Value<u64>, b: Value<u64>, own: Value<u64>) -> Value<u64> {
        let format = self.format;
        let is_nan = |x: Value<u64>| is_nan(format, &x.into());
        let prefers_numbers = matches!(self.basic, Basic::MaxNum | Basic::MinNum);
        let number_or = |x, other| (is_nan(x) & (x & format.quiet_bit()).ne(0) & prefers_numbers).select(other, x);
        let (a, b) = (number_or(a, b), number_or(b, a));
        let is_maximum = matches!(self.basic, Basic::Max | Basic::MaxNum);
        let first_wins = if is_maximum { is_below(format, b, a) } else { is_below(format, a, b) };
        (is_nan(a) | is_nan(b)).select(own | format.default_nan(), first_wins.select::<u64>(a, b))
    }

    fn to_nearest(
        self,
        [a, b, c]: [Value<u64>; 3],
        flushes: bool,
        has_default_nans: Value<bool>,
        own: Value<u64>,
    ) -> Option<Value<u64>> {
        let (format, rounding) = (self.format, self.rounding.unwrap_or(Rounding::NearestEven));
        let by_mode = |operation| Ieee { operation, format, flushes };
        // No subnormal can make a difference to these.
        let plain = |operation| Ieee::new(operation, format);
        let (ieee, operands) = match self.basic {
            Basic::Round { .. } => (by_mode(FloatOperation::Whole(rounding)), [a, b, c]),
            Basic::ToFixed { bits, signed, fraction_bits: 0 } => {
                let whole = match rounding {
                    Rounding::TowardZero => a,
                    _ => by_mode(FloatOperation::Whole(rounding)).in_terms(&[a])?,
                };
                return Ieee::to_integer(format, whole, bits, signed);
            }
            Basic::ToFixed { bits, signed, fraction_bits } if rounding == Rounding::TowardZero => {
                let scaled = by_mode(FloatOperation::Multiply).in_terms(&[a, self.scale(fraction_bits)?])?;
                return Some(self.unless_overflowed(scaled, Ieee::to_integer(format, scaled, bits, signed)?, own));
            }
            Basic::Max | Basic::Min | Basic::MaxNum | Basic::MinNum if !flushes => {
                return Some(self.extreme(a, b, own));
            }
            _ if rounding != Rounding::NearestEven => return None,
            Basic::Add => (by_mode(FloatOperation::Add), [a, b, c]),
            Basic::Sub => (by_mode(FloatOperation::Add), [a, b ^ format.sign_bit(), c]),
            Basic::Mul => (by_mode(FloatOperation::Multiply), [a, b, c]),
            Basic::Div => (by_mode(FloatOperation::Divide), [a, b, c]),
            Basic::MulAdd => (by_mode(FloatOperation::FusedMultiplyAdd), [b, c, a]),
            Basic::Sqrt => (by_mode(FloatOperation::SquareRoot), [a, b, c]),
            Basic::OfFixed { signed, fraction_bits: 0 } => return Ieee::of_integer(format, a, signed),
            Basic::OfFixed { signed, fraction_bits } => {
                let whole = Ieee::of_integer(format, a, signed)?;
                let scaled = by_mode(FloatOperation::Divide).in_terms(&[whole, self.scale(fraction_bits)?])?;
                return Some(self.unless_overflowed(whole, scaled, own));
            }
            Basic::Convert { to } if !flushes || matches!([format, to], [Half, Single] | [Single, Half]) => {
                (plain(FloatOperation::Convert(to)), [a, b, c])
            }
            _ => return None,
        };
        let (number, to) = (ieee.in_terms(&operands)?, ieee.result_format()?);
        // Whichever NaN it passes on, that is quiet.
        Some((!has_default_nans & is_nan(to, &number.into())).select(own | to.default_nan(), number))
    }
}
