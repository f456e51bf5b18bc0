//! Finds LLVM's tests, for the measurements and for the benchmarks.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

const CODEGEN: &str = "llvm/test/CodeGen";
const BACK_ENDS: [&str; 5] = ["AArch64", "AMDGPU", "ARM", "Thumb", "Thumb2"];

pub struct Suite {
    pub files: Vec<PathBuf>,
    pub is_checkout: bool,
}

impl Suite {
    /// Every `.ll` file whose path contains `only`: of a checkout, those of our back ends.
    pub fn find(folder: &Path, only: &str) -> Result<Self> {
        let codegen = folder.join(CODEGEN);
        let is_checkout = codegen.is_dir();
        let back_ends = BACK_ENDS.iter().map(|name| codegen.join(name)).filter(|path| path.is_dir());
        let roots = if is_checkout { back_ends.collect() } else { vec![folder.to_owned()] };
        let mut files = Vec::new();
        for entry in roots.iter().flat_map(|root| WalkDir::new(root).follow_links(true).sort_by_file_name()) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|it| it == "ll") && path.to_string_lossy().contains(only) {
                // It would otherwise pass for a test with no case.
                File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
                files.push(path);
            }
        }
        ensure!(!files.is_empty(), "found no test in {}", folder.display());
        Ok(Suite { files, is_checkout })
    }
}
