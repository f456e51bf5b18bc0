//! What another thread could tell apart. No IR says which order is needed, so any change is a doubt.

use lanestep_machine::{Touch, TouchKind};
use lanestep_target::{Address, Space, address};

use super::outside::{Outside, Side};
use crate::diff::safeguards::{self, Safeguard};

/// With an atomic or a barrier on either side, any access may be one that another thread sees.
pub(super) fn changed_order(sides: &[Side<'_>; 2], outsides: [&Outside; 2]) -> Option<&'static str> {
    let is_atomic = |(_, touch): &(_, Touch)| !matches!(touch.kind, TouchKind::Load | TouchKind::Store);
    let has_atomics = outsides.iter().any(|outside| outside.accesses.iter().any(is_atomic));
    if !has_atomics && !sides.iter().any(orders_memory) {
        return None;
    }
    let events = |side: usize| {
        let (own, outside) = (&sides[side], outsides[side]);
        let (statements, mut events) = (&own.runnable.program.layout().statements, Vec::new());
        let mut barriers = outside.barriers.iter().peekable();
        for index in 0..=outside.accesses.len() {
            while let Some((_, barrier)) = barriers.next_if(|(before, _)| *before == index) {
                events.push((statements[*barrier as usize].to_string().to_ascii_lowercase(), None));
            }
            let is_private =
                |at: Address| own.objects.is_constant(at) || at.space == Space::Global && at.offset < address::ASM_DATA;
            let Some((moment, touch)) = outside.accesses.get(index).filter(|(_, it)| !is_private(it.address)) else {
                continue;
            };
            let statement = &statements[moment.instruction as usize];
            let demands = safeguards::demands(&statement.mnemonic, &statement.operands.to_ascii_lowercase());
            events
                .push((format!("{:?} {} {demands:?}", touch.kind, touch.size), Some(own.objects.place(touch.address))));
        }
        events
    };
    (events(0) != events(1)).then_some("there are atomics or barriers, and the accesses around them are not the same")
}

fn orders_memory(side: &Side<'_>) -> bool {
    let layout = side.runnable.program.layout();
    layout.statements[layout.extent(side.runnable.entry)].iter().any(|statement| {
        let operands = statement.operands.to_ascii_lowercase();
        let is_ordering = |demand: &String| !demand.starts_with(|c: char| c.is_ascii_digit());
        matches!(Safeguard::of(&statement.mnemonic, &operands), Some(Safeguard::Barrier | Safeguard::CacheOperation))
            || safeguards::demands(&statement.mnemonic, &operands).iter().any(is_ordering)
    })
}

/// A GPU's waits and barriers make no event, so they have to keep their places among its accesses.
pub(super) fn changed_guards(sides: &[Side<'_>; 2]) -> Option<String> {
    let guards = |side: &Side<'_>| {
        let layout = side.runnable.program.layout();
        let kept = layout.statements[layout.extent(side.runnable.entry)].iter().filter_map(|statement| {
            let is_access = ["_load", "_store", "_atomic", "ds_"].iter().any(|part| statement.mnemonic.contains(part));
            let guard =
                Safeguard::of(&statement.mnemonic, &statement.operands).filter(|it| *it != Safeguard::HazardNop);
            guard.map(|_| statement.to_string()).or(is_access.then(|| statement.mnemonic.clone()))
        });
        kept.collect::<Vec<_>>()
    };
    let has_atomics = |side: &Side<'_>| guards(side).iter().any(|kept| kept.contains("_atomic"));
    let is_ordered = sides.iter().any(|side| orders_memory(side) || has_atomics(side));
    (is_ordered && guards(&sides[0]) != guards(&sides[1]))
        .then(|| "the waits, barriers or cache operations change".to_owned())
}
