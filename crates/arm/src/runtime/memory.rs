//! Copying, filling and comparing memory, and atomics. Each atomic routine is also a full barrier.

use lanestep_bits::{Bits, lane::sign_extend};
use lanestep_machine::{AddressPart, TouchKind};

use super::{Call, Library};
use crate::isa::{DataType, Kind};

/// The new value from the old one and the operand.
type Update = fn(DataType, u64, u64) -> u64;

const UPDATES: [(&str, Update); 10] = [
    ("add", |_, old, x| old.wrapping_add(x)),
    ("sub", |_, old, x| old.wrapping_sub(x)),
    ("and", |_, old, x| old & x),
    ("or", |_, old, x| old | x),
    ("xor", |_, old, x| old ^ x),
    ("nand", |_, old, x| !(old & x)),
    ("max", |ty, old, x| sign_extend(old, ty.bits).max(sign_extend(x, ty.bits)) as u64),
    ("min", |ty, old, x| sign_extend(old, ty.bits).min(sign_extend(x, ty.bits)) as u64),
    ("umax", |_, old, x| old.max(x)),
    ("umin", |_, old, x| old.min(x)),
];

impl Call<'_> {
    /// The offsets `0..length`, if the budget has room for them.
    fn spend(&mut self, length: u32) -> Option<std::ops::Range<u32>> {
        *self.budget = self.budget.checked_sub(length)?;
        Some(0..length)
    }

    fn trace_parts(&self, pointers: &[u32], length: u32) {
        pointers.iter().for_each(|&pointer| self.cpu.trace_part(pointer, AddressPart::Base));
        self.cpu.trace_part(length, AddressPart::Length);
    }

    /// Copies in the direction that is right for overlapping ranges.
    fn copy(&mut self, to: u32, from: u32, length: u32) -> Option<Vec<Bits>> {
        self.trace_parts(&[to, from], length);
        for step in self.spend(length)? {
            let offset = if to > from { length - 1 - step } else { step };
            let byte = self.cpu.load(from.wrapping_add(offset), DataType::BYTE);
            self.cpu.store(to.wrapping_add(offset), DataType::BYTE, byte);
        }
        Some(self.arguments[..1].to_vec())
    }

    fn fill(&mut self, byte: u64, length: u32) -> Option<Vec<Bits>> {
        self.trace_parts(&[self.word(0)], length);
        for offset in self.spend(length)? {
            self.cpu.store(self.word(0).wrapping_add(offset), DataType::BYTE, byte);
        }
        Some(self.arguments[..1].to_vec())
    }

    /// The difference of the first bytes that differ.
    fn compare(&mut self, a: u32, b: u32, length: u32) -> Option<u64> {
        self.trace_parts(&[a, b], length);
        let byte = |base: u32, offset| self.cpu.load(base.wrapping_add(offset), DataType::BYTE).known();
        let differences =
            (0..length.min(*self.budget)).map(|offset| (offset, byte(a, offset).wrapping_sub(byte(b, offset))));
        let (read, difference) = { differences }.find(|(_, difference)| *difference != 0).unwrap_or((length, 0));
        self.spend(read).map(|_| difference)
    }

    /// Stores `update` of the value at the first argument, and returns the old value.
    fn exchange(&mut self, ty: DataType, update: impl FnOnce(u64) -> Option<u64>) -> u64 {
        let old = self.cpu.load(self.word(0), ty).known();
        let new = update(old);
        new.into_iter().for_each(|new| self.cpu.store(self.word(0), ty, new));
        let kind = if new.is_some() { TouchKind::Update } else { TouchKind::FailedExchange };
        self.cpu.touch_atomically(kind, self.word(0), ty.bits / 8);
        old
    }

    /// `memcpy` and its kin, whose first `pointers` arguments are promised to be aligned.
    fn expect_aligned(&self, pointers: usize, align: u8) {
        (0..pointers).for_each(|index| self.cpu.expect_aligned(self.word(index), align));
    }

    fn copy_arguments(&mut self, may_overlap: bool) -> Option<Vec<Bits>> {
        let [to, from, length] = [0, 1, 2].map(|index| self.word(index));
        if !may_overlap && (1..length).contains(&to.abs_diff(from)) {
            self.cpu.notice.set(Some(crate::cpu::Notice::Overlap { to, from }));
        }
        self.copy(to, from, length)
    }

    /// Ends one of the routines that take a size and then the object.
    fn was_atomic(&self, kind: TouchKind, result: Vec<Bits>) -> Option<Vec<Bits>> {
        self.cpu.touch_atomically(kind, self.word(1), self.word(0));
        Some(result)
    }
}

pub(super) fn define(library: &mut Library) {
    library.define("memcpy", "iii:i", |call| call.copy_arguments(false));
    library.define("memmove", "iii:i", |call| call.copy_arguments(true));
    library.define("memset", "iii:i", |call| call.fill(call.raw(1), call.word(2)));
    library.define("bzero", "ii:", |call| call.fill(0, call.word(1)));
    for (suffix, align) in [("", 1), ("4", 4), ("8", 8)] {
        for (name, may_overlap) in [("memcpy", false), ("memmove", true)] {
            library.define(&format!("__aeabi_{name}{suffix}"), "iii:", move |call| {
                call.expect_aligned(if call.word(2) == 0 { 0 } else { 2 }, align);
                call.copy_arguments(may_overlap)
            });
        }
        library.define(&format!("__aeabi_memset{suffix}"), "iii:", move |call| {
            call.expect_aligned((call.word(1) != 0).into(), align);
            call.fill(call.raw(2), call.word(1))
        });
        library.define(&format!("__aeabi_memclr{suffix}"), "ii:", move |call| {
            call.expect_aligned((call.word(1) != 0).into(), align);
            call.fill(0, call.word(1))
        });
    }
    library.define("memcmp bcmp", "iii:i", |call| {
        Some(vec![Bits::from_u64(32, call.compare(call.word(0), call.word(1), call.word(2))?)])
    });

    library.define("__sync_synchronize", ":", |call| {
        call.cpu.barrier();
        Some(Vec::new())
    });
    for (size, x) in [(1, 'b'), (2, 's'), (4, 'i'), (8, 'l')] {
        sized_atomics(library, size, x);
    }
    library.define("__atomic_load", "iii:", |call| {
        call.copy(call.word(2), call.word(1), call.word(0))?;
        call.was_atomic(TouchKind::Load, Vec::new())
    });
    library.define("__atomic_store", "iii:", |call| {
        call.copy(call.word(1), call.word(2), call.word(0))?;
        call.was_atomic(TouchKind::Store, Vec::new())
    });
    library.define("__atomic_exchange", "iiii:", |call| {
        call.copy(call.word(3), call.word(1), call.word(0))?;
        call.copy(call.word(1), call.word(2), call.word(0))?;
        call.was_atomic(TouchKind::Update, Vec::new())
    });
    library.define("__atomic_compare_exchange", "iiii:b", |call| {
        let [size, object, expected, desired] = [0, 1, 2, 3].map(|index| call.word(index));
        let equal = call.compare(object, expected, size)? == 0;
        if equal { call.copy(object, desired, size) } else { call.copy(expected, object, size) }?;
        let kind = if equal { TouchKind::Update } else { TouchKind::FailedExchange };
        call.was_atomic(kind, vec![Bits::from_u64(8, equal.into())])
    });
}

fn sized_atomics(library: &mut Library, size: u32, x: char) {
    let ty = DataType::new(Kind::Signed, 8 * size);
    let mut fetch = |names: String, update: Update| {
        library.simple(&names, &format!("i{x}:{x}"), move |call| {
            let operand = call.raw(1);
            call.exchange(ty, |old| Some(update(ty, old, operand)))
        });
    };
    for (name, update) in UPDATES {
        fetch(format!("__sync_fetch_and_{name}_{size} __atomic_fetch_{name}_{size}"), update);
    }
    fetch(format!("__sync_lock_test_and_set_{size} __atomic_exchange_{size}"), |_, _, new| new);
    library.simple(&format!("__atomic_load_{size}"), &format!("i:{x}"), move |call| call.exchange(ty, |_| None));
    library.define(&format!("__atomic_store_{size}"), &format!("i{x}:"), move |call| {
        call.cpu.store(call.word(0), ty, call.raw(1));
        call.cpu.touch_atomically(TouchKind::Store, call.word(0), size);
        Some(Vec::new())
    });
    library.simple(&format!("__sync_val_compare_and_swap_{size}"), &format!("i{x}{x}:{x}"), move |call| {
        let (expected, desired) = (call.raw(1), call.raw(2));
        call.exchange(ty, |old| (old == expected).then_some(desired))
    });
    library.simple(&format!("__atomic_compare_exchange_{size}"), &format!("ii{x}:b"), move |call| {
        let (expected, desired) = (call.cpu.load(call.word(1), ty).known(), call.raw(2));
        let old = call.exchange(ty, |old| (old == expected).then_some(desired));
        if old != expected {
            call.cpu.store(call.word(1), ty, old);
        }
        (old == expected).into()
    });
}
