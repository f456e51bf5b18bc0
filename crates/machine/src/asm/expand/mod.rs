//! Carries out the assembler's language, and leaves plain asm: labels, instructions and data.
//!
//! ```text
//! text -+- a translator, as for armasm -----+-> reader: conditions, macros, repeats -> names -> plain asm
//!       +- cpp: `#define` and its kin ------+                                            and each line's origin
//!       +- semicolons: which are comments --+
//! ```
//!
//! Everything after this counts lines in the plain asm, and [`Expanded`] leads back from those to the user's.
//! A line that needs nothing done is copied with its comments, so a compiler's output comes through as it is.

mod arguments;
mod budget;
mod conditions;
mod cpp;
mod macros;
mod names;
mod output;
mod reader;
mod sections;
mod semicolons;
pub mod statement;

use lanestep_target::{Arch, Syntax};
pub use output::{Call, Expanded, Origin, Place};
pub use statement::is_language_directive;

use crate::Diagnostic;

type Outcome<T = ()> = Result<T, Diagnostic>;

/// What reading a text needs to know of its target.
#[derive(Clone)]
pub struct Dialect {
    pub arch: Arch,
    pub syntax: Syntax,
    /// The preprocessor's macros at the start, each as the rest of a `#define` line.
    pub definitions: Vec<String>,
    /// Whether to preprocess even a text that has none of the preprocessor's directives.
    pub is_preprocessed: bool,
    /// The assembler's symbols at the start.
    pub symbols: Vec<(&'static str, i64)>,
    /// Whether a word in lower case is an instruction. Only the ARMs have syntaxes in which that matters.
    pub is_mnemonic: fn(&str) -> bool,
    /// For a name in lower case that is a register's, one spelling that all its names share. Only aliases need it.
    pub register: fn(&str) -> Option<String>,
    /// Gives one for a text that is in the syntax of another assembler than GNU's.
    pub translator_for: fn(&str) -> Option<Box<dyn Translator>>,
}

/// Turns another assembler's forms into GNU's. One reads a text and all the files that it includes.
pub trait Translator {
    /// A statement to put first, which tells the instruction set whose syntax this was.
    fn preamble(&self) -> &'static str;

    /// Each line's number, and the statements that it stands for.
    fn translate(&mut self, text: &str) -> Vec<(u32, String)>;
}

impl Dialect {
    /// Adds the macros that every target has to `definitions`.
    pub fn new(
        arch: Arch,
        mut definitions: Vec<String>,
        symbols: Vec<(&'static str, i64)>,
        is_mnemonic: fn(&str) -> bool,
    ) -> Self {
        let common = ["__ASSEMBLER__ 1", "__GNUC__ 4", "__ORDER_LITTLE_ENDIAN__ 1234", "__ORDER_BIG_ENDIAN__ 4321"];
        definitions.extend(common.into_iter().chain(["__REGISTER_PREFIX__"]).map(str::to_owned));
        let syntax = arch.platform().syntax;
        Self {
            arch,
            syntax,
            definitions,
            is_preprocessed: false,
            symbols,
            is_mnemonic,
            register: |_| None,
            translator_for: |_| None,
        }
    }
}

/// Gives the path and text of the file with a name, for the file with a path or else for the text itself. An error
/// says why there is none.
pub type ReadFile<'a> = &'a dyn Fn(&str, Option<&str>) -> Result<(String, String), String>;

/// Reads a text up to its end or its first error.
pub fn expand(text: &str, dialect: &Dialect, read_file: ReadFile<'_>) -> Expanded {
    reader::Reader::new(dialect, read_file).read_all(text)
}

/// A line or a statement on its way through.
#[derive(Clone)]
struct Line {
    text: String,
    origin: Origin,
}
