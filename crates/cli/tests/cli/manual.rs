//! The commands in the manual print what it shows.

use crate::{folder, project_file};

#[test]
fn the_commands_in_the_manual_are_true() {
    let manual = project_file("docs/command-line.md") + &project_file("docs/bare-asm.md");
    let blocks: Vec<_> = manual.split("```console\n$ lanestep ").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (command, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
        let folder = folder(&[]);
        for path in command.split(' ').filter(|word| word.starts_with("examples/")) {
            folder.write(path, project_file(path));
        }
        let printed = folder.lanestep(command).stdout;
        assert!(printed.starts_with(shown.trim_end_matches("...\n")), "{command} prints:\n{printed}");
    }
}
