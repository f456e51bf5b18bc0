//! What the user promises about a case's inputs: the launch, and ranges or fixed values for arguments.
//!
//! Every input that is made is moved inside them, and every input that is loaded, judged or shrunk is tested against
//! them. A report names them, since a match then says nothing about the inputs outside.

mod clause;
mod range;

use lanestep_bits::{Bits, Rng};
use lanestep_interp::Limits;
use lanestep_target::{Convention, Grid, Parameter, Scalar};
use lanestep_term::{Dynamic, Value};

use self::clause::{Clause, Test};
use self::range::Range;
use super::{input::Input, shape, values};
use crate::{Case, Document, Message, case::Runnable};

#[derive(Default)]
pub(crate) struct Preconditions {
    pub grid: Option<Grid>,
    arguments: Vec<Promise>,
    /// Why the stated ones are not in force.
    pub error: Option<Message>,
}

/// What is promised about one argument.
struct Promise {
    parameter: usize,
    allowed: Allowed,
    described: Vec<String>,
}

enum Allowed {
    Only(Vec<Bits>),
    /// For each leaf.
    Within(Range),
}

impl Case {
    /// The preconditions of [`crate::CaseSpec::preconditions`], each spelled out; or why they name nothing or cannot
    /// hold.
    pub fn preconditions(&self) -> Result<Vec<String>, Message> {
        let Ok(Runnable { preconditions, .. }) = self.runnable().map(|it| &**it) else { return Ok(Vec::new()) };
        preconditions.error.clone().map_or_else(|| Ok(preconditions.describe()), Err)
    }
}

impl Document {
    /// Whether a function has all that some preconditions name: each argument and, for a grid, a launch.
    pub fn has_subjects_of(&self, function: &str, preconditions: &str) -> bool {
        let module = &self.0.module;
        let Some(function) = module.find_function(function).map(|id| module.function(id)) else { return false };
        let has_subject = |clause: &Clause| match clause {
            Clause::Grid { .. } => Convention::from_keyword(&function.convention) == Convention::Kernel,
            Clause::Argument { name, .. } => function.parameters.iter().any(|parameter| parameter.name == *name),
        };
        clause::read(preconditions).is_ok_and(|clauses| clauses.iter().all(has_subject))
    }
}

impl Runnable {
    /// Puts preconditions in force, or notes why it cannot.
    pub(crate) fn assume(&mut self, text: &str) {
        let failed = |why| Preconditions { error: Some(Message::error(why)), ..Preconditions::default() };
        self.preconditions = Preconditions::read(self, text).unwrap_or_else(failed);
        for Promise { parameter, allowed, .. } in &self.preconditions.arguments {
            let Allowed::Within(range) = allowed else { continue };
            if let Scalar::Pointer { bits, .. } = self.parameter_leaves[*parameter][0] {
                let limits = &mut self.limits[*parameter];
                limits.align = limits.align.max(Some(range.divisor()));
                limits.nonnull |= !range.admits(&Bits::zero(bits));
            } else {
                self.constants.extend(range.ends().map(|end| end.to_i64() as u64));
            }
        }
    }
}

impl Preconditions {
    fn read(runnable: &Runnable, text: &str) -> Result<Self, String> {
        let mut stated = Self::default();
        let mut tests: Vec<Vec<Test>> = vec![Vec::new(); runnable.parameters().len()];
        for clause in clause::read(text)? {
            match clause {
                Clause::Grid { group_size, groups } => {
                    let grid = shape::stated(runnable, group_size, groups)?;
                    if stated.grid.replace(grid.clone()).is_some_and(|earlier| earlier != grid) {
                        return Err("two different grids are stated".to_owned());
                    }
                }
                Clause::Argument { name, tests: own } => tests[position(runnable, name)?].extend(own),
            }
        }
        for (index, tests) in tests.iter().enumerate().filter(|(_, tests)| !tests.is_empty()) {
            let (parameter, limits) = (&runnable.parameters()[index], &runnable.limits[index]);
            let (allowed, described) = allowed(parameter, limits, tests)
                .map_err(|why| format!("the precondition on %{}: {why}", parameter.name))?;
            stated.arguments.push(Promise { parameter: index, allowed, described });
        }
        Ok(stated)
    }

    fn describe(&self) -> Vec<String> {
        let arguments = self.arguments.iter().flat_map(|promise| promise.described.clone());
        self.grid.iter().map(describe_grid).chain(arguments).collect()
    }

    /// The precondition that an input breaks, if it breaks one.
    pub fn broken_by(&self, input: &Input) -> Option<String> {
        if let Some(grid) = self.grid.as_ref().filter(|grid| !is_same_launch(grid, &input.grid)) {
            return Some(describe_grid(grid));
        }
        let is_broken = |promise: &&Promise| {
            input.arguments[promise.parameter].iter().any(|leaves| match &promise.allowed {
                Allowed::Only(only) => leaves != only,
                Allowed::Within(range) => !leaves.iter().all(|leaf| range.admits(leaf)),
            })
        };
        self.arguments.iter().find(is_broken).map(|promise| promise.described.join(" and "))
    }

    /// Whether the leaves of one argument keep them, as a term.
    pub fn admit(&self, parameter: usize, leaves: &[Dynamic]) -> Value<bool> {
        let Some(promise) = self.arguments.iter().find(|it| it.parameter == parameter) else { return true.into() };
        let keeps = |(index, leaf): (usize, &Dynamic)| match &promise.allowed {
            Allowed::Only(only) => leaf.eq(&only[index].clone().into()),
            Allowed::Within(range) => range.admits_value(leaf),
        };
        leaves.iter().enumerate().map(keeps).fold(true.into(), |all: Value<bool>, keeps| all & keeps)
    }

    /// Replaces the values that are outside: by the nearest ones or, with a seed, by any.
    pub fn confine(&self, arguments: &mut [Vec<Vec<Bits>>], seed: Option<u32>) {
        let mut rng = seed.map(|seed| Rng::new(seed.into()));
        for Promise { parameter, allowed, .. } in &self.arguments {
            match allowed {
                Allowed::Only(only) => arguments[*parameter] = vec![only.clone()],
                Allowed::Within(range) => {
                    for leaf in arguments[*parameter].iter_mut().flatten().filter(|leaf| !range.admits(leaf)) {
                        *leaf = range.replacement(leaf, rng.as_mut());
                    }
                }
            }
        }
    }
}

fn position(runnable: &Runnable, name: &str) -> Result<usize, String> {
    let names = || runnable.parameters().iter().map(|parameter| &parameter.name);
    names().position(|known| known == name).ok_or_else(|| {
        let known: Vec<String> = names().map(|name| format!("%{name}")).collect();
        match &known[..] {
            _ if runnable.signature.is_none() => format!("with no IR nothing is searched, so give {name} a value"),
            [] => format!("a precondition names %{name}, and @{} has no arguments", runnable.name),
            _ => format!("a precondition names %{name}, and @{} has only {}", runnable.name, known.join(", ")),
        }
    })
}

/// What the tests allow, and that in words.
fn allowed(parameter: &Parameter, limits: &Limits, tests: &[Test]) -> Result<(Allowed, Vec<String>), String> {
    const NO_VALUE: &str = "no value satisfies it";
    const RULED_OUT: &str = "the argument's attributes rule out all that it allows";
    let (leaves, name) = (parameter.ty.leaves(), &parameter.name);
    let fixed = tests.iter().filter_map(|test| if let Test::Is(text) = test { Some(*text) } else { None });
    let fixed = fixed.map(|text| fixed_value(text, &leaves)).collect::<Result<Vec<_>, _>>()?;
    let range = match leaves.first() {
        _ if fixed.len() == tests.len() => None,
        Some(&scalar) if leaves.iter().all(|leaf| *leaf == scalar) => Some(Range::new(scalar, tests)?.ok_or(NO_VALUE)?),
        _ => return Err(format!("an argument of type {} can only be given a fixed value", parameter.ty)),
    };
    let is_in_range = |leaf: &Bits| range.as_ref().is_none_or(|range| range.admits(leaf));
    match (fixed.first(), &range) {
        (Some(only), _) if fixed.iter().any(|other| other != only) || !only.iter().all(is_in_range) => {
            Err(NO_VALUE.to_owned())
        }
        (Some(only), _) if !only.iter().zip(&leaves).all(|(leaf, scalar)| limits.admit(*scalar, leaf)) => {
            Err(RULED_OUT.to_owned())
        }
        (Some(only), _) => {
            let described = format!("%{name} = {}", values::print(std::slice::from_ref(only), &leaves, 1));
            Ok((Allowed::Only(only.clone()), vec![described]))
        }
        (None, Some(range)) if !overlaps(range, leaves[0], limits) => Err(RULED_OUT.to_owned()),
        (None, _) => {
            let range = range.ok_or(NO_VALUE)?;
            let described = range.describe(name);
            Ok((Allowed::Within(range), described))
        }
    }
}

fn fixed_value(text: &str, leaves: &[Scalar]) -> Result<Vec<Bits>, String> {
    if matches!(leaves, [_]) && (text.starts_with('[') || text.to_ascii_lowercase().contains("lane")) {
        return Err(format!("`{text}` is not one fixed value"));
    }
    Ok(values::parse(text, leaves, 1)?.concat())
}

/// Whether a range has a value that a `range` attribute admits. If so, it has the first of one or the other.
fn overlaps(range: &Range, scalar: Scalar, limits: &Limits) -> bool {
    let starts = limits.ranges.iter().map(|own| &own.start).filter(|start| start.width() == scalar.bits());
    let mut candidates = starts.map(|start| range.replacement(start, None)).chain(range.ends());
    limits.ranges.is_empty() || candidates.any(|value| limits.admit(scalar, &value))
}

/// The mask of active lanes may have bits beyond the wave.
fn is_same_launch(stated: &Grid, other: &Grid) -> bool {
    let is_whole = other.active_lanes.trailing_ones() >= other.wave_size.min(other.items_per_group());
    is_whole && *stated == Grid { active_lanes: stated.active_lanes, ..*other }
}

fn describe_grid(grid: &Grid) -> String {
    let dimensions = |sizes: [u32; 3]| {
        let count = 1 + sizes.iter().rposition(|&size| size > 1).unwrap_or(0);
        sizes[..count].iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    };
    format!("grid = {}x{}", dimensions(grid.group_size), dimensions(grid.groups))
}
