// Moving through a run, choosing inputs, and looking at several cases at once.

import type { Locator } from "@playwright/test";
import { GFX900, MVE, NEON, exampleText, expect, test } from "./playground";

test("breakpoints, running both ways, stepping over a call and the timeline", async ({ app }) => {
  await app.pick("Example", "loop");
  const next = app.asm.locator(".line-next");
  await app.asm.locator(".cm-line", { hasText: /\bbl\s+square/ }).click();
  await app.page.keyboard.press("F9");
  await app.press("Run");
  await expect(next).toHaveText(/bl\s+square/);
  const first = Number(await app.timeline.inputValue());
  await app.press("Step");
  await expect(app.region("Memory").locator(".stack-frame")).toHaveText([/^sum_of_squares/, /^square/]);
  await app.press("Back");
  await app.press("Over");
  expect(Number(await app.timeline.inputValue())).toBeGreaterThan(first + 2);
  await app.press("Run");
  await expect(next).toHaveText(/bl\s+square/);
  await app.press("Rewind");
  await app.expectStep(first);
  await app.page.locator(".sign-breakpoint").click();
  await app.press("Run");
  await expect(app.lanes("r0")).toHaveText(["55"]);
  await app.timeline.fill("2");
  await expect(app.timeline).toHaveAttribute("aria-valuetext", /^2 of/);
  await app.press("Reset");
  await app.expectStep(0);
});

test("the keys work, and are listed under ?", async ({ app, page }) => {
  for (const [key, step] of [
    ["s", 1],
    ["F11", 2],
    ["b", 1],
    ["c", 3],
    ["r", 0],
    ["F10", 1],
  ] as const) {
    await page.keyboard.press(key);
    await app.expectStep(step);
  }
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("breakpoint");
  await page.keyboard.press("Escape");
  await app.field("%v").press("s");
  await app.expectStep(1);
});

test("arguments are typed as people write them, or taken from presets", async ({ app }) => {
  await app.pick("Example", "shift-accumulate");
  await app.pick("Notation", "Signed");
  const forms = { "-1": [-1, -1, -1, -1], "0xff": [255, 255, 255, 255], lane: [0, 1, 2, 3], "splat(7)": [7, 7, 7, 7] };
  for (const [text, lanes] of Object.entries(forms)) {
    await app.set("%total", text);
    await expect(app.lanes("q0")).toHaveText(lanes.map(String));
  }
  for (const preset of ["Random", "Edge cases", "Simple"]) {
    const before = await app.region("Registers").innerText();
    await app.press(preset);
    expect(await app.region("Registers").innerText()).not.toBe(before);
  }
});

test("a mismatch loads its input, points at its cause and writes a report", async ({ app, page }) => {
  await app.pick("Example", "wrong-shift");
  await expect(app.region("Finding")).toContainText(/line.\d+ of the asm/);
  await app.press("Load its input");
  await expect(app.field("%sample")).toHaveValue(/-|0x[89a-f]/);
  await expect(app.region("Result").locator(".differs").first()).toContainText("≠");
  await app.press("Go to the cause");
  await expect(app.asm.locator(".line-last.line-parted")).toContainText("vsra.u16");
  await app.press("Copy bug report");
  await expect(page.getByText("on the clipboard")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/ashr[^]*vsra\.u16[^]*#v1\./);
});

test("a search goes on in the background until it is stopped", async ({ app }) => {
  await app.pick("Example", "alloca");
  await app.show("Result");
  await app.press("Keep searching");
  await expect(app.verdict).toHaveText(/^searching… \d{4,} inputs agree/);
  await app.press("Step");
  await app.expectStep(1);
  await app.press("Stop");
  await expect(app.verdict).toHaveText(/^match on \d{4,} inputs/);
  await expect(app.region("Result")).toContainText("dynamic alloca");
});

test("a whole test fills a grid of verdicts, whose cells open their cases", async ({ app }) => {
  await app.paste(app.ir, exampleText("checking/03-grid").replace(/(GFX9-NEXT: +v_med3)_i32/, "$1_u32"));
  await app.show("All cases");
  const grid = app.region("All cases");
  await expect(grid.getByRole("button", { name: /: match/ })).toHaveCount(8);
  await grid.getByRole("button", { name: /: mismatch/ }).click();
  await expect(app.select("Function")).toHaveValue("clamp_to_byte");
  await app.retype(app.asm, "v_med3_u32", "v_med3_i32 v0, v0, 0, v1");
  await expect(grid.locator("[aria-current]")).toHaveAccessibleName(/with your asm: match/);
  await app.retype(app.asm, "v_med3_i32", "v_mov_b32 v0, 0");
  await grid
    .getByRole("button", { name: /: match/ })
    .first()
    .click();
  await grid.getByRole("button", { name: /with your asm: mismatch/ }).click();
  await expect(app.asm).toContainText("v_mov_b32 v0, 0");
});

test("two targets step side by side on the same input", async ({ app }) => {
  await app.paste(app.ir, "define i32 @triple(i32 %x) {\n  %y = mul i32 %x, 3\n  ret i32 %y\n}");
  await app.pick("Target", NEON);
  await app.pick("Compare", GFX900);
  await app.set("%x", "14");
  await app.press("Run");
  await expect(app.lanes("r0")).toHaveText(["42"]);
  await expect(app.region("Registers, second side").getByRole("group", { name: "v0" }).locator(".cell")).toHaveText([
    "42",
  ]);
  await app.pick("Compare", "Nothing");
  await expect(app.region("Registers, second side")).toHaveCount(0);
});

test("two sides keep one input when a target changes, and stay in step going back", async ({ app }) => {
  await app.paste(app.ir, "define i32 @same(i32 %x) {\n  ret i32 %x\n}");
  await app.pick("Compare", MVE);
  await app.pick("Target", GFX900);
  const second = (name: string): Locator =>
    app.region("Registers, second side").getByRole("group", { name, exact: true }).locator(".cell");
  await app.paste(app.asm, "v_mov_b32 v0, v0\ns_setpc_b64 s[30:31]");
  await app.paste(app.field("Assembly, second side"), "mov r1, r0\nmov r2, #1\nmov r2, #2\nbx lr");
  await app.press("Random");
  await app.pick("Notation", "Hex");
  await expect(second("r0")).toHaveText(await app.lanes("v0").innerText());
  await app.press("Step", 4);
  await app.press("Back", 2);
  await expect(app.region("Picture").getByRole("heading")).toHaveText(/s_setpc/);
  await expect(app.region("Picture, second side").getByRole("heading")).toHaveText("mov r2, #1");
});

test("a breakpoint follows its instruction, and Run stops at one on the first", async ({ app, page }) => {
  await app.paste(app.ir, "define void @f() {\n  ret void\n}");
  await app.paste(app.asm, "mov r0, #0\nmov r1, #1\nbx lr");
  await app.asm.getByText("r1").click();
  await page.keyboard.press("F9");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ControlOrMeta+Shift+k");
  await app.press("Run");
  await expect(app.timeline).toHaveAttribute("aria-valuetext", "0 of 2, at a breakpoint");
  await app.press("Run");
  await app.expectStep(2);
});

test("bare asm runs from registers that the user sets", async ({ app }) => {
  await app.paste(app.ir, "add r2, r0, r1, lsl #2");
  await app.set("r0", "2");
  await app.set("r1", "10");
  await app.press("Step");
  await expect(app.lanes("r2")).toHaveText(["42"]);
});

test("a target can be given as llc flags", async ({ app }) => {
  const before = await app.select("Target").inputValue();
  await app.pick("Target", "Other llc flags…");
  await app.page.keyboard.press("Escape");
  // The browser reports the closing later, which would close a dialog that had been opened again by then.
  await expect(app.page.locator("dialog")).toHaveCount(0);
  await expect(app.select("Target")).toHaveValue(before);
  await app.pick("Target", "Other llc flags…");
  await app.set("llc flags", "-mtriple=x86_64-linux");
  await expect(app.verdict).toContainText("x86_64");
});

test("a test of thousands of functions opens, and the grid lists those around the chosen one", async ({ app }) => {
  const functions = Array.from({ length: 3000 }, (_, n) => `define i32 @f${n}(i32 %x) {\n  ret i32 ${n}\n}\n`);
  await app.paste(app.ir, `; RUN: llc -mtriple=armv7a < %s | FileCheck %s\n${functions.join("")}`);
  await app.pick("Function", "f2999");
  await app.press("Run");
  await expect(app.lanes("r0")).toHaveText([/^(2999|0x0+bb7)$/]);
  await app.show("All cases");
  await expect(app.region("All cases").locator("tbody tr")).toHaveCount(200);
  await expect(app.region("All cases").locator("[aria-current]")).toHaveAccessibleName(/^f2999 /);
});

test("a null test with its check removed steps to the faulting load", async ({ app }) => {
  const ir = `define i32 @first(ptr %list) {
  %empty = icmp eq ptr %list, null
  br i1 %empty, label %none, label %some
none:
  ret i32 0
some:
  %head = load i32, ptr %list
  ret i32 %head
}
`;
  await app.paste(app.ir, ir);
  await app.pick("Target", NEON);
  await app.paste(app.asm, "mov r1, r0\nldr r0, [r1]\nbx lr\n");
  await expect(app.verdict).toHaveText(/^mismatch/);
  await app.press("Load its input");
  await expect(app.field("%list")).toHaveValue(/^(null|0x0+|0)$/);
  await app.press("Step", 2);
  await expect(app.region("Finding")).toContainText(/line.2 of the asm/);
  await expect(app.region("Finding")).toContainText("null");
});
