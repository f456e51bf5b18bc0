//! An embed's options: the work that they make, and what is wrong with them.

use std::sync::Arc;

use lanestep_core::TargetOption;
use lanestep_work::{Entry, Field, Origin, Source, Work, link};
use serde::Deserialize;

use super::{App, Notice, State};

const PANES: [&str; 6] = ["ir", "asm", "input", "picture", "registers", "memory"];

/// How the app was mounted: as the whole page, or as an embed with these settings.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Options {
    pub embedded: bool,
    pub readonly: bool,
    /// Set into an exercise or a patch, which says itself what is wrong.
    pub is_inset: bool,
    /// What to call the sides, in place of their targets.
    pub side_names: Vec<String>,
    pub(super) theme: Option<String>,
    pub(super) step: Option<u32>,
    panes: Option<Vec<String>>,
    text: Arc<str>,
    link: Option<String>,
    asm: Option<Arc<str>>,
    function: Option<String>,
    target: Option<String>,
    args: Vec<String>,
    /// What the loader has found wrong with the options.
    mistakes: Vec<String>,
}

impl Options {
    pub fn of_inset(link: String, side_names: &[&str]) -> Self {
        let side_names = side_names.iter().map(|name| (*name).to_owned()).collect();
        Options { embedded: true, readonly: true, is_inset: true, link: Some(link), side_names, ..Options::default() }
    }

    /// Whether a pane is asked for, or else `by_default`.
    pub fn wants(&self, pane: &str, by_default: bool) -> bool {
        let known = self.panes.as_ref().filter(|panes| panes.iter().any(|name| PANES.contains(&name.as_str())));
        known.map_or(by_default, |panes| panes.iter().any(|name| name == pane))
    }

    fn function(&self) -> Option<&str> {
        self.function.as_deref().map(|name| name.trim_start_matches('@'))
    }

    fn work(&self) -> Result<Work, String> {
        let mut work = self.link.as_deref().map_or_else(|| Ok(Work::of(self.text.clone())), link::decode)?;
        work.function = self.function().map(str::to_owned).or(work.function);
        work.sides.resize_with(work.sides.len().max(1), Default::default);
        let side = &mut work.sides[0];
        let target = self.target.as_deref().and_then(|name| TargetOption::named(name).ok());
        side.target = target.map(|option| option.choice).or(side.target.take());
        side.step = self.step.map_or(side.step, u64::from);
        if self.asm.is_some() {
            (side.source, side.asm) = (Source::Text, self.asm.clone());
        }
        let arguments = self.args.iter().cloned().enumerate();
        work.input.entries.extend(arguments.map(|(index, text)| Entry { field: Field::Position(index), text }));
        Ok(work)
    }
}

impl State {
    /// The options that could not be followed, a sentence each, for the author to see.
    pub fn mistakes(&self) -> Vec<String> {
        let (options, functions) = (&self.options, &self.outline().functions);
        let mut all = options.mistakes.clone();
        let panes = options.panes.iter().flatten().filter(|name| !PANES.contains(&name.as_str()));
        all.extend(panes.map(|name| format!("`panes`: `{name}` is none of {}.", PANES.join(", "))));
        let target = options.target.as_deref().and_then(|name| TargetOption::named(name).err());
        all.extend(target.map(|why| format!("`target`: {}.", why.text)));
        let is_as_given = options.link.is_some() || Arc::ptr_eq(&options.text, &self.work().text);
        let is_missing = |name: &&str| is_as_given && functions.iter().all(|function| function.name != *name);
        if let (Some(name), Some(first)) = (options.function().filter(is_missing), functions.first()) {
            all.push(format!("`function`: there is no `@{name}`, so `@{}` is shown.", first.name));
        }
        let arguments = self.tab.starts().refused.iter().filter(|(field, _)| matches!(field, Field::Position(_)));
        all.extend(arguments.filter(|_| is_as_given).map(|(_, why)| format!("`args`: {why}.")));
        all
    }
}

impl App {
    pub(super) fn open_embed(&self) {
        let work = self.state().options.work();
        match work {
            Ok(work) => self.change(|tab| tab.open(work, Origin::Elsewhere)),
            Err(why) => self.notify(Notice::Error(why)),
        }
    }
}
