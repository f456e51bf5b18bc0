//! The wasm module that reads exercise sets. It is apart so that only a visit to a set loads a Markdown parser.

use lanestep_core::exercise::{Exercise, ExerciseSet, prose_html};
use lanestep_wasm::{Prose, Reading};
use wasm_bindgen::prelude::*;

/// A [`Reading`], as postcard bytes.
#[wasm_bindgen]
pub fn read(text: &str) -> Result<Vec<u8>, JsError> {
    let set = ExerciseSet::read(text);
    let prose = |exercise: &Exercise| Prose {
        prompt: prose_html(&exercise.prompt),
        hints: exercise.hints.iter().map(|hint| prose_html(hint)).collect(),
    };
    let students_copy = ExerciseSet::student_copy(text);
    let reading = Reading {
        introduction: prose_html(&set.introduction),
        prose: set.exercises.iter().map(prose).collect(),
        has_solutions: students_copy.as_ref().map_or_else(|_| Reading::may_have_solutions(text), |copy| copy != text),
        students_copy,
        set,
    };
    postcard::to_allocvec(&reading).map_err(|error| JsError::new(&error.to_string()))
}

fn main() {}
