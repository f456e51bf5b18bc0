//! POSIX extended regular expressions, as FileCheck has them.
//!
//! Regex libraries take the first alternative that fits and have no back references. FileCheck takes the longest match,
//! and needs back references for a variable that is used on the line that defines it. So this is a backtracking matcher
//! that tries every path, remembers the forks it has been through, and pays for each step from a budget.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Miss;

const MAX_OPS: usize = 1 << 14;
const MAX_NESTING: usize = 32;
const MAX_OPEN_FORKS: usize = 1 << 20;

/// Jumps are relative, so that a piece of a program can be copied.
#[derive(Clone, Copy)]
enum Op {
    Byte(u8),
    Set(ByteSet),
    LineStart,
    LineEnd,
    /// Go on, or failing that, jump.
    Fork(isize),
    Jump(isize),
    Save(usize),
    Repeat {
        group: usize,
    },
}

#[derive(Clone, Copy, Default)]
struct ByteSet([u32; 8]);

impl ByteSet {
    fn add(&mut self, wanted: impl Fn(u8) -> bool) {
        for byte in (0..=u8::MAX).filter(|&byte| wanted(byte)) {
            self.0[usize::from(byte / 32)] |= 1 << (byte % 32);
        }
    }

    fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 32)] >> (byte % 32) & 1 == 1
    }

    /// Everything else but a newline.
    fn complement(self) -> Self {
        let mut others = Self::default();
        others.add(|byte| byte != b'\n' && !self.has(byte));
        others
    }
}

/// An expression, built from left to right.
pub(super) struct Regex {
    ops: Vec<Op>,
    groups: usize,
    ignore_case: bool,
}

pub(super) struct Match {
    pub range: Range<usize>,
    slots: Vec<usize>,
}

impl Match {
    pub fn group(&self, group: usize) -> Range<usize> {
        self.slots[2 * group]..self.slots[2 * group + 1]
    }
}

enum Undo {
    Resume { pc: usize, at: usize },
    Restore { slot: usize, value: usize },
}

impl Regex {
    pub fn new(ignore_case: bool) -> Self {
        Regex { ops: Vec::new(), groups: 0, ignore_case }
    }

    pub fn push_text(&mut self, text: &[u8]) -> Result<(), Miss> {
        self.ops.extend(text.iter().copied().map(Op::Byte));
        within_limit(self.ops.len())
    }

    pub fn push_regex(&mut self, source: &str) -> Result<(), Miss> {
        let mut parser = Parser { rest: source.as_bytes(), ignore_case: self.ignore_case };
        self.ops.extend(parser.alternatives(0)?);
        if !parser.rest.is_empty() {
            return Err(invalid("unbalanced parentheses"));
        }
        within_limit(self.ops.len())
    }

    /// Captures whatever `body` pushes, and gives the group's number.
    pub fn push_group(&mut self, body: impl FnOnce(&mut Self) -> Result<(), Miss>) -> Result<usize, Miss> {
        let group = self.groups;
        self.groups += 1;
        self.ops.push(Op::Save(2 * group));
        body(self)?;
        self.ops.push(Op::Save(2 * group + 1));
        Ok(group)
    }

    pub fn push_back_reference(&mut self, group: usize) {
        self.ops.push(Op::Repeat { group });
    }

    /// The longest of the leftmost matches.
    pub fn find(&self, text: &[u8], budget: &mut u64) -> Result<Option<Match>, Miss> {
        // What follows a fork depends on the way there only if captured text is used again.
        let forks_repeat = !self.ops.iter().any(|op| matches!(op, Op::Repeat { .. }));
        let same = |a: u8, b: u8| a == b || (self.ignore_case && a.eq_ignore_ascii_case(&b));
        let mut tried = FxHashSet::default();
        let mut furthest_fork = 0;
        let mut slots = vec![0; 2 * self.groups];
        let mut stack = Vec::new();
        for start in 0..=text.len() {
            if !tried.is_empty() && (!forks_repeat || start > furthest_fork) {
                tried = FxHashSet::default();
            }
            let mut best: Option<Match> = None;
            stack.push(Undo::Resume { pc: 0, at: start });
            while let Some(undo) = stack.pop() {
                let (mut pc, mut at) = match undo {
                    Undo::Resume { pc, at } => (pc, at),
                    Undo::Restore { slot, value } => {
                        slots[slot] = value;
                        continue;
                    }
                };
                loop {
                    *budget =
                        budget.checked_sub(1).filter(|_| tried.len() < MAX_OPEN_FORKS).ok_or(Miss::TooMuchWork)?;
                    let Some(op) = self.ops.get(pc) else {
                        if best.as_ref().is_none_or(|best| at > best.range.end) {
                            best = Some(Match { range: start..at, slots: slots.clone() });
                        }
                        break;
                    };
                    let next = text.get(at).copied();
                    match *op {
                        Op::Byte(byte) if next.is_some_and(|next| same(next, byte)) => at += 1,
                        Op::Set(set) if next.is_some_and(|next| set.has(next)) => at += 1,
                        Op::LineStart if at == 0 || text[at - 1] == b'\n' => {}
                        Op::LineEnd if next.is_none_or(|next| next == b'\n') => {}
                        Op::Fork(offset) if tried.insert((pc, at, if forks_repeat { 0 } else { digest(&slots) })) => {
                            furthest_fork = furthest_fork.max(at);
                            stack.push(Undo::Resume { pc: pc.wrapping_add_signed(offset), at });
                        }
                        Op::Jump(offset) => pc = pc.wrapping_add_signed(offset - 1),
                        Op::Save(slot) => {
                            stack.push(Undo::Restore { slot, value: std::mem::replace(&mut slots[slot], at) })
                        }
                        Op::Repeat { group } => {
                            let captured = &text[slots[2 * group]..slots[2 * group + 1]];
                            *budget = budget.saturating_sub(captured.len() as u64);
                            if !text[at..].starts_with(captured) {
                                break;
                            }
                            at += captured.len();
                        }
                        _ => break,
                    }
                    pc = pc.wrapping_add(1);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }
}

fn digest(slots: &[usize]) -> u64 {
    slots
        .iter()
        .fold(0, |digest: u64, &slot| (digest ^ slot as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

fn invalid(why: &str) -> Miss {
    Miss::Invalid(format!("invalid regex: {why}"))
}

fn within_limit(ops: usize) -> Result<(), Miss> {
    if ops > MAX_OPS {
        Err(Miss::Invalid(format!("the pattern is over the limit of {MAX_OPS} elements")))
    } else {
        Ok(())
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    ignore_case: bool,
}

impl Parser<'_> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn alternatives(&mut self, depth: usize) -> Result<Vec<Op>, Miss> {
        if depth > MAX_NESTING {
            return Err(invalid(&format!("parentheses nest past the limit of {MAX_NESTING} levels")));
        }
        let mut ops = self.sequence(depth)?;
        while self.eat("|") {
            let other = self.sequence(depth)?;
            if ops.is_empty() || other.is_empty() {
                return Err(invalid("an alternative is empty"));
            }
            ops.insert(0, Op::Fork(ops.len() as isize + 2));
            ops.push(Op::Jump(other.len() as isize + 1));
            ops.extend(other);
            within_limit(ops.len())?;
        }
        Ok(ops)
    }

    fn sequence(&mut self, depth: usize) -> Result<Vec<Op>, Miss> {
        let mut ops = Vec::new();
        while self.rest.first().is_some_and(|byte| !b"|)".contains(byte)) {
            let atom = self.atom(depth)?;
            let (least, most) = self.repetition()?;
            let length = atom.len() as isize;
            within_limit(ops.len() + (atom.len() + 1) * most.unwrap_or(least + 1))?;
            ops.extend(atom.repeat(least));
            for _ in least..most.unwrap_or(least + 1) {
                ops.push(Op::Fork(length + 1 + isize::from(most.is_none())));
                ops.extend(&atom);
            }
            if most.is_none() {
                ops.push(Op::Jump(-length - 1));
            }
        }
        Ok(ops)
    }

    fn atom(&mut self, depth: usize) -> Result<Vec<Op>, Miss> {
        let op = match self.next() {
            Some(b'(') => {
                let ops = self.alternatives(depth + 1)?;
                return if self.eat(")") { Ok(ops) } else { Err(invalid("unbalanced parentheses")) };
            }
            Some(b'[') => Op::Set(self.bracket()?),
            Some(b'.') => Op::Set(ByteSet::default().complement()),
            Some(b'^') => Op::LineStart,
            Some(b'$') => Op::LineEnd,
            Some(b'\\') => Op::Byte(self.next().ok_or_else(|| invalid("trailing backslash"))?),
            Some(b'*' | b'+' | b'?') | None => return Err(invalid("nothing to repeat")),
            Some(byte) => Op::Byte(byte),
        };
        Ok(vec![op])
    }

    /// The least and most copies of the atom just read.
    fn repetition(&mut self) -> Result<(usize, Option<usize>), Miss> {
        for (operator, counts) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.eat(operator) {
                return Ok(counts);
            }
        }
        if !(self.rest.get(1).is_some_and(u8::is_ascii_digit) && self.eat("{")) {
            return Ok((1, Some(1)));
        }
        let least = self.count().unwrap_or_default();
        let most = if self.eat(",") { self.count() } else { Some(least) };
        if self.eat("}") && (least..=255).contains(&most.unwrap_or(255)) {
            Ok((least, most))
        } else {
            Err(invalid("bad repetition count"))
        }
    }

    fn count(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        digits.iter().map(|digit| usize::from(digit - b'0')).reduce(|count, digit| (count * 10 + digit).min(1000))
    }

    /// A backslash is an ordinary character here, and so is `]` when it comes first.
    fn bracket(&mut self) -> Result<ByteSet, Miss> {
        let negated = self.eat("^");
        let mut set = ByteSet::default();
        let mut first = true;
        while std::mem::take(&mut first) || !self.eat("]") {
            if self.eat("[:") {
                let (_, test) =
                    CLASSES.iter().find(|(name, _)| self.eat(name)).ok_or_else(|| invalid("unknown class"))?;
                set.add(|byte| test(&byte));
                continue;
            }
            let low = self.next().ok_or_else(|| invalid("unbalanced brackets"))?;
            let is_range = self.rest.get(1).is_some_and(|&end| end != b']') && self.eat("-");
            let high = if is_range { self.next().unwrap_or(low) } else { low };
            if high < low {
                return Err(invalid("a range runs backwards"));
            }
            set.add(|byte| (low..=high).contains(&byte));
        }
        if self.ignore_case {
            let written = set;
            set.add(|byte| written.has(byte.to_ascii_lowercase()) || written.has(byte.to_ascii_uppercase()));
        }
        Ok(if negated { set.complement() } else { set })
    }
}

type ByteTest = fn(&u8) -> bool;

const CLASSES: [(&str, ByteTest); 12] = [
    ("alnum:]", u8::is_ascii_alphanumeric),
    ("alpha:]", u8::is_ascii_alphabetic),
    ("blank:]", |byte| b" \t".contains(byte)),
    ("cntrl:]", u8::is_ascii_control),
    ("digit:]", u8::is_ascii_digit),
    ("graph:]", u8::is_ascii_graphic),
    ("lower:]", u8::is_ascii_lowercase),
    ("print:]", |byte| byte.is_ascii_graphic() || *byte == b' '),
    ("punct:]", u8::is_ascii_punctuation),
    ("space:]", u8::is_ascii_whitespace),
    ("upper:]", u8::is_ascii_uppercase),
    ("xdigit:]", u8::is_ascii_hexdigit),
];
