//! Immediates. A few values are *inline*: free, and produced in the operand's type. Any other is a 32-bit literal.

use lanestep_bits::FloatFormat;
use lanestep_bits::lane::{mask, sign_extend};

use crate::gpu::{GFX8, Gpu};
use crate::syntax::{Literals, Operand, Value};
use crate::valu::types::Type;

#[derive(Clone, Copy)]
pub(super) struct Constant {
    /// What the operand reads, as if from registers.
    pub bits: u64,
    /// The word that follows the instruction, if it needs one.
    pub literal: Option<u32>,
}

const INLINE_INTEGERS: std::ops::RangeInclusive<i64> = -16..=64;

/// Hardware's 1/2π is one unit below the nearest double.
const INVERSE_TWO_PI: u64 = 0x3fc4_5f30_6dc9_c882;

fn is_inline_float(bits: u64, format: FloatFormat, gpu: Gpu) -> bool {
    let is_power = [0.5, 1.0, 2.0, 4.0].contains(&format.to_f64(format.abs(bits)));
    bits <= mask(format.bits()) && is_power
        || gpu.is(GFX8.onward()) && bits == FloatFormat::Double.convert(format, INVERSE_TWO_PI)
}

/// Whether an operand with this float format takes `bits` without a literal.
pub(crate) fn is_inline(bits: u64, format: FloatFormat, gpu: Gpu) -> bool {
    INLINE_INTEGERS.contains(&(bits as i64)) || is_inline_float(bits, format, gpu)
}

impl Constant {
    /// `None` if `value` is no immediate, or none that an operand of this type can take.
    pub fn new(value: Value, ty: Type, gpu: Gpu) -> Option<Constant> {
        let format = ty.constant_format();
        match value {
            Value::Int(number) if is_inline(number as u64, format, gpu) => Some(Self::inline(number as u64)),
            Value::Int(number) => {
                let word = Self::word(number, ty)?;
                let wrapped = sign_extend(word.bits, if word.bits >> 16 == 0 { ty.bits().into() } else { 32 });
                let is_inline = ty.bits() < 64 && INLINE_INTEGERS.contains(&wrapped);
                Some(Constant { literal: word.literal.filter(|_| !is_inline), ..word })
            }
            Value::Symbol(number) => Self::word(i64::from(number as u32), ty),
            Value::Float(number) => {
                let bits = format.from_f64(number);
                if bits == 0 || is_inline_float(bits, format, gpu) {
                    return Some(Self::inline(bits));
                }
                match ty {
                    Type::F64 => Self::word((bits >> 32) as i64, ty),
                    _ if ty.bits() == 64 || format.is_infinite(bits) => None,
                    _ => Self::word(bits as i64, ty),
                }
            }
            _ => None,
        }
    }

    /// A 64-bit operand where its encoding has room for all of it. A number that fits a word is still the high half of
    /// a double.
    pub fn long(operand: Operand, ty: Type, gpu: Gpu) -> Option<Constant> {
        let bits = match operand.value {
            _ if ty.bits() != 64 || operand.literals == Literals::Word => return None,
            Value::Float(number) if ty == Type::F64 => number.to_bits(),
            Value::Int(number) | Value::Symbol(number) => number as u64,
            _ => return None,
        };
        let is_high_half = ty == Type::F64 && !matches!(operand.value, Value::Float(_));
        let is_usual = |short: Constant| short.bits == bits || is_high_half;
        let fits_usual = operand.literals != Literals::Long && Self::new(operand.value, ty, gpu).is_some_and(is_usual);
        (!fits_usual).then_some(Constant { bits, literal: Some((bits ^ bits >> 32) as u32) })
    }

    fn inline(bits: u64) -> Constant {
        Constant { bits, literal: None }
    }

    /// A literal is the high half of a double, and the low half of any other 64-bit operand.
    fn word(number: i64, ty: Type) -> Option<Constant> {
        let fits = (i64::from(i32::MIN)..=u32::MAX.into()).contains(&number);
        let (bits, literal) = match ty {
            Type::F64 if fits => ((number as u64) << 32, number as u32),
            Type::F64 if number as u32 == 0 => (number as u64, (number >> 32) as u32),
            _ if !fits => return None,
            Type::I64 => (number as i32 as u64, number as u32),
            _ => (u64::from(number as u32), number as u32),
        };
        Some(Constant { bits, literal: Some(literal) })
    }
}
