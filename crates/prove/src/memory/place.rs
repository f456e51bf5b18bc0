//! An address as a base and a constant, so that most pairs of accesses plainly meet or plainly do not.

use lanestep_bits::Bits;
use lanestep_bits::lane::mask;
use lanestep_target::Space;
use lanestep_term::{Dynamic, Node, Op, Term};

use crate::logic::node;

/// The most terms of a sum that are told apart.
const MOST_PARTS: usize = 16;

/// Memory that no other region overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    /// What the caller can see.
    Outside(Space),
    /// One of the asm's own areas. Its addresses count from the area's origin.
    Own(usize),
    /// One of the IR's allocas, likewise.
    Alloca(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub region: Region,
    pub base: Option<Term>,
    pub offset: u64,
    /// Of an address there.
    pub width: u32,
}

impl Place {
    pub fn new(region: Region, address: &Dynamic) -> Self {
        Sum::of(address).place(region)
    }

    #[must_use]
    pub fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes) & mask(self.width), ..self }
    }

    pub fn bytes(self, count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(move |at| self.plus(at))
    }

    pub fn base_value(self) -> Dynamic {
        self.base.map_or_else(|| Bits::zero(self.width).into(), Dynamic::of_term)
    }

    pub fn address(self) -> Dynamic {
        self.base_value() + Dynamic::from(Bits::from_u64(self.width, self.offset))
    }

    /// How far after `start` it is, if that is plain.
    pub fn past(self, start: Self) -> Option<u64> {
        (self.region == start.region && self.base == start.base)
            .then(|| self.offset.wrapping_sub(start.offset) & mask(self.width))
    }

    /// The offset as a signed number.
    pub fn signed_offset(self) -> i64 {
        Bits::from_u64(self.width, self.offset).to_i64()
    }
}

/// Terms that are added, terms that are taken away, and a constant.
pub(crate) struct Sum {
    pub added: Vec<Term>,
    taken: Vec<Term>,
    constant: u64,
    width: u32,
}

impl Sum {
    pub fn of(value: &Dynamic) -> Self {
        let mut sum = Self { added: Vec::new(), taken: Vec::new(), constant: 0, width: value.width() };
        sum.include(value, false);
        sum
    }

    #[must_use]
    pub fn minus(mut self, value: &Dynamic) -> Self {
        self.include(value, true);
        self
    }

    fn include(&mut self, value: &Dynamic, is_taken: bool) {
        let (mut pending, mut room) = (vec![(value.term(), is_taken)], MOST_PARTS);
        while let Some((term, is_taken)) = pending.pop() {
            let (own, opposite) =
                if is_taken { (&mut self.taken, &mut self.added) } else { (&mut self.added, &mut self.taken) };
            match node(term) {
                Node { op: Op::Constant(bits), .. } => {
                    self.constant = self.constant.wrapping_add(if is_taken { bits.neg() } else { bits }.to_u64());
                }
                Node { op: op @ (Op::Add | Op::Sub), operands, .. } if room > 0 => {
                    pending.extend([(operands[0], is_taken), (operands[1], is_taken != (op == Op::Sub))]);
                    room -= 1;
                }
                _ => match opposite.iter().position(|other| *other == term) {
                    Some(at) => _ = opposite.swap_remove(at),
                    None => own.push(term),
                },
            }
        }
    }

    pub fn place(mut self, region: Region) -> Place {
        self.added.sort_unstable();
        self.taken.sort_unstable();
        let zero = Dynamic::from(Bits::zero(self.width));
        let added = self.added.iter().fold(zero, |sum, &term| sum + Dynamic::of_term(term));
        let base = self.taken.iter().fold(added, |sum, &term| sum - Dynamic::of_term(term));
        let constant = base.as_constant();
        let place = Place { region, base: constant.is_none().then(|| base.term()), offset: 0, width: self.width };
        place.plus(self.constant).plus(constant.map_or(0, |bits| bits.to_u64()))
    }
}
