//! FileCheck: the real tool's recorded answers, and what we add to them.

use std::collections::BTreeMap;

use lanestep_lit::{CheckOptions, Miss, Outcome, Test};

fn outcomes(args: &str, checks: &str, asm: &str) -> Vec<Outcome> {
    let args: Vec<_> = args.split_whitespace().map(str::to_owned).collect();
    Test::new(checks).checks_with(&CheckOptions::from_args(&args).0).match_file(asm)
}

fn misses(checks: &str, asm: &str) -> Vec<Option<Miss>> {
    outcomes("", checks, asm).into_iter().map(|outcome| outcome.miss).collect()
}

/// `cargo xtask oracle filecheck --record` writes the file.
#[test]
fn every_line_gets_the_answer_of_filecheck_22() {
    let records: Vec<_> = include_str!("filecheck-22.txt").split_terminator("====\n").collect();
    assert!(records.len() >= 100);
    for record in records {
        let [args, checks, asm, expected] = record.split("----\n").collect::<Vec<_>>()[..] else { panic!("{record}") };
        let is_label = |line| checks.lines().nth(line as usize - 1).is_some_and(|text| text.contains("-LABEL"));
        let answer = |outcome: Outcome| match outcome.miss {
            _ if outcome.after_miss => None,
            Some(_) => Some((outcome.line, "miss".to_owned())),
            None if outcome.found.is_empty() || is_label(outcome.line) => None,
            None => Some((outcome.line, outcome.found.iter().map(|found| format!("{:?} ", found.bytes)).collect())),
        };
        let answers: BTreeMap<u32, String> = outcomes(args, checks, asm).into_iter().filter_map(answer).collect();
        assert_eq!(format!("{answers:?}\n"), expected, "{record}");
    }
}

#[test]
fn lines_after_a_miss_are_still_answered() {
    let outcomes = outcomes("", "CHECK: a\nCHECK-NEXT: x\nCHECK-NEXT: c\nCHECK-NOT: d", "a\nb\nc\nd\n");
    let answers: Vec<_> = outcomes.into_iter().map(|outcome| (outcome.miss, outcome.after_miss)).collect();
    assert_eq!(answers, [(None, false), (Some(Miss::NotFound), false), (None, true), (Some(Miss::Excluded), true)]);
}

#[test]
fn a_match_points_into_the_text_as_given() {
    let asm = "f: @ é\r\n\t\tvsra.s8 \t d0, d1\r\n";
    let found = &outcomes("", "CHECK: vsra.s8 d{{.}}, d1{{$}}", asm)[0].found[0];
    assert_eq!((found.line, asm[found.bytes.clone()].trim_end()), (2, "vsra.s8 \t d0, d1"));
}

#[test]
fn one_function_is_matched_alone() {
    let test = Test::new(
        "; RUN: llc | FileCheck %s\ndefine void @f() {\n; CHECK-LABEL: f:\n; CHECK: add\n}\n\
         ; CHECK: sub\ndefine void @g() {\n; CHECK-NOT: mul\n}\n",
    );
    let lines = |name, asm| {
        let outcomes = test.checks(0).unwrap().match_function(name, asm);
        outcomes.iter().map(|outcome| (outcome.line, outcome.miss.is_none())).collect::<Vec<_>>()
    };
    assert_eq!(lines("f", "f:\n add\n"), [(3, true), (4, true)]);
    assert_eq!(lines("g", "g:\n sub\n mul\n"), [(6, true), (8, false)]);
}

#[test]
fn bad_patterns_are_named() {
    let deep = format!("{{{{{}}}}}", "(".repeat(100_000));
    let sum = format!("[[#{}1]]", "(".repeat(100_000));
    for pattern in ["{{a", "{{(a}}", "{{[a}}", "{{*}}", "[[1]]", "[[A", "[[#1*2]]", "[[#div(1,0)]]", "", &deep, &sum] {
        assert!(matches!(misses(&format!("CHECK: {pattern}"), "a")[..], [Some(Miss::Invalid(_))]), "{pattern}");
    }
    assert!(matches!(misses("CHECK: {{((a{255}){255}){255} }}", "a")[..], [Some(Miss::Invalid(_))]));
    assert_eq!(misses("CHECK: [[A]]", "a"), [Some(Miss::Undefined("A".to_owned()))]);
}

#[test]
fn regex_work_is_bounded() {
    let asm = "a".repeat(400);
    assert_eq!(misses("CHECK: {{(a*)*(a|aa)+b}}", &asm), [Some(Miss::NotFound)]);
    assert_eq!(misses("CHECK: [[A:a*]][[B:a*]][[C:a*]][[D:a*]][[A]][[B]]b", &asm), [Some(Miss::TooMuchWork)]);
}
