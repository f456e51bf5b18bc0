//! `--grid` and `--assume`.

use crate::{TEST, folder, project_file};

#[test]
fn a_match_under_preconditions_says_so() {
    let folder = folder(&[("t.ll", &TEST.replace("asr r0", "lsr r0"))]);
    let check = |flags: &str| folder.lanestep(&format!("check t.ll --run-line 1 {flags}"));
    check("").is(1, &["mismatch"]);
    check("--assume a=0..100").is(0, &["only where 0 <= %a <= 100", "2 cases under preconditions"]);
    let cases = check("--json --assume b=7").fields(&["function", "verdict", "preconditions"]);
    assert_eq!(cases, [r#"minus match ["%b = 7"]"#, "half mismatch []"]);
    check("--assume c=7").is(2, &["names %c"]);
    check("--assume a=7..6").is(2, &["no value"]);
    let mismatch = check("--assume a=-99..-90").is(1, &["where -99 <= %a <= -90"]);
    folder.lanestep(mismatch.replay()).is(1, &["given -99 <= %a <= -90"]);
}

#[test]
fn run_takes_a_grid_and_keeps_to_preconditions() {
    let folder = folder(&[("t.ll", TEST), ("k.ll", &project_file("examples/kernels/04-transpose.ll"))]);
    folder.lanestep("run k.ll --grid 16,16x2,2").is(0, &["given grid = 16,16x2,2", "match"]);
    folder.lanestep("run k.ll --grid 64").is(2, &["requires a workgroup of 16,16,1"]);
    folder.lanestep("run t.ll --function half --assume a=40..50").is(0, &["%a = 40", "IR   20"]);
    folder.lanestep("run t.ll --function half --assume a=40..50 a=3").is(2, &["breaks the precondition"]);
}
