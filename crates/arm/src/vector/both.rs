//! Definitions that NEON and MVE share: one meaning and explanation, with each extension's own syntax.

use super::shapes::same;
use crate::Features;
use crate::isa::{Def, Definition, FloatLane, Inst, IntegerLane, Semantics, Suffix};

pub(crate) const NEON: Def = Def::needs(Features::NEON).shape(same);
pub(crate) const MVE: Def = Def::needs(Features::MVE).shape(same);

pub(crate) const SIZES: &str = "8 16 32";
pub(crate) const INTEGERS: &str = "i8 i16 i32";
pub(crate) const SIGNED: &str = "s8 s16 s32";
pub(crate) const EITHER_SIGN: &str = "s8 s16 s32 u8 u16 u32";
pub(crate) const EITHER_SIGN_TO_64: &str = "s8 s16 s32 s64 u8 u16 u32 u64";
pub(crate) const FLOATS: &str = "f16 f32";

pub(crate) const NEON_UNARY: Def = NEON.forms("Vd, Vm");
pub(crate) const NEON_BINARY: Def = NEON.forms("Vd, Vn?, Vm");
/// The second factor may be one lane of a register, which then multiplies every lane.
pub(crate) const NEON_PRODUCT: Def = NEON.forms("Vd, Vn?, (Vm | Dm[s])").check(no_byte_scalar);
pub(crate) const NEON_ACCUMULATE: Def = NEON_PRODUCT.forms("Vd, Vn, (Vm | Dm[s])");

pub(crate) const MVE_UNARY: Def = MVE.forms("Qd, Qm");
pub(crate) const MVE_BINARY: Def = MVE.forms("Qd, Qn, Qm");
pub(crate) const MVE_SCALAR: Def = MVE.forms("Qd, Qn, Gm");
pub(crate) const MVE_EITHER: Def = MVE.forms("Qd, Qn, (Qm | Gm)");

pub(super) const UNARY: Both = Both(NEON_UNARY, MVE_UNARY);
pub(super) const BINARY: Both = Both(NEON_BINARY, MVE_BINARY);
/// MVE also takes a core register, which stands for every lane of the second operand.
pub(super) const WITH_SCALAR: Both = Both(NEON_BINARY, MVE_EITHER);

/// A partial definition for NEON, and one for MVE.
#[derive(Clone, Copy)]
pub(super) struct Both(pub Def, pub Def);

impl Both {
    pub const fn types(self, types: &'static str) -> Self {
        self.each_types(types, types)
    }

    pub const fn each_types(self, neon: &'static str, mve: &'static str) -> Self {
        Self(self.0.types(neon), self.1.types(mve))
    }

    pub const fn forms(neon: &'static str, mve: &'static str) -> Self {
        Self(NEON.forms(neon), MVE.forms(mve))
    }

    /// NEON gained the instruction in a later architecture.
    pub const fn since(self, version: Features) -> Self {
        Self(later(self.0, version), self.1)
    }

    pub const fn op(self, names: &'static str, run: Semantics, summary: &'static str) -> [Def; 2] {
        [self.0.op(names, run, summary), self.1.op(names, run, summary)]
    }

    pub const fn does(self, names: &'static str, definition: Definition) -> [Def; 2] {
        [self.0.does(names, definition), self.1.does(names, definition)]
    }

    pub const fn lanes(self, names: &'static str, lane: IntegerLane, summary: &'static str) -> [Def; 2] {
        [self.0.lanes(names, lane, summary), self.1.lanes(names, lane, summary)]
    }

    pub const fn floats(self, names: &'static str, lane: FloatLane, summary: &'static str) -> [Def; 2] {
        [self.0.floats(names, lane, summary), self.1.floats(names, lane, summary)]
    }
}

/// What was added to NEON from ARMv8 on takes no condition.
pub(crate) const fn later(def: Def, extension: Features) -> Def {
    def.also_needs(extension).suffix(Suffix::None)
}

pub(crate) fn no_byte_scalar(inst: &Inst) -> Result<(), &'static str> {
    if inst.lane.is_some() && inst.ty.bits == 8 { Err("a scalar factor must have 16 or 32 bits") } else { Ok(()) }
}

/// With 32-bit lanes, MVE would overwrite a source lane that a later beat still needs.
pub(crate) fn no_overlap_of_words(inst: &Inst) -> Result<(), &'static str> {
    match inst.ty.bits == 32 && (inst.d == inst.n || inst.d == inst.m) {
        true => Err("with 32-bit lanes the destination must differ from the sources"),
        false => Ok(()),
    }
}

/// The same, for an instruction that reads across lanes only in its second source.
pub(crate) fn no_overlap_with_rotated(inst: &Inst) -> Result<(), &'static str> {
    no_overlap_of_words(&Inst { n: inst.m, ..*inst })
}
