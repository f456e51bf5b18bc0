//! Bad text gets one error at its place, and spoils nothing else.

use lanestep_bits::Rng;
use lanestep_ir::parse;

use crate::errors;
use crate::reading::LANGUAGE;

#[test]
fn a_broken_function_keeps_its_name_and_its_neighbours() {
    for (body, error) in [
        ("%x = add i32 %a\nret i32 %x", "2:15: expected `,` after `%a`"),
        ("%x = ad i32 %a, 1", "2:6: `ad` is not an instruction"),
        ("%x = add exact i32 %a, 1", "2:10: `add` does not take `exact`"),
        ("ret i32 %y", "2:9: `%y` is never defined"),
        ("ret i64 %a", "2:9: `%a` has type `i32`, but is used as `i64`"),
        ("ret i64 0", "2:1: the function returns `i32`, not `i64`"),
        ("ret i32 1.0", "2:9: `1.0` is not a constant of type `i32`"),
        ("ret i32 “1”", "2:9: expected a value, found `“` (\\u{201c})"),
        ("ret i32 \"1", "2:9: expected a value, found a string that is never closed"),
        ("%a = add i32 1, 1", "2:1: `%a` is defined twice"),
        ("%x = add i32 %a, 1", "2:1: the block `%0` does not end in a terminator, such as `ret` or `br`"),
        ("br label %gone", "2:10: there is no block `%gone`"),
        ("%x = fadd i32 %a, %a\nret i32 %x", "2:1: `fadd` needs floats, not `i32`"),
        ("%x = zext i32 %a to i8\nret i32 0", "2:1: `zext` cannot turn `i32` into `i8`"),
        ("%x = extractvalue {i8} undef, 1", "2:31: `{ i8 }` has no member 1"),
        ("%x = add i32 %x, 1\nret i32 %x", "2:1: `%x` is not defined on every path to this use"),
        (
            "br i1 true, label %l, label %r\nl: %x = add i32 1, 1\nbr label %r\nr: ret i32 %x",
            "5:4: `%x` is not defined on every path to this use",
        ),
        (
            "br i1 true, label %l, label %r\nl: br label %r\nr: %x = phi i32 [1, %l]\nret i32 %x",
            "4:4: the `phi` has no value for `%0`",
        ),
        ("%x = freeze i99999 0", "2:13: an integer has from 1 to the limit of 16384 bits"),
        ("%x = freeze <99999 x i8> undef", "2:13: a vector has from 1 to the limit of 16384 lanes"),
    ] {
        let module = parse(&format!("define i32 @bad(i32 %a) {{\n{body}\n}}\ndefine void @good() {{ ret void }}"));
        assert_eq!(errors(&module), [error]);
        let [bad, good] = &module.functions[..] else { panic!("two functions") };
        assert_eq!((bad.name.as_str(), bad.lines.clone()), ("bad", 1..=body.lines().count() as u32 + 2));
        assert!(bad.body.is_none() && good.body.is_some());
    }
}

#[test]
fn errors_outside_functions_have_their_place() {
    for (text, error) in [
        ("hello", "1:1: expected a function, a global, a type or metadata, found `hello`"),
        ("%t = type { %t }", "1:13: `%t` contains itself"),
        ("@g = global <2 x i8> <i8 1>", "1:22: `<2 x i8>` has 2 members, not 1"),
        ("@g = global i8 0\n@g = global i8 1", "2:1: `@g` is defined twice"),
        ("target datalayout = \"e-q\"", "1:21: `q` is not a data layout specification"),
        ("define void @f() {\nret void\ndeclare void @g()", "2:9: expected `}` after `void`"),
    ] {
        assert_eq!(errors(&parse(text)), [error]);
    }
}

#[test]
fn input_past_a_limit_is_refused_on_a_small_stack() {
    let doubling: String = (1..40).map(|n| format!("%t{n} = type {{ %t{0}, %t{0} }}\n", n - 1)).collect();
    let chain: String = (1..5000).map(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)).collect();
    let splat = |n| format!("@g{n} = global <16384 x i8> splat (i8 1)\n");
    let texts = [
        format!("@g = global {} i8", "[1 x ".repeat(100_000)),
        format!("@g = global {} 1", "i8 add (".repeat(100_000)),
        format!("define void @f() {{ call void @g({}) }}", "metadata ".repeat(100_000)),
        "@a = alias i8, ptr @a".to_owned(),
        (0..100).map(splat).collect(),
        doubling,
        chain,
    ];
    let refuse = move || texts.iter().for_each(|text| assert!(errors(&parse(text))[0].contains("limit"), "{text:.60}"));
    std::thread::Builder::new().stack_size(1 << 20).spawn(refuse).unwrap().join().unwrap();
}

#[test]
fn damaged_text_gives_errors_inside_the_text() {
    let mut rng = Rng::new(1);
    let pieces: Vec<_> = LANGUAGE.split_inclusive([' ', '(', ')', ',', '\n']).collect();
    for _ in 0..3000 {
        let mut damaged = pieces.clone();
        for _ in 0..3 {
            let at = rng.below(damaged.len() as u64) as usize;
            damaged[at] = if rng.one_in(2) { "" } else { pieces[rng.below(pieces.len() as u64) as usize] };
        }
        let text = damaged.concat();
        let lines = 1..=text.lines().count() as u32;
        assert!(parse(&text).all_errors().iter().all(|error| lines.contains(&error.position.line)), "{text}");
    }
}
