//! The states from which both sides of a hunk are run.

use std::collections::BTreeSet;

use lanestep_bits::Rng;
use lanestep_machine::{RegisterInfo, RegisterKind, RegisterSetting};
use lanestep_target::{Address, Grid, address};

use crate::start::input::Input;

/// Words that are extreme as bytes, halves, words or floats.
const EDGES: [u32; 21] = [
    0,
    1,
    2,
    31,
    32,
    0xff,
    0x7fff,
    0x8000,
    0xffff,
    0x7fff_ffff,
    0x8000_0000,
    0xffff_ffff,
    0xffff_fffe,
    0x8080_8080,
    0x8000_8000,
    0x3f80_0000,
    0xbf80_0000,
    0x7f80_0000,
    0x7f80_0001,
    0x7fc0_0000,
    0x3c00_7e00,
];
const GENERAL: [Style; 6] =
    [Style::Small, Style::Addresses, Style::Edges, Style::Close, Style::Junk, Style::Misaligned];
/// Zeros and ones of both signs, whose sums and products are often zeros: as halves, singles, and the tops of doubles.
const UNITS: [[u32; 4]; 3] = [
    [0, 0x8000_8000, 0x3c00_3c00, 0xbc00_bc00],
    [0, 0x8000_0000, 0x3f80_0000, 0xbf80_0000],
    [0, 0x8000_0000, 0x3ff0_0000, 0xbff0_0000],
];
const DOUBLES: usize = 2;
const TRIES_OF_UNITS: usize = 32;
const GENERAL_TRIALS: usize = 200;
/// A constant must land in the right register while the others do not hide it, so it gets several tries.
const TRIES_OF_A_CONSTANT: usize = 16;
const TRIES_OF_A_DERIVED_VALUE: usize = 4;
const MAX_CONSTANTS: usize = 24;
const MAX_DERIVED_TRIALS: usize = 600;

/// What the registers hold in one trial. Unless it says otherwise, those that are used as addresses hold good ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Small numbers, even for addresses.
    Small,
    /// Aligned addresses in every register.
    Addresses,
    Misaligned,
    Edges,
    /// Values that often coincide, and addresses that overlap.
    Close,
    Junk,
    /// Those of this row of [`UNITS`].
    Units(usize),
    /// This word in about half of the places.
    Around(u32),
}

pub(super) struct Trials<'a> {
    /// The registers that may hold anything.
    pub free: Vec<&'a RegisterInfo>,
    /// The units among them that are used as addresses.
    pub pointers: BTreeSet<u16>,
    pub wave_size: u32,
    pub rng: Rng,
}

impl Trials<'_> {
    /// The style of each trial: the plainest first, so that a difference is shown on numbers that are easy to read.
    pub fn plan(&mut self, constants: &[u32]) -> Vec<Style> {
        let constants = &constants[..constants.len().min(MAX_CONSTANTS)];
        let near = neighbours(constants.iter().copied());
        let derived = &neighbours(constants.iter().flat_map(|&constant| derived(constant, constants))) - &near;
        let tries =
            |words: BTreeSet<u32>, tries| words.into_iter().flat_map(move |word| vec![Style::Around(word); tries]);
        let mut rest = self.shuffled(tries(derived, TRIES_OF_A_DERIVED_VALUE).collect());
        rest.truncate(MAX_DERIVED_TRIALS);
        rest.extend(tries(near, TRIES_OF_A_CONSTANT));
        rest.extend((0..UNITS.len()).map(Style::Units).cycle().take(UNITS.len() * TRIES_OF_UNITS));
        rest.extend(GENERAL.into_iter().cycle().take(GENERAL_TRIALS - GENERAL.len()));
        [GENERAL.to_vec(), self.shuffled(rest)].concat()
    }

    fn shuffled(&mut self, mut styles: Vec<Style>) -> Vec<Style> {
        styles.sort_by_cached_key(|_| self.rng.next_u64());
        styles
    }

    /// A state, perhaps with some lanes of the wave switched off.
    pub fn input(&mut self, style: Style) -> Input {
        let mut grid = Grid::wave(self.wave_size);
        if self.wave_size > 1 && style != Style::Small && self.rng.one_in(3) {
            grid.active_lanes = self.rng.next_u64() | 1 << self.rng.below(self.wave_size.into());
        }
        let mut input = Input::new(self.rng.next_u64() as u32, grid, Vec::new());
        let mut words = Words::new(style, &mut self.rng);
        for register in self.free.iter().filter(|_| style != Style::Junk) {
            let lanes = if register.kind == RegisterKind::PerThread { self.wave_size } else { 1 };
            for unit in register.unit_range() {
                let is_pointer = self.pointers.contains(&unit);
                let values =
                    (0..lanes).map(|_| if is_pointer { words.address() } else { words.word(unit.into()) }).collect();
                input.settings.push(RegisterSetting { unit, values });
            }
        }
        input
    }

    /// Gives the words around these bytes values in the same style.
    pub fn fill(&mut self, input: &mut Input, style: Style, loaded: impl Iterator<Item = Address>) {
        let places: BTreeSet<_> = loaded.map(|byte| Address { offset: byte.offset & !3, ..byte }).collect();
        let mut words = Words::new(style, &mut self.rng);
        input
            .memory
            .extend(places.into_iter().map(|place| (place, words.word(place.offset / 4).to_le_bytes()[..].into())));
    }
}

fn neighbours(words: impl Iterator<Item = u32>) -> BTreeSet<u32> {
    words.flat_map(|word| [word.wrapping_sub(1), word, word.wrapping_add(1)]).collect()
}

/// What may equal a constant once it is negated, masked, shifted or offset by another, or seen as narrow lanes.
fn derived(constant: u32, others: &[u32]) -> impl Iterator<Item = u32> {
    let alone = [constant.wrapping_neg(), constant ^ 1 << 31, 1 << (constant % 32), constant << 16];
    let in_lanes = [(constant & 0xff) * 0x0101_0101, (constant & 0xffff) * 0x0001_0001];
    let with_another = others.iter().flat_map(move |&other| {
        let shifted = if other < 32 { [constant << other, constant >> other] } else { [constant; 2] };
        [constant.wrapping_add(other), constant.wrapping_sub(other), constant ^ other].into_iter().chain(shifted)
    });
    alone.into_iter().chain(in_lanes).chain(with_another)
}

/// The source of one trial's words.
struct Words<'a> {
    style: Style,
    rng: &'a mut Rng,
    shared: u32,
    /// Where addresses start: among buffers, or low enough for LDS and scratch.
    base: u32,
    /// What stands beside the word of [`Style::Around`]: it may be half of a wider number. `None` for anything.
    filler: Option<u32>,
}

impl<'a> Words<'a> {
    fn new(style: Style, rng: &'a mut Rng) -> Self {
        let base = *rng.pick(&[address::BUFFERS, address::NULL_GUARD]) as u32;
        let filler = *rng.pick(&[None, None, Some(0), Some(0), Some(u32::MAX)]);
        Words { style, shared: rng.next_u64() as u32, base, filler, rng }
    }

    /// `place` counts words, in the registers or in memory.
    fn word(&mut self, place: u64) -> u32 {
        match self.style {
            Style::Units(DOUBLES) if place % 2 == u64::from(self.shared % 2) => 0,
            Style::Units(row) => *self.rng.pick(&UNITS[row]),
            Style::Small | Style::Addresses | Style::Misaligned => self.address(),
            Style::Edges => *self.rng.pick(&EDGES),
            Style::Close => self.shared.wrapping_add(self.rng.below(2) as u32),
            Style::Around(word) if self.rng.one_in(2) => word,
            Style::Around(_) => self.filler.unwrap_or_else(|| self.rng.next_u64() as u32),
            Style::Junk => self.rng.next_u64() as u32,
        }
    }

    fn address(&mut self) -> u32 {
        match self.style {
            Style::Small => self.rng.below(10) as u32,
            Style::Misaligned => self.base + (self.rng.below(1 << 9) << self.rng.below(5)) as u32,
            Style::Close => self.base + 4 * self.rng.below(2) as u32,
            _ => self.base + 64 * self.rng.below(256) as u32,
        }
    }
}
