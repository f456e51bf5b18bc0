//! The numbers and names of buffer formats.
//!
//! Before gfx10 a format is a data format in four bits and a number format in three. Since then the pairs that exist
//! are numbered in that same order, and gfx11 has fewer of them.

use lanestep_bits::amdgpu::{DATA_FORMATS, Element, Numeric};

use crate::gpu::{GFX10, GFX11, Gpu};
use crate::syntax::{Line, Refusal, invalid};

/// What an instruction has that states none: 8 bits, from 0 to 1.
const DEFAULT: u32 = 1;
const DATA_BITS: u32 = 4;
const NUMBER_NAMES: [&str; 8] = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "RESERVED_6", "FLOAT"];

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub number: u32,
    data: usize,
    numeric: Numeric,
}

impl Format {
    fn element(self) -> Option<Element> {
        Element::new(DATA_FORMATS[self.data].1, self.numeric)
    }

    fn exists_on(self, gpu: Gpu) -> bool {
        use Numeric::*;
        let is_kept = match DATA_FORMATS[self.data] {
            _ if !gpu.is(GFX10.onward()) => true,
            (_, [32, ..]) => matches!(self.numeric, Uint | Sint | Float),
            _ if !gpu.is(GFX11.onward()) => true,
            ("10_11_11" | "11_11_10", _) => self.numeric == Float,
            ("10_10_10_2", _) => !matches!(self.numeric, Uscaled | Sscaled),
            _ => true,
        };
        is_kept && self.element().is_some()
    }

    fn name(self) -> String {
        format!("BUF_FMT_{}_{}", DATA_FORMATS[self.data].0, NUMBER_NAMES[self.numeric as usize])
    }
}

/// Every format of a GPU. The last is four floats.
pub(super) fn formats(gpu: Gpu) -> impl Iterator<Item = Format> {
    let pair =
        |data: usize, numeric| Format { number: (data as u32 + 1) | (numeric as u32) << DATA_BITS, data, numeric };
    let pairs = (0..DATA_FORMATS.len()).flat_map(move |data| Numeric::ALL.map(|numeric| pair(data, numeric)));
    let numbered = pairs.filter(move |format| format.exists_on(gpu)).zip(1..);
    numbered.map(move |(format, number)| if gpu.is(GFX10.onward()) { Format { number, ..format } } else { format })
}

pub(super) fn element(gpu: Gpu, number: u32) -> Option<Element> {
    formats(gpu).find(|format| format.number == number)?.element()
}

/// Takes the format of a typed instruction: `format:N`, `format:[NAME, ...]`, or `dfmt:N` and `nfmt:N`.
pub(super) fn take(line: &mut Line, gpu: Gpu) -> Result<u32, Refusal> {
    let Some(text) = line.take_text("format") else {
        let (data, number) = (line.take_int("dfmt")?.unwrap_or(DEFAULT.into()), line.take_int("nfmt")?.unwrap_or(0));
        return from_pair(data as u32 & 15, number as u32 & 7, gpu);
    };
    let Some(names) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) else {
        return match line.int(text)? {
            number @ 0..=127 => Ok(number as u32),
            _ => invalid("`format` must be from 0 to 127"),
        };
    };
    let (mut data, mut number) = (DEFAULT, 0);
    for name in names.split(',').map(|name| name.trim().to_ascii_uppercase()) {
        let unknown = || Refusal::Invalid(format!("{} has no format {name}", gpu.name));
        if let Some(name) = name.strip_prefix("BUF_DATA_FORMAT_") {
            let mut names = ["INVALID"].into_iter().chain(DATA_FORMATS.map(|(name, _)| name)).chain(["RESERVED_15"]);
            data = names.position(|known| known == name).ok_or_else(unknown)? as u32;
        } else if let Some(name) = name.strip_prefix("BUF_NUM_FORMAT_") {
            let name = if name == "SNORM_OGL" { "RESERVED_6" } else { name };
            number = NUMBER_NAMES.iter().position(|known| *known == name).ok_or_else(unknown)? as u32;
        } else if name == "BUF_FMT_INVALID" {
            return Ok(0);
        } else {
            let found = formats(gpu).find(|format| gpu.is(GFX10.onward()) && format.name() == name);
            return Ok(found.ok_or_else(unknown)?.number);
        }
    }
    from_pair(data, number, gpu)
}

fn from_pair(data: u32, number: u32, gpu: Gpu) -> Result<u32, Refusal> {
    if !gpu.is(GFX10.onward()) {
        return Ok(data | number << DATA_BITS);
    }
    let found = formats(gpu).find(|format| (format.data as u32 + 1, format.numeric as u32) == (data, number));
    found.map_or_else(|| invalid(format!("{} has no such format", gpu.name)), |format| Ok(format.number))
}
