//! How much work a question may take. It is counted, never timed.

/// What is left to spend. It goes down with each call that it is passed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Gates made, and other steps that take about as long.
    pub nodes: u64,
    /// Conflicts in the SAT solver.
    pub conflicts: u64,
}

/// The budget, or the room in memory, has run out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent;

impl Default for Budget {
    fn default() -> Self {
        Self { nodes: 1_000_000, conflicts: 15_000 }
    }
}

impl Budget {
    /// A multiple of the default.
    pub fn times(effort: u32) -> Self {
        let Self { nodes, conflicts } = Self::default();
        Self { nodes: nodes * u64::from(effort), conflicts: conflicts * u64::from(effort) }
    }

    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), Spent> {
        let left = self.nodes.checked_sub(nodes);
        self.nodes = left.unwrap_or(0);
        left.map(drop).ok_or(Spent)
    }
}
