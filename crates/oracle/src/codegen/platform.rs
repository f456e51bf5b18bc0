//! The targets, as each tool spells them.

use anyhow::{Result, anyhow, ensure};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};

use super::Tally;
use crate::{Options, tools};

pub struct Platform {
    pub name: &'static str,
    pub triple: &'static str,
    /// `-mcpu` and `-mattr`, for llc and llvm-mc.
    cpu: &'static str,
    /// The same for clang.
    pub clang: &'static str,
}

const fn platform(name: &'static str, triple: &'static str, cpu: &'static str, clang: &'static str) -> Platform {
    Platform { name, triple, cpu, clang }
}

const HSA: &str = "amdgcn-amd-amdhsa";

pub const PLATFORMS: [Platform; 20] = [
    platform("neon", "armv7a-none-eabihf", "-mattr=+neon", "-mfpu=neon"),
    platform("neon-soft", "armv7a-none-eabi", "-mattr=+neon", "-mfpu=neon -mfloat-abi=softfp"),
    platform("armv4", "arm-none-eabi", "-mattr=+neon", "-march=armv4 -mfpu=neon -mfloat-abi=softfp"),
    platform("armv8", "armv8.2a-none-eabihf", "-mattr=+neon,+fullfp16", "-march=armv8.2a+fp16"),
    platform("thumb", "thumbv7em-none-eabi", "-mattr=+dsp", "-mfloat-abi=soft"),
    platform("mve.fp", "thumbv8.1m.main-none-eabihf", "-mattr=+mve.fp,+fp64", "-mcpu=cortex-m55"),
    platform("mve", "thumbv8.1m.main-none-eabi", "-mattr=+mve", "-march=armv8.1m.main+mve -mfloat-abi=softfp"),
    platform("aarch64", "aarch64-linux-gnu", "-mattr=+neon", "-march=armv8a"),
    platform("aarch64-v8.2", "aarch64-linux-gnu", "-mattr=+v8.2a,+fullfp16", "-march=armv8.2a+fp16"),
    platform("aarch64-big", "aarch64_be-linux-gnu", "-mattr=+neon", "-march=armv8a"),
    platform("aarch64-apple", "arm64-apple-macos", "-mcpu=apple-m1", "-mcpu=apple-m1"),
    platform("gfx600", "amdgcn", "-mcpu=gfx600", "-mcpu=gfx600"),
    platform("gfx803", HSA, "-mcpu=gfx803", "-mcpu=gfx803"),
    platform("gfx900", HSA, "-mcpu=gfx900", "-mcpu=gfx900"),
    platform("gfx942", HSA, "-mcpu=gfx942", "-mcpu=gfx942"),
    platform("gfx1010", HSA, "-mcpu=gfx1010", "-mcpu=gfx1010"),
    platform("gfx1030", HSA, "-mcpu=gfx1030", "-mcpu=gfx1030"),
    platform("gfx1100", HSA, "-mcpu=gfx1100", "-mcpu=gfx1100"),
    platform("gfx1100-wave64", HSA, "-mcpu=gfx1100 -mattr=+wavefrontsize64", "-mcpu=gfx1100 -mwavefrontsize64"),
    platform("gfx1200", HSA, "-mcpu=gfx1200", "-mcpu=gfx1200"),
];

impl Platform {
    pub fn is_arm(&self) -> bool {
        !self.triple.starts_with("amdgcn")
    }

    pub fn runs_on_qemu(&self) -> bool {
        self.is_arm() && !self.triple.contains("apple")
    }

    /// `lli` runs on a little-endian host, so on such a platform the reference is LLVM's own code.
    pub fn is_big_endian(&self) -> bool {
        self.triple.starts_with("aarch64_be")
    }

    pub fn llc_flags(&self) -> Vec<String> {
        [format!("-mtriple={}", self.triple)].into_iter().chain(self.cpu.split(' ').map(str::to_owned)).collect()
    }

    fn choice(&self) -> TargetChoice {
        TargetChoice::Flags(self.llc_flags().join(" "))
    }

    /// Our asm for a whole module, as an object file.
    pub(super) fn build(&self, document: &Document, tally: &mut Tally) -> Result<Vec<u8>> {
        let object = assemble(&compile(document, &self.choice())?, &self.llc_flags())?;
        tally.assembled += document.outline().functions.len();
        Ok(object)
    }

    /// Runs our asm for a function against its IR, and says whether anything could be compared.
    pub fn check(&self, document: &Document, function: &str, options: &Options, inputs: u32) -> Result<bool> {
        let mut effort = CheckOptions::default();
        (effort.inputs, effort.seed) = (Some(inputs), options.seed);
        let report = document.case(&CaseSpec::new(function, self.choice(), AsmSource::Builtin)).check(&effort);
        if report.verdict == Verdict::Inconclusive {
            return Ok(false);
        }
        ensure!(report.verdict == Verdict::Match, "@{function}: {} ({})", report.verdict, report.reason);
        // ARM's only warning is of unwritten registers, which the spare lanes of a short vector are.
        ensure!(self.is_arm() || report.warnings.is_empty(), "@{function}: warning ({})", report.warnings[0].text);
        Ok(true)
    }
}

/// Fails if any function is left out.
pub fn compile(document: &Document, target: &TargetChoice) -> Result<String> {
    let compilation = document.compile(target).map_err(|why| anyhow!("{}", why.text))?;
    let left_out: Vec<String> =
        compilation.left_out.iter().map(|(name, why)| format!("@{name}: {}", why.text)).collect();
    ensure!(left_out.is_empty(), "{}", left_out.join("\n"));
    Ok(compilation.text)
}

pub fn assemble(asm: &str, llc_flags: &[String]) -> Result<Vec<u8>> {
    let flags = llc_flags.iter().map(|flag| flag.replace("-mtriple", "-triple").replace("-march", "-triple"));
    let target = flags.filter(|flag| ["-triple", "-mcpu", "-mattr"].iter().any(|name| flag.starts_with(name)));
    tools::bytes(tools::llvm("llvm-mc")?.args(target).args(["-filetype=obj", "-o", "-"]), asm)
}
