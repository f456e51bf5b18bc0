//! Grades one answer, and checks a set against its own solutions.

use lanestep_data::build;
use lanestep_machine::asm::Statement;
use lanestep_target::NO_RUNTIME;

use super::{Exercise, ExerciseSet, Grade, Kind, Limits, Replay, predict};
use crate::{
    AsmSource, Case, CaseSpec, CheckOptions, Document, Message, Report, Severity, TargetChoice, Verdict, case::Runnable,
};

const MAX_ANSWER_BYTES: usize = 64 << 10;

impl Exercise {
    /// Runs an answer, and proves it if it can. The seed chooses the inputs that asm is tried on; a
    /// prediction has fixed ones.
    pub fn grade(&self, answer: &str, seed: u64) -> Grade {
        self.grade_with(answer, &build!(CheckOptions { seed }))
    }

    /// Like [`Exercise::grade`], with all the options of a check.
    pub fn grade_with(&self, answer: &str, options: &CheckOptions) -> Grade {
        if answer.trim().is_empty() {
            return Grade::new(false, "There is no answer.");
        }
        if answer.len() > MAX_ANSWER_BYTES {
            return Grade::new(false, format!("The answer is over the limit of {} kB.", MAX_ANSWER_BYTES >> 10));
        }
        let graded = match &self.question {
            Some(question) => predict::grade(self, question, answer),
            None => self.grade_asm(answer, options),
        };
        graded.unwrap_or_else(|error| Grade::new(false, format!("The exercise itself is at fault: {}.", error.text)))
    }

    /// The exercise's case with this asm.
    pub(super) fn case(&self, asm: &str) -> Result<(CaseSpec, Case), Message> {
        self.case_for(self.target.clone(), asm)
    }

    fn case_for(&self, target: TargetChoice, asm: &str) -> Result<(CaseSpec, Case), Message> {
        let document = Document::new(&self.ir);
        let outline = document.outline();
        if let Some(error) = outline.messages.iter().find(|message| message.severity == Severity::Error) {
            return Err(Message::error(format!("its IR cannot be read, at {error}")));
        }
        let mut names = outline.functions.iter().map(|function| &function.name);
        let function = match names.find(|name| self.function.is_empty() || **name == self.function) {
            None if !self.ir.is_empty() => return Err(Message::error("its IR does not define the function")),
            found => found.unwrap_or(&self.function),
        };
        let spec = CaseSpec::new(function, target, AsmSource::Text(asm.into())).assuming(&self.preconditions);
        let case = document.case(&spec);
        case.preconditions()?;
        Ok((spec, case))
    }

    fn grade_asm(&self, answer: &str, options: &CheckOptions) -> Result<Grade, Message> {
        let (spec, case) = self.case(answer)?;
        if let Some(error) = case.asm().messages.iter().find(|message| message.severity == Severity::Error) {
            return Ok(Grade::failed_at(error));
        }
        if let Err(broken) = self.limits.apply(case.runnable()?) {
            return Ok(Grade::failed_at(&broken));
        }
        // A helper of the runtime library would do the work with any instructions that it likes.
        let case = match &self.target {
            TargetChoice::Flags(flags) if self.limits.lists_instructions() => {
                self.case_for(TargetChoice::Flags(format!("{flags} -{NO_RUNTIME}")), answer)?.1
            }
            _ => case,
        };
        let mut report = case.check(options);
        // A proof ends the testing early, and says nothing of warnings.
        if report.proved && self.limits.no_warnings {
            report.warnings = case.check(&build!(CheckOptions { proof_effort: 0, ..options.clone() })).warnings;
        }
        let mut grade = judge(&report, self.limits.no_warnings);
        let step = report.explanation.and_then(|explanation| explanation.step).unwrap_or(0);
        grade.replay = report.witness.map(|state| Replay::new(self.ir.clone(), spec, state, step));
        Ok(grade)
    }

    fn faults(&self, options: &CheckOptions) -> Result<Vec<Message>, Message> {
        match &self.question {
            Some(question) => drop(predict::ask(self, question)?),
            None => drop(self.case(&self.asm)?),
        }
        let mut faults = Vec::new();
        match self.solution.as_ref().map(|solution| self.grade_with(solution, options)) {
            Some(grade) if !grade.passed => {
                faults.push(Message::error(format!("its solution fails: {}", grade.feedback)))
            }
            None if self.kind != Kind::Predict => {
                faults.push(Message::new(Severity::Warning, "it has no solution to check"))
            }
            _ => {}
        }
        if self.grade_with(self.starter(), options).passed {
            faults.push(Message::error("its starter already passes"));
        }
        Ok(faults)
    }
}

fn judge(report: &Report, no_warnings: bool) -> Grade {
    let cause = report.message.as_ref();
    match (report.verdict, &report.explanation, report.warnings.first()) {
        (Verdict::Match | Verdict::Inconclusive, ..) if report.asm_timeouts > 0 => {
            Grade::new(false, "On some inputs it does not return within the step limit.")
        }
        (Verdict::Unsupported, ..) if report.reason == NO_RUNTIME => {
            let feedback = "This exercise limits the instructions, so the answer may not call a helper to do the work.";
            build!(Grade { asm_line: cause.and_then(|cause| cause.asm_line), ..Grade::new(false, feedback) })
        }
        (Verdict::Match, _, Some(warning)) if no_warnings => Grade::failed_at(warning),
        (Verdict::Match, ..) => pass(report),
        (Verdict::Mismatch, Some(explanation), _) => {
            let crate::Explanation { subject, expected, actual, asm_line, .. } = explanation;
            // A broken rule comes with a sentence of its own, and a wrong value with one that starts with its place.
            let what = match cause.filter(|cause| !cause.text.starts_with(subject.as_str())) {
                Some(rule) => rule.text.clone(),
                None if subject == "calls" => format!("it should make {expected}, but makes {actual}"),
                None if subject.starts_with(['%', '@', '0']) => {
                    format!("the memory at {subject} should be {expected}, but is {actual}")
                }
                None => format!("{subject} should be {expected}, but is {actual}"),
            };
            let asm_line = asm_line.or(cause.and_then(|cause| cause.asm_line));
            build!(Grade { asm_line, ..Grade::new(false, format!("Wrong on one input: {what}.")) })
        }
        _ => cause.map_or_else(|| Grade::new(false, &report.reason), Grade::failed_at),
    }
}

fn pass(report: &Report) -> Grade {
    let condition = report.condition().map(|condition| format!(", where {condition}")).unwrap_or_default();
    let feedback = match &report.unproved_because {
        _ if report.proved => format!("Right on all inputs{condition}: proved{}.", report.assuming()),
        why => format!(
            "Right on all {} inputs tried{condition}. That is testing, not proof{}.",
            report.inputs_compared,
            why.as_ref().map(|why| format!(": {why}")).unwrap_or_default()
        ),
    };
    let unproved_because = report.unproved_because.clone();
    build!(Grade { proved: report.proved, unproved_because, ..Grade::new(true, feedback) })
}

impl Limits {
    fn lists_instructions(&self) -> bool {
        !(self.allow.is_empty() && self.forbid.is_empty())
    }

    fn apply(&self, runnable: &Runnable) -> Result<(), Message> {
        let statements = &runnable.program.layout().statements;
        if let Some(most) = self.max_instructions.filter(|&most| statements.len() > most as usize) {
            return Err(Message::error(format!(
                "The answer has {} instructions, and the limit is {most}.",
                statements.len()
            )));
        }
        for Statement { line, mnemonic, operands, .. } in statements {
            // The second half of a dual-issue instruction stands among the operands.
            let second = operands.split_once("::").and_then(|(_, second)| second.split_whitespace().next());
            for mnemonic in [Some(mnemonic.clone()), second.map(str::to_ascii_lowercase)].into_iter().flatten() {
                let is_listed = |names: &[String]| names.iter().any(|name| stands_for(name, &mnemonic));
                if is_listed(&self.forbid) || !(self.allow.is_empty() || is_listed(&self.allow)) {
                    let error = Message::error(format!("`{mnemonic}` may not be used in this exercise."));
                    return Err(runnable.locate(error, *line));
                }
            }
        }
        Ok(())
    }
}

fn stands_for(name: &str, mnemonic: &str) -> bool {
    let is_variant =
        |rest: &str| rest.starts_with('.') || ["", "_e32", "_e64", "_sdwa", "_dpp", "_e64_dpp"].contains(&rest);
    match name.strip_suffix('*') {
        Some(start) => mnemonic.starts_with(start),
        None => mnemonic.strip_prefix(name).is_some_and(is_variant),
    }
}

impl ExerciseSet {
    /// What is wrong with the set: what cannot be read, solutions that fail, and starters that pass.
    pub fn verify(&self, seed: u64) -> Vec<Message> {
        self.verify_with(&build!(CheckOptions { seed }))
    }

    /// Like [`ExerciseSet::verify`], with all the options of a check.
    pub fn verify_with(&self, options: &CheckOptions) -> Vec<Message> {
        let mut messages = self.messages.clone();
        for exercise in &self.exercises {
            let faults = exercise.faults(options).unwrap_or_else(|error| vec![error]);
            let located = |fault: Message| {
                Message::new(fault.severity, format!("{}: {}", exercise.id, fault.text)).at_line(exercise.line)
            };
            messages.extend(faults.into_iter().map(located));
        }
        messages
    }
}
