//! Typed calls to the engine's workers.

use js_sys::Uint8Array;
use lanestep_wasm::{Envelope, Reading, Request, Task};
use serde::de::DeserializeOwned;

use crate::host;

#[derive(Clone, Copy, PartialEq)]
pub enum Worker {
    Stepper,
    Checker,
}

pub enum Failure {
    /// The worker is new, and does not hold what the request builds on.
    Forgotten,
    /// The worker died on this request.
    Died(String),
}

/// `T` is the type that the request's documentation names.
pub async fn call<T: DeserializeOwned>(worker: Worker, envelope: &Envelope) -> Result<T, Failure> {
    let request = postcard::to_allocvec(envelope).expect("requests are plain data");
    let reply = host::call_engine(Uint8Array::from(&request[..]), worker == Worker::Checker).await;
    let bytes = Uint8Array::from(reply.map_err(|error| Failure::Died(host::message(&error)))?).to_vec();
    let reply: Option<T> = postcard::from_bytes(&bytes).map_err(|error| Failure::Died(error.to_string()))?;
    reply.ok_or(Failure::Forgotten)
}

/// `T` is the type that the task's documentation names.
pub async fn carry_out<T: DeserializeOwned>(task: Task) -> Result<T, String> {
    let envelope = Envelope { session: 0, revision: 0, request: Request::Task(Box::new(task)) };
    call(Worker::Checker, &envelope).await.map_err(|failure| match failure {
        Failure::Died(why) => format!("The engine stopped: {why}"),
        Failure::Forgotten => "The engine gave no answer.".to_owned(),
    })
}

pub async fn read_set(text: &str) -> Result<Reading, String> {
    let failed = |why: String| format!("The exercise set could not be read ({why}). Try reloading the page.");
    let bytes = host::read_set(text).await.map_err(|error| failed(host::message(&error)))?;
    postcard::from_bytes(&Uint8Array::from(bytes).to_vec()).map_err(|error| failed(error.to_string()))
}
