//! Makes a witness simple: one work-item if that is enough, and numbers that are zero or have few bits.

use lanestep_bits::Bits;
use lanestep_interp::Coverage;
use lanestep_target::{Address, Grid, Scalar, Space};

use super::cells::{Cell, cells};
use super::trial::{Judgement, Patience, Trial};
use crate::Junk;
use crate::case::{IrSide, Runnable};
use crate::referee::{Breach, Difference};
use crate::start::placement::{NEAR, plain_buffer};
use crate::start::supply::{IrOptions, IrRun, run_ir};
use crate::start::{input::Input, shape, values::from_integer};

const MOST_TRIES: u32 = 600;
/// Steps of both sides, over all tries.
const STEP_BUDGET: u64 = 2_000_000;
/// What it costs to set up a number in memory, which adds up for a kernel with thousands.
const STEPS_PER_NUMBER: u64 = 16;

/// An input on which the two sides differ.
pub(super) struct Witness {
    pub input: Input,
    pub run: IrRun,
    pub difference: Difference,
    pub asm_steps: u64,
}

struct Shrinker<'a> {
    runnable: &'a Runnable,
    ir: &'a IrSide,
    best: Witness,
    tries: u32,
    steps: u64,
    patience: Patience,
}

pub(super) fn shrink(runnable: &Runnable, ir: &IrSide, witness: Witness) -> Witness {
    let endless = (witness.difference.reason() == Breach::ENDLESS).then(|| witness.input.clone());
    let mut shrinker = Shrinker { runnable, ir, best: witness, tries: 0, steps: 0, patience: Patience::Short };
    shrinker.fewer_items();
    shrinker.plainer_surroundings();
    shrinker.plainer_pointers();
    let cells = cells(runnable, &shrinker.best.input, &shrinker.best.run.reads);
    shrinker.clear(&cells);
    cells.iter().for_each(|&cell| shrinker.simplify(cell));
    let mut input = shrinker.best.input.clone();
    input.memory.retain(|(address, _)| shrinker.best.run.reads.iter().any(|read| read.0 == *address));
    shrinker.tries = 0;
    shrinker.attempt(input);
    // The tries did not wait long enough to be sure that the asm does not end.
    if let Some(original) = endless {
        (shrinker.steps, shrinker.patience) = (0, Patience::Full);
        if !shrinker.change(|_| {}) {
            shrinker.steps = 0;
            shrinker.attempt(original);
        }
    }
    shrinker.best
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.tries >= MOST_TRIES || self.steps > STEP_BUDGET
    }

    /// Keeps an input if the sides still differ on it in the same way.
    fn attempt(&mut self, mut input: Input) -> bool {
        if self.runnable.preconditions.broken_by(&input).is_some() {
            return false;
        }
        if self.is_spent() {
            return false;
        }
        self.tries += 1;
        let step_limit = 2 * self.best.run.outcome.as_ref().map_or(0, |finished| finished.steps) + 1000;
        let options = IrOptions { step_limit, picker: None, coverage: &mut Coverage::default(), observer: None };
        let run = run_ir(self.runnable, self.ir, &mut input, options);
        let trial = Trial::run(self.runnable, self.ir, &input, &run, self.patience);
        let asm_steps = trial.asm_steps();
        self.steps += run.steps() + asm_steps + STEPS_PER_NUMBER * input.memory.len() as u64;
        match trial.judgement {
            Judgement::Differs(difference) if difference.reason() == self.best.difference.reason() => {
                self.best = Witness { input, run, difference: *difference, asm_steps };
                true
            }
            _ => false,
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Input)) -> bool {
        if self.is_spent() {
            return false;
        }
        let mut input = self.best.input.clone();
        change(&mut input);
        self.attempt(input)
    }

    fn plainer_surroundings(&mut self) {
        if self.best.input.junk != Junk::Random {
            self.change(|input| input.junk = Junk::Random);
        }
        if self.best.input.is_hostile {
            self.change(|input| input.is_hostile = false);
        }
    }

    /// Moves each pointer argument, with the memory around it, to an aligned buffer of its own.
    fn plainer_pointers(&mut self) {
        let is_global = |leaves: &[Scalar]| matches!(leaves, [Scalar::Pointer { address_space: 0 | 1 | 4, .. }]);
        let pointers = self.runnable.parameter_leaves.iter().enumerate().filter(|(_, leaves)| is_global(leaves));
        for ((parameter, _), number) in pointers.zip(0..) {
            let [leaves] = &self.best.input.arguments[parameter][..] else { continue };
            let (from, to) = (leaves[0].to_u64(), plain_buffer(number));
            if from == to || from == 0 {
                continue;
            }
            self.change(|input| {
                let is_near =
                    |address: &Address| address.space == Space::Global && address.offset.abs_diff(from) < NEAR;
                let near = input.memory.iter().filter(|(address, _)| is_near(address));
                let moved: Vec<_> =
                    near.map(|(address, bytes)| (address.plus(to.wrapping_sub(from)), bytes.clone())).collect();
                input.memory.extend(moved);
                let pointer = &mut input.arguments[parameter][0][0];
                *pointer = Bits::from_u64(pointer.width(), to);
            });
        }
    }

    fn fewer_items(&mut self) {
        let grid = self.best.input.grid.clone();
        if grid.wave_size == 1 {
            return;
        }
        self.change(|input| input.grid.first_group = [0; 3]);
        let suspects: Vec<u32> = self.best.difference.item().into_iter().chain(grid.active_items()).take(64).collect();
        let isolate = |input: &mut Input, item: u32| {
            input.grid.active_lanes = 1 << grid.lane_of(item);
            input.arguments = (0..input.arguments.len()).map(|at| vec![input.argument(at, item).to_vec()]).collect();
        };
        if suspects.into_iter().any(|item| self.change(|input| isolate(input, item))) {
            let full = shape::full(self.runnable);
            self.change(|input| input.grid = Grid { active_lanes: 1, ..full });
        }
    }

    /// Zeroes as many numbers as it can, trying large groups first.
    fn clear(&mut self, cells: &[Cell]) {
        let zero = |input: &mut Input| cells.iter().for_each(|cell| cell.set(input, Bits::zero(cell.scalar.bits())));
        if self.tries < MOST_TRIES / 2 && !cells.is_empty() && !self.change(zero) && cells.len() > 1 {
            let (first, second) = cells.split_at(cells.len() / 2);
            self.clear(first);
            self.clear(second);
        }
    }

    fn simplify(&mut self, cell: Cell) {
        let (value, width) = (cell.get(&self.best.input), cell.scalar.bits());
        for plain in [0, 1, -1, 2].map(|number| from_integer(number, cell.scalar)) {
            if plain == value || !plain.is_zero() && self.change(|input| cell.set(input, plain)) {
                return;
            }
        }
        // Clears runs of bits, long ones first. A float keeps its sign and exponent.
        let digits = if let Scalar::Float(format) = cell.scalar { format.fraction_bits() } else { width };
        for run in [16, 4, 1].into_iter().filter(|&run| run < digits && digits / run <= 64) {
            for start in (0..digits).step_by(run as usize).rev() {
                let value = cell.get(&self.best.input);
                let fewer = value.insert(start, &Bits::zero(run.min(digits - start)));
                if fewer != value {
                    self.change(|input| cell.set(input, fewer));
                }
            }
        }
    }
}
