//! General expansions, on every target.

use crate::*;

/// Checks a function that returns one instruction's result. Its parameters are `%a`, `%b` and `%c`.
fn check_operation(
    targets: impl Iterator<Item = &'static str>,
    inputs: u32,
    result: &str,
    parameters: &[&str],
    text: &str,
) {
    let parameters: Vec<String> =
        parameters.iter().zip(["%a", "%b", "%c"]).map(|(ty, name)| format!("{ty} {name}")).collect();
    let parameters = parameters.join(", ");
    let operation = match text.strip_prefix("llvm.") {
        Some(name) if name.ends_with(')') => format!("call {result} @llvm.{}", name.replace("...", &parameters)),
        Some(name) => format!("call {result} @llvm.{name}({parameters})"),
        None => text.to_owned(),
    };
    let ir = format!("define {result} @f({parameters}) {{\n%r = {operation}\nret {result} %r\n}}");
    // A wave tries many inputs at once.
    targets.for_each(|target| check_on(if GPUS.contains(&target) { inputs / 8 } else { inputs }, target, &ir));
}

fn some_targets() -> impl Iterator<Item = &'static str> {
    [NEON, ARMV4, MVE_FP, A64, APPLE, GFX803, GFX900, GFX1200].into_iter()
}

#[test]
fn floats_come_apart_and_go_together() {
    for ty in ["half", "float", "double"] {
        check_operation(some_targets(), 400, ty, &[ty, "i32"], "llvm.ldexp");
        check_operation(some_targets(), 200, ty, &[ty, "i8"], "llvm.ldexp");
        check_operation(some_targets(), 200, &format!("{{ {ty}, i32 }}"), &[ty], "llvm.frexp");
        check_operation(some_targets(), 200, &format!("{{ {ty}, {ty} }}"), &[ty], "llvm.modf");
        check_operation(some_targets(), 64, ty, &[ty, ty], &format!("frem {ty} %a, %b"));
        check_operation(some_targets(), 200, "i1", &[ty], "llvm.is.fpclass(..., i32 405)");
        for name in ["llvm.minimum", "llvm.maximum", "llvm.copysign"] {
            check_operation(some_targets(), 200, ty, &[ty, ty], name);
        }
    }
}

#[test]
fn elementary_functions_are_called_or_approximated() {
    for ty in ["half", "float", "<2 x float>"] {
        for name in ["sin", "cos", "exp", "exp2", "exp10", "log", "log2", "log10", "sqrt"] {
            check_operation(some_targets(), 200, ty, &[ty], &format!("llvm.{name}"));
        }
        check_operation(some_targets(), 200, ty, &[ty, ty], "llvm.pow");
    }
}

#[test]
fn constrained_operations_are_the_plain_ones() {
    for (result, parameters, text) in [
        ("float", &["float", "float"][..], "fsub(..., ROUND, STRICT)"),
        ("double", &["double", "double", "double"], "fma(..., ROUND, STRICT)"),
        ("float", &["double"], "fptrunc(..., ROUND, STRICT)"),
        ("float", &["i64"], "uitofp(..., ROUND, STRICT)"),
        ("i1", &["float", "float"], "fcmps(..., metadata !\"ult\", STRICT)"),
    ] {
        let text =
            text.replace("ROUND", "metadata !\"round.tonearest\"").replace("STRICT", "metadata !\"fpexcept.strict\"");
        check_operation(some_targets(), 64, result, parameters, &format!("llvm.experimental.constrained.{text}"));
    }
}

#[test]
fn lanes_are_rearranged() {
    let (four, eight) = ("<4 x i16>", "<8 x i16>");
    for (result, parameters, name) in [
        (eight, &[eight][..], "reverse"),
        (eight, &[eight, eight], "splice(..., i32 -3)"),
        (four, &[eight], "extract(..., i64 4)"),
        (eight, &[eight, four], "insert(..., i64 4)"),
        (eight, &[four, four], "interleave2"),
        ("{ <4 x i16>, <4 x i16> }", &[eight], "deinterleave2"),
    ] {
        check_operation(some_targets(), 16, result, parameters, &format!("llvm.vector.{name}"));
    }
}

#[test]
fn integers_of_any_width_have_every_operation() {
    for ty in ["i1", "i7", "i16", "i48", "i128", "<3 x i8>", "<2 x i16>", "<5 x i64>"] {
        for name in ["sadd.sat", "usub.sat", "smin", "ushl.sat"] {
            check_operation(some_targets(), 32, ty, &[ty, ty], &format!("llvm.{name}"));
        }
        check_operation(some_targets(), 32, ty, &[ty, ty, ty], "llvm.fshl");
        check_operation(some_targets(), 32, ty, &[ty], "llvm.ctlz(..., i1 false)");
        check_operation(some_targets(), 32, ty, &[ty], "llvm.bitreverse");
        check_operation(some_targets(), 32, ty, &[ty, ty], &format!("mul {ty} %a, %b"));
    }
}

#[test]
fn a_vector_truncates_to_booleans() {
    check_operation(all_targets(), 16, "<4 x i1>", &["<4 x i16>"], "trunc <4 x i16> %a to <4 x i1>");
}

#[test]
fn atomics_of_every_size_work_in_every_address_space() {
    for (target, space) in [(NEON, 0), (MVE, 0), (GFX600, 3), (GFX900, 1), (GFX942, 0), (GFX1100, 5), (GFX1200, 1)] {
        for (op, ty) in [("add", "i32"), ("nand", "i8"), ("umax", "i16"), ("fadd", "float")] {
            let pointer = format!("ptr addrspace({space})");
            check_operation(
                [target].into_iter(),
                32,
                ty,
                &[&pointer, ty],
                &format!("atomicrmw {op} {pointer} %a, {ty} %b seq_cst"),
            );
        }
    }
}
