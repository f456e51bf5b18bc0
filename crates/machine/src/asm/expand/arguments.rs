//! Splits the arguments of a macro's call, its parameters, and the values of `.irp`.
//!
//! A comma ends an argument, even inside square brackets and braces. So does a space, unless an operator is beside it.

use super::{
    Outcome,
    names::Names,
    statement::{is_among, is_name_char, split_word, unquoted},
};

const OPERATORS: &str = "+-*/%~=|&^!<>:";

/// How to read arguments.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    /// Under `.altmacro`: the symbols that `%expression` may name.
    pub alternate: Option<&'a Names>,
    /// GNU as takes a space for a separator only between two words, and llvm-mc before `#`, `(` and the like too.
    pub splits_only_words: bool,
}

pub(super) struct Arguments<'a> {
    rest: &'a str,
    style: Style<'a>,
}

impl<'a> Arguments<'a> {
    pub fn new(text: &'a str, style: Style<'a>) -> Self {
        Self { rest: text.trim(), style }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn peek(&self) -> &'a str {
        self.rest
    }

    /// Takes `name=`, if the next argument starts with it.
    pub fn keyword(&mut self) -> Option<&'a str> {
        let (name, rest) = split_word(self.rest);
        let value = rest.trim_start().strip_prefix('=').filter(|value| !name.is_empty() && !value.starts_with('='))?;
        self.rest = value.trim_start();
        Some(name)
    }

    /// Takes all that is left, as it is written.
    pub fn remainder(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Takes one argument and its separator.
    pub fn value(&mut self) -> Outcome<String> {
        let value = match (self.style.alternate, self.rest.chars().next()) {
            (Some(_), Some('<')) => self.bracketed(),
            (Some(names), Some('%')) => names.number(&self.plain()[1..])?.to_string(),
            (Some(_), _) => self.plain(),
            (None, _) => {
                let text = self.plain();
                unquoted(&text).map_or_else(|| text.clone(), str::to_owned)
            }
        };
        let rest = self.rest.trim_start();
        self.rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
        Ok(value)
    }

    fn plain(&mut self) -> String {
        let (mut value, mut parentheses, mut brackets, mut in_string) = (String::new(), 0u32, 0u32, false);
        while let Some(c) = self.rest.chars().next() {
            let mut length = c.len_utf8();
            match c {
                '\\' if in_string => length += self.rest[1..].chars().next().map_or(0, char::len_utf8),
                '"' => in_string = !in_string,
                _ if in_string => {}
                '\'' if self.rest.as_bytes().get(2) == Some(&b'\'') => length = 3,
                '(' => parentheses += 1,
                ')' => parentheses = parentheses.saturating_sub(1),
                '[' | '{' => brackets += 1,
                ']' | '}' => brackets = brackets.saturating_sub(1),
                ',' if parentheses == 0 => break,
                ' ' if parentheses == 0 => {
                    self.rest = self.rest.trim_start();
                    if brackets == 0 && self.ends_at_space(&value) {
                        break;
                    }
                    if value.ends_with(is_name_char) && self.rest.starts_with(is_name_char) {
                        value.push(' ');
                    }
                    continue;
                }
                _ => {}
            }
            let taken;
            (taken, self.rest) = self.rest.split_at(length);
            value += taken;
        }
        value
    }

    fn ends_at_space(&self, value: &str) -> bool {
        let is_operator = |c| OPERATORS.contains(c);
        let is_quote = self.rest.starts_with('"') || value.ends_with('"');
        if is_quote || self.style.alternate.is_some() && self.rest.starts_with(['%', '<']) {
            return true;
        }
        if self.style.splits_only_words {
            return value.ends_with(|c| is_name_char(c) || c == ']') && self.rest.starts_with(is_name_char);
        }
        let is_shift = self.rest.starts_with('#') && is_among(value, "lsl lsr asr ror asl");
        !(is_shift || value.ends_with(is_operator) || self.rest.starts_with(is_operator))
    }

    /// `<text>`, in which `!` takes the next character as it is.
    fn bracketed(&mut self) -> String {
        let (mut value, mut depth, mut chars) = (String::new(), 1, self.rest[1..].chars());
        while let Some(c) = chars.next() {
            depth += i32::from(c == '<') - i32::from(c == '>');
            if depth == 0 {
                break;
            }
            value.extend(if c == '!' { chars.next() } else { Some(c) });
        }
        self.rest = chars.as_str();
        value
    }
}
