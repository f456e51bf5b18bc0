use lanestep_bits::Rng;
use lanestep_core::{Command, Debugger, Progress, view::Status};

use crate::{case, debug, go, lanes};

/// Sums `r0` down to 1 into `r1`, through a call.
const SUM: &str = "\
  push {lr}
  mov r1, #0
loop:
  bl accumulate
  subs r0, r0, #1
  bne loop
  pop {pc}
accumulate:
  add r1, r1, r0
  bx lr";

fn sum_of(count: &str) -> Debugger {
    debug(&case("neon", "", SUM), &[("r0", count)])
}

#[test]
fn stepping_back_shows_what_stepping_forward_showed() {
    let mut debugger = sum_of("3");
    let mut seen = vec![debugger.snapshot()];
    while seen.last().unwrap().status == Status::Paused {
        seen.push(go(&mut debugger, Command::Step));
    }
    assert_eq!((seen.len(), lanes(&seen.pop().unwrap(), "r1")), (19, vec![6]));
    seen.iter().rev().for_each(|earlier| assert_eq!(go(&mut debugger, Command::Back), *earlier));
}

#[test]
fn seeking_anywhere_in_a_long_run_gives_the_sum_so_far() {
    // Long enough for the checkpoints to be thinned.
    let (turns, mut rng) = (70_000u64, Rng::new(5));
    let mut debugger = sum_of(&turns.to_string());
    assert_eq!(go(&mut debugger, Command::Run).step, 5 * turns + 3);
    for _ in 0..20 {
        let done = rng.below(turns);
        let snapshot = go(&mut debugger, Command::Seek(2 + 5 * done));
        assert_eq!(lanes(&snapshot, "r1"), [(turns - done + 1..=turns).sum::<u64>()]);
    }
}

#[test]
fn step_over_runs_a_call_to_its_return() {
    let mut debugger = sum_of("3");
    go(&mut debugger, Command::RunToLine(4));
    let after = go(&mut debugger, Command::StepOver);
    assert_eq!((after.step, after.next_asm_line), (5, Some(5)));
}

#[test]
fn breakpoints_stop_a_run_in_both_directions() {
    let mut debugger = sum_of("3");
    go(&mut debugger, Command::Breakpoints(vec![9]));
    let commands = [Command::Run, Command::Run, Command::RunBack, Command::RunBack];
    assert_eq!(commands.map(|command| go(&mut debugger, command).step), [3, 8, 3, 0]);
}

#[test]
fn a_lane_leads_back_to_the_step_that_wrote_it() {
    let asm = "vmov.i16 d0, #0\nvmov.16 d0[2], r0\nvstr d0, [r1]\nvmov.16 d0[0], r0";
    let mut debugger = debug(&case("neon", "", asm), &[("r0", "7"), ("r1", "0x20000000")]);
    let mut origin = |command| {
        go(&mut debugger, Command::Run);
        go(&mut debugger, command).step
    };
    assert_eq!([0, 1, 2].map(|lane| origin(Command::RegisterOrigin { name: "d0".to_owned(), lane })), [4, 1, 2]);
    let byte = |offset| Command::MemoryOrigin { address: "0x20000000".to_owned(), offset, length: 1 };
    assert_eq!([origin(byte(7)), origin(byte(8))], [3, 0]);
}

#[test]
fn an_endless_loop_runs_in_slices_and_stops_at_the_limit() {
    let mut debugger = debug(&case("neon", "", "1: b 1b"), &[]);
    assert_eq!(debugger.apply(&Command::Run), Progress::Unfinished);
    let end = go(&mut debugger, Command::Run);
    assert!(matches!(end.status, Status::Stopped(message) if message.text.contains("20 million steps")));
}
