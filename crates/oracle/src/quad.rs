//! The arithmetic on `fp128` that both sides share, against LLVM's constant folder.

#[path = "../../bits/tests/bits/quad_operations.rs"]
mod operations;

use std::fmt::Write;

use anyhow::{Result, ensure};
use lanestep_bits::{Bits, FloatFormat, Quad, Rng};

use crate::{Options, tools};

const RECORDING: &str = "crates/bits/tests/bits/quad.txt";
const RECORDED: usize = 360;
const OPERATIONS: &str = "fadd fsub fmul fdiv fadd fsub fmul fdiv fcmp fpext:half fpext:double fptrunc:half \
    fptrunc:float fptrunc:double sitofp:i32 sitofp:i128 uitofp:i128 fptosi:i32 fptosi:i128 fptoui:i64";

/// Exponents crowd where results overflow, underflow or cancel, and fractions where they tie.
fn operand(rng: &mut Rng) -> u128 {
    let middle = *rng.pick(&[0, 0, 8140, 15310, 16250, 16360, 16383, 16383, 16383, 16410, 16500, 24575, 32767]);
    let spread = *rng.pick(&[1, 4, 120]);
    let exponent = (middle + rng.below(spread)).saturating_sub(spread / 2).min(32767);
    let random = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
    let fraction = *rng.pick(&[0, 1, random, random, random, u128::MAX]) << rng.pick(&[0, 0, 0, 55, 59, 88, 110]);
    (u128::from(rng.below(2) << 15 | exponent) << 112) | (fraction % (1 << 112))
}

/// A function that returns the bits of the result, and the float type that they have, if any.
fn function(number: usize, operation: &str, a: u128, b: u128) -> (String, &str) {
    let (name, ty) = operation.split_once(':').unwrap_or((operation, "fp128"));
    let bits_of = |ty: &str| match ty {
        "half" => 16,
        "float" => 32,
        "double" => 64,
        _ => ty.trim_start_matches(['i', 'f', 'p']).parse().unwrap_or(128),
    };
    let constant = |ty, value| {
        format!("bitcast (i{0} {1} to {ty})", bits_of(ty), Bits::from_u128(bits_of(ty), value).to_signed_string())
    };
    let (x, y) = (constant("fp128", a), constant("fp128", b));
    let (instruction, result) = match name {
        "fpext" | "sitofp" | "uitofp" => (format!("{name} {ty} {} to fp128", constant(ty, a)), "fp128"),
        "fptrunc" | "fptosi" | "fptoui" => (format!("{name} fp128 {x} to {ty}"), ty),
        "fcmp" => (format!("fcmp olt fp128 {x}, {y}"), "i1"),
        _ => (format!("{name} fp128 {x}, {y}"), "fp128"),
    };
    let width = bits_of(result);
    let body = format!("%r = {instruction}\n%b = bitcast {result} %r to i{width}\nret i{width} %b");
    (format!("define i{width} @f{number}() {{\n{body}\n}}\n"), result)
}

/// What follows `ret i`, unless it is poison or a NaN.
fn folded(returned: &str, ty: &str) -> Option<u128> {
    let (width, value) = returned.split_once(' ')?;
    let bits = Bits::parse(width.parse().ok()?, &value.replace("true", "1").replace("false", "0"))?;
    let is_nan = match FloatFormat::of_width(bits.width()) {
        _ if ty.starts_with('i') => false,
        Some(format) => format.is_nan(bits.to_u64()),
        None => Quad::of(&bits).is_nan(),
    };
    (!is_nan).then(|| bits.to_u128())
}

pub fn suite(options: &Options) -> Result<String> {
    let mut rng = Rng::new(options.seed);
    let names = OPERATIONS.split(' ').cycle().take(options.count(20_000));
    let cases = Vec::from_iter(names.map(|operation| (operation, operand(&mut rng), operand(&mut rng))));
    let (functions, types): (String, Vec<&str>) =
        cases.iter().enumerate().map(|(number, &(operation, a, b))| function(number, operation, a, b)).unzip();
    let output = tools::text(tools::llvm("opt")?.args(["-passes=instsimplify", "-S"]), functions)?;
    let returned = Vec::from_iter(output.lines().filter_map(|line| line.trim().strip_prefix("ret i")));
    ensure!(returned.len() == cases.len(), "opt gave {} results for {} cases", returned.len(), cases.len());
    let mut recording = String::new();
    for (number, &(operation, a, b)) in cases.iter().enumerate() {
        let (ours, theirs) = (operations::result(operation, a, b), folded(returned[number], types[number]));
        ensure!(ours == theirs, "{operation} of {a:#x} and {b:#x} is {ours:x?}, and for LLVM {theirs:x?}");
        if number < RECORDED {
            writeln!(recording, "{operation} {a:x} {b:x} {}", theirs.map_or("-".into(), |bits| format!("{bits:x}")))?;
        }
    }
    options.save(RECORDING, recording)?;
    Ok(format!("{} operations give what LLVM folds them to", cases.len()))
}
