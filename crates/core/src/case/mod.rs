//! One function, for one target, with its asm.

pub(crate) mod asm_outline;
mod asm_text;
mod asm_view;
mod background;
mod builtin;
mod constants;
mod convention;
mod dialect;
mod excerpt;
mod explorer;
mod ir_side;
mod isolate;
mod lds;
pub(crate) mod listed;
mod mangling;
mod module_globals;
mod origins;
mod outside;
mod pools;
mod prepare;
mod references;
mod remarks;
mod runnable;
mod shared_data;
mod source;
mod switch;
mod tables;
mod weak;

use std::{rc::Rc, sync::Arc};

pub(crate) use asm_text::RecentTexts;
pub use builtin::Compilation;
pub(crate) use ir_side::IrSide;
use lanestep_data::build;
use lanestep_ir::FunctionId;
use lanestep_target::Target;
pub(crate) use module_globals::KnownGlobals;
pub(crate) use runnable::Runnable;
use source::{Asm, Wanted};

use crate::{
    AsmOrigin, AsmSource, CaseSpec, Cause, Message, Report, Severity, TargetChoice, Verdict, document::Contents,
    view::DocumentKind,
};

pub(crate) const ONLY_DECLARED: &str = "the IR only declares the function";

/// A function, a target and asm: what is checked and stepped through. It is cheap to clone.
#[derive(Clone)]
pub struct Case(Rc<Parts>);

struct Parts {
    document: Arc<Contents>,
    spec: CaseSpec,
    run: Option<usize>,
    target: Option<Target>,
    /// The calling conventions that the asm might follow, the usual one first.
    conventions: Vec<&'static str>,
    /// The one that it is held to; `None` for the usual one.
    convention: Option<&'static str>,
    /// The `extern_weak` symbols that are null.
    missing: Vec<String>,
    notes: Vec<Message>,
    asm: Rc<Asm>,
    /// In how many ways the asm might place the LDS globals.
    lds_placements: usize,
    runnable: Result<Rc<Runnable>, Refusal>,
}

/// A verdict other than a match, with its cause.
#[derive(Clone)]
pub(crate) struct Refusal {
    pub verdict: Verdict,
    pub reason: String,
    pub cause: Option<Cause>,
    pub message: Message,
}

impl Refusal {
    pub fn unsupported(message: Message) -> Self {
        Self { verdict: Verdict::Unsupported, reason: message.text.clone(), cause: None, message }
    }

    fn because(reason: &str, detail: String) -> Self {
        Self { reason: reason.to_owned(), ..Self::unsupported(Message::error(format!("{reason}: {detail}"))) }
    }

    fn no_asm(message: Message) -> Self {
        Self { verdict: Verdict::NoAsm, ..Self::unsupported(message) }
    }
}

impl Case {
    pub(crate) fn new(document: &Arc<Contents>, spec: &CaseSpec) -> Self {
        let under = |convention, missing: &[String]| {
            lds::best_placed(|placement| Self(Rc::new(Parts::new(document, spec, placement, convention, missing))))
        };
        let mut case = under(None, &[]);
        let others = case.0.conventions.get(1..).unwrap_or_default().to_vec();
        if !others.is_empty() {
            case = convention::best_fit(case, others.into_iter().map(|other| under(Some(other), &[])));
        }
        let convention = case.0.convention;
        weak::worst_linked(case, |missing| under(convention, missing))
    }

    /// The same case with one more of llc's flags, unless the flags that its asm was compiled with are known.
    pub(crate) fn with_flag(&self, flag: &str) -> Option<Self> {
        let mut spec = self.0.spec.clone();
        let TargetChoice::Flags(flags) = &mut spec.target else { return None };
        if self.asm_origin() != AsmOrigin::Text || flags.contains(flag) {
            return None;
        }
        *flags += &format!(" {flag}");
        Some(Self::new(&self.0.document, &spec))
    }

    /// Where LLVM's versions pass this function's values differently: the version whose way the asm is held to.
    pub fn convention(&self) -> Option<&'static str> {
        let usual = self.0.conventions.first().filter(|_| self.0.conventions.len() > 1);
        self.0.convention.as_ref().or(usual).copied()
    }

    /// Whether the asm has a label for the function. Asm with no labels is taken to be any function that is asked for.
    pub fn is_labelled(&self) -> bool {
        let Ok(runnable) = &self.0.runnable else {
            return self.0.runnable.as_ref().is_err_and(|why| why.verdict != Verdict::NoAsm);
        };
        let layout = runnable.program.layout();
        layout.functions().any(|(label, _)| layout.symbols.find(label).is_some_and(|it| it.name == runnable.name))
    }

    /// The module, if it only declares the function.
    pub(crate) fn declaration(&self) -> Option<&lanestep_ir::Module> {
        self.0.document.only_declares().then_some(&self.0.document.module)
    }

    /// What runs, even if a verdict cannot be given.
    pub(crate) fn runnable(&self) -> Result<&Rc<Runnable>, Message> {
        self.0.runnable.as_ref().map_err(|refusal| refusal.message.clone())
    }

    /// Both sides, if every instruction of each is modelled.
    pub(crate) fn checkable(&self) -> Result<(&Runnable, &IrSide), Refusal> {
        let runnable = self.0.runnable.as_ref().map_err(Clone::clone)?;
        self.preconditions().map_err(Refusal::unsupported)?;
        // IR that is refused leaves the asm without its symbols, so the IR's reason is the cause.
        let is_ir_refused = runnable.ir.as_ref().is_err_and(|refusal| refusal.verdict == Verdict::Unsupported);
        if let Some(problem) = runnable.problems().next().filter(|_| !is_ir_refused) {
            return Err(runnable.refusal(problem));
        }
        let ir = runnable.ir.as_ref().map_err(Clone::clone)?;
        if let Some(stop) = ir.program.unsupported() {
            return Err(Refusal::of_ir(stop));
        }
        match runnable.missing_pools.first() {
            Some(pool) => Err(Refusal { verdict: Verdict::Inconclusive, ..runnable.refusal(pool) }),
            None => Ok((runnable, ir)),
        }
    }

    pub(crate) fn blank_report(&self) -> Report {
        let run_line = if let TargetChoice::Run(line) = self.0.spec.target { Some(line) } else { None };
        let target = self.0.target.as_ref().map(ToString::to_string).unwrap_or_default();
        let blank = Report::blank(self.0.spec.function.clone(), run_line, target, self.asm_origin());
        let preconditions = self.preconditions().unwrap_or_default();
        let warnings = self.0.missing.iter().map(|name| weak::note(name)).collect();
        build!(Report { convention: self.convention().map(str::to_owned), preconditions, warnings, ..blank })
    }

    /// Whose asm this is.
    pub fn asm_origin(&self) -> AsmOrigin {
        match (&self.0.spec.asm, &self.0.asm.source) {
            (AsmSource::Llc(_), _) => AsmOrigin::Llc,
            (AsmSource::Text(_), _) => AsmOrigin::Text,
            _ if self.0.document.kind != DocumentKind::Ir => AsmOrigin::Text,
            (AsmSource::Checks, _) | (AsmSource::Auto, AsmSource::Checks) => AsmOrigin::Checks,
            _ => AsmOrigin::Builtin,
        }
    }
}

impl Parts {
    fn new(
        document: &Arc<Contents>,
        spec: &CaseSpec,
        placement: usize,
        convention: Option<&'static str>,
        missing: &[String],
    ) -> Self {
        let mut parts = Parts {
            document: Arc::clone(document),
            spec: spec.clone(),
            run: None,
            target: None,
            convention,
            conventions: Vec::new(),
            lds_placements: 0,
            missing: missing.to_vec(),
            notes: missing.iter().map(|name| weak::note(name)).collect(),
            asm: Rc::default(),
            runnable: Err(Refusal::no_asm(Message::error(""))),
        };
        parts.runnable = parts.prepare(placement).map(|mut runnable| {
            runnable.assume(&spec.preconditions);
            Rc::new(runnable)
        });
        parts.conventions = parts.runnable.as_ref().map(|it| parts.find_conventions(it)).unwrap_or_default();
        parts
    }

    fn prepare(&mut self, placement: usize) -> Result<Runnable, Refusal> {
        let document = Arc::clone(&self.document);
        let (target, run) = document.target(&self.spec.target).map_err(Refusal::unsupported)?;
        let function = self.function()?;
        let mut target = function.map_or(target.clone(), |function| self.target_for(function, &target));
        (self.target, self.run) = (Some(target.clone()), run);
        let functions = function.map(|function| references::reachable(&document.module, function)).unwrap_or_default();
        let wanted = Wanted { document: &document, target: &target, run, functions: &functions };
        self.asm = Rc::new(wanted.get(&self.spec.asm)?);
        if function.is_none() {
            target.arch.0.follow_directives(&mut target, self.asm.text.code());
            self.target = Some(target.clone());
        }
        self.asm.text.problem().map_or(Ok(()), |problem| Err(self.asm.refusal(problem)))?;
        let lds = lds::placements(&document, function, &target, &self.asm.source);
        self.lds_placements = lds.len();
        self.convention
            .iter()
            .for_each(|convention| lanestep_isa::of(&target).follow_convention(&mut target, convention));
        prepare::runnable(&document, &self.spec.function, &functions, target, &self.asm, &lds[placement], &self.missing)
    }

    /// `None` for bare asm.
    fn function(&self) -> Result<Option<FunctionId>, Refusal> {
        let (module, name) = (&self.document.module, &self.spec.function);
        if self.document.kind != DocumentKind::Ir {
            return Ok(None);
        }
        let function =
            module.find_function(name).filter(|&id| module.function(id).defined || self.document.only_declares());
        function.map(Some).ok_or_else(|| Refusal::no_asm(Message::error(format!("no function @{name} is defined"))))
    }

    /// A function's CPU attributes count as they do in llc, unless the user picked another target.
    fn target_for(&mut self, function: FunctionId, target: &Target) -> Target {
        let module = &self.document.module;
        let attributes = &module.function(function).attributes;
        let (cpu, features) = (attributes.text("target-cpu"), attributes.text("target-features"));
        let is_own_triple = module.triple.as_ref().is_none_or(|triple| *triple == target.triple);
        let adds_nothing = module.triple.is_some() && is_own_triple && target.features.is_empty();
        let is_own_cpu = target.cpu.is_empty() || cpu == Some(&target.cpu);
        if matches!(self.spec.target, TargetChoice::Run(_)) || adds_nothing && is_own_cpu {
            return target.with_function_attributes(cpu, features);
        }
        if !is_own_triple || cpu.or(features).is_some() {
            let text = "the picked target overrides the module's triple, data layout and CPU attributes";
            self.notes.push(Message::new(Severity::Note, text));
        }
        target.clone()
    }
}
