//! How a memory instruction reaches one lane's registers and memory, in a run, in a trace and as terms.
//!
//! A definition moves a word at a time, because each word has its own range check and its own row in the picture. A run
//! makes one access for all of a lane's words: [`Port::fetch`] fills a buffer before they are read, and [`Port::flush`]
//! empties it after they are written. Terms have an access for each word, and no use for the buffer.

use lanestep_bits::lane::mask;
use lanestep_machine::{AccessId, Attempt, Format, Items, Lane, MemoryError, Place, Shadow, Touch, TouchKind, World};
use lanestep_target::Space;
use lanestep_term::Value;
use smallvec::SmallVec;

use super::Op;
use super::address::Target;
use super::table::Part;
use crate::register::Registers;
use crate::wave::{Wave, lanes};

/// The most bytes that one lane moves: `s_load_dwordx16`.
const MOST_BYTES: usize = 64;

/// One word of an access, or all of a narrower access or of an atomic.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// The words before it in the access.
    pub word: u8,
    /// Its row in the picture.
    pub row: u8,
    pub format: Format,
}

impl Piece {
    fn start(self) -> u64 {
        4 * u64::from(self.word)
    }
}

/// In a trace, the reads that feed the next write.
#[derive(Default)]
struct Reads {
    memory: Option<AccessId>,
    data: SmallVec<[AccessId; 2]>,
    lane_address: Option<AccessId>,
    shared_address: SmallVec<[AccessId; 3]>,
}

impl Reads {
    /// All of them. The data feeds only one write.
    fn take(&mut self) -> Vec<AccessId> {
        let address = self.lane_address.iter().chain(&self.shared_address).copied();
        self.memory.into_iter().chain(self.data.drain(..)).chain(address).collect()
    }
}

/// One memory instruction in progress.
pub(super) struct Port<'a> {
    op: &'a Op,
    pub wave: &'a mut Wave,
    world: &'a mut World,
    pub lane: usize,
    /// Pieces are read and written as eight bytes, so it has room for the last word's four too many.
    buffer: [u8; MOST_BYTES + 4],
    reads: Reads,
}

impl<'a> Port<'a> {
    pub fn new(op: &'a Op, wave: &'a mut Wave, world: &'a mut World) -> Self {
        let shared_address = world.trace.as_deref_mut().map(|trace| op.addressing.trace_shared(wave, trace));
        let reads = Reads { shared_address: shared_address.unwrap_or_default(), ..Reads::default() };
        Port { op, wave, world, lane: 0, buffer: [0; _], reads }
    }

    /// In each active lane, lowest first, or once for a scalar instruction.
    pub fn in_each_lane(&mut self, work: impl Fn(&mut Self) -> Result<(), MemoryError>) -> Result<(), MemoryError> {
        let exec = self.wave.read_exec();
        for lane in lanes(if self.op.is_scalar() { 1 } else { self.wave.candidate_lanes(exec) }) {
            self.lane = lane;
            if let Some(trace) = self.world.trace.as_deref_mut() {
                self.reads.memory = None;
                self.reads.lane_address = self.op.addressing.trace_lane(self.wave, lane, trace);
            }
            // Only a run fails, so no term depends on this variable.
            let mut outcome = Ok(());
            (self.wave.lane_bit(exec, lane as u32) | self.op.is_scalar()).then(|| outcome = work(self));
            outcome?;
        }
        Ok(())
    }

    /// The bytes that a run moves. As terms there are none.
    #[inline(always)]
    fn length(&self, target: &Target) -> Option<usize> {
        self.wave.shadow.is_none().then(|| target.room.known() as usize).filter(|length| *length > 0)
    }

    #[inline]
    pub fn fetch(&mut self, target: &Target) -> Result<(), MemoryError> {
        let Some(length) = self.length(target) else { return Ok(()) };
        self.world.memory.load(target.address(self.wave), &mut self.buffer[..length])
    }

    #[inline]
    pub fn flush(&mut self, target: &Target) -> Result<(), MemoryError> {
        let Some(length) = self.length(target) else { return Ok(()) };
        self.world.memory.store(target.address(self.wave), &self.buffer[..length])
    }

    #[inline]
    pub fn may_divert(&self) -> bool {
        self.world.diverts && !self.op.is_atomic()
    }

    /// `target`, or a place that nothing else can reach if the IR gives this access no address. A store has `data`.
    #[cold]
    pub fn diverted(&mut self, target: Target, data: Option<Registers>, which: u64) -> Target {
        let size = usize::from(self.op.variant.size.bytes);
        let word = |vgpr| (self.wave.vgpr(vgpr)[self.lane] >> self.first_bit()).to_le_bytes();
        let stored: Option<Vec<u8>> = data.map(|data| data.indices().flat_map(word).take(size).collect());
        let lanes = if self.op.is_scalar() { self.wave.exec() } else { 1 << self.lane };
        let attempt = Attempt {
            moment: self.world.moment(self.world.accessor),
            items: Items { first: self.wave.first_item, lanes },
            address: (target.room.known() > 0).then(|| target.address(self.wave)),
            is_flat: self.op.is_flat(),
            size,
            stored: stored.as_deref(),
        };
        let Some(loaded) = self.world.referee.as_ref().and_then(|referee| referee.divert(&attempt)) else {
            return target;
        };
        let sink = Attempt::SINK.plus((2 * self.lane as u64 + which) * size as u64);
        self.world.memory.initialise(sink, &loaded);
        Target { elsewhere: sink.space, room: (size as u64).into(), ..Target::global(sink.offset.into()) }
    }

    /// Leaves an access for the referee.
    #[inline]
    pub fn report(&mut self, kind: TouchKind, target: &Target) {
        let is_watched =
            (self.world.diagnose || self.world.referee.is_some()) && target.elsewhere != Attempt::SINK.space;
        let Some(length) = self.length(target).filter(|_| is_watched) else { return };
        let is_for_all = self.op.is_scalar() || self.op.is_atomic() && self.wave.exec().count_ones() == 1;
        let lanes = if is_for_all { self.wave.gpu.all_lanes() } else { 1 << self.lane };
        let (items, size) = (Items { first: self.wave.first_item, lanes }, length as u32);
        self.world.touches.push(Touch { items, kind, address: target.address(self.wave), size, grain: size });
    }

    /// Zero if it is out of range.
    #[inline(always)]
    pub fn read_memory(&mut self, kind: TouchKind, target: &Target, piece: Piece) -> Value<u64> {
        if let Some(shadow) = &self.wave.shadow {
            let bytes = u32::from(piece.format.bits / 8);
            return self.in_shadow(shadow, target, piece, &|space, address| shadow.load(kind, space, address, bytes));
        }
        let bytes = self.buffer[piece.start() as usize..].first_chunk().filter(|_| is_in_range(target, piece).known());
        let value = bytes.map_or(0, |bytes| u64::from_le_bytes(*bytes)) & mask(piece.format.bits.into());
        if self.world.trace.is_some() { self.trace_load(target, piece, value) } else { value.into() }
    }

    /// Does nothing if it is out of range.
    #[inline(always)]
    pub fn write_memory(&mut self, kind: TouchKind, target: &Target, piece: Piece, value: Value<u64>) {
        if let Some(shadow) = &self.wave.shadow {
            let store = |space, address| {
                shadow.store(kind, space, address, u32::from(piece.format.bits / 8), value);
                value
            };
            self.in_shadow(shadow, target, piece, &store);
            return;
        }
        self.buffer[piece.start() as usize..][..8].copy_from_slice(&value.known().to_le_bytes());
        if self.world.trace.is_some() {
            self.trace_store(target, piece, value);
        }
    }

    /// The part of one or two registers that the instruction stores.
    #[inline(always)]
    pub fn read_register(&mut self, registers: Registers, format: Format) -> Value<u64> {
        let value = self.wave.read(registers, self.lane).field(self.first_bit().into(), format.bits.into());
        if self.world.trace.is_some() { self.trace_data(registers, format) } else { value }
    }

    /// A `d16` load keeps the other half.
    #[inline(always)]
    pub fn write_register(&mut self, registers: Registers, value: Value<u64>, format: Format) {
        let whole = match self.op.variant.size.part {
            Part::Whole => value,
            _ => self.wave.read(registers, self.lane).with_field(self.first_bit().into(), 16, value),
        };
        self.wave.write(registers, self.lane, whole);
        if self.world.trace.is_some() {
            self.trace_result(registers, format);
        }
    }

    /// All of a register, or the half that a `d16` instruction names.
    pub fn register_format(&self) -> Format {
        if self.op.variant.size.part == Part::Whole { Format::WORD } else { Format { bits: 16, ..Format::WORD } }
    }

    fn first_bit(&self) -> u16 {
        if self.op.variant.size.part == Part::High { 16 } else { 0 }
    }

    /// Makes an access in each space that it may be in, on the condition that it is there and in range.
    #[cold]
    fn in_shadow(
        &self,
        shadow: &Shadow,
        target: &Target,
        piece: Piece,
        access: &dyn Fn(Space, Value<u64>) -> Value<u64>,
    ) -> Value<u64> {
        let (address, lane) = (target.offset + piece.start(), self.lane as u32);
        let alignment = self.op.alignment(self.wave.gpu);
        let in_scratch = || {
            // Every lane would otherwise need an access to the scratch of every other.
            shadow.assume(target.owner.eq(self.wave.lane_number(lane)));
            access(Space::Private(self.wave.first_item + lane), address)
        };
        let outside_lds = || target.in_scratch.pick(in_scratch, || access(target.elsewhere, address));
        let in_range = || {
            if alignment > 1 && piece.word == 0 {
                shadow.demand((address & (alignment - 1)).eq(0));
            }
            target.in_lds.pick(|| access(Space::Local(self.wave.group), address), outside_lds)
        };
        is_in_range(target, piece).pick(in_range, || 0.into())
    }

    /// Out of range, it is a constant.
    fn traced(&self, target: &Target, piece: Piece, value: u64) -> Lane {
        let address = is_in_range(target, piece).known().then(|| target.address(self.wave).plus(piece.start()));
        let place = address.map_or(Place::Constant, Place::Memory);
        Lane { index: self.lane as u16, format: piece.format, value, place }
    }

    #[cold]
    fn trace_load(&mut self, target: &Target, piece: Piece, value: u64) -> Value<u64> {
        let lane = self.traced(target, piece, value);
        self.reads.memory = self.world.trace.as_mut().map(|trace| trace.read(&row_name("memory", piece), lane));
        self.reads.memory.map_or(value.into(), |read| Value::operand(value, read))
    }

    #[cold]
    fn trace_store(&mut self, target: &Target, piece: Piece, value: Value<u64>) {
        let (lane, sources) = (self.traced(target, piece, value.known()), self.reads.take());
        if let Some(trace) = self.world.trace.as_mut().filter(|_| lane.place != Place::Constant) {
            let name = row_name(if self.op.variant.fills_lds { "LDS" } else { "memory" }, piece);
            trace.write_computed(&name, lane, value.formula(), &sources);
        }
    }

    #[cold]
    fn trace_data(&mut self, registers: Registers, format: Format) -> Value<u64> {
        let lane = self.wave.traced(registers, self.lane, self.first_bit(), format);
        let read = self.world.trace.as_mut().map(|trace| trace.read(&registers.to_string(), lane));
        self.reads.data.extend(read);
        read.map_or(lane.value.into(), |read| Value::operand(lane.value, read))
    }

    #[cold]
    fn trace_result(&mut self, registers: Registers, format: Format) {
        let (lane, sources) = (self.wave.traced(registers, self.lane, self.first_bit(), format), self.reads.take());
        if let Some(trace) = &mut self.world.trace {
            trace.write_from(&registers.to_string(), lane, sources);
        }
    }
}

#[inline(always)]
fn is_in_range(target: &Target, piece: Piece) -> Value<bool> {
    target.room.gt(piece.start())
}

fn row_name(place: &str, piece: Piece) -> String {
    if piece.row == 0 { place.to_owned() } else { format!("{place} word {}", piece.row) }
}
