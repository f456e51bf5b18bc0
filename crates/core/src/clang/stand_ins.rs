//! What a text expects of libraries that clang does not bring: a C library's headers, and the GPU's built-in functions.
//!
//! They go in front of the text, because a compiler service takes only one file.

use super::Language;

const LIBC: &str = include_str!("stand_ins/libc.h");
const OPENCL: &str = include_str!("stand_ins/opencl.h");
const HIP: &str = include_str!("stand_ins/hip.h");

const LIBC_HEADERS: &str =
    "assert.h inttypes.h math.h stdio.h stdlib.h string.h cassert cmath cstddef cstdint cstdio cstdlib cstring";

pub(super) fn supply(text: &str, language: Language) -> String {
    let needs_libc = text.lines().any(|line| header(line).is_some_and(is_libc));
    let stand_ins = match language {
        Language::OpenCl => OPENCL,
        Language::Hip => HIP,
        _ if needs_libc => LIBC,
        _ => return text.to_owned(),
    };
    let is_replaced = |line: &str| header(line).is_some_and(|name| is_libc(name) || name == "hip/hip_runtime.h");
    let lines = text.lines().flat_map(|line| [if is_replaced(line) { "" } else { line }, "\n"]);
    [stand_ins, "#line 1\n"].into_iter().chain(lines).collect()
}

fn header(line: &str) -> Option<&str> {
    let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    name.strip_prefix(['<', '"'])?.split(['>', '"']).next()
}

fn is_libc(name: &str) -> bool {
    LIBC_HEADERS.split(' ').any(|known| known == name)
}
