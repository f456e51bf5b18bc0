//! The command line from end to end: files in a fresh folder, a command, and what it prints.

mod blocks;
mod check;
#[cfg(unix)]
mod clang;
mod diff;
#[cfg(target_os = "linux")]
mod faults;
mod fragments;
mod grade;
mod includes;
mod listings;
#[cfg(unix)]
mod llc;
mod manual;
mod preconditions;
mod run;
#[cfg(unix)]
mod serve;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Two functions for two targets. The RUN commands start on lines 1 and 2.
const TEST: &str = "\
; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck -check-prefix=ARM %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s \\
; RUN:   | FileCheck -check-prefix=GPU %s

define i32 @minus(i32 %a, i32 %b) {
; ARM-LABEL: minus:
; ARM:       @ %bb.0:
; ARM-NEXT:    sub r0, r0, r1
; ARM-NEXT:    bx lr
; GPU-LABEL: minus:
; GPU:       ; %bb.0:
; GPU-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GPU-NEXT:    v_sub_u32_e32 v0, v0, v1
; GPU-NEXT:    s_setpc_b64 s[30:31]
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @half(i32 %a) {
; ARM-LABEL: half:
; ARM:       @ %bb.0:
; ARM-NEXT:    asr r0, r0, #1
; ARM-NEXT:    bx lr
; GPU-LABEL: half:
; GPU:       ; %bb.0:
; GPU-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GPU-NEXT:    v_ashrrev_i32_e32 v0, 1, v0
; GPU-NEXT:    s_setpc_b64 s[30:31]
  %r = ashr i32 %a, 1
  ret i32 %r
}
";

const IR: &str = "define i32 @f(i32 %a, i32 %b) {\n  %r = sub i32 %a, %b\n  ret i32 %r\n}\n";

struct Folder(TempDir);

struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder(tempfile::tempdir().unwrap());
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

/// A file of the project.
fn project_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

impl Folder {
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[cfg(unix)]
    fn write_script(&self, name: &str, script: &str) {
        // Written by a child, since a file that one thread has open for writing while another forks cannot be run.
        let write = ["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#, name, script];
        assert!(Command::new("sh").args(write).current_dir(&self.0).status().unwrap().success());
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lanestep"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    fn lanestep(&self, arguments: &str) -> Output {
        Output::of(&mut self.command(arguments))
    }
}

impl Output {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Asserts the exit status, and that each piece was printed.
    #[track_caller]
    fn is(self, code: i32, pieces: &[&str]) -> Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{printed}");
        pieces.iter().for_each(|piece| assert!(printed.contains(piece), "no `{piece}` in:\n{printed}"));
        self
    }

    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Some fields of each JSON line.
    fn fields(&self, names: &[&str]) -> Vec<String> {
        let field = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.json()
            .iter()
            .map(|line| names.iter().map(|name| field(&line[name])).collect::<Vec<_>>().join(" "))
            .collect()
    }

    /// The arguments of the command that replays a mismatch.
    fn replay(&self) -> &str {
        self.stdout
            .lines()
            .find_map(|line| line.trim().strip_prefix("replay")?.trim().strip_prefix("lanestep "))
            .unwrap()
    }
}
