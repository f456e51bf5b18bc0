// The engine for browsers and Node. It runs on the calling thread, so a page should call it from a worker.

import init, { type RawCase, RawDocument } from "lanestep-api";
import type { Case, Document } from "./api.js";

export type * from "./api.js";
export type * from "./outline.js";
export type * from "./types.js";

let loading: Promise<unknown> | undefined;

/** Loads the engine. `read` does so itself; call this first only to say where `engine.wasm` is. */
export async function load(wasm: URL | BufferSource = new URL("../dist/engine.wasm", import.meta.url)): Promise<void> {
  loading ??= bytesOrAddress(wasm).then((module_or_path) => init({ module_or_path }));
  await loading.catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
}

/** Node cannot fetch a file. The module's name is kept from bundlers, which would look for it in a browser too. */
async function bytesOrAddress(wasm: URL | BufferSource): Promise<URL | BufferSource> {
  if (!(wasm instanceof URL) || wasm.protocol !== "file:") return wasm;
  const name = ["node", "fs/promises"].join(":");
  const files = (await import(name)) as { readFile(path: URL): Promise<BufferSource> };
  return files.readFile(wasm);
}

/** Reads a whole LLVM test, bare IR or bare asm. What cannot be read is listed in the outline. */
export async function read(text: string): Promise<Document> {
  await load();
  const raw = new RawDocument(text);
  const outline = raw.outline();
  return {
    outline,
    case: ({ function: name = outline.functions[0]?.name ?? "", target, asm, builtin = false, grid, assume = [] } = {}) => {
      const [runLine, named] = typeof target === "number" ? [target, undefined] : [undefined, target];
      const preconditions = [grid === undefined ? [] : `grid=${grid}`, assume].flat().join("; ");
      return wrap(raw.case(name, runLine, named, asm, builtin, preconditions));
    },
  };
}

const raws = new WeakMap<Case, RawCase>();

function unwrap(wrapped: Case): RawCase {
  const raw = raws.get(wrapped);
  if (!raw) throw new TypeError("a case can be compared only with another from `case()`");
  return raw;
}

/** A negative number would reach the engine as a budget of billions. */
function effort(value: number | undefined): number | undefined {
  if (value === undefined || value === value >>> 0) return value;
  throw new RangeError(`proofEffort is a whole number from 0 up, not ${value}`);
}

function wrap(raw: RawCase): Case {
  const wrapped: Case = {
    asm: () => raw.asm(),
    check: ({ inputs, seed = 0, proofEffort } = {}) => raw.check(inputs, seed, effort(proofEffort)),
    compare: (other, { inputs, seed = 0, proofEffort } = {}) =>
      raw.compare(unwrap(other), inputs, seed, effort(proofEffort)),
    start: (values = {}) => raw.start(Object.keys(values), Object.values(values).map(String)),
    debug: (state = raw.start([], [])) => raw.debug(state),
  };
  raws.set(wrapped, raw);
  return wrapped;
}
