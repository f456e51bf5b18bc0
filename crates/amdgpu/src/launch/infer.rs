//! Works out a kernel's launch SGPRs when its descriptor is missing, as it is from CHECK lines.
//!
//! The hardware packs the enabled items in a fixed order, so a layout is just a set of items. Which ones llc enables
//! depends on its version: up to 18 those that the IR uses, since then all that no attribute rules out. Every
//! possible set is scored by its distance from the nearer of those two and by how well it explains the SGPRs that
//! the asm reads before it writes them.

use lanestep_machine::asm::Statement;
use lanestep_target::{Signature, Target};

use super::sgprs::{Enabled, Item, LaunchSgprs};
use crate::gpu::{GFX7, GFX1100, Gpu};
use crate::instruction::{Instruction, Op};
use crate::register::{FLAT_SCRATCH, Registers};

/// The SGPRs below 64 that code reads before writing, a bit for each, taking its instructions in order.
#[derive(Clone, Copy, Default)]
pub(super) struct LiveIn {
    pub read: u64,
    /// The first of each pair that is used as an address.
    pub pointers: u64,
    /// The first of each four that are used as a buffer descriptor.
    pub descriptors: u64,
    /// The code sets up FLAT_SCRATCH or makes its own scratch descriptor, for which it needs its scratch offset.
    sets_up_scratch: bool,
}

fn bits(registers: Registers) -> u64 {
    registers.indices().filter(|&sgpr| !registers.vector && sgpr < 64).fold(0, |bits, sgpr| bits | 1 << sgpr)
}

impl LiveIn {
    pub fn of(instructions: &[Instruction], statements: &[Statement]) -> LiveIn {
        let (mut live, mut written) = (LiveIn::default(), 0);
        for (instruction, statement) in instructions.iter().zip(statements) {
            live.sets_up_scratch |= statement.operands.ends_with("SCRATCH_RSRC_DWORD0")
                || instruction.uses.writes().any(|registers| registers.unit() == FLAT_SCRATCH);
            live.read |= instruction.uses.reads().fold(0, |read, registers| read | bits(registers)) & !written;
            if let Op::Memory(op) = &instruction.op
                && let Some(base) = op.base().filter(|base| bits(*base) != 0 && bits(*base) & written == 0)
            {
                *if base.count == 4 { &mut live.descriptors } else { &mut live.pointers } |= 1 << base.first;
            }
            written = instruction.uses.writes().fold(written, |written, registers| written | bits(registers));
        }
        live
    }
}

/// The intrinsics that read an item, and the attribute that rules it out.
const OPTIONAL: [(Item, &[&str], &str); 6] = [
    (Item::Dispatch, &["dispatch.ptr"], "amdgpu-no-dispatch-ptr"),
    (Item::Queue, &["queue.ptr"], "amdgpu-no-queue-ptr"),
    (Item::DispatchId, &["dispatch.id"], "amdgpu-no-dispatch-id"),
    (Item::GroupX, &["workgroup.id.x", "tgid.x"], "amdgpu-no-workgroup-id-x"),
    (Item::GroupY, &["workgroup.id.y", "tgid.y"], "amdgpu-no-workgroup-id-y"),
    (Item::GroupZ, &["workgroup.id.z", "tgid.z"], "amdgpu-no-workgroup-id-z"),
];

// What counts against a layout. Versions differ by an item or two, so the asm's evidence outweighs two such items.

/// For each item by which it differs from what a version of llc enables.
const UNUSUAL_ITEM: u32 = 2;
/// Less than one item: it only breaks a tie in favour of today's llc.
const OLD_VERSION: u32 = 1;
/// Likewise a tie-breaker: the asm loads through a pointer that the IR does not plainly need.
const UNNEEDED_POINTER: u32 = 1;
/// For each read of an SGPR that holds nothing, of an item that the IR has no use for, or of half a pointer. Code may
/// read an undefined value, so this is no proof.
const STRAY_READ: u32 = 5;
/// The IR needs an item and the asm never reads it. That is rarer still, though it may have been optimised away.
const UNREAD_ITEM: u32 = 7;
/// For each load through something that is no pointer, which code does not do even with an undefined value.
const STRAY_LOAD: u32 = 20;

/// What is known from the target and the IR.
struct Expectation {
    /// What no version leaves out.
    always: Enabled,
    /// What some version might enable.
    possible: Enabled,
    /// What the IR reads.
    needed: Enabled,
    /// What correct asm might read.
    readable: Enabled,
    /// The pointers that it might load through, and not just pass on.
    loadable: Enabled,
    /// What llc enables up to version 18, and since.
    versions: [Enabled; 2],
}

impl Expectation {
    fn new(signature: &Signature, target: &Target, gpu: Gpu) -> Expectation {
        let body = signature.body.as_ref();
        let has = |name: &str| body.is_some_and(|body| body.uses(name));
        let allows = |attribute: &str| signature.attribute(attribute).is_none();
        let (calls, has_stack) = body.map_or((false, false), |body| (body.has_calls, body.has_allocas));
        let has_runtime = target.triple_has("amdhsa") || target.triple_has("mesa3d");
        let sets_up_scratch = !gpu.architected_flat_scratch();
        let inits_flat = sets_up_scratch && gpu.is(GFX7.onward()) && (has_runtime || gpu.flat_scratch);
        let reads_implicit = has("implicitarg.ptr") || has("kernarg.segment.ptr");
        let reads_arguments =
            signature.parameters.iter().any(|parameter| !parameter.flags.iter().any(|flag| flag == "unused"));

        let always = Enabled::default()
            .with(Item::ScratchDescriptor, has_runtime && !gpu.flat_scratch)
            .with(Item::Kernarg, !signature.parameters.is_empty() || reads_implicit)
            .with(Item::GroupX, !gpu.architected_sgprs())
            .with(Item::ScratchOffset, sets_up_scratch);
        let mut possible = always.with(Item::Kernarg, true).with(Item::FlatScratch, inits_flat);
        let mut needed = Enabled::default().with(Item::Kernarg, reads_arguments || reads_implicit);
        let mut old = always.with(Item::FlatScratch, inits_flat && (calls || has_stack || gpu.flat_scratch));
        let mut new =
            always.with(Item::FlatScratch, inits_flat && (gpu.flat_scratch || allows("amdgpu-no-flat-scratch-init")));
        old = old.with(Item::Kernarg, always.has(Item::Kernarg) || calls && has_runtime);
        new = new.with(Item::Kernarg, always.has(Item::Kernarg) || allows("amdgpu-no-implicitarg-ptr"));
        let mut readable = possible;
        let mut loadable = Enabled::default().with(Item::Kernarg, true);
        for (item, intrinsics, attribute) in OPTIONAL {
            if gpu.architected_sgprs() && item as u8 >= Item::GroupX as u8 {
                continue;
            }
            let is_used = intrinsics.iter().any(|name| has(name));
            // Before gfx9 the apertures are read from the queue; an alloca moved to LDS needs the workgroup's size.
            let may_be_used =
                item == Item::Queue && (gpu.generation() < 9 || has("trap")) || item == Item::Dispatch && has_stack;
            possible = possible.with(item, true);
            needed = needed.with(item, is_used);
            let is_plausible = is_used || may_be_used || body.is_none();
            readable = readable.with(item, is_plausible || calls);
            loadable = loadable.with(item, is_plausible && matches!(item, Item::Dispatch | Item::Queue));
            old = old.with(item, always.has(item) || is_used || calls && allows(attribute));
            new = new.with(item, always.has(item) || allows(attribute));
        }
        Expectation { always, possible, needed, readable, loadable, versions: [old, new] }
    }

    /// Lower is likelier.
    fn cost(&self, enabled: Enabled, sgprs: LaunchSgprs, live: LiveIn) -> u32 {
        let [old, new] = self.versions.map(|version| UNUSUAL_ITEM * (version.0 ^ enabled.0).count_ones());
        let mut cost = new.min(old + OLD_VERSION);
        let (mut covered, mut pointers) = (0, 0);
        let uses_scratch = live.sets_up_scratch || enabled.has(Item::ScratchDescriptor) && live.read & 1 == 1;
        for (item, registers) in sgprs.iter() {
            covered |= bits(registers);
            if self.loadable.has(item) {
                pointers |= 1 << registers.first;
            }
            cost += match live.read & bits(registers) {
                0 if self.needed.has(item) || item == Item::ScratchOffset && uses_scratch => UNREAD_ITEM,
                1.. if !self.readable.has(item) => STRAY_READ,
                half if registers.count == 2 && half.count_ones() == 1 => STRAY_READ,
                _ if live.pointers >> registers.first & 1 == 1 && !self.needed.has(item) => UNNEEDED_POINTER,
                _ => 0,
            };
        }
        cost + STRAY_READ * (live.read & !covered).count_ones() + STRAY_LOAD * (live.pointers & !pointers).count_ones()
    }
}

pub(super) fn infer(signature: &Signature, target: &Target, gpu: Gpu, live: LiveIn) -> LaunchSgprs {
    let expected = Expectation::new(signature, target, gpu);
    let free = expected.possible.0 & !expected.always.0;
    let subsets =
        std::iter::successors(Some(0), |subset: &u16| (*subset != free).then(|| subset.wrapping_sub(free) & free));
    // On some gfx11 GPUs a hardware bug makes llc pad the SGPRs of a wave of 32 to 16, workgroup ids last.
    let paddings: &[bool] = match gpu.is(GFX1100) && gpu.wave_size == 32 {
        true if gpu.name == "gfx1101" => &[false, true],
        true => &[true, false],
        false => &[false],
    };
    let candidates = subsets.map(|subset| Enabled(expected.always.0 | subset)).flat_map(|enabled| {
        let ids = (enabled.0 >> Item::GroupX as u16).count_ones() as u16;
        paddings.iter().map(move |&padded| (enabled, LaunchSgprs::pack(enabled, if padded { 16 - ids } else { 0 })))
    });
    candidates
        .min_by_key(|&(enabled, sgprs)| expected.cost(enabled, sgprs, live))
        .map(|(_, sgprs)| sgprs)
        .unwrap_or_default()
}
