//! What well-formed text is read as.

use lanestep_ir::{BlockId, DataLayout, Flags, Function, Module, Op, Type, Value};
use lanestep_target::{Convention, Extension};

use crate::read;

pub const LANGUAGE: &str = include_str!("language.ll");

fn function<'a>(module: &'a Module, name: &str) -> &'a Function {
    module.function(module.find_function(name).unwrap())
}

#[test]
fn names_resolve_to_source_order() {
    let module = read(LANGUAGE);
    let control = function(&module, "control");
    let body = control.body.as_ref().unwrap();
    let names: Vec<_> = body.blocks.iter().map(|block| block.name.as_str()).collect();
    assert_eq!(names, ["1", "2", "4", "5", "the pad", "done"]);
    assert_eq!(body.blocks[0].instructions.len(), 1, "debug information is left out");
    assert_eq!(body.blocks[0].successors(), [1, 5, 5].map(BlockId));
    assert_eq!((control.lines.clone(), &*control.convention), (22..=39, "fastcc"));
    assert_eq!(control.attributes.text("target-cpu"), Some("gfx90a"));
    assert_eq!(module.flags, [("amdhsa_code_object_version".to_owned(), 500)]);
    assert_eq!(module.globals[0].initializer.as_ref().unwrap().value, Value::Bytes(b"a\n\\\0"[..].into()));
}

#[test]
fn attributes_flags_and_metadata_are_kept() {
    let module = read(LANGUAGE);
    let data = function(&module, "data");
    assert_eq!(data.parameters[0].attributes.nofpclass(), 0x203);
    assert_eq!(data.parameters[2].attributes.ty("byval").unwrap().to_string(), "%cell");
    let instructions = &data.body.as_ref().unwrap().blocks[0].instructions;
    let (load, divide) = (&instructions[1], &instructions[9]);
    assert_eq!(load.flags, Flags::ATOMIC | Flags::VOLATILE);
    assert_eq!(load.metadata.as_ref().unwrap().range[0].end.to_u64(), 10);
    assert_eq!((divide.flags, divide.metadata.as_ref().unwrap().fpmath), (Flags::NNAN | Flags::ARCP, Some(2.5)));
    assert_eq!(instructions[7].ty, Type::vector(2, Type::Ptr(0)));
    assert!(matches!(&instructions[12].op, Op::ShuffleVector { mask, .. } if *mask == [Some(1), None]));
}

#[test]
fn literals_have_their_encodings() {
    for (constant, encoding) in [
        ("i8 -1", "ff"),
        ("i8 257", "1"),
        ("i16 s0xf0", "fff0"),
        ("i128 -18446744073709551617", "fffffffffffffffeffffffffffffffff"),
        ("half 0xH3C00", "3c00"),
        ("half -2.0", "c000"),
        ("half 0x3E70000000000000", "1"),
        ("bfloat 0xR3F80", "3f80"),
        ("float 1.250000e+00", "3fa00000"),
        ("float 0x7FF4000000000000", "7fa00000"),
        ("float f0x00000001", "1"),
        ("float +inf", "7f800000"),
        ("float -qnan", "ffc00000"),
        ("float +nan(0x1)", "7fc00001"),
        ("float +snan(0x1)", "7f800001"),
        ("double 0x1.8p3", "4028000000000000"),
        ("double -0x1p-1074", "8000000000000001"),
        ("fp128 0xL00000000000000003FFF000000000000", "3fff0000000000000000000000000000"),
        ("fp128 1.5", "3fff8000000000000000000000000000"),
        ("fp128 0x1p-1074", "3bcd0000000000000000000000000000"),
        ("x86_fp80 -1.5", "bfffc000000000000000"),
    ] {
        let module = read(&format!("@g = global {constant}"));
        let (Value::Int(bits) | Value::Float(bits)) = &module.globals[0].initializer.as_ref().unwrap().value else {
            panic!("{constant} is not a number");
        };
        assert_eq!(format!("{bits:x}"), encoding, "{constant}");
    }
}

#[test]
fn a_function_pasted_alone_declares_what_it_uses() {
    let module = read(
        "define void @f(%struct.gone addrspace(1)* %p) #3 {
           %x = call fastcc signext i8 @g(i16 zeroext 1, i32 addrspace(3)* @lds) #4, !range !7
           call void bitcast (void (%struct.gone addrspace(1)*)* @f to void ()*)()
           ret void
         }",
    );
    assert_eq!((module.globals[0].name.as_str(), module.globals[0].address_space), ("lds", 3));
    let signature = function(&module, "g").signature(&DataLayout::default()).unwrap();
    assert_eq!(signature.convention, Convention::Fast);
    assert_eq!((signature.result.extension, signature.parameters[0].extension), (Extension::Sign, Extension::Zero));
    let cast_call = &function(&module, "f").body.as_ref().unwrap().blocks[0].instructions[1];
    assert_eq!(cast_call.op.call().unwrap().function(), module.find_function("f"));
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let operations = |text: &str| -> Vec<Op> {
        let bodies = read(text).functions.into_iter().filter_map(|function| function.body);
        bodies.flat_map(|body| body.blocks).flat_map(|block| block.instructions).map(|each| each.op).collect()
    };
    let clean = operations(LANGUAGE);
    for saved in [
        LANGUAGE.replace('\n', "\r\n"),
        LANGUAGE.replace("  ", "\t"),
        LANGUAGE.replace("  ", "\u{a0}\u{a0}"),
        format!("\u{feff}; café\n{LANGUAGE}"),
        format!("```llvm\n{LANGUAGE}```\n"),
    ] {
        assert_eq!(operations(&saved), clean);
    }
}

#[test]
fn a_count_may_touch_its_x() {
    let module = read("declare <2x i32> @f([3x i8])");
    let declared = function(&module, "f");
    assert_eq!([&declared.result, &declared.parameters[0].ty].map(Type::to_string), ["<2 x i32>", "[3 x i8]"]);
}
