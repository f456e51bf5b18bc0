//! The playground: a Yew app that draws what the engine, in a worker, describes.
//!
//! The user's work is the `lanestep-work` crate's. `state` joins that to the engine and the browser, and `views` are
//! functions from the state to HTML.

mod engine;
mod host;
mod keys;
mod service;
mod state;
mod storage;
mod views;
mod widgets;

use std::rc::Rc;

use state::{App, Options};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

/// Shows the app in `element`. `web/ts/app.ts` describes the options, which are JSON.
#[wasm_bindgen]
pub fn mount(element: web_sys::Element, options: &str) -> Result<(), JsError> {
    let options = Rc::new(serde_json::from_slice(options.as_bytes())?);
    yew::Renderer::<Root>::with_root_and_props(element, RootProps { options }).render();
    Ok(())
}

#[derive(PartialEq, Properties)]
struct RootProps {
    options: Rc<Options>,
}

struct Root(App);

impl Component for Root {
    type Message = ();
    type Properties = RootProps;

    fn create(context: &Context<Self>) -> Self {
        let app = App::new(context.props().options.clone(), context.link().callback(|()| ()));
        app.open_at_start();
        Root(app)
    }

    fn view(&self, _: &Context<Self>) -> Html {
        views::app(&self.0, &self.0.state())
    }
}

fn main() {}
