//! What the name of an image instruction or intrinsic says, and where its address operands lie in registers.

/// The shape of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dim {
    pub in_ir: &'static str,
    pub in_asm: &'static str,
    pub(super) coordinates: &'static [&'static str],
    /// How many of them have gradients.
    axes: usize,
    /// `da`, which is all that an instruction says of it before gfx10.
    pub is_layered: bool,
}

const fn dim([in_ir, in_asm]: [&'static str; 2], coordinates: &'static [&'static str], axes: usize) -> Dim {
    Dim { in_ir, in_asm, coordinates, axes, is_layered: false }
}

const fn layered(dim: Dim) -> Dim {
    Dim { is_layered: true, ..dim }
}

impl Dim {
    pub const ALL: [Dim; 8] = [
        dim(["1d", "1D"], &["s"], 1),
        dim(["2d", "2D"], &["s", "t"], 2),
        dim(["2dmsaa", "2D_MSAA"], &["s", "t", "the fragment"], 2),
        dim(["3d", "3D"], &["s", "t", "r"], 3),
        layered(dim(["1darray", "1D_ARRAY"], &["s", "the slice"], 1)),
        layered(dim(["cube", "CUBE"], &["s", "t", "the face"], 2)),
        layered(dim(["2darray", "2D_ARRAY"], &["s", "t", "the slice"], 2)),
        layered(dim(["2darraymsaa", "2D_MSAA_ARRAY"], &["s", "t", "the slice", "the fragment"], 2)),
    ];

    /// Its bit in a set of them.
    pub fn bit(self) -> u8 {
        1 << Self::ALL.iter().position(|dim| *dim == self).unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Load,
    /// One channel of each of a texel's fragments.
    LoadFragments,
    Store,
    Atomic,
    Sample,
    /// One channel of each of four texels.
    Gather,
    LevelOfDetail,
    Size,
}

impl Action {
    pub const COUNT: usize = 8;
}

/// What follows the coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Implied,
    Zero,
    Lod,
    Clamp,
    Mip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    pub action: Action,
    /// What an atomic does, by its name before gfx12. Empty for the rest.
    pub update: &'static str,
    has_offset: bool,
    has_bias: bool,
    has_compare: bool,
    has_gradients: bool,
    pub(super) is_coarse: bool,
    pub(super) level: Level,
}

const ACTIONS: [(&str, Action); 10] = [
    ("load", Action::Load),
    ("msaa_load_x", Action::LoadFragments),
    ("msaa_load", Action::LoadFragments),
    ("store", Action::Store),
    ("sample", Action::Sample),
    ("gather4", Action::Gather),
    ("get_lod", Action::LevelOfDetail),
    ("getlod", Action::LevelOfDetail),
    ("get_resinfo", Action::Size),
    ("getresinfo", Action::Size),
];

/// Each atomic's names.
const UPDATES: [&[&str]; 19] = [
    &["swap"],
    &["cmpswap"],
    &["fcmpswap"],
    &["add", "add_uint"],
    &["sub", "sub_uint"],
    &["smin", "min_int"],
    &["umin", "min_uint"],
    &["smax", "max_int"],
    &["umax", "max_uint"],
    &["and"],
    &["or"],
    &["xor"],
    &["inc", "inc_uint"],
    &["dec", "dec_uint"],
    &["fmin", "min_flt", "min_num_flt"],
    &["fmax", "max_flt", "max_num_flt"],
    &["add_flt"],
    &["pk_add_f16"],
    &["pk_add_bf16"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Offset,
    Bias,
    Compare,
    Gradient,
    Coordinate,
    Lod,
    Clamp,
    Mip,
}

/// One address operand, and its place among the address words.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub name: &'static str,
    pub(super) role: Role,
    pub word: usize,
    pub low: u32,
    pub bits: u32,
}

const GRADIENTS: [[&str; 3]; 2] = [["ds/dh", "dt/dh", "dr/dh"], ["ds/dv", "dt/dv", "dr/dv"]];

impl Operation {
    /// `name` is what follows `image_`, with underscores between its words.
    pub fn named(name: &str) -> Option<Self> {
        let plain = |action| Self {
            action,
            update: "",
            has_offset: false,
            has_bias: false,
            has_compare: false,
            has_gradients: false,
            is_coarse: false,
            level: Level::Implied,
        };
        if let Some(update) = name.strip_prefix("atomic_") {
            return Some(Self {
                update: UPDATES.iter().find(|names| names.contains(&update))?[0],
                ..plain(Action::Atomic)
            });
        }
        let (rest, action) = ACTIONS.iter().find_map(|(start, action)| Some((name.strip_prefix(start)?, *action)))?;
        let (mut operation, mut words) = (plain(action), rest.split('_'));
        words.next().filter(|first| first.is_empty())?;
        for word in words {
            match (word, operation.has_sampler()) {
                ("mip", false) => operation.level = Level::Mip,
                ("o", true) => operation.has_offset = true,
                ("b", true) => operation.has_bias = true,
                ("c", true) => operation.has_compare = true,
                ("d" | "cd", true) => (operation.has_gradients, operation.is_coarse) = (true, word == "cd"),
                ("l", true) => operation.level = Level::Lod,
                ("lz", true) => operation.level = Level::Zero,
                ("cl", true) => operation.level = Level::Clamp,
                _ => return None,
            }
        }
        Some(operation)
    }

    /// `name` is what follows `llvm.amdgcn.image.`, without the types at its end.
    pub fn of_intrinsic(name: &str) -> Option<(Self, Dim)> {
        let (name, dim) = name.rsplit_once('.')?;
        Self::named(&name.replace('.', "_")).zip(Dim::ALL.into_iter().find(|known| known.in_ir == dim))
    }

    pub fn has_sampler(self) -> bool {
        matches!(self.action, Action::Sample | Action::Gather | Action::LevelOfDetail)
    }

    pub fn has_gradients(self) -> bool {
        self.has_gradients
    }

    pub fn compares(self) -> bool {
        self.update.ends_with("cmpswap")
    }

    /// In the order of the intrinsic's arguments, which is that of the registers too. Halves share a word only within
    /// one group: the gradients of one direction, or the coordinates with what follows them.
    pub fn operands(self, dim: Dim, address_bits: u32, gradient_bits: u32) -> Vec<Operand> {
        let mut all: Vec<Operand> = Vec::new();
        let mut group = |members: &[(&'static str, Role)], bits: u32| {
            let first = all.last().map_or(0, |last| last.word + 1);
            all.extend((0..).zip(members).map(|(at, &(name, role)): (u32, _)| Operand {
                name,
                role,
                word: first + (at * bits / 32) as usize,
                low: at * bits % 32,
                bits,
            }));
        };
        let extras = [
            (self.has_offset, ("the offset", Role::Offset), 32),
            (self.has_bias, ("the bias", Role::Bias), address_bits),
            (self.has_compare, ("the depth", Role::Compare), 32),
        ];
        extras.into_iter().filter(|(is_there, ..)| *is_there).for_each(|(_, member, bits)| group(&[member], bits));
        for names in GRADIENTS.iter().filter(|_| self.has_gradients) {
            group(&names.map(|name| (name, Role::Gradient))[..dim.axes], gradient_bits);
        }
        let coordinates = if self.action == Action::Size { &[] } else { dim.coordinates };
        let last = match (self.level, self.action) {
            (Level::Mip, _) | (_, Action::Size) => Some(("the mip level", Role::Mip)),
            (Level::Lod, _) => Some(("the level", Role::Lod)),
            (Level::Clamp, _) => Some(("the clamp", Role::Clamp)),
            _ => None,
        };
        group(&Vec::from_iter(coordinates.iter().map(|name| (*name, Role::Coordinate)).chain(last)), address_bits);
        all
    }
}
