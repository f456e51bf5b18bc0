//! Which ARM some asm is for, by its directives or else by its mnemonics.

use lanestep_arm_common::telling::is_mostly_a64;
use lanestep_target::directives::mnemonics;
use lanestep_target::{Directives, Guess};

/// The values of the build attribute `Tag_CPU_arch`, from Arm's addenda to the ABI.
const ARCHITECTURES: [(&str, &str); 18] = [
    ("1", "v4"),
    ("2", "v4t"),
    ("3", "v5t"),
    ("4", "v5te"),
    ("5", "v5tej"),
    ("6", "v6"),
    ("7", "v6kz"),
    ("8", "v6t2"),
    ("9", "v6k"),
    ("10", "v7"),
    ("11", "v6m"),
    ("12", "v6sm"),
    ("13", "v7em"),
    ("14", "v8a"),
    ("15", "v8r"),
    ("16", "v8m.base"),
    ("17", "v8m.main"),
    ("21", "v8.1m.main"),
];
const TAG_ARCHITECTURE: &str = "6";
const TAG_PROFILE: &str = "7";
const TAG_FLOAT_ARGUMENTS: &str = "28";
const TAG_DSP: &str = "46";
const TAG_MVE: &str = "48";

const NEON_SPELLINGS: [&str; 14] = [
    "vld1", "vst1", "vld2.", "vld3.", "vld4.", "vsra", "vrsra", "vext", "vzip", "vuzp", "vtrn", "vtbl", "vbsl", "vpadd",
];
const MVE_SPELLINGS: [&str; 12] =
    ["vldrw", "vldrh", "vldrb", "vstrw", "vstrh", "vstrb", "vpt", "vpst", "vpsel", "vctp", "vaddv", "vmovx"];

pub(super) fn by_mnemonics(prefix: &str, asm: &str) -> Option<Guess> {
    let (prefix, asm) = (prefix.to_ascii_uppercase(), asm.to_ascii_lowercase());
    if mnemonics(&asm).any(|mnemonic| mnemonic.contains('_')) || is_mostly_a64(&asm) {
        return None;
    }
    let words: Vec<&str> = prefix.split(['-', '_']).collect();
    let spells = |spellings: &[&str]| spellings.iter().any(|spelling| asm.contains(spelling));
    let uses_high_registers = asm.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
        let from =
            |letter, first| word.strip_prefix(letter).and_then(|number: &str| number.parse::<u8>().ok()) >= Some(first);
        from('d', 16) || from('q', 8)
    });
    let is_neon = prefix.contains("NEON") || uses_high_registers || spells(&NEON_SPELLINGS);
    let is_mve = prefix.contains("MVE") || spells(&MVE_SPELLINGS) || spells(&["dls", "le lr", "csel", "cset", "csinc"]);
    let is_thumb =
        prefix.contains("THUMB") || words.contains(&"T2") || spells(&[".w ", "cbz", "cbnz", "\nit ", "\nitt", "\nite"]);
    let (name, flags) = match (is_mve && !is_neon, is_thumb) {
        (true, _) => ("Thumb-2 with MVE", "-mtriple=thumbv8.1m.main-none-none-eabihf -mattr=+mve.fp,+fp64"),
        (false, true) => ("Thumb-2 with NEON", "-mtriple=thumbv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
        (false, false) => ("ARM with NEON", "-mtriple=armv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
    };
    Some(Guess { label: name.to_owned(), flags: flags.to_owned() })
}

/// The assembler follows `.fpu` and the like line by line, so only what they start from is needed here.
pub(super) fn by_directives(directives: &Directives<'_>) -> Option<String> {
    if is_mostly_a64(directives.text) {
        return None;
    }
    let named = directives.first(&[".arch"]).and_then(|name| name.strip_prefix("arm")?.split('+').next());
    let cpu = directives.first(&[".cpu"]).and_then(|name| name.split('+').next()).filter(|&cpu| cpu != "generic");
    let version = named.map(|name| name.replace('-', "")).or_else(|| attributed_version(directives));
    if version.is_none() && cpu.is_none() {
        let is_arm =
            directives.first(&[".fpu", ".thumb", ".thumb_func", ".arm", ".syntax", ".arch_extension"]).is_some();
        return Some(by_mnemonics(guessing_prefix(directives), directives.text).filter(|_| is_arm)?.flags);
    }
    let mut features = Vec::from_iter(match directives.first(&[".fpu"]) {
        None | Some("none" | "softvfp") => None,
        Some(fpu) => Some(if fpu.contains("neon") { "+neon" } else { "+vfp2sp" }),
    });
    features.extend(
        attribute(directives, TAG_MVE)
            .and_then(|level| [("1", "+mve"), ("2", "+mve.fp")].into_iter().find(|it| it.0 == level))
            .map(|it| it.1),
    );
    features.extend((attribute(directives, TAG_DSP) == Some("1")).then_some("+dsp"));
    let state = if starts_in_thumb(directives) { "thumb" } else { "arm" };
    let environment = if attribute(directives, TAG_FLOAT_ARGUMENTS) == Some("1") { "eabihf" } else { "eabi" };
    let mut flags = format!("-mtriple={state}{}-none-{environment}", version.unwrap_or_default());
    flags.extend(cpu.map(|cpu| format!(" -mcpu={cpu}")));
    flags.extend((!features.is_empty()).then(|| format!(" -mattr={}", features.join(","))));
    Some(flags)
}

fn attributed_version(directives: &Directives<'_>) -> Option<String> {
    let (_, version) =
        ARCHITECTURES.iter().find(|(value, _)| Some(*value) == attribute(directives, TAG_ARCHITECTURE))?;
    // The profile is its letter's code.
    let profile =
        attribute(directives, TAG_PROFILE).and_then(|code| code.parse::<u8>().ok()).filter(|_| *version == "v7");
    let profile = profile.map(|code| char::from(code).to_ascii_lowercase()).filter(|letter| "arm".contains(*letter));
    Some(version.chars().chain(profile).collect())
}

fn starts_in_thumb(directives: &Directives<'_>) -> bool {
    let state = |(name, rest): &(String, String)| match (name.as_str(), rest.as_str()) {
        (".thumb" | ".thumb_func", _) | (".code", "16") => Some(true),
        (".arm", _) | (".code", "32") => Some(false),
        _ => None,
    };
    directives.all[..directives.leading.unwrap_or(directives.all.len())].iter().rev().find_map(state).unwrap_or(false)
}

/// What the directives add to the mnemonics, in the words of a CHECK prefix.
fn guessing_prefix(directives: &Directives<'_>) -> &'static str {
    match (directives.first(&[".fpu", ".arch_extension"]).unwrap_or_default(), starts_in_thumb(directives)) {
        (unit, _) if unit.starts_with("mve") => "MVE",
        (unit, true) if unit.contains("neon") => "NEON-THUMB",
        (unit, false) if unit.contains("neon") => "NEON",
        (_, true) => "THUMB",
        (_, false) => "",
    }
}

fn attribute<'a>(directives: &'a Directives<'_>, tag: &str) -> Option<&'a str> {
    let attributes = directives.all.iter().filter(|(name, _)| name == ".eabi_attribute");
    attributes
        .filter_map(|(_, rest)| rest.split_once(','))
        .find(|(own, _)| own.trim() == tag)
        .map(|(_, value)| value.trim())
}
