//! Buffer intrinsics and pointers. Each right asm is held beside the same asm made wrong.

use lanestep_core::{AsmSource, Command, Verdict};

use crate::strict_gpu::{assert_matches, assert_needs, check};
use crate::{case, debug, go, lanes};

const DIFFERS: &str = "the IR gives";

fn shader(result: &str, parameters: &str, body: &str) -> String {
    format!("define amdgpu_ps {result} @f({parameters}) {{\n{body}\n}}")
}

fn struct_load(policy: i32) -> String {
    let call = "call float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32> %r, i32 %i, i32 %at, i32 %s";
    let body = format!("%at = add i32 %o, 8\n%v = {call}, i32 {policy})\nret float %v");
    shader("float", "<4 x i32> inreg %r, <4 x i32> inreg %other, i32 inreg %s, i32 %i, i32 %o", &body)
}

const STRUCT_LOAD: &str = "buffer_load_dword v0, v[0:1], s[0:3], s8 idxen offen offset:8\ns_waitcnt vmcnt(0)";

#[test]
fn every_part_of_an_address_counts() {
    for gpu in ["gfx803", "gfx900", "gfx1030"] {
        let wrong = [("offset:8", "offset:4"), ("s8 ", "0 "), ("s[0:3]", "s[4:7]"), ("idxen offen", "idxen")];
        for (from, to) in wrong {
            let asm = STRUCT_LOAD.replace(from, to).replace("v[0:1]", if to == "idxen" { "v0" } else { "v[0:1]" });
            assert_eq!(check(gpu, &struct_load(0), AsmSource::Text(asm.into())).verdict, Verdict::Mismatch, "{to}");
        }
        assert_needs(gpu, &struct_load(0), STRUCT_LOAD, ("vmcnt", "lgkmcnt"), "`s_waitcnt vmcnt(0)` is missing");
    }
}

#[test]
fn a_cache_policy_is_kept() {
    let with = |modifiers: &str| STRUCT_LOAD.replace("offset:8", &format!("offset:8 {modifiers}"));
    assert_needs("gfx900", &struct_load(1), &with("glc"), ("glc", "slc"), "needs `glc`");
    assert_needs("gfx1030", &struct_load(i32::MIN), &with("glc dlc"), (" dlc", ""), "needs `glc dlc`");
    assert_needs("gfx942", &struct_load(i32::MIN), &with("sc0 sc1"), ("sc0 ", ""), "needs `sc0 sc1`");
    assert_matches("gfx900", &struct_load(2), STRUCT_LOAD);
}

const MADE: &str = "define amdgpu_ps float @f(ptr addrspace(1) inreg %p, i32 inreg %n, i32 %o) {
    %size = zext i32 %n to i64
    %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 %size, i32 159744)
    %v = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
    ret float %v
}";
const MADE_ASM: &str = "s_and_b32 s1, s1, 0xffff
    s_mov_b32 s3, 0x27000
    buffer_load_dword v0, v0, s[0:3], 0 offen
    s_waitcnt vmcnt(0)";

#[test]
fn a_range_check_cannot_be_dropped() {
    assert_needs("gfx942", MADE, MADE_ASM, ("s_mov_b32 s3", "s_mov_b32 s2, -1\ns_mov_b32 s3"), "");
    let arguments = [("o", "4*lane"), ("n", "8"), ("p", "[float 1.0, 2.0, 3.0, 4.0]")];
    let snapshot = go(&mut debug(&case("gfx942", MADE, MADE_ASM), &arguments), Command::Run);
    assert_eq!(lanes(&snapshot, "v0")[..3], [1.0f32, 2.0, 0.0].map(|value| u64::from(value.to_bits())));
}

#[test]
fn an_atomic_is_one_access_of_the_right_kind() {
    let body = "%x = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umax.i32(i32 %v, ptr addrspace(8) %r, i32 4, i32 0, \
                i32 0)\nret void";
    let (ir, atomic) = (shader("void", "ptr addrspace(8) inreg %r, i32 %v", body), "buffer_atomic_umax");
    let asm = "buffer_atomic_umax v0, off, s[0:3], 0 offset:4\ns_endpgm";
    assert_needs("gfx900", &ir, asm, ("umax", "smax"), DIFFERS);
    let split = "buffer_load_dword v1, off, s[0:3], 0 offset:4\ns_waitcnt 0\nv_max_u32 v0, v0, v1\nbuffer_store_dword";
    assert_needs("gfx900", &ir, asm, (atomic, split), "");
}

#[test]
fn a_descriptor_in_memory_is_a_valid_one() {
    let body = "%r = load <4 x i32>, ptr addrspace(4) %table
        %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %r, i32 20, i32 0)
        ret float %v";
    let ir = shader("float", "ptr addrspace(4) inreg %table", body);
    let asm = "s_load_dwordx4 s[0:3], s[0:1], 0\ns_waitcnt 0
        s_buffer_load_dword s0, s[0:3], 20\ns_waitcnt 0\nv_mov_b32 v0, s0";
    assert_needs("gfx900", &ir, asm, ("], 20", "], 24"), DIFFERS);
    assert_eq!(check("gfx900", &ir, AsmSource::Text(asm.into())).inputs_dropped, 0);
}

#[test]
fn formats_and_channels_count() {
    let body = "call void @llvm.amdgcn.raw.tbuffer.store.v2f16(<2 x half> %v, <4 x i32> %r, i32 %o, i32 0, i32 19, \
                i32 0)\nret void";
    let ir = shader("void", "<4 x i32> inreg %r, <2 x half> %v, i32 %o", body);
    let asm = "tbuffer_store_format_d16_xy v0, v1, s[0:3], 0 format:[BUF_DATA_FORMAT_8_8,BUF_NUM_FORMAT_SNORM] offen";
    assert_needs("gfx900", &ir, asm, ("SNORM", "UNORM"), DIFFERS);
    assert_needs("gfx900", &ir, asm, ("d16_xy", "d16_x"), DIFFERS);
    // gfx803 wants each half in a register of its own.
    let apart = format!("v_mov_b32 v2, v0\nv_lshrrev_b32 v3, 16, v0\n{}", asm.replace("v0,", "v[2:3],"));
    assert_needs("gfx803", &ir, &apart, ("v3, 16", "v3, 0"), DIFFERS);

    let body = "%v = call <2 x float> @llvm.amdgcn.raw.buffer.load.format.v2f32(<4 x i32> %r, i32 %o, i32 0, i32 0)
        ret <2 x float> %v";
    let ir = shader("<2 x float>", "<4 x i32> inreg %r, i32 %o", body);
    let asm = "buffer_load_format_xy v[0:1], v0, s[0:3], 0 offen\ns_waitcnt vmcnt(0)";
    assert_needs("gfx1030", &ir, asm, ("format_xy", "dwordx2"), "");
}

#[test]
fn a_fat_pointer_is_a_descriptor_and_an_offset() {
    let body =
        "%q = getelementptr float, ptr addrspace(7) %p, i32 %i\n%v = load float, ptr addrspace(7) %q\nret float %v";
    let ir = shader("float", "ptr addrspace(7) inreg %p, i32 %i", body);
    let asm = "v_lshl_add_u32 v0, v0, 2, s4\nbuffer_load_dword v0, v0, s[0:3], 0 offen\ns_waitcnt vmcnt(0)";
    assert_needs("gfx1030", &ir, asm, ("2, s4", "2, 0"), "");
}

#[test]
fn a_load_into_lds_fills_each_lanes_slot_and_is_waited_for() {
    let body = "call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %g, ptr addrspace(3) %l, i32 2, i32 8, i32 0)
        %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
        %own = getelementptr float, ptr addrspace(3) %l, i32 %lane
        %slot = getelementptr i8, ptr addrspace(3) %own, i32 8
        %v = load float, ptr addrspace(3) %slot
        ret float %v";
    let ir = shader("float", "ptr addrspace(3) inreg %l, ptr addrspace(1) %g", body);
    let asm = "s_mov_b32 m0, s0
        s_nop 0
        global_load_lds_ushort v[0:1], off offset:8
        v_mbcnt_lo_u32_b32 v0, -1, 0
        v_lshl_add_u32 v0, v0, 2, s0
        s_waitcnt vmcnt(0)
        ds_read_b32 v0, v0 offset:8
        s_waitcnt lgkmcnt(0)";
    assert_needs("gfx942", &ir, asm, ("s_waitcnt vmcnt(0)", ""), "may not have filled");
    assert_needs("gfx942", &ir, asm, ("s_nop 0", ""), "a load into LDS");
    assert_needs("gfx942", &ir, asm, ("ushort", "sshort"), DIFFERS);
    assert_needs("gfx942", &ir, asm, ("s_mov_b32 m0, s0", "s_add_u32 m0, s0, 4"), "which the IR leaves alone");
}
