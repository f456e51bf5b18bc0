//! What leaves the page: links, bug reports and files.

use lanestep_wasm::Request;

use super::{App, Dialog, Notice, Side, State};
use crate::engine::Worker;
use crate::project::{Choice, Project, Source};
use crate::{host, link};

impl State {
    /// The state in its stored form. A `pinned` one also holds what a later release might choose differently:
    /// the built-in compiler's asm, and the default start state.
    pub(super) fn project(&self, pinned: bool) -> Project {
        let choice = |side: &Side| {
            let (source, asm) = match side.source() {
                Source::Service => (Source::Text, Some(side.asm_text())),
                Source::Builtin if pinned => (Source::Builtin, Some(side.asm_text())),
                Source::Text => (Source::Text, side.choice.asm.clone()),
                _ => (side.choice.source, None),
            };
            let (wave, step) = side.snapshot().filter(|_| pinned).map_or((0, 0), |now| (now.wave, now.step));
            Choice { source, asm, wave, step, ..side.choice.clone() }
        };
        let shown_start = self.sides[0].started().filter(|_| pinned).map(|started| &started.state);
        Project {
            text: self.text.clone(),
            function: self.function.clone(),
            start: shown_start.or(self.start.as_ref()).cloned(),
            lane: self.lane,
            sides: self.sides.iter().map(choice).collect(),
        }
    }

    /// The first function's name, or else the first words.
    pub fn title(&self) -> &str {
        let line = self.text.trim_start_matches(|c: char| !c.is_alphanumeric()).lines().next().unwrap_or("untitled");
        let words = &line[..line.floor_char_boundary(32)];
        self.outline.functions.first().map(|function| &*function.name).filter(|name| !name.is_empty()).unwrap_or(words)
    }

    /// What follows `#` in a link to this moment.
    pub fn link_fragment(&self) -> String {
        link::encode(&self.project(true))
    }

    pub fn link(&self) -> String {
        format!("{}#{}", host::asset_url("index.html"), self.link_fragment())
    }
}

impl App {
    pub fn share(&self) {
        let link = self.state().link();
        self.spawn(async move |app| match host::copy_text(&link).await {
            Ok(()) => app.notify(Notice::LinkCopied),
            // Without a clipboard, the link can be copied by hand.
            Err(_) => app.show(Dialog::Share),
        });
    }

    pub fn copy_bug_report(&self, side: usize) {
        let request = {
            let state = self.state();
            let Some(report) = state.sides[side].check.report().cloned() else { return };
            let mut project = Project { start: report.witness.clone(), ..state.project(true) };
            project.sides = vec![project.sides.swap_remove(side)];
            project.sides[0].step = report.explanation.as_ref().and_then(|why| why.step).unwrap_or(0);
            let link = format!("{}#{}", host::asset_url("index.html"), link::encode(&project));
            Request::BugReport { side, report: Box::new(report), link }
        };
        self.spawn(async move |app| match app.ask::<String>(Worker::Stepper, request).await {
            Ok(markdown) if host::copy_text(&markdown).await.is_ok() => {
                app.notify(Notice::Done("The bug report is on the clipboard, as Markdown."));
            }
            Ok(markdown) => host::save_file("bug-report.md", &markdown),
            Err(_) => app.notify(Notice::Error("The engine could not write the report.".to_owned())),
        });
    }

    pub fn save_to_file(&self) {
        self.update(|state| state.is_unsaved = false);
        let state = self.state();
        host::save_file(&format!("{}.ll", state.title()), &state.text);
        for side in state.sides.iter().filter(|side| side.choice.source == Source::Text) {
            host::save_file(&format!("{}.s", state.title()), &side.asm_text());
        }
    }
}
