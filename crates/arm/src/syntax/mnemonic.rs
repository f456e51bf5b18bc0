//! Splits a mnemonic such as `vaddeq.f32` or `lsls.w` into a name and its suffixes.

use lanestep_machine::{Diagnostic, nearest};

use crate::catalogue::{Entry, catalogue};
use crate::isa::{Condition, DataType, Predicate, Suffix};

/// One way to read the letters before the first dot. `vmovlt` is `vmovlt`, `vmov` if less, or `vmovl` in a block.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub entry: &'static Entry,
    pub sets_flags: bool,
    pub condition: Condition,
    pub predicate: Predicate,
    /// The `t` and `e` letters of `itte` or `vpste`.
    pub pattern: &'a str,
}

pub(super) struct Mnemonic<'a> {
    pub stem: &'a str,
    /// Whether `.w` asks for a 32-bit encoding.
    pub wide: bool,
    types: [Option<DataType>; 2],
}

impl<'a> Mnemonic<'a> {
    pub fn parse(text: &'a str, line: u32) -> Result<Self, Diagnostic> {
        let (stem, suffixes) =
            text.split_at(text.bytes().skip(1).position(|c| c == b'.').map_or(text.len(), |n| n + 1));
        let mut mnemonic = Self { stem, wide: false, types: [None; 2] };
        for suffix in suffixes.split('.').skip(1) {
            match (suffix, DataType::parse(suffix), mnemonic.types.iter_mut().find(|slot| slot.is_none())) {
                ("w" | "n", ..) => mnemonic.wide = suffix == "w",
                (_, Some(ty), Some(slot)) => *slot = Some(ty),
                _ => return Err(Diagnostic::invalid(line, format!("unknown suffix .{suffix} on {stem}"))),
            }
        }
        Ok(mnemonic)
    }

    /// Every definition that the stem could name, longest name first.
    pub fn readings(&self) -> impl Iterator<Item = Reading<'a>> {
        let stem = self.stem;
        let splits = (stem.len().saturating_sub(3)..=stem.len()).rev().filter_map(move |at| stem.split_at_checked(at));
        splits.flat_map(|(name, tail)| catalogue().named(name).filter_map(move |entry| Reading::new(entry, tail)))
    }

    /// The definition's spelling of the written types, if it has them.
    pub fn types_in(&self, types: &str) -> Option<(DataType, DataType)> {
        types.split(' ').find_map(|word| match (word, self.types) {
            ("*", [first, None]) => Some((first.unwrap_or(DataType::WORD), first.unwrap_or(DataType::WORD))),
            ("-", [None, _]) => Some((DataType::WORD, DataType::WORD)),
            (_, [Some(first), second]) => {
                let (to, from) = word.split_once('.').map_or((word, None), |(to, from)| (to, Some(from)));
                let to = DataType::parse(to).filter(|ty| ty.accepts(first))?;
                match (from, second) {
                    (None, None) => Some((to, to)),
                    (Some(from), Some(second)) => Some((to, DataType::parse(from).filter(|ty| ty.accepts(second))?)),
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// Whether some CPU has an instruction of this name, modelled or not.
    pub fn is_real(&self) -> bool {
        self.readings().next().is_some() || matches!(self.stem, "svc" | "swi" | "mcr" | "mrc" | "cpsid" | "cpsie")
    }

    /// What to say when the stem has no reading.
    pub fn unknown(&self, line: u32, suggests: bool) -> Diagnostic {
        let stem = self.stem;
        let unknown = Diagnostic::invalid(line, format!("unknown instruction {stem}"));
        if !suggests {
            return unknown;
        }
        let with_flags = catalogue().entries.iter().filter(|entry| entry.def.suffix == Suffix::FlagsAndCondition);
        let names = catalogue().entries.iter().flat_map(|entry| entry.def.names.split(' ').map(str::to_owned));
        match nearest(stem, names.chain(with_flags.map(|entry| format!("{}s", entry.name())))) {
            Some(name) => unknown.with_detail(format!("did you mean {name}?")),
            None => unknown,
        }
    }
}

impl<'a> Reading<'a> {
    fn new(entry: &'static Entry, tail: &'a str) -> Option<Self> {
        let plain =
            Self { entry, sets_flags: false, condition: Condition::Always, predicate: Predicate::None, pattern: "" };
        let conditional = |name: &str| match name {
            "" => Some(plain),
            _ => Some(Self { condition: Condition::parse(name)?, ..plain }),
        };
        match entry.def.suffix {
            Suffix::Condition | Suffix::ThumbCondition => conditional(tail),
            // The older syntax puts the `s` after the condition.
            Suffix::FlagsAndCondition => conditional(tail).or_else(|| {
                let name = tail.strip_prefix('s').or_else(|| tail.strip_suffix('s'))?;
                Some(Self { sets_flags: true, ..conditional(name)? })
            }),
            Suffix::Predicate => match tail {
                "" => Some(plain),
                "t" => Some(Self { predicate: Predicate::Then, ..plain }),
                "e" => Some(Self { predicate: Predicate::Else, ..plain }),
                _ => None,
            },
            Suffix::OpensIt | Suffix::OpensVpt => {
                tail.bytes().all(|c| matches!(c, b't' | b'e')).then_some(Self { pattern: tail, ..plain })
            }
            Suffix::None => tail.is_empty().then_some(plain),
        }
    }
}
