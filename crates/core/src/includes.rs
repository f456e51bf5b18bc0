//! What asm may take from outside its own text.

use std::sync::Arc;

use lanestep_machine::asm::expand::{Dialect, Expanded, expand};
use lanestep_target::Target;

use crate::document::clean;

type Read = dyn Fn(&str, Option<&str>) -> Result<(String, String), String> + Send + Sync;

/// The files that `.include` and `#include` may read, and the macros that the preprocessor starts with. By default
/// there are none of either.
#[derive(Clone, Default)]
pub struct Includes {
    read: Option<Arc<Read>>,
    definitions: Vec<String>,
}

impl Includes {
    /// `read` gets the name in the directive, and the path of the included file that holds the directive, if one does.
    /// It gives the path and the text of the file, or says why it cannot.
    pub fn new(read: impl Fn(&str, Option<&str>) -> Result<(String, String), String> + Send + Sync + 'static) -> Self {
        Self { read: Some(Arc::new(read)), definitions: Vec::new() }
    }

    /// Adds a macro, written as for a compiler's `-D`: `NAME` or `NAME=VALUE`.
    #[must_use]
    pub fn define(mut self, definition: &str) -> Self {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        self.definitions.push(format!("{name} {value}").replace('\n', " "));
        self
    }

    pub(crate) fn expand(&self, text: &str, target: &Target) -> Expanded {
        let read = |name: &str, from: Option<&str>| match &self.read {
            Some(read) => read(name, from).map(|(path, text)| (path, clean(&text))),
            None => Err("no file can be read here, so paste its text in place of this line".to_owned()),
        };
        expand(text, &self.dialect(target), &read)
    }

    fn dialect(&self, target: &Target) -> Dialect {
        let mut dialect = lanestep_isa::of(target).dialect(target);
        dialect.definitions.extend_from_slice(&self.definitions);
        dialect.is_preprocessed = !self.definitions.is_empty();
        dialect
    }
}
