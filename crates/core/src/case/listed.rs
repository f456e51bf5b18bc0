//! Asm as tools other than a compiler show it: a disassembler's listing, or Compiler Explorer's view.

use lanestep_data::build;
use lanestep_ir::{FunctionId, Module};
use lanestep_isa::{INSTRUCTION_SETS, guess_target};
use lanestep_machine::disassembly::{Disassembly, Linked, Surroundings};
use lanestep_target::{Guess, Target};

use super::{Refusal, asm_text::AsmText, explorer, mangling::Names, references};
use crate::{Message, TargetOption, view::FunctionOutline};

pub(super) fn read(text: &str) -> Option<Disassembly> {
    Disassembly::read(text, &Vec::from_iter(INSTRUCTION_SETS.iter().map(|set| set.listing_rules())))
}

/// Whether a whole document is a listing. IR and exercise sets may quote one.
pub(crate) fn is_document(text: &str) -> bool {
    let is_ir = text.lines().any(|line| {
        ["define ", "declare "].iter().any(|word| line.trim_start().starts_with(word)) && line.contains('@')
    });
    !is_ir && Disassembly::is_one(text) && !crate::document::is_exercise_set(text)
}

/// The plain asm of the function called `name`. `functions` is empty for bare asm.
pub(super) fn select(
    text: &AsmText,
    module: &Module,
    name: &str,
    functions: &[FunctionId],
    target: &Target,
) -> Result<Linked, Refusal> {
    let names = Names::new(module);
    let Some(disassembly) = &text.disassembly else {
        return Ok(Linked {
            lines: explorer::restore(text.lines(&text.with_callees(functions, module)), &names),
            ..Linked::default()
        });
    };
    let function = |listed: &str| names.find(listed).and_then(|name| module.find_function(name));
    let has_ir = functions.first().is_some_and(|&id| module.function(id).defined);
    // A Mach-O object has a symbol of its own where its code starts, which llvm-objdump shows for the first function's.
    let hidden = || {
        let first = module.definitions().next()?.1.name.as_str();
        disassembly.symbols.iter().all(|symbol| names.find(&symbol.name) != Some(first)).then_some(first)
    };
    let surroundings = Surroundings {
        rename: &|listed| if listed == "ltmp0" { hidden() } else { names.find(listed) }.map(str::to_owned),
        is_outside: &|listed| function(listed).is_some_and(|id| has_ir && !module.function(id).defined),
        target,
    };
    let linked = disassembly.link(name, &surroundings).ok_or_else(|| Refusal {
        reason: "the asm has no label for the function".to_owned(),
        ..Refusal::no_asm(Message::error(match name {
            "" => "the listing has no instructions".to_owned(),
            _ => format!("the listing has no function {name}"),
        }))
    })?;
    // The IR's pointer to a function is not the listing's address of it.
    let only_called = references::only_called(module, functions);
    let is_pointed_at = |id: FunctionId| functions.iter().skip(1).any(|it| *it == id) && !only_called.contains(&id);
    match linked.numbered_functions.iter().find(|listed| function(listed).is_some_and(is_pointed_at)) {
        Some(listed) => Err(Refusal::because(
            "a function's address is a number in the listing",
            format!("{listed}; disassemble its object file with `objdump -dr`"),
        )),
        None => Ok(linked),
    }
}

/// The functions of a listing or of Compiler Explorer's view; none for other asm.
pub(crate) fn outline(text: &str) -> Vec<FunctionOutline> {
    let Some(disassembly) = read(text) else { return demangled_outline(text) };
    let (mut functions, mut seen) = (disassembly.functions(), std::collections::BTreeSet::new());
    functions.retain(|function| (seen.is_empty() || !function.name.is_empty()) && seen.insert(function.name));
    let outline = |function: &lanestep_machine::disassembly::Function<'_>| {
        build!(FunctionOutline {
            name: function.name.to_owned(),
            first_line: function.first_line,
            last_line: function.last_line,
        })
    };
    functions.iter().map(outline).collect()
}

/// The functions of asm that has demangled labels, and no directives to mark them.
fn demangled_outline(text: &str) -> Vec<FunctionOutline> {
    let functions = explorer::demangled_functions(text);
    let ends = functions.iter().skip(1).map(|(_, line)| line - 1).chain([text.lines().count() as u32]);
    let outline = |(&(name, first_line), last_line): (&(&str, u32), u32)| {
        build!(FunctionOutline { name: name.to_owned(), first_line, last_line })
    };
    functions.iter().zip(ends).map(outline).collect()
}

/// A listing does not name its CPU, so this goes by its mnemonics.
pub(crate) fn likely_target(text: &str) -> Option<TargetOption> {
    let disassembly = read(text)?;
    let asm: String = disassembly.instructions().flat_map(|(text, _)| [text, "\n"]).collect();
    let is_thumb = disassembly.instructions().all(|(_, is_thumb)| is_thumb);
    let Guess { label, flags } = guess_target(if is_thumb { "THUMB" } else { "" }, &asm);
    let group = "Guessed from the listing".to_owned();
    TargetOption::named(&flags).ok().map(|option| TargetOption { label, group, ..option })
}
