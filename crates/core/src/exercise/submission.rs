//! What a student hands in, and what it earns.

use std::collections::BTreeMap;

use lanestep_data::build;
use serde::{Deserialize, Serialize};

use super::{Exercise, ExerciseSet, Grade, Mark, Scorecard};
use crate::CheckOptions;

/// A student's answers, stored as JSON. It holds no score: grading runs the answers again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Submission {
    /// The version of this format.
    pub lanestep_submission: u32,
    /// The set's id.
    pub set: String,
    /// The version of the set that was answered.
    pub set_version: String,
    /// The student's id.
    pub student: String,
    /// By the exercise's id.
    pub answers: BTreeMap<String, String>,
    /// How many hints were opened, by the exercise's id.
    #[serde(default)]
    pub hints: BTreeMap<String, u32>,
}

impl Submission {
    const FORMAT: u32 = 1;

    /// No answers yet.
    pub fn new(set: &ExerciseSet) -> Self {
        Submission {
            lanestep_submission: Self::FORMAT,
            set: set.id.clone(),
            set_version: set.version.clone(),
            student: String::new(),
            answers: BTreeMap::new(),
            hints: BTreeMap::new(),
        }
    }

    /// Says why these are not answers to the set, if they are not.
    pub fn belongs_to(&self, set: &ExerciseSet) -> Result<(), String> {
        if self.lanestep_submission != Self::FORMAT {
            return Err(format!(
                "it has format {}, and this lanestep reads format {}",
                self.lanestep_submission,
                Self::FORMAT
            ));
        }
        if self.set == set.id { Ok(()) } else { Err(format!("it answers the set `{}`, not `{}`", self.set, set.id)) }
    }
}

impl ExerciseSet {
    /// The points of all exercises.
    pub fn points(&self) -> u32 {
        self.exercises.iter().map(|exercise| exercise.points).sum()
    }

    /// Runs each answer of a submission. One that could not be read, given as the reason, earns nothing.
    pub fn score(&self, file: &str, submission: Result<&Submission, &str>, seed: u64) -> Scorecard {
        self.score_with(file, submission, &build!(CheckOptions { seed }))
    }

    /// Like [`ExerciseSet::score`], with all the options of a check.
    pub fn score_with(&self, file: &str, submission: Result<&Submission, &str>, options: &CheckOptions) -> Scorecard {
        let student = submission.map(|submission| submission.student.clone()).unwrap_or_default();
        let submission =
            submission.map_err(str::to_owned).and_then(|submission| submission.belongs_to(self).map(|()| submission));
        let mark = |exercise: &Exercise| {
            let answer = submission.as_ref().ok().and_then(|submission| submission.answers.get(&exercise.id));
            let Grade { passed, proved, unproved_because, feedback, .. } =
                exercise.grade_with(answer.map_or("", String::as_str), options);
            let points = if passed { exercise.points } else { 0 };
            build!(Mark { points, attempted: answer.is_some(), proved, unproved_because, feedback })
        };
        let marks = self.exercises.iter().map(mark).collect();
        let note = match submission {
            Err(why) => format!("not graded: {why}"),
            Ok(submission) if submission.set_version != self.version => {
                format!("answers version {} of the set, not {}", submission.set_version, self.version)
            }
            Ok(_) => String::new(),
        };
        build!(Scorecard { file: file.to_owned(), student, note, marks })
    }

    /// The ids of the exercises whose asm passed: those that were proved, then those that were only tested.
    pub fn proved_and_tested(&self, card: &Scorecard) -> [Vec<&str>; 2] {
        let kinds: [fn(&Mark) -> bool; 2] = [|mark| mark.proved, |mark| mark.unproved_because.is_some()];
        kinds.map(|is_of_kind| {
            let marked = self.exercises.iter().zip(&card.marks);
            marked.filter(|(_, mark)| is_of_kind(mark)).map(|(exercise, _)| exercise.id.as_str()).collect()
        })
    }

    /// A table of scorecards, a row each. The last columns say why each answer that was given failed, and which of the
    /// others were proved.
    pub fn csv(&self, scorecards: &[Scorecard]) -> String {
        let ids = || self.exercises.iter().map(|exercise| exercise.id.as_str());
        let remarks = ["note", "feedback", "proved", "only_tested"];
        let header = ["student", "file", "score", "max_score"].into_iter().chain(ids()).chain(remarks);
        let mut rows = vec![header.map(text_cell).collect::<Vec<_>>()];
        for card in scorecards {
            let mut row = vec![
                text_cell(&card.student),
                text_cell(&card.file),
                card.score().to_string(),
                self.points().to_string(),
            ];
            row.extend(card.marks.iter().map(|mark| mark.points.to_string()));
            let is_repeated =
                !card.student.is_empty() && scorecards.iter().filter(|other| other.student == card.student).count() > 1;
            let notes = [card.note.as_str(), if is_repeated { "another file has this student id" } else { "" }];
            row.push(text_cell(notes.join("; ").trim_matches([';', ' '])));
            let failed = ids().zip(&card.marks).filter(|(_, mark)| mark.points == 0 && mark.attempted);
            row.push(text_cell(
                &failed.map(|(id, mark)| format!("{id}: {}", mark.feedback)).collect::<Vec<_>>().join(" | "),
            ));
            row.extend(self.proved_and_tested(card).map(|ids| text_cell(&ids.join(" "))));
            rows.push(row);
        }
        // Without the byte order mark, Excel misreads accented names.
        rows.iter().fold("\u{feff}".to_owned(), |table, row| table + &row.join(",") + "\r\n")
    }
}

/// Quotes a cell. A leading apostrophe keeps a spreadsheet from running it, or dropping an id's zeros or digits.
fn text_cell(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace('"', "\"\"");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_altered_number = text.parse::<f64>().is_ok()
        && text.starts_with(|c: char| c.is_ascii_digit())
        && (text.starts_with('0') || text.len() > 11 || !text.bytes().all(|byte| byte.is_ascii_digit()));
    format!("\"{}{text}\"", if is_formula || is_altered_number { "'" } else { "" })
}
