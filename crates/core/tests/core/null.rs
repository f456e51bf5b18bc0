//! Symbols and memory that may be at null.

use crate::telling::{NEON, Subject};

const RESULT: &str = "the result differs";
const ADDRESS_OF_G: &str = "movw r1, :lower16:g | movt r1, :upper16:g";

#[test]
fn a_weak_global_may_be_missing() {
    let ir = "@g = extern_weak global i32
        define i32 @f() {
          %there = icmp ne ptr @g, null
          br i1 %there, label %read, label %skip
        read:
          %v = load i32, ptr @g
          ret i32 %v
        skip:
          ret i32 7
        }";
    let with_default = |value| format!("{ADDRESS_OF_G} | mov r0, #{value} | cmp r1, #0 | ldrne r0, [r1] | bx lr");
    let subject = Subject(NEON, ir);
    subject.accepts(&with_default(7)).accepts_builtin().rejects(&with_default(8), RESULT);
    subject.rejects(&format!("{ADDRESS_OF_G} | ldr r0, [r1] | bx lr"), "access through a null pointer");
    assert!(subject.report(&with_default(8)).warnings[0].text.starts_with("@g is null here"));
    assert!(subject.report(&with_default(7)).warnings.is_empty());
}

#[test]
fn each_weak_function_may_be_missing_alone() {
    let ir = "declare extern_weak void @g()
        declare extern_weak void @h()
        define i1 @f() {
          %there = icmp ne ptr @h, null
          ret i1 %there
        unused:
          call void @g()
          ret i1 0
        }";
    let test = "cmp r1, #0 | mov r0, #0 | movne r0, #1 | bx lr";
    Subject(NEON, ir)
        .accepts(&format!("ldr r1, =h | {test}"))
        .accepts_builtin()
        .rejects(&format!("{ADDRESS_OF_G} | {test}"), RESULT)
        .rejects("mov r0, #1 | bx lr", RESULT);
}

#[test]
fn where_null_is_valid_it_is_read_like_any_address() {
    let ir = |attribute| format!("define i32 @f(ptr %p) {attribute} {{\n %v = load i32, ptr %p\n ret i32 %v\n}}");
    let skipping = "cmp r0, #0 | ldrne r0, [r0] | bx lr";
    Subject(NEON, &ir("")).accepts(skipping);
    Subject(NEON, &ir("null_pointer_is_valid")).accepts("ldr r0, [r0] | bx lr").rejects(skipping, RESULT);
}

#[test]
fn where_null_is_valid_an_access_does_not_rule_it_out() {
    let ir = |attribute| {
        format!("define i1 @f(ptr %p) {attribute} {{\n store i8 0, ptr %p\n %c = icmp eq ptr %p, null\n ret i1 %c\n}}")
    };
    let unchecked = "mov r1, #0 | strb r1, [r0] | mov r0, #0 | bx lr";
    Subject(NEON, &ir("")).accepts(unchecked);
    Subject(NEON, &ir("null_pointer_is_valid")).accepts_builtin().rejects(unchecked, RESULT);
}
