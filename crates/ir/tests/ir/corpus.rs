//! Holds the parser against `llvm-as-22` on a folder of IR:
//! `IR_CORPUS=folder cargo test -p lanestep-ir -- --ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).collect()
}

#[test]
#[ignore = "needs llvm-as-22 and IR_CORPUS"]
fn whatever_llvm_accepts_is_read() {
    let files = files_under(std::env::var("IR_CORPUS").expect("IR_CORPUS names a folder").as_ref());
    let mut refused = Vec::new();
    for file in &files {
        let module = lanestep_ir::parse(&String::from_utf8_lossy(&std::fs::read(file).unwrap()));
        if let Some(error) = crate::errors(&module).first() {
            let llvm = Command::new("llvm-as-22").arg("--disable-output").arg(file).output().unwrap();
            println!("{}:{error}", file.display());
            refused.extend(llvm.status.success().then_some(file));
        }
    }
    assert!(!files.is_empty() && refused.is_empty(), "of {} files, only LLVM reads {refused:#?}", files.len());
}
