//! An intrinsic that is a matrix instruction. A whole wave runs it at once, so it has no [`Row`](super::Row).

use lanestep_bits::amdgpu::matrix::{Operand, Product};

#[derive(Clone, Debug)]
pub struct MatrixCall {
    pub product: Product,
    /// The argument that holds each operand.
    pub operands: Vec<(Operand, usize)>,
    /// Where the result has half of each register, the other halves are C's, and are not undefined.
    pub keeps_other_half: bool,
}
