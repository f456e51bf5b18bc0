//! Arguments and results of callable functions and shaders.

use lanestep_amdgpu::abi::{CallLayout, Content, Location, Slot, is_callee_saved};
use lanestep_bits::FloatFormat::Single;
use lanestep_ir::IntPredicate;
use lanestep_target::{Convention, Extension, Parameter, Scalar, Signature};

use super::launch::{Item, is_graphics};
use super::{Amdgpu, PRIVATE, RETURN_ADDRESS, sgprs, vgpr};
use crate::code::Reg;
use crate::graph::{Access, Area, Builder, Id, Op, Ty};
use crate::machine::{Entry, Leaves};

/// A location's register, or else its stack offset.
fn register(location: Location) -> Result<Reg, u64> {
    match location {
        Location::Sgpr(number) => Ok(sgprs(number.into(), 1)),
        Location::Vgpr(number) => Ok(vgpr(number.into())),
        Location::Stack(offset) => Err(offset.into()),
    }
}

fn on_stack() -> Access {
    Access::aligned(PRIVATE, 4)
}

/// A parameter's leaves from the word in each of its slots.
fn join(b: &mut Builder, parameter: &Parameter, slots: &[Slot], values: &[Id]) -> Leaves {
    let types = parameter.ty.leaves();
    let mut words = vec![Vec::new(); types.len()];
    for (slot, &value) in slots.iter().zip(values) {
        match slot.content {
            Content::Word { leaf, .. } => words[leaf].push(value),
            Content::Pair { leaf, both } => {
                let halves = b.unpack(&[value], 16, 1 + usize::from(both));
                halves.into_iter().zip(&mut words[leaf..]).for_each(|(half, words)| words.push(half));
            }
            Content::Widened { leaf } => {
                let Scalar::Float(format) = types[leaf] else { continue };
                words[leaf].push(b.convert(Single, format, value));
            }
            Content::Copy { .. } | Content::Listed { .. } => words[0].push(value),
        }
        if let ([Scalar::Int(bits @ ..32)], Extension::Sign | Extension::Zero) = (&types[..], parameter.extension) {
            b.assume_extended(value, *bits, parameter.extension == Extension::Sign);
        }
    }
    types.iter().zip(words).map(|(ty, words)| b.join_words(&words, Ty::holding(ty.bits()))).collect()
}

/// The word for one slot.
fn split(b: &mut Builder, parameter: &Parameter, types: &[Scalar], content: Content, leaves: &[Id]) -> Id {
    match content {
        Content::Word { leaf, word } => {
            let (bits, extends) = (types[leaf].bits(), parameter.extension != Extension::None);
            let ty = Ty::holding(bits.max(32));
            let whole = if extends {
                b.extend(leaves[leaf], bits, ty, parameter.extension == Extension::Sign)
            } else {
                leaves[leaf]
            };
            b.words(whole)[word as usize]
        }
        Content::Pair { leaf, both } => b.pack(&leaves[leaf..=leaf + usize::from(both)], 16)[0],
        Content::Widened { leaf } => match types[leaf] {
            Scalar::Float(format) => b.convert(format, Single, leaves[leaf]),
            _ => leaves[leaf],
        },
        Content::Copy { .. } | Content::Listed { .. } => leaves[0],
    }
}

/// A wave has one program counter, so lanes with different callees call them in turn.
fn call_each_target(b: &mut Builder, callee: Id, arguments: &[(Id, Reg)], results: &[(Ty, Reg)]) -> Vec<Id> {
    let none_yet: Vec<Id> = results.iter().map(|&(ty, _)| b.undef(ty)).collect();
    b.repeat(&none_yet, &|b, _| {
        let target = b.node(Op::FirstLane, b.ty(callee), &[callee]);
        let served = b.compare(IntPredicate::Eq, callee, target);
        (b.when(served, &none_yet, &|b| b.call(target, arguments, results, false)), b.not(served))
    })
}

impl Amdgpu<'_> {
    fn layout(&self, signature: &Signature) -> CallLayout {
        CallLayout::new(signature, self.target, self.gpu)
    }

    /// Marks the place, after the inputs have been read, where an entry point sets up its scratch if it needs any.
    pub(super) fn prepare_stack(&self, b: &mut Builder) {
        let offset = match self.convention() {
            _ if self.gpu.architected_flat_scratch() => None,
            Convention::Kernel => self.launch_register(Item::ScratchOffset),
            Convention::Shader(stage) if self.generation >= 9 && matches!(stage.as_str(), "hs" | "gs") => {
                Some(sgprs(5, 1))
            }
            Convention::Shader(_) => {
                let layout = self.layout(&self.subject.signature);
                let past =
                    |slot: &Slot| if let Location::Sgpr(number) = slot.location { u32::from(number) + 1 } else { 0 };
                let first = if self.target.triple_has("mesa3d") { 2 } else { 0 };
                Some(sgprs(layout.arguments.iter().flatten().map(past).fold(first, u32::max), 1))
            }
            _ => None,
        };
        let mut args: Vec<Id> = offset.map(|reg| b.input(reg, Ty::WORD)).into_iter().collect();
        args.extend(self.launch_value(b, Item::FlatScratch));
        b.effect(Op::PrepareStack, Ty::WORD, &args);
    }

    pub(super) fn receive_arguments(&self, b: &mut Builder) -> Entry {
        let layout = self.layout(&self.subject.signature);
        b.frame(Area::Incoming, 0, layout.stack_bytes.into());
        let mut entry = Entry::default();
        for (parameter, slots) in self.subject.signature.parameters.iter().zip(&layout.arguments) {
            let receive = |slot: &Slot| match (register(slot.location), slot.content) {
                (Ok(reg), _) => b.input(reg, Ty::WORD),
                (Err(offset), Content::Copy { .. }) => b.frame(Area::Incoming, offset, 0),
                (Err(offset), _) => {
                    let address = b.frame(Area::Incoming, offset, 0);
                    b.load_words(address, on_stack(), 4, false)[0]
                }
            };
            let values: Vec<Id> = slots.iter().map(receive).collect();
            entry.arguments.push(join(b, parameter, slots, &values));
        }
        entry.result_address =
            layout.result_pointer.and_then(|location| register(location).ok()).map(|reg| b.input(reg, Ty::WORD));
        entry
    }

    pub(super) fn place_result(&self, b: &mut Builder, leaves: &[Id]) -> Vec<(Id, Reg)> {
        let (result, slots) = (&self.subject.signature.result, self.layout(&self.subject.signature).result);
        let types = result.ty.leaves();
        let place = |slot: &Slot| Some((split(b, result, &types, slot.content, leaves), register(slot.location).ok()?));
        let mut results: Vec<(Id, Reg)> = slots.iter().filter_map(place).collect();
        if !self.convention().is_entry_point() {
            results.push((b.input(RETURN_ADDRESS, Ty::DOUBLE), RETURN_ADDRESS));
        }
        results
    }

    pub(super) fn make_call(&self, b: &mut Builder, signature: &Signature, callee: Id, arguments: &[Leaves]) -> Leaves {
        let mixes = is_graphics(&signature.convention) != is_graphics(self.convention());
        if mixes || signature.convention.is_entry_point() || signature.variadic_after.is_some() {
            return vec![b.refuse("a variadic call, or one between graphics and compute conventions", Ty::WORD)];
        }
        let (layout, result, mut passed) = (self.layout(signature), &signature.result, Vec::new());
        let result_address = layout.result_pointer.and_then(|location| register(location).ok()).map(|reg| {
            passed.push((b.allocate(result.size, result.type_align), reg));
            passed[0].0
        });
        for ((parameter, slots), leaves) in signature.parameters.iter().zip(&layout.arguments).zip(arguments) {
            let types = parameter.ty.leaves();
            for slot in slots {
                let value = split(b, parameter, &types, slot.content, leaves);
                match (register(slot.location), slot.content) {
                    (Ok(reg), _) => passed.push((value, reg)),
                    (Err(offset), Content::Copy { size }) => {
                        let (to, length) = (b.frame(Area::Outgoing, offset, size), b.word(size as u32));
                        b.copy(
                            (to, on_stack()),
                            (value, Access::aligned(PRIVATE, parameter.align.unwrap_or(1))),
                            length,
                            false,
                        );
                    }
                    (Err(offset), _) => {
                        let to = b.frame(Area::Outgoing, offset, 4);
                        b.store_words(to, on_stack(), 4, false, &[value]);
                    }
                }
            }
        }
        passed.extend(self.launch_arguments(b, signature));
        let results: Vec<(Ty, Reg)> =
            layout.result.iter().filter_map(|slot| Some((Ty::WORD, register(slot.location).ok()?))).collect();
        // An `inreg` argument may go in an SGPR that this function has to keep for its own caller.
        let borrowed = layout.arguments.iter().flatten().filter(|slot| {
            matches!(slot.location, Location::Sgpr(_)) && is_callee_saved(self.convention(), slot.location)
        });
        let kept: Vec<(Reg, Id)> =
            borrowed.filter_map(|slot| register(slot.location).ok()).map(|reg| (reg, b.input(reg, Ty::WORD))).collect();
        let values = match b[callee].op {
            Op::Symbol(_) => b.call(callee, &passed, &results, false),
            _ => call_each_target(b, callee, &passed, &results),
        };
        for (reg, value) in kept {
            b.effect(Op::SetRegister(reg), Ty::WORD, &[value]);
        }
        match result_address {
            Some(address) => b.load(address, on_stack(), &result.ty),
            None => join(b, result, &layout.result, &values),
        }
    }
}
