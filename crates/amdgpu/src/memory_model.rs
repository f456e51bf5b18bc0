//! What each GPU needs so that other waves see atomic accesses in order, from the memory model in LLVM's AMDGPUUsage.
//!
//! A release writes caches back and then waits for earlier accesses; an acquire waits for its access and then
//! invalidates caches. Which caches depends on how far apart the waves may be. Where versions of LLVM differ, this is
//! the least that any of them asks for.

use lanestep_target::{Atomicity, Target};

use crate::gpu::{GFX10, GFX11, GFX12, GFX90A, GFX942, GFX950, GFX1250, Gpu, Gpus};

const CDNA3: Gpus = GFX942.to(GFX950);

/// The waves that are to see an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    #[default]
    Wave,
    Workgroup,
    /// Only gfx1250 has less to do for it than for an agent.
    Cluster,
    Agent,
    System,
}

impl Scope {
    pub fn of(atomicity: &Atomicity) -> Scope {
        match atomicity.scope.strip_suffix("-one-as").unwrap_or(&atomicity.scope) {
            "singlethread" | "wavefront" => Scope::Wave,
            "workgroup" => Scope::Workgroup,
            "cluster" => Scope::Cluster,
            "agent" => Scope::Agent,
            _ => Scope::System,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Load,
    Store,
    Update,
}

/// What an instruction does about caches, which are numbered from the wave outwards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Caching {
    /// How far out its modifiers take it.
    pub level: u8,
    /// A bit for each cache.
    invalidated: u8,
    written_back: u8,
}

impl Caching {
    /// `operands` are in lower case.
    pub fn of(mnemonic: &str, operands: &str, gpu: Gpu) -> Caching {
        let has = |wanted: &str| operands.split([' ', '\t', ',', ':']).any(|word| word == wanted);
        let level = if gpu.is(GFX12) {
            (1..).zip(["scope_se", "scope_dev", "scope_sys"]).find(|(_, name)| has(name)).map_or(0, |(level, _)| level)
        } else if gpu.is(CDNA3) {
            u8::from(has("sc0")) + 2 * u8::from(has("sc1"))
        } else {
            u8::from(has("glc")) + u8::from(has("glc") && has("dlc"))
        };
        let within = (1 << level) - 1;
        let (invalidated, written_back) = match mnemonic {
            "buffer_gl0_inv" => (0b001, 0),
            "buffer_gl1_inv" => (0b010, 0),
            "buffer_invl2" => (0b100, 0),
            "buffer_wbinvl1" | "buffer_wbinvl1_vol" | "buffer_wbinvl1_sc" => (0b011, 0),
            "buffer_inv" | "global_inv" => (within, 0),
            "buffer_wbl2" if gpu.is(GFX90A) => (0, 0b111),
            "buffer_wbl2" | "global_wb" => (0, within),
            "global_wbinv" => (within, within),
            _ => (0, 0),
        };
        Caching { level, invalidated, written_back }
    }

    /// That of one of the model's own instructions.
    pub fn of_text(text: &str, gpu: Gpu) -> Caching {
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
        Caching::of(mnemonic, &operands.to_ascii_lowercase(), gpu)
    }

    pub fn or(self, other: Caching) -> Caching {
        let (invalidated, written_back) =
            (self.invalidated | other.invalidated, self.written_back | other.written_back);
        Caching { invalidated, written_back, ..self }
    }

    /// Whether it invalidates and writes back all the caches that `needed` does.
    pub fn covers(self, needed: Caching) -> bool {
        needed.invalidated & !self.invalidated == 0 && needed.written_back & !self.written_back == 0
    }
}

/// The modifiers that the cache policy operand of an intrinsic asks for, but for hints. On an atomic, the first bit
/// asks only for the old value.
pub(crate) fn modifiers(policy: u32, is_atomic: bool, gpu: Gpu) -> &'static str {
    let bit = |number: u32| usize::from(policy >> number & 1 == 1 && !(is_atomic && number == 0));
    if gpu.is(GFX12) {
        ["", "scope:SCOPE_SE", "scope:SCOPE_DEV", "scope:SCOPE_SYS"][bit(3) + 2 * bit(4)]
    } else if gpu.is(CDNA3) {
        ["", "sc0", "sc1", "sc0 sc1"][bit(0) + 2 * bit(4)]
    } else if gpu.is(GFX10.onward()) {
        ["", "glc", "", "glc dlc"][bit(0) + 2 * bit(2)]
    } else {
        ["", "glc"][bit(0)]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MemoryModel {
    gpu: Gpu,
    /// The waves of one workgroup may be on different compute units, each with a cache of its own.
    splits_workgroups: bool,
    has_one_wave: bool,
    /// llc is told that the program needs no cache invalidated.
    skips_invalidations: bool,
}

impl MemoryModel {
    pub fn new(target: &Target, gpu: Gpu) -> MemoryModel {
        let splits_workgroups = match gpu.is(GFX10.onward()) {
            true => target.feature("cumode") != Some(true) && !gpu.is(GFX1250),
            false => gpu.is(GFX90A.to(GFX950)) && target.feature("tgsplit") == Some(true),
        };
        let skips_invalidations = target.flag("amdgcn-skip-cache-invalidations");
        MemoryModel { gpu, splits_workgroups, has_one_wave: false, skips_invalidations }
    }

    /// With what a function's attributes and descriptor say of its workgroups.
    pub(crate) fn launched(self, largest_group: Option<u32>, splits_workgroups: Option<bool>) -> MemoryModel {
        MemoryModel {
            splits_workgroups: splits_workgroups.unwrap_or(self.splits_workgroups),
            has_one_wave: largest_group.is_some_and(|items| items <= self.gpu.wave_size),
            ..self
        }
    }

    pub(crate) fn narrowed(self, scope: Scope) -> Scope {
        if scope == Scope::Workgroup && self.has_one_wave { Scope::Wave } else { scope }
    }

    /// Before gfx10, a workgroup that is split has no LDS.
    pub(crate) fn has_lds(self) -> bool {
        !self.splits_workgroups || self.gpu.is(GFX10.onward())
    }

    /// Waves that share a cache see each other's accesses to global memory in order, as the lanes of one wave do.
    fn in_global(self, scope: Scope) -> Scope {
        match scope {
            Scope::Workgroup if !self.splits_workgroups => Scope::Wave,
            // A cluster is on one shader engine, as a workgroup that is split is.
            Scope::Cluster if self.gpu.is(GFX1250) => Scope::Workgroup,
            Scope::Cluster => Scope::Agent,
            _ => scope,
        }
    }

    /// Whether accesses to global memory have to be waited for.
    pub fn waits_for_global(self, scope: Scope) -> bool {
        self.in_global(scope) > Scope::Wave
    }

    /// The modifiers that take an atomic access to global memory past the caches that its scope does not share.
    pub fn policy(self, kind: AccessKind, scope: Scope) -> &'static str {
        use {AccessKind::*, Scope::*};
        match (kind, if scope == Cluster { self.in_global(scope) } else { scope }) {
            (Update, System) if self.gpu.is(CDNA3) => "sc1",
            (Load | Store, Workgroup) if self.gpu.is(CDNA3) => "sc0",
            (Load | Store, Agent) if self.gpu.is(CDNA3) => "sc1",
            (Load | Store, System) if self.gpu.is(CDNA3) => "sc0 sc1",
            _ if self.gpu.is(CDNA3) || self.in_global(scope) == Wave => "",
            (_, Workgroup) if self.gpu.is(GFX12) => "scope:SCOPE_SE",
            (_, Agent) if self.gpu.is(GFX12) => "scope:SCOPE_DEV",
            (_, System) if self.gpu.is(GFX12) => "scope:SCOPE_SYS",
            (Load, Agent | System) if self.gpu.is(GFX10) => "glc dlc",
            (Load, _) => "glc",
            _ => "",
        }
    }

    /// The same for a volatile load or store, which is also waited for.
    pub fn volatile_policy(self, kind: AccessKind) -> &'static str {
        match kind {
            AccessKind::Load if self.gpu.is(GFX11) => "glc dlc",
            AccessKind::Store if self.gpu.is(GFX11) => "dlc",
            _ => self.policy(kind, Scope::System),
        }
    }

    /// The instruction with which a release starts, if any.
    pub fn write_back(self, scope: Scope) -> Option<&'static str> {
        match self.in_global(scope) {
            Scope::Agent if self.gpu.is(GFX1250) => Some("global_wb scope:SCOPE_DEV"),
            Scope::System if self.gpu.is(GFX90A) => Some("buffer_wbl2"),
            Scope::Agent if self.gpu.is(CDNA3) => Some("buffer_wbl2 sc1"),
            Scope::System if self.gpu.is(CDNA3) => Some("buffer_wbl2 sc0 sc1"),
            Scope::System if self.gpu.is(GFX12) => Some("global_wb scope:SCOPE_SYS"),
            _ => None,
        }
    }

    /// The instructions with which an acquire ends.
    pub fn invalidations(self, scope: Scope) -> &'static [&'static str] {
        use Scope::*;
        match (self.in_global(scope), self.gpu.generation()) {
            (Wave, _) => &[],
            _ if self.skips_invalidations => &[],
            (Workgroup, 12) => &["global_inv scope:SCOPE_SE"],
            (Agent, 12) => &["global_inv scope:SCOPE_DEV"],
            (System, 12) => &["global_inv scope:SCOPE_SYS"],
            (Workgroup, 10 | 11) => &["buffer_gl0_inv"],
            (_, 10 | 11) => &["buffer_gl1_inv", "buffer_gl0_inv"],
            (Workgroup, _) if self.gpu.is(CDNA3) => &["buffer_inv sc0"],
            (Agent, _) if self.gpu.is(CDNA3) => &["buffer_inv sc1"],
            (System, _) if self.gpu.is(CDNA3) => &["buffer_inv sc0 sc1"],
            (System, _) if self.gpu.is(GFX90A) => &["buffer_invl2", "buffer_wbinvl1"],
            _ => &["buffer_wbinvl1"],
        }
    }
}
