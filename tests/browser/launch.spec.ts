// Preconditions, and a kernel's asm with no IR.

import { NEON, expect, test } from "./playground";

const QUARTER = "define i32 @quarter(i32 %x) {\n  %y = sdiv i32 %x, 4\n  ret i32 %y\n}\n";

test("a match under preconditions says so, and a link keeps them", async ({ app, page }) => {
  await app.paste(app.ir, QUARTER);
  await app.pick("Target", NEON);
  await app.paste(app.asm, "asr r0, r0, #2\nbx lr\n");
  await expect(app.verdict).toHaveText(/^mismatch/);
  await app.set("Assume", "y >= 0");
  await expect(app.region("Input")).toContainText("names %y");
  await expect(app.verdict).toHaveText(/^unsupported/);
  await app.set("Assume", "x = 100..200");
  await expect(app.verdict).toHaveText(/^match only where 100 <= %x <= 200/);
  await expect(app.field("%x")).toHaveValue("100");
  const link = await app.share();
  await page.goto("about:blank");
  await app.open(link);
  await expect(app.field("Assume")).toHaveValue("x = 100..200");
  await expect(app.verdict).toHaveText(/^match only where/);
});

test("a kernel's asm names its target and its arguments, and shows its buffers", async ({ app }) => {
  await app.pick("Example", "kernel-asm");
  await expect(app.select("Target").locator("option:checked")).toHaveText("gfx1030");
  await app.set("%in", "[8, 0, 4, 2]");
  await app.set("%n", "2");
  await app.press("Run");
  await app.show("Result");
  await expect(app.region("Result").getByRole("group", { name: "%out" }).locator(".by-asm")).toHaveText(["3.0", "1.5"]);
});
