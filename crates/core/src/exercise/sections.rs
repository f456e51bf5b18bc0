//! The Markdown of a set, cut at its headings into settings, prose and code blocks.
//!
//! The Markdown parser says where each part is. The parts are then taken from the author's own lines, so that code
//! stays as typed, and the students' copy can leave out whole lines.

use std::ops::{Range, RangeInclusive};

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use crate::Message;

#[derive(Default)]
pub(super) struct Section {
    pub line: u32,
    pub title: String,
    pub settings: Vec<Setting>,
    /// What is labelled as a solution in any other way than by the setting.
    pub asides: Vec<Setting>,
    pub prose: String,
    pub blocks: Vec<Block>,
}

/// A `- name: value` item of the list under a heading. Indented lines continue its value.
pub(super) struct Setting {
    pub lines: RangeInclusive<u32>,
    pub name: String,
    pub value: String,
}

pub(super) struct Block {
    /// With its fences.
    pub lines: RangeInclusive<u32>,
    pub info: String,
    pub text: String,
}

/// What starts on a line.
#[derive(Clone, Default)]
enum Start {
    #[default]
    Nothing,
    Heading(HeadingLevel),
    Item,
    Code {
        info: String,
        last: usize,
    },
}

/// The first section is the set's own; each `##` heading starts an exercise.
pub(super) fn sections(text: &str) -> Result<Vec<Section>, Message> {
    let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
    let lines: Vec<&str> = text.lines().collect();
    let starts = starts(&lines);
    let mut sections = Vec::new();
    let mut section = Section { line: 1, ..Section::default() };
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let title = || line.trim().trim_start_matches('#').trim().to_owned();
        at = match &starts[at] {
            Start::Heading(HeadingLevel::H2) => {
                let next = Section { line: at as u32 + 1, title: title(), ..Section::default() };
                sections.push(std::mem::replace(&mut section, next));
                at + 1
            }
            Start::Heading(HeadingLevel::H1) if sections.is_empty() && section.title.is_empty() => {
                section.title = title();
                at + 1
            }
            Start::Code { info, last } => section.take_code(&lines, at..last + 1, info)?,
            _ => section.take_text(&lines, &starts, at),
        };
    }
    sections.push(section);
    for section in &mut sections {
        section.prose = dedent(&section.prose);
    }
    Ok(sections)
}

/// Margins and HTML mean nothing to the structure of a set, so the parser sees neither.
fn starts(lines: &[&str]) -> Vec<Start> {
    let (mut outline, mut offsets) = (String::new(), Vec::new());
    for line in lines {
        offsets.push(outline.len());
        outline += &line.trim().replace(['<', '\r'], "x");
        outline.push('\n');
    }
    let line_of = |offset: usize| offsets.partition_point(|start| *start <= offset) - 1;
    let mut starts = vec![Start::Nothing; lines.len()];
    for (event, range) in Parser::new(&outline).into_offset_iter() {
        let Event::Start(tag) = event else { continue };
        let first = line_of(range.start);
        let is_outermost = offsets[first] == range.start;
        starts[first] = match tag {
            Tag::Heading { level, .. } if is_outermost && outline[range.clone()].starts_with('#') => {
                Start::Heading(level)
            }
            Tag::Item if is_outermost => Start::Item,
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) if is_outermost || info.to_lowercase().contains("solution") => {
                Start::Code { info: info.into_string(), last: line_of(range.end - 1) }
            }
            _ => continue,
        };
    }
    starts
}

impl Section {
    /// Takes a code block, and says which line follows it.
    fn take_code(&mut self, lines: &[&str], span: Range<usize>, info: &str) -> Result<usize, Message> {
        let opening = lines[span.start];
        let (margin, rest) = opening.split_at(opening.find(['`', '~']).unwrap_or(0));
        let fence = &rest[..rest.len() - rest.trim_start_matches(['`', '~']).len()];
        let unquoted = lines[span.start + 1..span.end].iter().map(|line| line.strip_prefix(margin).unwrap_or(line));
        let code: Vec<&str> = unquoted.collect();
        // An open block would run on into the next one, which may be the solution.
        let closing = code.iter().position(|line| line.trim().starts_with(fence));
        let is_bare = |line: &str| line.trim().trim_matches(['`', '~']).is_empty();
        let Some(length) = closing.filter(|at| at + 1 == code.len() && is_bare(code[*at])) else {
            return Err(Message::error("this code block is not closed").at_line(span.start as u32 + 1));
        };
        let joined = |lines: &[&str]| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>();
        if info == "text" {
            self.prose += &joined(&lines[span.clone()]);
        } else {
            self.blocks.push(Block { lines: numbers(&span), info: info.to_owned(), text: joined(&code[..length]) });
        }
        Ok(span.end)
    }

    /// Takes a setting, a solution or a line of prose, and says which line follows it.
    fn take_text(&mut self, lines: &[&str], starts: &[Start], at: usize) -> usize {
        let line = lines[at];
        let is_under_heading = self.prose.is_empty() && self.blocks.is_empty();
        let goes_on = |next: &usize| matches!(starts[*next], Start::Nothing) && !lines[*next].trim().is_empty();
        let taken = |name: &str, value: &str, end: usize| {
            let words: Vec<&str> = [value].iter().chain(&lines[at + 1..end]).map(|part| part.trim()).collect();
            Setting { lines: numbers(&(at..end)), name: name.to_owned(), value: words.join(" ").trim().to_owned() }
        };
        let item = setting(line).filter(|_| matches!(starts[at], Start::Item));
        let is_setting = |name: &str| match name {
            "hint" => true,
            "solution" => is_under_heading || !line.trim_start().starts_with('+'),
            _ => is_under_heading && !name.eq_ignore_ascii_case("solution"),
        };
        if let Some((name, value)) = item.filter(|(name, _)| is_setting(name)) {
            let is_indented = |next: &usize| {
                let is_sublist = matches!(starts[*next], Start::Item) && setting(lines[*next]).is_none();
                (goes_on(next) || is_sublist) && lines[*next].starts_with(char::is_whitespace)
            };
            let end = at + 1 + (at + 1..lines.len()).take_while(is_indented).count();
            self.settings.push(taken(name, value, end));
            return end;
        }
        if let Some(value) = labelled_solution(line) {
            let is_nested = |next: &usize| {
                let is_deeper = lines[*next].trim().is_empty() || indent(lines[*next]) > indent(line);
                is_deeper && matches!(starts[*next], Start::Nothing | Start::Item)
            };
            let paragraph_end = at + 1 + (at + 1..lines.len()).take_while(goes_on).count();
            let mut end = paragraph_end + (paragraph_end..lines.len()).take_while(is_nested).count();
            while lines[end - 1].trim().is_empty() {
                end -= 1;
            }
            self.asides.push(taken("solution", value, end));
            return end;
        }
        if !(line.trim().is_empty() && (self.prose.is_empty() || self.prose.ends_with("\n\n"))) {
            self.prose.extend([line.trim_end(), "\n"]);
        }
        at + 1
    }
}

fn numbers(span: &Range<usize>) -> RangeInclusive<u32> {
    span.start as u32 + 1..=span.end as u32
}

fn setting(item: &str) -> Option<(&str, &str)> {
    let (name, value) = item.trim_start().strip_prefix(['-', '*', '+'])?.split_once(':')?;
    let name = name.trim();
    name.chars().all(|c| c.is_ascii_alphabetic() || c == '-').then_some((name, value.trim()))
}

/// What follows `Solution:`, in any case, with any emphasis, and behind any marker of a list or a quote.
fn labelled_solution(line: &str) -> Option<&str> {
    let (label, value) = line.split_once(':')?;
    let is_markup = |c: char| c.is_whitespace() || c.is_ascii_digit() || "-+*_>.)`".contains(c);
    label.trim_matches(is_markup).eq_ignore_ascii_case("solution").then(|| value.trim_start_matches(['*', '_']))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn dedent(text: &str) -> String {
    let margin = text.lines().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    text.lines().flat_map(|line| [line.get(margin..).unwrap_or_default(), "\n"]).collect()
}
