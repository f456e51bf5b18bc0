//! Where a module's globals lie. All its functions share one map, so that each pays only for those that it uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use lanestep_ir::{DataLayout, Global, GlobalId, Module};
use lanestep_target::{Target, address};

/// The room that a global gets if its type does not say how large it is.
const UNSIZED_ROOM: u64 = 1 << 16;
/// Keeps a small overrun in the asm from landing in the next global.
const GAP: u64 = 64;
const PAGE: u64 = 1 << 12;
/// Globals get pages of their own until they fill this much, which a thread pointer still reaches.
const SPREAD_ROOM: u64 = 1 << 23;
/// What such a global has beyond its type, if that is only a lower bound on its size.
const SPARE: u64 = 1 << 10;
pub(super) const GDS: u32 = 2;
pub(super) const LDS: u32 = 3;

/// A global in memory.
#[derive(Clone, Debug)]
pub struct GlobalImage {
    pub id: GlobalId,
    pub name: String,
    pub address_space: u32,
    /// The value of a pointer to it: for LDS, an offset into each workgroup's own.
    pub address: u64,
    pub size: u64,
    /// Bytes past `size` that may be accessed too, since the linker may pick a larger definition.
    pub spare: u64,
    pub align: u64,
    pub constant: bool,
    pub is_thread_local: bool,
    /// Whether a used global holds its initializer whenever the function is called.
    pub is_fixed: bool,
    /// Whether the function or one that it calls mentions it.
    pub is_used: bool,
    /// The initial contents of a used global; the bytes past the end are zero. `None` leaves them to the host.
    pub bytes: Option<Vec<u8>>,
}

/// Every global of a module, as a function that does not use it has it.
pub struct GlobalMap {
    layout: DataLayout,
    has_segments: bool,
    has_pages: bool,
    base: u64,
    has_lds: bool,
    images: Vec<GlobalImage>,
    /// Those in global memory, by rising address.
    in_memory: Vec<GlobalId>,
}

impl GlobalMap {
    pub fn new(module: &Module, target: &Target) -> Self {
        let (layout, has_segments) = (DataLayout::of_target(target), target.platform().has_segments);
        let (has_pages, base) = (target.platform().has_paged_addresses, target.platform().base);
        let (mut end, mut in_memory) = (address::GLOBALS, Vec::new());
        let place = |(id, global): (GlobalId, &Global)| {
            let stated = layout.alloc_size(&global.ty);
            let size = if stated == 0 && global.initializer.is_none() { UNSIZED_ROOM } else { stated };
            let (mut address, mut spare) = (0, 0);
            if has_pages && end < address::GLOBALS + SPREAD_ROOM {
                end = end.next_multiple_of(PAGE) + GAP * (1 + id.index() as u64 % (PAGE / GAP / 2));
                let is_open = global.initializer.is_none() || ["common", "weak", "linkonce"].contains(&global.linkage);
                spare = if is_open { SPARE } else { 0 };
            }
            if !(has_segments && matches!(global.address_space, GDS | LDS)) {
                let align = global.align.unwrap_or(1).max(layout.preferred_align(&global.ty));
                address = end.next_multiple_of(align.max(GAP));
                end = (address + size.min(address::BUFFERS) + spare + GAP).min(address::BUFFERS);
                address += base;
                in_memory.push(id);
            }
            GlobalImage {
                id,
                name: global.name.clone(),
                address_space: global.address_space,
                address,
                size,
                spare,
                align: global.align.unwrap_or(layout.abi_align(&global.ty)),
                constant: global.constant,
                is_thread_local: global.thread_local,
                is_fixed: false,
                is_used: false,
                bytes: None,
            }
        };
        let images = (0..).map(GlobalId).zip(&module.globals).map(place).collect();
        let has_lds = has_segments && module.globals.iter().any(|global| global.address_space == LDS);
        Self { layout, has_segments, has_pages, base, has_lds, images, in_memory }
    }

    /// Whether it is the module's map for this target too.
    pub fn suits(&self, target: &Target) -> bool {
        self.has_segments == target.platform().has_segments
            && self.has_pages == target.platform().has_paged_addresses
            && self.base == target.platform().base
            && self.layout == DataLayout::of_target(target)
    }

    pub fn has_lds(&self) -> bool {
        self.has_lds
    }

    /// In the module's order.
    pub fn images(&self) -> &[GlobalImage] {
        &self.images
    }
}

/// A module's globals as one function has them. Every list is in the module's order.
pub struct Globals {
    map: Arc<GlobalMap>,
    own: BTreeMap<GlobalId, GlobalImage>,
}

impl Globals {
    pub(super) fn new(map: Arc<GlobalMap>) -> Self {
        Self { map, own: BTreeMap::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &GlobalImage> {
        self.map.images.iter().map(|image| self.own.get(&image.id).unwrap_or(image))
    }

    /// Those that are not as the map has them, because they are used or lie elsewhere.
    pub fn own(&self) -> impl Iterator<Item = &GlobalImage> {
        self.own.values()
    }

    pub fn used(&self) -> impl Iterator<Item = &GlobalImage> {
        self.own().filter(|image| image.is_used)
    }

    pub(crate) fn count(&self) -> usize {
        self.map.images.len()
    }

    pub(crate) fn get(&self, id: GlobalId) -> &GlobalImage {
        self.own.get(&id).unwrap_or_else(|| &self.map.images[id.index()])
    }

    pub(super) fn get_mut(&mut self, id: GlobalId) -> &mut GlobalImage {
        self.own.entry(id).or_insert_with(|| self.map.images[id.index()].clone())
    }

    /// The last one that starts at or below an address among the globals.
    pub(crate) fn last_from(&self, offset: u64) -> Option<&GlobalImage> {
        let GlobalMap { images, in_memory, .. } = &*self.map;
        let below = &in_memory[..in_memory.partition_point(|id| images[id.index()].address <= offset)];
        let shared = below.iter().rfind(|id| !self.own.contains_key(id)).map(|id| &images[id.index()]);
        // Where the asm has laid them out, they are not in the module's order.
        let own = self.own().filter(|image| (address::GLOBALS..=offset).contains(&image.address));
        own.chain(shared).max_by_key(|image| (image.address, image.is_used, image.id))
    }
}
