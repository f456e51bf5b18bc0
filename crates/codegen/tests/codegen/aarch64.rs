//! AArch64's selections, and what only it compiles. The expected instructions are llc's, but for register numbers.

use crate::*;

const LSE: &str = "-mtriple=aarch64 -mattr=+lse";

/// Checks `@f`, and gives its instructions without the last `ret`.
fn code(target: &str, ir: &str) -> String {
    check(target, ir);
    let Compiled { asm, origins, .. } = compile(target, ir);
    let lines = asm.lines().zip(origins).filter(|(_, origin)| origin.is_some());
    let lines: Vec<String> = lines.map(|(line, _)| line.trim().replace('\t', " ")).collect();
    lines.join("; ").trim_end_matches("; ret").to_owned()
}

/// A function of `%a`, `%b` and `%c` of type `T`, and of `%p`, whose result is `%r` of type `R`.
fn function(ty: &str, result: &str, body: &str) -> String {
    let ir = format!("define R @f(T %a, T %b, T %c, ptr %p) {{\n{}\nret R %r\n}}", body.replace("; ", "\n"));
    ir.replace('T', ty).replace('R', result)
}

/// Each row is the type of the arguments and the result, the body, and the code.
fn assert_selects(rows: &[(&str, &str, &str)]) {
    for (ty, body, expected) in rows {
        assert_eq!(code(A64, &function(ty, ty, body)), *expected, "{ty}: {body}");
    }
}

#[test]
fn scalar_instructions_absorb_their_operands() {
    assert_selects(&[
        ("i32", "%r = add T %a, -8192", "sub w0, w0, #2, lsl #12"),
        ("i64", "%r = and T %a, 71777214294589695", "and x0, x0, #0xff00ff00ff00ff"),
        ("i64", "%s = shl T %b, 3; %r = sub T %a, %s", "sub x0, x0, x1, lsl #3"),
        ("i32", "%m = mul T %a, %b; %r = add T %c, %m", "madd w0, w0, w1, w2"),
        ("i32", "%r = mul T %a, 9", "add w0, w0, w0, lsl #3"),
        ("i32", "%r = urem T %a, %b", "udiv w8, w0, w1; msub w0, w8, w1, w0"),
        ("i32", "%n = xor T %b, -1; %r = and T %a, %n", "bic w0, w0, w1"),
        ("i32", "%s = lshr T %a, 4; %r = and T %s, 63", "ubfx w0, w0, #4, #6"),
        ("i64", "%t = trunc T %b to i32; %e = sext i32 %t to T; %r = add T %a, %e", "add x0, x0, w1, sxtw"),
        ("double", "%n = fneg T %a; %r = call T @llvm.fma(T %n, T %b, T %c)", "fmsub d0, d0, d1, d2"),
    ]);
    assert!(code(A64, &function("i128", "i128", "%r = add T %a, %b")).ends_with(", x2; adc x1, x1, x3"));
}

#[test]
fn conditions_steer_selections() {
    assert_selects(&[
        ("i32", "%k = icmp slt T %a, %b; %r = select i1 %k, T %a, T %c", "cmp w0, w1; csel w0, w0, w2, lt"),
        ("i64", "%k = icmp eq T %a, -3; %r = sext i1 %k to T", "cmn x0, #3; csetm x0, eq"),
        ("float", "%k = fcmp ogt T %a, 0.0; %r = select i1 %k, T %b, T %c", "fcmp s0, #0.0; fcsel s0, s1, s2, gt"),
        (
            "i32",
            "%j = icmp eq T %a, %b; %k = icmp sgt T %c, 5; %both = and i1 %j, %k; %r = zext i1 %both to T",
            "cmp w0, w1; ccmp w2, #5, #4, eq; cset w0, gt",
        ),
    ]);
}

#[test]
fn a_test_of_zero_or_of_a_bit_is_part_of_its_branch() {
    for (test, expected) in [
        ("%k = icmp eq T %a, 0", "cbnz x0,"),
        ("%k = icmp slt T %a, 0", "tbz x0, #63,"),
        ("%bit = and T %a, 16; %k = icmp eq T %bit, 0", "tbnz w0, #4,"),
    ] {
        let rest =
            "br i1 %k, label %then, label %end; then:; store T %b, ptr %p; br label %end; end:; %r = add T %c, 1";
        assert!(code(A64, &function("i64", "i64", &format!("{test}; {rest}"))).starts_with(expected), "{test}");
    }
}

#[test]
fn addresses_are_part_of_their_accesses() {
    assert_selects(&[
        ("i32", "%q = getelementptr T, ptr %p, T %a; %r = load T, ptr %q", "ldr w0, [x3, w0, sxtw #2]"),
        ("i64", "%q = getelementptr i8, ptr %p, T -3; %r = load T, ptr %q, align 1", "ldur x0, [x3, #-3]"),
        ("i64", "%h = load i16, ptr %p; %r = sext i16 %h to T", "ldrsh x0, [x3]"),
        ("i64", "%w = load i32, ptr %p; %r = zext i32 %w to T", "ldr w0, [x3]"),
        ("i128", "%r = load T, ptr %p", "ldp x0, x1, [x6]"),
        ("<4 x i32>", "%w = load i32, ptr %p; %r = insertelement T %a, i32 %w, i32 2", "ld1 { v0.s }[2], [x0]"),
    ]);
}

#[test]
fn a_load_is_not_moved_past_a_store() {
    let body = "%h = load i16, ptr %p; store i16 7, ptr %p; %r = sext i16 %h to T";
    assert!(code(A64, &function("i64", "i64", body)).starts_with("ldrh"));
}

#[test]
fn vector_instructions_absorb_their_operands() {
    let by_lane = "%s = shufflevector T %b, T %b, <4 x i32> splat (i32 3); %r = fmul T %a, %s";
    assert_selects(&[
        ("<4 x i32>", "%r = add T %a, %b", "add v0.4s, v0.4s, v1.4s"),
        ("<1 x i64>", "%r = sub T %a, %b", "sub d0, d0, d1"),
        ("<8 x i16>", "%s = lshr T %b, splat (i16 3); %r = add T %a, %s", "usra v0.8h, v1.8h, #3"),
        ("<8 x i8>", "%m = mul T %b, %c; %r = sub T %a, %m", "mls v0.8b, v1.8b, v2.8b"),
        ("<4 x float>", by_lane, "fmul v0.4s, v0.4s, v1.s[3]"),
        (
            "<2 x i64>",
            "%k = icmp sgt T %b, %c; %r = select <2 x i1> %k, T %a, T %b",
            "cmgt v2.2d, v1.2d, v2.2d; bif v0.16b, v1.16b, v2.16b",
        ),
    ]);
    let reduction = function("<8 x i16>", "i16", "%r = call R @llvm.vector.reduce.smax(T %a)");
    assert_eq!(code(A64, &reduction), "smaxv h0, v0.8h; fmov w0, s0");
}

#[test]
fn extended_lanes_use_the_long_forms() {
    for (extension, operation, expected) in [
        ("sext", "mul", "smull v0.4s, v0.4h, v1.4h"),
        ("zext", "add", "uaddl v0.4s, v0.4h, v1.4h"),
        ("sext", "sub", "ssubl v0.4s, v0.4h, v1.4h"),
    ] {
        let body = format!("%x = {extension} T %a to R; %y = {extension} T %b to R; %r = {operation} R %x, %y");
        assert_eq!(code(A64, &function("<4 x i16>", "<4 x i32>", &body)), expected);
        check(A64_BIG, &function("<16 x i8>", "<16 x i64>", &body));
    }
}

#[test]
fn a_long_product_joins_its_sum_and_its_upper_halves() {
    let body = "%x = shufflevector T %a, T %a, <2 x i32> <i32 2, i32 3>; %s = bitcast T %c to R; \
        %m = call R @llvm.aarch64.neon.smull(<2 x i32> %x, <2 x i32> splat (i32 29)); %r = sub R %s, %m";
    let code = code(A64, &function("<4 x i32>", "<2 x i64>", body));
    assert!(code.contains("movi v1.4s, #29; smlsl2 v"), "{code}");
}

#[test]
fn the_low_half_of_a_spilled_register_is_reloaded_in_either_byte_order() {
    let values: String = (0..40).map(|at| format!("%v{at} = load volatile T, ptr %p; ")).collect();
    let uses = (0..40).map(|at| format!("%t{at} = trunc T %v{at} to i32; store volatile i32 %t{at}, ptr %p; "));
    let ir = function("i64", "i64", &format!("{values}{}%r = add T %a, %b", uses.collect::<String>()));
    for target in [A64, A64_BIG] {
        assert!(!chosen_by(&["reload"], target, &ir).is_empty());
        check_on(4, target, &ir);
    }
}

#[test]
fn a_partial_reduction_adds_each_part() {
    let body = "%s = call R @llvm.vector.extract(T %b, i64 4); %r = call R @llvm.vector.partial.reduce.add(R %s, T %a)";
    [A64, NEON].into_iter().for_each(|target| check(target, &function("<16 x i16>", "<4 x i16>", body)));
}

#[test]
fn shuffles_find_their_instructions() {
    for (lanes, expected) in [
        ("1 0 3 2", "rev64 v0.4s, v0.4s"),
        ("1 2 3 4", "ext v0.16b, v0.16b, v1.16b, #4"),
        ("2 6 3 7", "zip2 v0.4s, v0.4s, v1.4s"),
        ("0 2 poison 6", "uzp1 v0.4s, v0.4s, v1.4s"),
        ("1 5 3 7", "trn2 v0.4s, v0.4s, v1.4s"),
        ("6 6 6 6", "dup v0.4s, v1.s[2]"),
        ("0 7 2 3", "mov v0.s[1], v1.s[3]"),
        ("0 1 4 5", "mov v0.d[1], v1.d[0]"),
    ] {
        let mask: Vec<String> = lanes.split(' ').map(|lane| format!("i32 {lane}")).collect();
        let body = format!("%r = shufflevector T %a, T %b, <4 x i32> <{}>", mask.join(", "));
        assert_selects(&[("<4 x i32>", &body, expected)]);
    }
}

#[test]
fn any_shuffle_is_right_in_both_byte_orders() {
    let mut rng = lanestep_bits::Rng::new(1);
    for _ in 0..150 {
        let (bits, count, length) = (8 << rng.below(4), 2 << rng.below(4), 2 << rng.below(4));
        // Runs of neighbours make the patterns that single instructions have.
        let (start, stride, noise) = (rng.below(2 * count), rng.below(3), 1 + rng.below(8));
        let lane = |at: u64| if rng.one_in(noise) { rng.below(2 * count) } else { (start + at * stride) % (2 * count) };
        let mask: Vec<String> = (0..length).map(lane).map(|lane| format!("i32 {lane}")).collect();
        let body = format!("%r = shufflevector T %a, T %b, <{length} x i32> <{}>", mask.join(", "));
        let ir = function(&format!("<{count} x i{bits}>"), &format!("<{length} x i{bits}>"), &body);
        [A64, A64_BIG].into_iter().for_each(|target| check_on(3, target, &ir));
    }
}

#[test]
fn memory_and_bitcasts_follow_the_byte_order() {
    for (from, to) in [("i24", "<3 x i8>"), ("<8 x i1>", "i8"), ("<4 x i32>", "i128"), ("<7 x i16>", "<2 x i56>")] {
        let cast = function(from, to, "%r = bitcast T %a to R");
        let stored = function(from, to, "store T %a, ptr %p, align 2; %r = load R, ptr %p, align 2");
        for target in [A64, A64_BIG, "-mtriple=aarch64_be -mattr=+strict-align"] {
            [&cast, &stored].into_iter().for_each(|ir| check_on(6, target, ir));
        }
    }
}

#[test]
fn an_atomic_keeps_its_own_order() {
    let add = function("i32", "i32", "%r = atomicrmw add ptr %p, T %a acquire");
    assert_eq!(code(LSE, &add), "ldadda w0, w0, [x3]");
    assert!(code(A64, &add).contains("ldaxr"));
    assert_selects(&[("i64", "%r = load atomic T, ptr %p acquire, align 8", "ldar x0, [x3]")]);
    let updates = ["xchg", "sub", "and", "nand", "max", "umin", "uinc_wrap"];
    let updates = updates.map(|update| format!("%r = atomicrmw {update} ptr %p, T %a seq_cst"));
    let exchange = "%both = cmpxchg ptr %p, T %a, T %b release acquire; %r = extractvalue { T, i1 } %both, 0";
    for body in updates.iter().map(String::as_str).chain([exchange]) {
        for (target, ty) in [A64, A64_BIG, LSE].into_iter().flat_map(|it| ["i8", "i64", "i128"].map(|ty| (it, ty))) {
            check_on(10, target, &function(ty, ty, body));
        }
    }
}

#[test]
fn fp128_is_the_work_of_the_runtime_library() {
    assert!(code(A64, &function("fp128", "fp128", "%r = fdiv T %a, %b")).contains("; bl __divtf3;"));
    for target in [A64, A64_BIG] {
        for predicate in ["oeq", "one", "ult", "ord", "uge"] {
            check(target, &function("fp128", "i1", &format!("%r = fcmp {predicate} T %a, %b")));
        }
        check(target, &function("i128", "float", "%q = sitofp T %a to fp128; %r = fptrunc fp128 %q to R"));
        check(target, &function("half", "i8", "%q = fpext T %a to fp128; %r = fptoui fp128 %q to R"));
    }
}

#[test]
fn unnamed_arguments_reach_a_list() {
    let ir = "define i32 @f(i32 %a, double %b) {
          %r = call i32 (i32, ...) @skip(i32 1, double %b, i32 %a)
          ret i32 %r
        }
        define i32 @skip(i32 %named, ...) {
          %list = alloca [4 x i64]
          call void @llvm.va_start(ptr %list)
          STEPS
          %r = load i32, ptr %at
          ret i32 %r
        }";
    let standard = "%end = getelementptr i8, ptr %list, i32 8
        %top = load ptr, ptr %end
        %field = getelementptr i8, ptr %list, i32 24
        %offset = load i32, ptr %field
        %at = getelementptr i8, ptr %top, i32 %offset";
    check(A64, &ir.replace("STEPS", standard));
    check(APPLE, &ir.replace("STEPS", "%first = load ptr, ptr %list\n%at = getelementptr i8, ptr %first, i32 8"));
}

#[test]
fn a_global_is_addressed_as_its_system_does() {
    let ir = format!("@g = global i32 5\n{}", function("i32", "i32", "%r = load T, ptr @g"));
    assert_eq!(code(A64, &ir), "adrp x8, g; ldr w0, [x8, :lo12:g]");
    assert_eq!(code(APPLE, &ir), "adrp x8, _g@GOTPAGE; ldr x8, [x8, _g@GOTPAGEOFF]; ldr w0, [x8]");
}

#[test]
fn an_intrinsic_gets_its_list_of_registers() {
    let body = "%two = call { T, T } @llvm.aarch64.neon.ld2(ptr %p); %x = extractvalue { T, T } %two, 0; \
        %y = extractvalue { T, T } %two, 1; %r = call T @llvm.aarch64.neon.uhadd(T %x, T %y)";
    assert_selects(&[("<8 x i8>", body, "ld2 { v0.8b, v1.8b }, [x0]; uhadd v0.8b, v0.8b, v1.8b")]);
}
