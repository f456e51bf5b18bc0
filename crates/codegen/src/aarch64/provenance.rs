//! Where each byte of a value comes from. Looking at bytes sees through casts, so a move of lanes is recognised
//! whatever sizes the IR gave them.

use super::selector::Selector;
use crate::graph::{Id, Op};

/// How many lane moves in a row are seen through on a big-endian machine, where each cast is one.
const MOVES_SEEN_THROUGH: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Byte {
    Undefined,
    Constant(u8),
    /// Of a vector or a scalar, counted from the least significant.
    Of(Id, u32),
}

/// The two values from which `pattern` takes all the defined bytes. It gives, for each place, which and from where.
pub(super) fn sources(bytes: &[Byte], pattern: impl Fn(u32) -> (usize, u32)) -> Option<[Option<Id>; 2]> {
    let mut found = [None; 2];
    for (at, &byte) in (0..).zip(bytes).filter(|(_, byte)| **byte != Byte::Undefined) {
        let (Byte::Of(source, from), (which, wanted)) = (byte, pattern(at)) else { return None };
        (from == wanted && *found[which].get_or_insert(source) == source).then_some(())?;
    }
    Some(found)
}

/// The value and the start in it from which each byte is `place` further on.
fn following(bytes: &[Byte], place: impl Fn(u32) -> u32) -> Option<(Id, u32)> {
    let (at, &first) = (0..).zip(bytes).find(|(_, byte)| **byte != Byte::Undefined)?;
    let Byte::Of(source, from) = first else { return None };
    let start = from.checked_sub(place(at))?;
    sources(bytes, |at| (0, start + place(at))).map(|_| (source, start))
}

/// The value and the start in it from which the bytes follow one another.
pub(super) fn run(bytes: &[Byte]) -> Option<(Id, u32)> {
    following(bytes, |at| at)
}

/// The value and the start in it of the lane of `size` bytes that these repeat.
pub(super) fn repeated(bytes: &[Byte], size: u32) -> Option<(Id, u32)> {
    following(bytes, |at| at % size).filter(|(_, start)| start % size == 0)
}

impl Selector<'_> {
    pub(super) fn provenance(&self, id: Id) -> Vec<Byte> {
        let moves = if self.machine.abi.big_endian { MOVES_SEEN_THROUGH } else { 1 };
        (0..4 * self.graph[id].ty.words()).map(|at| self.trace(id, at, moves)).collect()
    }

    /// Looks through at most `moves` vectors that are built from lanes.
    fn trace(&self, mut id: Id, mut at: u32, mut moves: u32) -> Byte {
        loop {
            let node = &self.graph[id];
            let size = node.ty.bits / 8;
            (id, at) = match node.op {
                Op::Undef => return Byte::Undefined,
                Op::Const(value) => return Byte::Constant((value >> (8 * at)) as u8),
                Op::Cast | Op::Low => (node.args[0], at),
                Op::High => (node.args[0], at + size),
                Op::Pair => (node.args[usize::from(at >= size / 2)], at % (size / 2)),
                Op::Lane(index) => match self.graph[node.args[0]].ty.bits / 8 {
                    lane if at < lane => (node.args[0], index * lane + at),
                    _ => return Byte::Undefined,
                },
                Op::Build if moves > 0 => {
                    moves -= 1;
                    (node.args[(at / size) as usize], at % size)
                }
                _ => return Byte::Of(id, at),
            };
        }
    }

    /// The bytes of a scalar, up to the vectors that they are read from.
    fn scalar_bytes(&self, id: Id) -> Vec<Byte> {
        (0..4 * self.graph[id].ty.words()).map(|at| self.trace(id, at, 0)).collect()
    }

    /// The other value whose register already has all of this one in place.
    pub(super) fn host_of(&self, id: Id) -> Option<Id> {
        let bytes = if self.graph[id].ty.is_vector() { self.provenance(id) } else { self.scalar_bytes(id) };
        run(&bytes).filter(|&(source, start)| start == 0 && source != id).map(|(source, _)| source)
    }

    /// The vector, the lane size and the lane that a scalar is.
    pub(super) fn lane_of(&self, id: Id) -> Option<(Id, u32, u32)> {
        matches!(self.graph[id].op, Op::Lane(_) | Op::Low | Op::High | Op::Pair).then_some(())?;
        let bytes = self.scalar_bytes(id);
        let size = (bytes.iter().rposition(|&byte| byte != Byte::Undefined)? as u32 + 1).next_power_of_two();
        let (vector, start) =
            run(&bytes).filter(|&(source, start)| self.graph[source].ty.is_vector() && start % size == 0)?;
        Some((vector, 8 * size, start / size))
    }

    /// The vector that a shorter one is half of, and whether it is the upper half.
    pub(super) fn half_of(&self, id: Id) -> Option<(Id, bool)> {
        run(&self.provenance(id)).filter(|(_, start)| start % 8 == 0).map(|(source, start)| (source, start == 8))
    }
}
