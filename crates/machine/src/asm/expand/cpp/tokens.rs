//! The preprocessor's lines and tokens.

pub(super) fn is_identifier_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn split_identifier(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_identifier_char(c)).unwrap_or(text.len()))
}

/// The tokens of a line. A run of spaces is the token `" "`, and a quote that is not closed stands for itself.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, rest) = rest.split_at(token_length(rest)?);
        Some(if token.starts_with(char::is_whitespace) { " " } else { token })
    })
}

fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    Some(match text.as_bytes() {
        [b'0'..=b'9', ..] => run(|c| is_identifier_char(c) || c == '.'),
        [b'"', ..] => string_length(text).unwrap_or(1),
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', _, b'\'', ..] | [b'.', b'.', b'.', ..] => 3,
        // A quote after a backslash opens no string.
        [b'#', b'#', ..] | [b'\\', b'"', ..] => 2,
        _ if is_identifier_char(first) => run(is_identifier_char),
        _ if first.is_whitespace() => run(char::is_whitespace),
        _ => first.len_utf8(),
    })
}

fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    text.bytes().skip(1).position(closes).map(|at| at + 2)
}

/// The lines that are not blank, each with its number: joined at a final backslash, and without C's comments. A comment
/// that is never closed is left for the assembler to report.
pub(super) fn logical_lines(text: &str) -> impl Iterator<Item = (u32, String)> {
    let mut physical = text.lines().zip(1..);
    let mut spliced = std::iter::from_fn(move || {
        let (first, number) = physical.next()?;
        let mut line = first.trim_end().to_owned();
        while line.ends_with('\\') {
            line.pop();
            let Some((next, _)) = physical.next() else { break };
            line += next.trim_end();
        }
        Some((number, line))
    });
    std::iter::from_fn(move || {
        let (mut code, mut start, mut in_comment) = (String::new(), None, false);
        let mut comment_start = 0;
        for (number, line) in spliced.by_ref() {
            let (length, was_in_comment) = (code.len(), in_comment);
            push_code(&line, &mut in_comment, &mut code);
            if !was_in_comment {
                comment_start = number;
            }
            start = start.or((!code[length..].trim().is_empty()).then_some(number));
            match start {
                _ if in_comment => {}
                Some(number) => return Some((number, code)),
                None => code.clear(),
            }
        }
        in_comment.then(|| (comment_start, "/*".to_owned()))
    })
}

fn push_code(mut rest: &str, in_comment: &mut bool, code: &mut String) {
    while let Some(length) = token_length(rest) {
        if *in_comment {
            let Some((_, after)) = rest.split_once("*/") else { return };
            (rest, *in_comment) = (after, false);
        } else if let Some(after) = rest.strip_prefix("/*") {
            (rest, *in_comment) = (after, true);
            code.push(' ');
        } else if rest.starts_with("//") {
            return;
        } else {
            *code += &rest[..length];
            rest = &rest[length..];
        }
    }
}
