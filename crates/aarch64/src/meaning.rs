//! What is learnt about an instruction by reading its definition on a spare processor.

use lanestep_machine::{Meaning, Place, Shadow, World};
use lanestep_term::NoTerm;

use crate::Abi;
use crate::cpu::{Cpu, Units};
use crate::isa::Inst;

impl Inst {
    /// What it does on every state.
    pub fn meaning(&self, abi: &Abi) -> Result<Meaning, NoTerm> {
        Meaning::of(|shadow| self.read(abi, &shadow))
    }

    pub fn read(&self, abi: &Abi, shadow: &Shadow) {
        self.observe(abi, |cpu| cpu.world.shadow = Some(shadow.clone()));
    }

    /// The units of the registers that it names, and of those that it uses without naming them when it runs on junk.
    pub fn units(&self, abi: &Abi) -> Units {
        let cpu = self.observe(abi, |cpu| _ = cpu.tracer.replace(Some(Box::default())));
        let accesses = cpu.tracer.take().map(|tracer| tracer.trace.accesses).unwrap_or_default();
        let named = self.registers().fold(Units::NONE, |all, register| all | Units::of(register));
        accesses.iter().fold(named, |all, access| match access.lane.place {
            Place::Register { unit, bit, .. } => all | Units::one(unit) | Units::one(unit + bit / 32),
            _ => all,
        })
    }

    fn observe(&self, abi: &Abi, prepare: impl FnOnce(&mut Cpu)) -> Cpu {
        let mut cpu = Cpu::new(World::new(Default::default(), 0, false, 0), abi);
        cpu.observed = true;
        prepare(&mut cpu);
        cpu.execute(self, 0);
        cpu
    }
}
