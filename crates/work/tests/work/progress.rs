//! A student's answers.

use std::rc::Rc;

use lanestep_core::exercise::ExerciseSet;
use lanestep_work::progress::Notebook;

use crate::window;

const SET: &str = include_str!("../../../../tests/browser/frozen/set-v1.md");
const PROGRESS: &str = include_str!("../../../../tests/browser/frozen/progress-v1.json");

#[test]
fn no_tab_overwrites_anothers_answer_or_a_solved_one() {
    let (browser, set) = (Rc::default(), ExerciseSet::read(SET));
    let (first, second, exercise) =
        (Notebook::new(window(&browser)), Notebook::new(window(&browser)), &set.exercises[1]);
    for answer in ["ri", "right"] {
        first.type_answer(&set, &exercise.id, answer.to_owned());
    }
    first.passed(&set, exercise, "right");
    first.type_answer(&set, &exercise.id, "better?".to_owned());
    second.type_answer(&set, &exercise.id, "x".to_owned());
    assert_eq!(first.record(&set).earlier(exercise), ["right", "better?"]);
    first.restore(&set, &exercise.id, None);
    let record = first.record(&set);
    assert_eq!((record.answer(exercise), record.earlier(exercise).len()), (exercise.starter(), 3));
}

#[test]
fn solved_ends_with_a_change_to_the_task_but_not_to_its_wording() {
    let storage = window(&Rc::default());
    storage.0.set(lanestep_work::Shelf::Browser, "lanestep.v1.exercises.week-1", PROGRESS);
    let notebook = Notebook::new(storage);
    let is_solved = |text: &str| {
        let set = ExerciseSet::read(text);
        notebook.record(&set).is_solved(&set.exercises[1])
    };
    assert!(is_solved(SET));
    assert!(is_solved(&ExerciseSet::student_copy(&SET.replace("Times three", "Thrice")).unwrap()));
    assert!(!is_solved(&SET.replace("mul i32 %x, 3", "mul i32 %x, 5")));
    assert!(!is_solved(&SET.replace("max-instructions: 3", "max-instructions: 1")));
}

#[test]
fn solved_ends_when_the_same_answer_is_found_wrong() {
    let (notebook, set) = (Notebook::new(window(&Rc::default())), ExerciseSet::read(SET));
    let exercise = &set.exercises[1];
    notebook.type_answer(&set, &exercise.id, "present".to_owned());
    notebook.passed(&set, exercise, "present");
    notebook.failed(&set, exercise, "earlier");
    assert!(notebook.record(&set).is_solved(exercise));
    notebook.failed(&set, exercise, "present");
    let record = notebook.record(&set);
    assert_eq!((record.is_solved(exercise), record.answer(exercise)), (false, "present"));
}
