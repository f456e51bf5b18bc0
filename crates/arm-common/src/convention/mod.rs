//! The words in which both ARMs' calling conventions say where values go. `L` is a register or a stack slot.

mod legalise;

use std::ops::Range;

use lanestep_target::{Convention, Extension, Target};

pub use self::legalise::{VectorParts, vector_parts};

/// A register, or a slot above the stack pointer as it is at the call.
pub trait Place: Copy {
    /// The most bits within which a big-endian target turns the lanes of a vector round.
    const WIDEST_REVERSAL: u32;

    /// In bytes. The piece is stored there as one integer, in the target's byte order.
    fn stack_offset(self) -> Option<u32>;
}

/// The part of a value that one location holds.
///
/// Widen each of the value's `leaves` to `slot_bits` and lay them side by side, the first lowest. The location
/// holds `bits` bits of that, from bit `offset`. Padding is junk, unless the parameter has an extension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece<L> {
    pub location: L,
    pub leaves: Range<usize>,
    pub slot_bits: u32,
    /// Whether the slots run backwards, as a big-endian target passes vectors: see [`Place::WIDEST_REVERSAL`].
    pub reversed: bool,
    /// Whether the leaf is a float that travels converted to the one that fills its slot.
    pub widened: bool,
    /// Whether the leaf is an `i1` that has zeros up to the end of its byte even with no extension.
    pub fills_byte: bool,
    pub offset: u32,
    pub bits: u32,
}

impl<L> Piece<L> {
    /// The width that a leaf is extended to, if it is.
    pub fn extended_bits(&self, extension: Extension) -> Option<u32> {
        if extension == Extension::None { self.fills_byte.then_some(8) } else { Some(self.slot_bits) }
    }
}

impl<L: Place> Piece<L> {
    /// Where a leaf of `width` bits overlaps this piece: the lowest bit in the leaf and in the piece, and the length.
    pub fn overlap(&self, leaf: usize, width: u32) -> Option<(u32, u32, u32)> {
        let slot = (leaf - self.leaves.start) as u32;
        let last_slot = || self.bits.clamp(64, L::WIDEST_REVERSAL) / self.slot_bits - 1;
        let start = self.slot_bits * if self.reversed { slot ^ last_slot() } else { slot };
        let (low, high) = (start.max(self.offset), (start + width).min(self.offset + self.bits));
        (low < high).then(|| (low - start, low - self.offset, high - low))
    }
}

/// How one argument is passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument<L> {
    Pieces(Vec<Piece<L>>),
    /// A `byval` copy: its first words in these core registers, and the rest at this offset on the stack.
    Copy {
        registers: Range<u8>,
        stack_offset: u32,
    },
}

/// Where everything goes for one signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement<L> {
    pub arguments: Vec<Argument<L>>,
    /// `None` if the result does not fit registers. The address to store it at then comes in x8, or on 32-bit ARM in r0
    /// before the arguments.
    pub result: Option<Vec<Piece<L>>>,
    /// The size of the stack arguments.
    pub stack_bytes: u32,
    /// The first core register that the arguments leave free, or their count. Unnamed arguments start there.
    pub next_register: u8,
    /// The same among vector registers, where unnamed arguments may use those.
    pub next_vector: u8,
    /// The bytes that the callee takes off the stack, under the conventions that guarantee tail calls.
    pub popped_bytes: u32,
}

/// The stack arguments, as they are handed out.
#[derive(Clone, Copy, Default)]
pub struct StackSlots {
    pub bytes: u32,
}

impl StackSlots {
    /// The offset of a new slot.
    pub fn take(&mut self, size: u32, align: u32) -> u32 {
        let offset = self.bytes.checked_next_multiple_of(align).unwrap_or(u32::MAX);
        self.bytes = offset.saturating_add(size);
        offset
    }
}

pub fn is_apple(target: &Target) -> bool {
    ["darwin", "ios", "macos", "tvos", "watchos", "xros", "driverkit"].iter().any(|system| target.triple_has(system))
}

/// Whether the callee takes its arguments off the stack. llc's `-tailcallopt` makes that so for `fastcc`.
pub fn callee_pops(convention: &Convention, has_tail_call_option: bool) -> bool {
    match convention {
        Convention::Other(name) => name.ends_with("tailcc"),
        convention => *convention == Convention::Fast && has_tail_call_option,
    }
}
