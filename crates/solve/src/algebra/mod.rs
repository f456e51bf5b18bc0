//! Proves that bits are the same by reading them as numbers. A SAT solver cannot see that a sum or a product is the
//! same in another order or in other pieces.

mod floors;
mod order;
mod polynomial;
mod reader;
#[cfg(test)]
mod tests;

use ethnum::I256;

use self::reader::Reader;
use crate::Budget;
use crate::budget::Spent;
use crate::merge::Guess;
use crate::words::Words;

pub(crate) struct Algebra([Reader; 2]);

impl Default for Algebra {
    fn default() -> Self {
        Self([false, true].map(Reader::new))
    }
}

impl Algebra {
    pub fn proves(&mut self, words: &Words, guess: &Guess, budget: &mut Budget) -> Result<bool, Spent> {
        if order::is_all_that_differs(words, guess) {
            return Ok(true);
        }
        let others = guess.wires.iter().filter_map(|wire| Some(words.place(*wire)?.0));
        let involved = Vec::from_iter(others.chain([guess.word]));
        if !involved.iter().any(|word| words.all[*word].meaning.is_arithmetic()) {
            return Ok(false);
        }
        for reader in &mut self.0 {
            reader.prepare(words, involved.clone(), budget)?;
            let is_proved = has_no_difference(reader, words, guess) == Some(true);
            reader.pay(budget)?;
            if is_proved {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn has_no_difference(reader: &mut Reader, words: &Words, guess: &Guess) -> Option<bool> {
    let width = guess.wires.len();
    let own = reader.field(words, guess.word, guess.low, width, true)?;
    let other = reader.number(words, &guess.wires, Some(width))?;
    reader.floors.work += (own.len() + other.len()) as u64;
    Some(own.plus(I256::MINUS_ONE, &other)?.low_bits(width)?.len() == 0)
}
