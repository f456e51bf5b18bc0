//! Typed calls to the engine's workers.

use std::rc::Rc;

use js_sys::Uint8Array;
use lanestep_wasm::{Envelope, Reading, Request, Task};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

use crate::host;

/// The prover's budget, until the user asks for more.
pub const USUAL_EFFORT: u32 = 1;

/// Slower work has a worker of its own, so that no search delays a step, and no proof a search.
#[derive(Clone, Copy, PartialEq)]
pub enum Worker {
    Stepper,
    Checker,
    Prover,
    /// For proofs that the user asked for. It is never taken to have stalled.
    PatientProver,
}

impl Worker {
    pub fn for_effort(effort: u32) -> Self {
        match effort {
            0 => Worker::Checker,
            USUAL_EFFORT => Worker::Prover,
            _ => Worker::PatientProver,
        }
    }
}

/// Whether a reply is still wanted. Once it is not, the call may be ended with its worker.
pub type Wanted = Rc<dyn Fn() -> bool>;

pub fn always_wanted() -> Wanted {
    Rc::new(|| true)
}

pub enum Failure {
    /// The worker is new, and does not hold what the request builds on. Any request may end so, since a worker is
    /// replaced to give it another part of the engine.
    Forgotten,
    /// The worker died on this request.
    Died(String),
}

/// `T` is the type that the request's documentation names.
pub async fn call<T: DeserializeOwned>(worker: Worker, envelope: &Envelope, is_wanted: Wanted) -> Result<T, Failure> {
    let request = postcard::to_allocvec(envelope).expect("requests are plain data");
    let is_wanted = Closure::<dyn Fn() -> bool>::new(move || is_wanted());
    let reply = host::call_engine(Uint8Array::from(&request[..]), worker as u8, is_wanted.as_ref()).await;
    let reply = reply.map_err(|error| Failure::Died(host::message(&error)))?;
    let bytes = reply.dyn_into::<Uint8Array>().map_err(|_| Failure::Forgotten)?.to_vec();
    let reply: Option<T> = postcard::from_bytes(&bytes).map_err(|error| Failure::Died(error.to_string()))?;
    reply.ok_or(Failure::Forgotten)
}

/// `T` is the type that the task's documentation names.
pub async fn carry_out<T: DeserializeOwned>(task: Task) -> Result<T, String> {
    carry_out_on(Worker::Checker, task, always_wanted()).await
}

pub async fn carry_out_on<T: DeserializeOwned>(worker: Worker, task: Task, is_wanted: Wanted) -> Result<T, String> {
    let envelope = Envelope { session: 0, revision: 0, request: Request::Task(Box::new(task)) };
    loop {
        match call(worker, &envelope, is_wanted.clone()).await {
            Ok(reply) => return Ok(reply),
            Err(Failure::Died(why)) => return Err(format!("The engine stopped: {why}")),
            Err(Failure::Forgotten) if is_wanted() => {}
            Err(Failure::Forgotten) => return Err("The engine gave no answer.".to_owned()),
        }
    }
}

pub async fn read_set(text: &str) -> Result<Reading, String> {
    let failed = |why: String| format!("The exercise set could not be read ({why}). Try reloading the page.");
    let bytes = host::read_set(text).await.map_err(|error| failed(host::message(&error)))?;
    postcard::from_bytes(&Uint8Array::from(bytes).to_vec()).map_err(|error| failed(error.to_string()))
}
