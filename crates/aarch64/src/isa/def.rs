//! How an instruction is defined: spellings, types, operand forms, feature gate, semantics and explanation, in one
//! constant. A family of instructions shares a partial definition, and each member completes it:
//!
//! ```text
//! const BINARY: Def = BASE.types("w x").forms("Rd, Rn, Rm");
//! BINARY.op("{su}div", divide, "Divides, rounding towards zero. Dividing by zero gives 0.")
//! ```
//!
//! The parser, its error messages, the QEMU oracle and the reference page all work from these constants.
//!
//! # Names
//!
//! A name may hold these, and then stands for each of its spellings:
//!
//! - `{su}` is `s` or `u`, and makes the type signed or unsigned.
//! - `{2}` is `2` for the types of 128 bits, and nothing for the others.
//! - `{s}` sets the flags, `{a}` acquires and `{l}` releases. Each may be left out.
//! - `{bh}` is nothing, or `b` or `h` for a byte or a halfword in a w register.
//! - `{cond}` is a condition, in `test`.
//!
//! # Types
//!
//! A type is a general register (`w x`, or `w:8` for a byte in one), a scalar (`b h s d q`) or an arrangement (`8b` to
//! `2d`). Each form is tried at each type, and its operands are written relative to it.
//!
//! # Forms
//!
//! `a | b` and `(a | b)` are alternatives, and `(a)?` is optional. The rest is punctuation and these:
//!
//! - `Rd` is a register: its class, then the field of `Inst` that takes it (`d e n m a s`). A slot named twice must
//!   hold the same register.
//! - The general classes are `R` of the type's width, `P` that with sp in place of zr, `W`, `X`, `A` x or sp, and `I` w
//!   or x as one element needs.
//! - `V` is the type itself, vector or scalar. `E` is one element of it as a scalar. `B H S D Q` are those scalars.
//! - After `V` or `E`: `.wide` has elements twice as wide, and all 128 bits if it is a vector; `.pair` has them twice
//!   as wide and `.half` half as wide, in the same bits; `.narrow` has as many, half as wide; `.bytes` has the same bits
//!   as bytes; and `.4s` or `.d` is just that.
//! - `Vm[x]` is any lane; `Vm[s]` a multiplier's, in v0 to v15 if it has 16 bits; `Vm[p]` any pair of the type's lanes;
//!   `Vd.d[1]` that very lane; and `Vm.4b[x]` a group.
//! - `Re~d` is different from `d`, and `Re=d+1` the register after it.
//! - `{Vd*3}` is three registers from `d` on, and `{Vd*3[x]}` a lane of each.
//! - `#0..63` and `#0` are immediates, and `#-64..63:bytes` is those times `bytes`. A bound may be the element's `size`,
//!   `bytes` or their `log`, or the type's `lanes` or `total` bytes; then `/2` or `*2`; then `-1`. The first immediate
//!   goes to `imm`, the second to `imm2`, and one that follows a shift to `amount`.
//! - `#add`, `#mask`, `#mov`, `#bits`, `#fp` and `#0.0` are immediates with an encoding: see `Encoding`.
//! - `lsl/lsr/sxtw` is one of those shifts or extensions.
//! - `!`, and operands after `]`, set `indexing`.
//! - `label` and `=value` are an address or a constant, in `imm`. An immediate before a label moves to `imm2`.
//! - `cond` is a condition, and `cond!` any but `al` and `nv`, in `test`.
//! - Any other words, such as `fpcr/fpsr`, stand for one of themselves, whose position goes to `choice`.

use lanestep_arm_common::definitions::{Definition, FloatLane, IntegerLane, Operation};

use super::{Inst, Kind, Semantics};
use crate::Features;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Def {
    /// Spellings, between spaces; the first is the usual one.
    pub names: &'static str,
    /// Between spaces.
    pub types: &'static str,
    /// What the elements are, unless the name says.
    pub kind: Kind,
    /// What those of the sources, or of the result, are instead.
    pub source_kind: Option<Kind>,
    pub result_kind: Option<Kind>,
    pub forms: &'static str,
    /// Float elements of 16 bits add `FULL_FP16`, unless `only_converts`. An arrangement adds `NEON`.
    pub needs: Features,
    pub only_converts: bool,
    /// These three hold whatever the name's `{s}`, `{a}` and `{l}` say.
    pub sets_flags: bool,
    pub acquires: bool,
    pub releases: bool,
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
        Self {
            names: "",
            types: "x",
            kind: Kind::Int,
            source_kind: None,
            result_kind: None,
            forms: "",
            needs,
            only_converts: false,
            sets_flags: false,
            acquires: false,
            releases: false,
            check: |_| Ok(()),
            run: |_, _| {},
            operation: Operation::COPY,
            summary: "",
        }
    }

    pub const fn also_needs(self, more: Features) -> Self {
        Self { needs: self.needs.and(more), ..self }
    }

    pub const fn types(self, types: &'static str) -> Self {
        Self { types, ..self }
    }

    pub const fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub const fn taking(self, kind: Kind) -> Self {
        Self { source_kind: Some(kind), ..self }
    }

    pub const fn giving(self, kind: Kind) -> Self {
        Self { result_kind: Some(kind), ..self }
    }

    /// Says how the lanes of the family's results line up with those of its sources.
    pub const fn shape(self, run: Semantics) -> Self {
        Self { run, ..self }
    }

    pub const fn forms(self, forms: &'static str) -> Self {
        Self { forms, ..self }
    }

    /// It does no arithmetic on halves, so every CPU with floats has it for them.
    pub const fn only_converts(self) -> Self {
        Self { only_converts: true, ..self }
    }

    pub const fn setting_flags(self) -> Self {
        Self { sets_flags: true, ..self }
    }

    pub const fn acquiring(self) -> Self {
        Self { acquires: true, ..self }
    }

    pub const fn releasing(self) -> Self {
        Self { releases: true, ..self }
    }

    pub const fn check(self, check: fn(&Inst) -> Result<(), &'static str>) -> Self {
        Self { check, ..self }
    }

    /// Completes a definition with all that the instruction does.
    pub const fn op(self, names: &'static str, run: Semantics, summary: &'static str) -> Self {
        Self { names, run, summary, ..self }
    }

    /// Completes a definition that has a shape with a lane and a sentence that 32-bit ARM has too.
    pub const fn does(self, names: &'static str, definition: Definition) -> Self {
        Self { names, operation: definition.operation, summary: definition.summary, ..self }
    }

    /// The same with a lane of its own.
    pub const fn lanes(self, names: &'static str, lane: IntegerLane, summary: &'static str) -> Self {
        self.does(names, Definition { operation: Operation::Integer(lane), summary })
    }

    pub const fn floats(self, names: &'static str, lane: FloatLane, summary: &'static str) -> Self {
        self.does(names, Definition { operation: Operation::Float(lane), summary })
    }

    pub const fn copies(self, names: &'static str, summary: &'static str) -> Self {
        self.does(names, Definition { operation: Operation::COPY, summary })
    }
}
