//! Output that cannot be written, and folders that are not all there.

use std::fs::File;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use crate::llc::with_llc;
use crate::{Folder, Output, TEST, folder};

const SET: &str = include_str!("../../../../tests/browser/frozen/set-v1.md");
const SUBMISSION: &str = include_str!("../../../../tests/browser/frozen/submission-v1.json");
const COMMANDS: [&str; 11] = [
    "check t.ll",
    "check t.ll --json",
    "run t.ll --function half",
    "compile t.ll",
    "diff t.ll changed.ll",
    "grade set.md",
    "grade set.md one.json",
    "serve --site site --port 0",
    "--help",
    "check --help",
    "--version",
];

fn with_every_input() -> Folder {
    let changed = TEST.replace("asr r0", "lsr r0");
    let files = [("t.ll", TEST), ("changed.ll", &changed), ("set.md", SET), ("one.json", SUBMISSION)];
    let folder = folder(&files);
    folder.write("site/engine.wasm", "");
    folder
}

fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

impl Folder {
    fn link(&self, name: &str, target: &str) {
        symlink(target, self.0.path().join(name)).unwrap();
    }
}

#[test]
fn every_command_says_that_the_disk_is_full() {
    let folder = with_every_input();
    for command in COMMANDS {
        Output::of(folder.command(command).stdout(full_disk())).is(2, &["cannot write to standard output: No space"]);
        Output::of(folder.command(command).stdout(full_disk()).stderr(full_disk())).is(2, &[]);
    }
    for command in ["grade set.md one.json -o /dev/full", "grade set.md --student-copy /dev/full"] {
        folder.lanestep(command).is(2, &["cannot write /dev/full: No space"]);
    }
    Output::of(folder.command("check t.ll t.ll --json").stderr(full_disk())).is(2, &[]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = with_every_input();
    for command in ["check t.ll", "compile t.ll", "--help"] {
        // Shut down, since a pipe that is only dropped may live on in a child that another test is starting.
        let (reader, writer) = std::os::unix::net::UnixStream::pair().unwrap();
        reader.shutdown(std::net::Shutdown::Both).unwrap();
        let output = Output::of(folder.command(command).stdout(std::os::fd::OwnedFd::from(writer)));
        assert_eq!(output.is(141, &[]).stderr, "");
    }
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_no_verdict() {
    let folder = with_llc(&[("t.ll", TEST)]);
    let output = Output::of(folder.command("check t.ll --llc ./fake-llc").env("TMPDIR", "missing"));
    assert_eq!(output.is(2, &["cannot write a temporary file in missing"]).stdout, "");
}

#[test]
fn a_dangling_link_is_reported_and_the_rest_is_checked() {
    let folder = folder(&[("tests/t.ll", TEST)]);
    for name in ["lost.ll", "lost-folder", ".#lock.ll", "picture.png"] {
        folder.link(&format!("tests/{name}"), "gone");
    }
    let expected = ["tests/lost.ll: it is a link to gone", "tests/lost-folder", "4 match", "2 files unreadable"];
    folder.lanestep("check tests").is(2, &expected);
}

#[test]
fn a_submission_behind_a_dangling_link_gets_a_row() {
    let folder = folder(&[("set.md", SET), ("class/one.json", SUBMISSION)]);
    folder.link("class/two.json", "gone.json");
    let output = folder.lanestep("grade set.md class").is(0, &["it is a link to gone.json"]);
    assert!(output.stdout.contains("class/two.json"), "{}", output.stdout);
}

#[test]
fn a_linked_folder_is_entered_but_a_circle_is_not() {
    let folder = folder(&[("tests/t.ll", TEST), ("elsewhere/u.ll", TEST)]);
    folder.link("tests/more", "../elsewhere");
    folder.link("tests/again", ".");
    folder.lanestep("check tests").is(0, &["8 cases in 2 files"]);
}

#[test]
fn what_only_has_a_tests_name_is_reported() {
    let folder = folder(&[("tests/t.ll", TEST)]);
    let _socket = UnixListener::bind(folder.0.path().join("tests/odd.ll")).unwrap();
    folder.lanestep("check tests").is(2, &["tests/odd.ll is not a regular file"]);
}
