//! Turns a parsed line into parts.

mod constant;
pub(super) mod dual;
mod encoding;
pub(super) mod modifiers;
mod operands;

pub(crate) use constant::is_inline;
use encoding::{Demands, Suffix};
use modifiers::{Sdwa, Switches};

use super::definition::{Compute, Slot};
use super::operand::{Destination, Field, Origin, Source};
use super::part::Part;
use super::relative::Relative;
use super::route::Route;
use super::spelling::Variant;
use super::table::{self, Entry};
use super::types::Type;
use super::{Op, Traits};
use crate::gpu::{GFX8, GFX9, GFX10, Gpu};
use crate::register::{Registers, VCC};
use crate::syntax::{Line, Operand, Refusal, invalid};

/// `None` if `gpu` has no vector ALU instruction of this name.
pub(crate) fn decode(line: &mut Line, gpu: Gpu) -> Option<Result<Op, Refusal>> {
    let (name, suffix) = Suffix::split(line.mnemonic.strip_prefix("v_")?);
    if name.starts_with("dual_") {
        return dual::decode(line, gpu);
    }
    let entry = table::find(name, Some(gpu))?;
    if line.second.is_some() {
        return Some(invalid("only v_dual instructions can be joined by `::`"));
    }
    Some(decode_entry(line, entry, suffix, gpu).map(|(op, _)| op))
}

fn decode_entry(line: &mut Line, entry: Entry, suffix: Suffix, gpu: Gpu) -> Result<(Op, Demands), Refusal> {
    let (mask_words, traits) = (gpu.mask_words(), Traits::default());
    let mut op = Op { entries: (entry, None), parts: Vec::new(), relative: None, mask_words, traits };
    if entry.definition.sources.is_empty() {
        line.expect_count(0)?;
        return Ok((op, Demands::default()));
    }
    let mut decoder = Decoder::new(line, entry, suffix, gpu)?;
    let operands = decoder.operands(line)?;
    let elements: &[bool] = if entry.spelling.packed { &[false, true] } else { &[false] };
    for &high in elements {
        op.parts.push(decoder.part(&operands, high)?);
    }
    decoder.demands.check(line.mnemonic, &entry, &op.parts[0], suffix, gpu)?;
    match entry.spelling.variant {
        Variant::Relative(relative) => op.relative = Some([relative; 2]),
        Variant::Swapping { relative } => {
            op.parts.push(mirrored(&op.parts[0]));
            let (low, high) = (Some(0), Some(16));
            op.relative = relative
                .then_some([Relative { destination: high, source: low }, Relative { destination: low, source: high }]);
        }
        _ => {}
    }
    op.traits = Traits::of(&entry, &op.parts);
    Ok((op, decoder.demands))
}

/// The other direction of a swap.
fn mirrored(part: &Part) -> Part {
    let mut mirror = part.clone();
    if let (Some(destination), Source { origin: Origin::Registers(registers), field, .. }) =
        (&mut mirror.destination, &mut mirror.sources[0])
    {
        std::mem::swap(&mut destination.registers, registers);
        std::mem::swap(&mut destination.field, field);
    }
    if let Some(Route::Exchange { into_upper, .. }) = &mut mirror.route {
        *into_upper = false;
    }
    mirror
}

/// A line's operands by role.
struct Operands<'a> {
    destination: Option<Operand<'a>>,
    flag: Option<u16>,
    /// One for each slot of the definition, in the order written; `None` for one that the text leaves out.
    sources: Vec<Option<Operand<'a>>>,
}

struct Decoder {
    entry: Entry,
    gpu: Gpu,
    demands: Demands,
    sdwa: Option<Sdwa>,
    route: Option<Route>,
    parameter: u8,
    clamp: bool,
    scale: i8,
    /// For the low and the high element: which half of each source it reads, and whether negated.
    op_sel: [Switches; 2],
    neg: [Switches; 2],
}

impl Decoder {
    fn new(line: &mut Line, entry: Entry, suffix: Suffix, gpu: Gpu) -> Result<Decoder, Refusal> {
        let (definition, spelling) = (entry.definition, entry.spelling);
        let result = definition.result.resolve(entry.ty);
        let is_mixed = matches!(spelling.variant, Variant::Mixed(_));
        let has_elements = spelling.packed || definition.sources.contains(&Slot::Pair);
        let parameter = modifiers::take_parameter(line, definition.parameter)?;
        let sdwa = Sdwa::take(line, suffix == Suffix::Sdwa || line.operands.iter().any(|operand| operand.sext))?;
        if sdwa.is_some() && spelling.packed && gpu.is(spelling.short) {
            return Err(Refusal::Unsupported("SDWA on a packed instruction".into()));
        }
        let dpp = if definition.route.is_none() && sdwa.is_none() { modifiers::take_dpp(line, gpu)? } else { None };
        if dpp.is_none() && matches!(suffix, Suffix::Dpp | Suffix::LongDpp) {
            return invalid(format!("`{}` needs a control such as `row_shr:1`", line.mnemonic));
        }
        let mut take_if = |wanted: bool, name: &str| if wanted { Switches::take(line, name) } else { Ok(None) };
        let op_sel = take_if(gpu.is(GFX9.onward()), "op_sel")?;
        let op_sel_hi = take_if(has_elements || is_mixed, "op_sel_hi")?;
        let neg = [take_if(has_elements, "neg_lo")?, take_if(has_elements, "neg_hi")?];
        let clamps = result.float().is_some() || definition.saturates && gpu.is(GFX8.onward());
        // Some encodings have the bit whatever the operation.
        let has_clamp =
            clamps || sdwa.is_some() || spelling.packed || matches!(definition.compute, Compute::OnFloats(_));
        let says_clamp = has_clamp && line.take_flag("clamp");
        let clamp = says_clamp && clamps;
        let scale = if result.float().is_some() && !has_elements { modifiers::take_scale(line)? } else { 0 };

        let mut demands = Demands::default();
        (demands.sdwa, demands.dpp) = (sdwa.is_some(), dpp.is_some());
        demands.is_long = matches!(suffix, Suffix::Long | Suffix::LongDpp);
        demands.long_if(says_clamp || scale != 0, "an output modifier");
        demands.long_if(op_sel.is_some(), "`op_sel`");
        let op_sel = op_sel.unwrap_or_default();
        let route = match definition.route {
            Some(Route::Row { neighbour, .. }) => {
                Some(Route::Row { neighbour, fetch_inactive: op_sel.at(0), zero_fill: op_sel.at(1) })
            }
            route => route.or(dpp),
        };
        let op_sel = [op_sel, op_sel_hi.unwrap_or(if is_mixed { Switches::default() } else { Switches::ALL })];
        Ok(Decoder {
            entry,
            gpu,
            demands,
            sdwa,
            route,
            parameter,
            clamp,
            scale,
            op_sel,
            neg: neg.map(Option::unwrap_or_default),
        })
    }

    fn vcc(&self) -> Registers {
        Registers::scalar(VCC, self.gpu.mask_words())
    }

    fn operands<'a>(&mut self, line: &Line<'a>) -> Result<Operands<'a>, Refusal> {
        let Entry { definition, spelling, writes_exec, .. } = self.entry;
        let slots = definition.sources;
        let is_compare = definition.is_compare();
        let has_flag = spelling.carries || is_compare && !(writes_exec && self.gpu.is(GFX10.onward()));
        let is_written = |index: usize| {
            let accumulates = spelling.variant == Variant::Accumulating && index + 1 == slots.len();
            !accumulates && !matches!(slots[index], Slot::Vcc | Slot::LaneId)
        };
        let count = usize::from(!is_compare)
            + usize::from(has_flag)
            + (0..slots.len()).filter(|&index| is_written(index)).count();
        // The short encodings of a compare and of a select can only use VCC, and may leave it out.
        let implies_vcc = line.operands.len() + 1 == count
            && self.gpu.is(spelling.short)
            && (is_compare && has_flag || definition.copies && slots.contains(&Slot::Is(Type::Mask)));
        if !implies_vcc {
            line.expect_count(count)?;
        }
        let mut written = line.operands.iter().copied();
        let destination = if is_compare { None } else { written.next() };
        let flag = match has_flag {
            true if implies_vcc => Some(VCC),
            true => written.next().map(|operand| self.mask(operand)).transpose()?,
            false => None,
        };
        let sources = (0..slots.len()).map(|index| if is_written(index) { written.next() } else { None }).collect();
        Ok(Operands { destination, flag, sources })
    }

    fn mask(&mut self, operand: Operand) -> Result<u16, Refusal> {
        let words = self.gpu.mask_words();
        let first = operand.sgprs(words).or_else(|_| {
            let example = if words == 1 { "one SGPR such as vcc_lo" } else { "an SGPR pair such as vcc" };
            operand.refuse(format_args!("must be a mask of {} lanes: {example}", self.gpu.wave_size))
        })?;
        self.demands.long_if(first != VCC, "a mask other than VCC");
        Ok(first)
    }

    /// The part for the whole instruction, or for the low or the high element of a packed one.
    fn part(&mut self, operands: &Operands, high: bool) -> Result<Part, Refusal> {
        let Entry { definition, spelling, ty, writes_exec, .. } = self.entry;
        let destination = operands.destination.map(|operand| self.destination(operand, high)).transpose()?;
        let mut sources = Vec::with_capacity(definition.sources.len());
        for (index, &operand) in operands.sources.iter().enumerate() {
            let swaps = spelling.variant == Variant::Reversed && index < 2;
            let slot = definition.sources[if swaps { 1 - index } else { index }];
            let source_type = slot.resolve(ty);
            match (operand, destination) {
                (None, _) if slot == Slot::LaneId => sources.push(Source::new(Origin::LaneId, source_type)),
                (_, _) if source_type == Type::Mask => sources.push(self.mask_source(operand)?),
                (Some(operand), _) if slot == Slot::Pair => {
                    sources.push(self.element(operand, index, source_type, false)?);
                    sources.push(self.element(operand, index, source_type, true)?);
                }
                (Some(operand), _) if spelling.packed => {
                    sources.push(self.element(operand, index, source_type, high)?)
                }
                (Some(operand), _) => sources.push(self.source(operand, index, source_type)?),
                (None, destination) => {
                    sources.extend(destination.map(|destination| accumulator(&destination, source_type)))
                }
            }
        }
        if spelling.variant == Variant::Reversed {
            sources.swap(0, 1);
        } else if spelling.packed && definition.copies {
            // `v_pk_mov_b32` takes each word from its own source, and only `op_sel` picks.
            let index = usize::from(high);
            sources = vec![Source { field: Field::element(32, self.op_sel[0].at(index)), ..sources[index] }];
        }
        Ok(Part {
            definition,
            ty,
            parameter: self.parameter,
            sources,
            route: self.route,
            routed: usize::from(spelling.variant == Variant::Reversed),
            destination,
            flag: operands.flag,
            writes_exec,
            clamp: self.clamp,
            scale: self.scale,
            mixed: matches!(spelling.variant, Variant::Mixed(_)),
        })
    }
}

/// The destination's old value as a source.
fn accumulator(destination: &Destination, ty: Type) -> Source {
    let field = if destination.field.width == ty.bits() { destination.field } else { Field::low(ty.bits()) };
    Source { field, ..Source::new(Origin::Registers(destination.registers), ty) }
}
