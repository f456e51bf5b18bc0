//! Other people's asm: the C functions as GCC and clang compile them, and as each disassembler shows their objects.
//!
//! Every form has to match clang's IR, and so to compute what the others do. A function with a relocation has to match
//! where the listing shows relocations, and may be refused elsewhere, but is never to mismatch.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};

use crate::{Options, tools};

const FUNCTIONS: &str = include_str!("codegen/sources/functions.c");
const MAIN: &str = include_str!("codegen/sources/main.c");
const ASM_INPUTS: u32 = 24;
const LISTING_INPUTS: u32 = 4;

struct Platform {
    name: &'static str,
    clang: &'static str,
    gnu: Option<Gnu>,
}

/// How GNU's tools are told the platform.
struct Gnu {
    system: &'static str,
    gcc: &'static str,
    /// For objdump and gdb.
    machine: &'static str,
}

const ARM: &str = "arm-linux-gnueabihf";

const PLATFORMS: [Platform; 6] = [
    Platform {
        name: "neon",
        clang: "--target=armv7a-none-eabihf -mfpu=neon",
        gnu: Some(Gnu { system: ARM, gcc: "-march=armv7-a -mfpu=neon -marm -fpie", machine: "arm" }),
    },
    Platform {
        name: "mve",
        clang: "--target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55",
        gnu: Some(Gnu { system: ARM, gcc: "-mcpu=cortex-m55 -mthumb -fno-pie", machine: "armv8.1-m.main" }),
    },
    Platform {
        name: "aarch64",
        clang: "--target=aarch64-linux-gnu",
        gnu: Some(Gnu { system: "aarch64-linux-gnu", gcc: "", machine: "aarch64" }),
    },
    Platform { name: "macos", clang: "--target=arm64-apple-macos", gnu: None },
    Platform { name: "gfx900", clang: "--target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib", gnu: None },
    Platform { name: "gfx1100", clang: "--target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib", gnu: None },
];

/// One way to show a module's code.
struct Form {
    name: &'static str,
    text: String,
    shows_relocations: bool,
}

#[derive(Default)]
struct Tally {
    as_asm: usize,
    as_listings: usize,
    refused: usize,
    failures: Vec<String>,
}

/// A case's name is its platform and compiler, such as `mve gcc`.
pub fn suite(options: &Options) -> Result<String> {
    let (mut tally, folder) = (Tally::default(), tempfile::tempdir()?);
    let source = folder.path().join("functions.c");
    std::fs::write(&source, FUNCTIONS)?;
    for platform in &PLATFORMS {
        let clang = || compiler(tools::llvm("clang"), &format!("{} -O2", platform.clang), &source);
        // GCC would fuse products and sums that C keeps apart.
        let gcc = || {
            let Gnu { system, gcc, .. } = platform.gnu.as_ref().context("the platform has no GCC")?;
            compiler(tools::gnu_for(system, "gcc"), &format!("{gcc} -O3 -ffp-contract=off"), &source)
        };
        let document = Document::new(&tools::text(clang()?.args(["-S", "-emit-llvm", "-o-"]), "")?);
        let compilers: [(&str, &dyn Fn() -> Result<Command>); 2] = [("clang", &clang), ("gcc", &gcc)];
        for (name, compiler) in &compilers[..1 + usize::from(platform.gnu.is_some())] {
            let name = format!("{} {name}", platform.name);
            if name.contains(&options.only) {
                let object = folder.path().join("functions.o");
                tools::bytes(compiler()?.args(["-g", "-c", "-o"]).arg(&object), "")?;
                let asm = tools::text(compiler()?.args(["-S", "-o-"]), "")?;
                check(options, &name, &document, &forms(platform, &document, asm, &object)?, &mut tally);
            }
        }
    }
    let Tally { as_asm, as_listings, refused, failures } = tally;
    ensure!(failures.is_empty(), "{} cases fail\n{}", failures.len(), failures.join("\n"));
    Ok(format!("{as_asm} functions match as asm and {as_listings} as listings; {refused} unrelocated ones are refused"))
}

fn compiler(command: Result<Command>, flags: &str, source: &Path) -> Result<Command> {
    let mut command = command?;
    command.args(flags.split_whitespace()).arg("-ffreestanding").arg(source);
    Ok(command)
}

fn functions(document: &Document) -> Vec<String> {
    let names = document.outline().functions.into_iter().map(|function| function.name);
    names.filter(|name| MAIN.contains(&format!("{name}("))).collect()
}

/// The compiler's asm, then a listing with relocations, then the rest.
fn forms(platform: &Platform, document: &Document, asm: String, object: &Path) -> Result<Vec<Form>> {
    let dump = |tool: Result<Command>, flags: &[&str]| tools::text(tool?.args(flags).arg(object), "");
    // An object's attributes do not tell llvm-objdump of double precision beside MVE.
    let cpu = platform.clang.split(' ').filter(|flag| flag.starts_with("-mcpu=")).map(|flag| format!("-{flag}"));
    let llvm = |flags: &[&str]| tools::text(tools::llvm("llvm-objdump")?.args(cpu.clone()).args(flags).arg(object), "");
    let form = |name, text, shows_relocations| Form { name, text, shows_relocations };
    let mut forms = vec![
        form("asm", asm, true),
        form("llvm-objdump -drst", llvm(&["-drst"])?, true),
        form("llvm-objdump -S", llvm(&["-S", "--no-show-raw-insn"])?, false),
    ];
    if let Some(Gnu { system, machine, .. }) = platform.gnu {
        let gnu = |flags| dump(tools::gnu_for(system, "objdump"), &[flags, "-m", machine]);
        let mut commands = vec![format!("set architecture {machine}")];
        commands.extend(functions(document).iter().map(|name| format!("disassemble /r {name}")));
        let commands: Vec<&str> =
            commands.iter().flat_map(|command| ["-ex", command]).chain(["-nx", "-batch"]).collect();
        forms.extend([
            form("objdump -drst", gnu("-drst")?, true),
            form("objdump -S", gnu("-S")?, false),
            form("gdb", dump(tools::gnu("gdb"), &commands)?, false),
            form("binary view", binary_view(&gnu("-dz")?), false),
        ]);
    }
    if platform.name == "macos" {
        let commands = Vec::from_iter(functions(document).iter().map(|name| format!("disassemble -b -n {name}")));
        let commands = Vec::from_iter(commands.iter().flat_map(|command| ["-o", command]).chain(["-x", "-b"]));
        forms.push(form("lldb", dump(tools::llvm("lldb"), &commands)?, false));
    }
    Ok(forms)
}

/// What is copied from Compiler Explorer, which keeps addresses and encodings in the margin.
fn binary_view(listing: &str) -> String {
    let line = |line: &str| match line.split_once('<').and_then(|(_, rest)| rest.strip_suffix(">:")) {
        Some(name) => Some(format!("{name}:\n")),
        None => Some(format!(" {}\n", line.splitn(3, '\t').nth(2)?)),
    };
    listing.lines().filter_map(line).collect()
}

fn has_relocation(listing: &str, function: &str) -> bool {
    let body = ["", "_"].iter().find_map(|prefix| listing.split_once(&format!("<{prefix}{function}>:\n")));
    let body = body.and_then(|(_, rest)| rest.split(">:\n").next()).unwrap_or_default();
    body.contains(" R_A") || body.contains(" ARM64_RELOC_")
}

fn check(options: &Options, name: &str, document: &Document, forms: &[Form], tally: &mut Tally) {
    for (index, form) in forms.iter().enumerate() {
        let (asm, mut effort) = (AsmSource::Text(form.text.as_str().into()), CheckOptions::default());
        let inputs = options.count(if index == 0 { ASM_INPUTS } else { LISTING_INPUTS } as usize);
        (effort.inputs, effort.seed) = (Some(inputs as u32), options.seed);
        // A listing has the instructions of the asm, whose proof would only be made again.
        effort.proof_effort = if index == 0 { effort.proof_effort } else { 0 };
        for function in functions(document) {
            let spec = CaseSpec::new(&function, TargetChoice::Flags(String::new()), asm.clone());
            let report = document.case(&spec).check(&effort);
            let is_unrelocated = !form.shows_relocations && has_relocation(&forms[1].text, &function);
            match report.verdict {
                Verdict::Match if index == 0 => tally.as_asm += 1,
                Verdict::Match => tally.as_listings += 1,
                Verdict::Unsupported if is_unrelocated => tally.refused += 1,
                verdict => {
                    let why = report.message.map_or(report.reason, |it| format!("{} at {:?}", it.text, it.asm_line));
                    tally.failures.push(format!("{name}, {}: @{function}: {verdict} ({why})", form.name));
                }
            }
        }
    }
}
