//! The examples, as the build gathers them from `examples/`.

use std::sync::Arc;

use lanestep_core::exercise::ExerciseSet;
use lanestep_core::{Edit, TargetChoice};
use serde::Deserialize;

use crate::host;
use crate::project::{Choice, Project, Source};

#[derive(Clone, Deserialize)]
pub struct Example {
    pub id: String,
    pub shelf: String,
    pub title: String,
    /// What to watch.
    pub notes: String,
    text: Arc<str>,
    asm: Option<Arc<str>>,
    target: Option<String>,
    /// The size of a workgroup, and how many there are.
    grid: Option<([u32; 3], [u32; 3])>,
    arguments: Vec<(String, String)>,
}

pub async fn fetch() -> Option<Vec<Example>> {
    let (_, json) = host::request(&host::asset_url("examples.json"), None).await.ok()?;
    serde_json::from_slice(json.as_bytes()).ok()
}

impl Example {
    pub fn project(&self) -> Project {
        let choice = Choice {
            target: self.target.clone().map(TargetChoice::Flags),
            source: if self.asm.is_some() { Source::Text } else { Source::Auto },
            asm: self.asm.clone(),
            ..Choice::default()
        };
        let text = ExerciseSet::student_copy(&self.text).map_or_else(|_| self.text.clone(), Arc::from);
        Project { text, sides: vec![choice], ..Project::default() }
    }

    pub fn edits(&self) -> Vec<Edit> {
        let grid = self.grid.map(|(group_size, groups)| Edit::Grid { group_size, groups });
        let arguments = self.arguments.iter().cloned().map(|(name, text)| Edit::Argument { name, text });
        grid.into_iter().chain(arguments).collect()
    }
}
