// Every view at every size: the step's picture and the registers it touched are whole and in view, and all text can
// be read. With SHOTS set to a folder, each is also saved there as a picture, in both themes.

import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { faults } from "./geometry";
import { docBlocks, folderWith, hostFolder } from "./outside";
import { GFX900, NEON, type Playground, exampleText, expect, test } from "./playground";

const SIZES = [
  { width: 380, height: 740 },
  { width: 861, height: 700 },
  { width: 1280, height: 800 },
  { width: 1366, height: 657 },
  { width: 1920, height: 1000 },
];
const SET = docBlocks("teaching.md", "markdown")[0] ?? "";
const BEYOND_THE_BUDGET = "movw r3, #5000\n1: subs r3, r3, #1\nbne 1b\nbx lr\n";
const PATCH = `-; GFX9-NEXT: v_add_co_u32_e32 v3, vcc, v2, v0
+; GFX9-NEXT: v_sub_co_u32_e32 v3, vcc, v2, v0
 ; GFX9-NEXT: v_addc_co_u32_e32 v1, vcc, v4, v1, vcc
`;

async function answerWrongly(app: Playground, exercise: string, answer?: string): Promise<void> {
  await app.paste(app.ir, SET);
  await app.openExercise(exercise);
  if (answer) await (answer.includes("\n") ? app.paste(app.field("Answer"), answer) : app.field("Answer").fill(answer));
  await app.press("Check answer");
}

interface View {
  open: (app: Playground) => Promise<void>;
  steps: number;
  /** On a phone two sides are one above the other, and only one can be in the window. */
  isPaired?: boolean;
}

const VIEWS: Record<string, View> = {
  plain: { open: async () => {}, steps: 2 },
  bytes: { open: (app) => app.pick("Example", "byte-swap"), steps: 3 },
  compare: {
    open: async (app) => {
      await app.pick("Example", "shift-accumulate");
      await app.pick("Compare", "gfx1100, wave32");
    },
    steps: 2,
    isPaired: true,
  },
  unproved: {
    open: async (app) => {
      await app.paste(app.ir, "define i32 @same(i32 %x) {\n  ret i32 %x\n}");
      await app.pick("Target", NEON);
      await app.paste(app.asm, BEYOND_THE_BUDGET);
      await expect(app.button("Try harder")).toBeVisible();
    },
    steps: 1,
  },
  "both-unproved": {
    open: async (app) => {
      await VIEWS.unproved?.open(app);
      await app.pick("Compare", NEON);
      await app.paste(app.field("Assembly, second side"), BEYOND_THE_BUDGET);
      await expect(app.button("Try harder")).toHaveCount(2);
    },
    steps: 1,
    isPaired: true,
  },
  mismatch: {
    open: async (app) => {
      await app.pick("Example", "sign-byte");
      await app.press("Load its input");
    },
    steps: 2,
  },
  waves: {
    open: async (app) => {
      await app.pick("Example", "saxpy");
      await app.pick("Wave", "1");
    },
    steps: 4,
  },
  wide: {
    open: async (app) => {
      await app.paste(app.ir, "s_mov_b64 s[0:1], 0x1000\ns_load_dwordx8 s[4:11], s[0:1], 0\ns_endpgm");
      await app.pick("Target", GFX900);
    },
    steps: 2,
  },
  cases: {
    open: async (app) => {
      await app.paste(app.ir, exampleText("checking/03-grid"));
      await app.show("All cases");
    },
    steps: 1,
  },
  predict: { open: (app) => answerWrongly(app, "Lanes wrap", "0"), steps: 1 },
  write: { open: (app) => answerWrongly(app, "Times three", "add r0, r0, r0, lsl #2\nbx lr\n"), steps: 1 },
  fix: { open: (app) => answerWrongly(app, "Half"), steps: 1 },
  course: {
    open: async (app) => {
      await app.pick("Example", "course");
      await app.openExercise("Reversing within groups");
      await app.field("Answer").fill("0");
      await app.press("Check answer");
    },
    steps: 1,
  },
  patch: {
    open: async (app) => {
      await app.paste(app.ir, PATCH);
      await app.press("Step both");
    },
    steps: 2,
    isPaired: true,
  },
};

/** Steps from the start at each size, and measures after each step. */
async function survey(
  name: string,
  scope: Locator,
  steps: number,
  isInWindow: (width: number) => boolean,
): Promise<void> {
  const page = scope.page();
  const timeline = scope.getByRole("slider", { name: "Timeline" });
  const press = async (button: string): Promise<void> => {
    await scope.getByRole("button", { name: button, exact: true }).click();
    await expect(scope.locator("[aria-busy=true]")).toHaveCount(0);
  };
  await expect(scope.locator(".register").first()).toBeAttached();
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await press("Reset");
    await expect(timeline).toHaveValue("0");
    for (let step = 1; step <= steps; step++) {
      const before = await timeline.inputValue();
      await press("Step");
      await expect(timeline).not.toHaveValue(before);
      const measure = (): Promise<string[]> => faults(scope, isInWindow(size.width));
      await expect
        .configure({ soft: true })
        .poll(measure, { message: `${size.width} px, step ${step}`, timeout: 3000 })
        .toEqual([]);
    }
    for (const colorScheme of process.env.SHOTS ? (["dark", "light"] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(process.env.SHOTS ?? "", `${name}-${size.width}-${colorScheme}.png`) });
    }
  }
}

for (const [name, { open, steps, isPaired }] of Object.entries(VIEWS)) {
  test(`${name}: the step is in view at every size`, async ({ app, page }) => {
    await open(app);
    await survey(name, page.locator("#root"), steps, (width) => !isPaired || width > 380);
  });
}

test("embed: the step is whole at every size", async ({ page, site }) => {
  const block = (docBlocks("embedding.md", "llvm")[0] ?? "").replaceAll("<", "&lt;");
  const head = `<!doctype html><meta name="color-scheme" content="light dark"><script src="${site}embed.js"></script>`;
  const host = await hostFolder(
    folderWith({ "index.html": `${head}<main style="max-width: 85%"><pre>${block}</pre></main>` }),
  );
  await page.goto(host.url);
  await survey("embed", page.locator("lanestep-embed .app"), 1, () => false);
  host.close();
});

test("on a small laptop, every step of these examples is in view", async ({ app, page }) => {
  test.slow();
  await page.setViewportSize({ width: 1366, height: 657 });
  for (const example of ["carry", "branch", "tail", "soft-float", "saxpy"]) {
    await app.pick("Example", example);
    const steps = Math.min(Number(await app.timeline.getAttribute("max")), 20);
    for (let step = 1; step <= steps; step++) {
      await app.timeline.fill(String(step));
      await app.settled();
      const measure = (): Promise<string[]> => faults(page.locator("#root"), true);
      await expect
        .configure({ soft: true })
        .poll(measure, { message: `${example}, step ${step}`, timeout: 1500 })
        .toEqual([]);
    }
  }
});
