//! Decides what kind of input to try next, and when enough have been tried.

use lanestep_bits::Rng;

use crate::Junk;
use crate::start::{
    generate::{Hints, Twist},
    numbers::{CORNERS, Style},
    placement::Placement,
};

/// With no count asked for, a search compares at least `USUAL` inputs, and goes on to `MOST` while it has done less
/// than `CHEAP_WORK`. Past `HEAVY_WORK` it stops, once it has tried `FEWEST`.
const FEWEST: u32 = 32;
const USUAL: u32 = 160;
const MOST: u32 = 640;
/// Work is counted in IR steps, numbers picked, and asm steps, of which a wave's count several times.
const CHEAP_WORK: u64 = 20_000;
const HEAVY_WORK: u64 = 500_000;
/// How long to go on when nothing can be compared.
const HOPELESS: u32 = 96;

/// Loops over a large number never end in time, so the styles that make one give up early.
const SHORT_RUN: u64 = 3_000;
const LONG_RUN: u64 = 40_000;
/// Tried twice if nothing else has finished, for loops with a large fixed count.
const LONGEST_RUN: u64 = 1_000_000;

const PLAIN_AT_FIRST: u32 = 2;
const MARATHON_INTERVAL: u32 = 2_000;

const ROTA: [Option<Style>; 12] = [
    Some(Style::Small),
    Some(Style::Mixed),
    Some(Style::Corners(0)),
    Some(Style::Random),
    Some(Style::Edges),
    Some(Style::Scaled),
    Some(Style::Corners(0)),
    None,
    Some(Style::Narrow),
    Some(Style::Corners(0)),
    Some(Style::Mixed),
    Some(Style::Corners(0)),
];

/// What to turn to when most inputs are dropped. Loops and shifts need small numbers, and divisors large ones.
const FALLBACKS: [Style; 4] = [Style::Tame, Style::Random, Style::Small, Style::Scaled];

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    tried: u32,
    compared: u32,
    pub work: u64,
    /// Whether some decision of either side has not gone both ways.
    pub is_incomplete: bool,
    corner_rows: u32,
    turn: usize,
    /// For each of [`FALLBACKS`], how many inputs were tried and how many of them compared.
    yields: [(u32, u32); FALLBACKS.len()],
    /// Which of them the last input was.
    last_fallback: Option<usize>,
}

/// How to make one input.
pub(crate) struct Plan {
    /// `None` changes an earlier input.
    pub style: Option<Style>,
    pub twist: Twist,
    pub step_limit: u64,
}

impl Schedule {
    pub fn tried(&self) -> u32 {
        self.tried
    }

    pub fn is_over(&self, asked: Option<u32>) -> bool {
        let usual = if self.is_incomplete { 2 * USUAL } else { USUAL };
        match asked {
            Some(inputs) => self.tried >= inputs,
            None if self.work > HEAVY_WORK => self.tried >= FEWEST,
            None if self.compared == 0 => self.tried >= HOPELESS,
            None => self.tried >= MOST || self.compared >= usual && self.work > CHEAP_WORK,
        }
    }

    /// `needs_exact_floats` is for IR whose results are only pinned down by short numbers.
    pub fn next(&mut self, can_breed: bool, needs_exact_floats: bool, hints: &Hints, rng: &mut Rng) -> Plan {
        self.tried += 1;
        let is_starved = self.tried > 2 * self.compared + 1;
        let style = if self.compared == 0 && matches!(self.tried, 24 | 30) {
            return Plan { style: Some(Style::Tame), twist: Twist::NONE, step_limit: LONGEST_RUN };
        } else if can_breed && (is_starved || self.is_incomplete) && rng.one_in(3) {
            None
        } else if needs_exact_floats && rng.one_in(2) {
            Some(*rng.pick(&[Style::Small, Style::Tame]))
        } else if is_starved && !rng.one_in(3) {
            Some(self.most_fruitful())
        } else {
            self.next_in_rota().or((!can_breed).then_some(Style::Edges))
        };
        let twist = self.twist(hints, rng);
        self.last_fallback = FALLBACKS.iter().position(|&fallback| Some(fallback) == style);
        self.last_fallback.iter().for_each(|&at| self.yields[at].0 += 1);
        let is_mild = matches!(style, Some(Style::Small | Style::Tame));
        // Whatever has finished so far shows how long an ordinary run is.
        let ordinary = (2 * self.work / u64::from(self.tried)).clamp(SHORT_RUN, LONG_RUN);
        Plan { style, twist, step_limit: if is_mild { LONG_RUN } else { ordinary } }
    }

    /// The first inputs are plain, so that a plain fault gets a plain witness.
    fn twist(&self, hints: &Hints, rng: &mut Rng) -> Twist {
        if self.tried <= PLAIN_AT_FIRST {
            return Twist::NONE;
        }
        let placement = match rng.below(16) {
            0..=3 => Placement::Ragged,
            4..=6 => Placement::Overlapping,
            7 => Placement::Close,
            8 | 9 => Placement::Straddling,
            10..=12 if hints.tests_pointers => Placement::Null,
            13 if hints.tests_pointers => Placement::Close,
            _ => Placement::Apart,
        };
        let junk = [Junk::Zeros, Junk::Ones, Junk::Mixed].get(rng.below(12) as usize).copied().unwrap_or_default();
        Twist { placement, junk, is_hostile: !rng.one_in(4), changes_globals: rng.one_in(2), ..Twist::NONE }
    }

    /// Whether a round of marathons is due: once early in every search, and now and then in a long one.
    pub fn is_marathon_due(&self) -> bool {
        self.tried % MARATHON_INTERVAL == FEWEST - 1
    }

    /// Notes that the last input could be compared.
    pub fn count_compared(&mut self) {
        self.compared += 1;
        self.last_fallback.iter().for_each(|&at| self.yields[at].1 += 1);
    }

    /// The square root leaves the less fruitful styles some turns.
    fn most_fruitful(&self) -> Style {
        let cost = |at: &usize| (u64::from(self.yields[*at].0) << 8) / u64::from(1 + 8 * self.yields[*at].1.isqrt());
        FALLBACKS[(0..FALLBACKS.len()).min_by_key(cost).unwrap_or(0)]
    }

    fn next_in_rota(&mut self) -> Option<Style> {
        self.turn += 1;
        match ROTA[(self.turn - 1) % ROTA.len()] {
            Some(Style::Corners(_)) if self.corner_rows < CORNERS * CORNERS => {
                self.corner_rows += 1;
                // A stride that is prime to the row count spreads the early rows over the array.
                Some(Style::Corners(self.corner_rows * 10))
            }
            Some(Style::Corners(_)) => {
                Some([Style::Edges, Style::Narrow, Style::Scaled, Style::Random][self.turn / 3 % 4])
            }
            style => style,
        }
    }
}
