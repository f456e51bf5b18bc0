//! Ordinary functions, as clang and rustc emit them.

use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use lanestep_core::Document;

use super::{Platform, Tally, qemu};
use crate::{Options, tools};

const C_FUNCTIONS: &str = include_str!("sources/functions.c");
const C_MAIN: &str = include_str!("sources/main.c");
const RUST_FUNCTIONS: &str = include_str!("sources/functions.rs.in");
const INPUTS: u32 = 12;
/// Elsewhere the functions are assembled, and run on QEMU, but checked against their IR only from scale 2.
const ALWAYS_CHECKED: [&str; 5] = ["neon", "mve.fp", "aarch64", "gfx900", "gfx1100"];

fn clang(platform: &Platform) -> Result<Command> {
    let mut clang = tools::llvm("clang")?;
    clang.arg(format!("--target={}", platform.triple)).args(platform.clang.split(' '));
    clang.args(["-ffreestanding", "-nogpulib", "-xc", "-", "-o-"]);
    Ok(clang)
}

fn check_all(options: &Options, platform: &Platform, document: &Document, names: &[String], tally: &mut Tally) {
    for name in names.iter().filter(|_| options.scale >= 2.0 || ALWAYS_CHECKED.contains(&platform.name)) {
        match platform.check(document, name, options, INPUTS) {
            Ok(true) => tally.matched += 1,
            Ok(false) => tally.failures.push(format!("{}: @{name} is inconclusive", platform.name)),
            Err(error) => tally.failures.push(format!("{}: {error}", platform.name)),
        }
    }
}

/// The functions of the source's own, without the helpers that came with them.
fn exported(document: &Document, is_exported: impl Fn(&str) -> bool) -> Vec<String> {
    document.outline().functions.into_iter().map(|function| function.name).filter(|name| is_exported(name)).collect()
}

/// What `main` prints when LLVM compiles everything for the host.
fn expected_output() -> Result<&'static str> {
    static OUTPUT: OnceLock<Result<String>> = OnceLock::new();
    let run = || {
        let flags = ["-S", "-emit-llvm", "-xc", "-", "-o-"];
        let module = tools::text(tools::llvm("clang")?.args(flags), [C_FUNCTIONS, C_MAIN].concat())?;
        tools::text(tools::llvm("lli")?.arg("-"), module)
    };
    OUTPUT.get_or_init(run).as_deref().map_err(|error| anyhow!("{error:#}"))
}

pub fn from_c(options: &Options, platform: &Platform, tally: &mut Tally) -> Result<()> {
    let main = platform.runs_on_qemu().then(|| tools::bytes(clang(platform)?.arg("-c"), C_MAIN)).transpose()?;
    for level in ["-O0", "-O2"] {
        let ir = tools::text(clang(platform)?.args([level, "-g", "-S", "-emit-llvm"]), C_FUNCTIONS)?;
        let document = Document::new(&ir);
        let object = platform.build(&document, tally)?;
        let names = exported(&document, |name| C_MAIN.contains(&format!("{name}(")));
        check_all(options, platform, &document, &names, tally);
        if let Some(main) = &main {
            let output = |object: &[u8]| anyhow::Ok(String::from_utf8(qemu::run(platform, &[object, main])?)?);
            let expected = match platform.is_big_endian() {
                true => output(&tools::bytes(clang(platform)?.arg("-c"), C_FUNCTIONS)?)?,
                false => expected_output()?.to_owned(),
            };
            let found = output(&object)?;
            let difference = found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
            ensure!(found == expected, "{level}: our code and LLVM's print {difference:?}");
            tally.runs_on_qemu += found.lines().count();
        }
    }
    Ok(())
}

/// The IR is the host's, as people would paste it.
pub fn from_rust(options: &Options, platform: &Platform, tally: &mut Tally) -> Result<()> {
    static MODULES: OnceLock<Result<Vec<String>>> = OnceLock::new();
    let emit = |level| {
        let flags = ["--edition=2024", "--crate-type=lib", "--emit=llvm-ir", "-Cpanic=abort", level, "-", "-o-"];
        tools::text(Command::new("rustc").args(flags), RUST_FUNCTIONS)
    };
    let modules = MODULES.get_or_init(|| ["-Copt-level=0", "-Copt-level=2"].into_iter().map(emit).collect());
    // At -O0 functions pass pointers to their locals as flat ones, which gfx6 does not have.
    for ir in
        modules.as_ref().map_err(|error| anyhow!("{error:#}"))?.iter().skip(usize::from(platform.name == "gfx600"))
    {
        let document = Document::new(ir);
        platform.build(&document, tally)?;
        let names = exported(&document, |name| RUST_FUNCTIONS.contains(&format!("pub fn {name}(")));
        check_all(options, platform, &document, &names, tally);
    }
    Ok(())
}
