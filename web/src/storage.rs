//! What the browser keeps between visits. Storage may be full or turned off, so a write says whether it worked.

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::host::window;

/// Every key carries the version of what is stored under it.
const PREFIX: &str = "lanestep.v1.";

#[derive(Clone, Copy)]
pub enum Shelf {
    /// Shared by every tab, and kept until the browser clears it.
    Browser,
    /// Kept over a reload of this tab.
    Tab,
}

impl Shelf {
    fn storage(self) -> Option<Storage> {
        match self {
            Shelf::Browser => window().local_storage(),
            Shelf::Tab => window().session_storage(),
        }
        .ok()?
    }

    pub fn get<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        serde_json::from_slice(self.storage()?.get_item(&format!("{PREFIX}{key}")).ok()??.as_bytes()).ok()
    }

    pub fn set(self, key: &str, value: &impl Serialize) -> bool {
        let json = serde_json::to_string(value).expect("stored values are plain data");
        self.storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), &json).is_ok())
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.storage() {
            storage.remove_item(&format!("{PREFIX}{key}")).ok();
        }
    }

    /// What follows `start` in each key that has it.
    pub fn keys_after(self, start: &str) -> Vec<String> {
        let Some(storage) = self.storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.strip_prefix(start)?.to_owned())).collect()
    }
}
