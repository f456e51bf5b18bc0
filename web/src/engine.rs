//! Typed calls to the engine's workers.

use js_sys::Uint8Array;
use lanestep_wasm::Envelope;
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
