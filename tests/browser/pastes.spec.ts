// What people have in place of IR: each is pasted and stepped. With SHOTS set to a folder, pictures are saved there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { faults } from "./geometry";
import { ROOT } from "./host";
import { installed, run, withServer } from "./outside";
import { Playground, expect, test } from "./playground";

const C = `#include <arm_neon.h>

int16x4_t twice(int16x4_t lanes) {
  return vqadd_s16(lanes, lanes);
}
`;

test.use({ viewport: { width: 1366, height: 657 } });

async function look({ page }: Playground, name: string): Promise<void> {
  await expect.poll(() => faults(page.locator("#root"), true)).toEqual([]);
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `paste-${name}.png`) });
}

test("C goes through clang, and stays the user's text", async ({ page, browser }) => {
  await withServer(["--clang", installed("clang-22")], async (url) => {
    const app = await new Playground(page, url).open();
    await app.paste(app.ir, C);
    await look(app, "c");
    await app.press("Compile it with a service…");
    await app.press("Agree and send");
    await expect(app.verdict).toHaveText(/^match.*clang's asm/);
    await app.set("%lanes", "<1, -2, 20000, -20000>");
    await app.press("Step");
    await expect(app.lanes("d0")).toHaveText(["2", "-4", "32767", "-32768"]);
    await look(app, "c-stepped");

    await app.retype(app.ir, "vqadd", "return oops;");
    await expect(page.getByRole("alert")).toContainText("4:10: error: use of undeclared identifier 'oops'");
    await expect(app.verdict).toHaveText("no verdict: the source is not compiled");
    await look(app, "c-error");
    await app.retype(app.ir, "oops", "return vneg_s16(lanes);");
    await expect(app.asm).toContainText("vneg.s16");
    await expect(app.field("%lanes")).toHaveValue("<1, -2, 20000, -20000>");
    await app.press("Show the IR");
    await expect(app.ir).toContainText("sub <4 x i16>");
    await look(app, "c-ir");

    const reader = await new Playground(await browser.newPage(), await app.share()).open();
    await expect(reader.ir).toContainText("vneg_s16(lanes)");
    await expect(reader.verdict).toHaveText(/^match/);
    await reader.page.close();
    await page.reload();
    await expect(app.ir).toContainText("vneg_s16(lanes)");
  });
});

test("with no service, the page gives a clang command that works", async ({ app, page }) => {
  await app.paste(app.ir, "kernel void fill(global int *p) { p[get_global_id(0)] = 7; }");
  await expect(page.getByText("This is OpenCL C")).toBeVisible();
  const download = page.waitForEvent("download");
  await app.press("save input.cl");
  const input = readFileSync(await (await download).path(), "utf8");
  const [, ...flags] = (await page.getByText(/^clang -x/).innerText()).replace("input.cl", "-").split(" ");
  await app.paste(app.ir, run(installed("clang-22"), flags, { input }));
  await expect(app.verdict).toHaveText(/^match/);
});

const MACRO = `.macro times_ten reg
  add \\reg, \\reg, \\reg, lsl #2
  lsl \\reg, \\reg, #1
.endm
  mov r0, #3
.rept 2
  times_ten r0
.endr
`;

const LISTING = `
steps.o:     file format elf32-littlearm

Disassembly of section .text:

00000000 <steps>:
   0:\te3a00000 \tmov\tr0, #0
   4:\te59f100c \tldr\tr1, [pc, #12]\t@ 18 <steps+0x18>
   8:\te2800001 \tadd\tr0, r0, #1
   c:\te1b010a1 \tlsrs\tr1, r1, #1
  10:\t1afffffc \tbne\t8 <steps+0x8>
  14:\te12fff1e \tbx\tlr
  18:\t00012345 \t.word\t0x00012345
`;

test("a macro, a listing and a kernel's asm each step to their results", async ({ app }) => {
  const kernel = readFileSync(join(ROOT, "examples/kernels/06-kernel-asm.s"), "utf8");
  const pastes = [
    { name: "macro", text: MACRO, r0: "300" },
    { name: "listing", text: LISTING, r0: "17" },
    { name: "kernel", text: kernel.slice(kernel.indexOf("\n\n")) },
  ];
  for (const { name, text, r0 } of pastes) {
    await app.paste(app.ir, text);
    await app.press("Step", 2);
    await app.expectStep(2);
    await look(app, name);
    await app.press("Run");
    await expect(app.page.getByText(/^\d+ of \d+, done$/)).toBeVisible();
    if (r0) await expect(app.lanes("r0")).toHaveText([r0]);
  }
});
