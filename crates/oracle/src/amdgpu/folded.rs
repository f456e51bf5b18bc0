//! Instructions that only an intrinsic selects, against LLVM's constant folding of that intrinsic.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use lanestep_bits::{Bits, FloatFormat};

use super::compiled::{Case, compile, expectation};
use super::{RECORDINGS, replay};
use crate::random_ir::Scalar::{self, Double, Float, Half, Int};
use crate::random_ir::Type;
use crate::{Options, tools};

const WORD: Scalar = Int(32);

/// Each intrinsic's name after `llvm.amdgcn.`, its parameters, and its result.
const INTRINSICS: [(&str, &[Scalar], Scalar); 17] = [
    ("cubeid", &[Float; 3], Float),
    ("cubema", &[Float; 3], Float),
    ("cubesc", &[Float; 3], Float),
    ("cubetc", &[Float; 3], Float),
    ("fmed3.f32", &[Float; 3], Float),
    ("fmul.legacy", &[Float; 2], Float),
    ("fma.legacy", &[Float; 3], Float),
    ("fract.f16", &[Half], Half),
    ("fract.f32", &[Float], Float),
    ("fract.f64", &[Double], Double),
    ("frexp.mant.f32", &[Float], Float),
    ("frexp.exp.i32.f64", &[Double], WORD),
    ("trig.preop.f64", &[Double, WORD], Double),
    ("perm", &[WORD; 3], WORD),
    ("ubfe.i32", &[WORD; 3], WORD),
    ("sbfe.i32", &[WORD; 3], WORD),
    ("rcp.f64", &[Double], Double),
];

fn function(name: &str, intrinsic: &str, parameters: &str, arguments: &str, result: Scalar) -> String {
    format!(
        "define {result} @{name}({parameters}) {{\n  %r = call {result} @llvm.amdgcn.{intrinsic}({arguments})\n  \
         ret {result} %r\n}}\n"
    )
}

/// The bits of a constant as LLVM prints it; `None` for anything else.
fn constant(text: &str, ty: Scalar) -> Option<u128> {
    let format = FloatFormat::of_width(ty.width()).filter(|_| ty.is_float());
    Some(match (format, text.strip_prefix("0x")) {
        (None, _) => Bits::parse(ty.width(), text)?.to_u128(),
        (Some(FloatFormat::Half), Some(digits)) => u128::from_str_radix(digits.strip_prefix('H')?, 16).ok()?,
        (Some(format), Some(digits)) => {
            FloatFormat::Double.convert(format, u64::from_str_radix(digits, 16).ok()?).into()
        }
        (Some(format), None) => format.parse(text)?.into(),
    })
}

/// Has opt fold calls on sampled arguments, and keeps those that became constants.
fn case(intrinsic: &str, parameters: &[Scalar], result: Scalar, count: usize, rng: &mut Rng) -> Result<Case> {
    // Selectors and shift counts are interesting when their bytes are small.
    let sample =
        |ty: Scalar, rng: &mut Rng| ty.sample(rng) & if ty == WORD && rng.bool() { 0x0f0f_0f0f } else { u128::MAX };
    let mut inputs: Vec<Vec<u128>> =
        (0..count).map(|_| parameters.iter().map(|&ty| sample(ty, rng)).collect()).collect();
    if intrinsic.starts_with("trig.preop") {
        // LLVM's table of 2/π is shorter than the manual's, so it folds only the three segments that libraries use in
        // full.
        inputs.iter_mut().for_each(|input| input[1] %= 3);
        // It also passes a NaN on, where the manual looks only at the exponent.
        inputs.retain(|input| !FloatFormat::Double.is_nan(input[0] as u64));
    }
    let mut module = String::new();
    for (at, input) in inputs.iter().enumerate() {
        let literal =
            |(&scalar, &bits): (&Scalar, &u128)| format!("{scalar} {}", Type { scalar, length: None }.literal(&[bits]));
        let arguments: Vec<String> = parameters.iter().zip(input).map(literal).collect();
        module += &function(&format!("f{at}"), intrinsic, "", &arguments.join(", "), result);
    }
    let folded = tools::text(
        tools::llvm("opt")?.args(["-S", "-mtriple=amdgcn", "-passes=instcombine<no-verify-fixpoint>"]),
        module,
    )?;
    let returned = folded.lines().filter(|line| line.starts_with("  ret ")).filter_map(|line| line.rsplit(' ').next());
    let types: Vec<String> = parameters.iter().map(Scalar::to_string).collect();
    let mut expectations = format!(": {} -> {result}\n", types.join(", "));
    expectations.extend(
        inputs.iter().zip(returned).filter_map(|(input, text)| Some(expectation(input, &[constant(text, result)?]))),
    );
    ensure!(expectations.lines().count() > count / 2, "opt folded too few calls of llvm.amdgcn.{intrinsic}");
    let named = types.iter().enumerate().map(|(at, ty)| format!("{ty} %a{at}")).collect::<Vec<_>>().join(", ");
    Ok(Case { name: intrinsic.into(), ir: function(intrinsic, intrinsic, &named, &named, result), expectations })
}

pub fn suite(options: &Options) -> Result<String> {
    let mut rng = Rng::with_seed(options.seed);
    let wanted = INTRINSICS.iter().filter(|(name, ..)| name.contains(&options.only));
    let cases = wanted
        .map(|&(name, parameters, result)| case(name, parameters, result, options.count(64), &mut rng))
        .collect::<Result<Vec<_>>>()?;
    let compiled: Vec<String> =
        compile(&cases, "-mcpu=gfx1030")?.into_iter().collect::<Option<_>>().context("llc failed")?;
    let failures: Vec<String> = compiled.iter().filter_map(|text| replay::replay(text, false).err()).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    let mut recording = String::new();
    compiled.iter().try_for_each(|text| write!(recording, "=== {text}"))?;
    options.save(&format!("{RECORDINGS}/folded.txt"), recording)?;
    Ok(format!("the instructions for {} intrinsics give what opt folds them to", cases.len()))
}
