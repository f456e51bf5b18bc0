//! Works out what a listing leaves out: whether code is ARM or Thumb, and the addresses of its lines.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Disassembly, Entry, Reference, ThumbSize, arm};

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

    /// Where encodings do not say, a function is Thumb if any of its instructions is, and ARM if one takes four bytes
    /// that would take two in Thumb. Failing that, it is as the function before.
    pub(super) fn find_states(&mut self) {
        let (runs, is_gpu) = (self.runs(), self.is_gpu);
        let shown = |run: &Range<usize>| {
            let entries = &self.entries[run.clone()];
            let step = |pair: &[Entry]| pair[1].address.wrapping_sub(pair[0].address);
            let sized = || entries.windows(2).filter(|pair| pair[0].is_code());
            let is_thumb = entries.iter().any(arm::is_only_thumb) || sized().any(|pair| step(pair) == 2);
            let is_arm = entries.iter().any(arm::is_only_arm)
                || sized().any(|pair| step(pair) == 4 && arm::is_narrow_in_thumb(&pair[0]));
            entries.iter().find_map(|entry| entry.is_thumb).or((is_thumb || is_arm).then_some(is_thumb))
        };
        let states: Vec<Option<bool>> = runs.iter().map(shown).collect();
        let mut state = states.iter().copied().flatten().next();
        for (run, own) in runs.into_iter().zip(states) {
            state = own.or(state);
            self.entries[run]
                .iter_mut()
                .for_each(|entry| entry.is_thumb = entry.is_thumb.or(state).filter(|_| !is_gpu));
        }
    }

    /// Adds up the sizes of the instructions from each function's start, which notes such as `1c <sum+0x4>` give away.
    /// The same notes then test the sum. Before this, each address is an entry's index.
    pub(super) fn recover_addresses(&mut self, thumb_size: ThumbSize<'_>) {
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
            let shown = entries.iter().find_map(|entry| entry.is_thumb);
            let states = shown.map_or(vec![None, Some(true)], |state| vec![Some(state)]);
            let mut tries = candidates.iter().flat_map(|start| states.iter().map(move |state| (*start, *state)));
            let is_placed = known.is_some() || names.contains_key(&(run.start as u64));
            let fits = tries.any(|(start, state)| {
                end = lay_out(entries, start, state, thumb_size);
                is_placed && agrees_with_notes(entries, &name, start)
            });
            let depends = |entry: &&mut Entry| arm::reference(entry, 0).is_some() || entry.operands().contains(&"pc");
            let is_whole = names.contains_key(&(run.start as u64));
            for entry in entries.iter_mut().filter(|_| !fits || !is_whole || self.is_gpu).filter(depends) {
                if !matches!(arm::reference(entry, 0), Some(Reference::Call(_))) {
                    entry.doubt = Some("the lines have no addresses, and they cannot be worked out".to_owned());
                }
            }
            if !fits {
                end = lay_out(entries, candidates[0], shown, thumb_size);
            }
        }
        for symbol in &mut self.symbols {
            symbol.address = self.entries.get(symbol.address as usize).map_or(u64::MAX, |entry| entry.address);
        }
    }
}

/// Gives the address after the last entry.
fn lay_out(entries: &mut [Entry], mut address: u64, is_thumb: Option<bool>, thumb_size: ThumbSize<'_>) -> u64 {
    for entry in entries {
        (entry.address, entry.is_thumb) = (address, is_thumb);
        address += match entry.bytes.len() {
            0 if is_thumb == Some(true) => arm::size_in_thumb(entry, thumb_size),
            0 => 4,
            size => size as u64,
        };
    }
    address
}

/// Whether each note about this function leads to one of its lines, and to where its instruction would.
fn agrees_with_notes(entries: &[Entry], name: &str, start: u64) -> bool {
    entries.iter().all(|entry| {
        let Some(note) = entry.note.as_ref().filter(|note| note.name == name) else { return true };
        let noted = start.wrapping_add_signed(note.offset);
        let is_listed = entries.binary_search_by_key(&noted, |entry| entry.address).is_ok();
        let computed = match arm::reference(entry, 0) {
            Some(Reference::Literal(address, _) | Reference::Address(address)) => Some(address),
            _ => entry.distance.map(|distance| arm::pc(entry).wrapping_add_signed(distance)),
        };
        is_listed && computed.is_none_or(|computed| computed == noted)
    })
}
