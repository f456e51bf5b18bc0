//! Unified diffs, whole or as copied from a review without their headers.

use crate::directive::split_check_line;

/// The changes to one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FilePatch {
    /// From the `+++` line, without git's `b/`.
    pub path: Option<String>,
    pub hunks: Vec<Hunk>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hunk {
    /// How many lines of the old and of the new file come before it. Without a header that is unknown, and lines may be
    /// missing anywhere.
    pub offsets: Option<[usize; 2]>,
    /// What follows the second `@@`: for a test, usually the enclosing `define`.
    pub heading: String,
    pub lines: Vec<HunkLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HunkLine {
    /// 1-based, in the patch.
    pub line: u32,
    /// The side that alone has this line; `None` for context.
    pub only_in: Option<Side>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

impl HunkLine {
    pub fn is_in(&self, side: Side) -> bool {
        self.only_in.is_none_or(|only| only == side)
    }
}

/// Whether the text has a hunk header, or a CHECK line marked as added or removed.
pub fn is_patch(text: &str) -> bool {
    let changes_a_check = |line: &str| line.strip_prefix(['+', '-']).and_then(split_check_line).is_some();
    text.lines().any(|line| Header::parse(line).is_some() || changes_a_check(line))
}

pub fn parse_patch(text: &str) -> Vec<FilePatch> {
    let text = text.trim_start_matches('\u{feff}');
    let has_headers = text.lines().any(|line| Header::parse(line).is_some());
    let mut files = Vec::new();
    let mut file = FilePatch::default();
    // The lines that the open hunk still has on each side, which tell a removed `-- ` from a mail signature.
    let mut remaining = [0, 0];
    if !has_headers {
        file.hunks.push(Hunk::default());
        remaining = [usize::MAX; 2];
    }
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(header) = Header::parse(line) {
            remaining = header.lengths;
            file.hunks.push(Hunk {
                offsets: Some(header.offsets),
                heading: header.heading.to_owned(),
                lines: Vec::new(),
            });
        } else if let Some(path) = line.strip_prefix("+++ ").filter(|_| has_headers && remaining == [0, 0]) {
            let path = path.split('\t').next().unwrap_or_default().trim();
            let path = Some(path.strip_prefix("b/").unwrap_or(path).to_owned());
            files.push(std::mem::replace(&mut file, FilePatch { path, hunks: Vec::new() }));
        } else if line.starts_with("diff ") && has_headers {
            remaining = [0, 0];
        } else if let Some(hunk) = file.hunks.last_mut().filter(|_| remaining != [0, 0] && !line.starts_with('\\')) {
            let only_in = [('-', Side::Old), ('+', Side::New)]
                .iter()
                .find(|(mark, _)| line.starts_with(*mark))
                .map(|mark| mark.1);
            let line =
                HunkLine { line: number, only_in, text: line.strip_prefix(['-', '+', ' ']).unwrap_or(line).to_owned() };
            for side in [Side::Old, Side::New].into_iter().filter(|&side| line.is_in(side)) {
                remaining[side as usize] = remaining[side as usize].saturating_sub(1);
            }
            hunk.lines.push(line);
        }
    }
    files.push(file);
    files.retain(|file| !file.hunks.is_empty());
    files
}

struct Header<'a> {
    offsets: [usize; 2],
    lengths: [usize; 2],
    heading: &'a str,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (ranges, heading) = line.strip_prefix("@@ -")?.split_once(" @@")?;
        let range = |text: &str| {
            let (start, length) = text.split_once(',').unwrap_or((text, "1"));
            let (start, length) = (start.parse::<usize>().ok()?, length.parse::<usize>().ok()?);
            // An empty range names the line before it.
            Some((start.saturating_sub(usize::from(length > 0)), length))
        };
        let (old, new) = ranges.split_once(" +")?;
        let (old, new) = (range(old)?, range(new)?);
        Some(Header { offsets: [old.0, new.0], lengths: [old.1, new.1], heading: heading.trim() })
    }
}

impl FilePatch {
    /// The old and the new file, given either of them. `None` if the text is neither.
    pub fn recover(&self, text: &str) -> Option<[String; 2]> {
        // Context alone can fit both ways, so try first the side that has more to prove.
        let count =
            |side| self.hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.only_in == Some(side)).count();
        let forwards = || Some([text.to_owned(), self.rewrite(text, Side::Old, Side::New)?]);
        let backwards = || Some([self.rewrite(text, Side::New, Side::Old)?, text.to_owned()]);
        if count(Side::New) > count(Side::Old) { backwards().or_else(forwards) } else { forwards().or_else(backwards) }
    }

    fn rewrite(&self, text: &str, from: Side, to: Side) -> Option<String> {
        let lines: Vec<&str> = text.lines().collect();
        let mut rewritten = Vec::new();
        let mut done = 0;
        for hunk in &self.hunks {
            let side = |side| hunk.lines.iter().filter(move |line| line.is_in(side)).map(|line| line.text.as_str());
            let start = hunk.offsets?[from as usize];
            let end = start.checked_add(side(from).count())?;
            if !lines.get(start..end)?.iter().map(|line| line.trim_end()).eq(side(from).map(str::trim_end)) {
                return None;
            }
            rewritten.extend(lines.get(done..start)?);
            rewritten.extend(side(to));
            done = end;
        }
        rewritten.extend(&lines[done..]);
        Some(rewritten.join("\n") + "\n")
    }
}
