//! The IR's model of the `llvm.arm.*` intrinsics, against the instructions that clang and llc choose for them.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};

use crate::{Options, tools};

const INPUTS: u32 = 48;
const USUAL_SAMPLE: usize = 250;

/// Cryptography and matrix multiplies are not modelled, and clang cannot compile NEON's `vcmla` for 32-bit ARM.
const LEFT_OUT: [&str; 6] = ["vaes", "vsha", "vmmla", "vusmmla", "vbfmmla", "vcmla"];

/// Each header, with the triple and the `-march` that it is compiled for.
const HEADERS: [(&str, &str, &str); 2] = [
    ("arm_neon.h", "armv8.6a-none-eabihf", "armv8.6-a+simd+fp16+dotprod+bf16+i8mm"),
    ("arm_mve.h", "thumbv8.1m.main-none-eabihf", "armv8.1-m.main+mve.fp"),
];

/// Intrinsics that only mean something in pairs.
const PAIRS: &str = "
#include <arm_acle.h>
#define SELECT(op) unsigned wrap_sel##op(unsigned a, unsigned b, unsigned c) { return op(a, b) ^ __sel(c, a); }
SELECT(__sadd8) SELECT(__uadd8) SELECT(__ssub8) SELECT(__usub8) SELECT(__sadd16) SELECT(__uadd16)
SELECT(__ssub16) SELECT(__usub16) SELECT(__sasx) SELECT(__uasx) SELECT(__ssax) SELECT(__usax)
#define SWAP(name, T, load, store) \\
    T wrap_##name(T *p, T *q, T x) { T old = load(p); return store(x, x & 1 ? p : q) ? ~old : old; }
SWAP(byte, unsigned char, __builtin_arm_ldrex, __builtin_arm_strex)
SWAP(half, unsigned short, __builtin_arm_ldaex, __builtin_arm_stlex)
SWAP(word, unsigned, __builtin_arm_ldrex, __builtin_arm_strex)
SWAP(pair, unsigned long long, __builtin_arm_ldrex, __builtin_arm_strex)
int wrap_clear(int *p) { int old = __builtin_arm_ldrex(p); __builtin_arm_clrex(); return __builtin_arm_strex(~old, p); }
";

/// A parameter without a type is an immediate.
struct Prototype {
    name: String,
    result: String,
    parameters: Vec<Option<String>>,
}

impl Prototype {
    /// From a line of a preprocessed header: `T name(U, int);` for MVE, and `... T name(U __p0) {` for NEON.
    fn of_function(line: &str) -> Option<Self> {
        let line = line.rsplit_once(")) ").map_or(line, |(_, rest)| rest);
        let (head, list) = line.strip_suffix(");").or(line.strip_suffix(") {"))?.split_once('(')?;
        let (result, name) =
            head.split_once(' ').filter(|(_, name)| name.starts_with("__arm_v") || name.starts_with('v'))?;
        let ty =
            |parameter: &str| parameter.split("__p").next().map(str::trim).filter(|ty| *ty != "int").map(str::to_owned);
        let parameters = list.split(',').filter(|parameter| !matches!(*parameter, "" | "void")).map(ty).collect();
        Some(Self { name: name.to_owned(), result: result.to_owned(), parameters })
    }

    /// From a NEON macro, which copies each vector `__pN` to a typed `__sN`.
    fn of_macro(line: &str) -> Option<Self> {
        let (name, rest) = line.strip_prefix("#define ").filter(|rest| rest.starts_with('v'))?.split_once('(')?;
        let (list, body) = rest.split_once(')')?;
        let type_of = |variable: &str| Some(body.split_once(variable)?.0.rsplit(' ').next()?.to_owned());
        let has_pointer = name.starts_with("vld") || name.starts_with("vst");
        let ty = |at| type_of(&format!(" __s{at} =")).or((at == 0 && has_pointer).then(|| "void *".to_owned()));
        let result = type_of(" __ret;").unwrap_or("void".to_owned());
        Some(Self { name: name.to_owned(), result, parameters: (0..list.split(',').count()).map(ty).collect() })
    }

    fn wrapper(&self, immediate: u32) -> String {
        let Self { name, result, parameters } = self;
        let each = || parameters.iter().enumerate();
        let declared: Vec<_> = each().filter_map(|(at, ty)| Some(format!("{} a{at}", ty.as_ref()?))).collect();
        let passed: Vec<_> =
            each().map(|(at, ty)| ty.as_ref().map_or(immediate.to_string(), |_| format!("a{at}"))).collect();
        let verb = if result == "void" { "" } else { "return" };
        format!("{result} wrap_{name}({}) {{ {verb} {name}({}); }}", declared.join(", "), passed.join(", "))
    }
}

pub fn suite(options: &Options) -> Result<String> {
    let (mut matched, mut open, mut crashes, mut failures) = (0, 0, 0, Vec::new());
    for (header, triple, march) in HEADERS {
        let clang = || -> Result<Command> {
            let mut clang = tools::llvm("clang")?;
            clang.args([&format!("--target={triple}"), &format!("-march={march}"), "-include", header]);
            clang.args(["-ffreestanding", "-O2", "-w", "-ferror-limit=0", "-xc", "-", "-o-"]);
            Ok(clang)
        };
        let source = wrappers(options, &clang)? + if header == HEADERS[0].0 { PAIRS } else { "" };
        let mut ir = tools::text(clang()?.args(["-S", "-emit-llvm"]), source)?;
        let asm = AsmSource::Text(compile(&mut ir, &mut crashes)?.into());
        let (document, mut search) = (Document::new(&ir), CheckOptions::default());
        (search.inputs, search.seed) = (Some(INPUTS), options.seed);
        let outline = document.outline();
        for function in outline.functions {
            let target = outline.targets.first().map_or(TargetChoice::Flags(String::new()), |it| it.choice.clone());
            let report = document.case(&CaseSpec::new(&function.name, target, asm.clone())).check(&search);
            match report.verdict {
                Verdict::Match => matched += 1,
                Verdict::Inconclusive => open += 1,
                verdict => failures.push(format!("{}: {verdict}: {:?}", function.name, report.message)),
            }
        }
    }
    ensure!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
    Ok(format!(
        "llc's code for {matched} intrinsics matches their IR; {open} are inconclusive, and llc crashes on {crashes}"
    ))
}

/// llc's asm, once the functions that crash it have been taken out of the IR.
fn compile(ir: &mut String, crashes: &mut u32) -> Result<String> {
    loop {
        let output = tools::attempt(&mut tools::llvm("llc")?, &*ir)?;
        if output.status.success() {
            return Ok(String::from_utf8(output.stdout)?);
        }
        let errors = String::from_utf8(output.stderr)?;
        let culprit = || {
            let name = errors.split_once("on function '")?.1.split_once('\'')?.0;
            let at = ir.find(&format!("{name}("))?;
            Some(ir[..at].rfind('\n')?..at + ir[at..].find("\n}")? + 2)
        };
        let function = culprit().context(errors.clone())?;
        ir.replace_range(function, "");
        *crashes += 1;
    }
}

/// A wrapper on each line, for a sample of the header. Each takes the first immediate that clang accepts, if any does.
fn wrappers(options: &Options, clang: &dyn Fn() -> Result<Command>) -> Result<String> {
    let header = tools::text(clang()?.args(["-E", "-dD", "-P"]), "")?;
    // MVE's short names are overloads of the long ones.
    let lines = header.lines().zip([""].into_iter().chain(header.lines()));
    let lines = lines.filter(|(_, previous)| !previous.contains("__overloadable__")).map(|(line, _)| line);
    let mut left: Vec<_> =
        lines.filter_map(|line| Prototype::of_macro(line).or_else(|| Prototype::of_function(line))).collect();
    left.retain(|Prototype { name, .. }| {
        name.contains(&options.only) && !LEFT_OUT.iter().any(|part| name.starts_with(part))
    });
    fastrand::Rng::with_seed(options.seed).shuffle(&mut left);
    left.truncate(options.count(USUAL_SAMPLE));
    let mut accepted = String::new();
    for immediate in [3, 1, 0, 8] {
        let wrappers: Vec<_> = left.iter().map(|prototype| prototype.wrapper(immediate) + "\n").collect();
        let mut refused = vec![false; wrappers.len()];
        let errors = String::from_utf8(tools::attempt(clang()?.arg("-fsyntax-only"), wrappers.concat())?.stderr)?;
        let line_of = |error: &str| error.strip_prefix("<stdin>:")?.split_once(':')?.0.parse::<usize>().ok();
        errors.lines().filter_map(line_of).for_each(|line| refused[line - 1] = true);
        accepted.extend(wrappers.into_iter().zip(&refused).filter(|(_, out)| !**out).map(|(line, _)| line));
        left = left.into_iter().zip(refused).filter(|(_, out)| *out).map(|(prototype, _)| prototype).collect();
    }
    Ok(accepted)
}
