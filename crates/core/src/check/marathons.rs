//! The few inputs that are too costly to try often: long loops, and the largest workgroups.

use lanestep_target::{Grid, Scalar};

use crate::{
    case::{IrSide, Runnable},
    start::shape,
};

/// Counts that overflow a byte, a sum of bytes in 16 bits, and 16 bits. Each is tried if the last was cheap enough.
const COUNTS: [u64; 3] = [320, 1_136, 66_000];
/// The most steps of both sides that one of these is expected to take.
const AFFORDABLE: u64 = 1_200_000;
/// The IR's step limit for one whose length is not known yet.
const FIRST_LIMIT: u64 = 150_000;
const MOST_PARAMETERS: usize = 6;

/// One costly input.
pub(super) struct Marathon {
    pub grid: Grid,
    /// A parameter that is a loop's count, and its value.
    pub count: Option<(usize, u64)>,
    pub step_limit: u64,
}

/// Those of one round that are left, the next one last.
pub(super) struct Marathons(Vec<Marathon>);

impl Marathons {
    pub fn round(runnable: &Runnable, ir: &IrSide) -> Self {
        let largest = [true, false].into_iter().filter_map(|is_flat| shape::largest(runnable, is_flat));
        let mut round: Vec<_> = largest.map(|grid| Marathon { grid, count: None, step_limit: FIRST_LIMIT }).collect();
        round.dedup_by_key(|marathon| marathon.grid.group_size);
        let is_count = |index: &usize| ir.hints.has_loop && can_count(runnable, ir, *index);
        for index in (0..runnable.parameter_leaves.len()).filter(is_count).take(MOST_PARAMETERS) {
            let stated = runnable.preconditions.grid.clone();
            let grid = stated.unwrap_or_else(|| Grid { active_lanes: 1, ..shape::full(runnable) });
            round.push(Marathon { grid, count: Some((index, COUNTS[0])), step_limit: FIRST_LIMIT / 4 });
        }
        Self(round)
    }

    pub fn next(&mut self) -> Option<Marathon> {
        self.0.pop()
    }

    /// Follows a loop that agreed with a longer one, if its count is what made it long.
    pub fn agreed(&mut self, marathon: Marathon, ir_steps: u64, asm_steps: u64) {
        let Some((index, count)) = marathon.count.filter(|(_, count)| ir_steps >= count / 4) else { return };
        let Some(&next) = COUNTS.iter().find(|&&next| next > count) else { return };
        let scaled = |steps: u64| steps * next / count;
        if scaled(ir_steps + asm_steps) <= AFFORDABLE {
            self.0.push(Marathon { count: Some((index, next)), step_limit: 2 * scaled(ir_steps), ..marathon });
        }
    }
}

/// Whether a parameter is an integer, or may be the end of an array that the one before it starts.
fn can_count(runnable: &Runnable, ir: &IrSide, index: usize) -> bool {
    let is_unpromised = |at: usize| {
        let parameter = &runnable.parameters()[at];
        parameter.align.is_none() && !parameter.sret && !parameter.has_flag("noalias")
    };
    match (&runnable.parameter_leaves[index][..], index.checked_sub(1)) {
        ([Scalar::Int(9..)], _) => true,
        (end @ [Scalar::Pointer { .. }], Some(start)) if runnable.parameter_leaves[start] == end => {
            ir.hints.tests_pointers && ir.hints.may_alias && is_unpromised(start) && is_unpromised(index)
        }
        _ => false,
    }
}
