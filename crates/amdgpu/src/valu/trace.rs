//! Tells a trace which lanes a part reads and writes, and by what sum.

use lanestep_bits::lane::mask;
use lanestep_machine::{AccessId, Format, Kind, Lane, Trace};
use lanestep_term::Value;

use super::operand::{Field, Origin, Rest, Source};
use super::part::{Computed, Part};
use crate::register::{EXEC, Registers};
use crate::wave::{Wave, lanes, traced_constant};

/// How one lane came by what it writes.
pub(super) struct Story {
    reads: Vec<AccessId>,
    /// From those reads, so that it has a formula.
    computed: Computed,
}

fn field_name(registers: Registers, field: Field) -> String {
    match (field.width, field.offset) {
        (8, offset) => format!("{registers}.byte{}", offset / 8),
        (16, 0) => format!("{registers}.l"),
        (16, _) => format!("{registers}.h"),
        _ => registers.to_string(),
    }
}

/// The one register of a pair that holds a field, or both.
fn narrowed(registers: Registers, field: Field) -> (Registers, Field) {
    if field.width > 32 {
        return (registers, field);
    }
    let first = registers.first + u16::from(field.offset / 32);
    (Registers { first, count: 1, ..registers }, Field { offset: field.offset % 32, ..field })
}

/// A source's row in the step picture, and its lane there. The value is the one after `neg` and `abs`.
fn describe(source: &Source, wave: &Wave, lane: u32) -> (String, Lane) {
    let kind = match source.sext {
        true => Kind::Signed,
        false if source.field.width < source.ty.bits() => Kind::Unsigned,
        false => source.ty.kind(),
    };
    let format = Format::new(source.field.width, kind);
    let input = source.lane(wave, lane).known();
    let value = input as u64 & mask(format.bits.into());
    let constant = traced_constant(value, format);
    match source.origin {
        Origin::Registers(registers) => {
            let (registers, field) = narrowed(registers, source.field);
            let name = field_name(registers, field);
            let name = if source.abs { format!("|{name}|") } else { name };
            let place = wave.traced(registers, lane as usize, field.offset.into(), format);
            (if source.neg { format!("-{name}") } else { name }, Lane { value, ..place })
        }
        Origin::Mask(registers) => (registers.to_string(), wave.traced_flag(registers.first, lane as usize)),
        Origin::LaneId => ("lane".into(), Lane { index: lane as u16, ..constant }),
        Origin::Status(status) => (format!("{status:?}"), constant),
        Origin::Constant(_) => {
            let name = match (source.ty.float(), input) {
                (Some(format), _) => format.print(value),
                (None, small @ -256..=256) => small.to_string(),
                _ => format!("{value:#x}"),
            };
            (name, constant)
        }
    }
}

impl Part {
    /// A story for each active lane, lowest first. It must be told before the part stores anything.
    pub(super) fn trace_reads(&self, wave: &Wave, active: u64, trace: &mut Trace) -> Vec<Story> {
        let mut reads = vec![Vec::new(); active.count_ones() as usize];
        for (index, source) in self.sources.iter().enumerate() {
            // A register lane that feeds several results is read once.
            let mut seen = [None; 64];
            for (lane, reads) in lanes(active).map(|lane| lane as u32).zip(&mut reads) {
                let fetch = self.route_of(index).map(|route| self.fetch(route, wave, lane));
                if fetch.is_some_and(|fetch| !fetch.is_found.known()) {
                    reads.push(trace.read("0", traced_constant(0, source.ty.format())));
                    continue;
                }
                let from = fetch.map_or(lane, |fetch| fetch.from.known());
                reads.push(*seen[if source.is_uniform() { 0 } else { from as usize }].get_or_insert_with(|| {
                    let (name, read) = describe(source, wave, from);
                    trace.read(&name, read)
                }));
            }
        }
        trace.next_lane();
        let context = self.context(wave);
        let story = |(lane, reads): (usize, Vec<AccessId>)| {
            let (mut inputs, _) = self.inputs(wave, lane as u32);
            inputs.iter_mut().zip(&reads).for_each(|(input, &read)| *input = Value::operand(input.known(), read));
            Story { reads, computed: self.evaluate(inputs, &context) }
        };
        lanes(active).zip(reads).map(story).collect()
    }

    /// After every part has stored.
    pub(super) fn trace_writes(&self, wave: &Wave, active: u64, stories: &[Story], trace: &mut Trace) {
        let all = wave.gpu.all_lanes();
        trace.accesses.reserve((1 + self.masks().count()) * wave.gpu.wave_size as usize);
        if let Some(destination) = self.destination {
            let (registers, field) = narrowed(destination.registers, destination.field);
            let name = field_name(registers, field);
            let width = field.width.min(destination.ty.bits());
            let kind = if width == destination.ty.bits() { destination.ty.kind() } else { Kind::Bits };
            let mut stories = lanes(active).zip(stories).peekable();
            for lane in lanes(if registers.vector { all } else { 1 }) {
                let written = wave.traced(registers, lane, field.offset.into(), Format::new(width, kind));
                match stories.next_if(|(next, _)| *next == lane) {
                    Some((_, story)) => {
                        trace.write_computed(&name, written, story.computed.result.formula(), &story.reads);
                    }
                    None => trace.masked(&name, written),
                }
            }
            if destination.rest != Rest::Kept {
                trace_padding(wave, registers, Field { width, ..field }, active, trace);
            }
        }
        let name_of = |mask: u16| Registers::scalar(mask, wave.gpu.mask_words()).to_string();
        for mask in self.masks() {
            let name = name_of(mask);
            for (lane, story) in lanes(active).zip(stories) {
                trace.write_computed(&name, wave.traced_flag(mask, lane), story.computed.flag.formula(), &story.reads);
            }
        }
        for mask in self.masks().filter(|&mask| mask != EXEC) {
            let name = name_of(mask);
            lanes(all & !active).for_each(|lane| trace.write_from(&name, wave.traced_flag(mask, lane), Vec::new()));
        }
    }
}

/// The bits that a narrow result fills above and below itself.
fn trace_padding(wave: &Wave, registers: Registers, result: Field, active: u64, trace: &mut Trace) {
    let end = result.offset + result.width;
    for padding in [Field::low(result.offset), Field { offset: end, width: 32u8.saturating_sub(end) }] {
        if padding.width != 0 {
            let name = format!("{registers}[{}:{}]", padding.offset + padding.width - 1, padding.offset);
            let format = Format::new(padding.width, Kind::Bits);
            lanes(active).for_each(|lane| {
                trace.write_from(&name, wave.traced(registers, lane, padding.offset.into(), format), Vec::new())
            });
        }
    }
}
