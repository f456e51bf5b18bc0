//! Times `lanestep check` on a file of many small functions, against one of a tenth as many.

use anyhow::Result;

use crate::checking::{check, finish};
use crate::{Row, median};

const COUNTS: [usize; 2] = [500, 5_000];
const RUN: &str = "; RUN: llc -mtriple=armv7-none-eabi < %s | FileCheck %s\n";

pub fn many_functions() -> Result<Vec<Row>> {
    Ok(vec![row("a global", with_global)?, row("a mismatch", with_mismatch)?])
}

fn row(what: &str, function: fn(usize) -> String) -> Result<Row> {
    let folder = tempfile::tempdir()?;
    let seconds = |count: usize| {
        let path = folder.path().join("test.ll");
        std::fs::write(&path, RUN.to_owned() + &String::from_iter((0..count).map(function)))?;
        median(|| finish(&mut check(&path)?.spawn()?))
    };
    let (few, many) = (seconds(COUNTS[0])?, seconds(COUNTS[1])?);
    Ok(Row {
        work: format!("`check` on {} functions, each with {what}; on {}", COUNTS[0], COUNTS[1]),
        ours: format!("{few:.2} s; {many:.2} s, {:.1} times as long", many / few),
        peer: String::new(),
    })
}

fn with_global(number: usize) -> String {
    format!(
        "@g{number} = global i32 {number}
define i32 @f{number}() {{
; CHECK-LABEL: f{number}:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    movw r0, :lower16:g{number}
; CHECK-NEXT:    movt r0, :upper16:g{number}
; CHECK-NEXT:    ldr r0, [r0]
; CHECK-NEXT:    bx lr
  %value = load i32, ptr @g{number}
  ret i32 %value
}}
"
    )
}

fn with_mismatch(number: usize) -> String {
    format!(
        "define i32 @f{number}(i32 %a, i32 %b) {{
; CHECK-LABEL: f{number}:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    sub r0, r0, r1
; CHECK-NEXT:    bx lr
  %sum = add i32 %a, %b
  ret i32 %sum
}}
"
    )
}
