//! Tests of how flags become targets.

use lanestep_target::TargetError;

fn target(flags: &str, module_triple: Option<&str>) -> Result<String, TargetError> {
    lanestep_isa::target_of_flags(&flags.split_whitespace().collect::<Vec<_>>(), module_triple)
        .map(|target| target.to_string())
}

#[test]
fn flags_are_read_as_llc_reads_them() {
    for (flags, module_triple, expected) in [
        ("-march=amdgcn --mcpu gfx900 -o - x.ll", None, "-mtriple=amdgcn -mcpu=gfx900"),
        ("-march=thumb", Some("armv7-none-eabi"), "-mtriple=thumb-none-eabi"),
        ("-mattr=neon,-fp16 -mattr=+vfp4", Some("armv7"), "-mtriple=armv7 -mattr=+neon,-fp16,+vfp4"),
        ("-mtriple=amdgpu9.00-amd-amdhsa", None, "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"),
        ("-march=arm64", Some("aarch64-arm-none-eabi"), "-mtriple=arm64-arm-none-eabi"),
        ("-mtriple=amdgpu9.0a", None, "-mtriple=amdgcn -mcpu=gfx90a"),
        ("-mtriple=amdgpu10.10 -global-isel", None, "-mtriple=amdgcn -mcpu=gfx1010 -global-isel"),
    ] {
        assert_eq!(target(flags, module_triple).as_deref(), Ok(expected));
    }
}

#[test]
fn other_architectures_are_refused_by_name() {
    assert_eq!(target("-mcpu=gfx900", None), Err(TargetError::NoTriple));
    for name in ["riscv64", "x86_64"] {
        assert_eq!(
            target(&format!("-mtriple={name}-none"), None),
            Err(TargetError::OtherArchitecture(name.to_owned(), vec!["ARM", "AArch64", "AMDGPU"]))
        );
    }
}

#[test]
fn every_preset_is_a_target_of_its_own_architecture() {
    for arch in lanestep_isa::ARCHITECTURES {
        for preset in arch.presets() {
            let target = lanestep_isa::target_of_flags(&Vec::from_iter(preset.flags.split(' ')), None).unwrap();
            assert_eq!((target.arch, lanestep_isa::of(&target).name()), (*arch, arch.name()));
        }
    }
}
