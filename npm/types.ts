// The plain data that the engine returns. Lines count from 1, and 64-bit numbers are bigints.

export type Verdict = "match" | "mismatch" | "inconclusive" | "unsupported" | "no-asm";

export interface Message {
  severity: "error" | "warning" | "note";
  text: string;
  line: number | null;
  column: number | null;
  asm_line: number | null;
}

export interface Outline {
  /** `c` is C, C++, OpenCL C or HIP, which clang has to turn into IR first. */
  kind: "empty" | "ir" | "asm" | "c";
  functions: { name: string; first_line: number; last_line: number }[];
  /** The targets of the RUN lines or, without any, the module's own. */
  targets: { choice: { run: number } | { flags: string }; label: string; llc_args: string[] }[];
  messages: Message[];
}

/** Everything that decides a run. It can be stored as JSON, and means the same in every release. */
export interface StartState {
  version: number;
  seed: number;
  arguments: string[];
  memory: [address: string, bytes: string][];
  registers: [name: string, value: string][];
}

export interface Report {
  function: string;
  run_line: number | null;
  target: string;
  /** Whose asm was checked. A verdict on `builtin` asm says nothing about LLVM. */
  asm_source: "checks" | "text" | "builtin" | "llc";
  /** Where LLVM's versions pass this function's values differently: the one that the asm was held to. */
  convention: string | null;
  /** What was assumed about the inputs. If there is anything, a match says nothing about the others. */
  preconditions: string[];
  verdict: Verdict;
  /** Whether it is a match that holds on every input. */
  proved: boolean;
  /**
   * For any other match: why it was not proved. Short, and the same for the same cause.
   * If it is "the prover ran out of budget", a larger `proofEffort` may help.
   */
  unproved_because: string | null;
  /** What a proof took for granted. */
  proof_assumptions: string[];
  /** Short, and the same for the same cause. */
  reason: string;
  /** The reason, where it is one that a program may want to tell from the rest. */
  cause: "only-declared" | null;
  message: Message | null;
  inputs_compared: number;
  inputs_dropped: number;
  /** Dropped inputs on which the IR finished and the asm did not. */
  asm_timeouts: number;
  used_tolerance: boolean;
  /** If images or interpolation were stand-ins: what that means, at the line of the first. */
  stand_in: Message | null;
  /** The asm lines that no compared input reached. */
  never_ran: number[];
  warnings: Message[];
  /** For a mismatch: the input that shows it. */
  witness: StartState | null;
  explanation: { subject: string; expected: string; actual: string; slice: number[]; step: bigint | null } | null;
}

/** Whether two versions of a function's asm do the same. */
export interface Comparison {
  outcome: "same" | "undecided" | "different";
  reason: string;
  /** What had to be assumed. */
  assumed: string[];
  inputs_compared: number;
  /** Whether they are the same on all inputs, and not only on those. */
  proved: boolean;
  /** Why sides that are the same on those inputs are not proved to be. */
  unproved_because: string | null;
  /** The old and the new asm, each against the IR, if that defines the function. */
  against_ir: [Verdict, Verdict] | null;
  /** Where they differ: the input, and the first few places. */
  input: [name: string, value: string][];
  differences: { place: string; old: string; new: string }[];
  /** Both sides' asm, a state to step them from, and the lane to follow. */
  replay: { asm: [string, string]; state: StartState; lane: number } | null;
}

export interface LaneFormat {
  bits: number;
  kind: "bits" | "unsigned" | "signed" | "float" | "bfloat" | "flag" | "address";
}

export interface Lane {
  /** The raw bits. */
  value: bigint;
  /** Nothing has written it. */
  junk: boolean;
  /** What the last step did to it. */
  read: boolean;
  written: boolean;
  changed: boolean;
}

/** An instruction that is not in the asm as it stands: a macro, a repeat, an alias or a symbol made it. */
export interface Expansion {
  instruction: string;
  /** The calls that led to it, outermost first. */
  calls: { text: string; asm_line: number | null; place: string }[];
}

/** One of a matrix instruction's operands. */
export interface Matrix {
  operand: string;
  format: LaneFormat;
  rows: number;
  columns: number;
  /** The parts of registers that hold elements, such as `v2.h`. A constant has none. */
  registers: string[];
  /** Block by block, and row by row. `register` is an index into `registers`. */
  elements: { value: bigint; lane: number; register: number; junk: boolean }[];
}

/** One moment of a run. */
export interface Snapshot {
  step: bigint;
  status: "paused" | "finished" | { stopped: Message };
  next_asm_line: number | null;
  next_expansion: Expansion | null;
  wave: number;
  wave_size: number;
  lane: number;
  active_lanes: bigint;
  /** The registers that the function uses. */
  registers: { name: string; format: LaneFormat; lanes: Lane[]; labels: string[] }[];
  memory: { name: string; address: string; format: LaneFormat; elements: Lane[] }[];
  /** The last step, in words. */
  picture: {
    asm_line: number;
    instruction: string;
    expansion: Expansion | null;
    explanation: string;
    sums: { text: string }[];
    /** For a matrix instruction, which has no `sums`: D = A × B + C. */
    matrices: { blocks: number; a: Matrix; b: Matrix; c: Matrix; d: Matrix; notes: string[] } | null;
  } | null;
  /** What each side produces in the end, lane by lane. */
  results: { name: string; ir: string[]; asm: string[]; differing: number[] }[];
  /** Whether the two agree on this input, once that is known. */
  agrees: boolean | null;
}

export type Command =
  | "step"
  | "step-over"
  | "back"
  | "run"
  | "run-back"
  | { seek: number }
  | { "run-to-line": number }
  | { breakpoints: number[] }
  | { wave: number }
  | { lane: number };

export interface CaseOptions {
  /** By default the first. */
  function?: string;
  /** `neon`, `mve`, a GPU such as `gfx900`, llc's flags, or the line of a RUN command. By default the text's first. */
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
