// The engine comes in parts, which `crates/xtask/src/split/` makes. This fetches them, and puts a module together.

import { fetchAsset } from "./assets";
import { combine } from "./combine";

/** The parts' files. The build defines it. */
declare const PARTS: string[];

export const FIRST_PART = 0;
/** Every later part builds on this one. */
const COMMON_PART = 1;

export interface Program {
  module: WebAssembly.Module;
  scriptUrl: string;
}

/** Makes one attempt at a time for each key, and keeps the one that succeeds. */
function remembering<Key, Value>(attempt: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const attempts = new Map<Key, Promise<Value>>();
  return (key) => {
    const known = attempts.get(key) ?? attempt(key);
    attempts.set(key, known);
    known.catch(() => attempts.delete(key));
    return known;
  };
}

// The script is kept as a blob: that works from another origin, and a restart cannot mix two releases.
const fetchScript = remembering(async (name: string) => {
  const script = await (await fetchAsset(name)).text();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
});

/** The browser may have kept what came in place of these. */
const damaged = new Set<string>();

const fetchPart = remembering(async (part: number) => {
  const name = PARTS[part] ?? "";
  const response = await fetchAsset(name, damaged.has(name) ? "reload" : "default");
  const bytes = new Uint8Array(await response.arrayBuffer());
  const module = await WebAssembly.compile(bytes).catch((error: unknown) => {
    if (WebAssembly.validate(bytes)) throw error;
    damaged.add(name);
    throw new Error(`${name} is damaged`);
  });
  return { bytes, module };
});

/** The parts that have come, by number. */
const atHand = new Map<number, WebAssembly.Module>();
let compiled: { parts: number; module: Promise<WebAssembly.Module> } | undefined;

/** The engine with these parts, and any others that have come. All workers of a page share it. */
export async function loadProgram(wanted: number[]): Promise<Program> {
  const later = wanted.filter((part) => part !== FIRST_PART);
  const numbers = later.length > 0 ? [COMMON_PART, ...later] : [];
  const [scriptUrl, first, fetched] = await Promise.all([
    fetchScript("worker.js"),
    fetchPart(FIRST_PART),
    Promise.all(numbers.map(async (part) => [part, await fetchPart(part)] as const)),
  ]);
  for (const [part, { module }] of fetched) atHand.set(part, module);
  if (atHand.size === 0) return { scriptUrl, module: first.module };
  if (compiled?.parts !== atHand.size) {
    compiled = { parts: atHand.size, module: WebAssembly.compile(combine(first.bytes, [...atHand.values()])) };
  }
  return { scriptUrl, module: await compiled.module };
}

export function loadWholeProgram(): Promise<Program> {
  return loadProgram([...PARTS.keys()]);
}
