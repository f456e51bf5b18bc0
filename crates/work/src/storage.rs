//! What the browser keeps between visits. Storage may be full or turned off, so a write says whether it worked.

use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Every key carries the version of what is stored under it.
const PREFIX: &str = "lanestep.v1.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    /// Shared by every tab, and kept until the browser clears it.
    Browser,
    /// Kept over a reload of this tab.
    Tab,
}

/// The browser, or a test's stand-in for it.
pub trait Store {
    fn get(&self, shelf: Shelf, key: &str) -> Option<String>;
    fn set(&self, shelf: Shelf, key: &str, value: &str) -> bool;
    fn remove(&self, shelf: Shelf, key: &str);
    fn keys(&self, shelf: Shelf) -> Vec<String>;
    /// Milliseconds since 1970.
    fn now(&self) -> f64;
    /// A name that no other tab will make.
    fn fresh_name(&self) -> String;
}

/// A store of JSON values.
#[derive(Clone)]
pub struct Storage(pub Rc<dyn Store>);

impl Storage {
    pub fn get<T: DeserializeOwned>(&self, shelf: Shelf, key: &str) -> Option<T> {
        serde_json::from_slice(self.0.get(shelf, &format!("{PREFIX}{key}"))?.as_bytes()).ok()
    }

    pub fn set(&self, shelf: Shelf, key: &str, value: &impl Serialize) -> bool {
        let json = serde_json::to_string(value).expect("stored values are plain data");
        self.0.set(shelf, &format!("{PREFIX}{key}"), &json)
    }

    pub(crate) fn remove(&self, shelf: Shelf, key: &str) {
        self.0.remove(shelf, &format!("{PREFIX}{key}"));
    }

    /// What follows `start` in each key that has it.
    pub(crate) fn keys_after(&self, shelf: Shelf, start: &str) -> Vec<String> {
        let rest = |key: &String| Some(key.strip_prefix(PREFIX)?.strip_prefix(start)?.to_owned());
        self.0.keys(shelf).iter().filter_map(rest).collect()
    }
}
