//! What clang and llvm-mc tell a text about its GPU.

use lanestep_machine::asm::expand::Dialect;
use lanestep_target::Target;

use crate::Gpu;

/// The macros and symbols that a text for this target starts with.
pub fn dialect(target: &Target) -> Dialect {
    let mut definitions = Vec::from(["__AMDGPU__ 1", "__AMDGCN__ 1", "__AMD__ 1", "__ELF__ 1"].map(str::to_owned));
    let mut symbols = Vec::new();
    if let Ok(gpu) = Gpu::new(target) {
        definitions.push(format!("__{}__ 1", gpu.name.replace('-', "_")));
        definitions.push(format!("__GFX{}__ 1", gpu.generation()));
        symbols.push((".amdgcn.gfx_generation_number", gpu.generation().into()));
        symbols.push((".option.machine_version_major", gpu.generation().into()));
        // The last two digits of a name such as gfx90a are its minor version and its stepping.
        let mut digits = gpu.name.chars().rev().map_while(|digit| digit.to_digit(16).map(i64::from));
        if let (true, Some(stepping), Some(minor)) =
            (gpu.name.starts_with("gfx") && !gpu.name.contains('-'), digits.next(), digits.next())
        {
            symbols.extend([(".amdgcn.gfx_generation_minor", minor), (".option.machine_version_minor", minor)]);
            symbols.push((".amdgcn.gfx_generation_stepping", stepping));
            symbols.push((".option.machine_version_stepping", stepping));
        }
    }
    Dialect::new(crate::ARCH, definitions, symbols, |_| false)
}
