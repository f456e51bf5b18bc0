//! What another thread could tell apart. No IR says which order is needed, so any change is a doubt.

use lanestep_machine::asm::Statement;
use lanestep_machine::spelling::{Demand, Safeguard};
use lanestep_machine::{Touch, TouchKind};
use lanestep_target::{Address, Space, address};

use super::outside::{Outside, Side};
use crate::diff::safeguards;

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
            let is_private = |at: Address| {
                own.objects.is_constant(at)
                    || at.space == Space::Global && address::in_map(at.offset) < address::ASM_DATA
            };
            let Some((moment, touch)) = outside.accesses.get(index).filter(|(_, it)| !is_private(it.address)) else {
                continue;
            };
            let statement = &statements[moment.instruction as usize];
            let demands = safeguards::demands(own.runnable, statement);
            events
                .push((format!("{:?} {} {demands:?}", touch.kind, touch.size), Some(own.objects.place(touch.address))));
        }
        events
    };
    (events(0) != events(1)).then_some("there are atomics or barriers, and the accesses around them are not the same")
}

fn own_statements<'a>(side: &Side<'a>) -> &'a [Statement] {
    let layout = side.runnable.program.layout();
    &layout.statements[layout.extent(side.runnable.entry)]
}

fn orders_memory(side: &Side<'_>) -> bool {
    own_statements(side).iter().any(|statement| {
        matches!(safeguards::of(side.runnable, statement), Some(Safeguard::Barrier | Safeguard::CacheOperation))
            || safeguards::demands(side.runnable, statement).iter().any(|it| matches!(it, Demand::Ordering(_)))
    })
}

/// A GPU's waits and barriers make no event, so they have to keep their places among its accesses.
pub(super) fn changed_guards(sides: &[Side<'_>; 2]) -> Option<String> {
    let set = sides[0].runnable.instruction_set();
    let guards = |side: &Side<'_>| {
        let kept = own_statements(side).iter().filter_map(|statement| {
            let is_access = set.platform().has_waves && set.accesses_memory(&statement.mnemonic, &statement.operands);
            let guard = safeguards::of(side.runnable, statement).filter(|it| *it != Safeguard::HazardNop);
            guard.map(|_| statement.to_string()).or(is_access.then(|| statement.mnemonic.clone()))
        });
        kept.collect::<Vec<_>>()
    };
    let has_atomics = |side| own_statements(side).iter().any(|statement| set.is_atomic(&statement.mnemonic));
    let is_ordered = sides.iter().any(|side| orders_memory(side) || has_atomics(side));
    (is_ordered && guards(&sides[0]) != guards(&sides[1]))
        .then(|| "the waits, barriers or cache operations change".to_owned())
}
