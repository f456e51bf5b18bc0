// Everyone can use the page: both themes, a phone, a keyboard alone, and a plain message where it cannot run.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { DIST } from "./host";
import { type Playground, expect, test } from "./playground";

async function expectNoViolation({ page }: Playground): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`)).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.press("Step");
    await expectNoViolation(app);
    await app.pick("Example", "sign-byte");
    await app.press("Go to the cause");
    await expectNoViolation(app);
    await app.pick("Example", "byte-swap");
    await app.pick("Compare", "gfx1100, wave32");
    await app.press("Step", 2);
    await expectNoViolation(app);
    await app.press("Primer");
    await expect(page.getByRole("dialog")).toContainText(/Lanes.*Waves.*EXEC/);
    await expectNoViolation(app);
  });
}

test("the theme can be chosen, and is remembered", async ({ app, page }) => {
  await app.press("Theme: system");
  await page.reload();
  await expect(page.locator(".app")).toHaveCSS("background-color", "rgb(21, 24, 30)");
  await app.press("Theme: dark");
  await expect(page.locator(".app")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("IR, CHECK lines and asm are highlighted", async ({ app }) => {
  await expect(app.ir.locator(".syntax-keyword", { hasText: "shufflevector" }).first()).toBeVisible();
  await expect(app.ir.locator(".syntax-keyword", { hasText: "vrev64.16" })).toBeVisible();
  await app.pick("Example", "carry");
  await expect(app.asm.locator(".syntax-keyword", { hasText: "v_addc_u32" })).toBeVisible();
});

test("Tab reaches every control, and is never trapped", async ({ app, page }) => {
  await app.press("Step");
  await expect(app.verdict).toHaveText(/^match/);
  const buttons = "button:enabled:visible:not([tabindex='-1'])";
  const controls = page.locator(`${buttons}, select, input:visible, [role=separator], [role=textbox]`);
  await controls.evaluateAll((all) =>
    all.forEach((control) => {
      control.setAttribute("data-unreached", "");
      control.addEventListener("focus", () => control.removeAttribute("data-unreached"));
    }),
  );
  await app.select("Example").focus();
  for (let presses = (await controls.count()) + 15; presses > 0; presses--) await page.keyboard.press("Tab");
  await expect(page.locator("[data-unreached]")).toHaveCount(0);
});

test("Tab passes a row of lanes in one press, and the arrow keys move along it", async ({ app, page }) => {
  await app.press("Step");
  await expect(app.region("Picture").locator("button[tabindex='0']")).toHaveCount(1);
  await app.lanes("q0").first().press("ArrowRight");
  await expect(app.lanes("q0").nth(1)).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(app.lanes("q8").first()).toBeFocused();
});

test("panes resize by pointer and by keyboard", async ({ app, page }) => {
  const handle = page.getByRole("separator", { name: "Width of the source" });
  const { x, y } = (await handle.boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.move(x, y + 100);
  await page.mouse.down();
  await page.mouse.move(720, y + 100);
  await page.mouse.up();
  await expect(handle).toHaveAttribute("aria-valuenow", "50");
  await handle.press("ArrowLeft");
  expect((await app.region("Registers").boundingBox())?.width).toBeCloseTo(0.52 * 1440, -1);
});

test("on a phone the buttons stay in reach", async ({ app, page }) => {
  await page.setViewportSize({ width: 380, height: 740 });
  await app.pick("Example", "saxpy");
  await app.region("Memory").scrollIntoViewIfNeeded();
  await expect(app.button("Step")).toBeInViewport();
});

test("a browser that cannot run the page is told why", async ({ context, site }) => {
  const cases: [script: string, url: string, message: RegExp][] = [
    ["delete window.WebAssembly", site, /no WebAssembly,/],
    ["WebAssembly.validate = () => false", site, /no WebAssembly SIMD/],
    ["delete window.Worker", site, /no Web Workers/],
    ["void 0", pathToFileURL(join(DIST, "index.html")).href, /from a file/],
  ];
  for (const [script, url, message] of cases) {
    const page = await context.newPage();
    await page.addInitScript(script);
    await page.goto(url);
    await expect(page.getByRole("status")).toHaveText(message);
  }
});
