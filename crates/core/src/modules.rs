//! A test that `split-file` cuts into several modules. Each is a document of its own, with its lines in their places.

use std::collections::BTreeSet;

use lanestep_data::build;
use lanestep_lit::{Part, Run, Test};

use crate::view::{DocumentKind, ModuleOutline, Outline};
use crate::{Document, MAX_TEXT_BYTES, Message, Severity, TargetChoice};

const MAX_MODULES: usize = 256;

/// Empty for a text that is one module.
#[derive(Default)]
pub(crate) struct Modules {
    outlines: Vec<ModuleOutline>,
    documents: Vec<Document>,
}

impl Modules {
    pub fn of(text: &str) -> Result<Self, Message> {
        let parts = lanestep_lit::parts(text);
        let mut modules = Modules::default();
        if parts.is_empty() {
            return Ok(modules);
        }
        let (test, mut bytes) = (Test::new(text), 0);
        for (index, part) in parts.iter().enumerate() {
            let alone = part.alone(text);
            bytes += alone.len();
            if index == MAX_MODULES || bytes > 2 * MAX_TEXT_BYTES {
                let limit = format!("split-file makes more than the limit of {MAX_MODULES} files, or of 64 MB");
                return Err(Message::error(limit).at_line(part.lines.start() - 1));
            }
            let document = Document::of_one_module(alone);
            if document.0.kind == DocumentKind::Ir {
                modules.outlines.push(outline(part, &document, &test));
                modules.documents.push(document);
            }
        }
        Ok(modules)
    }

    pub fn is_empty(&self) -> bool {
        self.documents.is_empty()
    }

    pub fn get(&self, function: &str, target: &TargetChoice) -> Option<&Document> {
        self.documents.get(ModuleOutline::index_for(&self.outlines, function, target).unwrap_or(0))
    }

    /// Each function is listed once, and each RUN command with the module that it compiles.
    pub fn outline(&self) -> Outline {
        let mut all = Outline { kind: DocumentKind::Ir, modules: self.outlines.clone(), ..Outline::default() };
        let mut names = BTreeSet::new();
        for (module, document) in self.outlines.iter().zip(&self.documents) {
            let Outline { functions, targets, messages, .. } = document.outline();
            let is_own_line = |line| module.run_lines.contains(&line) || module.holds_line(line);
            all.messages.extend(messages.into_iter().filter(|message| message.line.is_none_or(is_own_line)));
            for function in functions {
                if names.insert(function.name.clone()) {
                    all.functions.push(function);
                } else {
                    let text = format!("@{} of {} is reached only through a RUN line", function.name, module.name);
                    all.messages.push(Message::new(Severity::Note, text).at_line(function.first_line));
                }
            }
            for mut target in targets {
                if matches!(target.choice, TargetChoice::Run(line) if module.run_lines.contains(&line)) {
                    target.label = format!("{}: {}", module.name, target.label);
                    all.targets.push(target);
                }
            }
        }
        all
    }
}

fn outline(part: &Part, document: &Document, test: &Test) -> ModuleOutline {
    let compiles_it = |run: &&Run| run.input.as_ref().is_some_and(|path| part.is_at(path));
    build!(ModuleOutline {
        name: part.name.clone(),
        first_line: *part.lines.start(),
        last_line: *part.lines.end(),
        functions: document.0.module.definitions().map(|(_, function)| function.name.clone()).collect(),
        run_lines: test.runs().iter().filter(compiles_it).map(|run| run.line).collect(),
    })
}
