//! Reads the modifiers that follow a vector ALU instruction's operands.

use std::ops::RangeInclusive;

use lanestep_bits::amdgpu::{Dpp, DppControl};

use crate::gpu::{GFX8, GFX9, GFX10, GFX90A, GFX950, Gpu, Gpus};
use crate::syntax::{Line, Refusal, invalid};
use crate::valu::definition::Parameter;
use crate::valu::operand::{Field, Rest};
use crate::valu::part::Part;
use crate::valu::route::Route;

/// A list such as `op_sel:[0,1,1]`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Switches(pub u8);

impl Switches {
    pub const ALL: Switches = Switches(u8::MAX);

    pub fn take(line: &mut Line, name: &str) -> Result<Option<Switches>, Refusal> {
        Ok(take_packed(line, name, 1..=4, 1)?.map(|bits| Switches(bits as u8)))
    }

    pub fn at(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }
}

/// A list of small numbers, as fields of `width` bits with the first lowest.
fn take_packed(
    line: &mut Line,
    name: &str,
    lengths: RangeInclusive<usize>,
    width: u32,
) -> Result<Option<u32>, Refusal> {
    let Some(items) = line.take_list(name)? else { return Ok(None) };
    if !lengths.contains(&items.len()) || items.iter().any(|item| !(0..1 << width).contains(item)) {
        let most = if lengths.start() == lengths.end() { "" } else { "up to " };
        return invalid(format!("`{name}` takes {most}{} numbers from 0 to {}", lengths.end(), (1 << width) - 1));
    }
    Ok(Some(items.iter().rev().fold(0, |bits, &item| bits << width | item as u32)))
}

fn take_up_to(line: &mut Line, name: &str, greatest: u8) -> Result<Option<u8>, Refusal> {
    match line.take_int(name)? {
        Some(value) if !(0..=greatest.into()).contains(&value) => {
            invalid(format!("`{name}` must be from 0 to {greatest}"))
        }
        value => Ok(value.map(|value| value as u8)),
    }
}

/// `mul:2`, `mul:4` or `div:2`, as a power of two.
pub(super) fn take_scale(line: &mut Line) -> Result<i8, Refusal> {
    match (line.take_int("mul")?, line.take_int("div")?) {
        (None | Some(1), None) | (None, Some(1)) => Ok(0),
        (Some(2), None) => Ok(1),
        (Some(4), None) => Ok(2),
        (None, Some(2)) => Ok(-1),
        _ => invalid("a result can only be scaled by `mul:2`, `mul:4` or `div:2`"),
    }
}

pub(super) fn take_parameter(line: &mut Line, parameter: Parameter) -> Result<u8, Refusal> {
    Ok(match parameter {
        Parameter::Fixed(value) => value,
        Parameter::TruthTable => take_up_to(line, "bitop3", u8::MAX)?.unwrap_or(0),
        Parameter::Signs => Switches::take(line, "neg_lo")?.unwrap_or_default().0,
        Parameter::Selector(2) => Switches::take(line, "op_sel")?.unwrap_or_default().0 & 1,
        Parameter::Selector(parts) => take_up_to(line, "byte_sel", parts - 1)?.unwrap_or(0),
    })
}

/// Sub-dword addressing: the byte or half of each operand that is used.
#[derive(Clone, Copy)]
pub(super) struct Sdwa {
    pub sources: [Field; 2],
    pub destination: Field,
    pub rest: Rest,
}

impl Sdwa {
    /// `named` says that the mnemonic or an operand asks for SDWA, so that every modifier may be left out.
    pub fn take(line: &mut Line, named: bool) -> Result<Option<Sdwa>, Refusal> {
        let [destination, first, second, unused] =
            ["dst_sel", "src0_sel", "src1_sel", "dst_unused"].map(|name| line.take_text(name));
        if !named && destination.or(first).or(second).or(unused).is_none() {
            return Ok(None);
        }
        let rest = match unused.map(str::to_ascii_lowercase).as_deref() {
            Some("unused_pad") => Rest::Zeroed,
            Some("unused_sext") => Rest::SignFilled,
            Some("unused_preserve") | None => Rest::Kept,
            Some(_) => return invalid("`dst_unused` must be UNUSED_PAD, UNUSED_SEXT or UNUSED_PRESERVE"),
        };
        Ok(Some(Sdwa { sources: [selection(first)?, selection(second)?], destination: selection(destination)?, rest }))
    }
}

fn selection(text: Option<&str>) -> Result<Field, Refusal> {
    const NAMES: [&str; 7] = ["byte_0", "byte_1", "byte_2", "byte_3", "word_0", "word_1", "dword"];
    let text = text.unwrap_or("dword");
    match NAMES.iter().position(|name| name.eq_ignore_ascii_case(text)) {
        Some(byte @ 0..4) => Ok(Field { offset: 8 * byte as u8, width: 8 }),
        Some(word @ 4..6) => Ok(Field::element(16, word == 5)),
        Some(_) => Ok(Field::low(32)),
        None => invalid(format!("`{text}` must be one of BYTE_0 to BYTE_3, WORD_0, WORD_1 or DWORD")),
    }
}

const GFX8_UP: Gpus = GFX8.onward();
const WAVE_WIDE: Gpus = GFX8.to(GFX9);

/// A DPP control that takes a number.
struct CountedControl {
    name: &'static str,
    counts: RangeInclusive<i64>,
    /// What is added to the count to make the `dpp_ctrl` field.
    base: u32,
    gpus: Gpus,
}

static COUNTED_CONTROLS: [CountedControl; 12] = [
    CountedControl { name: "row_shl", counts: 1..=15, base: 0x100, gpus: GFX8_UP },
    CountedControl { name: "row_shr", counts: 1..=15, base: 0x110, gpus: GFX8_UP },
    CountedControl { name: "row_ror", counts: 1..=15, base: 0x120, gpus: GFX8_UP },
    CountedControl { name: "wave_shl", counts: 1..=1, base: 0x12f, gpus: WAVE_WIDE },
    CountedControl { name: "wave_rol", counts: 1..=1, base: 0x133, gpus: WAVE_WIDE },
    CountedControl { name: "wave_shr", counts: 1..=1, base: 0x137, gpus: WAVE_WIDE },
    CountedControl { name: "wave_ror", counts: 1..=1, base: 0x13b, gpus: WAVE_WIDE },
    CountedControl { name: "row_bcast", counts: 15..=15, base: 0x133, gpus: WAVE_WIDE },
    CountedControl { name: "row_bcast", counts: 31..=31, base: 0x124, gpus: WAVE_WIDE },
    CountedControl { name: "row_share", counts: 0..=15, base: 0x150, gpus: GFX10.onward() },
    CountedControl { name: "row_newbcast", counts: 0..=15, base: 0x150, gpus: GFX90A.to(GFX950) },
    CountedControl { name: "row_xmask", counts: 0..=15, base: 0x160, gpus: GFX10.onward() },
];

fn take_control(line: &mut Line) -> Result<Option<(DppControl, Gpus)>, Refusal> {
    if let Some(picks) = take_packed(line, "quad_perm", 4..=4, 2)? {
        return Ok(Some((DppControl::QuadPermute(picks as u8), GFX8_UP)));
    }
    if let Some(picks) = take_packed(line, "dpp8", 8..=8, 3)? {
        return Ok(Some((DppControl::OctetPermute(picks), GFX10.onward())));
    }
    if let Some((_, bits)) =
        [("row_mirror", 15), ("row_half_mirror", 7)].into_iter().find(|(name, _)| line.take_flag(name))
    {
        return Ok(Some((DppControl::Xor(bits), GFX8_UP)));
    }
    for name in COUNTED_CONTROLS.iter().map(|row| row.name) {
        if let Some(count) = line.take_int(name)? {
            let row = COUNTED_CONTROLS.iter().find(|row| row.name == name && row.counts.contains(&count));
            let control = row.and_then(|row| Some((DppControl::from_field(row.base + count as u32)?, row.gpus)));
            return control.map_or_else(|| invalid(format!("`{name}` cannot be {count}")), |control| Ok(Some(control)));
        }
    }
    Ok(None)
}

pub(super) fn take_dpp(line: &mut Line, gpu: Gpu) -> Result<Option<Route>, Refusal> {
    let Some((control, gpus)) = take_control(line)? else { return Ok(None) };
    if !gpu.is(gpus) {
        return invalid(format!("{} lacks this DPP control, which needs {gpus}", gpu.name));
    }
    let dpp = match control {
        DppControl::OctetPermute(picks) => Dpp::octets(picks),
        _ => Dpp {
            control,
            row_mask: take_up_to(line, "row_mask", 15)?.unwrap_or(15),
            bank_mask: take_up_to(line, "bank_mask", 15)?.unwrap_or(15),
            // Old syntax wrote `bound_ctrl:0` for the bit being set, and assemblers still read it so.
            zero_fill: take_up_to(line, "bound_ctrl", 1)?.is_some(),
        },
    };
    Ok(Some(Route::Dpp { dpp, fetch_inactive: gpu.is(GFX10.onward()) && take_up_to(line, "fi", 1)? == Some(1) }))
}

/// A sentence for each modifier that changes what the instruction does.
pub(in crate::valu) fn explain(part: &Part) -> impl Iterator<Item = &'static str> {
    let result = part.destination.map(|destination| destination.ty);
    let selects = part.sources.iter().any(|source| source.field.width < source.ty.bits())
        || part.destination.is_some_and(|destination| destination.field.width < destination.ty.bits());
    let notes = [
        (
            matches!(part.route, Some(Route::Dpp { .. })),
            " The first source comes from another lane, as the DPP control says.",
        ),
        (selects, " SDWA picks a byte or a half of the operands."),
        (part.scale != 0, " The result is scaled; before gfx12, only outside IEEE mode and with subnormals flushed."),
        (part.clamp && result.is_some_and(|ty| ty.float().is_some()), " The result is clamped to the range 0 to 1."),
        (part.clamp && result.is_some_and(|ty| ty.is_integer()), " The result saturates."),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1)
}
