//! `lanestep grade`, and the course.

use serde_json::{Value, json};

use crate::{Folder, folder, project_file};

/// A submission as the first release exported it.
const FROZEN: &str = r#"{"lanestep_submission":1,"set":"week-1","set_version":"2025a","student":"s-17",
    "answers":{"wrap":"<-6, 0x04, 0, 0, 0, 0, 0, 0>","triple":"ADD R0, R0, R0, LSL #1\r\nBX LR"},
    "hints":{"triple":1}}"#;

/// The set that the page for teachers shows.
fn example_set() -> String {
    project_file("docs/teaching.md").split("````").nth(1).unwrap().trim_start_matches("markdown\n").to_owned()
}

fn submission(student: &str, exercise: &str, answer: &str) -> String {
    json!({
        "lanestep_submission": 1,
        "set": "week-1",
        "set_version": "2025a",
        "student": student,
        "answers": { exercise: answer },
        "score": 99,
    })
    .to_string()
}

fn gradescope(folder: &Folder, path: &str) -> Value {
    serde_json::from_str(&folder.lanestep(&format!("grade set.md {path} --format gradescope")).is(0, &[]).stdout)
        .unwrap()
}

#[test]
fn every_solution_of_the_course_passes_and_every_starter_fails() {
    let folder = folder(&[("course.md", &project_file("examples/course/course.md"))]);
    let output = folder.lanestep("grade course.md --student-copy out.md").is(0, &["24 exercises", "24 solutions"]);
    assert_eq!(output.stderr, "");
    assert!(!folder.read("out.md").contains("solution") && !folder.read("out.md").contains("vrsra"));
    folder.lanestep("grade out.md").is(0, &["24 exercises", "0 solutions"]);
    folder.lanestep("grade course.md --student-copy ./course.md").is(2, &["would be lost"]);
}

#[test]
fn every_solution_of_the_aarch64_course_passes_and_every_starter_fails() {
    let folder = folder(&[("course.md", &project_file("examples/course/aarch64.md"))]);
    assert_eq!(folder.lanestep("grade course.md").is(0, &["8 exercises", "8 solutions"]).stderr, "");
}

#[test]
fn a_set_reads_the_same_however_it_was_saved() {
    let set = example_set();
    for text in [
        set.clone(),
        format!("\u{feff}{}", set.replace('\n', "\r\n")),
        set.replace("\n- ", "\n*\t"),
        set.replace(": ", ":\u{a0}"),
    ] {
        folder(&[("set.md", &text)]).lanestep("grade set.md").is(0, &["3 exercises, 6 points"]);
    }
}

#[test]
fn faults_in_a_set_are_named() {
    for (from, to, code, message) in [
        ("exercises: 1", "exercises: 2", 2, "has format 2"),
        ("id: triple", "id: wrap", 2, "already taken"),
        ("- points: 2", "- point: 2", 2, "`point` is no setting"),
        ("```asm solution", "```asm answer", 2, "a code block is marked"),
        ("250, 4,", "250, 5,", 1, "wrap: its solution fails: Lane 1 is wrong"),
        ("register: d2", "register: d9", 1, "does not use d9"),
        ("- input: d1", "- hint: d1", 1, "holds junk"),
        ("v_lshrrev_b32", "v_ashrrev_i32", 1, "its starter already passes"),
        ("mul i32", "mult i32", 1, "its IR cannot be read"),
    ] {
        assert!(example_set().contains(from), "{from}");
        folder(&[("set.md", &example_set().replacen(from, to, 1))])
            .lanestep("grade set.md --student-copy out.md")
            .is(code, &[message]);
    }
}

#[test]
fn answers_are_run_and_limits_enforced() {
    let folder = folder(&[("set.md", &example_set())]);
    for (exercise, answer, score, feedback) in [
        ("triple", "rsb r0, r0, r0, lsl #2\nbx lr", 2, "Right on all"),
        ("triple", "triple:\n  add r1, r0, r0 @ twice\n  add r0, r0, r1\n  bx lr", 2, "Right on all"),
        ("triple", "lsl r0, r0, #2\nbx lr", 0, "should be"),
        ("triple", "mov r1, #3; MULS r0, r1, r0\nbx lr", 0, "`muls` may not be used"),
        ("triple", "b other\nother:\nmov r1, #3\nmul r0, r1, r0", 0, "`mul` may not be used"),
        ("triple", "nop\nnop\nnop\nbx lr", 0, "limit is 3"),
        ("triple", "b triple", 0, ""),
        ("triple", "1: b 1b", 0, ""),
        (
            "halve",
            "v_lshrrev_b32_e32 v0, 1, v0\nv_cmp_lt_u32_e32 vcc, 0x3fffffff, v0\n1: s_cbranch_vccnz 1b\n\
             s_setpc_b64 s[30:31]",
            0,
            "does not end",
        ),
        ("wrap", "250 4 0 0 0 0 0 0", 1, "Right"),
        ("wrap", "250, 260, 0, 0, 0, 0, 0, 0", 0, "`260` is not a value"),
        ("wrap", "250, 4", 0, "Give 8 values"),
    ] {
        folder.write("s.json", submission("s", exercise, answer));
        let results = gradescope(&folder, "s.json");
        let test = results["tests"].as_array().unwrap().iter().find(|test| test["number"] == exercise).unwrap();
        assert!(
            results["score"] == score && test["output"].as_str().unwrap().contains(feedback),
            "{answer}: {results}"
        );
    }
}

#[test]
fn a_damaged_submission_fails_alone_and_names_stay_text() {
    let folder = folder(&[
        ("set.md", &example_set()),
        ("in/a.json", FROZEN),
        ("in/b.json", &FROZEN[..70]),
        ("in/c.json", &FROZEN.replace("week-1", "week-2").replace("s-17", "007")),
        ("in/d.json", &FROZEN.replace("2025a", "old").replace("s-17", r#"=SUM(\"a\",\n1)"#)),
    ]);
    folder.lanestep("grade set.md in --seed 9 -o grades.csv").is(0, &["b.json: not graded: it is damaged"]);
    let csv = folder.read("grades.csv").replace('\\', "/");
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(
        rows[0].strip_prefix('\u{feff}'),
        Some(
            r#""student","file","score","max_score","wrap","triple","halve","note","feedback","proved","only_tested""#
        )
    );
    assert_eq!(rows[1], r#""s-17","in/a.json",3,6,1,2,0,"","","triple","""#);
    assert!(rows[2].starts_with(r#""","in/b.json",0,6,0,0,0,"not graded: it is damaged"#));
    assert!(rows[3].starts_with(r#""'007","in/c.json",0,6,0,0,0,"not graded: it answers the set `week-2`"#));
    assert!(rows[4].starts_with(r#""'=SUM(""a"", 1)","in/d.json",3,6,1,2,0,"answers version old"#));
    assert_eq!(gradescope(&folder, "in")["score"], 0);
}

#[test]
fn an_answer_that_is_wrong_for_one_input_earns_nothing() {
    // Multiplying by an odd number is one to one, and hides from testing which input is the one.
    let needle = "ldr r1, =0x9e3779b1\nmul r1, r0, r1\nldr r2, =0x5bd1e995\nadd r0, r0, r0, lsl #1\n\
                  cmp r1, r2\naddeq r0, r0, #1\nbx lr";
    let set = example_set().replace("- max-instructions: 3\n- forbid: mul*, mla*\n", "");
    let folder = folder(&[
        ("set.md", &set),
        ("wrong.json", &submission("a", "triple", needle)),
        ("right.json", &submission("b", "triple", &needle.replace("addeq r0, r0, #1", "nop"))),
    ]);
    let csv = |arguments: &str| folder.lanestep(&format!("grade set.md {arguments}")).is(0, &[]).stdout;
    assert!(csv("wrong.json --proof-effort 0").ends_with(",2,6,0,2,0,\"\",\"\",\"\",\"triple\"\r\n"));
    assert!(csv("wrong.json").contains(",0,6,0,0,0,\"\",\"triple: Wrong on one input"));
    assert!(csv("right.json").ends_with(",2,6,0,2,0,\"\",\"\",\"triple\",\"\"\r\n"));
    let feedback = |arguments| gradescope(&folder, arguments)["tests"][1]["output"].to_string();
    assert!(feedback("right.json").contains("Right on all inputs: proved"));
    assert!(feedback("right.json --proof-effort 0").contains("testing, not proof"));
}

#[cfg(unix)]
#[test]
fn the_autograder_script_writes_gradescopes_results() {
    let script = project_file("examples/course/run_autograder");
    let folder = folder(&[
        ("source/exercises.md", &example_set()),
        ("submission/s.json", FROZEN),
        ("results/.keep", ""),
        ("run", &script),
    ]);
    let root = folder.0.path();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_lanestep"), root.join("source/lanestep")).unwrap();
    assert!(std::process::Command::new("sh").arg(root.join("run")).env("AUTOGRADER", root).status().unwrap().success());
    let results: Value = serde_json::from_str(&folder.read("results/results.json")).unwrap();
    assert_eq!((&results["score"], &results["tests"][2]["max_score"]), (&json!(3), &json!(3)));
}

#[test]
fn an_answer_may_use_macros_but_reads_no_file() {
    let (right, answers) = ("add r0, r0, r0, lsl #1\nbx lr", ["macro.json", "include.json"]);
    let folder = folder(&[
        ("set.md", &example_set()),
        ("right.s", right),
        (answers[0], &submission("a", "triple", &format!(".macro all\n{right}\n.endm\nall"))),
        (answers[1], &submission("b", "triple", ".include \"right.s\"")),
    ]);
    let [with_macro, with_file] = answers.map(|path| gradescope(&folder, path).to_string());
    assert!(with_macro.contains("Right on all"), "{with_macro}");
    assert!(with_file.contains("cannot include right.s") && !with_file.contains("Right on all"), "{with_file}");
}
