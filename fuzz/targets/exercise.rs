//! Exercise sets and submissions.

#![no_main]

use lanestep_core::exercise::{ExerciseSet, Submission};
use lanestep_fuzz::on_small_stack;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    let (set, submission) = text.split_once('\0').unwrap_or((text, ""));
    let _ = ExerciseSet::student_copy(set);
    let set = ExerciseSet::read(set);
    set.verify(0);
    if let Ok(submission) = serde_json::from_str::<Submission>(submission) {
        set.csv(&[set.score("file", Ok(&submission), 0)]);
    }
}
