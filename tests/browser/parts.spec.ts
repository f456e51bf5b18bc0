// The engine's parts: what is fetched when, and a part that does not come.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { CODE_SECTION, combine, sectionsOf } from "../../web/ts/combine";
import { DIST, hostSite } from "./host";
import { GFX900, Playground, expect, test } from "./playground";

const TRIPLE = "define i32 @triple(i32 %x) {\n  %y = mul i32 %x, 3\n  ret i32 %y\n}\n";

const partIn = (file: string): string | undefined => /^engine-\d+-(\w+)-/.exec(file)?.[1];
const failure = (page: Page): Locator => page.getByRole("alert").filter({ hasText: "could not be loaded" });

interface Visit {
  app: Playground;
  /** The parts that the host has been asked for. */
  fetched: string[];
  /** The parts in place of which it sends an error page. */
  broken: Set<string>;
}

/** A first visit with no service worker, which would fetch every part. */
async function visit(page: Page): Promise<Visit> {
  const [fetched, broken] = [[] as string[], new Set<string>()];
  const host = await hostSite((name, body) => {
    const part = partIn(name);
    if (part) fetched.push(part);
    return part && broken.has(part) ? "<h1>Sign in to use this network</h1>" : body;
  });
  page.on("close", host.close);
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  return { app: new Playground(page, host.url), fetched, broken };
}

test("the first example steps and is proved on the first part, and others fetch what they need", async ({ page }) => {
  const { app, fetched } = await visit(page);
  await app.open();
  await app.press("Step", 2);
  await app.expectStep(2);
  await app.press("Run");
  await expect(app.verdict).toHaveText(/proved/);
  expect(fetched).toEqual(["first"]);

  await app.pick("Example", "wave");
  await app.press("Step");
  await app.expectStep(1);
  await expect(app.verdict).toHaveText(/proved/);
  expect(fetched.toSorted()).toEqual(["amdgpu", "common", "first", "prover"]);
});

test("a part that does not load says so, loses nothing, and can be tried again @firefox", async ({ page }) => {
  const { app, fetched, broken } = await visit(page);
  await app.open();
  await app.paste(app.ir, TRIPLE);
  broken.add("amdgpu");
  await app.select("Target").selectOption(GFX900);
  await expect(failure(page)).toContainText("amdgpu");
  await expect(app.ir).toContainText("@triple");
  await expect(app.verdict).not.toHaveText(/match|inconclusive/);

  await app.button("Try again").click();
  await expect.poll(() => fetched.filter((part) => part === "amdgpu").length).toBeGreaterThan(1);
  await expect(failure(page)).toBeVisible();
  broken.clear();
  await app.button("Try again").click();
  await expect(app.asm).toContainText("s_setpc_b64");
  await expect(app.verdict).toHaveText(/^match/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("without one part, the others still work", async ({ page }) => {
  const { app, broken } = await visit(page);
  broken.add("amdgpu");
  await app.open();
  await app.select("Example").selectOption("wave");
  await expect(failure(page)).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/vrev64|same on this input/);
  await app.pick("Example", "widen");
  await app.press("Step");
  await app.expectStep(1);
  await expect(app.verdict).toHaveText(/^match/);
  await expect(failure(page)).toHaveCount(0);
});

test("a part that stalls holds up no example that does without it", async ({ page }) => {
  const { app } = await visit(page);
  await page.route("**/engine-*-amdgpu-*", () => undefined);
  await app.open();
  const asked = page.waitForRequest("**/engine-*-amdgpu-*");
  await app.select("Example").selectOption("wave");
  await asked;
  await app.pick("Example", "widen");
  await expect(app.verdict).toHaveText(/^match/);
});

test("even the first part can be tried again, and is when the network returns", async ({ page }) => {
  const { app } = await visit(page);
  await page.route("**/engine-*", (route) => route.abort());
  await page.goto(app.url);
  await expect(failure(page)).toBeVisible();
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(app.verdict).toHaveText(/^match/);
});

test("a command that needs another part is carried out once, from where the run was", async ({ page }) => {
  const { app, fetched } = await visit(page);
  await app.open();
  await app.press("Step");
  expect(fetched).toEqual(["first"]);
  await app.press("Over");
  await app.expectStep(2);
  expect(fetched).toContain("common");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("all the parts together have the whole engine's code and data", () => {
  const read = (name: string): Uint8Array<ArrayBuffer> => new Uint8Array(readFileSync(join(DIST, name)));
  const [first = "", ...later] = readdirSync(DIST).filter(partIn).sort();
  const modules = later.map((name) => new WebAssembly.Module(read(name)));
  const [whole, combined] = [read("engine.wasm"), combine(read(first), modules)];
  const codeOf = (bytes: Uint8Array<ArrayBuffer>): Buffer => Buffer.from(new Map(sectionsOf(bytes)).get(CODE_SECTION)!);
  const memory = (bytes: Uint8Array<ArrayBuffer>): Buffer => {
    const stubs = new Proxy({}, { get: () => () => undefined });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), new Proxy({}, { get: () => stubs }));
    return Buffer.from((exports.memory as WebAssembly.Memory).buffer);
  };
  expect(memory(combined).equals(memory(whole))).toBe(true);
  expect(codeOf(combined).equals(codeOf(whole))).toBe(true);
});
