//! Asm from a compiler service. Only [`Tab::questions`] lets a text leave, and only the text that was agreed to.

use std::sync::Arc;

use super::Tab;
use crate::{Action, Compiler, Question, Service, Source};

impl Tab {
    pub fn service(&self) -> Option<&Service> {
        self.service.as_ref()
    }

    /// Called only when the user has agreed that the open text may go to `address`.
    pub fn agree(&mut self, side: usize, address: &str) {
        self.revise(|tab| tab.service = Some(Service::at(address)));
        self.act(Action::ChooseSource { side, source: Source::Service });
    }

    pub fn choose_compiler(&mut self, id: &str) {
        self.revise(|tab| tab.service.iter_mut().for_each(|service| id.clone_into(&mut service.chosen)));
    }

    /// Forgets what has failed, so that it is asked again.
    pub fn retry_service(&mut self) {
        if let Some(service) = &mut self.service {
            service.compilers.take_if(|compilers| compilers.is_err());
            service.answers.retain(|(_, answer)| answer.is_ok());
        }
    }

    fn question(&self, side: usize) -> Option<Question> {
        let service = self.service.as_ref().filter(|service| !service.chosen.is_empty())?;
        (self.work.sides[side].source == Source::Service && self.is_read()).then(|| Question {
            address: service.address.clone(),
            compiler: service.chosen.clone(),
            text: self.work.text.clone(),
            flags: self.flags(side),
        })
    }

    /// What the service has yet to answer.
    pub fn questions(&self) -> Vec<Question> {
        let waiting = (0..self.work.sides.len()).filter(|side| self.fetched(*side).is_none());
        waiting.filter_map(|side| self.question(side)).collect()
    }

    /// The asm that the service gave a side, or why it gave none. `None` while that is not known.
    pub fn fetched(&self, side: usize) -> Option<Result<Arc<str>, String>> {
        let service = self.service.as_ref()?;
        if let Some(Err(why)) = &service.compilers {
            return Some(Err(why.clone()));
        }
        let question = self.question(side)?;
        service.answers.iter().find(|(asked, _)| *asked == question).map(|(_, answer)| answer.clone())
    }

    pub(super) fn take_compilers(&mut self, address: &str, compilers: Result<Vec<Compiler>, String>) -> bool {
        let waiting = self.service.as_mut().filter(|service| service.address == address && service.compilers.is_none());
        waiting.map(|service| service.connected(compilers)).is_some()
    }

    pub(super) fn take_fetched(&mut self, question: Question, asm: Result<Arc<str>, String>) -> bool {
        let current: Vec<Question> = (0..self.work.sides.len()).filter_map(|side| self.question(side)).collect();
        let Some(service) = self.service.as_mut().filter(|_| current.contains(&question)) else { return false };
        service.answers.retain(|(asked, _)| current.contains(asked) && *asked != question);
        service.answers.push((question, asm));
        true
    }
}
