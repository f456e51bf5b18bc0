//! `fp128` against what LLVM's constant folder gave. `cargo xtask oracle fp128 --record` rewrites the recording.

use crate::quad_operations::result;

#[test]
fn arithmetic_and_conversions_give_what_llvm_folds() {
    let recorded = include_str!("quad.txt");
    assert!(recorded.lines().count() > 200);
    for line in recorded.lines() {
        let number = |text| u128::from_str_radix(text, 16).ok();
        let [operation, a, b, expected] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert_eq!(result(operation, number(a).unwrap(), number(b).unwrap()), number(expected), "{line}");
    }
}
