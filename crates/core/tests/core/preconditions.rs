//! Stated launches, and ranges and fixed values for arguments.

use lanestep_core::exercise::ExerciseSet;
use lanestep_core::{AsmSource, Case, CaseSpec, CheckOptions, Document, Preset, Report, TargetOption, Verdict};

use crate::argument;

fn assuming(target: &str, ir: &str, asm: AsmSource, preconditions: &str) -> Case {
    let spec = CaseSpec::new("f", TargetOption::named(target).unwrap().choice, asm);
    Document::new(ir).case(&spec.assuming(preconditions))
}

fn check(ir: &str, asm: &str, preconditions: &str) -> Report {
    assuming("neon", ir, AsmSource::Text(asm.into()), preconditions).check(&CheckOptions::default())
}

fn unary(ty: &str, body: &str) -> String {
    format!("define {ty} @f({ty} %x) {{\n  %y = {body}\n  ret {ty} %y\n}}")
}

/// Asm that is right on just the inputs of the first preconditions, and wrong on some of each of the others'.
#[test]
fn a_match_holds_inside_the_preconditions_and_not_one_value_further() {
    let rows: [(String, &str, &[&str], &[&str]); 7] = [
        (unary("i32", "sdiv i32 %x, 4"), "asr r0, r0, #2", &["x>=0", "x%4=0", "x=-8", "-1 < x"], &["x>=-1", "x%2=0"]),
        (unary("i32", "add i32 %x, 0"), "uxtb r0, r0", &["x=0..255", "0<=x<256"], &["x=0..256", "x<256", "x=-1..255"]),
        (unary("i32", "add i32 %x, 0"), "usat r0, #20, r0", &["x=1000..0xfffff"], &["x=1000..0x100000"]),
        (unary("i32", "lshr i32 %x, 31"), "mov r0, #1", &["x>=0x80000000", "x<0"], &["x=0x7fffffff..0xffffffff"]),
        (unary("i32", "udiv i32 %x, 1"), "cmp r0, #0\nmoveq r0, #1", &["x != 0"], &["x != 1"]),
        (unary("float", "fneg float %x"), "vabs.f32 s0, s0", &["x<0", "x=-2.5..-1"], &["x<=0", "x=-1..1", "x!=0"]),
        (
            unary("<4 x i32>", "ashr <4 x i32> %x, splat (i32 1)"),
            "vshr.u32 q0, q0, #1",
            &["x>=0", "x=<1, 2, 3, 4>"],
            &["x>=-1"],
        ),
    ];
    for (ir, asm, enough, too_weak) in rows {
        let asm = format!("{asm}\nbx lr");
        for preconditions in enough {
            let report = check(&ir, &asm, preconditions);
            assert_eq!(report.verdict, Verdict::Match, "{asm} where {preconditions}: {}", report.reason);
            let spelled_out = report.preconditions.join("; ");
            assert!(!spelled_out.is_empty());
            assert_eq!(check(&ir, &asm, &spelled_out).preconditions, report.preconditions);
        }
        for preconditions in too_weak.iter().chain(&[""]) {
            assert_eq!(check(&ir, &asm, preconditions).verdict, Verdict::Mismatch, "{asm} where {preconditions}");
        }
    }
}

#[test]
fn a_witness_is_shrunk_only_inside_them() {
    let report = check(&unary("i32", "add i32 %x, 1"), "bx lr", "x=1000..2000, x%7=3");
    let x: u32 = report.witness.unwrap().arguments[0].parse().unwrap();
    assert!((1000..=2000).contains(&x) && x % 7 == 3, "{x}");
}

#[test]
fn a_pointer_can_be_promised_to_be_aligned() {
    let ir = "define <4 x i32> @f(ptr %p) {\n  %x = load <4 x i32>, ptr %p, align 4\n  ret <4 x i32> %x\n}";
    let verdict = |preconditions| check(ir, "vld1.32 {q0}, [r0:128]\nbx lr", preconditions).verdict;
    assert_eq!(["p%16=0", "p%8=0", ""].map(verdict), [Verdict::Match, Verdict::Mismatch, Verdict::Mismatch]);
}

#[test]
fn one_that_names_nothing_or_cannot_hold_is_an_error_and_gives_no_verdict() {
    let ir = "define i8 @f(i8 range(i8 0, 10) %x, ptr nonnull %p, float %r) {\n  ret i8 %x\n}";
    for (preconditions, cause) in [
        ("y=1", "has only %x, %p, %r"),
        ("x", "is no precondition"),
        ("x=5..4", "no value"),
        ("x=1; x=2", "no value"),
        ("x=1..3; x%4=0", "no value"),
        ("x=3; x!=3", "no value"),
        ("x>255", "no value"),
        ("x=-1..200", "neither as signed nor as unsigned"),
        ("x=20..30", "attributes"),
        ("p=null", "attributes"),
        ("x=300", "not a value of type i8"),
        ("x=lane", "not one fixed value"),
        ("x%0=0", "remainder"),
        ("r<nan", "no bound"),
        ("p>0", "no range"),
        ("grid=64", "one thread"),
        ("grid=64x", "is no grid"),
    ] {
        let case = assuming("neon", ir, AsmSource::Text("bx lr".into()), preconditions);
        let error = case.preconditions().unwrap_err().text;
        assert!(error.contains(cause), "{preconditions}: {error}");
        assert_eq!(case.check(&CheckOptions::default()).verdict, Verdict::Unsupported);
    }
}

#[test]
fn presets_and_edits_stay_inside_them() {
    let case = assuming("gfx900", &unary("i32", "add i32 %x, 1"), AsmSource::Builtin, "x=100..200");
    for preset in [Preset::Readable, Preset::Edges(1), Preset::Random(1)] {
        case.accepts(&case.start(preset)).unwrap();
    }
    let error = case.edit(&case.start(Preset::Readable), &argument("x", "150 + lane")).unwrap_err();
    assert!(error.text.contains("100 <= %x <= 200"), "{error}");
}

const FILL: &str = "define amdgpu_kernel void @f(ptr addrspace(1) %out) \"amdgpu-flat-work-group-size\"=\"1,256\" {
      %item = call i32 @llvm.amdgcn.workitem.id.x()
      %group = call i32 @llvm.amdgcn.workgroup.id.x()
      %first = shl i32 %group, 8
      %at = add i32 %first, %item
      %p = getelementptr i32, ptr addrspace(1) %out, i32 %at
      store i32 %item, ptr addrspace(1) %p
      ret void
    }";

#[test]
fn a_stated_grid_is_the_only_launch_tried() {
    // It forgets the workgroup, and all but six bits of the id.
    let asm = "f:\ns_load_dwordx2 s[0:1], s[0:1], 0\nv_lshlrev_b32 v1, 2, v0\nv_and_b32 v0, 63, v0\n\
        s_waitcnt lgkmcnt(0)\nglobal_store_dword v1, v0, s[0:1]\ns_endpgm\n\
        .amdhsa_kernel f\n.amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel";
    let case = |grid| assuming("gfx900", FILL, AsmSource::Text(asm.into()), grid);
    assert_eq!(case("grid=64").check(&CheckOptions::default()).verdict, Verdict::Match);
    assert_eq!(case("grid=64").preconditions().unwrap(), ["grid = 64x1"]);
    for (grid, shape) in [("grid=65", ([65, 1, 1], [1; 3])), ("grid=8x2", ([8, 1, 1], [2, 1, 1]))] {
        let witness = case(grid).check(&CheckOptions::default()).witness.unwrap();
        case(grid).accepts(&witness).unwrap();
        assert_eq!(witness.grid.map(|grid| (grid.group_size, grid.groups)), Some(shape));
    }
    for (grid, cause) in [("grid=512", "1 to 256"), ("grid=256x1000", "16384"), ("grid=1x2000", "1024 waves")] {
        assert!(case(grid).preconditions().unwrap_err().text.contains(cause), "{grid}");
    }
}

#[test]
fn the_default_input_enters_a_loop_over_tiles() {
    for (tiles, tile) in [("udiv i32 %k, 16", 16), ("lshr i32 %k, 6", 64)] {
        let ir = format!(
            "define i32 @f(i32 %x, i32 %k) {{
            entry:
              %tiles = {tiles}
              br label %head
            head:
              %i = phi i32 [0, %entry], [%next, %body]
              %more = icmp ult i32 %i, %tiles
              br i1 %more, label %body, label %done
            body:
              %next = add i32 %i, 1
              br label %head
            done:
              %y = add i32 %i, %x
              ret i32 %y
            }}"
        );
        let arguments = assuming("neon", &ir, AsmSource::Builtin, "").start(Preset::Readable).arguments;
        assert_eq!(arguments, ["13".to_owned(), tile.to_string()]);
    }
}

#[test]
fn an_exercise_states_them_and_grades_inside_them() {
    let set = |assume: &str| {
        ExerciseSet::read(&format!(
            "# Set\n- lanestep-exercises: 1\n- id: set\n- version: 1\n## Quarter\n- id: q\n- kind: write\n\
             - target: neon\n- assume: {assume}\n```llvm\n{}\n```\n```asm solution\nasr r0, r0, #2\nbx lr\n```\n",
            unary("i32", "sdiv i32 %x, 4")
        ))
    };
    let exercise = &set("`x >= 0`").exercises[0];
    assert_eq!(exercise.rules(), ["You may assume `x >= 0`."]);
    let grade = exercise.grade("lsr r0, r0, #2\nbx lr", 0);
    assert!(grade.passed && grade.feedback.contains("where 0 <= %x"), "{}", grade.feedback);
    assert!(!exercise.grade("ubfx r0, r0, #2, #28\nbx lr", 0).passed);
    assert!(set("y >= 0").verify(0)[0].text.contains("names %y"));
}
