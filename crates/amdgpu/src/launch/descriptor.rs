//! A kernel's descriptor, from an `.amdhsa_kernel` or `.amd_kernel_code_t` block.

use lanestep_bits::lane::mask;
use lanestep_machine::asm::{Directive, Layout};

use super::sgprs::{Enabled, ITEMS, Item, LaunchSgprs};
use crate::gpu::{GFX12, Gpu};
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

pub(super) struct Descriptor<'a> {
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

    fn value(&self, ending: &str) -> Option<u32> {
        let directive = self.directives.iter().rfind(|directive| directive.name.ends_with(ending))?;
        self.layout.evaluate(&directive.arguments, 0).ok().map(|value| value as u32)
    }

    pub fn sgprs(&self, gpu: Gpu) -> LaunchSgprs {
        let enabled = ITEMS.iter().fold(Enabled::default(), |enabled, description| {
            let directive = |ending: &&str| self.directives.iter().rfind(|directive| directive.name.ends_with(ending));
            // llc writes whether scratch is needed as an expression over symbols; unless it is 0, assume that it is.
            let on = description.directives.iter().find_map(directive).map(|directive| directive.arguments != "0");
            enabled.with(description.item, on.unwrap_or(description.item == Item::GroupX))
        });
        let in_ttmps = [Item::GroupX, Item::GroupY, Item::GroupZ].into_iter().filter(|_| gpu.architected_sgprs());
        let enabled = in_ttmps.fold(enabled, |enabled, item| enabled.with(item, false));
        LaunchSgprs::pack(enabled, self.value("user_sgpr_count").unwrap_or(0).min(32) as u16)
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
