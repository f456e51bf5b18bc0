//! The lane arithmetic of NEON and MVE, which their instructions and LLVM's intrinsics for them share.

mod estimate;
mod float;
mod integer;

pub use estimate::{
    reciprocal_estimate, reciprocal_root_estimate, unsigned_reciprocal_estimate, unsigned_reciprocal_root_estimate,
};
pub use float::{
    bfloat_dot, extreme, extreme_number, fold_extreme_number, reciprocal_root_step, reciprocal_step, standard_env,
};
pub use integer::{
    count_leading_signs, count_leading_zeros, doubled_high, high_half, interleaving_stage, polynomial_multiply,
    reverse_low_bits, shift_left, step_wrapping,
};
