//! Tries a few values for the counts, for those on which the run ends and reaches the most instructions.

use std::collections::BTreeMap;

use lanestep_machine::{Problem, Stop};

use super::settle::Settler;
use super::{Home, buffers};
use crate::start::placement::plain_buffer;

/// Whole vectors and tiles, multiples of three for interleaved data, and then sizes that leave something over.
const SIZES: [u64; 13] = [4, 8, 16, 32, 64, 128, 256, 12, 48, 7, 19, 35, 67];
/// For a register with a count in each lane.
pub(super) const BY_LANE: &str = "1; 2; 3; 4";
/// How far an array's end is from its start, for each that is counted.
const BYTES_PER_COUNT: u64 = 4;
const MOST_TRIED_ALONE: usize = 8;
/// What one run, and the whole search, may cost in steps of one thread.
const RUN_WORK: u64 = 300_000;
const SEARCH_WORK: u64 = 3_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Count {
    pub value: u64,
    /// Set if it is given as the end of an array, in this buffer.
    pub end_of: Option<u64>,
}

impl Count {
    pub fn number(self) -> u64 {
        self.end_of.map_or(self.value, |buffer| plain_buffer(buffer) + BYTES_PER_COUNT * self.value)
    }
}

/// Earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    ends: bool,
    keeps_the_rules: bool,
    instructions_run: usize,
}

/// A kernel's counts start as the width of its grid, so that every work-item has something to do.
pub(super) fn first(settler: &Settler) -> u64 {
    let grid = &settler.input.grid;
    if settler.runnable.is_kernel() { u64::from(grid.group_size[0] * grid.groups[0]) } else { SIZES[0] }
}

struct Search<'a, 'b> {
    settler: &'a mut Settler<'b>,
    best: BTreeMap<Home, Count>,
    merit: Merit,
    /// Keeps a count of 0 or 1 from winning just by skipping the code that goes wrong.
    fewest_instructions: usize,
    work: u64,
}

/// Says whether it has changed any count.
pub(super) fn search(settler: &mut Settler) -> bool {
    let (before, first) = (settler.counts.clone(), first(settler));
    let mut search = Search { settler, best: before.clone(), merit: Merit::default(), fewest_instructions: 0, work: 0 };
    search.attempt(|_, value| value);
    // A kernel's sizes are also the lengths of its rows, which would overlap if they were narrower than the grid.
    let least = if search.settler.runnable.is_kernel() { first } else { 0 };
    for size in SIZES.into_iter().filter(|&size| size > least) {
        search.attempt(|_, _| size);
    }
    if !search.merit.ends {
        search.attempt(|_, _| SIZES[0]);
    }
    search.fewest_instructions = search.merit.instructions_run;
    // One of two counts may be where the other's loop starts, or a switch.
    for &alone in before.keys().take(MOST_TRIED_ALONE) {
        let changes: [fn(u64) -> u64; 3] = [|_| 0, |_| 1, |value| 4 * value];
        for change in changes {
            search.attempt(|home, value| if home == alone { change(value) } else { value });
        }
    }
    let best = search.best;
    apply(settler, &best);
    best != before
}

fn apply(settler: &mut Settler, counts: &BTreeMap<Home, Count>) {
    counts.iter().for_each(|(home, count)| settler.set_count(*home, *count));
}

impl Search<'_, '_> {
    /// Changes the best counts, and keeps the change if the run is better for it.
    fn attempt(&mut self, change: impl Fn(Home, u64) -> u64) {
        let (runnable, own) = (self.settler.runnable, self.settler.runnable.extent());
        if self.work > SEARCH_WORK
            || self.merit >= (Merit { ends: true, keeps_the_rules: true, instructions_run: own.len() })
        {
            return;
        }
        let changed = |(&home, count): (&Home, &Count)| (home, Count { value: change(home, count.value), ..*count });
        let counts = self.best.iter().map(changed).collect();
        apply(self.settler, &counts);
        let mut input = self.settler.input.clone();
        let Some(run) = buffers::fill(runnable, &mut input, &self.settler.findings, None, RUN_WORK) else { return };
        let world = run.machine.world();
        let merit = Merit {
            // An instruction that cannot be read is the text's problem, and no count should steer round it.
            ends: match &run.stop {
                Stop::Failed(why) => why.problem != Problem::Fault,
                stop => *stop == Stop::Finished,
            },
            keeps_the_rules: world.first_breach().is_none(),
            instructions_run: world.coverage.flags()[own].iter().filter(|&&seen| seen != 0).count(),
        };
        self.work += run.work;
        if merit > self.merit && merit.instructions_run >= self.fewest_instructions {
            (self.best, self.merit) = (counts, merit);
        }
    }
}
