//! Gives each value that a run starts with what its role needs, round after round.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::Bits;
use lanestep_interp::encode;
use lanestep_machine::{Executor, Format, Kind};
use lanestep_target::{Address, Space, address};

use super::counts::{self, Count};
use super::uses::{Certainty, Findings, Role, Usage, watch};
use super::{Defaults, Home, Registers, buffers, kernel};
use crate::case::Runnable;
use crate::start::{input::Input, placement::plain_buffer, shape};

const MOST_ROUNDS: usize = 16;
/// The distance between rows: whole vectors, and aligned for any access.
const STRIDE: u32 = 64;
/// After this many pointers in buffers that are tested, as a list's links are, the next is null.
const MOST_LINKS: u32 = 2;
const MOST_BUFFERS: u64 = 900;
/// What a run that only fills buffers to look further may cost.
const LOOKING_WORK: u64 = 200_000;

pub(super) struct Settler<'a> {
    pub runnable: &'a Runnable,
    registers: &'a Registers,
    pub input: Input,
    /// All that the rounds have shown.
    pub findings: Findings,
    /// They have values, and stay open, since a later round may show them to be more.
    pub counts: BTreeMap<Home, Count>,
    /// The same for registers that are tested lane by lane.
    lane_counts: BTreeSet<Home>,
    buffers_taken: u64,
    /// The buffers that hold pointers, and so are blocks of arguments and no arrays of data.
    blocks: BTreeSet<u64>,
    /// By buffer: how far apart the lanes' pointers into it are.
    lane_strides: BTreeMap<u64, u32>,
    links: u32,
}

impl<'a> Settler<'a> {
    pub fn new(runnable: &'a Runnable, registers: &'a Registers) -> Self {
        let (findings, counts, lane_counts, blocks, lane_strides) = Default::default();
        let input = Input::new(1, shape::full(runnable), Vec::new());
        Self {
            runnable,
            registers,
            input,
            findings,
            counts,
            lane_counts,
            buffers_taken: 0,
            blocks,
            lane_strides,
            links: 0,
        }
    }

    pub fn settle(mut self) -> Defaults {
        kernel::set_pointers(&mut self);
        let mut searched = 0;
        for _ in 0..MOST_ROUNDS {
            let Some(start) = self.start() else { break };
            // Junk shows best which terms an address is the sum of, and filled buffers which way the run really goes.
            let mut uses = self.look(&self.input.clone(), &*start);
            if self.settle_addresses(&uses) {
                continue;
            }
            let mut filled = self.input.clone();
            buffers::fill(self.runnable, &mut filled, &self.findings, None, LOOKING_WORK);
            if filled.memory.len() > self.input.memory.len() {
                uses.extend(self.look(&filled, &*start));
            }
            if self.settle_addresses(&uses) || self.add_counts(&uses) {
                continue;
            }
            if std::mem::replace(&mut searched, self.counts.len()) == self.counts.len() || !counts::search(&mut self) {
                break;
            }
        }
        let slots = kernel::set_values(&mut self);
        self.findings.elements.retain(|buffer, _| !self.blocks.contains(buffer));
        Defaults { input: self.input, findings: self.findings, slots, buffers_taken: self.buffers_taken }
    }

    /// It looks for warnings, since only then does a machine keep track of junk.
    pub fn start(&self) -> Option<Box<dyn Executor>> {
        self.input.start(self.runnable, self.input.initial_memory(self.runnable), true).ok()
    }

    /// The open values that have a role on this input. `start` is the machine as it has been settled so far.
    fn look(&mut self, input: &Input, start: &dyn Executor) -> Vec<(Home, Usage)> {
        let is_open = |home: Home| {
            let is_junk = match home {
                Home::Register(unit) => start.is_junk(0, unit, 0),
                Home::Memory(address) => start.world().memory.is_junk(address) && self.is_ours(address, start),
            };
            is_junk || self.counts.contains_key(&home) || self.lane_counts.contains(&home)
        };
        let mut findings = watch(self.runnable, self.registers, input, &is_open);
        // A small number can equal its own sign or carry by chance, and so look like the high word of an address.
        for (_, usage) in findings.uses.iter_mut().filter(|(home, _)| self.counts.contains_key(home)) {
            usage.role = usage.role.map(|role| if role == Role::Fixed(0) { Role::Index } else { role });
        }
        let uses = findings.uses.iter().filter(|(home, usage)| usage.role.is_some() && is_open(**home));
        let uses = uses.map(|(home, usage)| (*home, *usage)).collect();
        self.findings.merge(findings);
        uses
    }

    /// Whether memory is a caller's to set: an argument, or in a buffer.
    fn is_ours(&self, at: Address, start: &dyn Executor) -> bool {
        let stack = start.stack(0, 0).pointer;
        let is_stack_argument = at.space == stack.space && (stack.offset..address::STACK_TOP).contains(&at.offset);
        is_stack_argument
            || kernel::offset_of(at).is_some()
            || buffers::number_at(at)
                .is_some_and(|it| it < self.buffers_taken && !self.findings.tables.contains_key(&it))
            || matches!(at.space, Space::Supplied(_))
    }

    /// Whether a value is one of a few that are passed in, and no element of an array.
    fn is_argument(&self, home: Home, usage: &Usage) -> bool {
        matches!(home, Home::Register(_)) || usage.is_single && home.buffer().is_none_or(|it| self.blocks.contains(&it))
    }

    fn is_per_thread(&self, home: Home) -> bool {
        matches!(home, Home::Register(unit) if self.registers.is_per_thread(unit))
    }

    /// Says whether it has settled anything.
    fn settle_addresses(&mut self, uses: &[(Home, Usage)]) -> bool {
        let mut settled = self.settle_tables(uses);
        for (home, usage) in uses.iter().filter(|(_, usage)| matches!(usage.role, Some(Role::Pointer { .. }))) {
            if self.buffers_taken < MOST_BUFFERS && settled.insert(*home) {
                self.settle_pointer(*home, usage);
            }
        }
        for (home, usage) in uses {
            if let Some((value, per_lane)) = self.fixed_value(*home, usage).filter(|_| settled.insert(*home)) {
                self.set(*home, value, per_lane);
            }
        }
        self.counts.retain(|home, _| !settled.contains(home));
        self.lane_counts.retain(|home| !settled.contains(home));
        !settled.is_empty()
    }

    /// Pointers that one instruction loads from side by side are a table, of which the run may have seen only a part.
    fn settle_tables(&mut self, uses: &[(Home, Usage)]) -> BTreeSet<Home> {
        let is_entry = |usage: &Usage| matches!(usage.role, Some(Role::Pointer { .. })) && !usage.is_single;
        let entries: BTreeSet<Home> = uses.iter().filter(|(_, usage)| is_entry(usage)).map(|(home, _)| *home).collect();
        for &entry in &entries {
            if let Home::Memory(address) = entry
                && entries.contains(&Home::Memory(address.plus((self.registers.pointer_bits / 8).into())))
                && let Some(table) = buffers::number_at(address).filter(|it| !self.findings.tables.contains_key(it))
            {
                let (rows, format) =
                    (self.take_buffer(), Format::new(self.registers.pointer_bits as u8, Kind::Address));
                self.findings.tables.insert(table, rows);
                self.findings.note_element(table, (Certainty::Declared, format));
            }
        }
        let is_in_table = |home: &Home| home.buffer().is_some_and(|buffer| self.findings.tables.contains_key(&buffer));
        uses.iter().map(|(home, _)| *home).filter(is_in_table).collect()
    }

    fn settle_pointer(&mut self, home: Home, usage: &Usage) {
        let holder = home.buffer();
        self.blocks.extend(holder);
        let is_link = holder.is_some() && usage.decides && self.input.grid.wave_size == 1;
        self.links += u32::from(is_link);
        let pointer = if is_link && self.links > MOST_LINKS { 0 } else { plain_buffer(self.take_buffer()) };
        let per_lane = match usage.role {
            Some(Role::Pointer { bytes }) if self.is_per_thread(home) => bytes,
            _ => 0,
        };
        self.set(home, pointer, per_lane);
        self.lane_strides.extend(buffers::number_at(Address::global(pointer)).map(|buffer| (buffer, per_lane)));
        if let (Home::Memory(address), 64, 32) = (home, self.registers.pointer_bits, self.bits_at(home)) {
            self.set_bytes(address.plus(4), &Bits::zero(32));
        }
    }

    /// The value, and what each lane adds to it, for a role that leaves nothing to search for.
    fn fixed_value(&self, home: Home, usage: &Usage) -> Option<(u64, u32)> {
        Some(match usage.role? {
            Role::Fixed(value) if self.is_argument(home, usage) => (value.into(), 0),
            Role::Offset { bytes, .. } if self.is_per_thread(home) => (0, bytes),
            Role::Index if self.is_per_thread(home) => (0, 1),
            Role::Offset { .. } if usage.decides || !self.is_argument(home, usage) => return None,
            // A kernel's offsets are in elements more often than not, and rows are not told from columns.
            Role::Offset { .. } if self.runnable.is_kernel() => return None,
            Role::Offset { bytes, is_repeated } => (if is_repeated { STRIDE } else { bytes }.into(), 0),
            _ => return None,
        })
    }

    /// Says whether there are new ones.
    fn add_counts(&mut self, uses: &[(Home, Usage)]) -> bool {
        let before = self.counts.len() + self.lane_counts.len();
        for &(home, usage) in uses {
            let is_float = self.findings.uses.get(&home).is_some_and(|all| all.float.is_some());
            let is_known = self.counts.contains_key(&home) || self.lane_counts.contains(&home);
            if is_float || is_known || !self.is_argument(home, &usage) || kernel::is_declared_float(self.runnable, home)
            {
                continue;
            }
            if let (Home::Register(unit), true, None) = (home, self.is_per_thread(home), usage.end_of) {
                self.lane_counts.insert(home);
                self.set_register(unit, counts::BY_LANE);
            } else {
                self.set_count(home, Count { end_of: usage.end_of, value: counts::first(self) });
            }
        }
        self.counts.len() + self.lane_counts.len() > before
    }

    pub fn take_buffer(&mut self) -> u64 {
        self.buffers_taken += 1;
        self.buffers_taken - 1
    }

    pub fn set_count(&mut self, home: Home, count: Count) {
        let stride =
            count.end_of.and_then(|buffer| self.lane_strides.get(&buffer)).filter(|_| self.is_per_thread(home));
        self.set(home, count.number(), stride.copied().unwrap_or(0));
        self.counts.insert(home, count);
    }

    /// How wide a value in memory is, by the load that read it.
    fn bits_at(&self, home: Home) -> u32 {
        let loaded_as = self.findings.uses.get(&home).and_then(|usage| usage.loaded_as);
        loaded_as.map_or(32, |format| format.bits.clamp(8, 64).into())
    }

    fn set(&mut self, home: Home, value: u64, per_lane: u32) {
        match home {
            Home::Memory(address) => self.set_bytes(address, &Bits::from_u64(self.bits_at(home), value)),
            Home::Register(unit) => {
                let base = if value < address::CODE { value.to_string() } else { format!("{value:#x}") };
                let text = match (value, per_lane) {
                    (_, 0) => base,
                    (0, 1) => "lane".to_owned(),
                    (0, _) => format!("{per_lane}*lane"),
                    _ => format!("{base} + {per_lane}*lane"),
                };
                self.set_register(unit, &text);
            }
        }
    }

    pub fn set_bytes(&mut self, address: Address, value: &Bits) {
        self.input.memory.retain(|(other, _)| *other != address);
        let is_big_endian = self.runnable.target.is_big_endian() && address.space == Space::Global;
        self.input.memory.push((address, encode(value, is_big_endian)));
    }

    fn set_register(&mut self, unit: u16, text: &str) {
        let Some(register) = self.registers.at(unit) else { return };
        self.input.set_register(register, text).expect("the text is a number or a sum");
    }
}
