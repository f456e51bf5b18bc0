//! Replays what `cargo xtask oracle --record` saw of llc, lli, opt and llvm-mc.

mod replay;
pub mod terms;

use lanestep_amdgpu::forms;
use lanestep_amdgpu::gpu::ALL;

fn replay_all(recording: &str, at_least: usize) {
    let cases: Vec<&str> = recording.split("=== ").skip(1).collect();
    let failures: Vec<String> = cases.iter().filter_map(|case| replay::replay(case, true).err()).collect();
    assert!(cases.len() >= at_least && failures.is_empty(), "of {} cases:\n{}", cases.len(), failures.join("\n"));
}

#[test]
fn compiled_functions_give_what_lli_gave() {
    replay_all(include_str!("compiled.txt"), 40);
}

#[test]
fn intrinsics_give_what_llvm_folds_them_to() {
    replay_all(include_str!("folded.txt"), 10);
}

/// Each line is a mark for each GPU, then the mnemonics that llvm-mc knows on just those.
#[test]
fn each_gpu_has_the_instructions_that_llvm_mc_gives_it() {
    for (column, gpu) in ALL.representatives().enumerate() {
        let lines = include_str!("mnemonics.txt").lines().filter(|line| line.as_bytes()[column] == b'x');
        let mut theirs: Vec<&str> = lines.flat_map(|line| line.split(' ').skip(1)).collect();
        let mut ours: Vec<String> = forms(gpu).into_iter().map(|form| form.mnemonic).collect();
        theirs.sort_unstable();
        ours.sort_unstable();
        ours.dedup();
        assert_eq!(ours, theirs, "{}", gpu.name);
    }
}
