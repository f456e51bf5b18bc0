//! Runs one recorded case. The oracle that writes the cases runs them through this file too.
//!
//! ```text
//! === f3 -mcpu=gfx900
//! : i32, <2 x half> -> i64      the types; `inreg` before them says that the arguments are uniform
//! = 7 3c00 0 -> 2a              for each input: the lanes of the arguments and of the result, in hexadecimal
//! f3:                           the asm
//! ```

use lanestep_bits::{Bits, FloatFormat};
use lanestep_machine::{Assembly, Launch, Memory, Program, Stop};
use lanestep_target::{Convention, Grid, Parameter, Scalar, Signature, Target, ValueType};

use super::terms::Terms;

const STEP_LIMIT: u64 = 1_000_000;

struct Row {
    arguments: Vec<u128>,
    result: Vec<u128>,
}

fn scalar(name: &str) -> Scalar {
    match name {
        "half" => Scalar::Float(FloatFormat::Half),
        "float" => Scalar::Float(FloatFormat::Single),
        "double" => Scalar::Float(FloatFormat::Double),
        _ => Scalar::Int(name[1..].parse().expect("an integer type")),
    }
}

fn parameter(text: &str, inreg: bool) -> Parameter {
    let ty = match text.trim_matches(['<', '>']).split_once(" x ") {
        Some((lanes, element)) => {
            ValueType::Vector { element: scalar(element), lanes: lanes.parse().expect("a length") }
        }
        None => ValueType::Scalar(scalar(text)),
    };
    let size = u64::from(ty.leaves().iter().map(|leaf| leaf.bits()).sum::<u32>().div_ceil(8)).next_power_of_two();
    Parameter { inreg, ..Parameter::plain(ty, size, size) }
}

fn signature(text: &str) -> Signature {
    let (parameters, result) = text.trim_start_matches("inreg ").split_once(" -> ").expect("a result type");
    Signature {
        convention: Convention::C,
        parameters: parameters.split(", ").map(|ty| parameter(ty, text.starts_with("inreg"))).collect(),
        result: parameter(result, false),
        variadic_after: None,
        body: None,
        attributes: Vec::new(),
    }
}

fn row(text: &str) -> Row {
    let lanes = |text: &str| text.split(' ').map(|lane| u128::from_str_radix(lane, 16).expect("a lane")).collect();
    let (arguments, result) = text.split_once(" -> ").expect("a result");
    Row { arguments: lanes(arguments), result: lanes(result) }
}

/// `case` is the text after `=== `. If `holds_terms`, each step is also held against its terms, which takes far longer.
/// The error says what differed.
pub fn replay(case: &str, holds_terms: bool) -> Result<(), String> {
    let (title, body) = case.split_once('\n').expect("a title");
    let flags: Vec<&str> = title.split(' ').skip(1).collect();
    let target = Target::from_llc_args(&[lanestep_amdgpu::ARCH], &flags, Some("amdgcn-amd-amdhsa")).expect("a target");
    let marked = |mark: &'static str| body.lines().filter_map(move |line| line.strip_prefix(mark));
    let signature = signature(marked(": ").next().expect("types"));
    let rows: Vec<Row> = marked("= ").map(row).collect();
    let asm: Vec<&str> = body.lines().skip(1 + rows.len()).collect();
    let program = lanestep_amdgpu::assemble(&Assembly::bare(target, &asm.join("\n")))
        .map_err(|problems| format!("{title}: {}", problems[0]))?;
    let per_run = if signature.parameters[0].inreg { 1 } else { program.wave_size() as usize };
    let mut terms = holds_terms.then(|| Terms::new(&*program));
    let run_wave = |rows| run(&*program, terms.as_mut(), &signature, rows);
    rows.chunks(per_run).try_for_each(run_wave).map_err(|why| format!("{title}: {why}"))
}

/// One wave, whose lanes take the rows in turn.
fn run(program: &dyn Program, terms: Option<&mut Terms>, signature: &Signature, rows: &[Row]) -> Result<(), String> {
    let mut first = 0;
    let mut arguments = Vec::new();
    for parameter in &signature.parameters {
        let leaves = parameter.ty.leaves();
        let of_row = |row: &Row| {
            leaves.iter().zip(&row.arguments[first..]).map(|(leaf, &lane)| Bits::from_u128(leaf.bits(), lane)).collect()
        };
        arguments.push(rows.iter().map(of_row).collect());
        first += leaves.len();
    }
    let grid = Grid::wave(program.wave_size());
    let launch = Launch { name: "f", signature: Some(signature), arguments: &arguments, ..Launch::bare(&grid) };
    let mut machine = program.start(&launch, Memory::default()).map_err(|problem| problem.to_string())?;
    let stop = match terms {
        Some(terms) => terms.run(&mut *machine, STEP_LIMIT)?,
        None => machine.run(STEP_LIMIT),
    };
    if stop != Stop::Finished {
        return Err(format!("{stop:?}"));
    }
    let finish = machine.finish();
    if let Some(violation) = finish.violations.first() {
        return Err(violation.to_string());
    }
    let leaf = signature.result.ty.leaves()[0];
    let agree = |(ours, &theirs): (&Bits, &u128)| {
        ours.to_u128() == theirs
            || matches!(leaf, Scalar::Float(format) if format.is_nan(ours.to_u64()) && format.is_nan(theirs as u64))
    };
    for (ours, row) in finish.results.iter().zip(rows.iter().cycle()) {
        if ours.len() != row.result.len() || !ours.iter().zip(&row.result).all(agree) {
            return Err(format!("{:x?} gives {ours:?}, not {:x?}", row.arguments, row.result));
        }
    }
    if finish.results.len() < rows.len() { Err("no result".into()) } else { Ok(()) }
}
