//! Keeps the work after every change: as a draft once anything is typed, and over a reload in any case.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Tab;
use crate::drafts::Draft;
use crate::{Place, Shelf, Side, Storage, Tool, Work};

const LONGEST_TITLE: usize = 32;

/// Where the open work came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// A link, or text that the browser would not store.
    #[default]
    Elsewhere,
    Example(String),
    Draft(Draft),
}

/// Typed text, to be saved by the user where the browser will not keep it.
#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub text: Arc<str>,
}

/// What a reload of this tab needs beyond the draft.
#[derive(Serialize, Deserialize)]
struct Visit {
    id: String,
    /// An example in which nothing is typed has no draft.
    example: Option<Work>,
    lane: u32,
    places: Vec<Place>,
}

#[derive(Default)]
pub(super) struct Keeper {
    storage: Option<Storage>,
    origin: Origin,
    /// What this tab last read from its draft, or wrote there.
    saved: Work,
    /// Whether something has been typed that the browser refused to store.
    is_unsaved: bool,
    /// Whether the user has that in files.
    is_rescued: bool,
    rescued: Vec<File>,
}

impl Keeper {
    pub fn new(storage: Option<Storage>) -> Self {
        Keeper { storage, ..Keeper::default() }
    }
}

impl Tab {
    pub fn origin(&self) -> &Origin {
        &self.keeper.origin
    }

    pub fn is_unsaved(&self) -> bool {
        self.keeper.is_unsaved
    }

    /// Opens a link, an example or an embed's text.
    pub fn open(&mut self, work: Work, origin: Origin) {
        self.begin(work, origin);
        self.keeper.saved = self.work.as_draft();
        self.remember_visit();
    }

    /// Says whether there is such a draft.
    pub fn open_draft(&mut self, id: &str) -> bool {
        let found = self.keeper.storage.as_ref().and_then(|storage| storage.load_draft(id));
        found.map(|(draft, work)| self.open(work, Origin::Draft(draft))).is_some()
    }

    /// Opens what this tab had open before a reload, or else the latest draft. Says whether there was either.
    pub fn reopen(&mut self) -> bool {
        let Some(storage) = self.keeper.storage.clone() else { return false };
        let visited = storage.get(Shelf::Tab, "visit").and_then(|Visit { id, example, lane, places }| {
            let draft = || storage.load_draft(&id).filter(|(draft, _)| draft.deleted_at.is_none());
            let (origin, mut work) = match example {
                Some(work) => (Origin::Example(id.clone()), work),
                None => draft().map(|(draft, work)| (Origin::Draft(draft), work))?,
            };
            work.sides.iter_mut().zip(places).for_each(|(side, place)| side.go_to(place));
            Some((Work { lane, ..work }, origin))
        });
        if let Some((work, origin)) = visited {
            self.open(work, origin);
            return true;
        }
        storage.drafts().iter().any(|draft| draft.deleted_at.is_none() && self.open_draft(&draft.id))
    }

    pub(super) fn keep(&mut self, is_typing: bool) {
        let (work, title) = (self.work.as_draft(), self.title());
        let Keeper { storage: Some(storage), origin, saved, is_unsaved, is_rescued, .. } = &mut self.keeper else {
            return;
        };
        let is_due = match origin {
            Origin::Draft(draft) => work != *saved || self.read.is_some() && draft.title != title,
            _ if work.text.trim().is_empty() && work.typed_asm().next().is_none() => false,
            _ => is_typing || *is_unsaved && work != *saved,
        };
        if is_due {
            let previous = if let Origin::Draft(draft) = &origin { Some(draft) } else { None };
            let is_typing = is_typing || *is_unsaved;
            let draft = storage.save_draft(previous, &title, &work, is_typing);
            (*is_unsaved, *saved) = (draft.is_none() && is_typing, work);
            *origin = draft.map_or(origin.clone(), Origin::Draft);
        }
        *is_rescued &= !is_typing;
        self.remember_visit();
    }

    /// Tries again to store what was refused, as when a draft has been deleted to make room.
    pub fn retry_saving(&mut self) {
        if self.keeper.is_unsaved {
            self.keeper.saved = Work::default();
            self.keep(false);
        }
    }

    pub(super) fn remember_visit(&self) {
        let Some(storage) = &self.keeper.storage else { return };
        let (id, example) = match &self.keeper.origin {
            Origin::Elsewhere => return,
            Origin::Example(id) => (id.clone(), Some(self.work.as_draft())),
            Origin::Draft(draft) => (draft.id.clone(), None),
        };
        let places = self.work.sides.iter().map(Side::place).collect();
        if !storage.set(Shelf::Tab, "visit", &Visit { id, example, lane: self.work.lane, places }) {
            storage.remove(Shelf::Tab, "visit");
        }
    }

    /// Work that could not be stored would be gone for good once something else is open.
    pub(super) fn leave(&mut self, next: Origin) {
        self.retry_saving();
        if self.keeper.is_unsaved && !self.keeper.is_rescued {
            self.save_to_files();
        }
        (self.keeper.origin, self.keeper.is_unsaved) = (next, false);
    }

    /// Adds the text, and every asm and value typed for it, to [`Tab::take_files`].
    pub fn save_to_files(&mut self) {
        let title = self.title();
        let asm = self.work.typed_asm().zip(1..).map(|(text, number)| {
            let name = if number == 1 { format!("{title}.s") } else { format!("{title}-{number}.s") };
            File { name, text: text.clone() }
        });
        let extension = if self.tool() == Tool::Clang { "c" } else { "ll" };
        self.keeper.rescued.push(File { name: format!("{title}.{extension}"), text: self.work.typed_text().clone() });
        self.keeper.rescued.extend(asm);
        let chosen = (self.work.function.as_ref().unwrap_or(&title), &self.work.input);
        let values: String =
            self.work.other_inputs.iter().chain([chosen]).map(|(function, input)| input.listed(function)).collect();
        if !values.is_empty() {
            self.keeper.rescued.push(File { name: format!("{title}-input.txt"), text: values.into() });
        }
        self.keeper.is_rescued = true;
    }

    /// The files that are to be handed to the user.
    pub fn take_files(&mut self) -> Vec<File> {
        std::mem::take(&mut self.keeper.rescued)
    }

    /// The first function's name, or else the first words.
    pub fn title(&self) -> String {
        let words = self.work.typed_text().trim_start_matches(|c: char| !c.is_alphanumeric());
        let words = words[..words.floor_char_boundary(LONGEST_TITLE)].lines().next().unwrap_or("untitled");
        let name = self.outline.functions.first().map(|function| function.name.as_str());
        name.filter(|name| !name.is_empty()).unwrap_or(words).to_owned()
    }
}
