//! All that the app knows, and the handle through which views and tasks change it.
//!
//! What the user has typed and chosen is in the [`Tab`], and changes only through [`App::change`]. The rest is what
//! the engine has made of that, and how it is being looked at.

mod checking;
mod classroom;
mod driving;
mod embedding;
mod fetching;
mod grid;
mod jobs;
mod opening;
mod proving;
mod redraw;
mod sharing;
mod side;

use std::cell::{Ref, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use lanestep_core::view::{Notation, Outline};
use lanestep_wasm::{Envelope, Request};
use lanestep_work::drafts::Draft;
use lanestep_work::{Action, Example, Origin, Shelf, Tab, Work};
use serde::de::DeserializeOwned;
use yew::Callback;

use crate::engine::{self, Failure, Wanted, Worker};
use crate::host;
use crate::storage::storage;
pub use classroom::{Classroom, read_submission};
pub use embedding::Options;
pub use grid::Found;
use grid::Grid;
pub use proving::Attempts;
use redraw::Redraw;
pub use side::{Check, Side};

/// How long a notice stays that needs no answer.
const GOOD_NEWS_MILLISECONDS: u32 = 12_000;

/// The views that take turns in the room under the editors.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Result,
    Memory,
    Cases,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Keys,
    Primer,
    Share,
    Drafts,
    /// Asks whether this side's IR may go to a compiler service.
    Consent(usize),
    /// Asks for llc flags for this side.
    Flags(usize),
}

#[derive(Clone, PartialEq)]
pub enum Notice {
    Error(String),
    Done(&'static str),
    LinkCopied,
    SolutionsShared,
    NewRelease,
}

/// A part of the engine that has not come. What needs it waits.
pub enum Loading {
    Slow,
    Failed(String),
}

#[derive(Default)]
pub struct State {
    pub options: Rc<Options>,
    pub gallery: Vec<Example>,
    pub drafts: Vec<Draft>,
    pub tab: Tab,

    /// One for each side of the work.
    pub sides: Vec<Side>,
    pub grid: Grid,
    pub classroom: Classroom,

    pub theme: Option<String>,
    pub notation: Notation,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub loading: Option<Loading>,
    pub ir_cursor: Option<u32>,
    /// The view that the user picked; without one, the case decides.
    pub turn: Option<Turn>,
    /// The registers and memory regions that the user has opened out.
    pub unfolded: BTreeSet<String>,
    pub are_notes_dismissed: bool,
    /// Whether the text's pane shows the IR in place of the C that it came from.
    pub shows_clangs_ir: bool,

    /// What the workers call the text that they were last sent.
    text_revision: u32,
    jobs: jobs::Queue,
    requests: fetching::Requests,
}

impl State {
    pub fn work(&self) -> &Work {
        self.tab.work()
    }

    pub fn outline(&self) -> &Rc<Outline> {
        self.tab.outline()
    }

    pub fn example(&self) -> Option<&Example> {
        self.gallery.iter().find(|example| Some(&example.id) == self.work().example.as_ref())
    }

    fn wait_for(&mut self, loading: Option<Loading>) {
        // The last run stays on show until the next is ready, which is too long if that needs a download.
        if loading.is_some() && !self.tab.is_loaded() {
            self.tab.forget_other_cases_asm();
            for side in &mut self.sides {
                (side.run, side.asm, side.asm_marks) = Default::default();
            }
        }
        self.loading = loading.filter(|_| !self.options.is_inset);
    }

    /// Drops what was about another text or case, so that none is ever shown for the wrong one.
    fn forget_the_outdated(&mut self, is_newly_opened: bool) {
        self.sides.resize_with(self.tab.work().sides.len(), Side::default);
        for (index, side) in self.sides.iter_mut().enumerate() {
            if side.checked.as_ref().is_some_and(|spec| !self.tab.is_read() || *spec != self.tab.spec(index)) {
                side.forget_verdict();
            }
        }
        if is_newly_opened {
            (self.ir_cursor, self.dialog, self.turn, self.are_notes_dismissed) = (None, None, None, false);
            self.shows_clangs_ir = false;
            self.unfolded.clear();
            self.classroom.close();
        }
        self.follow_cases();
    }
}

#[derive(Clone)]
pub struct App {
    state: Rc<RefCell<State>>,
    redraw: Rc<Redraw>,
    session: u32,
}

impl PartialEq for App {
    fn eq(&self, other: &Self) -> bool {
        self.session == other.session
    }
}

impl App {
    pub fn new(options: Rc<Options>, redraw: Callback<()>) -> Self {
        static SESSIONS: AtomicU32 = AtomicU32::new(0);
        let theme = if options.embedded { options.theme.clone() } else { storage().get(Shelf::Browser, "theme") };
        let tab = Tab::new((!options.embedded).then(storage));
        let state = State { options, theme, tab, sides: vec![Side::default()], ..State::default() };
        let redraw = Redraw::new(redraw);
        App { state: Rc::new(RefCell::new(state)), redraw, session: SESSIONS.fetch_add(1, Ordering::Relaxed) }
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let state = &mut self.state.borrow_mut();
        let was_busy = state.is_busy();
        let result = change(state);
        if was_busy && state.is_busy() && !state.is_running() {
            self.redraw.eventually()
        } else {
            self.redraw.soon()
        }
        result
    }

    /// Changes the tab, and sets going whatever follows from that.
    pub fn change<R>(&self, change: impl FnOnce(&mut Tab) -> R) -> R {
        let (result, is_revised, files) = self.update(|state| {
            let (revision, opening, origin) = (state.tab.revision(), state.tab.opening(), state.tab.origin().clone());
            let result = change(&mut state.tab);
            let is_revised = state.tab.revision() != revision;
            if is_revised {
                state.forget_the_outdated(state.tab.opening() != opening);
            }
            if *state.tab.origin() != origin && *state.tab.origin() != Origin::Elsewhere {
                state.drafts = storage().drafts();
                host::forget_link();
            }
            let files = state.tab.take_files();
            if !files.is_empty() && state.tab.opening() != opening {
                state.notice = Some(Notice::Done("The browser could not keep your text, so it was saved as a file."));
            }
            (result, is_revised, files)
        });
        files.iter().for_each(|file| host::save_file(&file.name, &file.text));
        self.ask_service();
        if is_revised {
            // The new work may have no need of the part that the old is waiting for.
            host::retry_loading();
            self.wake();
        }
        result
    }

    pub fn act(&self, action: Action) {
        self.change(|tab| tab.act(action));
    }

    /// Changes a side, unless it has been closed since the change was asked for.
    pub fn update_side<R>(&self, index: usize, change: impl FnOnce(&mut Side) -> R) -> Option<R> {
        self.update(|state| state.sides.get_mut(index).map(change))
    }

    pub fn callback<E>(&self, handler: impl Fn(&App, E) + 'static) -> Callback<E> {
        let app = self.clone();
        Callback::from(move |event| handler(&app, event))
    }

    fn spawn(&self, task: impl AsyncFnOnce(App) + 'static) {
        let app = self.clone();
        wasm_bindgen_futures::spawn_local(async move { task(app).await });
    }

    async fn ask<T: DeserializeOwned>(&self, worker: Worker, request: Request) -> Result<T, Failure> {
        self.ask_while(engine::always_wanted(), worker, request).await
    }

    async fn ask_while<T: DeserializeOwned>(
        &self,
        is_wanted: Wanted,
        worker: Worker,
        request: Request,
    ) -> Result<T, Failure> {
        let envelope = Envelope { session: self.session, revision: self.state().text_revision, request };
        engine::call(worker, &envelope, is_wanted).await
    }

    pub fn show(&self, dialog: Dialog) {
        self.update(|state| state.dialog = Some(dialog));
    }

    pub fn notify(&self, notice: Notice) {
        self.update(|state| state.notice = Some(notice.clone()));
        if matches!(notice, Notice::Done(_) | Notice::LinkCopied) {
            self.spawn(async move |app| {
                host::sleep(GOOD_NEWS_MILLISECONDS).await;
                app.update(|state| state.notice.take_if(|shown| *shown == notice));
            });
        }
    }

    pub fn toggle_fold(&self, name: &str) {
        self.update(|state| state.unfolded.remove(name) || state.unfolded.insert(name.to_owned()));
    }

    /// From the system's theme to dark, to light, and round again.
    pub fn next_theme(&self) {
        let theme = match self.state().theme.as_deref() {
            None => Some("dark".to_owned()),
            Some("dark") => Some("light".to_owned()),
            Some(_) => None,
        };
        storage().set(Shelf::Browser, "theme", &theme);
        self.update(|state| state.theme = theme);
    }
}
