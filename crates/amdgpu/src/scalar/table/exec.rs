//! The instructions that combine a source, `a`, with EXEC, `b`, and so choose the lanes that run.

use super::{GFX9_UP, GFX11_UP, UNARY};
use crate::gpu::ALL;
use crate::scalar::definition::Definition;
use crate::scalar::definition::Output::{SaveExec, WriteExec};

const SAVE: Definition = Definition { output: SaveExec, ..UNARY };
const WRITE: Definition = Definition { output: WriteExec, ..UNARY };

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition {
        compute: |x| x.a & x.b,
        spellings: &[("s_and_saveexec_#", ALL)],
        explanation: "Saves EXEC, then keeps only the lanes that are also in the source: the start of an `if`.",
        ..SAVE
    },
    Definition {
        compute: |x| x.a | x.b,
        spellings: &[("s_or_saveexec_#", ALL)],
        explanation: "Saves EXEC, then switches on the lanes in the source too.",
        ..SAVE
    },
    Definition {
        compute: |x| x.a ^ x.b,
        spellings: &[("s_xor_saveexec_#", ALL)],
        explanation: "Saves EXEC, then flips the lanes in the source.",
        ..SAVE
    },
    Definition {
        compute: |x| x.a & !x.b,
        spellings: &[("s_andn2_saveexec_#", ALL), ("s_and_not1_saveexec_#", GFX11_UP)],
        explanation: "Saves EXEC, then runs the source's lanes that were off: the start of an `else`.",
        ..SAVE
    },
    Definition {
        compute: |x| x.a | !x.b,
        spellings: &[("s_orn2_saveexec_#", ALL), ("s_or_not1_saveexec_#", GFX11_UP)],
        explanation: "Saves EXEC, then runs the source's lanes and those that were off.",
        ..SAVE
    },
    Definition {
        compute: |x| !x.a & x.b,
        spellings: &[("s_andn1_saveexec_#", GFX9_UP), ("s_and_not0_saveexec_#", GFX11_UP)],
        explanation: "Saves EXEC, then switches off the lanes in the source.",
        ..SAVE
    },
    Definition {
        compute: |x| !x.a | x.b,
        spellings: &[("s_orn1_saveexec_#", GFX9_UP), ("s_or_not0_saveexec_#", GFX11_UP)],
        explanation: "Saves EXEC, then switches on the lanes that are not in the source.",
        ..SAVE
    },
    Definition {
        compute: |x| !(x.a & x.b),
        spellings: &[("s_nand_saveexec_#", ALL)],
        explanation: "Saves EXEC, then runs the lanes that are not in both it and the source.",
        ..SAVE
    },
    Definition {
        compute: |x| !(x.a | x.b),
        spellings: &[("s_nor_saveexec_#", ALL)],
        explanation: "Saves EXEC, then runs the lanes that are in neither it nor the source.",
        ..SAVE
    },
    Definition {
        compute: |x| !(x.a ^ x.b),
        spellings: &[("s_xnor_saveexec_#", ALL)],
        explanation: "Saves EXEC, then runs the lanes in which it and the source agree.",
        ..SAVE
    },
    Definition {
        compute: |x| !x.a & x.b,
        spellings: &[("s_andn1_wrexec_#", GFX9_UP), ("s_and_not0_wrexec_#", GFX11_UP)],
        explanation: "Switches off the lanes in the source, and copies the new EXEC.",
        ..WRITE
    },
    Definition {
        compute: |x| x.a & !x.b,
        spellings: &[("s_andn2_wrexec_#", GFX9_UP), ("s_and_not1_wrexec_#", GFX11_UP)],
        explanation: "Runs the source's lanes that were off, and copies the new EXEC.",
        ..WRITE
    },
];
