//! The caller's side of the function under test: sets up its arguments, and checks what it leaves behind.

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_machine::{Diagnostic, Finish, Launch, Memory, World};
use lanestep_target::{Address, Extension, Parameter, Signature, Space, address};
use lanestep_term::Word;

use super::calls::Frame;
use super::{Executable, Keeping, Machine, Processor, transfer};
use crate::convention::{Argument, Placement};

/// The most bytes of stack arguments and result that a call may have.
const MAX_CALL_BYTES: u64 = 1 << 20;
/// The bytes that `memcpy` and its kin may move in one run. Each call is one step, so steps alone do not bound them.
pub(super) const BYTE_BUDGET: u64 = 16 << 20;
const INTERFACES_KEPT: usize = 16;

/// A signature, and where its values go.
pub(super) struct Interface<P: Processor> {
    pub signature: Signature,
    pub placement: Placement<P::Location>,
    pub result_widths: Vec<u32>,
    pub keeping: Keeping<P::Reg>,
}

/// A check starts and calls the same few functions hundreds of times, so their interfaces are kept.
pub struct Interfaces<P: Processor>(RefCell<Vec<Rc<Interface<P>>>>);

impl<P: Processor> Default for Interfaces<P> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

pub(super) fn interface<C: Executable>(code: &C, signature: &Signature) -> Result<Rc<Interface<C::Cpu>>, Diagnostic> {
    let mut known = code.interfaces().0.borrow_mut();
    if let Some(interface) = known.iter().find(|interface| interface.signature == *signature) {
        return Ok(Rc::clone(interface));
    }
    let sizes = signature.parameters.iter().chain([&signature.result]).map(|it| it.byval.unwrap_or(it.size));
    if sizes.fold(0, u64::saturating_add) > MAX_CALL_BYTES {
        return Err(Diagnostic::unsupported(0, format!("more than {} MB of arguments", MAX_CALL_BYTES >> 20)));
    }
    let interface = Rc::new(Interface {
        signature: signature.clone(),
        placement: code.place(signature).map_err(|reason| Diagnostic::unsupported(0, reason))?,
        result_widths: transfer::widths(&signature.result.ty).collect(),
        keeping: code.keeping(Some(signature)),
    });
    known.truncate(INTERFACES_KEPT - 1);
    known.push(Rc::clone(&interface));
    Ok(interface)
}

/// What the function owes its caller.
pub(super) struct Contract<P: Processor> {
    /// Absent for bare asm.
    interface: Option<Rc<Interface<P>>>,
    result_address: u64,
    pub stack_bottom: u64,
    /// The end of the stack arguments and the result's slot.
    pub frame_end: u64,
    /// Where the caller keeps the `swifterror` value that travels in a register, and what it was.
    error_slot: Option<(u64, u128)>,
    /// The registers that must come back unchanged, and their values.
    preserved: Vec<(P::Reg, u128)>,
}

impl<P: Processor, C: Executable<Cpu = P>> Machine<C> {
    /// # Errors
    /// If the function's calling convention is not modelled.
    pub fn start(code: Rc<C>, launch: &Launch<'_>, memory: Memory) -> Result<Self, Diagnostic> {
        let (rules, world) = (code.rules(), World::new(memory, launch.seed, launch.diagnose, code.insts().len()));
        let mut cpu = code.new_cpu(world);
        cpu.observed = launch.diagnose;
        cpu.next = launch.entry;
        let interface = launch.signature.map(|signature| interface(&*code, signature)).transpose()?;
        let placement = interface.as_ref().map(|interface| &interface.placement);
        let (stack_bytes, popped) =
            placement.map_or((0, 0), |it| (it.stack_bytes.max(it.popped_bytes), it.popped_bytes));
        let in_memory = interface.as_ref().filter(|interface| interface.placement.result.is_none());
        let result_bytes = in_memory.map_or(0, |interface| interface.signature.result.size);
        let base = if interface.is_some() { code.layout().base() } else { 0 };
        // The stack is aligned as the convention promises, and to no more.
        let result_address = (base + address::STACK_TOP - 0x100 - result_bytes) & !63;
        let gap = u64::from(rules.stack_align.max(8) + launch.stack_shift);
        let sp = ((result_address - u64::from(stack_bytes)) & !15) - gap;
        cpu.write(P::SP, sp.into());
        let state = code.insts().get(launch.entry).map_or(0, |inst| P::return_address(inst) & P::STATE_BITS);
        let is_wide = P::units_of(P::LINK).len() == 2;
        let caller = if is_wide { address::WIDE_RETURN_TO_CALLER } else { address::RETURN_TO_CALLER };
        let return_address = code.layout().put_aside(caller);
        cpu.write(P::LINK, (return_address | state).into());
        if in_memory.is_some() {
            cpu.write(P::RESULT_ADDRESS, result_address.into());
        }
        let error_slot = interface.as_ref().and_then(|interface| pass_arguments(&mut cpu, interface, launch));
        for setting in launch.registers {
            setting.values.first().into_iter().for_each(|value| cpu.set_unit(setting.unit, *value));
        }
        cpu.event.take();
        cpu.notice.take();

        let with_value = |&it: &P::Reg| (it, cpu.peek_register(it) + if it == P::SP { popped.into() } else { 0 });
        let contract = Rc::new(Contract {
            preserved: match &interface {
                Some(interface) => interface.keeping.preserved.iter().map(with_value).collect(),
                None => code.keeping(None).preserved.iter().map(with_value).collect(),
            },
            interface,
            error_slot,
            result_address,
            stack_bottom: base + address::STACK_BOTTOM,
            frame_end: if result_bytes > 0 { result_address + result_bytes } else { sp + u64::from(stack_bytes) },
        });
        let (last, settled_sp) = (launch.entry, cpu.stack_pointer());
        let frames = vec![Frame { entry: launch.entry, sp: settled_sp, return_address }];
        Ok(Self { code, rules, contract, settled_sp, cpu, frames, last, byte_budget: BYTE_BUDGET, ended: None })
    }
}

/// Gives the place and the value of any `swifterror` argument.
fn pass_arguments<P: Processor>(cpu: &mut P, interface: &Interface<P>, launch: &Launch<'_>) -> Option<(u64, u128)> {
    let parameters = &interface.signature.parameters;
    for (index, (parameter, argument)) in parameters.iter().zip(&interface.placement.arguments).enumerate() {
        pass(cpu, parameter, argument, launch.argument(index, 0));
    }
    let index = parameters.iter().position(|parameter| parameter.has_flag("swifterror"))?;
    let slot = launch.argument(index, 0).first().map_or(0, Bits::to_u64);
    let error = cpu.load_integer(slot, P::Address::BITS);
    cpu.write(P::SWIFT_ERROR, error);
    Some((slot, error))
}

fn pass<P: Processor>(cpu: &mut P, parameter: &Parameter, argument: &Argument<P::Location>, leaves: &[Bits]) {
    let sp = cpu.stack_pointer();
    match argument {
        Argument::Pieces(pieces) => transfer::write(cpu, sp, pieces, leaves, parameter.extension),
        Argument::Copy { registers, stack_offset } => {
            let (mut source, mut rest) = (leaves.first().map_or(0, Bits::to_u64), parameter.byval.unwrap_or(0));
            for number in registers.clone() {
                cpu.write(P::core(number), cpu.load_integer(source, 32));
                (source, rest) = (source.wrapping_add(4), rest.saturating_sub(4));
            }
            let bytes = transfer::load_bytes(cpu, source, rest);
            transfer::store_bytes(cpu, sp + u64::from(*stack_offset), &bytes);
        }
    }
}

impl<P: Processor> Contract<P> {
    pub fn is_bare(&self) -> bool {
        self.interface.is_none()
    }

    pub fn is_frame(&self, at: Address) -> bool {
        at.space == Space::Global && (self.stack_bottom..self.frame_end).contains(&at.offset)
    }

    /// Does what the caller does with a `swifterror` value that comes back.
    pub fn hand_back_error(&self, cpu: &mut P) {
        let error = cpu.peek_register(P::SWIFT_ERROR);
        if let Some((slot, _)) = self.error_slot.filter(|(_, before)| *before != error) {
            cpu.store_integer(slot, P::Address::BITS, error);
        }
    }

    /// The registers that should have been preserved and were not, each with its old and its new value.
    pub fn changed<'a>(&'a self, cpu: &'a P) -> impl Iterator<Item = (P::Reg, u128, u128)> + 'a {
        let values = self.preserved.iter().map(|&(register, old)| (register, old, cpu.peek_register(register)));
        values.filter(|(_, old, new)| old != new)
    }

    pub fn finish(&self, cpu: &P, line: u32) -> Finish {
        let Some(interface) = &self.interface else { return Finish::default() };
        let (result, pieces) = (&interface.signature.result, &interface.placement.result);
        let describe = |(register, old, new)| {
            let reason = if register == P::SP { "stack pointer not restored" } else { "callee-saved register changed" };
            Diagnostic::fault(line, reason).with_detail(format!("{register} was {old:#x} and is {new:#x}"))
        };
        let mut violations: Vec<_> = self.changed(cpu).map(describe).collect();
        if let Some(mode) = cpu.changed_mode(cpu.world.float_mode(0, None)) {
            violations.push(Diagnostic::fault(line, "float mode not restored").with_detail(mode));
        }
        let leaves = match pieces {
            Some(pieces) => transfer::read(cpu, 0, pieces, interface.result_widths.iter().copied()),
            None => transfer::load(cpu, self.result_address, &result.ty),
        };
        if let Some(pieces) = pieces
            && let Some(word) = transfer::unextended(cpu, 0, pieces, result)
        {
            let register = P::register_at(pieces[0].location, pieces[0].bits);
            let reason =
                format!("result not {}-extended", if result.extension == Extension::Sign { "sign" } else { "zero" });
            violations.push(Diagnostic::fault(line, reason).with_detail(format!("{register} is {word:#x}")));
        }
        cpu.touches.take();
        cpu.notice.take();
        Finish { results: vec![leaves], violations }
    }
}
