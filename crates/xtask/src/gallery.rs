//! Gathers `examples/SHELF/NAME.ll`, each with its optional `NAME.s` and `NAME.c`, into the one file that the page
//! fetches. A `NAME.s` alone is an example too.

use crate::tools::entries;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

/// The folders of the gallery and their headings, in the order shown.
const SHELVES: [(&str, &str); 8] = [
    ("neon", "NEON: lanes and shuffles"),
    ("mve", "MVE: reductions and predicates"),
    ("aarch64", "AArch64: registers, loads and NEON"),
    ("amdgpu", "AMDGPU: waves and EXEC"),
    ("kernels", "AMDGPU: whole kernels"),
    ("checking", "Checking asm"),
    ("pastes", "Beyond IR"),
    ("miscompiles", "Real miscompiles"),
];

/// Each course's id, its file under `course/`, its title and its notes.
const COURSES: [[&str; 4]; 2] = [
    [
        "course",
        "course.md",
        "A course: lanes and waves",
        "Predict, write and fix, from one vector instruction to the GPU stack.",
    ],
    ["aarch64-course", "aarch64.md", "A short course: AArch64", "Eight exercises, from registers and loads to NEON."],
];

pub fn to_json(examples: &Path) -> Result<String> {
    let mut gallery = Vec::new();
    for (folder, shelf) in SHELVES {
        for path in entries(&examples.join(folder))? {
            let is_asm_alone = path.extension().is_some_and(|it| it == "s") && !path.with_extension("ll").exists();
            if is_asm_alone || path.extension().is_some_and(|extension| extension == "ll") {
                gallery.push(example(&path, shelf).with_context(|| format!("in {}", path.display()))?);
            }
        }
    }
    for [id, file, title, notes] in COURSES {
        let text = fs::read_to_string(examples.join("course").join(file))?;
        gallery.push(
            json!({ "id": id, "shelf": "Exercises", "title": title, "notes": notes, "arguments": [], "text": text }),
        );
    }
    for (index, example) in gallery.iter().enumerate() {
        let id = &example["id"];
        ensure!(gallery[..index].iter().all(|earlier| earlier["id"] != *id), "two examples are named {id}");
    }
    Ok(serde_json::to_string(&gallery)?)
}

/// An example opens with a comment: its title, what to watch, then any settings. Those are
/// `target = FLAGS`, `grid = SIZE x GROUPS` and `%argument = VALUE`.
fn example(path: &Path, shelf: &str) -> Result<Value> {
    let source = fs::read_to_string(path)?;
    let (header, text) = source.split_once("\n\n").context("a blank line must end the opening comment")?;
    let mut lines = header.lines().map(|line| line.trim_start_matches(';').trim());
    let title = lines.next().context("the first line must be a title")?;
    let (mut notes, mut arguments, mut target, mut grid) = (Vec::new(), Vec::new(), None, None);
    for line in lines {
        match line.split_once(" = ") {
            Some(("target", flags)) => target = Some(flags),
            Some(("grid", shape)) => grid = Some(shape.split(" x ").map(dimensions).collect::<Result<Vec<_>>>()?),
            Some((name, value)) if name.starts_with('%') && !name.contains(' ') => arguments.push((&name[1..], value)),
            _ => notes.push(line),
        }
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(json!({
        // A leading number only orders the shelf.
        "id": stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'),
        "shelf": shelf,
        "title": title,
        "notes": notes.join(" "),
        "arguments": arguments,
        "target": target,
        "grid": grid,
        "text": text,
        "asm": fs::read_to_string(path.with_extension("s")).ok().filter(|asm| *asm != source),
        "c_text": fs::read_to_string(path.with_extension("c")).ok(),
    }))
}

fn dimensions(list: &str) -> Result<[u32; 3]> {
    let mut sizes = [1; 3];
    for (size, text) in sizes.iter_mut().zip(list.split(',')) {
        *size = text.parse()?;
    }
    Ok(sizes)
}
