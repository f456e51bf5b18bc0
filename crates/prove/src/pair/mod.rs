//! Proves that two straight runs of instructions do the same, from any state.
//!
//! Both start from the same unknowns, and must leave every register alike. They must also make the same accesses in the
//! same order, so nothing need be known of memory: a load gives an unknown, which the other side's load gives too.

mod lane;
mod machine;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use lanestep_machine::{Program, Shadow, Unit};
use lanestep_target::{Address, Space, address};
use lanestep_term::{NoTerm, Value, reasoning};

use self::lane::AnyLane;
use self::machine::{Access, Effects, Machine};
use crate::OUT_OF_BUDGET;
use crate::logic::{Flag, all};
use crate::memory::{Initial, World};
use crate::question::{Question, Reply, Sample};

const OTHER_ACCESSES: &str = "the two sides' accesses could not be paired";
const REGISTER: &str = "a register may differ";

/// Bits of a register that are taken to have one value at the start, as those of the float mode are.
pub struct FixedBits {
    pub unit: u16,
    pub mask: u32,
    pub value: u32,
}

pub enum Sameness {
    Proved,
    /// A state from which the sides may differ, and why they are not proved the same if they do not.
    Doubted(Start, &'static str),
    Unproved(&'static str),
}

pub struct Start {
    /// Every lane has the same value in a register that each has its own of.
    pub units: Vec<(u16, u32)>,
    pub memory: Vec<(Address, u8)>,
}

pub fn prove_same(sides: [&dyn Program; 2], fixed: &[FixedBits], effort: u32) -> Sameness {
    let sameness = reasoning(|| attempt(sides, fixed, effort)).and_then(|(sameness, _)| sameness);
    sameness.unwrap_or_else(|NoTerm(why)| Sameness::Unproved(why))
}

fn attempt(sides: [&dyn Program; 2], fixed: &[FixedBits], effort: u32) -> Result<Sameness, NoTerm> {
    let world = Rc::new(RefCell::new(World::new(Question::new(effort), Initial::default())));
    let machine = Rc::new(Machine::new(&world, sides[0], fixed));
    let run = |side: &dyn Program| {
        for instruction in 0..side.layout().statements.len() {
            side.read(instruction, &Shadow(machine.clone()));
            world.borrow().question.check_size()?;
        }
        lanestep_term::failure().map_or(Ok(machine.effects.take()), Err)
    };
    let (old, new) = (run(sides[0])?, run(sides[1])?);
    let differences = differences(&machine, &old, &new)?;
    let question = &mut world.borrow_mut().question;
    differences.into_iter().for_each(|(condition, fault)| question.forbid(condition, fault));
    let faults = question.faults();
    let mut sample = match question.ask(&[], &faults) {
        Reply::Never => return Ok(Sameness::Proved),
        Reply::On(sample) => sample,
        Reply::Unknown => return Err(NoTerm(OUT_OF_BUDGET)),
    };
    let why = question.first_fault(&mut sample).unwrap_or(REGISTER);
    let in_own_lane = machine.lane.iter().map(AnyLane::shows_all_differences);
    let can_run = all(old.accesses.iter().chain(&new.accesses).map(is_among_buffers).chain(in_own_lane));
    if !sample.holds(can_run)
        && let Reply::On(better) = question.ask(&[can_run], &faults)
    {
        sample = better;
    }
    Ok(Sameness::Doubted(start_of(&mut sample, &machine, &old), why))
}

fn differences(machine: &Machine, old: &Effects, new: &Effects) -> Result<Vec<(Flag, &'static str)>, NoTerm> {
    let shape = |access: &Access| (access.kind, access.space, access.bytes, access.is_store);
    if !old.accesses.iter().map(shape).eq(new.accesses.iter().map(shape)) {
        return Err(NoTerm(OTHER_ACCESSES));
    }
    let accesses = old.accesses.iter().zip(&new.accesses).map(|(old, new)| {
        let differs = old.address.ne(new.address) | old.value.ne(new.value);
        (old.when.ne(new.when) | old.when & differs, OTHER_ACCESSES)
    });
    let written: BTreeSet<Unit> = old.units.keys().chain(new.units.keys()).copied().collect();
    let registers = written.into_iter().map(|unit| (machine.after(old, unit).ne(machine.after(new, unit)), REGISTER));
    let alignment = (old.is_misaligned.ne(new.is_misaligned), "only one side may need its addresses aligned");
    Ok(accesses.chain(registers).chain([alignment]).collect())
}

/// Whether a run could make the access without a fault.
fn is_among_buffers(access: &Access) -> Flag {
    let range = if access.space == Space::Global { address::BUFFERS..address::BUFFERS_END } else { 0..1 << 14 };
    let is_aligned = (access.address & (u64::from(access.bytes.next_power_of_two()) - 1)).eq(0);
    !access.when | access.address.ge(range.start) & access.address.lt(range.end) & is_aligned
}

fn start_of(sample: &mut Sample, machine: &Machine, effects: &Effects) -> Start {
    let word = |(unit, value): (&Unit, &Value<u32>)| (unit.number, sample.of(&(*value).into()).to_u64() as u32);
    let units = machine.start.borrow().iter().map(word).collect();
    let mut memory = Vec::new();
    // The first load of a byte decides what it holds.
    for access in effects.accesses.iter().rev().filter(|access| !access.is_store) {
        let [address, value] = [access.address, access.value].map(|value| sample.of(&value.into()).to_u64());
        let bytes = value.to_le_bytes().into_iter().take(access.bytes as usize);
        let places = (0..).map(|index| Address::new(access.space, address).plus(index));
        if sample.holds(access.when) {
            memory.extend(places.zip(bytes));
        }
    }
    Start { units, memory }
}
