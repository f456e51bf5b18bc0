//! Steps a launch, and holds each step of its first wave against the instruction's terms.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_machine::{Executor, Meaning, Program, Stop};

pub struct Terms<'a> {
    pub program: &'a dyn Program,
    meanings: BTreeMap<usize, Option<Meaning>>,
    /// The mnemonics of the instructions that were reached and have no term.
    pub missing: BTreeSet<String>,
}

impl<'a> Terms<'a> {
    pub fn new(program: &'a dyn Program) -> Self {
        Terms { program, meanings: BTreeMap::new(), missing: BTreeSet::new() }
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
            self.missing.insert(statement.mnemonic.to_string());
            return Ok(machine.run(1));
        };
        let before = machine.clone_box();
        let stop = machine.run(1);
        // A bad address stops the run for what is, or is not, at that address, which terms leave to their reader.
        if matches!(&stop, Stop::Failed(problem) if !problem.is_trap()) {
            return Ok(stop);
        }
        meaning.disagreement(program, &*before, machine).map_or(Ok(stop), |why| Err(format!("`{statement}`: {why}")))
    }
}
