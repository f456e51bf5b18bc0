//! How a row is written: a pattern for the intrinsic's name, and its instruction with blanks.
//!
//! ```text
//! Row::new("v(hadd|rhadd)(s|u)", "v$1.$2{size0} {out}, {0}, {1}")
//! ```
//!
//! In the name, `(a|b)` is either word, and a letter before `?` may be missing. In the instruction:
//!
//! | Written | Stands for |
//! |---|---|
//! | `$1`, `$2` | The word in the name's first or second brackets. |
//! | `{0}` | The register of argument 0. |
//! | `{out}`, `{out1}` | The register of the result, or of its second member. |
//! | `{out=2}` | The same, which starts out as argument 2. |
//! | `{out early}`, `{1 scalar}` | With a constraint: `early`, `spoilt` (see [`Operand`]), or a [`Place`]. |
//! | `{0 low}`, `{0 high}` | Half of the register. |
//! | `{imm1}`, `{-imm1}` | The literal in argument 1, or its negation. |
//! | `{size0}`, `{size}` | The lane width of argument 0, or of the result. |
//! | `{type0}`, `{type}` | The same, but for floats the letter before it becomes `f`. |
//! | `{2:s\|u}`, `{2:8=b\|16=h}` | A word that the literal in argument 2 picks: by position, or by value. |
//! | `{size0:32=w\|64=d}` | A word that a lane width picks. |
//! | `{{`, `}}` | A brace. |
//!
//! A row does not apply if a blank cannot be filled, or if the decoder refuses the outcome; the next one is then
//! tried. So rows do not repeat which types, immediates and processors an instruction has.
//!
//! [`Operand`]: super::Operand
//! [`Place`]: super::Place

use super::{Call, Selected, name, notation};

/// Writes an instruction with blanks, given the words in the name's brackets.
type Writer = fn(&Call, &[&str]) -> Option<String>;

#[derive(Clone, Copy, Debug)]
enum Text {
    Fixed(&'static str),
    Written(Writer),
}

/// How the lanes of the result come about, which says how far a poison or undefined lane reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    /// Each is computed from what the executor reads for it.
    Computed,
    /// Each word also takes a carry from the words below it.
    Chained,
    /// Each is computed from all lanes of all the arguments.
    Mixed,
    /// Each is a copy of a lane.
    Moved,
    /// Each is a copy of the lane that the last argument picks.
    LookedUp,
    /// The work-items of a wave may get different results from the same arguments.
    AcrossWave,
}

/// What the IR leaves open about the floats in a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floats {
    /// The instruction has one mode. A NaN that it gives may be any NaN.
    Fixed,
    /// They are only bits, so a NaN keeps its payload.
    Bits,
    /// Subnormals are flushed as the function's attributes allow.
    ByMode,
    /// The same, for a function that turns or jumps.
    ByModeUnsteady,
    /// Subnormal singles may be flushed whatever the attributes say.
    MayFlush,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub names: &'static str,
    text: Text,
    /// Arguments, each with the literal that it must be.
    conditions: &'static [(usize, i64)],
    /// Where the predicated form has one more argument, for its inactive lanes. The blanks do not count it.
    pub inactive_at: Option<usize>,
    pub lanes: Lanes,
    pub floats: Floats,
    /// The bits of the last result that mean anything, if not all do.
    pub defined_bits: Option<u64>,
    /// It has to stay though its result is unused.
    pub has_effect: bool,
    /// It leaves flags that a later intrinsic may read.
    pub sets_flags: bool,
    /// Whether the interpreter runs it.
    pub is_run: bool,
}

impl Row {
    pub const fn new(names: &'static str, instruction: &'static str) -> Self {
        Self {
            names,
            text: Text::Fixed(instruction),
            conditions: &[],
            inactive_at: None,
            lanes: Lanes::Computed,
            floats: Floats::Fixed,
            defined_bits: None,
            has_effect: false,
            sets_flags: false,
            is_run: true,
        }
    }

    /// For an instruction whose operands or modifiers take some working out.
    pub const fn written_by(names: &'static str, writer: Writer) -> Self {
        Self { text: Text::Written(writer), ..Self::new(names, "") }
    }

    pub const fn when(self, conditions: &'static [(usize, i64)]) -> Self {
        Self { conditions, ..self }
    }

    pub const fn inactive_at(self, argument: usize) -> Self {
        Self { inactive_at: Some(argument), ..self }
    }

    pub const fn lanes(self, lanes: Lanes) -> Self {
        Self { lanes, ..self }
    }

    pub const fn floats(self, floats: Floats) -> Self {
        Self { floats, ..self }
    }

    pub const fn defining(self, bits: u64) -> Self {
        Self { defined_bits: Some(bits), ..self }
    }

    pub const fn setting_flags(self) -> Self {
        Self { sets_flags: true, has_effect: true, ..self }
    }

    /// The interpreter has a model of its own, as it must for memory, other work-items, or a set of allowed results.
    pub const fn only_compiled(self) -> Self {
        Self { is_run: false, ..self }
    }

    pub const fn with_effect(self) -> Self {
        Self { has_effect: true, ..self.only_compiled() }
    }

    /// The words in the pattern's brackets, if it matches `name`.
    pub fn words_of(&self, name: &str) -> Option<Vec<&'static str>> {
        let mut words = Vec::new();
        name::matches(self.names, name, &mut words).then_some(words)
    }

    /// Fills the blanks. The caller has yet to ask its decoder.
    pub fn select(&'static self, words: &[&str], call: &Call) -> Option<Selected> {
        if self.conditions.iter().any(|&(argument, value)| call.literal(argument) != Some(value)) {
            return None;
        }
        let text = match self.text {
            Text::Fixed(text) => text.to_owned(),
            Text::Written(writer) => writer(call, words)?,
        };
        let text = (1..).zip(words).fold(text, |text, (number, word)| text.replace(&format!("${number}"), word));
        notation::fill(self, &text, call)
    }
}
