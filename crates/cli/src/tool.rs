//! Runs one of LLVM's programs on someone's text: with no shell, in an empty folder, and for a limited time.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;
use wait_timeout::ChildExt;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
const INPUT: &str = "input";

#[derive(Clone)]
pub struct Tool {
    /// Its usual name, which is also the flag that names another.
    pub name: &'static str,
    program: PathBuf,
    pub version: String,
    pub time_limit: Duration,
}

/// What a program printed.
pub struct Output {
    /// `None` if it crashed.
    pub code: Option<i32>,
    pub text: String,
    pub errors: String,
}

impl Tool {
    /// The given program, or the one called `name` on PATH.
    pub fn find(name: &'static str, program: Option<&Path>) -> Result<Self> {
        let program = match program {
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            given => given.unwrap_or(Path::new(name)).to_owned(),
        };
        let banner = Command::new(&program).arg("--version").output();
        let banner = banner.with_context(|| format!("cannot run {}; name one with --{name}", program.display()))?;
        let banner = String::from_utf8_lossy(&banner.stdout);
        let version = banner.split_once("version ").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(Tool { name, version: version.unwrap_or_default().to_owned(), program, time_limit: DEFAULT_TIME_LIMIT })
    }

    pub fn run(&self, input: &str, arguments: &[impl AsRef<OsStr>]) -> Result<Output> {
        let folder = folder_with(input)?;
        let [stdin, stdout, stderr] = [INPUT, "output", "errors"].map(|name| folder.path().join(name));
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(&folder).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command.stdin(File::open(&stdin)?).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let mut child = command.spawn().with_context(|| format!("cannot run {}", self.program.display()))?;
        let Some(status) = child.wait_timeout(self.time_limit)? else {
            child.kill()?;
            child.wait()?;
            bail!("{} was stopped at the time limit of {} s", self.name, self.time_limit.as_secs());
        };
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Output { code: status.code(), text: read(stdout)?, errors: read(stderr)? })
    }
}

/// Fails if no program could be run for want of a temporary folder, which is no fault of any one case.
pub fn require_room() -> Result<()> {
    folder_with("\n").map(drop)
}

fn folder_with(input: &str) -> Result<TempDir> {
    let folder = tempfile::tempdir().and_then(|folder| fs::write(folder.path().join(INPUT), input).map(|()| folder));
    folder.with_context(|| format!("cannot write a temporary file in {}", std::env::temp_dir().display()))
}
