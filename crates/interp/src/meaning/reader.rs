//! What an operation can see and do while it is read as terms.

use lanestep_term::{Dynamic, Value};

use super::Meaning;
use crate::LaneValue;
use crate::define::address::is_aligned;

/// The bytes that a load or a store touches.
#[derive(Clone, Debug)]
pub struct Access {
    /// It is made only if this holds.
    pub when: Value<bool>,
    pub address: Dynamic,
    /// The number of the operand whose pointer the address is based on.
    pub pointer: usize,
    pub address_space: u32,
    pub size: u64,
    /// It is undefined behaviour unless the address is a multiple of this, which the [`Meaning`] already says.
    pub align: u64,
}

/// What a work-item may ask about its launch. An axis is 0 for x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    LocalId { axis: usize },
    GroupId { axis: usize },
    WaveSize,
    ImplicitArguments,
}

/// All that is not in registers, as the reader of the terms models it.
pub trait Outside {
    /// One lane of 8 bits for each byte, in the order of their addresses.
    fn load(&mut self, access: &Access) -> Vec<LaneValue>;

    /// Likewise. Padding is `None`, and stays as it is.
    fn store(&mut self, access: &Access, bytes: Vec<Option<LaneValue>>);

    /// A pointer of `width` bits to a new alloca.
    fn allocate(&mut self, size: u64, align: u64, width: u32) -> Dynamic;

    /// A value that compiled code is free to choose, as that of `undef` is.
    fn choose(&mut self, width: u32) -> Dynamic;

    /// Says that the accesses of the present step are volatile or atomic.
    fn mark(&mut self) {}

    fn ask(&mut self, query: Query) -> Value<u64>;
}

pub(crate) struct Reader<'a> {
    pub operands: &'a [&'a [LaneValue]],
    pub outside: &'a mut dyn Outside,
    pub(super) big_endian: bool,
    pub meaning: Meaning,
}

impl<'a> Reader<'a> {
    pub fn scalar(&self, operand: usize) -> &'a LaneValue {
        &self.operands[operand][0]
    }

    /// Adds a leaf to the result.
    pub fn push(&mut self, lane: impl Into<LaneValue>) {
        self.meaning.result.push(lane.into());
    }

    /// A scalar operand without which a run could not go on.
    pub fn known(&mut self, operand: usize) -> &'a Dynamic {
        self.meaning.ambiguous_if(self.scalar(operand).poison);
        &self.scalar(operand).bits
    }

    /// Bits that a lane may be taken to have. Those of a lane that is always poison are left to compiled code.
    pub fn thaw(&mut self, lane: &LaneValue) -> Dynamic {
        let is_poison = Dynamic::from(lane.poison).as_constant().is_some_and(|poison| !poison.is_zero());
        if is_poison { self.outside.choose(lane.bits.width()) } else { lane.bits.clone() }
    }

    /// An access through an operand that is one pointer.
    pub fn locate(&mut self, pointer: usize, address_space: u32, size: u64, align: u64) -> Access {
        let LaneValue { bits, poison } = self.scalar(pointer).clone();
        self.approve(Access { when: true.into(), address: bits, pointer, address_space, size, align }, poison)
    }

    /// Notes what makes an access undefined behaviour.
    pub fn approve(&mut self, access: Access, is_poison: Value<bool>) -> Access {
        self.meaning.undefined_if(access.when & (is_poison | !is_aligned(&access.address, access.align)));
        access
    }

    /// The scalar of `width` bits that starts these bytes.
    pub fn decode(&self, bytes: &[LaneValue], width: u32) -> LaneValue {
        let own = &bytes[..width.div_ceil(8) as usize];
        let mut bits = Vec::from_iter(own.iter().map(|byte| byte.bits.clone()));
        if self.big_endian {
            bits.reverse();
        }
        let (whole, poison) = (Dynamic::of_bytes(&bits), own.iter().fold(Value::new(false), |any, it| any | it.poison));
        let bits = whole.resize(width, false);
        // Only a store of the same type defines such a load, and back ends rely on it having cleared the spare bits.
        LaneValue { poison: poison | !bits.resize(whole.width(), false).eq(&whole), bits }
    }

    /// A scalar's bytes, with zeros in the spare bits.
    pub fn encode(&self, lane: &LaneValue) -> Vec<Option<LaneValue>> {
        let mut bytes = lane.bits.resize(lane.bits.width().next_multiple_of(8), false).bytes();
        if self.big_endian {
            bytes.reverse();
        }
        bytes.into_iter().map(|bits| Some(LaneValue { bits, poison: lane.poison })).collect()
    }

    /// Loads one scalar.
    pub fn load(&mut self, access: &Access, width: u32) -> LaneValue {
        let bytes = self.outside.load(access);
        self.decode(&bytes, width)
    }

    pub fn store(&mut self, access: &Access, lane: &LaneValue) {
        let bytes = self.encode(lane);
        self.outside.store(access, bytes);
    }
}
