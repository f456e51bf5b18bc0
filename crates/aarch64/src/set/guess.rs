//! Which AArch64 some asm is for, by its directives or else by its instructions.

use lanestep_arm_common::telling::is_mostly_a64;
use lanestep_target::{Directives, Guess};

/// What only Mach-O's assembler takes, in lower case.
const APPLE_MARKS: [&str; 7] =
    ["@page", "@gotpage", "@tlvppage", "__text,", ".build_version", ".subsections_via_symbols", "_version_min"];
/// Instructions cannot tell which CPU they were meant for, so a guess has every extension.
const EVERYTHING: &str = "-mattr=+all";

fn is_apples(prefix: &str, asm: &str) -> bool {
    let (prefix, asm) = (prefix.to_ascii_uppercase(), asm.to_ascii_lowercase());
    ["DARWIN", "APPLE", "IOS", "MACHO"].iter().any(|word| prefix.contains(word))
        || APPLE_MARKS.iter().any(|mark| asm.contains(mark))
        || asm.lines().any(|line| line.trim_start().starts_with("; %bb."))
}

pub(super) fn by_mnemonics(prefix: &str, asm: &str) -> Option<Guess> {
    let (label, triple) = match is_mostly_a64(asm).then(|| is_apples(prefix, asm))? {
        true => ("AArch64, Apple", "arm64-apple-macos"),
        false if prefix.split(['-', '_']).any(|word| word == "BE") => ("AArch64, big-endian", "aarch64_be-linux-gnu"),
        false => ("AArch64", "aarch64-linux-gnu"),
    };
    Some(Guess { label: label.to_owned(), flags: format!("-mtriple={triple} {EVERYTHING}") })
}

/// `.arch` and `.cpu` take names that 32-bit ARM has too, so the instructions decide. The assembler follows those
/// directives line by line.
pub(super) fn by_directives(directives: &Directives<'_>) -> Option<String> {
    let flags = by_mnemonics("", directives.text).filter(|_| !directives.all.is_empty())?.flags;
    let names_features = directives.first(&[".arch", ".cpu"]).is_some();
    Some(if names_features { flags.trim_end_matches(EVERYTHING).trim_end().to_owned() } else { flags })
}
