//! Asm that names its own target, and kernels that come with no IR.

use lanestep_core::view::Status;
use lanestep_core::{AsmSource, Case, CaseSpec, Command, Document, Preset, TargetChoice};

use crate::{debug, go};

const SMOOTH: &str = include_str!("../../../../examples/kernels/06-kernel-asm.s");

fn alone(text: &str, function: &str, preconditions: &str) -> Case {
    let spec = CaseSpec::new(function, TargetChoice::Flags(String::new()), AsmSource::Auto);
    Document::new(text).case(&spec.assuming(preconditions))
}

fn arguments(case: &Case) -> Vec<String> {
    let listed = case.describe(&case.start(Preset::Readable)).arguments;
    listed.iter().map(|argument| format!("{} {} = {}", argument.ty, argument.name, argument.text)).collect()
}

fn result(case: &Case, values: &[(&str, &str)], name: &str) -> Vec<String> {
    let end = go(&mut debug(case, values), Command::Run);
    assert_eq!((end.status, end.warnings), (Status::Finished, Vec::new()));
    end.results.into_iter().find(|row| row.name == name).unwrap_or_else(|| panic!("no {name}")).asm
}

/// A kernel that stores the word at `offset` of its arguments through the first, and a block of metadata.
fn storing(name: &str, offset: u32, metadata: &str) -> String {
    format!(
        ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n{name}:\ns_load_dwordx2 s[2:3], s[0:1], 0\n\
         s_load_dword s4, s[0:1], {offset}\nv_lshlrev_b32 v0, 2, v0\ns_waitcnt lgkmcnt(0)\nv_mov_b32 v1, s4\n\
         global_store_dword v0, v1, s[2:3]\ns_endpgm\n.amdhsa_kernel {name}\n\
         .amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel\n{metadata}\n"
    )
}

#[test]
fn the_target_comes_from_the_directives() {
    for (directives, flags) in [
        (".amdgcn_target \"amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-\"", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a"),
        (".amdgcn_target \"amdgcn-amd-amdhsa--gfx906+xnack\"", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx906"),
        (".hsa_code_object_isa 8,0,3,\"AMD\",\"AMDGPU\"", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx803"),
        (
            ".amdgcn_target \"amdgcn-amd-amdhsa--gfx1100\"\n.amdhsa_wavefront_size32 0",
            "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64",
        ),
        (".arch armv7-a\n.fpu neon", "-mtriple=armv7a-none-eabi -mattr=+neon"),
        ("\t.CPU cortex-m3 @ a comment\r\n.thumb", "-mtriple=thumb-none-eabi -mcpu=cortex-m3"),
        (".eabi_attribute 6, 10\n.eabi_attribute 7, 77\n.code 16", "-mtriple=thumbv7m-none-eabi"),
        (
            ".eabi_attribute 6, 21\n.eabi_attribute 48, 2\n.eabi_attribute 28, 1",
            "-mtriple=armv8.1m.main-none-eabihf -mattr=+mve.fp",
        ),
        (".syntax unified\n.thumb", "-mtriple=thumbv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
        (".text", ""),
    ] {
        let targets = Document::new(&format!("{directives}\nnop\n")).outline().targets;
        assert_eq!(targets.first().map(|target| target.llc_args.join(" ")).unwrap_or_default(), flags);
    }
}

#[test]
fn clangs_kernel_is_launched_as_its_metadata_says() {
    for text in [SMOOTH.to_owned(), format!("\u{feff}{}", SMOOTH.replace('\n', "\r\n"))] {
        let case = alone(&text, "", "");
        let expected = ["float* %out = 0x20100000", "float* %in = 0x20200000", "float %weight = 13.0", "uint %n = 32"];
        assert_eq!(arguments(&case), expected);
        let values = [("in", "[8, 0, 4, 2]"), ("weight", "0.25"), ("n", "2")];
        assert_eq!(result(&case, &values, "%out"), ["3.0", "1.5"]);
    }
    let sums = (0..96).map(|at| format!("{}.0", 3 * (at + 12)));
    assert_eq!(result(&alone(SMOOTH, "", "grid=32x3"), &[("weight", "1")], "%out"), Vec::from_iter(sums));
    assert!(alone(SMOOTH, "", "grid=64").preconditions().unwrap_err().text.contains("32,1,1"));
}

#[test]
fn with_no_metadata_the_arguments_are_what_the_kernel_loads() {
    let case = alone(SMOOTH.split("\t.amdgpu_metadata").next().unwrap(), "", "");
    let pointer = "ptr addrspace(1)";
    let expected = [
        format!("{pointer} %arg0 = 0x20100000"),
        format!("{pointer} %arg1 = 0x20200000"),
        "float %arg2 = 13.0".to_owned(),
        "i32 %arg3 = 32".to_owned(),
    ];
    assert_eq!(arguments(&case), expected);
    assert_eq!(result(&case, &[("arg2", "2"), ("arg3", "1")], "%arg0"), ["72.0"]);
}

#[test]
fn metadata_is_read_in_each_of_its_styles() {
    let in_brackets = ".amdgpu_metadata\n---\namdhsa.kernels:\n- .name: k\n  .symbol: 'k.kd' # ours\n  .args:\n\
        \x20 - { .name: !str y, .size: 8, .offset: 0, .value_kind: global_buffer }\n\
        \x20 - { .size: 4, .offset: 24,\n      .value_kind: hidden_block_count_x } ; the count\n...\n\
        .end_amdgpu_metadata";
    let version_2 = ".amd_amdgpu_hsa_metadata\nVersion: [ 1, 0 ]\nKernels:\n  - Name: k\n    Args:\n\
        \x20     - Name: y\n        Size: 8\n        Align: 8\n        ValueKind: GlobalBuffer\n\
        \x20     - Size: 1\n        Align: 1\n        ValueKind: ByValue\n\
        \x20     - Name: x\n        Size: 4\n        Align: 4\n        ValueKind: ByValue\n        ValueType: I32\n\
        .end_amd_amdgpu_hsa_metadata";
    assert_eq!(result(&alone(&storing("k", 24, in_brackets), "", "grid=2x5"), &[], "%y"), ["5", "5"]);
    assert_eq!(result(&alone(&storing("k", 12, version_2), "", "grid=2"), &[("x", "-7")], "%y"), ["-7", "-7"]);
}

#[test]
fn metadata_that_cannot_be_read_stops_the_kernel_at_its_line() {
    for (old, new, cause) in [
        (".offset:         16", ".offset:         soon", "no size or offset"),
        (".offset:         16", ".offset:         99999", "limit"),
        (".offset:         16", ".offset:         [16", "never closed"),
        ("        .offset:         16", "         .offset:         16", "fits under none"),
        (".offset:         16", &format!(".offset: {}{}", "[".repeat(99), "]".repeat(99)), "32 levels"),
    ] {
        let (text, line) = (SMOOTH.replace(old, new), SMOOTH.lines().position(|line| line.contains(old)).unwrap());
        let case = alone(&text, "", "");
        let error = case.debug(&case.start(Preset::Readable)).err().unwrap();
        assert!(error.text.contains(cause) && error.line.unwrap().abs_diff(line as u32 + 1) <= 1, "{error}");
    }
}

#[test]
fn each_kernel_of_a_file_has_its_own_launch() {
    let text = format!(
        ".type helper,@function\nhelper:\ns_setpc_b64 s[30:31]\n{}{}",
        storing("a", 8, ""),
        storing("b", 0, "")
    );
    let names = Vec::from_iter(Document::new(&text).outline().functions.into_iter().map(|function| function.name));
    assert_eq!(names, ["a", "b", "helper"]);
    assert_eq!(result(&alone(&text, "", "grid=1"), &[("arg1", "9")], "%arg0"), ["9"]);
    assert_eq!(result(&alone(&text, "b", "grid=1"), &[], "%arg0"), [0x2010_0000.to_string()]);
}

#[test]
fn a_size_that_is_sign_extended_into_an_address_still_enters_its_loop() {
    let text = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\nk:\ns_load_dwordx4 s[4:7], s[0:1], 0\n\
        s_waitcnt lgkmcnt(0)\ns_lshr_b32 s7, s6, 7\ns_cmp_eq_u32 s7, 0\ns_cbranch_scc1 2f\n\
        1: v_mul_lo_u32 v2, s6, v0\nv_add_u32 v2, s6, v2\nv_subrev_u32 v2, s6, v2\nv_ashrrev_i32 v3, 31, v2\n\
        v_lshl_add_u64 v[2:3], v[2:3], 2, s[4:5]\nglobal_store_dword v[2:3], v0, off\n\
        s_add_i32 s7, s7, -1\ns_cmp_lg_u32 s7, 0\ns_cbranch_scc1 1b\n2: s_endpgm\n\
        .amdhsa_kernel k\n.amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel";
    assert_eq!(arguments(&alone(text, "", ""))[1], "i32 %arg1 = 128");
}
