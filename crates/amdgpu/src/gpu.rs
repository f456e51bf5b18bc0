//! Which GPU a target names, and sets of GPUs for the tables to say who has an instruction.

use std::fmt;

use lanestep_machine::{Diagnostic, nearest};
use lanestep_target::Target;

/// A set of instruction sets. Processors that run the same instructions, such as gfx1030 and gfx1031, share a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpus(u32);

/// One processor for each bit of [`Gpus`], in order.
const REPRESENTATIVES: [&str; 17] = [
    "gfx600", "gfx700", "gfx803", "gfx900", "gfx904", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010",
    "gfx1011", "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1250",
];

pub const GFX6: Gpus = Gpus(1);
pub const GFX7: Gpus = Gpus(1 << 1);
pub const GFX8: Gpus = Gpus(1 << 2);
pub const GFX900: Gpus = Gpus(1 << 3);
pub const GFX904: Gpus = Gpus(1 << 4);
pub const GFX906: Gpus = Gpus(1 << 5);
pub const GFX908: Gpus = Gpus(1 << 6);
pub const GFX90A: Gpus = Gpus(1 << 7);
pub const GFX942: Gpus = Gpus(1 << 8);
pub const GFX950: Gpus = Gpus(1 << 9);
pub const GFX1010: Gpus = Gpus(1 << 10);
pub const GFX1011: Gpus = Gpus(1 << 11);
pub const GFX1030: Gpus = Gpus(1 << 12);
pub const GFX1100: Gpus = Gpus(1 << 13);
pub const GFX1150: Gpus = Gpus(1 << 14);
pub const GFX1200: Gpus = Gpus(1 << 15);
pub const GFX1250: Gpus = Gpus(1 << 16);

pub const GFX9: Gpus = GFX900.to(GFX950);
pub const GFX10: Gpus = GFX1010.to(GFX1030);
pub const GFX11: Gpus = GFX1100.to(GFX1150);
pub const GFX12: Gpus = GFX1200.to(GFX1250);
pub const ALL: Gpus = GFX6.to(GFX12);

impl Gpus {
    pub const NONE: Gpus = Gpus(0);

    /// Everything from the first of `self` to the last of `last`. All of gfx9, up to gfx950, comes before gfx10.
    pub const fn to(self, last: Gpus) -> Gpus {
        Gpus(u32::MAX << self.0.trailing_zeros() & u32::MAX >> last.0.leading_zeros())
    }

    /// These and everything later.
    pub const fn onward(self) -> Gpus {
        self.to(GFX12)
    }

    pub const fn or(self, other: Gpus) -> Gpus {
        Gpus(self.0 | other.0)
    }

    pub const fn and(self, other: Gpus) -> Gpus {
        Gpus(self.0 & other.0)
    }

    pub const fn except(self, other: Gpus) -> Gpus {
        Gpus(self.0 & !other.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// One processor for each instruction set in this set.
    pub fn representatives(self) -> impl Iterator<Item = Gpu> {
        REPRESENTATIVES.into_iter().filter_map(Gpu::named).filter(move |gpu| gpu.is(self))
    }
}

/// Ranges, as in `gfx6 to gfx90a, gfx10`.
impl fmt::Display for Gpus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const GENERATIONS: [(Gpus, &str); 7] = [
            (GFX6, "gfx6"),
            (GFX7, "gfx7"),
            (GFX8, "gfx8"),
            (GFX9, "gfx9"),
            (GFX10, "gfx10"),
            (GFX11, "gfx11"),
            (GFX12, "gfx12"),
        ];
        let mut rest = self.0;
        while rest != 0 {
            let first = rest.trailing_zeros();
            let last = first + (rest >> first).trailing_ones() - 1;
            let run = Gpus(1 << first).to(Gpus(1 << last));
            let name = |bit: u32| {
                let whole = GENERATIONS.iter().find(|(set, _)| set.0 >> bit & 1 == 1 && set.except(run).is_empty());
                whole.map_or(REPRESENTATIVES[bit as usize], |(_, name)| name)
            };
            f.write_str(if rest == self.0 { "" } else { ", " })?;
            match (name(first), name(last)) {
                (first, last) if first == last => f.write_str(first)?,
                (first, last) => write!(f, "{first} to {last}")?,
            }
            rest &= !run.0;
        }
        Ok(())
    }
}

/// Every processor's number, with the code names and generic names that llc also takes for it.
const PROCESSORS: &[(Gpus, &[&str])] = &[
    (GFX6, &["gfx600", "gfx601", "gfx602", "generic", "tahiti", "pitcairn", "verde", "hainan", "oland"]),
    (GFX7, &["gfx700", "gfx701", "gfx702", "gfx703", "gfx704", "gfx705"]),
    (GFX7, &["generic-hsa", "kaveri", "hawaii", "kabini", "mullins", "bonaire"]),
    (GFX8, &["gfx801", "gfx802", "gfx803", "gfx805", "gfx810"]),
    (GFX8, &["carrizo", "iceland", "tonga", "fiji", "polaris10", "polaris11", "tongapro", "stoney"]),
    (GFX900, &["gfx900", "gfx902", "gfx909", "gfx90c", "gfx9-generic"]),
    (GFX904, &["gfx904"]),
    (GFX906, &["gfx906"]),
    (GFX908, &["gfx908"]),
    (GFX90A, &["gfx90a"]),
    (GFX942, &["gfx940", "gfx941", "gfx942", "gfx9-4-generic"]),
    (GFX950, &["gfx950"]),
    (GFX1010, &["gfx1010", "gfx1013", "gfx10-1-generic"]),
    (GFX1011, &["gfx1011", "gfx1012"]),
    (GFX1030, &["gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036", "gfx10-3-generic"]),
    (GFX1100, &["gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx11-generic"]),
    (GFX1150, &["gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx1154"]),
    (GFX1200, &["gfx1200", "gfx1201", "gfx12-generic"]),
    (GFX1250, &["gfx1250", "gfx1251", "gfx12-5-generic"]),
];

/// GPUs that llc knows, of other generations than those above.
const LATER_PROCESSORS: &str = "gfx1170 gfx1171 gfx1172 gfx11-7-generic gfx1310 gfx13-generic";
const R600_PROCESSORS: &str =
    "r600 r630 rs880 rv670 rv710 rv730 rv770 cedar cypress juniper redwood sumo barts caicos cayman turks";

fn refuse(name: &str) -> Diagnostic {
    if LATER_PROCESSORS.split(' ').chain(R600_PROCESSORS.split(' ')).any(|known| known == name) {
        return Diagnostic::unsupported(0, format!("the GPU {name} is not modelled"));
    }
    let suggestion = nearest(name, PROCESSORS.iter().flat_map(|(_, names)| *names));
    let detail = suggestion.map(|known| format!("did you mean {known}?")).unwrap_or_default();
    Diagnostic::unsupported(0, format!("unknown GPU {name}")).with_detail(detail)
}

/// A processor, with the options that change what its code means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpu {
    /// The name it was picked by, such as `gfx900` or `tahiti`.
    pub name: &'static str,
    set: Gpus,
    /// Lanes in a wave: 32 or 64.
    pub wave_size: u32,
    /// The stack is reached with `scratch_*` instructions, so `s32` counts bytes of one lane and not of the wave.
    pub flat_scratch: bool,
}

impl Gpu {
    pub fn new(target: &Target) -> Result<Gpu, Diagnostic> {
        let default = if target.triple_has("amdhsa") { "generic-hsa" } else { "generic" };
        let name = target.cpu.split(':').next().filter(|name| !name.is_empty()).unwrap_or(default).to_ascii_lowercase();
        let mut gpu = Gpu::named(&name).ok_or_else(|| refuse(&name))?;
        if target.feature("wavefrontsize64") == Some(true) && !gpu.is(GFX1250) {
            gpu.wave_size = 64;
        }
        gpu.flat_scratch |= gpu.is(GFX9.onward()) && target.feature("enable-flat-scratch") == Some(true);
        Ok(gpu)
    }

    /// The processor that `-mcpu=name` picks, with its default options.
    pub fn named(name: &str) -> Option<Gpu> {
        let (set, name) =
            PROCESSORS.iter().find_map(|(set, names)| Some((*set, *names.iter().find(|known| **known == name)?)))?;
        let mut gpu = Gpu { name, set, wave_size: 64, flat_scratch: false };
        gpu.wave_size = if gpu.is(GFX10.onward()) { 32 } else { 64 };
        gpu.flat_scratch = gpu.architected_flat_scratch();
        Some(gpu)
    }

    /// Whether this is one of `gpus`.
    #[inline]
    pub const fn is(self, gpus: Gpus) -> bool {
        !self.set.and(gpus).is_empty()
    }

    /// The same for processors that run the same instructions.
    pub fn instruction_set(self) -> Gpus {
        self.set
    }

    /// The major version, 6 to 12.
    pub fn generation(self) -> u32 {
        6 + [GFX7, GFX8, GFX9, GFX10, GFX11, GFX12].iter().filter(|first| self.is(first.onward())).count() as u32
    }

    /// A mask with a bit for each lane.
    #[inline]
    pub const fn all_lanes(self) -> u64 {
        u64::MAX >> (64 - self.wave_size)
    }

    /// How many SGPRs hold a lane mask such as EXEC: 1 or 2.
    #[inline]
    pub const fn mask_words(self) -> u8 {
        (self.wave_size / 32) as u8
    }

    /// How many SGPRs a program can name.
    pub fn sgpr_count(self) -> u16 {
        match self.generation() {
            6 | 7 => 104,
            8 | 9 => 102,
            _ => 106,
        }
    }

    /// The hardware points FLAT_SCRATCH at the wave's scratch, so a kernel gets no SGPRs for that.
    pub fn architected_flat_scratch(self) -> bool {
        self.is(GFX942.to(GFX950).or(GFX11.onward()))
    }

    /// A kernel gets its three work-item ids in v0, ten bits each, and not in v0 to v2.
    pub fn packed_work_item_ids(self) -> bool {
        self.is(GFX90A.to(GFX950).or(GFX11.onward()))
    }

    /// A kernel gets its workgroup ids in ttmp9 and ttmp7.
    pub fn architected_sgprs(self) -> bool {
        self.is(GFX12)
    }

    /// Tuples of VGPRs must start at an even register.
    pub fn aligned_vgprs(self) -> bool {
        self.is(GFX90A.to(GFX950).or(GFX1250))
    }

    /// Two 16-bit channels of an image or a formatted buffer share a register.
    pub fn packs_d16(self) -> bool {
        self.is(GFX9.onward()) || matches!(self.name, "gfx810" | "stoney")
    }

    pub fn has_agprs(self) -> bool {
        self.is(GFX908.to(GFX950))
    }

    /// What a lane's stack offset is multiplied by in `s32` and `s33`.
    pub fn stack_scale(self) -> u32 {
        if self.flat_scratch { 1 } else { self.wave_size }
    }
}
