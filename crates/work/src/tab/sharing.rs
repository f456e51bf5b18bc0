//! What a link holds: all that is on the screen, and nothing else.

use lanestep_core::diff::is_patch;
use lanestep_core::exercise::ExerciseSet;

use super::Tab;
use crate::{Input, Side, Source, Work};

impl Tab {
    /// Whether the text is an exercise set or a patch, which have views of their own and no asm beside them.
    pub fn is_document(&self) -> bool {
        // Such a text has no function, which spares every other one the look.
        self.outline.functions.is_empty() && (ExerciseSet::is_set(&self.work.text) || is_patch(&self.work.text))
    }

    /// Once the engine has answered, this also holds what a later release might choose differently: the built-in
    /// compiler's asm, and the start state.
    pub fn shared(&self) -> Work {
        let Work { text, c_text, function, lane, input, .. } = &self.work;
        if self.is_document() {
            return Work::of(text.clone());
        }
        let side = |(index, side): (usize, &Side)| {
            let (source, asm) = match self.source(index) {
                Source::Service if self.awaits_ir() => (Source::Auto, None),
                Source::Text | Source::Service => (Source::Text, Some(self.asm(index))),
                Source::Builtin if self.is_loaded() => (Source::Builtin, Some(self.asm(index))),
                _ => (side.source, side.asm.clone()),
            };
            Side { source, asm, asm_typed_for: None, asm_is_untouched: false, ..side.clone() }
        };
        let start = self.starts.shared.clone().filter(|_| self.is_loaded());
        let input = match start {
            Some(_) => Input { preconditions: input.preconditions.clone(), ..Input::default() },
            None => Input { earlier: Vec::new(), ..input.clone() },
        };
        let sides = self.work.sides.iter().enumerate().map(side).collect();
        let (text, c_text, function) = (text.clone(), c_text.clone(), function.clone());
        Work { text, c_text, function, start, lane: *lane, sides, input, ..Work::default() }
    }
}
