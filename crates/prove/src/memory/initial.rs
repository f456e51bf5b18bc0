//! What memory holds before the call, which is the same for both sides.
//!
//! Each word that is read is an unknown of its own. Nothing says at first that two which lie at one address are equal,
//! since few proofs need that. It is said of a pair once an example has got them wrong.

use std::ops::Range;

use lanestep_bits::Bits;
use lanestep_interp::GlobalImage;
use lanestep_machine::Memory;
use lanestep_target::{Address, Space, address};
use lanestep_term::Dynamic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Place, Region};
use crate::Subject;
use crate::logic::Flag;
use crate::question::Sample;
use crate::unknowns::{Kinds, Unknowns};

const WORD_BYTES: u64 = 4;
/// When an example misreads a table, this many bytes on each side of the place are spelled out.
const TABLE_REACH: u64 = 32;

/// The asm's code and data, and what a launch sets up. Nothing may store there.
pub(crate) const READ_ONLY: [Range<u64>; 2] =
    [address::CODE..address::GLOBALS, address::DISPATCH_PACKET..address::KERNEL_ARGUMENTS + (1 << 16)];

#[derive(Default)]
pub(crate) struct Initial {
    image: Memory,
    /// Where the bytes may be other than the image says by the time of a call.
    variable: Vec<Range<u64>>,
    /// The globals that nothing may store to.
    constant: Vec<Range<u64>>,
    launch_data: FxHashMap<u64, Dynamic>,
    /// Whether a byte has been read at a constant address.
    pub is_addressed: bool,
    words: FxHashMap<Place, Vec<Dynamic>>,
    /// The unknown bytes outside the frame that have been read, in order.
    reads: Vec<(Place, Space, Dynamic)>,
    is_read: FxHashSet<Place>,
}

impl Initial {
    pub fn new(subject: &Subject<'_>) -> Self {
        let extents = |is_picked: fn(&GlobalImage) -> bool| {
            Vec::from_iter(subject.globals().filter(|it| is_picked(it)).map(|it| it.address..it.address + it.size))
        };
        Self {
            image: subject.image.clone(),
            variable: extents(|global| !global.is_fixed),
            constant: extents(|global| global.constant || global.is_fixed),
            launch_data: FxHashMap::default(),
            is_addressed: false,
            words: FxHashMap::default(),
            reads: Vec::new(),
            is_read: FxHashSet::default(),
        }
    }

    pub fn set_launch_data(&mut self, values: &[(u64, Dynamic)]) {
        self.launch_data = values.iter().flat_map(|(start, value)| (*start..).zip(value.bytes())).collect();
    }

    /// Whether a store there would be undefined behaviour.
    pub fn is_constant(&self, place: Place) -> bool {
        global_address(place).is_some_and(|at| is_among(&self.constant, at) || self.is_read_only(at))
    }

    /// A linked listing may have its variables anywhere.
    fn is_read_only(&self, at: u64) -> bool {
        is_among(&READ_ONLY, address::in_map(at)) && !is_among(&self.variable, at)
    }

    /// The asm's code and pools are so wherever they lie: a listing keeps its own addresses.
    fn is_fixed(&self, at: u64) -> bool {
        !self.image.is_junk(Address::global(at)) && !is_among(&self.variable, at)
    }

    /// Whether a run sets a byte itself, whatever an example says.
    pub fn is_given(&self, Address { space, offset }: Address) -> bool {
        space == Space::Global && (self.is_fixed(offset) || self.is_read_only(offset))
    }

    /// Whether a byte is plainly one of those.
    pub fn has(&self, place: Place) -> bool {
        global_address(place).is_some_and(|at| self.is_fixed(at))
    }

    pub fn bytes_read(&self) -> usize {
        self.reads.len()
    }

    /// A byte of global memory that is the same on every call, or is an argument.
    fn given_byte(&self, at: u64) -> Option<Dynamic> {
        let fixed = self.is_fixed(at).then(|| Bits::from_u64(8, self.image.byte(Address::global(at)).into()).into());
        fixed.or_else(|| self.launch_data.get(&at).cloned())
    }

    pub fn byte(&mut self, place: Place, unknowns: &mut Unknowns) -> Dynamic {
        self.is_addressed |= global_address(place).is_some();
        if let Some(byte) = global_address(place).and_then(|at| self.given_byte(at)) {
            return byte;
        }
        let word = self.words.entry(Place { offset: place.offset / WORD_BYTES, ..place }).or_insert_with(|| {
            let (name, kinds) = match place.region {
                Region::Alloca(_) => ("undef", Kinds::UNDEFINED | Kinds::PER_LANE),
                Region::Own(_) | Region::Outside(Space::Private(_)) => ("stack", Kinds::PER_LANE),
                _ if place.base.is_none_or(|base| unknowns.is_uniform(base)) => ("memory", Kinds::SHARED),
                _ => ("memory", Kinds::PER_LANE),
            };
            unknowns.make(name, 8 * WORD_BYTES as u32, kinds).bytes()
        });
        let byte = word[(place.offset % WORD_BYTES) as usize].clone();
        if let Region::Outside(space) = place.region
            && self.is_read.insert(place)
        {
            self.reads.push((place, space, byte.clone()));
        }
        byte
    }

    /// The bytes that an example has chosen.
    pub fn chosen(&self, sample: &mut Sample) -> Vec<(Address, u8)> {
        let byte = |(place, space, byte): &(Place, Space, Dynamic)| {
            (Address::new(*space, sample.of(&place.address()).to_u64()), sample.of(byte).to_u64() as u8)
        };
        self.reads.iter().map(byte).collect()
    }

    /// Truths about memory that an example breaks.
    pub fn broken_by(&self, sample: &mut Sample) -> Vec<Flag> {
        let (mut first_at, mut truths) = (FxHashMap::default(), Vec::new());
        for (index, (address, value)) in self.chosen(sample).into_iter().enumerate() {
            let (place, space, byte) = &self.reads[index];
            let is_if_there = |at: &Dynamic, other: &Dynamic| !place.address().eq(at) | byte.eq(other);
            let given = |at: u64| self.given_byte(at).filter(|_| *space == Space::Global);
            if given(address.offset).is_some_and(|given| sample.of(&given).to_u64() != u64::from(value)) {
                let around = address.offset.saturating_sub(TABLE_REACH)..address.offset + TABLE_REACH;
                let known = around.filter_map(|at| Some((Bits::from_u64(place.width, at).into(), given(at)?)));
                truths.extend(known.map(|(at, given)| is_if_there(&at, &given)));
            }
            let (first, first_value) = *first_at.entry(address).or_insert((index, value));
            if first_value != value {
                truths.push(is_if_there(&self.reads[first].0.address(), &self.reads[first].2));
            }
        }
        truths
    }
}

fn is_among(ranges: &[Range<u64>], at: u64) -> bool {
    ranges.iter().any(|range| range.contains(&at))
}

fn global_address(place: Place) -> Option<u64> {
    (place.region == Region::Outside(Space::Global) && place.base.is_none()).then_some(place.offset)
}
