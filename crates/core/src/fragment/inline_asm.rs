//! An inline asm statement from C, or only its strings.

use super::Fragment;
use crate::Message;

/// `None` if the text is neither. Instructions that name their registers are read; placeholders get a message.
pub(super) fn read(text: &str) -> Option<Fragment> {
    let start = text.trim_start();
    let keyword = start.split(|c: char| !c.is_ascii_alphabetic() && c != '_').next()?;
    let is_statement = keyword.trim_matches('_') == "asm" && start.split('"').next()?.contains('(');
    let is_string = start.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    if !is_statement && is_string.is_none_or(|(_, after)| after.starts_with(':')) {
        return None;
    }
    let lines = template(text);
    let placeholder = lines.iter().zip(1..).find(|(line, _)| has_placeholder(line));
    let Some((_, line)) = placeholder else {
        return Some(Fragment { text: lines.join("\n") + "\n", ..Fragment::default() });
    };
    Some(Fragment { notes: vec![Message::error(NEEDS_OPERANDS).at_line(line)], ..Fragment::default() })
}

pub(crate) const NEEDS_OPERANDS: &str = "this is inline asm, whose operands a compiler fills in: write registers in \
    place of `%0` and its kin, or paste the compiler's asm";

/// Whether a line has `%0`, `%q0`, `%[name]` or `%P[name]`. x86's `%r8` and `%k1` are registers.
pub(crate) fn has_placeholder(line: &str) -> bool {
    // After a number or a name, `%` is the remainder.
    let starts_operand = |&(at, _): &(usize, &str)| !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')');
    line.match_indices('%').filter(starts_operand).any(|(at, _)| {
        let after = &line[at + 1..];
        let operand = after.strip_prefix(|c| "qPefyHQRacwx".contains(c)).unwrap_or(after);
        operand.starts_with(|c: char| c.is_ascii_digit() || c == '[')
    })
}

/// For each line of the text, what its strings hold of the template.
fn template(text: &str) -> Vec<String> {
    let (mut lines, mut is_past_template) = (Vec::new(), false);
    // The rest of an instruction that is split over two strings belongs with its start.
    let mut open: Option<usize> = None;
    for line in text.lines() {
        lines.push(String::new());
        let (mut chars, mut in_string) = (line.chars().peekable(), false);
        while let Some(c) = chars.next().filter(|_| !is_past_template) {
            let added = match (c, in_string) {
                ('"', _) => {
                    in_string = !in_string;
                    continue;
                }
                ('/', false) if matches!(chars.peek(), Some('/' | '*')) => break,
                (_, false) => {
                    is_past_template = c == ':';
                    continue;
                }
                ('\\', true) => match chars.next() {
                    Some('n') => {
                        open = None;
                        continue;
                    }
                    Some('t') => ' ',
                    other => other.unwrap_or(' '),
                },
                (_, true) => c,
            };
            if open.is_none() && added == ' ' {
                continue;
            }
            let at = *open.get_or_insert_with(|| {
                let last = lines.len() - 1;
                let separator = if lines[last].is_empty() { "" } else { "\n" };
                lines[last].push_str(separator);
                last
            });
            lines[at].push(added);
        }
    }
    lines
}
