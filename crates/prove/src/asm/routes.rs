//! The orders in which the asm's instructions may run, for the rules that depend on nothing else.

/// The most steps, over all routes, that are held against the rules.
const MOST_STEPS: usize = 200_000;

#[derive(Default)]
pub(super) struct Routes {
    /// Each step's instruction, and the steps that may come just before it.
    steps: Vec<(usize, Vec<usize>)>,
}

impl Routes {
    /// Gives the new step's number.
    pub fn add(&mut self, instruction: usize, before: Vec<usize>) -> usize {
        self.steps.push((instruction, before));
        self.steps.len() - 1
    }

    /// Whether every route from the start to one of `ends` passes; `None` if there are too many to tell.
    pub fn all(&self, ends: &[usize], passes: impl Fn(&[usize]) -> bool) -> Option<bool> {
        let mut pending = Vec::from_iter(ends.iter().map(|&step| (step, 0)));
        let (mut backwards, mut left) = (Vec::new(), MOST_STEPS);
        while let Some((step, depth)) = pending.pop() {
            let (instruction, before) = &self.steps[step];
            backwards.truncate(depth);
            backwards.push(*instruction);
            pending.extend(before.iter().map(|&earlier| (earlier, depth + 1)));
            if before.is_empty() {
                left = left.checked_sub(backwards.len())?;
                if !passes(&Vec::from_iter(backwards.iter().rev().copied())) {
                    return Some(false);
                }
            }
        }
        Some(true)
    }
}
