// Draws the picture that opens the README. `cargo xtask screenshot` runs it.

import { join } from "node:path";
import { ROOT } from "./host";
import { expect, test } from "./playground";

test.use({ viewport: { width: 1440, height: 760 }, deviceScaleFactor: 1.5 });

test("screenshot", async ({ app, page }) => {
  await app.press("Step");
  await expect(page.getByRole("tab", { name: "All cases" })).toHaveText(/2 ✓ of 2, 2 proved$/);
  await app.button("Step").blur();
  await page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
});
