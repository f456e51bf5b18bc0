//! Finds the asm's copies of the IR's comments, and makes each a statement that runs.

use lanestep_target::inline_asm::{Presence, Statement};

use super::comment::{Pattern, words};
use super::{Binder, Remark, Remarks};
use crate::asm::has_code;
use crate::{Diagnostic, SourceLine};

/// The words of the comments that llc puts around inline asm.
const OPENERS: [&str; 3] = ["ASMSTART", "APP", "InlineAsm Start"];
const CLOSERS: [&str; 3] = ["ASMEND", "NO_APP", "InlineAsm End"];

/// The words of a comment, and the index of the line that is to run it.
type Found = (String, usize);

/// Rewrites the line of each comment in `lines` that stands for one of the IR's `statements`.
///
/// # Errors
/// If the asm does not show where the operands of one are.
pub fn find_remarks(
    binder: &dyn Binder,
    statements: &[Statement],
    lines: &mut [SourceLine],
) -> Result<Remarks, Diagnostic> {
    let mut patterns: Vec<Pattern> = statements.iter().filter_map(|it| Pattern::of(binder, it)).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    patterns.retain(|pattern| seen.insert(pattern.identity()));
    let (comments, is_marked) = comments(binder, lines);
    let is_required = |pattern: &Pattern| pattern.presence() == Presence::Required;
    let mut remarks = Remarks::default();
    for (words, at) in comments {
        let alike = patterns.iter().filter(|pattern| is_marked || is_required(pattern));
        let mut alike: Vec<_> = alike.filter_map(|pattern| Some((pattern, pattern.fillings(&words)?))).collect();
        // With one that is not followed among them, there is no telling whose clobbers these are.
        let is_unclear = alike.iter().any(|(pattern, _)| pattern.presence() == Presence::Ignored);
        alike.retain(|(pattern, _)| !is_unclear || is_required(pattern));
        let readings: Vec<_> = alike.iter().filter_map(|(pattern, fillings)| pattern.read(fillings)).collect();
        if !readings.is_empty() {
            lines[at].text = Remark::MNEMONIC.to_owned();
            remarks.insert(lines[at].number, Remark { readings });
        } else if is_marked && !alike.is_empty() && !is_unclear {
            let reason = "inline asm whose operands are not where its constraints put them";
            return Err(Diagnostic::unsupported(lines[at].number, reason));
        }
    }
    if !is_marked && remarks.is_empty() && patterns.iter().any(is_required) {
        let problem = Diagnostic::unsupported(0, "inline asm that is a comment, in asm that has none");
        return Err(problem.with_detail("only its comment says which registers its operands are in"));
    }
    Ok(remarks)
}

/// What is between each pair of a compiler's marks, unless that has code; or with no marks, each comment on its own.
fn comments(binder: &dyn Binder, lines: &[SourceLine]) -> (Vec<Found>, bool) {
    let (mut blocks, mut loose, mut is_marked, mut in_comment) = (Vec::new(), Vec::new(), false, false);
    let mut open: Option<Vec<Found>> = None;
    for (at, line) in lines.iter().enumerate() {
        if has_code(&line.text, binder.target().syntax(), &mut in_comment) {
            // After a template that it has not read, llc says again which of ARM's instruction sets it is in.
            open.take_if(|_| !line.text.trim_start().starts_with(".code"));
            continue;
        }
        let words = words(&line.text);
        if OPENERS.contains(&words.as_str()) {
            (open, is_marked) = (Some(Vec::new()), true);
        } else if CLOSERS.contains(&words.as_str()) {
            blocks.extend(open.take().map(|block| {
                let all: Vec<&str> = block.iter().map(|(words, _)| words.as_str()).collect();
                (all.join(" "), block.last().map_or(at, |&(_, last)| last))
            }));
        } else if !words.is_empty() {
            open.as_mut().unwrap_or(&mut loose).push((words, at));
        }
    }
    (if is_marked { blocks } else { loose }, is_marked)
}
