// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p lanestep-core --lib`.

import type { DocumentKind, FunctionOutline, Message, ModuleOutline, TargetChoice } from "./types.js";

/** What a document holds. */
export interface Outline {
  /** What the text is. */
  kind: DocumentKind,
  /** The functions that it defines, readable or not. */
  functions: Array<FunctionOutline>,
  /** The ARM and AMDGPU targets of its RUN lines or, without any, of its own triple. */
  targets: Array<TargetOption>,
  /** What cannot be read, and what was left out. */
  messages: Array<Message>,
  /** Where `split-file` cuts the text into several modules: each of them. */
  modules: Array<ModuleOutline>,
}

/** A target that a user can pick. */
export interface TargetOption {
  /** What to put in a `CaseSpec`. */
  choice: TargetChoice,
  /** A short name. */
  label: string,
  /** A heading to list it under. */
  group: string,
  /** What to give a real llc, without input and output files. */
  llc_args: Array<string>,
}
