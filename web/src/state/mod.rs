//! All that the app knows, and the handle through which views and tasks change it.

mod checking;
mod choosing;
mod driving;
mod jobs;
mod opening;
mod redraw;
mod sharing;
mod side;

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use lanestep_core::view::{FunctionOutline, Notation, Outline};
use lanestep_core::{StartState, Verdict};
use lanestep_wasm::{Envelope, Recipe, Request};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use yew::Callback;

use crate::drafts::Draft;
use crate::engine::{self, Failure, Worker};
use crate::gallery::Example;
use crate::host;
use crate::service::Service;
use crate::storage::Shelf;
use redraw::Redraw;
pub use side::{Check, Side};

/// How long a notice stays that needs no answer.
const GOOD_NEWS_MILLISECONDS: u32 = 12_000;

/// How the app was mounted: as the whole page, or as an embed with these settings.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Options {
    pub embedded: bool,
    pub panes: Option<Vec<String>>,
    pub readonly: bool,
    /// What to call the sides, in place of their targets.
    pub side_names: Vec<String>,
    theme: Option<String>,
    text: Arc<str>,
    link: Option<String>,
    asm: Option<Arc<str>>,
    function: Option<String>,
    target: Option<String>,
    args: Vec<String>,
    step: Option<u32>,
}

/// Where the open text came from.
#[derive(Clone, Default, PartialEq)]
pub enum Origin {
    /// A link, a file, or text that the browser would not store.
    #[default]
    Elsewhere,
    Example(String),
    Draft(Draft),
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
    NotSaved,
    NewRelease,
}

#[derive(Default)]
pub struct State {
    pub options: Rc<Options>,
    pub gallery: Vec<Example>,
    pub drafts: Vec<Draft>,
    pub origin: Origin,
    pub service: Option<Service>,

    pub text: Arc<str>,
    pub outline: Rc<Outline>,
    pub function: Option<String>,
    /// Never empty.
    pub sides: Vec<Side>,
    /// The lane that the views follow.
    pub lane: u32,
    /// The verdicts so far, a row of targets for each function, each with its reason.
    pub grid: Vec<(Verdict, String)>,
    /// Why a field of the input was refused, by the field's name.
    pub input_errors: BTreeMap<String, String>,

    pub theme: Option<String>,
    pub notation: Notation,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub ir_cursor: Option<u32>,
    /// The registers and memory regions that the user has opened out.
    pub unfolded: BTreeSet<String>,

    /// The text that `outline` describes, and that the workers know as `revision`.
    read_text: Option<Arc<str>>,
    revision: u32,
    /// Whether the browser refused to store the last edit.
    is_unsaved: bool,
    /// The start state, once it is no longer the default one.
    start: Option<StartState>,
    /// The flags of the target that was shown before a paste, for a text that names none.
    kept_flags: Option<String>,
    /// What an example or an embed asks of the first start state.
    first_recipe: Option<Recipe>,
    jobs: jobs::Queue,
}

impl State {
    pub fn function_outline(&self) -> Option<&FunctionOutline> {
        self.outline.functions.iter().find(|function| Some(&function.name) == self.function.as_ref())
    }

    pub fn example(&self) -> Option<&Example> {
        self.gallery.iter().find(|example| matches!(&self.origin, Origin::Example(id) if *id == example.id))
    }

    /// Whether there are enough cases for a grid of verdicts.
    pub fn has_grid(&self) -> bool {
        !self.options.embedded && self.outline.functions.len() * self.outline.targets.len() > 1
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
        let theme = if options.embedded { options.theme.clone() } else { Shelf::Browser.get("theme").flatten() };
        let state = State { options, theme, sides: vec![Side::default()], ..State::default() };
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

    /// Changes a side, unless it has been closed since the change was asked for.
    fn update_side<R>(&self, index: usize, change: impl FnOnce(&mut Side) -> R) -> Option<R> {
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
        let envelope = Envelope { session: self.session, revision: self.state().revision, request };
        engine::call(worker, &envelope).await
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
        Shelf::Browser.set("theme", &theme);
        self.update(|state| state.theme = theme);
    }
}
