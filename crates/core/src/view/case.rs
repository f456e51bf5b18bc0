//! What is known before anything runs.

use serde::{Deserialize, Serialize};

use crate::{AsmSource, Message, TargetOption};

/// What a document's text is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DocumentKind {
    /// Nothing but blank lines and comments.
    #[default]
    Empty,
    /// LLVM IR, with or without RUN and CHECK lines.
    Ir,
    /// Asm with no IR.
    Asm,
}

/// What a document holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outline {
    /// What the text is.
    pub kind: DocumentKind,
    /// The functions that it defines, readable or not.
    pub functions: Vec<FunctionOutline>,
    /// The ARM and AMDGPU targets of its RUN lines or, without any, of its own triple.
    pub targets: Vec<TargetOption>,
    /// What cannot be read, and what was left out.
    pub messages: Vec<Message>,
}

/// A function, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FunctionOutline {
    /// Without the `@`.
    pub name: String,
    /// The line of `define`.
    pub first_line: u32,
    /// The line of the closing brace.
    pub last_line: u32,
}

/// A case's asm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AsmView {
    /// Empty where there is no asm; `messages` then says why.
    pub text: String,
    /// `Checks` or `Builtin` where it came from there; `Auto` where it is the caller's or the document's own text.
    pub source: AsmSource,
    /// The target, as arguments for a real llc.
    pub llc_args: Vec<String>,
    /// One for each instruction.
    pub lines: Vec<AsmLine>,
    /// Errors in the asm, and notes on the case.
    pub messages: Vec<Message>,
    /// How the function's CHECK lines fare against this asm, when it did not come from them.
    pub checks: Vec<CheckLine>,
    /// From the built-in compiler for AMDGPU: each IR value's line, and whether it is divergent.
    pub divergence: Vec<(u32, bool)>,
}

/// An instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AsmLine {
    /// Where it is.
    pub asm_line: u32,
    /// One sentence on what it does.
    pub explanation: String,
    /// Hardware only approximates it.
    pub approximate: bool,
    /// The CHECK line that it came from.
    pub check_line: Option<u32>,
    /// The line of the IR that it computes: from the built-in compiler, or else found by matching values.
    pub ir_line: Option<u32>,
    /// The built-in compiler's rule that chose it.
    pub rule: Option<String>,
}

/// How one CHECK line fares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckLine {
    /// Where it is.
    pub line: u32,
    /// Why it does not hold; `None` where it does.
    pub miss: Option<String>,
    /// The asm lines that it matched, each with the matched text.
    pub matched: Vec<(u32, String)>,
}

/// A start state, for editing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StartView {
    /// The function's arguments. For bare asm: the registers that it names.
    pub arguments: Vec<ArgumentView>,
    /// Whether the function is a kernel, so that the user may set its grid.
    pub is_kernel: bool,
    /// Lanes in a wave; 1 on ARM.
    pub wave_size: u32,
    /// Where a kernel finds what at its start: inferred, or the user's.
    pub layout: Option<String>,
}

/// An argument, or a register of bare asm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArgumentView {
    /// `%x` or `r0`, for [`crate::Edit::Argument`].
    pub name: String,
    /// The type as IR spells it.
    pub ty: String,
    /// The value; empty for a register that starts as junk.
    pub text: String,
    /// Whether each work-item has its own, so that `lane` and `a; b; c` make sense.
    pub per_item: bool,
}
