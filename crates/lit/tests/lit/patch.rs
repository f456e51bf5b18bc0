//! Reading and applying unified diffs.

use lanestep_lit::{Side, is_patch, parse_patch};

const MAIL: &str = "Subject: x\n---\ndiff --git a/t.ll b/t.ll\n--- a/t.ll\n+++ b/t.ll\n@@ -2,2 +2,3 @@ define @f\n b\n\
    -c\n+C\n+D\n\
    @@ -5,0 +7 @@\n+F\n\\ No newline at end of file\n--- u.ll\t2020\n+++ u.ll\t2021\n@@ -1 +1 @@\n-x\n\
    +y\n-- \n2.39\n";

#[test]
fn files_and_hunks_are_found_in_a_mail() {
    let files = parse_patch(&MAIL.replace('\n', "\r\n"));
    let shape = |index: usize| files[index].hunks.iter().map(|hunk| hunk.lines.len()).collect::<Vec<_>>();
    assert_eq!((files[0].path.as_deref(), shape(0)), (Some("t.ll"), vec![4, 1]));
    assert_eq!((files[1].path.as_deref(), shape(1)), (Some("u.ll"), vec![2]));
    assert_eq!(files[0].hunks[0].heading, "define @f");
}

#[test]
fn either_file_gives_both() {
    let file = &parse_patch(MAIL)[0];
    let both = ["a\nb\nc\nd\ne\n", "a\nb\nC\nD\nd\ne\nF\n"].map(str::to_owned);
    assert_eq!(file.recover(&both[0]).as_ref(), Some(&both));
    assert_eq!(file.recover(&both[1]).as_ref(), Some(&both));
    assert_eq!(file.recover("a\nb\nother\n"), None);
}

#[test]
fn a_paste_needs_no_headers() {
    let paste = "; A-NEXT: x\n-; A-NEXT: y\n+; A-NEXT: z\n";
    assert!(is_patch(paste) && !is_patch("; A-NEXT: x\n- a list\n"));
    let hunk = &parse_patch(paste)[0].hunks[0];
    assert_eq!(hunk.offsets, None);
    assert_eq!(
        hunk.lines.iter().map(|line| line.only_in).collect::<Vec<_>>(),
        [None, Some(Side::Old), Some(Side::New)]
    );
}
