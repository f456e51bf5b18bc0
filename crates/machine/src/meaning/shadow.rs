//! A machine's registers and memory as terms, while a definition is being read.

use std::ops::Deref;
use std::rc::Rc;

use lanestep_target::Space;
use lanestep_term::Value;

use super::{Exit, Unit};
use crate::TouchKind;

/// What a definition reads and writes in place of a machine. Every change happens only on the present
/// [`lanestep_term::path`], so a definition's conditions need no more care than `then`.
pub trait SymbolicMachine {
    fn unit(&self, unit: Unit) -> Value<u32>;

    fn set_unit(&self, unit: Unit, value: Value<u32>);

    /// Up to eight bytes, little-endian and zero-extended.
    fn load(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32) -> Value<u64>;

    fn store(&self, kind: TouchKind, space: Space, address: Value<u64>, bytes: u32, value: Value<u64>);

    /// See [`super::Meaning::demands`].
    fn demand(&self, condition: Value<bool>);

    /// See [`super::Meaning::assumptions`].
    fn assume(&self, condition: Value<bool>);

    fn leave(&self, exit: Exit<Value<u64>>);

    /// See [`super::Meaning::is_safeguard`].
    fn mark_safeguard(&self) {}

    /// Set if only thread 0 of each register is kept, and stands for any lane of the wave.
    fn one_lane(&self) -> Option<&dyn OneLane> {
        None
    }
}

/// How one lane, whose number is unknown, sees its wave. Masks are as wide as the wave, and zero-extended.
pub trait OneLane {
    fn number(&self) -> Value<u32>;

    fn bit(&self, mask: Value<u64>) -> Value<bool>;

    /// The mask to which each lane in `active` gives a flag that it computes as this one computed `flag`.
    fn gather(&self, flag: Value<bool>, active: Value<u64>) -> Value<u64>;

    /// What the first lane in `active` has where this one has `own`.
    fn first(&self, own: Value<u32>, active: Value<u64>) -> Value<u32>;
}

#[derive(Clone)]
pub struct Shadow(pub Rc<dyn SymbolicMachine>);

impl Deref for Shadow {
    type Target = dyn SymbolicMachine;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Shadow {
    /// Up to 64 bits, zero-extended, from bit `low` of `first` on. They may start or go on in the units after it.
    pub fn read(&self, first: Unit, low: u32, width: u32) -> Value<u64> {
        let placed = |piece: Piece| self.unit(piece.unit).field(piece.low, piece.width).cast::<u64>() << piece.offset;
        pieces(first, low, width).map(placed).fold(Value::new(0), |all, piece| all | piece)
    }

    /// Puts the low bits of `value` where [`Shadow::read`] would find them.
    pub fn write(&self, first: Unit, low: u32, width: u32, value: Value<u64>) {
        for Piece { unit, low, width, offset } in pieces(first, low, width) {
            self.set_unit(unit, self.unit(unit).with_field(low, width, (value >> offset).cast()));
        }
    }
}

/// The part of a field that is in one unit.
struct Piece {
    unit: Unit,
    low: u32,
    width: u32,
    /// Where it is in the field.
    offset: u32,
}

fn pieces(first: Unit, low: u32, width: u32) -> impl Iterator<Item = Piece> {
    let end = low + width;
    (low / 32..end.div_ceil(32)).map(move |index| {
        let start = low.max(32 * index);
        let unit = Unit { number: first.number + index as u16, ..first };
        Piece { unit, low: start % 32, width: end.min(32 * index + 32) - start, offset: start - low }
    })
}
