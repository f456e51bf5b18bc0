//! The rules that an instruction must keep to fit one of the hardware's encodings.

use super::definition::Variant;
use super::table::Entry;
use crate::gpu::{GFX8, GFX10, GFX11, Gpu};
use crate::register::{NULL, Registers};
use crate::syntax::{Refusal, invalid};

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
    pub sdwa: bool,
    pub dpp: bool,
}

impl Demands {
    pub fn long_if(&mut self, condition: bool, reason: &'static str) {
        if condition {
            self.long_because.get_or_insert(reason);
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

    pub fn check(&self, name: &str, entry: &Entry, suffix: Suffix, gpu: Gpu) -> Result<(), Refusal> {
        let has_short = gpu.is(entry.spelling.short);
        let only_short = matches!(entry.spelling.variant, Variant::Literal(_));
        let is_long = !has_short
            || !self.sdwa && (self.long_because.is_some() || matches!(suffix, Suffix::Long | Suffix::LongDpp));
        let refuse = |why: &str| invalid(format!("`{name}` {why}"));
        if self.sdwa && !(has_short && gpu.is(GFX8.to(GFX10))) || (self.sdwa || self.dpp) && only_short {
            return refuse(&format!("has no {} form on {}", if self.sdwa { "SDWA" } else { "DPP" }, gpu.name));
        }
        if is_long && (suffix == Suffix::Short || only_short || self.dpp && !gpu.is(GFX11.onward())) {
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
        let is_wide_shift = entry.spelling.variant == Variant::Reversed && entry.ty.bits() == 64;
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
