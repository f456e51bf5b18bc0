//! Draws memory as named, typed regions, and the stack as frames.

use std::collections::BTreeMap;

use lanestep_data::build;
use lanestep_machine::{Effect, Executor, Format, Kind, Program};
use lanestep_target::Address;

use super::registers::LastStep;
use crate::convert::lane_format;
use crate::inspect::{Names, touches_memory};
use crate::view::{Frame, LaneView, Region, StackView};

const MAX_REGIONS: usize = 48;
/// Elements this close together are one region.
const MAX_GAP: u64 = 32;

/// A run of elements of one type.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: Address,
    pub end: u64,
    pub format: Format,
}

/// Groups elements into stretches. An element that starts inside an earlier one is the same bytes seen another way.
pub(super) fn stretches(elements: &BTreeMap<Address, Format>, names: &Names) -> Vec<Stretch> {
    let mut all: Vec<Stretch> = Vec::new();
    for (&start, &format) in elements {
        let format = if matches!(format.bits, 8 | 16 | 32 | 64) { format } else { Format::new(8, format.kind) };
        let size = u64::from(format.bits / 8);
        let end = start.offset.saturating_add(size);
        match all.last_mut().filter(|last| last.start.space == start.space) {
            Some(last) if start.offset < last.end => {}
            Some(last)
                if start.offset - last.end <= MAX_GAP
                    && last.format == format
                    && (start.offset - last.end) % size == 0
                    && !names.starts_at(start) =>
            {
                last.end = end;
            }
            _ => all.push(Stretch { start, end, format }),
        }
    }
    all
}

/// Memory at one moment.
pub(super) struct MemoryFile<'a> {
    pub machine: &'a dyn Executor,
    pub at_start: &'a dyn Executor,
    pub last_step: Option<&'a LastStep>,
    /// The first element to show, by the address of its region.
    pub pages: &'a BTreeMap<String, u32>,
    pub big_endian: bool,
}

impl MemoryFile<'_> {
    pub fn regions(&self, stretches: impl Iterator<Item = Stretch>, names: &Names) -> Vec<Region> {
        stretches.take(MAX_REGIONS).map(|stretch| self.region(names.of(stretch.start), stretch)).collect()
    }

    /// With `has_wide_slots`, eight aligned bytes that have all been written are one number.
    pub fn stack(&self, program: &dyn Program, has_wide_slots: bool, wave: u32, lane: u32) -> StackView {
        let stack = self.machine.stack(wave, lane);
        let memory = &self.machine.world().memory;
        let written = memory.written().map(|(address, _)| address);
        let words = written.filter(|&address| address.space == stack.pointer.space && self.machine.is_frame(address));
        let word = |Address { space, offset }| {
            let slot = Address::new(space, offset & !7);
            match has_wide_slots && (0..8).all(|byte| memory.is_written(slot.plus(byte))) {
                true => (slot, Format::new(64, Kind::Bits)),
                false => (Address::new(space, offset & !3), Format::WORD),
            }
        };
        let words: BTreeMap<Address, Format> = words.map(word).collect();
        let frame = |(index, &(entry, base)): (usize, &(usize, Address))| {
            let next = stack.frames.get(index + 1).map(|(_, base)| base.offset);
            // The innermost frame also has what a leaf function keeps beyond the stack pointer.
            let owns = |offset: u64| match stack.grows_down {
                true => (index == 0 || offset < base.offset) && next.is_none_or(|next| offset >= next),
                false => (index == 0 || offset >= base.offset) && next.is_none_or(|next| offset < next),
            };
            let own = words.iter().filter(|(address, _)| owns(address.offset)).map(|(&a, &f)| (a, f)).collect();
            let region = |stretch: Stretch| {
                let distance = stretch.start.offset.wrapping_sub(base.offset) as i64;
                self.region(
                    format!("frame {} {}", if distance < 0 { '-' } else { '+' }, distance.unsigned_abs()),
                    stretch,
                )
            };
            let function = program.layout().functions().take_while(|(_, start)| *start <= entry).last();
            build!(Frame {
                function: function.map(|(name, _)| name.to_owned()).unwrap_or_default(),
                base: base.offset,
                size: base.offset.abs_diff(next.unwrap_or(stack.pointer.offset)),
                contents: stretches(&own, &Names::default()).into_iter().take(MAX_REGIONS).map(region).collect(),
            })
        };
        let innermost = stack.frames.len().saturating_sub(MAX_REGIONS);
        build!(StackView {
            register: stack.register.to_owned(),
            value: stack.value,
            scale: stack.scale,
            pointer: stack.pointer.offset,
            grows_down: stack.grows_down,
            frames: stack.frames.iter().enumerate().skip(innermost).map(frame).collect(),
        })
    }

    fn region(&self, name: String, Stretch { start, end, format }: Stretch) -> Region {
        let size = u64::from(format.bits / 8);
        let count = (end - start.offset) / size;
        let first = self.pages.get(&start.to_string()).map_or(0, |first| u64::from(*first));
        let first = if first < count { first } else { 0 };
        let shown = first..count.min(first + u64::from(Region::PAGE));
        let accesses = self.last_step.iter().flat_map(|step| &step.trace.accesses);
        let touched: Vec<_> =
            accesses.filter(|access| touches_memory(&access.lane, start, end - start.offset)).collect();
        let element = |index: u64| {
            let address = start.plus(index * size);
            let had = |effect| touched.iter().any(|a| a.effect == effect && touches_memory(&a.lane, address, size));
            let value = self.read(self.machine, address, size);
            build!(LaneView {
                value,
                junk: (0..size).all(|byte| self.machine.world().memory.is_junk(address.plus(byte))),
                read: had(Effect::Read),
                written: had(Effect::Write),
                changed: had(Effect::Write)
                    && self.last_step.is_some_and(|step| self.read(&*step.before, address, size) != value),
            })
        };
        build!(Region {
            name,
            address: start.to_string(),
            format: lane_format(format),
            first: first as u32,
            elements: shown.clone().map(element).collect(),
            at_start: shown.clone().map(|index| self.read(self.at_start, start.plus(index * size), size)).collect(),
            omitted: (count - shown.end) as u32,
        })
    }

    fn read(&self, machine: &dyn Executor, address: Address, size: u64) -> u64 {
        let mut bytes = [0; 8];
        machine.world().memory.peek(address, &mut bytes[..size as usize]);
        if self.big_endian { u64::from_be_bytes(bytes) >> (64 - 8 * size) } else { u64::from_le_bytes(bytes) }
    }
}
