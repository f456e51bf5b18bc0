//! Tests that `split-file` cuts into several files, each after a line such as `;--- a.ll`.

use std::ops::RangeInclusive;

use crate::script::{commands, keyword};

/// One of the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub name: String,
    /// Without the line that names it.
    pub lines: RangeInclusive<u32>,
    /// The last line before the first part.
    preamble_end: u32,
}

/// Empty unless a RUN command calls `split-file`: without one, such lines are only comments.
pub fn parts(text: &str) -> Vec<Part> {
    let splits = |command: &str| command.split_whitespace().any(|word| word == "split-file");
    if !text.contains("split-file") || !commands(text).iter().any(|(_, command)| splits(command)) {
        return Vec::new();
    }
    let markers: Vec<(u32, &str)> =
        (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, marked_name(line)?))).collect();
    let ends = markers.iter().skip(1).map(|(number, _)| number - 1).chain([text.lines().count() as u32]);
    let part = |(&(number, name), end): (&(u32, &str), u32)| Part {
        name: name.to_owned(),
        lines: number + 1..=end,
        preamble_end: markers[0].0 - 1,
    };
    markers.iter().zip(ends).map(part).collect()
}

fn marked_name(line: &str) -> Option<&str> {
    let after_comment_sign = line.strip_prefix("//").or(line.get(1..))?;
    after_comment_sign.strip_prefix("--- ").map(str::trim).filter(|name| !name.is_empty())
}

impl Part {
    /// Whether a RUN command's path, such as `%t/a.ll`, means this file.
    pub fn is_at(&self, path: &str) -> bool {
        path.strip_suffix(&self.name).is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
    }

    /// The test with only this part, the preamble's comments and lit's commands left, each on its own line number.
    pub fn alone(&self, text: &str) -> String {
        let mut alone = String::new();
        for (number, line) in (1..).zip(text.lines()) {
            if self.lines.contains(&number) || number <= self.preamble_end && line.starts_with(';') {
                alone.push_str(line);
            } else if let Some((keyword, rest)) = keyword(line) {
                alone.extend(["; ", keyword, rest]);
            }
            alone.push('\n');
        }
        alone
    }
}
