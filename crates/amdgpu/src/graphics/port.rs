//! How a graphics instruction reaches registers and the outside, in a run and in a trace.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_bits::lane::mask;
use lanestep_machine::{AccessId, Format, Kind, Lane, Place, World};
use lanestep_target::graphics::Output;
use lanestep_term::Formula;

use crate::register::Registers;
use crate::wave::{Wave, lanes};

/// A register, or one half of it.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub register: Registers,
    pub low: u32,
    pub bits: u32,
}

impl Field {
    pub fn new(vgpr: u16, low: u32, bits: u32) -> Field {
        Field { register: Registers::vector(vgpr, 1), low, bits }
    }

    fn name(self) -> String {
        let half = if self.bits == 32 { "" } else { [".lo", ".hi"][self.low as usize / 16] };
        format!("{}{half}", self.register)
    }
}

pub(super) struct Port<'a> {
    pub wave: &'a mut Wave,
    pub world: &'a mut World,
    instruction: usize,
    lane: usize,
    /// In a trace, this lane's reads, each with what it is.
    reads: Vec<(&'static str, AccessId)>,
}

impl<'a> Port<'a> {
    pub fn new(wave: &'a mut Wave, world: &'a mut World, instruction: usize) -> Self {
        Port { wave, world, instruction, lane: 0, reads: Vec::new() }
    }

    /// The seed of the start state, without the kind of its junk.
    pub fn seed(&self) -> u32 {
        self.world.seed as u32
    }

    pub fn item(&self) -> u32 {
        self.wave.first_item + self.lane as u32
    }

    pub fn in_each_lane(&mut self, mut work: impl FnMut(&mut Self)) {
        for lane in lanes(self.wave.exec()) {
            self.lane = lane;
            self.reads.clear();
            self.world.trace.iter_mut().for_each(|trace| trace.next_lane());
            work(self);
        }
    }

    /// The words of a descriptor, or M0. The picture has room for the first two.
    pub fn read_shared(&mut self, sgprs: Registers) -> Vec<u64> {
        if let Some(trace) = &mut self.world.trace {
            let shown = Registers { count: sgprs.count.min(2), ..sgprs };
            trace.read_shared(
                &shown.to_string(),
                self.wave.traced(shown, 0, 0, Format::new(32 * shown.count, Kind::Bits)),
            );
        }
        sgprs.indices().map(|sgpr| self.wave.sgpr(sgpr).into()).collect()
    }

    pub fn read(&mut self, what: &'static str, field: Field, kind: Kind) -> u64 {
        let lane = self.wave.traced(field.register, self.lane, field.low as u16, Format::new(field.bits as u8, kind));
        self.reads.extend(self.world.trace.as_mut().map(|trace| (what, trace.read(&field.name(), lane))));
        lane.value
    }

    /// Writes what a stand-in gave, and keeps the rest of the register.
    pub fn write(&mut self, field: Field, value: u64, kind: Kind) {
        let kept = self.wave.value(field.register, self.lane) & !(mask(field.bits) << field.low);
        self.wave.set_value(field.register, self.lane, kept | value << field.low);
        if let Some(trace) = &mut self.world.trace {
            let lane =
                self.wave.traced(field.register, self.lane, field.low as u16, Format::new(field.bits as u8, kind));
            let named: Vec<String> = (0..).zip(&self.reads).map(|(at, (what, _))| format!("{what} {{{at}}}")).collect();
            let operands = self.reads.iter().map(|(_, read)| *read).collect();
            let (formula, sources) =
                (Formula { text: format!("stand-in({})", named.join(", ")), operands }, trace.feeding());
            trace.write_computed(&field.name(), lane, formula, &sources);
        }
    }

    pub fn mask(&mut self, destination: Registers, lane: usize) {
        let Some(trace) = &mut self.world.trace else { return };
        for register in destination.indices().map(|index| Registers::vector(index, 1)) {
            let name = register.to_string();
            if trace.operands.contains(&name) {
                trace.masked(&name, self.wave.traced(register, lane, 0, Format::WORD));
            }
        }
    }

    /// Hands over an output. The picture shows the last `count` values that were read as going to `place`.
    pub fn send(&mut self, output: Output<Bits>, place: &str, count: usize) {
        if let Some(trace) = &mut self.world.trace {
            for &(what, read) in &self.reads[self.reads.len() - count..] {
                let lane = Lane { place: Place::Constant, ..trace.accesses[read].lane };
                trace.write_from(&format!("{place} {what}"), lane, vec![read]);
            }
        }
        let moment = self.world.moment(self.instruction);
        self.world.outputs.push((moment, Rc::new(output)));
    }
}
