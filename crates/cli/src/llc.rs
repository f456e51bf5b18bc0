//! Runs a real llc on text and flags that come from someone else.
//!
//! No shell is involved. llc has thousands of flags, some of which load code, start programs or write files, so only
//! known kinds of code generation flag pass, no value may be a path, and llc works in an empty folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// How the names of code generation flags start.
const ALLOWED: &str = "mtriple march mcpu mattr O0 O1 O2 O3 float-abi target-abi meabi relocation-model code-model \
    thread-model exception-model frame-pointer denormal-fp-math fp-contract global-isel fast-isel new-reg-bank-select \
    verify- asm-verbose show-mc-encoding opaque-pointers regalloc sgpr-regalloc vgpr-regalloc wwm-regalloc greedy- \
    misched pre-RA-sched post-RA-scheduler early-live-intervals tail- tailcallopt ifcvt- simplifycfg- structurizecfg- \
    combiner- lsr- lower-interleaved-accesses function-sections data-sections emulated-tls trap-unreachable \
    stackrealign align- max- min-jump-table debug-entry-values no-integrated-as no-trap-after-noreturn stress-regalloc \
    amdgpu- amdgcn- amdhsa- arm- thumb mve- t2- enable- disable-";
/// Words that mark a flag of an allowed family as one about files or other programs.
const REFUSED_WORDS: [&str; 12] =
    ["file", "filename", "output", "dir", "directory", "path", "plugin", "dump", "view", "print", "dot", "profile"];

#[derive(Clone)]
pub struct Llc {
    program: PathBuf,
    pub version: String,
    pub time_limit: Duration,
}

/// What llc printed.
pub struct Output {
    /// `None` if it crashed.
    pub code: Option<i32>,
    pub asm: String,
    pub errors: String,
}

impl Llc {
    /// The named program, or `llc` on PATH.
    pub fn find(program: Option<&Path>) -> Result<Self> {
        let program = match program {
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            name => name.unwrap_or(Path::new("llc")).to_owned(),
        };
        let banner = Command::new(&program).arg("--version").output();
        let banner = banner.with_context(|| format!("cannot run {}; name an llc with --llc", program.display()))?;
        let banner = String::from_utf8_lossy(&banner.stdout);
        let version = banner.split_once("version ").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(Llc { version: version.unwrap_or_default().to_owned(), program, time_limit: DEFAULT_TIME_LIMIT })
    }

    pub fn run(&self, ir: &str, flags: &[String]) -> Result<Output> {
        flags.iter().try_for_each(|flag| vet(flag))?;
        let folder = tempfile::tempdir()?;
        let [input, asm, errors] = ["input.ll", "output.s", "errors.txt"].map(|name| folder.path().join(name));
        fs::write(&input, ir)?;
        let mut command = Command::new(&self.program);
        command.args(flags).current_dir(&folder).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        // llc would assemble inline asm, and obey an `.incbin` in it.
        if ir.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == "asm") {
            command.arg("-no-integrated-as");
        }
        command.stdin(File::open(&input)?).stdout(File::create(&asm)?).stderr(File::create(&errors)?);
        let mut child = command.spawn().with_context(|| format!("cannot run {}", self.program.display()))?;
        let Some(status) = child.wait_timeout(self.time_limit)? else {
            child.kill()?;
            child.wait()?;
            bail!("llc was stopped at the time limit of {} s", self.time_limit.as_secs());
        };
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Output { code: status.code(), asm: read(asm)?, errors: read(errors)? })
    }

    /// The asm, or llc's first complaint.
    pub fn asm(&self, ir: &str, flags: &[String]) -> Result<String> {
        let Output { code, asm, errors } = self.run(ir, flags)?;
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
