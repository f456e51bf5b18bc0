//! The examples, as the build gathers them from `examples/`.

use std::sync::Arc;

use lanestep_core::TargetChoice;
use serde::Deserialize;

use crate::{Entry, Field, Input, Side, Work};

#[derive(Clone, Deserialize)]
pub struct Example {
    pub id: String,
    pub shelf: String,
    pub title: String,
    /// What to watch.
    pub notes: String,
    pub text: Arc<str>,
    asm: Option<Arc<str>>,
    /// The C that the text was compiled from.
    c_text: Option<Arc<str>>,
    target: Option<String>,
    /// The size of a workgroup, and how many there are.
    grid: Option<([u32; 3], [u32; 3])>,
    arguments: Vec<(String, String)>,
}

impl Example {
    pub fn work(&self) -> Work {
        let sizes = |[x, y, z]: [u32; 3]| format!("{x}, {y}, {z}");
        let grid = self
            .grid
            .iter()
            .flat_map(|&(size, count)| [(Field::GroupSize, sizes(size)), (Field::Groups, sizes(count))]);
        let arguments = self.arguments.iter().cloned().map(|(name, text)| (Field::Argument(name), text));
        let entries = grid.chain(arguments).map(|(field, text)| Entry { field, text }).collect();
        Work {
            sides: vec![Side::with_asm(self.target.clone().map(TargetChoice::Flags), self.asm.clone())],
            input: Input { entries, ..Input::default() },
            c_text: self.c_text.clone(),
            example: Some(self.id.clone()),
            ..Work::of(self.text.clone())
        }
    }
}
