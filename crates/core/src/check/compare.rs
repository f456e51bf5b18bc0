//! Holds what the asm did against what the IR allows.

use lanestep_bits::Bits;
use lanestep_interp::{ExternalCall, Finished, Lane};
use lanestep_machine::{CallEvent, Diagnostic, Executor, Memory};
use lanestep_target::{Address, Scalar};
use rustc_hash::FxHashMap;

use crate::case::{IrSide, Runnable};

/// The first thing that the IR does not allow.
pub(crate) enum Difference {
    /// A value differs.
    Value { place: Place, scalar: Scalar, expected: Lane, actual: Bits },
    /// The asm changed a byte that the IR leaves alone.
    StrayStore { address: Address, before: u8, after: u8 },
    /// One side calls what the other does not. Each is a callee's name, if there is a call.
    Call { item: u32, expected: Option<String>, actual: Option<String> },
    /// The asm faulted, or broke the calling convention.
    Fault(Diagnostic),
    /// The asm broke a rule of the machine, and ran on.
    Breach(lanestep_machine::Warning),
}

/// Where a compared value is.
pub(crate) enum Place {
    Result { item: u32, leaf: usize },
    Memory(Address),
    Argument { item: u32, callee: String, leaf: usize },
}

impl Difference {
    /// The work-item in which it shows, where that is known.
    pub fn item(&self) -> Option<u32> {
        match self {
            Self::Value { place: Place::Result { item, .. } | Place::Argument { item, .. }, .. }
            | Self::Call { item, .. } => Some(*item),
            _ => None,
        }
    }

    pub fn reason(&self) -> String {
        match self {
            Self::Value { place: Place::Result { .. }, .. } => "the result differs",
            Self::Value { place: Place::Memory(_), .. } => "a stored value differs",
            Self::Value { place: Place::Argument { .. }, .. } => "a call's argument differs",
            Self::StrayStore { .. } => "the asm stores where the IR does not",
            Self::Call { .. } => "the calls differ",
            Self::Fault(fault) => &fault.reason,
            Self::Breach(breach) => breach.rule.unwrap_or_default(),
        }
        .to_owned()
    }
}

/// Both sides after a run that finished.
pub(crate) struct Comparison<'a> {
    pub runnable: &'a Runnable,
    pub ir: &'a IrSide,
    pub expected: &'a Finished,
    pub machine: &'a dyn Executor,
    pub initial_memory: &'a Memory,
}

impl Comparison<'_> {
    pub fn first_difference(&self) -> Option<Difference> {
        let finish = self.machine.finish();
        (self.machine.world().first_breach().cloned().map(Difference::Breach))
            .or_else(|| self.calls())
            .or_else(|| self.results(&finish.results))
            .or_else(|| self.stores())
            .or_else(|| self.stray_stores())
            .or_else(|| finish.violations.into_iter().next().map(Difference::Fault))
    }

    fn results(&self, actual: &[Vec<Bits>]) -> Option<Difference> {
        self.expected.results.iter().find_map(|(item, expected)| {
            let actual = actual.get(*item as usize).map_or(&[][..], Vec::as_slice);
            let leaf =
                (0..expected.len()).find(|&leaf| !actual.get(leaf).is_some_and(|bits| expected[leaf].allows(bits)))?;
            let Some(actual) = actual.get(leaf).cloned() else {
                return Some(Difference::Fault(Diagnostic::fault(0, "the asm returns no result")));
            };
            let (place, scalar) = (Place::Result { item: *item, leaf }, self.runnable.result_leaves()[leaf]);
            Some(Difference::Value { place, scalar, expected: expected[leaf].clone(), actual })
        })
    }

    fn stores(&self) -> Option<Difference> {
        let mut bytes = Vec::new();
        self.expected.stores.iter().find_map(|store| {
            bytes.resize(store.size(), 0);
            self.machine.world().memory.peek(store.address, &mut bytes);
            (!store.allows(&bytes)).then(|| Difference::Value {
                place: Place::Memory(store.address),
                scalar: store.scalar,
                expected: store.value.clone(),
                actual: store.decode(&bytes),
            })
        })
    }

    /// Storing what a byte already holds changes nothing that one caller could see.
    fn stray_stores(&self) -> Option<Difference> {
        let mut spans: Vec<(Address, u64)> =
            self.expected.stores.iter().map(|store| (store.address, store.size() as u64)).collect();
        spans.sort_unstable();
        // The written bytes come in address order too.
        let mut spans = spans.into_iter().peekable();
        let mut is_allowed = |address: Address| {
            while spans.next_if(|&(start, size)| start.plus(size) <= address).is_some() {}
            spans.peek().is_some_and(|&(start, _)| start <= address)
        };
        let written = self.machine.world().memory.written();
        written.filter(|(address, _)| !is_allowed(*address) && !self.machine.is_frame(*address)).find_map(
            |(address, after)| {
                let before = self.initial_memory.byte(address);
                (before != after).then_some(Difference::StrayStore { address, before, after })
            },
        )
    }

    /// Each work-item must make the same calls in the same order.
    fn calls(&self) -> Option<Difference> {
        let mut made: FxHashMap<u32, std::collections::VecDeque<&CallEvent>> = FxHashMap::default();
        for event in &self.machine.world().calls {
            made.entry(event.item).or_default().push_back(event);
        }
        let differing = self
            .expected
            .calls
            .iter()
            .find_map(|call| self.call(call, made.get_mut(&call.item).and_then(|events| events.pop_front())));
        differing.or_else(|| {
            let extra = made.values().filter_map(|events| events.front()).min_by_key(|event| event.item)?;
            Some(Difference::Call { item: extra.item, expected: None, actual: Some(extra.callee.clone()) })
        })
    }

    fn call(&self, call: &ExternalCall, event: Option<&CallEvent>) -> Option<Difference> {
        let (item, callee) = (call.item, self.ir.callee(call));
        let Some(event) = event.filter(|event| event.callee == callee) else {
            let actual = event.map(|event| event.callee.clone());
            return Some(Difference::Call { item, expected: Some(callee), actual });
        };
        let mut pairs = call.arguments.iter().zip(event.arguments.iter().flatten()).enumerate();
        let (leaf, (expected, actual)) = pairs.find(|(_, (expected, actual))| !expected.allows(actual))?;
        Some(Difference::Value {
            place: Place::Argument { item, callee, leaf },
            scalar: Scalar::Int(actual.width()),
            expected: expected.clone(),
            actual: actual.clone(),
        })
    }
}
