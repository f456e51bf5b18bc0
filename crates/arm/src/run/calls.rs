//! Jumps through registers, calls and returns, and the functions that have no asm.

use lanestep_bits::Bits;
use lanestep_machine::asm::{Destination, Symbol};
use lanestep_machine::{CallEvent, Diagnostic, Stop, World, junk};
use lanestep_target::{Parameter, Signature, address};

use super::entry::BYTE_BUDGET;
use super::{Machine, transfer};
use crate::Argument;
use crate::cpu::{Cpu, units};
use crate::isa::Reg;
use crate::program::Code;
use crate::runtime::{self, Call, Routine};

const MAX_DEPTH: usize = 10_000;

/// r0 to r3, r12, the flags, P0, d0 to d7 and d16 to d31.
const CALLER_SAVED: u128 = 0x100f | 1 << units::APSR | 1 << units::P0 | 0xffff_ffff_0000_ffff << units::VECTORS;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub entry: usize,
    pub sp: u32,
    pub return_address: u32,
}

impl Machine {
    pub(super) fn call(&mut self, address: u32) -> Result<(), Diagnostic> {
        if let Some(Destination::Instruction(entry)) = self.code.layout.destination((address & !1).into()) {
            if self.frames.len() > MAX_DEPTH {
                return Err(Diagnostic::unsupported(self.line(), format!("calls nested more than {MAX_DEPTH} deep")));
            }
            self.frames.push(Frame { entry, sp: self.cpu.sp(), return_address: self.cpu.unit(14) & !1 });
        }
        self.jump(address)
    }

    pub(super) fn jump(&mut self, target: u32) -> Result<(), Diagnostic> {
        let code = std::rc::Rc::clone(&self.code);
        let mut address = target & !1;
        if self.call_without_asm(&code, target)? {
            address = self.cpu.unit(14) & !1;
        }
        match code.layout.destination(address.into()) {
            Some(Destination::Instruction(next)) => {
                if self.frames.len() > 1 {
                    self.frames.pop_if(|frame| frame.return_address == address);
                }
                self.cpu.next = next;
            }
            Some(Destination::Caller) => self.return_to_caller(),
            // A call that is the last instruction returns to just past it.
            _ if address == code.insts[self.last].return_address & !1 => self.cpu.next = self.last + 1,
            _ => {
                let problem = Diagnostic::fault(self.line(), "jump to an address that holds no instruction");
                return Err(problem.with_detail(format!("{address:#x}")));
            }
        }
        Ok(())
    }

    /// Runs the function at `target` if it is a routine of the runtime or outside the asm, and says whether it was.
    fn call_without_asm(&mut self, code: &Code, target: u32) -> Result<bool, Diagnostic> {
        let symbols = &code.layout.symbols;
        match code.layout.destination((target & !1).into()) {
            Some(Destination::External(index)) => {
                let symbol = symbols.get(index);
                match runtime::named(&symbol.name) {
                    Some(routine) => self.run_routine(routine)?,
                    None => self.record_call(symbol, symbol.name.clone())?,
                }
            }
            None if let Some(routine) = runtime::at(target & !1) => self.run_routine(routine)?,
            None if let Some(symbol) =
                symbols.find(Symbol::ANY_CALLEE).filter(|_| u64::from(target) >= address::GLOBALS) =>
            {
                self.record_call(symbol, format!("{target:#x}"))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn return_to_caller(&mut self) {
        self.ended = Some(Stop::Finished);
        if self.cpu.world.diagnose {
            let changed: Vec<_> = self.contract.changed(&self.cpu).map(|(register, ..)| register.to_string()).collect();
            if !changed.is_empty() {
                let message = || format!("the caller expects to get {} back unchanged", changed.join(", "));
                self.cpu.world.warn(self.last, message);
            }
        }
    }

    fn run_routine(&mut self, routine: &Routine) -> Result<(), Diagnostic> {
        let (line, mut budget) = (self.line(), self.byte_budget);
        self.model_call(routine.signature(), |cpu, arguments| {
            let mut call = Call { cpu, arguments: &arguments.concat(), budget: &mut budget };
            (routine.run)(&mut call).ok_or_else(|| {
                Diagnostic::unsupported(line, format!("more than {} MB moved by library calls", BYTE_BUDGET >> 20))
            })
        })?;
        self.byte_budget = budget;
        Ok(())
    }

    fn record_call(&mut self, symbol: &Symbol, callee: String) -> Result<(), Diagnostic> {
        let Some(signature) = &symbol.signature else { return Ok(()) };
        let (line, instruction) = (self.line(), self.last as u32);
        self.model_call(signature, |cpu, arguments| {
            let world = &mut cpu.world;
            if world.calls.len() == World::MAX_CALLS {
                return Err(Diagnostic::unsupported(line, format!("more than {} external calls", World::MAX_CALLS)));
            }
            let returned = signature.parameters.iter().position(|p| p.flags.iter().any(|flag| flag == "returned"));
            let result = match returned {
                Some(index) => arguments[index].clone(),
                None => junk::call_result(world.seed, world.calls.len() as u32, &signature.result.ty),
            };
            world.calls.push(CallEvent { callee, item: 0, arguments, instruction });
            Ok(result)
        })
    }

    /// Acts as a callee: reads the arguments, spoils every register that a callee may, and returns `body`'s result.
    fn model_call(
        &mut self,
        signature: &Signature,
        body: impl FnOnce(&mut Cpu, Vec<Vec<Bits>>) -> Result<Vec<Bits>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let interface = self.code.interface(signature).map_err(|problem| problem.at(self.line()))?;
        let (placement, cpu) = (&interface.placement, &mut self.cpu);
        cpu.begin_call();
        let result_address = cpu.unit(0);
        let arguments =
            signature.parameters.iter().zip(&placement.arguments).map(|(p, a)| receive(cpu, p, a)).collect();
        cpu.share_reads();
        let result = body(cpu, arguments)?;
        cpu.clobber(CALLER_SAVED, cpu.world.steps as u32 | 1 << 31);
        match &placement.result {
            Some(pieces) => transfer::write(cpu, 0, pieces, &result, signature.result.extension),
            None => transfer::store(cpu, result_address, &signature.result.ty, &result),
        }
        Ok(())
    }
}

fn receive(cpu: &Cpu, parameter: &Parameter, argument: &Argument) -> Vec<Bits> {
    match argument {
        Argument::Pieces(pieces) => transfer::read(cpu, cpu.sp(), pieces, transfer::widths(&parameter.ty)),
        Argument::Copy { registers, stack_offset } => {
            let words = registers.clone().map(|number| cpu.r(Reg::r(number)));
            let mut bytes: Vec<u8> =
                words.flat_map(|word| if cpu.big_endian { word.to_be_bytes() } else { word.to_le_bytes() }).collect();
            let size = parameter.byval.unwrap_or(0) as usize;
            let rest = size.saturating_sub(bytes.len()) as u32;
            bytes.extend(transfer::load_bytes(cpu, cpu.sp().wrapping_add(*stack_offset), rest));
            bytes[..size].iter().map(|byte| Bits::from_u64(8, (*byte).into())).collect()
        }
    }
}
