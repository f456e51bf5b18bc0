// Programs that the tests run: the command line, and other people's tools, which are installed on first use.

import { type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join, resolve } from "node:path";
import { test } from "@playwright/test";
import { DIST, type Host, ROOT, TYPES, listen } from "./host";

export const LANESTEP = process.env.LANESTEP ?? "lanestep";
const TOOLS = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "tools");
const WINDOWS = process.platform === "win32";

const FROM_PYPI: Record<string, string> = {
  "sphinx-build": "sphinx==9.0.4",
  mkdocs: "mkdocs-material==9.8.3",
  lit: "lit==23.1.8",
};

/** What a program prints. It must exit with one of `statuses`. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}, statuses = [0]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    maxBuffer: 1 << 28,
    ...options,
    encoding: "utf8",
  });
  if (!statuses.includes(status ?? -1))
    throw new Error(`${program} ${args.join(" ")}: ${error?.message ?? status}\n${stdout}${stderr}`);
  return stdout;
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)).find((path) => existsSync(path));
}

/** A program that has to be installed already. Without it the test is skipped. */
export function installed(name: string): string {
  const path = onPath(name);
  test.skip(!path, `${name} is not on PATH`);
  return path ?? name;
}

/** One of the tools above, mdbook or actionlint: from PATH, or else installed under target/tools/. */
export function tool(name: string): string {
  const [home, requirement] = [join(TOOLS, name), FROM_PYPI[name]];
  const program = (file: string): string =>
    join(home, WINDOWS && requirement ? "Scripts" : "bin", WINDOWS ? `${file}.exe` : file);
  const found = onPath(name) ?? [program(name)].find((path) => existsSync(path));
  if (found) return found;
  test.setTimeout(900_000);
  if (requirement) {
    run(installed(WINDOWS ? "python" : "python3"), ["-m", "venv", home]);
    run(program("python"), ["-m", "pip", "install", "--quiet", requirement]);
  } else if (name === "mdbook" && !onPath("micromamba")) {
    run("cargo", ["install", "--locked", "--debug", "--root", home, "mdbook@0.5.2"]);
  } else {
    run(installed("micromamba"), ["create", "--quiet", "--yes", "--prefix", home, "--channel", "conda-forge", name]);
  }
  return program(name);
}

/** A new folder outside the checkout, with these files in it. */
export function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "lanestep-test-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export function hostFolder(folder: string): Promise<Host> {
  return listen((request, response) => {
    const path = join(folder, new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(readFileSync(path));
  });
}

/** Runs `lanestep serve` for as long as `use` takes. */
export async function withServer(flags: string[], use: (url: string) => Promise<void>): Promise<void> {
  const server = spawn(LANESTEP, ["serve", "--site", DIST, "--port", "0", ...flags]);
  try {
    const url = await new Promise<string>((resolve, reject) => {
      const find = (output: Buffer): void => /http:\/\/[\w.:]+\//.exec(output.toString())?.forEach(resolve);
      server.on("exit", reject).on("error", reject);
      [server.stdout, server.stderr].forEach((stream) => stream.on("data", find));
    });
    await use(url);
  } finally {
    server.kill();
  }
}

/** The code blocks of one language on a page of the manual. */
export function docBlocks(page: string, language: string): string[] {
  const text = readFileSync(join(ROOT, "docs", page), "utf8");
  return [...text.matchAll(new RegExp(`^(\`{3,})${language}\n([^]*?)^\\1$`, "gm"))].map((match) => match[2] ?? "");
}

/** One of other people's files, from the folder `shared` beside the checkout. Without it the test is skipped. */
export function shared(name: string): string {
  const path = join(ROOT, "../shared", name);
  test.skip(!existsSync(path), `${path} is not there`);
  return readFileSync(path, "utf8");
}

/** A sample of a stored format, as its first release wrote it. */
export function frozen(name: string): string {
  return readFileSync(join(import.meta.dirname, "frozen", name), "utf8").trim();
}
