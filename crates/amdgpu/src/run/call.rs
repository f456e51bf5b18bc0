//! Jumps to computed addresses: calls, returns, and calls to functions that have no asm.

use lanestep_bits::Bits;
use lanestep_machine::asm::{Destination, Symbol};
use lanestep_machine::{CallEvent, Diagnostic, Format, Reply, World};
use lanestep_target::address::PRIVATE_FRAME;
use lanestep_target::{Address, Convention, Signature, Space};

use super::Call;
use super::step::Runner;
use crate::abi::{CallLayout, Frame, Location, Placed, STACK_POINTER, WORK_ITEM_IDS, image, is_callee_saved};
use crate::launch::RETURN_ADDRESS;
use crate::register::{M0, Registers, SCC, VCC};
use crate::wave::lanes;

const MAX_DEPTH: usize = 1024;
/// The bytes of free stack that a callee with no asm overwrites.
const CALLEE_FRAME: u64 = 1024;

const GUESSED_ARGUMENTS: u16 = 4;

struct Callee<'a> {
    name: &'a str,
    address: u64,
    signature: &'a Signature,
}

impl Runner<'_> {
    /// The instruction that a jump by number `index` leads to, or `None` if it returns from the function under test.
    /// A call has a `link`, the address to which it returns.
    pub fn jump(&mut self, index: usize, mut address: u64, mut link: Option<u64>) -> Result<Option<usize>, Diagnostic> {
        let code = &*self.setting.code;
        let line = code.line(index);
        let guessed;
        let external = match code.layout.destination(address) {
            Some(Destination::External(symbol)) => {
                Some(code.layout.symbols.get(symbol)).map(|callee| (callee.name.clone(), callee))
            }
            None if self.setting.plan.signature.is_none() => {
                guessed = Symbol::any_callee(self.guessed_signature());
                code.layout.symbols.outside_callee(address, link.is_some()).map(|name| (name, &guessed))
            }
            // What the IR calls through a pointer is known only by its address.
            None => code.layout.symbols.find(Symbol::ANY_CALLEE).map(|callee| (format!("{address:#x}"), callee)),
            Some(_) => None,
        };
        if let Some((name, callee)) = external {
            if self.world.calls.len() >= World::MAX_CALLS {
                return Err(Diagnostic::unsupported(line, format!("more than {} external calls", World::MAX_CALLS)));
            }
            let target = std::mem::replace(&mut address, self.thread.wave.scalar(RETURN_ADDRESS, 2));
            link = None;
            let first = self.thread.wave.first_item + self.thread.wave.exec().trailing_zeros() % 64;
            if let Some(signature) = self.world.signature(first, target).as_deref().or(callee.signature.as_ref()) {
                self.call_external(index, Callee { name: &name, address: target, signature }, callee.is_defined);
            }
            if self.world.is_halted {
                return Ok(None);
            }
        }
        let calls = &mut self.thread.calls;
        match (code.layout.destination(address), link) {
            (Some(Destination::Caller), _) => {
                self.watch_return(index);
                Ok(None)
            }
            (Some(Destination::Instruction(target)), _) if target == code.instructions.len() => {
                self.setting.fall_off_end(calls.len()).map(|()| None)
            }
            (Some(Destination::Instruction(_)), Some(_)) if calls.len() == MAX_DEPTH => {
                Err(Diagnostic::unsupported(line, format!("calls nested more than {MAX_DEPTH} deep")))
            }
            (Some(Destination::Instruction(entry)), Some(return_address)) => {
                calls.push(Call { entry, stack_pointer: self.thread.wave.sgpr(STACK_POINTER), return_address });
                Ok(Some(entry))
            }
            (Some(Destination::Instruction(target)), None) => {
                calls.pop_if(|call| call.return_address == address);
                Ok(Some(target))
            }
            _ => {
                Err(Diagnostic::fault(line, "jump to an address that holds no code")
                    .with_detail(format!("{address:#x}")))
            }
        }
    }

    /// With no declaration, the arguments are taken to end with the last of the first VGPRs that holds something.
    fn guessed_signature(&self) -> Signature {
        let wave = &self.thread.wave;
        let is_set = |vgpr| wave.junk_lanes(Registers::vector(vgpr, 1)) & wave.exec() == 0;
        let words = (0..GUESSED_ARGUMENTS.min(wave.vgpr_count())).rposition(is_set).map_or(0, |last| last + 1);
        World::guessed_signature(words, 64)
    }

    /// Records a call for each active lane, then leaves seeded results and junk in whatever the callee may change.
    fn call_external(&mut self, index: usize, Callee { name, address, signature }: Callee, is_defined: bool) {
        self.thread.wave.reserve_vgprs(WORK_ITEM_IDS + 1, self.world.seed);
        let is_checked = self.thread.wave.exec() != 0 && self.setting.plan.signature.is_some();
        let wave = &self.thread.wave;
        let rounding = self.world.float_mode(wave.first_item + wave.exec().trailing_zeros(), Some(address));
        let wrong_rounding = wave.rounds_unlike(rounding).then(|| "the rounding that the IR sets".to_owned());
        if let Some(input) = self.wrong_implicit_input(signature, is_defined).or(wrong_rounding).filter(|_| is_checked)
        {
            self.world.breach(index, "a callee's implicit input is wrong", || format!("@{name} is not given {input}"));
        }
        let own_stack = if self.setting.is_frame(Address::new(Space::Private(0), 0)) { 0 } else { PRIVATE_FRAME };
        let (code, world, thread) = (&*self.setting.code, &mut *self.world, &mut *self.thread);
        thread.pass_call(world.steps, code);
        let wave = &mut thread.wave;
        let layout = CallLayout::new(signature, &code.target, code.gpu);
        wave.reserve_vgprs(layout.vgpr_count(), world.seed);
        thread.external_calls.resize(64, 0);

        let parameters = signature.parameters.iter().zip(&layout.arguments);
        let parameters: Vec<Placed> = parameters.map(|(parameter, slots)| Placed::new(parameter, slots)).collect();
        let mut returns = Vec::new();
        for lane in lanes(wave.exec()) {
            let frame = Frame::new(wave, lane);
            let arguments: Vec<_> = parameters.iter().map(|placed| frame.take(placed, wave, &world.memory)).collect();
            let is_unextended =
                |(placed, leaves): (&Placed, &Vec<Bits>)| !frame.is_extended(placed, leaves, wave, &world.memory);
            let (item, free) =
                (wave.first_item + lane as u32, frame.scratch(wave.sgpr(STACK_POINTER) / code.gpu.stack_scale()));
            let call = CallEvent {
                callee: name.to_owned(),
                address,
                item,
                unextended: parameters.iter().zip(&arguments).position(is_unextended),
                arguments,
                frame: (free.space, own_stack..free.offset),
                moment: world.moment(index),
            };
            let pointer = layout.result_pointer.map(|location| frame.word(location, wave, &world.memory));
            if let Reply::Returns(leaves) = world.call(call, signature, thread.external_calls[lane]) {
                returns.push((frame, pointer, leaves));
            }
            thread.external_calls[lane] += 1;
            if world.referee.is_some() {
                world.memory.forget(free, u64::from(layout.stack_bytes) + CALLEE_FRAME);
            }
        }
        let seed = world.seed ^ world.steps.wrapping_add(1) << 32;
        let clobbered: Vec<Registers> =
            clobbered(&signature.convention, wave.vgpr_count(), code.gpu.flat_scratch).collect();
        clobbered.iter().for_each(|&register| wave.spoil(register, seed, wave.exec()));
        let result = Placed::new(&signature.result, &layout.result);
        for (frame, pointer, leaves) in returns {
            match pointer {
                Some(pointer) => image::write(&signature.result.ty, &leaves, frame.scratch(pointer), &mut world.memory),
                None => frame.put(&result, &leaves, seed, wave, &mut world.memory),
            }
        }
        if let Some(trace) = &mut world.trace {
            for slot in &layout.result {
                let Location::Vgpr(vgpr) = slot.location else { continue };
                let register = Registers::vector(vgpr, 1);
                let write = |lane| {
                    trace.write_from(&register.to_string(), wave.traced(register, lane, 0, Format::WORD), Vec::new())
                };
                lanes(wave.exec()).for_each(write);
            }
        }
    }
}

/// What a callee may change under every LLVM version. A caller may rely on the rest.
fn clobbered(convention: &Convention, vgpr_count: u16, flat_scratch: bool) -> impl Iterator<Item = Registers> {
    let first = if flat_scratch { 0 } else { 4 };
    let end = if convention.is_graphics_call() { 4 } else { RETURN_ADDRESS };
    let scalars = (first..end).chain([VCC, VCC + 1, M0, SCC]).map(|sgpr| Registers::scalar(sgpr, 1));
    let vectors = (0..vgpr_count).filter(|&vgpr| !is_callee_saved(convention, Location::Vgpr(vgpr)));
    // gfx90a's callees also preserve a32 and up.
    scalars.chain(vectors.filter(|&vgpr| vgpr < crate::register::AGPR + 32).map(|vgpr| Registers::vector(vgpr, 1)))
}
