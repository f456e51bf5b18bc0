// Nothing is lost: drafts, files, links, a dead worker, a lost network and a new release.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { hostSite } from "./host";
import { frozen } from "./outside";
import { GFX900, NEON, Playground, expect, test } from "./playground";

function source(name: string): string {
  return `define i32 @${name}(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n`;
}

function linkTo(site: string, project: unknown): string {
  return `${site}#v1.${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

test("the draft survives a reload, an example and a link @firefox", async ({ app, page, site }) => {
  await app.paste(app.ir, source("mine"));
  await app.pick("Target", GFX900);
  await page.reload();
  await expect(app.ir).toContainText("@mine");
  await expect(app.asm).toContainText("v_add");
  await app.pick("Example", "widen");
  await app.retype(app.ir, "%high = ", "%high = lshr <8 x i16> %product, splat (i16 7)");
  await page.goto(linkTo(site, { text: source("theirs") }));
  await expect(app.ir).toContainText("@theirs");
  await app.pick("Example", "Draft: mine");
  await expect(app.ir).toContainText("@mine");
  await app.pick("Example", "Draft: fade");
  await expect(app.ir).toContainText("i16 7");
});

test("typed asm comes back with its function and target, and is judged against no other", async ({ app, page }) => {
  await app.paste(app.ir, source("first") + source("second"));
  await app.paste(app.asm, "add r0, r0, #1 @ mine\nbx lr");
  await app.pick("Function", "second");
  await expect(app.select("Assembly from")).toHaveValue("builtin");
  await page.reload();
  await app.pick("Target", GFX900);
  await app.pick("Function", "first");
  await expect(app.select("Assembly from")).toContainText("@first, armv7a: add r0, r0, #1");
  await app.pick("Target", NEON);
  await expect(app.asm).toContainText("@ mine");
  await app.retype(app.ir, "@first", "define i32 @renamed(i32 %x) {");
  await expect(app.select("Function")).toHaveValue("renamed");
  await expect(app.asm).toContainText("@ mine");
  await app.paste(app.ir, source("renamed"));
  await expect(app.select("Assembly from")).toHaveValue("builtin");
  await app.press("Use it here");
  await expect(app.asm).toContainText("@ mine");
});

test("a draft comes back without waiting for the gallery", async ({ app, page }) => {
  await app.paste(app.ir, source("mine"));
  await page.addInitScript(() => {
    const fetch = window.fetch.bind(window);
    const never = new Promise<Response>(() => undefined);
    window.fetch = (url, options) => (new Request(url).url.includes("examples") ? never : fetch(url, options));
  });
  await page.reload();
  await app.select("Target").selectOption(GFX900);
  await expect(app.ir).toContainText("@mine");
});

test("a value counts without Enter: for a key, for Share and for a reload", async ({ app, page, browser }) => {
  const type = async (text: string): Promise<void> => {
    await app.field("%v").selectText();
    await page.keyboard.type(text);
  };
  await type("7");
  await page.keyboard.press("F11");
  await expect(app.lanes("q8").first()).toHaveText("7");
  await type("8");
  const reader = await new Playground(await browser.newPage(), await app.share()).open();
  await expect(reader.lanes("q0").first()).toHaveText("8");
  await reader.page.close();
  await type("9");
  await page.reload();
  await expect(app.field("%v")).toHaveValue("9");
});

test("a reload returns to the same step, and a deleted draft can be brought back", async ({ app, page }) => {
  await app.paste(app.ir, source("mine"));
  await app.press("Step");
  await page.reload();
  await app.expectStep(1);
  await app.pick("Example", "carry");
  await app.press("Drafts");
  await app.press("Delete");
  await expect(app.select("Example")).not.toContainText("Draft: mine");
  await app.press("Undo");
  await page.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).click();
  await expect(app.ir).toContainText("@mine");
});

test("two tabs that edit one draft both keep their text", async ({ app, context, site }) => {
  await app.paste(app.ir, source("shared"));
  const other = await new Playground(await context.newPage(), site).open();
  await other.retype(other.ir, "%y = add", "%y = add i32 %x, 222");
  await app.retype(app.ir, "%y = add", "%y = add i32 %x, 111");
  await Promise.all([app.page.reload(), other.page.reload()]);
  await expect(app.ir).toContainText("111");
  await expect(other.ir).toContainText("222");
});

test("full storage is reported, with a way out", async ({ app, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.paste(app.ir, source("precious"));
  await expect(page.getByRole("alert")).toContainText("will not survive a reload");
  await app.share();
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Save as a file")]);
  expect(readFileSync(await download.path(), "utf8")).toBe(source("precious"));
});

test("with storage turned off, opening something else saves the text as a file", async ({ app, page }) => {
  await page.addInitScript(() => {
    const refuse = (): never => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get: refuse }, sessionStorage: { get: refuse } });
  });
  await app.open();
  await app.paste(app.ir, source("precious"));
  const [download] = await Promise.all([page.waitForEvent("download"), app.pick("Example", "carry")]);
  expect(readFileSync(await download.path(), "utf8")).toBe(source("precious"));
  await expect(app.verdict).toHaveText(/^match/);
});

test("a file can be opened or dropped, as Windows saves it too", async ({ app, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.press("Open")]);
  const buffer = Buffer.from(`\ufeff${source("opened").replaceAll("\n", "\r\n")}`);
  await chooser.setFiles({ name: "opened.ll", mimeType: "text/plain", buffer });
  await expect(app.select("Function")).toHaveValue("opened");
  await expect(app.verdict).toHaveText(/^match/);
  await app.drop(app.asm, { "dropped.s": "add r0, r0, #1 @ dropped\nbx lr", "dropped.ll": source("dropped") });
  await expect(app.select("Function")).toHaveValue("dropped");
  await expect(app.asm).toContainText("@ dropped");
});

test("a link restores text, asm, target, start state and step", async ({ app, browser }) => {
  await app.paste(app.ir, source("linked"));
  await app.pick("Target", GFX900);
  await app.paste(app.asm, "v_add_u32 v0, 3, v0\nv_subrev_u32 v0, 2, v0\ns_setpc_b64 s[30:31]");
  await app.set("%x", "lane");
  await app.pick("Lane", "20");
  await app.press("Step");
  const reader = await new Playground(await browser.newPage(), await app.share()).open();
  await expect(reader.ir).toContainText("@linked");
  await expect(reader.asm).toContainText("v_subrev_u32");
  await reader.expectStep(1);
  await expect(reader.lanes("v0")).toHaveText(["23"]);
  await reader.page.close();
});

test("a link and a draft of version 1 still open", async ({ app, page, site }) => {
  await page.goto(`${site}#${frozen("link-v1.txt")}`);
  // The link holds what the built-in compiler gave when it was made, whatever that gives now.
  await expect(app.asm).toContainText("sub r0, r0, #2");
  await app.expectStep(1);
  await expect(app.lanes("r0")).toHaveText(["44"]);
  await page.evaluate((stored) => {
    Object.assign(localStorage, JSON.parse(stored));
    sessionStorage.clear();
  }, frozen("drafts-v1.json"));
  await app.open();
  await expect(app.select("Function")).toHaveValue("kept");
  await expect(app.field("%x")).toHaveValue("41");
});

test("a damaged, newer or oversized link gives a message", async ({ app, page, site }) => {
  const links: [string, RegExp][] = [
    [`${site}#${frozen("link-v1.txt").slice(0, -9)}`, /damaged/],
    [`${site}#v7.AAAA`, /version 7/],
    [linkTo(site, { text: 7 }), /damaged/],
    [linkTo(site, { text: " ".repeat(40 << 20) }), /limit of 32 MB/],
  ];
  for (const [link, message] of links) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toHaveText(message);
    await expect(app.ir).toContainText("@reverse");
  }
});

test("markup in a name, a comment or a link stays text", async ({ app, page, site }) => {
  const markup = "<img src=x id=injected>";
  const text = `; ${markup}\n${source(`"${markup}"`)}`;
  await page.goto(linkTo(site, { text, sides: [{ target: { flags: `-mtriple=${markup}` } }] }));
  await expect(app.select("Function")).toHaveText(markup);
  await expect(app.verdict).toContainText("<img");
  await app.paste(app.ir, text);
  await app.press("Drafts");
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a worker that dies is replaced, and the run goes on", async ({ app, page }) => {
  await app.press("Step");
  await expect(app.verdict).toHaveText(/^match/);
  for (const worker of page.workers()) {
    await worker.evaluate(`onmessage = () => { throw new Error("out of memory"); }; null`);
  }
  await app.press("Step");
  await expect(page.getByRole("alert")).toContainText("restarted");
  await app.press("Step");
  await app.expectStep(2);
  await expect(app.ir).toContainText("@reverse");
});

test("the page works offline, picks up a new release, and asks no third party", async ({ page, context }) => {
  let release = "one";
  const host = await hostSite((name, body) => {
    if (name === "sw.js") return body.toString().replace("release-", release);
    return name === "index.html" ? body.toString().replace("<title>", `<title>${release} `) : body;
  });
  const origins = new Set<string>();
  context.on("request", (request) => origins.add(new URL(request.url()).origin));
  const app = await new Playground(page, host.url).open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  release = "two";
  await page.reload();
  await app.button("Reload").click();
  await expect(page).toHaveTitle("two lanestep");
  host.close();
  await app.open();
  await app.pick("Example", "carry");
  await expect(app.verdict).toHaveText(/^match/);
  expect([...origins]).toEqual([new URL(host.url).origin]);
});
