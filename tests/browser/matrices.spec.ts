// The picture of a matrix instruction.

import type { Locator } from "@playwright/test";
import AxeBuilder from "@axe-core/playwright";
import { type Playground, expect, test } from "./playground";

async function stepToMatrices(app: Playground, example: string): Promise<Locator> {
  await app.page.setViewportSize({ width: 1366, height: 657 });
  await app.pick("Example", example);
  const picture = app.region("Picture");
  while ((await picture.getByRole("group", { name: "Matrix" }).count()) === 0) await app.press("Step");
  return picture;
}

test("an element says where it is, and a click follows its lane", async ({ app, page }) => {
  const picture = await stepToMatrices(app, "matrix-mfma");
  await picture.getByTitle(/^D\[5\]\[3\] /).click();
  await expect(picture.locator(".sum")).toContainText(/D\[5\]\[3\] = \S+ is in a1 of lane 19/);
  await expect(picture.locator("td .held")).toHaveCount(4);

  await picture.getByRole("button", { name: /^A f16/ }).click();
  await expect(picture.locator(".sum")).toContainText(/A\[3\]\[4\] = \S+ is in v2\.l of lane 19/);
  await expect(picture.getByRole("columnheader", { name: "16–31" })).toBeVisible();
  for (const part of [picture.locator("tbody tr").last(), picture.locator(".sum")]) {
    await expect(part).toBeInViewport({ ratio: 0.95 });
  }
  expect((await new AxeBuilder({ page }).include(".picture").analyze()).violations).toEqual([]);
});

test("on gfx11 two lanes hold each factor", async ({ app }) => {
  const picture = await stepToMatrices(app, "matrix-wmma");
  await picture.getByRole("button", { name: /^B f16/ }).click();
  await expect(picture.getByTitle(/^B\[3\]\[2\] /)).toHaveAttribute("title", /v10\.h of lanes 2 and 18$/);
});
