//! Reading sets: what is a setting, what is prose, and what the students' copy leaves out.

use lanestep_core::exercise::{ExerciseSet, prose_html};

const HEAD: &str = "# T\n- lanestep-exercises: 1\n- id: t\n- version: 1\n";
const PREDICT: &str = "## Add\n- id: add\n- kind: predict\n- target: neon\n- register: d2\n\
                       - input: d0 = <1, 2, 3, 4, 5, 6, 7, 255>\n- input: d1 = <1, 0, 0, 0, 0, 0, 0, 0>\n";
const ASM: &str = "```asm\nvadd.i8 d2, d0, d1\n```\n";

#[test]
fn a_solution_leaves_the_copy_however_it_is_written() {
    for solution in [
        "- solution: SECRET\n",
        "- solution:\n  - SECRET\n",
        "+ solution: SECRET\n",
        "- Solution: SECRET\n",
        "1. **Solution:** SECRET\n",
        "> - solution: SECRET\n",
        "Solution: it is\nSECRET\n",
        "- Solution:\n  - SECRET\n\n  And SECRET again.\n",
        "<details>\n```asm solution\nSECRET\n```\n</details>\n",
        "> ```asm solution\n> SECRET\n> ```\n",
    ] {
        for ending in ["\n", "\r\n"] {
            let text = format!("{HEAD}{PREDICT}\nBefore.\n\n{solution}\nAfter.\n\n{ASM}").replace('\n', ending);
            let copy = ExerciseSet::student_copy(&text).unwrap();
            assert!(!copy.contains("SECRET") && copy.contains("Before.") && copy.contains("After."), "{copy}");
            assert!(!ExerciseSet::read(&text).exercises[0].prompt.contains("SECRET"), "{solution}");
            assert_eq!(ExerciseSet::read(&copy).messages, []);
        }
    }
}

#[test]
fn an_open_block_does_not_swallow_the_solution() {
    let text = format!("{HEAD}{PREDICT}```asm\nnop\n```asm solution\nSECRET\n```\n");
    assert_eq!(ExerciseSet::student_copy(&text).unwrap_err().to_string(), "line 12: this code block is not closed");
}

#[test]
fn margins_and_missing_blank_lines_change_nothing() {
    let text = format!("{HEAD}{PREDICT}- hint: One\n  two.\nRight under\n---\n{ASM}");
    let set = ExerciseSet::read(&text);
    assert_eq!((&*set.exercises[0].hints[0], &*set.exercises[0].prompt), ("One two.", "Right under\n---"));
    let text = text.replace("Right", "\nRight");
    let indented = ExerciseSet::read(&text.lines().map(|line| format!("    {line}\n")).collect::<String>());
    assert_eq!(indented, set);
}

#[test]
fn a_prediction_names_its_lane_type() {
    let read = |name: &str| ExerciseSet::read(&format!("{HEAD}{PREDICT}- type: {name}\n{ASM}"));
    let exercise = &read("u16").exercises[0];
    assert!(exercise.grade("0x0202, 0x0403, 0x0605, 0xff07", 0).passed);
    assert!(exercise.grade("2, 2, 3, 4, 5, 6, 7, 255", 0).feedback.contains("Give 4 values"));
    assert!(exercise.rules().last().unwrap().ends_with("read as `u16`?"));
    assert!(read("u12").messages[0].text.contains("u8, s16"));
}

#[test]
fn prose_has_links_emphasis_and_tables_but_no_html() {
    let html = prose_html("*a* [b](https://example.org/)\n\n| c |\n|---|\n| d |\n\n<img src=x>\n\ne <b>f</b>");
    for part in ["<em>a</em>", "href=\"https://example.org/\">b</a>", "<td>d</td>", "&lt;img src=x&gt;", "&lt;b&gt;f"] {
        assert!(html.contains(part), "{part} in {html}");
    }
    assert_eq!(prose_html("[a](JavaScript:alert(1)) [b](<java\tscript:x>)"), "<p>a b</p>\n");
    assert!(!prose_html("![a](https://example.org/a.png)").contains("<img"));
}
