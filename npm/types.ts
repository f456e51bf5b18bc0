// The engine's plain data. Lines count from 1, and 64-bit numbers are bigints.
// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p lanestep-data --lib`.

/** A flow between two lanes, each given as an index into the rows and an index into that row's `lanes`. */
export interface Arrow {
  /** The source. */
  from: [number, number],
  /** The destination. */
  to: [number, number],
}

/** Whose asm a verdict is about. */
export type AsmOrigin = "checks" | "text" | "builtin" | "llc";

/** A reason for a verdict that a program may want to tell from the rest. */
export type Cause = "only-declared";

/** A move through a run, or a change of what is followed. */
export type Command = "step" | "step-over" | "back" | "run" | "run-back"
  | { "run-to-line": number }
  | { "seek": number | bigint }
  | { "breakpoints": Array<number> }
  | { "wave": number }
  | { "lane": number }
  | { "ir-seek": number }
  | { "register-origin": {
  /** A `RegisterView::name`. */
  name: string,
  /** An index into its `lanes`. */
  lane: number,
} }
  | { "memory-origin": {
  /** A `Region::address`. */
  address: string,
  /** The first byte, counted from there. */
  offset: number,
  /** How many bytes. */
  length: number,
} }
  | { "memory-page": {
  /** A `Region::address`. */
  address: string,
  /** The index of the first element to show. */
  first: number,
} };

/** The old asm against the new. */
export interface Comparison {
  /** What the change does. */
  outcome: Outcome,
  /** Why, in a sentence. */
  reason: string,
  /** What had to be assumed. */
  assumed: Array<string>,
  /** Inputs on which both sides ran. */
  inputs_compared: number,
  /** Whether they are the same on all inputs, and not only on those. */
  proved: boolean,
  /** Why sides that are the same on those inputs are not proved to be. */
  unproved_because: string | null,
  /** For whole files: the old and the new asm, each against its IR. */
  against_ir: [Verdict, Verdict] | null,
  /** Where the sides differ: the arguments or registers read, each with its value. */
  input: Array<[string, string]>,
  /** Where the sides differ: the first few places. */
  differences: Array<Difference>,
  /** Both sides, to step together. */
  replay: Replay | null,
}

/** A register, result, store or call in which the sides differ. */
export interface Difference {
  /** Its name. */
  place: string,
  /** What the old asm leaves there. */
  old: string,
  /** What the new asm leaves there. */
  new: string,
}

/** What a document's text is. */
export type DocumentKind = "empty" | "ir" | "asm" | "c";

/** An instruction that is not in the text as it stands. */
export interface Expansion {
  /** Which of `AsmView::lines` it is. */
  index: number,
  /** The instruction, with arguments, symbols and aliases put in. */
  instruction: string,
  /** The calls that led to it, outermost first. */
  calls: Array<MacroCall>,
}

/** What differs in a mismatch, and where it comes from. */
export interface Explanation {
  /** What differs: `result, lane 3` or `%out + 8`. */
  subject: string,
  /** What the IR allows there. */
  expected: string,
  /** What the asm did. */
  actual: string,
  /** The bits that differ, as a hexadecimal mask. */
  bits: string | null,
  /** The work-item in which it differs. */
  item: number | null,
  /** The asm lines that contributed to the wrong value. */
  slice: Array<number>,
  /** The step, counted from 1, at which the asm's values first part from the IR's. */
  step: bigint | null,
  /** The asm line of that step. */
  asm_line: number | null,
}

/** The stack of one call. */
export interface Frame {
  /** The function's name. */
  function: string,
  /** Where the stack pointer led on entry. */
  base: bigint,
  /** The bytes that it has taken so far. */
  size: bigint,
  /** Its contents, lowest address first. */
  contents: Array<Region>,
}

/** A function, and where it is. */
export interface FunctionOutline {
  /** Without the `@`. */
  name: string,
  /** The line of `define`. */
  first_line: number,
  /** The line of the closing brace. */
  last_line: number,
}

/** The work-items of an AMDGPU run. */
export interface GridShape {
  /** Work-items in a workgroup, in x, y and z. */
  group_size: [number, number, number],
  /** Workgroups, in x, y and z. */
  groups: [number, number, number],
  /** The id of the first workgroup. */
  first_group: [number, number, number],
  /** The lanes of each wave that start switched on, as a hexadecimal mask. */
  active_lanes: string,
}

/** An IR value. */
export interface IrValue {
  /** With its `%`. */
  name: string,
  /** Where it is defined. */
  line: number,
  /** The type as IR spells it. */
  ty: string,
  /** Its latest value or, if the IR has not been stepped that far, its first. */
  text: string,
  /** Whether the IR has been stepped that far. */
  reached: boolean,
}

/** The IR's run, for the followed lane. */
export interface IrView {
  /** The IR instructions stepped over so far. */
  step: number,
  /** How many were recorded. */
  steps: number,
  /** The line of the last one stepped over. */
  line: number | null,
  /** The line of the next. */
  next_line: number | null,
  /** Every value that the run computes, in line order. */
  values: Array<IrValue>,
  /** Why the IR did not finish on this input, such as undefined behaviour. */
  stopped: Message | null,
  /** The same, where it is one that a program may want to tell from the rest. */
  cause: Cause | null,
}

/** The values in the registers and memory that nothing has set. */
export type Junk = "random" | "zeros" | "ones" | "mixed";

/** A lane of a register, or an element of memory. */
export interface Lane {
  /** The raw bits. */
  value: bigint,
  /** Nothing has written it. */
  junk: boolean,
  /** The last step read it. */
  read: boolean,
  /** The last step wrote it. */
  written: boolean,
  /** The last step gave it a new value. */
  changed: boolean,
}

/** The width and meaning of a lane. */
export interface LaneFormat {
  /** At most 64. */
  bits: number,
  /** What the bits mean. */
  kind: LaneKind,
}

/** What the bits of a lane mean. */
export type LaneKind = "bits" | "unsigned" | "signed" | "float" | "bfloat" | "flag" | "address";

/** The low bits of a register, under their own name. */
export interface LowPart {
  /** As the asm spells it. */
  name: string,
  /** Its width, and the type that it was last written or is first read in. */
  format: LaneFormat,
  /** Its bits, as one value. */
  lane: Lane,
}

/** A use of a macro, or a line that includes a file. */
export interface MacroCall {
  /** The call, with its arguments. */
  text: string,
  /** Its line, unless it is in an included file. */
  asm_line: number | null,
  /** Where it is, in words: `line 12` or `util.S:40`. */
  place: string,
}

/** One of the four matrices. */
export interface Matrix {
  /** `A`, `B`, `C` or `D`. */
  name: string,
  /** Its registers, as the asm spells them. */
  operand: string,
  /** Such as `f16` or `fp8`. */
  element_type: string,
  /** How to write its values. */
  format: LaneFormat,
  /** In one block. */
  rows: number,
  /** In one block. */
  columns: number,
  /** The names of the parts of registers that hold elements, such as `v2.h`. A constant has none. */
  registers: Array<string>,
  /** Lanes this far apart hold copies of the same elements. */
  lane_period: number,
  /** Block by block, and row by row. */
  elements: Array<MatrixElement>,
}

/** One element, and where it is. */
export interface MatrixElement {
  /** As it was used, after any modifier or scale. */
  value: bigint,
  /** The lane of the wave that it was read from or written to. */
  lane: number,
  /** An index into `MatrixView::registers`. */
  register: number,
  /** Nothing had written it. */
  junk: boolean,
}

/** D = A × B + C, with the lane and the register that hold each element. */
export interface MatrixPicture {
  /** How many products there were, side by side. */
  blocks: number,
  /** How many copies of A and B the wave holds. Row `i` of D comes from copy `i % copies`. */
  copies: number,
  /** If it is sparse, it has only the elements that are stored. */
  a: Matrix,
  /** For each element of A, the row of B that it was multiplied with. */
  inner: Array<number>,
  /** It has each copy of each block. */
  b: Matrix,
  /** The addend. */
  c: Matrix,
  /** The result. */
  d: Matrix,
  /** Sentences on what is unusual about them. */
  notes: Array<string>,
}

/** An error, warning or note, with its place. Lines and columns count from 1. */
export interface Message {
  /** How much it matters. */
  severity: Severity,
  /** Plain text, which may quote the user's. */
  text: string,
  /** The line of the document. Asm that came from CHECK lines has both this and `asm_line`. */
  line: number | null,
  /** The column in `line`. */
  column: number | null,
  /** The line of the case's asm. */
  asm_line: number | null,
  /** Where the asm is another architecture's: a target that it suits, as `--target` takes it. */
  suggested_target: string | null,
}

/** One of the files that `split-file` makes of a test. */
export interface ModuleOutline {
  /** The file's name. */
  name: string,
  /** The line after the one that names it. */
  first_line: number,
  /** Its last line. */
  last_line: number,
  /** The functions that it defines, in order of name. */
  functions: Array<string>,
  /** The first lines of the RUN commands that compile it. */
  run_lines: Array<number>,
}

/** What a change does to behaviour. */
export type Outcome = "same" | "undecided" | "different";

/** Which lanes flowed where in the last step. */
export interface Picture {
  /** Where the instruction is. */
  asm_line: number,
  /** The instruction as written. */
  instruction: string,
  /** How it came about, if it is not in the text as it stands. */
  expansion: Expansion | null,
  /** One sentence on what it does. */
  explanation: string,
  /** Hardware only approximates it. */
  approximate: boolean,
  /** The sources, then the destinations. */
  rows: Array<PictureRow>,
  /** From each source lane to each destination lane that it fed. */
  arrows: Array<Arrow>,
  /** One for each lane written. */
  sums: Array<Sum>,
  /** For a matrix instruction, which has rows but neither arrows nor sums. */
  matrices: MatrixPicture | null,
}

/** One lane of an operand. */
export interface PictureLane {
  /** The element of the vector, or the lane of the wave. */
  index: number,
  /** The raw bits. */
  value: bigint,
  /** A predicate switched it off, so it kept its value. */
  masked: boolean,
  /** It is an operand that nothing had written. */
  junk: boolean,
}

/** One operand. */
export interface PictureRow {
  /** As the asm spells it. */
  name: string,
  /** Whether it was written rather than read. */
  is_destination: boolean,
  /** How the instruction treats it. */
  format: LaneFormat,
  /** The lanes that took part, in order. */
  lanes: Array<PictureLane>,
}

/** A named stretch of memory. */
export interface Region {
  /** The argument or global that leads here, such as `%out` or `@table + 64`; else its address. */
  name: string,
  /** The address of the first element, for `Edit::Memory` and `Command::MemoryOrigin`. */
  address: string,
  /** The type of its elements. */
  format: LaneFormat,
  /** The index of the first element shown, which `Command::MemoryPage` chooses. */
  first: number,
  /** The elements now, a page of them at most. */
  elements: Array<Lane>,
  /** What the same elements held at the start of the run. */
  at_start: Array<bigint>,
  /** How many more elements follow. */
  omitted: number,
}

/** What a register's lanes are. */
export type RegisterShape = "scalar" | "packed" | "per-lane" | "mask"
  | { "flags": Array<string> };

/** A register. */
export interface RegisterView {
  /** As the asm spells it. */
  name: string,
  /** A heading to show it under. */
  group: string,
  /** What its lanes are. */
  shape: RegisterShape,
  /** The type that last wrote it or, before any write, the type that first reads it. */
  format: LaneFormat,
  /** The values. */
  lanes: Array<Lane>,
  /** The narrower registers that it overlaps, a row for each size, lowest first: `[d0, d1]`, `[s0, s1, s2, s3]`. */
  aliases: Array<Array<string>>,
  /** The other names that the asm has for its low bits, widest first: `w0` for `x0`, or `d0` and `s0` for `v0`. */
  low_parts: Array<LowPart>,
  /** Whether the asm uses only those, so that the rest of the register is of no interest. */
  is_used_in_part: boolean,
  /** The IR values that it holds, such as `%sum`, or `d16 = %tmp3` for a part of it. */
  labels: Array<string>,
  /** The counter that must be waited for before it is read. */
  pending: string | null,
}

/** The old and the new asm, and one state to start both from. */
export interface Replay {
  /** The old, then the new. */
  asm: [string, string],
  /** The input. */
  state: StartState,
  /** The lane of the wave to follow. */
  lane: number,
}

/** The outcome of checking one case. */
export interface Report {
  /** The function's name. */
  function: string,
  /** The line on which the case's RUN command starts. */
  run_line: number | null,
  /** The target, as llc's flags. */
  target: string,
  /** Whose asm was checked or, for `no-asm`, looked for. */
  asm_source: AsmOrigin,
  /** Where LLVM's versions pass this function's values differently: the one that the asm was held to, as `LLVM 23`. */
  convention: string | null,
  /** What was assumed about the inputs. If there is anything, a match says nothing about the others. */
  preconditions: Array<string>,
  /** The verdict. */
  verdict: Verdict,
  /** Whether it is a match that holds on every input. */
  proved: boolean,
  /** For any other match: why it was not proved. Short, and the same for the same cause. */
  unproved_because: string | null,
  /** What a proof took for granted. */
  proof_assumptions: Array<string>,
  /** Short, and the same for the same cause. Empty for a match. */
  reason: string,
  /** The reason, where it is one that a program may want to tell from the rest. */
  cause: Cause | null,
  /** The cause in full, with its line. */
  message: Message | null,
  /** Inputs on which both sides ran and something was compared. */
  inputs_compared: number,
  /** Inputs that were dropped, as when the IR has undefined behaviour on them. */
  inputs_dropped: number,
  /** Those of the dropped inputs on which the IR finished but the asm hit its step limit. */
  asm_timeouts: number,
  /** Whether an approximate operation was compared within a tolerance. */
  used_tolerance: boolean,
  /** If so, the line of each approximate operation and its tolerance. */
  tolerances: Array<Message>,
  /** If images or interpolation were stand-ins: what that means, at the line of the first. */
  stand_in: Message | null,
  /** The asm lines of the function that no compared input reached. */
  never_ran: Array<number>,
  /** What the asm does that is probably a mistake, even if the results agree. */
  warnings: Array<Message>,
  /** For a mismatch: the input that shows it. */
  witness: StartState | null,
  /** For a mismatch: what differs, and why. */
  explanation: Explanation | null,
}

/** A result, a stretch of memory or a call, as each side leaves it. */
export interface ResultRow {
  /** Such as `result`, `%out` or `call to @f`. */
  name: string,
  /** Each lane by the IR; empty if the IR did not finish. */
  ir: Array<string>,
  /** Each lane by the asm; empty if the asm has not finished. */
  asm: Array<string>,
  /** The lanes in which the asm's value is not one that the IR allows. */
  differing: Array<number>,
}

/** How much a `Message` matters. */
export type Severity = "error" | "warning" | "note";

/** Everything to draw after some number of steps. */
export interface Snapshot {
  /** The steps taken. */
  step: bigint,
  /** The last step known: the end of the timeline. */
  furthest: bigint,
  /** Whether the run ends at `furthest`. */
  end_known: boolean,
  /** Whether the run can go on. */
  status: Status,
  /** The asm line that the shown wave runs next. */
  next_asm_line: number | null,
  /** What that line comes to this time, if it is not the instruction as it stands. */
  next_expansion: Expansion | null,
  /** The waves; one on ARM. */
  waves: Array<WaveView>,
  /** The wave shown. */
  wave: number,
  /** Lanes in a wave; 1 on ARM. */
  wave_size: number,
  /** The lane of the wave that the stack, the IR values and the results follow. */
  lane: number,
  /** One bit for each lane of the wave that is switched on. */
  active_lanes: bigint,
  /** The registers that the function uses. */
  registers: Array<RegisterView>,
  /** The last step of the wave shown. */
  picture: Picture | null,
  /** The memory that either side touches, apart from the stack. */
  memory: Array<Region>,
  /** The followed lane's stack. */
  stack: StackView,
  /** The IR's run on the same input. */
  ir: IrView,
  /** What each side produces in the end, side by side. */
  results: Array<ResultRow>,
  /** Whether the two agree on this input; `None` until the asm's end is known, and where they cannot be compared. */
  agrees: boolean | null,
  /** The warnings of the steps taken, each with the number of its step. */
  warnings: Array<[bigint, Message]>,
}

/** One thread's stack. */
export interface StackView {
  /** The stack pointer's name. */
  register: string,
  /** Its value, which on AMDGPU may count bytes for the whole wave. */
  value: bigint,
  /** What the value is divided by to give a lane's offset: the wave size, or 1. */
  scale: number,
  /** Where it leads for the followed lane. */
  pointer: bigint,
  /** Whether frames grow towards lower addresses. */
  grows_down: boolean,
  /** The active calls, outermost first. */
  frames: Array<Frame>,
}

/** Everything that decides a run. Links, witnesses and exercises store it, so it means the same in every release.
 *
 * Make one with `Case::start` and change it with `Case::edit`. */
export interface StartState {
  /** The format's version. */
  version: number,
  /** The seed of the junk in every other byte and register. */
  seed: number,
  /** Each argument as text: `-1`, `<1.5, nan>`, or `1; 2; 3` for one value a work-item. */
  arguments: Array<string>,
  /** Addresses, each with the bytes from there on in hexadecimal. */
  memory: Array<[string, string]>,
  /** Register names, each with its value as text. */
  registers: Array<[string, string]>,
  /** Which work-items run; `None` for one full wave, and on ARM. */
  grid?: GridShape | null,
  /** The user's layout of a kernel's launch registers; `None` to infer it. */
  layout?: string | null,
  /** What the junk is like. From version 2. */
  junk?: Junk,
  /** Whether callees, devices and other threads do all that they may. What they return and store is then in
   * `memory`, under `supplied`. Otherwise a callee only returns a seeded value. From version 2. */
  hostile?: boolean,
}

/** Whether the run can go on from this step. */
export type Status = "paused" | "finished"
  | { "stopped": Message };

/** How one lane was computed, with its real values. */
export interface Sum {
  /** The destination, as in `Arrow::to`. */
  to: [number, number],
  /** Such as `d16[2] = 3 + (-128 >> 7) = 2`. */
  text: string,
}

/** Where a case's target comes from. */
export type TargetChoice = { "run": number }
  | { "flags": string };

/** Whether the asm computes what the IR says. */
export type Verdict = "match" | "mismatch" | "inconclusive" | "unsupported" | "no-asm";

/** A wave. */
export interface WaveView {
  /** The index of its workgroup. */
  group: number,
  /** The asm line that it runs next; `None` once it has ended. */
  next_asm_line: number | null,
}
