//! Fences, and the cache policy of atomic and volatile accesses, as the memory model of each GPU asks.

use lanestep_amdgpu::memory_model::{AccessKind, Scope};

use super::selector::Selector;
use super::waits::{ALL_MEMORY, LDS_ONLY};
use super::{Amdgpu, LOCAL, PRIVATE};
use crate::graph::{Access, Fence};
use crate::select::emit;

impl Amdgpu<'_> {
    /// The modifiers of an access, each after a space.
    pub(super) fn policy(&self, kind: AccessKind, access: Access) -> String {
        let modifiers = match access.scope {
            _ if access.space == LOCAL => "",
            Some(_) if access.space == PRIVATE => "",
            Some(scope) => self.memory_model.policy(kind, scope),
            None if access.volatile => self.memory_model.volatile_policy(kind),
            None => "",
        };
        modifiers.split_whitespace().flat_map(|modifier| [" ", modifier]).collect()
    }
}

impl Selector<'_> {
    pub(super) fn fence(&mut self, Fence { releases, acquires, scope }: Fence) {
        if scope == Scope::Wave || !releases && !acquires {
            return;
        }
        self.state.rule("fence");
        let model = self.target.memory_model;
        if let Some(write_back) = model.write_back(scope).filter(|_| releases) {
            emit!(self, "{write_back}");
        }
        // Since gfx10, later versions of the model have a release wait for global memory at any scope.
        let is_global = model.waits_for_global(scope) || releases && self.target.generation >= 10;
        emit!(self, "{}", if is_global { ALL_MEMORY } else { LDS_ONLY });
        for invalidation in model.invalidations(scope).iter().filter(|_| acquires) {
            emit!(self, "{invalidation}");
        }
    }

    /// Volatile accesses to different addresses keep their order only if each is waited for.
    pub(super) fn complete_if_volatile(&mut self, access: Access) {
        if access.volatile && access.scope.is_none() && access.space != LOCAL {
            emit!(self, "{ALL_MEMORY}");
        }
    }
}
