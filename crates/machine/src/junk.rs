//! What nothing wrote: the contents of undefined registers and memory, and the results of external calls.
//!
//! Stored start states hold only the seed, so these functions never change.

use lanestep_bits::Bits;
use lanestep_target::{Address, Scalar, Space, ValueType, address};

const MEMORY: u64 = 1;
const REGISTER: u64 = 2;
const CALL: u64 = 3;

/// What kind of values junk has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    Random,
    Zeros,
    Ones,
    /// Each register, and each eight bytes, is one of the other three.
    Mixed,
}

/// A seed's top bits say which [`Fill`] it makes.
const FILL_SHIFT: u32 = 62;

impl Fill {
    /// The seed of junk of this kind.
    pub fn seed(self, seed: u32) -> u64 {
        (self as u64) << FILL_SHIFT | u64::from(seed)
    }

    /// What stands in the place of `random` under a seed, if anything does.
    #[inline]
    fn extreme(seed: u64, random: u64) -> Option<u64> {
        let kinds = [None, Some(0), Some(u64::MAX)];
        kinds.get((seed >> FILL_SHIFT) as usize).copied().unwrap_or_else(|| kinds[(random >> 32) as usize % 3])
    }
}

/// The SplitMix64 finaliser over a seed and two keys.
#[inline]
fn mix(seed: u64, family: u64, key: u64) -> u64 {
    let mut z = (seed ^ family.wrapping_mul(0xd6e8_feb8_6659_fd93))
        .wrapping_add(key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The eight junk bytes around `address`, from the multiple of eight below it.
#[inline]
pub(crate) fn word(seed: u64, address: Address) -> [u8; 8] {
    let space = match address.space {
        Space::Global => 0,
        Space::Region => 1,
        Space::Local(group) => 2 | u64::from(group) << 2,
        Space::Private(item) => 3 | u64::from(item) << 2,
        Space::Supplied(source) => 1 << 40 | u64::from(source),
    };
    let random = mix(seed, MEMORY | space << 8, address.offset / 8);
    Fill::extreme(seed, random).unwrap_or(random).to_le_bytes()
}

/// A byte of memory that nothing wrote.
pub fn byte(seed: u64, address: Address) -> u8 {
    word(seed, address)[(address.offset % 8) as usize]
}

/// A 32-bit register unit of one thread that nothing wrote. A random one is never zero.
#[inline]
pub fn register(seed: u64, unit: u32, thread: u32) -> u32 {
    let random = register_bits(seed, unit, thread);
    Fill::extreme(seed, random).map_or((random as u32).max(1), |extreme| extreme as u32)
}

/// [`register`] for many units or threads, which `key` gives by their places in `junk`.
#[inline]
pub fn fill_registers(seed: u64, junk: &mut [u32], key: impl Fn(u32) -> (u32, u32)) {
    let keyed = junk.iter_mut().enumerate().map(|(place, junk)| (junk, key(place as u32)));
    if seed >> FILL_SHIFT == Fill::Random as u64 {
        // Every input of a check does this, so the usual kind has a loop with no choice in it.
        keyed.for_each(|(junk, (unit, thread))| *junk = (register_bits(seed, unit, thread) as u32).max(1));
    } else {
        keyed.for_each(|(junk, (unit, thread))| *junk = register(seed, unit, thread));
    }
}

#[inline]
fn register_bits(seed: u64, unit: u32, thread: u32) -> u64 {
    mix(seed, REGISTER, u64::from(unit) << 32 | u64::from(thread))
}

/// The leaves that an external function returns to a work-item's call number `call`, counted from 0.
/// Every work-item gets the same.
pub fn call_result(seed: u64, call: u32, ty: &ValueType) -> Vec<Bits> {
    let leaf = |(index, scalar): (usize, Scalar)| {
        let random = |part: u64| mix(seed, CALL | u64::from(call) << 8, (index as u64) << 20 | part);
        match scalar {
            Scalar::Pointer { address_space, bits } => Bits::from_u64(bits, pointer(address_space, bits, random(0))),
            // Small results let loops and branches on a result go both ways.
            Scalar::Int(bits) if random(1 << 19) % 2 == 0 => Bits::from_u64(bits, random(0) % 2),
            _ => {
                let words = u64::from(scalar.bits().div_ceil(64));
                let bytes: Vec<u8> = (0..words).flat_map(|part| random(part).to_le_bytes()).collect();
                Bits::from_le_bytes(scalar.bits(), &bytes[..scalar.bits().div_ceil(8) as usize])
            }
        }
    };
    ty.leaves().into_iter().enumerate().map(leaf).collect()
}

fn pointer(address_space: u32, bits: u32, random: u64) -> u64 {
    let slot = random % 16 * 256;
    match (address_space, bits) {
        (3, _) => address::LOCAL_BUFFERS + 0x6000 + slot,
        (5, _) => address::PRIVATE_FRAME - 0x1000 + slot,
        (_, 64) => address::WIDE_BUFFERS + address::BUFFERS_END + slot,
        _ => address::BUFFERS_END - 0x10_0000 + slot,
    }
}
