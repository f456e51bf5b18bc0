//! What is learnt about an instruction by reading its definition on a spare processor.

use lanestep_machine::{Meaning, Place, Shadow, World};
use lanestep_term::NoTerm;

use crate::Abi;
use crate::cpu::{Cpu, units};
use crate::isa::Inst;

fn spare(abi: &Abi) -> Cpu {
    let mut cpu = Cpu::new(World::new(Default::default(), 0, false, 0), abi);
    cpu.observed = true;
    cpu
}

impl Inst {
    /// What it does on every state, under its condition or predicates.
    pub fn meaning(&self, abi: &Abi) -> Result<Meaning, NoTerm> {
        Meaning::of(|shadow| self.read(abi, &shadow))
    }

    pub fn read(&self, abi: &Abi, shadow: &Shadow) {
        let mut cpu = spare(abi);
        cpu.world.shadow = Some(shadow.clone());
        cpu.execute(self, 0);
    }

    /// The units that it uses without naming them, found by running it once on junk.
    pub fn implicit_units(&self, abi: &Abi) -> u128 {
        let mut cpu = spare(abi);
        cpu.tracer.replace(Some(Box::default()));
        cpu.test(self.condition);
        cpu.run_predicated(self);
        let accesses = cpu.tracer.take().map(|tracer| tracer.trace.accesses).unwrap_or_default();
        accesses.iter().fold(0, |all, access| match access.lane.place {
            Place::Register { unit, .. } if unit < units::VECTORS => all | 1 << unit,
            _ => all,
        })
    }
}
