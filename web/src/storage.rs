//! The browser's storage and clock.

use std::rc::Rc;

use lanestep_work::{Shelf, Storage, Store};

use crate::host::window;

pub fn storage() -> Storage {
    Storage(Rc::new(Browser))
}

struct Browser;

/// `None` where storage is turned off.
fn area(shelf: Shelf) -> Option<web_sys::Storage> {
    match shelf {
        Shelf::Browser => window().local_storage(),
        Shelf::Tab => window().session_storage(),
    }
    .ok()?
}

impl Store for Browser {
    fn get(&self, shelf: Shelf, key: &str) -> Option<String> {
        area(shelf)?.get_item(key).ok()?
    }

    fn set(&self, shelf: Shelf, key: &str, value: &str) -> bool {
        area(shelf).is_some_and(|area| area.set_item(key, value).is_ok())
    }

    fn remove(&self, shelf: Shelf, key: &str) {
        if let Some(area) = area(shelf) {
            area.remove_item(key).ok();
        }
    }

    fn keys(&self, shelf: Shelf) -> Vec<String> {
        let Some(area) = area(shelf) else { return Vec::new() };
        (0..area.length().unwrap_or(0)).filter_map(|index| area.key(index).ok()?).collect()
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn fresh_name(&self) -> String {
        format!("{:x}", js_sys::Math::random().to_bits())
    }
}
