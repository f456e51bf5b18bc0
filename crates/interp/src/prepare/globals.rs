//! Gives globals their addresses and initial bytes.

use std::cmp::Reverse;
use std::sync::Arc;

use lanestep_ir::{DataLayout, FunctionId, Global, GlobalId, Module, Operand, Type, Value};
use lanestep_target::intrinsic::NoIntrinsics;
use lanestep_target::{Convention, Target, address};
use rustc_hash::FxHashSet;

use super::constant::Constants;
use super::global_map::{GDS, GlobalMap, Globals, LDS};
use super::{Linkage, Setting};
use crate::Stop;
use crate::intrinsics::named_barrier::{BARRIER_BYTES, NAMED_BARRIERS};
use crate::ops::float_mode::FloatMode;
use crate::ops::memory::Shape;
use crate::run::encode;

const MAX_INITIALIZER_BYTES: u64 = 1 << 24;

/// The defined functions and the globals that a function can get to, in the order in which they are found.
#[derive(Default)]
pub(super) struct Reach {
    pub functions: Vec<FunctionId>,
    globals: Vec<GlobalId>,
    /// The globals that a function other than the first mentions.
    shared: FxHashSet<GlobalId>,
}

impl Reach {
    pub fn from(module: &Module, entry: FunctionId, is_external: &dyn Fn(FunctionId) -> bool) -> Self {
        let mut reach = Self { functions: vec![entry], ..Self::default() };
        let (mut seen_functions, mut seen_globals) = (FxHashSet::from_iter([entry]), FxHashSet::default());
        let mut next = 0;
        while let Some(&function) = reach.functions.get(next) {
            let instructions = module.function(function).body.iter().flat_map(|body| body.instructions());
            let mut pending: Vec<&Operand> = instructions.flat_map(|instruction| instruction.op.operands()).collect();
            pending.reverse();
            while let Some(operand) = pending.pop() {
                match &operand.value {
                    &Value::Function(id) if module.function(id).defined && !is_external(id) => {
                        reach.functions.extend(seen_functions.insert(id).then_some(id));
                    }
                    &Value::Global(id) => {
                        reach.shared.extend((next > 0).then_some(id));
                        if seen_globals.insert(id) {
                            reach.globals.push(id);
                            pending.extend(&module.global(id).initializer);
                        }
                    }
                    Value::Aggregate(members) => pending.extend(members.iter()),
                    Value::Expression(expression) => pending.extend(expression.op.operands()),
                    _ => {}
                }
            }
            next += 1;
        }
        reach
    }
}

/// The offset of each LDS global that `function` can get to, if the module has no others.
pub fn lds_offsets(module: &Module, function: FunctionId, layout: &DataLayout) -> Vec<(GlobalId, u64)> {
    pack_lds(module, &Reach::from(module, function, &|_| false), layout)
}

/// Packs the variables that callees use, then the kernel's own, each group by falling alignment and size, and puts
/// those of unknown size last. Like llc, it first raises each alignment so that wide accesses can be used.
fn pack_lds(module: &Module, reach: &Reach, layout: &DataLayout) -> Vec<(GlobalId, u64)> {
    let is_kernel = Convention::from_keyword(&module.function(reach.functions[0]).convention) == Convention::Kernel;
    let mut waiting: Vec<GlobalId> = reach.globals.clone();
    waiting.retain(|&id| module.global(id).address_space == LDS && !module.global(id).ty.holds_named_barriers());
    let (mut placed, mut end) = (Vec::new(), 0u64);
    loop {
        let candidates = waiting.iter().enumerate().map(|(at, &id)| {
            let global = module.global(id);
            let size = layout.alloc_size(&global.ty).min(u32::MAX.into());
            let raised = if is_kernel { size.next_power_of_two().min(16) } else { 1 };
            let align = global.align.unwrap_or(layout.abi_align(&global.ty)).max(raised);
            let start = global.absolute_address.unwrap_or(end.next_multiple_of(align));
            let order = is_kernel.then_some((!reach.shared.contains(&id), start, Reverse((align, size)), &global.name));
            ((size == 0, order), at, start, size)
        });
        let Some((_, at, start, size)) = candidates.min() else { return placed };
        placed.push((waiting.remove(at), start));
        end = end.max(start.saturating_add(size));
    }
}

/// What [`crate::Program::globals`] would give, for a function that may not be able to run.
pub fn global_images(
    module: &Module,
    function: FunctionId,
    target: &Target,
    map: &Arc<GlobalMap>,
) -> Result<Globals, Stop> {
    let linkage = Linkage { map: Some(map), ..Linkage::default() };
    lay_out(module, &Reach::from(module, function, &|_| false), target, &DataLayout::of_target(target), linkage)
}

pub(super) fn lay_out(
    module: &Module,
    reach: &Reach,
    target: &Target,
    layout: &DataLayout,
    Linkage { map, lds, addresses, missing, .. }: Linkage,
) -> Result<Globals, Stop> {
    let is_lds = |global: &Global| target.platform().has_segments && matches!(global.address_space, GDS | LDS);
    let mut images = Globals::new(map.cloned().unwrap_or_else(|| GlobalMap::new(module, target).into()));
    for &(id, address) in addresses {
        let image = images.get_mut(id);
        (image.address, image.spare) = (address, 0);
    }
    if target.platform().has_segments {
        // llc places these as selection happens to meet them, which the IR does not tell.
        let in_gds = || reach.globals.iter().copied().filter(|&id| module.global(id).address_space == GDS);
        if let Some(second) = in_gds().nth(1) {
            return Err(Stop::unsupported("more than one GDS global").at(module.global(second).position.line));
        }
        // They follow the bytes that the function reserves.
        let reserved = module.function(reach.functions[0]).attributes.text("amdgpu-gds-size");
        let reserved = u64::from(reserved.and_then(|size| size.parse::<u16>().ok()).unwrap_or(0));
        for id in in_gds() {
            let image = images.get_mut(id);
            image.address = reserved.next_multiple_of(image.align.max(1));
        }
        let placed = lds.iter().flat_map(|lds| lds.offsets.iter().copied());
        let offsets = pack_lds(module, reach, layout).into_iter().chain(placed);
        offsets.for_each(|(id, offset)| images.get_mut(id).address = offset);
        let mut next = NAMED_BARRIERS + BARRIER_BYTES;
        for id in reach.globals.iter().filter(|&&id| module.global(id).ty.holds_named_barriers()) {
            images.get_mut(*id).address = next;
            next = next.saturating_add(images.get(*id).size);
        }
    }
    let function = module.function(reach.functions[0]);
    let float_mode = FloatMode::new(function, target);
    for &id in reach.globals.iter().filter(|&&id| !module.global(id).ty.holds_named_barriers()) {
        let (global, image) = (module.global(id), images.get(id));
        if address::in_map(image.address).saturating_add(image.size) > address::BUFFERS
            && addresses.iter().all(|it| it.0 != id)
        {
            return Err(Stop::unsupported("more than 256 MB of globals").at(global.position.line));
        }
        let constants = Constants {
            setting: Setting {
                module,
                target,
                intrinsics: &NoIntrinsics,
                layout,
                globals: &images,
                missing,
                is_external: &|_| true,
            },
            function,
            float_mode: &float_mode,
        };
        let initializer = global
            .initializer
            .as_ref()
            .filter(|it| !is_lds(global) && !matches!(it.value, Value::Undef | Value::Poison));
        let mut bytes = Vec::new();
        if let Some(initializer) = initializer {
            write_initializer(&constants, initializer, 0, &mut bytes).map_err(|stop| stop.at(global.position.line))?;
        }
        let image = images.get_mut(id);
        image.is_used = true;
        image.is_fixed = initializer.is_some() && module.is_fixed(id);
        image.bytes = initializer.map(|_| bytes);
    }
    Ok(images)
}

fn write_initializer(constants: &Constants, value: &Operand, offset: u64, bytes: &mut Vec<u8>) -> Result<(), Stop> {
    let layout = constants.setting.layout;
    let mut put = |offset: u64, data: &[u8]| {
        if offset.saturating_add(data.len() as u64) > MAX_INITIALIZER_BYTES {
            return Err(Stop::unsupported("an initializer of more than 16 MB"));
        }
        let range = offset as usize..offset as usize + data.len();
        bytes.resize(bytes.len().max(range.end), 0);
        bytes[range].copy_from_slice(data);
        Ok(())
    };
    match (&value.value, &value.ty) {
        (Value::Zero | Value::Undef | Value::Poison, _) => Ok(()),
        (Value::Bytes(text), _) => put(offset, text),
        (Value::Aggregate(members), Type::Array(..) | Type::Struct(_)) => {
            (0..).zip(members.iter()).try_for_each(|(index, member)| {
                write_initializer(
                    constants,
                    member,
                    offset.saturating_add(layout.member_offset(&value.ty, index)),
                    bytes,
                )
            })
        }
        (_, ty) => {
            let leaves = constants.evaluate(value)?;
            Shape::new(ty, layout)
                .split(&leaves, |at, _, lane| put(offset.saturating_add(at), &encode(lane, layout.big_endian)))
        }
    }
}
