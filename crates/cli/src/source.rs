//! Reading the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

const MAX_MEGABYTES: u64 = lanestep_core::MAX_TEXT_BYTES as u64 >> 20;

/// A text, and what to call it in messages.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// What the text is, if a program has made it of the named file.
    product: Option<&'static str>,
    /// A file may have a message for each of its thousands of functions.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: String) -> Self {
        Source { name: name.into(), text, product: None, line_starts: OnceLock::new() }
    }

    pub fn made_of(original: &Source, product: &'static str, text: String) -> Self {
        Source { product: Some(product), ..Source::new(&original.name, text) }
    }

    /// What a line number is a line of.
    pub fn heading(&self) -> String {
        self.product.map_or(self.name.clone(), |product| format!("{product} for {}", self.name))
    }

    /// Lines count from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        let starts = || [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.text[*self.line_starts.get_or_init(starts).get((number as usize).checked_sub(1)?)?..].lines().next()
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = read_text(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Source::new(name, text))
    }
}

fn read_text(path: &Path) -> Result<String> {
    let reader: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    let length = reader.take((MAX_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
    if let Some(advice) = lanestep_core::advice_for_binary(&path.display().to_string(), &bytes) {
        anyhow::bail!(advice);
    }
    ensure!(length as u64 <= MAX_MEGABYTES << 20, "it is over the limit of {MAX_MEGABYTES} MB");
    ensure!(!bytes.contains(&0), "it is not UTF-8 text: save it as UTF-8 or, if it is bitcode, run llvm-dis on it");
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The files under a folder that have one of the extensions, in order of name. Hidden ones are left out.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let path = entry?.into_path();
        if has_extension(&path, extensions) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}
