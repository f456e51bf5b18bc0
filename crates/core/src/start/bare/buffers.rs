//! The buffers of bare asm: where they are, and what they hold.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_interp::encode;
use lanestep_machine::{
    CallEvent, Executor, Format, Items, Kind, Memory, Moment, Referee, Reply, Stop, Touch, TouchKind,
};
use lanestep_target::{Address, Scalar, Signature, Space, address};

use super::uses::Findings;
use crate::case::Runnable;
use crate::start::input::Input;
use crate::start::numbers::Numbers;
use crate::start::placement::{BUFFER_SPACING, NEAR, plain_buffer};
use crate::start::values::from_integer;

/// New values may lead to new addresses, as an index does. A run is repeated at most this often for that.
const MOST_RUNS: usize = 4;
/// The most elements that are given values, since a link has to hold them.
const MOST_ELEMENTS: usize = 1 << 16;
/// Counting wraps through zero, so that a loop over a string ends.
const COUNTING_PERIOD: i64 = 128;
/// How far apart the pointers of a table lead.
const ROW_BYTES: i64 = 0x500;
/// What a step of a wave costs, in steps of one thread.
const WAVE_STEP_COST: u64 = 10;

/// The number of the buffer that an address is in, or just before.
pub(crate) fn number_at(at: Address) -> Option<u64> {
    let is_inside = at.space == Space::Global && (plain_buffer(0) - NEAR..address::BUFFERS_END).contains(&at.offset);
    is_inside.then(|| (at.offset + NEAR - plain_buffer(0)) / BUFFER_SPACING)
}

pub(super) fn scalar_of(format: Format) -> Scalar {
    match (format.kind, FloatFormat::of_width(format.bits.into())) {
        (Kind::BFloat, _) => Scalar::Float(FloatFormat::BFloat),
        (Kind::Float, Some(float)) => Scalar::Float(float),
        (Kind::Address, _) => Scalar::Pointer { address_space: 0, bits: format.bits.into() },
        _ => Scalar::Int(format.bits.into()),
    }
}

/// A run on an input whose buffers have been filled.
pub(super) struct Filled {
    pub machine: Box<dyn Executor>,
    pub stop: Stop,
    /// What all its runs cost, in steps of one thread.
    pub work: u64,
}

/// Gives a value to each element of a buffer that the run reads and nothing has set: one of `numbers`, or else a
/// count that starts at 1 in the first buffer, at 11 in the second, and so on. A run may cost `work`.
pub(super) fn fill(
    runnable: &Runnable,
    input: &mut Input,
    types: &Findings,
    mut numbers: Option<Numbers>,
    work: u64,
) -> Option<Filled> {
    let cost = if input.grid.wave_size > 1 { WAVE_STEP_COST } else { 1 };
    let (given, mut spent) = (input.memory.len(), 0);
    for run in 1.. {
        let mut memory = input.initial_memory(runnable);
        let mut machine = input.start(runnable, memory.clone(), false).ok()?;
        machine.world_mut().referee = Some(Box::new(Loads::default()));
        let stop = machine.run(work / cost);
        spent += machine.world().steps * cost;
        let loads: Box<dyn std::any::Any> = machine.world_mut().referee.take()?;
        let read: BTreeMap<Address, Scalar> =
            loads.downcast::<Loads>().ok()?.0.iter().flat_map(|it| elements(it, types)).collect();
        // An earlier run may have followed junk to places that this one does not go.
        let mut added = input.memory.split_off(given);
        added.retain(|(address, _)| read.contains_key(address));
        let kept = added.len();
        for (&address, &scalar) in read.iter().take(MOST_ELEMENTS) {
            let choose = |bytes: &mut [u8]| {
                let picked =
                    numbers.as_mut().filter(|_| !matches!(scalar, Scalar::Pointer { .. })).map(|it| it.pick(scalar));
                let value = picked.unwrap_or_else(|| readable(address, scalar, types));
                bytes.copy_from_slice(&encode(&value, runnable.target.is_big_endian()));
            };
            let bytes = &mut [0; 8][..scalar.bits() as usize / 8];
            if memory.initialise_junk(address, bytes, choose) {
                added.push((address, (&*bytes).into()));
            }
        }
        let is_complete = added.len() == kept;
        input.memory.append(&mut added);
        if is_complete || run == MOST_RUNS || stop == Stop::Paused && run > 1 {
            return Some(Filled { machine, stop, work: spent });
        }
    }
    None
}

/// The elements that a load of so many bytes covers.
fn elements(&(start, size): &(Address, u32), types: &Findings) -> impl Iterator<Item = (Address, Scalar)> + use<> {
    let by_width = Format::new(8 << size.trailing_zeros().min(2), Kind::Signed);
    let format = number_at(start).and_then(|buffer| types.element(buffer)).unwrap_or(by_width);
    let width = u64::from(format.bits / 8);
    let offsets = (start.offset / width * width..start.offset + u64::from(size)).step_by(width as usize);
    offsets.map(move |offset| (Address::global(offset), scalar_of(format)))
}

fn readable(address: Address, scalar: Scalar, types: &Findings) -> Bits {
    let buffer = number_at(address).unwrap_or(0);
    let index = address.offset.wrapping_sub(plain_buffer(buffer)) as i64 / i64::from(scalar.bits() / 8);
    let value = match types.tables.get(&buffer) {
        Some(&rows) => plain_buffer(rows) as i64 + ROW_BYTES * index.rem_euclid(COUNTING_PERIOD),
        None => (10 * buffer as i64 + index + 1).rem_euclid(COUNTING_PERIOD),
    };
    from_integer(value, scalar)
}

/// Notes the loads from buffers, of bytes that the run has not stored, and leaves all else alone.
#[derive(Clone, Default)]
struct Loads(BTreeSet<(Address, u32)>);

impl Referee for Loads {
    fn clone_box(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        self.0.len() * size_of::<(Address, u32)>()
    }

    fn touched(&mut self, _: Moment, touch: &Touch, _: bool, memory: &mut Memory) {
        let reads =
            touch.kind == TouchKind::Update || touch.kind != TouchKind::Store && !memory.is_written(touch.address);
        if reads && number_at(touch.address).is_some() && self.0.len() < MOST_ELEMENTS {
            self.0.insert((touch.address, touch.size));
        }
    }

    fn ordered(&mut self, _: Moment, _: Items) {}

    fn takes_claim(&mut self) -> bool {
        false
    }

    fn signature(&self, _: u32, _: u64) -> Option<Rc<Signature>> {
        None
    }

    fn called(&mut self, _: &CallEvent, _: &mut Memory) -> Option<Reply> {
        None
    }
}
