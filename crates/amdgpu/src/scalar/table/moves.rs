//! Copies and selects.

use super::{IN_PLACE, MOVE};
use crate::gpu::ALL;
use crate::scalar::definition::Type::{Flag, I32, Named, Short};
use crate::scalar::definition::{Definition, Inputs, Number};

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition {
        compute: |x| x.a,
        spellings: &[("s_mov_#", ALL)],
        copies: true,
        explanation: "Copies a value.",
        ..MOVE
    },
    Definition {
        compute: |x| x.a,
        spellings: &[("s_movk_#", ALL)],
        types: &[I32],
        sources: &[Short],
        copies: true,
        explanation: "Loads a sign-extended 16-bit constant.",
        ..MOVE
    },
    Definition {
        compute: select,
        spellings: &[("s_cmov_#", ALL)],
        sources: &[Named, Flag],
        explanation: "Copies a value if SCC is set.",
        ..IN_PLACE
    },
    Definition {
        compute: select,
        spellings: &[("s_cmovk_#", ALL)],
        types: &[I32],
        sources: &[Short, Flag],
        explanation: "Loads a 16-bit constant if SCC is set.",
        ..IN_PLACE
    },
    Definition {
        compute: select,
        spellings: &[("s_cselect_#", ALL)],
        sources: &[Named, Named, Flag],
        explanation: "Picks the first source if SCC is set, else the second.",
        ..MOVE
    },
];

fn select(x: &Inputs) -> Number {
    x.c.cast::<bool>().select(x.a, x.b)
}
