//! Finds that a new word's bits are those of an earlier word, so that all that is built on the two is shared.
//!
//! The samples say which bits may be the same. Algebra or the SAT solver proves that they are.

use rustc_hash::FxHashMap;

use crate::Budget;
use crate::algebra::Algebra;
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::gates::{Gates, Wire};
use crate::samples::{self, Samples};
use crate::search::{Effort, Outcome, Search};
use crate::words::{Origin, Word, Words};

/// Guesses that the SAT solver does not prove may take one part in this many of the budget.
const WASTED_SHARE: u64 = 4;

/// Some neighbouring bits of a word, and the wires that they may be the same as.
pub(crate) struct Guess {
    pub word: usize,
    pub low: usize,
    pub wires: Vec<Wire>,
    /// The bit below is all but the same too, as when a small number is added and the carry seldom gets far.
    pub is_near_miss: bool,
}

pub(crate) struct Merger<'a> {
    search: &'a mut Search,
    algebra: Algebra,
    /// What the SAT solver may still spend on guesses that it does not prove.
    patience: Budget,
    /// The first word, and the bit of it, that has these samples or their negation.
    lookalikes: FxHashMap<Samples, (u32, u32)>,
}

impl<'a> Merger<'a> {
    pub fn new(search: &'a mut Search, Budget { nodes, conflicts }: Budget) -> Self {
        let patience = Budget { nodes: nodes / WASTED_SHARE, conflicts: conflicts / WASTED_SHARE };
        Self { search, patience, algebra: Algebra::default(), lookalikes: FxHashMap::default() }
    }

    /// Gives the wires to use for the word's bits.
    pub fn add(&mut self, circuit: &mut Circuit, words: &mut Words, mut word: Word) -> Result<Vec<Wire>, Spent> {
        words.replace(&mut word.bits);
        if word.bits[word.first_used..].iter().all(|wire| words.origin(*wire) != Origin::New) {
            return Ok(word.bits);
        }
        circuit.budget.spend(2 * word.bits.len() as u64)?;
        for wire in word.meaning.wires() {
            words.give_origin(wire, Origin::Plain);
        }
        let number = words.all.len();
        words.all.push(word);
        self.try_guesses(circuit, words, |merger, gates, words, bit| merger.earlier_word(gates, words, bit))?;
        self.try_guesses(circuit, words, |_, gates, words, bit| constants(gates, words, bit))?;
        let bits = words.all[number].bits.clone();
        for (wire, bit) in bits.iter().zip(0..).skip(words.all[number].first_used) {
            let samples = circuit.gates.samples(*wire).up_to_negation();
            if words.give_origin(*wire, Origin::Bit { word: number as u32, bit }) && samples.first().is_some() {
                self.lookalikes.entry(samples).or_insert((number as u32, bit));
            }
        }
        Ok(bits)
    }

    /// Goes through the last word's new bits from the top, where chance likenesses are fewest.
    fn try_guesses(
        &mut self,
        circuit: &mut Circuit,
        words: &mut Words,
        guess: fn(&Self, &Gates, &Words, usize) -> Option<Guess>,
    ) -> Result<(), Spent> {
        let number = words.all.len() - 1;
        let mut untried = words.all[number].bits.len();
        while let Some(bit) = untried.checked_sub(1).filter(|bit| *bit >= words.all[number].first_used) {
            untried = bit;
            let is_new = words.origin(words.all[number].bits[bit]) == Origin::New;
            let Some(guess) = is_new.then(|| guess(self, &circuit.gates, words, bit)).flatten() else { continue };
            untried = guess.low;
            if guess.is_near_miss || !self.proves(circuit, words, &guess)? {
                continue;
            }
            for (index, other) in guess.wires.iter().enumerate() {
                let own = words.all[number].bits[guess.low + index];
                words.give_origin(own, Origin::Replaced(other.negated_if(own.is_negated())));
            }
            let mut bits = std::mem::take(&mut words.all[number].bits);
            words.replace(&mut bits);
            words.all[number].bits = bits;
        }
        Ok(())
    }

    /// The longest run around a bit of the last word that looks like a run of an earlier word.
    fn earlier_word(&self, gates: &Gates, words: &Words, bit: usize) -> Option<Guess> {
        let own = &words.all.last()?.bits;
        let (other, other_bit) = *self.lookalikes.get(&gates.samples(own[bit]).up_to_negation())?;
        let (other, other_bit) = (&words.all[other as usize], other_bit as usize);
        let negate = gates.samples(own[bit]) != gates.samples(other.bits[other_bit]);
        run_around(gates, words, bit, |index| {
            Some(other.bit((other_bit + index).checked_sub(bit)?)?.negated_if(negate))
        })
    }

    fn proves(&mut self, circuit: &mut Circuit, words: &Words, guess: &Guess) -> Result<bool, Spent> {
        let own = &words.all[guess.word].bits[guess.low..];
        if own.iter().zip(&guess.wires).all(|(own, other)| circuit.gates.have_same_parity(*own, *other)) {
            return Ok(true);
        }
        // Bits that are constant on the samples are mostly just seldom set, as those of an overflow are.
        let is_constant = guess.wires.iter().all(|wire| wire.is_constant());
        if !(is_constant && guess.low > 0) && self.algebra.proves(words, guess, circuit.budget)? {
            return Ok(true);
        }
        if self.patience.nodes == 0 || self.patience.conflicts == 0 || (is_constant && guess.wires.len() == 1) {
            return Ok(false);
        }
        let before = *circuit.budget;
        let same = circuit.gates.equal(own, &guess.wires);
        let effort = Effort { conflicts: self.patience.conflicts, builds_circuits: false };
        let is_proved = self.search.ask(circuit, &[!same], effort)? == Outcome::Never;
        if !is_proved {
            let (Budget { nodes, conflicts }, after) = (&mut self.patience, &circuit.budget);
            *nodes = nodes.saturating_sub(before.nodes - after.nodes);
            *conflicts = conflicts.saturating_sub(before.conflicts - after.conflicts);
        }
        Ok(is_proved)
    }
}

/// The longest run around a bit of the last word that is the same on every sample.
fn constants(gates: &Gates, words: &Words, bit: usize) -> Option<Guess> {
    let own = &words.all.last()?.bits;
    run_around(gates, words, bit, |index| Some(Wire::FALSE.negated_if(gates.samples(own[index]).get(0))))
}

fn run_around(gates: &Gates, words: &Words, bit: usize, candidate: impl Fn(usize) -> Option<Wire>) -> Option<Guess> {
    let word = words.all.len() - 1;
    let own = &words.all[word].bits;
    let alike = |index: usize| candidate(index).filter(|wire| gates.samples(*wire) == gates.samples(own[index]));
    let used = words.all[word].first_used;
    let low = (used..=bit).rev().take_while(|index| alike(*index).is_some()).last()?;
    let below = low.checked_sub(1).filter(|_| low > used).and_then(|index| Some([own[index], candidate(index)?]));
    let differences = below.map(|[a, b]| (gates.samples(a) ^ gates.samples(b)).count_ones());
    let is_near_miss = differences.is_some_and(|count| count < samples::COUNT / 16);
    Some(Guess { word, low, wires: (low..own.len()).map_while(alike).collect(), is_near_miss })
}
