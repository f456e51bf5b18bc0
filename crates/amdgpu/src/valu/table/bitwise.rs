//! Logic, shifts, bit fields and counts of bits.

use lanestep_term::Value;

use super::{BINARY, GFX6_7, GFX8_9, GFX8_UP, GFX9_UP, GFX10_UP, GFX11_UP, INT32, TERNARY, UNARY, joined};
use crate::gpu::{ALL, GFX12, GFX906, GFX950, GFX1250, Gpus};
use crate::shown::one_step;
use crate::valu::definition::Compute::OnInts;
use crate::valu::definition::Slot::{Count, Is, LaneId, Named};
use crate::valu::definition::{Definition, Parameter, vectorised};
use crate::valu::inputs::{Int, modulo};
use crate::valu::spelling::{long, packed, short};
use crate::valu::types::Type::{B16, B32, B64, I16, I32, I64, U32};

const SHIFT: Definition = Definition { sources: &[Named, Count], ..BINARY };
const COUNTING: Definition = Definition { result: Is(I32), ..UNARY };
const BELOW_LANE: Definition = Definition { result: Is(U32), sources: &[Named, Is(U32), LaneId], ..TERNARY };

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: vectorised!(|x| x.a & x.b),
        explanation: "Keeps the bits that are set in both sources.",
        spellings: &[short("and_#", &[B32], ALL), long("and_#", &[B16], GFX11_UP)],
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a | x.b),
        explanation: "Keeps the bits that are set in either source.",
        spellings: &[short("or_#", &[B32], ALL), long("or_#", &[B16], GFX11_UP)],
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a ^ x.b),
        explanation: "Keeps the bits in which the sources differ.",
        spellings: &[short("xor_#", &[B32], ALL), long("xor_#", &[B16], GFX11_UP)],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| !(x.a ^ x.b)),
        explanation: "Sets the bits in which the sources agree.",
        spellings: &[short("xnor_#", &[B32], GFX906.onward())],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| !x.a),
        explanation: "Flips every bit.",
        spellings: &[short("not_#", &[B32], ALL), short("not_#", &[B16], GFX11_UP)],
        ..UNARY
    },
    Definition {
        compute: vectorised!(|x| x.a | x.b | x.c),
        explanation: "Keeps the bits that are set in any of three sources.",
        spellings: &[long("or3_#", &[B32], GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| x.a ^ x.b ^ x.c),
        explanation: "Takes the exclusive or of three sources.",
        spellings: &[long("xor3_#", &[B32], GFX10_UP)],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| x.a & x.b | x.c),
        explanation: "Masks the first source with the second, then ors in the third.",
        spellings: &[long("and_or_#", &[B32], GFX9_UP)],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| x.a << modulo(x.b, 32) | x.c),
        explanation: "Shifts left, then ors in the third source.",
        spellings: &[long("lshl_or_#", &[B32], GFX9_UP)],
        sources: &[Named, Count, Named],
        ..TERNARY
    },
    Definition {
        compute: vectorised!(|x| x.a & x.b | !x.a & x.c),
        explanation: "Takes the second source's bits where the first has ones, and the third's elsewhere.",
        spellings: &[long("bfi_#", &[B32], ALL)],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| truth_table(x.on.parameter, x.three())),
        explanation: "Combines three sources bit by bit, through the truth table in bitop3.",
        spellings: &[long("bitop3_#", &[B16, B32], GFX950.or(GFX1250))],
        parameter: Parameter::TruthTable,
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| truth_table(x.on.parameter, [x.a, x.b, 0.into()])),
        explanation: "Combines two sources bit by bit, through the truth table in bitop3 with a third source of zero.",
        // Only as the second of a dual-issue pair.
        spellings: &[long("bitop2_#", &[B32], Gpus::NONE)],
        parameter: Parameter::TruthTable,
        ..BINARY
    },
    Definition {
        compute: vectorised!(|x| x.a << x.amount(x.b)),
        explanation: "Shifts a value left, by an amount taken modulo its width.",
        spellings: &[
            short("lshl_#", &[B32], GFX6_7),
            long("lshl_#", &[B64], GFX6_7),
            short("lshlrev_#", &[B32], ALL).reversed(),
            short("lshlrev_#", &[B16], ALL).short_on(GFX8_9).reversed(),
            long("lshlrev_#", &[B64], GFX8_UP).short_on(GFX12).reversed(),
            packed("pk_lshlrev_#", &[B16], GFX9_UP).reversed(),
        ],
        ..SHIFT
    },
    Definition {
        compute: vectorised!(|x| (x.a.cast::<u64>() >> x.amount(x.b)).cast()),
        explanation: "Shifts a value right, filling with zeros, by an amount taken modulo its width.",
        spellings: &[
            short("lshr_#", &[B32], GFX6_7),
            long("lshr_#", &[B64], GFX6_7),
            short("lshrrev_#", &[B32], ALL).reversed(),
            short("lshrrev_#", &[B16], ALL).short_on(GFX8_9).reversed(),
            long("lshrrev_#", &[B64], GFX8_UP).reversed(),
            packed("pk_lshrrev_#", &[B16], GFX9_UP).reversed(),
        ],
        ..SHIFT
    },
    Definition {
        compute: vectorised!(|x| x.a >> x.amount(x.b)),
        explanation: "Shifts a value right, filling with its sign, by an amount taken modulo its width.",
        spellings: &[
            short("ashr_#", &[I32], GFX6_7),
            long("ashr_#", &[I64], GFX6_7),
            short("ashrrev_#", &[I32], ALL).reversed(),
            short("ashrrev_#", &[I16], ALL).short_on(GFX8_9).reversed(),
            long("ashrrev_#", &[I64], GFX8_UP).reversed(),
            packed("pk_ashrrev_#", &[I16], GFX9_UP).reversed(),
        ],
        ..SHIFT
    },
    Definition {
        compute: vectorised!(|x| joined(x.a, x.b, 32) >> modulo(x.c, 32)),
        explanation: "Joins two words, the first on top, and takes 32 bits from the given bit up.",
        spellings: &[long("alignbit_#", &[B32], ALL)],
        sources: &[Named, Named, Count],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| joined(x.a, x.b, 32) >> (8 * modulo(x.c, 4))),
        explanation: "Joins two words, the first on top, and takes 32 bits from the given byte up.",
        spellings: &[long("alignbyte_#", &[B32], ALL)],
        sources: &[Named, Named, Count],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| low_bits(x.a >> modulo(x.b, 32), modulo(x.c, 32), x.on.ty.is_signed())),
        explanation: "Extracts a bit field, given its offset and width, and extends it.",
        spellings: &[long("bfe_#", INT32, ALL)],
        sources: &[Named, Count, Count],
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| ones(modulo(x.a, 32)) << modulo(x.b, 32)),
        explanation: "Makes a run of ones, given its width and offset.",
        spellings: &[long("bfm_#", &[B32], ALL).short_on(GFX6_7)],
        sources: &[Count, Count],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| word(x.a).reverse_bits().cast()),
        explanation: "Reverses the order of the bits.",
        spellings: &[short("bfrev_#", &[B32], ALL)],
        ..UNARY
    },
    Definition {
        compute: OnInts(|x| popcount(x.a) + x.b),
        explanation: "Counts the set bits and adds the second source.",
        spellings: &[long("bcnt_u32_#", &[B32], ALL).short_on(GFX6_7)],
        result: Is(U32),
        sources: &[Named, Is(U32)],
        ..BINARY
    },
    Definition {
        compute: OnInts(|x| x.a.eq(0).select(-1i64, word(x.a).leading_zeros().cast())),
        explanation: "Counts the zeros above the highest set bit; -1 if there is none.",
        spellings: &[short("ffbh_#", &[U32], ALL), short("clz_i32_#", &[U32], GFX11_UP)],
        ..COUNTING
    },
    Definition {
        compute: OnInts(|x| x.a.eq(0).select(-1i64, word(x.a).trailing_zeros().cast())),
        explanation: "Counts the zeros below the lowest set bit; -1 if there is none.",
        spellings: &[short("ffbl_#", &[B32], ALL), short("ctz_i32_#", &[B32], GFX11_UP)],
        ..COUNTING
    },
    Definition {
        compute: OnInts(|x| sign_bits(x.a)),
        explanation: "Counts the top bits that equal the sign; -1 if all do.",
        spellings: &[short("ffbh_#", &[I32], ALL), short("cls_#", &[I32], GFX11_UP)],
        ..COUNTING
    },
    Definition {
        compute: OnInts(|x| popcount(x.a & ones(x.c)) + x.b),
        explanation: "Counts the bits of a mask of lanes 0 to 31 that lie below this lane, and adds the second \
            source. With -1 it gives the lane's number.",
        spellings: &[long("mbcnt_lo_u32_#", &[B32], ALL).short_on(GFX6_7)],
        ..BELOW_LANE
    },
    Definition {
        compute: OnInts(|x| popcount(x.a << 32 & ones(x.c)) + x.b),
        explanation: "Counts the bits of a mask of lanes 32 to 63 that lie below this lane, and adds the second \
            source.",
        spellings: &[long("mbcnt_hi_u32_#", &[B32], ALL).short_on(GFX6_7)],
        ..BELOW_LANE
    },
];

fn word(value: Int) -> Value<u32> {
    value.cast()
}

fn popcount(value: Int) -> Int {
    value.count_ones().cast()
}

/// A mask of the low `count` bits.
fn ones(count: Int) -> Int {
    (Value::new(1i64) << count) - 1
}

/// A `width` of zero gives zero.
fn low_bits(value: Int, width: Int, is_signed: bool) -> Int {
    if !is_signed {
        return value & ones(width);
    }
    one_step("sign_extend", [value, width], |[value, width]| value << (64 - width) >> (64 - width))
}

/// How many bits of a signed word, from the top, equal its sign; -1 if all do.
fn sign_bits(value: Int) -> Int {
    one_step("sign_bits", [value], |[value]| {
        let unlike_sign = word(value ^ value >> 31);
        unlike_sign.eq(0).select(-1i64, unlike_sign.leading_zeros().cast())
    })
}

/// Each bit of the result is the entry of `table` that the same bits of the three sources pick, `a` weighing most.
fn truth_table(table: u8, sources: [Int; 3]) -> Int {
    one_step("table", sources, |[a, b, c]| {
        let literal = |source: Int, wanted: u8| if wanted == 0 { !source } else { source };
        let rows = (0..8).filter(|row| table >> row & 1 == 1);
        rows.fold(Value::new(0), |result, row| result | literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1))
    })
}
