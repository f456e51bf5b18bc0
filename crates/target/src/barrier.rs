//! AMDGPU's named barriers, at which some of a workgroup's waves meet. Both sides keep this same state.

use std::fmt;

/// What a wave does to a named barrier, which has a number from 1 to [`NamedBarriers::COUNT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarrierOp {
    Init {
        barrier: u32,
        members: u32,
    },
    Join {
        barrier: u32,
    },
    /// Unless `members` is 0, it is the new count.
    Signal {
        barrier: u32,
        members: u32,
    },
    /// This and the next are about the barrier that the wave has joined.
    Wait,
    Leave,
}

impl BarrierOp {
    /// The bits of a barrier's number, and of a count of members.
    pub const FIELD: u32 = 0x3f;

    pub fn barrier_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Init { barrier, .. } | Self::Join { barrier } | Self::Signal { barrier, .. } => Some(barrier),
            Self::Wait | Self::Leave => None,
        }
    }
}

impl fmt::Display for BarrierOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Init { barrier, members } => write!(f, "sets up barrier {barrier} for {members} waves"),
            Self::Join { barrier } => write!(f, "joins barrier {barrier}"),
            Self::Signal { barrier, members: 0 } => write!(f, "signals barrier {barrier}"),
            Self::Signal { barrier, members } => write!(f, "signals barrier {barrier} for {members} waves"),
            Self::Wait => f.write_str("waits at its barrier"),
            Self::Leave => f.write_str("leaves its barrier"),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Barrier {
    members: u32,
    arrived: u32,
    completions: u32,
}

/// Those of one workgroup.
#[derive(Clone, Default)]
pub struct NamedBarriers {
    barriers: Vec<Barrier>,
    /// By a wave's number in the workgroup: the barrier that it has joined, and the completions that are behind it.
    joined: Vec<Option<(usize, u32)>>,
}

impl NamedBarriers {
    pub const COUNT: u32 = 16;

    /// Whether a wave's wait can end now.
    pub fn lets_pass(&self, wave: usize) -> bool {
        self.joined.get(wave).copied().flatten().is_some_and(|(at, seen)| self.barriers[at].completions > seen)
    }

    /// Says whether that completes a barrier. A wait is applied when it ends. Other numbers name no barrier.
    pub fn apply(&mut self, wave: usize, mut op: BarrierOp) -> bool {
        self.barriers.resize(Self::COUNT as usize + 1, Barrier::default());
        self.joined.resize(self.joined.len().max(wave + 1), None);
        let named = op.barrier_mut().map(|barrier| *barrier as usize);
        let at = named.or(self.joined[wave].map(|(at, _)| at)).filter(|at| (1..self.barriers.len()).contains(at));
        let Some(at) = at else {
            self.joined[wave].take_if(|_| matches!(op, BarrierOp::Join { .. }));
            return false;
        };
        let barrier = &mut self.barriers[at];
        match op {
            BarrierOp::Init { members, .. } => (barrier.members, barrier.arrived) = (members, 0),
            BarrierOp::Join { .. } | BarrierOp::Wait => self.joined[wave] = Some((at, barrier.completions)),
            BarrierOp::Signal { members: 0, .. } => barrier.arrived += 1,
            BarrierOp::Signal { members, .. } => (barrier.members, barrier.arrived) = (members, barrier.arrived + 1),
            BarrierOp::Leave => (barrier.members, self.joined[wave]) = (barrier.members.saturating_sub(1), None),
        }
        let completes = barrier.arrived > 0 && barrier.arrived == barrier.members;
        if completes {
            (barrier.arrived, barrier.completions) = (0, barrier.completions + 1);
        }
        completes
    }
}
