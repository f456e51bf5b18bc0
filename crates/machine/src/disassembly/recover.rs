//! Works out what a listing leaves out: whether code is in the compact state, and the addresses of its lines.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Disassembly, Entry, ListingRules, Reference};

impl Disassembly {
    /// The runs of entries from one symbol to the next, while they are still in the order of the text.
    fn runs(&self) -> Vec<Range<usize>> {
        let starts: FxHashSet<_> = self.symbols.iter().map(|symbol| (symbol.section, symbol.address)).collect();
        let goes_on = |a: &Entry, b: &Entry| a.section == b.section && !starts.contains(&(b.section, b.address));
        let mut end = 0;
        let range = |run: &[Entry]| {
            end += run.len();
            end - run.len()..end
        };
        self.entries.chunk_by(goes_on).map(range).collect()
    }

    /// Where neither its encodings nor its instructions say, a function is in the state of the one before.
    pub(super) fn find_states(&mut self) {
        let (runs, has_states) = (self.runs(), self.rules.facts().state_directives.is_some());
        let shown = |run: &Range<usize>| {
            let entries = &self.entries[run.clone()];
            entries.iter().find_map(|entry| entry.is_compact).or_else(|| self.rules.shown_state(entries))
        };
        let states: Vec<Option<bool>> = runs.iter().map(shown).collect();
        let mut state = states.iter().copied().flatten().next();
        for (run, own) in runs.into_iter().zip(states) {
            state = own.or(state);
            self.entries[run]
                .iter_mut()
                .for_each(|entry| entry.is_compact = entry.is_compact.or(state).filter(|_| has_states));
        }
    }

    /// Adds up the sizes of the instructions from each function's start, which notes such as `1c <sum+0x4>` give away.
    /// The same notes then test the sum. Before this, each address is an entry's index.
    pub(super) fn recover_addresses(&mut self) {
        let rules = self.rules;
        let notes = self.entries.iter().filter_map(|entry| Some((entry.section, entry.note.as_ref()?)));
        let mut starts: FxHashMap<(usize, String), u64> = FxHashMap::default();
        for (section, note) in notes {
            let start = note.address.and_then(|address| address.checked_add_signed(-note.offset));
            // In an object file, a call's note may give 0 for any function.
            if let Some(start) = start.filter(|start| *start != 0 || note.offset != 0) {
                starts.entry((section, note.name.clone())).or_insert(start);
            }
        }
        let names: FxHashMap<u64, String> = self.symbols.iter().map(|it| (it.address, it.name.clone())).collect();
        let mut end = 0u64;
        for run in self.runs() {
            let entries = &mut self.entries[run.clone()];
            let section = entries[0].section;
            let own_note = || entries.iter().find_map(|it| it.note.as_ref().filter(|note| note.offset != 0));
            let name = names.get(&(run.start as u64)).or_else(|| Some(&own_note()?.name)).cloned().unwrap_or_default();
            let known = starts.get(&(section, name.clone())).copied();
            let mut candidates = vec![known.unwrap_or(end.next_multiple_of(4))];
            candidates.extend(known.is_none().then_some(candidates[0] + 2));
            let shown = entries.iter().find_map(|entry| entry.is_compact);
            let states = shown.map_or(vec![None, Some(true)], |state| vec![Some(state)]);
            let mut tries = candidates.iter().flat_map(|start| states.iter().map(move |state| (*start, *state)));
            let is_placed = known.is_some() || names.contains_key(&(run.start as u64));
            let fits = tries.any(|(start, state)| {
                end = lay_out(entries, start, state, rules);
                is_placed && agrees_with_notes(entries, &name, start, rules)
            });
            let depends = |entry: &&mut Entry| rules.reference(entry, 0).is_some() || entry.operands().contains(&"pc");
            let is_whole = names.contains_key(&(run.start as u64));
            for entry in
                entries.iter_mut().filter(|_| !fits || !is_whole || !rules.facts().has_evident_sizes).filter(depends)
            {
                if !matches!(rules.reference(entry, 0), Some(Reference::Call(_))) {
                    entry.doubt = Some("the lines have no addresses, and they cannot be worked out".to_owned());
                }
            }
            if !fits {
                end = lay_out(entries, candidates[0], shown, rules);
            }
        }
        for symbol in &mut self.symbols {
            symbol.address = self.entries.get(symbol.address as usize).map_or(u64::MAX, |entry| entry.address);
        }
    }
}

/// Gives the address after the last entry.
fn lay_out(entries: &mut [Entry], mut address: u64, is_compact: Option<bool>, rules: &dyn ListingRules) -> u64 {
    for entry in entries {
        (entry.address, entry.is_compact) = (address, is_compact);
        address += match entry.bytes.len() {
            0 => rules.size(entry),
            size => size as u64,
        };
    }
    address
}

/// Whether each note about this function leads to one of its lines, and to where its instruction would.
fn agrees_with_notes(entries: &[Entry], name: &str, start: u64, rules: &dyn ListingRules) -> bool {
    entries.iter().all(|entry| {
        let Some(note) = entry.note.as_ref().filter(|note| note.name == name) else { return true };
        let noted = start.wrapping_add_signed(note.offset);
        let is_listed = entries.binary_search_by_key(&noted, |entry| entry.address).is_ok();
        let computed = match rules.reference(entry, 0) {
            Some(Reference::Literal(address, _) | Reference::Address(address)) => Some(address),
            _ => entry.distance.map(|distance| rules.pc(entry).wrapping_add_signed(distance)),
        };
        is_listed && computed.is_none_or(|computed| computed == noted)
    })
}
