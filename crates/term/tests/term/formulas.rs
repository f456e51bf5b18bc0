//! Formulas read as a person would write them.

use lanestep_term::{Value, explaining};

type Int = Value<i64>;

#[track_caller]
fn reads(definition: fn(Int, Int, Int) -> Int, expected: &str) {
    let formula = explaining(|| definition(Value::operand(1, 0), Value::operand(2, 1), Value::operand(3, 2)).formula());
    let fill = |text: String, (index, operand): (usize, &usize)| {
        text.replace(&format!("{{{index}}}"), ["a", "b", "c"][*operand])
    };
    assert_eq!(formula.operands.iter().enumerate().fold(formula.text.clone(), fill), expected);
}

#[test]
fn only_school_precedence_goes_without_brackets() {
    reads(|a, b, c| c + a * b - 1, "c + a * b - 1");
    reads(|a, b, c| a - (b - c), "a - (b - c)");
    reads(|a, b, c| (a + b) * c, "(a + b) * c");
    reads(|a, b, c| a & 0xffff | b << 16 | c, "(a & 0xffff) | (b << 16) | c");
    reads(|a, b, _| -(a + b) & !a, "-(a + b) & ~a");
    reads(|a, b, c| a.lt(b).select(c, -1) + 1, "(a < b ? c : -1) + 1");
}

#[test]
fn names_stand_for_their_definitions() {
    reads(|a, b, _| (a - b).abs().saturate(0, 255), "sat(|a - b|)");
    reads(|a, b, _| ((a + 2) >> 2).named("round", [a >> 2]).max(b), "max(round(a >> 2), b)");
    reads(|a, b, _| (a + b).field(8, 4) + a.bit(0).cast(), "(a + b)[11:8] + a[0]");
    reads(|a, _, _| (a ^ 1).named("/", [Value::new(0x3f80_0000).spelled("1.0"), a]), "1.0 / a");
}

#[test]
fn what_changes_nothing_is_left_out() {
    reads(|a, b, _| ((0 + a.cast::<i8>().cast::<i64>().sign_extend(4)) << 0) * 1 + b, "a + b");
    reads(|a, b, c| a.gt(b).pick(|| a + b, || b + c), "b + c");
    reads(|a, _, _| a.zero_extend(8), "");
    reads(|a, _, _| (0..200).fold(a, |sum, _| sum + sum), "");
}
