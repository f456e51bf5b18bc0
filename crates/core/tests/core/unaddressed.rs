//! Volatile accesses through `undef` and `poison`, and accesses at null.

use lanestep_core::{AsmSource, Severity, Verdict};

use crate::strict_gpu::{assert_needs, check};

const KEEP_SUM: &str = "define void @f(i32 %a, i32 %b) {
    %sum = add i32 %a, %b
    store volatile i32 %sum, ptr addrspace(1) poison
    store volatile i32 %b, ptr addrspace(1) undef
    ret void
}";

const KEEP_SUM_ASM: &str = "v_add_u32 v0, v0, v1
    global_store_dword v[0:1], v0, off
    global_store_dword v[0:1], v1, off
    s_setpc_b64 s[30:31]";

#[test]
fn the_values_stored_are_compared_in_order() {
    let needs = |change, said| assert_needs("gfx906", KEEP_SUM, KEEP_SUM_ASM, change, said);
    needs(("v_add", "v_sub"), "what is stored to undef");
    needs(("global_store_dword v[0:1], v1, off", ""), "the volatile store of line 4");
    needs(("global_store_dword v[0:1], v1", "global_store_short v[0:1], v1"), "the volatile store of line 4");
    needs(("v0, off", "v1, off"), "what is stored to undef");
    needs(("s_setpc", "global_store_dword v[0:1], v1, off\ns_setpc"), "");
}

#[test]
fn the_report_says_that_addresses_were_not_compared() {
    let report = check("gfx906", KEEP_SUM, AsmSource::Text(KEEP_SUM_ASM.into()));
    let [note] = &report.warnings[..] else { panic!("{:?}", report.warnings) };
    assert_eq!((note.severity, note.line), (Severity::Note, Some(3)));
    assert!(note.text.contains("whatever the address"));
}

#[test]
fn plain_stores_can_match_but_no_asm_is_wrong_for_them() {
    let plain = |asm: &str| check("gfx906", &KEEP_SUM.replace("volatile ", ""), AsmSource::Text(asm.into()));
    let report = plain(KEEP_SUM_ASM);
    assert_eq!((report.verdict, report.proved), (Verdict::Match, false));
    assert!(report.warnings.iter().any(|note| note.text.contains("any asm is allowed")));
    // The first is right on many inputs.
    for (from, to) in [("v_add_u32", "v_or_b32"), ("global_store_dword v[0:1], v1, off", "")] {
        assert_eq!(plain(&KEEP_SUM_ASM.replace(from, to)).verdict, Verdict::Inconclusive, "{from}");
    }
}

#[test]
fn the_address_may_be_one_that_the_function_really_uses() {
    let ir = "define void @f(ptr addrspace(1) %p) {
        %made = load volatile i32, ptr addrspace(1) undef
        %old = load i32, ptr addrspace(1) %p
        %new = sub i32 %old, %made
        store i32 %new, ptr addrspace(1) %p
        store volatile i32 %old, ptr addrspace(1) undef
        ret void
    }";
    let asm = "global_load_dword v2, v[0:1], off glc
        global_load_dword v3, v[0:1], off
        s_waitcnt vmcnt(0)
        v_sub_u32 v2, v3, v2
        global_store_dword v[0:1], v2, off
        global_store_dword v[0:1], v3, off
        s_setpc_b64 s[30:31]";
    assert_needs("gfx906", ir, asm, ("v_sub", "v_add"), "");
    assert_needs("gfx906", ir, asm, ("global_store_dword v[0:1], v2, off", ""), "");
}

#[test]
fn a_store_may_be_split_and_its_descriptor_may_be_junk() {
    let ir = "define void @f(<6 x i32> %v) {\nstore volatile <6 x i32> %v, ptr addrspace(1) poison\nret void\n}";
    let asm = "buffer_store_dwordx2 v[4:5], off, s[4:7], 0
        buffer_store_dwordx4 v[0:3], off, s[4:7], 0
        s_setpc_b64 s[30:31]";
    assert_needs("gfx906", ir, asm, ("v[4:5]", "v[2:3]"), "volatile store");
}

#[test]
fn one_piece_may_stand_for_those_that_are_equal() {
    let ir = "define void @f(<8 x i32> %v) {
        %made = load volatile <8 x i32>, ptr addrspace(1) poison
        store volatile <8 x i32> %made, ptr addrspace(1) poison
        store volatile <8 x i32> %v, ptr addrspace(1) poison
        ret void
    }";
    let asm = "global_load_dwordx4 v[8:11], v[0:1], off glc
        s_waitcnt vmcnt(0)
        global_store_dwordx4 v[0:1], v[8:11], off
        global_store_dwordx4 v[0:1], v[4:7], off
        global_store_dwordx4 v[0:1], v[0:3], off
        s_setpc_b64 s[30:31]";
    assert_needs("gfx906", ir, asm, ("global_store_dwordx4 v[0:1], v[0:3], off", ""), "");
}

#[test]
fn arm_has_them_too() {
    let ir = "define void @f(i32 %a) {
        %made = load volatile i32, ptr undef
        %r = sub i32 %made, %a
        store volatile i32 %r, ptr poison
        ret void
    }";
    assert_needs("neon", ir, "ldr r1, [r0]\nsub r0, r1, r0\nstr r0, [r0]\nbx lr", ("sub", "rsb"), "undef");
}

#[test]
fn null_is_an_address_in_global_memory() {
    let ir = "define void @f(i32 %a) {\nstore i32 %a, ptr addrspace(1) null\nret void\n}";
    let asm = "v_mov_b32 v1, 0\nv_mov_b32 v2, 0\nglobal_store_dword v[1:2], v0, off\ns_setpc_b64 s[30:31]";
    assert_needs("gfx906", ir, asm, ("v1, 0", "v1, 4"), "which the IR leaves alone");
}

#[test]
fn a_proof_does_not_take_a_store_to_null_for_undefined() {
    let ir = "define void @f(i32 %a) {
        %scrambled = mul i32 %a, 77777
        %is_rare = icmp eq i32 %scrambled, 305419897
        br i1 %is_rare, label %rare, label %end
    rare:
        store i32 %a, ptr addrspace(1) null
        br label %end
    end:
        ret void
    }";
    assert!(!check("gfx906", ir, AsmSource::Text("s_setpc_b64 s[30:31]".into())).proved);
}
