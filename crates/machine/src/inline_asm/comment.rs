//! A template that is only a comment, and what a comment in the asm says if it is a copy of it.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};

use lanestep_target::inline_asm::{Binding, Comment, Presence, Statement};

use super::{Binder, Class, Reading, Source, Units, classes};
use crate::asm::{constant, has_code};

/// Stands for an operand in a comment's words.
const HOLE: char = '\u{1}';
/// No instruction set has a larger register.
const MOST_WORDS: u32 = 32;

pub(super) struct Pattern<'a> {
    binder: &'a dyn Binder,
    statement: &'a Statement,
    /// The comment's words, with a hole for each mention of an operand.
    words: String,
    /// The operand in each hole, if it is printed whole there.
    holes: Vec<Option<usize>>,
    /// For each operand that can be found in the asm.
    sights: Vec<Option<Sight>>,
}

#[derive(Clone, PartialEq)]
enum Sight {
    /// The comment names registers like these.
    Named(Units),
    /// It does not, and its constraint does.
    Fixed(Units),
    Constant,
}

/// A comment's words, without the signs that make it one, which llc may change.
pub(super) fn words(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || ";@#/*".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl<'a> Pattern<'a> {
    /// `None` if the template has code.
    pub fn of(binder: &'a dyn Binder, statement: &'a Statement) -> Option<Self> {
        let mentions = std::cell::RefCell::new(Vec::new());
        let Ok(text) = statement.fill(|index, modifier| {
            // ARM's `P` and `q` print a D or Q register as it is.
            mentions.borrow_mut().push(matches!(modifier, None | Some('P' | 'q')).then_some(index));
            Ok::<_, Infallible>(HOLE.to_string())
        });
        let (holes, mut in_comment) = (mentions.into_inner(), false);
        if text.lines().any(|line| has_code(line, binder.target().syntax(), &mut in_comment)) {
            return None;
        }
        let sight = |index: usize| {
            let operand = &statement.operands[index];
            let is_named = holes.contains(&Some(index)) || operand.tie().is_some_and(|it| holes.contains(&Some(it)));
            let is_plain = operand.codes.len() == 1 && operand.shape.words() <= MOST_WORDS;
            match classes(binder, operand).pop().filter(|_| is_plain || operand.fixed().is_some())? {
                Class::Registers(all) if is_named => all.first().cloned().map(Sight::Named),
                Class::Registers(all) if operand.fixed().is_some() && !operand.is_output() => {
                    all.first().cloned().map(Sight::Fixed)
                }
                Class::Constant if is_named && operand.shape.words() <= 2 => Some(Sight::Constant),
                _ => None,
            }
        };
        let sights = (0..statement.operands.len()).map(sight).collect();
        Some(Self { binder, statement, words: words(&text), holes, sights })
    }

    pub fn presence(&self) -> Presence {
        let has_clobbers = || self.clobbers().next().is_some();
        if self.sights.iter().flatten().any(|sight| !matches!(sight, Sight::Fixed(_))) {
            Presence::Required
        } else if self.statement.has_side_effects && (self.sights.iter().any(Option::is_some) || has_clobbers()) {
            Presence::Optional
        } else {
            Presence::Ignored
        }
    }

    pub fn comment(&self) -> Comment {
        let binding = |(sight, operand): (&Option<Sight>, &lanestep_target::inline_asm::Operand)| match sight
            .as_ref()?
        {
            Sight::Named(units) | Sight::Fixed(units) => Some(self.binder.binding(units)),
            Sight::Constant => Some(Binding { words: operand.shape.words(), is_uniform: false, is_reversed: false }),
        };
        let bindings = self.sights.iter().zip(&self.statement.operands).map(binding).collect();
        Comment { address: self.address(), bindings, presence: self.presence() }
    }

    /// The same for two that read every comment alike.
    pub fn identity(&self) -> (u64, Vec<Option<&'a str>>) {
        (self.address(), self.statement.operands.iter().map(|operand| operand.fixed()).collect())
    }

    /// A hash of all that the asm shows of it. It is compared only within one run of lanestep.
    fn address(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        (&self.words, &self.holes, self.statement.has_side_effects).hash(&mut hasher);
        self.clobbers().for_each(|unit| unit.hash(&mut hasher));
        for (sight, operand) in self.sights.iter().zip(&self.statement.operands) {
            let place = sight.as_ref().map(|sight| match sight {
                Sight::Named(units) => (0, self.binder.file(units.start)),
                Sight::Fixed(units) => (1, units.start),
                Sight::Constant => (2, 0),
            });
            (place, operand.is_output(), operand.tie(), operand.shape.words()).hash(&mut hasher);
        }
        hasher.finish() | 1 << 63
    }

    fn clobbers(&self) -> impl Iterator<Item = u16> {
        let registers = self.statement.clobbers.iter().filter_map(|name| self.binder.register(name));
        registers.flatten().filter(|&unit| self.binder.may_clobber(unit))
    }

    /// What stands in each hole, if the rest of the words are this comment's.
    pub fn fillings<'w>(&self, words: &'w str) -> Option<Vec<&'w str>> {
        let mut between = self.words.split(HOLE);
        let (mut rest, mut fillings) = (words.strip_prefix(between.next()?)?, Vec::new());
        for next in between {
            // An address may have spaces in it, and nothing else does.
            let least = if rest.starts_with('[') { rest.find(']')? } else { rest.chars().next()?.len_utf8() };
            let length = if next.is_empty() { rest.len() } else { least + rest[least..].find(next)? };
            fillings.push(Some(&rest[..length]).filter(|it| it.starts_with('[') || !it.contains(' '))?);
            rest = &rest[length + next.len()..];
        }
        rest.is_empty().then_some(fillings)
    }

    /// `None` unless each operand is where its constraint allows.
    pub fn read(&self, fillings: &[&str]) -> Option<Reading> {
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (index, (sight, operand)) in self.sights.iter().zip(&self.statement.operands).enumerate() {
            let Some(sight) = sight else { continue };
            let is_own = |hole: &Option<usize>| hole.is_some() && [Some(index), operand.tie()].contains(hole);
            let filling = self.holes.iter().position(is_own).and_then(|hole| fillings.get(hole).copied());
            // A 16-bit input may be in either half of its register.
            let halved = filling
                .and_then(|it| it.rsplit_once('.'))
                .filter(|_| operand.shape.bits() == 16 && !operand.is_output());
            let (filling, source): (_, fn(u16) -> Source) = match halved {
                Some((register, "l")) => (Some(register), Source::Unit),
                Some((register, "h")) => (Some(register), Source::HighHalf),
                _ => (filling, Source::Unit),
            };
            let units = match sight {
                Sight::Constant => {
                    let value = constant(filling?)?;
                    inputs
                        .extend((0..operand.shape.words()).map(|word| Source::Constant((value >> (32 * word)) as u32)));
                    continue;
                }
                Sight::Fixed(units) => units.clone(),
                Sight::Named(like) => self.binder.find(filling?, operand.shape).filter(|units| {
                    self.binder.print_register(units, None).as_deref() == filling
                        && self.binder.file(units.start) == self.binder.file(like.start)
                        && (operand.fixed().is_none() || units == like)
                })?,
            };
            match operand.is_output() {
                true => outputs.extend(units),
                false => inputs.extend(units.map(source)),
            }
        }
        Some(Reading {
            name: self.statement.name(),
            address: self.address(),
            is_ordered: self.statement.has_side_effects && self.presence() == Presence::Required,
            inputs,
            outputs,
            clobbers: self.clobbers().filter(|_| self.statement.has_side_effects).collect(),
        })
    }
}
