//! The picture of a step that multiplied matrices.

use serde::{Deserialize, Serialize};

use super::{LaneFormat, Notation};

/// D = A × B + C, with the lane and the register that hold each element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MatrixPicture {
    /// How many products there were, side by side.
    pub blocks: u32,
    /// How many copies of A and B the wave holds. Row `i` of D comes from copy `i % copies`.
    pub copies: u32,
    /// If it is sparse, it has only the elements that are stored.
    pub a: MatrixView,
    /// For each element of A, the row of B that it was multiplied with.
    pub inner: Vec<u32>,
    /// It has each copy of each block.
    pub b: MatrixView,
    /// The addend.
    pub c: MatrixView,
    /// The result.
    pub d: MatrixView,
    /// Sentences on what is unusual about them.
    pub notes: Vec<String>,
}

/// One of the four matrices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Matrix"))]
#[non_exhaustive]
pub struct MatrixView {
    /// `A`, `B`, `C` or `D`.
    pub name: char,
    /// Its registers, as the asm spells them.
    pub operand: String,
    /// Such as `f16` or `fp8`.
    pub element_type: String,
    /// How to write its values.
    pub format: LaneFormat,
    /// In one block.
    pub rows: u32,
    /// In one block.
    pub columns: u32,
    /// The names of the parts of registers that hold elements, such as `v2.h`. A constant has none.
    pub registers: Vec<String>,
    /// Lanes this far apart hold copies of the same elements.
    pub lane_period: u32,
    /// Block by block, and row by row.
    pub elements: Vec<MatrixElement>,
}

/// One element, and where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MatrixElement {
    /// As it was used, after any modifier or scale.
    pub value: u64,
    /// The lane of the wave that it was read from or written to.
    pub lane: u32,
    /// An index into [`MatrixView::registers`].
    pub register: u32,
    /// Nothing had written it.
    pub junk: bool,
}

impl MatrixView {
    /// The block, the row and the column of an element.
    pub fn position(&self, element: usize) -> [u32; 3] {
        let line = element as u32 / self.columns;
        [line / self.rows, line % self.rows, element as u32 % self.columns]
    }

    /// The element at a block, a row and a column.
    pub fn at(&self, [block, row, column]: [u32; 3]) -> usize {
        ((block * self.rows + row) * self.columns + column) as usize
    }

    /// Whether a lane holds an element, or a copy of it.
    pub fn is_held_by(&self, element: usize, lane: u32) -> bool {
        !self.registers.is_empty() && self.elements[element].lane % self.lane_period == lane % self.lane_period
    }

    /// The elements that a lane holds, in the order of its registers.
    pub fn held_by(&self, lane: u32) -> Vec<usize> {
        let mut held: Vec<usize> = (0..self.elements.len()).filter(|&at| self.is_held_by(at, lane)).collect();
        held.sort_by_key(|&at| (self.elements[at].register, self.elements[at].lane != lane));
        held.dedup_by_key(|at| self.elements[*at].register);
        held
    }

    /// The part of a register that holds an element, unless it is a constant.
    pub fn register(&self, element: usize) -> Option<&str> {
        self.registers.get(self.elements[element].register as usize).map(String::as_str)
    }

    /// An element's value.
    pub fn value(&self, element: usize, notation: Notation) -> String {
        self.format.write(self.elements[element].value, notation)
    }
}

impl MatrixPicture {
    /// The elements of A and B whose products an element of D sums.
    pub fn terms(&self, element: usize) -> impl Iterator<Item = (usize, usize)> {
        let [block, row, column] = self.d.position(element);
        (0..self.a.columns).map(move |stored| {
            let a = self.a.at([block, row, stored]);
            (a, self.b.at([block * self.copies + row % self.copies, self.inner[a], column]))
        })
    }

    /// Such as `A[3][12]`, or `D1[3][12]` in block 1 of several.
    pub fn name(&self, matrix: &MatrixView, element: usize) -> String {
        let [block, row, column] = matrix.position(element);
        let column = if matrix.name == self.a.name { self.inner[element] } else { column };
        let block = if self.blocks > 1 { block.to_string() } else { String::new() };
        format!("{}{block}[{row}][{column}]", matrix.name)
    }

    /// How an element of D was computed, with its real values. Of many products it has the first and the last.
    pub fn sum(&self, element: usize, most_products: usize, notation: Notation) -> String {
        let product = |(a, b)| format!("{}×{}", self.a.value(a, notation), self.b.value(b, notation));
        let mut products: Vec<String> = self.terms(element).map(product).collect();
        if products.len() > most_products.max(2) {
            products.splice(most_products.max(2) - 1..products.len() - 1, ["…".to_owned()]);
        }
        let (c, d) = (self.c.value(element, notation), self.d.value(element, notation));
        format!("{} = {} + {c} = {d}", self.name(&self.d, element), products.join(" + "))
    }
}
