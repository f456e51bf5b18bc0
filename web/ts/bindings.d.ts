// What the wasm modules export. The build points these names at wasm-bindgen's output.

declare module "lanestep-app" {
  export default function init(source: { module_or_path: URL }): Promise<unknown>;
  export function mount(element: Element, options: object): void;
}

declare module "lanestep-engine" {
  export function initSync(source: { module: WebAssembly.Module }): unknown;
  export class Engine {
    call(request: Uint8Array): Uint8Array;
  }
}

declare module "lanestep-sets" {
  export default function init(source: { module_or_path: Promise<Response> }): Promise<unknown>;
  export function read(text: string): Uint8Array;
}
