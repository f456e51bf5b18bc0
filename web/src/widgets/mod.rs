//! Controls that know nothing of lanestep.

mod controls;
mod dialog;
mod editor;
mod handle;

pub use controls::{Icon, Item, Select, TextField, button, icon_button, pane, with_code};
pub use dialog::Modal;
pub use editor::{Editor, EditorEvent, EditorOptions, Mark, Problem};
pub use handle::Handle;
