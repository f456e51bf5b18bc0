//! `lanestep check` and `lanestep compile`.

use crate::{IR, TEST, folder};

const CASE: [&str; 4] = ["file", "run_line", "function", "verdict"];

#[test]
fn json_has_a_line_for_each_case() {
    let output = folder(&[("t.ll", TEST)]).lanestep("check t.ll --json --inputs 5").is(0, &[]);
    assert_eq!(
        output.fields(&CASE),
        ["t.ll 1 minus match", "t.ll 1 half match", "t.ll 2 minus match", "t.ll 2 half match"]
    );
    assert_eq!(output.fields(&["inputs_compared", "witness"]), ["5 null"; 4]);
}

#[test]
fn selectors_narrow_the_cases() {
    let folder = folder(&[("t.ll", TEST)]);
    assert_eq!(folder.lanestep("check t.ll --json --function @half --run-line 2").fields(&CASE), ["t.ll 2 half match"]);
    assert_eq!(folder.lanestep("check t.ll --json --function half --function minus").json().len(), 4);
    for flags in ["-mtriple=amdgcn -mcpu=gfx1030", "--mtriple amdgcn -mcpu gfx1030 -mattr -xnack", "--target gfx1030"] {
        assert_eq!(
            folder.lanestep(&format!("check t.ll --json --function half {flags}")).fields(&CASE),
            ["t.ll null half match"]
        );
    }
}

#[test]
fn a_verdict_says_whose_asm_it_is_about() {
    let folder = folder(&[("t.ll", TEST), ("f.ll", IR), ("f.s", "sub r0, r0, r1\nbx lr\n")]);
    for (arguments, name, words) in [
        ("t.ll --function half --run-line 1", "checks", "the CHECK lines"),
        ("t.ll --function half --run-line 1 --asm-from builtin", "builtin", "the built-in compiler's asm"),
        ("f.ll --target neon", "builtin", "the built-in compiler's asm"),
        ("f.ll --target neon --asm f.s", "text", "the given asm"),
    ] {
        assert_eq!(folder.lanestep(&format!("check {arguments} --json")).fields(&["asm_source"]), [name]);
        folder.lanestep(&format!("check {arguments}")).is(0, &[words]);
        folder.lanestep(&format!("run {arguments}")).is(0, &[words]);
    }
    folder
        .lanestep("check t.ll f.ll --target mve")
        .is(0, &["3 match; 3 proved; 3 cases for the built-in compiler's asm"]);
}

#[test]
fn under_a_run_line_the_built_in_compiler_does_not_stand_in_unasked() {
    let folder = folder(&[("t.ll", &TEST.replace("asr r0, r0", "lsr {{r[0-9]+}}, r0"))]);
    let advice = ["hold patterns", "--asm-from llc", "--asm-from builtin"];
    folder.lanestep("check t.ll").is(3, &advice).is(3, &["3 match, 1 no-asm"]);
    folder.lanestep("run t.ll --function half").is(3, &advice);
    folder.lanestep("check t.ll --asm-from builtin").is(0, &["4 match"]);
}

#[test]
fn a_mismatch_points_at_its_check_line_and_replays() {
    let folder = folder(&[("it's.ll", &TEST.replace("asr r0", "lsr r0"))]);
    let pieces = ["it's.ll:1: @half: mismatch", "22 | lsr r0, r0, #1", "4 cases in 1 file: 3 match, 1 mismatch"];
    let output = folder.lanestep("check \"it's.ll\"").is(1, &pieces);
    folder.lanestep(output.replay()).is(1, &["mismatch after 2 steps"]);

    folder.write("reports", folder.lanestep("check \"it's.ll\" --json").stdout);
    folder.lanestep("run \"it's.ll\" --function half --state reports").is(1, &["mismatch"]);
    folder.lanestep("run \"it's.ll\" --function minus --state reports").is(2, &["no witness for @minus"]);
    folder.lanestep("check \"it's.ll\" --bug-report").is(1, &["```llvm", "lsr r0, r0, #1"]);
}

#[test]
fn the_same_seed_gives_the_same_report() {
    let folder = folder(&[("t.ll", &TEST.replace("v_sub_u32", "v_xor_b32"))]);
    assert_eq!(
        folder.lanestep("check t.ll --json --seed 7").is(1, &[]).stdout,
        folder.lanestep("check t.ll --json --seed 7").stdout
    );
}

#[test]
fn asm_comes_from_a_file() {
    let folder = folder(&[
        ("f.ll", IR),
        ("good.s", "f:\n\tSUB R0, R0, R1\r\n\tBX LR\r\n"),
        ("bad.s", "f:\n  sbu r0, r0, r1\n  bx lr\n"),
    ]);
    folder.lanestep("check f.ll --asm good.s --target neon").is(0, &["f.ll: @f: match"]);
    folder.lanestep("check f.ll --asm bad.s --target neon").is(3, &["unsupported", "bad.s:2", "sbu r0, r0, r1"]);
    folder.lanestep("check f.ll --asm-from checks --target neon").is(3, &["no-asm (the function has no CHECK lines)"]);
}

#[test]
fn bad_usage_and_unreadable_input_exit_with_2() {
    let folder = folder(&[
        ("f.ll", IR),
        ("broken.ll", &IR.replace("%a, %b\n", "%a, %c\n")),
        ("empty.ll", ""),
        ("f.bc", "BC\0\0"),
    ]);
    folder.lanestep("check missing.ll").is(2, &["cannot read missing.ll"]);
    folder.lanestep("check f.bc").is(2, &["llvm-dis"]);
    folder.lanestep("check empty.ll").is(2, &["defines no function"]);
    folder.lanestep("check f.ll").is(2, &["--mtriple"]);
    folder.lanestep("check f.ll --target x86").is(2, &["`x86` is no target"]);
    folder.lanestep("check f.ll --target neon --function g").is(2, &["no function `g`; it has f"]);
    folder.lanestep("check f.ll --target neon --inputs none").is(2, &["--inputs"]);
    folder.lanestep("check broken.ll --target neon").is(2, &["broken.ll:2:20", "%r = sub i32 %a, %c"]);
}

#[test]
fn one_unreadable_function_leaves_the_others() {
    let output = folder(&[("t.ll", &TEST.replace("ashr i32", "shift i32"))]).lanestep("check t.ll --json --run-line 1");
    assert_eq!(output.is(3, &["t.ll:29"]).fields(&CASE), ["t.ll 1 minus match", "t.ll 1 half unsupported"]);
}

#[test]
fn a_folder_is_checked_in_order_and_summed_up() {
    let wrong = TEST.replace("asr r0", "lsr r0");
    let x86 = format!("; RUN: llc -mtriple=x86_64 < %s | FileCheck %s\n{IR}");
    let folder = folder(&[
        ("d/a.ll", TEST),
        ("d/b/c.ll", &wrong),
        ("d/x.ll", &x86),
        ("d/z.ll", TEST),
        ("d/.hidden/h.ll", &wrong),
    ]);
    let output = folder
        .lanestep("check d")
        .is(1, &["12 cases in 4 files: 11 match, 1 mismatch; 11 proved; 1 file with nothing to check"]);
    assert!(!output.stdout.contains(": match"));
    let mut files = folder.lanestep("check d --json").fields(&["file"]);
    files.dedup();
    assert_eq!(files.iter().map(|file| file.replace('\\', "/")).collect::<Vec<_>>(), ["d/a.ll", "d/b/c.ll", "d/z.ll"]);
    folder.lanestep("check d --function none").is(2, &["found no case"]);
    folder.lanestep("check d/a.ll gone.ll").is(2, &["4 match; 4 proved; 1 file unreadable"]);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let plain = folder(&[("t.ll", TEST)]).lanestep("check t.ll --json").stdout;
    for text in
        [format!("\u{feff}{TEST}"), TEST.replace('\n', "\r\n"), TEST.replace("  ", "\t"), TEST.replace(' ', "\u{a0}")]
    {
        assert_eq!(folder(&[("t.ll", &text)]).lanestep("check t.ll --json").stdout, plain);
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let output = folder(&[("f.ll", &IR.replace("@f", "@\"\\1B]0;x\\07\""))])
        .lanestep("check f.ll --target neon --asm-from checks");
    assert!(output.is(3, &["@?]0;x?"]).stdout.chars().all(|c| c == '\n' || !c.is_control()));
}

#[test]
fn compiled_asm_matches_and_what_is_left_out_is_named() {
    let inline_asm = "define void @g() {\n  call void asm sideeffect \"nop\", \"\"()\n  ret void\n}\n";
    let folder = folder(&[("f.ll", IR), ("two.ll", &format!("{IR}{inline_asm}"))]);
    for target in ["-mtriple=armv7a-none-eabihf", "--mtriple=amdgcn --mcpu=gfx1100"] {
        folder.write("f.s", folder.lanestep(&format!("compile f.ll {target}")).is(0, &["f:"]).stdout);
        folder.lanestep(&format!("check f.ll --asm f.s {target}")).is(0, &["match"]);
    }
    folder.lanestep("compile two.ll --target neon").is(3, &["f:", "@g is left out"]);
    folder.lanestep("compile f.ll").is(2, &["--mtriple"]);
}
