//! A set of bytes.

use crate::Address;

/// Stretches of memory, in order, of which no two touch.
#[derive(Clone, Debug, Default)]
pub struct Spans(Vec<(Address, u64)>);

impl FromIterator<(Address, u64)> for Spans {
    /// Takes the start and the size of each stretch, in any order.
    fn from_iter<I: IntoIterator<Item = (Address, u64)>>(spans: I) -> Self {
        let mut spans: Vec<(Address, u64)> = spans.into_iter().filter(|(_, size)| *size > 0).collect();
        spans.sort_unstable();
        spans.dedup_by(|(start, size), (earlier, length)| {
            let touches = start.space == earlier.space && start.offset - earlier.offset <= *length;
            if touches {
                *length = (*length).max((start.offset - earlier.offset).saturating_add(*size));
            }
            touches
        });
        Self(spans)
    }
}

impl Spans {
    pub fn iter(&self) -> impl Iterator<Item = (Address, u64)> + '_ {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many bytes from `address` on are in the set.
    pub fn room_at(&self, address: Address) -> u64 {
        let after = self.0.partition_point(|(start, _)| *start <= address);
        let around = self.0[..after].last().filter(|(start, _)| start.space == address.space);
        around.map_or(0, |(start, size)| size.saturating_sub(address.offset - start.offset))
    }

    pub fn contains(&self, address: Address) -> bool {
        self.room_at(address) > 0
    }

    /// The first of `size` bytes that is not in the set.
    pub fn first_outside(&self, address: Address, size: u64) -> Option<Address> {
        Some(self.room_at(address)).filter(|&room| room < size).map(|room| address.plus(room))
    }

    pub fn overlaps(&self, address: Address, size: u64) -> bool {
        let before_end = self.0.partition_point(|(start, _)| *start < address.plus(size));
        self.0[..before_end].last().is_some_and(|(start, length)| start.plus(*length) > address)
    }
}
