//! Decides whether a function's CHECK lines spell out its whole asm, and extracts it.
//!
//! Running part of a function as if it were all of it would give a false mismatch. So the lines must be plain text,
//! follow one another without a gap, start where the function starts and end where it ends.

use std::fmt;

use crate::directive::{Directive, Kind};
use crate::outline::is_symbol_part;

/// How far `update_llc_test_checks.py` indents a function's first line: a comment or label, and an instruction.
const GENERATED_LABEL_INDENT: usize = 7;
const GENERATED_INSTRUCTION_INDENT: usize = 9;

/// One line of asm, and where it stands in the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AsmLine {
    /// 1-based.
    pub line: u32,
    /// The 1-based byte column at which `text` starts.
    pub column: u32,
    pub text: String,
}

/// Why a function's CHECK lines cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotAProgram {
    NoChecks,
    Patterns { line: u32 },
    Gaps { line: u32 },
}

impl NotAProgram {
    /// The first CHECK line at fault.
    pub fn line(self) -> Option<u32> {
        match self {
            Self::NoChecks => None,
            Self::Patterns { line } | Self::Gaps { line } => Some(line),
        }
    }
}

impl fmt::Display for NotAProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoChecks => "the function has no CHECK lines",
            Self::Patterns { .. } => "the CHECK lines hold patterns",
            Self::Gaps { .. } => "the CHECK lines cover only part of the function",
        })
    }
}

impl std::error::Error for NotAProgram {}

/// What is known of a function beside its CHECK lines.
pub(crate) struct Setting {
    /// The first directive is the function's label.
    pub labelled: bool,
    pub has_unreachable: bool,
    pub file_is_generated: bool,
}

pub(crate) fn program(function: &str, directives: &[Directive], setting: Setting) -> Result<Vec<AsmLine>, NotAProgram> {
    let Setting { labelled, has_unreachable, file_is_generated } = setting;
    let body = &directives[usize::from(labelled)..];
    let first = body.first().ok_or(NotAProgram::NoChecks)?;
    let label = if function.chars().all(is_symbol_part) { format!("{function}:") } else { format!("\"{function}\":") };
    let mut lines = vec![asm_line(&directives[0], label)];
    let mut gap = None;
    for directive in body {
        let line = directive.line;
        let text = if directive.literal { Some(directive.text.clone()) } else { plain_text(&directive.text) };
        let text = text.ok_or(NotAProgram::Patterns { line })?.trim().to_owned();
        match directive.kind {
            Kind::Next | Kind::Empty => {}
            Kind::Plain if line == first.line => {}
            Kind::Plain => gap = gap.or(Some(line)),
            _ => return Err(NotAProgram::Gaps { line }),
        }
        // After the last instruction a test may skip ahead to the kernel descriptor, but not to code or its data.
        if let Some(line) = gap.filter(|_| !text.is_empty() && !is_comment(&text) && !text.starts_with(".amdhsa")) {
            return Err(NotAProgram::Gaps { line });
        }
        if gap.is_none() {
            lines.push(asm_line(directive, text));
        }
    }

    let indent = first.text.len() - first.text.trim_start().len();
    let at_entry = is_entry_marker(&first.text);
    let generated = if at_entry { indent == GENERATED_LABEL_INDENT } else { indent == GENERATED_INSTRUCTION_INDENT };
    if !(at_entry || generated || file_is_generated || (labelled && first.kind == Kind::Next)) {
        return Err(NotAProgram::Gaps { line: first.line });
    }
    // Even the script cuts some functions short, so a last instruction that falls through needs a reason.
    let last = lines.iter().rev().map(|line| &line.text).find(|text| is_instruction(text) || leaves(text));
    let may_fall_through = has_unreachable || last.is_some_and(|last| never_comes_back(last));
    let is_scripted = gap.is_none() && (generated || (file_is_generated && at_entry));
    let ends = last.is_some_and(|last| leaves(last)) || is_scripted && may_fall_through;
    let last_line = lines.iter().rev().find(|line| !line.text.is_empty() && !is_comment(&line.text));
    if !ends || last_line.is_some_and(|line| is_pool_label(&line.text)) {
        return Err(NotAProgram::Gaps { line: gap.unwrap_or(body[body.len() - 1].line) });
    }
    Ok(lines)
}

pub(crate) fn asm_line(directive: &Directive, text: String) -> AsmLine {
    let indent = directive.text.len() - directive.text.trim_start().len();
    AsmLine { line: directive.line, column: (directive.offset + indent + 1) as u32, text }
}

fn is_entry_marker(text: &str) -> bool {
    ["%bb.0", "BB#0", "func_begin", ".fnstart", ".cfi_startproc", ".amd_kernel_code_t", "$local:"]
        .iter()
        .any(|marker| text.contains(marker))
}

fn is_instruction(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !text.split_whitespace().next().is_some_and(|word| word.ends_with(':'))
}

fn is_comment(text: &str) -> bool {
    text.starts_with([';', '@']) || text.starts_with("//")
}

pub(crate) fn is_pool_label(text: &str) -> bool {
    let label = text.trim_start_matches('.');
    ["LCPI", "LJTI", "lCPI", "lJTI"].iter().any(|start| label.starts_with(start)) && label.ends_with(':')
}

/// Whether this is a trap, or a call that llc itself adds and that does not return.
fn never_comes_back(text: &str) -> bool {
    const CALLEES: [&str; 5] =
        ["_stack_chk_fail", "_stack_smash_handler", "Unwind_Resume", "SjLj_Resume", "_cxa_end_cleanup"];
    ["s_trap", "bkpt", "brk", "__brkdiv0"].iter().any(|trap| text.starts_with(trap))
        || CALLEES.iter().any(|callee| text.contains(callee))
}

/// Whether control never falls through this line.
fn leaves(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let (mnemonic, operands) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
    match mnemonic.trim_end_matches(".w") {
        "b" | "bx" | "bxns" | "trap" | "udf" | "s_endpgm" | "s_branch" | "s_setpc_b64" | "s_set_pc_i64" => true,
        "ret" | "retaa" | "retab" | "br" | "braa" | "brab" | "braaz" | "brabz" | "brk" => true,
        // llc writes some traps as their encodings.
        ".inst" | ".inst.n" => true,
        "pop" | "ldm" | "ldmia" | "ldmib" | "ldmda" | "ldmdb" | "ldmfd" => operands.contains("pc}"),
        "mov" | "movs" | "add" | "ldr" | "subs" => operands.trim_start().starts_with("pc"),
        _ => text.contains("return to shader part epilog"),
    }
}

/// The one string that a CHECK pattern stands for, if its regexes only escape punctuation or anchor it.
pub fn plain_text(pattern: &str) -> Option<String> {
    let mut text = String::new();
    let mut rest = pattern;
    loop {
        let (before, after) = rest.split_once("{{").map_or((rest, None), |(before, after)| (before, Some(after)));
        if before.contains("[[") {
            return None;
        }
        text.push_str(before);
        let Some(after) = after else { return Some(text) };
        let (regex, after) = after.split_once("}}")?;
        let mut chars = regex.chars();
        while let Some(c) = chars.next() {
            match c {
                '^' | '$' => {}
                '\\' => text.push(chars.next()?),
                '[' => {
                    text.push(chars.next().filter(|&only| only != '^')?);
                    chars.next().filter(|&close| close == ']')?;
                }
                '.' | '*' | '+' | '?' | '(' | ')' | '|' | '{' => return None,
                _ => text.push(c),
            }
        }
        rest = after;
    }
}
