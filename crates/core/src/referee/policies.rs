//! Whether the accesses whose intrinsics have a cache policy are made with it.

use std::collections::BTreeMap;

use lanestep_interp::{AccessKind, CachePolicy};
use lanestep_machine::{Moment, Program, Touch, TouchKind};
use lanestep_target::Address;

use super::{Breach, Difference};

/// For the first byte of each such access, the instructions that touched it, and when each first did.
#[derive(Clone, Default)]
pub(super) struct Carriers(BTreeMap<Address, Vec<(TouchKind, Moment)>>);

impl Carriers {
    pub fn new(policies: &[CachePolicy]) -> Self {
        Self(policies.iter().map(|policy| (policy.address, Vec::new())).collect())
    }

    pub fn footprint(&self) -> usize {
        self.0.len() * size_of::<(Address, Vec<()>, TouchKind, Moment)>()
    }

    pub fn note(&mut self, moment: Moment, touch: &Touch) {
        let kind = if touch.kind == TouchKind::FailedExchange { TouchKind::Update } else { touch.kind };
        let within =
            self.0.range_mut(touch.address..).take_while(|(at, _)| **at < touch.address.plus(touch.size.into()));
        for (_, carriers) in within {
            if carriers.iter().all(|(known, at)| (*known, at.instruction) != (kind, moment.instruction)) {
                carriers.push((kind, moment));
            }
        }
    }

    /// Several instructions may touch the same byte, and any of them may stand for the access.
    pub fn judge(&self, policies: &[CachePolicy], program: &dyn Program) -> Option<Difference> {
        policies.iter().find_map(|&CachePolicy { address, kind, policy, line }| {
            let kind = match kind {
                AccessKind::Load => TouchKind::Load,
                AccessKind::Store => TouchKind::Store,
                _ => TouchKind::Update,
            };
            let carriers = self.0.get(&address)?.iter().filter(|(own, _)| *own == kind);
            let lacks =
                carriers.map(|&(_, at)| Some((at, program.missing_policy(at.instruction as usize, kind, policy)?)));
            let (moment, missing) = *lacks.collect::<Option<Vec<_>>>()?.first()?;
            let sentence = format!("the access of line {line}, to {}, needs `{missing}`", Breach::PLACE);
            Some(Breach::new("a cache policy is missing", sentence, moment).at(address).into())
        })
    }
}
