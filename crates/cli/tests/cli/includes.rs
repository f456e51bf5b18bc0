//! Asm that includes files.

use crate::folder;

const FILES: [(&str, &str); 3] = [
    ("src/main.S", "#include \"near.S\"\n  scale r0\n"),
    ("src/near.S", "#include <shift.h>\n.macro scale reg\n  lsl \\reg, #SHIFT\n.endm\n"),
    ("headers/shift.h", "#define SHIFT (BASE + 1)\n"),
];

#[test]
fn files_are_found_beside_their_user_and_under_dash_i() {
    let output = folder(&FILES).lanestep("run src/main.S --target neon -I headers -D BASE=2 r0=1 --trace");
    assert_eq!(output.code, 0, "{}", output.stderr);
    let lines: Vec<_> = output.stdout.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    assert_eq!(lines[2..4], ["scale r0 (line 2)", "1 lsl r0, #(2 + 1) r0 = 8"]);
}

#[test]
fn a_missing_file_is_named_with_the_way_to_it() {
    let output = folder(&FILES).lanestep("run src/main.S --target neon");
    assert_eq!((output.code, output.stdout.as_str()), (3, ""));
    assert!(
        output.stderr.contains("cannot include shift.h") && output.stderr.contains("src/near.S:1"),
        "{}",
        output.stderr
    );
}
