//! What the exercise and patch views share: tasks for the engine, and a debugger set into the view.

use std::rc::Rc;

use lanestep_wasm::{Envelope, Request, Task};
use serde::de::DeserializeOwned;
use yew::prelude::*;

use crate::engine::{self, Failure, Worker};
use crate::project::Project;
use crate::{Root, link};

/// `T` is the type that the task's documentation names.
pub async fn carry_out<T: DeserializeOwned>(task: Task) -> Result<T, String> {
    let envelope = Envelope { session: 0, revision: 0, request: Request::Task(Box::new(task)) };
    engine::call(Worker::Checker, &envelope).await.map_err(|failure| match failure {
        Failure::Died(why) => format!("The engine stopped: {why}"),
        Failure::Forgotten => "The engine gave no answer.".to_owned(),
    })
}

/// An embed of its own, so that stepping in it leaves the page's text alone.
pub fn debugger(project: &Project, side_names: &[&str]) -> Html {
    let link = link::encode(project);
    let options = serde_json::json!({ "embedded": true, "readonly": true, "link": link, "side_names": side_names });
    let options = Rc::new(serde_json::from_value(options).expect("these are an embed's options"));
    html! { <div class="inset" role="group" aria-label="Debugger"><Root key={link} {options} /></div> }
}
