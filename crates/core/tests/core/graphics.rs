//! Images, interpolation and exports. Both sides share the stand-ins, so each right asm is held beside wrong ones.

use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Command, Document, TargetOption, Verdict, diff::Outcome};

use crate::strict_gpu::{assert_matches, assert_needs, check};
use crate::{case, debug, go};

const DIFFERS: &str = "the IR gives";
/// In s[0:7], s[8:15], s[16:19] and s[20:23].
const DESCRIPTORS: &str = "<8 x i32> inreg %r, <8 x i32> inreg %r2, <4 x i32> inreg %p, <4 x i32> inreg %p2";

/// A shader that returns what one call gives.
fn reading(result: &str, parameters: &str, call: &str) -> String {
    let body = format!("%v = call {result} @llvm.amdgcn.{call}\nret {result} %v");
    format!("define amdgpu_cs {result} @f({DESCRIPTORS}, {parameters}) {{\n{body}\n}}")
}

fn writing(parameters: &str, calls: &[&str]) -> String {
    let body: String = calls.iter().map(|call| format!("call void @llvm.amdgcn.{call}\n")).collect();
    format!("define amdgpu_cs void @f({DESCRIPTORS}, {parameters}) {{\n{body}ret void\n}}")
}

#[track_caller]
fn assert_caught(gpu: &str, ir: &str, right: &str, changes: &[(&str, &str)], said: &str) {
    changes.iter().for_each(|&change| assert_needs(gpu, ir, right, change, said));
}

const SAMPLE: &str = "image_sample_c_l v[0:1], [v0, v1, v2, v3], s[0:7], s[16:19] dmask:0x5 dim:SQ_RSRC_IMG_2D
    s_waitcnt vmcnt(0)";

fn sample(level: &str) -> String {
    let operands = format!("i32 5, float %z, float %s, float %t, float {level}, <8 x i32> %r, <4 x i32> %p");
    let call = format!("image.sample.c.l.2d.v2f32.f32({operands}, i1 false, i32 0, i32 0)");
    reading("<2 x float>", "float %z, float %s, float %t, float %l", &call)
}

#[test]
fn every_operand_of_a_sample_counts() {
    let changes = [
        ("v1, v2", "v2, v1"),
        ("[v0,", "[v3,"),
        ("0x5", "0x6"),
        ("IMG_2D", "IMG_1D_ARRAY"),
        ("s[0:7]", "s[8:15]"),
        ("s[16:19]", "s[20:23]"),
        ("_c_l ", "_c_cl "),
        ("_c_l ", "_c_lz "),
        ("2D", "2D unorm"),
        ("2D", "2D d16"),
        ("2D", "2D a16"),
    ];
    assert_caught("gfx1030", &sample("%l"), SAMPLE, &changes, DIFFERS);
    assert_needs("gfx1030", &sample("%l"), SAMPLE, ("vmcnt", "expcnt"), "`s_waitcnt vmcnt(0)` is missing");
    let asm = SAMPLE.replace("s_waitcnt vmcnt(0)", "s_wait_samplecnt 0");
    assert_needs("gfx1200", &sample("%l"), &asm, ("samplecnt", "loadcnt"), "`s_wait_samplecnt 0` is missing");
}

#[test]
fn a_level_of_zero_may_be_left_out() {
    let asm = SAMPLE.replace("_c_l ", "_c_lz ").replace(", v3]", "]");
    assert_needs("gfx1030", &sample("0.0"), &asm, ("_c_lz ", "_c "), DIFFERS);
}

#[test]
fn the_report_and_the_picture_say_that_it_is_a_stand_in() {
    let note = check("gfx1030", &sample("%l"), AsmSource::Text(SAMPLE.into())).stand_in.unwrap();
    assert_eq!((note.line, note.text.contains("stand-ins")), (Some(2), true));
    let snapshot = go(&mut debug(&case("gfx1030", &sample("%l"), SAMPLE), &[]), Command::Step);
    assert!(format!("{snapshot:?}").contains("stand-in(the depth"));
}

#[test]
fn before_gfx10_the_shape_shows_in_the_operands() {
    let call = "image.load.2darray.f32.i32(i32 2, i32 %s, i32 %t, i32 %u, <8 x i32> %r, i32 0, i32 1)";
    let ir = reading("float", "i32 %s, i32 %t, i32 %u", call);
    let asm = "image_load v0, v[0:2], s[0:7] dmask:0x2 unorm glc da\ns_waitcnt vmcnt(0)";
    assert_caught("gfx803", &ir, asm, &[(" da", ""), ("v[0:2]", "v[0:1]"), (" glc", "")], DIFFERS);
    assert_matches("gfx803", &ir, &asm.replace("v[0:2]", "v[0:3]"));
}

#[test]
fn halves_are_packed_as_the_gpu_wants() {
    let call = "image.load.2d.v2f16.i16(i32 3, i16 %s, i16 %t, <8 x i32> %r, i32 0, i32 0)";
    let ir = reading("<2 x half>", "i16 %s, i16 %t", call);
    let asm = "v_and_b32 v0, 0xffff, v0
        v_lshl_or_b32 v0, v1, 16, v0
        image_load v0, v0, s[0:7] dmask:0x3 unorm a16 d16
        s_waitcnt vmcnt(0)";
    assert_caught("gfx900", &ir, asm, &[("v_and_b32 v0, 0xffff, v0", ""), ("v1, 16", "v1, 15"), (" a16", "")], DIFFERS);

    let call = "image.store.1d.v2f16.i32(<2 x half> %v, i32 3, i32 %s, <8 x i32> %r, i32 0, i32 0)";
    let ir = writing("i32 %s, <2 x half> %v", &[call]);
    let asm = "v_lshrrev_b32 v2, 16, v1\nimage_store v[1:2], v0, s[0:7] dmask:0x3 unorm d16\ns_endpgm";
    assert_needs("gfx803", &ir, asm, ("v_lshrrev_b32 v2, 16, v1", ""), "for y in a store of x, y");
    assert_matches("gfx900", &ir, &asm.replace("v_lshrrev_b32 v2, 16, v1", ""));
}

#[test]
fn a_read_that_may_fail_needs_its_registers_cleared() {
    let call = "%v = call {float, i32} @llvm.amdgcn.image.load.1d(i32 1, i32 %s, <8 x i32> %r, i32 1, i32 0)";
    let ir = format!(
        "define amdgpu_gfx {{float, i32}} @f(<8 x i32> inreg %r, i32 %s) {{\n{call}\nret {{float, i32}} %v\n}}"
    );
    let asm = "v_mov_b32 v2, v0\nv_mov_b32 v0, 0\nv_mov_b32 v1, 0
        image_load v[0:1], v2, s[4:11] dmask:0x1 unorm tfe
        s_waitcnt vmcnt(0)
        s_setpc_b64 s[30:31]";
    assert_caught("gfx900", &ir, asm, &[("v_mov_b32 v0, 0", ""), ("v_mov_b32 v1, 0", ""), ("tfe", "lwe")], DIFFERS);
}

#[test]
fn writes_to_an_image_keep_their_place() {
    let body = "call void @llvm.amdgcn.image.store.1d(float %x, i32 1, i32 %s, <8 x i32> %r, i32 0, i32 0)
        %v = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %s, <8 x i32> %r, i32 0, i32 0)
        ret float %v";
    let ir = format!("define amdgpu_cs float @f({DESCRIPTORS}, i32 %s, float %x) {{\n{body}\n}}");
    let (store, load) = ("image_store v1, v0, s[0:7] dmask:0x1\n", "image_load v2, v0, s[0:7] dmask:0x1\n");
    let asm = format!("{store}{load}s_waitcnt 0\nv_mov_b32 v0, v2");
    assert_needs("gfx900", &ir, &asm, (&format!("{store}{load}"), &format!("{load}{store}")), DIFFERS);
    assert_needs("gfx900", &ir, &asm, (store, ""), "");
    assert_needs("gfx900", &ir, &asm, ("v1, v0, s[0:7]", "v1, v0, s[8:15]"), "a word of the descriptor");
    assert_needs("gfx900", &ir, &asm, ("0x1", "0x2"), "this is a store of y");
    assert_needs("gfx600", &ir, &asm, ("image_load", "v_mov_b32 v1, 0\nimage_load"), "expcnt(0)");
}

#[test]
fn an_image_atomic_is_of_the_right_kind() {
    let call = "%v = call i32 @llvm.amdgcn.image.atomic.cmpswap.1d(i32 %a, i32 %b, i32 %s, <8 x i32> %r, i32 0, i32 0)";
    let body = format!("{call}\n%f = bitcast i32 %v to float\nret float %f");
    let ir = format!("define amdgpu_cs float @f({DESCRIPTORS}, i32 %a, i32 %b, i32 %s) {{\n{body}\n}}");
    let asm = "image_atomic_cmpswap v[0:1], v2, s[0:7] dmask:0x3 unorm glc\ns_waitcnt vmcnt(0)";
    assert_needs("gfx900", &ir, asm, (" glc", ""), DIFFERS);
    assert_needs("gfx900", &ir, asm, ("cmpswap", "swap"), "an atomic swap");
    assert_needs("gfx900", &ir, asm, ("image", "v_swap_b32 v0, v1\nimage"), "data word 0");
}

#[test]
fn a_rays_halves_are_packed_by_generation() {
    let operands = "i32 %n, float %e, <3 x float> %o, <3 x half> %d, <3 x half> %i";
    let call = format!("%v = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray({operands}, <4 x i32> %r)");
    let body = format!("{call}\n%f = bitcast <4 x i32> %v to <4 x float>\nret <4 x float> %f");
    let ir = format!("define amdgpu_cs <4 x float> @f(<4 x i32> inreg %r, {operands}) {{\n{body}\n}}");
    let asm = "v_perm_b32 v6, v7, v6, 0x5040100
        v_alignbit_b32 v7, v8, v7, 16
        image_bvh_intersect_ray v[0:3], v[0:7], s[0:3] a16
        s_waitcnt vmcnt(0)";
    assert_needs("gfx1030", &ir, asm, ("v7, 16", "v7, 0"), DIFFERS);
    assert_eq!(check("gfx1100", &ir, AsmSource::Text(asm.into())).verdict, Verdict::Mismatch);
}

const COLOUR: &str = "exp mrt0 v0, v1, off, v1\n";
const DEPTH: &str = "exp mrtz v1, off, off, off done vm\n";
const POSITION: &str = "exp pos0 v0, off, off, off done\n";

fn exporting() -> String {
    let export = |head: &str, first: &str, flags: &str| {
        format!("exp.f32({head}, float {first}, float %b, float undef, float %b, {flags})")
    };
    let colour = export("i32 0, i32 11", "%a", "i1 false, i1 false");
    let depth = export("i32 8, i32 1", "%b", "i1 true, i1 true");
    writing("float %a, float %b", &[&colour, &depth, &export("i32 12, i32 1", "%a", "i1 true, i1 false")])
}

#[test]
fn exports_are_events() {
    let (ir, asm) = (exporting(), format!("{COLOUR}{DEPTH}{POSITION}s_endpgm"));
    let changes =
        [("mrt0", "mrt1"), (" done vm", " vm"), (" vm", ""), ("off, v1\n", "off, off\n"), ("v1, off", "v1, v1")];
    assert_caught("gfx900", &ir, &asm, &changes, "this is an export");
    assert_needs("gfx900", &ir, &asm, ("v0, v1", "v1, v0"), "for x in an export of x, y, w to mrt0");
    assert_needs(
        "gfx900",
        &ir,
        &asm,
        (POSITION, ""),
        "line 4 makes an export of x to pos0 (done), and the asm does not",
    );
    assert_needs("gfx900", &ir, &asm, (POSITION, &POSITION.repeat(2)), "which the IR does not make");
    assert_needs("gfx900", &ir, &asm, (&format!("{COLOUR}{DEPTH}"), &format!("{DEPTH}{COLOUR}")), "this is an export");
    assert_matches("gfx900", &ir, &format!("{POSITION}{COLOUR}{DEPTH}s_endpgm"));
    let reused = asm.replace("s_endpgm", "s_waitcnt expcnt(1)\nv_mov_b32 v1, 0\ns_endpgm");
    assert_needs("gfx900", &ir, &reused, ("expcnt(1)", "expcnt(2)"), "`s_waitcnt expcnt(1)` is missing");
}

#[test]
fn two_texts_differ_in_their_exports() {
    let document = Document::new("declare amdgpu_ps void @f(float, float)");
    let target = TargetOption::named("gfx900").unwrap().choice;
    let ended = |asm: &str| AsmSource::Text(format!("{asm}\ns_endpgm").into());
    let case = |asm: &str| document.case(&CaseSpec::new("f", target.clone(), ended(asm)));
    let outcome = |new: &str| case(COLOUR).compare(&case(new), &CheckOptions::default()).outcome;
    assert_eq!([outcome(COLOUR), outcome("exp mrt0 v1, v1, off, v1")], [Outcome::Same, Outcome::Different]);
}

fn interpolating(calls: &str) -> String {
    format!("define amdgpu_cs float @f(i32 inreg %m, float %i, float %j) {{\n{calls}\nret float %v\n}}")
}

#[test]
fn interpolation_takes_its_attribute_and_weights() {
    let ir = interpolating(
        "%h = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 2, i32 %m)
        %v = call float @llvm.amdgcn.interp.p2(float %h, float %j, i32 1, i32 2, i32 %m)",
    );
    let asm = "s_mov_b32 m0, s0\ns_nop 0
        v_interp_p1_f32_e32 v2, v0, attr2.y
        v_interp_p2_f32 v2, v1, attr2.y
        v_mov_b32 v0, v2";
    let changes = [("attr2.y", "attr2.z"), ("attr2.y", "attr1.y"), ("v2, v1", "v2, v0"), ("m0, s0", "m0, 0")];
    assert_caught("gfx900", &ir, asm, &changes, DIFFERS);
    assert_needs("gfx900", &ir, asm, ("s_nop 0", ""), "interpolation");
}

#[test]
fn a_parameter_is_waited_for() {
    let ir = interpolating(
        "%p = call float @llvm.amdgcn.lds.param.load(i32 0, i32 3, i32 %m)
        %v = call float @llvm.amdgcn.interp.inreg.p10.f16(float %p, float %i, float %p, i1 true)",
    );
    let asm = "s_mov_b32 m0, s0\nlds_param_load v2, attr3.x\nv_interp_p10_f16_f32 v0, v2.h, v0, v2.h wait_exp:0";
    assert_needs("gfx1100", &ir, asm, ("wait_exp:0", "wait_exp:1"), "expcnt(0)");
    assert_caught("gfx1100", &ir, asm, &[("v2.h", "v2.l"), (", v0,", ", -v0,")], DIFFERS);
}
