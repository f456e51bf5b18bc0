//! The code blocks of a Markdown or reStructuredText file whose first line is `; lanestep: <options>`.

use anyhow::{Context, Result, bail};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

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
    let text = text.trim_start_matches('\u{feff}');
    let lines: Vec<&str> = text.lines().collect();
    let mut fenced = fenced_blocks(text, &lines).into_iter().peekable();
    let mut blocks = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let code = fenced.next_if(|(start, _)| *start <= at).map(|(_, code)| code);
        let body = code.as_ref().map_or_else(|| indented_block(&lines[at..]), |code| code.lines().collect());
        if body.first().is_some_and(|first| options(first).is_some()) {
            blocks.push(block(at, &body).with_context(|| format!("line {}", at + 1))?);
        }
        at += body.len().max(1);
    }
    Ok(blocks)
}

/// The code between each pair of Markdown's fences, after how many lines of the file.
fn fenced_blocks(text: &str, lines: &[&str]) -> Vec<(usize, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    let (mut line, mut counted) = (0, 0);
    for (event, range) in Parser::new(text).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                line += text[counted..range.start].matches('\n').count();
                counted = range.start;
                // A row of tildes may instead underline a reStructuredText heading.
                let is_under_text = line > 0 && !lines[line - 1].trim().is_empty();
                let is_underline = text[range].starts_with('~') && info.is_empty() && is_under_text;
                open = (!is_underline).then(|| (line + 1, String::new()));
            }
            Event::Text(code) => open.iter_mut().for_each(|(_, all)| all.push_str(&code)),
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// The marked block that starts these lines, in reStructuredText or in an extension of Markdown that indents.
fn indented_block<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let depth = indent(lines[0]);
    if depth == 0 || options(lines[0]).is_none() {
        return Vec::new();
    }
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    let is_inside = |line: &&str| line.trim().is_empty() || indent(line) >= depth && !is_fence(line);
    lines.iter().copied().take_while(is_inside).collect()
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
