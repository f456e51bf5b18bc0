//! The commands that lit finds in a test.

/// A RUN command longer than this, once `DEFINE:` substitutions are made, keeps the rest unexpanded.
const MAX_COMMAND_BYTES: usize = 1 << 16;
const MAX_DEFINITIONS: usize = 256;

const RUN: &str = "RUN:";
const END: &str = "END.";
const DEFINITIONS: [&str; 2] = ["DEFINE:", "REDEFINE:"];
/// These hide any other keyword that follows them on their line.
const CONDITIONS: [&str; 4] = ["XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:"];

/// Each RUN command and its first line, with continuation lines joined and `DEFINE:` substitutions made.
pub(crate) fn commands(text: &str) -> Vec<(u32, String)> {
    let mut commands = Vec::new();
    let mut definitions: Vec<(String, String)> = Vec::new();
    let mut unfinished: Option<(u32, String)> = None;
    for (number, line) in (1..).zip(text.lines()) {
        let Some((keyword, rest)) = keyword(line) else { continue };
        if keyword == END && rest.trim().is_empty() {
            break;
        } else if keyword != RUN && !DEFINITIONS.contains(&keyword) {
            continue;
        }
        let (start, mut command) = unfinished.take().unwrap_or((number, String::new()));
        // A command's lines are joined as they are, so one word can span two. A definition's get a space between.
        command.push_str(if keyword == RUN { "" } else { " " });
        command.push_str(rest.trim_end());
        if command.ends_with('\\') {
            command.pop();
            unfinished = Some((start, command));
        } else if keyword == RUN {
            commands.push((start, substitute(command, &definitions)));
        } else if let Some((name, value)) = command.split_once('=') {
            let (name, value) = (name.trim(), value.trim().to_owned());
            match definitions.iter().position(|(known, _)| known == name) {
                Some(at) => definitions[at].1 = value,
                None if definitions.len() < MAX_DEFINITIONS => definitions.push((name.to_owned(), value)),
                None => {}
            }
        }
    }
    commands.extend(unfinished);
    commands
}

/// The first of lit's keywords, wherever it is in the line, and what follows it.
pub(crate) fn keyword(line: &str) -> Option<(&'static str, &str)> {
    let keywords = || [RUN, END].into_iter().chain(DEFINITIONS).chain(CONDITIONS);
    let mut starts = line.bytes().enumerate().filter(|(_, byte)| b"REDXUA".contains(byte));
    starts.find_map(|(at, _)| keywords().find_map(|keyword| Some((keyword, line[at..].strip_prefix(keyword)?))))
}

/// Later definitions are substituted first, so that they can use earlier ones.
fn substitute(mut command: String, definitions: &[(String, String)]) -> String {
    for (name, value) in definitions.iter().rev().filter(|(name, _)| name.starts_with("%{")) {
        let growth = command.matches(name.as_str()).count().saturating_mul(value.len());
        if growth.saturating_add(command.len()) <= MAX_COMMAND_BYTES {
            command = command.replace(name.as_str(), value);
        }
    }
    command
}
