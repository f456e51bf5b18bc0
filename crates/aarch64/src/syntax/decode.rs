//! Finds the definition and the form that a statement is written in, or the best reason why there is none.

use lanestep_machine::asm::{Destination, Layout, Statement};
use lanestep_machine::{Diagnostic, nearest};

use super::form::Element;
use super::mismatch::{self, Mismatch};
use super::operands::Matcher;
use super::{pieces, unmodelled};
use crate::Features;
use crate::catalogue::{Entry, catalogue};
use crate::isa::{Inst, Shape};

/// What surrounds a statement.
pub(crate) struct Context<'a> {
    pub features: Features,
    pub layout: &'a Layout,
    pub address: u64,
    /// The address of the runtime's routine with a name.
    pub routine: &'a dyn Fn(&str) -> Option<u64>,
    /// Whether to spend time finding what a typo meant.
    pub suggests: bool,
}

impl Context<'_> {
    /// The value of an expression. A name that nothing defines may be the runtime's.
    pub(super) fn value_of(&self, text: &str) -> Result<i64, Diagnostic> {
        let routine = || (self.routine)(text).map(|address| self.layout.put_aside(address) as i64);
        self.layout.evaluate(text, self.address).or_else(|problem| routine().ok_or(problem))
    }

    pub(super) fn defines(&self, text: &str) -> bool {
        self.layout.evaluate(text, self.address).is_ok()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Decoded {
    pub inst: Inst,
    pub entry: &'static Entry,
}

/// Why the forms tried so far did not fit.
#[derive(Default)]
struct Refusals {
    /// Set once the operands have fitted.
    problem: Option<Diagnostic>,
    mismatches: Vec<Mismatch>,
}

pub(crate) fn decode(statement: &Statement, context: &Context<'_>) -> Result<Decoded, Diagnostic> {
    let (name, suffix) = split_suffix(&statement.mnemonic);
    let pieces = pieces::cut(&statement.operands);
    // The first try keeps no reasons, since most statements are right.
    let attempt = |mut refusals: Option<&mut Refusals>| {
        for (entry, variant) in catalogue().named(name) {
            let is_wanted = refusals.is_some();
            for form in entry.forms().iter().filter(|form| is_wanted || form.len() == pieces.len()) {
                for inst in entry.instances(variant) {
                    let matched = Matcher::new(context, inst, suffix).form(form, &pieces);
                    match (matched.map(|inst| complete(name, entry, form, inst, context)), &mut refusals) {
                        (Ok(Ok(decoded)), _) => return Some(decoded),
                        (Ok(Err(problem)), Some(refusals)) => _ = refusals.problem.get_or_insert(problem),
                        (Err(mismatch), Some(refusals)) => refusals.mismatches.push(mismatch),
                        (_, None) => {}
                    }
                }
            }
        }
        None
    };
    attempt(None).ok_or_else(|| {
        let mut refusals = Refusals::default();
        attempt(Some(&mut refusals));
        let problem = refusals.problem.or_else(|| unmodelled::refusal(name, &statement.operands));
        let problem = problem.or_else(|| mismatch::explain(name, &pieces, refusals.mismatches));
        problem.unwrap_or_else(|| unknown(name, context.suggests)).at(statement.line)
    })
}

/// Whether a word in lower case is an instruction's name.
pub(crate) fn is_mnemonic(word: &str) -> bool {
    catalogue().named(split_suffix(word).0).next().is_some()
}

/// Apple's syntax has an arrangement after the mnemonic, as in `add.4s`.
fn split_suffix(mnemonic: &str) -> (&str, Option<Shape>) {
    let split = mnemonic.split_once('.').and_then(|(name, suffix)| Some((name, Some(Shape::parse(suffix)?))));
    split.unwrap_or((mnemonic, None))
}

/// Checks an instruction whose operands fit a form, and fills in what depends on its address.
fn complete(
    name: &str,
    entry: &'static Entry,
    form: &[Element],
    mut inst: Inst,
    context: &Context<'_>,
) -> Result<Decoded, Diagnostic> {
    inst.pc = context.address;
    (entry.def.check)(&inst)
        .map_err(|reason| Diagnostic::invalid(0, format!("bad use of {name}")).with_detail(reason))?;
    let missing = entry.needs(&inst).without(context.features);
    if missing != Features::NONE {
        let problem = Diagnostic::invalid(0, format!("{name} needs {missing}"));
        return Err(problem.with_detail("this CPU has no encoding for it as written"));
    }
    if form.contains(&Element::Label)
        && let Some(Destination::Instruction(target)) = context.layout.destination(inst.imm as u64)
    {
        inst.target = Some(target as u32);
    }
    Ok(Decoded { inst, entry })
}

fn unknown(name: &str, suggests: bool) -> Diagnostic {
    let problem = Diagnostic::invalid(0, format!("unknown instruction {name}"));
    match suggests.then(|| nearest(name, catalogue().names())).flatten() {
        Some(near) => problem.with_detail(format!("did you mean {near}?")),
        None => problem,
    }
}
