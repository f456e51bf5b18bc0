//! Assembles a case's asm and prepares its IR, in one address space.

use std::{cell::OnceCell, collections::BTreeSet, rc::Rc, sync::Arc};

use lanestep_interp::{GlobalImage, LdsPlacement, Limits, Linkage, global_images};
use lanestep_ir::{DataLayout, FunctionId, Module};
use lanestep_machine::{
    Assembly, Memory, Program, SourceLine, Symbols,
    asm::{Listing, Placed, Symbol, expand::Expanded},
    disassembly::Linked,
};
use lanestep_target::{Address, Platform, Target, address};

use super::{
    IrSide, Refusal, Runnable, constants, dialect, explorer, listed, module_globals, outside, pools, references,
    shared_data, source::Asm,
};
use crate::convert::ir_message;
use crate::{Cause, Message, Verdict, document::Contents, fragment::inline_asm, kernels};

/// `functions` starts with the one called `name`, and is empty for bare asm.
pub(super) fn runnable(
    document: &Arc<Contents>,
    name: &str,
    functions: &[FunctionId],
    target: Target,
    asm: &Rc<Asm>,
    lds: &LdsPlacement,
    missing: &[String],
) -> Result<Runnable, Refusal> {
    let module = &document.module;
    let (layout, mut linked) =
        (DataLayout::of_target(&target), listed::select(&asm.text, module, name, functions, &target)?);
    if !functions.is_empty() && !linked.placed.is_listing() {
        linked.placed.base = target.platform().base;
    }
    let shared = document.globals.get(module, &target);
    let addresses = shared_data::addresses(module, functions, &target, &shared.map, asm, &mut linked)?;
    let Linked { mut lines, placed, externals, .. } = linked;
    lines.extend(super::lds::missing_tables(&lines, lds));
    let function = functions.first().map(|&id| module.function(id));
    let signature = function.map(|function| match &function.error {
        Some(error) => Err(ir_message(error)),
        None => references::entry_signature(module, function, &layout)
            .map_err(|why| Message::error(why).at_line(*function.lines.start())),
    });
    let labelled = functions_named(module, &lines, |line| line.split_once(':').map(|(label, _)| label));
    let remarks = super::remarks::find(module, functions, &target, &mut lines);
    let ir = match (functions.first(), &signature) {
        _ if let Err(problem) = &remarks => Err(asm.refusal(problem)),
        (_, Some(Ok(_))) if document.only_declares() => Err(Refusal {
            verdict: Verdict::Inconclusive,
            cause: Some(Cause::OnlyDeclared),
            ..Refusal::unsupported(Message::error(super::ONLY_DECLARED))
        }),
        (Some(&id), Some(Ok(_))) => {
            let (named, only_called) =
                (named_by_instructions(module, &lines), references::only_called(module, functions));
            // Asm that neither has a body nor calls it can only have inlined it.
            let is_inlined = |other| only_called.contains(&other) && !named.contains(&other);
            let has_body = |other| labelled.contains(&other) || is_inlined(other);
            let is_external = |other| match module.function(other) {
                callee if callee.defined => other != id && (callee.is_replaceable() || !has_body(other)),
                _ => named.contains(&other),
            };
            // The listing of an object file has its own code there.
            let has_memory_at_null =
                module.function(id).attributes.has("null_pointer_is_valid") && !placed.is_listing();
            let linkage =
                Linkage { map: Some(&shared.map), lds: Some(lds), addresses: &addresses, missing, has_memory_at_null };
            IrSide::new(document, functions, &target, &is_external, linkage)
        }
        (_, Some(Err(message))) => Err(Refusal::unsupported(message.clone())),
        _ => Err(Refusal {
            verdict: Verdict::Inconclusive,
            ..Refusal::unsupported(Message::error("there is no IR to compare with"))
        }),
    };
    let globals: Vec<GlobalImage> = match (&ir, functions.first()) {
        (Ok(ir), _) => ir.program.globals().own().cloned().collect(),
        (_, Some(&id)) => {
            global_images(module, id, &target, &shared.map).iter().flat_map(|it| it.own()).cloned().collect()
        }
        (_, None) => Vec::new(),
    };
    let as_linked = |it: Symbol| if missing.contains(&it.name) { Symbol::data(&it.name, 0) } else { it };
    let symbols = match functions {
        [] => assumed_globals(&lines, &placed, &externals).collect(),
        _ => {
            let own = globals.iter().map(|global| (global.id.index(), as_linked(module_globals::symbol(global))));
            let functions = function_symbols(module, functions, &lines, &layout, target.platform()).map(as_linked);
            Symbols::from_iter(functions).after(shared.symbols, own)
        }
    };
    let mut background = super::background::of(module, functions, &globals, &asm.source, lds);
    background.is_compiled |= placed.is_listing();
    let (symbols, placed, remarks) = (Arc::new(symbols), Arc::new(placed), Arc::new(remarks.unwrap_or_default()));
    let mut assembly = Assembly { target, lines, symbols, background, placed, remarks };
    let mut program = assemble(&assembly, asm)?;
    let outside = if function.is_none() { outside::symbols(&*program) } else { Vec::new() };
    if !outside.is_empty() {
        assembly.symbols =
            Arc::new(assumed_globals(&assembly.lines, &assembly.placed, &externals).chain(outside).collect());
        program = assemble(&assembly, asm)?;
    }
    let laid_out = program.layout();
    if let Some(problem) =
        laid_out.grave_problem().or(laid_out.problems().first().filter(|_| laid_out.statements.is_empty()))
    {
        return Err(asm.refusal(problem));
    }
    let first_kernel = name.is_empty().then(|| kernels::kernels(asm.text.code()).next()).flatten();
    let name = first_kernel.map_or(name, |(kernel, _)| kernel);
    let entry = entry(&*program, &explorer::label_for(program.layout(), name), function.is_some())?;
    let missing_pools = function.map_or(Vec::new(), |_| pools::place_missing(&mut assembly, &*program, entry));
    if !missing_pools.is_empty() {
        program = assemble(&assembly, asm)?;
    }
    let kernel = match function {
        None => lanestep_isa::of(&assembly.target)
            .kernel(program.layout(), entry, name, asm.text.code())
            .map_err(|why| asm.refusal(&why))?,
        Some(_) => None,
    };
    let required = function.map_or_else(|| kernel.as_ref()?.required_group_size(), |it| it.reqd_work_group_size);
    let signature = signature.and_then(Result::ok);
    Ok(Runnable {
        name: name.to_owned(),
        constants: constants::of(module, functions, program.layout()),
        limits: function.iter().flat_map(|f| &f.parameters).map(|p| Limits::of_attributes(&p.attributes)).collect(),
        required_group_size: required.filter(|_| signature.is_some() || kernel.is_some()),
        kernel,
        bare_defaults: OnceCell::new(),
        parameter_leaves: signature
            .iter()
            .flat_map(|it| &it.parameters)
            .map(|parameter| parameter.ty.leaves())
            .collect(),
        signature,
        target: assembly.target,
        asm: Rc::clone(asm),
        labels: OnceCell::new(),
        preconditions: Default::default(),
        own_data: [own_data(&*program, &globals), shared_data::own(program.layout(), &globals, &addresses)].concat(),
        image: image(&*program, &globals, ir.as_ref().is_ok_and(|ir| ir.program.uses_null())),
        program,
        entry,
        missing_pools,
        ir,
    })
}

fn image(program: &dyn Program, globals: &[GlobalImage], uses_null: bool) -> Memory {
    let mut image = Memory::default();
    if uses_null {
        image.allow_null();
    }
    program.layout().data(&mut image);
    for global in globals {
        shared_data::hand_over(global, &mut image);
        if let Some(bytes) = &global.bytes {
            image.initialise_zeros(global.address..global.address + global.size);
            image.initialise(Address::global(global.address), bytes);
        }
    }
    image.freeze();
    image
}

/// Where the asm's own definition of a global differs from the IR's initializer, and what it has there.
fn own_data(program: &dyn Program, globals: &[GlobalImage]) -> Vec<(Address, u8)> {
    let mut differing = Vec::new();
    for (start, bytes) in program.layout().own_globals() {
        let holds = |global: &&GlobalImage| (global.address..global.address + global.size).contains(&start);
        let Some(global) = globals.iter().filter(|global| global.bytes.is_some()).find(holds) else { continue };
        let initial = |at: u64| global.bytes.as_ref().and_then(|bytes| bytes.get((at - global.address) as usize));
        let own = (start..global.address + global.size).zip(bytes.iter().copied());
        let wrong = own.filter(|(at, byte)| initial(*at).unwrap_or(&0) != byte);
        differing.extend(wrong.map(|(at, byte)| (Address::global(at), byte)));
    }
    differing
}

pub(super) fn assemble(assembly: &Assembly, asm: &Asm) -> Result<Box<dyn Program>, Refusal> {
    let program = lanestep_isa::of(&assembly.target).assemble(assembly);
    let count = |program: &dyn Program| program.layout().statements.len();
    let is_clean = program.as_ref().is_ok_and(|program| (0..count(&**program)).all(|i| program.problem(i).is_none()));
    let own = assembly.target.arch.name();
    let statements = if is_clean { Vec::new() } else { Listing::parse(assembly).statements };
    if statements.iter().any(|statement| inline_asm::has_placeholder(&statement.operands)) {
        return Err(Refusal::unsupported(Message::error(inline_asm::NEEDS_OPERANDS)));
    }
    let guess = dialect::guess(&statements);
    if let Some(other) = guess.filter(|guess| *guess != own) {
        let mut message = Message::error(format!("this is {other} asm, and the target is {own}"));
        message.suggested_target = super::switch::target_for(other, &assembly.lines);
        return Err(Refusal::unsupported(message));
    }
    program.map_err(|problems| match problems.first() {
        Some(problem) => asm.refusal(problem),
        None => Refusal::unsupported(Message::error("the asm cannot be read")),
    })
}

/// Asm with no label for any function of the module is taken to be this one.
fn entry(program: &dyn Program, name: &str, has_ir: bool) -> Result<usize, Refusal> {
    let layout = program.layout();
    let is_for_others = || has_ir && layout.functions().any(|(label, _)| layout.symbols.find(label).is_some());
    let is_llc_output = layout.directives.iter().any(|directive| matches!(&*directive.name, ".size" | ".type"));
    match layout.entry_of(name) {
        Some(entry) => Ok(entry),
        None if layout.statements.is_empty() && !is_llc_output => {
            Err(Refusal::no_asm(Message::error("the asm is empty")))
        }
        None if is_for_others() || is_llc_output && !name.is_empty() => Err(Refusal {
            reason: "the asm has no label for the function".to_owned(),
            ..Refusal::no_asm(Message::error(format!("the asm has no label {name}")))
        }),
        None => Ok(layout.entry_of(Expanded::ENTRY).unwrap_or(0)),
    }
}

/// The module's functions whose names, in any of llc's spellings, `pick` finds in the lines.
fn functions_named<'a, I: IntoIterator<Item = &'a str>>(
    module: &Module,
    lines: &'a [SourceLine],
    pick: impl Fn(&'a str) -> I,
) -> BTreeSet<FunctionId> {
    let find = |word: &str| {
        let word = word.trim().trim_matches('"');
        ["", "_", ".L"].iter().find_map(|prefix| module.find_function(word.strip_prefix(prefix)?))
    };
    lines.iter().flat_map(|line| pick(&line.text)).filter_map(find).collect()
}

/// Those that the asm's instructions and literals name.
fn named_by_instructions(module: &Module, lines: &[SourceLine]) -> BTreeSet<FunctionId> {
    let is_code = |line: &'_ str| {
        let line = line.trim_start();
        !line.starts_with(['.', ';', '@', '/'])
            || [".long", ".word", ".xword", ".quad"].iter().any(|it| line.starts_with(it))
    };
    functions_named(module, lines, |line| {
        line.split(|c: char| !c.is_alphanumeric() && !"_.$".contains(c)).filter(move |_| is_code(line))
    })
}

/// Bare asm has no module to define the globals that its relocations name, so each gets a stretch of junk.
fn assumed_globals<'a>(
    lines: &'a [SourceLine],
    placed: &'a Placed,
    externals: &'a BTreeSet<String>,
) -> impl Iterator<Item = Symbol> {
    let words = || lines.iter().flat_map(|line| line.text.split([' ', '\t', ',']));
    let mut labels: BTreeSet<&str> = words().filter_map(|word| word.strip_suffix(':')).collect();
    labels.extend(placed.labels.iter().map(|(name, _)| name.as_str()));
    let relocated = words().filter_map(|word| {
        let amdgpu = ["@gotpcrel", "@rel32", "@abs32"].iter().find_map(|operator| Some(word.split_once(operator)?.0));
        amdgpu.or_else(|| word.split_once(":lower16:")?.1.split(['+', '-']).next())
    });
    let is_global = |name: &&str| name.starts_with(|c: char| c.is_alphabetic() || c == '_') && !labels.contains(name);
    let names: BTreeSet<&str> = relocated.filter(is_global).chain(externals.iter().map(String::as_str)).collect();
    let addresses = (address::GLOBALS..address::BUFFERS).step_by(1 << 16);
    names.into_iter().zip(addresses).map(|(name, address)| Symbol::data(name, address))
}

/// The functions that either side names.
fn function_symbols<'a>(
    module: &'a Module,
    reachable: &'a [FunctionId],
    lines: &[SourceLine],
    layout: &'a DataLayout,
    platform: &'a Platform,
) -> impl Iterator<Item = Symbol> + 'a {
    let mut functions = named_by_instructions(module, lines);
    functions.extend(reachable);
    let function = move |id: FunctionId| {
        let function = Some(module.function(id)).filter(|function| !function.is_intrinsic())?;
        let signature = Some(references::called_as(module, reachable, id, layout)?);
        let address = platform.function_address(id.0);
        let (is_defined, is_replaceable) = (function.defined, function.is_replaceable() && id != reachable[0]);
        Some(Symbol {
            name: function.name.clone(),
            address,
            signature,
            is_defined,
            is_replaceable,
            is_thread_local: false,
        })
    };
    let any_callee = references::indirect_call(module, reachable, layout).map(Symbol::any_callee);
    functions.into_iter().filter_map(function).chain(any_callee)
}
