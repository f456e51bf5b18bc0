//! A step that multiplied matrices, as a trace tells of it: D = A × B + C.

use crate::{Format, Place};

#[derive(Clone, Debug)]
pub struct Matrices {
    /// How many products there were, side by side.
    pub blocks: u32,
    /// How many copies of A and B the lanes hold. Row `i` of D comes from copy `i % copies`.
    pub copies: u32,
    /// Each row is from the copy that was used.
    pub a: Matrix,
    /// For each element of A, the row of B that it was multiplied with. That is its column, unless A is sparse.
    pub inner: Vec<u32>,
    /// It has each copy of each block.
    pub b: Matrix,
    pub c: Matrix,
    pub d: Matrix,
    /// Sentences on what is unusual about them.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Matrix {
    /// As the asm spells it.
    pub operand: String,
    pub element_type: &'static str,
    /// That of the values, which may be wider than the elements.
    pub format: Format,
    pub rows: u32,
    pub columns: u32,
    /// Block by block, and row by row.
    pub elements: Vec<MatrixElement>,
}

#[derive(Clone, Debug)]
pub struct MatrixElement {
    /// As it was used, after any modifier or scale.
    pub value: u64,
    pub place: Place,
    /// The name of its part of a register, such as `v2.h`. Empty for a constant.
    pub register: String,
}
