//! From a patch to the asm that it changes, by hunk and by CHECK prefix.

use std::collections::BTreeMap;

use lanestep_lit::{FilePatch, Hunk, HunkLine, Side, parse_patch};
use serde::{Deserialize, Serialize};

use crate::document::clean;
use crate::fragment::instruction_text;
use crate::{TargetChoice, TargetOption};

/// The unchanged lines that a diff shows on each side of a change.
const CONTEXT: usize = 3;

/// The part of a patch that is about one file.
pub struct PatchedFile(FilePatch);

/// The changes under one CHECK prefix: in one hunk or, where the patch has no headers, in all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The patched file; empty if the patch does not say.
    pub file: String,
    /// The prefix, and where the change is.
    pub subject: String,
    /// The first changed line of the patch.
    pub line: u32,
    /// The target to run on.
    pub target: TargetChoice,
    /// The target's name, while it is a guess.
    pub(super) guess: Option<String>,
    /// Each a run of lines that follow one another.
    pub(super) hunks: Vec<Vec<Row>>,
}

/// A CHECK line of a patch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Row {
    pub line: u32,
    /// Whether the old and the new side have it.
    pub sides: [bool; 2],
    /// `None` for a pattern.
    pub asm: Option<String>,
}

impl Row {
    pub fn is_changed(&self) -> bool {
        self.sides != [true, true]
    }
}

impl Change {
    /// Names the target, in place of the guess.
    pub fn set_target(&mut self, target: &TargetOption) {
        (self.target, self.guess) = (target.choice.clone(), None);
    }
}

/// The files that a patch changes.
pub fn patched_files(patch: &str) -> Vec<PatchedFile> {
    parse_patch(&clean(patch)).into_iter().map(PatchedFile).collect()
}

/// Every change to asm in a patch, read without the files.
pub fn hunk_changes(patch: &str) -> Vec<Change> {
    patched_files(patch).iter().flat_map(PatchedFile::hunk_changes).collect()
}

impl PatchedFile {
    /// Its path, if the patch says.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// The whole old and new file, given either. `None` if the patch fits the text neither way.
    pub fn recover(&self, text: &str) -> Option<[String; 2]> {
        self.0.recover(&clean(text))
    }

    /// Its changes to asm.
    pub fn hunk_changes(&self) -> Vec<Change> {
        let mut asm_by_prefix: BTreeMap<&str, String> = BTreeMap::new();
        for (prefix, asm) in
            self.0.hunks.iter().flat_map(|hunk| &hunk.lines).filter_map(|line| instruction_text(&line.text))
        {
            asm_by_prefix.entry(prefix).or_default().push_str(&format!("\n{}\n", asm.unwrap_or_default()));
        }
        let guesses: BTreeMap<_, _> =
            asm_by_prefix.iter().map(|(&prefix, asm)| (prefix, lanestep_isa::guess_target(prefix, asm))).collect();
        let mut changes = Vec::new();
        for hunk in &self.0.hunks {
            for (prefix, hunks) in rows_by_prefix(hunk) {
                let Some(first) = hunks.iter().flatten().find(|row| row.is_changed()) else { continue };
                let lanestep_target::Guess { label: name, flags } = guesses[prefix].clone();
                changes.push(Change {
                    file: self.path().unwrap_or_default().to_owned(),
                    subject: subject(prefix, hunk),
                    line: first.line,
                    target: TargetChoice::Flags(flags),
                    guess: Some(name),
                    hunks,
                });
            }
        }
        changes.sort_by_key(|change| change.line);
        changes
    }
}

fn subject(prefix: &str, hunk: &Hunk) -> String {
    let function = hunk.heading.split_once('@').and_then(|(_, rest)| rest.split('(').next());
    let near = function.map(|name| format!(", after the start of @{name}")).unwrap_or_default();
    hunk.offsets
        .map_or_else(|| prefix.to_owned(), |[_, new]| format!("{prefix}, from line {}{near}", new.saturating_add(1)))
}

fn rows_by_prefix(hunk: &Hunk) -> BTreeMap<&str, Vec<Vec<Row>>> {
    let mut by_prefix: BTreeMap<&str, Vec<Vec<Row>>> = BTreeMap::new();
    for piece in if hunk.offsets.is_some() { vec![&hunk.lines[..]] } else { lost_hunks(&hunk.lines) } {
        let mut rows: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
        for line in piece {
            if let Some((prefix, asm)) = instruction_text(&line.text) {
                let sides = [Side::Old, Side::New].map(|side| line.is_in(side));
                rows.entry(prefix).or_default().push(Row { line: line.line, sides, asm });
            }
        }
        rows.into_iter().for_each(|(prefix, rows)| by_prefix.entry(prefix).or_default().push(rows));
    }
    by_prefix
}

/// Without headers, only lines within the usual context of a change are known to follow one another.
fn lost_hunks(lines: &[HunkLine]) -> Vec<&[HunkLine]> {
    let changed: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].only_in.is_some()).collect();
    let groups = changed.chunk_by(|before, after| after - before <= 2 * CONTEXT);
    groups
        .map(|group| &lines[group[0].saturating_sub(CONTEXT)..lines.len().min(group[group.len() - 1] + CONTEXT + 1)])
        .collect()
}
