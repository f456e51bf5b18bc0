//! Numeric substitution blocks: `[[#%x,NAME:expression]]`.

use std::collections::HashMap;

use super::Miss;
use super::pattern::split_name;

const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Format {
    /// One of `u`, `d`, `x` and `X`.
    conversion: char,
    with_0x: bool,
    min_digits: u8,
}

const UNSIGNED: Format = Format { conversion: 'u', with_0x: false, min_digits: 0 };

pub(super) type Numbers = HashMap<String, (i128, Format)>;

/// A block with its expression evaluated.
pub(super) struct Block<'a> {
    pub format: Format,
    pub defines: Option<&'a str>,
    pub value: Option<i128>,
}

fn invalid(why: &str) -> Miss {
    Miss::Invalid(format!("invalid numeric expression: {why}"))
}

impl Format {
    fn parse(spec: &str) -> Option<Self> {
        let spec = spec.trim().strip_prefix('%')?;
        let (spec, with_0x) = spec.strip_prefix('#').map_or((spec, false), |rest| (rest, true));
        let conversion = spec.chars().next_back().filter(|&c| if with_0x { "xX" } else { "udxX" }.contains(c))?;
        let precision = &spec[..spec.len() - 1];
        let min_digits = if precision.is_empty() { 0 } else { precision.strip_prefix('.')?.parse().ok()? };
        Some(Format { conversion, with_0x, min_digits })
    }

    /// A regex for any number in this format.
    pub fn regex(self) -> String {
        let letters = match self.conversion {
            'x' => "a-f",
            'X' => "A-F",
            _ => "",
        };
        let lead = if self.conversion == 'd' { "-?" } else { self.radix_prefix() };
        match self.min_digits {
            0 => format!("{lead}[0-9{letters}]+"),
            digits => format!("{lead}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{digits}}}"),
        }
    }

    pub fn print(self, value: i128) -> Result<String, Miss> {
        if value < 0 && self.conversion != 'd' {
            return Err(invalid("a negative value in an unsigned format"));
        }
        let (magnitude, width) = (value.unsigned_abs(), usize::from(self.min_digits));
        let lead = if value < 0 { "-" } else { self.radix_prefix() };
        Ok(match self.conversion {
            'x' => format!("{lead}{magnitude:0width$x}"),
            'X' => format!("{lead}{magnitude:0width$X}"),
            _ => format!("{lead}{magnitude:0width$}"),
        })
    }

    pub fn read(self, text: &str) -> Result<i128, Miss> {
        let radix = if self.conversion.eq_ignore_ascii_case(&'x') { 16 } else { 10 };
        i128::from_str_radix(text.trim_start_matches("0x"), radix).map_err(|_| invalid("overflow"))
    }

    fn radix_prefix(self) -> &'static str {
        if self.with_0x { "0x" } else { "" }
    }
}

/// Reads what stands between `[[#` and `]]` on the given line of the test.
pub(super) fn block<'a>(text: &'a str, line: u32, numbers: &Numbers) -> Result<Block<'a>, Miss> {
    let (explicit, text) = match text.split_once(',').filter(|(spec, _)| !spec.contains('(')) {
        Some((spec, rest)) => (Some(Format::parse(spec).ok_or_else(|| invalid("unknown format"))?), rest),
        None => (None, text),
    };
    let (defines, text) = text.split_once(':').map_or((None, text), |(name, rest)| (Some(name.trim()), rest));
    if defines.is_some_and(|name| split_name(name) != Some((name, ""))) {
        return Err(invalid("bad variable name"));
    }
    let mut parser = Parser { rest: text, line, numbers, formats: Vec::new() };
    let constrained = parser.eat("==");
    let value = if constrained || !parser.rest.is_empty() { Some(parser.sum(0)?) } else { None };
    if !parser.rest.trim().is_empty() {
        return Err(invalid("only + and - are operators"));
    }
    parser.formats.dedup();
    let format = match (explicit, parser.formats.as_slice()) {
        (Some(format), _) | (None, &[format]) => format,
        (None, []) => UNSIGNED,
        (None, _) => return Err(invalid("its variables have different formats")),
    };
    Ok(Block { format, defines, value })
}

struct Parser<'a> {
    rest: &'a str,
    line: u32,
    numbers: &'a Numbers,
    /// Of the variables used.
    formats: Vec<Format>,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), Miss> {
        if self.eat(token) { Ok(()) } else { Err(invalid(&format!("missing `{token}`"))) }
    }

    fn sum(&mut self, depth: usize) -> Result<i128, Miss> {
        if depth > MAX_NESTING {
            return Err(invalid("it nests too deeply"));
        }
        let mut total = self.operand(depth)?;
        while let Some((_, function)) = [("+", "add"), ("-", "sub")].into_iter().find(|(sign, _)| self.eat(sign)) {
            total = apply(function, total, self.operand(depth)?)?;
        }
        Ok(total)
    }

    fn operand(&mut self, depth: usize) -> Result<i128, Miss> {
        if self.eat("(") {
            let value = self.sum(depth + 1)?;
            return self.expect(")").map(|()| value);
        }
        if self.eat("@LINE") {
            self.formats.push(UNSIGNED);
            return Ok(self.line.into());
        }
        let Some((name, rest)) = split_name(self.rest) else { return self.literal() };
        self.rest = rest;
        if self.eat("(") {
            let left = self.sum(depth + 1)?;
            self.expect(",")?;
            let right = self.sum(depth + 1)?;
            self.expect(")")?;
            return apply(name, left, right);
        }
        let &(value, format) = self.numbers.get(name).ok_or_else(|| Miss::Undefined(name.to_owned()))?;
        self.formats.push(format);
        Ok(value)
    }

    fn literal(&mut self) -> Result<i128, Miss> {
        let sign = if self.eat("-") { -1 } else { 1 };
        let radix = if self.eat("0x") { 16 } else { 10 };
        let rest = self.rest.trim_start_matches(|c: char| c.is_digit(radix));
        let digits = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        i128::from_str_radix(digits, radix).map(|value| sign * value).map_err(|_| invalid("expected a number"))
    }
}

fn apply(function: &str, left: i128, right: i128) -> Result<i128, Miss> {
    match function {
        "add" => left.checked_add(right),
        "sub" => left.checked_sub(right),
        "mul" => left.checked_mul(right),
        "div" => left.checked_div(right),
        "min" => Some(left.min(right)),
        "max" => Some(left.max(right)),
        _ => return Err(invalid("unknown function")),
    }
    .ok_or_else(|| invalid("overflow or division by zero"))
}
