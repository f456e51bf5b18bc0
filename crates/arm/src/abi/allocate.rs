//! Hands out argument registers and stack slots to legal values, in order.

use lanestep_arm_common::convention::StackSlots;

use super::legalise::{Kind, Part};
use super::{Argument, Location, Piece};

/// A legal value of one argument.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub part: Part,
    /// The argument's leaf that is lane 0 of the scalar or vector that `part` is from.
    pub first_leaf: usize,
    pub doubleword_aligned: bool,
    pub reversed: bool,
    pub widened: bool,
}

impl Value {
    pub fn piece(&self, location: Location, offset: u32, bits: u32) -> Piece {
        let first = self.first_leaf + self.part.first_lane as usize;
        Piece {
            location,
            leaves: first..first + self.part.lanes as usize,
            slot_bits: self.part.slot_bits,
            reversed: self.reversed,
            widened: self.widened,
            fills_byte: false,
            offset: self.part.offset + offset,
            bits,
        }
    }
}

const CORE_REGISTERS: u8 = 4;
const SINGLE_REGISTERS: u32 = 16;

pub(super) struct Allocator {
    apcs: bool,
    vfp: bool,
    big_endian: bool,
    pub next_core: u8,
    /// A bit for each of s0 to s15. A single may fill the hole that a double's alignment left.
    used_singles: u32,
    pub stack: StackSlots,
}

impl Allocator {
    pub fn new(apcs: bool, vfp: bool, big_endian: bool) -> Self {
        Self { apcs, vfp, big_endian, next_core: 0, used_singles: 0, stack: StackSlots::default() }
    }

    /// Whether this is the AAPCS with soft float, the only convention that has a register for `nest`.
    pub fn is_base_standard(&self) -> bool {
        !self.apcs && !self.vfp
    }

    pub fn reserve_result_address(&mut self) {
        self.next_core = 1;
    }

    /// The pieces of a result, if registers hold all of it.
    pub fn result(mut self, values: &[Value]) -> Option<Vec<Piece>> {
        let packed: Vec<Value> = values.iter().map(|value| Value { doubleword_aligned: false, ..*value }).collect();
        // A returned double takes an even pair under both conventions.
        self.apcs = false;
        let pieces = self.argument(&packed, false);
        (self.stack.bytes == 0).then_some(pieces)
    }

    pub fn argument(&mut self, values: &[Value], stays_together: bool) -> Vec<Piece> {
        let mut pieces = Vec::new();
        if stays_together && self.vfp && !self.apcs && !values.is_empty() {
            self.block(values, &mut pieces);
            return pieces;
        }
        for value in values {
            match value.part.kind {
                Kind::Single | Kind::Double | Kind::Quad if self.vfp => self.block(&[*value], &mut pieces),
                Kind::Word | Kind::Single => pieces.push(value.piece(self.word(value.doubleword_aligned), 0, 32)),
                Kind::Double | Kind::Quad => {
                    for offset in (0..value.part.kind.bits()).step_by(64) {
                        let first = if self.big_endian { 32 } else { 0 };
                        pieces.push(value.piece(self.word(true), offset + first, 32));
                        pieces.push(value.piece(self.word(false), offset + 32 - first, 32));
                    }
                }
            }
        }
        pieces
    }

    pub fn copy(&mut self, size: u32, align: u32) -> Argument {
        let (size, align) = (size.max(1).saturating_add(3) & !3, align.max(4));
        let free = u32::from(CORE_REGISTERS - self.next_core);
        let free = free - free % (align / 4);
        let splits_after_stack_arguments = self.stack.bytes > 0 && size > 4 * free;
        let free = if splits_after_stack_arguments { 0 } else { free };
        let first = CORE_REGISTERS - free as u8;
        let words = free.min(size / 4);
        self.next_core = first + words as u8;
        let rest = size - 4 * words;
        let stack_offset = if rest == 0 { self.stack.bytes } else { self.stack.take(rest, align) };
        Argument::Copy { registers: first..self.next_core, stack_offset }
    }

    /// Places values of one kind in consecutive registers, or else on the stack.
    fn block(&mut self, values: &[Value], pieces: &mut Vec<Piece>) {
        let kind = values[0].part.kind;
        let aligned = values[0].doubleword_aligned && !self.apcs;
        if kind == Kind::Word {
            let first = self.next_core.next_multiple_of(if aligned { 2 } else { 1 });
            if self.stack.bytes > 0 && usize::from(first) + values.len() > usize::from(CORE_REGISTERS) {
                self.next_core = CORE_REGISTERS;
            }
            let words = values.iter().enumerate();
            pieces.extend(words.map(|(index, value)| value.piece(self.word(aligned && index == 0), 0, 32)));
            return;
        }
        let singles = kind.bits() / 32;
        if let Some(first) = self.singles(singles * values.len() as u32, singles) {
            let register = [Location::S, Location::D, Location::Q][singles.ilog2() as usize];
            let numbered = values.iter().zip((first / singles) as u8..);
            pieces.extend(numbered.map(|(value, number)| value.piece(register(number), 0, kind.bits())));
            return;
        }
        self.stack.take(0, if aligned || kind != Kind::Single && !self.apcs { 8 } else { 4 });
        let bits = kind.bits().min(64);
        for value in values {
            for offset in (0..kind.bits()).step_by(64) {
                pieces.push(value.piece(Location::Stack(self.stack.take(bits / 8, 4)), offset, bits));
            }
        }
    }

    /// The first of `count` free S registers. If there are none, no later argument gets any either.
    fn singles(&mut self, count: u32, align: u32) -> Option<u32> {
        let run = |first: u32| ((1 << count) - 1) << first;
        let starts = (0..SINGLE_REGISTERS).step_by(align as usize).filter(|first| first + count <= SINGLE_REGISTERS);
        let first = starts.into_iter().find(|first| self.used_singles & run(*first) == 0);
        self.used_singles |= first.map_or(u32::MAX, run);
        first
    }

    fn word(&mut self, doubleword_aligned: bool) -> Location {
        let aligned = doubleword_aligned && !self.apcs;
        if aligned {
            self.next_core = self.next_core.next_multiple_of(2);
        }
        if self.next_core == CORE_REGISTERS {
            return Location::Stack(self.stack.take(4, if aligned { 8 } else { 4 }));
        }
        self.next_core += 1;
        Location::R(self.next_core - 1)
    }
}
