//! One CHECK pattern: text, `{{regexes}}` and `[[variables]]`.

use std::collections::HashMap;
use std::ops::Range;

use super::Miss;
use super::input::collapse_blanks;
use super::numeric::{self, Format, Numbers};
use super::regex::Regex;
use crate::directive::{Directive, Kind};
use crate::options::CheckOptions;

#[derive(Clone, Default)]
pub(super) struct Variables {
    strings: HashMap<String, String>,
    numbers: Numbers,
}

impl Variables {
    /// A `-D` that cannot be read defines nothing, which the first use then reports.
    pub fn predefined(options: &CheckOptions) -> Self {
        let mut variables = Self::default();
        for (name, value) in options.defines.iter().filter_map(|define| define.split_once('=')) {
            let Some(name) = name.strip_prefix('#') else {
                variables.strings.insert(name.to_owned(), value.to_owned());
                continue;
            };
            if let Ok(block) = numeric::block(&format!("{name}:{value}"), 0, &variables.numbers)
                && let (Some(name), Some(value)) = (block.defines, block.value)
            {
                variables.numbers.insert(name.to_owned(), (value, block.format));
            }
        }
        variables
    }

    pub fn forget_locals(&mut self) {
        self.strings.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

/// A directive's pattern with the values of its variables filled in.
pub(super) struct Pattern {
    regex: Regex,
    captures: Vec<Capture>,
}

struct Capture {
    name: String,
    group: usize,
    /// `None` for a string variable.
    format: Option<Format>,
}

fn invalid(why: &str) -> Miss {
    Miss::Invalid(why.to_owned())
}

impl Pattern {
    pub fn new(directive: &Directive, options: &CheckOptions, variables: &Variables) -> Result<Self, Miss> {
        let mut pattern = Pattern { regex: Regex::new(options.ignore_case), captures: Vec::new() };
        let text = if options.strict_whitespace { directive.text.clone() } else { collapse_blanks(&directive.text).0 };
        let text = if options.strict_whitespace && options.match_full_lines { &text } else { text.trim() };
        match (directive.kind, text.is_empty()) {
            (Kind::Malformed, _) => return Err(invalid("FileCheck has no such directive")),
            (Kind::Empty, true) => return pattern.regex.push_regex("\n$").map(|()| pattern),
            (Kind::Empty, false) => return Err(invalid("an -EMPTY line takes no pattern")),
            (_, true) => return Err(invalid("the pattern is empty")),
            (Kind::Label, _) if !directive.literal && has_variable(text) => {
                return Err(invalid("a label cannot have variables"));
            }
            _ => {}
        }
        if directive.literal {
            return pattern.regex.push_text(text.as_bytes()).map(|()| pattern);
        }
        let (start, end) = match (options.match_full_lines && directive.kind != Kind::Not, options.strict_whitespace) {
            (false, _) => ("", ""),
            (true, false) => ("^ *", " *$"),
            (true, true) => ("^", "$"),
        };
        pattern.regex.push_regex(start)?;
        pattern.push_pieces(text, directive.line, variables)?;
        pattern.regex.push_regex(end)?;
        Ok(pattern)
    }

    fn push_pieces(&mut self, mut text: &str, line: u32, variables: &Variables) -> Result<(), Miss> {
        while !text.is_empty() {
            text = if let Some(rest) = text.strip_prefix("{{") {
                let (regex, rest) = rest.split_once("}}").ok_or_else(|| invalid("`{{` has no `}}`"))?;
                self.regex.push_regex(regex)?;
                rest
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('[')) {
                let end = end_of_block(rest).ok_or_else(|| invalid("`[[` has no `]]`"))?;
                self.push_block(&rest[..end], line, variables)?;
                &rest[end + 2..]
            } else {
                let next = text
                    .char_indices()
                    .skip(1)
                    .find(|&(at, _)| text[at..].starts_with("{{") || text[at..].starts_with("[["));
                let (plain, rest) = text.split_at(next.map_or(text.len(), |(at, _)| at));
                self.regex.push_text(plain.as_bytes())?;
                rest
            };
        }
        Ok(())
    }

    fn push_block(&mut self, block: &str, line: u32, variables: &Variables) -> Result<(), Miss> {
        if let Some(expression) = block.strip_prefix('#').or(block.starts_with("@LINE").then_some(block)) {
            let numeric::Block { format, defines, value } = numeric::block(expression, line, &variables.numbers)?;
            let group = self.regex.push_group(|regex| match value {
                Some(value) => regex.push_text(format.print(value)?.as_bytes()),
                None => regex.push_regex(&format.regex()),
            })?;
            self.captures.extend(defines.map(|name| Capture { name: name.to_owned(), group, format: Some(format) }));
            return Ok(());
        }
        let (name, rest) = split_name(block).ok_or_else(|| invalid("bad variable name"))?;
        if let Some(definition) = rest.strip_prefix(':') {
            let group = self.regex.push_group(|regex| regex.push_regex(definition))?;
            self.captures.push(Capture { name: name.to_owned(), group, format: None });
        } else if !rest.is_empty() {
            return Err(invalid("bad variable name"));
        } else if let Some(capture) = self.captures.iter().rfind(|capture| capture.name == name) {
            self.regex.push_back_reference(capture.group);
        } else {
            let value = variables.strings.get(name).ok_or_else(|| Miss::Undefined(name.to_owned()))?;
            self.regex.push_text(value.as_bytes())?;
        }
        Ok(())
    }

    /// The first match within a part of the text. It defines the pattern's variables.
    pub fn find(
        &self,
        text: &[u8],
        within: Range<usize>,
        variables: &mut Variables,
        budget: &mut u64,
    ) -> Result<Range<usize>, Miss> {
        let text = &text[within.clone()];
        let found = self.regex.find(text, budget)?.ok_or(Miss::NotFound)?;
        for Capture { name, group, format } in &self.captures {
            let value = String::from_utf8_lossy(&text[found.group(*group)]);
            match format {
                Some(format) => drop(variables.numbers.insert(name.clone(), (format.read(&value)?, *format))),
                None => drop(variables.strings.insert(name.clone(), value.into_owned())),
            }
        }
        Ok(within.start + found.range.start..within.start + found.range.end)
    }
}

fn has_variable(text: &str) -> bool {
    text.split("{{").enumerate().any(|(at, part)| {
        let outside_regex = if at == 0 { part } else { part.split_once("}}").map_or("", |(_, after)| after) };
        outside_regex.contains("[[")
    })
}

/// Where `]]` closes a block, past any bracket expressions in it.
fn end_of_block(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 && text[at..].starts_with("]]") => return Some(at),
            b']' => depth = depth.checked_sub(1)?,
            b'[' => depth += 1,
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    None
}

/// The variable name that the text starts with, and the rest.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    let bare = text.strip_prefix('$').unwrap_or(text);
    let rest = bare.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let valid = rest.len() < bare.len() && !bare.starts_with(|c: char| c.is_ascii_digit());
    valid.then(|| text.split_at(text.len() - rest.len()))
}
