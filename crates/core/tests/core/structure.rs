//! Holds what "Inside core" in `docs/architecture.md` says about which modules know which.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each job, with the other jobs that it may name. Every other module may name none.
const JOBS: [(&str, &[&str]); 4] = [("check", &[]), ("debug", &["check"]), ("diff", &["check"]), ("exercise", &[])];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// A module's lines, and those of the modules in it, without comments.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        return entries(path).map(|inner| code_of(&inner)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// The words that stand before a `::`.
fn modules_named(code: &str) -> BTreeSet<&str> {
    code.split("::").filter_map(|before| before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

#[test]
fn a_job_is_named_only_by_those_that_build_on_it() {
    for path in entries(&source_folder()).filter(|path| !path.ends_with("lib.rs")) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        let allowed = JOBS.iter().find(|(job, _)| *job == module).map_or(&[][..], |(_, others)| others);
        let code = code_of(&path);
        let named = modules_named(&code);
        for (job, _) in JOBS.iter().filter(|(job, _)| *job != module && !allowed.contains(job)) {
            assert!(!named.contains(job), "`{module}` names `{job}`");
        }
    }
}

/// The compiler then keeps everyone else to what the job's `mod.rs` exports.
#[test]
fn the_modules_of_a_job_are_private() {
    for (job, _) in JOBS {
        let code = code_of(&source_folder().join(job).join("mod.rs"));
        let open = code.lines().find(|line| line.starts_with("pub") && line.contains(" mod "));
        assert_eq!(open, None, "in `{job}`");
    }
}
