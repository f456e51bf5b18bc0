//! Runs a real clang on C, with no other flags than [`lanestep_core::clang`] makes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lanestep_core::clang::is_harmless;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::tool::{Output, Tool};

/// Inline asm is printed as it is: clang's own assembler would obey an `.incbin` in it. A crash leaves no files. And no
/// second process is started, which would outlive the time limit.
const SAFEGUARDS: [&str; 4] = ["-Xclang", "-no-integrated-as", "-fno-crash-diagnostics", "-fintegrated-cc1"];

#[derive(Clone)]
pub struct Clang(pub Tool);

/// The files that a text may read.
pub enum Headers<'a> {
    /// Any, with the user's `-I` and `-D`.
    Users { folders: &'a [PathBuf], definitions: &'a [String] },
    /// Only those that come with clang.
    ClangsOwn,
}

impl Clang {
    /// The named program, or `clang` on PATH.
    pub fn find(program: Option<&Path>) -> Result<Self> {
        Tool::find("clang", program).map(Clang)
    }

    pub fn run(&self, input: &str, flags: &[String], headers: &Headers) -> Result<Output> {
        for flag in flags {
            ensure!(is_harmless(flag), "the clang flag {flag} is refused: only those that pick a target are passed on");
        }
        // Without it, clang would go on to start an assembler and a linker.
        ensure!(flags.iter().any(|flag| flag == "-S"), "clang is run only with -S");
        let mut arguments: Vec<OsString> = flags.iter().map(String::as_str).chain(SAFEGUARDS).map(Into::into).collect();
        let overlay = tempfile::NamedTempFile::new()?;
        match headers {
            Headers::Users { folders, definitions } => {
                arguments.extend(definitions.iter().map(|definition| format!("-D{definition}").into()));
                for folder in *folders {
                    arguments.extend(["-I".into(), std::path::absolute(folder)?.into()]);
                }
            }
            Headers::ClangsOwn => {
                std::fs::write(&overlay, self.own_headers()?.to_string())?;
                arguments.extend(["-ivfsoverlay".into(), overlay.path().into()]);
            }
        }
        arguments.extend(["-o", "-", "-"].map(Into::into));
        self.0.run(input, &arguments)
    }

    /// A virtual file system with nothing else in it. A text has many ways to name a file (`#include`, `#embed`,
    /// `__has_include`, pragmas, and macros that spell any of them), and all of them go through this.
    fn own_headers(&self) -> Result<Value> {
        let printed = self.0.run("", &["-print-resource-dir"])?.text;
        let folder = Path::new(printed.trim()).join("include");
        ensure!(folder.is_absolute(), "clang does not say where its headers are");
        let mut files = Vec::new();
        for entry in WalkDir::new(folder) {
            let path = entry?.into_path();
            files.extend(path.is_file().then(|| json!({ "type": "file", "name": path, "external-contents": path })));
        }
        Ok(json!({ "version": 0, "fallthrough": false, "roots": files }))
    }
}
