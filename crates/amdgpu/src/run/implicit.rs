//! What a callee is given besides its arguments: a stack, and the values of the launch.

use lanestep_target::address::{DISPATCH_PACKET, KERNEL_ARGUMENTS};
use lanestep_target::{Convention, Signature};

use super::step::Runner;
use crate::abi::{KernargLayout, STACK_POINTER, WORK_ITEM_IDS};
use crate::memory::scratch_descriptor;
use crate::register::{MODE, Registers};
use crate::wave::lanes;

const AXES: [&str; 3] = ["x", "y", "z"];
const ID_BITS: u32 = 10;
const DISPATCH_POINTER: u16 = 4;
const IMPLICIT_ARGUMENTS: u16 = 8;
const GROUP_IDS: u16 = 12;

impl Runner<'_> {
    /// Names the first such input that is wrong at a call.
    pub(super) fn wrong_implicit_input(&self, callee: &Signature, is_defined: bool) -> Option<String> {
        let (wave, code, caller) = (&self.thread.wave, &*self.setting.code, self.setting.plan.signature.as_ref()?);
        let is_unset = wave.junk_lanes(Registers::scalar(STACK_POINTER, 1)) != 0;
        if is_unset || !wave.sgpr(STACK_POINTER).is_multiple_of(4 * code.gpu.stack_scale()) {
            return Some("an aligned stack pointer in s32".to_owned());
        }
        if !code.gpu.flat_scratch && wave.sgpr(0) != scratch_descriptor(code.gpu)[0] + wave.scratch_offset {
            return Some("the scratch descriptor in s[0:3]".to_owned());
        }
        if wave.sgpr(MODE) != self.setting.first[0].wave.sgpr(MODE) && !code.background.sets_float_mode {
            return Some("the float mode that the function started with".to_owned());
        }
        let has_launch = |signature: &Signature| {
            !matches!(signature.convention, Convention::Shader(_) | Convention::AmdgpuGfx | Convention::WholeWave)
        };
        // llc works out from a body which of these it needs.
        if !has_launch(caller) || !has_launch(callee) || is_defined {
            return None;
        }
        let needs = |name: &str| [caller, callee].iter().all(|it| it.attribute(&format!("amdgpu-no-{name}")).is_none());
        self.wrong_ids(&needs).or_else(|| {
            let own_arguments = if caller.convention == Convention::Kernel {
                KernargLayout::new(caller, &code.target).implicit
            } else {
                0
            };
            let pointers = [
                ("dispatch-ptr", DISPATCH_POINTER, DISPATCH_PACKET, "the dispatch packet"),
                ("implicitarg-ptr", IMPLICIT_ARGUMENTS, KERNEL_ARGUMENTS + own_arguments, "the implicit arguments"),
            ];
            let mut needed = pointers.into_iter().filter(|(name, ..)| code.target.triple_has("amdhsa") && needs(name));
            let (_, sgpr, _, what) = needed.find(|&(_, sgpr, value, _)| wave.scalar(sgpr, 2) != value)?;
            Some(format!("the address of {what} in {}", Registers::scalar(sgpr, 2)))
        })
    }

    fn wrong_ids(&self, needs: &dyn Fn(&str) -> bool) -> Option<String> {
        let (wave, grid) = (&self.thread.wave, &self.setting.grid);
        (0..).zip(AXES).find_map(|(axis, name): (u16, &str)| {
            let is_wrong = |lane: usize| {
                let passed = wave.vgpr(WORK_ITEM_IDS)[lane] >> (ID_BITS * u32::from(axis)) & ((1 << ID_BITS) - 1);
                passed != grid.local_id(wave.first_item + lane as u32)[usize::from(axis)]
            };
            if lanes(wave.exec()).any(is_wrong) && needs(&format!("workitem-id-{name}")) {
                return Some(format!("work-item id {name} in v{WORK_ITEM_IDS}"));
            }
            let is_wrong = wave.sgpr(GROUP_IDS + axis) != grid.group_id(wave.group)[usize::from(axis)];
            (is_wrong && !wave.gpu.architected_sgprs() && needs(&format!("workgroup-id-{name}")))
                .then(|| format!("workgroup id {name} in s{}", GROUP_IDS + axis))
        })
    }
}
