//! The caller's side of the function under test: sets up its arguments, and checks what it leaves behind.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_machine::{Diagnostic, Finish, Launch, Memory, World};
use lanestep_target::{Address, Convention, Extension, Parameter, Signature, Space, address};

use super::calls::Frame;
use super::{Machine, transfer};
use crate::cpu::{Cpu, units};
use crate::isa::{DataType, Reg};
use crate::program::Code;
use crate::{Abi, Argument, Placement};

/// The most bytes of stack arguments and result that a call may have.
pub(super) const MAX_CALL_BYTES: u64 = 1 << 20;
/// The bytes that `memcpy` and its kin may move in one run. Each call is one step, so steps alone do not bound them.
pub(super) const BYTE_BUDGET: u32 = 16 << 20;
pub(super) const SWIFT_ERROR: Reg = Reg::r(8);
const INTERFACES_KEPT: usize = 16;

/// A signature, and where its values go.
pub(crate) struct Interface {
    pub(super) signature: Signature,
    pub(super) placement: Placement,
    pub(super) result_widths: Vec<u32>,
    pub(super) preserved: Vec<Reg>,
}

impl Code {
    /// A check starts and calls the same few functions hundreds of times, so the answers are kept.
    pub(super) fn interface(&self, signature: &Signature) -> Result<Rc<Interface>, Diagnostic> {
        let mut known = self.interfaces.borrow_mut();
        if let Some(interface) = known.iter().find(|interface| interface.signature == *signature) {
            return Ok(Rc::clone(interface));
        }
        let interface = Rc::new(Interface {
            signature: signature.clone(),
            placement: place(&self.abi, signature)?,
            result_widths: transfer::widths(&signature.result.ty).collect(),
            preserved: preserved(&self.abi, Some(signature)).collect(),
        });
        known.truncate(INTERFACES_KEPT - 1);
        known.push(Rc::clone(&interface));
        Ok(interface)
    }
}

/// What the function owes its caller.
pub(super) struct Contract {
    /// Absent for bare asm.
    interface: Option<Rc<Interface>>,
    result_address: u32,
    /// The end of the stack arguments and the result's slot.
    pub frame_end: u32,
    /// Where the caller keeps the `swifterror` value that travels in r8, and what it was.
    error_slot: Option<(u32, u32)>,
    /// The registers that must come back unchanged, and their values.
    preserved: Vec<(Reg, u128)>,
}

impl Machine {
    pub fn start(code: Rc<Code>, launch: &Launch<'_>, memory: Memory) -> Result<Self, Diagnostic> {
        let mut cpu = Cpu::new(World::new(memory, launch.seed, launch.diagnose, code.insts.len()), &code.abi);
        cpu.observed = launch.diagnose;
        cpu.next = launch.entry;
        let interface = launch.signature.map(|signature| code.interface(signature)).transpose()?;
        let call = interface.as_ref().map(|interface| (&interface.signature, &interface.placement));
        let (stack_bytes, result_bytes) = call.as_ref().map_or((0, 0), |(signature, placement)| {
            (
                placement.stack_bytes.max(placement.popped_bytes),
                if placement.result.is_none() { signature.result.size as u32 } else { 0 },
            )
        });
        // The stack is aligned as the convention promises, and to no more.
        let result_address = (address::STACK_TOP as u32 - 0x100 - result_bytes) & !63;
        let sp = ((result_address - stack_bytes) & !15) - code.abi.stack_align.max(8) - launch.stack_shift;
        cpu.set_r(Reg::SP, sp);
        let thumb = code.insts.get(launch.entry).is_some_and(|inst| inst.is_thumb());
        let return_address = code.layout.put_aside(address::RETURN_TO_CALLER) as u32;
        cpu.set_r(Reg::LR, return_address | u32::from(thumb));

        if let Some((signature, placement)) = &call {
            if placement.result.is_none() {
                cpu.set_r(Reg::r(0), result_address);
            }
            for (index, (parameter, argument)) in signature.parameters.iter().zip(&placement.arguments).enumerate() {
                pass(&mut cpu, parameter, argument, launch.argument(index, 0));
            }
        }
        let parameters = launch.signature.iter().flat_map(|signature| &signature.parameters);
        let error_slot = parameters.into_iter().position(|parameter| parameter.has_flag("swifterror")).map(|index| {
            let slot = launch.argument(index, 0).first().map_or(0, Bits::to_u64) as u32;
            cpu.set_r(SWIFT_ERROR, cpu.load(slot, DataType::WORD));
            (slot, cpu.unit(SWIFT_ERROR.number.into()))
        });
        for setting in launch.registers {
            setting.values.first().into_iter().for_each(|value| cpu.set_unit(setting.unit, *value));
        }
        cpu.event.take();
        cpu.notice.take();

        let frames = vec![Frame { entry: launch.entry, sp: cpu.sp(), return_address }];
        let popped = call.as_ref().map_or(0, |(_, placement)| placement.popped_bytes);
        let with_value =
            |register| (register, value_of(&cpu, register) + u128::from(if register == Reg::SP { popped } else { 0 }));
        let contract = Rc::new(Contract {
            preserved: match &interface {
                Some(interface) => interface.preserved.iter().copied().map(with_value).collect(),
                None => preserved(&code.abi, None).map(with_value).collect(),
            },
            interface,
            error_slot,
            result_address,
            frame_end: if result_bytes > 0 { result_address + result_bytes } else { sp + stack_bytes },
        });
        Ok(Self {
            code,
            contract,
            settled_sp: cpu.sp(),
            cpu,
            frames,
            last: launch.entry,
            byte_budget: BYTE_BUDGET,
            ended: None,
        })
    }
}

fn place(abi: &Abi, signature: &Signature) -> Result<Placement, Diagnostic> {
    let parameters = signature.parameters.iter().chain([&signature.result]);
    if parameters.map(|parameter| parameter.byval.unwrap_or(parameter.size)).fold(0, u64::saturating_add)
        > MAX_CALL_BYTES
    {
        return Err(Diagnostic::unsupported(0, format!("more than {} MB of arguments", MAX_CALL_BYTES >> 20)));
    }
    abi.place(signature).map_err(|reason| Diagnostic::unsupported(0, reason))
}

fn pass(cpu: &mut Cpu, parameter: &Parameter, argument: &Argument, leaves: &[Bits]) {
    let sp = cpu.sp();
    match argument {
        Argument::Pieces(pieces) => transfer::write(cpu, sp, pieces, leaves, parameter.extension),
        Argument::Copy { registers, stack_offset } => {
            let mut source = leaves.first().map_or(0, Bits::to_u64) as u32;
            for number in registers.clone() {
                cpu.set_r(Reg::r(number), cpu.load(source, DataType::WORD));
                source = source.wrapping_add(4);
            }
            let rest = (parameter.byval.unwrap_or(0) as u32).saturating_sub(4 * registers.len() as u32);
            let bytes = transfer::load_bytes(cpu, source, rest);
            transfer::store_bytes(cpu, sp + stack_offset, &bytes);
        }
    }
}

fn preserved(abi: &Abi, signature: Option<&Signature>) -> impl Iterator<Item = Reg> + use<> {
    let has_flag =
        |flag: &str| signature.is_some_and(|signature| signature.parameters.iter().any(|p| p.has_flag(flag)));
    let is_swift_tail =
        signature.is_some_and(|s| matches!(&s.convention, Convention::Other(name) if name == "swifttailcc"));
    let scratch = [(8, has_flag("swifterror")), (9, abi.scratch_r9), (10, is_swift_tail)];
    let core = (4..12).filter(move |number| !scratch.contains(&(*number, true))).map(Reg::r);
    [Reg::SP].into_iter().chain(core).chain((8..16).map(Reg::d))
}

fn value_of(cpu: &Cpu, register: Reg) -> u128 {
    if register.is_core() { cpu.unit(units::first(register)).into() } else { cpu.whole(register) }
}

impl Contract {
    pub fn is_bare(&self) -> bool {
        self.interface.is_none()
    }

    pub fn is_frame(&self, at: Address) -> bool {
        at.space == Space::Global && (address::STACK_BOTTOM..self.frame_end.into()).contains(&at.offset)
    }

    /// Does what the caller does with a `swifterror` value that comes back.
    pub fn hand_back_error(&self, cpu: &mut Cpu) {
        let error = cpu.unit(SWIFT_ERROR.number.into());
        if let Some((slot, _)) = self.error_slot.filter(|(_, before)| *before != error) {
            cpu.store(slot, DataType::WORD, error);
        }
    }

    /// The registers that should have been preserved and were not, each with its old and its new value.
    pub fn changed<'a>(&'a self, cpu: &'a Cpu) -> impl Iterator<Item = (Reg, u128, u128)> + 'a {
        let values = self.preserved.iter().map(|&(register, old)| (register, old, value_of(cpu, register)));
        values.filter(|(_, old, new)| old != new)
    }

    pub fn finish(&self, cpu: &Cpu, line: u32) -> Finish {
        let Some(interface) = &self.interface else { return Finish::default() };
        let (result, pieces) = (&interface.signature.result, &interface.placement.result);
        let describe = |(register, old, new)| {
            let reason =
                if register == Reg::SP { "stack pointer not restored" } else { "callee-saved register changed" };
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
        if let Some(word) = pieces.as_ref().and_then(|pieces| transfer::unextended(cpu, 0, pieces, result)) {
            let reason =
                format!("result not {}-extended", if result.extension == Extension::Sign { "sign" } else { "zero" });
            violations.push(Diagnostic::fault(line, reason).with_detail(format!("r0 is {word:#x}")));
        }
        cpu.touches.take();
        cpu.notice.take();
        Finish { results: vec![leaves], violations }
    }
}
