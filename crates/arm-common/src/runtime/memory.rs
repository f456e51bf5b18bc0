//! Copying, filling and comparing memory.

use lanestep_bits::Bits;
use lanestep_machine::AddressPart;

use super::{Call, Library};
use crate::DataType;

impl Call<'_> {
    /// The offsets `0..length`, if the budget has room for them.
    fn spend(&mut self, length: u64) -> Option<std::ops::Range<u64>> {
        *self.budget = self.budget.checked_sub(length)?;
        Some(0..length)
    }

    fn trace_parts(&self, pointers: &[u64], length: u64) {
        pointers.iter().for_each(|&pointer| self.bus.trace(pointer, AddressPart::Base));
        self.bus.trace(length, AddressPart::Length);
    }

    /// Copies in the direction that is right for overlapping ranges.
    pub(super) fn copy(&mut self, to: u64, from: u64, length: u64) -> Option<Vec<Bits>> {
        self.trace_parts(&[to, from], length);
        for step in self.spend(length)? {
            let offset = if to > from { length - 1 - step } else { step };
            self.bus.copy_byte(to.wrapping_add(offset), from.wrapping_add(offset));
        }
        Some(self.arguments[..1].to_vec())
    }

    fn fill(&mut self, byte: u64, length: u64) -> Option<Vec<Bits>> {
        self.trace_parts(&[self.raw(0)], length);
        for offset in self.spend(length)? {
            self.bus.write_as(self.raw(0).wrapping_add(offset), DataType::BYTE, byte);
        }
        Some(self.arguments[..1].to_vec())
    }

    /// The difference of the first bytes that differ.
    pub(super) fn compare(&mut self, a: u64, b: u64, length: u64) -> Option<u64> {
        self.trace_parts(&[a, b], length);
        let byte = |base: u64, offset| self.bus.read(base.wrapping_add(offset), 8) as u64;
        let differences =
            (0..length.min(*self.budget)).map(|offset| (offset, byte(a, offset).wrapping_sub(byte(b, offset))));
        let (read, difference) = { differences }.find(|(_, difference)| *difference != 0).unwrap_or((length, 0));
        self.spend(read).map(|_| difference)
    }

    /// `memcpy` and its kin, whose first `pointers` arguments are promised to be aligned.
    fn expect_aligned(&self, pointers: usize, align: u8) {
        (0..pointers).for_each(|index| self.bus.expect_alignment(self.raw(index), align));
    }

    fn copy_arguments(&mut self, may_overlap: bool) -> Option<Vec<Bits>> {
        let [to, from, length] = [0, 1, 2].map(|index| self.raw(index));
        if !may_overlap && (1..length).contains(&to.abs_diff(from)) {
            self.bus.note_overlap(to, from);
        }
        self.copy(to, from, length)
    }
}

pub(super) fn define(library: &mut Library) {
    library.define("memcpy", "ppp:p", |call| call.copy_arguments(false));
    library.define("memmove", "ppp:p", |call| call.copy_arguments(true));
    library.define("memset", "pip:p", |call| call.fill(call.raw(1), call.raw(2)));
    library.define("bzero", "pp:", |call| call.fill(0, call.raw(1)));
    for (suffix, align) in [("", 1), ("4", 4), ("8", 8)] {
        for (name, may_overlap) in [("memcpy", false), ("memmove", true)] {
            library.define(&format!("__aeabi_{name}{suffix}"), "ppp:", move |call| {
                call.expect_aligned(if call.raw(2) == 0 { 0 } else { 2 }, align);
                call.copy_arguments(may_overlap)
            });
        }
        library.define(&format!("__aeabi_memset{suffix}"), "ppi:", move |call| {
            call.expect_aligned((call.raw(1) != 0).into(), align);
            call.fill(call.raw(2), call.raw(1))
        });
        library.define(&format!("__aeabi_memclr{suffix}"), "pp:", move |call| {
            call.expect_aligned((call.raw(1) != 0).into(), align);
            call.fill(0, call.raw(1))
        });
    }
    library.define("memcmp bcmp", "ppp:i", |call| {
        Some(vec![Bits::from_u64(32, call.compare(call.raw(0), call.raw(1), call.raw(2))?)])
    });
}
