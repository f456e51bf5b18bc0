//! The IR's operations on `fp128` by name, for the oracle and for the test that replays it.

use lanestep_bits::{Bits, FloatFormat, Quad};

/// The bits that an operation gives, as `name` or `name:type`. `None` for poison, and for a NaN.
pub fn result(operation: &str, a: u128, b: u128) -> Option<u128> {
    let (x, y) = (Quad(a), Quad(b));
    let (name, ty) = operation.split_once(':').unwrap_or((operation, ""));
    let format = match ty {
        "half" => FloatFormat::Half,
        "float" => FloatFormat::Single,
        _ => FloatFormat::Double,
    };
    let width = ty.trim_start_matches('i').parse().unwrap_or(format.bits());
    let narrow = Bits::from_u128(width, a);
    let quad = match name {
        "fadd" => x + y,
        "fsub" => x - y,
        "fmul" => x * y,
        "fdiv" => x / y,
        "fpext" => Quad::from_float(format, narrow.to_u64()),
        "sitofp" | "uitofp" => Quad::from_int(&narrow, name == "sitofp"),
        "fptosi" | "fptoui" => return x.to_int(width, name == "fptosi").map(|whole| whole.to_u128()),
        "fptrunc" => return Some(x.to_float(format)).filter(|&it| !format.is_nan(it)).map(u128::from),
        _ => return Some(x.compare(y).is_some_and(|order| order.is_lt()).into()),
    };
    (!quad.is_nan()).then_some(quad.0)
}
