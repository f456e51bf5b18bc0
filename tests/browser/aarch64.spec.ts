// AArch64 in the page: its shelf, its overlapping registers, its course, and the switch between the two ARMs.

import { faults } from "./geometry";
import { NEON, expect, test } from "./playground";

const DOUBLE = "define i32 @double(i32 %x) {\n  %r = add i32 %x, %x\n  ret i32 %r\n}\n";

test("a register shows the names that the asm has for its low bits", async ({ app }) => {
  await app.pick("Example", "two-widths");
  await app.press("Run");
  await expect(app.register("x8")).toContainText("w8 in x8");
  await expect(app.lanes("x8")).toHaveText(["-21"]);
  await expect(app.lanes("x0")).toHaveCount(2);

  await app.pick("Example", "high-half");
  await app.press("Step", 3);
  await expect(app.lanes("v0")).toHaveText(["2600100", "0", "0", "0"]);
  const [lane, name] = [app.lanes("v0").first(), app.register("v0").locator(".aliases")];
  await expect(name).toContainText("s0");
  const [laneBox, nameBox] = [await lane.boundingBox(), await name.boundingBox()];
  expect(Math.abs((laneBox?.width ?? 0) - (nameBox?.width ?? Infinity))).toBeLessThan(4);
});

test("every example matches, and its first steps are in view on a small laptop", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 657 });
  for (const example of ["two-widths", "select", "array-walk", "high-half", "pixels", "apple-table"]) {
    await app.pick("Example", example);
    await expect(app.verdict, example).toHaveText(/^match/);
    for (const step of [1, 2]) {
      await app.press("Step");
      await expect.poll(() => faults(page.locator("#root"), true), { message: `${example}, ${step}` }).toEqual([]);
    }
  }
});

test("addresses are in hex, and a store to the stack is in view as one number", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 657 });
  await app.paste(app.ir, "define i64 @f(i64 %x) {\n  ret i64 %x\n}\n");
  await app.pick("Target", "AArch64 Linux");
  await app.paste(app.asm, "sub sp, sp, #16\nstr x30, [sp]\nadd sp, sp, #16\nret");
  await app.show("Memory");
  await app.press("Step", 2);
  await expect(app.lanes("sp")).toHaveText([/^0x5500/]);
  const stored = app.region("Memory").locator(".cell.written");
  await expect(stored).toHaveText([/^0x0*550000008400$/]);
  await expect(stored).toBeInViewport();
});

test("asm of the other ARM offers the switch, and goes along", async ({ app }) => {
  await app.paste(app.ir, DOUBLE);
  await app.pick("Target", NEON);
  await app.paste(app.asm, "lsl w0, w0, #1\nret");
  await app.press("Switch to AArch64 Linux");
  await expect(app.asm).toContainText("lsl w0, w0, #1");
  await expect(app.verdict).toHaveText(/^match/);

  await app.paste(app.asm, "lsl r0, r0, #2\nbx lr");
  await app.press(`Switch to ${NEON}`);
  await expect(app.verdict).toHaveText(/^mismatch/);
});

test("the short course is in the gallery", async ({ app, page }) => {
  await app.pick("Example", "aarch64-course");
  await expect(page.getByRole("navigation", { name: "Exercise list" }).getByRole("button")).toHaveCount(8);
  await app.field("Answer").fill("2");
  await app.press("Check answer");
  await expect(page.getByRole("status", { name: "Points" })).toHaveText("1 of 17 points");
});
