//! Tests of the ARM executor, through its public interface.

mod calls;
mod meanings;
mod programs;
mod refusals;
mod steps;
mod tables;

use lanestep_bits::Bits;
use lanestep_machine::{Assembly, Executor, Launch, Memory, Program, Stop};
use lanestep_target::{Grid, Signature, Target};

/// A triple, then optionally a space and `-mattr`'s value.
fn target(flags: &str) -> Target {
    let (triple, features) = flags.split_once(' ').unwrap_or((flags, ""));
    Target::new(&[lanestep_arm::ARCH], triple, "", features).unwrap()
}

fn assemble(flags: &str, asm: &str) -> Box<dyn Program> {
    lanestep_arm::assemble(&Assembly::bare(target(flags), asm)).unwrap()
}

/// Starts at the first instruction, looking for warnings.
fn start(program: &dyn Program, signature: Option<&Signature>, arguments: &[Vec<Vec<Bits>>]) -> Box<dyn Executor> {
    let mut memory = Memory::default();
    program.layout().data(&mut memory);
    let grid = &Grid::single();
    let launch = Launch {
        entry: 0,
        name: "f",
        signature,
        arguments,
        grid,
        registers: &[],
        layout: None,
        seed: 1,
        stack_shift: 0,
        diagnose: true,
    };
    program.start(&launch, memory).unwrap()
}

/// Runs bare asm to its end.
fn run(flags: &str, asm: &str) -> Box<dyn Executor> {
    let mut machine = start(&*assemble(flags, asm), None, &[]);
    assert_eq!(machine.run(10_000), Stop::Finished, "{asm}");
    machine
}
