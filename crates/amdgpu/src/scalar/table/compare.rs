//! Compares of integers, whose only result is SCC.

use super::{BITS, COMPARE};
use crate::gpu::{ALL, GFX8, GFX12, Gpus};
use crate::scalar::definition::Type::{Named, Short, U32, U64};
use crate::scalar::definition::{Definition, Number};

const COMPARE_SHORT: Definition = Definition { sources: &[Named, Short], ..COMPARE };
const TEST: Definition = Definition { types: BITS, sources: &[Named, U32], ..COMPARE };

const GFX8_UP: Gpus = GFX8.onward();
const BEFORE_GFX12: Gpus = ALL.except(GFX12);

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition {
        compute: |x| x.a.eq(x.b).cast(),
        spellings: &[("s_cmp_eq_#", ALL)],
        explanation: "Sets SCC if the sources are equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.ne(x.b).cast(),
        spellings: &[("s_cmp_lg_#", ALL)],
        explanation: "Sets SCC if the sources differ.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.eq(x.b).cast(),
        spellings: &[("s_cmp_eq_#", GFX8_UP)],
        types: &[U64],
        explanation: "Sets SCC if the sources are equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.ne(x.b).cast(),
        spellings: &[("s_cmp_lg_#", GFX8_UP)],
        types: &[U64],
        explanation: "Sets SCC if the sources differ.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.gt(x.b).cast(),
        spellings: &[("s_cmp_gt_#", ALL)],
        explanation: "Sets SCC if the first source is greater.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.ge(x.b).cast(),
        spellings: &[("s_cmp_ge_#", ALL)],
        explanation: "Sets SCC if the first source is greater or equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.lt(x.b).cast(),
        spellings: &[("s_cmp_lt_#", ALL)],
        explanation: "Sets SCC if the first source is less.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.le(x.b).cast(),
        spellings: &[("s_cmp_le_#", ALL)],
        explanation: "Sets SCC if the first source is less or equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| x.a.eq(x.b).cast(),
        spellings: &[("s_cmpk_eq_#", BEFORE_GFX12)],
        explanation: "Sets SCC if the register equals a 16-bit constant.",
        ..COMPARE_SHORT
    },
    Definition {
        compute: |x| x.a.ne(x.b).cast(),
        spellings: &[("s_cmpk_lg_#", BEFORE_GFX12)],
        explanation: "Sets SCC if the register differs from a 16-bit constant.",
        ..COMPARE_SHORT
    },
    Definition {
        compute: |x| x.a.gt(x.b).cast(),
        spellings: &[("s_cmpk_gt_#", BEFORE_GFX12)],
        explanation: "Sets SCC if the register is above a 16-bit constant.",
        ..COMPARE_SHORT
    },
    Definition {
        compute: |x| x.a.ge(x.b).cast(),
        spellings: &[("s_cmpk_ge_#", BEFORE_GFX12)],
        explanation: "Sets SCC if the register is at least a 16-bit constant.",
        ..COMPARE_SHORT
    },
    Definition {
        compute: |x| x.a.lt(x.b).cast(),
        spellings: &[("s_cmpk_lt_#", BEFORE_GFX12)],
        explanation: "Sets SCC if the register is below a 16-bit constant.",
        ..COMPARE_SHORT
    },
    Definition {
        compute: |x| x.a.le(x.b).cast(),
        spellings: &[("s_cmpk_le_#", BEFORE_GFX12)],
        explanation: "Sets SCC if the register is at most a 16-bit constant.",
        ..COMPARE_SHORT
    },
    Definition {
        compute: |x| bit(x.a, x.position(x.b)).eq(0).cast(),
        spellings: &[("s_bitcmp0_#", ALL)],
        explanation: "Sets SCC if one bit is clear.",
        ..TEST
    },
    Definition {
        compute: |x| bit(x.a, x.position(x.b)).eq(1).cast(),
        spellings: &[("s_bitcmp1_#", ALL)],
        explanation: "Sets SCC if one bit is set.",
        ..TEST
    },
];

fn bit(value: Number, position: Number) -> Number {
    (value >> position & 1).named("bit", [value, position])
}
