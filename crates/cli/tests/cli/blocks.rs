//! Marked blocks in Markdown and reStructuredText.

use crate::{IR, folder, project_file};

const WRONG: &str = "; lanestep: asm\nadd r0, r0, r1\nbx lr\n";

#[test]
fn marked_blocks_are_checked_at_their_own_lines() {
    let markdown =
        format!("# T\n\n```llvm\n; lanestep: target=neon args=\"1, 2\"\n{IR}{WRONG}```\n\n```llvm\nnot marked\n```\n");
    let indented = format!("; lanestep: target=neon\n{IR}\n{WRONG}").replace('\n', "\n   ");
    let rest = format!("Title\n~~~~~\n\n.. code-block:: llvm\n\n   {indented}\nMore\n~~~~~\n");
    let folder = folder(&[("a.md", &markdown), ("b.rst", &rest.replace('\n', "\r\n"))]);
    for (file, block, instruction) in
        [("a.md", "a.md:4: @f: mismatch", "10 | add"), ("b.rst", "b.rst:6: @f: mismatch", "13 | add")]
    {
        let output = folder.lanestep(&format!("check {file}")).is(1, &[block, instruction, "1 case in"]);
        folder.lanestep(output.replay()).is(1, &["mismatch after"]);
    }
}

#[test]
fn a_block_may_expect_a_mismatch() {
    let block = |asm: &str| format!("~~~\n; lanestep: target=neon expect=mismatch\n{IR}{asm}~~~\n");
    folder(&[("a.md", &block(WRONG))]).lanestep("check a.md").is(0, &["expected mismatch"]);
    folder(&[("a.md", &block(&WRONG.replace("add", "sub")))]).lanestep("check a.md").is(1, &["match ("]);
}

#[test]
fn faults_in_a_block_are_named() {
    let check = |block: &str| folder(&[("a.md", &format!("text\n\n```\n{block}```\n"))]).lanestep("check a.md");
    check(&format!("; lanestep: taget=neon\n{IR}")).is(2, &["line 4", "`taget`"]);
    check(&format!("; lanestep:\n{IR}")).is(2, &["a.md:4", "target"]);
    check(&format!("; lanestep: target=neon args=pear\n{IR}")).is(2, &["a.md:4", "pear"]);
    check("; lanestep: target=neon\nmvo r0, r1\n").is(2, &["a.md:5"]);
    check("; lanestep: target=neon\nmov r0, r1\n").is(0, &["1 asm only"]);
}

#[test]
fn a_block_shown_inside_another_is_not_one() {
    let text = format!("````markdown\n```llvm\n; lanestep: target=neon\n{IR}```\n````\n");
    folder(&[("a.md", &text)]).lanestep("check a.md").is(2, &["found no case"]);
}

#[test]
fn the_examples_for_authors_hold() {
    folder(&[("page.md", &project_file("docs/embedding.md"))])
        .lanestep("check page.md")
        .is(0, &["1 match, 1 mismatch"]);
}

#[test]
fn blocks_are_found_in_quotes_lists_and_admonitions() {
    let block = format!("```llvm\n; lanestep: target=neon\n{IR}{WRONG}```");
    for (lead, margin) in [("> Note\n>\n", "> "), ("1. Try it.\n\n", "   "), ("!!! note\n\n", "    ")] {
        let text = format!("{lead}{margin}{}\n", block.replace('\n', &format!("\n{margin}")));
        folder(&[("a.md", &text)]).lanestep("check a.md").is(1, &["a.md:4: @f: mismatch", "10 | add"]);
    }
}
