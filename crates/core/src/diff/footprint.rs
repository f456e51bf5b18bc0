//! What a straight run of instructions reads and writes, found by tracing it.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::FloatFormat;
use lanestep_machine::{Effect, Executor, Kind, Lane, Place, Stop};
use lanestep_target::Address;

use crate::Message;
use crate::case::Runnable;
use crate::start::input::Input;

/// A register unit in one lane of the wave.
pub(super) type Cell = (u16, u32);

/// A byte of memory that is loaded or stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Byte {
    pub address: Address,
    pub stored: Option<u8>,
}

pub(super) fn start(runnable: &Runnable, input: &Input) -> Result<Box<dyn Executor>, Message> {
    input.start(runnable, input.initial_memory(runnable), true).map_err(|problem| runnable.message(&problem))
}

#[derive(Default)]

pub(super) struct Footprint {
    /// The units read before they are written.
    pub inputs: BTreeSet<u16>,
    /// Those of them that are used as addresses.
    pub pointers: BTreeSet<u16>,
    pub written: BTreeSet<u16>,
    /// The bytes of each instruction that reaches memory, in the order of the instructions.
    pub accesses: Vec<Vec<Byte>>,
    /// The instructions that wrote something.
    pub effective: Vec<usize>,
    /// The words of the immediates, as the instructions decode them.
    pub immediates: BTreeSet<u32>,
    /// What the instructions wrote in the first lane that they wrote.
    pub results: BTreeSet<u32>,
    /// The bits that end up as part of a computed NaN, whose sign and payload are free.
    nans: BTreeMap<Cell, u32>,
}

impl Footprint {
    pub fn of(runnable: &Runnable, input: &Input) -> Result<Self, Message> {
        let mut machine = start(runnable, input)?;
        let mut footprint = Self::default();
        for instruction in 0..runnable.program.layout().statements.len() {
            let (stop, mut trace) = machine.trace_step();
            trace.accesses.sort_by_key(|access| access.effect != Effect::Read);
            trace.accesses.iter().for_each(|access| footprint.note(access.effect, &access.lane));
            if let Some(write) = trace.accesses.iter().find(|access| access.effect == Effect::Write) {
                footprint.effective.push(instruction);
                footprint.results.insert(write.lane.value as u32);
            }
            let mut bytes: Vec<_> = trace.accesses.iter().flat_map(|it| bytes_of(it.effect, it.lane)).collect();
            bytes.sort();
            bytes.dedup();
            footprint.accesses.extend(Some(bytes).filter(|bytes| !bytes.is_empty()));
            if stop != Stop::Paused {
                break;
            }
        }
        Ok(footprint)
    }

    fn note(&mut self, effect: Effect, lane: &Lane) {
        if lane.place == Place::Constant {
            self.immediates.extend([lane.value as u32, (lane.value >> 32) as u32]);
        }
        let Place::Register { unit, thread, bit } = lane.place else { return };
        let float = FloatFormat::of_width(lane.format.bits.into()).filter(|_| lane.format.kind == Kind::Float);
        let is_nan = float.is_some_and(|float| float.is_nan(lane.value));
        let all_bits = u128::from(lanestep_bits::lane::mask(lane.format.bits.into())) << (bit % 32);
        let parts = (0..3).map(|index| (unit + bit / 32 + index, (all_bits >> (32 * index)) as u32));
        for (unit, bits) in parts.filter(|&(_, bits)| bits != 0) {
            if effect == Effect::Read {
                let input = (!self.written.contains(&unit)).then_some(unit);
                self.inputs.extend(input);
                self.pointers.extend(input.filter(|_| lane.format.kind == Kind::Address));
                continue;
            }
            self.written.insert(unit);
            let nan_bits = self.nans.entry((unit, thread.into())).or_default();
            *nan_bits = if is_nan { *nan_bits | bits } else { *nan_bits & !bits };
        }
    }

    pub fn nan_bits(&self, cell: Cell) -> u32 {
        self.nans.get(&cell).copied().unwrap_or(0)
    }
}

fn bytes_of(effect: Effect, lane: Lane) -> impl Iterator<Item = Byte> {
    let start =
        if let (Place::Memory(start), false) = (lane.place, effect == Effect::Masked) { Some(start) } else { None };
    (0..u64::from(lane.format.bits.div_ceil(8))).map_while(move |index| {
        let stored = (effect == Effect::Write).then_some((lane.value >> (8 * index)) as u8);
        Some(Byte { address: start?.plus(index), stored })
    })
}
