//! The routines for atomics. Each is taken to be a full barrier too, unless its name states an ordering.

use lanestep_bits::Bits;
use lanestep_machine::TouchKind;

use super::{Call, Library};

/// The new value from the old one and the operand.
type Update = fn(&Bits, &Bits) -> u128;

const ADD: Update = |old, x| old.to_u128().wrapping_add(x.to_u128());
const OR: Update = |old, x| old.to_u128() | x.to_u128();
const XOR: Update = |old, x| old.to_u128() ^ x.to_u128();
const SWAP: Update = |_, new| new.to_u128();

const UPDATES: [(&str, Update); 10] = [
    ("add", ADD),
    ("sub", |old, x| old.to_u128().wrapping_sub(x.to_u128())),
    ("and", |old, x| old.to_u128() & x.to_u128()),
    ("or", OR),
    ("xor", XOR),
    ("nand", |old, x| !(old.to_u128() & x.to_u128())),
    ("max", |old, x| old.to_i128().max(x.to_i128()) as u128),
    ("min", |old, x| old.to_i128().min(x.to_i128()) as u128),
    ("umax", |old, x| old.to_u128().max(x.to_u128())),
    ("umin", |old, x| old.to_u128().min(x.to_u128())),
];

/// AArch64's outline atomics, which are named after the LSE instructions that they use where they can.
const OUTLINED: [(&str, Update); 5] =
    [("swp", SWAP), ("ldadd", ADD), ("ldset", OR), ("ldeor", XOR), ("ldclr", |old, x| old.to_u128() & !x.to_u128())];

impl Call<'_> {
    /// Stores `update` of the value that an argument points at, and returns the old value.
    fn exchange(&mut self, pointer: usize, size: u32, update: impl FnOnce(&Bits) -> Option<u128>) -> Bits {
        let (address, bits) = (self.raw(pointer), 8 * size);
        let old = Bits::from_u128(bits, self.bus.read(address, bits));
        let new = update(&old);
        new.into_iter().for_each(|new| self.bus.write(address, bits, new));
        self.bus.make_atomic(if new.is_some() { TouchKind::Update } else { TouchKind::FailedExchange }, address, size);
        old
    }

    /// The arguments at these places are the pointer and the operand.
    fn fetch_and_update(&mut self, [pointer, operand]: [usize; 2], size: u32, update: Update) -> Option<Vec<Bits>> {
        let operand = &self.arguments[operand];
        Some(vec![self.exchange(pointer, size, |old| Some(update(old, operand)))])
    }

    /// The arguments at these places are the pointer, the value that is expected and the one that is desired.
    fn compare_and_swap(&mut self, [pointer, expected, desired]: [usize; 3], size: u32) -> Option<Vec<Bits>> {
        let (expected, desired) = (&self.arguments[expected], self.arguments[desired].to_u128());
        Some(vec![self.exchange(pointer, size, |old| (old == expected).then_some(desired))])
    }

    /// Ends one of the routines that take a size and then the object.
    fn was_atomic(&self, kind: TouchKind, result: Vec<Bits>) -> Option<Vec<Bits>> {
        self.bus.make_atomic(kind, self.raw(1), self.word(0));
        Some(result)
    }
}

pub(super) fn define(library: &mut Library) {
    library.define("__sync_synchronize", ":", |call| {
        call.bus.order();
        Some(Vec::new())
    });
    for (size, x) in [(1, 'b'), (2, 's'), (4, 'i'), (8, 'l'), (16, 't')] {
        if 4 * size <= library.pointer_bits() {
            sized(library, size, x);
        }
        if !library.flavour.has_aeabi {
            outlined(library, size, x);
        }
    }
    library.define("__atomic_load", "ppp:", |call| {
        call.copy(call.raw(2), call.raw(1), call.raw(0))?;
        call.was_atomic(TouchKind::Load, Vec::new())
    });
    library.define("__atomic_store", "ppp:", |call| {
        call.copy(call.raw(1), call.raw(2), call.raw(0))?;
        call.was_atomic(TouchKind::Store, Vec::new())
    });
    library.define("__atomic_exchange", "pppp:", |call| {
        call.copy(call.raw(3), call.raw(1), call.raw(0))?;
        call.copy(call.raw(1), call.raw(2), call.raw(0))?;
        call.was_atomic(TouchKind::Update, Vec::new())
    });
    library.define("__atomic_compare_exchange", "pppp:b", |call| {
        let [size, object, expected, desired] = [0, 1, 2, 3].map(|index| call.raw(index));
        let equal = call.compare(object, expected, size)? == 0;
        if equal { call.copy(object, desired, size) } else { call.copy(expected, object, size) }?;
        let kind = if equal { TouchKind::Update } else { TouchKind::FailedExchange };
        call.was_atomic(kind, vec![Bits::from_u64(8, equal.into())])
    });
}

fn sized(library: &mut Library, size: u32, x: char) {
    let mut fetch = |names: String, update: Update| {
        library.define(&names, &format!("p{x}:{x}"), move |call| call.fetch_and_update([0, 1], size, update));
    };
    for (name, update) in UPDATES {
        fetch(format!("__sync_fetch_and_{name}_{size} __atomic_fetch_{name}_{size}"), update);
    }
    fetch(format!("__sync_lock_test_and_set_{size} __atomic_exchange_{size}"), SWAP);
    library.define(&format!("__atomic_load_{size}"), &format!("p:{x}"), move |call| {
        Some(vec![call.exchange(0, size, |_| None)])
    });
    library.define(&format!("__atomic_store_{size}"), &format!("p{x}:"), move |call| {
        call.bus.write(call.raw(0), 8 * size, call.arguments[1].to_u128());
        call.bus.make_atomic(TouchKind::Store, call.raw(0), size);
        Some(Vec::new())
    });
    library.define(&format!("__sync_val_compare_and_swap_{size}"), &format!("p{x}{x}:{x}"), move |call| {
        call.compare_and_swap([0, 1, 2], size)
    });
    library.simple(&format!("__atomic_compare_exchange_{size}"), &format!("pp{x}:b"), move |call| {
        let (expected, desired) = (call.bus.read(call.raw(1), 8 * size), call.arguments[2].to_u128());
        let old = call.exchange(0, size, |old| (old.to_u128() == expected).then_some(desired)).to_u128();
        if old != expected {
            call.bus.write(call.raw(1), 8 * size, old);
        }
        (old == expected).into()
    });
}

fn outlined(library: &mut Library, size: u32, x: char) {
    let names = |name| ["relax", "acq", "rel", "acq_rel", "sync"].map(|it| format!("__aarch64_{name}{size}_{it}"));
    library.define(&names("cas").join(" "), &format!("{x}{x}p:{x}"), move |call| {
        call.bus.expect_alignment(call.raw(2), size as u8);
        call.compare_and_swap([2, 0, 1], size)
    });
    for (name, update) in OUTLINED.into_iter().filter(|_| size <= 8) {
        library.define(&names(name).join(" "), &format!("{x}p:{x}"), move |call| {
            call.bus.expect_alignment(call.raw(1), size as u8);
            call.fetch_and_update([1, 0], size, update)
        });
    }
}
