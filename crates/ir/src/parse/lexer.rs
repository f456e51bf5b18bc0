//! Splits text into tokens. It never fails: what is not IR becomes an `Invalid` token.

use std::borrow::Cow;

use crate::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword, a type or a number.
    Word,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `!name` or `!0`
    Metadata,
    /// `#0` or `#dbg_value`
    Hash,
    /// `name:`
    Label,
    String,
    Punctuation(u8),
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// The byte range, without a name's sigil or a label's colon.
    pub start: u32,
    pub end: u32,
    pub position: Position,
    /// For an opening bracket, the index of the token that closes it; otherwise 0.
    pub closer: u32,
}

/// Stops one past [`crate::limits::TOKENS`].
pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut position = Position { line: 1, column: 1 };
    let mut at = 0;
    while let Some(first) = text[at..].chars().next().filter(|_| tokens.len() <= crate::limits::TOKENS) {
        let rest = &text[at..];
        if first == ';' || rest.starts_with("```") {
            // Most of a test is comments, so their characters are not counted.
            at += rest.find('\n').unwrap_or(rest.len());
            continue;
        }
        let length = if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') {
            first.len_utf8()
        } else if rest.starts_with("/*") {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else {
            let (kind, length) = scan(rest, first);
            let sigil = matches!(kind, Kind::Local | Kind::Global | Kind::Metadata | Kind::Hash);
            let (start, end) = (at + usize::from(sigil), at + length - usize::from(kind == Kind::Label));
            tokens.push(Token { kind, start: start as u32, end: end as u32, position, closer: 0 });
            length
        };
        for character in rest[..length].chars() {
            match character {
                '\n' => position = Position { line: position.line + 1, column: 1 },
                '\u{feff}' => {}
                _ => position.column += 1,
            }
        }
        at += length;
    }
    tokens
}

/// The kind and length of the token that `rest` starts with.
fn scan(rest: &str, first: char) -> (Kind, usize) {
    let named = |kind| match name_length(&rest[1..]) {
        0 => (Kind::Invalid, 1),
        length => (kind, length + 1),
    };
    let (kind, length) = match first {
        '%' => return named(Kind::Local),
        '@' => return named(Kind::Global),
        '#' => return named(Kind::Hash),
        '!' if rest.as_bytes().get(1).is_some_and(|&next| is_name_byte(next)) => return named(Kind::Metadata),
        '!' | '=' | ',' | '*' | '|' | '^' | ':' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' => {
            return (Kind::Punctuation(first as u8), 1);
        }
        '"' => (Kind::String, name_length(rest)),
        '$' if rest.starts_with("$\"") => (Kind::Word, 1 + name_length(&rest[1..])),
        _ => (Kind::Word, rest.bytes().take_while(|&byte| is_name_byte(byte) || byte == b'+').count()),
    };
    // In `<2x i32>` the number ends before the `x`.
    let is_count = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    match length {
        0 => (Kind::Invalid, first.len_utf8()),
        _ if rest[length..].starts_with(':') => (Kind::Label, length + 1),
        _ if rest[..length].strip_suffix('x').is_some_and(is_count) => (kind, length - 1),
        _ => (kind, length),
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_' | b'\\')
}

/// The length of a bare or quoted name; 0 if there is none, or its quote is never closed.
fn name_length(rest: &str) -> usize {
    let Some(quoted) = rest.strip_prefix('"') else {
        return rest.bytes().take_while(|&byte| is_name_byte(byte)).count();
    };
    // A string may span lines, but a stray quote must not swallow the next function.
    quoted.find('"').filter(|&end| !quoted[..end].contains("\ndefine ")).map_or(0, |end| end + 2)
}

/// The bytes that a string token stands for.
pub(super) fn unescape(quoted: &str) -> Vec<u8> {
    let mut rest = quoted.trim_matches('"').as_bytes();
    let mut bytes = Vec::with_capacity(rest.len());
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    while let [first, tail @ ..] = rest {
        let (byte, tail) = match (first, tail) {
            (b'\\', [b'\\', tail @ ..]) => (b'\\', tail),
            (b'\\', [high, low, tail @ ..]) if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high * 16 + low) as u8, tail)
            }
            _ => (*first, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
    bytes
}

/// The text of a string, or of a name that may be quoted.
pub(super) fn unquote(text: &str) -> Cow<'_, str> {
    if text.contains('\\') {
        Cow::Owned(String::from_utf8_lossy(&unescape(text)).into_owned())
    } else {
        Cow::Borrowed(text.trim_matches('"'))
    }
}
