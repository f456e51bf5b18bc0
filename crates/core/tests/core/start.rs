use lanestep_core::{Command, Edit, Preset, StartState};

use crate::{argument, case, debug, go, lanes, state};

fn identity(target: &str, ty: &str) -> lanestep_core::Case {
    let asm = if target == "neon" { "bx lr" } else { "s_setpc_b64 s[30:31]" };
    case(target, &format!("define {ty} @f({ty} %x) {{\n  ret {ty} %x\n}}"), asm)
}

#[test]
fn arguments_are_read_as_people_type_them() {
    for (ty, text, expected) in [
        ("i32", "0xff", "255"),
        ("i32", " \u{2212}1 ", "-1"),
        ("i32", "1_000", "1000"),
        ("float", "1.5", "1.5"),
        ("float", "0x3fc00000", "1.5"),
        ("float", "0x3FF8000000000000", "1.5"),
        ("<4 x i16>", "<1, 2, 3, 0xffff>", "1 2 3 -1"),
        ("<4 x i16>", "<i16 1, i16 2, i16 3, i16 4>", "1 2 3 4"),
        ("<4 x i16>", "splat (i16 7)", "7 7 7 7"),
        ("<4 x i16>", "7", "7 7 7 7"),
        ("<4 x i16>", "10*lane - 1", "-1 9 19 29"),
    ] {
        assert_eq!(
            debug(&identity("neon", ty), &[("%x", text)]).snapshot().results[0].asm.join(" "),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_bad_argument_names_itself_and_the_cause() {
    let case = identity("neon", "<4 x i8>");
    for (text, cause) in [("300", "`300` is not a value of type i8"), ("<1, 2>", "4 values"), ("", "a value is needed")]
    {
        let error = case.edit(&case.start(Preset::Readable), &argument("x", text)).unwrap_err().text;
        assert!(error.starts_with("%x: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn each_lane_of_a_wave_has_its_own_argument() {
    let case = case("gfx1100", "define i32 @f(i32 %x) {\n  ret i32 %x\n}", "v_mov_b32 v1, v0\ns_setpc_b64 s[30:31]");
    let v0 = |text| lanes(&debug(&case, &[("x", text)]).snapshot(), "v0");
    assert_eq!(v0("lane"), Vec::from_iter(0..32));
    assert_eq!(v0("5; 6"), [5, 6].repeat(16));
}

#[test]
fn every_preset_is_stored_and_read_back_unchanged() {
    for ty in ["i1", "i64", "half", "<3 x float>", "double", "{ i8, <2 x i16> }"] {
        let case = identity("gfx900", ty);
        for preset in (0..8).flat_map(|seed| [Preset::Readable, Preset::Edges(seed), Preset::Random(seed)]) {
            let state = case.start(preset);
            assert_eq!(case.debug(&state).unwrap().snapshot().agrees, Some(true), "{state:?}");
        }
    }
}

const LOAD: &str = "define i16 @f(ptr %p, i32 %i) {\n  %q = getelementptr i16, ptr %p, i32 %i\n  \
    %x = load i16, ptr %q\n  ret i16 %x\n}";
const LOAD_ASM: &str = "add r0, r0, r1, lsl #1\nldrh r0, [r0]\nbx lr";

#[test]
fn memory_is_set_through_its_pointer_or_its_region() {
    let case = case("neon", LOAD, LOAD_ASM);
    let state = state(&case, &[("i", "2"), ("p", "[10, 20, -30]")]);
    let snapshot = case.debug(&state).unwrap().snapshot();
    assert_eq!((&*snapshot.memory[0].name, &*snapshot.results[0].asm[0]), ("%p + 4", "-30"));
    let region = &snapshot.memory[0];
    let edit = Edit::Memory { address: region.address.clone(), format: region.format, index: 0, text: "77".to_owned() };
    assert_eq!(case.debug(&case.edit(&state, &edit).unwrap()).unwrap().snapshot().results[0].ir, ["77"]);
}

#[test]
fn a_state_of_version_1_runs_as_it_always_has() {
    let state: StartState = serde_json::from_str(include_str!("start-state-v1.json")).unwrap();
    let run = |asm: &str| go(&mut case("neon", LOAD, asm).debug(&state).unwrap(), Command::Run);
    let end = run(LOAD_ASM);
    assert_eq!((&*end.results[0].asm[0], end.agrees), ("4660", Some(true)));
    // Junk is part of the format: a stored witness may depend on it.
    let end = run(&format!("ldr r2, [r0]\nmov r12, r3\n{LOAD_ASM}"));
    assert_eq!([lanes(&end, "r2"), lanes(&end, "r12")], [[3528100551], [4177630652]]);
}

#[test]
fn a_state_of_version_2_says_what_a_callee_returns_and_stores() {
    let state: StartState = serde_json::from_str(include_str!("start-state-v2.json")).unwrap();
    let ir = "define i32 @f(ptr %p) {
          %before = load i32, ptr %p
          %result = call i32 @g()
          %after = load i32, ptr %p
          %both = add i32 %before, %after
          %all = add i32 %both, %result
          ret i32 %all
        }
        declare i32 @g()";
    let asm = "push {r4-r6, lr}\nmov r4, r0\nldr r5, [r4]\nbl g\nldr r6, [r4]\nadd r0, r0, r5\nadd r0, r0, r6\n\
        mov r1, sp\npop {r4-r6, pc}";
    let end = go(&mut case("neon", ir, asm).debug(&state).unwrap(), Command::Run);
    assert_eq!((&*end.results[0].asm[0], end.agrees), ("115", Some(true)));
    assert_eq!([lanes(&end, "r4"), lanes(&end, "r1")], [[0xffff_ffff], [0x77ff_fe78]]);
}

#[test]
fn a_grid_past_the_limits_is_refused() {
    let case = case("gfx900", "define amdgpu_kernel void @k() {\n  ret void\n}", "s_endpgm");
    for (group_size, groups, cause) in
        [([2048, 1, 1], [1; 3], "1024"), ([64, 1, 1], [u32::MAX; 3], "16384"), ([0; 3], [1; 3], "no work-item")]
    {
        let error = case.edit(&case.start(Preset::Readable), &Edit::Grid { group_size, groups }).unwrap_err();
        assert!(error.text.contains(cause), "{error}");
    }
}
