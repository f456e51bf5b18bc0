//! A kernel's descriptor, from an `.amdhsa_kernel` or `.amd_kernel_code_t` block.

use lanestep_bits::lane::mask;
use lanestep_machine::asm::{Background, Directive, Layout};

use super::Allowance;
use super::counts::Counts;
use super::sgprs::{Enabled, ITEMS, Item, LaunchSgprs};
use crate::gpu::{GFX10, GFX12, Gpu};
use crate::mode::Mode;

/// The directives that set fields of MODE, by how they end, with each field's lowest bit and width.
const MODE_FIELDS: [(&str, u32, u32); 8] = [
    ("float_mode", 0, 8),
    ("float_round_mode_32", 0, 2),
    ("float_round_mode_16_64", 2, 2),
    ("float_denorm_mode_32", 4, 2),
    ("float_denorm_mode_16_64", 6, 2),
    ("dx10_clamp", 8, 1),
    ("ieee_mode", 9, 1),
    ("fp16_overflow", 23, 1),
];

pub(crate) struct Descriptor<'a> {
    layout: &'a Layout,
    directives: &'a [Directive],
}

impl<'a> Descriptor<'a> {
    pub fn find(layout: &'a Layout, entry: usize, name: &str) -> Option<Descriptor<'a>> {
        let opens = |directive: &Directive| match directive.name.as_str() {
            ".amdhsa_kernel" => directive.arguments.trim_matches('"') == name,
            ".amd_kernel_code_t" => directive.before == entry,
            _ => false,
        };
        let rest = &layout.directives[layout.directives.iter().position(opens)?..];
        let length = rest.iter().position(|directive| directive.name.starts_with(".end_amd")).unwrap_or(rest.len());
        Some(Descriptor { layout, directives: &rest[..length] })
    }

    pub fn value(&self, ending: &str) -> Option<u32> {
        let directive = self.directives.iter().rfind(|directive| directive.name.ends_with(ending))?;
        self.layout.evaluate(&directive.arguments, 0).ok().map(|value| value as u32)
    }

    pub(super) fn sgprs(&self, gpu: Gpu) -> LaunchSgprs {
        let enabled = ITEMS.iter().fold(Enabled::default(), |enabled, description| {
            let directive = |ending: &&str| self.directives.iter().rfind(|directive| directive.name.ends_with(ending));
            // llc writes whether scratch is needed as an expression over symbols; unless it is 0, assume that it is.
            let on = description.directives.iter().find_map(directive).map(|directive| directive.arguments != "0");
            enabled.with(description.item, on.unwrap_or(description.item == Item::GroupX))
        });
        let in_ttmps = [Item::GroupX, Item::GroupY, Item::GroupZ].into_iter().filter(|_| gpu.architected_sgprs());
        let enabled = in_ttmps.fold(enabled, |enabled, item| enabled.with(item, false));
        let (preloaded, first) = self.preload(&LaunchSgprs::pack(enabled, 0));
        let stated = self.value("user_sgpr_count").unwrap_or(0).min(32) as u16;
        LaunchSgprs::pack(enabled, stated.max(first + preloaded.len() as u16))
    }

    /// The words of the arguments that the launch loads into the last user SGPRs, and the first of those.
    pub(super) fn preload(&self, sgprs: &LaunchSgprs) -> (std::ops::Range<u32>, u16) {
        let field = |ending| self.value(ending).unwrap_or(0);
        let (first, count) = (field("kernarg_preload_offset").min(1 << 12), field("kernarg_preload_length").min(16));
        (first..first + count, sgprs.user_end())
    }

    /// Whether the kernel gets its workgroup's id in y and in z.
    pub fn group_axes(&self) -> [bool; 2] {
        ["sgpr_workgroup_id_y", "sgpr_workgroup_id_z"].map(|ending| self.value(ending).is_some_and(|on| on != 0))
    }

    /// Whether the waves of a workgroup may be on different compute units, if it says.
    pub fn splits_workgroups(&self) -> Option<bool> {
        ["workgroup_processor_mode", "wgp_mode", "tg_split"].into_iter().find_map(|it| self.value(it)).map(|on| on != 0)
    }

    pub fn allowance(&self, gpu: Gpu, background: &Background) -> Allowance {
        let mut counts = Counts::new(self.layout, gpu);
        let mut count = |ending: &str| {
            let directive = self.directives.iter().rfind(|directive| directive.name.ends_with(ending))?;
            u32::try_from(counts.evaluate(&directive.arguments)?).ok()
        };
        // `.amd_kernel_code_t` counts blocks of registers, less one.
        let blocks = |count: Option<u32>, size: u32| Some(count?.saturating_add(1).saturating_mul(size));
        let vgpr_block = if gpu.aligned_vgprs() || gpu.wave_size == 32 { 8 } else { 4 };
        let vectors = count("next_free_vgpr").or(blocks(count("granulated_workitem_vgpr_count"), vgpr_block));
        let sgprs = count("next_free_sgpr").or(blocks(count("granulated_wavefront_sgpr_count"), 8));
        // Since gfx90a the AGPRs follow the VGPRs in one file.
        let (vgprs, agprs) = match vectors.zip(count("accum_offset")) {
            Some((all, offset)) => (Some(all.min(offset)), Some(all.saturating_sub(offset))),
            None => (vectors, vectors),
        };
        // Since gfx10 every wave has all the SGPRs.
        let counts_sgprs = !gpu.is(GFX10.onward());
        // Before there was a flag for a stack of unknown size, llc guessed at one.
        let is_dynamic = count("uses_dynamic_stack").or(count("is_dynamic_callstack").filter(|&flag| flag != 0));
        let is_fixed = is_dynamic.map_or(!background.may_grow_stack, |flag| flag == 0);
        let fixed = count("private_segment_fixed_size").or(count("private_segment_byte_size"));
        let is_left_out = |ending: &str| self.directives.iter().all(|directive| !directive.name.contains(ending));
        Allowance {
            vgprs,
            agprs,
            sgprs: sgprs.filter(|_| counts_sgprs),
            lacks_vcc: counts_sgprs && count("reserve_vcc") == Some(0),
            lacks_flat_scratch: counts_sgprs && count("reserve_flat_scratch") == Some(0),
            lds: count("group_segment_fixed_size")
                .or(count("group_segment_byte_size"))
                .or(is_left_out("group_segment_").then_some(0)),
            scratch: match count("enable_private_segment") {
                Some(0) => Some(0),
                _ => fixed.or(is_left_out("private_segment_fixed_size").then_some(0)).filter(|_| is_fixed),
            },
        }
    }

    /// How many of the work-item ids x, y and z the kernel gets.
    pub fn id_count(&self) -> u16 {
        1 + self.value("vgpr_workitem_id").unwrap_or(0).min(2) as u16
    }

    /// What is left out has the assembler's default: only `f32` denormals are flushed.
    pub fn mode(&self, gpu: Gpu) -> Mode {
        let default = 0xc0 | Mode::DX10_CLAMP | if gpu.is(GFX12) { 0 } else { Mode::IEEE };
        Mode(MODE_FIELDS.iter().fold(default, |mode, &(ending, offset, width)| {
            let bits = (mask(width) as u32) << offset;
            self.value(ending).map_or(mode, |value| mode & !bits | value << offset & bits)
        }))
    }
}
