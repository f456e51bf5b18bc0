//! Lists the functions of bare asm, once its macros are expanded.

use lanestep_data::build;
use lanestep_machine::{
    Assembly,
    asm::{
        Listing,
        expand::{Expanded, Origin},
    },
};
use rustc_hash::FxHashSet;

use crate::{document::Contents, view::FunctionOutline};

/// Those that `.type` or armasm's `PROC` declares; else the global labels of code; else one, named by its first label.
pub(crate) fn functions(document: &Contents) -> Vec<FunctionOutline> {
    let flags = lanestep_isa::ARCHITECTURES.iter().rev().find_map(|arch| arch.reading_flags(&document.text));
    let flags: Vec<&str> = flags.unwrap_or_default().split(' ').collect();
    let Ok(target) = lanestep_isa::target_of_flags(&flags, None) else { return Vec::new() };
    let expanded = document.includes.expand(&document.text, &target);
    // On ARM an `@` starts a comment, even where it was meant to start a type.
    let listing = Listing::parse(&Assembly::bare(target, &expanded.text.replace("@function", "%function")));
    let starts = starts(&listing);
    let line = |line: u32| expanded.origin(line).map_or(1, |origin| outermost_line(&expanded, origin));
    let last_line = document.text.lines().count() as u32;
    let ends = starts.iter().skip(1).map(|(_, next)| line(*next).saturating_sub(1)).chain([last_line]);
    let outline = |(&(name, start), end): (&(&str, u32), u32)| {
        build!(FunctionOutline { name: name.to_owned(), first_line: line(start), last_line: end.max(line(start)) })
    };
    starts.iter().zip(ends).map(outline).collect()
}

fn outermost_line(expanded: &Expanded, origin: Origin) -> u32 {
    expanded.calls(origin).last().map_or(origin, |call| call.origin).place.line
}

/// Each function's name and line; line 0 for one that is the whole text.
fn starts(listing: &Listing) -> Vec<(&str, u32)> {
    let labels = listing.code_labels();
    let types = listing.directives.iter().filter(|it| it.name == ".type" && it.arguments.contains("function"));
    let mut starts: Vec<_> =
        types.map(|it| (it.arguments.split([',', ' ']).next().unwrap_or_default(), it.line)).collect();
    if starts.is_empty() {
        let globals = listing.directives.iter().filter(|it| matches!(it.name.as_str(), ".global" | ".globl"));
        let globals: FxHashSet<_> = globals.flat_map(|it| it.arguments.split(',')).map(str::trim).collect();
        starts.extend(labels.iter().filter(|label| globals.contains(label.name)).map(|label| (label.name, label.line)));
    }
    // What is unnamed runs from armasm's `ENTRY`, or else from the first instruction.
    let entry = labels.iter().find(|label| label.name == Expanded::ENTRY).map(|label| label.before);
    let is_named = |name: &str| !name.starts_with(|c: char| c == '.' || c.is_ascii_digit());
    let at_entry = || labels.iter().filter(|label| label.before == entry.unwrap_or(0) && is_named(label.name));
    let listed: FxHashSet<_> = starts.iter().map(|(name, _)| *name).collect();
    if starts.is_empty() || entry.is_some() && !at_entry().any(|label| listed.contains(label.name)) {
        starts.insert(0, (at_entry().next().map_or("", |label| label.name), 0));
    }
    starts
}
