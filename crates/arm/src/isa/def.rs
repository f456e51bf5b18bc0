//! How an instruction is defined: spellings, types, operand forms, feature gate, semantics and explanation, in
//! one constant. A family of instructions shares a partial definition, and each member completes it:
//!
//! ```text
//! const ACCUMULATE: Def = Def::needs(Features::NEON).types("s8 s16 s32 s64").forms("Vd, Vm?, #1..size");
//! ACCUMULATE.op("vsra", |cpu, i| ..., "Shifts each lane right and adds it to the destination.", "d + (m >> imm)")
//! ```
//!
//! The parser, its error messages, the QEMU oracle and the reference page all work from these constants.
//!
//! # Forms
//!
//! `a | b` and `(a | b)` are alternatives, and `(a)?` is optional. The rest is punctuation and these:
//!
//! | Written | Matches |
//! |---|---|
//! | `Rd` | A register: its class, then the field of `Inst` that takes it (`d e n m a s`). A slot named twice must hold the same register. |
//! | classes | `R` r0 to lr, `P` pc too, `L` r0 to r7, `G` not sp or pc, `Z` that or zr, `E` even, `O` odd, `K` sp, `S`, `D`, `Q`; `V` all D or all Q; `F` D for a 64-bit type, else S. |
//! | `Rn?` | May be left out with its comma, and is then the same as `d`. |
//! | `Dm<8`, `Qm~d`, `Ln=d`, `Re=d+1`, `±Rm` | Below 8; different from `d`; the same as `d`; the register after `d`; with a sign. |
//! | `Dm[x]`, `Dm[x32]`, `Dm[s]`, `Qd[2]` | A lane of the first type; of 32 bits; a multiplier's scalar (d0 to d7 for 16 bits, else to d15); that very lane. |
//! | `#0..255`, `#-508..508*4`, `#0` | An immediate, with a step. A bound may be `size` or `lanes` (of the first type), then `/2` or `*2`, then `-1`. The first goes to `imm`, the second to `imm2`. |
//! | `#mod`, `#fp`, `#vmov`... | An immediate with an encoding: see `Encoding`. |
//! | `lsl #0..31`, `asr Rs`, `rrx`, `uxtw #2` | A shift. |
//! | `{R}`, `{L}`, `{L+lr}`, `{S}`, `{D}` | Any set of core registers; any run of S or D registers. |
//! | `{D*3}`, `{D*3/2}`, `{D*2[x]}`, `{D*2[]}`, `{Q*4}` | That many registers; every second one; a lane of each; all lanes. |
//! | `[Rn(:64 \| :size*2)?]`, `!` | An address with an alignment qualifier. `!` and operands after `]` set `indexing`. |
//! | `label`, `=value` | An address or a constant, in `imm`. |
//! | `cond`, `cond:eq/ne` | A condition, or one of these, in `test`. |
//! | `fpscr`, `lr` | Any other word stands for itself. |
//! | `@arm`, `@thumb`, `@s`, `@!s` | Only in that state; only with, or without, the `s` suffix. |

use super::{Inst, Semantics};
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

/// How an instruction leaves the straight line, for the debugger and the oracle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// To the next instruction, unless it writes pc as an ordinary register.
    Next,
    Branch,
    Call,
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
    pub flow: Flow,
    /// Refuses operands that the forms cannot rule out.
    pub check: fn(&Inst) -> Result<(), &'static str>,
    pub run: Semantics,
    /// One sentence on what the instruction does.
    pub summary: &'static str,
    /// What one lane of the result is, in terms of the slots: `d + (m >> imm)`. Empty where no sum says it.
    pub formula: &'static str,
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
            flow: Flow::Next,
            check: |_| Ok(()),
            run: |_, _| {},
            summary: "",
            formula: "",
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

    pub const fn flow(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    pub const fn check(self, check: fn(&Inst) -> Result<(), &'static str>) -> Self {
        Self { check, ..self }
    }

    /// Completes a definition.
    pub const fn op(self, names: &'static str, run: Semantics, summary: &'static str, formula: &'static str) -> Self {
        Self { names, run, summary, formula, ..self }
    }
}
