//! 64-bit division, against Rust's own.

use crate::*;

type Division = fn(u64, u64) -> Option<u64>;

const DIVISIONS: [(&str, Division); 4] = [
    ("udiv", u64::checked_div),
    ("urem", u64::checked_rem),
    ("sdiv", |a, b| (a as i64).checked_div(b as i64).map(|result| result as u64)),
    ("srem", |a, b| (a as i64).checked_rem(b as i64).map(|result| result as u64)),
];

/// Where a float runs out of bits, a word ends or the sign changes, and the negatives of those.
fn edges() -> Vec<u64> {
    let powers = [1, 24, 31, 32, 53, 63].into_iter().flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    let values = powers.chain([0, 10, 16_777_214, 0xffff_ffff_0000_0001, 0x1234_5678_9abc_def1]);
    values.flat_map(|value: u64| [value, value.wrapping_neg()]).collect()
}

/// Goes through a table of operands and results, and returns the bits that were ever wrong. It assumes that there are
/// none, so a match means that the IR and the asm both gave Rust's results. Each lane starts at its own row.
fn table_walk(opcode: &str, divide: Division, divisors: &[u64], uniform: bool, space: u32) -> String {
    let row = |(a, b)| Some(format!("[3 x i64] [i64 {}, i64 {}, i64 {}]", a as i64, b as i64, divide(a, b)? as i64));
    let pairs = edges().into_iter().flat_map(|a| divisors.iter().map(move |&b| (a, b)));
    let rows: Vec<String> = pairs.filter_map(row).collect();
    let divisor = if let [constant] = divisors { (*constant as i64).to_string() } else { "%b".into() };
    let (count, rows, inreg) = (rows.len(), rows.join(", "), if uniform { "inreg" } else { "" });
    let load = |(field, name)| {
        format!(
            "%{name}.at = getelementptr [3 x i64], ptr addrspace({space}) @rows, i32 %row, i32 {field}
            %{name} = load i64, ptr addrspace({space}) %{name}.at\n"
        )
    };
    let loads = [(0, "a"), (1, "b"), (2, "expected")].map(load).concat();
    format!(
        "@rows = addrspace({space}) constant [{count} x [3 x i64]] [{rows}]
        define i64 @f(i8 {inreg} %start) {{
        entry:
          %first = zext i8 %start to i32
          br label %loop
        loop:
          %done = phi i32 [ 0, %entry ], [ %next, %loop ]
          %so.far = phi i64 [ 0, %entry ], [ %wrong, %loop ]
          %at = add i32 %first, %done
          %row = urem i32 %at, {count}
          {loads}
          %result = {opcode} i64 %a, {divisor}
          %difference = xor i64 %result, %expected
          %wrong = or i64 %so.far, %difference
          %next = add i32 %done, 1
          %more = icmp ult i32 %next, {count}
          br i1 %more, label %loop, label %exit
        exit:
          %right = icmp eq i64 %wrong, 0
          call void @llvm.assume(i1 %right)
          ret i64 %wrong
        }}"
    )
}

#[test]
fn edge_operands_divide_exactly() {
    for (opcode, divide) in DIVISIONS {
        for (target, uniform) in [(NEON, false), (MVE, false), (GFX600, true), (GFX900, false), (GFX1200, true)] {
            // Few divisors at a time keep a run within the step limit.
            for divisors in edges().chunks(12) {
                let space = if GPUS.contains(&target) { 4 } else { 0 };
                check_on(1, target, &table_walk(opcode, divide, divisors, uniform, space));
            }
        }
    }
}

#[test]
fn constant_divisors_divide_exactly() {
    for (opcode, divide) in DIVISIONS {
        for divisor in edges().into_iter().filter(|&divisor| divisor != 0).chain([7]) {
            check_on(1, NEON, &table_walk(opcode, divide, &[divisor], false, 0));
            check_on(1, GFX1030, &table_walk(opcode, divide, &[divisor], true, 4));
        }
    }
}

#[test]
fn division_is_inline() {
    for (opcode, _) in DIVISIONS {
        let ir = format!("define i64 @f(i64 %a, i64 %b) {{\n%r = {opcode} i64 %a, %b\nret i64 %r\n}}");
        for target in all_targets() {
            assert!(chosen_by(&["call", "runtime-call"], target, &ir).is_empty(), "{target}");
            check(target, &ir);
        }
    }
}
