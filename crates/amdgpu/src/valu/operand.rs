//! Decoded sources and destinations. Whatever picks part of a register (`op_sel`, SDWA, `.h`, packing) is a [`Field`].

use lanestep_bits::lane::mask;
use lanestep_term::Value;

use super::inputs::Int;
use super::types::Type;
use crate::register::Registers;
use crate::syntax::Status;
use crate::wave::Wave;

/// The bits of an operand's registers that an instruction uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Field {
    pub offset: u8,
    pub width: u8,
}

impl Field {
    pub const fn low(width: u8) -> Field {
        Field { offset: 0, width }
    }

    /// The low or the high one of two elements.
    pub const fn element(width: u8, high: bool) -> Field {
        Field { offset: if high { width } else { 0 }, width }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Registers(Registers),
    /// The lane's bit of the mask in these SGPRs.
    Mask(Registers),
    Status(Status),
    Constant(u64),
    LaneId,
}

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub origin: Origin,
    pub ty: Type,
    /// No wider than the type.
    pub field: Field,
    pub sext: bool,
    pub abs: bool,
    pub neg: bool,
}

impl Source {
    pub fn new(origin: Origin, ty: Type) -> Source {
        Source { origin, ty, field: Field::low(ty.bits()), sext: false, abs: false, neg: false }
    }

    pub fn registers(&self) -> Option<Registers> {
        match self.origin {
            Origin::Registers(registers) | Origin::Mask(registers) => Some(registers),
            _ => None,
        }
    }

    pub fn is_vector(&self) -> bool {
        self.registers().is_some_and(|registers| registers.vector)
    }

    /// Whether every lane reads the same.
    pub fn is_uniform(&self) -> bool {
        !self.is_vector() && !matches!(self.origin, Origin::Mask(_) | Origin::LaneId)
    }

    /// What the operand holds for a lane.
    #[inline]
    pub fn raw(&self, wave: &Wave, lane: u32) -> Value<u64> {
        match self.origin {
            Origin::Registers(registers) => wave.read(registers, lane as usize),
            Origin::Mask(registers) => match wave.one_lane() {
                None => wave.read_mask(registers.first) >> lane,
                Some(one) => one.bit(wave.read_mask(registers.first)).cast(),
            },
            Origin::Status(status) => wave.read_status(status, self.ty.words()),
            Origin::Constant(bits) => Value::new(bits),
            Origin::LaneId => wave.lane_number(lane).cast(),
        }
    }

    /// What turns that into the input: it picks the field, applies the modifiers, and extends by the type. Its masks
    /// are worked out first, so that a loop over it has no branch.
    #[inline(always)]
    pub fn interpreter(&self) -> impl Fn(Value<u64>) -> Int + use<> {
        let (offset, width, bits) = (self.field.offset, u32::from(self.field.width), u32::from(self.ty.bits()));
        let from_sign_up = u64::MAX << (bits - 1);
        let kept = mask(width) & if self.abs { !from_sign_up } else { u64::MAX };
        let signed_width = if self.sext { width } else { bits };
        let flipped = if self.neg { from_sign_up } else { 0 };
        let range = if self.ty.is_signed() { u64::MAX } else { mask(bits) };
        move |raw| (((raw >> offset & kept).sign_extend(signed_width) ^ flipped) & range).cast()
    }

    pub fn lane(&self, wave: &Wave, lane: u32) -> Int {
        self.interpreter()(self.raw(wave, lane))
    }
}

/// What becomes of the bits of a destination register outside the field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    Zeroed,
    /// Above the field, copies of its top bit; below it, zeros.
    SignFilled,
    Kept,
}

#[derive(Clone, Copy)]
pub(super) struct Destination {
    pub registers: Registers,
    pub ty: Type,
    pub field: Field,
    pub rest: Rest,
}

impl Destination {
    /// What gives a lane of its registers from the result and the old value. Likewise, it has no branch.
    #[inline(always)]
    pub fn merger(&self) -> impl Fn(Int, Value<u64>) -> Value<u64> + use<> {
        let (offset, width) = (self.field.offset, u32::from(self.field.width));
        let used = mask(width.min(self.ty.bits().into()));
        let signed_width = if self.rest == Rest::SignFilled { width } else { u64::BITS };
        let kept = if self.rest == Rest::Kept { !(mask(width) << offset) } else { 0 };
        move |result, old| (result.cast::<u64>() & used).sign_extend(signed_width) << offset | old & kept
    }

    pub fn write_lane(&self, wave: &mut Wave, lane: usize, result: Int) {
        // Nothing of an SGPR is kept.
        let old = if self.registers.vector { wave.read(self.registers, lane) } else { Value::new(0) };
        wave.write(self.registers, lane, self.merger()(result, old));
    }
}
