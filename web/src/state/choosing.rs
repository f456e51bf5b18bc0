//! Edits to the texts, and the choice of function, target and source of asm.

use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::view::Outline;
use lanestep_core::{Command, TargetChoice, TargetOption};

use super::jobs::Job;
use super::side::{Fetch, Question};
use super::{App, Dialog, Origin, Side, State};
use crate::project::{Choice, Source};
use crate::service::Service;

impl State {
    /// Whether the text has changed since the engine read it.
    pub(super) fn is_stale(&self) -> bool {
        self.read_text.as_ref().is_none_or(|read| !Arc::ptr_eq(read, &self.text))
    }

    pub(super) fn take_outline(&mut self, text: Arc<str>, outline: Outline) {
        let position = |outline: &Outline, choice| outline.targets.iter().position(|known| known.choice == choice);
        for side in &mut self.sides {
            side.forget_verdict();
            // An edit above a RUN line moves it.
            let old = side.choice.target.clone().and_then(|choice| position(&self.outline, choice));
            if let Some(index) = old.filter(|_| outline.targets.len() == self.outline.targets.len()) {
                side.choice.target = Some(outline.targets[index].choice.clone());
            }
        }
        (self.read_text, self.outline) = (Some(text), Rc::new(outline));
        self.grid.clear();
    }

    /// Replaces each choice that the text no longer offers with the first that it does.
    pub(super) fn fit_choices(&mut self) {
        if self.function_outline().is_none() {
            let first = self.outline.functions.first().map(|function| function.name.clone());
            if self.function.is_some() && first.is_some() {
                self.leave_function(first.as_deref().unwrap_or_default());
            }
            self.function = first;
        }
        let (own, kept) = (&self.outline.targets, self.kept_flags.take().map(TargetChoice::Flags));
        for Side { choice, .. } in &mut self.sides {
            let is_offered = |target: &TargetChoice| {
                matches!(target, TargetChoice::Flags(flags) if !flags.is_empty())
                    || own.iter().any(|option| option.choice == *target)
            };
            if !choice.target.as_ref().is_some_and(is_offered) {
                let first = |options: &[TargetOption]| options.first().map(|option| option.choice.clone());
                choice.target = first(own).or(kept.clone()).or_else(|| first(&TargetOption::presets()));
            }
        }
    }

    /// Drops what belonged to the function being left. Pasted asm stays if it holds the `next` one too.
    fn leave_function(&mut self, next: &str) {
        let label = format!("{next}:");
        for side in &mut self.sides {
            if side.choice.source == Source::Text && !side.asm_text().lines().any(|line| line.starts_with(&label)) {
                side.choice.source = Source::Auto;
            }
            side.choice.breakpoints.clear();
        }
        (self.start, self.ir_cursor) = (None, None);
        self.input_errors.clear();
    }

    /// The llc flags of a side's target.
    pub fn flags(&self, side: usize) -> String {
        let chosen = self.sides.get(side).and_then(|side| side.choice.target.as_ref());
        match (self.outline.targets.iter().find(|option| Some(&option.choice) == chosen), chosen) {
            (Some(option), _) => option.llc_args.join(" "),
            (None, Some(TargetChoice::Flags(flags))) => flags.clone(),
            _ => String::new(),
        }
    }
}

impl App {
    /// Changes what is stepped. The old verdicts go at once, so that none is ever shown for the wrong case.
    fn choose(&self, only: Option<usize>, change: impl FnOnce(&mut State)) {
        self.update(|state| {
            change(state);
            let affected =
                state.sides.iter_mut().enumerate().filter(|(index, _)| only.is_none_or(|only| only == *index));
            affected.for_each(|(_, side)| side.forget_verdict());
        });
        self.enqueue(Job::Refresh);
    }

    pub fn edit_text(&self, text: Arc<str>) {
        self.choose(None, |state| state.text = text);
        self.save_draft();
    }

    /// Takes a text that has nothing to do with the last: a paste over everything, or a file.
    pub fn replace_text(&self, text: Arc<str>) {
        self.update(|state| {
            state.kept_flags = Some(state.flags(0)).filter(|flags| !flags.is_empty()).or(state.kept_flags.take());
            state.sides.truncate(1);
            let Side { choice, asm_is_an_edit, .. } = &mut state.sides[0];
            choice.target = None;
            choice.breakpoints.clear();
            if *asm_is_an_edit || choice.source != Source::Text {
                choice.source = Source::Auto;
            }
            (state.origin, state.outline, state.start, state.lane) = (Origin::Elsewhere, Rc::default(), None, 0);
            state.input_errors.clear();
        });
        self.edit_text(text);
    }

    pub fn edit_asm(&self, index: usize, asm: Arc<str>, replaced: bool) {
        self.choose(Some(index), |state| {
            let side = &mut state.sides[index];
            side.asm_is_an_edit = !replaced && (side.asm_is_an_edit || side.choice.source != Source::Text);
            (side.choice.source, side.choice.asm) = (Source::Text, Some(asm));
        });
        self.save_draft();
    }

    pub fn choose_function(&self, name: String) {
        self.choose(None, |state| {
            state.leave_function(&name);
            state.function = Some(name);
        });
    }

    /// Choosing a target for the side after the last opens that side.
    pub fn choose_target(&self, index: usize, target: TargetChoice) {
        self.choose(Some(index), |state| {
            if index == state.sides.len() {
                state.sides.push(Side::new(Choice::default()));
            }
            let side = &mut state.sides[index];
            let has_no_checks = matches!(target, TargetChoice::Flags(_)) && side.choice.source == Source::Checks;
            if has_no_checks || side.asm_is_an_edit && side.choice.source == Source::Text {
                side.choice.source = Source::Auto;
            }
            side.choice.target = Some(target);
            side.choice.breakpoints.clear();
            state.dialog = None;
        });
        if self.state().sides.len() > 1 {
            self.drive(Command::Seek(0));
        }
    }

    /// Opens a cell of the grid of verdicts.
    pub fn choose_case(&self, function: String, target: TargetChoice) {
        self.update_side(0, |side| side.choice.source = Source::Auto);
        self.choose_function(function);
        self.choose_target(0, target);
    }

    pub fn stop_comparing(&self) {
        self.update(|state| state.sides.truncate(1));
    }

    pub fn choose_source(&self, index: usize, source: Source) {
        if source == Source::Service && self.state().service.is_none() {
            return self.show(Dialog::Consent(index));
        }
        self.choose(Some(index), |state| {
            let side = &mut state.sides[index];
            if source == Source::Text && side.choice.asm.is_none() {
                (side.choice.asm, side.asm_is_an_edit) = (Some(side.asm_text()), true);
            }
            (side.choice.source, side.fetch) = (source, None);
            side.choice.breakpoints.clear();
        });
    }

    /// Called only when the user has agreed that the IR may go to `address`.
    pub fn agree_to_service(&self, side: usize, address: String) {
        self.update(|state| state.dialog = None);
        self.spawn(async move |app| match Service::connect(&address).await {
            Ok(service) => {
                app.update(|state| (state.service, state.notice) = (Some(service), None));
                app.choose_source(side.min(app.last_side()), Source::Service);
            }
            Err(why) => app.notify(super::Notice::Error(why)),
        });
    }

    fn last_side(&self) -> usize {
        self.state().sides.len() - 1
    }

    pub fn choose_compiler(&self, id: String) {
        self.choose(None, |state| state.service.iter_mut().for_each(|service| service.chosen.clone_from(&id)));
    }

    /// Asks the service for a side's asm if that is its source, unless the same question has been asked.
    pub(super) fn fetch_from_service(&self, index: usize) {
        let asking = self.update(|state| {
            let service = state.service.clone()?;
            let question =
                Question { text: state.text.clone(), flags: state.flags(index), compiler: service.chosen.clone() };
            let side = state.sides.get_mut(index).filter(|side| side.choice.source == Source::Service)?;
            side.fetch.as_ref().is_none_or(|fetch| fetch.question != question).then(|| {
                side.fetch = Some(Fetch { question: question.clone(), answer: None });
                (service, question)
            })
        });
        let Some((service, question)) = asking else { return };
        self.spawn(async move |app| {
            let answer = service.compile(&question.text, &question.flags).await.map(Arc::from);
            app.update_side(index, |side| {
                if let Some(fetch) = side.fetch.as_mut().filter(|fetch| fetch.question == question) {
                    fetch.answer = Some(answer);
                    side.forget_verdict();
                }
            });
            app.enqueue(Job::Refresh);
        });
    }
}
