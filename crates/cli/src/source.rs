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
    let reader: Box<dyn Read> = if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(open(path)?) };
    let mut bytes = Vec::new();
    let length = reader.take((MAX_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
    if let Some(advice) = lanestep_core::advice_for_binary(&path.display().to_string(), &bytes) {
        anyhow::bail!(advice);
    }
    ensure!(length as u64 <= MAX_MEGABYTES << 20, "it is over the limit of {MAX_MEGABYTES} MB");
    ensure!(!bytes.contains(&0), "it is not UTF-8 text: save it as UTF-8 or, if it is bitcode, run llvm-dis on it");
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| match path.read_link() {
        Ok(target) => anyhow::Error::new(error).context(format!("it is a link to {}", target.display())),
        Err(_) => error.into(),
    })
}

/// The files under a folder that have one of the extensions, in order of name. Links are followed, and hidden names
/// left out. What may be such a file or hold one, but cannot be looked at, is listed too, so that reading it says why.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_visible =
        |path: &Path| path == folder || !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| is_visible(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() || !has_extension(entry.path(), extensions) => {}
            Ok(entry) => {
                // Reading a pipe may never end.
                ensure!(entry.file_type().is_file(), "{} is not a regular file", entry.path().display());
                files.push(entry.into_path());
            }
            // A link back to a folder of this walk leads to nothing new.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let Some(path) = error.path() else { return Err(error.into()) };
                let may_matter = has_extension(path, extensions) || path.extension().is_none() || path.is_dir();
                files.extend((may_matter && is_visible(path)).then(|| path.to_owned()));
            }
        }
    }
    Ok(files)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}
