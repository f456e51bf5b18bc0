//! Checks the cases of one file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lanestep_core::view::DocumentKind;
use lanestep_core::{AsmOrigin, Preset, Report, Severity, Verdict};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;
use serde_json::json;

use super::{Args, Outcome, describe};
use crate::blocks::{self, Block};
use crate::select::{Asm, Selection, Selectors, Target};
use crate::source::{self, Source};
use crate::status::Status;
use crate::{run, terminal};

pub struct Checker<'a> {
    pub args: &'a Args,
    pub asm: Asm,
    /// Whether this is the only file, which must then have a case. Among many, one without is only counted.
    pub is_alone: bool,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    block_line: Option<u32>,
    #[serde(flatten)]
    report: &'a Report,
}

impl Checker<'_> {
    pub fn file(&self, path: &Path) -> Outcome {
        let mut outcome = Outcome::default();
        match self.try_file(path, &mut outcome) {
            Ok(()) => outcome.files_without_cases = usize::from(outcome.verdicts.is_empty()),
            Err(error) => {
                outcome.stderr += &terminal::error(&error);
                outcome.status = outcome.status.max(Status::BadInput);
                outcome.unreadable_files = 1;
            }
        }
        outcome
    }

    fn try_file(&self, path: &Path, outcome: &mut Outcome) -> Result<()> {
        let source = Source::read(path)?;
        if !source::has_extension(path, &blocks::EXTENSIONS) {
            let selection = Selection::new(source, &self.args.selectors, self.asm.clone())?;
            return self.document(&selection, &self.args.selectors, None, outcome);
        }
        for block in blocks::marked_blocks(&source.text).context(source.name.clone())? {
            let checked = self.block(&source.name, &block, outcome);
            checked.with_context(|| format!("the block at {}:{}", source.name, block.line))?;
        }
        Ok(())
    }

    fn block(&self, file: &str, block: &Block, outcome: &mut Outcome) -> Result<()> {
        let (selection, selectors) = Selection::of_block(file, block, &self.args.selectors, self.asm.clone())?;
        if selection.outline.kind == DocumentKind::Asm {
            self.bare_asm(&selection, &selectors, outcome)?;
        } else {
            self.document(&selection, &selectors, Some(block), outcome)?;
        }
        if !block.args.is_empty() && outcome.status == Status::Agreed {
            let case = selection.case(&selection.functions[0], &selection.targets[0])?;
            run::with_values(&case, case.start(Preset::Readable), &block.args)?;
        }
        Ok(())
    }

    /// A block without IR has nothing to be compared with, but it must be readable.
    fn bare_asm(&self, selection: &Selection, selectors: &Selectors, outcome: &mut Outcome) -> Result<()> {
        selection.require_cases(selectors)?;
        let case = selection.case(selection.only_function()?, &selection.targets[0])?;
        let asm = case.asm();
        let errors: Vec<_> = asm.messages.iter().filter(|message| message.severity == Severity::Error).collect();
        outcome
            .stderr
            .extend(errors.iter().map(|error| terminal::message(error, &selection.source, Some(&selection.source))));
        ensure!(errors.is_empty(), "its asm cannot be read");
        *outcome.verdicts.entry("asm only".to_owned()).or_default() += 1;
        Ok(())
    }

    fn document(
        &self,
        selection: &Selection,
        selectors: &Selectors,
        block: Option<&Block>,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let must_have_cases = self.is_alone || block.is_some();
        if !must_have_cases
            && (selection.targets.is_empty() || (selection.functions.is_empty() && !selectors.functions.is_empty()))
        {
            return Ok(());
        }
        outcome.stderr += &selection.messages(self.is_alone && !self.args.json);
        ensure!(
            selection.outline.kind != DocumentKind::Asm,
            "{} has no IR to compare its asm with; `lanestep run` runs it",
            selection.source.name
        );
        if must_have_cases {
            selection.require_cases(selectors)?;
        }
        let cases = selection.cases();
        let outcomes: Vec<_> =
            cases.par_iter().map(|(function, target)| self.case(selection, function, target, block)).collect();
        outcomes.into_iter().for_each(|case| outcome.add(case));
        ensure!(!selection.is_unreadable(), "{} cannot be read", selection.source.name);
        Ok(())
    }

    fn case(&self, selection: &Selection, function: &str, target: &Target, block: Option<&Block>) -> Outcome {
        let case = selection.case(function, target);
        if let Ok(Err(why)) = case.as_ref().map(lanestep_core::Case::preconditions) {
            let stderr = terminal::error(&anyhow::Error::new(why).context(selection.source.name.clone()));
            return Outcome { stderr, status: Status::BadInput, ..Outcome::default() };
        }
        if self.args.emit_smt {
            let smt = |case: lanestep_core::Case| case.smt(&self.args.search.options()).map_err(|why| why.text);
            return question(&selection.source.name, function, case.map_err(|why| why.to_string()).and_then(smt));
        }
        let report = match &case {
            Ok(case) => case.check(&self.args.search.options()),
            Err(why) => selection.report_without_asm(function, target, why),
        };
        let status = match block.and_then(|block| block.expect.as_ref()) {
            Some(expected) if *expected == report.verdict.to_string() => Status::Agreed,
            Some(_) => Status::Disagreed,
            None => report.verdict.into(),
        };
        let block_line = block.map(|block| block.line);
        let stdout = if self.args.json {
            json!(JsonLine { file: &selection.source.name, block_line, report: &report }).to_string() + "\n"
        } else if status == Status::Agreed && report.warnings.is_empty() && !self.is_alone && !self.args.verbose {
            String::new()
        } else {
            describe::Case { args: self.args, selection, target, block, case: case.as_ref().ok(), report: &report }
                .text()
        };
        let needs_other_source = report.verdict == Verdict::NoAsm && selection.wants_checks(target);
        let verdicts = [(report.verdict.to_string(), 1)].into();
        let builtin_cases = usize::from(report.asm_source == AsmOrigin::Builtin);
        let conditional_cases = usize::from(!report.preconditions.is_empty());
        let counted =
            Outcome { builtin_cases, conditional_cases, proved_cases: report.proved.into(), ..Outcome::default() };
        Outcome { stdout, status, verdicts, needs_other_source, ..counted }
    }
}

/// Each question stands alone, so that one solver can be given them all in turn.
fn question(file: &str, function: &str, smt: Result<String, String>) -> Outcome {
    let name = terminal::inert(&format!("{file}: @{function}"));
    let (verdict, stdout, stderr, status) = match smt {
        Ok(smt) => ("written", format!("; {name}\n{smt}(reset)\n"), String::new(), Status::Agreed),
        Err(why) => {
            let stderr = format!("{name}: no question: {}\n", terminal::inert(&why));
            ("without a question", String::new(), stderr, Verdict::Inconclusive.into())
        }
    };
    Outcome { stdout, stderr, status, verdicts: [(verdict.to_owned(), 1)].into(), ..Outcome::default() }
}
