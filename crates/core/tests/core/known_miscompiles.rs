//! The witnesses of `tests/known-miscompiles.tsv`, replayed on LLVM's tests where `../shared` holds them.

use std::fs;
use std::path::Path;

use lanestep_core::{AsmSource, CaseSpec, Command, Document, TargetChoice};

use crate::go;

#[test]
fn every_known_miscompile_disagrees_on_its_witness() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let table = fs::read_to_string(project.join("tests/known-miscompiles.tsv")).unwrap();
    let mut rows: Vec<[&str; 5]> =
        table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t')).try_into().expect(row)).collect();
    rows.sort_unstable();
    assert!(rows.is_sorted_by(|one, next| one[..3] != next[..3]), "a case is listed twice");
    assert!(rows.iter().flatten().all(|field| !field.is_empty()), "a row lacks its witness or its reason");

    let tests = project.join("../shared/llvm-tests");
    let mut stale = Vec::new();
    for rows in rows.chunk_by(|one, next| one[0] == next[0]).filter(|_| tests.is_dir()) {
        let document = Document::new(&fs::read_to_string(tests.join(rows[0][0])).expect(rows[0][0]));
        for [file, run_line, function, witness, _] in rows {
            let spec = CaseSpec::new(*function, TargetChoice::Run(run_line.parse().unwrap()), AsmSource::Checks);
            let debugger = document.case(&spec).debug(&serde_json::from_str(witness).expect(witness));
            // A runaway loop is judged long before the debugger's last step.
            let mut moves = (5..10).map(|slices| Command::Seek(slices * 250_000)).chain([Command::Run]);
            let agrees = debugger.map(|mut debugger| moves.find_map(|to| go(&mut debugger, to).agrees));
            if agrees != Ok(Some(false)) {
                stale.push(format!("{file}:{run_line} @{function}: {agrees:?}"));
            }
        }
    }
    assert!(stale.is_empty(), "these witnesses show no miscompile:\n{}", stale.join("\n"));
}
