//! The CodeMirror editor as a component.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::host::{self, to_js};

/// Something drawn on a line. The style sheet knows each `kind`.
#[derive(Clone, Default, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub line: u32,
    pub kind: &'static str,
    /// A character in the gutter.
    pub sign: &'static str,
    /// Text after the end of the line.
    pub note: String,
    /// Shown on hovering over the line's first word.
    pub hint: String,
}

impl Mark {
    pub fn new(line: u32, kind: &'static str, sign: &'static str) -> Self {
        Mark { line, kind, sign, ..Mark::default() }
    }

    pub fn note(line: u32, kind: &'static str, note: String) -> Self {
        Mark { line, kind, note, ..Mark::default() }
    }
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Problem {
    pub line: u32,
    /// 0 for the whole line.
    pub column: u32,
    pub severity: &'static str,
    pub message: String,
}

pub enum EditorEvent {
    Edited(Arc<str>),
    /// An edit that left nothing of the old text.
    Replaced(Arc<str>),
    Cursor(u32),
    Gutter(u32),
}

impl EditorEvent {
    fn new(kind: &str, value: &JsValue) -> Option<Self> {
        Some(match kind {
            "Edited" => EditorEvent::Edited(value.as_string()?.into()),
            "Replaced" => EditorEvent::Replaced(value.as_string()?.into()),
            "Cursor" => EditorEvent::Cursor(value.as_f64()? as u32),
            "Gutter" => EditorEvent::Gutter(value.as_f64()? as u32),
            _ => return None,
        })
    }
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EditorOptions {
    pub label: &'static str,
    pub language: &'static str,
    pub placeholder: &'static str,
    pub read_only: bool,
}

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    pub options: EditorOptions,
    pub text: Arc<str>,
    pub on_event: Callback<EditorEvent>,
    /// Marks that change with the text or the case.
    #[prop_or_default]
    pub lasting: Rc<Vec<Mark>>,
    /// Marks that change with each step.
    #[prop_or_default]
    pub passing: Vec<Mark>,
    #[prop_or_default]
    pub problems: Vec<Problem>,
    /// The line to keep in view.
    #[prop_or_default]
    pub reveal: Option<u32>,
}

/// Must live as long as the editor that calls it.
type Reporter = host::EditorListener;

pub struct Editor {
    parent: NodeRef,
    mounted: Option<(host::Editor, Reporter)>,
    outlet: Rc<RefCell<Outlet>>,
}

/// Events go straight to the app, not through Yew's queue, so that an edit is in the state before the key or the
/// click that made the editor report it.
#[derive(Default)]
struct Outlet {
    on_event: Callback<EditorEvent>,
    /// The last text that the editor reported. It may be megabytes, so it is not sent back.
    typed: Option<Arc<str>>,
}

impl Editor {
    fn show(&mut self, props: &EditorProps, old: Option<&EditorProps>) {
        let Some((editor, _)) = &self.mounted else { return };
        self.outlet.borrow_mut().on_event = props.on_event.clone();
        if old.is_some_and(|old| old.options != props.options) {
            editor.configure(to_js(&props.options));
        }
        // A new text drops what was drawn on the old one.
        let same_text = old.filter(|old| Arc::ptr_eq(&old.text, &props.text));
        let typed = self.outlet.borrow_mut().typed.take();
        let is_news = typed.map_or(same_text.is_none(), |typed| !Arc::ptr_eq(&typed, &props.text));
        editor.show(
            is_news.then_some(&props.text),
            to_js(&same_text.is_none_or(|old| old.lasting != props.lasting).then_some(&props.lasting)),
            to_js(&same_text.is_none_or(|old| old.passing != props.passing).then_some(&props.passing)),
            to_js(&same_text.is_none_or(|old| old.problems != props.problems).then_some(&props.problems)),
        );
        if let Some(line) = props.reveal.filter(|_| is_news || old.is_none_or(|old| old.reveal != props.reveal)) {
            editor.reveal(line);
        }
    }
}

impl Component for Editor {
    type Message = ();
    type Properties = EditorProps;

    fn create(_: &Context<Self>) -> Self {
        Editor { parent: NodeRef::default(), mounted: None, outlet: Rc::default() }
    }

    fn changed(&mut self, context: &Context<Self>, old: &EditorProps) -> bool {
        self.show(context.props(), Some(old));
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={self.parent.clone()} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Some(parent) = self.parent.cast().filter(|_| self.mounted.is_none()) else { return };
        let outlet = self.outlet.clone();
        let report = Closure::new(move |kind: String, value| {
            let Some(event) = EditorEvent::new(&kind, &value) else { return };
            if let EditorEvent::Edited(text) | EditorEvent::Replaced(text) = &event {
                outlet.borrow_mut().typed = Some(text.clone());
            }
            let on_event = outlet.borrow().on_event.clone();
            on_event.emit(event);
        });
        self.mounted = Some((host::Editor::new(&parent, to_js(&context.props().options), &report), report));
        self.show(context.props(), None);
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some((editor, _)) = &self.mounted {
            editor.destroy();
        }
    }
}
