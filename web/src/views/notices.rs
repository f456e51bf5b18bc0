//! What the app has to tell the user: passing news, lasting warnings, and an example's notes.

use lanestep_work::Tab;
use yew::prelude::*;

use super::Stage;
use crate::host;
use crate::state::{App, Dialog, Loading, Notice, State};
use crate::widgets::{Icon, button, icon_button, with_code};

pub const SOLUTIONS: &str = "This link holds the set's solutions.";
const NOT_SAVED: &str = "Browser storage is full or turned off, so this draft will not survive a reload. ";

/// A warning stays for as long as it is true, whatever other news comes and goes.
pub fn view(app: &App, state: &State) -> Html {
    let warning = |content: Html| html! { <p class="warning" data-tone="warn" role="alert">{ content }</p> };
    let unsaved = state.tab.is_unsaved().then(|| {
        let save = button("Save as a file", "link", app.callback(|app, _| app.change(Tab::save_to_files)));
        warning(html! { <>{ NOT_SAVED }{ save }</> })
    });
    let loading = state.loading.as_ref().map(|loading| match loading {
        Loading::Slow => html! { <p class="notice" data-tone="plain" role="status">{ "Loading the engine…" }</p> },
        Loading::Failed(why) => {
            let text = format!("A part of lanestep could not be loaded ({why}). Your text is kept. ");
            warning(html! { <>{ text }{ button("Try again", "link", Callback::from(|_| host::retry_loading())) }</> })
        }
    });
    html! {
        <div>
            { unsaved }
            { loading }
            { for state.mistakes().iter().map(|mistake| warning(with_code(mistake))) }
            { state.notice.as_ref().map(|notice| news(app, notice)) }
        </div>
    }
}

fn news(app: &App, notice: &Notice) -> Html {
    let action = |label, act: fn(&App)| button(label, "link", app.callback(move |app, _| act(app)));
    let (tone, text, action) = match notice {
        Notice::Error(why) => ("bad", why.clone(), Html::default()),
        Notice::Done(what) => ("good", (*what).to_owned(), Html::default()),
        Notice::LinkCopied => {
            ("good", "The link is copied.".to_owned(), action("Embed it in a page", |app| app.show(Dialog::Share)))
        }
        Notice::SolutionsShared => (
            "warn",
            format!("The link is copied. {SOLUTIONS}"),
            action("Copy a link without them", App::share_students_copy),
        ),
        Notice::NewRelease => (
            "good",
            "A new release of lanestep is ready.".to_owned(),
            action("Reload", |_| _ = host::window().location().reload()),
        ),
    };
    html! {
        <div class="notice" data-tone={tone}>
            <p role="alert">{ with_code(&text) }{ " " }{ action }</p>
            { icon_button(Icon::CLOSE, "Dismiss", app.callback(|app, _| app.update(|state| state.notice = None))) }
        </div>
    }
}

/// The notes are about the example's own target, and two sides need the room.
pub fn example_notes(Stage { app, state, .. }: Stage) -> Option<Html> {
    let example = state.example().filter(|_| state.sides.len() == 1 && !state.are_notes_dismissed)?;
    // They may end in the address of a public report.
    let (text, address) = example.notes.split_at(example.notes.find("https://").unwrap_or(example.notes.len()));
    let dismiss = app.callback(|app, _| app.update(|state| state.are_notes_dismissed = true));
    Some(html! {
        <div class="notes">
            <p>
                <b>{ &example.title }{ ". " }</b>{ text }
                if !address.is_empty() { <a href={address.to_owned()} rel="noreferrer">{ address }</a> }
            </p>
            { icon_button(Icon::CLOSE, "Hide the notes", dismiss) }
        </div>
    })
}
