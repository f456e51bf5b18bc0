//! Carries the tab's questions to a compiler service, and its answers back.

use std::sync::Arc;

use lanestep_work::{Action, Question, Reply, Source};

use super::{App, Dialog, State};
use crate::service;

/// What is on its way, and so is not asked again.
#[derive(Default)]
pub struct Requests {
    addresses: Vec<String>,
    questions: Vec<Question>,
}

impl App {
    pub fn choose_source(&self, side: usize, source: Source) {
        if source == Source::Service && self.state().tab.service().is_none() {
            self.show(Dialog::Consent(side));
        } else {
            self.act(Action::ChooseSource { side, source });
        }
    }

    pub(super) fn ask_service(&self) {
        let Some(service) = self.state().tab.service().cloned() else { return };
        let address = service.address;
        if service.compilers.is_none() && !self.state().requests.addresses.contains(&address) {
            self.update(|state| state.requests.addresses.push(address.clone()));
            self.spawn(async move |app| {
                let compilers = service::compilers(&address).await;
                app.update(|state| state.requests.addresses.retain(|other| *other != address));
                app.change(|tab| tab.take(Reply::Connected { address, compilers }));
            });
        }
        let questions = self.state().tab.questions();
        for question in questions {
            if self.state().requests.questions.contains(&question) {
                continue;
            }
            self.update(|state| state.requests.questions.push(question.clone()));
            self.spawn(async move |app| {
                let asm = service::compile(&question).await.map(Arc::from);
                app.update(|State { requests, .. }| requests.questions.retain(|other| *other != question));
                app.change(|tab| tab.take(Reply::Fetched { question, asm }));
            });
        }
    }
}
