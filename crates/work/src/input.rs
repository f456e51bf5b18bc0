//! A function's input: a start state or a preset, and over it the values that the user typed, as typed.

use lanestep_core::view::LaneFormat;
use lanestep_core::{Case, Edit, Preset, StartState};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    /// A link's or a mismatch's state; without one, the preset's.
    pub start: Option<StartState>,
    pub preset: Preset,
    /// One for each field, in the order of typing. One that does not fit the function is kept, and not used.
    pub entries: Vec<Entry>,
    /// The entries that a preset or a mismatch's input has replaced.
    pub earlier: Vec<Entry>,
    /// What was typed in [`Field::Preconditions`]. It belongs to the case, so no preset or mismatch replaces it.
    pub preconditions: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub field: Field,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    /// An argument or, in bare asm, a register.
    Argument(String),
    /// An argument by its index, as an embed gives it.
    Position(usize),
    /// The elements of a region from the `first` on.
    Memory {
        address: String,
        format: LaneFormat,
        first: u32,
    },
    GroupSize,
    Groups,
    ActiveLanes,
    Preconditions,
}

fn enter(entries: &mut Vec<Entry>, entry: Entry) {
    entries.retain(|old| old.field != entry.field);
    entries.push(entry);
}

impl Input {
    pub(crate) fn enter(&mut self, entry: Entry) {
        match entry.field {
            Field::Preconditions => self.preconditions = entry.text,
            _ => enter(&mut self.entries, entry),
        }
    }

    pub(crate) fn begin_again(&mut self, start: Option<StartState>, preset: Preset) {
        (self.start, self.preset) = (start, preset);
        self.entries.drain(..).for_each(|entry| enter(&mut self.earlier, entry));
    }

    /// Where a field has been typed in since, the two values change places.
    pub(crate) fn recall(&mut self) {
        for entry in std::mem::take(&mut self.earlier) {
            self.earlier.extend(self.entries.iter().find(|newer| newer.field == entry.field).cloned());
            self.enter(entry);
        }
    }

    /// The typed values, a line each.
    pub(crate) fn listed(&self, function: &str) -> String {
        let line = |Entry { field, text }: &Entry| {
            let name = match field {
                Field::Argument(name) => name.clone(),
                Field::Position(index) => format!("argument {}", index + 1),
                Field::Memory { address, first, .. } => format!("memory at {address}, from element {first}"),
                Field::GroupSize => "workgroup size".to_owned(),
                Field::Groups => "workgroups".to_owned(),
                Field::ActiveLanes => "lanes on".to_owned(),
                Field::Preconditions => "preconditions".to_owned(),
            };
            format!("@{function}: {name} = {text}\n")
        };
        let stated = Entry { field: Field::Preconditions, text: self.preconditions.clone() };
        self.earlier
            .iter()
            .chain(&self.entries)
            .chain(Some(&stated).filter(|it| !it.text.is_empty()))
            .map(line)
            .collect()
    }

    /// What was typed in a field, unless that was an array and memory has been edited since.
    pub fn typed(&self, field: &Field) -> Option<&str> {
        if *field == Field::Preconditions {
            return Some(&self.preconditions);
        }
        let at = self.entries.iter().position(|entry| entry.field == *field)?;
        let is_contents = |entry: &Entry| matches!(entry.field, Field::Memory { .. }) || entry.text.contains('[');
        let is_memory = |entry: &Entry| matches!(entry.field, Field::Memory { .. });
        let (entry, later) = (&self.entries[at], &self.entries[at + 1..]);
        let is_outdated =
            is_contents(entry) && later.iter().any(|later| is_contents(later) && is_memory(later) != is_memory(entry));
        (!is_outdated).then_some(&entry.text)
    }
}

impl Entry {
    pub(crate) fn apply(&self, case: &Case, state: &StartState) -> Result<StartState, String> {
        let text = self.text.clone();
        let grid = || match &state.grid {
            Some(grid) => (grid.group_size, grid.groups),
            None => ([case.describe(state).wave_size, 1, 1], [1; 3]),
        };
        let edit = match &self.field {
            Field::Argument(name) => Edit::Argument { name: name.clone(), text },
            Field::Position(index) => {
                let arguments = case.describe(state).arguments;
                let too_many = || format!("there is no argument {}, since there are {}", index + 1, arguments.len());
                Edit::Argument { name: arguments.get(*index).ok_or_else(too_many)?.name.clone(), text }
            }
            Field::Memory { address, format, first } => {
                Edit::Memory { address: address.clone(), format: *format, index: *first, text }
            }
            Field::GroupSize => Edit::Grid { group_size: dimensions(&text)?, groups: grid().1 },
            Field::Groups => Edit::Grid { group_size: grid().0, groups: dimensions(&text)? },
            Field::ActiveLanes => Edit::ActiveLanes(text),
            Field::Preconditions => return Ok(state.clone()),
        };
        case.edit(state, &edit).map_err(|why| why.text)
    }
}

fn dimensions(text: &str) -> Result<[u32; 3], String> {
    let words = text.split([',', 'x', '×', ' ']).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Result<Vec<u32>, _>>() {
        Ok(sizes) if (1..=3).contains(&sizes.len()) => Ok([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1))),
        _ => Err("give one to three whole numbers".to_owned()),
    }
}
