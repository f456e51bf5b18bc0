//! Where each function lies in a test, found without parsing its IR.

use std::ops::RangeInclusive;

#[derive(Debug)]
pub(crate) struct Function {
    pub name: String,
    /// From `define` to the closing brace, 1-based.
    pub lines: RangeInclusive<u32>,
    /// Its code may then end in anything.
    pub has_unreachable: bool,
}

pub(crate) fn functions(text: &str) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    let mut open = false;
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if code.strip_prefix("define").is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace)) {
            functions.push(Function { name: String::new(), lines: number..=number, has_unreachable: false });
            open = true;
        }
        if let Some(function) = functions.last_mut().filter(|_| open) {
            function.lines = *function.lines.start()..=number;
            let code = code.split(';').next().unwrap_or_default().trim_end();
            if function.name.is_empty() {
                function.name = code.split_once('@').map(|(_, rest)| symbol(rest)).unwrap_or_default().to_owned();
            }
            function.has_unreachable |= code.split([' ', '\t', ',']).any(|word| word == "unreachable");
            open = !(code == "}" || (number == *function.lines.start() && code.ends_with('}')));
        }
    }
    functions
}

/// The quoted or bare symbol that the text starts with.
pub(crate) fn symbol(text: &str) -> &str {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => text.split(|c: char| !is_symbol_part(c)).next(),
    }
    .unwrap_or_default()
}

pub(crate) fn is_symbol_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$-".contains(c)
}
