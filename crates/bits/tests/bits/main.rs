//! The arithmetic against the host's, and against values from the standards.

mod amdgpu;
mod float;
mod int;
mod quad;
mod quad_operations;

use lanestep_bits::{FloatFormat, Rng, lane};

/// Any pattern, with the ends of the exponent range and short fractions well represented.
fn any_float(format: FloatFormat, rng: &mut Rng) -> u64 {
    let top = lane::mask(format.exponent_bits());
    let exponent = match rng.below(6) {
        0 => rng.below(3),
        1 => top - rng.below(3),
        2 | 3 => top / 2 - 4 + rng.below(9),
        _ => rng.below(top),
    };
    let run = lane::mask(rng.below(64) as u32);
    let random = rng.next_u64();
    let fraction = *rng.pick(&[random, random & !run, random | run, run, 0]);
    format.zero(rng.one_in(2)) | exponent << format.fraction_bits() | format.fraction_field(fraction)
}
