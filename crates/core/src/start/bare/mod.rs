//! Start states for asm that has no IR, where only a run can tell what the registers are for.
//!
//! The asm runs on junk while [`flow`] follows each value to its uses. What turns out to be a pointer gets a buffer,
//! and an offset a small number, and the asm runs again, now further. Counts come last: [`counts`] tries a few for the
//! one that ends and shows the most. What is only data in a register stays junk, so that reading it draws its warning.

pub(crate) mod buffers;
mod counts;
mod edit;
mod flow;
mod kernel;
mod settle;
mod shown;
mod uses;

use lanestep_machine::{RegisterInfo, RegisterKind};
use lanestep_target::Address;
use rustc_hash::FxHashMap;

pub(super) use self::edit::set;
use self::kernel::Slot;
pub(super) use self::kernel::describe as describe_kernel;
use self::settle::Settler;
use self::uses::Findings;
use super::{
    Preset,
    input::Input,
    numbers::{Numbers, Style},
};
use crate::case::Runnable;
use crate::inspect::used_registers;

/// What the run that fills the buffers may cost, in steps of one thread.
const FILLING_WORK: u64 = 2_000_000;

/// Where a value is at the start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    Register(u16),
    Memory(Address),
}

impl Home {
    fn buffer(self) -> Option<u64> {
        if let Home::Memory(address) = self { buffers::number_at(address) } else { None }
    }
}

/// What has been worked out about a case's asm.
pub(crate) struct Defaults {
    /// With its pointers and counts, and nothing yet in the buffers.
    input: Input,
    findings: Findings,
    /// A kernel's arguments.
    slots: Vec<Slot>,
    buffers_taken: u64,
}

struct Registers {
    all: Vec<RegisterInfo>,
    /// For the units that hold one number, or one for each thread: their register's index.
    numbers: FxHashMap<u16, usize>,
    pointer_bits: u32,
    /// Of a register that holds one number.
    word_bits: u8,
}

impl Registers {
    fn of(runnable: &Runnable) -> Self {
        let all = runnable.program.registers();
        let numbers =
            all.iter().enumerate().filter(|(_, it)| matches!(it.kind, RegisterKind::Scalar | RegisterKind::PerThread));
        // The widest that the asm names is the one to keep, and the widest comes first.
        let shown = used_registers(&*runnable.program, 0..runnable.program.layout().statements.len());
        let is_too_wide =
            |register: &RegisterInfo| shown.iter().any(|it| it.is_used_in_part && it.register == *register);
        let numbers = numbers.rev().filter(|(_, register)| !is_too_wide(register));
        let numbers = numbers.map(|(index, register)| (register.first_unit, index)).collect();
        let pointer_bits = runnable.target.platform().pointer_bits;
        let first = all.iter().find(|it| it.kind == RegisterKind::Scalar);
        let word_bits = first.map_or(32, |register| 32 * register.units as u8);
        Self { all, numbers, pointer_bits, word_bits }
    }

    fn at(&self, unit: u16) -> Option<&RegisterInfo> {
        self.numbers.get(&unit).map(|&index| &self.all[index])
    }

    fn holds_one_number(&self, unit: u16) -> bool {
        self.numbers.contains_key(&unit)
    }

    fn is_per_thread(&self, unit: u16) -> bool {
        self.at(unit).is_some_and(|register| register.kind == RegisterKind::PerThread)
    }
}

impl Runnable {
    fn defaults(&self) -> &Defaults {
        self.bare_defaults.get_or_init(|| Settler::new(self, &Registers::of(self)).settle())
    }
}

/// Every preset has the same pointers and counts. They differ in what the buffers hold, and in their junk.
pub(super) fn preset(runnable: &Runnable, preset: Preset) -> Input {
    let Defaults { input, findings, .. } = runnable.defaults();
    let (seed, style) = match preset {
        Preset::Readable => (input.seed, None),
        Preset::Edges(seed) => (seed, Some(Style::Edges)),
        Preset::Random(seed) => (seed, Some(Style::Random)),
        other => crate::convert::unhandled(other),
    };
    let mut input = Input { seed, ..input.clone() };
    let numbers = style.map(|style| Numbers::new(seed.into(), style, &runnable.constants));
    buffers::fill(runnable, &mut input, findings, numbers, FILLING_WORK);
    input
}

/// Gives readable values to the elements that the asm reads now that the input has changed.
pub(super) fn fill_memory(runnable: &Runnable, input: &mut Input) {
    buffers::fill(runnable, input, &runnable.defaults().findings, None, FILLING_WORK);
}
