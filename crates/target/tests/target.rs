//! Tests of how flags become targets.

use lanestep_target::{Address, Grid, Space, Target, TargetError};

fn target(flags: &str, module_triple: Option<&str>) -> Result<String, TargetError> {
    Target::from_llc_args(&flags.split_whitespace().collect::<Vec<_>>(), module_triple).map(|target| target.to_string())
}

#[test]
fn flags_are_read_as_llc_reads_them() {
    for (flags, module_triple, expected) in [
        ("-march=amdgcn --mcpu gfx900 -o - x.ll", None, "-mtriple=amdgcn -mcpu=gfx900"),
        ("-march=thumb", Some("armv7-none-eabi"), "-mtriple=thumb-none-eabi"),
        ("-mattr=neon,-fp16 -mattr=+vfp4", Some("armv7"), "-mtriple=armv7 -mattr=+neon,-fp16,+vfp4"),
        ("-mtriple=amdgpu9.00-amd-amdhsa", None, "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"),
        ("-mtriple=amdgpu9.0a", None, "-mtriple=amdgcn -mcpu=gfx90a"),
        ("-mtriple=amdgpu10.10 -global-isel", None, "-mtriple=amdgcn -mcpu=gfx1010 -global-isel"),
    ] {
        assert_eq!(target(flags, module_triple).as_deref(), Ok(expected));
    }
}

#[test]
fn other_architectures_are_refused_by_name() {
    assert_eq!(target("-mcpu=gfx900", None), Err(TargetError::NoTriple));
    for name in ["arm64", "aarch64", "x86_64"] {
        assert_eq!(
            target(&format!("-mtriple={name}-none"), None),
            Err(TargetError::OtherArchitecture(name.to_owned()))
        );
    }
}

#[test]
fn each_workgroup_starts_a_new_wave() {
    let grid = Grid { group_size: [10, 4, 1], groups: [2, 1, 1], first_group: [5, 0, 0], ..Grid::wave(32) };
    assert_eq!((grid.wave_of(39), grid.lane_of(39), grid.local_id(39)), (1, 7, [9, 3, 0]));
    assert_eq!((grid.wave_of(40), grid.lane_of(40), grid.group_id(grid.group_of(40))), (2, 0, [6, 0, 0]));
    assert_eq!(grid.first_item_of_wave(3), 72);
}

#[test]
fn addresses_read_back() {
    for space in [Space::Global, Space::Local(2), Space::Private(63), Space::Region] {
        let address = Address::new(space, 0x4010);
        assert_eq!(address.to_string().parse(), Ok(address));
    }
}
