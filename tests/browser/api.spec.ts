// The npm package's API, and that the wasm engine says what the native one does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import type { Case, Document } from "../../npm/api";
import type { Report } from "../../npm/types";
import { ROOT } from "./host";
import { LANESTEP, docBlocks, hostFolder, run } from "./outside";

interface Api {
  read: (text: string) => Promise<Document>;
}

const EXAMPLE = docBlocks("packages.md", "js")[0] ?? "";
const loadApi = (): Promise<Api> => import(pathToFileURL(join(ROOT, "lib/index.js")).href) as Promise<Api>;

test("the manual's example runs in Node", () => {
  expect(run(process.execPath, ["--input-type=module"], { cwd: ROOT, input: EXAMPLE, env: { NO_COLOR: "1" } })).toBe(
    "match\ntrue\nmismatch\n42n\n",
  );
});

test("the manual's example runs in a browser", async ({ page }) => {
  const host = await hostFolder(ROOT);
  await page.goto(`${host.url}package.json`);
  await page.evaluate("printed = []; console.log = (value) => printed.push(value); null");
  await page.addScriptTag({ type: "module", content: EXAMPLE.replace('"lanestep"', '"/lib/index.js"') });
  await expect.poll(() => page.evaluate("printed")).toEqual(["match", true, "mismatch", 42n]);
  host.close();
});

test("bad use of the API throws a message", async () => {
  const document = await (await loadApi()).read("define i8 @f(i8 %x) {\n  ret i8 %x\n}");
  expect(() => document.case()).toThrow("names no target");
  expect(() => document.case({ target: "neon" }).start({ x: "pear" })).toThrow("pear");
});

test("a check and a comparison say whether they are proved, within the budget given", async () => {
  const file = (ending: string): string =>
    readFileSync(join(ROOT, `examples/checking/02-rare-division${ending}`), "utf8");
  const [document, asm] = [await (await loadApi()).read(file(".ll")), file(".s")];
  const withAsm = (text: string): Case => document.case({ target: "neon", asm: text });
  const mended = asm.replace("movw", "lsr r0, r0, #9\nmovw").replace("#29", "#20");
  const [wrong, right] = [withAsm(asm), withAsm(mended)];
  const slow = withAsm(mended.replace("bx lr", "movw r1, #5000\n1: subs r1, r1, #1\nbne 1b\nbx lr"));

  expect(wrong.check({ proofEffort: 0 })).toMatchObject({ verdict: "match", proved: false });
  expect(wrong.debug(wrong.check().witness ?? undefined).apply("run").agrees).toBe(false);
  expect(right.check()).toMatchObject({ proved: true, unproved_because: null, proof_assumptions: [] });
  expect(slow.check()).toMatchObject({ proved: false, unproved_because: "the prover ran out of budget" });
  expect(slow.check({ proofEffort: 10 }).proved).toBe(true);
  expect(() => slow.check({ proofEffort: -1 })).toThrow("whole number");

  expect(right.compare(wrong, { proofEffort: 0 })).toMatchObject({ outcome: "same", proved: false });
  expect(right.compare(wrong)).toMatchObject({ outcome: "different", against_ir: ["match", "mismatch"] });
  expect(right.compare(slow, { proofEffort: 10 })).toMatchObject({ outcome: "same", proved: true });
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
