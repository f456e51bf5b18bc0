//! Calls and their conventions.

use crate::*;

#[test]
fn lanes_call_different_functions_through_one_pointer() {
    let ir = "define i32 @f(i32 %x, i1 %which) {
          %callee = select i1 %which, ptr @double, ptr @square
          %y = call i32 %callee(i32 %x)
          %r = add i32 %y, %x
          ret i32 %r
        }
        define i32 @double(i32 %x) {
          %r = shl i32 %x, 1
          ret i32 %r
        }
        define i32 @square(i32 %x) {
          %r = mul i32 %x, %x
          ret i32 %r
        }";
    all_targets().for_each(|target| check(target, ir));
}

#[test]
fn long_arguments_and_results_go_through_memory() {
    let ir = "define { <40 x i32>, double } @f(i8 %a, <40 x i32> %b, double %c) {
          %r = call { <40 x i32>, double } @g(double %c, <40 x i32> %b, i8 signext %a)
          ret { <40 x i32>, double } %r
        }
        define { <40 x i32>, double } @g(double %c, <40 x i32> %b, i8 signext %a) {
          %wide = sext i8 %a to i32
          %lanes = insertelement <40 x i32> %b, i32 %wide, i32 37
          %half = insertvalue { <40 x i32>, double } poison, <40 x i32> %lanes, 0
          %r = insertvalue { <40 x i32>, double } %half, double %c, 1
          ret { <40 x i32>, double } %r
        }";
    all_targets().for_each(|target| check_on(6, target, ir));
}

#[test]
fn a_graphics_function_restores_the_sgprs_that_it_passes_arguments_in() {
    let ir = "declare amdgpu_gfx i32 @g(i32 inreg, i32)
        define amdgpu_gfx i32 @f(i32 inreg %a, i32 %b) {
          %r = call amdgpu_gfx i32 @g(i32 inreg 7, i32 %b)
          ret i32 %r
        }";
    GPUS.into_iter().for_each(|target| check_on(6, target, ir));
}

#[test]
fn an_inreg_argument_that_folds_away_still_takes_no_vgpr() {
    let ir = "define i32 @f(i32 inreg %a, i32 %b) {
          %none = and i32 %a, 0
          %r = add i32 %none, %b
          ret i32 %r
        }";
    GPUS.into_iter().for_each(|target| check_on(6, target, ir));
}
