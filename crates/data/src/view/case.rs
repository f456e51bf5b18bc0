//! What is known before anything runs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{AsmSource, Message, TargetChoice};

/// What a document's text is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// C, C++, OpenCL C or HIP, which `lanestep_core::clang` says how to turn into IR.
    C,
}

/// One of the files that `split-file` makes of a test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ModuleOutline {
    /// The file's name.
    pub name: String,
    /// The line after the one that names it.
    pub first_line: u32,
    /// Its last line.
    pub last_line: u32,
    /// The functions that it defines, in order of name.
    pub functions: BTreeSet<String>,
    /// The first lines of the RUN commands that compile it.
    pub run_lines: Vec<u32>,
}

impl ModuleOutline {
    /// The module that a RUN command compiles or, for any other target, the first that defines the function.
    #[doc(hidden)]
    pub fn index_for(modules: &[Self], function: &str, target: &TargetChoice) -> Option<usize> {
        modules.iter().position(|module| match target {
            TargetChoice::Run(line) => module.run_lines.contains(line),
            TargetChoice::Flags(_) => module.defines(function),
        })
    }

    #[doc(hidden)]
    pub fn defines(&self, function: &str) -> bool {
        self.functions.contains(function)
    }

    #[doc(hidden)]
    pub fn holds_line(&self, line: u32) -> bool {
        (self.first_line..=self.last_line).contains(&line)
    }

    /// The whole test with all but this module blank, for a compiler whose messages must name the right lines.
    pub fn cut_from(&self, text: &str) -> String {
        let kept = |(number, line)| if self.holds_line(number) { [line, "\n"] } else { ["", "\n"] };
        (1..=self.last_line).zip(text.lines()).flat_map(kept).collect()
    }
}

/// A function, and where it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AsmLine {
    /// Where it is written: in a macro, the line of the body.
    pub asm_line: u32,
    /// The lines of the calls of macros that start with it.
    pub starts_calls: Vec<u32>,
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
