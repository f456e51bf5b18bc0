//! How an instruction is defined: spellings, types, operand forms, feature gate, semantics and explanation, in
//! one constant. A family of instructions shares a partial definition, and each member completes it:
//!
//! ```text
//! const LONG: Def = NEON.shape(long).types("s8 s16 s32").forms("Qd, Dn, Dm");
//! LONG.does("vabal", ADD_DISTANCE_LONG)
//! MVE_BINARY.lanes("vmulh", |x| x.high(x.n() * x.m()), "Multiplies each pair of lanes and keeps the high half.")
//! BINARY.op("eor", |cpu, i| logic(cpu, i, |n, m| n ^ m), "Flips the bits that are set in the second source.")
//! ```
//!
//! The parser, its error messages, the QEMU oracle and the reference page all work from these constants. The semantics
//! are written over [`lanestep_term::Value`]s, so the same lines also give the formula in the picture, the lanes that
//! are read and written, where the instruction may go next, and its terms.
//!
//! # Forms
//!
//! `a | b` and `(a | b)` are alternatives, and `(a)?` is optional. The rest is punctuation and these:
//!
//! - `Rd` is a register: its class, then the field of `Inst` that takes it (`d e n m a s`). A slot named twice must
//!   hold the same register.
//! - The classes are `R` r0 to lr, `P` pc too, `L` r0 to r7, `G` not sp or pc, `Z` that or zr, `E` even, `O` odd, `K`
//!   sp, `S`, `D` and `Q`; `V` all D or all Q; and `F` D for a 64-bit type, else S.
//! - `Rn?` may be left out with its comma, and is then the same as `d`.
//! - `Dm<8` is below 8; `Qm~d` different from `d`; `Ln=d` the same as `d`; `Re=d+1` the register after `d`; and `±Rm`
//!   has a sign.
//! - `Dm[x]` is a lane of the first type; `Dm[x32]` one of 32 bits; `Dm[s]` a multiplier's scalar (d0 to d7 for 16
//!   bits, else to d15); and `Qd[2]` that very lane.
//! - `#0..255`, `#-508..508*4` and `#0` are immediates, with a step. A bound may be `size` or `lanes` (of the first
//!   type), then `/2` or `*2`, then `-1`. The first goes to `imm`, the second to `imm2`.
//! - `#mod`, `#fp`, `#vmov` and so on are immediates with an encoding: see `Encoding`.
//! - `lsl #0..31`, `asr Rs`, `rrx` and `uxtw #2` are shifts.
//! - `{R}`, `{L}` and `{L+lr}` are any set of core registers; `{S}` and `{D}` any run of those.
//! - `{D*3}` and `{Q*4}` are that many registers; `{D*3/2}` every second one; `{D*2[x]}` a lane of each; and `{D*2[]}`
//!   all lanes.
//! - `[Rn(:64 | :size*2)?]` is an address with an alignment qualifier. `!` and operands after `]` set `indexing`.
//! - `label` and `=value` are an address or a constant, in `imm`.
//! - `cond` is a condition, and `cond:eq/ne` one of these, in `test`.
//! - Any other word, such as `fpscr` or `lr`, stands for itself.
//! - `@arm` and `@thumb` match only in that state; `@s` and `@!s` only with, or without, the `s` suffix.

use super::{Definition, FloatLane, Inst, IntegerLane, Operation, Semantics};
use crate::Features;

/// Which suffixes a mnemonic takes, besides types and `.w`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suffix {
    /// A condition.
    Condition,
    /// `s` and a condition.
    FlagsAndCondition,
    /// A condition in Thumb state only, as NEON takes.
    ThumbCondition,
    /// `t` or `e`, inside a VPT block. The instruction also obeys tail predication.
    Predicate,
    /// A then-else pattern that opens an IT block.
    OpensIt,
    /// A then-else pattern that opens a VPT block.
    OpensVpt,
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Def {
    /// Spellings, between spaces; the first is the usual one.
    pub names: &'static str,
    /// Type suffixes, between spaces: `i8 i16`, or `f32.s32` for two. `-` is none and `*` is any or none.
    pub types: &'static str,
    pub forms: &'static str,
    /// The forms with a 16-bit Thumb encoding, which are all that a Thumb-1 CPU has.
    pub narrow_forms: &'static str,
    /// Whether a Thumb-1 CPU with the needed features has the 32-bit forms too.
    pub baseline: bool,
    /// A float type adds what it needs: `MVE_FP` to `MVE`; else `FP64`, or `FULL_FP16` unless `FP16` is here.
    pub needs: Features,
    /// What Thumb state needs, where that differs.
    pub thumb_needs: Option<Features>,
    pub suffix: Suffix,
    /// Refuses operands that the forms cannot rule out.
    pub check: fn(&Inst) -> Result<(), &'static str>,
    pub run: Semantics,
    /// What `run` computes in each lane, if it is a shape.
    pub operation: Operation,
    /// One sentence on what the instruction does.
    pub summary: &'static str,
}

impl Def {
    /// Starts a family.
    pub const fn needs(needs: Features) -> Self {
        let suffix = if needs.has(Features::MVE) || needs.has(Features::MVE_FP) {
            Suffix::Predicate
        } else if needs.has(Features::NEON) {
            Suffix::ThumbCondition
        } else {
            Suffix::Condition
        };
        Self {
            names: "",
            types: "-",
            forms: "",
            narrow_forms: "",
            baseline: false,
            needs,
            thumb_needs: None,
            suffix,
            check: |_| Ok(()),
            run: |_, _| {},
            operation: Operation::COPY,
            summary: "",
        }
    }

    pub const fn also_needs(self, more: Features) -> Self {
        Self { needs: self.needs.and(more), ..self }
    }

    pub const fn in_thumb_needs(self, needs: Features) -> Self {
        Self { thumb_needs: Some(needs), ..self }
    }

    pub const fn types(self, types: &'static str) -> Self {
        Self { types, ..self }
    }

    pub const fn forms(self, forms: &'static str) -> Self {
        Self { forms, ..self }
    }

    pub const fn narrow(self, narrow_forms: &'static str) -> Self {
        Self { narrow_forms, ..self }
    }

    pub const fn baseline(self) -> Self {
        Self { baseline: true, ..self }
    }

    pub const fn suffix(self, suffix: Suffix) -> Self {
        Self { suffix, ..self }
    }

    /// Says how the lanes of the family's results line up with those of its sources.
    pub const fn shape(self, run: Semantics) -> Self {
        Self { run, ..self }
    }

    pub const fn check(self, check: fn(&Inst) -> Result<(), &'static str>) -> Self {
        Self { check, ..self }
    }

    /// Completes a definition with all that the instruction does.
    pub const fn op(self, names: &'static str, run: Semantics, summary: &'static str) -> Self {
        Self { names, run, summary, ..self }
    }

    /// Completes a definition that has a shape with a lane and a sentence that AArch64 has too.
    pub const fn does(self, names: &'static str, Definition { operation, summary }: Definition) -> Self {
        Self { names, operation, summary, ..self }
    }

    /// The same with a lane of its own.
    pub const fn lanes(self, names: &'static str, lane: IntegerLane, summary: &'static str) -> Self {
        Self { names, operation: Operation::Integer(lane), summary, ..self }
    }

    /// The same for a lane of floats.
    pub const fn floats(self, names: &'static str, lane: FloatLane, summary: &'static str) -> Self {
        Self { names, operation: Operation::Float(lane), summary, ..self }
    }
}
