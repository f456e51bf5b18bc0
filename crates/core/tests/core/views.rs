use lanestep_core::{Case, Command, view::RegisterShape};

use crate::{case, debug, go, lanes, register};

fn reverse_and_add() -> Case {
    let ir = "\
define void @f(ptr %in, ptr %out) {
  %v = load <4 x i16>, ptr %in
  %flipped = shufflevector <4 x i16> %v, <4 x i16> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %half = ashr <4 x i16> %v, splat (i16 1)
  %sum = add <4 x i16> %flipped, %half
  store <4 x i16> %sum, ptr %out
  ret void
}";
    case("neon", ir, "vldr d16, [r0]\nvrev64.16 d17, d16\nvsra.s16 d17, d16, #1\nvstr d17, [r1]\nbx lr")
}

#[test]
fn a_shuffle_is_drawn_with_crossing_arrows() {
    let picture = go(&mut debug(&reverse_and_add(), &[]), Command::Seek(2)).picture.unwrap();
    let rows: Vec<_> = picture.rows.iter().map(|row| (&*row.name, row.is_destination, row.format.bits)).collect();
    assert_eq!(rows, [("d16", false, 16), ("d17", true, 16)]);
    assert_eq!(
        picture.arrows.iter().map(|arrow| (arrow.from.1, arrow.to.1)).collect::<Vec<_>>(),
        [(3, 0), (2, 1), (1, 2), (0, 3)]
    );
    assert_eq!(picture.sums[0].text, "d17[0] = d16[3] = 4");
}

#[test]
fn a_sum_has_the_lanes_real_values() {
    let picture = go(&mut debug(&reverse_and_add(), &[("in", "[-8, 2, 3, 4]")]), Command::Seek(3)).picture.unwrap();
    assert_eq!(picture.sums[0].text, "d17[0] = 4 + (-8 >> 1) = 0");
}

#[test]
fn registers_show_their_type_their_junk_and_the_ir_value_that_they_hold() {
    let case = reverse_and_add();
    let mut debugger = debug(&case, &[]);
    let loaded = go(&mut debugger, Command::Step);
    assert_eq!(lanes(&loaded, "d16"), [1, 2, 3, 4]);
    assert!(register(&loaded, "d17").lanes.iter().all(|lane| lane.junk));
    let added = go(&mut debugger, Command::Seek(3));
    assert_eq!([&register(&added, "d16").labels[..], &register(&added, "d17").labels].concat(), ["%v", "%sum"]);
    assert_eq!((register(&added, "d17").format.name(), added.ir.line), ("s16".to_owned(), Some(5)));
    assert_eq!(
        case.asm().lines.iter().map(|line| line.ir_line).collect::<Vec<_>>(),
        [Some(2), Some(3), Some(5), None, None]
    );
}

#[test]
fn stepping_the_ir_takes_the_asm_along() {
    let snapshot = go(&mut debug(&reverse_and_add(), &[]), Command::IrSeek(2));
    let values: Vec<_> = snapshot.ir.values.iter().map(|value| (&*value.name, &*value.text, value.reached)).collect();
    assert_eq!(values[3..5], [("%flipped", "<4, 3, 2, 1>", true), ("%half", "<0, 1, 1, 2>", false)]);
    assert_eq!(snapshot.step, 2);
}

#[test]
fn memory_is_named_and_its_writes_are_marked() {
    let snapshot = go(&mut debug(&reverse_and_add(), &[]), Command::Seek(4));
    assert_eq!(snapshot.memory.iter().map(|region| &*region.name).collect::<Vec<_>>(), ["%in", "%out"]);
    let out: Vec<_> = snapshot.memory[1].elements.iter().map(|element| (element.value, element.written)).collect();
    assert_eq!(out, [(4, true), (4, true), (3, true), (3, true)]);
}

#[test]
fn a_wave_shows_exec_and_dims_the_lanes_that_it_masks() {
    let asm = "v_cmp_gt_u32 vcc, 4, v0\ns_and_saveexec_b64 s[4:5], vcc\nv_add_u32 v0, 100, v0";
    let snapshot = go(&mut debug(&case("gfx900", "", asm), &[("v0", "lane")]), Command::Run);
    assert_eq!((snapshot.active_lanes, &register(&snapshot, "exec").shape), (0xf, &RegisterShape::Mask));
    assert_eq!(lanes(&snapshot, "v0")[2..6], [102, 103, 4, 5]);
    let destination = snapshot.picture.unwrap().rows.pop().unwrap();
    assert_eq!(destination.lanes.iter().filter(|lane| lane.masked).count(), 60);
}

#[test]
fn the_stack_has_a_frame_for_each_call() {
    let asm =
        "outer:\n push {r4, lr}\n bl inner\n pop {r4, pc}\ninner:\n str r0, [sp, #-16]!\n add sp, sp, #16\n bx lr";
    let stack = go(&mut debug(&case("neon", "", asm), &[("r0", "42")]), Command::Seek(3)).stack;
    assert_eq!(
        stack.frames.iter().map(|frame| (&*frame.function, frame.size)).collect::<Vec<_>>(),
        [("outer", 8), ("inner", 16)]
    );
    assert_eq!(stack.frames[1].contents[0].elements[0].value, 42);
}
