//! What is known of the wires as numbers: which words they are the bits of, and how those were computed.

use rustc_hash::FxHashMap;

use crate::arithmetic::{inverted, sign, trimmed};
use crate::gates::Wire;
use crate::range::Range;

/// An integer. Each operand is a signed number.
#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// The wire is a carry.
    Sum([Vec<Wire>; 2], Wire),
    Product([Vec<Wire>; 2]),
    /// The first if the wire holds, else the second.
    Choice([Vec<Wire>; 2], Wire),
    /// Whatever the word's bits say.
    Other,
}

impl Meaning {
    pub fn wires(&self) -> impl Iterator<Item = Wire> {
        let (operands, single): (&[_], _) = match self {
            Self::Sum(operands, wire) | Self::Choice(operands, wire) => (operands, Some(*wire)),
            Self::Product(operands) => (operands, None),
            Self::Other => (&[], None),
        };
        operands.iter().flatten().copied().chain(single)
    }

    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Self::Sum(..) | Self::Product(_))
    }
}

pub(crate) struct Word {
    pub meaning: Meaning,
    /// The low bits of the meaning.
    pub bits: Vec<Wire>,
    /// Whether all the other bits are copies of the last of those.
    pub is_whole: bool,
    /// Nothing uses the bits below this one.
    pub first_used: usize,
}

impl Word {
    pub fn bit(&self, index: usize) -> Option<Wire> {
        self.bits.get(index).copied().or_else(|| self.is_whole.then(|| sign(&self.bits)))
    }
}

/// A gate keeps the first origin that it is given. So no word depends on itself or on a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// No word has used the gate yet.
    New,
    /// It stands for itself.
    Plain,
    Bit {
        word: u32,
        bit: u32,
    },
    /// It was found to be the same as this wire, which is used in its place.
    Replaced(Wire),
}

#[derive(Default)]
pub(crate) struct Words {
    pub all: Vec<Word>,
    origins: Vec<Origin>,
    /// By the wires of a signed number without copies of its sign.
    ranges: FxHashMap<Vec<Wire>, Range>,
}

impl Words {
    pub fn origin(&self, wire: Wire) -> Origin {
        if wire.is_constant() { Origin::Plain } else { self.origins.get(wire.gate()).copied().unwrap_or(Origin::New) }
    }

    /// The word that a wire is a bit of, or the negation of a bit of, and which bit.
    pub fn place(&self, wire: Wire) -> Option<(usize, usize)> {
        if let Origin::Bit { word, bit } = self.origin(wire) { Some((word as usize, bit as usize)) } else { None }
    }

    /// Says whether the gate was new.
    pub fn give_origin(&mut self, wire: Wire, origin: Origin) -> bool {
        let is_new = self.origin(wire) == Origin::New;
        if is_new {
            self.origins.resize(self.origins.len().max(wire.gate() + 1), Origin::New);
            self.origins[wire.gate()] = origin;
        }
        is_new
    }

    pub fn replace(&self, wires: &mut [Wire]) {
        for wire in wires {
            if let Origin::Replaced(other) = self.origin(*wire) {
                *wire = other.negated_if(wire.is_negated());
            }
        }
    }

    pub fn range(&self, word: &[Wire]) -> Option<Range> {
        let word = trimmed(word);
        let recorded = self.recorded_range(word).or_else(|| Some(self.recorded_range(&inverted(word))?.inverted()));
        recorded.or_else(|| Range::of_wires(word))
    }

    /// Of a whole word, or of its bits from some place up.
    fn recorded_range(&self, wires: &[Wire]) -> Option<Range> {
        self.ranges.get(wires).copied().or_else(|| {
            let (word, _) = self.place(*wires.iter().rfind(|wire| !wire.is_constant())?)?;
            let bits = trimmed(&self.all[word].bits);
            Some(self.ranges.get(bits)?.shifted(bits.strip_suffix(wires)?.len()))
        })
    }

    pub fn range_of(&self, meaning: &Meaning) -> Option<Range> {
        match meaning {
            Meaning::Sum([a, b], carry) => {
                self.range(a)?.plus(self.range(b)?)?.plus(Range::of_wires(&[*carry, Wire::FALSE])?)
            }
            Meaning::Product([a, b]) => self.range(a)?.times(self.range(b)?),
            Meaning::Choice([yes, no], _) => Some(self.range(yes)?.or(self.range(no)?)),
            Meaning::Other => None,
        }
    }

    pub fn set_range(&mut self, word: &[Wire], range: Range) {
        self.ranges.entry(trimmed(word).to_vec()).or_insert(range);
    }
}
