//! Huge functions are compiled or refused, soon, and on a stack as small as a browser's.

use std::time::{Duration, Instant};

use crate::*;

const STACK_BYTES: usize = 1 << 20;
/// Far above what any case takes, and far below what a cubic pass would.
const PATIENCE: Duration = Duration::from_secs(30);

/// The construct that is refused, or nothing, on an ARM target and on a GPU.
fn outcomes(ir: &str) -> [String; 2] {
    [NEON, GFX900].map(|target| {
        let (ir, began) = (with_stack(target, ir), Instant::now());
        let compiler = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || try_compile(target, &ir));
        let refused = compiler.unwrap().join().unwrap().err().map(|why| why.construct).unwrap_or_default();
        assert!(began.elapsed() < PATIENCE, "{target} took {:?}", began.elapsed());
        refused
    })
}

/// `text` for each number from 1 to `count`, with `#` for that number and `@-` for the one before.
fn repeat(count: usize, text: &str) -> String {
    (1..=count).map(|at| text.replace('#', &at.to_string()).replace("@-", &(at - 1).to_string()) + "\n").collect()
}

/// `%v#` from `%v@-`, over and over.
fn chain(ty: &str, count: usize, step: &str) -> String {
    format!("define T @f(T %v0, T %x, i1 %c) {{\n{}ret T %v{count}\n}}", repeat(count, step)).replace('T', ty)
}

#[test]
fn long_chains_compile() {
    for (ty, step) in [
        ("i32", "%v# = add T %v@-, %x"),
        ("i32", "%s# = add T %v@-, 1\n%v# = add T %s#, %x"),
        ("float", "%n# = fneg T %v@-\n%v# = call T @llvm.fabs(T %n#)"),
        ("i32", "%v# = select i1 %c, T %v@-, T #"),
        ("i1", "%s# = select i1 %v@-, i32 1, i32 2\n%v# = icmp eq i32 %s#, 2"),
        (
            "i64",
            "%h# = bitcast T %v@- to <4 x i16>\n%w# = bitcast <4 x i16> %h# to <2 x i32>
            %v# = bitcast <2 x i32> %w# to T",
        ),
        ("<4 x i32>", "%v# = shufflevector T %v@-, T %x, <4 x i32> <i32 1, i32 0, i32 3, i32 2>"),
    ] {
        assert_eq!(outcomes(&chain(ty, 8_000, step)), ["", ""], "{step}");
    }
}

#[test]
fn longer_chains_are_refused() {
    let operations = "a function of over 60000 machine operations";
    assert_eq!(outcomes(&chain("i32", 70_000, "%v# = mul T %v@-, %x")), [operations; 2]);
    assert_eq!(outcomes(&chain("i2048", 50, "%v# = mul T %v@-, %x")), [operations; 2]);
    let lanes = chain("<1024 x i8>", 2_000, "%v# = insertelement T %v@-, i8 1, i32 5");
    assert_eq!(outcomes(&lanes), ["a function of over 1048576 lanes and fields"; 2]);
}

fn blocks(body: &str) -> String {
    format!("define void @f(i32 %x, ptr %p) {{\nbr label %b0\n{body}ret void\n}}")
}

#[test]
fn many_blocks_compile_or_are_refused() {
    let store = "store volatile i32 #, ptr %p";
    let diamond = format!("b@-:\n%c# = icmp eq i32 %x, #\nbr i1 %c#, label %t#, label %b#\nt#:\n{store}\nbr label %b#");
    assert_eq!(outcomes(&blocks(&(repeat(1_000, &diamond) + "b1000:\n"))), ["", ""]);
    assert_eq!(outcomes(&blocks(&(repeat(20_000, &diamond) + "b20000:\n"))), ["a function of over 2048 blocks"; 2]);

    let cases = format!("b0:\nswitch i32 %x, label %end [\n{}]\n", repeat(300, "i32 #, label %t#"));
    let arms = repeat(300, &format!("t#:\n{store}\nbr label %end"));
    assert_eq!(outcomes(&blocks(&format!("{cases}{arms}end:\n"))), ["", ""]);
}

#[test]
fn deep_nests_of_loops_compile_or_are_refused() {
    let latch = "e#:\n%l# = load volatile i32, ptr %p\n%c# = icmp eq i32 %l#, %x\nbr i1 %c#, label %b#, label %e@-";
    let nest = |depth| {
        let headers = repeat(depth, "b@-:\nbr label %b#");
        blocks(&format!("{headers}b{depth}:\nbr label %e{depth}\n{}e0:\n", repeat(depth, latch)))
    };
    assert_eq!(outcomes(&nest(100)), ["", ""]);
    outcomes(&nest(1_000));
}

#[test]
fn divergence_that_spreads_a_branch_at_a_time_settles() {
    let step = "b@-:\n%v@- = phi i32 [ 1, %t@- ], [ 2, %u@- ]\nbr label %u#
        u#:\n%c# = icmp eq i32 %v@-, 1\nbr i1 %c#, label %t#, label %b#\nt#:\nbr label %b#";
    let start = "define i32 @f(i1 %c) {\nu0:\nbr i1 %c, label %t0, label %b0\nt0:\nbr label %b0\n";
    let ir = format!("{start}{}b650:\n%r = phi i32 [ 1, %t650 ], [ 2, %u650 ]\nret i32 %r\n}}", repeat(650, step));
    assert_eq!(outcomes(&ir), ["", ""]);
}

#[test]
fn many_live_values_compile_or_are_refused() {
    let all_live = |count| {
        let loads = repeat(count, "%v# = load volatile i32, ptr %p");
        blocks(&format!("b0:\n{loads}{}", repeat(count, "store volatile i32 %v#, ptr %p")))
    };
    assert_eq!(outcomes(&all_live(1_000)), ["", ""]);
    assert_eq!(outcomes(&all_live(25_000)), ["more live values than registers and spill slots hold"; 2]);

    let (loads, stores) =
        (repeat(900, "%v# = load volatile i32, ptr %p"), repeat(900, "store volatile i32 %v#, ptr %p"));
    let branches = repeat(1_000, "a@-:\nbr i1 %c, label %t#, label %a#\nt#:\nbr i1 %c, label %a#, label %a0");
    outcomes(&blocks(&format!("b0:\n%c = trunc i32 %x to i1\n{loads}br label %a0\n{branches}a1000:\n{stores}")));
}

#[test]
fn wide_types_compile_or_are_refused() {
    let in_memory = |ty: &str, operation: &str| {
        blocks(&format!("b0:\n%a = load T, ptr %p\n%r = {operation}\nstore T %r, ptr %p\n").replace('T', ty))
    };
    assert_eq!(outcomes(&in_memory("i2048", "add T %a, %a")), ["", ""]);
    assert_eq!(outcomes(&in_memory("<512 x i16>", "mul T %a, %a")), ["", ""]);
    assert_eq!(outcomes(&in_memory("i4096", "add T %a, %a")), ["an integer of over 2048 bits"; 2]);
    assert_eq!(outcomes(&in_memory("<4096 x i8>", "add T %a, %a")), ["a value of over 2048 lanes and fields"; 2]);
    for (ty, operation) in [
        ("i2048", "sdiv T %a, 7"),
        ("i2048", "call T @llvm.fshl(T %a, T %a, T %a)"),
        ("<2048 x i2048>", "mul T %a, %a"),
        ("<2048 x i64>", "udiv T %a, %a"),
        ("<2048 x i8>", "insertelement T %a, i8 1, i32 %x"),
        ("<2048 x double>", "frem T %a, %a"),
    ] {
        outcomes(&in_memory(ty, operation));
    }
}

#[test]
fn huge_frames_and_copies_compile_or_are_refused() {
    let alloca = |what| blocks(&format!("b0:\n%a = alloca {what}, STACK\nstore volatile i8 1, ptr STACK %a\n"));
    assert_eq!(outcomes(&alloca("[100000 x i8], align 4096")), ["", ""]);
    for what in ["[1000000000 x i64]", "i64, i32 -1", "i8, i64 4294967297", "i8, align 4294967296"] {
        assert_eq!(outcomes(&alloca(what)), ["a stack frame of over 16 MiB"; 2], "{what}");
    }
    let fill = blocks("b0:\ncall void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4000000000, i1 false)\n");
    assert_eq!(outcomes(&fill), ["", ""]);
}
