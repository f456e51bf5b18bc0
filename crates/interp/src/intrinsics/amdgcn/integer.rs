//! Bit fields and narrow products of 64 bits, which take several instructions.

use lanestep_bits::lane::widen;
use lanestep_ir::Flags;

use super::{Operands, of_scalars};
use crate::Lane;
use crate::ops::float_mode::Freedom;
use crate::ops::{Operation, Site};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let compute: fn(Operands) -> u64 = match name {
        "ubfe" => |x| field(x, false),
        "sbfe" => |x| field(x, true),
        // The end of `mul.i24` looks like a type, and has been cut off.
        "mul" => |x| product_24(x, true),
        "mul.u24" => |x| product_24(x, false),
        _ => return None,
    };
    (site.result_scalar().bits() == 64).then_some(())?;
    of_scalars(site, Freedom::of_flags(Flags::NONE), move |operands| Lane::int(64, compute(operands)))
}

fn field([value, offset, width]: Operands, signed: bool) -> u64 {
    match width as u32 % 64 {
        0 => 0,
        width => widen((widen(value, 64, signed) >> (offset % 64)) as u64, width, signed) as u64,
    }
}

fn product_24([a, b, _]: Operands, signed: bool) -> u64 {
    (widen(a, 24, signed) * widen(b, 24, signed)) as u64
}
