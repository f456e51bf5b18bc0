//! What to call an address.

use std::collections::BTreeMap;

use lanestep_target::{Address, Space, address};

/// An address this far from a name is no longer called after it.
const NAME_REACH: u64 = 1 << 16;

/// Names for addresses: the arguments and globals that lead there.
#[derive(Default)]
pub(crate) struct Names(BTreeMap<Address, String>);

impl Names {
    pub fn add(&mut self, address: Address, name: impl FnOnce() -> String) {
        self.0.entry(address).or_insert_with(name);
    }

    /// Such as `%out + 8`.
    pub fn of(&self, at: Address) -> String {
        let distance = |base: &Address| (base.space == at.space).then(|| at.offset.abs_diff(base.offset));
        let below = self.0.range(..=at).next_back().filter(|(base, _)| distance(base).is_some_and(|d| d < NAME_REACH));
        let above = self.0.range(at..).next().filter(|(base, _)| distance(base).is_some_and(|d| d < 256));
        let in_map = address::in_map(at.offset);
        match (below, above, at.space) {
            (Some((base, name)), ..) if *base == at => name.clone(),
            (Some((base, name)), None, _) => format!("{name} + {}", at.offset - base.offset),
            (Some((base, name)), Some((next, _)), _) if distance(base) <= Some(16 * (next.offset - at.offset)) => {
                format!("{name} + {}", at.offset - base.offset)
            }
            (_, Some((base, name)), _) => format!("{name} - {}", base.offset - at.offset),
            (.., Space::Global) if (address::CODE..address::GOT).contains(&in_map) => "constants".to_owned(),
            (.., Space::Global) if (address::GOT..address::FUNCTIONS).contains(&in_map) => "GOT".to_owned(),
            _ => at.to_string(),
        }
    }

    pub fn starts_at(&self, address: Address) -> bool {
        self.0.contains_key(&address)
    }
}
