//! What the worker remembers for one app: its document, the cases being stepped and the searches under way.

use std::collections::BTreeMap;
use std::sync::Arc;

use lanestep_core::{Case, CaseSpec, Debugger, Document, Progress, Search};
use lanestep_wasm::{Loaded, Moved, Request, Searched, Started, with_effort};
use lanestep_work::Order;
use serde::Serialize;

/// How long a run or a search goes on before the page hears of it.
const SLICE_MILLISECONDS: f64 = 40.0;

pub struct Session {
    pub revision: u32,
    pub text: Arc<str>,
    document: Document,
    cases: Vec<(CaseSpec, Case)>,
    debuggers: BTreeMap<usize, Debugger>,
    searches: BTreeMap<usize, Search>,
}

impl Session {
    pub fn new(revision: u32, text: &Arc<str>) -> Self {
        let (text, document) = (text.clone(), Document::new(text));
        Session { revision, text, document, cases: Vec::new(), debuggers: BTreeMap::new(), searches: BTreeMap::new() }
    }

    /// `None` where the request builds on something that this session does not hold.
    pub fn answer(&mut self, request: Request) -> Option<Vec<u8>> {
        Some(match request {
            Request::Open(_) => reply(self.document.outline()),
            Request::Task(_) => return None,
            Request::Load(order) => reply(self.load(&order)),
            Request::Drive { side, command } => {
                let debugger = self.debuggers.get_mut(&side)?;
                let done = command.is_some_and(|command| debugger.apply(&command) == Progress::Done)
                    || for_one_slice(|| debugger.resume() == Progress::Done);
                let progress = if done { Progress::Done } else { Progress::Unfinished };
                reply(Moved { progress, snapshot: debugger.snapshot() })
            }
            Request::Search { slot, spec, options } => {
                self.searches.insert(slot, self.document.case(&spec).search(&options));
                self.answer(Request::SearchOn { slot })?
            }
            Request::SearchOn { slot } => {
                let search = self.searches.get_mut(&slot)?;
                let finished = for_one_slice(|| search.advance(1));
                reply(Searched { finished, report: search.report() })
            }
            Request::Prove { spec, effort } => reply(self.document.case(&spec).prove(&with_effort(effort))),
        })
    }

    fn load(&mut self, order: &Order) -> Loaded {
        let case = |(spec, _): &(CaseSpec, _)| {
            let known = self.cases.iter().find(|(known, _)| known == spec);
            known.map_or_else(|| self.document.case(spec), |(_, case)| case.clone())
        };
        let cases: Vec<Case> = order.sides.iter().map(case).collect();
        let (starts, states) = order.start(&cases);
        self.debuggers.clear();
        let mut sides = Vec::new();
        for (side, (case, state)) in cases.iter().zip(states).enumerate() {
            let run = state.and_then(|state| {
                let debugger = case.debug(&state)?;
                let started = Started { view: case.describe(&state), snapshot: debugger.snapshot(), state };
                self.debuggers.insert(side, debugger);
                Ok(started)
            });
            sides.push((case.asm(), run));
        }
        self.cases = order.sides.iter().map(|(spec, _)| spec.clone()).zip(cases).collect();
        Loaded { starts, sides }
    }
}

/// Repeats `work` until it says that it is done, or the slice is over. Says which.
fn for_one_slice(mut work: impl FnMut() -> bool) -> bool {
    let deadline = js_sys::Date::now() + SLICE_MILLISECONDS;
    while !work() {
        if js_sys::Date::now() >= deadline {
            return false;
        }
    }
    true
}

fn reply(value: impl Serialize) -> Vec<u8> {
    encode(Some(value))
}

/// The reply that asks the page to send its document and case again.
pub fn forgotten() -> Vec<u8> {
    encode(None::<()>)
}

fn encode(value: Option<impl Serialize>) -> Vec<u8> {
    postcard::to_allocvec(&value).expect("replies are plain data")
}
