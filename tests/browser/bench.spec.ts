// The browser's rows of the benchmark table. `cargo xtask bench` runs this; it measures, and asserts no time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { Document } from "../../npm/api";
import { DIST, ROOT, hostSite } from "./host";
import { hostFolder, installed, run } from "./outside";
import { GFX900, Playground, expect, test } from "./playground";

test.describe.configure({ timeout: 600_000 });

const row = (work: string, ours: string, peer = ""): void => console.log(`\n| ${work} | ${ours} | ${peer} |`);
const percentile = (times: number[], share: number): string =>
  `${times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)]?.toFixed(1)} ms`;

interface Loop {
  text: string;
  target: string;
  asm?: string;
  values: Record<string, number>;
}

/** Runs a loop to its end through the API, recording history, then seeks about in it. */
async function measure(page: Page, loop: Loop): Promise<{ rate: string; steps: number; seeks: number[] }> {
  const host = await hostFolder(ROOT);
  await page.goto(`${host.url}package.json`);
  const measured = await page.evaluate(async ({ text, target, asm, values }) => {
    const address = "/lib/index.js";
    const { read } = (await import(address)) as { read: (text: string) => Promise<Document> };
    const chosen = (await read(text)).case({ target, asm });
    const state = chosen.start(values);
    const runs = [0, 1, 2].map(() => {
      const session = chosen.debug(state);
      const began = performance.now();
      return { session, steps: Number(session.apply("run").step), time: performance.now() - began };
    });
    const { session, steps, time } = runs.reduce((best, next) => (next.time < best.time ? next : best));
    const seeks = Array.from({ length: 40 }, (_, index) => {
      const began = performance.now();
      session.apply({ seek: Math.floor(((index * 0.618034) % 1) * steps) });
      return performance.now() - began;
    });
    return { rate: `${(steps / time / 1000).toFixed(1)} M instructions/s`, steps, seeks };
  }, loop);
  host.close();
  return measured;
}

test("the two loops", async ({ page }) => {
  const loop = (name: string): string => readFileSync(join(ROOT, "tests/bench", name), "utf8");
  const neon = await measure(page, { text: loop("neon-loop.s"), target: "neon", values: { r0: 2_500_000 } });
  expect(neon.steps).toBeGreaterThan(10_000_000);
  row("`neon-loop.s` in Chromium, recording history", neon.rate);
  row("The slowest of 40 seeks in those 10 M steps", percentile(neon.seeks, 1));
  const text = loop("hash-loop.ll");
  const asm = run(installed("llc-22"), ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"], { input: text });
  const hash = await measure(page, { text, asm, target: "gfx1100", values: { n: 500_000 } });
  expect(hash.steps).toBeGreaterThan(2_000_000);
  row("`hash-loop.ll` in Chromium, recording history", hash.rate);
});

/** From a paste or a click until the frame after the page shows `marker` and, if given, the step. */
function timeToPaint(page: Page, action: { paste?: string; marker?: string; step?: number }): Promise<number> {
  return page.evaluate(async ({ paste, marker = "", step }) => {
    const find = (label: string): HTMLElement => document.querySelector(`[aria-label="${label}"]`) as HTMLElement;
    const stepButton = (): HTMLElement | undefined =>
      [...document.querySelectorAll("button")].find(
        (button) => (button.ariaLabel ?? button.textContent)?.trim() === "Step",
      );
    const until = (holds: () => boolean): Promise<void> =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => holds() && (observer.disconnect(), resolve()));
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      });
    // Starting just after a frame leaves a whole one for the work.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const began = performance.now();
    if (paste !== undefined) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", paste);
      const shown = until(
        () => find("Assembly").textContent.includes(marker) && document.querySelector("main")?.ariaBusy === "false",
      );
      find("LLVM IR").dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
      await shown;
    }
    if (step !== undefined) {
      // The slider's value is a property, whose change no observer sees.
      const stepped = until(() => parseInt(find("Timeline").ariaValueText ?? "") === step);
      stepButton()?.click();
      await stepped;
    }
    // Layout is forced here; waiting for the frame itself would only measure the display's rate.
    document.body.getBoundingClientRect();
    return performance.now() - began;
  }, action);
}

function chain(name: string, lines: number): string {
  const body = Array.from(
    { length: lines },
    (_, at) => `  %v${at + 1} = ${["add", "xor", "mul"][at % 3]} i32 %v${at}, %b\n`,
  );
  return `define i32 @${name}(i32 %v0, i32 %b) {\n${body.join("")}  ret i32 %v${lines}\n}\n`;
}

async function selectAll(app: Playground): Promise<void> {
  await app.ir.focus();
  await app.page.keyboard.press("ControlOrMeta+a");
}

test("paste to first step", async ({ app }) => {
  const flags = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"];
  const [ours, theirs] = [[] as number[], [] as number[]];
  for (let turn = 0; turn < 21; turn++) {
    const paste = `; RUN: llc ${flags.join(" ")} < %s\n${chain(`turn${turn}x`, 17)}`;
    await selectAll(app);
    ours.push(await timeToPaint(app.page, { paste, marker: `turn${turn}x:`, step: 1 }));
    await expect(app.verdict).toHaveText(/^match/);
    const began = performance.now();
    run(installed("llc-22"), flags, { input: paste });
    theirs.push(performance.now() - began);
  }
  row(
    "Paste to first step, 20 lines, median",
    percentile(ours, 0.5),
    `one \`llc-22\` process: ${percentile(theirs, 0.5)}`,
  );
});

test("a step with 64 live VGPRs", async ({ app }) => {
  const lines = Array.from({ length: 264 }, (_, at) =>
    at < 64 ? `v_mbcnt_lo_u32_b32 v${at}, -1, ${at}` : `v_add_u32 v${at % 64}, v${(at + 7) % 64}, v${(at + 9) % 64}`,
  );
  await app.paste(app.ir, lines.join("\n"));
  await app.pick("Target", GFX900);
  const times = [];
  for (let step = 1; step < lines.length; step++) times.push(await timeToPaint(app.page, { step }));
  row("A step, to layout, wave64 with 64 live VGPRs, 95th percentile", percentile(times.slice(64), 0.95));
});

test("typing in a large file", async ({ app }) => {
  const functions = Array.from({ length: 9000 }, (_, index) => chain(`f${index}`, 17));
  const text = `; RUN: llc -mtriple=armv7a-none-eabihf < %s\n${functions.join("\n")}`;
  await selectAll(app);
  const opened = await timeToPaint(app.page, { paste: text, marker: "f0:" });
  const keys = [];
  for (const key of "; a comment, typed slowly") {
    const began = performance.now();
    await app.page.keyboard.type(key);
    await app.page.evaluate(() => new Promise(requestAnimationFrame));
    keys.push(performance.now() - began);
    await app.page.waitForTimeout(120);
  }
  row(
    `A ${(text.length / 1e6).toFixed(1)} MB file: paste to asm; a key to its frame, 95th percentile`,
    `${opened.toFixed(0)} ms; ${percentile(keys, 0.95)}`,
  );
});

test("the first load", async ({ page }) => {
  const fetched = new Set<string>();
  const host = await hostSite((name, body) => (fetched.add(name), body));
  const size = (name: string): number => gzipSync(readFileSync(join(DIST, name)), { level: 9 }).length;
  const soFar = (): string => `${([...fetched].reduce((sum, name) => sum + size(name), 0) / 1e6).toFixed(2)} MB`;
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  const app = await new Playground(page, host.url).open();
  await app.press("Step");
  row("First load, up to a step, gzipped", soFar());
  await app.pick("Example", "wave");
  await app.press("Step");
  await expect(app.verdict).toHaveText(/proved/);
  row("the same, going on to step and prove an AMDGPU example", soFar());
  host.close();
});
