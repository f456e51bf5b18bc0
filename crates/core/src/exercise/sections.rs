//! The Markdown of a set, cut at its headings into settings, prose and code blocks.

use std::ops::RangeInclusive;

use crate::Message;

#[derive(Default)]
pub(super) struct Section<'a> {
    pub line: u32,
    pub title: &'a str,
    pub settings: Vec<Setting<'a>>,
    pub prose: String,
    pub blocks: Vec<Block<'a>>,
}

/// A `- name: value` item of the list under a heading. Indented lines continue its value.
pub(super) struct Setting<'a> {
    pub lines: RangeInclusive<u32>,
    pub name: &'a str,
    pub value: String,
}

pub(super) struct Block<'a> {
    /// With its fences.
    pub lines: RangeInclusive<u32>,
    pub info: &'a str,
    pub text: String,
}

/// The first section is the set's own; each `##` heading starts an exercise.
pub(super) fn sections(text: &str) -> Result<Vec<Section<'_>>, Message> {
    let mut sections = Vec::new();
    let mut section = Section { line: 1, ..Section::default() };
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    while let Some((number, raw)) = lines.next() {
        let line = raw.trim();
        let in_settings = section.prose.is_empty() && section.blocks.is_empty();
        let continued = section.settings.last_mut().filter(|last| *last.lines.end() + 1 == number);
        if let Some(fence) = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence)) {
            let mut text = String::new();
            let end = loop {
                match lines.next() {
                    Some((end, line)) if line.trim() == fence => break end,
                    Some((_, line)) if !line.trim().starts_with(fence) => text += &(line.replace('\u{a0}', " ") + "\n"),
                    _ => return Err(Message::error("this code block is not closed").at_line(number)),
                }
            };
            section.blocks.push(Block { lines: number..=end, info: line[fence.len()..].trim(), text });
        } else if let Some(title) = heading(line, "##") {
            sections.push(std::mem::replace(&mut section, Section { line: number, title, ..Section::default() }));
        } else if let Some(title) = heading(line, "#").filter(|_| sections.is_empty() && section.title.is_empty()) {
            section.title = title;
        } else if let Some((name, value)) =
            setting(line).filter(|(name, _)| in_settings || ["hint", "solution"].contains(name))
        {
            section.settings.push(Setting { lines: number..=number, name, value: value.replace('\u{a0}', " ") });
        } else if let Some(last) = continued.filter(|_| !line.is_empty() && raw.starts_with(char::is_whitespace)) {
            last.value += &format!(" {line}");
            last.lines = *last.lines.start()..=number;
        } else if !(line.is_empty() && (section.prose.is_empty() || section.prose.ends_with("\n\n"))) {
            section.prose += &format!("{line}\n");
        }
    }
    sections.push(section);
    Ok(sections)
}

fn heading<'a>(line: &'a str, marks: &str) -> Option<&'a str> {
    Some(line.strip_prefix(marks)?.strip_prefix(char::is_whitespace)?.trim())
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(['-', '*'])?.strip_prefix(char::is_whitespace)?.split_once(':')?;
    let name = name.trim();
    name.chars().all(|c| c.is_ascii_alphabetic() || c == '-').then_some((name, value.trim()))
}
