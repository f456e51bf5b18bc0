//! Opening examples, links, files and drafts, and keeping the draft saved.

use std::rc::Rc;

use lanestep_core::{MAX_TEXT_BYTES, TargetChoice, TargetOption};
use lanestep_wasm::Recipe;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::jobs::Job;
use super::{App, Notice, Origin, Side};
use crate::project::{Choice, Project, Source};
use crate::storage::Shelf;
use crate::{drafts, gallery, host, keys, link};

impl App {
    pub fn open_at_start(&self) {
        if self.state().options.embedded {
            return self.open_embed();
        }
        self.on_window("keydown", |app, event| event.dyn_ref().into_iter().for_each(|key| keys::handle(app, key)));
        self.on_window("hashchange", |app, _| _ = app.open_address());
        self.on_window("storage", |app, _| app.update(|state| state.drafts = drafts::list()));
        self.on_window("lanestep-release", |app, _| app.notify(Notice::NewRelease));
        self.spawn(async |app| {
            let gallery = gallery::fetch().await.unwrap_or_default();
            let untouched = app.update(|state| {
                (state.gallery, state.drafts) = (gallery, drafts::list());
                state.revision == 0
            });
            if untouched && !app.open_address() {
                app.reopen();
            }
        });
    }

    fn on_window(&self, event: &str, handler: fn(&App, web_sys::Event)) {
        let app = self.clone();
        host::listen(event, move |event| handler(&app, event));
    }

    /// Opens what this tab had open, or else the latest draft, or else the first example.
    fn reopen(&self) {
        let candidates = {
            let state = self.state();
            let draft = state.drafts.first().map(|draft| draft.id.clone());
            [Shelf::Tab.get("open"), draft, state.gallery.first().map(|example| example.id.clone())]
        };
        if !candidates.iter().flatten().any(|id| self.open_by_id(id)) {
            self.open(Project::default(), Origin::Elsewhere, None);
        }
    }

    /// Opens the link in the address bar, if there is a sound one.
    fn open_address(&self) -> bool {
        let hash = host::window().location().hash().unwrap_or_default();
        let Some(fragment) = hash.strip_prefix('#').filter(|fragment| !fragment.is_empty()) else { return false };
        let project = link::decode(fragment).map_err(|why| self.notify(Notice::Error(why)));
        project.map(|project| self.open(project, Origin::Elsewhere, None)).is_ok()
    }

    fn open_embed(&self) {
        let options = self.state().options.clone();
        let mut project = match options.link.as_deref().map(link::decode) {
            Some(Ok(project)) => project,
            Some(Err(why)) => return self.notify(Notice::Error(why)),
            None => Project { text: options.text.clone(), sides: vec![Choice::default()], ..Project::default() },
        };
        project.function = options.function.clone().or(project.function);
        if let Some(choice) = project.sides.first_mut() {
            choice.target = options.target.as_deref().map(target_named).or(choice.target.take());
            choice.step = options.step.map_or(choice.step, u64::from);
            if options.asm.is_some() {
                (choice.source, choice.asm) = (Source::Text, options.asm.clone());
            }
        }
        let recipe = Recipe { arguments: options.args.clone(), ..Recipe::default() };
        self.open(project, Origin::Elsewhere, (!options.args.is_empty()).then_some(recipe));
    }

    /// Opens an example or a draft, and says whether there was one by that id.
    pub fn open_by_id(&self, id: &str) -> bool {
        let example = self.state().gallery.iter().find(|example| example.id == id).cloned();
        if let Some(example) = example {
            let edits = example.edits();
            let recipe = (!edits.is_empty()).then(|| Recipe { edits, ..Recipe::default() });
            self.open(example.project(), Origin::Example(example.id), recipe);
        } else if let Some((project, draft)) = drafts::find(id).and_then(|draft| Some((drafts::load(&draft)?, draft))) {
            self.open(project, Origin::Draft(draft), None);
        } else {
            return false;
        }
        self.remember_open(id);
        true
    }

    fn remember_open(&self, id: &str) {
        Shelf::Tab.set("open", &id);
        host::forget_link();
    }

    fn open(&self, project: Project, origin: Origin, recipe: Option<Recipe>) {
        self.rescue_unsaved();
        self.update(|state| {
            state.sides = project.sides.into_iter().take(2).map(Side::new).collect();
            state.sides.resize_with(state.sides.len().max(1), Side::default);
            (state.text, state.function, state.start) = (project.text, project.function, project.start);
            (state.lane, state.origin, state.first_recipe) = (project.lane, origin, recipe);
            (state.outline, state.read_text, state.ir_cursor, state.dialog) = (Rc::default(), None, None, None);
            state.input_errors.clear();
            state.unfolded.clear();
        });
        self.enqueue(Job::Refresh);
    }

    /// A draft that could not be stored would be gone for good once something else is opened.
    fn rescue_unsaved(&self) {
        if self.update(|state| std::mem::take(&mut state.is_unsaved)) {
            self.save_to_file();
            self.notify(Notice::Done("Your text could not be kept in the browser, so it was saved as a file."));
        }
    }

    pub fn open_file(&self, file: File) {
        self.spawn(async move |app| {
            let name = file.name();
            if file.size() > MAX_TEXT_BYTES as f64 {
                let limit = MAX_TEXT_BYTES >> 20;
                return app.notify(Notice::Error(format!("{name} is over the limit of {limit} MB.")));
            }
            match JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()) {
                None => app.notify(Notice::Error(format!("{name} could not be read."))),
                Some(text) if text.contains('\0') => {
                    app.notify(Notice::Error(format!("{name} is not UTF-8 text. For bitcode, run llvm-dis first.")));
                }
                Some(text) if name.ends_with(".s") => {
                    app.update(|state| state.origin = Origin::Elsewhere);
                    app.edit_asm(0, text.into(), true);
                }
                Some(text) => {
                    app.rescue_unsaved();
                    app.replace_text(text.into());
                }
            }
        });
    }

    /// Keeps the open text as a draft: the one that it came from, or else a new one.
    pub(super) fn save_draft(&self) {
        if self.state().options.embedded {
            return;
        }
        let saved = {
            let state = self.state();
            let previous = if let Origin::Draft(draft) = &state.origin { Some(draft) } else { None };
            drafts::save(previous, state.title(), &state.project(false))
        };
        if let Some(draft) = &saved {
            self.remember_open(&draft.id);
        }
        self.update(|state| {
            state.drafts = drafts::list();
            state.notice.take_if(|notice| *notice == Notice::NotSaved);
            state.is_unsaved = saved.is_none();
            match saved {
                Some(draft) => state.origin = Origin::Draft(draft),
                None => state.notice = Some(Notice::NotSaved),
            }
        });
    }

    /// Saves new choices too, but never makes a draft of its own for them.
    pub(super) fn save_draft_if_open(&self) {
        if matches!(&self.state().origin, Origin::Draft(draft) if drafts::find(&draft.id).as_ref() == Some(draft)) {
            self.save_draft();
        }
    }

    pub fn delete_draft(&self, id: &str) {
        drafts::delete(id);
        self.update(|state| state.drafts = drafts::list());
    }
}

/// An embed's `target`: llc flags, or part of a name from the Target list, such as `gfx900` or `mve`.
fn target_named(name: &str) -> TargetChoice {
    TargetOption::named(name).map_or_else(|_| TargetChoice::Flags(name.to_owned()), |option| option.choice)
}
