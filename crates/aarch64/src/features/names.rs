//! LLVM's names for architectures, CPUs and attributes, and how a target and directives choose features by them.

use lanestep_arm_common::convention::is_apple;
use lanestep_target::Target;

use super::{CATALOGUE, Features};

/// Names, and then the attributes that they bring.
type Rows = [(&'static str, &'static str)];

const BUNDLES: &Rows = &[
    ("v8a", "neon"),
    ("v8.1a v8.2a", "v8a crc lse rdm"),
    ("v8.3a", "v8.1a rcpc pauth jsconv complxnum"),
    ("v8.4a v8r", "v8.3a dotprod flagm lse2 rcpc-immo"),
    ("v8.5a v9a", "v8.4a altnzcv fptoint"),
    ("v8.6a v8.7a v8.8a v9.1a v9.2a v9.3a", "v8.5a bf16 i8mm"),
    ("v8.9a v9.4a v9.5a v9.6a v9.7a", "v8.6a cssc"),
    ("crypto", "aes sha2"),
    ("sve sve2 sve2p1 sve2p2", "fullfp16"),
    ("sme sme2 sme2p1 sme2p2", "bf16 fullfp16"),
    ("sve-aes sve2-aes", "sve aes"),
    ("sve-sha3 sve2-sha3", "sve sha3"),
    ("sve-sm4 sve2-sm4", "sve sm4"),
    ("rcpc3", "rcpc-immo"),
    ("d128", "lse128"),
];

const CPUS: &Rows = &[
    ("generic", "v8a"),
    ("cyclone apple-a7 apple-a8 apple-a9", "crypto"),
    ("cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 exynos-m3 kryo", "crypto crc"),
    ("thunderx thunderxt81 thunderxt83 thunderxt88", "crypto crc"),
    ("apple-a10 falkor", "crypto crc rdm"),
    ("thunderx2t99", "v8.1a crypto"),
    ("apple-a11 carmel", "v8.2a crypto fullfp16"),
    ("a64fx", "v8.2a crypto fullfp16 complxnum"),
    ("exynos-m4 exynos-m5", "v8.2a crypto fullfp16 dotprod"),
    ("tsv110", "v8.2a crypto fp16fml dotprod complxnum jsconv"),
    ("cortex-a55 cortex-a65 cortex-a65ae cortex-a75 cortex-a76 cortex-a76ae", "v8.2a crypto fullfp16 dotprod rcpc"),
    ("cortex-a77 cortex-a78 cortex-a78ae cortex-x1 neoverse-e1 neoverse-n1", "v8.2a crypto fullfp16 dotprod rcpc"),
    ("cortex-a78c", "v8.2a crypto fullfp16 dotprod rcpc flagm pauth"),
    ("cortex-x1c", "v8.2a crypto fullfp16 dotprod rcpc-immo flagm pauth lse2"),
    ("thunderx3t110", "v8.3a crypto"),
    ("apple-a12 apple-s4 apple-s5", "v8.3a crypto fullfp16"),
    ("saphira", "v8.4a crypto"),
    ("apple-a13 apple-s6 apple-s7 apple-s8", "v8.4a aes sha3 fp16fml"),
    ("neoverse-v1 neoverse-512tvb", "v8.4a aes sha3 sm4 fp16fml bf16 i8mm"),
    ("cortex-r82 cortex-r82ae", "v8r fp16fml"),
    ("apple-a14 apple-m1", "v8.5a aes sha3 fp16fml"),
    ("apple-a15 apple-a16 apple-a17 apple-a18 apple-s9 apple-s10", "v8.6a aes sha3 fp16fml"),
    ("apple-m2 apple-m3 apple-m4", "v8.6a aes sha3 fp16fml"),
    ("apple-a19 apple-m5 apple-latest", "v8.7a aes sha3 fp16fml cssc"),
    ("ampere1", "v8.6a aes sha3 fullfp16"),
    ("ampere1a oryon-1", "v8.6a aes sha3 sm4 fp16fml"),
    ("ampere1b ampere1c", "v8.7a aes sha3 sm4 fp16fml cssc"),
    ("cortex-a510 cortex-a710 cortex-a715 cortex-x2 cortex-x3", "v9a fp16fml bf16 i8mm"),
    ("neoverse-n2 neoverse-v2 cobalt-100", "v9a fp16fml bf16 i8mm"),
    ("cortex-a320 cortex-a520 cortex-a520ae cortex-a720 cortex-a720ae cortex-a725", "v9.2a fp16fml"),
    ("cortex-x4 cortex-x925 neoverse-n3 neoverse-v3 neoverse-v3ae", "v9.2a fp16fml"),
    ("c1-nano c1-pro c1-premium c1-ultra", "v9.3a fp16fml"),
    ("grace gb10 olympus fujitsu-monaka", "v9.2a aes sha3 sm4 fp16fml"),
];

impl Features {
    /// What `target` has: its CPU, then each `-mattr` in order.
    ///
    /// # Errors
    /// If the CPU is unknown.
    pub fn of(target: &Target) -> Result<Self, String> {
        let name = if target.cpu.is_empty() { least_cpu(target) } else { &target.cpu };
        let features = cpu(name).ok_or_else(|| format!("unknown AArch64 CPU {name}"))?;
        Ok(target.features.iter().fold(features, |all, (name, on)| all.toggled(name, *on)))
    }

    /// The set after an assembler directive such as `.arch armv8.2-a+fp16`. Other directives change nothing.
    ///
    /// An architecture or a CPU only adds to what the target has, which a function's attributes may have raised.
    pub(crate) fn after_directive(self, directive: &str, argument: &str) -> Result<Self, String> {
        let argument = argument.trim().to_ascii_lowercase();
        let mut words = argument.split('+').map(str::trim);
        let added = match directive {
            ".arch" => words.next().and_then(|name| architecture(name.strip_prefix("arm")?)),
            ".cpu" => words.next().and_then(cpu),
            ".arch_extension" => Some(Self::NONE),
            _ => return Ok(self),
        };
        let features = self | added.ok_or_else(|| format!("{directive} does not know {argument}"))?;
        Ok(words.fold(features, |all, word| {
            let (name, on) = word.strip_prefix("no").map_or((word, true), |name| (name, false));
            // From ARMv8.4 on, an assembler's `crypto` has the later algorithms too.
            let later: &[&str] = if name == "crypto" && all.has(Self::LSE2) { &["sha3", "sm4"] } else { &[] };
            later.iter().fold(all.toggled(attribute_of_extension(name), on), |all, name| all.toggled(name, on))
        }))
    }

    /// Applies one `-mattr` entry. Tuning features, which change no instruction's meaning, have no effect.
    fn toggled(self, name: &str, on: bool) -> Self {
        match (single(name), on) {
            (_, true) => (self | attribute(name)).closed(),
            (Some(removed), false) => self.without_dependants(removed),
            (None, false) if name == "crypto" => self.toggled("aes", false).toggled("sha2", false),
            (None, false) => self,
        }
    }
}

/// What every machine with the triple has.
fn least_cpu(target: &Target) -> &'static str {
    match target.arch_name() {
        _ if target.triple_has("macos") => "apple-m1",
        "arm64e" => "apple-a12",
        _ if is_apple(target) => "apple-a7",
        _ => "generic",
    }
}

fn architecture(version: &str) -> Option<Features> {
    look_up(BUNDLES, &version.replace('-', "")).filter(|_| version.starts_with('v'))
}

fn cpu(name: &str) -> Option<Features> {
    Some((look_up(CPUS, name)? | Features::NEON).closed())
}

/// Where the assembler has another name than llc.
fn attribute_of_extension(name: &str) -> &str {
    match name {
        "fp" => "fp-armv8",
        "simd" => "neon",
        "fp16" => "fullfp16",
        "rdma" => "rdm",
        "fcma" | "compnum" => "complxnum",
        "jscvt" => "jsconv",
        "frintts" => "fptoint",
        "flagm2" => "altnzcv",
        "rcpc2" => "rcpc-immo",
        _ => name,
    }
}

/// The feature whose label names the attribute.
fn single(name: &str) -> Option<Features> {
    let names_it = |label: &str| label.split_once("(+").is_some_and(|(_, rest)| rest.trim_end_matches(')') == name);
    CATALOGUE.iter().find(|(_, label, _)| names_it(label)).map(|(feature, ..)| *feature)
}

fn attribute(name: &str) -> Features {
    match name {
        "all" => CATALOGUE.iter().fold(Features::NONE, |all, (feature, ..)| all | *feature),
        _ => single(name).or_else(|| look_up(BUNDLES, name)).unwrap_or_default(),
    }
}

fn look_up(rows: &Rows, name: &str) -> Option<Features> {
    let (_, attributes) = rows.iter().find(|(names, _)| names.split(' ').any(|known| known == name))?;
    Some(attributes.split(' ').map(attribute).fold(Features::NONE, Features::and).closed())
}
