//! A comment in the asm that runs, as a call of something outside it.

use lanestep_bits::Bits;
use lanestep_target::Space;
use rustc_hash::FxHashMap;

use crate::{CallEvent, Format, InstructionInfo, Lane, Place, Reply, Trace, World, junk};

/// By line.
pub type Remarks = FxHashMap<u32, Remark>;

pub struct Remark {
    /// One for each statement of the IR that it may be a copy of. There is at least one.
    pub readings: Vec<Reading>,
}

pub struct Reading {
    pub(super) name: String,
    pub(super) address: u64,
    /// The asm must run it exactly where the IR does.
    pub(super) is_ordered: bool,
    pub inputs: Vec<Source>,
    pub outputs: Vec<u16>,
    pub clobbers: Vec<u16>,
}

/// One word of an input.
#[derive(Clone, Copy)]
pub enum Source {
    Unit(u16),
    HighHalf(u16),
    Constant(u32),
}

/// What a remark leaves in one work-item's registers.
pub struct Outcome<'a> {
    pub reading: &'a Reading,
    /// One for each of the reading's outputs.
    pub words: Vec<u32>,
    /// Whether the IR has a statement here, whose clobbers these are.
    pub is_expected: bool,
}

impl Reading {
    pub fn input_units(&self) -> impl Iterator<Item = u16> {
        self.inputs.iter().filter_map(|source| match *source {
            Source::Unit(unit) | Source::HighHalf(unit) => Some(unit),
            Source::Constant(_) => None,
        })
    }
}

impl Remark {
    /// What its line is rewritten to.
    pub const MNEMONIC: &str = "inline_asm";

    pub fn describe(&self) -> InstructionInfo {
        let explanation = "Inline asm that is only a comment. Its inputs are compared with the IR's, its outputs get \
            the stand-in values that the IR's do, and its clobbers get junk.";
        let units = self.readings[0].input_units().chain(self.readings[0].outputs.iter().copied()).collect();
        InstructionInfo { explanation: explanation.to_owned(), units, ..InstructionInfo::default() }
    }

    /// Runs it as instruction number `at`, for a work-item whose registers `read` gives.
    pub fn run(&self, world: &mut World, at: usize, item: u32, read: &dyn Fn(u16) -> u32) -> Outcome<'_> {
        let is_own = |address| self.readings.iter().any(|reading| reading.address == address);
        let address = world.referee.as_ref().and_then(|referee| referee.next_call(item, &is_own));
        let expected = self.readings.iter().find(|reading| Some(reading.address) == address);
        let reading = expected.unwrap_or(&self.readings[0]);
        let word = |source: &Source| match *source {
            Source::Unit(unit) => Bits::from_u64(32, read(unit).into()),
            Source::HighHalf(unit) => Bits::from_u64(32, (read(unit) >> 16).into()),
            Source::Constant(value) => Bits::from_u64(32, value.into()),
        };
        let call = CallEvent {
            callee: reading.name.clone(),
            address: reading.address,
            item,
            arguments: vec![reading.inputs.iter().map(word).collect()],
            unextended: None,
            frame: (Space::Global, 0..0),
            moment: world.moment(at),
        };
        let referee = world.referee.as_mut().filter(|_| expected.is_some() || reading.is_ordered);
        let words = match referee.and_then(|referee| referee.called(&call, &mut world.memory)) {
            Some(Reply::Returns(words)) => words.iter().map(|word| word.to_u64() as u32).collect(),
            _ => reading
                .outputs
                .iter()
                .map(|&unit| junk::register(world.seed ^ world.steps, unit.into(), item))
                .collect(),
        };
        if world.calls.len() < World::MAX_CALLS {
            world.calls.push(call);
        }
        Outcome { reading, words, is_expected: expected.is_some() }
    }
}

impl Outcome<'_> {
    /// Adds it to a step's picture, before the outputs are written. `locate` gives a unit's name, thread and value.
    pub fn trace(&self, trace: &mut Trace, locate: &dyn Fn(u16) -> (String, u8, u32)) {
        let lane = |unit: u16, thread: u8, value: u32| {
            let place = Place::Register { unit, thread, bit: 0 };
            Lane { index: thread.into(), format: Format::WORD, value: value.into(), place }
        };
        for unit in self.reading.input_units() {
            let (name, thread, value) = locate(unit);
            trace.read(&name, lane(unit, thread, value));
        }
        for (&unit, &value) in self.reading.outputs.iter().zip(&self.words) {
            let (name, thread, _) = locate(unit);
            trace.write_from(&name, lane(unit, thread, value), Vec::new());
        }
    }
}
