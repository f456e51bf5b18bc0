//! What a snapshot or a report shows is so: whose step it is, what is junk, and what the run began with.

use lanestep_core::{CheckOptions, Command, Document, Edit, Preset, Verdict};

use crate::{case, debug, go};

#[test]
fn the_picture_is_of_the_wave_that_is_shown() {
    let ir = "define amdgpu_kernel void @k() {\n  ret void\n}";
    let case = case("gfx900", ir, "v_mov_b32 v1, 7\ns_barrier\nv_mov_b32 v2, 8\ns_endpgm");
    let grid = Edit::Grid { group_size: [128, 1, 1], groups: [1; 3] };
    let mut debugger = case.debug(&case.edit(&case.start(Preset::Readable), &grid).unwrap()).unwrap();
    let line = |debugger: &mut _, command| go(debugger, command).picture.map(|picture| picture.asm_line);
    assert_eq!(line(&mut debugger, Command::Step), Some(1));
    assert_eq!(line(&mut debugger, Command::Wave(1)), None);
    assert_eq!(line(&mut debugger, Command::Step), Some(1));
    assert_eq!(line(&mut debugger, Command::Wave(0)), Some(2));
}

#[test]
fn junk_operands_are_marked_in_the_picture() {
    let mut debugger = debug(&case("neon", "", "add r2, r0, r1"), &[("r0", "1"), ("r1", "")]);
    let rows = go(&mut debugger, Command::Step).picture.unwrap().rows;
    let junk: Vec<&str> = rows.iter().filter(|row| row.lanes[0].junk).map(|row| row.name.as_str()).collect();
    assert_eq!(junk, ["r1"]);
}

#[test]
fn run_stops_once_at_a_breakpoint_on_the_first_instruction() {
    let mut debugger = debug(&case("neon", "", "mov r0, #1\nmov r1, #2"), &[]);
    go(&mut debugger, Command::Breakpoints(vec![1]));
    let commands = [Command::Run, Command::Run, Command::Seek(0), Command::Run, Command::Run];
    assert_eq!(commands.map(|command| go(&mut debugger, command).step), [0, 2, 0, 0, 2]);
}

#[test]
fn memory_has_pages_and_remembers_its_start() {
    let ir = "define void @f(ptr %p) {\n  %v = load <600 x i8>, ptr %p, align 1\n  \
              %w = add <600 x i8> %v, splat (i8 1)\n  store <600 x i8> %w, ptr %p, align 1\n  ret void\n}";
    let asm = "mov r1, #600\n1: ldrb r2, [r0]\nadd r2, r2, #1\nstrb r2, [r0], #1\nsubs r1, r1, #1\nbne 1b\nbx lr";
    let mut debugger = debug(&case("neon", ir, asm), &[("p", "[5, 6]")]);
    let region = go(&mut debugger, Command::Run).memory.remove(0);
    assert_eq!((region.at_start[1], region.elements[1].value, region.omitted), (6, 7, 88));
    let region = go(&mut debugger, Command::MemoryPage { address: region.address, first: 512 }).memory.remove(0);
    assert_eq!((region.first, region.elements.len(), region.omitted), (512, 88, 0));
    assert_eq!(region.elements[87].value, (region.at_start[87] + 1) & 0xff);
}

#[test]
fn a_bug_report_holds_all_that_its_function_needs() {
    let ir = "%pair = type { i32, %inner }\n%inner = type { i32 }\n%unused = type { i8 }\n\
              @table = constant %pair {\n  i32 1, %inner { i32 2 } }\n@other = global i32 0\n\
              define i32 @f() #0 {\n  ; CHECK: x\n  %v = call i32 @\"get it\"()\n  ret i32 %v\n}\n\
              define i32 @\"get it\"() {\n  %v = load i32, ptr @table, !range !0\n  ret i32 %v\n}\n\
              define void @apart() #1 {\n  ret void\n}\n\
              attributes #0 = { nounwind }\nattributes #1 = { cold }\n!0 = !{i32 0, i32 9}\n";
    let wrong = "mov r0, #3\nbx lr";
    let whole = case("neon", ir, wrong);
    let report = whole.bug_report(&whole.check(&CheckOptions::default()), None);
    let excerpt = report.split("```llvm\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(Document::new(excerpt).outline().messages, []);
    assert_eq!(case("neon", excerpt, wrong).check(&CheckOptions::default()).verdict, Verdict::Mismatch);
    assert!(["%inner = type", "attributes #0", "!0 = "].iter().all(|part| excerpt.contains(part)), "{excerpt}");
    assert!(!["unused", "other", "apart", "cold", "CHECK"].iter().any(|part| excerpt.contains(part)), "{excerpt}");
}
