// Starts the page, or says plainly why it cannot. A classic script, since a page opened from a file runs no modules.

/** The smallest module with a SIMD instruction in it: `(func (result v128) (i8x16.splat (i32.const 0)))`. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

function obstacle(): string | undefined {
  const remedy = "A current Chrome, Edge, Firefox or Safari runs lanestep.";
  if (location.protocol === "file:") {
    return "Browsers do not run WebAssembly from a file. Put this folder on any web server, or run “lanestep serve”.";
  }
  if (typeof WebAssembly === "undefined") return `This browser has no WebAssembly, or has it turned off. ${remedy}`;
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return `This browser has no WebAssembly SIMD. ${remedy}`;
  if (typeof Worker === "undefined") return `This browser has no Web Workers. ${remedy}`;
  return undefined;
}

function say(text: string): void {
  document.getElementById("message")?.replaceChildren(text);
}

async function start(): Promise<void> {
  say("Loading…");
  const app = (await import(new URL("app.js", location.href).href)) as typeof import("./app");
  await app.startPage(document.getElementById("root") as HTMLElement);
}

const problem = obstacle();
if (problem) say(problem);
else start().catch((error: unknown) => say(`lanestep could not be loaded (${String(error)}). Try reloading the page.`));
