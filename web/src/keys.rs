//! The debugger's keys. One table both handles them and lists them.

use lanestep_core::Command;
use web_sys::KeyboardEvent;

use crate::host;
use crate::state::{App, Dialog};

pub struct Binding {
    /// A single character works outside the editors and fields; any other key works everywhere.
    pub keys: &'static [&'static str],
    pub meaning: &'static str,
    action: fn(&App),
}

const fn bind(keys: &'static [&'static str], meaning: &'static str, action: fn(&App)) -> Binding {
    Binding { keys, meaning, action }
}

pub const BINDINGS: [Binding; 14] = [
    bind(&["s", "F11"], "Step one instruction", |app| app.drive(Command::Step)),
    bind(&["n", "F10"], "Step over a call", |app| app.drive(Command::StepOver)),
    bind(&["b", "Shift+F11"], "Take back one instruction", |app| app.drive(Command::Back)),
    bind(&["c", "F8"], "Run to a breakpoint or the end", |app| app.drive(Command::Run)),
    bind(&["C", "Shift+F8"], "Run backwards to a breakpoint or the start", |app| app.drive(Command::RunBack)),
    bind(&["u", "Ctrl+F10"], "Run to the cursor's line of asm", App::run_to_cursor),
    bind(&["p", "F9"], "Set or clear a breakpoint on the cursor's line", App::toggle_breakpoint_at_cursor),
    bind(&["Escape"], "Stop a run or a search", App::stop),
    bind(&["r"], "Reset to the start", |app| app.drive(Command::Seek(0))),
    bind(&["i"], "Step the IR", |app| app.step_ir(1)),
    bind(&["I"], "Take back one IR instruction", |app| app.step_ir(-1)),
    bind(&["]"], "Follow the next lane", |app| app.shift_lane(1)),
    bind(&["["], "Follow the previous lane", |app| app.shift_lane(-1)),
    bind(&["?"], "List these keys", |app| app.show(Dialog::Keys)),
];

pub fn handle(app: &App, event: &KeyboardEvent) {
    let key = event.key();
    let is_character = key.chars().count() == 1;
    if event.meta_key() || event.default_prevented() || is_character && host::is_typing(event) {
        return;
    }
    // Some layouts type `[` with AltGr, which Windows reports as Ctrl and Alt together.
    let control = if event.ctrl_key() && !event.alt_key() { "Ctrl+" } else { "" };
    let shift = if event.shift_key() && !is_character { "Shift+" } else { "" };
    let pressed = format!("{control}{shift}{key}");
    if let Some(binding) = BINDINGS.iter().find(|binding| binding.keys.contains(&pressed.as_str())) {
        // Escape must go on to close a dialog.
        if key != "Escape" {
            event.prevent_default();
        }
        host::commit_typing();
        (binding.action)(app);
    }
}
