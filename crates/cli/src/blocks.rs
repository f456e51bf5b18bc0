//! The code blocks of a Markdown or reStructuredText file whose first line is `; lanestep: <options>`.

use anyhow::{Context, Result, bail};

pub const EXTENSIONS: [&str; 3] = ["md", "markdown", "rst"];
const MARKER: &str = "; lanestep:";
/// Options that only change how an embed looks.
const DISPLAY_OPTIONS: [&str; 4] = ["step", "panes", "readonly", "theme"];

/// A marked block. Its texts start with blank lines, so that each line keeps its number in the file.
#[derive(Default)]
pub struct Block {
    pub line: u32,
    pub text: String,
    /// What follows a `; lanestep: asm` line.
    pub asm: Option<String>,
    pub function: Option<String>,
    pub target: Option<String>,
    pub args: Vec<String>,
    /// The verdict that the author means to show, if it is not a match.
    pub expect: Option<String>,
}

pub fn marked_blocks(text: &str) -> Result<Vec<Block>> {
    let lines: Vec<&str> = text.lines().collect();
    let mut blocks = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let (start, length) = if let Some(opening) = fence(line) {
            let closes =
                |line: &&str| fence(line).is_some_and(|fence| fence.starts_with(opening) && fence == line.trim());
            // A row of tildes may instead underline a reStructuredText heading.
            let is_underline =
                opening.starts_with('~') && opening == line.trim() && at > 0 && !lines[at - 1].trim().is_empty();
            (at + 1, if is_underline { None } else { lines[at + 1..].iter().position(closes) })
        } else if indent(line) > 0 && options(line).is_some() {
            (
                at,
                Some(
                    lines[at..]
                        .iter()
                        .take_while(|next| next.trim().is_empty() || indent(next) >= indent(line))
                        .count(),
                ),
            )
        } else {
            (at, None)
        };
        let body = &lines[start..start + length.unwrap_or(0)];
        if body.first().is_some_and(|first| options(first).is_some()) {
            blocks.push(block(start, body).with_context(|| format!("line {}", start + 1))?);
        }
        at += length.map_or(1, |length| length + 2 * (start - at));
    }
    Ok(blocks)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    Some(&line[..line.len() - info.len()]).filter(|fence| fence.len() >= 3 && !info.contains('`'))
}

fn options(line: &str) -> Option<&str> {
    line.trim().strip_prefix(MARKER).map(str::trim)
}

/// Reads a block that has `start` lines of the file above it.
fn block(start: usize, body: &[&str]) -> Result<Block> {
    let placed = |from: usize, to: usize| "\n".repeat(start + from) + &body[from..to].join("\n") + "\n";
    let divider = body.iter().skip(1).position(|line| options(line) == Some("asm")).map(|at| at + 1);
    let mut block = Block {
        line: start as u32 + 1,
        text: placed(1, divider.unwrap_or(body.len())),
        asm: divider.map(|divider| placed(divider + 1, body.len())),
        ..Block::default()
    };
    for option in options(body[0]).and_then(shlex::split).context("a quote in the options is not closed")? {
        let (name, value) = option.split_once('=').unwrap_or((&option, ""));
        match name {
            "function" => block.function = Some(value.to_owned()),
            "target" => block.target = Some(value.to_owned()),
            "args" => block.args = split_arguments(value),
            "expect" => block.expect = Some(value.to_owned()),
            _ if DISPLAY_OPTIONS.contains(&name) => {}
            _ => bail!("`{name}` is none of function, target, args, expect, {}", DISPLAY_OPTIONS.join(", ")),
        }
    }
    Ok(block)
}

/// Splits at the commas that are outside brackets.
fn split_arguments(text: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from("<[{".contains(c)) - i32::from(">]}".contains(c));
        c == ',' && depth == 0
    };
    text.split(is_separator).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty()).collect()
}
