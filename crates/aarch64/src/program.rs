//! A decoded listing, as the rest of lanestep runs and reads it.

use std::rc::Rc;

use lanestep_arm_common::run::{AnyCaller, Executable, Interfaces, Machine, Rules};
use lanestep_arm_common::runtime::refusal;
use lanestep_machine::asm::Layout;
use lanestep_machine::caller::{Caller, Entrance};
use lanestep_machine::{
    Assembly, Diagnostic, Executor, InstructionInfo, Launch, Memory, Program, RegisterInfo, Shadow,
};
use lanestep_target::{NO_RUNTIME, Space};
use lanestep_term::{NoTerm, give_up};

use crate::code::Code;
use crate::cpu::{Cpu, units};
use crate::null_checks::NullChecks;
use crate::{STACK_ALIGN, runtime};

/// Code, with the runtime library that it may call.
pub(crate) struct Linked {
    pub code: Code,
    pub rules: Rules,
    pub null_checks: NullChecks,
    pub interfaces: Interfaces<Cpu>,
}

/// Decodes A64 assembly. An instruction that is wrong or not modelled becomes a [`Program::problem`].
///
/// # Errors
/// If the target, or a directive that names one, is not known.
pub fn assemble(assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
    let library = runtime::library(&assembly.target);
    let mut code = Code::new(assembly, &|name| runtime::address_of(library, name)).map_err(|problem| vec![problem])?;
    for (entry, statement) in code.entries.iter_mut().zip(&code.layout.statements) {
        if let Err(problem) = entry {
            **problem = refusal((**problem).clone(), statement);
        }
    }
    let null_checks = NullChecks::take_from(&mut code, assembly);
    let rules = Rules {
        stack_align: STACK_ALIGN,
        red_zone: code.abi.red_zone,
        big_endian: code.abi.big_endian,
        library,
        has_runtime: !assembly.target.flag(NO_RUNTIME),
        hard_float: true,
    };
    Ok(Box::new(Assembled(Rc::new(Linked { code, rules, null_checks, interfaces: Interfaces::default() }))))
}

struct Assembled(Rc<Linked>);

impl Program for Assembled {
    fn layout(&self) -> &Layout {
        &self.0.code.layout
    }

    fn problem(&self, instruction: usize) -> Option<&Diagnostic> {
        self.0.problem(instruction)
    }

    fn describe(&self, instruction: usize) -> InstructionInfo {
        self.0.code.describe(instruction)
    }

    fn read(&self, instruction: usize, shadow: &Shadow) {
        let code = &self.0.code;
        let guarded = self.0.null_checks.has(instruction).then_some("its fault is handled");
        self.0
            .obstacle(instruction)
            .or(guarded)
            .map_or_else(|| code.insts[instruction].read(&code.abi, shadow), give_up);
    }

    fn caller(&self, entrance: &Entrance<'_>) -> Result<Box<dyn Caller>, NoTerm> {
        Ok(Box::new(AnyCaller::new(&*self.0, entrance)?))
    }

    fn registers(&self) -> Vec<RegisterInfo> {
        units::describe(self.0.code.features)
    }

    fn low_names(&self, register: &RegisterInfo) -> Vec<(String, u32)> {
        units::low_names(register)
    }

    fn wave_size(&self) -> u32 {
        1
    }

    /// A q register's two halves are separate accesses.
    fn widest_access(&self, _: Space) -> u64 {
        8
    }

    fn prepare_memory(&self, _: &Launch<'_>, memory: &mut Memory) {
        let code = &self.0.code;
        if code.layout.statements.iter().any(|it| it.mnemonic == "mrs" && it.operands.to_lowercase().contains("tpidr"))
        {
            runtime::place_guards(memory, code.abi.big_endian);
        }
    }

    fn start(&self, launch: &Launch<'_>, memory: Memory) -> Result<Box<dyn Executor>, Diagnostic> {
        Ok(Box::new(Machine::start(Rc::clone(&self.0), launch, memory)?))
    }
}
