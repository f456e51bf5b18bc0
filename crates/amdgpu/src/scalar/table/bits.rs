//! Logic, shifts, fields and counts of bits.

use lanestep_term::Value;

use super::{BINARY, GFX9_UP, GFX11_UP, IN_PLACE, LOGIC, MOVE, UNARY, high, low, pack};
use crate::gpu::ALL;
use crate::scalar::definition::Output::To;
use crate::scalar::definition::Type::{B32, B64, I32, I64, Named, U32, U64};
use crate::scalar::definition::{Definition, Inputs, Number};
use crate::shown::{one_step, unshown};

const SHIFT: Definition = Definition { sources: &[Named, U32], ..LOGIC };
const COUNT: Definition = Definition { output: To(I32), ..UNARY };
const FIND: Definition = Definition { output: To(I32), ..MOVE };

const ONE: Number = Value::new(1);

/// An operation whose result depends on how wide the value is, at the width that the mnemonic names.
macro_rules! at_width {
    ($x:ident, $value:expr, $operation:ident) => {
        match $x.ty.bits() {
            64 => $value.cast::<u64>().$operation().cast::<i128>(),
            _ => $value.cast::<u32>().$operation().cast::<i128>(),
        }
    };
}

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition { compute: |x| !x.a, spellings: &[("s_not_#", ALL)], explanation: "Inverts every bit.", ..UNARY },
    Definition {
        compute: |x| x.a & x.b,
        spellings: &[("s_and_#", ALL)],
        explanation: "Bitwise AND. SCC says whether any bit is left.",
        ..LOGIC
    },
    Definition { compute: |x| x.a | x.b, spellings: &[("s_or_#", ALL)], explanation: "Bitwise OR.", ..LOGIC },
    Definition {
        compute: |x| x.a ^ x.b,
        spellings: &[("s_xor_#", ALL)],
        explanation: "Bitwise exclusive OR.",
        ..LOGIC
    },
    Definition {
        compute: |x| x.a & !x.b,
        spellings: &[("s_andn2_#", ALL), ("s_and_not1_#", GFX11_UP)],
        explanation: "Clears the bits that are set in the second source.",
        ..LOGIC
    },
    Definition {
        compute: |x| x.a | !x.b,
        spellings: &[("s_orn2_#", ALL), ("s_or_not1_#", GFX11_UP)],
        explanation: "Sets the bits that are clear in the second source.",
        ..LOGIC
    },
    Definition {
        compute: |x| !(x.a & x.b),
        spellings: &[("s_nand_#", ALL)],
        explanation: "Bitwise AND, inverted.",
        ..LOGIC
    },
    Definition {
        compute: |x| !(x.a | x.b),
        spellings: &[("s_nor_#", ALL)],
        explanation: "Bitwise OR, inverted.",
        ..LOGIC
    },
    Definition {
        compute: |x| !(x.a ^ x.b),
        spellings: &[("s_xnor_#", ALL)],
        explanation: "Bitwise exclusive OR, inverted.",
        ..LOGIC
    },
    Definition {
        compute: |x| x.a << x.position(x.b),
        spellings: &[("s_lshl_#", ALL)],
        explanation: "Shifts left.",
        ..SHIFT
    },
    Definition {
        compute: |x| x.a >> x.position(x.b),
        spellings: &[("s_lshr_#", ALL)],
        explanation: "Shifts right, filling with zeros.",
        ..SHIFT
    },
    Definition {
        compute: |x| x.a >> x.position(x.b),
        spellings: &[("s_ashr_#", ALL)],
        types: &[I32, I64],
        explanation: "Shifts right, filling with the sign bit.",
        ..SHIFT
    },
    Definition {
        compute: extract_field,
        spellings: &[("s_bfe_#", ALL)],
        types: &[U32, I32, U64, I64],
        explanation: "Extracts a bit field. The second source has its position in the low bits and its width from bit \
                      16.",
        ..SHIFT
    },
    Definition {
        compute: |x| ((ONE << x.position(x.a)) - 1) << x.position(x.b),
        spellings: &[("s_bfm_#", ALL)],
        sources: &[U32, U32],
        explanation: "Makes a mask of a given width at a given position.",
        ..MOVE
    },
    Definition {
        compute: |x| x.a.sign_extend(8).named("sext8", [x.a]),
        spellings: &[("s_sext_#_i8", ALL)],
        types: &[I32],
        explanation: "Sign-extends the low byte.",
        ..MOVE
    },
    Definition {
        compute: |x| x.a.sign_extend(16).named("sext16", [x.a]),
        spellings: &[("s_sext_#_i16", ALL)],
        types: &[I32],
        explanation: "Sign-extends the low half.",
        ..MOVE
    },
    Definition {
        compute: |x| pack(low(x.a), low(x.b)),
        spellings: &[("s_pack_ll_#_b16", GFX9_UP)],
        types: &[B32],
        explanation: "Packs the low halves of both sources.",
        ..BINARY
    },
    Definition {
        compute: |x| pack(low(x.a), high(x.b)),
        spellings: &[("s_pack_lh_#_b16", GFX9_UP)],
        types: &[B32],
        explanation: "Packs the first source's low half and the second's high half.",
        ..BINARY
    },
    Definition {
        compute: |x| pack(high(x.a), low(x.b)),
        spellings: &[("s_pack_hl_#_b16", GFX11_UP)],
        types: &[B32],
        explanation: "Packs the first source's high half and the second's low half.",
        ..BINARY
    },
    Definition {
        compute: |x| pack(high(x.a), high(x.b)),
        spellings: &[("s_pack_hh_#_b16", GFX9_UP)],
        types: &[B32],
        explanation: "Packs the high halves of both sources.",
        ..BINARY
    },
    Definition {
        compute: |x| at_width!(x, x.a, reverse_bits),
        spellings: &[("s_brev_#", ALL)],
        explanation: "Reverses the order of the bits.",
        ..MOVE
    },
    Definition {
        compute: |x| x.b & !(ONE << x.position(x.a)),
        spellings: &[("s_bitset0_#", ALL)],
        sources: &[U32],
        explanation: "Clears one bit in place.",
        ..IN_PLACE
    },
    Definition {
        compute: |x| x.b | ONE << x.position(x.a),
        spellings: &[("s_bitset1_#", ALL)],
        sources: &[U32],
        explanation: "Sets one bit in place.",
        ..IN_PLACE
    },
    Definition {
        compute: |x| gather(32, 2, |bit| x.a.bit(bit)).named("replicate", [x.a]),
        spellings: &[("s_bitreplicate_#_b32", GFX9_UP)],
        types: &[B64],
        sources: &[B32],
        explanation: "Writes each bit twice.",
        ..MOVE
    },
    Definition {
        compute: |x| gather(16, 4, |quad| has_any(x.a, quad)).named("whole_quads", [x.a]),
        spellings: &[("s_wqm_#", ALL)],
        explanation: "Sets all four bits of each group of four that has any set.",
        ..UNARY
    },
    Definition {
        compute: |x| gather(16, 1, |quad| has_any(x.a, quad)).named("quad_mask", [x.a]),
        spellings: &[("s_quadmask_#", ALL)],
        explanation: "Makes one bit of each group of four, set if any of them is.",
        ..UNARY
    },
    Definition {
        compute: |x| at_width!(x, !x.a, count_ones),
        spellings: &[("s_bcnt0_i32_#", ALL)],
        explanation: "Counts the bits that are clear.",
        ..COUNT
    },
    Definition {
        compute: |x| at_width!(x, x.a, count_ones),
        spellings: &[("s_bcnt1_i32_#", ALL)],
        explanation: "Counts the bits that are set.",
        ..COUNT
    },
    Definition {
        compute: |x| found(x, at_width!(x, !x.a, trailing_zeros)),
        spellings: &[("s_ff0_i32_#", ALL.except(GFX11_UP))],
        explanation: "Finds the lowest clear bit, or -1.",
        ..FIND
    },
    Definition {
        compute: |x| found(x, at_width!(x, x.a, trailing_zeros)),
        spellings: &[("s_ff1_i32_#", ALL), ("s_ctz_i32_#", GFX11_UP)],
        explanation: "Finds the lowest set bit, or -1.",
        ..FIND
    },
    Definition {
        compute: leading_zeros,
        spellings: &[("s_flbit_i32_#", ALL), ("s_clz_i32_u32", GFX11_UP)],
        types: &[B32],
        explanation: "Counts the leading zeros; -1 for zero.",
        ..FIND
    },
    Definition {
        compute: leading_zeros,
        spellings: &[("s_flbit_i32_#", ALL), ("s_clz_i32_u64", GFX11_UP)],
        types: &[B64],
        explanation: "Counts the leading zeros; -1 for zero.",
        ..FIND
    },
    Definition {
        compute: leading_signs,
        spellings: &[("s_flbit_#", ALL), ("s_cls_#", GFX11_UP)],
        types: &[I32],
        explanation: "Counts the leading bits that equal the sign; -1 if all do.",
        ..FIND
    },
    Definition {
        compute: leading_signs,
        spellings: &[("s_flbit_i32_#", ALL), ("s_cls_i32_#", GFX11_UP)],
        types: &[I64],
        explanation: "Counts the leading bits that equal the sign; -1 if all do.",
        ..FIND
    },
];

/// A field that runs past the top of `a` is filled out with zeros, or with its sign.
fn extract_field(x: &Inputs) -> Number {
    one_step("field", [x.a, x.b], |[a, b]| {
        let unused = i128::from(i128::BITS) - b.field(16, 7);
        let on_top = a >> x.position(b) << unused;
        if x.ty.is_signed() { on_top >> unused } else { (on_top.cast::<u128>() >> unused).cast() }
    })
}

/// `count` groups of `width` bits, each all set or all clear.
fn gather(count: u32, width: u32, is_set: impl Fn(u32) -> Value<bool>) -> Number {
    let group = |index: u32| unshown(is_set(index)).select::<u64>((1 << width) - 1, 0) << (width * index);
    (0..count).map(group).fold(Value::new(0), |all, group| all | group).cast()
}

fn has_any(mask: Number, quad: u32) -> Value<bool> {
    mask.field(4 * quad, 4).ne(0)
}

/// A search's result, or -1 if it ran past the last bit.
fn found(x: &Inputs, position: Number) -> Number {
    position.lt(i128::from(x.ty.bits())).pick(|| position, || Value::new(-1))
}

fn leading_zeros(x: &Inputs) -> Number {
    found(x, at_width!(x, x.a, leading_zeros))
}

fn leading_signs(x: &Inputs) -> Number {
    found(x, at_width!(x, x.a.lt(0).select(!x.a, x.a), leading_zeros).named("cls", [x.a]))
}
