//! Compares. Their patterns follow `v_cmp_`, `v_cmpx_` and the like.

use lanestep_bits::FloatFormat;
use lanestep_term::Value;

use super::{BINARY, FLOATS, GFX8_9};
use crate::float::Float;
use crate::float::bits::{at_least, at_most, class, equal, greater, is_nan, less};
use crate::gpu::{ALL, GFX11, GFX12, Gpus};
use crate::valu::definition::Compute::{OnFloats, OnInts};
use crate::valu::definition::Slot::{Count, Is, Named};
use crate::valu::definition::{Definition, Denormals, Flag, vectorised};
use crate::valu::inputs::{Floats, Int};
use crate::valu::spelling::short;
use crate::valu::types::Type::{self, F16, F32, F64, I16, I32, I64, Mask, U16, U32, U64};

const INTS: &[Type] = &[I16, U16, I32, U32, I64, U64];
const BEFORE_GFX12: Gpus = ALL.except(GFX12);
const COMPARE: Definition = Definition { result: Is(Mask), flag: Flag::TRUTH, ..BINARY };

/// An ordering of integers, as signed or unsigned numbers by the named type.
macro_rules! by_signedness {
    ($relation:ident) => {
        vectorised!(|x| match x.on.ty.is_signed() {
            true => x.a.$relation(x.b).cast(),
            false => x.a.cast::<u64>().$relation(x.b.cast()).cast(),
        })
    };
}

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: vectorised!(|x| x.a.eq(x.b).cast()),
        explanation: "Sets a lane's bit of a mask if its two integers are equal.",
        spellings: &[short("eq_#", INTS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: vectorised!(|x| x.a.ne(x.b).cast()),
        explanation: "Sets a lane's bit of a mask if its two integers differ.",
        spellings: &[short("ne_#", INTS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: by_signedness!(lt),
        explanation: "Sets a lane's bit of a mask if its first integer is less than its second.",
        spellings: &[short("lt_#", INTS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: by_signedness!(le),
        explanation: "Sets a lane's bit of a mask if its first integer is at most its second.",
        spellings: &[short("le_#", INTS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: by_signedness!(gt),
        explanation: "Sets a lane's bit of a mask if its first integer is greater than its second.",
        spellings: &[short("gt_#", INTS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: by_signedness!(ge),
        explanation: "Sets a lane's bit of a mask if its first integer is at least its second.",
        spellings: &[short("ge_#", INTS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnInts(|_| constant(false)),
        explanation: "Clears every lane's bit of a mask.",
        spellings: &[
            short("f_#", &[I32, U32, I64, U64, F16, F32, F64], BEFORE_GFX12),
            short("f_#", &[I16, U16], GFX8_9),
        ],
        ..COMPARE
    },
    Definition {
        compute: OnInts(|_| constant(true)),
        explanation: "Sets every active lane's bit of a mask.",
        spellings: &[
            short("t_#", &[I32, U32, I64, U64], BEFORE_GFX12),
            short("t_#", &[I16, U16], GFX8_9),
            short("tru_#", FLOATS, BEFORE_GFX12),
            short("t_#", FLOATS, GFX11),
        ],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| holds(equal, x).cast()),
        explanation: "Sets a lane's bit of a mask if its two floats are equal.",
        spellings: &[short("eq_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (holds(less, x) | holds(greater, x)).cast()),
        explanation: "Sets a lane's bit of a mask if its two floats differ and neither is a NaN.",
        spellings: &[short("lg_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| holds(less, x).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is less than its second.",
        spellings: &[short("lt_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| holds(at_most, x).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is at most its second.",
        spellings: &[short("le_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| holds(greater, x).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is greater than its second.",
        spellings: &[short("gt_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| holds(at_least, x).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is at least its second.",
        spellings: &[short("ge_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!is_nan(x.format(), x.a) & !is_nan(x.format(), x.b)).cast()),
        explanation: "Sets a lane's bit of a mask if neither of its floats is a NaN.",
        spellings: &[short("o_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (is_nan(x.format(), x.a) | is_nan(x.format(), x.b)).cast()),
        explanation: "Sets a lane's bit of a mask if either of its floats is a NaN.",
        spellings: &[short("u_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!holds(equal, x)).cast()),
        explanation: "Sets a lane's bit of a mask if its two floats differ or either is a NaN.",
        spellings: &[short("neq_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!(holds(less, x) | holds(greater, x))).cast()),
        explanation: "Sets a lane's bit of a mask if its two floats are equal or either is a NaN.",
        spellings: &[short("nlg_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!holds(less, x)).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is at least its second, or either is a NaN.",
        spellings: &[short("nlt_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!holds(at_most, x)).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is greater than its second, or either is a NaN.",
        spellings: &[short("nle_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!holds(greater, x)).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is at most its second, or either is a NaN.",
        spellings: &[short("ngt_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (!holds(at_least, x)).cast()),
        explanation: "Sets a lane's bit of a mask if its first float is less than its second, or either is a NaN.",
        spellings: &[short("nge_#", FLOATS, ALL)],
        ..COMPARE
    },
    Definition {
        compute: OnFloats(|x| (class(x.format(), x.a) & x.b).ne(0).cast()),
        explanation: "Sets a lane's bit of a mask if its float is of a class (NaN, infinite, normal, subnormal or \
            zero, by sign) that the second source lists.",
        spellings: &[short("class_#", FLOATS, ALL)],
        sources: &[Named, Count],
        denormals: Denormals::Kept,
        ..COMPARE
    },
];

/// A formula that is only a word is dropped, so this one is the word after an empty sign.
fn constant(truth: bool) -> Int {
    let value = Value::new(truth).spelled(if truth { "true" } else { "false" });
    value.named("", [value]).cast()
}

fn holds(relation: fn(FloatFormat, Float, Float) -> Value<bool>, x: &Floats) -> Value<bool> {
    relation(x.format(), x.a, x.b)
}
