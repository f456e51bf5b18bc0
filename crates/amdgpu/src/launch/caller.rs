//! The start and the end of a kernel, a shader or a callable function, as terms, for one lane.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_machine::caller::{Area, Caller, Departure, Entrance, Handback};
use lanestep_machine::{Shadow, Unit};
use lanestep_target::address::{DISPATCH_PACKET, KERNEL_ARGUMENTS, QUEUE};
use lanestep_target::{Convention, Signature, Space};
use lanestep_term::{Dynamic, NoTerm, Value};

use super::RETURN_ADDRESS;
use super::plan::{Entry, Plan};
use super::sgprs::{Item, LaunchSgprs};
use crate::abi::terms::{self, Slots};
use crate::abi::{CallLayout, Content, KernargLayout, Location, STACK_POINTER, WORK_ITEM_IDS, is_callee_saved};
use crate::memory::scratch_descriptor;
use crate::program::Code;
use crate::register::{AGPR, EXEC, FLAT_SCRATCH, MODE, Registers, SCRATCH_OFFSET, TTMP};
use crate::warn;

/// A lane's stack pointer and the size of its frame each have at most this many bits.
const SCRATCH_BITS: u32 = 18;
const STACK_ALIGN_BITS: u32 = 4;
/// Where the hardware packs them, a workgroup's ids in y and z have this many bits each.
const PACKED_GROUP_BITS: u32 = 16;

pub(crate) struct AnyCaller {
    code: Rc<Code>,
    plan: Rc<Plan>,
    signature: Signature,
    arguments: Vec<Vec<Dynamic>>,
    local_id: [Value<u32>; 3],
    group_id: [Value<u32>; 3],
    active_lanes: Value<u64>,
    /// In bytes for one lane. All scratch is an entry point's.
    stack: Value<u32>,
    return_address: Dynamic,
    result_address: Value<u32>,
}

fn sgpr(number: u16) -> Unit {
    Unit::shared(number)
}

fn vgpr(number: u16) -> Unit {
    Unit::shared(Registers::vector(number, 1).unit())
}

impl AnyCaller {
    pub fn new(code: Rc<Code>, plan: Rc<Plan>, entrance: &Entrance<'_>) -> Result<Self, NoTerm> {
        let signature = entrance.signature.clone();
        let is_moved_as_it_is = match &plan.entry {
            Entry::Function(layout) | Entry::Shader(layout) => {
                let mut slots = layout.arguments.iter().flatten().chain(&layout.result);
                slots.all(|slot| matches!(slot.content, Content::Word { .. } | Content::Pair { .. }))
            }
            _ => signature.parameters.iter().all(|parameter| parameter.byref.is_none()),
        };
        if !is_moved_as_it_is {
            return Err(NoTerm("the convention copies or converts an argument"));
        }
        if matches!(&signature.convention, Convention::Other(name) if name.starts_with("amdgpu_")) {
            return Err(NoTerm("its calling convention has no terms"));
        }
        if plan.allowance.lds.is_some_and(|size| u64::from(size) < code.background.lds_end) {
            return Err(NoTerm("the kernel's descriptor asks for less LDS than the IR has"));
        }
        let in_scratch = |name, zeros: u32| (entrance.unknown)(name, SCRATCH_BITS - zeros).cast::<u32>() << zeros;
        let is_function = matches!(plan.entry, Entry::Function(_));
        Ok(Self {
            arguments: entrance.arguments.to_vec(),
            local_id: entrance.local_id,
            group_id: entrance.group_id,
            active_lanes: entrance.active_lanes,
            stack: if is_function { in_scratch("stack", STACK_ALIGN_BITS) } else { Value::new(0) },
            return_address: (entrance.unknown)("return_address", 64),
            result_address: in_scratch("result_address", 2),
            code,
            plan,
            signature,
        })
    }

    fn slots<'a>(&self, machine: &'a Shadow) -> Slots<'a> {
        Slots { machine, stack: self.stack }
    }

    fn packed_ids(&self, count: u16) -> Value<u32> {
        let placed = (0..u32::from(count)).map(|axis| self.local_id[axis as usize] << (10 * axis));
        placed.fold(Value::new(0), |all, id| all | id)
    }

    fn set_descriptor(&self, first: u16, machine: &Shadow) {
        (first..).zip(scratch_descriptor(self.code.gpu)).for_each(|(at, word)| machine.set_unit(sgpr(at), word.into()));
    }

    /// What differs from wave to wave, and the IR cannot ask for, stays junk.
    fn enter_kernel(&self, sgprs: &LaunchSgprs, id_count: u16, machine: &Shadow) {
        for (item, registers) in sgprs.iter() {
            let value: Value<u64> = match item {
                Item::ScratchDescriptor => {
                    self.set_descriptor(registers.first, machine);
                    continue;
                }
                Item::Dispatch => DISPATCH_PACKET.into(),
                Item::Queue => QUEUE.into(),
                Item::Kernarg => KERNEL_ARGUMENTS.into(),
                Item::GroupX => self.group_id[0].cast(),
                Item::GroupY => self.group_id[1].cast(),
                Item::GroupZ => self.group_id[2].cast(),
                Item::ScratchOffset => u64::from(self.plan.scratch_offset).into(),
                _ => continue,
            };
            machine.write(sgpr(registers.first), 0, 32 * u32::from(registers.count), value);
        }
        if self.code.gpu.packed_work_item_ids() {
            machine.set_unit(vgpr(0), self.packed_ids(id_count));
        } else {
            (0..id_count).for_each(|axis| machine.set_unit(vgpr(axis), self.local_id[usize::from(axis)]));
        }
    }

    fn enter_function(&self, machine: &Shadow) {
        let gpu = self.code.gpu;
        if !gpu.flat_scratch {
            self.set_descriptor(0, machine);
        }
        machine.write(sgpr(RETURN_ADDRESS), 0, 64, self.return_address.cast());
        machine.set_unit(sgpr(STACK_POINTER), self.stack << gpu.stack_scale().ilog2());
        if self.signature.convention != Convention::AmdgpuGfx {
            for (first, address) in [(4, DISPATCH_PACKET), (6, QUEUE), (8, KERNEL_ARGUMENTS)] {
                machine.write(sgpr(first), 0, 64, address.into());
            }
            (12..).zip(self.group_id).for_each(|(at, id)| machine.set_unit(sgpr(at), id));
            machine.set_unit(vgpr(WORK_ITEM_IDS), self.packed_ids(3));
        }
    }

    fn pass_arguments(&self, layout: &CallLayout, machine: &Shadow) {
        let slots = self.slots(machine);
        for ((parameter, own), leaves) in self.signature.parameters.iter().zip(&layout.arguments).zip(&self.arguments) {
            slots.put(parameter, own, leaves);
        }
        layout.result_pointer.into_iter().for_each(|location| slots.set_word(location, self.result_address));
    }

    fn exec(&self) -> impl Iterator<Item = u16> + use<> {
        (0..self.code.gpu.mask_words().into()).map(|word: u16| EXEC + word)
    }

    /// What a callable function must leave as it found it. Lanes that start switched off are never written.
    fn preserved(&self, layout: &CallLayout) -> Vec<Unit> {
        let (gpu, convention) = (self.code.gpu, &self.signature.convention);
        let returned = layout.result.iter().filter(|slot| matches!(slot.location, Location::Vgpr(_))).count() as u16;
        let saved_sgprs = (0..gpu.sgpr_count()).filter(|&at| is_callee_saved(convention, Location::Sgpr(at)));
        let descriptor = (0..4).filter(|_| !gpu.flat_scratch);
        let scalars = saved_sgprs.chain(descriptor).chain(self.exec()).chain([FLAT_SCRATCH, FLAT_SCRATCH + 1, MODE]);
        let is_saved = |&at: &u16| match at.checked_sub(AGPR) {
            Some(agpr) => agpr >= 32 && gpu.aligned_vgprs(),
            None => is_callee_saved(convention, Location::Vgpr(at)),
        };
        scalars.map(sgpr).chain((returned..self.plan.vgpr_count).filter(is_saved).map(vgpr)).collect()
    }
}

impl Caller for AnyCaller {
    fn areas(&self) -> Vec<Area> {
        let area = |origin: Value<u32>, size| Area { space: Space::Private(0), origin: origin.into(), extent: 0..size };
        let frame = self.plan.allowance.scratch.map_or(1 << SCRATCH_BITS, i64::from);
        vec![area(self.stack, frame), area(self.result_address, self.signature.result.size as i64)]
    }

    fn launch_data(&self) -> Vec<(u64, Dynamic)> {
        let mut data = Vec::new();
        if matches!(self.plan.entry, Entry::Kernel { .. }) {
            let offsets = KernargLayout::new(&self.signature, &self.code.target).offsets;
            for ((parameter, leaves), offset) in self.signature.parameters.iter().zip(&self.arguments).zip(offsets) {
                data.extend(terms::image(&parameter.ty, leaves, KERNEL_ARGUMENTS + offset));
            }
        }
        data
    }

    fn premises(&self) -> Vec<Value<bool>> {
        let packed = self.group_id[1..].iter().filter(|_| self.code.gpu.architected_sgprs());
        packed.map(|id| (*id >> PACKED_GROUP_BITS).eq(0)).collect()
    }

    fn enter(&self, machine: &Shadow) {
        let gpu = self.code.gpu;
        machine.write(sgpr(EXEC), 0, gpu.wave_size, self.active_lanes);
        machine.set_unit(sgpr(MODE), self.plan.mode.0.into());
        machine.set_unit(sgpr(SCRATCH_OFFSET), self.plan.scratch_offset.into());
        if gpu.architected_sgprs() {
            let [y, z] = [0, 1].map(|at| if self.plan.group_axes[at] { self.group_id[at + 1] } else { Value::new(0) });
            machine.set_unit(sgpr(TTMP + 7), y.with_field(PACKED_GROUP_BITS, PACKED_GROUP_BITS, z));
            machine.set_unit(sgpr(TTMP + 9), self.group_id[0]);
        }
        match &self.plan.entry {
            Entry::Kernel { sgprs, id_count } => self.enter_kernel(sgprs, *id_count, machine),
            Entry::Function(layout) => {
                self.enter_function(machine);
                self.pass_arguments(layout, machine);
            }
            Entry::Shader(layout) => self.pass_arguments(layout, machine),
            Entry::Bare => {}
        }
    }

    fn return_address(&self) -> Option<Dynamic> {
        matches!(self.plan.entry, Entry::Function(_)).then(|| self.return_address.clone())
    }

    fn end(&self) -> usize {
        self.plan.end
    }

    fn may_depart(&self, how: Departure) -> bool {
        match &self.plan.entry {
            Entry::Function(_) => how == Departure::Return,
            Entry::Shader(layout) => how == Departure::FallOff || layout.result.is_empty(),
            _ => how == Departure::EndOfWave,
        }
    }

    fn active_lanes(&self, machine: &Shadow) -> Option<Value<u64>> {
        Some(machine.read(sgpr(EXEC), 0, self.code.gpu.wave_size))
    }

    fn take_back(&self, before: &dyn Fn(Unit) -> Value<u32>, after: &Shadow) -> Handback {
        let (Entry::Function(layout) | Entry::Shader(layout)) = &self.plan.entry else {
            return Handback { result: Vec::new(), promises: Vec::new() };
        };
        let (slots, parameter) = (self.slots(after), &self.signature.result);
        let mut result: Vec<Dynamic> = parameter.ty.leaves().iter().map(|it| Bits::zero(it.bits()).into()).collect();
        match layout.result_pointer {
            Some(_) => result = slots.read_image(&parameter.ty, self.result_address),
            None => slots.take(&layout.result, &mut result),
        }
        let mut promises = Vec::new();
        if matches!(self.plan.entry, Entry::Function(_)) {
            promises.extend(self.preserved(layout).into_iter().map(|unit| after.unit(unit).eq(before(unit))));
            promises.push(slots.is_extended(parameter, &layout.result, &result));
        } else if !layout.result.is_empty() {
            promises.extend(self.exec().map(sgpr).map(|unit| after.unit(unit).eq(before(unit))));
        }
        Handback { result, promises }
    }

    fn allows_path(&self, path: &[usize]) -> bool {
        warn::is_safe_path(&self.code, &self.plan, path)
    }

    fn has_rules_for_paths(&self) -> bool {
        true
    }
}
