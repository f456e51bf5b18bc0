//! C, OpenCL C and HIP, through a real clang. Without `clang-22` on PATH, those tests that need it check nothing.

use std::process::Command;

use crate::folder;

pub const CLANG: &str = "clang-22";

pub fn has_clang() -> bool {
    let is_there = Command::new(CLANG).arg("--version").output().is_ok();
    if !is_there {
        eprintln!("skipped: `cargo xtask oracle` installs {CLANG}");
    }
    is_there
}

const NEON: &str =
    "#include <arm_neon.h>\n#include \"by.h\"\nint16x8_t halve(int16x8_t a) { return vrshrq_n_s16(a, BY); }";
const MVE: &str = "#include <arm_mve.h>\nfloat16x8_t grow(float16x8_t a, float16x8_t b) { return vfmaq(a, a, b); }";
const LIBC: &str = "#include <math.h>\n#include <string.h>\nfloat size(const char *p) {\n  float x;\n  \
    memcpy(&x, p, 4);\n  return fabsf(x);\n}";
const OPENCL: &str = "kernel void mirror(global int *p) {
  local int tile[64];
  int i = get_local_id(0), n = min((int)get_local_size(0), 64);
  if (i < n) tile[i] = p[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) p[get_global_id(0)] = tile[n - 1 - i];
}";
const HIP: &str = "#include <hip/hip_runtime.h>
__global__ void neighbour(int *p) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i] = __shfl_xor(i * 10, 1);
}";

#[test]
fn clangs_asm_matches_its_ir_in_each_language() {
    if !has_clang() {
        return;
    }
    let files = [
        ("src/neon.c", NEON),
        ("src/by.h", "#include <one.h>\n#define BY ONE * TIMES"),
        ("more/one.h", "#define ONE 1"),
        ("mve.c", MVE),
        ("libc.c", LIBC),
        ("k.cl", OPENCL),
    ];
    let folder = folder(&files);
    for flags in [
        "src/neon.c -Imore -DTIMES=1",
        "mve.c",
        "libc.c --target thumb",
        "libc.c --target gfx1100",
        "k.cl",
        "k.cl --target gfx1200",
    ] {
        folder
            .lanestep(&format!("check {flags} --clang {CLANG}"))
            .is(0, &["for clang's asm", "1 case in 1 file: 1 match"]);
    }
    folder.write("wrong.s", "vshr.s16 q0, q0, #1\nbx lr");
    let wrong = folder
        .lanestep(&format!("check src/neon.c -Imore -DTIMES=1 --clang {CLANG} --asm wrong.s"))
        .is(1, &["mismatch"]);
    folder.lanestep(wrong.replay()).is(1, &["%a = "]);
}

#[test]
fn kernels_compute_what_their_languages_say() {
    if !has_clang() {
        return;
    }
    let folder = folder(&[("k.cl", OPENCL), ("paste.txt", HIP)]);
    folder
        .lanestep(&format!("run k.cl --clang {CLANG} --grid 4 p=[1,2,3,4]"))
        .is(0, &["asm  <4, 3, 2, 1>", "of clang's asm"]);
    folder
        .lanestep(&format!("run paste.txt --clang {CLANG} --function neighbour --grid 4"))
        .is(0, &["asm  <10, 0, 30, 20>"]);
}

#[test]
fn an_error_names_the_users_own_line() {
    if has_clang() {
        let folder = folder(&[("k.cl", "kernel void k() {\n  missing = 1;\n}")]);
        folder.lanestep(&format!("check k.cl --clang {CLANG}")).is(2, &["k.cl:2:3: error"]);
    }
}

#[test]
fn c_needs_a_target_and_a_clang() {
    let folder = folder(&[("f.c", "int f(int x) { return x; }")]);
    folder.lanestep("check f.c").is(2, &["f.c is C", "--target"]);
    folder.lanestep("check f.c --target neon --clang ./absent").is(2, &["f.c is C", "cannot run", "--clang"]);
    folder.write_script("fake-clang", r#"[ "$1" = --version ] || echo "$@" >> "$0.log""#);
    folder.write("fake-clang.log", "");
    folder.lanestep("check f.c --mtriple=amdgcn --mcpu=../x --clang ./fake-clang").is(2, &["is refused"]);
    assert_eq!(folder.read("fake-clang.log"), "");
}
