//! Pairs each alloca with its address in the asm, when it first gets to a callee.

use lanestep_bits::Bits;
use lanestep_interp::{Lane, SharedAlloca};
use lanestep_machine::CallEvent;
use lanestep_target::Address;
use lanestep_target::address::{HIGH_BASE, PRIVATE_APERTURE};
use rustc_hash::FxHashMap;

use super::Breach;
use super::Referee;

/// The offset on the stack at which each alloca starts.
#[derive(Clone, Default)]
pub(super) struct Pairs(FxHashMap<u32, u32>);

impl Pairs {
    /// What the asm may have for a value of the IR, given what it has.
    pub fn pair(&mut self, expected: &Lane, actual: &Bits) -> Lane {
        if let Some((id, offset)) = expected.alloca() {
            self.0.entry(id).or_insert((actual.to_u64() as u32).wrapping_sub(offset as u32));
        }
        self.resolve(expected)
    }

    fn resolve(&self, expected: &Lane) -> Lane {
        let paired = expected.alloca().and_then(|(id, offset)| Some(self.0.get(&id)?.wrapping_add(offset as u32)));
        // A wide pointer has the aperture or the base above the offset, and an integer from a narrow one has zeros.
        let is_kept = |high: &u64| [PRIVATE_APERTURE.into(), HIGH_BASE >> 32].contains(high);
        let high = Some(expected.to_u64() >> 32).filter(is_kept).unwrap_or(0);
        paired.map_or_else(
            || expected.clone(),
            |low| Bits::from_u64(expected.width(), high << 32 | u64::from(low)).into(),
        )
    }

    /// A copy of the pairs that a call needs, to which it can add before it is known to be the right call.
    pub fn of_call(&self, allocas: &[SharedAlloca], arguments: &[Lane]) -> Self {
        let ids =
            allocas.iter().map(|alloca| alloca.id).chain(arguments.iter().filter_map(|lane| Some(lane.alloca()?.0)));
        Self(ids.filter_map(|id| Some((id, *self.0.get(&id)?))).collect())
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn address(&self, alloca: &SharedAlloca, call: &CallEvent) -> Option<Address> {
        let (space, frame) = &call.frame;
        Some(Address::new(*space, frame.start >> 32 << 32 | u64::from(*self.0.get(&alloca.id)?)))
    }

    /// Checks that the allocas which a callee gets are aligned, whole, in the frame, and apart.
    pub fn check(&self, allocas: &[SharedAlloca], call: &CallEvent) -> Result<(), Breach> {
        let sized = allocas.iter().filter(|alloca| alloca.size > 0);
        let mut placed: Vec<_> =
            sized.filter_map(|alloca| Some((self.address(alloca, call)?.offset, alloca))).collect();
        placed.sort_by_key(|(start, _)| *start);
        let (frame, mut previous): (_, Option<(u64, u32)>) = (&call.frame.1, None);
        for (start, &SharedAlloca { line, size, align, .. }) in placed {
            let breach = |rule, fault: String| {
                let sentence = format!("@{} gets the alloca of line {line} at {start:#x}, {fault}", call.callee);
                Err(Breach::new(rule, sentence, call.moment).by(call.item))
            };
            if !frame.contains(&start) {
                return breach("an alloca is outside the frame", "which is not in the function's frame".to_owned());
            } else if start + size > frame.end {
                return breach(
                    "an alloca is too small",
                    format!("where the frame has {} of its {size} bytes", frame.end - start),
                );
            } else if !start.is_multiple_of(align.max(1)) {
                return breach("an alloca is misaligned", format!("which is not aligned to {align} bytes"));
            } else if let Some((_, other)) = previous.filter(|(end, _)| *end > start) {
                return breach("two allocas overlap", format!("which is inside that of line {other}"));
            }
            previous = Some((start + size, line));
        }
        Ok(())
    }
}

impl Referee {
    /// A value of the IR, with the asm's address if it points into an alloca that has been paired.
    pub fn paired(&self, expected: &Lane) -> Lane {
        self.pairs.resolve(expected)
    }
}
