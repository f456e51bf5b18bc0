//! What a function learns from its launch: ids, pointers, kernel arguments, and the descriptor that asks for them.

use lanestep_amdgpu::abi::{KernargLayout, WORK_ITEM_IDS};
use lanestep_amdgpu::gpu::GFX1100;
use lanestep_target::{Convention, Signature};

use super::{Amdgpu, CONSTANT, LOCAL, sgprs, vgpr};
use crate::code::Reg;
use crate::graph::{Access, Builder, Id, Op, Ty};
use crate::machine::Entry;

/// What hardware can put in a kernel's first SGPRs, in its order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    ScratchDescriptor,
    Dispatch,
    Queue,
    Arguments,
    DispatchId,
    FlatScratch,
    Group(u32),
    ScratchOffset,
}

/// Each item's size, its directive, the attribute that says it is not needed, and its SGPR in a callable function.
const ITEMS: [(Item, u32, &str, &str, Option<u32>); 10] = [
    (Item::ScratchDescriptor, 4, "user_sgpr_private_segment_buffer", "", None),
    (Item::Dispatch, 2, "user_sgpr_dispatch_ptr", "dispatch-ptr", Some(4)),
    (Item::Queue, 2, "user_sgpr_queue_ptr", "queue-ptr", Some(6)),
    (Item::Arguments, 2, "user_sgpr_kernarg_segment_ptr", "implicitarg-ptr", Some(8)),
    (Item::DispatchId, 2, "user_sgpr_dispatch_id", "dispatch-id", Some(10)),
    (Item::FlatScratch, 2, "user_sgpr_flat_scratch_init", "flat-scratch-init", None),
    (Item::Group(0), 1, "system_sgpr_workgroup_id_x", "workgroup-id-x", Some(12)),
    (Item::Group(1), 1, "system_sgpr_workgroup_id_y", "workgroup-id-y", Some(13)),
    (Item::Group(2), 1, "system_sgpr_workgroup_id_z", "workgroup-id-z", Some(14)),
    (Item::ScratchOffset, 1, "system_sgpr_private_segment_wavefront_offset", "", None),
];

fn may_need(signature: &Signature, what: &str) -> bool {
    signature.attribute(&format!("amdgpu-no-{what}")).is_none()
}

pub(super) fn is_graphics(convention: &Convention) -> bool {
    matches!(convention, Convention::Shader(_) | Convention::AmdgpuGfx)
}

impl Amdgpu<'_> {
    fn has_runtime(&self) -> bool {
        self.target.triple_has("amdhsa") || self.target.triple_has("mesa3d")
    }

    /// A kernel's launch SGPRs. These are llc's, so that the layout is known even where no descriptor is printed.
    fn kernel_items(&self) -> Vec<(Item, Reg)> {
        let (signature, gpu, sets_up_scratch) =
            (&self.subject.signature, self.gpu, !self.gpu.architected_flat_scratch());
        let wanted = |&&(item, _, _, attribute, _): &&(Item, u32, &str, &str, Option<u32>)| match item {
            Item::ScratchDescriptor => self.has_runtime() && !gpu.flat_scratch,
            Item::Arguments if !signature.parameters.is_empty() => true,
            Item::FlatScratch => {
                sets_up_scratch
                    && self.generation > 6
                    && (gpu.flat_scratch || self.has_runtime() && may_need(signature, attribute))
            }
            Item::Group(axis) => !gpu.architected_sgprs() && (axis == 0 || may_need(signature, attribute)),
            Item::ScratchOffset => sets_up_scratch,
            _ => may_need(signature, attribute),
        };
        let ids = ITEMS.iter().filter(wanted).filter(|row| matches!(row.0, Item::Group(_))).count() as u32;
        // Some gfx11 GPUs need 16 SGPRs set up in a wave of 32.
        let padded = gpu.is(GFX1100) && gpu.wave_size == 32 && gpu.name != "gfx1101";
        let mut next = 0;
        let place = |&(item, width, ..): &(Item, u32, &str, &str, Option<u32>)| {
            let first = if item == Item::Group(0) && padded { next.max(16 - ids) } else { next };
            next = first + width;
            (item, sgprs(first, width))
        };
        ITEMS.iter().filter(wanted).map(place).collect()
    }

    pub(super) fn launch_register(&self, item: Item) -> Option<Reg> {
        if self.is_kernel() {
            return self.kernel_items().into_iter().find(|row| row.0 == item).map(|row| row.1);
        }
        let row = ITEMS.iter().find(|row| row.0 == item && !is_graphics(self.convention()))?;
        Some(sgprs(row.4?, row.1))
    }

    pub(super) fn launch_value(&self, b: &mut Builder, item: Item) -> Option<Id> {
        if let (Item::Group(axis), true) = (item, self.gpu.architected_sgprs()) {
            let ids = b.node(Op::Special(if axis == 0 { "ttmp9" } else { "ttmp7" }), Ty::WORD, &[]);
            let id = b.shift_right(ids, if axis == 2 { 16 } else { 0 }, false);
            return Some(b.extend_in_place(id, if axis == 0 { 32 } else { 16 }, false));
        }
        self.launch_register(item).map(|reg| b.input(reg, Ty::int(32 * reg.width)))
    }

    fn implicit_arguments(&self, b: &mut Builder) -> Option<Id> {
        let (start, offset) =
            (self.launch_value(b, Item::Arguments)?, KernargLayout::new(&self.subject.signature, self.target).implicit);
        Some(b.with(Op::Add, start, if self.is_kernel() { offset as i64 } else { 0 }))
    }

    /// The high word of flat addresses in LDS or scratch, on the GPUs that have flat memory but no register for it.
    pub(super) fn aperture(&self, b: &mut Builder, space: u32) -> Option<Id> {
        let (signature, is_local) = (&self.subject.signature, space == LOCAL);
        let (record, offset) = match self.generation {
            7 | 8 if !self.has_runtime() => return None,
            7 | 8 if may_need(signature, "queue-ptr") => {
                (self.launch_value(b, Item::Queue)?, if is_local { 0x40 } else { 0x44 })
            }
            7 | 8 if may_need(signature, "implicitarg-ptr") => {
                (self.implicit_arguments(b)?, if is_local { 196 } else { 192 })
            }
            _ => return None,
        };
        let address = b.with(Op::Add, record, offset);
        Some(b.load_words(address, Access::aligned(CONSTANT, 4), 4, false)[0])
    }

    fn has_separate_ids(&self) -> bool {
        self.is_kernel() && !self.gpu.packed_work_item_ids()
    }

    /// The three work-item ids, ten bits each.
    fn packed_ids(&self, b: &mut Builder) -> Id {
        if !self.has_separate_ids() {
            return b.input(vgpr(if self.is_kernel() { 0 } else { WORK_ITEM_IDS.into() }), Ty::WORD);
        }
        let fields = [0, 1, 2].map(|axis| (self.work_item_id(b, axis), 10 * axis, 10));
        b.join_fields(&fields)
    }

    fn work_item_id(&self, b: &mut Builder, axis: u32) -> Id {
        if self.has_separate_ids() {
            let id = b.input(vgpr(axis), Ty::WORD);
            b.assume_extended(id, 10, false);
            return id;
        }
        let ids = self.packed_ids(b);
        let id = b.shift_right(ids, 10 * axis, false);
        b.extend_in_place(id, 10, false)
    }

    pub(super) fn launch_intrinsic(&self, b: &mut Builder, name: &str) -> Option<Id> {
        let axis = [".x", ".y", ".z"].iter().position(|suffix| name.ends_with(suffix)).map(|axis| axis as u32);
        match (name.rsplit_once('.')?.0, axis) {
            ("workitem.id", Some(axis)) if !is_graphics(self.convention()) => Some(self.work_item_id(b, axis)),
            ("workgroup.id", Some(axis)) => self.launch_value(b, Item::Group(axis)),
            _ if name == "dispatch.ptr" => self.launch_value(b, Item::Dispatch),
            _ if name == "queue.ptr" => self.launch_value(b, Item::Queue),
            _ if name == "dispatch.id" => self.launch_value(b, Item::DispatchId),
            _ if name == "implicitarg.ptr" => self.implicit_arguments(b),
            _ if name == "kernarg.segment.ptr" && self.is_kernel() => self.launch_value(b, Item::Arguments),
            _ => None,
        }
    }

    /// The launch values that a callee may read, and their registers.
    pub(super) fn launch_arguments(&self, b: &mut Builder, callee: &Signature) -> Vec<(Id, Reg)> {
        let mut passed = Vec::new();
        for &(item, width, _, attribute, first) in ITEMS.iter().filter(|_| !is_graphics(&callee.convention)) {
            let in_ttmps = matches!(item, Item::Group(_)) && self.gpu.architected_sgprs();
            if let Some(first) = first.filter(|_| may_need(callee, attribute) && !in_ttmps) {
                let value =
                    if item == Item::Arguments { self.implicit_arguments(b) } else { self.launch_value(b, item) };
                passed.extend(value.map(|value| (value, sgprs(first, width))));
            }
        }
        if !is_graphics(&callee.convention) {
            passed.push((self.packed_ids(b), vgpr(WORK_ITEM_IDS.into())));
        }
        passed
    }

    pub(super) fn load_kernel_arguments(&self, b: &mut Builder) -> Entry {
        let (parameters, layout) =
            (&self.subject.signature.parameters, KernargLayout::new(&self.subject.signature, self.target));
        let (Some(base), Some(&start)) = (self.launch_value(b, Item::Arguments), layout.offsets.first()) else {
            return Entry::default();
        };
        // Loads that no argument needs are dropped later.
        let by_value = parameters.iter().zip(&layout.offsets).filter(|(parameter, _)| parameter.byref.is_none());
        let length =
            by_value.map(|(parameter, offset)| offset + parameter.size - start).max().unwrap_or(0).next_multiple_of(4);
        if length > 1 << 14 {
            b.refuse("over 16 KiB of kernel arguments", Ty::WORD);
            return Entry { arguments: vec![Vec::new(); parameters.len()], ..Entry::default() };
        }
        let first = b.with(Op::Add, base, start as i64);
        let words = b.load_words(first, Access::aligned(CONSTANT, 4), length as u32, true);
        let mut entry = Entry::default();
        for (parameter, &offset) in parameters.iter().zip(&layout.offsets) {
            let mut leaves = Vec::new();
            if parameter.byref.is_some() {
                leaves.push(b.with(Op::Add, base, offset as i64));
            } else {
                parameter.ty.for_each_part(offset - start, &mut |element, lanes, offset| {
                    let (count, rest) = (lanes.unwrap_or(1), &words[offset as usize / 4..]);
                    let shift = b.word(offset as u32 % 4 * 8);
                    let own = |at: usize| match rest
                        .get(at + 1)
                        .filter(|_| offset % 4 != 0 && offset as u32 % 4 * 8 + count * element.bits() > 32)
                    {
                        Some(&next) => b.op(Op::FunnelRight, Ty::WORD, &[next, rest[at], shift]),
                        None => b.binary(Op::Shr { signed: false }, rest[at], shift),
                    };
                    let own: Vec<Id> = (0..(count * element.bits()).div_ceil(32) as usize).map(own).collect();
                    leaves.extend(b.unpack(&own, element.bits(), count as usize));
                });
            }
            entry.arguments.push(leaves);
        }
        entry
    }

    /// The `.amdhsa_kernel` block. `registers` counts SGPRs and VGPRs.
    pub(super) fn descriptor(&self, stack_bytes: u32, dynamic_stack: bool, registers: [u32; 2]) -> String {
        let (items, gpu, [single, others]) = (self.kernel_items(), self.gpu, self.denormal_modes());
        let is_system = |item: Item| matches!(item, Item::Group(_) | Item::ScratchOffset);
        let launched = items.last().map_or(0, |row| row.1.units().end);
        let mut fields = vec![
            ("group_segment_fixed_size", self.local_bytes),
            ("private_segment_fixed_size", stack_bytes.into()),
            ("kernarg_size", KernargLayout::new(&self.subject.signature, self.target).implicit + 256),
            ("user_sgpr_count", items.iter().find(|row| is_system(row.0)).map_or(launched, |row| row.1.first).into()),
        ];
        for (item, _, directive, ..) in ITEMS {
            let in_ttmps = matches!(item, Item::Group(_)) && gpu.architected_sgprs();
            fields.extend((in_ttmps || items.iter().any(|row| row.0 == item)).then_some((directive, 1)));
        }
        fields.extend((self.generation >= 10).then_some(("wavefront_size32", u64::from(gpu.wave_size == 32))));
        fields.extend(
            gpu.architected_flat_scratch()
                .then_some(("enable_private_segment", u64::from(stack_bytes > 0 || dynamic_stack))),
        );
        fields.extend(
            (gpu.aligned_vgprs() && gpu.has_agprs())
                .then_some(("accum_offset", registers[1].max(1).next_multiple_of(4).into())),
        );
        fields.extend([
            ("uses_dynamic_stack", dynamic_stack.into()),
            ("system_vgpr_workitem_id", 2),
            ("next_free_vgpr", registers[1].max(3).into()),
            ("next_free_sgpr", registers[0].max(launched).into()),
            ("float_denorm_mode_32", single.into()),
            ("float_denorm_mode_16_64", others.into()),
        ]);
        let lines: String = fields.iter().map(|(name, value)| format!(".amdhsa_{name} {value}\n")).collect();
        format!(".section .rodata\n.p2align 6\n.amdhsa_kernel {}\n{lines}.end_amdhsa_kernel\n.text", self.subject.name)
    }
}
