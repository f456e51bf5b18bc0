// The packages, installed in empty folders outside the checkout. `cargo xtask test-packages` runs these.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { ROOT } from "./host";
import { docBlocks, folderWith, run, tool } from "./outside";
import { Playground, exampleText, expect, test } from "./playground";

const { PACKAGES = "", LANESTEP_DEV } = process.env;
const GIT_URL = pathToFileURL(ROOT).href;

test.describe.configure({ timeout: 3_600_000 });

function built(ending: string): string {
  return join(PACKAGES, readdirSync(PACKAGES).find((name) => name.endsWith(ending)) ?? ending);
}

async function servesAPlayground(page: Page, cwd: string, program: string, args: string[]): Promise<void> {
  const server = spawn(program, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const url = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
    const app = await new Playground(page, url).open();
    await app.press("Step");
    await app.expectStep(1);
    await expect(app.verdict).toHaveText(/^match/);
  } finally {
    server.kill();
  }
}

function checksAFile(binary: string): void {
  expect(run(binary, ["check", "t.ll"], { cwd: folderWith({ "t.ll": exampleText("neon/01-reverse") }) })).toContain(
    "@reverse: match",
  );
}

for (const source of ["its tarball", "a git URL"]) {
  test(`the npm package works from ${source}`, async ({ page }) => {
    const example = docBlocks("packages.md", "js")[0] ?? "";
    const typed =
      'import { type Verdict, read } from "lanestep";\nexport const verdict: Verdict = (await read("")).case().check().verdict;\n';
    const cwd = folderWith({ "package.json": '{"type": "module"}', "example.js": example, "typed.ts": typed });
    const address = source === "a git URL" ? `git+${GIT_URL}` : built(".tgz");
    run("npm", ["install", "--no-audit", "--no-fund", address], { cwd, shell: process.platform === "win32" });
    expect(run(process.execPath, ["example.js"], { cwd, env: { NO_COLOR: "1" } })).toBe("match\ntrue\nmismatch\n42n\n");
    const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
    run(process.execPath, [tsc, "--noEmit", "--strict", "--module", "nodenext", "typed.ts"], { cwd });
    await servesAPlayground(page, cwd, process.execPath, ["node_modules/lanestep/lib/playground.js", "0"]);
  });
}

test("the binary works from its archive", async ({ page }) => {
  const cwd = folderWith();
  run("tar", ["-xzf", built(".tar.gz"), "--strip-components=1"], { cwd });
  checksAFile(join(cwd, "lanestep"));
  if (process.platform === "linux") expect(run("readelf", ["--dynamic", "lanestep"], { cwd })).not.toContain("NEEDED");
  await servesAPlayground(page, folderWith(), join(cwd, "lanestep"), ["serve", "--port", "0"]);
});

test("the binary works from cargo install", () => {
  const cwd = folderWith();
  run("cargo", ["install", "--git", GIT_URL, "lanestep", "--root", cwd, ...(LANESTEP_DEV ? ["--debug"] : [])], { cwd });
  checksAFile(join(cwd, "bin/lanestep"));
  expect(() => run(join(cwd, "bin/lanestep"), ["serve"], { cwd })).toThrow("cargo xtask build");
});

test("the workflows pass actionlint", () => {
  run(tool("actionlint"), [], { cwd: ROOT });
});
