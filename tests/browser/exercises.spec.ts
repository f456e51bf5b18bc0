// Exercises: a student's way from a link to a submission, and the teacher's from a set to grades.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { LANESTEP, docBlocks, folderWith, frozen, hostFolder, run } from "./outside";
import { Playground, expect, test } from "./playground";

const SET = docBlocks("teaching.md", "markdown")[0] ?? "";
const TRIPLE = "rsb r0, r0, r0, lsl #2\nbx lr\n";
const HALVE = "v_ashrrev_i32 v0, 1, v0\ns_setpc_b64 s[30:31]\n";

const status = (app: Playground, name: string): Locator => app.page.getByRole("status", { name, exact: true });

async function answer(app: Playground, text: string, feedback: RegExp): Promise<void> {
  await (text.includes("\n") ? app.paste(app.field("Answer"), text) : app.field("Answer").fill(text));
  await app.press("Check answer");
  await expect(status(app, "Grade")).toHaveText(feedback);
}

async function download(app: Playground, button: string): Promise<string> {
  const [file] = await Promise.all([app.page.waitForEvent("download"), app.press(button)]);
  return readFileSync(await file.path(), "utf8");
}

const upload = (name: string, text: string): { name: string; mimeType: string; buffer: Buffer } => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(text),
});

test("on a small laptop, a wrong answer's grade and its whole debugger come into view", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 657 });
  await app.paste(app.ir, SET);
  await app.openExercise("Half of a negative number");
  await app.press("Check answer");
  const debugged = page.getByRole("group", { name: "Debugger" });
  await expect(debugged.getByRole("status", { name: "Verdict" })).toHaveText(/^mismatch/);
  await expect(debugged).toBeInViewport({ ratio: 0.99 });
  await expect(status(app, "Grade")).toBeInViewport({ ratio: 0.99 });
});

test("a student solves one of each kind after a wrong try, and the export is graded among 200 others", async ({
  app,
}) => {
  await app.paste(app.ir, SET);
  await app.page.getByText("For teachers").click();
  await app.paste(app.ir, await download(app, "Save the students' copy"));
  await app.page.goto(await app.share());
  const debugged = app.page.getByRole("group", { name: "Debugger" });

  await answer(app, "250, 255, 0, 0, 0, 0, 0, 0", /Lane 1 is wrong/);
  await debugged.getByRole("button", { name: "Step", exact: true }).click();
  await expect(debugged.getByRole("group", { name: "d2", exact: true }).locator(".cell").nth(1)).toHaveText("4");
  await answer(app, "<250, 4, 0, 0, 0, 0, 0, 0>", /Right/);
  await app.press("Next exercise");

  await answer(app, "mov r1, #3\nmul r0, r1, r0\nbx lr\n", /mul may not be used/);
  await app.press("Hint 1 of 2");
  await expect(app.page.getByRole("list", { name: "Hints" }).getByRole("listitem")).toHaveText([
    "Three is two and one.",
  ]);
  await answer(app, TRIPLE, /Right on all/);
  await app.press("Next exercise");

  await app.press("Check answer");
  await expect(status(app, "Grade")).toHaveText(/Wrong on one input/);
  await expect(debugged.getByRole("status", { name: "Verdict" })).toHaveText(/^mismatch/);
  expect((await new AxeBuilder({ page: app.page }).analyze()).violations).toEqual([]);
  await answer(app, HALVE, /Right on all/);

  await app.page.reload();
  await expect(status(app, "Points")).toHaveText("6 of 6 points");
  await expect(status(app, "Export reminder")).toContainText("Export them");
  await app.press("Export answers");
  await expect(app.page.getByRole("alert")).toHaveText("Give your student id first.");
  await app.set("Student id", "s-17");
  const exported = await download(app, "Export answers");
  await expect(status(app, "Export reminder")).toBeEmpty();

  const others = Array.from({ length: 200 }, (_, index) => {
    const answers = { wrap: "0", triple: index % 50 === 1 ? "1: b 1b" : TRIPLE };
    const text = JSON.stringify({ ...(JSON.parse(exported) as object), student: `other-${index}`, answers });
    return [`in/${index}.json`, index % 20 === 0 ? text.slice(0, index / 2) : text] as const;
  });
  const folder = folderWith({ "set.md": SET, "in/ours.json": exported, ...Object.fromEntries(others) });
  const rows = run(LANESTEP, ["grade", "set.md", "in", "--seed", "99"], { cwd: folder })
    .trimEnd()
    .split("\r\n")
    .slice(1);
  const scoring = (points: number): number => rows.filter((row) => row.includes(`.json",${points},6,`)).length;
  expect(rows.find((row) => row.startsWith('"s-17"'))).toContain(",6,6,1,2,3,");
  expect([rows.length, scoring(2), scoring(0), rows.filter((row) => row.includes("damaged")).length]).toEqual([
    201, 186, 14, 10,
  ]);

  await app.page.evaluate(() => localStorage.removeItem("lanestep.v1.exercises.week-1"));
  await app.page.reload();
  await expect(status(app, "Points")).toHaveText("0 of 6 points");
  await app.drop(app.page.getByRole("heading", { name: "Week 1" }), { "ours.json": exported });
  await expect(status(app, "Points")).toHaveText("6 of 6 points");
});

test("an author sees the set as it is edited, checks it, and grades files", async ({ app }) => {
  await app.paste(app.ir, SET);
  await app.retype(app.ir, "## Lanes wrap around", "## <b>Wrapping</b>");
  await expect(app.page.getByRole("heading", { name: "<b>Wrapping</b>" })).toBeVisible();
  await app.retype(app.ir, "- register: d2", "- registr: d2");
  await expect(app.page.getByRole("alert")).toContainText("line 14: `registr` is no setting");
  await app.retype(app.ir, "- registr: d2", "- register: d1");
  await app.page.getByText("For teachers").click();
  await app.press("Check the set");
  await expect(status(app, "Findings")).toContainText("wrap: its solution fails");

  const submission = {
    lanestep_submission: 1,
    set: "week-1",
    set_version: "2025a",
    student: "=1+1",
    answers: { halve: HALVE },
  };
  await app.page
    .getByLabel("Grade files")
    .setInputFiles([upload("a.json", "{"), upload("b.json", JSON.stringify(submission))]);
  const rows = app.page.getByRole("table", { name: "Grades" }).getByRole("row");
  await expect(rows).toHaveText([/Student/, /a.json0not graded: it is damaged/, /=1\+1b.json3/]);
  expect(await download(app, "Save CSV")).toContain(`"'=1+1","b.json",3,6,0,0,3`);

  const another = upload("c.json", JSON.stringify({ ...submission, student: "c" }));
  await app.page.getByLabel("Grade files").setInputFiles(another);
  await app.retype(app.ir, "- points: 2", "- points: 5");
  await expect(status(app, "Findings")).toBeEmpty();
  await expect(rows).toHaveText([/Student/, /a.json0/, /b.json3/, /c.json3/]);
  expect(await download(app, "Save CSV")).toContain(`"c","c.json",3,9,0,0,3`);
  await app.press("Save the students' copy");
  await expect(status(app, "Findings")).toContainText("copy is not saved");
});

test("a link to a set holds no earlier asm, and says when it holds solutions", async ({ app, page }) => {
  const unpack = (link: string): string =>
    inflateSync(Buffer.from(link.split("#v1.")[1] ?? "", "base64url")).toString();
  await app.paste(app.asm, "nop @ private");
  await app.paste(app.ir, SET);
  expect(unpack(await app.share())).not.toContain("private");
  await expect(page.getByRole("alert")).toContainText("holds the set's solutions");
  await app.press("Copy a link without them");
  await expect(page.getByRole("alert")).toContainText("without the solutions");
  expect(unpack(await page.evaluate(() => navigator.clipboard.readText()))).not.toContain("solution");
});

test("a set can be typed by hand, and its prose is Markdown", async ({ app, page }) => {
  await app.ir.press("ControlOrMeta+a");
  await page.keyboard.type("# Mine\n- lanestep-exercises: 1\n");
  await expect(app.region("Exercises")).toBeVisible();
  await page.keyboard.type("- id: a\n- version: 1\n\n*Read* [this](https://example.org/) <u>now</u>.");
  await expect(app.ir).toBeFocused();
  await expect(app.region("Exercises").getByRole("link", { name: "this" })).toBeVisible();
  await expect(app.region("Exercises").getByRole("emphasis")).toHaveText("Read");
  await expect(app.region("Exercises")).toContainText("<u>now</u>");
});

test("an answer outlives a second tab, the starter and a reload", async ({ app, context, site }) => {
  await app.paste(app.ir, SET);
  await app.openExercise("Half");
  const other = new Playground(await context.newPage(), site);
  await other.page.goto(site);
  await answer(app, HALVE, /Right on all/);
  await expect(other.field("Answer")).toContainText("v_ashrrev_i32 v0");
  await other.field("Answer").press("x");
  await other.press("Back to the starter");
  await app.page.reload();
  await expect(app.field("Answer")).toContainText("v_lshrrev");
  await app.page.getByText("Earlier answers").click();
  await app.button("Use this answer").last().click();
  await app.press("Check answer");
  await expect(status(app, "Points")).toHaveText("3 of 6 points");
});

test("a set, a submission and stored progress of version 1 are still read", async ({ app }) => {
  await app.page.evaluate(
    (text) => localStorage.setItem("lanestep.v1.exercises.week-1", text),
    frozen("progress-v1.json"),
  );
  await app.paste(app.ir, frozen("set-v1.md"));
  await expect(status(app, "Points")).toHaveText("2 of 6 points");
  const cwd = folderWith({ "set.md": frozen("set-v1.md"), "in.json": frozen("submission-v1.json") });
  expect(run(LANESTEP, ["grade", "set.md", "in.json"], { cwd })).toContain('"s-1","in.json",3,6,1,2,0');
});

test("the course is in the gallery, without its solutions", async ({ app }) => {
  await app.pick("Example", "course");
  await expect(app.page.getByRole("navigation", { name: "Exercise list" }).getByRole("button")).toHaveCount(24);
  await answer(app, "11 12 13 14 110 210 4 9", /Right/);
  await app.press("Edit this set");
  await expect(app.ir).toContainText("lanes-add");
  await expect(app.ir).not.toContainText("solution");
});

test("a set is handed out as an embed", async ({ page, site }) => {
  const html = `<!doctype html><script src="${site}embed.js"></script><lanestep-embed src="set.md"></lanestep-embed>`;
  const host = await hostFolder(folderWith({ "index.html": html, "set.md": SET }));
  await page.goto(host.url);
  await page.getByRole("textbox", { name: "Answer" }).fill("250 4 0 0 0 0 0 0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status", { name: "Points" })).toHaveText("1 of 6 points");
  host.close();
});
