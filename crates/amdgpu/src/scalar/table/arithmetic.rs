//! Integer arithmetic.

use super::{BINARY, GFX9_UP, IN_PLACE, LOGIC, UNARY};
use crate::gpu::{ALL, GFX12};
use crate::scalar::definition::Definition;
use crate::scalar::definition::Scc::{Is, Overflow};
use crate::scalar::definition::Type::{Flag, I32, Named, Short, U32, U64};

const CARRYING: Definition = Definition { scc: Overflow, ..BINARY };
/// The carry comes in as `c`.
const CHAINED: Definition = Definition { types: &[U32], sources: &[Named, Named, Flag], ..CARRYING };
/// The constant is `a`, and the register `b`.
const WITH_CONSTANT: Definition = Definition { types: &[I32], sources: &[Short], ..IN_PLACE };

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition {
        compute: |x| x.a + x.b,
        spellings: &[("s_add_#", ALL), ("s_add_co_#", GFX12)],
        explanation: "Adds. SCC gets the carry, or for i32 the signed overflow.",
        ..CARRYING
    },
    Definition {
        compute: |x| x.a - x.b,
        spellings: &[("s_sub_#", ALL), ("s_sub_co_#", GFX12)],
        explanation: "Subtracts. SCC gets the borrow, or for i32 the signed overflow.",
        ..CARRYING
    },
    Definition {
        compute: |x| x.a + x.b + x.c,
        spellings: &[("s_addc_#", ALL), ("s_add_co_ci_#", GFX12)],
        explanation: "Adds with the carry in SCC, and leaves the new carry there.",
        ..CHAINED
    },
    Definition {
        compute: |x| x.a - x.b - x.c,
        spellings: &[("s_subb_#", ALL), ("s_sub_co_ci_#", GFX12)],
        explanation: "Subtracts with the borrow in SCC, and leaves the new borrow there.",
        ..CHAINED
    },
    Definition {
        compute: |x| x.b + x.a,
        spellings: &[("s_addk_#", ALL), ("s_addk_co_#", GFX12)],
        scc: Overflow,
        explanation: "Adds a sign-extended 16-bit constant in place.",
        ..WITH_CONSTANT
    },
    Definition {
        compute: |x| x.a + x.b,
        spellings: &[("s_add_nc_#", GFX12), ("s_add_#", GFX12)],
        types: &[U64],
        explanation: "Adds 64-bit integers, leaving SCC alone.",
        ..BINARY
    },
    Definition {
        compute: |x| x.a - x.b,
        spellings: &[("s_sub_nc_#", GFX12), ("s_sub_#", GFX12)],
        types: &[U64],
        explanation: "Subtracts 64-bit integers, leaving SCC alone.",
        ..BINARY
    },
    Definition {
        compute: |x| (x.a << 1) + x.b,
        spellings: &[("s_lshl1_add_#", GFX9_UP)],
        types: &[U32],
        explanation: "Doubles the first source and adds the second.",
        ..CARRYING
    },
    Definition {
        compute: |x| (x.a << 2) + x.b,
        spellings: &[("s_lshl2_add_#", GFX9_UP)],
        types: &[U32],
        explanation: "Multiplies the first source by 4 and adds the second.",
        ..CARRYING
    },
    Definition {
        compute: |x| (x.a << 3) + x.b,
        spellings: &[("s_lshl3_add_#", GFX9_UP)],
        types: &[U32],
        explanation: "Multiplies the first source by 8 and adds the second.",
        ..CARRYING
    },
    Definition {
        compute: |x| (x.a << 4) + x.b,
        spellings: &[("s_lshl4_add_#", GFX9_UP)],
        types: &[U32],
        explanation: "Multiplies the first source by 16 and adds the second.",
        ..CARRYING
    },
    Definition {
        compute: |x| x.a * x.b,
        spellings: &[("s_mul_#", ALL)],
        types: &[I32],
        explanation: "Multiplies, keeping the low 32 bits.",
        ..BINARY
    },
    Definition {
        compute: |x| x.a * x.b,
        spellings: &[("s_mul_#", GFX12)],
        types: &[U64],
        explanation: "Multiplies, keeping the low 64 bits.",
        ..BINARY
    },
    Definition {
        compute: |x| x.b * x.a,
        spellings: &[("s_mulk_#", ALL)],
        explanation: "Multiplies in place by a sign-extended 16-bit constant.",
        ..WITH_CONSTANT
    },
    Definition {
        compute: |x| (x.a * x.b) >> 32,
        spellings: &[("s_mul_hi_#", GFX9_UP)],
        explanation: "Multiplies, keeping the high 32 bits.",
        ..BINARY
    },
    Definition {
        compute: |x| x.a.min(x.b),
        spellings: &[("s_min_#", ALL)],
        scc: Is(|x| x.a.lt(x.b)),
        explanation: "Picks the smaller. SCC says whether the first was.",
        ..BINARY
    },
    Definition {
        compute: |x| x.a.max(x.b),
        spellings: &[("s_max_#", ALL)],
        scc: Is(|x| x.a.gt(x.b)),
        explanation: "Picks the larger. SCC says whether the first was.",
        ..BINARY
    },
    Definition {
        compute: |x| x.a.abs(),
        spellings: &[("s_abs_#", ALL)],
        types: &[I32],
        explanation: "Takes the absolute value.",
        ..UNARY
    },
    Definition {
        compute: |x| (x.a - x.b).sign_extend(32).abs(),
        spellings: &[("s_absdiff_#", ALL)],
        types: &[I32],
        explanation: "Takes the absolute value of the wrapped difference.",
        ..LOGIC
    },
];
