//! Register names and numbers. Everything scalar that can be written lives in one file, numbered as in encodings.

use std::fmt;

use crate::gpu::{GFX7, GFX8, GFX9, GFX10, Gpu};
use crate::syntax::Refusal;

pub(crate) const VCC: u16 = 106;
pub(crate) const TTMP: u16 = 108;
pub(crate) const M0: u16 = 124;
pub(crate) const EXEC: u16 = 126;
pub(crate) const FLAT_SCRATCH: u16 = 128;
const XNACK_MASK: u16 = 130;
/// `null`, a pair that reads as zero and ignores writes.
pub(crate) const NULL: u16 = 132;
pub(crate) const SCC: u16 = 134;
pub(crate) const MODE: u16 = 135;
/// The size of the scalar file. Views number all registers as *units*: this file, then the vector file.
pub(crate) const SCALARS: u16 = 136;

/// AGPRs follow the VGPRs in the vector file: `a3` is vector register `AGPR + 3`.
pub(crate) const AGPR: u16 = 256;
pub(crate) const UNITS: u16 = SCALARS + 2 * AGPR;
/// No register, but the unit in which terms find the wave's scratch offset, which each launch decides.
pub(crate) const SCRATCH_OFFSET: u16 = UNITS;

/// Consecutive 32-bit registers of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Registers {
    pub vector: bool,
    pub first: u16,
    pub count: u8,
}

/// Scalar registers with names. `_lo` and `_hi` name the halves of a pair.
const NAMED: [(&str, u16, u8); 6] = [
    ("vcc", VCC, 2),
    ("exec", EXEC, 2),
    ("m0", M0, 1),
    ("null", NULL, 1),
    ("flat_scratch", FLAT_SCRATCH, 2),
    ("xnack_mask", XNACK_MASK, 2),
];

impl Registers {
    pub const fn scalar(first: u16, count: u8) -> Registers {
        Registers { vector: false, first, count }
    }

    pub const fn vector(first: u16, count: u8) -> Registers {
        Registers { vector: true, first, count }
    }

    /// The unit of the first register.
    pub const fn unit(self) -> u16 {
        if self.vector { SCALARS + self.first } else { self.first }
    }

    pub const fn of_unit(unit: u16) -> Registers {
        if unit < SCALARS { Registers::scalar(unit, 1) } else { Registers::vector(unit - SCALARS, 1) }
    }

    pub fn units(self) -> std::ops::Range<u16> {
        self.unit()..self.unit() + u16::from(self.count)
    }

    pub fn indices(self) -> std::ops::Range<u16> {
        self.first..self.first + u16::from(self.count)
    }

    #[inline]
    pub fn overlaps(self, other: Registers) -> bool {
        other.unit() < self.units().end && self.unit() < other.units().end
    }

    /// The registers that `text` names, or `None` if it does not look like a register.
    pub fn parse(text: &str, gpu: Gpu) -> Option<Result<Registers, Refusal>> {
        Self::parse_numbered(text, gpu).or_else(|| Self::parse_named(text, gpu))
    }

    fn parse_named(text: &str, gpu: Gpu) -> Option<Result<Registers, Refusal>> {
        let registers = NAMED.iter().find_map(|&(name, first, count)| match (text.strip_prefix(name)?, count) {
            ("", _) => Some(Registers::scalar(first, count)),
            ("_lo", 2) => Some(Registers::scalar(first, 1)),
            ("_hi", 2) => Some(Registers::scalar(first + 1, 1)),
            _ => None,
        })?;
        let present = match registers.first & !1 {
            NULL => gpu.is(GFX10.onward()),
            FLAT_SCRATCH => gpu.is(GFX7.to(GFX9)),
            XNACK_MASK => gpu.is(GFX8.to(GFX9)),
            _ => true,
        };
        Some(if present { Ok(registers) } else { Err(Refusal::Invalid(format!("{} has no `{text}`", gpu.name))) })
    }

    fn parse_numbered(text: &str, gpu: Gpu) -> Option<Result<Registers, Refusal>> {
        let (prefix, numbers) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let (vector, base, size) = match prefix {
            "v" => (true, 0, 256),
            "s" => (false, 0, gpu.sgpr_count()),
            "a" | "acc" => (true, AGPR, if gpu.has_agprs() { 256 } else { 0 }),
            "ttmp" => (false, TTMP, if gpu.generation() < 9 { 12 } else { 16 }),
            _ => return None,
        };
        let number = |text: &str| text.trim().parse::<u32>().ok().filter(|_| !text.starts_with('+'));
        let (first, last) = match numbers.strip_prefix('[') {
            Some(range) => {
                let range = range.strip_suffix(']')?;
                let (first, last) = range.split_once(':').unwrap_or((range, range));
                (number(first)?, number(last)?)
            }
            None => (number(numbers)?, number(numbers)?),
        };
        let refuse = |why: String| Some(Err(Refusal::Invalid(format!("`{text}` {why}"))));
        if size == 0 {
            return refuse(format!("is an AGPR, and {} has none", gpu.name));
        }
        if last >= u32::from(size) {
            return refuse(format!("is out of range: the last on {} is {prefix}{}", gpu.name, size - 1));
        }
        if last < first || last - first >= 32 {
            return refuse("must name 1 to 32 registers, lowest first".into());
        }
        let count = last - first + 1;
        let alignment = match (vector, count) {
            (_, 1) => 1,
            (true, _) => 1 + u32::from(gpu.aligned_vgprs()),
            (false, 2) => 2,
            (false, _) => 4,
        };
        if first % alignment != 0 {
            return refuse(format!("is misaligned: on {} it must start at a multiple of {alignment}", gpu.name));
        }
        Some(Ok(Registers { vector, first: base + first as u16, count: count as u8 }))
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = NAMED.iter().find(|(_, first, _)| !self.vector && *first == self.first & !1);
        if let Some(&(name, first, count)) = named {
            let half = if self.count >= count { "" } else { ["_lo", "_hi"][usize::from(self.first - first)] };
            return write!(f, "{name}{half}");
        }
        let (prefix, first) = match self.vector {
            true if self.first >= AGPR => ("a", self.first - AGPR),
            true => ("v", self.first),
            false if self.first == SCC => return f.write_str("scc"),
            false if self.first == MODE => return f.write_str("mode"),
            false if self.first >= TTMP => ("ttmp", self.first - TTMP),
            false => ("s", self.first),
        };
        match self.count {
            1 => write!(f, "{prefix}{first}"),
            count => write!(f, "{prefix}[{first}:{}]", first + u16::from(count) - 1),
        }
    }
}
