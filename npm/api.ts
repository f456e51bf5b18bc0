// The objects that the package hands out, and their options.

import type { Outline } from "./outline.js";
import type { Command, Comparison, Report, Snapshot, StartState } from "./types.js";

export interface CaseOptions {
  /** By default the first. */
  function?: string;
  /** `aarch64`, `neon`, `mve`, a GPU such as `gfx900`, llc's flags, or a RUN command's line. By default the first. */
  target?: string | number;
  /** Asm to run in place of the CHECK lines or the built-in compiler's. */
  asm?: string;
  /** Use the built-in compiler even where the CHECK lines are a program. */
  builtin?: boolean;
  /** A kernel's launch, as `SIZE` or `SIZExGROUPS`: `256`, `16,16x4`. */
  grid?: string | number;
  /** Preconditions on arguments: `n=5`, `n=1..64`, `k%16=0`. One that names nothing or cannot hold throws. */
  assume?: string | string[];
}

export interface CheckOptions {
  /** How many inputs to try; by default the function's size decides. With 0 the prover works alone. */
  inputs?: number;
  seed?: number;
  /** The prover's budget, as a multiple of the usual one; 0 only tests. */
  proofEffort?: number;
}

export interface Debugger {
  apply(command: Command): Snapshot;
}

/** One function, for one target, with one source of asm. */
export interface Case {
  asm(): string;
  check(options?: CheckOptions): Report;
  /** This asm, as the old, against another case's for the same function. */
  compare(other: Case, options?: CheckOptions): Comparison;
  /** A start state with these arguments or registers, and small readable values for the others. */
  start(values?: Record<string, string | number | bigint>): StartState;
  debug(state?: StartState): Debugger;
}

export interface Document {
  outline: Outline;
  case(options?: CaseOptions): Case;
}
