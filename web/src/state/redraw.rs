//! Decides when the page is drawn. A job changes the state several times, and only its start and end are worth a frame.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use crate::host;

/// How long a change waits for the job that made it to end.
const PATIENCE_MILLISECONDS: u32 = 80;

#[derive(Default)]
pub struct Redraw {
    draw: Callback<()>,
    is_owed: Cell<bool>,
}

impl Redraw {
    pub fn new(draw: Callback<()>) -> Rc<Self> {
        Rc::new(Redraw { draw, ..Redraw::default() })
    }

    /// Draws after the tasks that are ready, so that the engine has its request first and works meanwhile.
    pub fn soon(self: &Rc<Self>) {
        self.is_owed.set(true);
        let redraw = self.clone();
        spawn_local(async move { redraw.pay() });
    }

    pub fn eventually(self: &Rc<Self>) {
        if !self.is_owed.replace(true) {
            let redraw = self.clone();
            spawn_local(async move {
                host::sleep(PATIENCE_MILLISECONDS).await;
                redraw.pay();
            });
        }
    }

    fn pay(&self) {
        if self.is_owed.take() {
            self.draw.emit(());
        }
    }
}
