// Stepping through macros. With SHOTS set to a folder, a picture is saved there.

import { join } from "node:path";
import { faults } from "./geometry";
import { expect, test } from "./playground";

const LIBRARY = `.macro function name
  .type \\name, %function
\\name:
.endm
.macro scale reg, by
  vshl.i16 \\reg, \\reg, #\\by
.endm
function nothing
  bx lr
function times8
  vmov.i16 d0, #3
  scale d0, 1
  scale d0, 2
  bx lr
`;

test.use({ viewport: { width: 1366, height: 657 } });

test("a function that a macro defines steps through its macros, and stops at a call", async ({ app, page }) => {
  await app.paste(app.ir, LIBRARY);
  await app.pick("Function", "times8");
  await app.press("Step");
  await expect(app.asm.locator(".line-next")).toContainText("vshl.i16 \\reg");
  await expect(app.asm.locator(".note-next")).toHaveAttribute("data-note", "vshl.i16 d0, d0, #1");
  await expect(app.asm.locator(".line-calling")).toHaveText("scale d0, 1");

  await app.press("Reset");
  await app.asm.getByText("scale d0, 2").click();
  await page.keyboard.press("F9");
  await app.press("Run");
  await app.expectStep(2);
  await expect(app.lanes("d0")).toHaveText(["6", "6", "6", "6"]);
  await expect(app.asm.locator(".line-calling")).toHaveText("scale d0, 2");
  await expect(page.getByRole("region", { name: "Picture" })).toContainText("from scale d0, 1");
  await expect.poll(() => faults(page.locator("#root"), true)).toEqual([]);
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, "macros.png") });
});

test("a file that the page cannot read is named, and nothing runs", async ({ app, page }) => {
  await app.paste(app.ir, '#include "util.S"\nmov r0, #1\n');
  await expect(page.getByText("cannot include util.S").first()).toBeVisible();
  await app.press("Step");
  await app.expectStep(0);
});
