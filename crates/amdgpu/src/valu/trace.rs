//! Tells a trace which lanes a part reads and writes.

use lanestep_bits::amdgpu::Fetch;
use lanestep_bits::lane::mask;
use lanestep_machine::{AccessId, Format, Kind, Lane, Trace};

use super::operand::{Field, Origin, Rest, Source};
use super::part::Part;
use crate::register::{EXEC, NULL, Registers};
use crate::wave::{Wave, lanes, traced_constant};

/// For each lane of the wave, the reads that feed it.
pub(super) type Reads = Vec<Vec<AccessId>>;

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
    let value = source.lane(wave, lane) as u64 & mask(format.bits.into());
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
            let name = match (source.ty.float(), source.lane(wave, lane)) {
                (Some(format), _) => format.print(value),
                (None, small @ -256..=256) => small.to_string(),
                _ => format!("{value:#x}"),
            };
            (name, constant)
        }
    }
}

impl Part {
    /// Before the part stores anything.
    pub(super) fn trace_reads(&self, wave: &Wave, active: u64, trace: &mut Trace) -> Reads {
        let mut reads = vec![Vec::new(); 64];
        for (index, source) in self.sources.iter().enumerate() {
            // A register lane that feeds several results is read once.
            let mut seen = [None; 64];
            for lane in lanes(active) {
                let route = self.route.filter(|_| index == self.routed);
                let fetch =
                    route.map_or(Fetch::Lane(lane as u32), |route| route.fetch(&self.sources, wave, lane as u32));
                reads[lane].push(match fetch {
                    Fetch::Lane(from) => {
                        *seen[if source.is_uniform() { 0 } else { from as usize }].get_or_insert_with(|| {
                            let (name, read) = describe(source, wave, from);
                            trace.read(&name, read)
                        })
                    }
                    _ => trace.read("0", traced_constant(0, source.ty.format())),
                });
            }
        }
        trace.next_lane();
        reads
    }

    /// After every part has stored.
    pub(super) fn trace_writes(&self, wave: &Wave, active: u64, reads: &Reads, trace: &mut Trace) {
        let all = wave.gpu.all_lanes();
        if let Some(destination) = self.destination {
            trace.formula(match (self.clamp, self.scale) {
                (true, _) => "clamped result of {*}",
                (_, 0) => self.definition.formula,
                _ => "scaled result of {*}",
            });
            let (registers, field) = narrowed(destination.registers, destination.field);
            let name = field_name(registers, field);
            let width = field.width.min(destination.ty.bits());
            let kind = if width == destination.ty.bits() { destination.ty.kind() } else { Kind::Bits };
            for lane in lanes(if registers.vector { all } else { 1 }) {
                let written = wave.traced(registers, lane, field.offset.into(), Format::new(width, kind));
                if active >> lane & 1 == 0 {
                    trace.masked(&name, written);
                } else {
                    trace.write_from(&name, written, reads[lane].clone());
                }
            }
            if destination.rest != Rest::Kept {
                trace_padding(wave, registers, Field { width, ..field }, active, trace);
            }
        }
        trace.formula(if self.destination.is_some() { "flag from {*}" } else { self.definition.formula });
        for flag in self.flag.into_iter().chain(self.writes_exec.then_some(EXEC)).filter(|&flag| flag != NULL) {
            let name = Registers::scalar(flag, wave.gpu.mask_words()).to_string();
            lanes(active).for_each(|lane| trace.write_from(&name, wave.traced_flag(flag, lane), reads[lane].clone()));
        }
        trace.formula("");
        for flag in self.flag.into_iter().filter(|&flag| flag != NULL && flag != EXEC) {
            let name = Registers::scalar(flag, wave.gpu.mask_words()).to_string();
            lanes(all & !active).for_each(|lane| trace.write_from(&name, wave.traced_flag(flag, lane), Vec::new()));
        }
    }
}

/// The bits that a narrow result fills above and below itself.
fn trace_padding(wave: &Wave, registers: Registers, result: Field, active: u64, trace: &mut Trace) {
    let end = result.offset + result.width;
    trace.formula("");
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
