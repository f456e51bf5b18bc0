//! FileCheck: matches CHECK lines against asm.
//!
//! Labels cut the asm into blocks. Within a block each positive line matches after the one before, and the `-DAG` and
//! `-NOT` lines above it apply to the text that it skipped. FileCheck leaves a block at its first miss; this goes on,
//! so that every line gets an answer, and marks those later answers.

mod input;
mod numeric;
mod pattern;
mod regex;

use std::fmt;
use std::ops::Range;

use self::input::Input;
use self::pattern::{Pattern, Variables};
use crate::directive::{Directive, Kind};
use crate::options::CheckOptions;

/// The matcher's steps for one run: this many, and as many again for each `BYTES_PER_BUDGET` of asm.
const STEP_BUDGET: u64 = 20_000_000;
const BYTES_PER_BUDGET: u64 = 200_000;

/// What became of one CHECK line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The CHECK line, 1-based; 0 for an `--implicit-check-not`, which is listed only when it fails.
    pub line: u32,
    /// Why the line does not hold, or `None` if it does.
    pub miss: Option<Miss>,
    /// What it matched: once, many times for `-COUNT`, never for a `-NOT` that holds.
    pub found: Vec<Found>,
    /// FileCheck would have stopped before this line.
    pub after_miss: bool,
}

/// A piece of the asm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The 1-based line on which it starts.
    pub line: u32,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    NotFound,
    NotOnNextLine,
    NotOnSameLine,
    Excluded,
    Undefined(String),
    Invalid(String),
    TooMuchWork,
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound => f.write_str("not found"),
            Self::NotOnNextLine => f.write_str("found, but not on the next line"),
            Self::NotOnSameLine => f.write_str("found, but not on the same line"),
            Self::Excluded => f.write_str("found, though it must not be"),
            Self::Undefined(name) => write!(f, "the variable {name} has no value"),
            Self::Invalid(why) => f.write_str(why),
            Self::TooMuchWork => f.write_str("over the limit on regex work"),
        }
    }
}

pub(crate) fn run(directives: &[Directive], options: &CheckOptions, asm: &str) -> Vec<Outcome> {
    let implicit =
        |text: &String| Directive { line: 0, kind: Kind::Not, literal: false, text: text.clone(), offset: 0 };
    let implicit_nots: Vec<_> = options.implicit_nots.iter().map(implicit).collect();
    let mut matcher = Matcher {
        options,
        implicit_nots: &implicit_nots,
        input: Input::new(asm, options.strict_whitespace),
        variables: Variables::predefined(options),
        budget: STEP_BUDGET * (1 + asm.len() as u64 / BYTES_PER_BUDGET),
        outcomes: Vec::new(),
        missed: false,
        variables_at_miss: None,
    };
    let end = matcher.input.text.len();
    let (mut start, mut first, mut label_missed) = (0, 0, false);
    for (at, label) in directives.iter().enumerate().filter(|(_, directive)| directive.kind == Kind::Label) {
        matcher.missed = label_missed;
        match matcher.find(label, start..end) {
            Ok(found) => {
                matcher.match_block(&directives[first..=at], start..found.end, false);
                start = found.end;
            }
            Err(miss) => {
                matcher.record(label, &[], Some(miss));
                matcher.match_block(&directives[first..at], start..end, false);
                label_missed = true;
            }
        }
        first = at + 1;
        if let Some(variables) = matcher.variables_at_miss.take() {
            matcher.variables = variables;
        }
        if options.enable_var_scope {
            matcher.variables.forget_locals();
        }
    }
    matcher.missed = label_missed;
    matcher.match_block(&directives[first..], start..end, true);
    matcher.outcomes.sort_by_key(|outcome| outcome.line);
    matcher.outcomes
}

struct Matcher<'a> {
    options: &'a CheckOptions,
    implicit_nots: &'a [Directive],
    input: Input,
    variables: Variables,
    budget: u64,
    outcomes: Vec<Outcome>,
    /// Whether a line of this block has missed.
    missed: bool,
    /// The next block must not see what lines after a miss define.
    variables_at_miss: Option<Variables>,
}

impl<'a> Matcher<'a> {
    fn find(&mut self, directive: &Directive, within: Range<usize>) -> Result<Range<usize>, Miss> {
        let pattern = Pattern::new(directive, self.options, &self.variables)?;
        self.budget = self.budget.checked_sub(directive.text.len() as u64).ok_or(Miss::TooMuchWork)?;
        let found = pattern.find(&self.input.text, within, &mut self.variables, &mut self.budget)?;
        // An empty line is found by the newline before it.
        Ok(found.start + usize::from(directive.kind == Kind::Empty)..found.end)
    }

    fn record(&mut self, directive: &Directive, found: &[Range<usize>], miss: Option<Miss>) {
        if directive.line > 0 || miss.is_some() {
            let after_miss = self.missed;
            self.missed |= miss.is_some();
            if self.missed {
                self.variables_at_miss.get_or_insert_with(|| self.variables.clone());
            }
            let found = found.iter().map(|range| self.input.locate(range)).collect();
            self.outcomes.push(Outcome { line: directive.line, miss, found, after_miss });
        }
    }

    fn match_block(&mut self, directives: &'a [Directive], block: Range<usize>, is_last: bool) {
        let mut at = block.start;
        let mut nots: Vec<&Directive> = self.implicit_nots.iter().collect();
        // After a miss there is no previous match for `-NEXT` and `-SAME` to be measured from.
        let mut anchored = true;
        for group in directives.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            let found = match group[0].kind {
                Kind::Not => {
                    nots.push(&group[0]);
                    continue;
                }
                Kind::Dag => self.match_dags(group, at..block.end),
                _ => self.match_positive(&group[0], at..block.end, anchored),
            };
            anchored = found.is_some();
            if let Some(found) = found {
                self.exclude(&std::mem::take(&mut nots), at..found.start);
                at = found.end;
                if group[0].kind != Kind::Dag {
                    nots.extend(self.implicit_nots);
                }
            }
        }
        nots.retain(|not| is_last || not.line > 0);
        self.exclude(&nots, at..block.end);
    }

    /// Gives the text from the first match to the last, if the line holds.
    fn match_positive(&mut self, directive: &Directive, within: Range<usize>, anchored: bool) -> Option<Range<usize>> {
        let count = if let Kind::Count(count) = directive.kind { count } else { 1 };
        let mut found: Vec<Range<usize>> = Vec::new();
        let searched = (0..count).try_for_each(|_| {
            let from = found.last().map_or(within.start, |last| last.end);
            self.find(directive, from..within.end).map(|range| found.push(range))
        });
        let miss = searched.err().or_else(|| {
            let lines_skipped = self.input.line(found[0].start) - self.input.line(within.start);
            match directive.kind {
                Kind::Next | Kind::Empty if anchored && lines_skipped != 1 => Some(Miss::NotOnNextLine),
                Kind::Same if anchored && lines_skipped != 0 => Some(Miss::NotOnSameLine),
                _ => None,
            }
        });
        let holds = miss.is_none();
        self.record(directive, &found, miss);
        holds.then(|| found[0].start..found[found.len() - 1].end)
    }

    /// Matches the lines in any order, no two on the same text. Gives the text from the first match to the last.
    fn match_dags(&mut self, group: &[Directive], within: Range<usize>) -> Option<Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for directive in group {
            let mut from = within.start;
            let result = loop {
                let result = self.find(directive, from..within.end);
                let Ok(found) = &result else { break result };
                match taken.iter().find(|other| found.start < other.end && other.start < found.end) {
                    Some(other) if !self.options.allow_dag_overlap => from = other.end,
                    _ => break result,
                }
            };
            match result {
                Ok(found) => {
                    self.record(directive, std::slice::from_ref(&found), None);
                    taken.insert(taken.partition_point(|other| other.start < found.start), found);
                }
                Err(miss) => self.record(directive, &[], Some(miss)),
            }
        }
        Some(taken.first()?.start..taken.iter().map(|range| range.end).max()?)
    }

    /// FileCheck reports every `-NOT` of a group before it stops.
    fn exclude(&mut self, nots: &[&Directive], within: Range<usize>) {
        let missed_before = self.missed;
        let mut missed = missed_before;
        for not in nots {
            self.missed = missed_before;
            match self.find(not, within.clone()) {
                Ok(found) => self.record(not, &[found], Some(Miss::Excluded)),
                Err(Miss::NotFound) => self.record(not, &[], None),
                Err(miss) => self.record(not, &[], Some(miss)),
            }
            missed |= self.missed;
        }
        self.missed = missed;
    }
}
