//! RUN lines to llc arguments and prefixes.

use lanestep_lit::Test;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let describe = |run: &lanestep_lit::Run| {
        let prefixes = run.checks.as_ref().map_or("unchecked".to_owned(), |options| options.prefixes.join("+"));
        format!("{}: {} => {prefixes}", run.line, run.llc_args.join(" "))
    };
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n").replace(' ', "\t"))] {
        assert_eq!(Test::new(&text).runs().iter().map(describe).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn flags_are_one_word_each_without_input_and_output() {
    check("; RUN: llc --mtriple armv7 -O0 %s -o -|FileCheck %s", &["1: -mtriple=armv7 -O0 => CHECK"]);
    check(";RUN: llc -mattr -neon -mcpu='a|b' <%s | FileCheck %s", &["1: -mattr=-neon -mcpu=a|b => CHECK"]);
}

#[test]
fn prefixes_come_in_every_spelling() {
    check("; RUN: llc -O1 < %s | FileCheck -check-prefix A --check-prefixes=B,C -DX=1 %s", &["1: -O1 => A+B+C"]);
}

#[test]
fn a_continued_command_is_known_by_its_first_line() {
    check("\n; RUN: llc -O1 < %s \\\n; RUN:   -O2 | \\\n; RUN: FileCheck %s\n", &["2: -O1 -O2 => CHECK"]);
}

#[test]
fn other_programs_and_expected_failures_are_not_runs() {
    check("; RUN: opt -S %s | FileCheck %s\n; RUN: not --crash llc %s 2>&1 | FileCheck %s\n; XUN: llc %s", &[]);
}

#[test]
fn llc_inherits_the_target_of_opt() {
    check(
        "; RUN: opt -mtriple=arm -mcpu=x -sroa %s | llc -mcpu=y | FileCheck %s",
        &["1: -mcpu=y -mtriple=arm => CHECK"],
    );
}

#[test]
fn asm_is_followed_through_files() {
    let text = "; RUN: llc -O1 %s -o %t 2> %t.err\n; RUN: FileCheck -check-prefix=ERR %s < %t.err\n\
                ; RUN: FileCheck -check-prefix=A %s < %t\n; RUN: FileCheck -check-prefix=B --input-file %t %s";
    check(text, &["1: -O1 => A", "4: -O1 => B"]);
    check(
        "; RUN: llc -O1 %s -o - | tee %t | FileCheck %s && cat %t | FileCheck -check-prefix=B %s",
        &["1: -O1 => CHECK", "1: -O1 => B"],
    );
}

#[test]
fn checks_of_something_else_are_not_attached() {
    check("; RUN: llc -stop-after=isel < %s | FileCheck %s", &["1: -stop-after=isel => unchecked"]);
    check("; RUN: llc -O1 %s -o /dev/null 2>&1 | FileCheck %s", &["1: -O1 => unchecked"]);
    check("; RUN: sed s/T/i32/ %s | llc -O1 | FileCheck %s", &["1: -O1 => unchecked"]);
    check("; RUN: llc -O1 < %s | grep add | FileCheck %s", &["1: -O1 => unchecked"]);
}

#[test]
fn substitutions_and_conditions_are_read() {
    let text = "; DEFINE: %{cpu} = a\n; DEFINE: %{go} = llc -mcpu=%{cpu} < %s\n; RUN: %{go} | FileCheck %s\n\
                ; REDEFINE: %{cpu} = b\n; RUN: %if asserts %{ %{go} | FileCheck %s %}";
    check(text, &["3: -mcpu=a => CHECK", "5: -mcpu=b => CHECK"]);
}

#[test]
fn lines_are_joined_as_they_are() {
    check("; RUN: llc -mattr=+neon,\\\n; RUN:+vfp4 < %s", &["1: -mattr=+neon,+vfp4 => unchecked"]);
    check("; RUN: llc -O1\\\n; RUN: -O2 < %s", &["1: -O1 -O2 => unchecked"]);
}

#[test]
fn the_first_keyword_of_a_line_counts_wherever_it_is() {
    check("; ARM only. RUN: llc -O1 < %s\n; XFAIL: * RUN: llc -O2 < %s", &["1: -O1 => unchecked"]);
}

#[test]
fn reading_stops_at_an_end_with_nothing_after_it() {
    let text = "; END. Not yet.\n; RUN: llc -O1 < %s\n; END.\n; RUN: llc -O2 < %s";
    check(text, &["2: -O1 => unchecked"]);
}

#[test]
fn a_run_knows_the_file_that_it_compiles() {
    let text = "; RUN: llc -o %t/a.s %t/a.ll\n; RUN: opt < %t/b.ll | llc\n; RUN: cd %t && llc -global-isel c.ll";
    let inputs: Vec<_> = Test::new(text).runs().iter().map(|run| run.input.clone().unwrap()).collect();
    assert_eq!(inputs, ["%t/a.ll", "%t/b.ll", "c.ll"]);
}
