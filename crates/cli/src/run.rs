//! `lanestep run`: one function on one input, with both sides' results.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lanestep_core::view::{
    DocumentKind, Notation, Picture, RegisterShape, RegisterView, ResultRow, Snapshot, Status as RunStatus,
};
use lanestep_core::{Case, Command, Debugger, Edit, Preset, Progress, Severity, StartState, Verdict};
use serde_json::Value;

use crate::select::{OTHER_SOURCES, Selection, Selectors};
use crate::source::{self, Source};
use crate::status::Status;
use crate::terminal::{self, inert};
use crate::{blocks, matrices};

/// Of a run that does not finish. To trace an endless loop up to the step limit would take hours.
const MOST_TRACED: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// A test, IR, C or bare asm, or `-` for standard input.
    file: PathBuf,
    /// Arguments in order, or NAME=VALUE for an argument or a register: -1, 0xff, 1.5, nan, '<1, 2>', '[1, 2]', lane.
    /// Those left out get small readable values.
    #[arg(value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
    /// Start from a witness: its JSON, or a file that holds it or the output of `check --json`.
    #[arg(long, visible_alias = "witness", value_name = "JSON|FILE")]
    state: Option<String>,
    /// Print each instruction, and what it wrote.
    #[arg(long)]
    trace: bool,
    /// Trace, and print a matrix instruction's matrices in full, with the register and the lane of each element.
    #[arg(long)]
    matrices: bool,
    /// The lane of the wave to follow; by default one whose result differs, else the first active one.
    #[arg(long, value_name = "N")]
    lane: Option<u32>,
    /// In Markdown or reStructuredText: the marked block that starts on this line.
    #[arg(long, value_name = "LINE")]
    block: Option<u32>,
    /// Of loose CHECK lines: the prefix to run, if not the first.
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
    #[command(flatten)]
    selectors: Selectors,
}

pub fn main(args: &Args) -> Result<Status> {
    let (selection, selectors) = select(args)?;
    terminal::eprint(&selection.messages(true));
    selection.require_cases(&selectors)?;
    if selection.is_unreadable() {
        return Ok(Status::BadInput);
    }
    let (function, target) = (selection.only_function()?, selection.target_for(args.prefix.as_deref())?);
    let case = selection.case(function, target)?;
    let preconditions = case.preconditions()?;
    let function = if function.is_empty() { first_kernel(&selection, &case) } else { function };
    let asm = selection.asm_source(&case);

    let errors: Vec<_> =
        case.asm().messages.iter().filter(|message| message.severity != Severity::Note).cloned().collect();
    let state = start_state(args, &case, function, target.run_line())?;
    let mut debugger = match case.debug(&state) {
        Ok(debugger) => debugger,
        Err(why) => {
            terminal::eprint(&terminal::message(&why, &selection.source, Some(&asm)));
            if selection.wants_checks(target) && asm.text.is_empty() {
                terminal::eprint(OTHER_SOURCES);
            }
            return Ok(Status::Undecided);
        }
    };

    let mut header = format!(
        "{} for {}\n",
        if function.is_empty() { "asm".to_owned() } else { format!("@{function}") },
        target.flags()
    );
    header.extend(case.convention().map(|version| format!("  with {version}'s calling convention\n")));
    header.extend(preconditions.iter().map(|precondition| format!("  given {precondition}\n")));
    for argument in case.describe(&state).arguments.iter().filter(|argument| !argument.text.is_empty()) {
        header += &format!("  {} = {}\n", argument.name, argument.text);
    }
    terminal::print(&inert(&header));
    let end = run_to_end(&mut debugger, args.lane);
    if args.trace || args.matrices {
        trace(&mut debugger, &end, args.matrices);
    }
    let is_bare = selection.outline.kind == DocumentKind::Asm;
    let outcome = match (is_bare, case.describe(&state).is_kernel && end.status == RunStatus::Finished) {
        (false, _) => end.results.iter().map(result).collect(),
        (true, true) => end.results.iter().map(lone_result).collect(),
        (true, false) => written_state(&end) + &end.results.iter().map(lone_result).collect::<String>(),
    };
    terminal::print(&inert(&outcome));

    let stopped = if let RunStatus::Stopped(why) = &end.status { Some(why.clone()) } else { None };
    let unreached = errors.iter().filter(|&error| Some(error) != stopped.as_ref());
    let causes =
        stopped.iter().chain(&end.ir.stopped).chain(unreached).chain(end.warnings.iter().map(|(_, warning)| warning));
    terminal::eprint(&terminal::messages(causes, &selection.source, Some(&asm)));
    let lane = if end.wave_size > 1 && !is_bare { format!(", showing lane {}", end.lane) } else { String::new() };
    let steps = terminal::counted(end.step as usize, "step");
    let (word, status) = match end.agrees {
        Some(true) => (Verdict::Match.to_string(), Status::Agreed),
        Some(false) => (Verdict::Mismatch.to_string(), Status::Disagreed),
        None if is_bare && stopped.is_none() => ("finished".to_owned(), Status::Agreed),
        None => (Verdict::Inconclusive.to_string(), Status::Undecided),
    };
    let whose = if is_bare { String::new() } else { format!(" of {}", selection.whose_asm(case.asm_origin())) };
    terminal::print(&format!("{} after {steps}{whose}{lane}\n", terminal::coloured(word, status)));
    Ok(status)
}

/// The name of the kernel that bare asm runs when none is asked for, or nothing if it has no kernel.
fn first_kernel<'a>(selection: &'a Selection, case: &Case) -> &'a str {
    let is_kernel = || case.describe(&case.start(Preset::Readable)).is_kernel;
    let Some((first, others)) = selection.outline.functions.split_first().filter(|_| is_kernel()) else { return "" };
    if !others.is_empty() {
        let others = terminal::some_of(others.iter().map(|function| function.name.as_str()));
        terminal::eprint(&inert(&format!("note: this runs the first kernel; --function picks among {others}\n")));
    }
    &first.name
}

fn select(args: &Args) -> Result<(Selection, Selectors)> {
    let (source, asm) = (Source::read(&args.file)?, args.selectors.asm()?);
    if !source::has_extension(&args.file, &blocks::EXTENSIONS) {
        return Ok((Selection::new(source, &args.selectors, asm)?, args.selectors.clone()));
    }
    let blocks = blocks::marked_blocks(&source.text)?;
    let block = blocks.iter().find(|block| args.block.is_none_or(|line| line == block.line));
    Selection::of_block(&source.name, block.context("there is no such marked block")?, &args.selectors, asm)
}

fn start_state(args: &Args, case: &Case, function: &str, run_line: Option<u32>) -> Result<StartState> {
    let state = match &args.state {
        Some(given) => witness(given, function, run_line).context("cannot read the state")?,
        None => case.start(Preset::Readable),
    };
    with_values(case, state, &args.values)
}

/// Sets arguments by position, and arguments or registers by name.
pub fn with_values(case: &Case, mut state: StartState, values: &[String]) -> Result<StartState> {
    let arguments = case.describe(&state).arguments;
    for (position, value) in values.iter().enumerate() {
        let (name, text) = match (value.split_once('='), arguments.get(position)) {
            (Some((name, text)), _) => (name, text),
            (None, Some(argument)) => (argument.name.as_str(), value.as_str()),
            (None, None) => {
                bail!("`{value}` is one too many: the function has {}", terminal::counted(arguments.len(), "argument"))
            }
        };
        let edit = Edit::Argument { name: name.trim().to_owned(), text: text.to_owned() };
        state = case.edit(&state, &edit).with_context(|| format!("cannot set {name} to `{text}`"))?;
    }
    Ok(state)
}

/// A start state itself, or the witness in this case's report.
fn witness(given: &str, function: &str, run_line: Option<u32>) -> Result<StartState> {
    let text = if given.starts_with('{') { given.to_owned() } else { Source::read(Path::new(given))?.text };
    let mut objects = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Value>, _>>()?;
    objects.retain(|object| {
        object["verdict"].is_null() || (object["function"] == function && !object["witness"].is_null())
    });
    objects.sort_by_key(|object| object["run_line"].as_u64() != run_line.map(u64::from));
    let object = objects.first().with_context(|| format!("it holds no witness for @{function}"))?;
    Ok(serde_json::from_value(object.get("witness").unwrap_or(object).clone())?)
}

fn apply(debugger: &mut Debugger, command: &Command) -> Snapshot {
    let mut progress = debugger.apply(command);
    while progress == Progress::Unfinished {
        progress = debugger.resume();
    }
    debugger.snapshot()
}

fn run_to_end(debugger: &mut Debugger, lane: Option<u32>) -> Snapshot {
    let end = apply(debugger, &Command::Run);
    let differs = |snapshot: &Snapshot| snapshot.results.iter().any(|row| !row.differing.is_empty());
    let lane = match lane {
        Some(lane) => lane,
        None if end.agrees == Some(false) && !differs(&end) => {
            (0..end.wave_size).find(|&lane| differs(&apply(debugger, &Command::Lane(lane)))).unwrap_or(end.lane)
        }
        None => return end,
    };
    apply(debugger, &Command::Lane(lane))
}

fn trace(debugger: &mut Debugger, end: &Snapshot, prints_matrices: bool) {
    let mut calls = Vec::new();
    let is_cut = end.step > MOST_TRACED && matches!(end.status, RunStatus::Stopped(_));
    for step in 1..=if is_cut { MOST_TRACED } else { end.step } {
        let snapshot = apply(debugger, &Command::Seek(step));
        let Some(picture) = &snapshot.picture else { continue };
        let wave = if snapshot.waves.len() > 1 { format!("wave {}  ", snapshot.wave) } else { String::new() };
        let earlier = std::mem::replace(&mut calls, picture.expansion.clone().map(|it| it.calls).unwrap_or_default());
        let under_way = earlier.iter().zip(&calls).take_while(|(earlier, call)| earlier == call).count();
        for (depth, call) in calls.iter().enumerate().skip(under_way) {
            let text = format!("{}{}", "  ".repeat(depth), call.text);
            terminal::print(&inert(&format!("{:>6}  {wave}{text:<44} ({})\n", "", call.place)));
        }
        let instruction = "  ".repeat(calls.len()) + &picture.instruction.replace('\t', " ");
        let line = format!("{step:>6}  {wave}{instruction:<44} {}", writes(picture, &snapshot));
        terminal::print(&(inert(line.trim_end()) + "\n"));
        if let Some(product) = &picture.matrices {
            terminal::print(&matrices::of_lane(product, snapshot.lane));
            if prints_matrices {
                terminal::print(&matrices::in_full(product));
            }
        }
    }
    if is_cut {
        terminal::print(&format!("the run does not finish, so only its first {MOST_TRACED} steps are traced\n"));
    }
}

/// What a step wrote: whole vectors, but of a wave only the followed lane.
fn writes(picture: &Picture, snapshot: &Snapshot) -> String {
    let mut writes = Vec::new();
    for row in picture.rows.iter().filter(|row| row.is_destination) {
        let is_across_wave = snapshot.wave_size > 1 && row.lanes.len() == snapshot.wave_size as usize;
        let lanes = row.lanes.iter().filter(|lane| !is_across_wave || lane.index == snapshot.lane);
        let values =
            lanes.map(|lane| if lane.masked { "_".to_owned() } else { row.format.write(lane.value, Notation::Auto) });
        writes.push(format!("{} = {}", row.name, vector(&values.collect::<Vec<_>>())));
    }
    writes.join("; ")
}

fn vector(lanes: &[String]) -> String {
    match lanes {
        [] => "(nothing)".to_owned(),
        [only] => only.clone(),
        _ => format!("<{}>", lanes.join(", ")),
    }
}

fn result(row: &ResultRow) -> String {
    let mut text = format!("{}\n  IR   {}\n  asm  {}\n", row.name, vector(&row.ir), vector(&row.asm));
    if !row.differing.is_empty() && row.ir.len() > 1 {
        text += &format!("  differs at {}\n", row.differing.iter().map(u32::to_string).collect::<Vec<_>>().join(", "));
    }
    text
}

/// A buffer or a call of asm that has no IR beside it.
fn lone_result(row: &ResultRow) -> String {
    let values = row.asm.join(", ");
    if row.name.starts_with("call ") {
        format!("{}({values})\n", row.name)
    } else {
        format!("{} = [{values}]\n", row.name)
    }
}

/// The registers and memory at the end of bare asm, which has no result.
fn written_state(end: &Snapshot) -> String {
    let line = |register: &RegisterView| {
        let is_known = register.lanes.iter().any(|lane| !lane.junk);
        match register.low_parts.iter().find(|part| !part.lane.junk) {
            Some(part) if register.is_used_in_part || !is_known => {
                Some(format!("{} = {}\n", part.name, part.format.write(part.lane.value, Notation::Auto)))
            }
            _ => is_known.then(|| format!("{} = {}\n", register.name, register_value(register))),
        }
    };
    let registers = end.registers.iter().filter_map(line);
    let memory = end.memory.iter().map(|region| {
        let elements: Vec<_> =
            region.elements.iter().map(|element| region.format.write(element.value, Notation::Auto)).collect();
        format!("{} = [{}]\n", region.name, elements.join(", "))
    });
    registers.chain(memory).collect()
}

fn register_value(register: &RegisterView) -> String {
    let write = |lane: &lanestep_core::view::LaneView| {
        if lane.junk { "junk".to_owned() } else { register.format.write(lane.value, Notation::Auto) }
    };
    let lanes: Vec<_> = register.lanes.iter().map(write).collect();
    match &register.shape {
        RegisterShape::Mask => {
            format!("{:#x}", register.lanes.iter().rev().fold(0_u64, |mask, lane| mask << 1 | lane.value & 1))
        }
        RegisterShape::Flags(names) if names.len() > 1 => {
            names.iter().zip(lanes).map(|(name, value)| format!("{name}:{value}")).collect::<Vec<_>>().join(" ")
        }
        RegisterShape::PerLane if lanes.iter().all(|lane| *lane == lanes[0]) => vector(&lanes[..lanes.len().min(1)]),
        _ => vector(&lanes),
    }
}
