//! Algebra is asked only about bits that agree on every sample, so a wrong rule would seldom show in an answer. Here
//! each polynomial is held against the bits that it stands for.

use ethnum::I256;
use lanestep_bits::{Bits, Rng};
use lanestep_term::Terms;

use super::floors::Floors;
use super::polynomial::{Monomial, Polynomial, Variable};
use super::reader::Reader;
use super::{Algebra, order};
use crate::Budget;
use crate::arithmetic::{inverted, resized};
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::compute::Computer;
use crate::gates::{Wire, number};
use crate::merge::{Guess, Merger};
use crate::search::Search;
use crate::words::Words;

/// Values for the gates, and those of the floors that follow from them.
struct Point<F> {
    gate: F,
    floors: Vec<I256>,
}

impl<F: Fn(usize) -> bool> Point<F> {
    fn new(floors: &Floors, gate: F) -> Self {
        let mut point = Self { gate, floors: Vec::new() };
        for floor in &floors.all {
            let value = point.value(&floor.dividend) >> floor.shift as u32;
            assert!((floor.bounds[0]..=floor.bounds[1]).contains(&value));
            point.floors.push(value);
        }
        point
    }

    fn value(&self, polynomial: &Polynomial) -> I256 {
        let of = |variable: Variable| {
            variable.floor().map_or_else(|| (self.gate)(variable.gate()).into(), |at| self.floors[at])
        };
        let terms = polynomial.terms().iter();
        terms.map(|(monomial, coefficient)| monomial.variables().map(of).fold(*coefficient, |a, b| a * b)).sum()
    }
}

#[test]
fn a_floor_has_the_value_of_the_shift() {
    for seed in 0..3000 {
        let (mut rng, mut floors) = (Rng::new(seed), Floors::default());
        let mut parts = Vec::from_iter((1..=4).map(|gate| Polynomial::variable(Variable::of_gate(gate))));
        let mut made = Vec::new();
        for _ in 0..6 {
            let mut dividend = Polynomial::new(vec![(Monomial::ONE, I256::from(rng.below(20)) - 10)]).unwrap();
            for _ in 0..=rng.below(4) {
                let factor = I256::new(*rng.pick(&[1, 1, -1, -1, 2, -2, 3, 4, -5, 8, 13]));
                let [a, b] = [0; 2].map(|_| rng.pick(&parts));
                dividend =
                    dividend.plus(factor, &a.times(b, None).filter(|_| rng.one_in(4)).unwrap_or(a.clone())).unwrap();
            }
            let shift = rng.below(6) as usize;
            parts.push(floors.floor(&dividend, shift).unwrap());
            made.push((dividend, shift));
        }
        for gates in 0..16 {
            let point = Point::new(&floors, |gate| gates >> (gate - 1) & 1 == 1);
            for ((dividend, shift), floor) in made.iter().zip(&parts[4..]) {
                assert_eq!(point.value(floor), point.value(dividend) >> *shift as u32, "seed {seed}");
            }
        }
    }
}

/// A piece of an earlier word, perhaps inverted, extended, or joined to another.
fn operand(rng: &mut Rng, earlier: &[Vec<Wire>], width: usize) -> Vec<Wire> {
    let word = rng.pick(earlier);
    let low = if rng.one_in(2) { 0 } else { rng.below(word.len() as u64) as usize };
    let mut piece = word[low..].to_vec();
    match rng.below(8) {
        0 => piece = inverted(&piece),
        1 => piece.truncate(1 + rng.below(3) as usize),
        2 => piece.extend(rng.pick(earlier)),
        3 => piece.insert(0, Wire::FALSE),
        4 => piece = Wire::constants(&Bits::from_u64(5, rng.next_u64()), 5),
        _ => {}
    }
    resized(&piece, width, rng.one_in(2))
}

type Step = fn(&mut Rng, &mut Computer, &[Vec<Wire>]) -> Result<Vec<Wire>, Spent>;

fn any_arithmetic(rng: &mut Rng, computer: &mut Computer, earlier: &[Vec<Wire>]) -> Result<Vec<Wire>, Spent> {
    let width = 1 + rng.below(9) as usize;
    let [a, b, condition] = [width, width, 1].map(|width| operand(rng, earlier, width));
    match rng.below(8) {
        0 | 1 => computer.sum(&a, &b, Wire::FALSE),
        2 => computer.sum(&a, &b, condition[0]),
        3 | 4 => computer.difference(&a, &b),
        5 | 6 => computer.product(&a, &b),
        _ => computer.choice(condition[0], &a, &b),
    }
}

/// Of whole words, so that many have the same operands.
fn product_or_extreme(rng: &mut Rng, computer: &mut Computer, earlier: &[Vec<Wire>]) -> Result<Vec<Wire>, Spent> {
    let (width, signed) = (*rng.pick(&[3, 3, 5]), rng.one_in(2));
    let [a, b] = [0; 2].map(|_| resized(&rng.pick(earlier)[..], width, signed));
    if rng.one_in(2) {
        return computer.product(&a, &b);
    }
    let is_less = computer.less(&a, &b, rng.one_in(2))?.negated_if(rng.one_in(2));
    computer.choice(is_less, &a, &b)
}

/// Some random steps on three small inputs.
fn with_words(seed: u64, step: Step, check: impl FnOnce(&mut Rng, &Circuit, &Words, &[Vec<Wire>])) {
    let (terms, mut budget, mut search) = (Terms::default(), Budget::times(100), Search::default());
    let (mut rng, mut circuit) = (Rng::new(seed), Circuit::new(&terms, &mut budget));
    let mut made = Vec::from_iter((0..3).map(|input| circuit.input(input, 3)));
    let merger = Some(Merger::new(&mut search, Budget::times(100)));
    let mut computer = Computer { circuit: &mut circuit, words: Words::default(), merger };
    for _ in 0..7 {
        made.push(step(&mut rng, &mut computer, &made).unwrap());
    }
    let words = computer.words;
    check(&mut rng, &circuit, &words, &made);
}

#[test]
fn wires_have_the_value_of_their_polynomial_and_are_in_their_range() {
    for seed in 0..1500 {
        with_words(seed, any_arithmetic, |rng, circuit, words, made| {
            let mut reader = Reader::new(seed % 2 == 0);
            reader.prepare(words, (0..words.all.len()).collect(), &mut Budget::times(100)).unwrap();
            let read = Vec::from_iter((0..12).filter_map(|_| {
                let (count, width) = (1 + rng.below(12) as usize, rng.one_in(2).then(|| 1 + rng.below(12) as usize));
                let wires = operand(rng, made, count);
                Some((reader.number(words, &wires, width)?, wires, width))
            }));
            for sample in (0..256).step_by(8) {
                let value = |wire| circuit.gates.samples(wire).get(sample);
                let point = Point::new(&reader.floors, |gate| value(Wire::of_gate(gate)));
                for (polynomial, wires, width) in &read {
                    let (real, range) = (number(wires, value).to_i128(), words.range(wires).unwrap());
                    let right_bits = (point.value(polynomial) - real).trailing_zeros() as usize;
                    assert!(right_bits >= width.unwrap_or(256), "seed {seed}");
                    assert!((range.least..=range.greatest).contains(&real), "seed {seed}");
                }
            }
        });
    }
}

#[test]
fn a_blind_guess_that_is_proved_is_right() {
    let (mut proved, mut by_order) = (0, 0);
    for seed in 0..1500 {
        with_words(seed, [any_arithmetic, product_or_extreme][seed as usize % 2], |rng, circuit, words, made| {
            let mut algebra = Algebra::default();
            for (word, bits) in words.all.iter().map(|word| &word.bits).enumerate().cycle().take(80) {
                let low = if rng.one_in(3) { rng.below(bits.len() as u64) as usize } else { 0 };
                let most = bits.len() - low;
                let count = if rng.one_in(2) { most } else { 1 + rng.below(most as u64) as usize };
                let guess = Guess { word, low, wires: operand(rng, made, count), is_near_miss: false };
                if algebra.proves(words, &guess, &mut Budget::times(100)).unwrap() {
                    let samples =
                        |wires: &[Wire]| Vec::from_iter(wires.iter().map(|wire| circuit.gates.samples(*wire)));
                    assert_eq!(samples(&bits[low..low + count]), samples(&guess.wires), "seed {seed}");
                    proved += 1;
                    by_order += u32::from(order::is_all_that_differs(words, &guess));
                }
            }
        });
    }
    assert!(proved > 1000 && by_order > 100, "{proved} proved, {by_order} by order");
}
