//! Follows the values that a run starts with, through traced steps, to what each is used for.
//!
//! Every register unit and word of memory carries a [`Taint`]: which origins its value came from, and which of them it
//! is the sum of. No instruction set is known here. Whether a step added is told from the numbers that it read and
//! wrote.

use lanestep_machine::{Access, AddressPart, Effect, Executor, Format, Kind, Lane, Place, Trace};
use lanestep_target::{Address, Space, address};
use rustc_hash::{FxHashMap, FxHashSet};

use super::uses::{Addressing, Origin, Origins, Set, Source, Stored};

/// An offset in an instruction is smaller than this, and an address is not.
const NEAR: u32 = address::CODE as u32;
const END_OF_CODE: u64 = address::CODE + (1 << 20);
const MOST_SHIFT: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Taint {
    /// The open origins that the value depends on.
    feeds: Set,
    /// Those of them that it moves with, one for one.
    added: Set,
    /// Whether an address that is already settled is among its terms.
    is_based: bool,
    /// Whether junk that is no open origin went into it, so that it may look like an address by chance.
    is_wild: bool,
    /// The origin whose very bits these are.
    copy: Option<usize>,
    /// The type that it was computed as.
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Word {
    Register { unit: u16, thread: u8 },
    Memory(Address),
}

/// A lane that a step read, with the taints of its low and high word.
#[derive(Clone, Copy)]
struct Read {
    lane: Lane,
    low: Taint,
    high: Taint,
}

impl Read {
    fn feeds(&self) -> Set {
        self.low.feeds | self.high.feeds
    }

    fn is_number(&self) -> bool {
        self.lane.format.kind != Kind::Flag
    }
}

/// What the machine shows of a step, beyond its trace.
pub(super) struct Step<'a> {
    pub instruction: usize,
    pub trace: &'a Trace,
    /// It had a choice, and did not go on to the next instruction.
    pub has_branched: bool,
    /// Where the result is kept, if it called a function with no asm.
    pub call_result: Option<Address>,
    /// Units that it needs, with a value that lets it through.
    pub assumed: Vec<(u16, u32)>,
}

pub(super) struct Flow<'a> {
    pub origins: Origins<'a>,
    taints: FxHashMap<Word, Taint>,
}

/// The words that a lane covers.
fn words(lane: &Lane) -> [Option<Word>; 2] {
    let word = |index: u16| match lane.place {
        Place::Register { unit, thread, bit } => Some(Word::Register { unit: unit + bit / 32 + index, thread }),
        Place::Memory(at) => Some(Word::Memory(Address::new(at.space, at.offset & !3).plus(4 * u64::from(index)))),
        Place::Constant => None,
    };
    [word(0), word(1).filter(|_| lane.format.bits > 32)]
}

fn is_memory(lane: &Lane) -> bool {
    matches!(lane.place, Place::Memory(_))
}

/// Whether `result` is `term` plus something that the other operands make, or `term` with a few bits masked.
fn is_sum(result: u32, term: u32, others: &[u32]) -> bool {
    // Zero is also its own sign and its own half, and junk is never zero.
    if term == 0 {
        return false;
    }
    let rest = result.wrapping_sub(term);
    let is_scaled = |other: u32| (0..=MOST_SHIFT).any(|shift| [rest, rest.wrapping_neg()].contains(&(other << shift)));
    let is_masked = |other: u32| term >= NEAR && result >= NEAR && result == term | other;
    let is_product = matches!(others, [a, b, ..] if rest == a.wrapping_mul(*b));
    rest == 0
        || term >= NEAR && (rest as i32).unsigned_abs() < NEAR
        || is_product
        || others.iter().any(|&other| is_scaled(other) || rest == other.wrapping_add(1) || is_masked(other))
        || others.contains(&0xffff) && result == term & 0xffff && term >= NEAR
}

impl<'a> Flow<'a> {
    pub fn new(origins: Origins<'a>) -> Self {
        Self { origins, taints: FxHashMap::default() }
    }

    pub fn follow(&mut self, step: &Step, after: &dyn Executor) {
        let accesses = &step.trace.accesses;
        let reads: Vec<Read> = accesses.iter().map(|access| self.read(access)).collect();
        self.note_addresses(step, &reads);
        self.note_decision(step, &reads);
        for &(unit, value) in &step.assumed {
            if let Some(origin) = self.taint(Word::Register { unit, thread: 0 }).copy {
                self.origins.usage(origin).needed = Some(value);
            }
        }
        let mut written = FxHashSet::default();
        for write in accesses.iter().filter(|access| access.effect == Effect::Write) {
            let sources: Vec<Read> = write.sources.iter().map(|&source| reads[source]).collect();
            let loaded = sources.iter().find(|source| is_memory(&source.lane)).filter(|_| !is_memory(&write.lane));
            let taints = match (loaded, step.call_result) {
                (Some(loaded), _) => self.load(step.instruction, &write.lane, loaded, after),
                (_, Some(address)) if write.lane.format.kind != Kind::Address => {
                    self.call_result(step, address, &write.lane)
                }
                _ if is_memory(&write.lane) => self.store(&write.lane, &sources),
                _ => self.compute(&write.lane, &sources),
            };
            for (word, taint) in
                words(&write.lane).into_iter().zip(taints).filter_map(|(word, taint)| Some((word?, taint)))
            {
                let known = self.taints.entry(word).or_default();
                // Flags and narrow lanes share a word.
                *known =
                    if written.insert(word) { taint } else { Taint { feeds: known.feeds | taint.feeds, ..*known } };
            }
        }
    }

    fn taint(&mut self, word: Word) -> Taint {
        match (self.taints.get(&word), word) {
            (Some(taint), _) => *taint,
            (None, Word::Register { unit, .. }) => {
                Taint { is_wild: !self.origins.holds_one_number(unit), ..self.fresh(Source::Register(unit), None) }
            }
            (None, Word::Memory(_)) => Taint::default(),
        }
    }

    fn fresh(&mut self, source: Source, word: Option<(Address, Format)>) -> Taint {
        let Origin { index, bit } = self.origins.reach(source, word);
        Taint { feeds: bit, added: bit, copy: Some(index), ..Taint::default() }
    }

    fn read(&mut self, access: &Access) -> Read {
        let words = if access.effect == Effect::Read { words(&access.lane) } else { [None; 2] };
        let [mut low, high] = words.map(|word| word.map(|word| self.taint(word)).unwrap_or_default());
        // The only constant that is an address is the program counter, which a listing may put anywhere.
        low.is_based |= access.lane.place == Place::Constant && access.lane.format.kind == Kind::Address;
        let end = if access.lane.place == Place::Constant { END_OF_CODE } else { address::STACK_TOP };
        low.is_based |=
            low.feeds == 0 && !low.is_wild && (address::CODE..end).contains(&(access.lane.value & 0xffff_ffff));
        Read { lane: access.lane, low, high }
    }

    /// What the run has stored keeps its taint. What was there before is an origin.
    fn load(&mut self, instruction: usize, destination: &Lane, loaded: &Read, after: &dyn Executor) -> [Taint; 2] {
        let (Place::Memory(address), [Some(Word::Register { unit, .. }), _]) = (loaded.lane.place, words(destination))
        else {
            return Default::default();
        };
        if !matches!(address.space, Space::Global | Space::Supplied(_)) || after.world().memory.is_written(address) {
            return [loaded.low, loaded.high];
        }
        let mut word = |index: u16| {
            let source = Source::Load { instruction, unit: unit + index };
            let is_wild = after.world().memory.is_junk(address);
            Taint { is_wild, ..self.fresh(source, Some((address.plus(4 * u64::from(index)), loaded.lane.format))) }
        };
        let taints = [word(0), if loaded.lane.format.bits > 32 { word(1) } else { Taint::default() }];
        if let Some(origin) = taints[0].copy {
            self.origins.usage(origin).is_widened |= destination.format.bits > loaded.lane.format.bits;
        }
        taints
    }

    /// What a call with no asm returns is an origin too.
    fn call_result(&mut self, step: &Step, address: Address, result: &Lane) -> [Taint; 2] {
        let unit_of = |lane: &Lane| if let Place::Register { unit, .. } = lane.place { Some(unit) } else { None };
        let writes =
            step.trace.accesses.iter().filter(|it| it.effect == Effect::Write && it.lane.format.kind != Kind::Address);
        let (Some(unit), Some(first)) = (unit_of(result), writes.filter_map(|it| unit_of(&it.lane)).min()) else {
            return Default::default();
        };
        let word = (address.plus(4 * u64::from(unit - first)), Format::WORD);
        [self.fresh(Source::Load { instruction: step.instruction, unit }, Some(word)), Taint::default()]
    }

    fn store(&mut self, place: &Lane, sources: &[Read]) -> [Taint; 2] {
        let is_data = |source: &&Read| source.lane.format.kind != Kind::Address && source.is_number();
        let mut data = sources.iter().filter(is_data);
        let mask = lanestep_bits::lane::mask(place.format.bits.into());
        let Some(data) = data.clone().find(|source| source.lane.value & mask == place.value).or_else(|| data.next())
        else {
            return Default::default();
        };
        let is_vector = matches!(data.lane.place, Place::Register { unit, .. } if !self.origins.holds_one_number(unit));
        let keeps_width = !is_vector || data.lane.format.bits > place.format.bits;
        let stored = Stored { copy: data.low.copy, made_as: data.low.format, keeps_width };
        // A routine such as `memcpy` goes from memory to memory, and shows the width of both.
        for lane in [place, &data.lane] {
            if let Place::Memory(address) = lane.place {
                self.origins.note_store(address, lane.format, stored);
            }
        }
        [data.low, data.high]
    }

    fn compute(&mut self, result: &Lane, sources: &[Read]) -> [Taint; 2] {
        let is_variable = |source: &&Read| source.is_number() && source.lane.place != Place::Constant;
        let variables: Vec<&Read> = sources.iter().filter(is_variable).collect();
        let is_float = |lane: &Lane| matches!(lane.format.kind, Kind::Float | Kind::BFloat);
        if let [only] = variables[..]
            && only.lane.value == result.value
            && result.value != 0
            && result.format.kind != Kind::Flag
            && !is_float(&only.lane)
            && !is_float(result)
        {
            return [only.low, only.high];
        }
        variables.iter().for_each(|source| self.note_type(source));
        self.note_end(result, &variables);
        let feeds = sources.iter().fold(0, |all, source| all | source.feeds());
        let is_wild = sources.iter().any(|source| source.low.is_wild);
        let format = Some(result.format).filter(|format| format.kind != Kind::Bits);
        let mut taints = [Taint { feeds, format, is_wild, ..Taint::default() }; 2];
        if result.format.kind == Kind::Flag || is_float(result) || feeds == 0 {
            return taints;
        }
        let numbers = || sources.iter().enumerate().filter(|(_, source)| source.is_number());
        for (index, source) in numbers() {
            let others: Vec<u32> =
                numbers().filter(|(at, _)| *at != index).map(|(_, it)| it.lane.value as u32).collect();
            // A base that is written back has moved by what its instruction accessed.
            let is_written_back = [result, &source.lane].iter().all(|lane| lane.format.kind == Kind::Address);
            if is_written_back || is_sum(result.value as u32, source.lane.value as u32, &others) {
                taints[0].added |= source.low.added;
                taints[0].is_based |= source.low.is_based;
                taints[1].added |= source.high.added;
            }
        }
        if result.format.kind == Kind::Address {
            // A stride is used again and again, even if this run ends before that.
            let stride = Addressing { is_based: true, added: taints[0].added, feeds, ..Addressing::default() };
            self.origins.addresses.extend([stride; 2]);
        }
        taints
    }

    fn note_type(&mut self, source: &Read) {
        let format = source.lane.format;
        if format.bits == 64 && matches!(format.kind, Kind::Signed | Kind::Unsigned) && source.low.feeds != 0 {
            self.origins.high_words |= source.high.added;
        }
        let Some(origin) = source.low.copy else { return };
        let usage = self.origins.usage(origin);
        match format.kind {
            Kind::Float | Kind::BFloat => {
                usage.float.get_or_insert(format);
                usage.reads_high_half |= matches!(source.lane.place, Place::Register { bit, .. } if bit % 32 == 16);
            }
            Kind::Signed | Kind::Unsigned => _ = usage.integer.get_or_insert(format),
            _ => {}
        }
    }

    /// A value that is compared with a pointer, or has one taken from it, is the end of that pointer's array.
    fn note_end(&mut self, result: &Lane, variables: &[&Read]) {
        let [first, second] = variables[..] else { return };
        for (end, pointer) in [(first, second), (second, first)] {
            let is_distance = result.value as u32 == end.lane.value.wrapping_sub(pointer.lane.value) as u32;
            if let (Some(origin), true) = (end.low.copy, result.format.kind == Kind::Flag || is_distance)
                && pointer.low.is_based
                && let Some(buffer) = super::buffers::number_at(Address::global(pointer.lane.value))
            {
                self.origins.usage(origin).end_of.get_or_insert(buffer);
            }
        }
    }

    fn note_addresses(&mut self, step: &Step, reads: &[Read]) {
        let accesses = &step.trace.accesses;
        let marked =
            |wanted| step.trace.parts.iter().filter(move |(_, part)| *part == wanted).map(|(id, _)| &reads[*id]);
        for base in marked(AddressPart::Base) {
            let Taint { added, feeds, is_based, .. } = base.low;
            self.origins.addresses.push(Addressing { bases: added, added, feeds, is_based, ..Addressing::default() });
        }
        self.origins.deciders |= marked(AddressPart::Length).fold(0, |all, length| all | length.feeds());
        // A plain jump through junk is a fault to be shown, and no use of a pointer.
        if accesses.iter().all(|access| access.effect == Effect::Read && !is_memory(&access.lane)) {
            return;
        }
        let is_address = |(access, _): &(&Access, &Read)| {
            access.effect == Effect::Read && access.lane.format.kind == Kind::Address && !is_memory(&access.lane)
        };
        let mut addressing =
            Addressing { bytes: bytes_per_thread(accesses, self.origins.wave_size), ..Addressing::default() };
        let parts = accesses.iter().zip(reads).filter(is_address).map(|(_, read)| (read, true));
        for (part, is_base) in parts.chain(marked(AddressPart::Offset).map(|read| (read, false))) {
            addressing.feeds |= part.feeds();
            addressing.added |= part.low.added;
            if u32::from(part.lane.format.bits) == self.origins.pointer_bits {
                *if is_base { &mut addressing.bases } else { &mut addressing.other_bases } |= part.low.added;
                addressing.is_based |= part.low.is_based;
                self.origins.high_words |= part.high.added;
            }
        }
        self.origins.addresses.extend((addressing.feeds != 0).then_some(addressing));
    }

    /// A step that writes nothing has only looked at its operands, to choose what runs next.
    fn note_decision(&mut self, step: &Step, reads: &[Read]) {
        let accesses = &step.trace.accesses;
        let only_looks = accesses.iter().all(|it| it.effect == Effect::Read || it.lane.place == Place::Constant);
        let switches_lanes = |access: &Access| {
            access.effect == Effect::Write
                && matches!(access.lane.place, Place::Register { unit, .. } if Some(unit) == self.origins.exec)
        };
        if only_looks || step.has_branched || accesses.iter().any(switches_lanes) {
            let tested = reads.iter().filter(|read| read.lane.format.kind != Kind::Address && !is_memory(&read.lane));
            self.origins.deciders |= tested.fold(0, |all, read| all | read.feeds());
        }
    }
}

/// How much memory a step accessed for one thread.
fn bytes_per_thread(accesses: &[Access], wave_size: u32) -> u32 {
    let lanes = || accesses.iter().filter(|access| is_memory(&access.lane));
    let Some(first) = lanes().next() else { return 4 };
    let own = lanes().filter(|it| it.effect == first.effect && (wave_size == 1 || it.lane.index == first.lane.index));
    own.map(|access| u32::from(access.lane.format.bits.div_ceil(8))).sum()
}
