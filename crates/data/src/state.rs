//! The stored form of a run's start.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

/// Everything that decides a run. Links, witnesses and exercises store it, so it means the same in every release.
///
/// Make one with `Case::start` and change it with `Case::edit`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StartState {
    /// The format's version.
    pub version: u32,
    /// The seed of the junk in every other byte and register.
    pub seed: u32,
    /// Each argument as text: `-1`, `<1.5, nan>`, or `1; 2; 3` for one value a work-item.
    pub arguments: Vec<String>,
    /// Addresses, each with the bytes from there on in hexadecimal.
    #[serde(default)]
    pub memory: Vec<(String, String)>,
    /// Register names, each with its value as text.
    #[serde(default)]
    pub registers: Vec<(String, String)>,
    /// Which work-items run; `None` for one full wave, and on ARM.
    #[cfg_attr(test, ts(optional = nullable))]
    pub grid: Option<GridShape>,
    /// The user's layout of a kernel's launch registers; `None` to infer it.
    #[cfg_attr(test, ts(optional = nullable))]
    pub layout: Option<String>,
    /// What the junk is like. From version 2.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Junk>", optional))]
    pub junk: Junk,
    /// Whether callees, devices and other threads do all that they may. What they return and store is then in
    /// `memory`, under `supplied`. Otherwise a callee only returns a seeded value. From version 2.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub hostile: bool,
}

/// JSON leaves out the fields of version 2 that are at their defaults. A binary format has no names, and needs all.
impl Serialize for StartState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { version, seed, arguments, memory, registers, grid, layout, junk, hostile } = self;
        let needs_all = !serializer.is_human_readable();
        let (has_junk, has_hostile) = (needs_all || *junk != Junk::default(), needs_all || *hostile);
        let count = 7 + usize::from(has_junk) + usize::from(has_hostile);
        let mut fields = serializer.serialize_struct("StartState", count)?;
        fields.serialize_field("version", version)?;
        fields.serialize_field("seed", seed)?;
        fields.serialize_field("arguments", arguments)?;
        fields.serialize_field("memory", memory)?;
        fields.serialize_field("registers", registers)?;
        fields.serialize_field("grid", grid)?;
        fields.serialize_field("layout", layout)?;
        if has_junk {
            fields.serialize_field("junk", junk)?;
        }
        if has_hostile {
            fields.serialize_field("hostile", hostile)?;
        }
        fields.end()
    }
}

/// The values in the registers and memory that nothing has set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Junk {
    /// Random bits.
    #[default]
    Random,
    /// All zeros.
    Zeros,
    /// All ones.
    Ones,
    /// Each register is one of the other three.
    Mixed,
}

impl StartState {
    /// The newest that can be read. A state is written in the oldest version that holds it.
    #[doc(hidden)]
    pub const VERSION: u32 = 2;

    #[doc(hidden)]
    pub fn empty() -> Self {
        let (arguments, memory, registers, junk) = Default::default();
        Self { version: 1, seed: 1, arguments, memory, registers, grid: None, layout: None, junk, hostile: false }
    }
}

/// The work-items of an AMDGPU run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GridShape {
    /// Work-items in a workgroup, in x, y and z.
    pub group_size: [u32; 3],
    /// Workgroups, in x, y and z.
    pub groups: [u32; 3],
    /// The id of the first workgroup.
    pub first_group: [u32; 3],
    /// The lanes of each wave that start switched on, as a hexadecimal mask.
    pub active_lanes: String,
}

impl GridShape {
    #[doc(hidden)]
    pub fn wave(wave_size: u32) -> Self {
        let active_lanes = format!("{:#x}", u64::MAX);
        Self { group_size: [wave_size, 1, 1], groups: [1; 3], first_group: [0; 3], active_lanes }
    }
}

/// A kind of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Preset {
    /// Small numbers that differ from lane to lane, so that they are easy to follow.
    #[default]
    Readable,
    /// Zeros, extremes, NaNs and the like, from this seed.
    Edges(u32),
    /// Random bits from this seed.
    Random(u32),
}

/// A change to a start state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edit {
    /// Sets an argument, named with or without its `%`, or else a register.
    ///
    /// Values are typed as `-1`, `0xff`, `1.5`, `nan`, `<1, 2, 3, 4>`, `splat(7)` or just `7` for every lane, `lane`
    /// for the lane's index, and `1; 2; 3` for work-items in turn. `[1, 2, 3]` sets what a pointer points at.
    /// In a register, a float takes the type that the asm first reads it as, unless it names one: `half 1.5`.
    Argument {
        /// The argument or register.
        name: String,
        /// Its value. Empty makes a register junk again.
        text: String,
    },
    /// Sets elements of memory.
    Memory {
        /// A [`crate::view::Region::address`].
        address: String,
        /// The type of the elements.
        format: crate::view::LaneFormat,
        /// The first element to set.
        index: u32,
        /// One or more values.
        text: String,
    },
    /// Sets a kernel's grid.
    Grid {
        /// Work-items in a workgroup, in x, y and z.
        group_size: [u32; 3],
        /// Workgroups, in x, y and z.
        groups: [u32; 3],
    },
    /// Sets the lanes that start switched on, as a number such as `0xff00`.
    ActiveLanes(String),
    /// Overrides a kernel's launch layout, or infers it again.
    Layout(Option<String>),
}
