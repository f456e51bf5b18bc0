//! From the selector flags and a text to its cases.

mod c;
mod flags;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use lanestep_core::view::{DocumentKind, Outline};
use lanestep_core::{
    AsmOrigin, AsmSource, Case, CaseSpec, CheckOptions, Document, Report, Severity, TargetChoice, TargetOption, Verdict,
};

pub use self::flags::{Asm, LLC_FLAGS, Selectors, TargetFlags};
use crate::blocks::Block;
use crate::llc::Llc;
use crate::source::Source;
use crate::terminal;

/// What to do about a case that has no asm because of [`Selection::wants_checks`].
pub const OTHER_SOURCES: &str = "Where the CHECK lines are no program, `--asm-from llc` takes the asm from a real llc, \
    and `--asm-from builtin` from lanestep's own compiler.\n";

const CLANGS_ASM: &str = "clang's asm";

pub struct Target {
    pub choice: TargetChoice,
    llc_args: Vec<String>,
    compiled: OnceLock<Compiled>,
}

/// What a real llc made of the whole text.
enum Compiled {
    Whole(Arc<str>),
    /// Nothing, because of some function's body.
    OneByOne,
    /// Nothing, for a reason that all functions share.
    Failed(String),
}

/// A document with the functions and targets that the flags select. Either list may be empty.
pub struct Selection {
    pub source: Source,
    pub outline: Outline,
    pub functions: Vec<String>,
    pub targets: Vec<Target>,
    pub asm: Asm,
    document: Document,
    /// Each precondition, and whether a selected function has what it names.
    preconditions: Vec<(String, bool)>,
    /// A marked block has the asm that its embed shows.
    is_block: bool,
}

impl Selection {
    pub fn new(source: Source, selectors: &Selectors, asm: Asm) -> Result<Self> {
        let Some(language) = c::language(&source) else {
            return Ok(Self::for_flags(source, selectors, asm, selectors.target.llc_args()?));
        };
        let c::Compiled { ir, asm, flags } = c::compile(&source, language, selectors, asm)?;
        let mut selection = Self::for_flags(ir, selectors, asm, flags);
        selection.functions.retain(|name| !c::is_clangs_own(name) || selectors.functions.contains(name));
        Ok(selection)
    }

    fn for_flags(source: Source, selectors: &Selectors, asm: Asm, flags: Vec<String>) -> Self {
        let asm_file = if let Asm::Text { name, .. } = &asm { name } else { &source.name };
        let document = Document::with_includes(&source.text, selectors.includes.for_file(asm_file));
        let outline = document.outline();
        let wanted: Vec<_> = selectors.functions.iter().map(|name| name.trim_start_matches('@')).collect();
        let mut functions: Vec<String> = outline.functions.iter().map(|function| function.name.clone()).collect();
        functions.retain(|name| wanted.is_empty() || wanted.iter().any(|wanted| is_named(name, wanted)));
        if outline.kind == DocumentKind::Asm {
            let label = wanted.first().map(|&wanted| functions.first().map_or(wanted, String::as_str));
            functions = vec![label.unwrap_or_default().to_owned()];
        }
        let target = |choice, llc_args| Target { choice, llc_args, compiled: OnceLock::new() };
        let targets = if flags.is_empty() {
            let is_wanted =
                |option: &&TargetOption| selectors.run_line.is_none_or(|line| option.choice == TargetChoice::Run(line));
            outline
                .targets
                .iter()
                .filter(is_wanted)
                .map(|option| target(option.choice.clone(), option.llc_args.clone()))
                .collect()
        } else {
            vec![target(TargetChoice::Flags(flags.join(" ")), flags)]
        };
        let with_subject = |text: String| {
            let has_subject = functions.iter().any(|function| document.has_subjects_of(function, &text));
            (text, has_subject)
        };
        let preconditions = selectors.preconditions().into_iter().map(with_subject).collect();
        Selection { source, outline, functions, targets, asm, document, preconditions, is_block: false }
    }

    /// A marked block, whose options stand in for the flags that were not given. Also gives the flags as completed.
    pub fn of_block(file: &str, block: &Block, selectors: &Selectors, asm: Asm) -> Result<(Self, Selectors)> {
        let mut selectors = selectors.clone();
        if selectors.functions.is_empty() {
            selectors.functions.extend(block.function.clone());
        }
        if selectors.target.llc_args()?.is_empty() && selectors.run_line.is_none() {
            selectors.target.target.clone_from(&block.target);
        }
        let asm = match (&block.asm, asm) {
            (Some(text), Asm::Core(AsmSource::Auto)) => Asm::Text { name: file.to_owned(), text: text.as_str().into() },
            (_, asm) => asm,
        };
        let selection = Self::new(Source::new(file, block.text.clone()), &selectors, asm)?;
        Ok((Self { is_block: true, ..selection }, selectors))
    }

    /// The document's errors, and perhaps its warnings and notes, for the terminal.
    pub fn messages(&self, with_notes: bool) -> String {
        let shown = self.outline.messages.iter().filter(|message| with_notes || message.severity == Severity::Error);
        terminal::messages(shown, &self.source, None)
    }

    /// Says why there is no case, if there is none.
    pub fn require_cases(&self, selectors: &Selectors) -> Result<()> {
        let name = &self.source.name;
        ensure!(!self.functions.is_empty() || !selectors.functions.is_empty(), "{name} defines no function");
        self.require_functions(&selectors.functions)?;
        match selectors.run_line {
            _ if !self.targets.is_empty() => Ok(()),
            Some(line) => bail!("no RUN command for ARM, AArch64 or AMDGPU starts on line {line} of {name}"),
            None => bail!("{name} names no ARM, AArch64 or AMDGPU target: give one with --mtriple or --target"),
        }
    }

    fn require_functions(&self, wanted: &[String]) -> Result<()> {
        let known = || self.outline.functions.iter().map(|function| function.name.as_str());
        let missing = wanted
            .iter()
            .find(|name| !self.functions.iter().any(|found| is_named(found, name.trim_start_matches('@'))));
        missing.map_or(Ok(()), |name| {
            bail!("{} has no function `{name}`; it has {}", self.source.name, terminal::some_of(known()))
        })
    }

    /// Whether the text has errors, and they leave none of the selected functions standing.
    pub fn is_unreadable(&self) -> bool {
        let errors = || self.outline.messages.iter().filter(|message| message.severity == Severity::Error);
        let lines: BTreeSet<u32> = errors().filter_map(|error| error.line).collect();
        let names: BTreeSet<&String> = self.functions.iter().collect();
        let mut selected = self.outline.functions.iter().filter(|function| names.contains(&function.name));
        errors().next().is_some()
            && selected
                .all(|function| lines.range(function.first_line..).next().is_some_and(|&at| at <= function.last_line))
    }

    /// Under a RUN line the question is about LLVM's asm, so the built-in compiler does not stand in unasked.
    pub fn wants_checks(&self, target: &Target) -> bool {
        matches!(self.asm, Asm::Core(AsmSource::Auto)) && target.run_line().is_some() && !self.is_block
    }

    /// The case, or why llc gave no asm for it.
    pub fn case(&self, function: &str, target: &Target) -> Result<Case> {
        let asm = match &self.asm {
            _ if self.wants_checks(target) => AsmSource::Checks,
            Asm::Core(source) => source.clone(),
            Asm::Text { text, .. } => AsmSource::Text(text.clone()),
            Asm::Clang(text) => AsmSource::Llc(text.clone()),
            Asm::Llc(llc) => AsmSource::Llc(self.compiled(llc, function, target)?),
        };
        let spec = CaseSpec::new(function, target.choice.clone(), asm).assuming(self.preconditions_of(function));
        Ok(self.document.case(&spec))
    }

    /// A precondition is for the functions that have what it names. If none has, each case says what is wrong.
    fn preconditions_of(&self, function: &str) -> String {
        let applies =
            |(text, has_subject): &&(String, bool)| !has_subject || self.document.has_subjects_of(function, text);
        self.preconditions.iter().filter(applies).map(|(text, _)| text.as_str()).collect::<Vec<_>>().join("; ")
    }

    /// llc's asm for the whole text or, if it fails on some function's body, for this function alone.
    fn compiled(&self, llc: &Llc, function: &str, target: &Target) -> Result<Arc<str>> {
        let compile = |text: &str| llc.asm(text, &target.llc_args).map(Arc::from);
        if let Some(module) = self.outline.module_of(function, &target.choice) {
            return compile(&module.cut_from(&self.source.text));
        }
        let whole = target.compiled.get_or_init(|| match compile(&self.source.text) {
            Ok(asm) => Compiled::Whole(asm),
            Err(_) if self.outline.functions.len() > 1 && compile(&self.document.isolate("")).is_ok() => {
                Compiled::OneByOne
            }
            Err(error) => Compiled::Failed(format!("{error:#}")),
        });
        match whole {
            Compiled::Whole(asm) => Ok(Arc::clone(asm)),
            Compiled::OneByOne => compile(&self.document.isolate(function)),
            Compiled::Failed(why) => bail!("{why}"),
        }
    }

    pub fn report_without_asm(&self, function: &str, target: &Target, why: &anyhow::Error) -> Report {
        let spec = CaseSpec::new(function, target.choice.clone(), AsmSource::Llc("".into()));
        let mut report = self.document.case(&spec).check(&CheckOptions::default());
        (report.verdict, report.reason, report.message) = (Verdict::NoAsm, why.to_string(), None);
        report
    }

    /// A case's asm as a text to point into.
    pub fn asm_source(&self, case: &Case) -> Source {
        let name = match &self.asm {
            Asm::Text { name, .. } => name,
            Asm::Llc(_) => "llc's asm",
            Asm::Clang(_) => CLANGS_ASM,
            Asm::Core(_) => "the asm",
        };
        Source::new(name, case.asm().text)
    }

    /// Whose asm it is. To the engine, clang's code generator is llc.
    pub fn whose_asm(&self, origin: AsmOrigin) -> String {
        if let Asm::Clang(_) = self.asm { CLANGS_ASM.to_owned() } else { origin.to_string() }
    }

    /// Each function with each target that compiles it.
    pub fn cases(&self) -> Vec<(&str, &Target)> {
        let with_functions = |target| self.functions.iter().map(move |function| (function.as_str(), target));
        let all = self.targets.iter().flat_map(with_functions);
        all.filter(|(function, target): &(_, &Target)| self.outline.has_case(function, &target.choice)).collect()
    }

    /// The target that is offered for a prefix of loose CHECK lines, or else the first.
    pub fn target_for(&self, prefix: Option<&str>) -> Result<&Target> {
        let Some(prefix) = prefix else { return self.cases().first().map(|case| case.1).context("there is no target") };
        let names_it =
            |target: &&Target| target.flag().is_some_and(|flag| flag.ends_with(&format!(" -check-prefix={prefix}")));
        self.targets
            .iter()
            .find(names_it)
            .with_context(|| format!("there are no loose CHECK lines with the prefix {prefix}"))
    }

    /// The one function, for commands that take no more.
    pub fn only_function(&self) -> Result<&str> {
        let names = self.functions.iter().map(String::as_str);
        ensure!(self.functions.len() == 1, "pick one function with --function: {}", terminal::some_of(names));
        self.functions.first().map(String::as_str).context("there is no function")
    }
}

fn is_named(function: &str, wanted: &str) -> bool {
    function == wanted || c::is_called(function, wanted)
}

impl Target {
    pub fn run_line(&self) -> Option<u32> {
        if let TargetChoice::Run(line) = self.choice { Some(line) } else { None }
    }

    /// The flag that selects it again.
    pub fn flag(&self) -> Option<String> {
        match &self.choice {
            TargetChoice::Run(line) => Some(format!("--run-line={line}")),
            TargetChoice::Flags(flags) if !flags.is_empty() => Some(format!("--target={flags}")),
            _ => None,
        }
    }

    pub fn flags(&self) -> String {
        self.llc_args.join(" ")
    }
}
