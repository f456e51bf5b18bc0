//! The rules that an instruction must keep to fit one of the hardware's encodings.

use lanestep_bits::amdgpu::{Dpp, DppControl};

use crate::gpu::{GFX8, GFX9, GFX10, GFX11, GFX1250, Gpu};
use crate::register::{NULL, Registers};
use crate::syntax::{Refusal, invalid};
use crate::valu::definition::Parameter;
use crate::valu::part::Part;
use crate::valu::route::Route;
use crate::valu::spelling::Variant;
use crate::valu::table::Entry;

/// What a mnemonic's suffix asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Suffix {
    None,
    Short,
    Long,
    Sdwa,
    Dpp,
    LongDpp,
}

impl Suffix {
    pub fn split(mnemonic: &str) -> (&str, Suffix) {
        let suffixes = [
            ("_e32", Suffix::Short),
            ("_e64", Suffix::Long),
            ("_sdwa", Suffix::Sdwa),
            ("_e64_dpp", Suffix::LongDpp),
            ("_dpp", Suffix::Dpp),
        ];
        let found = suffixes.into_iter().find_map(|(text, suffix)| Some((mnemonic.strip_suffix(text)?, suffix)));
        found.unwrap_or((mnemonic, Suffix::None))
    }
}

/// What a line asks of its encoding.
#[derive(Default)]
pub(super) struct Demands {
    /// The first thing on the line for which the 32-bit encoding has no room.
    long_because: Option<&'static str>,
    scalars: Vec<u16>,
    literals: Vec<u32>,
    /// Whether what has been read of the line rules out the 32-bit encoding.
    pub is_long: bool,
    pub sdwa: bool,
    pub dpp: bool,
}

impl Demands {
    pub fn long_if(&mut self, condition: bool, reason: &'static str) {
        if condition {
            self.long_because.get_or_insert(reason);
            self.is_long = true;
        }
    }

    pub fn scalar(&mut self, registers: Registers) {
        if registers.first != NULL && !self.scalars.contains(&registers.first) {
            self.scalars.push(registers.first);
        }
    }

    pub fn literal(&mut self, literal: u32) {
        if !self.literals.contains(&literal) {
            self.literals.push(literal);
        }
    }

    /// For two instructions issued as one.
    pub fn check_pair(&self, other: &Demands) -> Result<(), Refusal> {
        match (self.literals.first(), other.literals.first()) {
            (Some(first), Some(second)) if first != second => {
                invalid("a dual-issue pair has room for only one literal")
            }
            _ => Ok(()),
        }
    }

    pub fn check(&self, name: &str, entry: &Entry, part: &Part, suffix: Suffix, gpu: Gpu) -> Result<(), Refusal> {
        let refuse = |why: &str| invalid(format!("`{name}` {why}"));
        if self.sdwa && !has_sdwa(entry, part, gpu) || self.dpp && !has_dpp(entry, part, gpu) {
            return refuse(&format!("has no such {} form on {}", if self.sdwa { "SDWA" } else { "DPP" }, gpu.name));
        }
        let has_short = gpu.is(entry.spelling.short);
        let asks_long = self.long_because.is_some() || matches!(suffix, Suffix::Long | Suffix::LongDpp);
        let is_long = !has_short || !self.sdwa && asks_long;
        // These two were short on gfx6, and assemblers still take the suffix.
        let claims_short = suffix == Suffix::Short && !matches!(part.route, Some(Route::Read | Route::Write));
        if is_long && (claims_short || has_one_encoding(entry) || self.dpp && !gpu.is(GFX11.onward())) {
            return match self.long_because.filter(|_| has_short) {
                Some(reason) => refuse(&format!("has no room for {reason} in this encoding")),
                None => refuse(&format!("has no such encoding on {}", gpu.name)),
            };
        }
        if self.literals.len() > 1 {
            return refuse("has room for only one literal");
        }
        if !self.literals.is_empty() && (self.sdwa || self.dpp || is_long && !gpu.is(GFX10.onward())) {
            return refuse(&format!("takes no literal in this encoding on {}; move it to a register first", gpu.name));
        }
        let is_wide_shift = entry.spelling.variant == Variant::Reversed && entry.ty.bits() == 64 && !gpu.is(GFX1250);
        let limit = if gpu.is(GFX10.onward()) && !is_wide_shift { 2 } else { 1 };
        if self.scalars.len() + self.literals.len() > limit {
            return refuse(&format!(
                "reads more SGPRs and literals than the {limit} that {}'s constant bus carries",
                gpu.name
            ));
        }
        Ok(())
    }
}

fn has_one_encoding(entry: &Entry) -> bool {
    matches!(entry.spelling.variant, Variant::Literal(_) | Variant::Swapping { .. }) && entry.definition.route.is_none()
        || matches!(entry.definition.route, Some(Route::First | Route::OtherHalf))
}

fn is_wide(part: &Part) -> bool {
    part.sources.iter().any(|source| source.ty.bits() == 64)
        || part.destination.is_some_and(|result| result.ty.bits() == 64)
}

fn has_sdwa(entry: &Entry, part: &Part, gpu: Gpu) -> bool {
    let has_fields = match entry.spelling.variant {
        Variant::Accumulating => gpu.is(GFX8),
        Variant::Relative(..) => gpu.is(GFX10),
        variant => matches!(variant, Variant::Plain | Variant::Reversed),
    };
    let widens_pair = entry.definition.parameter == Parameter::Selector(2);
    gpu.is(entry.spelling.short.and(GFX8.to(GFX10))) && has_fields && (widens_pair || !is_wide(part))
}

fn has_dpp(entry: &Entry, part: &Part, gpu: Gpu) -> bool {
    let broadcasts = matches!(part.route, Some(Route::Dpp { dpp: Dpp { control: DppControl::RowShare(_), .. }, .. }));
    let moves_a_word = part.sources[part.routed].ty.bits() < 64 || broadcasts && gpu.is(GFX9.or(GFX1250));
    let is_possible = !has_one_encoding(entry) && (!entry.spelling.packed || gpu.is(entry.spelling.short));
    moves_a_word && is_possible && (!entry.definition.is_compare() || gpu.is(GFX11.onward()))
}
