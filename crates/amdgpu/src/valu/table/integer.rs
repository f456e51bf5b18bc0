//! Integer arithmetic.

use lanestep_bits::lane;
use lanestep_term::Value;

use super::{BINARY, GFX6_7, GFX7_UP, GFX8_9, GFX9_UP, GFX10_UP, GFX11_UP, INT16, INT32, TERNARY};
use crate::gpu::{ALL, GFX6, GFX8, GFX9, GFX12, GFX942, GFX950, GFX1011, GFX1250, Gpus};
use crate::valu::definition::Compute::{self, OnInts};
use crate::valu::definition::Slot::{Count, DoubleWord, Is, Named, Word};
use crate::valu::definition::{Definition, Flag, vectorised};
use crate::valu::inputs::{Inputs, Int, Ints, modulo};
use crate::valu::spelling::Variant::Legacy;
use crate::valu::spelling::{long, packed, short};
use crate::valu::types::Type::{I16, I24, I32, I64, Mask, U16, U24, U32, U64};

const UNTIL_GFX9: Gpus = GFX6.to(GFX9);
const WITH_CARRY: Definition = Definition { sources: &[Named, Named, Is(Mask)], ..TERNARY };
const WIDENING: Definition = Definition { result: Word, ..BINARY };
const MULTIPLY_ADD: Compute = vectorised!(|x| x.a * x.b + x.c);

pub(super) const DEFINITIONS: &[Definition] = &[
    // `v_add_u32` writes a carry on gfx8 and none from gfx9 on.
    // `v_add_i32` does on gfx6 and gfx7, and is signed on gfx9.
    Definition {
        compute: vectorised!(|x| x.a + x.b),
        explanation: "Adds integers in each lane.",
        spellings: &[
            short("add_i32", &[U32], GFX6_7).carrying(),
            short("add_#", &[U32], GFX8).carrying(),
            short("add_co_#", &[U32], ALL.except(GFX8)).short_on(UNTIL_GFX9).carrying(),
            short("add_#", &[U32], GFX9.or(GFX11_UP)),
            short("add_nc_#", &[U32], GFX10_UP),
            long("add_#", &[I32], GFX9.or(GFX11_UP)),
            long("add_nc_#", &[I32, I16, U16], GFX10_UP),
            short("add_#", &[U16], GFX8_9),
            long("add_#", &[I16], GFX9),
            packed("pk_add_#", INT16, GFX9_UP),
        ],
        saturates: true,
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a - x.b),
        explanation: "Subtracts integers in each lane.",
        spellings: &[
            short("sub_i32", &[U32], GFX6_7).carrying(),
            short("sub_#", &[U32], GFX8).carrying(),
            short("sub_co_#", &[U32], ALL.except(GFX8)).short_on(UNTIL_GFX9).carrying(),
            short("sub_#", &[U32], GFX9.or(GFX11_UP)),
            short("sub_nc_#", &[U32], GFX10_UP),
            long("sub_#", &[I32], GFX9.or(GFX11_UP)),
            long("sub_nc_#", &[I32, I16, U16], GFX10_UP),
            short("sub_#", &[U16], GFX8_9),
            long("sub_#", &[I16], GFX9),
            packed("pk_sub_#", INT16, GFX9_UP),
            short("subrev_i32", &[U32], GFX6_7).carrying().reversed(),
            short("subrev_#", &[U32], GFX8).carrying().reversed(),
            short("subrev_co_#", &[U32], ALL.except(GFX8)).short_on(UNTIL_GFX9).carrying().reversed(),
            short("subrev_#", &[U32], GFX9.or(GFX11_UP)).reversed(),
            short("subrev_nc_#", &[U32], GFX10_UP).reversed(),
            short("subrev_#", &[U16], GFX8_9).reversed(),
        ],
        saturates: true,
        flag: Flag::BORROW,
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a + x.b + x.c),
        explanation: "Adds two integers and the lane's carry from an earlier add.",
        spellings: &[
            short("addc_#", &[U32], GFX6.to(GFX8)).carrying(),
            short("addc_co_#", &[U32], GFX9).carrying(),
            short("add_co_ci_#", &[U32], GFX10_UP).carrying(),
        ],
        saturates: true,
        ..WITH_CARRY
    },
    Definition {
        compute: vectorised!(|x| x.a - x.b - x.c),
        explanation: "Subtracts an integer and the lane's borrow from an earlier subtraction.",
        spellings: &[
            short("subb_#", &[U32], GFX6.to(GFX8)).carrying(),
            short("subb_co_#", &[U32], GFX9).carrying(),
            short("sub_co_ci_#", &[U32], GFX10_UP).carrying(),
            short("subbrev_#", &[U32], GFX6.to(GFX8)).carrying().reversed(),
            short("subbrev_co_#", &[U32], GFX9).carrying().reversed(),
            short("subrev_co_ci_#", &[U32], GFX10_UP).carrying().reversed(),
        ],
        saturates: true,
        flag: Flag::BORROW,
        ..WITH_CARRY
    },
    Definition {
        compute: OnInts(|x| x.a + x.b),
        explanation: "Adds 64-bit integers in each lane.",
        spellings: &[short("add_nc_#", &[U64], GFX1250)],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| x.a - x.b),
        explanation: "Subtracts 64-bit integers in each lane.",
        spellings: &[short("sub_nc_#", &[U64], GFX1250)],
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a + x.b + x.c),
        explanation: "Adds three integers.",
        spellings: &[long("add3_#", &[U32], GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| (x.a ^ x.b) + x.c),
        explanation: "Takes the exclusive or of two sources and adds the third.",
        spellings: &[long("xad_#", &[U32], GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| (x.a << modulo(x.b, 32)) + x.c),
        explanation: "Shifts left, then adds.",
        spellings: &[long("lshl_add_#", &[U32], GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| (x.a << modulo(x.b, 8)) + x.c),
        explanation: "Shifts a 64-bit integer left by a few bits, then adds another.",
        spellings: &[long("lshl_add_#", &[U64], GFX942.to(GFX950).or(GFX1250))],
        sources: &[Named, Count, Named],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| (x.a + x.b) << modulo(x.c, 32)),
        explanation: "Adds, then shifts left.",
        spellings: &[long("add_lshl_#", &[U32], GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| x.a * x.b),
        explanation: "Multiplies integers, keeping the low half of the product.",
        spellings: &[
            long("mul_lo_#", &[U32], ALL),
            long("mul_lo_#", &[I32], GFX6.to(GFX1011)),
            short("mul_lo_#", &[U16], ALL).short_on(GFX8_9),
            short("mul_#", &[U64], GFX1250),
            packed("pk_mul_lo_#", &[U16], GFX9_UP),
        ],
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a * x.b),
        explanation: "Multiplies the low 24 bits of two integers, keeping 32 bits of the product.",
        spellings: &[short("mul_u32_#", &[U24], ALL), short("mul_i32_#", &[I24], ALL)],
        saturates: true,
        ..WIDENING
    },
    Definition {
        compute: vectorised!(|x| (x.a * x.b) >> 32),
        explanation: "Multiplies integers, keeping the bits of the product from 32 up.",
        spellings: &[
            long("mul_hi_#", INT32, ALL),
            short("mul_hi_u32_#", &[U24], ALL),
            short("mul_hi_i32_#", &[I24], ALL),
        ],
        ..WIDENING
    },
    Definition {
        compute: MULTIPLY_ADD,
        explanation: "Multiplies 16-bit integers and adds a third.",
        spellings: &[
            long("mad_#", INT16, ALL),
            long("mad_legacy_#", INT16, GFX9).with(Legacy),
            packed("pk_mad_#", INT16, GFX9_UP),
        ],
        saturates: true,
        ..TERNARY
    },
    Definition {
        compute: MULTIPLY_ADD,
        explanation: "Multiplies two narrow integers and adds a 32-bit one.",
        spellings: &[
            long("mad_u32_#", &[U24], ALL),
            long("mad_i32_#", &[I24], ALL),
            long("mad_u32_#", &[U16], GFX9_UP),
            long("mad_i32_#", &[I16], GFX9_UP),
        ],
        result: Word,
        sources: &[Named, Named, Word],
        saturates: true,
        ..TERNARY
    },
    Definition {
        compute: MULTIPLY_ADD,
        explanation: "Multiplies 32-bit integers to 64 bits and adds a 64-bit one; bit 64 of the sum goes to a mask.",
        spellings: &[
            long("mad_u64_#", &[U32], GFX7_UP).carrying(),
            long("mad_i64_#", &[I32], GFX7_UP).carrying(),
            long("mad_co_u64_#", &[U32], GFX12).carrying(),
            long("mad_co_i64_#", &[I32], GFX12).carrying(),
        ],
        result: DoubleWord,
        sources: &[Named, Named, DoubleWord],
        flag: Flag::Own(sum_bit_64),
        ..TERNARY
    },
    Definition {
        compute: MULTIPLY_ADD,
        explanation: "Multiplies 32-bit integers and adds a third, keeping 32 bits.",
        spellings: &[long("mad_#", &[U32], GFX1250)],
        ..TERNARY
    },
    Definition {
        compute: MULTIPLY_ADD,
        explanation: "Multiplies 32-bit integers to 64 bits and adds a 64-bit one.",
        spellings: &[long("mad_nc_u64_#", &[U32], GFX1250), long("mad_nc_i64_#", &[I32], GFX1250)],
        result: DoubleWord,
        sources: &[Named, Named, DoubleWord],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| x.a.min(x.b)),
        explanation: "Takes the lesser of two integers.",
        spellings: &[
            short("min_#", INT32, ALL),
            short("min_#", INT16, ALL).short_on(GFX8_9),
            long("min_#", &[I64], GFX1250),
            packed("pk_min_#", INT16, GFX9_UP),
        ],
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a.max(x.b)),
        explanation: "Takes the greater of two integers.",
        spellings: &[
            short("max_#", INT32, ALL),
            short("max_#", INT16, ALL).short_on(GFX8_9),
            long("max_#", &[I64], GFX1250),
            packed("pk_max_#", INT16, GFX9_UP),
        ],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| x.a.cast::<u64>().min(x.b.cast::<u64>()).cast()),
        explanation: "Takes the lesser of two unsigned 64-bit integers.",
        spellings: &[long("min_#", &[U64], GFX1250)],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| x.a.cast::<u64>().max(x.b.cast::<u64>()).cast()),
        explanation: "Takes the greater of two unsigned 64-bit integers.",
        spellings: &[long("max_#", &[U64], GFX1250)],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| saturated_sum(x).min(x.c)),
        explanation: "Adds two integers, saturating, then takes the lesser of that and the third.",
        spellings: &[long("add_min_#", INT32, GFX1250), packed("pk_add_min_#", INT16, GFX1250)],
        saturates: true,
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| saturated_sum(x).max(x.c)),
        explanation: "Adds two integers, saturating, then takes the greater of that and the third.",
        spellings: &[long("add_max_#", INT32, GFX1250), packed("pk_add_max_#", INT16, GFX1250)],
        saturates: true,
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| x.a.min(x.b).min(x.c).named("min", x.three())),
        explanation: "Takes the least of three integers.",
        spellings: &[long("min3_#", INT32, ALL), long("min3_#", INT16, GFX9_UP), packed("pk_min3_#", INT16, GFX1250)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| x.a.max(x.b).max(x.c).named("max", x.three())),
        explanation: "Takes the greatest of three integers.",
        spellings: &[long("max3_#", INT32, ALL), long("max3_#", INT16, GFX9_UP), packed("pk_max3_#", INT16, GFX1250)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| x.c.max(x.a.min(x.b)).min(x.a.max(x.b)).named("median", x.three())),
        explanation: "Takes the middle one of three integers.",
        spellings: &[long("med3_#", INT32, ALL), long("med3_#", INT16, GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| x.a.min(x.b).max(x.c)),
        explanation: "Takes the lesser of two integers, then the greater of that and the third.",
        spellings: &[long("minmax_#", INT32, GFX11_UP)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| x.a.max(x.b).min(x.c)),
        explanation: "Takes the greater of two integers, then the lesser of that and the third.",
        spellings: &[long("maxmin_#", INT32, GFX11_UP)],
        ..TERNARY
    },
];

fn saturated_sum(x: &Ints) -> Int {
    let (least, greatest) = lane::range(x.on.ty.bits().into(), x.on.ty.is_signed());
    (x.a + x.b).saturate(least as i64, greatest as i64)
}

/// Bit 64 of the exact `a * b + c`: the carry, or for signed operands the sign.
fn sum_bit_64(x: &Inputs<u64>) -> Value<bool> {
    let [a, b, c] = x.three().map(|it| if x.on.ty.is_signed() { it.cast::<i64>().cast::<i128>() } else { it.cast() });
    (a * b + c).bit(64)
}
