//! Which SGPRs hold what when a kernel starts.

use std::fmt;

use lanestep_machine::Diagnostic;

use crate::gpu::Gpu;
use crate::register::Registers;

/// What the hardware can put in a kernel's first SGPRs, in the order in which it packs those that are enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    ScratchDescriptor,
    Dispatch,
    Queue,
    Kernarg,
    DispatchId,
    FlatScratch,
    ScratchSize,
    GroupX,
    GroupY,
    GroupZ,
    GroupInfo,
    ScratchOffset,
}

pub(super) struct Description {
    pub item: Item,
    /// As the user sees and writes it.
    name: &'static str,
    pub words: u8,
    /// How the directives that enable it end, in `.amdhsa_kernel` and in `.amd_kernel_code_t`.
    pub directives: &'static [&'static str],
}

const fn describe(item: Item, name: &'static str, words: u8, directives: &'static [&'static str]) -> Description {
    Description { item, name, words, directives }
}

pub(super) const ITEMS: [Description; 12] = [
    describe(Item::ScratchDescriptor, "scratch_descriptor", 4, &["sgpr_private_segment_buffer"]),
    describe(Item::Dispatch, "dispatch", 2, &["sgpr_dispatch_ptr"]),
    describe(Item::Queue, "queue", 2, &["sgpr_queue_ptr"]),
    describe(Item::Kernarg, "kernarg", 2, &["sgpr_kernarg_segment_ptr"]),
    describe(Item::DispatchId, "dispatch_id", 2, &["sgpr_dispatch_id"]),
    describe(Item::FlatScratch, "flat_scratch", 2, &["sgpr_flat_scratch_init"]),
    describe(Item::ScratchSize, "scratch_size", 1, &["sgpr_private_segment_size"]),
    describe(Item::GroupX, "group_x", 1, &["sgpr_workgroup_id_x"]),
    describe(Item::GroupY, "group_y", 1, &["sgpr_workgroup_id_y"]),
    describe(Item::GroupZ, "group_z", 1, &["sgpr_workgroup_id_z"]),
    describe(Item::GroupInfo, "group_info", 1, &["sgpr_workgroup_info"]),
    describe(Item::ScratchOffset, "scratch_offset", 1, &["wavefront_offset", "wave_byte_offset"]),
];

/// A set of items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Enabled(pub u16);

impl Enabled {
    pub fn has(self, item: Item) -> bool {
        self.0 >> item as u16 & 1 == 1
    }

    pub fn with(self, item: Item, on: bool) -> Enabled {
        Enabled(self.0 & !(1 << item as u16) | u16::from(on) << item as u16)
    }

    pub fn items(self) -> impl Iterator<Item = &'static Description> {
        ITEMS.iter().filter(move |description| self.has(description.item))
    }
}

/// The first SGPR of each item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LaunchSgprs([Option<u16>; ITEMS.len()]);

impl LaunchSgprs {
    /// The items from the workgroup ids on follow the user SGPRs, of which there are at least `user_count`.
    pub(super) fn pack(enabled: Enabled, user_count: u16) -> LaunchSgprs {
        let (mut sgprs, mut next) = (LaunchSgprs::default(), 0);
        for description in enabled.items() {
            let first = if description.item as u8 >= Item::GroupX as u8 { next.max(user_count) } else { next };
            sgprs.0[description.item as usize] = Some(first);
            next = first + u16::from(description.words);
        }
        sgprs
    }

    /// One past the last SGPR of the items that come before the workgroup ids.
    pub(super) fn user_end(&self) -> u16 {
        let user = self.iter().filter(|(item, _)| (*item as u8) < Item::GroupX as u8);
        user.map(|(_, registers)| registers.indices().end).max().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Item, Registers)> {
        ITEMS
            .iter()
            .zip(self.0)
            .filter_map(|(description, first)| Some((description.item, Registers::scalar(first?, description.words))))
    }

    /// Reads what `Display` writes: `kernarg=s[4:5] group_x=s6`.
    pub fn parse(text: &str, gpu: Gpu) -> Result<LaunchSgprs, Diagnostic> {
        let bad = |why: String| Diagnostic::invalid(0, "bad launch layout").with_detail(why);
        let text = text.to_ascii_lowercase().replace('=', " ");
        let mut words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let mut sgprs = LaunchSgprs::default();
        while let Some(name) = words.next() {
            let Some(description) = ITEMS.iter().find(|description| description.name == name) else {
                return Err(bad(format!(
                    "`{name}` is not one of {}",
                    ITEMS.map(|description| description.name).join(", ")
                )));
            };
            match words.next().and_then(|word| Registers::parse(word, gpu)) {
                Some(Ok(found)) if found == Registers::scalar(found.first, description.words) => {
                    sgprs.0[description.item as usize] = Some(found.first);
                }
                _ => return Err(bad(format!("`{name}` takes SGPRs like {}", Registers::scalar(4, description.words)))),
            }
        }
        Ok(sgprs)
    }
}

impl fmt::Display for LaunchSgprs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = self.iter().map(|(item, registers)| format!("{}={registers}", ITEMS[item as usize].name));
        f.write_str(&parts.collect::<Vec<_>>().join(" "))
    }
}
