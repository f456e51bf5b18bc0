//! Ordinary functions as clang and rustc compile them for AArch64, on Linux and on macOS. Their own asm has to match
//! their IR, and so has the built-in compiler's.

use std::process::Command;

use anyhow::{Result, ensure};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};

use crate::{Options, tools};

const C_FUNCTIONS: &str = include_str!("codegen/sources/functions.c");
const C_MAIN: &str = include_str!("codegen/sources/main.c");
const RUST_FUNCTIONS: &str = include_str!("codegen/sources/functions.rs.in");
const TRIPLES: [&str; 2] = ["aarch64-unknown-linux-gnu", "aarch64-apple-darwin"];
const INPUTS: usize = 12;

#[derive(Clone, Copy, Debug)]
enum Language {
    C,
    Rust,
}

impl Language {
    /// The IR and the asm.
    fn compile(self, triple: &str, level: u32) -> Result<[String; 2]> {
        let emit = |[to_ir, to_asm]: [&str; 2], source, command: &dyn Fn() -> Result<Command>| {
            Ok([tools::text(command()?.arg(to_ir), source)?, tools::text(command()?.arg(to_asm), source)?])
        };
        match self {
            Self::C => emit(["-emit-llvm", "-S"], C_FUNCTIONS, &|| {
                let mut clang = tools::llvm("clang")?;
                clang.args([format!("--target={triple}"), format!("-O{level}")]);
                clang.args(["-S", "-ffreestanding", "-xc", "-", "-o-"]);
                Ok(clang)
            }),
            Self::Rust => emit(["--emit=llvm-ir", "--emit=asm"], RUST_FUNCTIONS, &|| {
                let mut rustc = tools::rustc(triple)?;
                rustc.arg(format!("-Copt-level={level}"));
                rustc.args(["--edition=2024", "--crate-type=lib", "-Cpanic=abort", "-", "-o-"]);
                Ok(rustc)
            }),
        }
    }

    /// Whether a function is the source's own, and no helper that came with it.
    fn exports(self, name: &str) -> bool {
        match self {
            Self::C => C_MAIN.contains(&format!("{name}(")),
            Self::Rust => RUST_FUNCTIONS.contains(&format!("pub fn {name}(")),
        }
    }
}

/// A case's name is its language, triple and level, such as `Rust aarch64-apple-darwin -O2`.
pub fn suite(options: &Options) -> Result<String> {
    let (mut matched, mut failures, mut effort) = (0, Vec::new(), CheckOptions::default());
    (effort.inputs, effort.seed, effort.proof_effort) = (Some(options.count(INPUTS) as u32), options.seed, 0);
    for (language, expected) in [(Language::C, 20), (Language::Rust, 7)] {
        for (triple, level) in TRIPLES.into_iter().flat_map(|triple| [(triple, 0), (triple, 2)]) {
            let name = format!("{language:?} {triple} -O{level}");
            if !name.contains(&options.only) {
                continue;
            }
            let [ir, asm] = language.compile(triple, level)?;
            let document = Document::new(&ir);
            let mut functions = document.outline().functions;
            functions.retain(|function| language.exports(&function.name));
            ensure!(functions.len() == expected, "{name} has {} functions", functions.len());
            for (whose, asm) in [("its own", AsmSource::Text(asm.into())), ("the built-in", AsmSource::Builtin)] {
                for function in &functions {
                    let spec = CaseSpec::new(&function.name, TargetChoice::Flags(String::new()), asm.clone());
                    let report = document.case(&spec).check(&effort);
                    let why = report.message.map_or(report.reason, |message| message.to_string());
                    match report.verdict {
                        Verdict::Match => matched += 1,
                        verdict => failures.push(format!("{name}, {whose} asm: @{}: {verdict} ({why})", function.name)),
                    }
                }
            }
        }
    }
    ensure!(failures.is_empty(), "{} cases fail\n{}", failures.len(), failures.join("\n"));
    Ok(format!("{matched} functions match their IR"))
}
