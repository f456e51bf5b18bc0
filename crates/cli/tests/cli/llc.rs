//! `--asm-from llc`, with a script in llc's place.

use crate::{Folder, IR, folder};

/// An llc that notes its arguments, and always subtracts.
pub fn with_llc(files: &[(&str, &str)]) -> Folder {
    let folder = folder(files);
    let script = r#"
        case "$*" in
        --version) echo "LLVM version 99.1"; exit;;
        *-mcpu=slow*) exec sleep 60;;
        *-mcpu=bad*) echo "llc: error: no such CPU" >&2; exit 1;;
        esac
        echo "$@" >> "$0.log"
        printf 'f:\n\tsub r0, r0, r1\n\tbx lr\n'"#;
    folder.write_script("fake-llc", script);
    folder.write("fake-llc.log", "");
    folder
}

fn test_with(flags: &str) -> String {
    format!("; RUN: llc -mtriple=armv7a {flags} %s -o - | FileCheck %s\n{IR}")
}

#[test]
fn llc_gets_the_code_generation_flags_alone() {
    let folder = with_llc(&[("t.ll", &test_with("-O0 --float-abi hard -verify-machineinstrs"))]);
    folder.lanestep("check t.ll --asm-from llc --llc ./fake-llc").is(0, &["t.ll:1: @f: match", "for llc's asm"]);
    assert_eq!(folder.read("fake-llc.log"), "-mtriple=armv7a -O0 -float-abi=hard -verify-machineinstrs\n");
}

#[test]
fn flags_that_load_code_or_write_files_are_refused() {
    let flags = "-load=x.so --load-pass-plugin=x.so -info-output-file=x -pass-remarks-output=x -view-isel-dags \
                 -amdgpu-module-splitting-print-depgraph=x -mcpu=../x -mcpu=$(id) -mcpu=`id` -split-dwarf-output=x";
    for flag in flags.split(' ') {
        let folder = with_llc(&[("t.ll", &test_with(flag))]);
        folder.lanestep("check t.ll --llc ./fake-llc").is(3, &["no-asm", "is refused"]);
        assert_eq!(folder.read("fake-llc.log"), "", "{flag}");
    }
}

#[test]
fn a_failing_or_missing_llc_is_reported() {
    let folder = with_llc(&[("t.ll", &test_with("-mcpu=bad"))]);
    folder.lanestep("check t.ll --llc ./fake-llc").is(3, &["no-asm (llc failed: llc: error: no such CPU)"]);
    folder.lanestep("check t.ll --llc ./absent").is(2, &["cannot run", "--llc"]);
}

#[test]
fn a_function_on_which_llc_fails_takes_no_other_down() {
    let folder = folder(&[("t.ll", &format!("{}{}", test_with(""), IR.replace("@f", "@g").replace("sub", "urem")))]);
    let script = r#"
        [ "$1" = --version ] && exit
        if grep -q urem; then echo "LLVM ERROR: Cannot select" >&2; exit 1; fi
        printf 'f:\n\tsub r0, r0, r1\n\tbx lr\n'"#;
    folder.write_script("picky-llc", script);
    folder.lanestep("check t.ll --llc ./picky-llc").is(3, &["@f: match", "@g: no-asm (llc failed: LLVM ERROR"]);
}
