//! Runs the `.ll` files beside this one. Comments in them say what to run and what must come out:
//!
//! - `; target: TRIPLE FLAGS...` and `; items: N` (work-items, in waves of 4) hold until they are set again.
//! - `; run: ARGUMENTS -> OUTCOME` runs the function above it. The outcome lists the results, stores and calls as
//!   the interpreter describes them, or says why it stopped.
//! - `; run: ARGUMENTS ~> BITS` requires that the interpreter allows those results, and not just anything.
//!
//! Each run of one work-item is also followed by its instructions' terms, which must give the same.
//!
//! Outside memory holds the low byte of each address, and external functions return 7.

mod operations;
mod samples;
mod terms;

use lanestep_bits::Bits;
use lanestep_interp::{
    Coverage, Executed, ExternalCall, Finished, Host, Lane, Launch, Limits, Observer, Program, Stop,
};
use lanestep_ir::{DataLayout, FunctionId, Module};
use lanestep_target::{Address, Grid, Scalar, Target};

use self::terms::{Failure, Observed, WAVE_SIZE, Walker};

const ROWS: &str = include_str!("rows.ll");
const RECORDED: &str = include_str!("recorded.ll");

struct Ramp;

impl Host for Ramp {
    fn read(&mut self, address: Address, _: Scalar, _: &Limits, bytes: &mut [u8]) {
        bytes.iter_mut().zip(address.offset..).for_each(|(byte, offset)| *byte = offset as u8);
    }

    fn call(&mut self, _: &ExternalCall, result: &[Scalar]) -> Vec<Bits> {
        result.iter().map(|scalar| Bits::from_u64(scalar.bits(), 7)).collect()
    }
}

fn parse_leaf(scalar: Scalar, text: &str) -> Bits {
    let bits = match scalar {
        Scalar::Float(format) if !text.starts_with("0x") => {
            format.parse(text).map(|it| Bits::from_u64(format.bits(), it))
        }
        _ => Bits::parse(scalar.bits(), text),
    };
    bits.unwrap_or_else(|| panic!("{text} is no {scalar}"))
}

fn parse_leaves(scalars: impl IntoIterator<Item = Scalar>, list: &str) -> Vec<Bits> {
    scalars.into_iter().zip(list.split(',')).map(|(scalar, text)| parse_leaf(scalar, text.trim())).collect()
}

fn prepare(module: &Module, function: FunctionId, target: &Target) -> Result<Program, Stop> {
    let intrinsics = lanestep_isa::of(target).intrinsics(target);
    Program::new(module, function, target, &*intrinsics, &|_| false)
}

fn run(program: &Program, items: u32, arguments: &[Bits], observer: Option<Observer>) -> Result<Finished, Stop> {
    let grid = &Grid { wave_size: WAVE_SIZE, ..Grid::wave(items) };
    let launch = Launch { grid, arguments: &[arguments.to_vec()], step_limit: 10_000 };
    program.run(&launch, &mut Ramp, &mut Coverage::default(), observer)
}

fn observed_run(program: &Program, arguments: &[Bits]) -> (Vec<Observed>, Result<Finished, Stop>) {
    let mut observed = Vec::new();
    let outcome = run(program, 1, arguments, Some(&mut |executed: &Executed| observed.push(Observed::of(executed))));
    (observed, outcome)
}

/// How the terms differ from a run, or from the results that lli gave.
fn difference_in_terms(
    program: &Program,
    arguments: &[Bits],
    recorded: Option<(&[Scalar], &[Bits])>,
    is_by_rows: bool,
) -> Option<String> {
    let (observed, outcome) = observed_run(program, arguments);
    let mut walker = Walker::new(program);
    // The terms of an intrinsic that runs as its instruction compute on the bits of a poison lane.
    walker.allows_less_poison = is_by_rows;
    match (walker.walk(arguments, &observed, &outcome), recorded) {
        (Err(Failure::Differs(how)), _) => Some(how),
        (_, None) => None,
        (Err(Failure::NoTerm(why)), Some(_)) => Some(why.0.into()),
        (Ok(found), Some((scalars, expected))) => {
            let is_same = |(scalar, (found, expected)): (&Scalar, (&Bits, &Bits))| match scalar {
                Scalar::Float(format) if format.is_nan(expected.to_u64()) => format.is_nan(found.to_u64()),
                _ => found == expected,
            };
            let agrees = found.len() == expected.len() && scalars.iter().zip(found.iter().zip(expected)).all(is_same);
            (!agrees).then(|| format!("the terms give {found:?}"))
        }
    }
}

fn describe(finished: &Finished, result: &[Scalar]) -> String {
    let lanes = finished.results.iter().flat_map(|(_, lanes)| lanes.iter().zip(result));
    let mut parts: Vec<String> = lanes.map(|(lane, &scalar)| lane.describe(scalar)).collect();
    parts.extend(
        finished.stores.iter().map(|store| format!("[{}] = {}", store.address, store.value.describe(store.scalar))),
    );
    let as_integer = |lane: &Lane| lane.describe(Scalar::Int(lane.width()));
    let list = |call: &ExternalCall| call.arguments.iter().map(as_integer).collect::<Vec<_>>().join(", ");
    parts.extend(finished.calls.iter().map(|call| format!("call({})", list(call))));
    parts.join(", ")
}

fn check(text: &str) {
    let module = lanestep_ir::parse(text);
    assert!(module.all_errors().is_empty(), "{:?}", module.all_errors());
    let (mut target, mut items, mut runs) = (lanestep_isa::target("armv7a-none-eabihf", "", "").unwrap(), 1, 0);
    let mut failures = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(flags) = line.strip_prefix("; target: ") {
            target = lanestep_isa::target_of_flags(&format!("-mtriple={flags}").split(' ').collect::<Vec<_>>(), None)
                .unwrap();
        } else if let Some(count) = line.strip_prefix("; items: ") {
            items = count.parse().unwrap();
        } else if let Some(request) = line.strip_prefix("; run:") {
            let (id, function) = module.definitions().take_while(|(_, it)| *it.lines.start() < number).last().unwrap();
            let result = DataLayout::of_target(&target).value_type(&function.result).unwrap().leaves();
            let (arguments, expected) = request.split_once(" -> ").or(request.split_once(" ~> ")).unwrap();
            let program = prepare(&module, id, &target);
            let scalars = program.iter().flat_map(Program::argument_leaves).map(|(scalar, _)| scalar);
            let arguments = parse_leaves(scalars, arguments);
            let outcome = program.as_ref().map_err(Stop::clone).and_then(|it| run(it, items, &arguments, None));
            let allowed = request.contains("~>").then(|| parse_leaves(result.iter().copied(), expected));
            let found =
                outcome.as_ref().map_or_else(|stop| format!("stops: {}", stop.reason), |it| describe(it, &result));
            let passes = match (&outcome, &allowed) {
                (Ok(finished), Some(allowed)) => {
                    finished.results[0].1.iter().zip(allowed).all(|(lane, bits)| lane.constrains() && lane.allows(bits))
                }
                _ => found == expected,
            };
            if let (Ok(program), 1) = (&program, items) {
                let recorded = allowed.as_deref().filter(|_| text == RECORDED).map(|bits| (&result[..], bits));
                let difference = difference_in_terms(program, &arguments, recorded, text == ROWS);
                failures.extend(difference.map(|how| format!("line {number}: {how}")));
            }
            runs += 1;
            failures.extend((!passes).then(|| format!("line {number}: expected {expected}, found {found}")));
        }
    }
    assert!(runs > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn results_recorded_from_lli() {
    check(RECORDED);
}

#[test]
fn integers_poison_and_undef() {
    check(include_str!("integers.ll"));
}

#[test]
fn floats_and_their_freedoms() {
    check(include_str!("floats.ll"));
}

#[test]
fn memory_and_calls() {
    check(include_str!("memory.ll"));
}

#[test]
fn amdgcn_intrinsics() {
    check(include_str!("amdgcn.ll"));
}

#[test]
fn work_items() {
    check(include_str!("work_items.ll"));
}

#[test]
fn state_that_arm_intrinsics_share() {
    check(include_str!("arm.ll"));
}

#[test]
fn intrinsics_that_their_instructions_run() {
    check(ROWS);
}
