//! The calling conventions. The expected places are those of llc 22's code for the same signatures.

use lanestep_arm::{Abi, Argument, Location};
use lanestep_bits::{Bits, FloatFormat};
use lanestep_machine::Stop;
use lanestep_target::{Convention, Extension, Parameter, Scalar, Signature, ValueType};

use crate::{assemble, start, target};

/// `i8`, `f32`, `4xi16`, `3*f32` for an array, or `byval12`.
fn parameter(text: &str) -> Parameter {
    fn ty(text: &str) -> ValueType {
        let scalar = |text: &str| match (&text[..1], text[1..].parse().unwrap()) {
            ("f", bits) => Scalar::Float(FloatFormat::of_width(bits).unwrap()),
            (_, bits) => Scalar::Int(bits),
        };
        match (text.split_once('*'), text.split_once('x')) {
            (Some((length, element)), _) => {
                ValueType::Array { element: ty(element).into(), length: length.parse().unwrap(), stride: 4 }
            }
            (_, Some((lanes, element))) => {
                ValueType::Vector { element: scalar(element), lanes: lanes.parse().unwrap() }
            }
            _ => ValueType::Scalar(scalar(text)),
        }
    }
    match text.strip_prefix("byval") {
        Some(size) => Parameter { byval: size.parse().ok(), ..parameter("i32") },
        None => Parameter::plain(ty(text), 32, 4),
    }
}

fn signature(result: &str, parameters: &str) -> Signature {
    let (result, parameters) = (parameter(result), parameters.split_whitespace().map(parameter).collect());
    Signature {
        convention: Convention::C,
        parameters,
        result,
        variadic_after: None,
        body: None,
        attributes: Vec::new(),
    }
}

fn places(flags: &str, signature: &Signature) -> String {
    let name = |location: Location| match location {
        Location::Stack(offset) => format!("+{offset}"),
        register => format!("{register:?}").to_lowercase().replace(['(', ')'], ""),
    };
    let argument = |argument: Argument| match argument {
        Argument::Pieces(pieces) => pieces.iter().map(|piece| name(piece.location)).collect::<Vec<_>>().join(","),
        Argument::Copy { registers, stack_offset } => format!("r{registers:?}+{stack_offset}"),
    };
    let placement = Abi::of(&target(flags)).unwrap().place(signature).unwrap();
    placement.arguments.into_iter().map(argument).collect::<Vec<_>>().join(" ")
}

const SOFT: &str = "armv7a-none-eabi +neon";
const HARD: &str = "armv7a-none-eabihf +neon";
const MVE: &str = "thumbv8.1m.main-none-eabihf +mve";

#[test]
fn arguments_go_where_llc_puts_them() {
    for (flags, parameters, expected) in [
        (SOFT, "i32 i64 i32", "r0 r2,r3 +0"),
        (SOFT, "i32 i128", "r0 r2,r3,+0,+4"),
        (SOFT, "i32 4xi32 f32", "r0 r2,r3,+0,+4 +8"),
        (SOFT, "i32 3xi8", "r0 r1,r2,r3"),
        (SOFT, "i32 byval20 i32", "r0 r1..4+0 +8"),
        ("armv7-apple-ios", "i32 i64 f64", "r0 r1,r2 r3,+0"),
        ("arm-eabi", "i32 4xi8", "r0 r1,r2,r3,+0"),
        (HARD, "f32 f64 f32 i32", "s0 d1 s1 r0"),
        (HARD, "3xi16 8xi32", "d0 q1,q2"),
        (HARD, "4xf16", "s0,s1,s2,s3"),
        (HARD, "4xf32 4xf32 4xf32 f64 3*f32 f32", "q0 q1 q2 d6 +0,+4,+8 +12"),
        (HARD, "i32 6xi32", "r0 r2,r3,+0,+4,+8,+12"),
        (MVE, "2xi8 2xf16 3xf16", "q0 q1 s8,s9,s10"),
        (MVE, "i32 1xi64", "r0 r2,r3"),
    ] {
        assert_eq!(places(flags, &signature("i32", parameters)), expected, "{flags}: {parameters}");
    }
    assert_eq!(places(SOFT, &signature("8xi32", "i32")), "r1", "a large result takes r0 for its address");
    assert_eq!(places(HARD, &Signature { variadic_after: Some(1), ..signature("i32", "f32 f64") }), "r0 r2,r3");
}

/// The result's leaves and the broken rules of a call with one argument.
fn call(flags: &str, signature: &Signature, leaves: &[u64], asm: &str) -> (Vec<u64>, Vec<String>) {
    let types = signature.parameters[0].ty.leaves();
    let leaves = leaves.iter().zip(types).map(|(leaf, ty)| Bits::from_u64(ty.bits(), *leaf)).collect();
    let mut machine = start(&*assemble(flags, asm), Some(signature), &[vec![leaves]]);
    assert_eq!(machine.run(100), Stop::Finished);
    let finish = machine.finish();
    (finish.results[0].iter().map(Bits::to_u64).collect(), finish.violations.into_iter().map(|v| v.reason).collect())
}

#[test]
fn values_are_laid_out_as_the_convention_says() {
    let big = "armebv7a-none-eabi +neon";
    for (flags, result, argument, leaves, asm, expected) in [
        (SOFT, "i32", "i64", &[0x1_0000_0002][..], "bx lr", &[2][..]),
        (big, "i32", "i64", &[0x1_0000_0002], "bx lr", &[1]),
        (SOFT, "i32", "4xi16", &[1, 2, 3, 4], "bx lr", &[0x2_0001]),
        (big, "i32", "4xi16", &[1, 2, 3, 4], "bx lr", &[0x1_0002]),
        (MVE, "i8", "4xi8", &[1, 2, 3, 4], "vmov r0, s2; bx lr", &[3]),
        (SOFT, "i32", "1xf16", &[0x3c00], "bx lr", &[0x3f80_0000]),
        (SOFT, "5*i32", "i32", &[7], "1: str r1, [r0], #4; subs r1, #1; cmp r1, #2; bne 1b; bx lr", &[7, 6, 5, 4, 3]),
    ] {
        assert_eq!(
            call(flags, &signature(result, argument), leaves, asm),
            (expected.to_vec(), Vec::new()),
            "{argument}"
        );
    }
}

#[test]
fn only_an_extended_argument_has_known_high_bits() {
    let mut narrow = signature("i32", "i8");
    assert!(![0x80, 0xffff_ff80].contains(&call(SOFT, &narrow, &[0x80], "bx lr").0[0]));
    narrow.parameters[0].extension = Extension::Sign;
    assert_eq!(call(SOFT, &narrow, &[0x80], "bx lr").0, [0xffff_ff80]);
}

#[test]
fn a_broken_promise_to_the_caller_is_reported() {
    let mut signature = signature("i8", "i32");
    signature.result.extension = Extension::Zero;
    for (asm, reason) in [
        ("bx lr", "result not zero-extended"),
        ("mov r0, #0; sub sp, #8; bx lr", "stack pointer not restored"),
        ("mov r0, #0; vmov s17, r0; bx lr", "callee-saved register changed"),
    ] {
        assert_eq!(call(SOFT, &signature, &[0x100], asm).1, [reason]);
    }
}

#[test]
fn an_mve_predicate_is_returned_through_memory() {
    assert_eq!(places("thumbv8.1m.main-none-eabi +mve", &signature("3xi1", "i32")), "r1");
    let signature = signature("4xi1", "i32");
    assert_eq!(places("thumbv8.1m.main-none-eabi +mve", &signature), "r1");
    assert_eq!(places("armv7a-none-eabi +neon", &signature), "r0");
}
