//! What each GPU needs so that other waves see atomic accesses in order, from the memory model in LLVM's AMDGPUUsage.
//!
//! A release writes caches back and then waits for earlier accesses; an acquire waits for its access and then
//! invalidates caches. Which caches depends on how far apart the waves may be. Where versions of LLVM differ, this is
//! the least that any of them asks for.

use lanestep_target::{Atomicity, Target};

use crate::gpu::{GFX10, GFX11, GFX12, GFX90A, GFX942, GFX950, Gpu, Gpus};

const CDNA3: Gpus = GFX942.to(GFX950);

/// The waves that are to see an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    #[default]
    Wave,
    Workgroup,
    Agent,
    System,
}

impl Scope {
    pub fn of(atomicity: &Atomicity) -> Scope {
        match atomicity.scope.strip_suffix("-one-as").unwrap_or(&atomicity.scope) {
            "singlethread" | "wavefront" => Scope::Wave,
            "workgroup" => Scope::Workgroup,
            "cluster" | "agent" => Scope::Agent,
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

#[derive(Clone, Copy, Debug)]
pub struct MemoryModel {
    gpu: Gpu,
    /// The waves of one workgroup may be on different compute units, each with a cache of its own.
    splits_workgroups: bool,
}

impl MemoryModel {
    pub fn new(target: &Target, gpu: Gpu) -> MemoryModel {
        let splits_workgroups = match gpu.is(GFX10.onward()) {
            true => target.feature("cumode") != Some(true),
            false => gpu.is(GFX90A.to(GFX950)) && target.feature("tgsplit") == Some(true),
        };
        MemoryModel { gpu, splits_workgroups }
    }

    /// Waves that share a cache see each other's accesses to global memory in order, as the lanes of one wave do.
    fn in_global(self, scope: Scope) -> Scope {
        if scope == Scope::Workgroup && !self.splits_workgroups { Scope::Wave } else { scope }
    }

    /// Whether accesses to global memory have to be waited for.
    pub fn waits_for_global(self, scope: Scope) -> bool {
        self.in_global(scope) > Scope::Wave
    }

    /// The modifiers that take an atomic access to global memory past the caches that its scope does not share.
    pub fn policy(self, kind: AccessKind, scope: Scope) -> &'static str {
        use {AccessKind::*, Scope::*};
        match (kind, scope) {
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
        match scope {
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
