//! The user's own texts. Each is stored under its own key, so opening something else never overwrites one.

use serde::{Deserialize, Serialize};

use crate::project::Project;
use crate::storage::Shelf;

/// A draft as it is listed. It is stored apart from its text, which may be megabytes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub title: String,
    /// Milliseconds since 1970.
    pub saved_at: f64,
}

/// Newest first.
pub fn list() -> Vec<Draft> {
    let mut drafts: Vec<Draft> = Shelf::Browser.keys_after("draft.").iter().filter_map(|id| find(id)).collect();
    drafts.sort_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
    drafts
}

pub fn find(id: &str) -> Option<Draft> {
    Shelf::Browser.get(&format!("draft.{id}"))
}

pub fn load(draft: &Draft) -> Option<Project> {
    Shelf::Browser.get(&format!("project.{}", draft.id))
}

/// Saves over `previous`, unless another tab has saved there since: then both versions are kept.
/// `None` means that the browser refused.
pub fn save(previous: Option<&Draft>, title: &str, project: &Project) -> Option<Draft> {
    let id = match previous {
        Some(draft) if find(&draft.id).as_ref() == Some(draft) => draft.id.clone(),
        _ => format!("{:x}", js_sys::Math::random().to_bits()),
    };
    let draft = Draft { id, title: title.to_owned(), saved_at: js_sys::Date::now() };
    let stored = Shelf::Browser.set(&format!("project.{}", draft.id), project)
        && Shelf::Browser.set(&format!("draft.{}", draft.id), &draft);
    stored.then_some(draft)
}

pub fn delete(id: &str) {
    Shelf::Browser.remove(&format!("draft.{id}"));
    Shelf::Browser.remove(&format!("project.{id}"));
}
