//! Inputs for a function that multiplies matrices.
//!
//! The usual ones tell little there. One NaN among hundreds of factors hides every other, small integers are subnormal
//! as packed floats, and a loop over tiles is either skipped or too long. So every few inputs, the numbers are all
//! moderate, the sizes are whole tiles, and the workgroup is the one that such a kernel is written for.

use lanestep_bits::Rng;
use lanestep_interp::Coverage;

use crate::case::{IrSide, Runnable};
use crate::start::{
    generate::{Recipe, Sizes, Twist, WATCHED_IR_STEPS, generate_twisted},
    input::Input,
    numbers::Style,
    shape,
    supply::IrRun,
};

const INTERVAL: u32 = 4;
/// A compiler peels and unrolls a loop, so it takes several numbers of turns to run all of it.
const SIZES: [u64; 6] = [64, 128, 32, 96, 16, 256];
/// The IR steps of all of them together, after which there are no more.
const STEP_BUDGET: u64 = 3_000_000;

#[derive(Default)]
pub(super) struct Tiled {
    asked: u32,
    steps: u64,
}

impl Tiled {
    /// The search's next input, if it is the turn of one of these.
    pub fn next(
        &mut self,
        runnable: &Runnable,
        ir: &IrSide,
        rng: &mut Rng,
        coverage: &mut Coverage,
    ) -> Option<(Input, Option<IrRun>)> {
        self.asked += 1;
        if self.asked % INTERVAL != 2 || self.steps > STEP_BUDGET || !shape::multiplies_matrices(runnable) {
            return None;
        }
        let has_sizes = runnable.is_kernel() || ir.hints.has_loop;
        let size = SIZES[(self.asked / INTERVAL) as usize % SIZES.len()];
        let twist = Twist { sizes: has_sizes.then(|| Sizes::all(runnable, size)), ..Twist::NONE };
        let (seed, grid) = (rng.next_u64() as u32, shape::for_matrices(runnable));
        let recipe = Recipe { seed, style: Some(Style::Moderate), grid, step_limit: WATCHED_IR_STEPS };
        let (input, run) = generate_twisted(runnable, &recipe, &twist, coverage);
        self.steps += run.as_ref().map_or(0, IrRun::steps);
        Some((input, run))
    }
}
