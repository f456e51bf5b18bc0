// Embeds: in real documentation sites, from another origin, in an iframe, and many to a page.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import { DIST, hostSite } from "./host";
import { docBlocks, folderWith, hostFolder, run, tool } from "./outside";
import { exampleText, expect, test } from "./playground";

const [BLOCK = "", WRONG_BLOCK = ""] = docBlocks("embedding.md", "llvm");
const MARKDOWN = `# Shifts\n\n\`\`\`llvm\n${BLOCK}\`\`\`\n\n\`\`\`llvm\n; not marked\n\`\`\`\n`;

const pre = (text: string): string => `<pre><code>${text.replaceAll("<", "&lt;")}</code></pre>`;
const verdict = (embed: Locator): Locator => embed.getByRole("status", { name: "Verdict" });
const timeline = (embed: Locator): Locator => embed.getByRole("slider", { name: "Timeline" });
const lanes = (embed: Locator, name: string): Locator =>
  embed.getByRole("group", { name, exact: true }).locator(".cell");

/** Opens a page of another origin than the site's. */
async function visit(page: Page, site: string, body: string, files: Record<string, string> = {}): Promise<void> {
  const head = `<!doctype html><meta charset="utf-8"><script src="${site}embed.js" defer></script>`;
  const host = await hostFolder(
    folderWith({ "index.html": `${head}<main style="width: 700px">${body}</main>`, ...files }),
  );
  page.on("close", host.close);
  await page.goto(host.url);
}

/** Steps the first example of the page for authors. */
async function stepExample(embed: Locator): Promise<void> {
  await expect(verdict(embed)).toHaveText(/^match/);
  await expect(timeline(embed)).toHaveValue("1");
  await embed.getByRole("button", { name: "Back", exact: true }).click();
  await expect(lanes(embed, "d0")).toHaveText(["1", "2", "3", "4"]);
  await embed.getByRole("button", { name: "Run", exact: true }).click();
  await expect(lanes(embed, "d0")).toHaveText(["2", "4", "6", "8"]);
}

const GENERATORS = [
  {
    name: "mdbook",
    files: {
      "book.toml": '[book]\ntitle = "Test"\n',
      "theme/head.hbs": '<script src="{{ path_to_root }}lanestep/embed.js" defer></script>',
      "src/SUMMARY.md": "- [Shifts](shifts.md)\n",
      "src/shifts.md": MARKDOWN,
    },
    assets: "src/lanestep",
    args: ["build", "--dest-dir", "out"],
    darken: "document.documentElement.classList.replace('light', 'navy')",
  },
  {
    name: "sphinx-build",
    files: {
      "conf.py": 'html_static_path = ["_static"]\nhtml_js_files = ["lanestep/embed.js"]\n',
      "index.rst": `Shifts\n======\n\n.. code-block:: llvm\n   :linenos:\n\n${BLOCK.replace(/^/gm, "   ")}\n\n::\n\n   ; not marked\n`,
    },
    assets: "_static/lanestep",
    args: ["-W", "--quiet", ".", "out"],
  },
  {
    name: "mkdocs",
    files: {
      "mkdocs.yml":
        "site_name: Test\ntheme: {name: material, font: false, palette: [{scheme: default}, {scheme: slate}]}\n" +
        "markdown_extensions: [pymdownx.highlight, pymdownx.superfences]\nextra_javascript: [lanestep/embed.js]\n",
      "docs/index.md": MARKDOWN,
    },
    assets: "docs/lanestep",
    args: ["build", "--quiet", "--site-dir", "out"],
    darken: "document.body.dataset.mdColorScheme = 'slate'",
  },
];

for (const { name, files, assets, args, darken } of GENERATORS) {
  test(`a marked block steps in a site built by ${name}`, async ({ page, browser }) => {
    const folder = folderWith(files as object as Record<string, string>);
    cpSync(DIST, join(folder, assets), { recursive: true });
    run(tool(name), args, { cwd: folder });
    const host = await hostFolder(join(folder, "out"));
    await page.goto(host.url);
    const embed = page.locator("lanestep-embed");
    await stepExample(embed);
    await expect(page.getByText("; not marked")).toBeVisible();
    if (darken) {
      await page.evaluate(darken);
      await expect(embed.locator(".app")).toHaveCSS("color-scheme", "dark");
    }

    const withoutScripts = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
    await withoutScripts.goto(host.url);
    await expect(withoutScripts.locator("pre", { hasText: "@add_sixteenth" })).toBeVisible();
    host.close();
  });
}

test("the loader is at most 5 kB gzipped", () => {
  expect(gzipSync(readFileSync(join(DIST, "embed.js"))).length).toBeLessThan(5000);
});

test("the manual's examples work from another origin", async ({ page, site }) => {
  const elements = docBlocks("embedding.md", "html")[1] ?? "";
  await visit(page, site, pre(WRONG_BLOCK) + elements, { "shuffle.ll": exampleText("neon/01-reverse") });
  const [wrong, fetched, inline] = [0, 1, 2].map((index) => page.locator("lanestep-embed").nth(index)) as [
    Locator,
    Locator,
    Locator,
  ];
  await expect(verdict(wrong)).toHaveText(/^mismatch/);

  await fetched.scrollIntoViewIfNeeded();
  await expect(fetched.getByRole("textbox", { name: "Assembly" })).toContainText("vrev64.16");
  await expect(fetched.getByRole("textbox", { name: "Assembly" })).toHaveAttribute("aria-readonly", "true");
  await expect(fetched.getByRole("region", { name: "Registers" })).toHaveCount(0);

  await inline.scrollIntoViewIfNeeded();
  await expect(lanes(inline, "v1")).toHaveText(["5"]);
  const [playground] = await Promise.all([
    page.waitForEvent("popup"),
    inline.getByRole("link", { name: "Open in lanestep" }).click(),
  ]);
  await expect(playground.getByRole("textbox", { name: "LLVM IR" })).toContainText("@sum");
});

test("an embed keeps to itself: its width, its styles and its keys", async ({ page, site }) => {
  const hostile = "<style>main { letter-spacing: 9px; text-transform: uppercase } button { display: none }</style>";
  await visit(page, site, `${hostile}<a href="#">outside</a>${pre(BLOCK)}`);
  const embed = page.locator("lanestep-embed");
  await expect(verdict(embed)).toHaveText(/^match/);
  await expect(embed.locator(".app")).toHaveCSS("letter-spacing", "normal");
  await expect(embed.locator(".app")).toHaveCSS("text-transform", "none");
  await expect(page.getByRole("link", { name: "outside" })).toHaveCSS("color", "rgb(0, 0, 238)");
  const fits = (element: Element): boolean =>
    element.scrollWidth <= 700 && element.scrollHeight <= element.clientHeight + 1;
  expect(await embed.locator(".app").evaluate(fits)).toBe(true);

  await page.getByRole("link", { name: "outside" }).press("F11");
  await page.getByRole("link", { name: "outside" }).press("b");
  await expect(timeline(embed)).toHaveValue("1");
  await embed.locator(".app").press("b");
  await expect(timeline(embed)).toHaveValue("0");
});

test("each wrong option is named", async ({ page, site }) => {
  const options = ["function=nope panes=asm,regs step=x colour=red", 'args="pear, 1, 2" panes=asm'];
  await visit(page, site, options.map((wrong) => pre(BLOCK.replace(/args=.*/, wrong))).join(""));
  const mistakes = [/colour is none of/, /step is a whole/, /regs is none of/, /no @nope/, /pear/, /no argument 3/];
  await expect(page.getByRole("alert")).toHaveText(mistakes);
});

test("an embed copes with a flex row, <br> and a wrapper's theme", async ({ page, site }) => {
  const style = "<style>.night { color: white; background: black }</style>";
  const block = pre(BLOCK).replaceAll("\n", "<br>");
  await visit(page, site, `${style}<section><div style="display: flex"><p>Beside</p>${block}</div></section>`);
  const embed = page.locator("lanestep-embed");
  await stepExample(embed);
  expect((await embed.boundingBox())?.width).toBeCloseTo(655, -2);
  await page.locator("main > section").evaluate((wrapper) => wrapper.classList.add("night"));
  await expect(embed.locator(".app")).toHaveCSS("color-scheme", "dark");
});

test("a source that cannot be fetched is named", async ({ page, site }) => {
  await visit(page, site, '<lanestep-embed src="gone.ll"></lanestep-embed>');
  await expect(page.getByRole("alert")).toContainText("gone.ll: HTTP 404");
});

test("twenty embeds fetch the engine once, when the first comes into view", async ({ page }) => {
  const fetched: string[] = [];
  const site = await hostSite((name, body) => (fetched.push(name), body));
  await visit(page, site.url, `<p style="height: 3000px">Far below.</p>${pre(BLOCK).repeat(20)}`);
  const embeds = page.locator("lanestep-embed");
  await expect(embeds).toHaveCount(20);
  expect(fetched).toEqual(["embed.js"]);
  for (const embed of await embeds.all()) {
    await embed.evaluate((element) => element.scrollIntoView());
    await expect(timeline(embed)).toHaveValue("1");
  }
  await stepExample(embeds.last());
  const modules = fetched.filter((name) => name.endsWith(".wasm"));
  expect(modules).toEqual([...new Set(modules)]);
  expect(modules.join()).not.toMatch(/amdgpu|teaching|sets|engine\.wasm/);
  site.close();
});

test("both of Share's snippets work on another site", async ({ app, site }) => {
  await app.press("Step");
  await app.share();
  await app.press("Embed it in a page");
  const fields = await app.page.getByRole("dialog").getByRole("textbox").all();
  const snippets = (await Promise.all(fields.map((field) => field.inputValue()))).filter((text) =>
    text.startsWith("<"),
  );
  await visit(app.page, site, `<div style="width: 420px">${snippets.join("")}</div>`);
  expect((await app.page.locator("iframe").boundingBox())?.width).toBe(420);
  for (const tag of ["lanestep-embed", "iframe"]) {
    const element = app.page.locator(tag);
    const embed = tag === "iframe" ? element.contentFrame().locator("body") : element;
    await element.scrollIntoViewIfNeeded();
    await expect(timeline(embed)).toHaveValue("1");
    await embed.getByRole("button", { name: "Step", exact: true }).click();
    await expect(timeline(embed)).toHaveValue("2");
  }
});
