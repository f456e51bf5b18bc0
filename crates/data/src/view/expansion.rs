//! How an instruction came from the text, through macros, repeats, aliases and included files.

use serde::{Deserialize, Serialize};

/// An instruction that is not in the text as it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Expansion {
    /// Which of [`super::AsmView::lines`] it is.
    pub index: u32,
    /// The instruction, with arguments, symbols and aliases put in.
    pub instruction: String,
    /// The calls that led to it, outermost first.
    pub calls: Vec<MacroCall>,
}

/// A use of a macro, or a line that includes a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MacroCall {
    /// The call, with its arguments.
    pub text: String,
    /// Its line, unless it is in an included file.
    pub asm_line: Option<u32>,
    /// Where it is, in words: `line 12` or `util.S:40`.
    pub place: String,
}
