//! The playground's model, driven as a page drives it, with the real engine and a stand-in for the browser.

mod c_text;
mod faults;
mod progress;
mod random;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::{Case, Document, Message, StartState, TargetChoice, TargetOption};
use lanestep_work::{Action, Entry, Field, Reply, Shelf, Storage, Store, Tab};

/// What the tabs of one browser share.
#[derive(Default)]
struct Browser {
    stored: RefCell<BTreeMap<String, String>>,
    clock: Cell<u32>,
    is_full: Cell<bool>,
}

/// One tab's view of it, which outlives a reload.
struct Window {
    browser: Rc<Browser>,
    stored: RefCell<BTreeMap<String, String>>,
}

impl Window {
    fn shelf(&self, shelf: Shelf) -> &RefCell<BTreeMap<String, String>> {
        if shelf == Shelf::Tab { &self.stored } else { &self.browser.stored }
    }
}

impl Store for Window {
    fn get(&self, shelf: Shelf, key: &str) -> Option<String> {
        self.shelf(shelf).borrow().get(key).cloned()
    }

    fn set(&self, shelf: Shelf, key: &str, value: &str) -> bool {
        let has_room = shelf == Shelf::Tab || !self.browser.is_full.get();
        self.shelf(shelf).borrow_mut().extend(has_room.then(|| (key.to_owned(), value.to_owned())));
        has_room
    }

    fn remove(&self, shelf: Shelf, key: &str) {
        self.shelf(shelf).borrow_mut().remove(key);
    }

    fn keys(&self, shelf: Shelf) -> Vec<String> {
        self.shelf(shelf).borrow().keys().cloned().collect()
    }

    fn now(&self) -> f64 {
        self.browser.clock.update(|now| now + 1);
        self.browser.clock.get().into()
    }

    fn fresh_name(&self) -> String {
        self.now().to_string()
    }
}

fn window(browser: &Rc<Browser>) -> Storage {
    Storage(Rc::new(Window { browser: browser.clone(), stored: RefCell::default() }))
}

/// The page as it is after a load or a reload.
fn visit(storage: &Storage) -> Tab {
    let mut tab = Tab::new(Some(storage.clone()));
    tab.reopen();
    tab
}

/// What the engine makes of the present order.
fn run(tab: &Tab) -> (Reply, Vec<Result<StartState, Message>>) {
    let (document, order) = (Document::new(&tab.work().text), tab.order());
    let cases: Vec<Case> = order.sides.iter().map(|(spec, _)| document.case(spec)).collect();
    let (starts, states) = order.start(&cases);
    let asm = cases.iter().map(Case::asm).map(|asm| (asm.text.into(), asm.source)).collect();
    (Reply::Loaded { revision: tab.revision(), asm, starts }, states)
}

/// The engine's answer to what the tab needs next.
fn answer(tab: &Tab) -> Option<Reply> {
    let text = tab.work().text.clone();
    match (tab.is_read(), tab.is_loaded()) {
        (false, _) => Some(Reply::Read { outline: Document::new(&text).outline().into(), text }),
        (true, false) => Some(run(tab).0),
        (true, true) => None,
    }
}

fn settle(tab: &mut Tab) {
    while let Some(reply) = answer(tab) {
        assert!(tab.take(reply));
    }
}

fn target(name: &str) -> TargetChoice {
    TargetOption::named(name).unwrap().choice
}

fn argument(name: &str, text: &str) -> Action {
    Action::Enter(Entry { field: Field::Argument(name.to_owned()), text: text.to_owned() })
}

/// A test with a RUN line, and a function of each name.
fn module(names: &[&str]) -> Arc<str> {
    let function = |name: &&str| format!("define i32 @{name}(i32 %x) {{\n  %y = add i32 %x, 1\n  ret i32 %y\n}}\n");
    format!("; RUN: llc -mtriple=armv7a < %s\n{}", names.iter().map(function).collect::<String>()).into()
}
