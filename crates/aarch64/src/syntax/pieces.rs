//! Cuts a statement's operands into pieces once, so that trying a form reads no text.

use lanestep_machine::asm::constant;

use crate::isa::{Bank, Reg, Shape, Shift};

/// No form has this many pieces, so the rest need not be cut.
const MOST_PIECES: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub kind: PieceKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PieceKind {
    Punctuation(char),
    Register(Written),
    Shift(Shift),
    /// A number, a name or an expression.
    Other,
}

/// A register or a list, as written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Written {
    pub register: Reg,
    /// What follows a v register's dot. Apple's syntax has it after the mnemonic instead.
    pub arrangement: Option<Shape>,
    pub lane: Option<i64>,
    /// How many there are between braces, if it is a list; 0 if they do not follow one another.
    pub count: Option<u8>,
}

pub(super) fn cut(operands: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut rest) = (Vec::new(), operands.trim());
    while let Some(first) = rest.chars().next().filter(|_| pieces.len() < MOST_PIECES) {
        let (word, after_word) = rest.split_at(rest.find(|c: char| !is_in_word(c)).unwrap_or(rest.len()));
        let (length, kind) = if ",[]!".contains(first) {
            (1, PieceKind::Punctuation(first))
        } else if let Some((written, after)) = register_or_list(rest).filter(|(_, after)| ends_operand(after)) {
            (rest.len() - after.len(), PieceKind::Register(written))
        } else if let Some(shift) = Shift::parse(word).filter(|_| !after_word.starts_with(['+', '-', '@'])) {
            (word.len(), PieceKind::Shift(shift))
        } else {
            (length_of_other(rest), PieceKind::Other)
        };
        pieces.push(Piece { text: rest[..length].trim_end(), kind });
        rest = rest[length..].trim_start();
    }
    pieces
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}

fn ends_operand(rest: &str) -> bool {
    rest.trim_start().chars().next().is_none_or(|next| ",]!".contains(next))
}

/// Up to the comma or bracket that is outside its own brackets and quotes.
fn length_of_other(text: &str) -> usize {
    let (mut depth, mut is_quoted, mut previous) = (0, false, ' ');
    let end = text.find(|c| {
        let is_plain = !is_quoted && std::mem::replace(&mut previous, c) != '\'';
        is_quoted ^= c == '"';
        let ends = is_plain && depth == 0 && matches!(c, ',' | ']');
        depth += i32::from(is_plain && "[{(".contains(c)) - i32::from(is_plain && "]})".contains(c));
        ends
    });
    end.unwrap_or(text.len())
}

fn register_or_list(text: &str) -> Option<(Written, &str)> {
    let (mut written, mut rest) = text.strip_prefix('{').map_or_else(|| register(text), list)?;
    if let Some(inside) = rest.trim_start().strip_prefix('[').filter(|_| written.register.bank == Bank::Vector) {
        let index;
        (index, rest) = inside.split_once(']')?;
        written.lane = Some(constant(index.trim().trim_start_matches('#'))?);
    }
    Some((written, rest))
}

fn register(text: &str) -> Option<(Written, &str)> {
    let text = text.trim_start();
    let (word, rest) = text.split_at(text.find(|c: char| !is_in_word(c)).unwrap_or(text.len()));
    let (name, arrangement) = match word.split_once('.') {
        Some((name, suffix)) => (name, Some(Shape::parse(suffix).filter(|_| name.starts_with(['v', 'V']))?)),
        None => (word, None),
    };
    Some((Written { register: Reg::parse(name)?, arrangement, lane: None, count: None }, rest))
}

/// From after the opening brace.
fn list(text: &str) -> Option<(Written, &str)> {
    let (first, mut rest) = register(text)?;
    let (mut count, mut is_run) = (1u8, first.register.bank == Bank::Vector);
    loop {
        let (mark, after) = rest.trim_start().split_at_checked(1)?;
        if mark == "}" {
            return Some((Written { count: Some(if is_run { count } else { 0 }), ..first }, after));
        }
        let next;
        (next, rest) = register(after)?;
        let distance = next.register.number.wrapping_sub(first.register.number) % 32;
        let follows = if mark == "-" { distance >= count } else { mark == "," && distance == count };
        is_run &= follows && next.register.bank == Bank::Vector && next.arrangement == first.arrangement;
        count = distance + 1;
    }
}
