//! Makes the engine's files from the linker's output: the whole of it for the npm package, and its parts for the page.

use crate::site::{self, Profile};
use crate::split::{self, Module};
use crate::tools::{self, run};
use anyhow::Result;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

/// The page never fetches this one.
pub const WHOLE: &str = "engine.wasm";

/// wasm-opt's arguments. The split knows a function's data and its part by its name, so each keeps its own code.
pub const OPTIMISATION: &[&str] = &[
    "-Os",
    "--debuginfo",
    "--skip-pass=inlining-optimizing",
    "--skip-pass=duplicate-function-elimination",
    "--skip-pass=merge-similar-functions",
];

pub const REHEARSAL: &str = "web/ts/rehearse.ts";

/// The linker's output without its relocations, which would be wrong once wasm-bindgen had been at it.
pub fn for_binding(linked: &[u8]) -> Result<Vec<u8>> {
    let is_the_linkers = |name: &str| name == "linking" || name.starts_with("reloc.");
    let module = Module::read(linked)?.edit();
    Ok(module.without(|section| section.custom.is_some_and(|(name, _)| is_the_linkers(name))).finish())
}

fn folder(profile: Profile) -> PathBuf {
    profile.bindings().join("engine-files")
}

/// `gallery` is the examples, as JSON.
pub fn make(profile: Profile, linked: &[u8], gallery: &str) -> Result<()> {
    let bound = fs::read(profile.bindings().join("engine_bg.wasm"))?;
    let mut engine = Module::read(&bound)?;
    if profile == Profile::Release {
        engine.sections.retain(|section| section.custom.is_none());
    }
    let parts = split::split(&Module::read(linked)?, &engine, |probed| rehearse(profile, &probed, gallery))?;

    let folder = tools::empty_folder(folder(profile))?;
    fs::write(folder.join(WHOLE), engine.edit().finish())?;
    // A part fits only the others of its build, so a cache must never take one for another's.
    let build = BuildHasherDefault::<DefaultHasher>::default().hash_one(&parts);
    for (index, (name, bytes)) in parts.iter().enumerate() {
        fs::write(folder.join(format!("engine-{index:02}-{name}-{:08x}.wasm", build as u32)), bytes)?;
    }
    Ok(())
}

/// The parts in their order, and then the whole.
pub fn files(profile: Profile) -> Result<Vec<PathBuf>> {
    tools::entries(&folder(profile))
}

/// Plays a first visit on an engine, in Node, and gives its memory afterwards.
fn rehearse(profile: Profile, engine: &[u8], gallery: &str) -> Result<Vec<u8>> {
    let stage = tools::empty_folder(profile.bindings().join("stage"))?;
    fs::write(stage.join("engine.wasm"), engine)?;
    fs::write(stage.join("examples.json"), gallery)?;
    fs::copy(profile.bindings().join("rehearsal_bg.wasm"), stage.join("rehearsal.wasm"))?;
    let mut esbuild = site::esbuild(profile)?;
    esbuild.args(["--platform=node", "--format=esm", "--out-extension:.js=.mjs", REHEARSAL]);
    run(esbuild.arg(format!("--outdir={}", stage.display())))?;
    run(tools::node()?.arg("rehearse.mjs").current_dir(&stage))?;
    Ok(fs::read(stage.join("memory"))?)
}
