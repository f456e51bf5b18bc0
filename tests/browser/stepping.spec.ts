// The main road: paste a test or bare IR, pick a target, step, and read lanes and the verdict.

import { GFX900, MVE, NEON, exampleText, expect, test } from "./playground";

const ADD = "define i32 @add(i32 %a, i32 %b) {\n  %sum = add i32 %a, %b\n  ret i32 %sum\n}\n";

test("a NEON test steps forwards and back @firefox", async ({ app }) => {
  await expect(app.verdict).toHaveText(/^match, proved for all inputs/);
  await app.paste(app.ir, exampleText("neon/06-soft-float"));
  await app.select("Target").selectOption({ index: 1 });
  await app.set("%a", "<1, 2, 3, 4>");
  await app.set("%b", "<10, 20, 30, 40>");
  await app.press("Step");
  await expect(app.region("Registers").locator(".cell.written")).toHaveText(["1", "10", "2", "20", "3", "30", "4", "40"]);
  await app.press("Back");
  await expect(app.region("Registers").locator(".packed .cell")).toHaveText(["1", "2", "3", "4", "10", "20", "30", "40"]);
  await expect(app.verdict).toHaveText(/^match/);
});

test("an MVE test steps forwards and back", async ({ app }) => {
  await app.paste(app.ir, exampleText("mve/03-predicate"));
  await app.set("%v", "<5, -3, 0, 9>");
  await app.set("%bonus", "100");
  await app.pick("Notation", "Signed");
  await app.press("Step", 2);
  await expect(app.lanes("q0")).toHaveText(["105", "-3", "0", "109"]);
  await expect(app.region("Picture").locator(".destination .cell.off")).toHaveText(["-3", "0"]);
  await app.press("Back");
  await expect(app.lanes("q0")).toHaveText(["5", "-3", "0", "9"]);
  await expect(app.verdict).toHaveText(/^match/);
});

test("an AMDGPU test steps a divergent branch in both wave sizes @firefox", async ({ app }) => {
  await app.paste(app.ir, exampleText("amdgpu/02-branch"));
  await app.set("%n", "lane");
  await app.pick("Lane", "7");
  await app.press("Step", 5);
  await expect(app.register("exec").getByRole("img")).toHaveAccessibleName("exec: 32 of 64 lanes on");
  await app.press("Back");
  await expect(app.register("exec").getByRole("img")).toHaveAccessibleName("exec: 64 of 64 lanes on");
  await app.press("Run");
  await expect(app.lanes("v0")).toHaveText(["22"]);
  await app.select("Target").selectOption({ index: 1 });
  await app.press("Run");
  await app.register("v0").getByRole("button", { expanded: false }).click();
  const collatz = Array.from({ length: 32 }, (_, n) => String(n % 2 ? 3 * n + 1 : n / 2));
  await expect(app.register("v0").locator(".cells .cell")).toHaveText(collatz);
  await expect(app.verdict).toHaveText(/^match/);
});

test("editing one instruction turns the verdict, and turns it back @firefox", async ({ app }) => {
  await app.pick("Example", "shift-accumulate");
  await expect(app.verdict).toHaveText(/^match/);
  await app.retype(app.asm, "vsra.s32", "vsra.u32 q0, q1, #3");
  await expect(app.verdict).toHaveText(/^mismatch/);
  await app.retype(app.asm, "vsra.u32", "vsra.s32 q0, q1, #3");
  await expect(app.verdict).toHaveText(/^match/);
});

test("bare IR steps on all three architectures", async ({ app }) => {
  await app.paste(app.ir, ADD);
  for (const [target, result] of [[NEON, "r0"], [MVE, "r0"], [GFX900, "v0"]] as const) {
    await app.pick("Target", target);
    await expect(app.select("Assembly from")).toHaveValue("builtin");
    await app.set("%a", "40");
    await app.set("%b", "2");
    await app.press("Step");
    await app.expectStep(1);
    await app.press("Run");
    await expect(app.lanes(result)).toHaveText(["42"]);
    await expect(app.verdict).toHaveText(/^match/);
  }
});

test("the built-in compiler shows its rules, and which values diverge", async ({ app }) => {
  await app.pick("Example", "uniform");
  const scalarAdd = app.asm.locator(".cm-line", { hasText: "s_addc_u32" });
  await expect(scalarAdd.locator(".note")).toHaveAttribute("title", /\w · IR 2$/);
  await expect(app.ir.locator(".cm-line", { hasText: "%row = " }).getByTitle("uniform")).toBeVisible();
  await expect(app.ir.locator(".cm-line", { hasText: "%cell = " }).getByTitle("divergent")).toBeVisible();
});

test("CHECK patterns are marked against the built-in compiler's asm", async ({ app }) => {
  await app.pick("Example", "patterns");
  await expect(app.ir.locator(".line-holds", { hasText: "vsra.u8" }).locator(".note")).toHaveAttribute("title", /vsra\.u8 q\d/);
  await app.retype(app.ir, "CHECK: vsra.u8", "; CHECK: vrsra.u8");
  await expect(app.ir.locator(".line-missed")).toContainText("vrsra.u8");
  await expect(app.page.getByText("no fault in the test")).toBeVisible();
});

test("bad input is reported at its line, and the text stays", async ({ app }) => {
  await app.paste(app.ir, ADD.replace("add i32 %a, %b", "add i32 %a, %nowhere"));
  await expect(app.page.getByText(/Error, line 2:.*nowhere/).first()).toBeVisible();
  await expect(app.ir.locator(".cm-lintRange-error")).toContainText("%nowhere");
  await app.paste(app.ir, ADD);
  await app.paste(app.asm, "add r0, r0, r1\nfrobnicate r0\nbx lr");
  await expect(app.asm.locator(".cm-lintRange-error")).toContainText("frobnicate");
  await expect(app.verdict).toHaveText(/^unsupported.*frobnicate/);
  await app.set("%a", "forty");
  await expect(app.region("Input").getByRole("alert")).toContainText("forty");
  await expect(app.field("%a")).toHaveValue("forty");
});

test("an endless loop can be stopped, and stops by itself at the step limit", async ({ app }) => {
  await app.paste(app.ir, ADD);
  await app.paste(app.asm, "spin:\n  add r0, r0, #1\n  b spin");
  await app.button("Run").click();
  await app.press("Stop");
  await expect(app.page.locator(".asm").getByText(/Error.*limit/i)).toBeHidden();
  await app.button("Run").click();
  await expect(app.page.locator(".asm").getByText(/Error.*limit/i)).toBeVisible({ timeout: 90_000 });
});

test("every example loads, runs to its end and gets the verdict that it promises", async ({ app }) => {
  test.slow();
  const options = await app.select("Example").locator("optgroup:not([label=Exercises]) option").all();
  expect(options.length).toBeGreaterThanOrEqual(20);
  for (const option of options) {
    const [id, shelf] = await option.evaluate((o: HTMLOptionElement) => [o.value, o.closest("optgroup")?.label]);
    await app.pick("Example", id ?? "");
    await app.press("Run");
    const isWrong = shelf === "Real miscompiles" || id === "wrong-shift" || id === "rare-division";
    const hasNoIr = id === "bare-asm" || id === "kernel-asm";
    await expect.soft(app.verdict, id).toHaveText(hasNoIr ? /^no verdict/ : isWrong ? /^mismatch/ : /^match/);
    expect.soft(await app.timeline.getAttribute("aria-valuetext"), id).toMatch(/done$/);
    expect.soft(await app.page.locator(".error, .pane-foot [data-tone=bad]").allTextContents(), id).toEqual([]);
  }
});
