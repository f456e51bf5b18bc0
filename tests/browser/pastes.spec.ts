// What people have in place of IR: each is pasted and stepped. With SHOTS set to a folder, pictures are saved there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { faults } from "./geometry";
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
