//! How a function is entered: everything about its start that does not depend on the input.

use std::ops::Range;

use lanestep_target::{Convention, Signature, Target};
use rustc_hash::FxHashMap;

use super::Allowance;
use super::descriptor::Descriptor;
use super::infer::{LiveIn, infer};
use super::sgprs::LaunchSgprs;
use crate::abi::CallLayout;
use crate::gpu::{GFX12, Gpu};
use crate::memory;
use crate::memory_model::MemoryModel;
use crate::mode::Mode;
use crate::program::Code;

const SCRATCH_OFFSET: u32 = 0x100_0000;

pub(crate) enum Entry {
    /// `id_count` is how many of the work-item ids x, y and z it gets.
    Kernel {
        sgprs: LaunchSgprs,
        id_count: u16,
    },
    Function(CallLayout),
    Shader(CallLayout),
    /// Asm with neither a signature nor a kernel descriptor.
    Bare,
}

pub(crate) struct Plan {
    pub signature: Option<Signature>,
    pub entry: Entry,
    /// One past the function's last instruction.
    pub end: usize,
    pub memory_model: MemoryModel,
    pub allowance: Allowance,
    /// The instructions that name a register beyond it, each with what is wrong.
    pub register_excess: FxHashMap<usize, String>,
    /// The LDS that is part of a kernel's frame.
    pub own_lds: Range<u64>,
    /// Whether ttmp7 gets the workgroup's id in y and in z. An id that is off reads as zero.
    pub(super) group_axes: [bool; 2],
    /// A layout that is only inferred gets 0, which is also right if the guess is wrong.
    pub(super) scratch_offset: u32,
    /// The words of the arguments that start out in SGPRs, and the first of those.
    pub(super) preload: (Range<u32>, u16),
    pub(super) mode: Mode,
    pub(super) live_in: LiveIn,
    pub(super) vgpr_count: u16,
}

impl Plan {
    pub fn new(code: &Code, entry: usize, name: &str, signature: Option<&Signature>) -> Plan {
        let extent = code.layout.extent(entry);
        let body = &code.instructions[extent.clone()];
        let live_in = LiveIn::of(body, &code.layout.statements[extent.clone()]);
        let descriptor = Descriptor::find(&code.layout, entry, name);
        let mode =
            descriptor.as_ref().map_or_else(|| mode(signature, &code.target, code.gpu), |found| found.mode(code.gpu));
        let entry = match (&descriptor, signature.map(|signature| (signature, &signature.convention))) {
            (Some(found), None | Some((_, Convention::Kernel))) => {
                Entry::Kernel { sgprs: found.sgprs(code.gpu), id_count: found.id_count() }
            }
            (None, Some((signature, Convention::Kernel))) => Entry::Kernel {
                sgprs: infer(signature, &code.target, code.gpu, live_in),
                id_count: id_count(signature, code),
            },
            (_, Some((signature, Convention::Shader(_)))) => {
                Entry::Shader(CallLayout::new(signature, &code.target, code.gpu))
            }
            (_, Some((signature, _))) => Entry::Function(CallLayout::new(signature, &code.target, code.gpu)),
            (None, None) => Entry::Bare,
        };
        let placed = match &entry {
            // It hands its work-item ids on to a callee, whether or not it names their register.
            Entry::Function(layout)
                if signature.is_some_and(|it| it.body.as_ref().is_none_or(|body| body.has_calls)) =>
            {
                layout.vgpr_count().max(crate::abi::WORK_ITEM_IDS + 1)
            }
            Entry::Function(layout) | Entry::Shader(layout) => layout.vgpr_count(),
            _ => 3,
        };
        let is_kernel = matches!(entry, Entry::Kernel { .. });
        let descriptor = descriptor.filter(|_| is_kernel);
        let allowance = descriptor.as_ref().map(|found| found.allowance(code.gpu, &code.background));
        let excess = |(index, instruction)| Some((index, allowance?.register_excess(instruction)?));
        let has_scratch_offset = descriptor.is_some() && !code.gpu.architected_flat_scratch();
        let largest_group = signature.and_then(|signature| signature.attribute("amdgpu-flat-work-group-size"));
        let largest_group = largest_group.and_then(|bounds| bounds.split_once(',')?.1.trim().parse().ok());
        let splits_workgroups = descriptor.as_ref().and_then(Descriptor::splits_workgroups);
        Plan {
            scratch_offset: if has_scratch_offset { SCRATCH_OFFSET } else { 0 },
            memory_model: MemoryModel::new(&code.target, code.gpu).launched(largest_group, splits_workgroups),
            register_excess: code.instructions.iter().enumerate().filter_map(excess).collect(),
            allowance: allowance.unwrap_or_default(),
            // A compiler's kernel loads them itself too, for firmware that does not. Beside IR it is held to that.
            preload: match (&descriptor, &entry, signature) {
                (Some(found), Entry::Kernel { sgprs, .. }, None) => found.preload(sgprs),
                _ => (0..0, 0),
            },
            own_lds: if is_kernel && signature.is_some() {
                allowance.unwrap_or_default().own_lds(&code.background)
            } else {
                0..0
            },
            group_axes: descriptor.map_or_else(|| [true, gets_group_z(signature)], |found| found.group_axes()),
            signature: signature.cloned(),
            entry,
            end: extent.end,
            mode,
            live_in,
            vgpr_count: code.vgpr_count.max(placed),
        }
    }

    pub fn kernel_sgprs(&self) -> Option<&LaunchSgprs> {
        match &self.entry {
            Entry::Kernel { sgprs, .. } => Some(sgprs),
            _ => None,
        }
    }

    /// The SGPRs that bare asm takes for the scratch descriptor.
    pub(super) fn bare_descriptor(&self, gpu: Gpu) -> Option<[u32; 4]> {
        (self.live_in.descriptors & 1 == 1).then(|| memory::scratch_descriptor(gpu))
    }
}

/// Without a descriptor. Where the ids share a register, asm that asks for x alone need not mask the others off.
fn id_count(signature: &Signature, code: &Code) -> u16 {
    let Some(body) = signature.body.as_ref().filter(|body| !body.has_calls) else { return 3 };
    // llc gives each work-item its part of an alloca in LDS by all three ids.
    let has_lds = || code.layout.statements.iter().any(|statement| statement.mnemonic.starts_with("ds_"));
    if !code.gpu.packed_work_item_ids() || body.uses("workitem.id.z") || body.has_allocas && has_lds() {
        3
    } else {
        1 + u16::from(body.uses("workitem.id.y"))
    }
}

/// Without a descriptor, an entry point is taken to ask for its workgroup's id in z only if it may read it.
fn gets_group_z(signature: Option<&Signature>) -> bool {
    let Some(signature) = signature.filter(|signature| signature.convention.is_entry_point()) else { return true };
    let is_group_id = |name: &String| name.ends_with("id.z") && !name.contains("workitem");
    signature.attribute("amdgpu-no-workgroup-id-z").is_none()
        && signature.body.as_ref().is_none_or(|body| body.has_calls || body.intrinsics.iter().any(is_group_id))
}

/// The MODE that llc assumes for a function, from its attributes and then llc's flags.
pub(crate) fn mode(signature: Option<&Signature>, target: &Target, gpu: Gpu) -> Mode {
    let attribute = |name| signature.and_then(|signature| signature.attribute(name));
    let modes = lanestep_target::DenormalModes::new(|name| signature?.attribute(name), target);
    let denormals = modes.single.amdgpu_bits() << 4 | modes.others.amdgpu_bits() << 6;
    let is_shader = signature.is_some_and(|signature| matches!(signature.convention, Convention::Shader(_)));
    let ieee = !gpu.is(GFX12) && attribute("amdgpu-ieee").map_or(!is_shader, |value| value == "true");
    let dx10_clamp = gpu.is(GFX12) || attribute("amdgpu-dx10-clamp").is_none_or(|value| value == "true");
    Mode(denormals | if ieee { Mode::IEEE } else { 0 } | if dx10_clamp { Mode::DX10_CLAMP } else { 0 })
}
