//! Text for the terminal: colours, messages with their source lines, and writing that may fail.

use std::io::{ErrorKind, Write};

use annotate_snippets::{Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use lanestep_core::{Message, Severity};

use crate::source::Source;
use crate::status::Status;

/// The status of a process that a closed pipe ends.
const BROKEN_PIPE: i32 = 141;
const VALUE_BYTES_SHOWN: usize = 200;
const LONGEST_LINE_SHOWN: usize = 1000;
const MESSAGES_SHOWN: usize = 10;
const NAMES_LISTED: usize = 8;

/// Colours are taken out unless a terminal reads them. Ends the process if the text cannot be written.
pub fn print(text: &str) {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(why) if why.kind() == ErrorKind::BrokenPipe => std::process::exit(BROKEN_PIPE),
        Err(why) => {
            eprint(&error(&anyhow::Error::new(why).context("cannot write to standard output")));
            std::process::exit(Status::BadInput.code().into())
        }
    }
}

/// A reader that has left does not want the messages. If they are lost otherwise, only the status can say so.
pub fn eprint(text: &str) {
    if anstream::stderr().write_all(text.as_bytes()).is_err_and(|why| why.kind() != ErrorKind::BrokenPipe) {
        std::process::exit(Status::BadInput.code().into());
    }
}

/// Drawn on standard error if that is a terminal, and there is more than one file.
pub fn progress_bar(files: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left").expect("the template is valid");
    if files > 1 { ProgressBar::new(files as u64).with_style(style) } else { ProgressBar::hidden() }
}

/// A verdict in the colour of its status.
pub fn coloured(word: impl std::fmt::Display, status: Status) -> String {
    let colour = match status {
        Status::Agreed => AnsiColor::Green,
        Status::Undecided => AnsiColor::Yellow,
        Status::Disagreed | Status::BadInput => AnsiColor::Red,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{word}{style:#}")
}

/// A user's text without the control characters that a terminal would obey.
pub fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "?")
}

pub fn error(error: &anyhow::Error) -> String {
    format!("{}: {}\n", coloured("error", Status::BadInput), inert(&format!("{error:#}")))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn shortened(value: &str) -> String {
    let shown = &value[..value.floor_char_boundary(VALUE_BYTES_SHOWN)];
    format!("{shown}{}", if shown.len() < value.len() { "..." } else { "" })
}

/// A line of details under a verdict.
pub fn row(label: &str, value: &str) -> String {
    format!("  {label:<9} {}\n", inert(value))
}

pub fn rows(label: &str, values: impl IntoIterator<Item = String>) -> String {
    values.into_iter().enumerate().map(|(at, value)| row(if at == 0 { label } else { "" }, &value)).collect()
}

pub fn some_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.collect();
    match names.len().saturating_sub(NAMES_LISTED) {
        _ if names.is_empty() => "none".to_owned(),
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..NAMES_LISTED].join(", ")),
    }
}

/// The first few of some messages.
pub fn messages<'a>(mut all: impl Iterator<Item = &'a Message>, document: &Source, asm: Option<&Source>) -> String {
    let text: String = all.by_ref().take(MESSAGES_SHOWN).map(|shown| message(shown, document, asm)).collect();
    match all.count() {
        0 => text,
        more => format!("{text}... and {more} more\n"),
    }
}

/// A message under its line of the document or, failing that, of the asm.
pub fn message(message: &Message, document: &Source, asm: Option<&Source>) -> String {
    let level = match message.severity {
        Severity::Error => Level::Error,
        Severity::Warning => Level::Warning,
        _ => Level::Note,
    };
    let place = match (message.line, asm.zip(message.asm_line)) {
        (Some(line), _) => Some((document, line, message.column)),
        (None, asm) => asm.map(|(asm, line)| (asm, line, None)),
    };
    pointing(level, &message.text, place) + &offer(message)
}

/// How to switch to the target that a message suggests; empty if there is none.
fn offer(message: &Message) -> String {
    let words = message.suggested_target.as_ref().map(|target| command(["--target", target]));
    words.map(|words| pointing(Level::Help, &format!("to switch, use {words}"), None)).unwrap_or_default()
}

/// Underlines the word at a column, or the whole line.
pub fn pointing(level: Level, text: &str, place: Option<(&Source, u32, Option<u32>)>) -> String {
    let title = inert(text);
    let found =
        place.and_then(|(source, line, column)| Some((source, line as usize, column, inert(source.line(line)?))));
    let Some((source, line, column, code)) = found else {
        return format!("{}\n", Renderer::styled().render(level.title(&title)));
    };
    if code.len() > LONGEST_LINE_SHOWN {
        let place = format!("{}:{line}:{}", source.heading(), column.unwrap_or(1));
        return format!("{}\n --> {place}\n", Renderer::styled().render(level.title(&title)));
    }
    let at_column = column.and_then(|column| code.char_indices().nth((column as usize).checked_sub(1)?));
    let span = match at_column {
        Some((start, _)) => start..code[start..].find([' ', '\t', ',']).map_or(code.len(), |length| start + length),
        None if column.is_some() => code.len()..code.len(),
        None => code.len() - code.trim_start().len()..code.len(),
    };
    let heading = source.heading();
    let snippet = Snippet::source(&code).origin(&heading).line_start(line).annotation(level.span(span));
    format!("{}\n", Renderer::styled().render(level.title(&title).snippet(snippet)))
}

/// A command line that a POSIX shell reads back as these words.
pub fn command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=+./,:@".contains(c));
    let quote =
        |word: &str| if is_plain(word) { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}
