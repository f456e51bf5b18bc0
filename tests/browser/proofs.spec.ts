// A verdict is tested first, and then proved or refuted in the background.

import AxeBuilder from "@axe-core/playwright";
import type { Locator, Worker } from "@playwright/test";
import { docBlocks, folderWith, hostFolder } from "./outside";
import { NEON, type Playground, exampleText, expect, test } from "./playground";

const TRIPLE = "define i32 @triple(i32 %x) {\n  %r = mul i32 %x, 3\n  ret i32 %r\n}\n";
const RIGHT = "add r0, r0, r0, lsl #1\nbx lr\n";
/** Wrong for one input, which a multiplication hides from testing. */
const NEEDLE = `ldr r1, =0x9e3779b1\nmul r1, r0, r1\nldr r2, =0x5bd1e995\ncmp r1, r2\naddeq r0, r0, #1\n${RIGHT}`;
const SET = (docBlocks("teaching.md", "markdown")[0] ?? "").replace(/- max-instructions.*\n- forbid.*\n/, "");
const PROVED = /^match, proved for all inputs/;
const TESTED = /^match on \d+ inputs tested/;

/** The prover follows every turn of the loop: 5,000 need ten times the usual budget, and 30,000 more than that. */
const delay = (turns: number): string => `movw r3, #${turns}\n1: subs r3, r3, #1\nbne 1b\n`;
const proving = (app: Playground): Locator => app.page.getByRole("progressbar", { name: "Proving" });

async function enter(app: Playground, asm: string): Promise<void> {
  await app.paste(app.ir, TRIPLE);
  await app.pick("Target", NEON);
  await app.paste(app.asm, asm);
}

/** Tries harder once, and leaves the worker that did so to spin on its next request. */
async function tryHarderThenHang(app: Playground): Promise<Worker> {
  await expect(app.button("Try harder")).toBeVisible();
  const [worker] = await Promise.all([app.page.waitForEvent("worker"), app.press("Try harder")]);
  await expect(app.button("Try harder")).toHaveAttribute("title", /100 times/);
  await worker.evaluate("onmessage = () => { for (;;); }; null");
  await app.press("Try harder");
  await expect(proving(app)).toHaveText("proving, 100×…");
  return worker;
}

test("a verdict turns from tested to proved, and says what it assumed", async ({ app, page }) => {
  await expect(app.verdict).toHaveText(PROVED);
  await app.verdict.evaluate((verdict) => {
    const seen: unknown[] = [];
    Object.assign(window, { seen });
    const note = (): unknown => seen.push(verdict.textContent?.match(/checking|tested|proved/)?.[0]);
    new MutationObserver(note).observe(verdict, { subtree: true, characterData: true, childList: true });
  });
  await app.pick("Example", "tail");
  await expect(app.verdict).toHaveText(/^match, proved for all inputs.*valid pointers/);
  expect([...new Set(await page.evaluate<string[]>("seen"))]).toEqual(["checking", "tested", "proved"]);
  await page.getByText("Assuming…").click();
  await expect(page.getByText(/^Proved: .*assuming no undefined behaviour and valid pointers/)).toBeVisible();
  await app.show("Result");
  await expect(app.region("Result")).not.toContainText("testing");
  await expect(app.button("Keep searching")).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("where no budget would help, the page says why and offers none", async ({ app, page }) => {
  await app.pick("Example", "alloca");
  await page.getByText("No proof", { exact: true }).click();
  await expect(page.getByText(/no proof because .*dynamic alloca/).first()).toBeVisible();
  await expect(app.verdict).toHaveText(TESTED);
  await expect(app.button("Try harder")).toHaveCount(0);
});

test("Try harder proves what the usual budget cannot, or finds it wrong", async ({ app }) => {
  await enter(app, delay(5000) + RIGHT);
  await expect(app.region("Result")).toContainText("the prover ran out of budget");
  await expect(app.verdict).toHaveText(TESTED);
  await app.press("Try harder");
  await expect(app.verdict).toHaveText(PROVED);
  await app.paste(app.asm, delay(5000) + NEEDLE);
  await app.press("Try harder");
  await expect(app.verdict).toHaveText(/^mismatch/);
});

test("a long proof delays no step and no search, and an edit ends it", async ({ app }) => {
  await enter(app, delay(30_000) + RIGHT);
  const ended = (await tryHarderThenHang(app)).waitForEvent("close");
  await app.press("Step");
  await app.expectStep(1);
  await expect(proving(app)).toBeVisible();
  await app.paste(app.asm, "bx lr\n");
  await ended;
  await expect(app.verdict).toHaveText(/^mismatch/);
  await expect(proving(app)).toHaveCount(0);
});

test("Stop ends a long proof, which can be begun again", async ({ app }) => {
  await enter(app, delay(30_000) + RIGHT);
  const ended = (await tryHarderThenHang(app)).waitForEvent("close");
  await app.press("Stop");
  await ended;
  await expect(app.verdict).toHaveText(TESTED);
  await app.press("Try harder");
  await expect(app.verdict).toHaveText(PROVED);
});

test("the prover's counterexample opens in the debugger", async ({ app }) => {
  await app.pick("Example", "rare-division");
  await expect(app.verdict).toHaveText(/^mismatch/);
  await app.press("Go to the cause");
  await expect(app.field("%nanoseconds")).toHaveValue(/^(-1294967297|-294967297|[23]999999999)$/);
  await expect(app.asm.locator(".line-last.line-parted")).toBeVisible();
  await expect(app.region("Result")).toContainText("differs on this input");
});

test("the grid tells proved from tested, and takes over a harder proof", async ({ app }) => {
  await app.paste(app.ir, exampleText("checking/03-grid"));
  await app.show("All cases");
  await expect(app.region("All cases").getByRole("button", { name: /: match, proved/ })).toHaveCount(9);
  await app.paste(app.ir, `; RUN: llc -mtriple=armv7a-none-eabihf < %s\n${TRIPLE}${TRIPLE.replace("triple", "other")}`);
  await app.paste(app.asm, delay(5000) + RIGHT);
  await app.show("All cases");
  const chosen = app.region("All cases").locator("[aria-current]");
  await expect(chosen).toHaveAccessibleName(/match, tested only because the prover ran out of budget/);
  await app.press("Try harder");
  await expect(chosen).toHaveAccessibleName(/match, proved/);
});

test("an exercise proves an answer, and refuses one that is wrong for one input", async ({ app, page }) => {
  const [grade, points] = [page.getByRole("status", { name: "Grade" }), page.getByRole("status", { name: "Points" })];
  const answer = async (text: string, feedback: RegExp): Promise<void> => {
    await app.paste(app.field("Answer"), text);
    await app.press("Check answer");
    await expect(grade).toHaveText(feedback);
  };
  await app.paste(app.ir, SET);
  await app.openExercise("Times three");
  await answer(RIGHT, /Right on all inputs: proved\./);
  await answer(NEEDLE, /Wrong on one input/);
  await expect(app.verdict).toHaveText(/^mismatch/);

  await answer(delay(5000) + NEEDLE, /testing, not proof: the prover ran out of budget/);
  await expect(points).toHaveText("2 of 6 points");
  await app.press("Try harder");
  await expect(grade).toHaveText(/Wrong on one input/);
  await expect(points).toHaveText("0 of 6 points");
  await expect(app.verdict).toHaveText(/^mismatch/);
});

test("an edit ends the long proof of an answer", async ({ app, page }) => {
  await app.paste(app.ir, SET);
  await app.openExercise("Times three");
  await app.paste(app.field("Answer"), delay(30_000) + RIGHT);
  await app.press("Check answer");
  const ended = (await tryHarderThenHang(app)).waitForEvent("close");
  await app.paste(app.field("Answer"), RIGHT);
  await ended;
  await expect(page.getByRole("status", { name: "Grade" })).toBeEmpty();
  await app.paste(app.field("Answer"), delay(30_000) + RIGHT);
  await expect(app.button("Try harder")).toBeVisible();
});

test("a patch's changes are proved the same, or refuted", async ({ app, page }) => {
  const lines = (sign: string, prefix: string, asm: string[]): string =>
    asm.map((line) => `${sign}; ${prefix}-NEXT: ${line}\n`).join("");
  const product = "v_mul_lo_u32 v1, v0, v1";
  const hidden = ["v_mov_b32 v1, 0x9e3779b1", product, "v_cmp_eq_u32 vcc, 0x5bd1e995, v1"];
  await app.paste(
    app.ir,
    lines("-", "NEON", ["vadd.i32 d2, d0, d0"]) +
      lines("+", "NEON", ["vshl.i32 d2, d0, #1"]) +
      lines("-", "GFX9", [...hidden, "v_cndmask_b32 v2, v3, v3, vcc"]) +
      lines("+", "GFX9", [...hidden, "v_cndmask_b32 v2, v3, v4, vcc"]),
  );
  await expect(page.getByRole("status", { name: "Proofs" })).toHaveText("Of the same, 1 proved and 0 only tested");
  await expect(page.getByRole("status", { name: "Outcome" })).toHaveText("1 same, 1 different, 0 undecided");
  await expect(app.region("Patch review")).toContainText("= same, proved");
  await expect(app.region("Patch review")).not.toContainText("testing");
});

test("an embed proves its verdict, and can try harder", async ({ page, site }) => {
  const source = `<script type="text/plain">${TRIPLE}; lanestep: asm\n${delay(5000)}${RIGHT}</script>`;
  const html = `<!doctype html><script src="${site}embed.js"></script>
    <lanestep-embed target="neon">${source}</lanestep-embed>`;
  const host = await hostFolder(folderWith({ "index.html": html }));
  await page.goto(host.url);
  await page.getByRole("button", { name: "Try harder" }).click();
  await expect(page.getByRole("status", { name: "Verdict" })).toHaveText(PROVED);
  host.close();
});
