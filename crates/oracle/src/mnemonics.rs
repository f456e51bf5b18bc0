//! No instruction that LLVM knows is unknown here: it is in a table, or else `unsupported` by its own name.
//!
//! No tool lists the mnemonics, so they are read from the assemblers' tables in LLVM's library.

use anyhow::{Context, Result, ensure};
use lanestep_machine::{Assembly, Problem};

use crate::{Options, tools};

/// A target, and one of its assembler's mnemonics by which to find the rest.
const TARGETS: [(&str, &str, &str); 3] = [
    ("armv8.6a-none-eabi", "", "vsmmla"),
    ("thumbv8.1m.main-none-eabi", "cortex-m55", "vsmmla"),
    // Only here are gfx1250's own matrix instructions known.
    ("amdgcn", "gfx1250", "v_add_nc_u64"),
];

/// A table is one C string, in which each name follows a byte with its length.
fn table<'a>(library: &'a [u8], member: &str) -> Option<Vec<&'a str>> {
    let entry = [&[member.len() as u8], member.as_bytes()].concat();
    let mut long_strings = library.split(|&byte| byte == 0).filter(|string| string.len() > 2000);
    let mut rest = long_strings.find(|string| string.windows(entry.len()).any(|window| window == entry))?;
    let mut names = Vec::new();
    while let [length, after @ ..] = rest {
        let name;
        (name, rest) = after.split_at_checked((*length).into())?;
        names.push(str::from_utf8(name).ok()?);
    }
    Some(names)
}

/// The one that `llvm-mc` loads. `llvm-config` finds it only if LLVM's headers are installed.
fn library() -> Result<Vec<u8>> {
    let loaded = tools::text(tools::llvm("llvm-mc")?.env("LD_TRACE_LOADED_OBJECTS", "1"), "")?;
    let is_llvm = |word: &&str| word.starts_with('/') && word.contains("libLLVM");
    let path = loaded.split_whitespace().find(is_llvm).context("llvm-mc does not load libLLVM")?;
    std::fs::read(path).with_context(|| format!("cannot read {path}"))
}

pub fn suite(_: &Options) -> Result<String> {
    let library = library()?;
    let (mut unknown, mut counts) = (Vec::new(), Vec::new());
    for (triple, cpu, member) in TARGETS {
        let target = lanestep_isa::target(triple, cpu, "").map_err(anyhow::Error::msg)?;
        let names = table(&library, member).with_context(|| format!("no table of mnemonics has {member}"))?;
        let assembly = Assembly::bare(target.clone(), &names.join("\n"));
        let program = lanestep_isa::of(&target).assemble(&assembly).map_err(|all| anyhow::anyhow!("{all:?}"))?;
        let problems = || (0..names.len()).filter_map(|index| program.problem(index));
        unknown
            .extend(problems().filter(|it| it.reason.starts_with("unknown")).map(|it| format!("{triple} {cpu}: {it}")));
        let left_out = problems().filter(|problem| problem.problem == Problem::Unsupported).count();
        counts.push(format!("{left_out} of {} on {triple} {cpu}", names.len()));
    }
    ensure!(unknown.is_empty(), "{} are not known:\n{}", unknown.len(), unknown.join("\n"));
    Ok(format!("all are known; unsupported by name are {}", counts.join(", ")))
}
