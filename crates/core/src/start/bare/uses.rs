//! What a run does with each register and each word of memory that it starts with.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_machine::{Coverage, Executor, Format, Kind, RegisterKind, Stop};
use lanestep_target::{Address, Space};
use rustc_hash::FxHashMap;

use super::flow::{Flow, Step};
use super::{Home, Registers, buffers};
use crate::case::Runnable;
use crate::start::input::Input;

/// A bit for each of the first open origins. Those beyond have their turn once these are settled.
pub(super) type Set = u128;

/// A loop shows all that it has to show in its first turns. These count steps on one thread, and then on a wave.
const TRACED_VISITS: [u32; 2] = [16, 4];
const TRACED_STEPS: [u32; 2] = [8192, 2048];
/// How long to go on when no step is worth tracing.
const IDLE_STEPS: u32 = 20_000;

/// Where values come from. All that one instruction loads into one register counts as one source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Source {
    Register(u16),
    Load { instruction: usize, unit: u16 },
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub index: usize,
    /// Empty unless the origin is *open*: nothing has settled its value.
    pub bit: Set,
}

/// What a value has to be for the run to make sense. Each overrides those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It decides a branch, or which lanes are on.
    Count,
    /// It is multiplied on its way into an address.
    Index,
    /// It is added to an address of which so many bytes are accessed, in one place or in several.
    Offset {
        bytes: u32,
        is_repeated: bool,
    },
    Fixed(u32),
    Pointer {
        bytes: u32,
    },
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub role: Option<Role>,
    pub decides: bool,
    /// The first reading as a float, and as an integer.
    pub float: Option<Format>,
    pub integer: Option<Format>,
    pub reads_high_half: bool,
    /// The buffer whose pointer it is measured against.
    pub end_of: Option<u64>,
    /// What an instruction needs it to be.
    pub needed: Option<u32>,
    /// For a word of memory: how it was loaded, whether into a wider lane, and whether its instruction loaded no other.
    pub loaded_as: Option<Format>,
    pub is_widened: bool,
    pub is_single: bool,
}

impl Usage {
    /// Adds what another look at the same value has shown.
    pub fn merge(&mut self, other: Usage) {
        *self = Usage {
            role: self.role.max(other.role),
            decides: self.decides || other.decides,
            float: self.float.or(other.float),
            integer: self.integer.or(other.integer),
            reads_high_half: self.reads_high_half || other.reads_high_half,
            end_of: self.end_of.or(other.end_of),
            needed: self.needed.or(other.needed),
            loaded_as: self.loaded_as.or(other.loaded_as),
            is_widened: self.is_widened || other.is_widened,
            is_single: self.is_single || other.is_single,
        };
    }
}

/// The origins in the address of one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Addressing {
    /// Those that could be its pointer: the terms of its base, and failing that of its offset.
    pub bases: Set,
    pub other_bases: Set,
    pub is_based: bool,
    pub added: Set,
    pub feeds: Set,
    pub bytes: u32,
}

/// What one run has shown.
#[derive(Default)]
pub(super) struct Findings {
    pub uses: BTreeMap<Home, Usage>,
    /// By buffer: the type of its elements, and how sure that is.
    pub elements: BTreeMap<u64, (Certainty, Format)>,
    /// The buffers that are tables of pointers, each with the buffer that those lead into.
    pub tables: BTreeMap<u64, u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    Width,
    Integer,
    Float,
    Declared,
}

impl Findings {
    pub fn merge(&mut self, other: Findings) {
        other.uses.into_iter().for_each(|(home, usage)| self.uses.entry(home).or_default().merge(usage));
        other.elements.into_iter().for_each(|(buffer, element)| self.note_element(buffer, element));
    }

    pub fn note_element(&mut self, buffer: u64, element: (Certainty, Format)) {
        let known = self.elements.entry(buffer).or_insert(element);
        if element.0 > known.0 {
            *known = element;
        }
    }

    pub fn element(&self, buffer: u64) -> Option<Format> {
        self.elements.get(&buffer).map(|(_, format)| *format)
    }
}

/// What a store has put in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    /// The origin whose bits these are, or else the type that they were computed as.
    pub copy: Option<usize>,
    pub made_as: Option<Format>,
    /// Whether the store's own width is that of an element.
    pub keeps_width: bool,
}

struct Record {
    source: Source,
    bit: Set,
    usage: Usage,
    words: BTreeSet<Address>,
}

/// The origins that a run has reached so far.
pub(super) struct Origins<'a> {
    registers: &'a Registers,
    is_open: &'a dyn Fn(Home) -> bool,
    pub pointer_bits: u32,
    pub wave_size: u32,
    /// The unit of the mask that switches lanes off.
    pub exec: Option<u16>,
    pub addresses: Vec<Addressing>,
    pub deciders: Set,
    pub high_words: Set,
    records: Vec<Record>,
    indices: FxHashMap<Source, usize>,
    bits_taken: u32,
    /// By buffer and width.
    stores: BTreeMap<(u64, u8), Stored>,
}

impl Origins<'_> {
    /// `word` is what a load has just read.
    pub fn reach(&mut self, source: Source, word: Option<(Address, Format)>) -> Origin {
        let index = *self.indices.entry(source).or_insert_with(|| {
            self.records.push(Record { source, bit: 0, usage: Usage::default(), words: BTreeSet::new() });
            self.records.len() - 1
        });
        let (Source::Register(unit) | Source::Load { unit, .. }) = source;
        let home = word.map_or(Home::Register(unit), |(address, _)| Home::Memory(address));
        let is_open = self.registers.holds_one_number(unit) && (self.is_open)(home);
        let record = &mut self.records[index];
        if is_open && record.bit == 0 && self.bits_taken < Set::BITS {
            record.bit = 1 << self.bits_taken;
            self.bits_taken += 1;
        }
        record.words.extend(word.map(|(address, _)| address));
        record.usage.loaded_as = word.map(|(_, format)| format);
        Origin { index, bit: if is_open { record.bit } else { 0 } }
    }

    pub fn usage(&mut self, origin: usize) -> &mut Usage {
        &mut self.records[origin].usage
    }

    pub fn holds_one_number(&self, unit: u16) -> bool {
        self.registers.holds_one_number(unit)
    }

    pub fn note_store(&mut self, address: Address, format: Format, stored: Stored) {
        if let Some(buffer) = buffers::number_at(address) {
            self.stores.entry((buffer, format.bits)).or_insert(stored);
        }
    }

    /// An address that has no settled term needs one pointer. Addresses that leave no choice are taken first.
    fn pointers(&self) -> Set {
        let unbased = || self.addresses.iter().filter(|address| !address.is_based);
        let lone = unbased().filter(|it| it.bases.count_ones() == 1);
        let mut pointers = lone.fold(0, |all, it| all | it.bases);
        for address in unbased().filter(|it| it.bases | it.other_bases != 0) {
            if (address.bases | address.other_bases) & pointers == 0 {
                let candidates = if address.bases != 0 { address.bases } else { address.other_bases };
                let records = self.records.iter().filter(|record| record.bit & candidates != 0);
                let is_id = |record: &Record| match record.source {
                    Source::Register(unit) => self.registers.is_per_thread(unit),
                    _ => false,
                };
                pointers |= records.min_by_key(|record| (is_id(record), record.source)).map_or(0, |record| record.bit);
            }
        }
        pointers
    }

    fn role(&self, record: &Record, pointers: Set) -> Option<Role> {
        let mut fed = self.addresses.iter().filter(|address| address.feeds & record.bit != 0).peekable();
        let bytes = fed.clone().map(|address| address.bytes).max().unwrap_or(0).max(1);
        let terms = fed.clone().filter(|address| address.added & record.bit != 0).count();
        Some(match record.usage.needed {
            _ if record.bit & pointers != 0 => Role::Pointer { bytes },
            Some(value) if record.bit != 0 => Role::Fixed(value),
            _ if record.bit & self.high_words != 0 => Role::Fixed(0),
            _ if terms > 0 => Role::Offset { bytes, is_repeated: terms > 1 },
            _ if fed.peek().is_some() => Role::Index,
            _ if record.bit & self.deciders != 0 => Role::Count,
            _ => return None,
        })
    }

    fn findings(&self) -> Findings {
        let (pointers, mut findings) = (self.pointers(), Findings::default());
        for record in &self.records {
            let (role, decides) = (self.role(record, pointers), record.bit & self.deciders != 0);
            let usage = Usage { role, decides, is_single: record.words.len() == 1, ..record.usage };
            if let Source::Register(unit) = record.source {
                findings.uses.insert(Home::Register(unit), usage);
            }
            for &address in &record.words {
                findings.uses.entry(Home::Memory(address)).or_default().merge(usage);
                if let Some((buffer, element)) = buffers::number_at(address).zip(self.element(record)) {
                    findings.note_element(buffer, element);
                }
            }
        }
        for (&(buffer, bits), &Stored { copy, made_as, keeps_width }) in &self.stores {
            let copied = copy.and_then(|origin| self.records[origin].usage.float);
            let (moved, word_bits) = (Format::new(bits, Kind::Bits), keeps_width.then_some(self.registers.word_bits));
            findings.note_element(buffer, element(moved, made_as.or(copied), word_bits));
        }
        findings
    }

    fn element(&self, record: &Record) -> Option<(Certainty, Format)> {
        let (Usage { loaded_as, float, integer, .. }, Source::Load { unit, .. }) = (record.usage, record.source) else {
            return None;
        };
        let is_one_number = record.usage.is_widened || self.registers.holds_one_number(unit);
        Some(element(loaded_as?, float.or(integer), is_one_number.then_some(self.registers.word_bits)))
    }
}

/// The type of memory that is moved as one type and computed with as another. A vector's move says nothing of its
/// lanes, while a narrow move of one number does. For that there are the `word_bits` of a whole register.
fn element(moved: Format, computed: Option<Format>, word_bits: Option<u8>) -> (Certainty, Format) {
    let is_narrower = |computed: Format| word_bits.is_some_and(|word| moved.bits < computed.bits.min(word));
    let plain = if moved.bits < 32 && moved.kind != Kind::Signed { Kind::Unsigned } else { Kind::Signed };
    match computed.filter(|format| matches!(format.bits, 8 | 16 | 32 | 64) && !is_narrower(*format)) {
        Some(float @ Format { kind: Kind::Float | Kind::BFloat, .. }) => (Certainty::Float, float),
        Some(integer @ Format { kind: Kind::Signed | Kind::Unsigned, bits }) if word_bits.is_none() || bits >= 32 => {
            (Certainty::Integer, integer)
        }
        _ => (Certainty::Width, Format::new(moved.bits.clamp(8, word_bits.unwrap_or(32)), plain)),
    }
}

/// Runs an input, tracing its first wave. The origins for which `is_open` holds are given roles.
pub(super) fn watch(
    runnable: &Runnable,
    registers: &Registers,
    input: &Input,
    is_open: &dyn Fn(Home) -> bool,
) -> Findings {
    let Ok(mut machine) = input.start(runnable, input.initial_memory(runnable), false) else {
        return Findings::default();
    };
    let (program, wave_size) = (&runnable.program, input.grid.wave_size);
    let exec = registers.all.iter().find(|it| matches!(it.kind, RegisterKind::Mask { governs: true, .. }));
    let mut flow = Flow::new(Origins {
        registers,
        is_open,
        pointer_bits: registers.pointer_bits,
        wave_size,
        exec: exec.map(|exec| exec.first_unit),
        addresses: Vec::new(),
        deciders: 0,
        high_words: 0,
        records: Vec::new(),
        indices: FxHashMap::default(),
        bits_taken: 0,
        stores: BTreeMap::new(),
    });
    let (most_visits, most_traced) =
        (TRACED_VISITS[usize::from(wave_size > 1)], TRACED_STEPS[usize::from(wave_size > 1)]);
    let (mut visits, mut traced, mut idle, mut stop) =
        (FxHashMap::<usize, (usize, u32)>::default(), 0, 0, Stop::Paused);
    while let (Some(position), Stop::Paused, true) =
        (machine.position(0), &stop, traced < most_traced && idle < IDLE_STEPS)
    {
        // New code may bring new values to the loops that have been seen, as an outer loop does to an inner one.
        let seen = visits.len() + usize::from(!visits.contains_key(&position.instruction));
        let (counted_since, visits) = visits.entry(position.instruction).or_default();
        if std::mem::replace(counted_since, seen) < seen {
            *visits = 0;
        }
        if machine.next_wave() != 0 || *visits == most_visits {
            (stop, idle) = (machine.run(1), idle + 1);
            continue;
        }
        (*visits, traced, idle) = (*visits + 1, traced + 1, 0);
        let (instruction, calls) = (position.instruction, own_calls(&*machine));
        let trace;
        (stop, trace) = machine.trace_step();
        let has_choice = machine.world().coverage.flags().get(instruction) > Some(&Coverage::RAN);
        let step = Step {
            instruction,
            trace: &trace,
            has_branched: has_choice && machine.position(0).is_none_or(|next| next.instruction != instruction + 1),
            call_result: (own_calls(&*machine) > calls).then(|| Address::new(Space::Supplied(calls + 1), 0)),
            assumed: program.assumed_units(instruction),
        };
        flow.follow(&step, &*machine);
    }
    flow.origins.findings()
}

/// How many calls the first work-item has made.
fn own_calls(machine: &dyn Executor) -> u32 {
    machine.world().calls.iter().take(1 << 10).filter(|call| call.item == 0).count() as u32
}
