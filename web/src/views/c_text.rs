//! The text's pane while the user's text is C: the way to IR for it, and the choice between the two.

use lanestep_core::clang::Language;
use lanestep_work::{Tab, Tool};
use yew::prelude::*;

use super::Stage;
use crate::host;
use crate::service::clang_job;
use crate::state::{Dialog, State};
use crate::widgets::{Problem, button};

/// Whether the pane shows C, and not IR.
pub fn is_shown(state: &State) -> bool {
    state.tab.tool() == Tool::Clang && !(state.shows_clangs_ir && state.work().c_text.is_some())
}

pub fn title(state: &State) -> String {
    Language::of(state.work().typed_text()).unwrap_or(Language::C).to_string()
}

/// From the C to clang's IR, or back.
pub fn switch(Stage { app, state, .. }: Stage) -> Option<Html> {
    let shows_c = is_shown(state);
    let onclick = app.callback(move |app, _| app.update(|state| state.shows_clangs_ir = shows_c));
    state
        .work()
        .c_text
        .as_ref()
        .map(|_| button(if shows_c { "Show the IR" } else { "Show the source" }, "link", onclick))
}

/// clang's IR changes with the C, so it cannot hold typing. A copy can, and the C stays in its draft.
pub fn about_ir(Stage { app, state, .. }: Stage) -> Option<Html> {
    let copy = app.callback(|app, _| app.change(Tab::edit_clangs_ir));
    let can_edit = !state.options.embedded;
    state.work().c_text.as_ref().map(|_| {
        html! { <p>{ "This IR is clang's. " }if can_edit { { button("Edit a copy", "link", copy) } }</p> }
    })
}

/// The way to IR, while there is none.
pub fn foot(stage @ Stage { app, state, .. }: Stage) -> Option<Html> {
    if !state.tab.awaits_ir() {
        return None;
    }
    let consent = |label, class| button(label, class, app.callback(|app, _| app.show(Dialog::Consent(0))));
    let content = match (state.tab.service(), state.tab.ir_failure()) {
        (None, _) => html! {
            <>
                <p>
                    { format!("This is {}, and clang cannot run in the browser. ", title(state)) }
                    if !state.options.embedded { { consent("Compile it with a service…", "primary") } }
                </p>
                { command(stage) }
            </>
        },
        (Some(_), None) => html! { <p>{ "Waiting for the compiler service…" }</p> },
        (Some(_), Some(why)) => {
            let retry = button("Try again", "link", app.callback(|app, _| app.change(Tab::retry_service)));
            html! {
                <>
                    <p class="printed" data-tone="bad" role="alert">{ why }</p>
                    <p>{ retry }{ " · " }{ consent("Change the service", "link") }</p>
                </>
            }
        }
    };
    Some(html! { <div class="pane-foot roomy" tabindex="0">{ content }</div> })
}

fn command(Stage { app, state, .. }: Stage) -> Html {
    let job = match clang_job(state.work().typed_text(), &state.tab.flags(0)) {
        Ok(job) => job,
        Err(why) => return html! { <p data-tone="bad">{ why }</p> },
    };
    let (name, command) = (job.file_name(), job.command());
    let save = button(
        &format!("save {name}"),
        "link",
        app.callback(move |_, _| host::save_file(&job.file_name(), &job.input)),
    );
    html! { <p>{ "Or " }{ save }{ ", run this, and paste what it prints: " }<code>{ command }</code></p> }
}

/// clang's errors, at their lines.
pub fn problems(state: &State) -> Vec<Problem> {
    let problem = |printed: &str| {
        let (place, message) = printed.split_once("error: ")?;
        // A service calls the text `<source>` or `<stdin>`; any other name is a header's.
        let mut numbers = place.split_once(">:")?.1.split(':').map(str::parse);
        let (line, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
        Some(Problem { line, column, severity: "error", message: message.to_owned() })
    };
    state.tab.ir_failure().unwrap_or_default().lines().filter_map(problem).collect()
}
