//! Finds the definition and the form that a statement is written in, or the best reason why there is none.

use lanestep_machine::asm::{Layout, Statement};
use lanestep_machine::{Diagnostic, Symbols};

use super::form::Form;
use super::mismatch::{self, Mismatch};
use super::mnemonic::{Mnemonic, Reading};
use super::operands::Matcher;
use crate::catalogue::Entry;
use crate::isa::{Condition, Inst, Suffix};
use crate::{Features, runtime};

/// What surrounds a statement.
pub(crate) struct Context<'a> {
    pub features: Features,
    pub symbols: &'a Symbols,
    /// Absent in the first pass, which only finds the sizes that the layout is made from.
    pub layout: Option<&'a Layout>,
    pub address: u64,
    /// Whether to spend time finding what a typo meant.
    pub suggests: bool,
}

impl Context<'_> {
    pub fn is_thumb(&self) -> bool {
        self.features.has(Features::THUMB)
    }

    pub(super) fn names_symbol(&self, name: &str) -> bool {
        self.symbols.find(name).is_some()
    }

    /// The value of an expression, once the layout is known. A name that nothing defines may be the runtime's.
    pub(super) fn address_of(&self, text: &str) -> Option<Result<i64, Diagnostic>> {
        let layout = self.layout?;
        let routine = || runtime::address_of(text).map(|address| layout.put_aside(address) as i64);
        Some(layout.evaluate(text, self.address).or_else(|problem| routine().ok_or(problem)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Decoded {
    pub inst: Inst,
    pub entry: &'static Entry,
    /// In bytes.
    pub size: u32,
    /// Whether it names a symbol, and so must be decoded again with a layout.
    pub deferred: bool,
    /// For `it` and `vpt`: how many instructions the block holds, and a bit for each that is on the else side.
    pub block: (u8, u8),
}

/// Why the definitions tried so far did not fit.
#[derive(Default)]
struct Refusals {
    /// Set once the operands have fitted.
    reason: Option<String>,
    mismatches: Vec<Mismatch>,
}

pub(crate) fn decode(statement: &Statement, context: &Context<'_>) -> Result<Decoded, Diagnostic> {
    let completed = super::pairs::completed(statement);
    let Statement { line, operands, .. } = completed.as_ref().unwrap_or(statement);
    let mnemonic = Mnemonic::parse(&statement.mnemonic, *line)?;
    let attempt = |context: &Context<'_>, admits: &dyn Fn(Features) -> bool, refusals: &mut Option<Refusals>| {
        mnemonic.readings().find_map(|reading| {
            let inst = start(&mnemonic, reading)?;
            admits(reading.entry.needs(&inst, context.features)).then_some(())?;
            match_forms(&mnemonic, reading, inst, operands, context, refusals)
        })
    };
    let is_present = |needs: Features| context.features.has(needs);
    if let Some(decoded) = attempt(context, &is_present, &mut None) {
        let Inst { d, m, sets_flags, .. } = decoded.inst;
        let is_low_move = decoded.entry.name() == "mov" && !sets_flags && m.is_present() && d.number.max(m.number) < 8;
        if is_low_move && context.is_thumb() && !context.features.has(Features::V6) {
            let problem = Diagnostic::invalid(*line, "mov between two of r0 to r7 needs ARMv6 in Thumb state");
            return Err(problem.with_detail("movs copies a register too, and sets the flags"));
        }
        return Ok(decoded);
    }

    // Everything from here on only chooses the message.
    let name = mnemonic.stem;
    let mut refusals = Some(Refusals::default());
    attempt(context, &is_present, &mut refusals);
    let roomy = Context { features: context.features | Features::THUMB2 | Features::D32, ..*context };
    let mut other_refusals = Some(Refusals::default());
    // Where NEON and MVE share a spelling, a CPU with MVE is told about MVE's.
    let is_native = |needs: Features| needs.has(Features::MVE) && context.features.has(Features::MVE);
    let nearest = attempt(&roomy, &is_native, &mut None).or_else(|| attempt(&roomy, &|_| true, &mut other_refusals));
    if let Some(decoded) = nearest {
        let missing = decoded.entry.needs(&decoded.inst, context.features).without(context.features);
        let lacks_wide_form = context.features.is_thumb1() && !decoded.entry.def.baseline && decoded.size == 4;
        let missing = if lacks_wide_form { missing | Features::THUMB2 } else { missing };
        if missing != Features::NONE {
            let reason = format!("{} needs {missing}", statement.mnemonic);
            return Err(Diagnostic::invalid(*line, reason).with_detail("this CPU has no encoding for it as written"));
        }
    }
    if let Some(what) = super::unmodelled::name(name, mnemonic.readings().next().is_some(), operands) {
        return Err(Diagnostic::unsupported(*line, what));
    }
    for Refusals { reason, mismatches } in [refusals, other_refusals].into_iter().flatten() {
        if let Some(reason) = reason {
            return Err(Diagnostic::invalid(*line, format!("bad use of {name}")).with_detail(reason));
        } else if !mismatches.is_empty() {
            return Err(mismatch::explain(name, operands, context.is_thumb(), *line, mismatches));
        }
    }
    Err(wrong_type(&mnemonic, *line).unwrap_or_else(|| mnemonic.unknown(*line, context.suggests)))
}

/// The instruction before its operands, if the definition has the written types.
fn start(mnemonic: &Mnemonic<'_>, reading: Reading<'_>) -> Option<Inst> {
    let Reading { entry, sets_flags, condition, predicate, .. } = reading;
    let (ty, from) = mnemonic.types_in(entry.def.types)?;
    Some(Inst { sets_flags, condition, predicate, ty, from, ..Inst::of(entry.def) })
}

fn match_forms(
    mnemonic: &Mnemonic<'_>,
    reading: Reading<'_>,
    inst: Inst,
    operands: &str,
    context: &Context<'_>,
    refusals: &mut Option<Refusals>,
) -> Option<Decoded> {
    let Reading { entry, pattern, .. } = reading;
    let narrow: &[Form] = if context.is_thumb() && !mnemonic.wide { entry.narrow_forms() } else { &[] };
    let wide: &[Form] = if context.features.is_thumb1() && !entry.def.baseline { &[] } else { entry.forms() };
    for (form, size) in narrow.iter().map(|form| (form, 2)).chain(wide.iter().map(|form| (form, 4))) {
        let matched = match (Matcher::new(context, operands, inst).form(form), &mut *refusals) {
            (Ok(matched), _) => matched,
            (Err(mismatch), Some(refusals)) if size == 4 || wide.is_empty() => {
                refusals.mismatches.push(mismatch);
                continue;
            }
            (Err(_), _) => continue,
        };
        let verdict = match entry.def.suffix {
            Suffix::ThumbCondition if inst.condition != Condition::Always && !context.is_thumb() => {
                Err("it cannot be conditional in ARM state")
            }
            _ => (entry.def.check)(&matched.inst),
        };
        match (verdict, &mut *refusals) {
            (Ok(()), _) => {
                let else_side = pattern.bytes().rev().fold(0, |bits, letter| (bits | u8::from(letter == b'e')) << 1);
                let block = (pattern.len() as u8 + 1, else_side);
                return Some(Decoded { inst: matched.inst, entry, size, deferred: matched.deferred, block });
            }
            (Err(reason), Some(refusals)) => refusals.reason = Some(reason.to_owned()),
            (Err(_), None) => {}
        }
    }
    None
}

fn wrong_type(mnemonic: &Mnemonic<'_>, line: u32) -> Option<Diagnostic> {
    let mut types: Vec<String> = Vec::new();
    for word in mnemonic.readings().flat_map(|reading| reading.entry.def.types.split(' ')) {
        let spelling = if matches!(word, "-" | "*") { "no type".to_owned() } else { format!(".{word}") };
        if !types.contains(&spelling) {
            types.push(spelling);
        }
    }
    let problem = Diagnostic::invalid(line, format!("wrong type for {}", mnemonic.stem));
    (!types.is_empty()).then(|| problem.with_detail(format!("it takes {}", types.join(", "))))
}
