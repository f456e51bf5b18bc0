//! Jumps through registers, calls and returns, and the functions that have no asm.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_machine::asm::{Destination, Symbol};
use lanestep_machine::{CallEvent, Diagnostic, Reply, Stop, World};
use lanestep_target::{Address, Parameter, Signature, Space, address};
use lanestep_term::Word;

use super::entry::{BYTE_BUDGET, interface};
use super::{Executable, Jump, Machine, Processor, transfer};
use crate::convention::Argument;
use crate::runtime::{Call, Routine};

const MAX_DEPTH: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub entry: usize,
    pub sp: u64,
    pub return_address: u64,
}

impl<P: Processor, C: Executable<Cpu = P>> Machine<C> {
    fn link(&self) -> u64 {
        self.cpu.peek_register(P::LINK) as u64 & !P::STATE_BITS
    }

    pub(super) fn call(&mut self, address: u64) -> Result<(), Diagnostic> {
        if let Some(Destination::Instruction(entry)) = self.code.layout().destination(address & !P::STATE_BITS) {
            if self.frames.len() > MAX_DEPTH {
                return Err(Diagnostic::unsupported(self.line(), format!("calls nested more than {MAX_DEPTH} deep")));
            }
            self.frames.push(Frame { entry, sp: self.cpu.stack_pointer(), return_address: self.link() });
        }
        self.jump(address, true)
    }

    fn check_state(&mut self, by: Option<usize>, target: u64) {
        if let Some(clash) = self.code.wrong_state(Jump { by, target, entry: self.frames[0].entry }) {
            self.cpu.world.breach(self.last, "a jump into the wrong instruction set", || clash);
        }
    }

    pub(super) fn jump(&mut self, target: u64, is_call: bool) -> Result<(), Diagnostic> {
        let code = Rc::clone(&self.code);
        let mut address = target & !P::STATE_BITS;
        if self.call_without_asm(&code, target, is_call)? {
            if self.cpu.world.is_halted {
                self.ended = Some(Stop::Finished);
                return Ok(());
            }
            address = self.link();
            self.check_state(None, self.cpu.peek_register(P::LINK) as u64);
        } else {
            self.check_state(Some(self.last), target);
        }
        match code.layout().destination(address) {
            Some(Destination::Instruction(next)) => {
                if self.frames.len() > 1 {
                    self.frames.pop_if(|frame| frame.return_address == address);
                }
                self.cpu.next = next;
            }
            Some(Destination::Caller) => self.return_to_caller(),
            // A call that is the last instruction returns to just past it.
            _ if address == P::return_address(&code.insts()[self.last]) & !P::STATE_BITS => {
                self.cpu.next = self.last + 1;
            }
            _ => {
                let problem = Diagnostic::fault(self.line(), "jump to an address that holds no instruction");
                return Err(problem.with_detail(format!("{address:#x}")));
            }
        }
        Ok(())
    }

    /// Runs the function at `target` if it is a routine of the runtime or outside the asm, and says whether it was.
    fn call_without_asm(&mut self, code: &C, target: u64, is_call: bool) -> Result<bool, Diagnostic> {
        let (layout, library, place) = (code.layout(), self.rules.library, target & !P::STATE_BITS);
        let symbols = &layout.symbols;
        let routine = || library.at(layout.put_back(place));
        match layout.destination(place) {
            Some(Destination::External(index)) => {
                let symbol = symbols.get(index);
                let expected = self.cpu.world.signature(0, symbol.address);
                match (expected.as_deref(), library.named(&symbol.name), symbol.signature.as_ref()) {
                    (None, Some(routine), declared) => self.run_routine(routine, declared)?,
                    (Some(signature), ..) | (_, _, Some(signature)) => {
                        self.record_call(signature, symbol.name.clone(), symbol.address)?;
                    }
                    _ => {}
                }
            }
            None if !self.rules.has_runtime && routine().is_some() => {
                return Err(Diagnostic::unsupported(self.line(), lanestep_target::NO_RUNTIME));
            }
            // llc calls these for `fp128`, though they take doubles.
            None if let Some(routine) = routine().filter(|it| library.narrows(it) && !self.contract.is_bare()) => {
                let problem = Diagnostic::unsupported(self.line(), format!("{} on fp128", routine.name));
                return Err(problem.with_detail("a long double is only a double on this target"));
            }
            None if let Some(routine) = routine() => self.run_routine(routine, None)?,
            None if let Some(outcome) = code.run_private(&mut self.cpu, layout.put_back(place)) => {
                outcome.map_err(|reason| Diagnostic::fault(self.line(), reason))?;
            }
            None if (address::BLOCKS..address::GLOBALS).contains(&address::in_map(target)) => {
                return Err(Diagnostic::unsupported(self.line(), "a table of block addresses that the asm leaves out"));
            }
            None if self.contract.is_bare()
                && let Some(callee) = symbols.outside_callee(place, is_call) =>
            {
                self.record_guessed_call(callee, target)?;
            }
            None if address::in_map(target) >= address::GLOBALS => {
                let expected = self.cpu.world.signature(0, target);
                let usual = || symbols.find(Symbol::ANY_CALLEE)?.signature.as_ref();
                let Some(signature) = expected.as_deref().or_else(usual) else { return Ok(false) };
                self.record_call(signature, format!("{target:#x}"), target)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn return_to_caller(&mut self) {
        self.ended = Some(Stop::Finished);
        self.contract.hand_back_error(&mut self.cpu);
        if self.cpu.world.diagnose {
            let changed: Vec<_> = self.contract.changed(&self.cpu).map(|(register, ..)| register.to_string()).collect();
            if !changed.is_empty() {
                let message = || format!("the caller expects to get {} back unchanged", changed.join(", "));
                self.cpu.world.warn(self.last, message);
            }
        }
    }

    /// `declared` is how the IR calls the routine, if it does.
    fn run_routine(&mut self, routine: &Routine, declared: Option<&Signature>) -> Result<(), Diagnostic> {
        let (line, mut budget) = (self.line(), self.byte_budget);
        let routine = if self.rules.hard_float { self.rules.library.under_hard_float(routine) } else { routine };
        let is_set_by_ir = self.cpu.world.float_mode(0, None).is_some();
        if is_set_by_ir && self.cpu.changed_mode(None).is_some() {
            return Err(Diagnostic::unsupported(line, format!("{} under a changed float mode", routine.name)));
        }
        self.model_call(&routine.signature_as(declared), None, |cpu, passed| {
            // A routine's accesses are not the asm's plain ones, which the referee may take over.
            let diverts = std::mem::take(&mut cpu.world.diverts);
            let mut call = Call { bus: &mut **cpu, arguments: &passed.arguments.concat(), budget: &mut budget };
            let results = (routine.run)(&mut call);
            cpu.world.diverts = diverts;
            results.map(Reply::Returns).ok_or_else(|| {
                Diagnostic::unsupported(line, format!("more than {} MB moved by library calls", BYTE_BUDGET >> 20))
            })
        })?;
        self.byte_budget = budget;
        Ok(())
    }

    fn record_call(&mut self, signature: &Signature, callee: String, address: u64) -> Result<(), Diagnostic> {
        let (line, moment, frame_end) = (self.line(), self.cpu.world.moment(self.last), self.contract.frame_end);
        let mode = self.cpu.world.float_mode(0, Some(address));
        self.model_call(signature, mode, |cpu, Passed { arguments, unextended, end }| {
            let (world, frame) = (&mut cpu.world, (Space::Global, end..frame_end));
            if world.calls.len() == World::MAX_CALLS {
                return Err(Diagnostic::unsupported(line, format!("more than {} external calls", World::MAX_CALLS)));
            }
            let call = CallEvent { callee, address, item: 0, arguments, unextended, frame, moment };
            Ok(world.call(call, signature, world.calls.len() as u32))
        })
    }

    /// With no declaration, the arguments are taken to end with the last of their registers that holds something.
    fn record_guessed_call(&mut self, callee: String, address: u64) -> Result<(), Diagnostic> {
        let is_set = |number| !self.cpu.is_junk(P::units_of(P::core(number)).start);
        let words = (0..P::ARGUMENT_REGISTERS).rposition(is_set).map_or(0, |last| last + 1);
        let (notice, mut signature) = (self.cpu.notice.get(), World::guessed_signature(words, P::Address::BITS));
        signature.parameters.fill(signature.result.clone());
        self.record_call(&signature, callee, address)?;
        // Junk among the arguments is no fault of the asm's, since they are a guess.
        self.cpu.notice.set(notice);
        Ok(())
    }

    /// Acts as a callee: reads the arguments, spoils all that a callee may, and returns `body`'s result.
    fn model_call(
        &mut self,
        signature: &Signature,
        float_mode: Option<u32>,
        body: impl FnOnce(&mut P, Passed) -> Result<Reply, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let interface = interface(&*self.code, signature).map_err(|problem| problem.at(self.line()))?;
        self.check_call(float_mode);
        let (placement, cpu) = (&interface.placement, &mut self.cpu);
        // A library copes with any alignment that its interface allows.
        let element_align = std::mem::replace(&mut cpu.element_align, 1);
        cpu.begin_call();
        let (result_address, sp) = (cpu.peek_register(P::RESULT_ADDRESS) as u64, cpu.stack_pointer());
        let placed = || signature.parameters.iter().zip(&placement.arguments);
        let is_unextended = |(parameter, argument): (&Parameter, &Argument<_>)| match argument {
            Argument::Pieces(pieces) => transfer::unextended(cpu, sp, pieces, parameter).is_some(),
            Argument::Copy { .. } => false,
        };
        let passed = Passed {
            unextended: placed().position(is_unextended),
            arguments: placed().map(|(parameter, argument)| receive(cpu, parameter, argument)).collect(),
            end: sp.saturating_add(placement.stack_bytes.into()),
        };
        cpu.touches.take();
        cpu.share_reads();
        let Reply::Returns(result) = body(cpu, passed)? else { return Ok(()) };
        cpu.spoil_now(&interface.keeping.spoiled);
        cpu.drop_claim();
        if cpu.world.referee.is_some() {
            let red_zone = u64::from(self.rules.red_zone).min(sp);
            cpu.world.memory.forget(Address::global(sp - red_zone), red_zone + u64::from(placement.stack_bytes));
        }
        let popped = sp.wrapping_add(placement.popped_bytes.into());
        P::units_of(P::SP).zip([popped, popped >> 32]).for_each(|(unit, word)| cpu.set_unit(unit, word as u32));
        match &placement.result {
            Some(pieces) => transfer::write(cpu, 0, pieces, &result, signature.result.extension),
            None => transfer::store(cpu, result_address, &signature.result.ty, &result),
        }
        if signature.parameters.iter().any(|parameter| parameter.has_flag("swifterror")) {
            let error = result.get(signature.result.ty.leaves().len());
            error.into_iter().for_each(|error| cpu.write(P::SWIFT_ERROR, error.to_u128()));
        }
        cpu.element_align = element_align;
        Ok(())
    }
}

/// What a callee finds.
struct Passed {
    arguments: Vec<Vec<Bits>>,
    unextended: Option<usize>,
    /// The end of the stack arguments.
    end: u64,
}

fn receive<P: Processor>(cpu: &P, parameter: &Parameter, argument: &Argument<P::Location>) -> Vec<Bits> {
    let sp = cpu.stack_pointer();
    match argument {
        Argument::Pieces(pieces) => transfer::read(cpu, sp, pieces, transfer::widths(&parameter.ty)),
        Argument::Copy { registers, stack_offset } => {
            let words = registers.clone().map(|number| cpu.read(P::core(number)) as u32);
            let mut bytes: Vec<u8> =
                words.flat_map(|word| if cpu.big_endian { word.to_be_bytes() } else { word.to_le_bytes() }).collect();
            let size = parameter.byval.unwrap_or(0) as usize;
            let rest = size.saturating_sub(bytes.len()) as u64;
            bytes.extend(transfer::load_bytes(cpu, sp.wrapping_add((*stack_offset).into()), rest));
            bytes[..size].iter().map(|byte| Bits::from_u64(8, (*byte).into())).collect()
        }
    }
}
