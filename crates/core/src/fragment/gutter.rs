//! Takes the line numbers off the side of a paste, with its heading and its marks for elided lines.

use super::Line;

pub(super) fn lines(text: &str) -> Vec<Line> {
    let numbers: Vec<_> = text.lines().map(line_number).collect();
    let numbered = numbers.iter().flatten().count();
    let written = text.lines().filter(|line| !line.trim().is_empty() && !is_elision(line)).count();
    // Asm has numeric labels and IR numbered blocks, but neither on most of its lines.
    let is_label = |(line, number): (&str, &Option<(u32, usize)>)| {
        number.is_some_and(|(number, width)| number < 10 && line[..width].trim() == format!("{number}:"))
    };
    // A heading has no number, and each number may have been pasted on a line of its own.
    let has_gutter = 2 * numbered + usize::from(numbered > 2) >= written
        && text.lines().zip(&numbers).filter(|&pair| is_label(pair)).count() < numbered
        || numbered == written && numbered > 1 && text.contains('%');
    let heading = numbers.iter().position(Option::is_some).filter(|_| has_gutter).unwrap_or(0);
    let line = |(index, text): (usize, &str)| {
        let (number, width) = numbers[index].filter(|_| has_gutter).unzip();
        let text = match width {
            _ if index < heading || is_elision(text) => String::new(),
            Some(width) => " ".repeat(width) + &text[width..],
            None => text.to_owned(),
        };
        Line { at: index as u32 + 1, number, text }
    };
    text.lines().enumerate().map(line).collect()
}

fn is_elision(line: &str) -> bool {
    matches!(line.trim(), "..." | "…" | "[...]" | "[…]" | "--" | "⋮") || line.trim().starts_with("[all")
}

/// The number that a line starts with, as in `12 `, `12 | `, `12:` and grep's `test.ll:12:`, and the width of all that.
fn line_number(line: &str) -> Option<(u32, usize)> {
    let in_file =
        [".ll:", ".ll-", ".s:"].iter().find_map(|end| line.split_once(end).filter(|(path, _)| !path.contains(' ')));
    let digits = in_file.map_or(line.trim_start(), |(_, rest)| rest);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok().filter(|&number| number < u32::MAX)?;
    let after_rule = rest.strip_prefix([':', '-']).or(rest.trim_start().strip_prefix(['|', '│']));
    let rest = after_rule.or((rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest))?;
    Some((number, line.len() - rest.len()))
}
