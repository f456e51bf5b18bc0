// Real llc on request: through `lanestep serve`, and against a mock that fails in each way a service can.

import { spawnSync } from "node:child_process";
import type { ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { type Host, listen } from "./host";
import { withServer } from "./outside";
import { NEON, Playground, expect, test } from "./playground";

const IR = "define i32 @twice(i32 %x) {\n  %y = shl i32 %x, 1\n  ret i32 %y\n}\n";
const ASM = ["twice:", "  add r0, r0, r0", "  bx lr"];

interface Mock extends Host {
  /** The body of each request to compile. */
  asked: string[];
  answer: (response: ServerResponse) => void;
}

function reply(body: object, status = 200): Mock["answer"] {
  return (response) => response.writeHead(status).end(JSON.stringify(body));
}

const success = reply({ code: 0, stderr: [], asm: ASM.map((line) => ({ text: line })) });

async function mockService(): Promise<Mock> {
  const host = await listen((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Access-Control-Allow-Headers", "*");
    if (request.url?.endsWith("/c")) return reply([])(response);
    if (request.method !== "POST") return reply([{ id: "llctrunk", name: "llc (trunk)" }])(response);
    void text(request).then((body) => {
      mock.asked.push(body);
      mock.answer(response);
    });
  });
  const mock: Mock = { ...host, asked: [], answer: success };
  return mock;
}

test("nothing is sent until the user agrees, and a link cannot agree for anyone", async ({ app, browser }) => {
  const mock = await mockService();
  await app.paste(app.ir, IR);
  await app.pick("Assembly from", "llc");
  await app.field("Service address").fill(mock.url);
  await app.press("Close");
  await expect(app.select("Assembly from")).toHaveValue("builtin");
  expect(mock.asked).toEqual([]);

  await app.pick("Assembly from", "llc");
  await app.set("Service address", mock.url);
  await expect(app.asm).toContainText("add r0, r0, r0");
  await expect(app.verdict).toHaveText(/^match/);
  expect(JSON.parse(mock.asked[0] ?? "")).toMatchObject({ source: IR, allowStoreCodeDebug: false });

  const reader = await new Playground(await browser.newPage(), await app.share()).open();
  await expect(reader.asm).toContainText("add r0, r0, r0");
  await expect(reader.select("Assembly from")).toHaveValue("text");
  expect(mock.asked).toHaveLength(1);
  await reader.page.close();
  mock.close();
});

test("errors, rate limits and slow replies are explained, and the page stays usable", async ({ app, page }) => {
  const mock = await mockService();
  const failures: [Mock["answer"], RegExp][] = [
    [reply({}, 429), /limiting requests/],
    [reply({}, 500), /status 500/],
    [reply({ code: 1, stderr: [{ text: "error: no such thing" }], asm: [] }), /llc failed: error: no such thing/],
    [(response) => response.end("<html>"), /not in Compiler Explorer's format/],
  ];
  mock.answer = (response) => response.destroy();
  await app.paste(app.ir, IR);
  await app.pick("Assembly from", "llc");
  await app.set("Service address", mock.url);
  await expect(page.getByRole("alert")).toContainText("did not answer");
  for (const [answer, message] of failures) {
    mock.answer = answer;
    await app.press("Try again");
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(app.verdict).toHaveText("no verdict: the compiler service failed");
  }
  const held = new Promise<ServerResponse>((resolve) => (mock.answer = resolve));
  await app.press("Try again");
  await expect(app.verdict).toHaveText("compiling…");
  await app.pick("Assembly from", "builtin");
  await expect(app.verdict).toHaveText(/^match/);
  success(await held);
  await app.press("Step");
  await expect(app.select("Assembly from")).toHaveValue("builtin");
  mock.close();
});

test("the address can be changed, and an agreement covers only the open text", async ({ app }) => {
  const [first, second] = [await mockService(), await mockService()];
  await app.paste(app.ir, IR);
  await app.pick("Assembly from", "llc");
  await app.set("Service address", first.url);
  await expect(app.verdict).toHaveText(/^match.*llc's asm/);
  await app.press("Change the service");
  await app.set("Service address", second.url);
  await expect.poll(() => second.asked).toHaveLength(1);
  await app.paste(app.ir, IR.replace("twice", "secret"));
  await app.pick("Assembly from", "llc");
  await expect(app.page.getByRole("dialog")).toContainText("Send your IR");
  expect([...first.asked, ...second.asked].join()).not.toContain("secret");
  [first, second].forEach((mock) => mock.close());
});

test("the asm comes from real llc through lanestep serve", async ({ page }) => {
  const llc = ["llc-22", "llc"].find((name) => spawnSync(name, ["--version"]).status === 0);
  test.skip(!llc, "no llc is installed");
  await withServer(["--llc", llc ?? ""], async (url) => {
    const app = await new Playground(page, url).open();
    await app.paste(app.ir, IR);
    await app.pick("Target", NEON);
    await app.pick("Assembly from", "llc");
    await expect(app.field("Service address")).toHaveValue(url.slice(0, -1));
    await app.press("Agree and send");
    await expect(app.asm).toContainText(".fnstart");
    await expect(app.verdict).toHaveText(/^match/);
    await app.set("%x", "21");
    await app.press("Run");
    await expect(app.lanes("r0")).toHaveText(["42"]);
  });
});
