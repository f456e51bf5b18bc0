//! Steps a launch, and holds each step of its first wave against the instruction's terms.

use std::collections::BTreeMap;

use lanestep_machine::{Executor, Meaning, Program, RegisterInfo, RegisterKind, Stop};

/// The starts of the only mnemonics that have no term: M0 decides which VGPRs they name.
const WITHOUT_TERMS: [&str; 2] = ["v_movrel", "v_swaprel"];
/// Parts of the others. A descriptor's format decides how many bytes are moved, and graphics has only stand-ins.
const WITHOUT_TERMS_WITHIN: [&str; 5] = ["_format_", "image_", "_interp_", "_param_load", " exp"];

pub struct Terms<'a> {
    pub program: &'a dyn Program,
    /// Those that a wave has: it keeps no vector register past the last that the program names.
    registers: Vec<RegisterInfo>,
    meanings: BTreeMap<usize, Option<Meaning>>,
}

impl<'a> Terms<'a> {
    pub fn new(program: &'a dyn Program) -> Self {
        let instructions = 0..program.layout().statements.len();
        let last = instructions.flat_map(|instruction| program.describe(instruction).units).max();
        let mut registers = program.registers();
        registers.retain(|register| register.kind != RegisterKind::PerThread || Some(register.first_unit) <= last);
        Terms { program, registers, meanings: BTreeMap::new() }
    }

    /// As [`Executor::run`] does. The error says how a step differed from its terms.
    pub fn run(&mut self, machine: &mut dyn Executor, steps: u64) -> Result<Stop, String> {
        for _ in 0..steps {
            match self.step(machine)? {
                Stop::Paused => {}
                stop => return Ok(stop),
            }
        }
        Ok(Stop::Paused)
    }

    pub fn step(&mut self, machine: &mut dyn Executor) -> Result<Stop, String> {
        let Some(position) = machine.position(0).filter(|_| machine.next_wave() == 0) else {
            return Ok(machine.run(1));
        };
        let (program, index) = (self.program, position.instruction);
        let statement = &program.layout().statements[index];
        let Some(meaning) = self.meanings.entry(index).or_insert_with(|| program.meaning(index).ok()) else {
            let is_known = WITHOUT_TERMS.iter().any(|start| statement.mnemonic.starts_with(start))
                || WITHOUT_TERMS_WITHIN.iter().any(|part| format!(" {}", statement.mnemonic).contains(part));
            let is_excused = is_known || program.problem(index).is_some();
            return if is_excused { Ok(machine.run(1)) } else { Err(format!("`{statement}` has no term")) };
        };
        let before = machine.clone_box();
        let stop = machine.run(1);
        // A bad address stops the run for what is, or is not, at that address, which terms leave to their reader.
        if matches!(&stop, Stop::Failed(problem) if !problem.is_trap()) {
            return Ok(stop);
        }
        let disagreement = meaning.disagreement_in(&self.registers, program, &*before, machine);
        disagreement.map_or(Ok(stop), |why| Err(format!("`{statement}`: {why}")))
    }
}
