//! The steps that interpolate a pixel's attributes. Up to gfx10 each names its attribute; later GPUs load that first.

use lanestep_bits::FloatFormat::{self, Half, Single};
use lanestep_machine::Kind;
use lanestep_target::graphics::{CHANNELS, Interpolation};

use super::Text;
use super::port::{Field, Port};
use crate::gpu::{GFX9, Gpu};
use crate::register::{M0, Registers};
use crate::syntax::{Line, Operand, Refusal, Value, invalid};
use crate::uses::{Role, Uses};

const VERTICES: [&str; 3] = ["p10", "p20", "p0"];
const P0: u64 = 2;
const ATTRIBUTES: u64 = 64;

#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub(super) step: Interpolation,
    /// P0 comes from a register, for GPUs whose LDS cannot give it in time.
    pub(super) is_given_p0: bool,
}

/// One of the stand-in's operands.
#[derive(Clone, Copy)]
enum Source {
    Register { what: &'static str, field: Field, abs: bool, neg: bool },
    Constant(u64),
    M0,
}

pub(crate) struct Step {
    form: Form,
    pub(super) destination: Field,
    /// The rest of the destination's register is cleared.
    clears: bool,
    clamps: bool,
    sources: Vec<Source>,
    given_p0: Option<Source>,
    pub(super) export_limit: Option<u8>,
}

/// An attribute's channel and number, as in `attr3.y`.
fn attribute(word: &str) -> Option<[u64; 2]> {
    let (number, channel) = word.strip_prefix("attr")?.split_once('.')?;
    Some([
        CHANNELS.iter().position(|known| *known == channel)? as u64,
        number.parse().ok().filter(|it| *it < ATTRIBUTES)?,
    ])
}

/// The text with numbers for the operands that are words: a vertex's, and two for an attribute.
fn with_numbers(operands: &str) -> String {
    let number = |part: &str| {
        let word = part.trim_end_matches([',', ' ', '\t']);
        let lower = word.to_ascii_lowercase();
        let vertex = VERTICES.iter().position(|known| *known == lower).map(|vertex| vertex.to_string());
        let numbers = vertex.or_else(|| attribute(&lower).map(|[channel, number]| format!("{channel}, {number}")));
        numbers.map_or_else(|| part.to_owned(), |numbers| numbers + &part[word.len()..])
    };
    operands.split_inclusive([',', ' ', '\t']).map(number).collect()
}

/// `is_high` is for a half that the operand does not name as one.
fn field(operand: Operand, bits: u32, is_high: bool) -> Result<Field, Refusal> {
    match operand.value {
        Value::Half { vgpr, high } if bits == 16 => Ok(Field::new(vgpr, 16 * u32::from(high), 16)),
        Value::Registers(register @ Registers { count: 1, .. }) => {
            Ok(Field { register, low: if bits == 16 && is_high { 16 } else { 0 }, bits })
        }
        _ => operand.refuse("must be one register"),
    }
}

fn source(what: &'static str, operand: Operand, bits: u32, is_high: bool) -> Result<Source, Refusal> {
    Ok(Source::Register { what, field: field(operand, bits, is_high)?, abs: operand.abs, neg: operand.neg })
}

impl Step {
    pub(super) fn decode(form: Form, text: Text, gpu: Gpu) -> Result<Step, Refusal> {
        let operands = with_numbers(text.operands);
        let mut line = Line::parse(text.mnemonic, &operands, gpu, text.evaluate)?;
        let selects = line.take_list("op_sel")?.unwrap_or_default();
        let is_high = |at: usize| selects.get(at).is_some_and(|select| *select != 0);
        let (Some(&first), bits) = (line.operands.first(), form.step.result_bits()) else {
            return invalid("it needs a destination");
        };
        first.vgprs(1).or_else(|why| if matches!(first.value, Value::Half { .. }) { Ok(0) } else { Err(why) })?;
        let mut step = Step {
            form,
            destination: field(first, bits, is_high(3))?,
            clears: bits == 16 && (!gpu.is(GFX9.onward()) || text.mnemonic.contains("legacy")),
            clamps: line.take_flag("clamp"),
            sources: Vec::new(),
            given_p0: None,
            export_limit: None,
        };
        match form.step {
            Interpolation::Vertex
            | Interpolation::First
            | Interpolation::Second
            | Interpolation::FirstOfHalf
            | Interpolation::SecondOfHalf
            | Interpolation::Parameter => step.take_attribute(&mut line)?,
            _ => {
                let [_, operands @ ..] = line.expect::<4>()?;
                for (at, (what, operand)) in ["parameter", "weight", "addend"].into_iter().zip(operands).enumerate() {
                    step.sources.push(source(
                        what,
                        operand,
                        if form.step.takes_half(at) { 16 } else { 32 },
                        is_high(at),
                    )?);
                }
                step.export_limit = Some(line.take_int("wait_exp")?.unwrap_or(0).clamp(0, 7) as u8);
            }
        }
        line.finish().map(|()| step)
    }

    /// Its operands are the destination, any weight or vertex, the attribute, and perhaps one more register.
    fn take_attribute(&mut self, line: &mut Line) -> Result<(), Refusal> {
        let step = self.form.step;
        let (has_weight, has_last) =
            (step != Interpolation::Parameter, step == Interpolation::SecondOfHalf || self.form.is_given_p0);
        let at = 1 + usize::from(has_weight);
        if line.operands.len() != at + 2 + usize::from(has_last) {
            return invalid("its operands do not fit, or it lacks an attribute such as `attr0.x`");
        }
        let word = |what, at: usize| source(what, line.operands[at], 32, false);
        self.sources = match step {
            Interpolation::Parameter => Vec::new(),
            Interpolation::Vertex => vec![Source::Constant(line.operands[1].int(0..=2)? as u64)],
            Interpolation::Second => vec![word("sum", 0)?, word("j", 1)?],
            Interpolation::SecondOfHalf => vec![word("sum", at + 2)?, word("j", 1)?],
            _ => vec![word("i", 1)?],
        };
        self.given_p0 = self.form.is_given_p0.then(|| word("P0", at + 2)).transpose()?;
        let (channel, number) = (line.operands[at].int(0..=3)?, line.operands[at + 1].int(0..=63)?);
        self.sources.extend([channel, number].map(|value| Source::Constant(value as u64)));
        if matches!(step, Interpolation::FirstOfHalf | Interpolation::SecondOfHalf) {
            self.sources.push(Source::Constant(line.take_flag("high").into()));
        }
        self.sources.push(Source::M0);
        // These wait for earlier instructions to be done with the destination, which here they always are.
        for name in ["wait_vdst", "wait_va_vdst", "wait_vm_vsrc"].into_iter().filter(|_| !has_weight) {
            line.take_int(name)?;
        }
        Ok(())
    }

    pub(super) fn is_of_half(&self) -> bool {
        matches!(self.form.step, Interpolation::FirstOfHalf | Interpolation::SecondOfHalf)
    }

    pub(super) fn is_load(&self) -> bool {
        self.form.step == Interpolation::Parameter
    }

    pub(super) fn uses(&self, uses: &mut Uses) {
        for source in self.sources.iter().chain(&self.given_p0) {
            match source {
                Source::Register { field, .. } => uses.read(field.register),
                Source::M0 => uses.read(Registers::scalar(M0, 1)),
                Source::Constant(_) => {}
            }
        }
        let is_merged = self.destination.bits == 16 && !self.clears;
        uses.add(self.destination.register, if is_merged { Role::Merged } else { Role::Written });
    }

    pub(super) fn execute(&self, port: &mut Port) {
        let has_m0 = matches!(self.sources.last(), Some(Source::M0));
        let m0 = if has_m0 { port.read_shared(Registers::scalar(M0, 1))[0] } else { 0 };
        let (seed, format) = (port.seed(), format_of(self.destination.bits));
        port.in_each_lane(|port| {
            let mut read = |source: &Source| match *source {
                Source::Constant(value) => value,
                Source::M0 => m0,
                Source::Register { what, field, abs, neg } => {
                    let (value, format) = (port.read(what, field, Kind::Float), format_of(field.bits));
                    let magnitude = if abs { format.abs(value) } else { value };
                    if neg { format.neg(magnitude) } else { magnitude }
                }
            };
            let mut operands: Vec<u64> = self.sources.iter().map(&mut read).collect();
            // The right P0 gives what LDS would have given.
            if let (Some(given), &[_, channel, attribute, ..]) = (self.given_p0.as_ref().map(read), &operands[..]) {
                let own = Interpolation::Vertex.value(seed, &[P0, channel, attribute, m0]);
                operands.extend((given != own).then_some(given));
            }
            let value = self.form.step.value(seed, &operands);
            let value = if self.clamps { format.minimum(format.maximum(value, 0), format.one()) } else { value };
            let destination = if self.clears { Field { bits: 32, ..self.destination } } else { self.destination };
            port.write(destination, value, if self.clears { Kind::Bits } else { Kind::Float });
        });
    }
}

fn format_of(bits: u32) -> FloatFormat {
    if bits == 16 { Half } else { Single }
}
