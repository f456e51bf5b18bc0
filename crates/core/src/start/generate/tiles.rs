//! Makes the readable input large enough for a tiled function.
//!
//! Small numbers skip a loop over `K / 16` tiles, and make the rows of a matrix overlap. So sizes that are whole tiles
//! are tried, and workgroups of a tile's shape. Each argument that need not be large then gets its small number back.

use lanestep_interp::{Coverage, StopKind};
use lanestep_target::{Grid, Scalar};

use super::{Recipe, Twist, generate_twisted, preset_steps};
use crate::case::{IrSide, Runnable};
use crate::start::{input::Input, shape};

const TILES: [u64; 5] = [16, 32, 64, 128, 256];
/// Added to a size, so that the loop over what is left after the tiles runs too.
const LEFT_OVER: u64 = 3;
const MOST_PARAMETERS: usize = 16;
/// The IR steps of all the tries together.
const STEP_BUDGET: u64 = 1_500_000;

/// One value for several integer parameters, a bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub value: u64,
    parameters: u16,
}

impl Sizes {
    const NONE: Self = Self { value: 0, parameters: 0 };

    /// For every parameter that could be a size.
    pub fn all(runnable: &Runnable, value: u64) -> Self {
        let is_integer = |index: &usize| matches!(runnable.parameter_leaves[*index][..], [Scalar::Int(16..)]);
        let integers = (0..runnable.parameter_leaves.len().min(MOST_PARAMETERS)).filter(is_integer);
        Self { value, parameters: integers.map(|index| 1 << index).sum() }
    }

    pub fn has(self, parameter: usize) -> bool {
        parameter < MOST_PARAMETERS && self.parameters >> parameter & 1 == 1
    }
}

/// How much of a function an input shows. Earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_defined: bool,
    loops_entered: usize,
    /// No race made the work-items run alone.
    has_all_lanes: bool,
    stores_are_defined: bool,
}

struct Try {
    merit: Merit,
    sizes: Sizes,
    grid: Grid,
    input: Input,
}

struct Sizer<'a> {
    runnable: &'a Runnable,
    ir: &'a IrSide,
    seed: u32,
    steps: u64,
}

/// A readable input on which the IR is defined, for a function with loops or barriers.
pub(super) fn readable(runnable: &Runnable, seed: u32) -> Option<Input> {
    let (ir, grids) = (runnable.ir.as_ref().ok()?, shape::tiled(runnable));
    if ir.hints.latches.is_empty() && grids.is_empty() {
        return None;
    }
    let mut sizer = Sizer { runnable, ir, seed, steps: 0 };
    let loops_entered = ir.hints.latches.len();
    let perfect = Merit { is_defined: true, loops_entered, has_all_lanes: true, stores_are_defined: true };
    let mut best = sizer.attempt(shape::full(runnable), Sizes::NONE);
    let parameters = Sizes::all(runnable, 0).parameters;
    let values = [0, LEFT_OVER].into_iter().flat_map(|rest| TILES.map(|tile| tile + rest));
    let grids: Vec<Grid> = grids.into_iter().chain([shape::full(runnable)]).collect();
    for value in values.take(if parameters == 0 { 1 } else { usize::MAX }) {
        for grid in &grids {
            if best.merit < perfect && sizer.steps < STEP_BUDGET {
                let tried = sizer.attempt(grid.clone(), Sizes { value, parameters });
                best = if tried.merit > best.merit { tried } else { best };
            }
        }
    }
    for index in 0..MOST_PARAMETERS {
        if best.sizes.has(index) && sizer.steps < STEP_BUDGET {
            let sizes = Sizes { parameters: best.sizes.parameters & !(1 << index), ..best.sizes };
            let tried = sizer.attempt(best.grid.clone(), sizes);
            best = if tried.merit >= best.merit { tried } else { best };
        }
    }
    best.merit.is_defined.then_some(best.input)
}

impl Sizer<'_> {
    fn attempt(&mut self, grid: Grid, sizes: Sizes) -> Try {
        let recipe = Recipe { seed: self.seed, style: None, step_limit: preset_steps(&grid), grid: grid.clone() };
        let mut coverage = Coverage::default();
        let twist = Twist { sizes: Some(sizes), ..Twist::NONE };
        let (input, run) = generate_twisted(self.runnable, &recipe, &twist, &mut coverage);
        self.steps += run.as_ref().map_or(0, |run| run.steps());
        let merit = match run.map(|run| run.outcome) {
            Some(Ok(finished)) => {
                let lines = self.ir.program.lines_run(&coverage);
                Merit {
                    is_defined: true,
                    loops_entered: self.ir.hints.latches.iter().filter(|line| lines.contains(line)).count(),
                    has_all_lanes: input.grid == grid,
                    stores_are_defined: finished.stores.iter().all(|store| store.value.constrains()),
                }
            }
            Some(Err(stop)) if stop.kind == StopKind::Unsupported => {
                self.steps = STEP_BUDGET;
                Merit::default()
            }
            _ => Merit::default(),
        };
        Try { merit, sizes, grid, input }
    }
}
