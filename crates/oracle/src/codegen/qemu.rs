//! Links ARM objects with a small runtime, and runs them on QEMU.

use std::fs;

use anyhow::Result;

use super::Platform;
use crate::tools;

const RUNTIME: &str = include_str!("sources/runtime.c");

/// The program's standard output. One of the objects defines `main`.
pub fn run(platform: &Platform, objects: &[&[u8]]) -> Result<Vec<u8>> {
    // The runtime is built for the emulated CPU, whose instructions do what the platform needs routines for.
    let (model, cpu) = if platform.triple.starts_with("thumb") {
        ("cortex-m55", "-mcpu=cortex-m55")
    } else {
        ("max", "-march=armv8a")
    };
    let float_abi = if platform.triple.ends_with("hf") { "-mfloat-abi=hard" } else { "-mfloat-abi=softfp" };
    let flags = ["--target=arm-none-eabi", cpu, float_abi, "-O1", "-ffreestanding", "-c", "-xc", "-", "-o-"];
    let runtime = tools::bytes(tools::llvm("clang")?.args(flags), RUNTIME)?;

    let (folder, mut linker) = (tempfile::tempdir()?, tools::llvm("ld.lld")?);
    for (number, object) in objects.iter().chain([&&runtime[..]]).enumerate() {
        fs::write(folder.path().join(format!("{number}.o")), object)?;
        linker.arg(format!("{number}.o"));
    }
    tools::bytes(linker.current_dir(&folder).args(["-o", "program"]), "")?;
    tools::bytes(tools::qemu_arm()?.current_dir(&folder).args(["-cpu", model, "./program"]), "")
}
