//! Runs a real llc on text and flags that come from someone else.
//!
//! llc has thousands of flags, some of which load code, start programs or write files, so only known kinds of code
//! generation flag pass, and no value may be a path.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::tool::{Output, Tool};

/// How the names of code generation flags start.
const ALLOWED: &str = "mtriple march mcpu mattr O0 O1 O2 O3 float-abi target-abi meabi relocation-model code-model \
    thread-model exception-model frame-pointer denormal-fp-math fp-contract global-isel fast-isel new-reg-bank-select \
    verify- asm-verbose show-mc-encoding opaque-pointers regalloc sgpr-regalloc vgpr-regalloc wwm-regalloc greedy- \
    misched pre-RA-sched post-RA-scheduler early-live-intervals tail- tailcallopt ifcvt- simplifycfg- structurizecfg- \
    combiner- lsr- lower-interleaved-accesses function-sections data-sections emulated-tls trap-unreachable \
    stackrealign align- max- min-jump-table debug-entry-values no-integrated-as no-trap-after-noreturn stress-regalloc \
    amdgpu- amdgcn- amdhsa- aarch64- arm- thumb mve- t2- enable- disable-";
/// Words that mark a flag of an allowed family as one about files or other programs.
const REFUSED_WORDS: [&str; 12] =
    ["file", "filename", "output", "dir", "directory", "path", "plugin", "dump", "view", "print", "dot", "profile"];

#[derive(Clone)]
pub struct Llc(pub Tool);

impl Llc {
    /// The named program, or `llc` on PATH.
    pub fn find(program: Option<&Path>) -> Result<Self> {
        Tool::find("llc", program).map(Llc)
    }

    pub fn run(&self, ir: &str, flags: &[String]) -> Result<Output> {
        flags.iter().try_for_each(|flag| vet(flag))?;
        let mut flags = flags.to_vec();
        // llc would assemble inline asm, and obey an `.incbin` in it.
        if ir.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == "asm") {
            flags.push("-no-integrated-as".to_owned());
        }
        self.0.run(ir, &flags)
    }

    /// The asm, or llc's first complaint.
    pub fn asm(&self, ir: &str, flags: &[String]) -> Result<String> {
        let Output { code, text: asm, errors } = self.run(ir, flags)?;
        let complaint = errors.lines().find(|line| line.to_lowercase().contains("error")).or(errors.lines().next());
        ensure!(code == Some(0), "llc failed: {}", complaint.unwrap_or("it printed nothing"));
        Ok(asm)
    }
}

fn vet(flag: &str) -> Result<()> {
    let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
    let bare = name.trim_start_matches('-');
    let is_plain =
        |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "-+_.,:".contains(c)) && !text.contains("..");
    let allowed = bare != name
        && ALLOWED.split(' ').any(|start| bare.starts_with(start))
        && !bare.split('-').any(|word| REFUSED_WORDS.contains(&word))
        && is_plain(name)
        && is_plain(value);
    ensure!(allowed, "the llc flag {name} is refused: only code generation flags are passed on");
    Ok(())
}
