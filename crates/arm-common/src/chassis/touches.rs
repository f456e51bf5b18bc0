//! Gathers the elements that one instruction loads and stores into accesses.

use lanestep_machine::{Items, Touch, TouchKind};
use lanestep_target::Address;
use lanestep_term::{Integer, Value};

use super::Chassis;

impl<A: Integer + Into<u64>, R: Copy> Chassis<A, R> {
    /// No single element is more than a core register at once, so 32-bit ARM's `vldr` of a double can tear.
    const WORD: u32 = A::BITS / 8;

    #[inline(never)]
    pub(super) fn touch(&self, kind: TouchKind, address: A, size: u32) {
        self.expect_element_aligned(Value::new(address), size);
        let (mut touches, start) = (self.touches.borrow_mut(), address.into());
        // A copy takes turns at loading and storing, and may run downwards.
        match touches.iter_mut().rev().take(2).find(|last| last.kind == kind) {
            Some(last) if last.address.offset + u64::from(last.size) == start => last.size += size,
            Some(last) if last.address.offset == start + u64::from(size) => {
                (last.address.offset, last.size) = (start, last.size + size);
            }
            _ => touches.push(Touch {
                items: Items::one(0),
                kind,
                address: Address::global(start),
                size,
                grain: size.min(Self::WORD),
            }),
        }
    }

    /// Makes all that the running instruction did to these bytes one indivisible access.
    pub fn touch_atomically(&self, kind: TouchKind, address: A, size: u32) {
        if self.watched {
            let (mut touches, address) = (self.touches.borrow_mut(), Address::global(address.into()));
            touches.retain(|touch| touch.address.offset.wrapping_sub(address.offset) >= size.into());
            touches.push(Touch { items: Items::one(0), kind, address, size, grain: size });
        }
    }

    /// Notes that the running instruction moved two words with one access, where that is indivisible.
    pub fn touch_pair(&self) {
        if self.has_atomic_pairs {
            self.touches.borrow_mut().iter_mut().for_each(|touch| touch.grain = 2 * Self::WORD);
        }
    }
}
