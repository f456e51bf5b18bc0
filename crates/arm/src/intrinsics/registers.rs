//! Gives each operand of a row's instruction a register of its own, so that the text can be decoded.

use lanestep_arm_common::intrinsics::{Bank, Held};
use lanestep_target::intrinsic::{Call, Mention, Operand, Place};

use crate::cpu::units;
use crate::isa::Reg;

/// `None` for a type that fits no register. 64 bits in the core take an even register and an odd one.
pub fn bank_of(operand: &Operand) -> Option<Bank> {
    let shape = operand.shape;
    let (bank, fits) = match shape.lanes {
        Some(lanes) if operand.place == Place::Implicit => {
            (Bank::Predicate, shape.is_boolean() && matches!(lanes, 2 | 4 | 8 | 16))
        }
        Some(_) if matches!(operand.place, Place::Usual | Place::Listed) => {
            (Bank::Vector, matches!(shape.bits(), 64 | 128) && matches!(shape.element.bits(), 8 | 16 | 32 | 64))
        }
        Some(_) => return None,
        None => match operand.place {
            Place::Usual if shape.is_float() => (Bank::Vector, true),
            Place::Usual => (Bank::Core, matches!(shape.bits(), 32 | 64)),
            Place::Scalar => (Bank::Core, shape.bits() == 32 || shape.is_float() && shape.bits() == 16),
            Place::Even | Place::Odd => (Bank::Core, shape.bits() == 32),
            _ => return None,
        },
    };
    fits.then_some(bank)
}

/// r0 and r1 are kept for the operands that must be even and odd.
const FIRST_FREE_CORE: u32 = 2;
const CORE_REGISTERS: u32 = 12;
/// All that MVE has, in words.
const VECTOR_WORDS: u32 = 32;

/// For each operand, its register or the first of its two. P0 is [`Reg::NONE`].
pub(super) struct Registers(Vec<(Reg, Operand)>);

impl Registers {
    pub fn for_operands(operands: &[Operand]) -> Option<Self> {
        let (mut next_core, mut next_word) = (FIRST_FREE_CORE, 0u32);
        let mut all = Vec::new();
        for operand in operands {
            let words = operand.shape.words();
            let take = |next: &mut u32| {
                *next = next.next_multiple_of(words) + words;
                *next - words
            };
            let register = match (bank_of(operand)?, operand.place) {
                (Bank::Predicate, _) => Reg::NONE,
                (_, Place::Even) => Reg::r(0),
                (_, Place::Odd) => Reg::r(1),
                (Bank::Core, _) => Reg::r(take(&mut next_core) as u8),
                (Bank::Vector, _) => match (words, (take(&mut next_word) / words) as u8) {
                    (1, number) => Reg::s(number),
                    (2, number) => Reg::d(number),
                    (_, number) => Reg::q(number),
                },
            };
            all.push((register, *operand));
        }
        (next_core <= CORE_REGISTERS && next_word <= VECTOR_WORDS).then_some(Self(all))
    }

    pub fn with_leaves(&self, call: &Call) -> Vec<Held> {
        let held = |&(register, operand): &(Reg, Operand)| {
            let bank = bank_of(&operand)?;
            let first = if bank == Bank::Predicate { units::P0 } else { units::first(register) };
            Some(Held::new(call, &operand, bank, first))
        };
        self.0.iter().filter_map(held).collect()
    }

    pub fn name(&self, mention: Mention) -> String {
        let (register, operand) = self.0[mention.operand];
        match mention.half {
            Some(half) => Reg::d(2 * register.number + half as u8).to_string(),
            None if register.is_core() && operand.shape.words() == 2 => format!("{register}, {}", register.plus(1)),
            None => register.to_string(),
        }
    }
}
