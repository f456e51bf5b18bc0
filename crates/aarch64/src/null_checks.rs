//! llc's `-enable-implicit-null-checks`, under which an access stands for a test of its pointer. The language's runtime
//! catches the fault, and goes on at the label that llc names in a comment: `ldr w0, [x0] // on-fault: .LBB0_2`.

use lanestep_machine::Assembly;
use lanestep_machine::asm::Destination;
use lanestep_target::address::NULL_GUARD;
use rustc_hash::FxHashMap;

use crate::code::Code;
use crate::cpu::Cpu;
use crate::isa::Inst;

/// By instruction: the access, and the instruction that handles its fault.
pub(crate) struct NullChecks(FxHashMap<usize, (Inst, usize)>);

impl NullChecks {
    /// Leaves in the place of each an instruction that asks the run loop for attention.
    pub fn take_from(code: &mut Code, assembly: &Assembly) -> Self {
        let lines = assembly.lines.iter().filter(|_| assembly.target.flag("enable-implicit-null-checks"));
        let labels: FxHashMap<u32, &str> =
            lines.filter_map(|line| Some((line.number, line.text.split_once("on-fault:")?.1.trim()))).collect();
        let mut checks = FxHashMap::default();
        for (index, (statement, inst)) in code.layout.statements.iter().zip(&mut code.insts).enumerate() {
            // Only an access near its base is sure to fault when that is null.
            let is_near = inst.n.is_general() && !inst.m.is_present() && inst.imm.unsigned_abs() < NULL_GUARD;
            if let Some(label) = labels.get(&statement.line).filter(|_| is_near && statement.operands.contains('['))
                && let Ok(address) = code.layout.evaluate(label, statement.address)
                && let Some(Destination::Instruction(handler)) = code.layout.destination(address as u64)
            {
                checks.insert(index, (*inst, handler));
                inst.run = |cpu, _| cpu.refuse();
            }
        }
        Self(checks)
    }

    pub fn has(&self, instruction: usize) -> bool {
        self.0.contains_key(&instruction)
    }

    /// False if the instruction is none of these.
    pub fn run(&self, cpu: &mut Cpu, instruction: usize) -> bool {
        let Some((access, handler)) = self.0.get(&instruction) else { return false };
        match cpu.r(access.n).known() {
            0 => cpu.next = *handler,
            _ => cpu.execute(access, instruction + 1),
        }
        true
    }
}
