//! `lanestep run`.

use crate::{TEST, folder};

#[test]
fn arguments_go_by_position_or_by_name() {
    let folder = folder(&[("t.ll", TEST)]);
    for values in ["-5 0x10", "b=16 %a=-5", "-5 b=16"] {
        folder
            .lanestep(&format!("run t.ll --function minus {values}"))
            .is(0, &["IR   -21\n  asm  -21", "match after 2 steps"]);
    }
    folder.lanestep("run t.ll --function minus 1 2 3").is(2, &["one too many"]);
    folder.lanestep("run t.ll --function minus a=pear").is(2, &["cannot set a to `pear`"]);
    folder.lanestep("run t.ll").is(2, &["--function: minus, half"]);
}

#[test]
fn a_trace_follows_one_lane() {
    let output =
        folder(&[("t.ll", TEST)]).lanestep("run t.ll --function minus --run-line 2 --trace --lane 9 a=lane b=2");
    let output = output.is(0, &["IR   7", "showing lane 9"]);
    assert!(output.stdout.lines().any(|line| line.contains("2  v_sub_u32_e32 v0, v0, v1") && line.ends_with("v0 = 7")));
}

#[test]
fn bare_asm_runs_from_registers() {
    let folder =
        folder(&[("add.s", "add r2, r0, r1\n"), ("loop.s", "1: b 1b\n"), ("typo.s", "mov r0, #1\nmvo r0, #2\n")]);
    folder.lanestep("run add.s --target neon r0=40 r1=2").is(0, &["r2 = 42", "finished after 1 step"]);
    folder.lanestep("run typo.s --target neon").is(3, &["r0 = 1", "typo.s:2"]);
    folder.lanestep("run loop.s --target neon").is(3, &["limit"]);
    folder.lanestep("check add.s --target neon").is(2, &["no IR"]);
}

/// A witness as an earlier release printed it.
#[test]
fn a_stored_witness_still_replays() {
    let state = r#"{"version":1,"seed":3,"arguments":["-2"],"memory":[],"registers":[],"grid":null,"layout":null}"#;
    let folder = folder(&[("t.ll", &TEST.replace("asr r0", "lsr r0")), ("state.json", state)]);
    folder.lanestep("run t.ll --function half --state state.json").is(1, &["IR   -1\n  asm  2147483647"]);
}

#[test]
fn the_trace_of_a_run_that_does_not_finish_is_cut() {
    let asm = "ldr r0, =6000\n1: subs r0, r0, #1\nbne 1b\nldr r0, [r0]\n";
    let output = folder(&[("t.s", asm)]).lanestep("run t.s --target neon --trace");
    assert!(!output.is(3, &[" 10000  ", "only its first 10000 steps"]).stdout.contains(" 10001  "));
}
