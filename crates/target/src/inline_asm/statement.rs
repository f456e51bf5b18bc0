//! Reads an inline asm statement's template and constraints.

use crate::intrinsic::{Argument, Shape};

pub struct Statement {
    /// The template as it is written.
    pub text: String,
    pub pieces: Vec<Piece>,
    /// In the order in which the template numbers them.
    pub operands: Vec<Operand>,
    /// Without their braces.
    pub clobbers: Vec<String>,
    pub has_side_effects: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Operand { index: usize, modifier: Option<char> },
}

pub struct Operand {
    pub direction: Direction,
    /// The places that it may be in: letters, or a register's name in braces. A tied input has its output's.
    pub codes: Vec<String>,
    /// It is in memory, and its argument is the address.
    pub is_indirect: bool,
    pub shape: Shape,
    pub literal: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// An early one is written before all the inputs have been read.
    Output { is_early: bool },
    /// `tie` is the output whose registers it comes in.
    Input { argument: usize, tie: Option<usize> },
}

impl Operand {
    pub fn is_output(&self) -> bool {
        matches!(self.direction, Direction::Output { .. })
    }

    pub fn tie(&self) -> Option<usize> {
        if let Direction::Input { tie, .. } = self.direction { tie } else { None }
    }

    /// The register that it must be in.
    pub fn fixed(&self) -> Option<&str> {
        self.codes.iter().find_map(|code| code.strip_prefix('{')?.strip_suffix('}'))
    }
}

impl Statement {
    /// The error names what is not modelled, or not well formed.
    pub fn new(
        text: &str,
        constraints: &str,
        has_side_effects: bool,
        arguments: &[Argument],
        results: &[Shape],
    ) -> Result<Self, String> {
        let misfit = || "inline asm whose constraints do not fit its type".to_owned();
        let (mut operands, mut clobbers): (Vec<Operand>, _) = Default::default();
        let (mut arguments, mut results) = (arguments.iter().enumerate(), results.iter());
        for constraint in constraints.split(',').map(str::trim).filter(|constraint| !constraint.is_empty()) {
            let body = constraint.trim_start_matches(['~', '=', '*', '&', '%']);
            let has = |sign| constraint[..constraint.len() - body.len()].contains(sign);
            if has('~') {
                Vec::push(&mut clobbers, body.trim_matches(['{', '}']).to_ascii_lowercase());
            } else if has('=') && !has('*') {
                let (direction, shape) =
                    (Direction::Output { is_early: has('&') }, *results.next().ok_or_else(misfit)?);
                operands.push(Operand { direction, codes: codes(body), is_indirect: false, shape, literal: None });
            } else {
                let (argument, &Argument { shape, literal }) = arguments.next().ok_or_else(misfit)?;
                let tie = body.parse::<usize>().ok();
                let output = |tie: usize| operands.get(tie).filter(|it| it.is_output()).ok_or_else(misfit);
                let codes = tie.map(output).transpose()?.map_or_else(|| codes(body), |output| output.codes.clone());
                let direction = Direction::Input { argument, tie };
                operands.push(Operand { direction, codes, is_indirect: has('*'), shape, literal });
            }
        }
        if arguments.next().is_some() || results.next().is_some() {
            return Err(misfit());
        }
        let pieces = pieces(text, operands.len()).ok_or("inline asm with a `$` that names no operand")?;
        Ok(Self { text: text.to_owned(), pieces, operands, clobbers, has_side_effects })
    }

    /// What it is called where a callee has its name.
    pub fn name(&self) -> String {
        format!("asm{:?}", self.text)
    }

    /// The template, with what `print` gives for each operand and modifier.
    pub fn fill<E>(&self, print: impl Fn(usize, Option<char>) -> Result<String, E>) -> Result<String, E> {
        let piece = |piece: &Piece| match *piece {
            Piece::Text(ref text) => Ok(text.clone()),
            Piece::Operand { index, modifier } => print(index, modifier),
        };
        self.pieces.iter().map(piece).collect()
    }
}

/// A code is a letter, `^` and two letters, or a name in braces.
fn codes(mut text: &str) -> Vec<String> {
    let mut codes = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = match first {
            '{' => text.find('}').map(|at| at + 1),
            '^' => text.char_indices().nth(3).map(|(at, _)| at),
            _ => Some(first.len_utf8()),
        };
        let code;
        (code, text) = text.split_at(end.unwrap_or(text.len()));
        codes.extend((code != "|").then(|| code.trim_start_matches('^').to_owned()));
    }
    codes
}

/// Of the dialects in `$(one$|other$)`, the first is taken.
fn pieces(mut text: &str, operands: usize) -> Option<Vec<Piece>> {
    let (mut pieces, mut is_skipped) = (Vec::new(), false);
    while let Some((before, after)) = text.split_once('$') {
        pieces.extend((!is_skipped).then(|| Piece::Text(before.to_owned())));
        let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        let name;
        (name, text) = match after.strip_prefix('{') {
            Some(braced) => braced.split_once('}')?,
            None => after.split_at_checked(digits.max(1))?,
        };
        let piece = match name {
            "(" | "|" | ")" => {
                is_skipped = name == "|";
                continue;
            }
            "$" => Piece::Text("$".to_owned()),
            ":uid" => Piece::Text("0".to_owned()),
            ":comment" => Piece::Text("//".to_owned()),
            ":private" => Piece::Text(".L".to_owned()),
            _ => {
                let (index, modifier) = name.split_once(':').unwrap_or((name, ""));
                Piece::Operand {
                    index: index.parse().ok().filter(|&it| it < operands)?,
                    modifier: modifier.chars().next(),
                }
            }
        };
        pieces.extend((!is_skipped).then_some(piece));
    }
    pieces.push(Piece::Text(text.to_owned()));
    Some(pieces)
}
