// The reader of exercise sets, which is fetched when the first set is opened.

import init, { read } from "lanestep-sets";
import { fetchAsset } from "./assets";

let loaded: Promise<unknown> | undefined;

/** After a failure to load, the next call tries again. */
export async function readSet(text: string): Promise<Uint8Array> {
  loaded ??= init({ module_or_path: fetchAsset("sets.wasm") });
  await loaded.catch((error: unknown) => {
    loaded = undefined;
    throw error;
  });
  return read(text);
}
