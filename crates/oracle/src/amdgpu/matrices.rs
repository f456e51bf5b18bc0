//! Every matrix intrinsic against llc's code for it, on each GPU that has it.
//!
//! The two sides share their layouts, so this tests the rest: which instruction an intrinsic is, what its modifiers do,
//! and the wait states. llc's must be enough, and one fewer must not be.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use lanestep_amdgpu::{Form, Gpu, forms, missing_wait_states};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};
use lanestep_machine::Assembly;

use crate::{Options, tools};

const TARGETS: [(&str, &str); 8] = [
    ("gfx908", ""),
    ("gfx90a", ""),
    ("gfx942", ""),
    ("gfx950", ""),
    ("gfx1100", ""),
    ("gfx1100", "+wavefrontsize64"),
    ("gfx1201", ""),
    ("gfx1201", "+wavefrontsize64"),
];
const INPUTS: usize = 4;

#[derive(Default)]
struct Tally {
    matched: usize,
    needed_nops: usize,
    failures: Vec<String>,
}

pub fn suite(options: &Options) -> Result<String> {
    let (mut tally, mut rng) = (Tally::default(), fastrand::Rng::with_seed(options.seed));
    let mut search = CheckOptions::default();
    (search.inputs, search.seed) = (Some(options.count(INPUTS) as u32), options.seed);
    for (name, features) in TARGETS {
        let target = lanestep_isa::target("amdgcn", name, features).map_err(anyhow::Error::msg)?;
        let gpu = Gpu::new(&target).map_err(anyhow::Error::msg)?;
        let flags = ["-mtriple=amdgcn-amd-amdhsa".to_owned(), format!("-mcpu={name}"), format!("-mattr={features}")];
        // Spellings of one instruction share its explanation.
        let forms = forms(gpu).into_iter().filter(|it| it.group == "Matrices" && it.mnemonic.contains(&options.only));
        let forms: BTreeMap<String, Form> = forms.map(|form| (form.explanation.clone(), form)).collect();
        let functions: Vec<String> =
            forms.values().enumerate().map(|(number, form)| Call::of(form, gpu).function(number, &mut rng)).collect();
        let ir = functions.concat();
        let asm = tools::text(tools::llvm("llc")?.args(&flags), &ir).with_context(|| format!("llc for {name}"))?;
        let (document, choice) = (Document::new(&ir), TargetChoice::Flags(flags.join(" ")));
        let source = AsmSource::Text(asm.as_str().into());
        for (number, function) in functions.iter().enumerate() {
            let report =
                document.case(&CaseSpec::new(format!("f{number}"), choice.clone(), source.clone())).check(&search);
            if report.verdict == Verdict::Match {
                tally.matched += 1;
            } else {
                let why = report.message.map_or(report.reason, |message| message.text);
                tally.failures.push(format!("{name} {features}: {}: {why}\n{function}", report.verdict));
            }
        }
        for function in asm.split("; -- End function") {
            shorten_each_nop(function, &target, &mut tally)?;
        }
    }
    let Tally { matched, needed_nops, failures } = tally;
    ensure!(failures.is_empty(), "{} fail:\n{}", failures.len(), failures.join("\n"));
    Ok(format!("llc's code matches the IR in {matched} cases, and none of its {needed_nops} s_nops can be shorter"))
}

fn shorten_each_nop(asm: &str, target: &lanestep_target::Target, tally: &mut Tally) -> Result<()> {
    let lines: Vec<&str> = asm.lines().map(str::trim).filter(|line| line.starts_with(['v', 's', 'g'])).collect();
    let is_safe = |lines: &[&str]| -> Result<bool> {
        let assembly = Assembly::bare(target.clone(), &lines.join("\n"));
        Ok(missing_wait_states(&assembly).map_err(anyhow::Error::msg)?.is_empty())
    };
    ensure!(is_safe(&lines)?, "llc's own wait states are not enough in\n{asm}");
    for (at, line) in lines.iter().enumerate() {
        let Some(count) = line.strip_prefix("s_nop ") else { continue };
        let shorter = count.parse::<u32>()?.checked_sub(1).map(|count| format!("s_nop {count}")).unwrap_or_default();
        if is_safe(&[&lines[..at], &[shorter.as_str()], &lines[at + 1..]].concat())? {
            let around = lines[at.saturating_sub(3)..lines.len().min(at + 3)].join("\n  ");
            tally.failures.push(format!("{}: a shorter `{line}` passes in\n  {around}", target.cpu));
        } else {
            tally.needed_nops += 1;
        }
    }
    Ok(())
}

/// An intrinsic, with the types that IntrinsicsAMDGPU.td gives it.
struct Call {
    name: String,
    a: String,
    b: String,
    sum: String,
    gpu: Gpu,
}

impl Call {
    fn of(Form { mnemonic, operands, .. }: &Form, gpu: Gpu) -> Self {
        let counts: Vec<u32> = operands.split(", ").map(register_count).collect();
        let is_mfma = mnemonic.starts_with("v_mfma");
        let ends = |types: &[&str]| types.iter().any(|ty| mnemonic.trim_end_matches("_1k").ends_with(ty));
        let factor = |count: u32| match count {
            _ if ends(&["bf16"]) && gpu.name == "gfx950" && counts[1] == 4 => vector(2 * count, "bfloat"),
            _ if ends(&["bf16"]) => vector(2 * count, "i16"),
            _ if ends(&["f16"]) => vector(2 * count, "half"),
            _ if ends(&["f32"]) => vector(count, "float"),
            _ if ends(&["f64"]) => "double".to_owned(),
            2 if is_mfma => "i64".to_owned(),
            _ => vector(count, "i32"),
        };
        let sum = match mnemonic.replace("_scale", "").split('_').nth(2) {
            Some("f64") => vector(counts[0] / 2, "double"),
            Some("f16") => vector(2 * counts[0], "half"),
            Some("bf16") => vector(2 * counts[0], "i16"),
            Some("i32") => vector(counts[0], "i32"),
            _ => vector(counts[0], "float"),
        };
        Call { name: intrinsic_name(mnemonic, counts[1]), a: factor(counts[1]), b: factor(counts[2]), sum, gpu }
    }

    /// With any modifiers that it takes. `c` is its addend.
    fn text(&self, c: &str, rng: &mut fastrand::Rng) -> String {
        let Call { name, sum, .. } = self;
        let (a, b, c) = (format!("{} %a", self.a), format!("{} %b", self.b), format!("{sum} {c}"));
        let flags = [(); 3].map(|()| format!("i1 {}", rng.bool()));
        let [first, second, third] = [5, 5, 4].map(|end| rng.u32(..end));
        let index = match (self.gpu.wave_size, name.contains("x64"), name.contains("iu4")) {
            (32, true, _) => "i32 %index",
            (32, ..) | (_, _, true) => "i16 %index16",
            _ => "i8 %index8",
        };
        let arguments = match name.split('.').next().unwrap_or_default() {
            _ if name.contains("scale") => {
                format!(
                    "{a}, {b}, {c}, i32 {first}, i32 {second}, i32 {third}, i32 %index, i32 {}, i32 %index",
                    3 - third
                )
            }
            "mfma" => format!("{a}, {b}, {c}, i32 {third}, i32 {}, i32 {}", first % (1 << third), rng.u32(..8)),
            "smfmac" => format!("{a}, {b}, {c}, i32 %index, i32 {}, i32 {third}", first / 4),
            "wmma" if name.contains(".iu") => format!("{}, {a}, {}, {b}, {c}, {}", flags[0], flags[1], flags[2]),
            "wmma" if sum.contains("float") => format!("{a}, {b}, {c}"),
            "wmma" => format!("{a}, {b}, {c}, i1 {}", self.gpu.generation() == 11),
            _ if name.contains(".iu") => format!("{}, {a}, {}, {b}, {c}, {index}, {}", flags[0], flags[1], flags[2]),
            _ => format!("{a}, {b}, {c}, {index}"),
        };
        format!("call {sum} @llvm.amdgcn.{name}({arguments})")
    }

    /// One call adds to what another gave. Modifiers that llc folds in come from the other instructions.
    fn function(&self, number: usize, rng: &mut fastrand::Rng) -> String {
        let Call { a, b, sum, .. } = self;
        let negated = |name: &str, ty: &str, rng: &mut fastrand::Rng| match ty.contains("half") && rng.bool() {
            true => format!("%{name} = fneg {ty} %{name}0"),
            false => format!("%{name} = bitcast {ty} %{name}0 to {ty}"),
        };
        let c = match rng.u32(..3) {
            0 if sum.contains("float") => format!("%c = fneg {sum} %c0"),
            1 if sum.contains("float") => format!("%c = call {sum} @llvm.fabs({sum} %c0)"),
            _ => negated("c", sum, rng),
        };
        let (set_a, set_b) = (negated("a", a, rng), negated("b", b, rng));
        let (first, second) = (self.text("%c", rng), self.text("%first", rng));
        format!(
            "define {sum} @f{number}({a} %a0, {b} %b0, i32 %index, {sum} %c0) {{
               {set_a}
               {set_b}
               {c}
               %high = lshr i32 %index, 16
               %index16 = trunc i32 %high to i16
               %index8 = trunc i32 %high to i8
               %first = {first}
               %second = {second}
               ret {sum} %second
             }}\n"
        )
    }
}

/// The intrinsics of gfx90a and before are spelt like its mnemonics, with no dot before the type.
fn intrinsic_name(mnemonic: &str, a_registers: u32) -> String {
    let name = mnemonic.trim_start_matches("v_").replace("f8f6f4", "mixed");
    let parts: Vec<&str> = name.split('_').filter(|part| !matches!(*part, "scale" | "1k")).collect();
    let (shape, joined) =
        parts[2].split_at(parts[2].replace("xf", "yf").find(['f', 'b', 'i', 'y']).unwrap_or(parts[2].len()));
    let types = parts[3..].iter().copied().filter(|part| !part.ends_with('b')).chain([joined]);
    let types = types.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
    let stem = format!("{}.{}.{shape}", parts[0], parts[1]);
    match (parts[0], types.as_str(), a_registers) {
        (_, "mixed", _) => format!("mfma.scale.f32.{shape}.f8f6f4"),
        ("mfma", "bf16", 2) => format!("{stem}bf16.1k"),
        ("mfma", "f16" | "bf16" | "f32" | "f64", ..=2) | ("mfma", "i8", 1) => stem + &types,
        _ => format!("{stem}.{types}"),
    }
}

fn register_count(operand: &str) -> u32 {
    let range = operand.trim_start_matches(['v', 'a', '[']).trim_end_matches(']').split_once(':');
    range.and_then(|(first, last)| Some(last.parse::<u32>().ok()? + 1 - first.parse::<u32>().ok()?)).unwrap_or(1)
}

fn vector(lanes: u32, element: &str) -> String {
    if lanes == 1 { element.to_owned() } else { format!("<{lanes} x {element}>") }
}
