//! Decoded sources and destinations. Whatever picks part of a register (`op_sel`, SDWA, `.h`, packing) is one [`Field`].

use std::ops::Range;

use lanestep_bits::lane::{mask, sign_extend};

use super::types::Type;
use crate::register::Registers;
use crate::syntax::Status;
use crate::wave::{Row, Wave};

/// One value for each lane, extended to 64 bits by its type.
pub(super) type Column = [i64; 64];

/// The shortest run of lanes that holds all of `active`.
#[inline]
pub(super) fn span(active: u64) -> Range<usize> {
    let end = 64 - active.leading_zeros() as usize;
    (active.trailing_zeros() as usize).min(end)..end
}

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

    /// Turns what the registers hold into the input: picks the field, applies the modifiers and extends, branch-free.
    #[inline]
    pub fn interpreter(&self) -> impl Fn(u64) -> i64 + use<> {
        let Field { offset, width } = self.field;
        let bit = |on: bool, width: u8| u64::from(on) << (width - 1);
        let bits = self.ty.bits();
        let kept = mask(width.into()) & !bit(self.abs, bits);
        let sign = bit(self.sext || self.ty.is_signed() && width == bits, width);
        let flipped = sign ^ bit(self.neg, bits);
        let range = if self.ty.is_signed() { u64::MAX } else { mask(bits.into()) };
        move |raw| ((raw >> offset & kept ^ flipped).wrapping_sub(sign) & range) as i64
    }

    #[inline]
    pub fn lane(&self, wave: &Wave, lane: u32) -> i64 {
        self.interpreter()(match self.origin {
            Origin::Registers(registers) => wave.value(registers, lane as usize),
            Origin::Mask(registers) => wave.mask(registers.first) >> lane,
            Origin::Status(status) => wave.status(status, self.ty.words()),
            Origin::Constant(bits) => bits,
            Origin::LaneId => lane.into(),
        })
    }

    /// Whether the lanes in `active`, of which there is at least one, read the same just now.
    #[inline]
    pub fn agrees_in(&self, wave: &Wave, active: u64) -> bool {
        match self.origin {
            Origin::Registers(registers) if registers.vector => registers.indices().all(|vgpr| {
                let words = &wave.vgpr(vgpr)[span(active)];
                words.first() == words.last()
                    && words.iter().fold(0, |differing, word| differing | word ^ words[0]) == 0
            }),
            Origin::Mask(registers) => [0, active].contains(&(wave.mask(registers.first) & active)),
            origin => origin != Origin::LaneId,
        }
    }

    /// Reads at least the lanes in `active`.
    pub fn read(&self, wave: &Wave, active: u64, column: &mut Column) {
        let lanes = span(active);
        let values = &mut column[lanes.clone()];
        match self.origin {
            Origin::Registers(Registers { vector: true, first, count }) => {
                let low = values.iter_mut().zip(&wave.vgpr(first)[lanes.clone()]);
                if count == 1 {
                    low.for_each(|(value, &low)| *value = low.into());
                } else {
                    let both = low.zip(&wave.vgpr(first + 1)[lanes]);
                    both.for_each(|((value, &low), &high)| *value = i64::from(high) << 32 | i64::from(low));
                }
                let is_whole = self.field == Field::low(32 * count) && !(self.abs || self.neg);
                if !is_whole || self.ty == Type::I32 {
                    let interpret = self.interpreter();
                    values.iter_mut().for_each(|value| *value = interpret(*value as u64));
                }
            }
            Origin::Mask(registers) => {
                let bits = wave.mask(registers.first);
                values.iter_mut().zip(lanes).for_each(|(value, lane)| *value = (bits >> lane & 1) as i64);
            }
            Origin::LaneId => values.iter_mut().zip(lanes).for_each(|(value, lane)| *value = lane as i64),
            _ => values.fill(self.lane(wave, 0)),
        }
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
    /// Writes the lanes in `active`. `row` is scratch.
    pub fn write(&self, wave: &mut Wave, results: &Column, active: u64, row: &mut Row) {
        let Registers { vector, first, count } = self.registers;
        if !vector {
            return wave.set_sgpr(first, self.merge(results[0], 0));
        }
        let lanes = span(active);
        let results = &results[lanes.clone()];
        if self.field == Field::low(32 * count) && self.ty.bits() >= 32 {
            for word in 0..count {
                let words = row[lanes.clone()].iter_mut().zip(results);
                words.for_each(|(slot, result)| *slot = (*result as u64 >> (32 * word)) as u32);
                wave.set_vgpr(first + u16::from(word), row, active);
            }
        } else {
            let words = row[lanes.clone()].iter_mut().zip(results).zip(&wave.vgpr(first)[lanes]);
            words.for_each(|((slot, &result), &old)| *slot = self.merge(result, old));
            wave.set_vgpr(first, row, active);
        }
    }

    #[inline]
    fn merge(&self, result: i64, old: u32) -> u32 {
        let Field { offset, width } = self.field;
        let value = result as u64 & mask(width.min(self.ty.bits()).into());
        (match self.rest {
            Rest::Zeroed => value << offset,
            Rest::SignFilled => (sign_extend(value, width.into()) as u64) << offset,
            Rest::Kept => value << offset | u64::from(old) & !(mask(width.into()) << offset),
        }) as u32
    }
}
