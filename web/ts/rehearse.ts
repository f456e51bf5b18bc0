// Plays a first visit on an engine that marks the code it runs, and writes out its memory. The build runs this in Node.

import { readFileSync, writeFileSync } from "node:fs";
import { Engine, initSync as initEngine } from "lanestep-engine";
import { initSync as initRehearsal, visit } from "lanestep-rehearsal";

const { memory } = initEngine({ module: new WebAssembly.Module(readFileSync("engine.wasm")) });
initRehearsal({ module: new WebAssembly.Module(readFileSync("rehearsal.wasm")) });
const [firstExample] = JSON.parse(readFileSync("examples.json", "utf8")) as [object];

// Work is cut into slices by the clock. So that any computer stays in the first part, it stands still and then races.
for (const tick of [0, 1000]) {
  let now = 0;
  Date.now = () => (now += tick);
  visit(new Engine(), firstExample);
}
writeFileSync("memory", new Uint8Array(memory.buffer));
