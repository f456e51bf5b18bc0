//! What an atomic access or a fence promises to other threads.

/// LLVM's orderings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryOrder {
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    SequentiallyConsistent,
}

impl MemoryOrder {
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "unordered" => Self::Unordered,
            "monotonic" => Self::Monotonic,
            "acquire" => Self::Acquire,
            "release" => Self::Release,
            "acq_rel" => Self::AcquireRelease,
            "seq_cst" => Self::SequentiallyConsistent,
            _ => return None,
        })
    }

    pub fn acquires(self) -> bool {
        matches!(self, Self::Acquire | Self::AcquireRelease | Self::SequentiallyConsistent)
    }

    pub fn releases(self) -> bool {
        matches!(self, Self::Release | Self::AcquireRelease | Self::SequentiallyConsistent)
    }
}

/// The ordering and scope of an atomic instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atomicity {
    pub order: MemoryOrder,
    /// That of a `cmpxchg` that fails; for anything else, the same as `order`.
    pub failure_order: MemoryOrder,
    /// The name in `syncscope`; empty for the whole system.
    pub scope: String,
    /// The address spaces that `!mmra` limits a fence to, such as `local`; empty for all.
    pub only_spaces: Vec<String>,
}

impl Atomicity {
    pub fn new(order: MemoryOrder, scope: &str) -> Self {
        Self { order, failure_order: order, scope: scope.to_owned(), only_spaces: Vec::new() }
    }

    /// Whether only the thread's own signal handlers are to see the order.
    pub fn is_single_threaded(&self) -> bool {
        self.scope.starts_with("singlethread")
    }
}
