//! Moving through the tokens of one item, and reporting what was expected.

use std::borrow::Cow;

use super::lexer::{Kind, Token, unquote};
use super::outline::Span;
use super::{Parser, Result};
use crate::{Error, Position, limits};

impl<'a> Parser<'a> {
    /// The token at `index`, or `End` past the current item.
    pub(super) fn token_at(&self, index: usize) -> Token {
        if index < self.span.end {
            return self.tokens[index];
        }
        let last = self.tokens[self.span.end - 1];
        Token { kind: Kind::End, start: last.end, closer: 0, ..last }
    }

    pub(super) fn peek(&self) -> Token {
        self.token_at(self.span.start)
    }

    pub(super) fn peek_second(&self) -> Token {
        self.token_at(self.span.start + 1)
    }

    pub(super) fn previous(&self) -> Token {
        self.tokens[self.span.start.saturating_sub(1)]
    }

    pub(super) fn advance(&mut self) -> Token {
        let token = self.peek();
        self.span.start = self.span.end.min(self.span.start + 1);
        token
    }

    pub(super) fn text_of(&self, token: Token) -> &'a str {
        &self.text[token.start as usize..token.end as usize]
    }

    /// The name that a token spells. `%"1"` keeps its quotes, because it is not `%1`.
    pub(super) fn name_of(&self, token: Token) -> Cow<'a, str> {
        let name = unquote(self.text_of(token));
        if name.bytes().all(|byte| byte.is_ascii_digit()) { self.text_of(token).into() } else { name }
    }

    /// The word at `index`, or "" if the token there is something else.
    pub(super) fn word_at(&self, index: usize) -> &'a str {
        let token = self.token_at(index);
        if token.kind == Kind::Word { self.text_of(token) } else { "" }
    }

    pub(super) fn word(&self) -> &'a str {
        self.word_at(self.span.start)
    }

    pub(super) fn at(&self, punctuation: u8) -> bool {
        self.peek().kind == Kind::Punctuation(punctuation)
    }

    pub(super) fn starts_line(&self) -> bool {
        self.peek().position.line > self.previous().position.line
    }

    pub(super) fn take(&mut self, kind: Kind) -> Option<Token> {
        (self.peek().kind == kind).then(|| self.advance())
    }

    pub(super) fn eat(&mut self, punctuation: u8) -> bool {
        self.take(Kind::Punctuation(punctuation)).is_some()
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.take(Kind::Word).is_some()
    }

    /// Takes `, word` if it comes next.
    pub(super) fn eat_comma_word(&mut self, word: &str) -> bool {
        self.word_at(self.span.start + 1) == word && self.eat(b',') && self.eat_word(word)
    }

    pub(super) fn expect(&mut self, punctuation: u8) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { self.expected(&format!("`{}`", char::from(punctuation))) }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected(&format!("`{word}`")) }
    }

    /// Takes a word that `lookup` knows.
    pub(super) fn keyword<T>(&mut self, what: &str, lookup: fn(&str) -> Option<T>) -> Result<T> {
        let Some(found) = lookup(self.word()) else { return self.expected(what) };
        self.advance();
        Ok(found)
    }

    pub(super) fn number(&mut self) -> Result<u64> {
        self.keyword("a number", |word| word.parse().ok())
    }

    pub(super) fn string(&mut self) -> Result<Cow<'a, str>> {
        let Some(token) = self.take(Kind::String) else { return self.expected("a string") };
        Ok(unquote(self.text_of(token)))
    }

    /// Reads comma-separated elements up to and including `closer`.
    pub(super) fn list(&mut self, closer: u8, element: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(closer) {
            return Ok(());
        }
        loop {
            element(self)?;
            if self.eat(closer) {
                return Ok(());
            }
            if !self.eat(b',') {
                return self.expected(&format!("`,` or `{}`", char::from(closer)));
            }
        }
    }

    /// Skips the bracket that comes next and returns the text inside it.
    pub(super) fn skip_brackets(&mut self) -> Result<&'a str> {
        let opener = self.peek();
        if opener.closer == 0 {
            return fail(opener.position, format!("this `{}` is never closed", self.text_of(opener)));
        }
        self.span.start = opener.closer as usize + 1;
        Ok(&self.text[opener.end as usize..self.previous().start as usize])
    }

    /// Skips `(...)` if it comes next.
    pub(super) fn skip_arguments(&mut self) -> Result<Option<&'a str>> {
        self.at(b'(').then(|| self.skip_brackets()).transpose()
    }

    /// Reads something that is written elsewhere, then comes back.
    pub(super) fn visit<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        let resume = std::mem::replace(&mut self.span, span);
        let result = read(self);
        self.span = resume;
        result
    }

    /// Reads one level deeper, within the limit that keeps the stack small.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > limits::NESTING {
            return too_deep(self.peek().position);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Accounts for memory that a short piece of text expands to.
    pub(super) fn expand(&mut self, words: usize) -> Result<()> {
        let Some(left) = self.expansion_left.checked_sub(words) else {
            let message = format!("the module's constants expand past the limit of {} words", limits::EXPANSION);
            return fail(self.previous().position, message);
        };
        self.expansion_left = left;
        Ok(())
    }

    /// An error for something missing. If the line has ended, it is missing from that line and not from the next.
    pub(super) fn expected<T>(&self, what: &str) -> Result<T> {
        if self.peek().kind != Kind::End && !self.starts_line() {
            return self.unexpected(what);
        }
        let Token { position, start, end, .. } = self.previous();
        let position = Position { column: position.column + (end - start), ..position };
        fail(position, format!("expected {what} after `{}`", self.spelling(self.previous())))
    }

    /// An error at the next token, which is not `what` it should be.
    pub(super) fn unexpected<T>(&self, what: &str) -> Result<T> {
        let token = self.peek();
        let found = match (token.kind, self.spelling(token)) {
            (Kind::Invalid, text) if text == "\"" => "a string that is never closed".to_owned(),
            (Kind::Invalid, text) if !text.is_ascii() => format!("`{text}` ({})", text.escape_unicode()),
            (_, text) => format!("`{text}`"),
        };
        fail(token.position, format!("expected {what}, found {found}"))
    }

    fn spelling(&self, token: Token) -> String {
        let sigil = matches!(token.kind, Kind::Local | Kind::Global | Kind::Metadata | Kind::Hash);
        self.text[token.start as usize - usize::from(sigil)..token.end as usize].chars().take(40).collect()
    }
}

pub(super) fn fail<T>(position: Position, message: impl Into<String>) -> Result<T> {
    Err(Error { position, message: message.into() })
}

pub(super) fn too_deep<T>(position: Position) -> Result<T> {
    fail(position, format!("nested deeper than the limit of {} levels", limits::NESTING))
}
