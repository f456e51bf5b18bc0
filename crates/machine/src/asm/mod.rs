//! Asm text, short of what its instructions mean: statements, labels, directives, data and expressions.
//!
//! [`expand`] carries out macros and their like first. An instruction set calls [`Listing::parse`], looks at the
//! directives, gives the listing and each instruction's size to [`Layout::new`], and decodes [`Layout::statements`].

mod background;
mod data;
pub mod expand;
mod expression;
mod layout;
pub mod linker;
mod listing;
mod placed;
mod relocation;
mod symbols;

use std::sync::Arc;

pub use background::Background;
pub use expression::constant;
pub use layout::{Destination, Layout};
pub(crate) use listing::has_code;
pub use listing::{CodeLabel, Directive, Listing, Statement, split_operands};
pub use placed::Placed;
pub use relocation::field_shift;
pub use symbols::{Symbol, Symbols};

use lanestep_target::Target;

/// A line of asm, and the number that diagnostics give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub number: u32,
    pub text: String,
}

impl SourceLine {
    /// The lines of `text`, numbered from 1.
    pub fn split(text: &str) -> Vec<Self> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        lines.zip(1..).map(|(text, number)| Self { number, text: text.to_owned() }).collect()
    }
}

/// Asm for one or more functions, and what it may refer to.
#[derive(Clone)]
pub struct Assembly {
    /// With the function's `target-cpu` and `target-features` applied.
    pub target: Target,
    pub lines: Vec<SourceLine>,
    pub symbols: Arc<Symbols>,
    pub background: Background,
    pub placed: Arc<Placed>,
    pub remarks: Arc<crate::inline_asm::Remarks>,
}

impl Assembly {
    /// Asm with no IR around it.
    pub fn bare(target: Target, text: &str) -> Self {
        let (symbols, background, placed, remarks) = Default::default();
        Self { target, lines: SourceLine::split(text), symbols, background, placed, remarks }
    }
}
