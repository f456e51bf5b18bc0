//! Symbols and register aliases, which mean what they mean at the point where they are used.
//!
//! A symbol that is a number is replaced by it. One that is an address has to wait for the layout, so each value
//! after its first gets a name of its own. A use that comes before any value sees the first, as in GNU as.

use std::borrow::Cow;

use lanestep_target::Arch;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Dialect, Outcome,
    statement::{is_among, is_name_char, split_word},
};
use crate::{
    Diagnostic,
    asm::{
        constant,
        expression::{self, Scope},
        split_operands,
    },
};

const CONDITIONS: &str = "eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le al";
/// The words that come before an amount in an operand of either ARM.
pub(super) const SHIFTS: &str = "lsl lsr asr ror asl msl uxtb uxth uxtw uxtx sxtb sxth sxtw sxtx";
const ARM_WORDS: &str = "rrx zr p0 fpscr apsr sy st ish";
const AMDGPU_WORDS: &str =
    "vcc vcc_lo vcc_hi exec exec_lo exec_hi scc m0 null off glc slc dlc nt gds lds clamp offen idxen";

#[derive(Clone, Copy)]
struct Symbol {
    number: Option<i64>,
    /// How many values it has had before. One that the assembler defines counts as having had one.
    version: u32,
}

pub(super) struct Names {
    arch: Arch,
    register: fn(&str) -> Option<String>,
    symbols: FxHashMap<String, Symbol>,
    labels: FxHashSet<String>,
    /// The symbols that an `.eqv` names. It would follow them if they changed.
    followed: FxHashSet<String>,
    /// By their names in lower case.
    aliases: FxHashMap<String, String>,
}

impl Names {
    pub fn new(dialect: &Dialect) -> Self {
        let given = |&(name, number): &(&str, i64)| (name.to_owned(), Symbol { number: Some(number), version: 1 });
        let (labels, followed, aliases) = Default::default();
        let (arch, register, symbols) = (dialect.arch, dialect.register, dialect.symbols.iter().map(given).collect());
        Self { arch, register, symbols, labels, followed, aliases }
    }

    fn is_register(&self, name: &str) -> bool {
        (self.register)(&name.to_ascii_lowercase()).is_some()
    }

    /// The value of an expression that has to be known here.
    pub fn number(&self, text: &str) -> Outcome<i64> {
        expression::evaluate(text, self, 0)
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.symbols.contains_key(name) || self.labels.contains(name)
    }

    pub fn define_label(&mut self, name: &str) -> Outcome {
        if self.symbols.contains_key(name) {
            return Err(defined_twice(name));
        }
        self.labels.insert(name.to_owned());
        Ok(())
    }

    /// Gives a symbol a value. Returns the name and value that the layout needs to hear of, if any.
    pub fn assign<'a>(
        &mut self,
        directive: &str,
        name: &str,
        text: &'a str,
    ) -> Outcome<Option<(String, Cow<'a, str>)>> {
        let earlier = self.symbols.get(name);
        if name == "." {
            return Err(Diagnostic::unsupported(0, "an assignment to the current address"));
        } else if self.labels.contains(name) || earlier.is_some() && matches!(directive, ".equiv" | ".eqv") {
            return Err(defined_twice(name));
        } else if earlier.is_some() && self.followed.contains(name) {
            return Err(Diagnostic::unsupported(0, "a new value for a symbol that .eqv names").with_detail(name));
        }
        let symbol = Symbol { number: self.number(text).ok(), version: earlier.map_or(0, |it| it.version + 1) };
        if directive == ".eqv" {
            self.followed.extend(text.split(|c| !is_name_char(c)).map(str::to_owned));
        }
        let value = self.with_current_values(text);
        self.symbols.insert(name.to_owned(), symbol);
        Ok((symbol.version == 0 || symbol.number.is_none()).then(|| (symbol.name(name), value)))
    }

    /// Names a register. Returns a warning where GNU as gives one, and keeps the name's old meaning as it does.
    pub fn alias(&mut self, name: &str, directive: &str, register: &str) -> Outcome<Option<String>> {
        let bank = if directive.eq_ignore_ascii_case(".req") { "" } else { &directive[1..2] }.to_ascii_lowercase();
        let written = self.with_aliases("", register).to_ascii_lowercase();
        let (base, suffixes) = written.split_at(written.find(['.', '[']).unwrap_or(written.len()));
        let base = constant(base).map_or_else(|| base.trim().to_owned(), |number| format!("{bank}{number}"));
        if !self.is_register(&base) || !base.starts_with(&bank) {
            return Err(Diagnostic::invalid(0, format!("bad register for {directive}")).with_detail(register));
        }
        let (name, register) = (name.to_ascii_lowercase(), base + suffixes);
        let meaning = match self.is_register(&name) {
            true => &name,
            false => self.aliases.entry(name.clone()).or_insert_with(|| register.clone()),
        };
        let is_same =
            *meaning == register || (self.register)(meaning).is_some_and(|it| Some(it) == (self.register)(&register));
        Ok((!is_same).then(|| format!("{name} already names a register, and keeps that meaning")))
    }

    pub fn forget_alias(&mut self, name: &str) {
        self.aliases.remove(&name.to_ascii_lowercase());
    }

    /// An expression that the layout will evaluate, in which only the first value of each symbol goes by its name.
    pub fn with_current_values<'a>(&self, text: &'a str) -> Cow<'a, str> {
        replace_words(text, |word, _| self.symbols.get(word).filter(|it| it.version > 0).map(|it| it.spelling(word)))
    }

    /// An expression with every number that is known put in.
    pub fn with_numbers<'a>(&self, text: &'a str) -> Cow<'a, str> {
        replace_words(text, |word, _| self.spelling(word))
    }

    pub fn in_operands<'a>(&self, mnemonic: &str, text: &'a str) -> Cow<'a, str> {
        match self.arch.platform().syntax.has_register_aliases {
            true if self.symbols.is_empty() && self.aliases.is_empty() => Cow::Borrowed(text),
            true => self.with_aliases(mnemonic, text),
            false => self.with_computed_registers(text),
        }
    }

    fn spelling(&self, name: &str) -> Option<String> {
        self.symbols.get(name).map(|symbol| symbol.spelling(name)).filter(|spelling| spelling != name)
    }

    fn with_aliases<'a>(&self, mnemonic: &str, text: &'a str) -> Cow<'a, str> {
        let stem = mnemonic.split('.').next().unwrap_or_default();
        let is_form_of =
            |name| stem.strip_prefix(name).is_some_and(|rest| rest.is_empty() || is_among(rest, CONDITIONS));
        let ends_with_label = "b bl cbz cbnz tbz tbnz adr adrl adrp ldr vldr".split(' ').any(is_form_of);
        let label_start = text.rfind(',').map_or(0, |comma| comma + 1);
        let label_start = Some(label_start).filter(|_| ends_with_label && !text.contains('['));
        let (mut scanned, mut in_immediate) = (0, false);
        replace_words(text, |word, at| {
            let mark = text[std::mem::replace(&mut scanned, at)..at].chars().rfind(|c| "#=,]}".contains(*c));
            in_immediate = mark.map_or(in_immediate, |mark| matches!(mark, '#' | '='));
            if in_immediate || label_start.is_some_and(|start| at >= start) {
                return self.spelling(word);
            }
            let (name, suffix) = word.split_at(word.find('.').unwrap_or(word.len()));
            let alias = self.aliases.get(&name.to_ascii_lowercase()).map(|register| format!("{register}{suffix}"));
            let is_reserved =
                || self.is_register(name) || [SHIFTS, ARM_WORDS, CONDITIONS].iter().any(|it| is_among(word, it));
            alias.or_else(|| self.spelling(word).filter(|_| !is_reserved()))
        })
    }

    fn with_computed_registers<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let numbered = self.with_register_numbers(text);
        let replaced = replace_words(&numbered, |word, at| {
            let spelling = self.spelling(word)?;
            let is_register = word.strip_prefix(['v', 's', 'a']).is_some_and(|digits| digits.parse::<u8>().is_ok());
            // A modifier, a function or a bank of registers may have a symbol's name.
            let is_keyword = numbered[at + word.len()..].starts_with([':', '(', '[']);
            (!(is_register || is_keyword || is_among(word, AMDGPU_WORDS))).then_some(spelling)
        });
        let Cow::Owned(replaced) = replaced else { return numbered };
        let folded = |operand: &str| constant(operand).map_or_else(|| operand.to_owned(), written);
        Cow::Owned(Vec::from_iter(split_operands(&replaced).into_iter().map(folded)).join(", "))
    }

    /// Works out the expressions in `v[first]` and `s[first:last]`.
    fn with_register_numbers<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let (mut result, mut copied) = (String::new(), 0);
        let mut brackets = text.match_indices(['[', ']']).peekable();
        while let Some((open, _)) = brackets.next() {
            let Some(&(close, "]")) = brackets.peek().filter(|_| text[open..].starts_with('[')) else { continue };
            let (bank, range) =
                (text[..open].rsplit(|c| !is_name_char(c)).next().unwrap_or(""), &text[open + 1..close]);
            if range.bytes().all(|c| c.is_ascii_digit() || c == b':') || !is_among(bank, "v s a acc ttmp") {
                continue;
            }
            let bounds: Outcome<Vec<_>> = range.split(':').map(|bound| Ok(self.number(bound)?.to_string())).collect();
            if let Ok(bounds) = bounds {
                result.extend([&text[copied..=open], &bounds.join(":")]);
                copied = close;
            }
        }
        if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(result + &text[copied..]) }
    }
}

impl Symbol {
    fn name(self, name: &str) -> String {
        if self.version == 0 { name.to_owned() } else { format!("{name}${}", self.version) }
    }

    fn spelling(self, name: &str) -> String {
        match self.number {
            Some(number) if number < 0 => format!("({number})"),
            Some(number) => written(number),
            None => self.name(name),
        }
    }
}

impl Scope for Names {
    fn here(&self) -> u64 {
        0
    }

    fn symbol(&self, name: &str, _: u32) -> Outcome<i64> {
        let unknown = || Diagnostic::invalid(0, "a symbol is not yet a number here").with_detail(name);
        self.symbols.get(name).and_then(|symbol| symbol.number).ok_or_else(unknown)
    }

    fn got_slot(&self, name: &str) -> Outcome<i64> {
        Err(Diagnostic::invalid(0, "expected a number").with_detail(name))
    }
}

/// Large numbers are mostly masks and addresses.
fn written(number: i64) -> String {
    if number > 4096 { format!("{number:#x}") } else { number.to_string() }
}

fn defined_twice(name: &str) -> Diagnostic {
    Diagnostic::invalid(0, "symbol defined twice").with_detail(name)
}

/// Replaces the words that are outside quotes and are no numbers. `replacement` gets each with its offset.
fn replace_words<'a>(text: &'a str, mut replacement: impl FnMut(&str, usize) -> Option<String>) -> Cow<'a, str> {
    let (mut result, mut copied, mut at, mut in_string) = (String::new(), 0, 0, false);
    while let Some(c) = text[at..].chars().next() {
        let word = if in_string { "" } else { split_word(&text[at..]).0 };
        let is_character = text[..at].ends_with('\'') || text[..at].ends_with('\\');
        if !word.is_empty()
            && !c.is_ascii_digit()
            && !is_character
            && let Some(new) = replacement(word, at)
        {
            result.extend([&text[copied..at], &new]);
            copied = at + word.len();
        }
        in_string ^= c == '"' && !is_character;
        at += word.len().max(c.len_utf8());
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(result + &text[copied..]) }
}
