//! Splits an instruction's text into operands and modifiers, without knowing what the instruction is.

use crate::gpu::{GFX9, GFX1250, Gpu};
use crate::register::Registers;

/// Why a line did not become an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The assembler would reject it.
    Invalid(String),
    /// It may be right, but it is not modelled. Holds a short name for what is missing.
    Unsupported(String),
}

pub(crate) fn invalid<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Invalid(message.into()))
}

/// A scalar source that can be read but not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Scc,
    VccZero,
    ExecZero,
    SharedBase,
    SharedLimit,
    PrivateBase,
    PrivateLimit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Registers(Registers),
    /// `v3.l` or `v3.h`.
    Half {
        vgpr: u16,
        high: bool,
    },
    Status(Status),
    Int(i64),
    Float(f64),
    /// The value of a label or relocation. It is always encoded as a literal, however small.
    Symbol(i64),
    /// `off`, for an address part that is left out.
    Off,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand<'a> {
    pub text: &'a str,
    pub value: Value,
    /// `-x` or `neg(x)`. A minus before a bare number is part of the number.
    pub neg: bool,
    /// `|x|` or `abs(x)`.
    pub abs: bool,
    pub sext: bool,
    pub literals: Literals,
}

/// How many bits an immediate may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Literals {
    Word,
    /// As on gfx1250, where a 32-bit encoding may be followed by 64 bits.
    WordOrLong,
    /// `lit64(x)`.
    Long,
}

/// `name`, `name:value` or `name(value)`.
#[derive(Clone, Copy, Debug)]
struct Modifier<'a> {
    name: &'a str,
    value: Option<&'a str>,
}

/// Gives the value of an integer expression that may name symbols.
pub(crate) type Evaluate<'a> = &'a dyn Fn(&str) -> Result<i64, String>;

/// A parsed instruction. A decoder takes the modifiers that it understands; any that is left refuses the line.
pub(crate) struct Line<'a> {
    /// With any `_e32` or similar suffix. In lower case, except that the second of a dual-issue pair is as written.
    pub mnemonic: &'a str,
    pub operands: Vec<Operand<'a>>,
    modifiers: Vec<Modifier<'a>>,
    /// What follows `::` in a dual-issue pair.
    pub second: Option<Box<Line<'a>>>,
    evaluate: Evaluate<'a>,
}

/// Modifiers without a value that can come first or after a comma, where a bare word is otherwise a symbol.
const FLAGS: [&str; 16] = [
    "glc", "slc", "dlc", "sc0", "sc1", "nt", "nv", "gds", "lds", "clamp", "offen", "idxen", "addr64", "d16", "a16",
    "r128",
];

impl<'a> Line<'a> {
    /// `text` is everything after the mnemonic.
    pub fn parse(mnemonic: &'a str, text: &'a str, gpu: Gpu, evaluate: Evaluate<'a>) -> Result<Line<'a>, Refusal> {
        let Some((first, second)) = text.split_once("::") else {
            return Line::parse_single(mnemonic, text, gpu, evaluate);
        };
        let (second_mnemonic, second) = second.trim().split_once(char::is_whitespace).unwrap_or((second.trim(), ""));
        let second = Line::parse_single(second_mnemonic, second, gpu, evaluate)?;
        Ok(Line { second: Some(Box::new(second)), ..Line::parse_single(mnemonic, first, gpu, evaluate)? })
    }

    fn parse_single(mnemonic: &'a str, text: &'a str, gpu: Gpu, evaluate: Evaluate<'a>) -> Result<Line<'a>, Refusal> {
        let mut line = Line { mnemonic, operands: Vec::new(), modifiers: Vec::new(), second: None, evaluate };
        for (word, in_operand_place) in words(text)? {
            match modifier(word, in_operand_place) {
                Some(modifier) => line.modifiers.push(modifier),
                None => line.operands.push(operand(word, gpu, evaluate)?),
            }
        }
        Ok(line)
    }

    /// The operands, if there are exactly `N`.
    pub fn expect<const N: usize>(&self) -> Result<[Operand<'a>; N], Refusal> {
        self.expect_count(N)?;
        Ok(std::array::from_fn(|index| self.operands[index]))
    }

    pub fn expect_count(&self, count: usize) -> Result<(), Refusal> {
        let (mnemonic, found) = (self.mnemonic, self.operands.len());
        let plural = if count == 1 { "" } else { "s" };
        if found == count {
            Ok(())
        } else {
            invalid(format!("`{mnemonic}` takes {count} operand{plural}, not {found}"))
        }
    }

    fn take(&mut self, name: &str, with_value: bool) -> Option<Modifier<'a>> {
        let is_it = |found: &Modifier| found.name.eq_ignore_ascii_case(name) && found.value.is_some() == with_value;
        self.modifiers.iter().position(is_it).map(|index| self.modifiers.remove(index))
    }

    /// Takes a bare modifier such as `clamp`.
    pub fn take_flag(&mut self, name: &str) -> bool {
        self.take(name, false).is_some()
    }

    /// Takes `name:text` or `name(text)`.
    pub fn take_text(&mut self, name: &str) -> Option<&'a str> {
        self.take(name, true)?.value
    }

    /// Takes `name:number` or `name(number)`.
    pub fn take_int(&mut self, name: &str) -> Result<Option<i64>, Refusal> {
        self.take_text(name).map(|text| self.int(text)).transpose()
    }

    /// Takes `name:[a, b, ...]`.
    pub fn take_list(&mut self, name: &str) -> Result<Option<Vec<i64>>, Refusal> {
        let Some(text) = self.take_text(name) else { return Ok(None) };
        match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            Some(items) => items.split(',').map(|item| self.int(item)).collect::<Result<_, _>>().map(Some),
            None => invalid(format!("`{name}` takes a list in square brackets")),
        }
    }

    /// Takes every modifier, for instructions whose operands mean nothing here.
    pub fn ignore_modifiers(&mut self) {
        self.modifiers.clear();
    }

    pub fn int(&self, text: &str) -> Result<i64, Refusal> {
        integer(text.trim()).map_or_else(|| (self.evaluate)(text.trim()).map_err(Refusal::Invalid), Ok)
    }

    /// Refuses the line if a modifier was not taken.
    pub fn finish(&self) -> Result<(), Refusal> {
        match self.modifiers.first() {
            Some(modifier) => Err(Refusal::Unsupported(format!("modifier {} on {}", modifier.name, self.mnemonic))),
            None => self.second.as_ref().map_or(Ok(()), |second| second.finish()),
        }
    }
}

/// Splits at commas and spaces outside brackets, keeping `a + b` whole. Says of each word whether it is first or
/// follows a comma.
fn words(text: &str) -> Result<Vec<(&str, bool)>, Refusal> {
    let mut words = Vec::new();
    let mut rest = text.trim();
    let mut in_operand_place = true;
    while !rest.is_empty() {
        let (word, after) = rest.split_at(word_length(rest)?);
        if word.is_empty() {
            return invalid("an operand is missing before this comma");
        }
        words.push((word, in_operand_place));
        let after = after.trim_start();
        in_operand_place = after.starts_with(',');
        rest = after.strip_prefix([',', '&']).or_else(|| after.strip_prefix("| ")).unwrap_or(after).trim_start();
    }
    Ok(words)
}

fn word_length(text: &str) -> Result<usize, Refusal> {
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth -= 1,
            b',' if depth == 0 => return Ok(at),
            b' ' | b'\t' if depth == 0 => {
                let (before, after) = (text[..at].trim_end(), text[at..].trim_start());
                let continues = before.ends_with(['+', '-', '*', '/', '<', '>', ':'])
                    || after.starts_with(['+', '*', '/', '<', '>'])
                    || after.starts_with("- ");
                if !continues {
                    return Ok(at);
                }
            }
            _ => {}
        }
    }
    if depth == 0 { Ok(text.len()) } else { invalid(format!("the brackets in `{text}` do not match")) }
}

fn modifier(word: &str, in_operand_place: bool) -> Option<Modifier<'_>> {
    let (name, rest) = word.split_at(word.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(word.len()));
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let value = if rest.is_empty() {
        let is_flag = !in_operand_place && !name.ends_with(|c: char| c.is_ascii_digit()) && !name.starts_with("vcc");
        let is_agpr = in_operand_place && name.eq_ignore_ascii_case("a16");
        (is_flag || !is_agpr && FLAGS.iter().any(|flag| flag.eq_ignore_ascii_case(name))).then_some(None)?
    } else if let Some(value) = rest.strip_prefix(':') {
        Some(value.trim())
    } else if ["abs", "neg", "sext", "lit", "lit64"].iter().any(|wrapper| wrapper.eq_ignore_ascii_case(name)) {
        return None;
    } else {
        Some(rest.strip_prefix('(')?.strip_suffix(')')?.trim())
    };
    Some(Modifier { name, value })
}

fn operand<'a>(text: &'a str, gpu: Gpu, evaluate: Evaluate) -> Result<Operand<'a>, Refusal> {
    let lower = text.to_ascii_lowercase();
    let mut inner = lower.as_str();
    let mut unwrap = |open: &str, close: &str| {
        let wrapped = inner.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        wrapped.inspect(|wrapped| inner = wrapped.trim()).is_some()
    };
    let neg = unwrap("neg(", ")") || (number(&lower).is_none() && unwrap("-", ""));
    let abs = unwrap("|", "|") || unwrap("abs(", ")");
    let sext = unwrap("sext(", ")");
    let literals = match (unwrap("lit(", ")"), unwrap("lit64(", ")")) {
        (true, _) => Literals::Word,
        _ if !gpu.is(GFX1250) => Literals::Word,
        (_, true) => Literals::Long,
        _ => Literals::WordOrLong,
    };
    if let Some(value) = number(inner).map(Ok).or_else(|| named_value(inner, gpu)) {
        return Ok(Operand { text, value: value?, neg, abs, sext, literals });
    }
    let value = evaluate(text).map_err(Refusal::Invalid)?;
    let is_numbered_label =
        |word: &str| word.strip_suffix(['b', 'f']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    let mut words = lower.split(|c: char| !c.is_ascii_alphanumeric());
    let names_symbol = words.any(|word| word.starts_with(char::is_alphabetic) || is_numbered_label(word));
    let value = if names_symbol { Value::Symbol(value) } else { Value::Int(value) };
    Ok(Operand { text, value, neg: false, abs: false, sext: false, literals })
}

fn named_value(text: &str, gpu: Gpu) -> Option<Result<Value, Refusal>> {
    if let Some((vgpr, half @ ("l" | "h"))) = text.split_once('.')
        && let Some(Ok(Registers { vector: true, first, count: 1 })) = Registers::parse(vgpr, gpu)
    {
        return Some(Ok(Value::Half { vgpr: first, high: half == "h" }));
    }
    if let Some(registers) = Registers::parse(text, gpu) {
        return Some(registers.map(Value::Registers));
    }
    let apertures = gpu.is(GFX9.onward());
    Some(Ok(Value::Status(match text.strip_prefix("src_").unwrap_or(text) {
        "off" => return Some(Ok(Value::Off)),
        "scc" => Status::Scc,
        "vccz" => Status::VccZero,
        "execz" => Status::ExecZero,
        "shared_base" if apertures => Status::SharedBase,
        "shared_limit" if apertures => Status::SharedLimit,
        // A flat pointer into gfx1250's scratch holds the lane's number, which ours do not.
        name @ ("private_base" | "private_limit" | "flat_scratch_base_lo" | "flat_scratch_base_hi")
            if gpu.is(GFX1250) =>
        {
            return Some(Err(Refusal::Unsupported(format!("src_{name}: flat pointers into gfx1250's scratch"))));
        }
        "private_base" if apertures => Status::PrivateBase,
        "private_limit" if apertures => Status::PrivateLimit,
        name @ ("lds_direct" | "pops_exiting_wave_id" | "tba" | "tma" | "tba_lo" | "tba_hi" | "tma_lo" | "tma_hi") => {
            return Some(Err(Refusal::Unsupported(format!("operand {name}"))));
        }
        _ => return None,
    })))
}

fn number(text: &str) -> Option<Value> {
    if !text.strip_prefix('-').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let float = || text.parse().ok().filter(|_| text.contains(['.', 'e'])).map(Value::Float);
    integer(text).map(Value::Int).or_else(float)
}

/// Decimal and hexadecimal, which is nearly every number. The rest is left to the expression evaluator.
fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let magnitude = match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok()?,
        None if digits.len() > 1 && digits.starts_with('0') => return None,
        None => digits.parse().ok()?,
    } as i64;
    Some(if digits.len() < text.len() { magnitude.wrapping_neg() } else { magnitude })
}

impl Operand<'_> {
    /// The value, for an instruction that takes no source modifiers.
    pub fn plain(self) -> Result<Value, Refusal> {
        if self.neg || self.abs || self.sext { self.refuse("takes no modifier here") } else { Ok(self.value) }
    }

    pub fn refuse<T>(self, why: impl std::fmt::Display) -> Result<T, Refusal> {
        invalid(format!("`{}` {why}", self.text))
    }

    /// The first of exactly `count` scalar registers. `null` stands for one or two.
    pub fn sgprs(self, count: u8) -> Result<u16, Refusal> {
        match self.plain()? {
            Value::Registers(Registers { vector: false, first, count: found })
                if found == count || (first == crate::register::NULL && count == 2) =>
            {
                Ok(first)
            }
            _ if count == 1 => self.refuse("must be one SGPR"),
            _ => self.refuse(format_args!("must be {count} SGPRs")),
        }
    }

    /// The first of exactly `count` VGPRs or AGPRs.
    pub fn vgprs(self, count: u8) -> Result<u16, Refusal> {
        match self.plain()? {
            Value::Registers(Registers { vector: true, first, count: found }) if found == count => Ok(first),
            _ if count == 1 => self.refuse("must be one VGPR"),
            _ => self.refuse(format_args!("must be {count} VGPRs")),
        }
    }

    /// An integer within `range`.
    pub fn int(self, range: std::ops::RangeInclusive<i64>) -> Result<i64, Refusal> {
        match self.plain()? {
            Value::Int(value) | Value::Symbol(value) if range.contains(&value) => Ok(value),
            _ => self.refuse(format_args!("must be an integer from {} to {}", range.start(), range.end())),
        }
    }
}
