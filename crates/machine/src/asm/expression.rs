//! Assembler expressions, with every dialect's relocation operators.

use lanestep_target::address::{ASM_DATA, GOT, in_map};

use super::listing::split_name;
use super::relocation::{self, Field, Meant};
use crate::Diagnostic;

const MAX_DEPTH: u32 = 64;

/// Binary operators with GNU as's precedence; a longer spelling comes before its prefix.
const OPERATORS: [(&str, u8); 20] = [
    ("||", 1),
    ("&&", 2),
    ("<<", 6),
    (">>", 6),
    ("==", 3),
    ("!=", 3),
    ("<>", 3),
    ("<=", 3),
    (">=", 3),
    ("<", 3),
    (">", 3),
    ("+", 4),
    ("-", 4),
    ("|", 5),
    ("&", 5),
    ("^", 5),
    ("!", 5),
    ("*", 6),
    ("/", 6),
    ("%", 6),
];

/// A way to a thread-local global. Those with a slot give its distance from here.
#[derive(Clone, Copy)]
pub(super) enum ThreadRelocation {
    /// From the thread pointer, or from the start of the module's block.
    Offset {
        is_in_module: bool,
    },
    OffsetSlot,
    DynamicSlot,
    ModuleSlot,
    DescriptorSlot,
}

const THREAD_RELOCATIONS: [(&str, ThreadRelocation); 7] = [
    ("(TPOFF)", ThreadRelocation::Offset { is_in_module: false }),
    ("(TLSLDO)", ThreadRelocation::Offset { is_in_module: true }),
    ("(SECREL32)", ThreadRelocation::Offset { is_in_module: true }),
    ("@SECREL32", ThreadRelocation::Offset { is_in_module: true }),
    ("(GOTTPOFF)", ThreadRelocation::OffsetSlot),
    ("(TLSGD)", ThreadRelocation::DynamicSlot),
    ("(TLSLDM)", ThreadRelocation::ModuleSlot),
];

/// What the names in an expression mean.
pub(super) trait Scope {
    /// The address of the statement or datum that holds the expression.
    fn here(&self) -> u64;
    fn symbol(&self, name: &str, depth: u32) -> Result<i64, Diagnostic>;
    fn got_slot(&self, name: &str) -> Result<i64, Diagnostic>;

    fn thread_local(&self, name: &str, _: ThreadRelocation, _depth: u32) -> Result<i64, Diagnostic> {
        self.got_slot(name)
    }
}

struct NoSymbols;

impl Scope for NoSymbols {
    fn here(&self) -> u64 {
        0
    }

    fn symbol(&self, name: &str, _: u32) -> Result<i64, Diagnostic> {
        Err(Diagnostic::invalid(0, "expected a number").with_detail(name))
    }

    fn got_slot(&self, name: &str) -> Result<i64, Diagnostic> {
        self.symbol(name, 0)
    }
}

/// The value of an expression that names no symbol, such as `-0x10` or `(1 << 4) + 2`.
pub fn constant(text: &str) -> Option<i64> {
    evaluate(text, &NoSymbols, 0).ok()
}

pub(super) fn evaluate(text: &str, scope: &dyn Scope, depth: u32) -> Result<i64, Diagnostic> {
    let unknown = |name| Diagnostic::unsupported(0, format!("relocation :{name}:"));
    let (meant, field, rest) = relocation::split_prefix(text).map_err(unknown)?;
    let mut parser = Parser { rest, scope, meant, field };
    let value = parser.binary(0, depth)?;
    if !parser.rest.trim().is_empty() {
        return Err(parser.unexpected());
    }
    let (low, width) = parser.field;
    Ok(value >> low & (u64::MAX >> (64 - width)) as i64)
}

struct Parser<'a> {
    rest: &'a str,
    scope: &'a dyn Scope,
    meant: Meant,
    /// An operator takes this of the whole expression, addend included, even if it follows the symbol.
    field: Field,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let found = self.rest.get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token));
        if found {
            self.rest = &self.rest[token.len()..];
        }
        found
    }

    fn unexpected(&self) -> Diagnostic {
        let detail = match self.rest.trim() {
            "" => "it ends too soon".to_owned(),
            rest => format!("unexpected `{rest}`"),
        };
        Diagnostic::invalid(0, "bad expression").with_detail(detail)
    }

    fn binary(&mut self, tighter_than: u8, depth: u32) -> Result<i64, Diagnostic> {
        let mut left = self.unary(depth)?;
        while let rest = self.rest.trim_start()
            && let Some(&(operator, level)) = OPERATORS.iter().find(|(operator, _)| rest.starts_with(operator))
            && level > tighter_than
        {
            self.eat(operator);
            let right = self.binary(level, depth)?;
            left = match operator {
                "/" | "%" if right == 0 => return Err(Diagnostic::invalid(0, "division by zero in an expression")),
                "/" => left.wrapping_div(right),
                "%" => left.wrapping_rem(right),
                "<<" => left.wrapping_shl(right as u32),
                ">>" => (left as u64).wrapping_shr(right as u32) as i64,
                "*" => left.wrapping_mul(right),
                "|" => left | right,
                "&" => left & right,
                "^" => left ^ right,
                "!" => left | !right,
                "||" => i64::from(left != 0 || right != 0),
                "&&" => i64::from(left != 0 && right != 0),
                // A comparison that holds is -1.
                "==" => -i64::from(left == right),
                "!=" | "<>" => -i64::from(left != right),
                "<=" => -i64::from(left <= right),
                ">=" => -i64::from(left >= right),
                "<" => -i64::from(left < right),
                ">" => -i64::from(left > right),
                "+" => left.wrapping_add(right),
                _ => left.wrapping_sub(right),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, depth: u32) -> Result<i64, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(Diagnostic::unsupported(0, format!("expression nested more than {MAX_DEPTH} deep")));
        }
        if self.eat("-") {
            self.unary(depth + 1).map(i64::wrapping_neg)
        } else if self.eat("~") {
            self.unary(depth + 1).map(|value| !value)
        } else if self.eat("!") {
            self.unary(depth + 1).map(|value| i64::from(value == 0))
        } else if self.eat("+") {
            self.unary(depth + 1)
        } else if self.eat("(") {
            let value = self.binary(0, depth + 1)?;
            if self.eat(")") { Ok(value) } else { Err(self.unexpected()) }
        } else if self.eat("'") {
            let mut chars = self.rest.chars();
            let value = match chars.next().ok_or_else(|| self.unexpected())? {
                '\\' => char::from(escaped(chars.next().ok_or_else(|| self.unexpected())? as u8)),
                plain => plain,
            };
            self.rest = chars.as_str();
            self.eat("'");
            Ok(value as i64)
        } else {
            let (name, rest) = split_name(self.rest).ok_or_else(|| self.unexpected())?;
            self.rest = rest;
            number(name).map_or_else(|| self.reference(name, depth), Ok)
        }
    }

    fn reference(&mut self, name: &str, depth: u32) -> Result<i64, Diagnostic> {
        let here = self.scope.here() as i64;
        // An AMDGPU relocation applies to the literal, which follows the instruction's first word.
        let literal = if in_map(self.scope.here()) < ASM_DATA { here + 4 } else { here };
        let suffix = relocation::SUFFIXES.iter().find(|(spelling, ..)| self.eat(spelling));
        let value = if let Some(&(_, meant, field)) = suffix {
            self.field = field;
            self.meaning(name, meant, depth + 1)?
        } else if self.eat("(GOT_PREL)") {
            self.scope.got_slot(name)?.wrapping_sub(here)
        } else if self.eat("(GOT)") {
            self.scope.got_slot(name)? - GOT as i64
        } else if self.eat("(GOTOFF)") {
            self.scope.symbol(name, depth + 1)?.wrapping_sub(GOT as i64)
        } else if let Some(&(_, relocation)) = THREAD_RELOCATIONS.iter().find(|(spelling, _)| self.eat(spelling)) {
            self.scope.thread_local(name, relocation, depth + 1)?
        } else if self.eat("@gotpcrel32") || self.eat("@gotpcrel") {
            self.scope.got_slot(name)?.wrapping_sub(literal)
        } else if self.eat("@rel32") || self.eat("@rel64") {
            self.scope.symbol(name, depth + 1)?.wrapping_sub(literal)
        } else if self.eat("@GOT") {
            self.scope.got_slot(name)?
        } else {
            let _ = ["@abs32", "@abs64", "@PLT", "(PLT)", "(TARGET1)"].iter().any(|spelling| self.eat(spelling));
            self.meaning(name, self.meant, depth + 1)?
        };
        if self.eat("@lo") {
            self.field = (0, 32);
        } else if self.eat("@hi") {
            self.field = (32, 32);
        } else if self.rest.starts_with(['@', '(']) {
            let operator = self.rest.split(['+', '-']).next().unwrap_or_default();
            return Err(Diagnostic::unsupported(0, format!("relocation {operator}")));
        }
        Ok(value)
    }

    fn meaning(&self, name: &str, meant: Meant, depth: u32) -> Result<i64, Diagnostic> {
        let here = self.scope.here() as i64;
        let slot = |relocation| Ok(self.scope.thread_local(name, relocation, depth)?.wrapping_add(here));
        match meant {
            Meant::Address => self.scope.symbol(name, depth),
            Meant::Distance => Ok(self.scope.symbol(name, depth)?.wrapping_sub(here)),
            Meant::GotSlot => self.scope.got_slot(name),
            Meant::ThreadOffset { is_in_module } => {
                self.scope.thread_local(name, ThreadRelocation::Offset { is_in_module }, depth)
            }
            Meant::ThreadOffsetSlot => slot(ThreadRelocation::OffsetSlot),
            Meant::ThreadDescriptor => slot(ThreadRelocation::DescriptorSlot),
        }
    }
}

/// What a backslash makes of the character after it.
pub(super) fn escaped(character: u8) -> u8 {
    match character {
        b'b' => 8,
        b't' => 9,
        b'n' => 10,
        b'f' => 12,
        b'r' => 13,
        b'0'..=b'7' => character - b'0',
        other => other,
    }
}

fn number(word: &str) -> Option<i64> {
    // Headers that C shares give their constants a type.
    let word = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => (&word[2..], 16),
        [b'0', b'b' | b'B', _, ..] => (&word[2..], 2),
        [b'0', _, ..] => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}
