//! The browser, as `web/ts/host.ts` offers it.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

/// Takes the kind of an event, and its text or line.
pub type EditorListener = Closure<dyn Fn(String, JsValue)>;

#[wasm_bindgen(module = "lanestep-host")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, options: JsValue, report: &EditorListener) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, text: Option<&str>, lasting: JsValue, passing: JsValue, problems: JsValue);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    pub fn configure(this: &Editor, options: JsValue);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    pub type Fitter;

    #[wasm_bindgen(constructor)]
    pub fn new(side: &Element, report_room: &Closure<dyn Fn(u32)>) -> Fitter;
    #[wasm_bindgen(method)]
    pub fn fit(this: &Fitter, follows: bool);
    #[wasm_bindgen(method, js_name = destroy)]
    pub fn stop(this: &Fitter);

    #[wasm_bindgen(catch, js_name = readSet)]
    pub async fn read_set(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = callEngine)]
    pub async fn call_engine(request: js_sys::Uint8Array, worker: u8, is_wanted: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = retryLoading)]
    pub fn retry_loading();
    #[wasm_bindgen(js_name = fromJson)]
    fn from_json(json: &str) -> JsValue;
    #[wasm_bindgen(catch, js_name = request)]
    async fn send_request(url: &str, json: Option<String>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = copyText)]
    pub async fn copy_text(text: &str) -> Result<(), JsValue>;
    pub async fn sleep(milliseconds: u32);
    #[wasm_bindgen(js_name = assetUrl)]
    pub fn asset_url(name: &str) -> String;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = listen)]
    fn add_listener(event: &str, handler: JsValue);
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();
    #[wasm_bindgen(js_name = isTyping)]
    pub fn is_typing(event: &Event) -> bool;
    #[wasm_bindgen(js_name = commitTyping)]
    pub fn commit_typing();
    pub fn rove(event: &Event);
    #[wasm_bindgen(js_name = bringIntoView)]
    pub fn bring_into_view(element: &Element);
}

pub fn window() -> web_sys::Window {
    web_sys::window().expect("the app runs in a window")
}

/// Handles an event of the window for as long as the page lives.
pub fn listen(event: &str, handler: impl Fn(Event) + 'static) {
    add_listener(event, Closure::<dyn Fn(Event)>::new(handler).into_js_value());
}

/// A GET, or a POST of `json`: the reply's status and body, or why none came.
pub async fn request(url: &str, json: Option<String>) -> Result<(u16, String), String> {
    let reply = send_request(url, json).await.map_err(|error| message(&error))?;
    let reply: js_sys::Array = reply.unchecked_into();
    Ok((reply.get(0).as_f64().unwrap_or_default() as u16, reply.get(1).as_string().unwrap_or_default()))
}

pub fn message(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| "unknown error".to_owned(), |error| error.message().into())
}

pub fn to_js<T: Serialize + ?Sized>(value: &T) -> JsValue {
    from_json(&serde_json::to_string(value).expect("it is plain data"))
}
