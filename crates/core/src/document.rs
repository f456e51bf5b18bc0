//! A user's text, read once.

use std::sync::Arc;

use lanestep_data::build;
use lanestep_ir::Module;
use lanestep_lit::{Checks, Run, Test};
use lanestep_target::{Target, TargetError};

use crate::{
    Case, CaseSpec, Includes, Message, Severity, TargetChoice, TargetOption,
    case::{KnownGlobals, RecentTexts, asm_outline, listed},
    clang::Language,
    convert::ir_message,
    fragment::{self, Fragment, LooseAsm},
    kernels,
    modules::Modules,
    view::{DocumentKind, FunctionOutline, Outline},
};

/// The longest text that is read, in bytes.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// The setting that gives the format of an exercise set.
pub(crate) const EXERCISE_SET_MARK: &str = "lanestep-exercises";
const MAX_RUNS: usize = 1000;

/// A whole LLVM test, bare IR or bare asm. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Document(pub(crate) Arc<Contents>);

pub(crate) struct Contents {
    pub kind: DocumentKind,
    pub text: String,
    pub module: Module,
    pub test: Test,
    /// For loose CHECK lines: the asm of each prefix.
    pub listings: Vec<LooseAsm>,
    pub asm_texts: RecentTexts,
    pub globals: KnownGlobals,
    pub includes: Includes,
    modules: Modules,
    pub lds_uses: std::sync::OnceLock<lanestep_interp::LdsUses>,
    /// Why the text was refused, or what was made of a fragment.
    notes: Vec<Message>,
}

impl Document {
    /// Reads any text. What cannot be read is listed in the [`Document::outline`], and takes nothing else down.
    pub fn new(text: &str) -> Self {
        let refusal = too_long(text);
        let text = if refusal.is_some() { String::new() } else { clean(text) };
        if listed::is_document(&text) {
            return Self::read(Fragment { text, ..Fragment::default() }, DocumentKind::Asm, Modules::default());
        }
        if Language::of(&text).is_some() {
            return Self::read(Fragment { text, ..Fragment::default() }, DocumentKind::C, Modules::default());
        }
        let (mut fragment, modules) = match Modules::of(&text) {
            Ok(modules) if modules.is_empty() => (fragment::read(text), modules),
            Ok(modules) => (Fragment { text, ..Fragment::default() }, modules),
            Err(why) => (Fragment { notes: vec![why], ..Fragment::default() }, Modules::default()),
        };
        fragment.notes.extend(refusal);
        let kind = kind_of(&fragment.text);
        Self::read(fragment, kind, modules)
    }

    /// As [`Document::new`], for asm that may read files: the document's own, or that of its cases.
    pub fn with_includes(text: &str, includes: Includes) -> Self {
        let mut document = Self::new(text);
        Arc::get_mut(&mut document.0).expect("nothing shares a new document").includes = includes;
        document
    }

    pub(crate) fn of_one_module(text: String) -> Self {
        let kind = kind_of(&text);
        Self::read(Fragment { text, ..Fragment::default() }, kind, Modules::default())
    }

    fn read(Fragment { text, listings, notes }: Fragment, kind: DocumentKind, modules: Modules) -> Self {
        let is_one_module = kind == DocumentKind::Ir && modules.is_empty();
        let module = if is_one_module { lanestep_ir::parse(&text) } else { Module::default() };
        Self(Arc::new(Contents {
            kind,
            module,
            test: Test::new(&text),
            text,
            listings,
            lds_uses: Default::default(),
            asm_texts: RecentTexts::default(),
            globals: KnownGlobals::default(),
            includes: Includes::default(),
            modules,
            notes,
        }))
    }

    /// The document's functions, targets and errors.
    pub fn outline(&self) -> Outline {
        let Contents { kind, module, modules, notes, text, .. } = &*self.0;
        if *kind == DocumentKind::C {
            return crate::clang::outline(text);
        } else if !modules.is_empty() {
            return modules.outline();
        }
        let mut messages = notes.clone();
        messages.extend(module.all_errors().into_iter().map(ir_message));
        let functions = if *kind == DocumentKind::Asm { self.0.asm_functions() } else { self.0.ir_functions() };
        Outline { kind: *kind, functions, targets: self.0.targets(&mut messages), messages, modules: Vec::new() }
    }

    /// The module that a case is in: this document, unless `split-file` cuts it into several.
    pub fn module_of(&self, function: &str, target: &TargetChoice) -> &Document {
        self.0.modules.get(function, target).unwrap_or(self)
    }

    /// Prepares a case. One that cannot run still has a [`Case::asm`] and a [`Case::check`] that say why.
    pub fn case(&self, spec: &CaseSpec) -> Case {
        Case::new(&self.module_of(&spec.function, &spec.target).0, spec)
    }
}

impl Contents {
    /// The target that a choice stands for, and its RUN command.
    pub fn target(&self, choice: &TargetChoice) -> Result<(Target, Option<usize>), Message> {
        match choice {
            TargetChoice::Run(line) => {
                let index = self.test.runs().iter().position(|run| run.line == *line);
                let index = index.ok_or_else(|| Message::error(format!("no RUN command starts on line {line}")))?;
                let target = self.run_target(&self.test.runs()[index]);
                Ok((target.map_err(|error| Message::error(error.to_string()).at_line(*line))?, Some(index)))
            }
            TargetChoice::Flags(flags) => {
                let is_whole = flags.contains("mtriple") || flags.contains("march") || self.kind != DocumentKind::Asm;
                let own = if is_whole { None } else { lanestep_isa::named_by(&self.text) };
                let flags: Vec<&str> = own.iter().chain([flags]).flat_map(|flags| flags.split_whitespace()).collect();
                let target = lanestep_isa::target_of_flags(&flags, self.module.triple.as_deref());
                let target = target.map_err(|error| Message::error(error.to_string()))?;
                let is_same = |other: Target| {
                    (&other.triple, &other.cpu, &other.features) == (&target.triple, &target.cpu, &target.features)
                };
                let run = self.test.runs().iter().position(|run| self.run_target(run).is_ok_and(is_same));
                Ok((target, run))
            }
            other => crate::convert::unhandled(other),
        }
    }

    /// The CHECK lines of a RUN command or, in a text without any, those of its first prefix.
    pub fn checks(&self, run: Option<usize>) -> Option<&Checks> {
        run.map_or_else(|| self.test.loose_checks(), |run| self.test.checks(run))
    }

    fn run_target(&self, run: &Run) -> Result<Target, TargetError> {
        lanestep_isa::target_of_flags(&run.llc_args, self.module.triple.as_deref())
    }

    fn targets(&self, messages: &mut Vec<Message>) -> Vec<TargetOption> {
        let mut targets: Vec<TargetOption> = self.listings.iter().map(|listing| listing.target.clone()).collect();
        targets.extend((self.kind == DocumentKind::Asm).then(|| listed::likely_target(&self.text)).flatten());
        if let Some(run) = self.test.runs().get(MAX_RUNS) {
            messages.push(Message::error(format!("more than the limit of {MAX_RUNS} RUN commands")).at_line(run.line));
            return targets;
        }
        for run in self.test.runs() {
            let choice = TargetChoice::Run(run.line);
            match self.run_target(run) {
                Ok(_) if targets.iter().any(|known| known.choice == choice) => {}
                Ok(target) => {
                    let prefixes = run.checks.as_ref().map(|checks| format!(" ({})", checks.prefixes.join(", ")));
                    let mut label = label(&target) + &prefixes.unwrap_or_default();
                    if targets.iter().any(|known| known.label == label) {
                        label += &format!(", line {}", run.line);
                    }
                    let (group, llc_args) = ("RUN lines".to_owned(), run.llc_args.clone());
                    targets.push(TargetOption { choice, label, group, llc_args });
                }
                Err(error) => {
                    let text = format!("this RUN line is left out: {error}");
                    messages.push(Message::new(Severity::Note, text).at_line(run.line));
                }
            }
        }
        let choice = TargetChoice::Flags(String::new());
        if let (true, Ok((target, _))) = (targets.is_empty(), self.target(&choice)) {
            let cpu = self.module.definitions().find_map(|(_, function)| function.attributes.text("target-cpu"));
            let (label, llc_args) = (label(&target.with_function_attributes(cpu, None)), target.llc_args());
            let group = if self.kind == DocumentKind::Asm { "The asm's own" } else { "The module's own" };
            targets.push(TargetOption { choice, label, group: group.to_owned(), llc_args });
        }
        targets
    }

    /// Whether the IR is there only to give asm its signatures.
    pub fn only_declares(&self) -> bool {
        self.kind == DocumentKind::Ir && self.module.definitions().next().is_none() && self.test.runs().is_empty()
    }

    fn ir_functions(&self) -> Vec<FunctionOutline> {
        let outline = |function: &lanestep_ir::Function| {
            build!(FunctionOutline {
                name: function.name.clone(),
                first_line: *function.lines.start(),
                last_line: *function.lines.end(),
            })
        };
        let only_declares = self.only_declares();
        self.module
            .functions
            .iter()
            .filter(|it| it.defined || only_declares && !it.is_intrinsic())
            .map(outline)
            .collect()
    }

    fn asm_functions(&self) -> Vec<FunctionOutline> {
        let shown = listed::outline(&self.text);
        if shown.is_empty() { kernels::with_kernels_first(asm_outline::functions(self), &self.text) } else { shown }
    }
}

pub(crate) fn too_long(text: &str) -> Option<Message> {
    let message = || Message::error(format!("the text is longer than the limit of {} MB", MAX_TEXT_BYTES >> 20));
    (text.len() > MAX_TEXT_BYTES).then(message)
}

/// Undoes what editors, web pages and Markdown add to text, without moving any line.
pub(crate) fn clean(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.trim_start_matches('\u{feff}').lines() {
        if !line.trim_start().starts_with("```") {
            clean.push_str(&line.replace('\u{a0}', " "));
        }
        clean.push('\n');
    }
    clean
}

/// The lines that are neither blank nor a comment in IR or either asm dialect.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| line.starts_with([';', '#']) || line.starts_with("//") || line.starts_with("@ ");
    text.lines().map(str::trim).filter(move |line| !line.is_empty() && !is_comment(line))
}

fn kind_of(text: &str) -> DocumentKind {
    const IR_WORDS: [&str; 8] =
        ["define", "declare", "target", "attributes", "source_filename", "ret", "store", "call"];
    let is_ir = |line: &str| {
        let first_word = line.split([' ', '\t']).next().unwrap_or_default();
        IR_WORDS.contains(&first_word) && line.len() > first_word.len()
            || line.starts_with(['%', '!']) && line.contains('=')
    };
    // A macro may be called `store` or `ret`.
    let has_macros = || code_lines(text).any(|line| line.starts_with(".macro") || line.eq_ignore_ascii_case("macro"));
    let defines = || code_lines(text).any(|line| line.starts_with("define") && line.contains('@'));
    if code_lines(text).any(is_ir) && (defines() || !has_macros()) {
        DocumentKind::Ir
    } else if code_lines(text).next().is_some() {
        DocumentKind::Asm
    } else {
        DocumentKind::Empty
    }
}

fn label(target: &Target) -> String {
    let mut words = vec![if target.cpu.is_empty() { target.arch_name().to_owned() } else { target.cpu.clone() }];
    words.extend(target.features.iter().map(|(name, on)| format!("{}{name}", if *on { '+' } else { '-' })));
    words.extend(target.flag("global-isel").then(|| "GlobalISel".to_owned()));
    words.join(" ")
}

/// Such a text quotes IR and asm, and must not be taken for either.
pub(crate) fn is_exercise_set(text: &str) -> bool {
    let is_marker = |line: &str| {
        line.trim_start_matches(|c: char| c.is_whitespace() || "-*+".contains(c)).starts_with(EXERCISE_SET_MARK)
    };
    text.lines().take(20).any(is_marker)
}
