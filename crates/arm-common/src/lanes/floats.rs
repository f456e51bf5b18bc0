//! The operands of one lane, as floats.

use lanestep_bits::Rounding;

use super::Lanes;
use crate::float::Float;
use crate::{DataType, Int};

pub struct Floats<'a> {
    pub lanes: Lanes<'a>,
}

impl<'a> Floats<'a> {
    /// The float of type `ty` that has these bits.
    #[inline(never)]
    pub fn of(&self, ty: DataType, bits: Int) -> Float<'a> {
        Float::new(self.lanes.operands, ty.format(), bits.cast())
    }

    pub fn d(&self) -> Float<'a> {
        self.of(self.lanes.out, self.lanes.d())
    }

    pub fn n(&self) -> Float<'a> {
        self.of(self.lanes.n_type, self.lanes.n())
    }

    pub fn m(&self) -> Float<'a> {
        self.of(self.lanes.source_type, self.lanes.m())
    }

    pub fn a(&self) -> Float<'a> {
        self.of(self.lanes.out, self.lanes.a())
    }

    pub fn source(&self) -> Float<'a> {
        self.of(self.lanes.source_type, self.lanes.source())
    }

    pub fn n_at(&self, index: u32) -> Float<'a> {
        self.of(self.lanes.n_type, self.lanes.n_at(index))
    }

    pub fn m_at(&self, index: u32) -> Float<'a> {
        self.of(self.lanes.source_type, self.lanes.m_at(index))
    }

    /// The source in the format of the result.
    pub fn converted(&self) -> Float<'a> {
        self.source().convert(self.lanes.out.format())
    }

    /// The same, where the source is an integer, or fixed point with the immediate's number of fraction bits.
    pub fn of_integer(&self, rounding: Option<Rounding>) -> Float<'a> {
        let Lanes { out, source_type, imm, .. } = self.lanes;
        let integer = self.of(out, self.lanes.source());
        rounding.map_or(integer, |rounding| integer.rounding(rounding)).of_fixed(source_type, imm as u32)
    }

    /// The factors of one lane of a complex product, rotated by the immediate.
    pub fn complex_factors(&self) -> (Float<'a>, Float<'a>) {
        let Lanes { imm, index, .. } = self.lanes;
        let quarter_turns = imm as u32 / 90;
        let (pair, part, swap) = (index & !1, index & 1, quarter_turns & 1);
        let m_pair = 2 * self.lanes.m_index(index / 2);
        let (n, m) = (self.n_at(pair | swap), self.m_at(m_pair | (part ^ swap)));
        (n, if matches!((quarter_turns, part), (1, 0) | (2, _) | (3, 1)) { -m } else { m })
    }
}
