//! Runs the asm in `scripts/`, which says what should happen in its comments.
//!
//! `;; NAME | GPU [FEATURES] [| WAVES]` starts a case. After an instruction, `; => s0=5 v1[3]=0xff` gives values once
//! it has run in the last wave, and `; warns TEXT`, `; fails TEXT` and `; refused TEXT` give part of a message. Any
//! other warning or failure fails the test, but wait states count only in a case that expects a warning. The values are
//! worked out from AMD's ISA manuals. Each step is also held against its terms.

use lanestep_amdgpu::assemble;
use lanestep_machine::{Assembly, Executor, Launch, Memory, Program, Stop, Warning, asm::constant};
use lanestep_target::{Grid, Target};

use crate::recorded::terms::Terms;

pub fn assembly(gpu: &str, features: &str, text: &str) -> Assembly {
    Assembly::bare(Target::new(&[lanestep_amdgpu::ARCH], "amdgcn-amd-amdhsa", gpu, features).unwrap(), text)
}

/// Starts one workgroup at the first instruction. Its descriptor, if it has one, is for a kernel `k`.
pub fn start(program: &dyn Program, waves: u32) -> Box<dyn Executor> {
    let size = program.wave_size();
    let grid = Grid { group_size: [waves * size, 1, 1], first_group: [7, 8, 9], ..Grid::wave(size) };
    let launch = Launch { name: "k", diagnose: true, ..Launch::bare(&grid) };
    let mut memory = Memory::default();
    program.layout().data(&mut memory);
    program.prepare_memory(&launch, &mut memory);
    program.start(&launch, memory).unwrap()
}

/// A register of the last wave, as `s4`, `vcc` or `v1[3]`.
pub fn read(program: &dyn Program, machine: &dyn Executor, place: &str) -> u64 {
    let (name, lane) = place.strip_suffix(']').and_then(|place| place.split_once('[')).unwrap_or((place, "0"));
    let register = program.registers().into_iter().find(|register| register.name == name).expect(place);
    let word = |unit| u64::from(machine.unit(machine.wave_count() - 1, unit, lane.parse().unwrap()));
    register.unit_range().rev().fold(0, |value, unit| value << 32 | word(unit))
}

fn run_case(case: &str) {
    let (header, text) = case.split_once('\n').unwrap();
    let fields: Vec<&str> = header.split(" | ").collect();
    let (gpu, features) = fields[1].split_once(' ').unwrap_or((fields[1], ""));
    let program = assemble(&assembly(gpu, features, text)).unwrap();
    let lines: Vec<&str> = program
        .layout()
        .statements
        .iter()
        .map(|statement| text.lines().nth(statement.line as usize - 1).unwrap())
        .collect();
    let note = |index: usize, tag: &str| lines[index].split_once(&format!("; {tag} ")).map(|(_, rest)| rest);
    let check = |index: usize, tag: &str, message: Option<String>| {
        let agrees = note(index, tag)
            .map_or(message.is_none(), |wanted| message.as_ref().is_some_and(|message| message.contains(wanted)));
        assert!(agrees, "{header}: `{}` {tag} {message:?}", lines[index]);
    };
    (0..lines.len()).for_each(|index| check(index, "refused", program.problem(index).map(ToString::to_string)));

    let mut machine = start(&*program, fields.get(2).map_or(1, |waves| waves.parse().unwrap()));
    let mut terms = Terms::new(&*program);
    let mut unchecked: Vec<usize> =
        (0..lines.len()).filter(|&index| note(index, "=>").or(note(index, "fails")).is_some()).collect();
    while let Some(position) = machine.position(machine.next_wave()) {
        let (index, is_last_wave) = (position.instruction, machine.next_wave() + 1 == machine.wave_count());
        assert!(machine.world().steps < 100_000, "{header} does not end");
        let stop = terms.step(&mut *machine).unwrap_or_else(|why| panic!("{header}: {why}"));
        let failure = if let Stop::Failed(problem) = stop { Some(problem.to_string()) } else { None };
        if program.problem(index).is_none() {
            check(index, "fails", failure.clone());
        }
        for (place, wanted) in note(index, "=>")
            .filter(|_| is_last_wave)
            .into_iter()
            .flat_map(str::split_whitespace)
            .filter_map(|pair| pair.split_once('='))
        {
            let found = read(&*program, &*machine, place);
            assert_eq!(
                found,
                constant(wanted).unwrap() as u64,
                "{header}: `{}` gives {place}={found:#x}",
                lines[index]
            );
        }
        unchecked.retain(|&other| other != index || !is_last_wave);
        if failure.is_some() {
            break;
        }
    }
    assert_eq!(unchecked, [], "{header}: these instructions never ran");
    let counts = |warning: &&Warning| text.contains("; warns") || warning.rule != Some("missing wait state");
    let warnings = || machine.world().warnings.iter().filter(counts);
    let warning = |index: usize| warnings().find(|warning| warning.instruction as usize == index);
    (0..lines.len()).for_each(|index| check(index, "warns", warning(index).map(|warning| warning.message.clone())));
}

pub fn run_script(script: &str) {
    script.split("\n;; ").skip(1).for_each(run_case);
}

#[test]
fn scalar_alu() {
    run_script(include_str!("scripts/scalar.s"));
}

#[test]
fn control_flow_and_launch() {
    run_script(include_str!("scripts/control.s"));
}

#[test]
fn memory() {
    run_script(include_str!("scripts/memory.s"));
}

#[test]
fn warnings() {
    run_script(include_str!("scripts/warnings.s"));
}

#[test]
fn refusals() {
    run_script(include_str!("scripts/refusals.s"));
}

#[test]
fn float_results() {
    run_script(include_str!("scripts/floats.s"));
}

#[test]
fn hazards() {
    run_script(include_str!("scripts/hazards.s"));
}
