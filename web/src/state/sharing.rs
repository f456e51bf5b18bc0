//! What leaves the page: links and bug reports.

use lanestep_wasm::Task;
use lanestep_work::{Input, Work, link};

use super::{App, Dialog, Notice, State};
use crate::{engine, host};

fn address_of(work: &Work) -> String {
    format!("{}#{}", host::asset_url("index.html"), link::encode(work))
}

impl State {
    /// A link to this moment.
    pub fn link(&self) -> String {
        address_of(&self.tab.shared())
    }

    pub fn shares_solutions(&self) -> bool {
        self.classroom.has_solutions(&self.work().text)
    }
}

impl App {
    pub fn share(&self) {
        host::commit_typing();
        let link = self.state().link();
        let notice = if self.state().shares_solutions() { Notice::SolutionsShared } else { Notice::LinkCopied };
        self.spawn(async move |app| match host::copy_text(&link).await {
            Ok(()) => app.notify(notice),
            // Without a clipboard, the link can be copied by hand.
            Err(_) => app.show(Dialog::Share),
        });
    }

    pub fn share_students_copy(&self) {
        let Some(copy) = self.state().classroom.reading().map(|reading| reading.students_copy.clone()) else { return };
        self.spawn(async move |app| {
            let copied = async {
                let copy = copy.map_err(|why| format!("Mend the set first, or a solution may stay in it: {why}."))?;
                let copied = host::copy_text(&address_of(&Work::of(copy.into()))).await;
                copied.map_err(|_| "The browser refused the clipboard. Save the students' copy instead.".to_owned())
            };
            let done = Notice::Done("A link without the solutions is copied.");
            app.notify(copied.await.map_or_else(Notice::Error, |()| done));
        });
    }

    pub fn copy_bug_report(&self, side: usize) {
        let task = {
            let state = self.state();
            let Some(report) = state.sides[side].check.report().cloned() else { return };
            let mut work = Work { start: report.witness.clone(), input: Input::default(), ..state.tab.shared() };
            work.sides = vec![work.sides.swap_remove(side)];
            work.sides[0].step = report.explanation.as_ref().and_then(|why| why.step).unwrap_or(0);
            let (text, spec) = (state.work().text.clone(), state.tab.spec(side));
            Task::BugReport { text, spec, report: Box::new(report), link: address_of(&work) }
        };
        self.spawn(async move |app| match engine::carry_out::<String>(task).await {
            Ok(markdown) if host::copy_text(&markdown).await.is_ok() => {
                app.notify(Notice::Done("The bug report is on the clipboard, as Markdown."));
            }
            Ok(markdown) => host::save_file("bug-report.md", &markdown),
            Err(_) => app.notify(Notice::Error("The engine could not write the report.".to_owned())),
        });
    }
}
