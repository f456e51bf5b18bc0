//! Asks the engine what the page asks on a visit to an example. The build keeps the code that this runs in the engine's
//! first part, and the site does not hold this module.

use std::rc::Rc;

use lanestep_core::view::{Outline, Status};
use lanestep_core::{AsmSource, CaseSpec, Command, Progress};
use lanestep_wasm::{Envelope, Moved, Request, Searched, with_effort};
use lanestep_work::{Example, Origin, Reply, Tab};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

const MOST_STEPS: usize = 100;

#[wasm_bindgen]
extern "C" {
    pub type Engine;

    #[wasm_bindgen(method)]
    fn call(this: &Engine, envelope: &[u8]) -> Vec<u8>;
}

impl Engine {
    /// `None` if it has forgotten. `T` is the type that the request's documentation names, or `()`.
    fn ask<T: DeserializeOwned>(&self, request: Request) -> Option<T> {
        let envelope = postcard::to_allocvec(&Envelope { session: 0, revision: 1, request }).expect("it is plain data");
        postcard::from_bytes(&self.call(&envelope)).expect("the reply has its documented type")
    }

    fn step_through(&self) {
        let drive = |command| self.ask::<Moved>(Request::Drive { side: 0, command });
        for _ in 0..MOST_STEPS {
            if drive(Some(Command::Step)).is_none_or(|moved| moved.snapshot.status != Status::Paused) {
                break;
            }
        }
        for command in [Command::Back, Command::Seek(0), Command::Run, Command::Seek(1)] {
            let mut command = Some(command);
            while drive(command.take()).is_some_and(|moved| moved.progress == Progress::Unfinished) {}
        }
    }

    fn judge(&self, slot: usize, spec: CaseSpec) {
        let mut request = Request::Search { slot, spec: spec.clone(), options: with_effort(0) };
        while self.ask::<Searched>(request).is_some_and(|searched| !searched.finished) {
            request = Request::SearchOn { slot };
        }
        self.ask::<()>(Request::Prove { spec, effort: 1 });
    }
}

/// Opens an example of `examples.json`, steps through it, and tests and proves each of its cases.
#[wasm_bindgen]
pub fn visit(engine: &Engine, example: JsValue) -> Result<(), JsError> {
    let example: Example = serde_wasm_bindgen::from_value(example)?;
    let mut tab = Tab::new(None);
    tab.open(example.work(), Origin::Example(example.id));
    let text = tab.work().text.clone();
    // A new worker is asked about a text before it is told of it, and may be told more than once.
    engine.ask::<()>(Request::Search { slot: 0, spec: tab.spec(0), options: with_effort(0) });
    engine.ask::<()>(Request::Open(text.clone()));
    let outline: Rc<Outline> = engine.ask(Request::Open(text.clone())).ok_or_else(|| JsError::new("no outline"))?;
    tab.take(Reply::Read { text, outline: outline.clone() });
    engine.ask::<()>(Request::Load(Box::new(tab.order())));
    engine.step_through();
    engine.judge(0, tab.spec(0));
    for function in &outline.functions {
        for target in &outline.targets {
            engine.judge(1, CaseSpec::new(&function.name, target.choice.clone(), AsmSource::Auto));
        }
    }
    // The grid of verdicts may get ahead of the chosen case.
    engine.judge(0, tab.spec(0));
    Ok(())
}

fn main() {}
