//! The files that asm includes.

use std::path::{Path, PathBuf};

use lanestep_core::Includes;

use crate::source::Source;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Asm or C that includes files")]
pub struct IncludeFlags {
    /// A folder in which `.include` and `#include` look, after that of the file that names them; may be repeated.
    #[arg(short = 'I', long = "include-dir", value_name = "FOLDER")]
    pub folders: Vec<PathBuf>,
    /// A macro for the C preprocessor; may be repeated.
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    pub definitions: Vec<String>,
}

impl IncludeFlags {
    /// For the asm in the file at `path`.
    pub fn for_file(&self, path: &str) -> Includes {
        let (folders, path) = (self.folders.clone(), path.to_owned());
        let includes = Includes::new(move |name, from| read(name, from.unwrap_or(&path), &folders));
        self.definitions.iter().fold(includes, |includes, definition| includes.define(definition))
    }

    /// The flags that say the same again.
    pub fn words(&self) -> Vec<String> {
        let folders = self.folders.iter().map(|folder| format!("-I{}", folder.display()));
        folders.chain(self.definitions.iter().map(|definition| format!("-D{definition}"))).collect()
    }
}

/// GNU as looks in the current folder too.
fn read(name: &str, from: &str, folders: &[PathBuf]) -> Result<(String, String), String> {
    let beside = Path::new(from).with_file_name(name);
    let mut candidates =
        [beside].into_iter().chain(folders.iter().map(|it| it.join(name))).chain([Path::new(".").join(name)]);
    let path = candidates.find(|path| path.is_file()).ok_or("there is no such file; name its folder with -I")?;
    let Source { name, text, .. } = Source::read(&path).map_err(|error| format!("{error:#}"))?;
    Ok((name, text))
}
