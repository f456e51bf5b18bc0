//! Asm, and IR for C, from a compiler service. Only [`Tab::questions`] lets a text leave, and only the text that was
//! agreed to.

use std::sync::Arc;

use lanestep_core::clang::Product;
use lanestep_core::view::DocumentKind;

use super::Tab;
use crate::{Action, Compiler, Question, Service, Source, Task, Tool};

impl Tab {
    pub fn service(&self) -> Option<&Service> {
        self.service.as_ref()
    }

    /// Whether the text is C for which there is no IR yet.
    pub fn awaits_ir(&self) -> bool {
        self.work.c_text.is_none() && self.outline.kind == DocumentKind::C
    }

    /// The compiler for what the user wrote.
    pub fn tool(&self) -> Tool {
        if self.work.c_text.is_some() || self.awaits_ir() { Tool::Clang } else { Tool::Llc }
    }

    /// Called only when the user has agreed that the open text may go to `address`.
    pub fn agree(&mut self, side: usize, address: &str) {
        self.revise(|tab| tab.service = Some(Service::at(address)));
        // Someone with C and asm of their own wants only the IR.
        if !self.awaits_ir() || self.work.sides.get(side).is_some_and(|side| side.typed_asm().is_none()) {
            self.act(Action::ChooseSource { side, source: Source::Service });
        }
    }

    pub fn choose_compiler(&mut self, id: &str) {
        let tool = self.tool();
        self.revise(|tab| {
            tab.service.iter_mut().for_each(|service| service.choose(tool, id));
            tab.work.drop_ir();
        });
    }

    /// Forgets what has failed, so that it is asked again.
    pub fn retry_service(&mut self) {
        if let Some(service) = &mut self.service {
            service.compilers.take_if(|compilers| compilers.is_err());
            service.answers.retain(|(_, answer)| answer.is_ok());
        }
    }

    fn question(&self, side: usize, task: Task) -> Option<Question> {
        let service = self.service.as_ref().filter(|_| self.is_read())?;
        let compiler = Some(service.chosen(self.tool())).filter(|id| !id.is_empty())?.to_owned();
        let (address, text) = (service.address.clone(), self.work.typed_text().clone());
        Some(Question { address, compiler, text, flags: self.flags(side), task })
    }

    fn question_for_ir(&self) -> Option<Question> {
        self.question(0, Task::Clang(Product::Ir)).filter(|_| self.awaits_ir())
    }

    fn question_for_asm(&self, side: usize) -> Option<Question> {
        let chosen = Some(&self.work.sides[side]).filter(|side| side.source == Source::Service && !self.awaits_ir())?;
        let module = || self.outline.module_of(self.work.function.as_ref()?, chosen.target.as_ref()?).cloned();
        self.question(side, if self.tool() == Tool::Clang { Task::Clang(Product::Asm) } else { Task::Llc(module()) })
    }

    fn current_questions(&self) -> Vec<Question> {
        let for_asm = (0..self.work.sides.len()).filter_map(|side| self.question_for_asm(side));
        for_asm.chain(self.question_for_ir()).collect()
    }

    /// What the service has yet to answer.
    pub fn questions(&self) -> Vec<Question> {
        let answered = || self.service.iter().flat_map(|service| &service.answers);
        self.current_questions().into_iter().filter(|question| answered().all(|(asked, _)| asked != question)).collect()
    }

    /// The asm that the service gave a side, or why it gave none. `None` while that is not known.
    pub fn fetched(&self, side: usize) -> Option<Result<Arc<str>, String>> {
        self.service.as_ref()?.answer(self.tool(), self.question_for_asm(side))
    }

    /// Why the service has given no IR for the C.
    pub fn ir_failure(&self) -> Option<String> {
        self.service.as_ref()?.answer(Tool::Clang, self.question_for_ir())?.err()
    }

    pub(super) fn take_compilers(&mut self, address: &str, compilers: Result<Vec<Compiler>, String>) -> bool {
        let waiting = self.service.as_mut().filter(|service| service.address == address && service.compilers.is_none());
        waiting.map(|service| service.connected(compilers)).is_some()
    }

    pub(super) fn take_fetched(&mut self, question: Question, answer: Result<Arc<str>, String>) -> bool {
        let current = self.current_questions();
        let Some(service) = self.service.as_mut().filter(|_| current.contains(&question)) else { return false };
        service.answers.retain(|(asked, _)| current.contains(asked) && *asked != question);
        match answer {
            Ok(ir) if question.task == Task::Clang(Product::Ir) => {
                self.work.c_text = Some(std::mem::replace(&mut self.work.text, ir));
            }
            answer => service.answers.push((question, answer)),
        }
        true
    }
}
