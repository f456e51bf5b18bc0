//! Calling conventions that differ between LLVM's versions, and AMDGPU's variadic calls.

use lanestep_core::{Case, CheckOptions, Command, Verdict};

use crate::{case, debug, go};

fn function(gpu: &str, ir: &str, body: &str) -> Case {
    case(gpu, ir, &format!("s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\n{body}\ns_setpc_b64 s[30:31]"))
}

#[test]
fn asm_may_follow_any_versions_convention_but_only_one() {
    let flip = "define <2 x i16> @f(<2 x i16> %a) {\n  %r = xor <2 x i16> %a, <i16 1, i16 2>\n  ret <2 x i16> %r\n}";
    let negate = "define half @f(half %h) {\n  %r = fneg half %h\n  ret half %r\n}";
    let both = "define half @f(<2 x half> %v) {\n  %r = extractelement <2 x half> %v, i32 1\n  ret half %r\n}";
    let bits = "define i16 @f(<2 x i16> %v, half %h) {\n  %r = bitcast half %h to i16\n  ret i16 %r\n}";
    let inreg = "define i32 @f(i32 inreg %x) {\n  ret i32 %x\n}";
    for (gpu, ir, body, expected) in [
        ("gfx700", flip, "v_xor_b32 v0, 1, v0\nv_xor_b32 v1, 2, v1", Some("LLVM 22")),
        ("gfx700", flip, "v_xor_b32 v0, 0x20001, v0", Some("LLVM 23")),
        ("gfx600", negate, "v_xor_b32 v0, 0x80000000, v0", Some("LLVM 22")),
        ("gfx600", negate, "v_xor_b32 v0, 0x8000, v0", Some("LLVM 23")),
        ("gfx700", both, "v_lshrrev_b32 v0, 16, v0", Some("LLVM 23")),
        ("gfx700", bits, "v_mov_b32 v0, v1", Some("LLVM 23")),
        ("gfx900", inreg, "v_mov_b32 v0, s16", Some("LLVM 22")),
        ("gfx900", inreg, "", Some("LLVM 17")),
        // One version's argument with another's result.
        ("gfx700", flip, "v_xor_b32 v0, 0x20001, v0\nv_lshrrev_b32 v1, 16, v0\nv_and_b32 v0, 0xffff, v0", None),
        ("gfx700", flip, "v_xor_b32 v0, 0x10002, v0", None),
        ("gfx803", negate, "v_xor_b32 v0, 0x80000000, v0", None),
    ] {
        let case = function(gpu, ir, body);
        let report = case.check(&CheckOptions::default());
        match expected {
            Some(_) => assert_eq!((report.verdict, report.convention.as_deref()), (Verdict::Match, expected), "{body}"),
            None => assert_eq!(report.verdict, Verdict::Mismatch, "{body}"),
        }
        let mut debugger = report.witness.map_or_else(|| debug(&case, &[]), |witness| case.debug(&witness).unwrap());
        assert_eq!(go(&mut debugger, Command::Run).agrees, Some(expected.is_some()), "{body}");
    }
}

#[test]
fn where_all_versions_agree_none_is_named() {
    let report = function("gfx700", "define i16 @f(i16 %x) {\n  ret i16 %x\n}", "").check(&CheckOptions::default());
    assert_eq!((report.verdict, report.convention), (Verdict::Match, None));
}

#[test]
fn unnamed_arguments_go_in_a_buffer_at_multiples_of_four() {
    let ir = "define void @f() {\n  call void (i32, ...) @note(i32 7, i16 3, i64 5)\n  ret void\n}\n\
              declare void @note(i32, ...)";
    let verdict = |offset: u32, list: &str| {
        let asm = format!(
            "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\ns_mov_b64 s[18:19], exec\ns_mov_b64 exec, -1\n\
             buffer_store_dword v40, off, s[0:3], s32 offset:32\ns_mov_b64 exec, s[18:19]\n\
             v_writelane_b32 v40, s30, 0\nv_writelane_b32 v40, s31, 1\n\
             v_mov_b32 v3, 3\nbuffer_store_short v3, off, s[0:3], s32\n\
             v_mov_b32 v4, 5\nbuffer_store_dword v4, off, s[0:3], s32 offset:{offset}\n\
             v_mov_b32 v5, 0\nbuffer_store_dword v5, off, s[0:3], s32 offset:{}\n\
             v_mov_b32 v0, 7\n{list}\ns_addk_i32 s32, 0x1000\n\
             s_getpc_b64 s[18:19]\ns_add_u32 s18, s18, note@rel32@lo+4\ns_addc_u32 s19, s19, note@rel32@hi+12\n\
             s_swappc_b64 s[30:31], s[18:19]\ns_addk_i32 s32, 0xf000\n\
             v_readlane_b32 s30, v40, 0\nv_readlane_b32 s31, v40, 1\ns_mov_b64 s[18:19], exec\ns_mov_b64 exec, -1\n\
             buffer_load_dword v40, off, s[0:3], s32 offset:32\ns_mov_b64 exec, s[18:19]\ns_waitcnt vmcnt(0)\n\
             s_setpc_b64 s[30:31]",
            offset + 4
        );
        let report = case("gfx900", ir, &asm).check(&CheckOptions::default());
        (report.verdict, report.reason)
    };
    let list = "s_mov_b64 s[16:17], src_private_base\nv_lshrrev_b32_e64 v1, 6, s32\nv_mov_b32 v2, s17";
    assert_eq!(verdict(4, list), (Verdict::Match, String::new()));
    assert_eq!(verdict(8, list).0, Verdict::Mismatch);
    assert_eq!(verdict(4, "v_mov_b32 v1, 3\nv_mov_b32 v2, 5\nv_mov_b32 v3, 0").0, Verdict::Mismatch);
}

#[test]
fn a_variadic_function_finds_its_unnamed_arguments_through_one_more_argument() {
    let ir = "define i32 @f(i32 %n, ...) {\n  %slot = alloca ptr, addrspace(5)\n\
              %list = addrspacecast ptr addrspace(5) %slot to ptr\n  call void @llvm.va_start.p0(ptr %list)\n\
              %first = va_arg ptr %list, i32\n  %second = va_arg ptr %list, i64\n\
              %r = trunc i64 %second to i32\n  ret i32 %r\n}";
    for (offset, verdict) in [(4, Verdict::Match), (8, Verdict::Mismatch)] {
        let load = format!("flat_load_dword v0, v[1:2] offset:{offset}\ns_waitcnt vmcnt(0) lgkmcnt(0)");
        assert_eq!(function("gfx900", ir, &load).check(&CheckOptions::default()).verdict, verdict);
    }
}
