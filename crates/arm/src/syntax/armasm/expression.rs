//! armasm's numbers and operators in GNU's spelling. The two rank their operators differently, so brackets are added.

use lanestep_machine::asm::expand::statement::{is_name_char, unquoted};
use rustc_hash::FxHashSet;

const MAX_DEPTH: usize = 30;

/// Each binary operator with its counterpart and its rank; a longer spelling comes before its prefix.
const OPERATORS: [(&str, &str, u8); 28] = [
    (":land:", "&&", 1),
    (":lor:", "||", 1),
    ("&&", "&&", 1),
    ("||", "||", 1),
    (":shl:", "<<", 4),
    (":shr:", ">>", 4),
    ("<<", "<<", 4),
    (">>", ">>", 4),
    ("==", "==", 2),
    ("/=", "!=", 2),
    ("!=", "!=", 2),
    ("<>", "!=", 2),
    ("<=", "<=", 2),
    (">=", ">=", 2),
    ("=", "==", 2),
    ("<", "<", 2),
    (">", ">", 2),
    (":and:", "&", 3),
    (":or:", "|", 3),
    (":eor:", "^", 3),
    ("&", "&", 3),
    ("|", "|", 3),
    ("^", "^", 3),
    ("+", "+", 3),
    ("-", "-", 3),
    (":mod:", "%", 5),
    ("*", "*", 5),
    ("/", "/", 5),
];
const COMPARISON: u8 = 2;

const UNARY: [(&str, &str); 6] = [(":not:", "~"), (":lnot:", "!"), ("~", "~"), ("!", "!"), ("-", "-"), ("+", "+")];
const CONSTANTS: [(&str, &str); 3] = [("{true}", "1"), ("{false}", "0"), ("{pc}", ".")];

/// What cannot be read is left as it is, for the assembler to report.
pub(super) fn expression(text: &str) -> String {
    let mut parser = Parser { rest: text };
    parser.binary(0, 0).filter(|_| parser.rest.trim().is_empty()).unwrap_or_else(|| text.trim().to_owned())
}

/// The directive that opens a condition.
pub(super) fn condition(text: &str) -> String {
    let mut parser = Parser { rest: text };
    let is_negated = parser.eat(":lnot:");
    if parser.eat(":def:") && parser.rest.trim().chars().all(is_name_char) {
        return format!("{} {}", if is_negated { ".ifndef" } else { ".ifdef" }, parser.rest);
    }
    let compared = [("/=", ".ifnes"), ("!=", ".ifnes"), ("<>", ".ifnes"), ("==", ".ifeqs"), ("=", ".ifeqs")];
    let strings = compared.iter().find_map(|(operator, directive)| {
        let (left, right) = text.split_once(operator)?;
        unquoted(left.trim()).and(unquoted(right.trim())).map(|_| format!("{directive} {left}, {right}"))
    });
    strings.unwrap_or_else(|| format!(".if {}", expression(text)))
}

/// An instruction's operands. `numbered` holds the numbered labels that have been passed.
pub(super) fn operands(text: &str, numbered: &FxHashSet<String>) -> String {
    let mut result = String::new();
    for piece in text.split_inclusive([',', ']']) {
        let operand = piece.trim_end_matches([',', ']']);
        let start = operand.find(['#', '=']).map_or(operand.len() - operand.trim_start().len(), |mark| mark + 1);
        let (before, value) = operand.split_at(start);
        let value = match value.strip_prefix('%') {
            Some(reference) => numbered_label(reference, numbered),
            None => expression(value),
        };
        result.extend([before, &value, &piece[operand.len()..]]);
    }
    result
}

/// `%B10` looks back and `%F10` forward; `%10` looks back first.
fn numbered_label(reference: &str, numbered: &FxHashSet<String>) -> String {
    let digits = reference.trim_start_matches(char::is_alphabetic);
    let number = expression(digits.trim_end_matches(|c: char| !c.is_ascii_digit()));
    let is_back = reference.starts_with(['b', 'B']) || !reference.starts_with(['f', 'F']) && numbered.contains(&number);
    number + if is_back { "b" } else { "f" }
}

/// A name, which bars around it may allow any characters.
pub(super) fn symbol(name: &str) -> String {
    match name.strip_prefix('|').and_then(|name| name.strip_suffix('|')) {
        Some(inner) if inner.chars().all(is_name_char) => inner.to_owned(),
        Some(inner) => format!("\"{inner}\""),
        None => name.to_owned(),
    }
}

/// A string, given without its quotes.
pub(super) fn string(text: &str) -> String {
    format!("\"{}\"", text.replace("\"\"", "\\\"").replace("$$", "$"))
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn starts_with(&self, token: &str) -> bool {
        self.rest.trim_start().get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token))
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.starts_with(token);
        if found {
            self.rest = &self.rest.trim_start()[token.len()..];
        }
        found
    }

    fn binary(&mut self, tighter_than: u8, depth: usize) -> Option<String> {
        let (mut left, mut count) = (self.unary(depth)?, 0);
        while let Some(&(spelling, operator, rank)) =
            OPERATORS.iter().find(|(spelling, ..)| self.starts_with(spelling)).filter(|it| it.2 > tighter_than)
        {
            self.eat(spelling);
            count += 1;
            let right = self.binary(rank, depth + count)?;
            left = match operator {
                // armasm counts in 32 bits, and GNU's true comparison is -1.
                ">>" => format!("(({left}&0xffffffff)>>{right})"),
                _ if rank == COMPARISON => format!("(-({left}{operator}{right}))"),
                _ => format!("({left}{operator}{right})"),
            };
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<String> {
        if depth > MAX_DEPTH {
            None
        } else if let Some((_, operator)) = UNARY.iter().find(|(spelling, _)| self.eat(spelling)) {
            Some(format!("{operator}{}", self.unary(depth + 1)?))
        } else if let Some((_, value)) = CONSTANTS.iter().find(|(spelling, _)| self.eat(spelling)) {
            Some((*value).to_owned())
        } else if self.eat("(") {
            self.binary(0, depth + 1).filter(|_| self.eat(")"))
        } else if self.eat("&") {
            Some(format!("0x{}", self.word()?))
        } else {
            let word = self.word()?;
            Some(number(word).unwrap_or_else(|| symbol(word)))
        }
    }

    /// A name, a number or a character, which may hold a macro's parameter.
    fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let length = match text.chars().next()? {
            quote @ ('|' | '\'') => text[1..].find(quote)? + 2,
            first => {
                let is_float = |before: &str| {
                    first.is_ascii_digit() && before.ends_with(['e', 'E']) && !before.contains(['x', 'X'])
                };
                let belongs = |(at, c): &(usize, char)| match c {
                    '(' => text[..*at].ends_with('\\'),
                    ')' => text[..*at].ends_with("\\("),
                    '-' | '+' => is_float(&text[..*at]),
                    _ => is_name_char(*c) || *c == '\\',
                };
                text.char_indices().find(|it| !belongs(it)).map_or(text.len(), |(at, _)| at)
            }
        };
        let word;
        (word, self.rest) = text.split_at(length);
        (length > 0).then_some(word)
    }
}

/// `2_1010` has its base in front, and a leading zero does not mean octal.
fn number(word: &str) -> Option<String> {
    let (base, digits) = word.split_once('_').unwrap_or(("10", word));
    let base = base.parse().ok().filter(|base| (2..=10).contains(base))?;
    u64::from_str_radix(digits, base).ok().map(|value| value.to_string())
}
