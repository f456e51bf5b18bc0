//! Every opcode and generic intrinsic has terms, and they agree with a run.

use std::collections::BTreeSet;

use lanestep_bits::Rng;
use lanestep_ir::FunctionId;

use crate::terms::{Failure, Walker};
use crate::{observed_run, prepare, samples};

const INPUTS: usize = 24;

/// The start of each sample that has no terms, and the reason.
const WITHOUT_TERMS: [(&str, &str); 13] = [
    ("extractelement <8192 x i8>", "its values are too large"),
    ("alloca i32, i8 %a", "the size of a dynamic alloca is not a constant"),
    ("call void @llvm.memcpy(ptr %a, ptr %b, i8 %c", "the size of a block is not a small constant"),
    ("call i32 @memcmp", "memcmp is a loop"),
    ("call i32 @bcmp", "memcmp is a loop"),
    ("va_arg", "variadic arguments lie in memory that the caller lays out"),
    ("call void @llvm.va_start", "variadic arguments lie in memory that the caller lays out"),
    ("call void @llvm.va_copy", "variadic arguments lie in memory that the caller lays out"),
    ("call void @elsewhere", "a call runs other code"),
    ("indirectbr", "a block has another address in the asm"),
    ("fadd fp128", "it has fp128 arithmetic"),
    ("call i32 @llvm.get.rounding", "it uses the float environment"),
    ("invoke", "the interpreter has no model of it"),
];

/// Where a run tries two roundings, or may flush, one of the ways can be poison though the terms' is not.
fn may_be_more_poisonous(instructions: &str) -> bool {
    ["nnan", "fast"].iter().any(|flag| instructions.contains(flag))
}

#[test]
fn the_terms_of_each_operation_agree_with_a_run() {
    let (mut rng, mut failures) = (Rng::new(1), Vec::new());
    for sample in samples::all() {
        let module = lanestep_ir::parse(&sample.module);
        if !module.all_errors().is_empty() {
            failures.push(format!("{}: {:?}", sample.instructions, module.all_errors()));
            continue;
        }
        let program = prepare(&module, FunctionId(0), &lanestep_isa::target(&sample.target, "", "").unwrap()).unwrap();
        let scalars = Vec::from_iter(program.argument_leaves().map(|(scalar, _)| scalar));
        let mut walker = Walker::new(&program);
        walker.allows_less_poison = may_be_more_poisonous(&sample.instructions);
        let failure = (0..INPUTS).find_map(|_| {
            let arguments = sample.input(&scalars, &mut rng);
            let (observed, outcome) = observed_run(&program, &arguments);
            walker.walk(&arguments, &observed, &outcome).err().map(|failure| (failure, arguments))
        });
        let excuse = WITHOUT_TERMS.iter().find(|(start, _)| sample.instructions.starts_with(start)).map(|it| it.1);
        match (failure, excuse) {
            (None, None) => {}
            (Some((Failure::NoTerm(why), _)), Some(excuse)) if why.0 == excuse => {}
            (Some((Failure::Differs(how), arguments)), _) => {
                failures.push(format!("{} on {}: {how}, for {arguments:?}", sample.instructions, sample.target));
            }
            (failure, _) => failures.push(format!("{}: {:?}", sample.instructions, failure.map(|it| it.0))),
        }
    }
    assert!(failures.is_empty(), "{} differ\n{}", failures.len(), failures.join("\n"));
}

/// The strings in a piece of source.
fn strings(source: &str) -> impl Iterator<Item = &str> {
    source.split('"').skip(1).step_by(2)
}

/// The names that a file's `match` arms take.
fn matched_names(source: &str) -> impl Iterator<Item = &str> {
    let arms = source.lines().map(str::trim_start).filter(|line| line.starts_with('"') || line.starts_with("| \""));
    arms.flat_map(|arm| strings(arm.split("=>").next().unwrap_or(arm)))
}

#[test]
fn each_opcode_and_generic_intrinsic_has_a_sample() {
    let instructions = include_str!("../../../ir/src/instruction.rs");
    let keywords = instructions.split_once("keywords! {").unwrap().1;
    let intrinsics = [
        include_str!("../../src/intrinsics/control.rs"),
        include_str!("../../src/intrinsics/float.rs"),
        include_str!("../../src/intrinsics/integer.rs"),
        include_str!("../../src/intrinsics/library.rs"),
        include_str!("../../src/intrinsics/masks.rs"),
        include_str!("../../src/intrinsics/memory.rs"),
        include_str!("../../src/intrinsics/mod.rs"),
        include_str!("../../src/intrinsics/vector.rs"),
    ];
    let names: BTreeSet<&str> = strings(keywords).chain(intrinsics.into_iter().flat_map(matched_names)).collect();
    let text: String = samples::all().into_iter().map(|sample| sample.module).collect();
    let words: BTreeSet<&str> = text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)).collect();
    // A name may follow a prefix such as `llvm.u`, and the C library's may end in `f`.
    let is_sampled = |name: &str| words.iter().any(|word| word.ends_with(name) || word.strip_suffix('f') == Some(name));
    let missing = Vec::from_iter(names.iter().filter(|name| !is_sampled(name)));
    assert!(names.len() > 200 && missing.is_empty(), "add to operations.txt: {missing:?}");
}
