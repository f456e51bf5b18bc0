//! Opening examples, links, files and drafts.

use lanestep_core::exercise::ExerciseSet;
use lanestep_core::{MAX_TEXT_BYTES, advice_for_binary};
use lanestep_work::{Action, Example, Origin, Tab, Work, link};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CustomEvent, File};

use super::{App, Loading, Notice};
use crate::storage::storage;
use crate::{engine, host, keys};

impl App {
    pub fn open_at_start(&self) {
        // Another tab may have typed an answer or made a draft.
        self.on_window("storage", |app, _| app.update(|state| state.drafts = storage().drafts()));
        self.on_window("lanestep-loading", |app, event| {
            let detail = event.unchecked_ref::<CustomEvent>().detail();
            let loading = detail.as_string().map(Loading::Failed).or(detail.is_truthy().then_some(Loading::Slow));
            app.update(|state| state.wait_for(loading));
        });
        if self.state().options.embedded {
            return self.open_embed();
        }
        self.on_window("keydown", |app, event| event.dyn_ref().into_iter().for_each(|key| keys::handle(app, key)));
        self.on_window("hashchange", |app, _| _ = app.open_address());
        self.on_window("lanestep-release", |app, _| app.notify(Notice::NewRelease));
        self.spawn(async |app| {
            // The user's own work does not wait for the network, or a click meanwhile would take its place.
            let has_own = app.open_address() || app.change(Tab::reopen);
            let gallery = fetch_gallery().await.unwrap_or_default();
            let first = gallery.first().map(|example| example.id.clone());
            app.update(|state| (state.gallery, state.drafts) = (gallery, storage().drafts()));
            host::commit_typing();
            if !has_own && app.state().tab.revision() == 0 {
                first.into_iter().for_each(|id| app.open_by_id(&id));
            }
        });
    }

    fn on_window(&self, event: &str, handler: fn(&App, web_sys::Event)) {
        let app = self.clone();
        host::listen(event, move |event| handler(&app, event));
    }

    /// Opens the link in the address bar, if there is a sound one.
    fn open_address(&self) -> bool {
        let hash = host::window().location().hash().unwrap_or_default();
        let Some(fragment) = hash.strip_prefix('#').filter(|fragment| !fragment.is_empty()) else { return false };
        let work = link::decode(fragment).map_err(|why| self.notify(Notice::Error(why)));
        work.map(|work| self.open(work, Origin::Elsewhere)).is_ok()
    }

    fn open(&self, work: Work, origin: Origin) {
        host::commit_typing();
        self.change(|tab| tab.open(work, origin));
    }

    /// Opens an example or a draft.
    pub fn open_by_id(&self, id: &str) {
        let example = self.state().gallery.iter().find(|example| example.id == id).cloned();
        match example {
            None => _ = self.change(|tab| tab.open_draft(id)),
            Some(example) if !ExerciseSet::is_set(&example.text) => {
                self.open(example.work(), Origin::Example(example.id));
            }
            Some(course) => self.spawn(async move |app| {
                let opening = app.state().tab.opening();
                let reading = engine::read_set(&course.text).await;
                match reading.and_then(|reading| reading.students_copy.map_err(|why| why.text)) {
                    Ok(_) if app.state().tab.opening() != opening => {}
                    Ok(copy) => app.open(Work::of(copy.into()), Origin::Example(course.id)),
                    Err(why) => app.notify(Notice::Error(why)),
                }
            }),
        }
    }

    /// IR comes first, so that asm which is dropped with it is its asm.
    pub fn open_files(&self, mut files: Vec<File>) {
        files.sort_by_key(|file| (file.name().ends_with(".json"), is_asm(&file.name())));
        self.spawn(async move |app| {
            for file in files {
                app.open_file(&file).await.unwrap_or_else(|why| app.notify(Notice::Error(why)));
            }
        });
    }

    async fn open_file(&self, file: &File) -> Result<(), String> {
        let name = file.name();
        if let Some(advice) = advice_for_binary(&name, &first_bytes(file).await.unwrap_or_default()) {
            return Err(advice);
        }
        if file.size() > MAX_TEXT_BYTES as f64 {
            return Err(format!("{name} is over the limit of {} MB.", MAX_TEXT_BYTES >> 20));
        }
        let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
        let text = text.ok_or_else(|| format!("{name} could not be read."))?;
        host::commit_typing();
        if text.contains('\0') {
            return Err(format!("{name} is not UTF-8 text."));
        } else if name.ends_with(".json") || text.starts_with('{') && text.contains("\"lanestep_submission\"") {
            self.load_answers(file).await;
        } else if is_asm(&name) && !self.state().tab.is_document() {
            self.act(Action::LoadAsm { side: 0, asm: text.into() });
        } else {
            self.change(|tab| tab.replace_text(text.into()));
        }
        Ok(())
    }

    pub fn set_draft_deleted(&self, id: &str, is_deleted: bool) {
        storage().set_deleted(id, is_deleted);
        self.change(Tab::retry_saving);
        self.update(|state| state.drafts = storage().drafts());
    }
}

async fn fetch_gallery() -> Option<Vec<Example>> {
    let (_, json) = host::request(&host::asset_url("examples.json"), None).await.ok()?;
    serde_json::from_slice(json.as_bytes()).ok()
}

async fn first_bytes(file: &File) -> Option<Vec<u8>> {
    let buffer = JsFuture::from(file.slice_with_i32_and_i32(0, 64).ok()?.array_buffer()).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

fn is_asm(name: &str) -> bool {
    [".s", ".S", ".lst", ".dis", ".objdump"].iter().any(|extension| name.ends_with(extension))
}
