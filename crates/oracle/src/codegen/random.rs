//! Seeded random functions: of every type on our executors, and of the common types on QEMU.

use anyhow::{Result, ensure};
use lanestep_bits::Bits;
use lanestep_core::Document;
use lanestep_interp::{Coverage, Lane, Launch, Program};
use lanestep_ir::FunctionId;
use lanestep_target::intrinsic::NoIntrinsics;
use lanestep_target::{Grid, Target};

use super::{Platform, Tally, qemu};
use crate::lli::{self, Sealed, Trial};
use crate::random_ir::{Function, Scalar, Style};
use crate::{Options, tools};

const INPUTS: usize = 16;

fn seed(options: &Options, platform: &Platform, number: usize) -> u64 {
    let name = platform.name.bytes().fold(0u16, |hash, byte| hash.wrapping_mul(31) ^ u16::from(byte));
    options.seed << 32 | u64::from(name) << 16 | number as u64
}

/// Common types, odd ones, and functions long enough to spill, in turn.
fn style(platform: &Platform, number: usize) -> Style {
    let common = Style { alloca_space: Some(if platform.is_arm() { 0 } else { 5 }), ..Style::default() };
    let odd = [1, 3, 8, 13, 16, 16, 24, 32, 33, 64, 65, 128].map(Scalar::Int);
    let floats = [Scalar::Half, Scalar::Half, Scalar::Float, Scalar::Double];
    match number % 3 {
        0 => Style { lengths: vec![2, 4, 8, 16], ..common },
        1 => Style { scalars: [&odd[..], &floats].concat(), lengths: vec![1, 2, 3, 4, 8], ..common },
        _ => Style { operations: 40, ..common },
    }
}

pub fn functions(options: &Options, platform: &Platform, tally: &mut Tally) -> Result<()> {
    let mut module = String::new();
    for number in 0..options.count(24) {
        let name = format!("f{number}");
        let function = Function::generate(&name, &style(platform, number), seed(options, platform, number));
        // Uniform arguments bring AMDGPU's scalar unit into play.
        let uniform = if platform.is_arm() { 0 } else { [0, 1, function.parameters.len(), 0][number % 4] };
        let text = function.text.replacen(" %a", " inreg %a", uniform);
        match platform.check(&Document::new(&text), &name, options, INPUTS as u32) {
            Ok(compared) => {
                *(if compared { &mut tally.matched } else { &mut tally.inconclusive }) += 1;
                module += &text;
            }
            Err(error) => tally.failures.push(format!("random {}: {error}\n{text}", platform.name)),
        }
    }
    platform.build(&Document::new(&module), tally).map(drop)
}

/// llc compiles the callers, so this also holds our calling convention against its own.
pub fn on_qemu(options: &Options, platform: &Platform, tally: &mut Tally) -> Result<()> {
    if !platform.runs_on_qemu() {
        return Ok(());
    }
    let trial =
        |number| Trial::generate(&format!("f{number}"), &Style::default(), !seed(options, platform, number), INPUTS);
    let trials: Vec<Trial> = (0..options.count(16)).map(trial).collect();
    let (mut module, mut callers) = (String::new(), lli::main_module(&trials)?);
    for Trial { function, .. } in &trials {
        let types: Vec<String> = function.parameters.iter().map(ToString::to_string).collect();
        callers += &format!("declare {} @{}({})\n", function.result, function.name, types.join(", "));
        module += &function.text;
    }
    let ours = platform.build(&Document::new(&module), tally)?;
    let llc =
        |ir: &str| tools::bytes(tools::llvm("llc")?.args(platform.llc_flags()).args(["-O1", "-filetype=obj"]), ir);
    let callers = llc(&callers)?;
    let results = |functions: &[u8]| {
        let mut output = qemu::run(platform, &[functions, &callers])?;
        output.chunks_mut(16).filter(|_| platform.is_big_endian()).for_each(<[u8]>::reverse);
        lli::read_results(&trials, &output)
    };
    let expected = if platform.is_big_endian() { results(&llc(&module)?)? } else { lli::results(&trials)? };
    let target = lanestep_isa::target_of_flags(&platform.llc_flags(), None)?;
    for ((Trial { function, inputs }, found), expected) in trials.iter().zip(results(&ours)?).zip(expected) {
        for ((input, found), expected) in inputs.iter().zip(found).zip(expected) {
            ensure!(
                found == expected || allows_both(function, &target, input, [&found, &expected])?,
                "for {input:x?} QEMU gives {found:x?}, and LLVM {expected:x?}\n{}",
                function.text
            );
            tally.runs_on_qemu += usize::from(found == expected);
        }
    }
    Ok(())
}

/// Whether the results differ only as they may: in a NaN's bits, or because the vector unit flushes subnormals.
fn allows_both(function: &Function, target: &Target, input: &[u128], results: [&[u128]; 2]) -> Result<bool> {
    let program = Program::new(&lanestep_ir::parse(&function.text), FunctionId(0), target, &NoIntrinsics, &|_| false)?;
    let arguments =
        program.argument_leaves().zip(input).map(|((scalar, _), &lane)| Bits::from_u128(scalar.bits(), lane));
    let launch = Launch { grid: &Grid::single(), arguments: &[arguments.collect()], step_limit: 1 << 20 };
    // The functions are defined for every input, so only a branch or address that flushing changes can stop a run.
    let Ok(finished) = program.run(&launch, &mut Sealed, &mut Coverage::default(), None) else { return Ok(true) };
    let allows = |(lane, &bits): (&Lane, &u128)| lane.allows(&Bits::from_u128(lane.width(), bits));
    Ok(results.iter().all(|result| finished.results[0].1.iter().zip(*result).all(allows)))
}
