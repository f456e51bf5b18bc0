// What crates/wasm/src/api.rs exports. The build points this name at wasm-bindgen's output.

declare module "lanestep-api" {
  export default function init(source: { module_or_path: URL | BufferSource }): Promise<unknown>;

  export class RawDocument {
    constructor(text: string);
    outline(): import("./outline.js").Outline;
    case(
      name: string,
      runLine: number | undefined,
      target: string | undefined,
      asm: string | undefined,
      builtin: boolean,
      preconditions: string,
    ): RawCase;
  }

  export class RawCase {
    asm(): string;
    check(inputs: number | undefined, seed: number, proofEffort: number | undefined): import("./types.js").Report;
    compare(
      other: RawCase,
      inputs: number | undefined,
      seed: number,
      proofEffort: number | undefined,
    ): import("./types.js").Comparison;
    start(names: string[], values: string[]): import("./types.js").StartState;
    debug(state: import("./types.js").StartState): import("./api.js").Debugger;
  }
}
