//! The commands in the manual print what it shows, and its links lead somewhere.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};

use crate::{folder, project_file};

#[test]
fn the_commands_in_the_manual_are_true() {
    let manual = project_file("docs/command-line.md") + &project_file("docs/bare-asm.md");
    let blocks: Vec<_> = manual.split("```console\n$ lanestep ").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (command, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
        let folder = folder(&[]);
        for path in command.split(' ').filter(|word| word.starts_with("examples/")) {
            folder.write(path, project_file(path));
        }
        let printed = folder.lanestep(command).stdout;
        assert!(printed.starts_with(shown.trim_end_matches("...\n")), "{command} prints:\n{printed}");
    }
}

/// The name that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let mut broken = Vec::new();
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name))) {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url: link, .. }) = event else { continue };
            let (name, section) = link.split_once('#').unwrap_or((&link, ""));
            let file = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            let has_section = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            let is_there =
                if section.is_empty() { file.exists() } else { fs::read_to_string(file).is_ok_and(has_section) };
            if !is_there && !link.contains("://") {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
