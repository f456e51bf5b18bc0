//! Finds, for each function and RUN line of one version of a test, its counterpart in the other.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use lanestep_lit::NotAProgram;
use lanestep_target::{Arch, Target};

use super::FunctionChange;
use crate::view::FunctionOutline;
use crate::{Document, TargetChoice};

/// One function under one RUN line of one file.
pub(super) struct Version {
    pub document: Document,
    pub function: String,
    pub run: Arc<Run>,
    /// The function's IR without its comments.
    pub ir: Arc<str>,
    pub asm: Result<String, NotAProgram>,
    /// What the CHECK lines ask for that is not part of `asm`.
    pub rest: Vec<String>,
}

/// A RUN line, apart from how it is spelled.
pub(super) struct Run {
    pub choice: TargetChoice,
    index: usize,
    label: String,
    arch: Arch,
    machine: Machine,
    features: BTreeMap<String, bool>,
    options: BTreeMap<String, String>,
    prefixes: Vec<String>,
}

#[derive(PartialEq)]
struct Machine {
    processor: String,
    /// The parts of the triple that name a system or an ABI.
    system: Vec<String>,
}

impl Run {
    fn all(document: &Document) -> Vec<Arc<Run>> {
        let run = |option: crate::TargetOption| {
            let document = document.module_of("", &option.choice);
            let Ok((target, Some(index))) = document.0.target(&option.choice) else { return None };
            let checks = document.0.test.runs()[index].checks.as_ref();
            let options = target.options.iter().filter(|(name, _)| !name.starts_with("verify-"));
            Some(Arc::new(Run {
                choice: option.choice,
                index,
                label: option.label,
                arch: target.arch,
                machine: Machine::of(&target),
                features: target.features.iter().cloned().collect(),
                options: options.cloned().collect(),
                prefixes: checks.map(|checks| checks.prefixes.clone()).unwrap_or_default(),
            }))
        };
        document.outline().targets.into_iter().filter_map(run).collect()
    }

    pub fn is_same_target(&self, other: &Run) -> bool {
        (&self.machine, &self.features, &self.options) == (&other.machine, &other.features, &other.options)
    }

    /// Higher is more alike, and `None` is unrelated.
    fn likeness(&self, other: &Run) -> Option<impl Ord + use<>> {
        let (machine, prefixes) = (self.machine == other.machine, self.prefixes == other.prefixes);
        let features = machine && self.features == other.features;
        // The last prefix is the one that tells a RUN line from the others.
        let own_prefix = self.prefixes.last() == other.prefixes.last();
        let is_related = machine || own_prefix && self.arch == other.arch;
        is_related.then_some((
            self.is_same_target(other),
            machine && own_prefix,
            features,
            prefixes,
            own_prefix,
            machine,
        ))
    }
}

impl Machine {
    fn of(target: &Target) -> Self {
        let processor = target.arch.processor(target);
        let says_something = |part: &&str| !["", "unknown", "none", "amd", "arm", "pc"].contains(part);
        let system = target.triple.split('-').skip(1).filter(says_something).map(str::to_owned).collect();
        Machine { processor, system }
    }
}

/// The RUN lines of the old and the new file, the most alike together; in the new file's order, then the old one's.
fn pair_runs([old, new]: [Vec<Arc<Run>>; 2]) -> Vec<[Option<Arc<Run>>; 2]> {
    let all = (0..old.len()).flat_map(|from| (0..new.len()).map(move |to| (from, to)));
    let mut candidates: Vec<_> =
        all.filter_map(|(from, to)| Some((std::cmp::Reverse(old[from].likeness(&new[to])?), from, to))).collect();
    candidates.sort();
    let mut unpaired: Vec<_> = old.into_iter().map(Some).collect();
    let mut pairs: Vec<_> = new.into_iter().map(|run| [None, Some(run)]).collect();
    for (_, from, to) in candidates {
        if pairs[to][0].is_none() {
            pairs[to][0] = unpaired[from].take();
        }
    }
    pairs.extend(unpaired.into_iter().flatten().map(|run| [Some(run), None]));
    pairs
}

/// The functions of the old and the new file, by name; in the new file's order, then the old one's.
fn pair_functions([old, new]: [Vec<FunctionOutline>; 2]) -> Vec<[Option<FunctionOutline>; 2]> {
    let mut index_of: HashMap<String, VecDeque<usize>> = HashMap::new();
    new.iter().enumerate().for_each(|(index, it)| index_of.entry(it.name.clone()).or_default().push_back(index));
    let mut pairs: Vec<_> = new.into_iter().map(|function| [None, Some(function)]).collect();
    for function in old {
        match index_of.get_mut(&function.name).and_then(VecDeque::pop_front) {
            Some(index) => pairs[index][0] = Some(function),
            None => pairs.push([Some(function), None]),
        }
    }
    pairs
}

/// IR without its comments and its layout.
fn code<'a>(lines: &[&'a str]) -> impl Iterator<Item = &'a str> {
    lines.iter().flat_map(|line| line.split(';').next().unwrap_or_default().split_whitespace())
}

/// Every function and RUN line that has expected asm in either version of a test, or whose patterns change.
pub fn function_changes(old: &str, new: &str) -> Vec<FunctionChange> {
    let documents = [old, new].map(Document::new);
    let lines = documents.each_ref().map(|document| Vec::from_iter(document.0.text.lines()));
    let is_same_module = code(&lines[0]).eq(code(&lines[1]));
    let runs = pair_runs(documents.each_ref().map(Run::all));
    let mut changes = Vec::new();
    for functions in pair_functions(documents.each_ref().map(|document| document.outline().functions)) {
        let irs = [0, 1].map(|side| {
            let FunctionOutline { first_line, last_line, .. } = functions[side].as_ref()?;
            let body = lines[side].get(*first_line as usize - 1..*last_line as usize)?;
            Some(Arc::<str>::from(Vec::from_iter(code(body)).join(" ")))
        });
        for runs in &runs {
            let sides = [0, 1].map(|side| {
                Version::new(
                    &documents[side],
                    &functions[side].as_ref()?.name,
                    runs[side].as_ref()?,
                    irs[side].as_ref()?,
                )
            });
            let subject = match &sides {
                [Some(old), Some(new)] if old.asm.is_err() && new.asm.is_err() && old.rest == new.rest => continue,
                [_, Some(shown)] | [Some(shown), None] => format!("@{}, RUN {}", shown.function, shown.run.label),
                [None, None] => continue,
            };
            changes.push(FunctionChange { subject, sides, is_same_module });
        }
    }
    changes
}

impl Version {
    /// `None` if the function has no CHECK lines there.
    fn new(document: &Document, function: &str, run: &Arc<Run>, ir: &Arc<str>) -> Option<Self> {
        let document = document.module_of(function, &run.choice);
        let checks = document.0.test.checks(run.index)?;
        let asm: Result<String, _> = match checks.expected_asm(function) {
            Err(NotAProgram::NoChecks) => return None,
            asm => asm.map(|lines| lines.into_iter().map(|line| line.text + "\n").collect()),
        };
        // A program leaves out only comments, and a kernel descriptor that follows it after a gap.
        let describes_kernel = |line: &str| lanestep_isa::INSTRUCTION_SETS.iter().any(|set| set.describes_kernel(line));
        let is_left_out = |line: &&str| asm.as_ref().map_or(true, |asm| describes_kernel(line) && !asm.contains(line));
        let rest = checks.patterns(function).filter(is_left_out).map(str::to_owned).collect();
        let (document, function) = (document.clone(), function.to_owned());
        Some(Version { document, function, run: Arc::clone(run), ir: Arc::clone(ir), asm, rest })
    }
}
