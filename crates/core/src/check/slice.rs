//! Follows a wrong value backwards through the asm, to the instructions that made it and the first that went astray.
//!
//! A step *agrees* with the IR if its instruction is known to compute a certain IR value (see [`Labels`]) and does so
//! on this input too. The first suspect is the earliest step from which the wrong value can be reached without
//! passing one that agrees.
//!
//! [`Labels`]: crate::inspect::Labels

use lanestep_bits::Bits;
use lanestep_machine::{Access, Effect, Executor, Kind, Lane, Place as LanePlace, Stop, Trace};
use lanestep_target::Address;
use rustc_hash::FxHashMap;

use super::ir_values::IrValues;
use super::shrink::Witness;
use crate::case::{IrSide, Runnable};
use crate::inspect::{RegisterBits, touches_memory};
use crate::referee::{Difference, Place};

/// A longer run is reported without a slice.
const MOST_ACCESSES: usize = 400_000;

#[derive(Default)]
pub(super) struct Slice {
    /// In the order of the text.
    pub instructions: Vec<usize>,
    /// The step, counted from 1, and the instruction.
    pub first_suspect: Option<(u64, usize)>,
}

struct Step {
    instruction: usize,
    wave: u32,
    trace: Trace,
}

/// A byte of memory, or a register unit of one thread of one wave.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Byte(Address),
    Unit { wave: u32, thread: u32, unit: u16 },
}

/// The cells that a lane covers, each with a mask of its bits there.
fn cells(lane: &Lane, wave: u32) -> Vec<(Cell, u32)> {
    if let LanePlace::Memory(address) = lane.place {
        return (0..lane.format.bits.div_ceil(8)).map(|at| (Cell::Byte(address.plus(at.into())), 0xff)).collect();
    }
    let Some(register) = RegisterBits::of(lane) else { return Vec::new() };
    let mask = |unit: u16| {
        let covered = (0..32).filter(|bit| register.bits.contains(&(u32::from(unit) * 32 + bit)));
        covered.fold(0, |mask, bit| mask | 1 << bit)
    };
    register.units().map(|unit| (Cell::Unit { wave, thread: register.thread, unit }, mask(unit))).collect()
}

/// The bits whose origin is still being looked for.
#[derive(Default)]
struct Wanted(FxHashMap<Cell, u32>);

impl Wanted {
    fn add(&mut self, cells: Vec<(Cell, u32)>) {
        cells.into_iter().for_each(|(cell, mask)| *self.0.entry(cell).or_default() |= mask);
    }

    /// Stops looking for these bits, and says whether any was wanted.
    fn take(&mut self, cells: Vec<(Cell, u32)>) -> bool {
        let mut take = |(cell, mask): (Cell, u32)| {
            self.0.get_mut(&cell).is_some_and(|bits| std::mem::replace(bits, *bits & !mask) & mask != 0)
        };
        cells.into_iter().fold(false, |any, cell| take(cell) | any)
    }
}

impl Step {
    fn writes(&self) -> impl DoubleEndedIterator<Item = &Access> {
        self.trace.accesses.iter().filter(|access| access.effect == Effect::Write)
    }

    fn sources<'a>(&'a self, write: &'a Access) -> impl Iterator<Item = &'a Lane> {
        write.sources.iter().map(|&source| &self.trace.accesses[source].lane)
    }

    /// Whether a write is more than a constant, an address, or a load, store or move of one number.
    fn computes(&self, write: &Access) -> bool {
        let is_data = |lane: &&Lane| lane.format.kind != Kind::Address;
        let data: Vec<&Lane> = self.sources(write).filter(is_data).collect();
        let is_memory = |lane: &Lane| matches!(lane.place, LanePlace::Memory(_));
        let is_transfer = is_memory(&write.lane) || data.iter().any(|lane| is_memory(lane));
        let is_copy = write.formula.is_empty() && matches!(data[..], [only] if only.value == write.lane.value);
        !is_copy && !is_transfer && is_data(&&write.lane) && data.iter().any(|lane| lane.place != LanePlace::Constant)
    }
}

pub(super) fn slice(runnable: &Runnable, ir: &IrSide, witness: &Witness) -> Option<Slice> {
    matches!(witness.difference, Difference::Value { .. }).then_some(())?;
    let (steps, machine) = record(runnable, witness)?;
    let (end, mut wrong) = wrong_bits(&steps, witness)?;
    // A store that is missing has often gone somewhere else.
    if walk(&steps[..end], &wrong, |_, _| false, |_, _| false).is_empty() {
        let stray = steps.iter().flat_map(Step::writes).find(|write| is_astray(&write.lane, witness, &*machine))?;
        wrong = cells(&stray.lane, 0);
    }
    let steps = &steps[..end];
    let mut instructions: Vec<usize> =
        walk(steps, &wrong, |_, _| true, |_, _| true).iter().map(|&(at, _)| steps[at].instruction).collect();
    instructions.sort_unstable();
    instructions.dedup();

    let values = IrValues::of(runnable, ir, witness);
    let agrees =
        |at: usize, write: &Access| values.agree(runnable.labels().after(Some(steps[at].instruction)), &write.lane);
    let misplaces = |at: usize, write: &Access| {
        steps[at].sources(write).chain([&write.lane]).any(|lane| is_astray(lane, witness, &*machine))
    };
    let last = walk(steps, &wrong, |_, _| false, |_, _| false).first().map(|&(at, _)| at);
    let is_suspect = |at: usize, write: &Access| Some(at) == last || agrees(at, write) != Some(true);
    let suspects: Vec<(usize, &Access)> =
        walk(steps, &wrong, misplaces, is_suspect).into_iter().filter(|&(at, write)| is_suspect(at, write)).collect();
    // Under a rare fault, every instruction that has a counterpart in the IR is labelled. A common one leaves none
    // after it labelled, and then the earliest suspect that computes anything is the best guess.
    let strays = suspects.iter().rev().find(|&&(at, write)| misplaces(at, write));
    // After an access to the wrong place, everything may be wrong.
    let suspects: Vec<_> =
        suspects.iter().filter(|(at, _)| strays.is_none_or(|stray| *at <= stray.0)).copied().collect();
    let labelled = suspects.iter().rev().find(|&&(at, write)| agrees(at, write) == Some(false));
    let computing = || suspects.iter().rev().find(|&&(at, write)| steps[at].computes(write));
    let first = labelled.or_else(computing).or(suspects.first());
    Some(Slice { instructions, first_suspect: first.map(|&(at, _)| (at as u64 + 1, steps[at].instruction)) })
}

fn record(runnable: &Runnable, witness: &Witness) -> Option<(Vec<Step>, Box<dyn Executor>)> {
    let mut machine = witness.input.start_beside(runnable, &witness.run, false).ok()?;
    let (mut steps, mut accesses) = (Vec::new(), 0);
    while let Some(position) = machine.position(machine.next_wave()) {
        let wave = machine.next_wave();
        let (stop, trace) = machine.trace_step();
        accesses += 1 + trace.accesses.len();
        steps.push(Step { instruction: position.instruction, wave, trace });
        let is_shown = witness.difference.moment().is_some_and(|moment| moment.step < steps.len() as u64);
        if stop != Stop::Paused || is_shown || accesses > MOST_ACCESSES {
            break;
        }
    }
    (accesses <= MOST_ACCESSES).then_some((steps, machine))
}

/// Whether a lane is in memory that the IR neither reads nor writes, outside the frame.
fn is_astray(lane: &Lane, witness: &Witness, machine: &dyn Executor) -> bool {
    let (LanePlace::Memory(address), Ok(finished)) = (lane.place, &witness.run.outcome) else { return false };
    let is_stored = finished.stores.iter().any(|store| touches_memory(lane, store.address, store.size() as u64));
    let is_set_by_the_launch = !machine.world().memory.is_junk(address) && !machine.world().memory.is_written(address);
    witness.run.memory.is_junk(address) && !is_stored && !is_set_by_the_launch && !machine.is_frame(address)
}

/// How many steps matter, and where the wrong bits are after them.
fn wrong_bits(steps: &[Step], witness: &Witness) -> Option<(usize, Vec<(Cell, u32)>)> {
    match &witness.difference {
        Difference::Value {
            place: Place::Memory(address) | Place::Shown { address, .. } | Place::Marked { address, .. },
            actual,
            ..
        } => {
            Some((steps.len(), (0..actual.width() / 8).map(|at| (Cell::Byte(address.plus(at.into())), 0xff)).collect()))
        }
        // Only the executor knows which register a result or an argument is in, so it is recognised by its bits.
        Difference::Value {
            place: Place::Result { item, leaf } | Place::Argument { item, leaf, .. },
            expected,
            actual,
            ..
        } => {
            let (grid, wrong) = (&witness.input.grid, expected.xor(actual).and(&expected.free_bits().not()));
            let holds = |write: &&Access| {
                let is_own =
                    RegisterBits::of(&write.lane).is_none_or(|bits| [0, grid.lane_of(*item)].contains(&bits.thread));
                let is_number =
                    write.lane.format.kind != Kind::Address && (write.lane.format.bits > 1 || actual.width() == 1);
                is_own && is_number && shares_bits(&write.lane, actual, wrong.trailing_zeros() % actual.width())
            };
            steps.iter().enumerate().rev().filter(|(_, step)| step.wave == grid.wave_of(*item)).find_map(
                |(at, step)| {
                    let write =
                        step.writes().filter(holds).min_by_key(|write| usize::from(write.lane.index) != *leaf)?;
                    Some((at + 1, cells(&write.lane, step.wave)))
                },
            )
        }
        _ => None,
    }
}

/// Whether a lane holds `value`, or the part of it that has bit `wrong`.
fn shares_bits(lane: &Lane, value: &Bits, wrong: u32) -> bool {
    let (bits, width) = (Bits::from_u64(lane.format.bits.into(), lane.value), u32::from(lane.format.bits));
    if width <= value.width() {
        return value.extract(wrong / width * width, width) == bits;
    }
    (0..width / value.width()).any(|field| bits.extract(field * value.width(), value.width()) == *value)
}

/// The writes that the wanted bits come from, latest first, each with its step's index. It looks behind a write
/// only if `goes_on` says so, and behind the address of a load or store only if `follows_address` does.
fn walk<'a>(
    steps: &'a [Step],
    wrong: &[(Cell, u32)],
    follows_address: impl Fn(usize, &Access) -> bool,
    goes_on: impl Fn(usize, &Access) -> bool,
) -> Vec<(usize, &'a Access)> {
    let (mut wanted, mut found) = (Wanted::default(), Vec::new());
    wanted.add(wrong.to_vec());
    for (at, step) in steps.iter().enumerate().rev() {
        let hits: Vec<&Access> =
            step.writes().rev().filter(|write| wanted.take(cells(&write.lane, step.wave))).collect();
        for write in hits {
            found.push((at, write));
            if goes_on(at, write) {
                let follows_address = follows_address(at, write);
                let followed = step.sources(write).filter(|lane| follows_address || lane.format.kind != Kind::Address);
                followed.for_each(|lane| wanted.add(cells(lane, step.wave)));
            }
        }
    }
    found
}
