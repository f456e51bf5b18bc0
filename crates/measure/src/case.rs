//! What counts of a line of `check --json`.

use serde::Deserialize;

const CPUS_WITH_MVE: [&str; 3] = ["cortex-m52", "cortex-m55", "cortex-m85"];

#[derive(Deserialize)]
pub struct Case {
    pub function: String,
    pub run_line: Option<u32>,
    /// llc's flags.
    target: String,
    pub verdict: Verdict,
    pub proved: bool,
    pub unproved_because: Option<String>,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Match,
    Mismatch,
    Inconclusive,
    Unsupported,
    NoAsm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Arm,
    Mve,
    AArch64,
    Gcn,
    Rdna,
}

impl Case {
    /// By the RUN line alone, whatever features the function's attributes add.
    pub fn family(&self) -> Family {
        let flags = || self.target.split_whitespace().filter_map(|flag| flag.trim_start_matches('-').split_once('='));
        let values = |wanted| flags().filter(move |(name, _)| *name == wanted).map(|(_, value)| value);
        let architecture = values("march").chain(values("mtriple")).next().unwrap_or_default();
        let cpu = values("mcpu").next_back().unwrap_or_default();
        let mut features = values("mattr").flat_map(|list| list.split(','));
        if architecture.starts_with("amdg") {
            if cpu.starts_with("gfx1") { Family::Rdna } else { Family::Gcn }
        } else if architecture.starts_with("aarch64") || architecture.starts_with("arm64") {
            Family::AArch64
        } else if CPUS_WITH_MVE.contains(&cpu) || features.any(|it| it.trim_start_matches('+').starts_with("mve")) {
            Family::Mve
        } else {
            Family::Arm
        }
    }
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Family::Arm => "ARM",
            Family::Mve => "MVE",
            Family::AArch64 => "AArch64",
            Family::Gcn => "AMDGPU, gfx6 to gfx9",
            Family::Rdna => "AMDGPU, gfx10 to gfx12",
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn case(function: &str, target: &str, verdict: Verdict, reason: &str) -> Case {
        let is_match = verdict == Verdict::Match;
        Case {
            function: function.to_owned(),
            run_line: Some(2),
            target: target.to_owned(),
            verdict,
            proved: is_match && reason.is_empty(),
            unproved_because: (is_match && !reason.is_empty()).then(|| reason.to_owned()),
            reason: if is_match { "" } else { reason }.to_owned(),
        }
    }

    #[test]
    fn the_flags_give_the_family() {
        for (target, family) in [
            ("-mtriple=armv7a -mattr=+neon", Family::Arm),
            ("-mtriple=thumbv8.1m.main -mattr=+fullfp16,-mve", Family::Arm),
            ("-mtriple=thumbv8.1m.main -mattr=+lob,+mve.fp", Family::Mve),
            ("-mtriple=thumbv8.1m.main -mcpu=cortex-m55", Family::Mve),
            ("-mtriple=arm64-apple-ios", Family::AArch64),
            ("--mtriple=aarch64_be", Family::AArch64),
            ("-mtriple=amdgcn", Family::Gcn),
            ("-march=amdgcn -mcpu=gfx90a", Family::Gcn),
            ("-mtriple=amdgcn-amd-amdhsa -mcpu=gfx11-generic", Family::Rdna),
        ] {
            assert_eq!(case("f", target, Verdict::Match, "").family(), family, "{target}");
        }
    }
}
