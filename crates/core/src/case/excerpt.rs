//! Cuts a function out of its module, with all that it needs to be compiled alone.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Case;
use crate::document::Contents;

impl Case {
    /// The function's IR without its comments, among the types, globals, callees, attributes and metadata that it
    /// reaches, in the order of the text.
    pub(crate) fn ir_text(&self) -> String {
        let entities = entities(&self.0.document);
        let named = entities.iter().enumerate().filter_map(|(index, text)| Some((defined_name(text)?, index)));
        let by_name: FxHashMap<_, _> = named.collect();
        let Some(&function) = by_name.get(&('@', self.0.spec.function.as_str())) else { return String::new() };
        let is_needed_by_all = |index: &usize| {
            ["target ", "!llvm.module.flags"].iter().any(|start| entities[*index].trim_start().starts_with(start))
        };
        let mut waiting: Vec<usize> = (0..entities.len()).filter(is_needed_by_all).chain([function]).collect();
        let mut needed = BTreeSet::new();
        while let Some(index) = waiting.pop() {
            if needed.insert(index) {
                waiting.extend(names(&entities[index]).filter_map(|name| by_name.get(&name)));
            }
        }
        needed.into_iter().map(|index| entities[index].as_str()).collect()
    }
}

/// The module's top-level parts, without comment lines.
fn entities(Contents { module, text, .. }: &Contents) -> Vec<String> {
    let last_lines: FxHashMap<u32, u32> =
        module.definitions().map(|(_, function)| function.lines.clone().into_inner()).collect();
    let (mut entities, mut open_until) = (Vec::<String>::new(), 0);
    for (line, number) in text.lines().zip(1..) {
        let code = line.trim_start();
        if code.is_empty() || code.starts_with(';') {
            continue;
        }
        let starts_one = last_lines.contains_key(&number)
            || code.starts_with(['@', '%', '!', '$']) && code.contains('=')
            || ["declare", "attributes", "target"].iter().any(|word| code.starts_with(word));
        if number > open_until && starts_one {
            entities.push(String::new());
            open_until = last_lines.get(&number).copied().unwrap_or(number);
        }
        entities.last_mut().into_iter().for_each(|entity| entity.extend([line, "\n"]));
    }
    entities
}

fn defined_name(entity: &str) -> Option<(char, &str)> {
    let is_function = ["define", "declare"].iter().any(|word| entity.trim_start().starts_with(word));
    names(entity).find(|(sigil, _)| !is_function || *sigil == '@')
}

/// Each name in a text, with its sigil and without its quotes.
fn names(text: &str) -> impl Iterator<Item = (char, &str)> {
    text.match_indices(['@', '%', '!', '#', '$']).filter_map(|(at, sigil)| {
        let rest = &text[at + 1..];
        let name = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-$._".contains(c)).next(),
        };
        sigil.chars().next().zip(name.filter(|name| !name.is_empty()))
    })
}
