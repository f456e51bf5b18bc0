//! A student's answers to a set, kept in the browser and exported as a submission.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lanestep_core::exercise::{Exercise, ExerciseSet, Submission};
use serde::{Deserialize, Serialize};

use crate::{Shelf, Storage};

/// What is stored for a set. Maps are keyed by the exercise's id.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub submission: Submission,
    /// The exercises whose present answer has passed. Only the page reads this.
    solved: BTreeSet<String>,
    pub unexported: bool,
    /// A fingerprint of what each solved exercise asked when it was solved.
    #[serde(default)]
    solved_as: BTreeMap<String, u64>,
    /// The page that wrote each answer.
    #[serde(default)]
    authors: BTreeMap<String, String>,
    /// Answers that were replaced other than by going on typing, oldest first.
    #[serde(default)]
    earlier: BTreeMap<String, Vec<String>>,
}

impl Record {
    pub fn answer<'a>(&'a self, exercise: &'a Exercise) -> &'a str {
        self.submission.answers.get(&exercise.id).map_or(exercise.starter(), String::as_str)
    }

    pub fn is_solved(&self, exercise: &Exercise) -> bool {
        self.solved.contains(&exercise.id) && self.solved_as.get(&exercise.id) == Some(&fingerprint(exercise))
    }

    pub fn earlier(&self, exercise: &Exercise) -> &[String] {
        self.earlier.get(&exercise.id).map_or(&[], Vec::as_slice)
    }

    /// `None` goes back to the starter.
    fn replace(&mut self, id: &str, answer: Option<String>, keeps_old: bool) {
        if self.submission.answers.get(id) == answer.as_ref() {
            return;
        }
        let keeps_old = self.solved.remove(id) || keeps_old;
        let old = self.submission.answers.remove(id).filter(|old| keeps_old && !old.trim().is_empty());
        let earlier = self.earlier.entry(id.to_owned()).or_default();
        earlier.retain(|kept| Some(kept) != old.as_ref());
        earlier.extend(old);
        self.submission.answers.extend(answer.map(|answer| (id.to_owned(), answer)));
        self.authors.remove(id);
        self.unexported = true;
    }
}

/// Of all that decides a grade. It is stored, so it is FNV-1a, which no release of Rust changes.
fn fingerprint(Exercise { target, function, ir, asm, question, limits, .. }: &Exercise) -> u64 {
    let predicted = question.as_ref().map(|question| (question, asm));
    let json = serde_json::to_vec(&(target, function, ir, predicted, limits)).expect("an exercise is plain data");
    json.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

/// One page's hold on the records. It reads storage each time, so that two tabs or embeds see each other's answers.
#[derive(Clone)]
pub struct Notebook {
    storage: Storage,
    author: String,
    /// The records that storage refuses, by the set's id.
    unstored: Rc<RefCell<BTreeMap<String, Record>>>,
}

impl Notebook {
    pub fn new(storage: Storage) -> Self {
        Notebook { author: storage.0.fresh_name(), storage, unstored: Rc::default() }
    }

    pub fn record(&self, set: &ExerciseSet) -> Record {
        let unstored = self.unstored.borrow().get(&set.id).cloned();
        let stored = || self.storage.get(Shelf::Browser, &format!("exercises.{}", set.id));
        let mut record = unstored.or_else(stored).unwrap_or_else(|| Record {
            submission: Submission::new(set),
            solved: BTreeSet::new(),
            unexported: false,
            solved_as: BTreeMap::new(),
            authors: BTreeMap::new(),
            earlier: BTreeMap::new(),
        });
        // A record without fingerprints has only the set's version to go by.
        let is_unmarked = |id: &String| record.solved.contains(id) && !record.solved_as.contains_key(id);
        let unmarked: Vec<&Exercise> = set.exercises.iter().filter(|exercise| is_unmarked(&exercise.id)).collect();
        if !unmarked.is_empty() && record.submission.set_version == set.version {
            record.solved_as.extend(unmarked.iter().map(|exercise| (exercise.id.clone(), fingerprint(exercise))));
            self.store(set, record.clone());
        }
        if record.submission.set_version != set.version {
            record.solved.retain(|id| record.solved_as.contains_key(id));
            record.submission.set_version.clone_from(&set.version);
        }
        record
    }

    fn store(&self, set: &ExerciseSet, record: Record) {
        if self.storage.set(Shelf::Browser, &format!("exercises.{}", set.id), &record) {
            self.unstored.borrow_mut().remove(&set.id);
        } else {
            self.unstored.borrow_mut().insert(set.id.clone(), record);
        }
    }

    pub fn is_stored(&self, set: &ExerciseSet) -> bool {
        !self.unstored.borrow().contains_key(&set.id)
    }

    pub fn change(&self, set: &ExerciseSet, change: impl FnOnce(&mut Record)) {
        let mut record = self.record(set);
        change(&mut record);
        self.store(set, record);
    }

    /// An answer that had passed, or that another page wrote, is kept among the earlier ones.
    pub fn type_answer(&self, set: &ExerciseSet, id: &str, answer: String) {
        self.change(set, |record| {
            if record.submission.answers.get(id) != Some(&answer) {
                record.replace(id, Some(answer), record.authors.get(id) != Some(&self.author));
                record.authors.insert(id.to_owned(), self.author.clone());
            }
        });
    }

    /// Goes back to an earlier answer or, with `None`, to the starter.
    pub fn restore(&self, set: &ExerciseSet, id: &str, answer: Option<String>) {
        self.change(set, |record| record.replace(id, answer, true));
    }

    /// Notes that an answer has failed, if it is still the present one. It may have passed when it was only tested.
    pub fn failed(&self, set: &ExerciseSet, exercise: &Exercise, answer: &str) {
        let record = self.record(set);
        if record.answer(exercise) == answer && record.is_solved(exercise) {
            self.change(set, |record| _ = record.solved.remove(&exercise.id));
        }
    }

    /// Notes that an answer has passed, if it is still the present one.
    pub fn passed(&self, set: &ExerciseSet, exercise: &Exercise, answer: &str) {
        self.change(set, |record| {
            if record.answer(exercise) == answer {
                record.solved.insert(exercise.id.clone());
                record.solved_as.insert(exercise.id.clone(), fingerprint(exercise));
            }
        });
    }

    /// Takes an exported file's answers. Those that it replaces are kept, and those that it lacks stay.
    pub fn load(&self, set: &ExerciseSet, submission: &Submission) -> Result<(), String> {
        submission.belongs_to(set)?;
        self.change(set, |record| {
            submission.answers.iter().for_each(|(id, answer)| record.replace(id, Some(answer.clone()), true));
            record.submission.hints.extend(submission.hints.clone());
            record.submission.student.clone_from(&submission.student);
            record.unexported = record.submission.answers != submission.answers;
        });
        Ok(())
    }
}
