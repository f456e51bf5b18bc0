//! The user's own texts. Each is stored under its own key, so opening something else never overwrites one.

use serde::{Deserialize, Serialize};

use crate::{Shelf, Storage, Work};

const DELETED_ARE_KEPT_MILLISECONDS: f64 = 7.0 * 24.0 * 3600.0 * 1000.0;

/// A draft as it is listed. It is stored apart from its text, which may be megabytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub title: String,
    /// When it was last typed in, in milliseconds since 1970. A tab that knows another time has missed some typing.
    pub saved_at: f64,
    /// A deleted draft can be restored for a week, or until its room is needed.
    #[serde(default)]
    pub deleted_at: Option<f64>,
}

impl Storage {
    /// Newest first, with the deleted ones.
    pub fn drafts(&self) -> Vec<Draft> {
        let ids = self.keys_after(Shelf::Browser, "draft.");
        let mut drafts: Vec<Draft> = ids.iter().filter_map(|id| self.draft(id)).collect();
        drafts.sort_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
        drafts
    }

    fn draft(&self, id: &str) -> Option<Draft> {
        self.get(Shelf::Browser, &format!("draft.{id}"))
    }

    pub fn load_draft(&self, id: &str) -> Option<(Draft, Work)> {
        self.draft(id).zip(self.get(Shelf::Browser, &format!("project.{id}")))
    }

    /// Saves over `previous`, unless another tab has typed there since: then both versions are kept.
    /// `None` means that the browser refused.
    pub(crate) fn save_draft(&self, previous: Option<&Draft>, title: &str, work: &Work, typed: bool) -> Option<Draft> {
        let stored = previous.and_then(|own| self.draft(&own.id).filter(|stored| stored.saved_at == own.saved_at));
        let (title, now) = (title.to_owned(), self.0.now());
        let draft = match stored {
            Some(old) if typed => Draft { title, saved_at: now.max(old.saved_at + 1.0), deleted_at: None, ..old },
            Some(old) => Draft { title, ..old },
            None => Draft { id: self.0.fresh_name(), title, saved_at: now, deleted_at: None },
        };
        let write = || {
            self.set(Shelf::Browser, &format!("project.{}", draft.id), work)
                && self.set(Shelf::Browser, &format!("draft.{}", draft.id), &draft)
        };
        (write() || self.purge_deleted(f64::INFINITY) && write()).then_some(draft)
    }

    pub fn set_deleted(&self, id: &str, is_deleted: bool) {
        let Some(draft) = self.draft(id) else { return };
        let draft = Draft { deleted_at: is_deleted.then(|| self.0.now()), ..draft };
        if !self.set(Shelf::Browser, &format!("draft.{id}"), &draft) && is_deleted {
            // There is no room even for the mark, and room is what the user is after.
            self.remove_draft(id);
        }
        self.purge_deleted(self.0.now() - DELETED_ARE_KEPT_MILLISECONDS);
    }

    /// Removes the drafts that were deleted before a time, and says whether there were any.
    fn purge_deleted(&self, before: f64) -> bool {
        let mut purged = self.drafts();
        purged.retain(|draft| draft.deleted_at.is_some_and(|at| at < before));
        purged.iter().for_each(|draft| self.remove_draft(&draft.id));
        !purged.is_empty()
    }

    fn remove_draft(&self, id: &str) {
        self.remove(Shelf::Browser, &format!("draft.{id}"));
        self.remove(Shelf::Browser, &format!("project.{id}"));
    }
}
