//! Links ARM or AArch64 objects with a small runtime, and runs them on QEMU.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::Platform;
use crate::tools;

const RUNTIME: &str = include_str!("sources/runtime.c");
const AARCH64_RUNTIME: &str = include_str!("sources/runtime-aarch64.c");

/// The runtime's object, and the emulator.
fn environment(platform: &Platform) -> Result<(Vec<u8>, Command)> {
    let mut clang = tools::llvm("clang")?;
    clang.args(["-O1", "-ffreestanding", "-c", "-xc", "-", "-o-"]);
    if let Some(architecture) = platform.triple.strip_suffix("-linux-gnu") {
        let runtime = tools::bytes(clang.arg(format!("--target={}", platform.triple)), AARCH64_RUNTIME)?;
        return Ok((runtime, tools::qemu(architecture)?));
    }
    // The runtime is built for the emulated CPU, whose instructions do what the platform needs routines for.
    let (model, cpu) = if platform.triple.starts_with("thumb") {
        ("cortex-m55", "-mcpu=cortex-m55")
    } else {
        ("max", "-march=armv8a")
    };
    let float_abi = if platform.triple.ends_with("hf") { "-mfloat-abi=hard" } else { "-mfloat-abi=softfp" };
    let mut qemu = tools::qemu_arm()?;
    qemu.args(["-cpu", model]);
    Ok((tools::bytes(clang.args(["--target=arm-none-eabi", cpu, float_abi]), RUNTIME)?, qemu))
}

/// The program's standard output. One of the objects defines `main`.
pub fn run(platform: &Platform, objects: &[&[u8]]) -> Result<Vec<u8>> {
    let (runtime, mut qemu) = environment(platform)?;
    let (folder, mut linker) = (tempfile::tempdir()?, tools::llvm("ld.lld")?);
    for (number, object) in objects.iter().chain([&&runtime[..]]).enumerate() {
        fs::write(folder.path().join(format!("{number}.o")), object)?;
        linker.arg(format!("{number}.o"));
    }
    tools::bytes(linker.current_dir(&folder).args(["-o", "program"]), "")?;
    tools::bytes(qemu.current_dir(&folder).arg("./program"), "")
}
