// The npm package's API, and that the wasm engine says what the native one does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import type { Document, Report } from "../../npm/types";
import { ROOT } from "./host";
import { LANESTEP, docBlocks, hostFolder, run } from "./outside";

interface Api {
  read: (text: string) => Promise<Document>;
}

const EXAMPLE = docBlocks("packages.md", "js")[0] ?? "";
const loadApi = (): Promise<Api> => import(pathToFileURL(join(ROOT, "lib/index.js")).href) as Promise<Api>;

test("the manual's example runs in Node", () => {
  expect(run(process.execPath, ["--input-type=module"], { cwd: ROOT, input: EXAMPLE, env: { NO_COLOR: "1" } })).toBe(
    "match\nmismatch\n42n\n",
  );
});

test("the manual's example runs in a browser", async ({ page }) => {
  const host = await hostFolder(ROOT);
  await page.goto(`${host.url}package.json`);
  await page.evaluate("printed = []; console.log = (value) => printed.push(value); null");
  await page.addScriptTag({ type: "module", content: EXAMPLE.replace('"lanestep"', '"/lib/index.js"') });
  await expect.poll(() => page.evaluate("printed")).toEqual(["match", "mismatch", 42n]);
  host.close();
});

test("bad use of the API throws a message", async () => {
  const document = await (await loadApi()).read("define i8 @f(i8 %x) {\n  ret i8 %x\n}");
  expect(() => document.case()).toThrow("names no target");
  expect(() => document.case({ target: "neon" }).start({ x: "pear" })).toThrow("pear");
});

for (const source of ["checks", "builtin"]) {
  test(`the gallery gets identical reports natively and in wasm, with asm from ${source}`, async () => {
    const { read } = await loadApi();
    const flags = ["--json", "--inputs", "16", "--seed", "5", ...(source === "builtin" ? ["--asm-from", source] : [])];
    const lines = run(LANESTEP, ["check", "examples", ...flags], { cwd: ROOT }, [0, 1, 3])
      .trimEnd()
      .split("\n");
    expect(lines.length).toBeGreaterThan(20);
    for (const line of lines) {
      const { file, ...native } = JSON.parse(line) as Report & { file: string };
      const document = await read(readFileSync(join(ROOT, file), "utf8"));
      const chosen = document.case({
        function: native.function,
        target: native.run_line ?? undefined,
        builtin: source === "builtin",
      });
      // Where the command line stops at CHECK lines that are no program, the package goes on as the page does.
      if (source === "checks" && native.verdict === "no-asm") {
        expect(chosen.check({ inputs: 16, seed: 5 }).asm_source, file).toBe("builtin");
        continue;
      }
      const json = JSON.stringify(chosen.check({ inputs: 16, seed: 5 }), (_, value: unknown) =>
        typeof value === "bigint" ? Number(value) : value,
      );
      expect(JSON.parse(json), file).toEqual(native);
    }
  });
}
