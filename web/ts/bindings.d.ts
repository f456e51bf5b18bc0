// What the wasm modules export. The build points these names at wasm-bindgen's output.

declare module "lanestep-app" {
  export default function init(source: { module_or_path: URL }): Promise<unknown>;
  export function mount(element: Element, options: string): void;
}

declare module "lanestep-engine" {
  export function initSync(source: { module: WebAssembly.Module }): {
    memory: WebAssembly.Memory;
    /** The split adds this one. */
    wanted_part: { value: number };
  };
  export class Engine {
    call(request: Uint8Array): Uint8Array;
  }
}

declare module "lanestep-rehearsal" {
  export function initSync(source: { module: WebAssembly.Module }): unknown;
  export function visit(engine: import("lanestep-engine").Engine, example: object): void;
}

declare module "lanestep-sets" {
  export default function init(source: { module_or_path: Promise<Response> }): Promise<unknown>;
  export function read(text: string): Uint8Array;
}
