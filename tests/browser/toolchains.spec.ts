// The command line beside other people's tools: lit, and what clang, rustc and each llc really print.

import { delimiter, dirname } from "node:path";
import { expect, test } from "@playwright/test";
import { LANESTEP, docBlocks, folderWith, installed, run, tool } from "./outside";

const C = `
static const unsigned char table[4] = {3, 1, 4, 1};
int total(const short *values, unsigned count) {
  int sum = 0;
  for (unsigned i = 0; i < (count & 7); i++) sum += values[i] * table[i & 3];
  return sum;
}
float scale(float x, int n) { return n > 0 ? x * 2 : -x; }`;

const RUST = `
#![no_std]
#[no_mangle] pub fn mix(a: u32, b: u32) -> u32 { a.rotate_left(5).wrapping_add(b) ^ a.min(b) }
#[no_mangle] pub fn total(values: &[u16; 8]) -> u32 { values.iter().map(|&value| u32::from(value)).sum() }`;

/** Pointer-free, so that every version of llc reads it. */
const IR = `
define i64 @count(i64 %x, i32 %n) {
entry:
  %limit = and i32 %n, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 1234567890123, %entry ], [ %added, %loop ]
  %added = add i64 %sum, %x
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %limit
  br i1 %again, label %loop, label %done
done:
  ret i64 %added
}
define <4 x float> @scale(<4 x float> %v) {
  %r = fmul <4 x float> %v, <float 1.5, float 2.0, float 0.25, float 8.0>
  ret <4 x float> %r
}
define amdgpu_kernel void @store(i32 addrspace(1)* %out, i32 %x) {
  store i32 %x, i32 addrspace(1)* %out
  ret void
}`;

function verdicts(ir: string, flags: string[]): string[] {
  const lines = run(LANESTEP, ["check", "-", "--json", "--inputs", "24", ...flags], { input: ir }, [0, 1, 3])
    .trimEnd()
    .split("\n");
  return lines
    .map((line) => JSON.parse(line) as Record<string, string>)
    .map((report) => `${report.verdict} ${report.reason}`.trim());
}

test("check is a RUN line under lit", () => {
  const [, check] = (docBlocks("command-line.md", "llvm")[0] ?? "").split("\n");
  const file = (shift: string, command: string): string =>
    `; RUN: llc -mtriple=armv7a < %s | FileCheck %s\n${command}\ndefine i32 @half(i32 %x) {\n` +
    `; CHECK-LABEL: half:\n; CHECK-NEXT: ${shift} r0, r0, #1\n; CHECK-NEXT: bx lr\n  %r = ashr i32 %x, 1\n  ret i32 %r\n}\n`;
  const folder = folderWith({
    "lit.cfg":
      'import lit.formats\nconfig.name = "t"\nconfig.suffixes = [".ll"]\nconfig.test_format = lit.formats.ShTest()\n' +
      // The line for llc only names the target here, so LLVM need not be installed.
      'config.substitutions += [("llc -.*", "true")]\n',
    "lit.local.cfg": docBlocks("command-line.md", "python")[0] ?? "",
    "right.ll": file("asr", check ?? ""),
    "substituted.ll": file("asr", "; RUN: %lanestep check %s"),
    "wrong.ll": file("lsr", check ?? ""),
  });
  const env = { ...process.env, PATH: dirname(LANESTEP) + delimiter + process.env.PATH };
  const printed = run(tool("lit"), ["--show-all", folder], { env }, [1]);
  for (const line of ["PASS: t :: right.ll", "PASS: t :: substituted.ll", "FAIL: t :: wrong.ll", "@half: mismatch"]) {
    expect(printed).toContain(line);
  }
});

for (const level of ["-O0", "-O2"]) {
  test(`clang's IR with debug information matches at ${level}`, () => {
    for (const target of [
      ["--target=armv7a-none-eabihf", "-mfpu=neon"],
      ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib"],
    ]) {
      const ir = run(installed("clang-22"), [...target, level, "-g", "-S", "-emit-llvm", "-xc", "-", "-o", "-"], {
        input: C,
      });
      expect(verdicts(ir, []), target[0]).toEqual(["match", "match"]);
      expect(verdicts(ir, ["--llc", installed("llc-22")]), target[0]).toEqual(["match", "match"]);
    }
  });
}

test("rustc's IR for this machine matches on ARM and AMDGPU", () => {
  const ir = run("rustc", ["--crate-type=lib", "--emit=llvm-ir=-", "-O", "-g", "-"], {
    input: RUST,
    cwd: folderWith(),
  });
  for (const target of ["neon", "gfx900"])
    expect(verdicts(ir, ["--target", target]), target).toEqual(["match", "match"]);
});

for (let version = 14; version <= 22; version++) {
  test(`the whole output of llc ${version} matches`, () => {
    const llc = ["--llc", installed(`llc-${version}`)];
    const portable = IR.slice(0, IR.indexOf("define amdgpu_kernel"));
    for (const target of ["neon", "mve"])
      expect(verdicts(portable, [...llc, "--target", target]), target).toEqual(["match", "match"]);
    for (const target of ["gfx900", "gfx1030"]) {
      expect(verdicts(IR, [...llc, "--target", target]), target).toEqual(["match", "match", "match"]);
    }
  });
}
