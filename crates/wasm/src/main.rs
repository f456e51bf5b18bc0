//! The engine's wasm module, which answers the page's requests inside a worker.

mod api;
mod session;

use std::collections::BTreeMap;

use lanestep_wasm::{Envelope, Request};
use session::Session;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    sessions: BTreeMap<u32, Session>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers an [`Envelope`].
    pub fn call(&mut self, envelope: &[u8]) -> Result<Vec<u8>, JsError> {
        let Envelope { session, revision, request } =
            postcard::from_bytes(envelope).map_err(|error| JsError::new(&error.to_string()))?;
        if let Request::Task(task) = request {
            return task.carry_out().map_err(|error| JsError::new(&error.to_string()));
        }
        // Two searches may each find a new worker empty, and must not go on wiping out each other's start.
        if let Request::Open(text) = &request
            && !self.sessions.get(&session).is_some_and(|known| known.revision == revision && known.text == *text)
        {
            self.sessions.insert(session, Session::new(revision, text));
        }
        let current = self.sessions.get_mut(&session).filter(|session| session.revision == revision);
        Ok(current.and_then(|session| session.answer(request)).unwrap_or_else(session::forgotten))
    }
}

fn main() {
    // A panic would otherwise reach the page as a bare "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
