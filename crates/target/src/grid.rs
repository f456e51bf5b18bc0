//! Which work-items run.

/// The work-items of a run. They are numbered workgroup by workgroup, x fastest; each workgroup's
/// items fill its waves in order. ARM runs one; a callable AMDGPU function or a shader runs one wave's worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Work-items in a workgroup, in x, y and z.
    pub group_size: [u32; 3],
    /// Workgroups, in x, y and z.
    pub groups: [u32; 3],
    /// The id of the first workgroup, so that a run of one workgroup need not be number 0.
    pub first_group: [u32; 3],
    /// Lanes in a wave; 1 on ARM.
    pub wave_size: u32,
    /// The lanes of every wave that start switched on.
    pub active_lanes: u64,
}

impl Grid {
    /// The most work-items in one workgroup.
    pub const MAX_GROUP_SIZE: u32 = 1024;
    /// The most work-items in one run.
    pub const MAX_ITEMS: u32 = 16_384;
    /// The most waves in one run.
    pub const MAX_WAVES: u32 = 1024;

    /// One thread, as on ARM.
    pub const fn single() -> Self {
        Self::wave(1)
    }

    /// One full wave.
    pub const fn wave(wave_size: u32) -> Self {
        Self { group_size: [wave_size, 1, 1], groups: [1; 3], first_group: [0; 3], wave_size, active_lanes: u64::MAX }
    }

    pub fn items_per_group(&self) -> u32 {
        saturating_product(self.group_size)
    }

    pub fn group_count(&self) -> u32 {
        saturating_product(self.groups)
    }

    /// All work-items, active or not.
    pub fn item_count(&self) -> u32 {
        self.items_per_group().saturating_mul(self.group_count())
    }

    pub fn waves_per_group(&self) -> u32 {
        self.items_per_group().div_ceil(self.wave_size)
    }

    /// The index of the workgroup that holds `item`.
    pub fn group_of(&self, item: u32) -> u32 {
        item / self.items_per_group()
    }

    /// The index, in the whole grid, of the wave that holds `item`.
    pub fn wave_of(&self, item: u32) -> u32 {
        self.group_of(item) * self.waves_per_group() + item % self.items_per_group() / self.wave_size
    }

    pub fn lane_of(&self, item: u32) -> u32 {
        item % self.items_per_group() % self.wave_size
    }

    /// The work-item in lane 0 of a wave.
    pub fn first_item_of_wave(&self, wave: u32) -> u32 {
        wave / self.waves_per_group() * self.items_per_group() + wave % self.waves_per_group() * self.wave_size
    }

    pub fn is_active(&self, item: u32) -> bool {
        self.active_lanes >> self.lane_of(item) & 1 == 1
    }

    /// The lanes of each quad, or aligned group of four, that has one of `lanes`.
    pub fn whole_quads(lanes: u64) -> u64 {
        ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111_1111_1111_1111) * 0xf
    }

    pub fn active_items(&self) -> impl Iterator<Item = u32> + '_ {
        let (per_group, count) = (self.items_per_group().max(1), self.item_count());
        let waves = (0..count).step_by(per_group as usize).flat_map(move |group| {
            let end = group.saturating_add(per_group).min(count);
            (group..end).step_by(self.wave_size as usize).map(move |first| first..end.min(first + self.wave_size))
        });
        waves
            .flat_map(|wave| wave.zip(0..).filter(|(_, lane)| self.active_lanes >> lane & 1 == 1).map(|(item, _)| item))
    }

    /// The work-item's id within its workgroup.
    pub fn local_id(&self, item: u32) -> [u32; 3] {
        unflatten(item % self.items_per_group(), self.group_size)
    }

    /// The id of the workgroup with this index.
    pub fn group_id(&self, group: u32) -> [u32; 3] {
        let id = unflatten(group, self.groups);
        std::array::from_fn(|axis| self.first_group[axis].wrapping_add(id[axis]))
    }
}

fn saturating_product([x, y, z]: [u32; 3]) -> u32 {
    x.saturating_mul(y).saturating_mul(z)
}

fn unflatten(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}
