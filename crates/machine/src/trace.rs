//! What one step read and wrote, lane by lane.
//!
//! An executor runs an instruction's one definition, and its register and memory accessors report here when
//! the world holds a trace. A write is fed by the reads since the last [`Trace::next_lane`], then by the shared
//! reads; the step picture's arrows, the backward slice and "where did this come from" all follow from that.

use lanestep_target::Address;
use lanestep_term::Formula;

use crate::Matrices;

/// How an instruction treats the bits of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Moved or masked, with no numeric meaning.
    Bits,
    Unsigned,
    Signed,
    /// IEEE half, single or double, by width.
    Float,
    BFloat,
    /// A carry, a condition flag or a lane's bit of a mask.
    Flag,
    Address,
}

/// The width, at most 64, and the meaning of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    pub bits: u8,
    pub kind: Kind,
}

impl Format {
    pub const FLAG: Self = Self::new(1, Kind::Flag);
    pub const WORD: Self = Self::new(32, Kind::Bits);

    pub const fn new(bits: u8, kind: Kind) -> Self {
        Self { bits, kind }
    }
}

/// Where a lane's bits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// From bit `bit` of 32-bit register unit `unit` up; both `bit` and the lane may run on into the next units.
    /// `thread` is the wave lane for a per-thread register, else 0. See [`crate::RegisterInfo`].
    Register {
        unit: u16,
        thread: u8,
        bit: u16,
    },
    Memory(Address),
    /// An immediate, or anything else that no step wrote.
    Constant,
}

/// One lane of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The element of a vector or the lane of a wave; 0 for a scalar.
    pub index: u16,
    pub format: Format,
    pub value: u64,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Read,
    Write,
    /// A destination lane that a predicate switched off; the value is what it kept.
    Masked,
}

/// An index into [`Trace::accesses`].
pub type AccessId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub effect: Effect,
    /// An index into [`Trace::operands`]. Each operand is one row of the step picture.
    pub operand: usize,
    pub lane: Lane,
    /// For a write: the reads that fed it.
    pub sources: Vec<AccessId>,
    /// For a write: its sum, in which `{0}`, `{1}` and so on stand for the values of `sources`. Empty for a
    /// plain copy, or where the sum cannot be written in a line.
    pub formula: String,
}

/// What a number that is read does for an access, where its format does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressPart {
    Base,
    Offset,
    Length,
}

/// The effects of one step.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Operand names as the asm spells them: `d16`, `v[0:1]`, `vcc`, `#3`, `memory`. An operand that holds several
    /// values for each wave lane has a name for each: `v0.lo`, `v0.hi`.
    pub operands: Vec<String>,
    pub accesses: Vec<Access>,
    pub parts: Vec<(AccessId, AddressPart)>,
    /// For a step that multiplied matrices.
    pub matrices: Option<Box<Matrices>>,
    lane_reads: Vec<AccessId>,
    shared_reads: Vec<AccessId>,
}

impl Trace {
    /// Says what the last read of a register with this value is for.
    pub fn mark(&mut self, value: u64, part: AddressPart) {
        let is_meant =
            |it: &Access| it.effect == Effect::Read && it.lane.value == value && it.lane.place != Place::Constant;
        self.parts.extend(self.accesses.iter().rposition(is_meant).map(|read| (read, part)));
    }

    /// Ends a lane: its reads feed no later write.
    pub fn next_lane(&mut self) {
        self.lane_reads.clear();
    }

    /// A read that feeds this lane's writes.
    pub fn read(&mut self, operand: &str, lane: Lane) -> AccessId {
        let id = self.push(Effect::Read, operand, lane, Vec::new());
        self.lane_reads.push(id);
        id
    }

    /// A read that feeds every later write of the step, such as a base address.
    pub fn read_shared(&mut self, operand: &str, lane: Lane) -> AccessId {
        let id = self.push(Effect::Read, operand, lane, Vec::new());
        self.shared_reads.push(id);
        id
    }

    /// A write fed by this lane's reads and the shared ones.
    pub fn write(&mut self, operand: &str, lane: Lane) {
        self.write_from(operand, lane, self.feeding());
    }

    /// A write fed by exactly these reads.
    pub fn write_from(&mut self, operand: &str, lane: Lane, sources: Vec<AccessId>) {
        self.push(Effect::Write, operand, lane, sources);
    }

    /// A write of a value with this formula, whose operands are numbered by their reads. It is fed by those, and then
    /// by `sources`.
    pub fn write_computed(&mut self, operand: &str, lane: Lane, formula: Formula, sources: &[AccessId]) {
        let Formula { text, operands: mut all } = formula;
        let named = all.len();
        for source in sources {
            if !all[..named].contains(source) {
                all.push(*source);
            }
        }
        let id = self.push(Effect::Write, operand, lane, all);
        self.accesses[id].formula = text;
    }

    /// This lane's reads, then the shared ones.
    pub fn feeding(&self) -> Vec<AccessId> {
        [&self.lane_reads[..], &self.shared_reads[..]].concat()
    }

    /// A destination lane that was switched off.
    pub fn masked(&mut self, operand: &str, lane: Lane) {
        self.push(Effect::Masked, operand, lane, Vec::new());
    }

    fn push(&mut self, effect: Effect, name: &str, lane: Lane, sources: Vec<AccessId>) -> AccessId {
        let operand = self.operands.iter().rposition(|known| known == name).unwrap_or_else(|| {
            self.operands.push(name.to_owned());
            self.operands.len() - 1
        });
        self.accesses.push(Access { effect, operand, lane, sources, formula: String::new() });
        self.accesses.len() - 1
    }
}
