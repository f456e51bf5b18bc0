//! Turns each line of `operations.txt` into functions, and draws inputs for them.

use std::collections::BTreeMap;
use std::fmt::Write;

use lanestep_bits::{Bits, FloatFormat, Rng};
use lanestep_target::Scalar;
use lanestep_target::address::{BUFFERS, PRIVATE_APERTURE, SHARED_APERTURE};

/// One instruction, in a function whose other parameters can make its operands poison or leave them open.
pub struct Sample {
    pub target: String,
    pub instructions: String,
    pub module: String,
    /// For each leaf of the arguments, whether it is one of those others.
    spoils: Vec<bool>,
}

fn lanes_of(ty: &str) -> Option<(usize, &str)> {
    let (count, element) = ty.strip_prefix('<')?.strip_suffix('>')?.split_once(" x ")?;
    Some((count.parse().ok()?, element))
}

fn mask_of(ty: &str) -> String {
    lanes_of(ty).map_or("i1".into(), |(count, _)| format!("<{count} x i1>"))
}

fn expand(line: &str, variables: &BTreeMap<&str, &str>) -> Vec<String> {
    let lines: Vec<String> = if let Some((before, rest)) = line.split_once("$(") {
        let (choices, after) = rest.split_once(')').unwrap();
        choices.split('|').map(|choice| format!("{before}{choice}{after}")).collect()
    } else if line.contains("$U") {
        variables["U"].split('|').map(|ty| line.replace("$U", ty)).collect()
    } else if line.contains('$') {
        let element = |ty| lanes_of(ty).map_or(ty, |(_, element)| element);
        let with = |ty| line.replace("$T", ty).replace("$B", &mask_of(ty)).replace("$E", element(ty));
        variables["T"].split('|').map(with).collect()
    } else {
        return vec![line.into()];
    };
    lines.iter().flat_map(|line| expand(line, variables)).collect()
}

pub fn all() -> Vec<Sample> {
    let text = include_str!("operations.txt").replace("\r\n", "\n").replace("\n    ", " ");
    let (mut variables, mut samples) = (BTreeMap::new(), Vec::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(" = ") {
            Some((name @ ("T" | "U" | "TARGET"), choices)) => drop(variables.insert(name, choices)),
            _ => {
                for line in expand(line, &variables) {
                    samples.extend(variables["TARGET"].split('|').map(|target| Sample::new(target, &line)));
                }
            }
        }
    }
    samples
}

impl Sample {
    fn new(target: &str, line: &str) -> Self {
        let (result, rest) = line.split_once(" (").unwrap();
        let (types, instructions) = rest.split_once(") ").unwrap();
        let (mut parameters, mut spoils, mut body) = (Vec::new(), Vec::new(), String::new());
        for (ty, name) in types.split(", ").filter(|ty| !ty.is_empty()).zip('a'..) {
            let ((lanes, element), mask) = (lanes_of(ty).unwrap_or((1, ty)), mask_of(ty));
            parameters
                .push(format!("{ty} %{name}.one, {ty} %{name}.other, {mask} %{name}.open, {mask} %{name}.poison"));
            spoils.extend([false, false, true, true].iter().flat_map(|&spoils| vec![spoils; lanes]));
            // An integer is opened bit by bit, and anything else to one of two values.
            let opening = match element.starts_with('i') {
                // A run takes a predicate that is left open for false, where the terms may take it for true.
                _ if instructions.contains("@llvm.vp.") => format!("%{name}.loose = bitcast {ty} %{name}.one to {ty}"),
                true => format!(
                    "%{name}.free = and {ty} undef, %{name}.other\n%{name}.loose = xor {ty} %{name}.free, %{name}.one"
                ),
                false => format!("%{name}.loose = select {mask} undef, {ty} %{name}.one, {ty} %{name}.other"),
            };
            writeln!(body, "{opening}").unwrap();
            writeln!(body, "%{name}.any = select {mask} %{name}.open, {ty} %{name}.loose, {ty} %{name}.one").unwrap();
            writeln!(body, "%{name} = select {mask} %{name}.poison, {ty} poison, {ty} %{name}.any").unwrap();
        }
        let (earlier, last) = instructions.rsplit_once(';').unwrap_or(("", instructions));
        body += &earlier.replace(';', "\n");
        body += &match result {
            "void" => format!("\n{last}\nret void"),
            _ => format!("\n%result = {last}\nret {result} %result"),
        };
        let flush = if target == "amdgcn" { r#""denormal-fp-math-f32"="preserve-sign""# } else { "" };
        let mut module = format!("define {result} @sample({}) {flush} {{\nentry:\n{body}\n}}\n", parameters.join(", "));
        let callee = instructions.split_once('@').and_then(|(_, rest)| rest.split_once('('));
        if let Some((callee, _)) = callee.filter(|(callee, _)| !callee.starts_with("llvm.")) {
            writeln!(module, "declare {result} @{callee}(...)").unwrap();
        }
        Self { target: target.into(), instructions: instructions.into(), module, spoils }
    }

    /// Three inputs in four have no poison and leave nothing open.
    pub fn input(&self, scalars: &[Scalar], rng: &mut Rng) -> Vec<Bits> {
        let is_spoilt = rng.one_in(4);
        let mut drawn: Vec<Bits> = Vec::new();
        for (&scalar, &spoils) in scalars.iter().zip(&self.spoils) {
            let earlier = drawn.first().filter(|earlier| earlier.width() == scalar.bits()).cloned();
            drawn.push(match earlier {
                _ if spoils => Bits::from_bool(is_spoilt && rng.one_in(4)),
                Some(equal) if rng.one_in(8) => equal,
                _ => value(scalar, rng),
            });
        }
        drawn
    }
}

fn value(scalar: Scalar, rng: &mut Rng) -> Bits {
    match scalar {
        Scalar::Float(format) => Bits::from_u64(format.bits(), float(format, rng)),
        Scalar::Pointer { bits, .. } if !rng.one_in(4) => {
            let [shared, private] = [SHARED_APERTURE, PRIVATE_APERTURE].map(|high| u64::from(high) << 32);
            let base = if rng.one_in(8) { *rng.pick(&[shared, private]) } else { BUFFERS };
            Bits::from_u64(bits, base + 16 * rng.below(4) + if rng.one_in(6) { rng.below(8) } else { 0 })
        }
        _ => integer(scalar.bits(), rng),
    }
}

fn integer(width: u32, rng: &mut Rng) -> Bits {
    let random = Bits::from_le_bytes(width, &Vec::from_iter((0..width.div_ceil(8)).map(|_| rng.next_u64() as u8)));
    let near = |edge: Bits, rng: &mut Rng| edge.add(&Bits::from_i64(width, rng.below(3) as i64 - 1));
    match rng.below(7) {
        0 => near(Bits::zero(width), rng),
        1 => near(Bits::signed_min(width), rng),
        2 => near(Bits::from_u64(width, width.into()), rng),
        3 | 4 => Bits::from_u64(width, rng.below(6)),
        5 => random.ashr(rng.below(width.into()) as u32),
        _ => random,
    }
}

fn float(format: FloatFormat, rng: &mut Rng) -> u64 {
    let (least, infinity) = (format.min_normal(), format.infinity(false));
    let magnitude = match rng.below(5) {
        0 => *rng.pick(&[0, 0, 1, least - 1, least, infinity - 1, infinity, infinity + 1, format.default_nan()]),
        // Around the ends of the integer types.
        1 => {
            let end = 2f64.powi(*rng.pick(&[0, 1, 7, 8, 31, 32, 63, 64, 129, 130]));
            (format.from_f64(end + rng.below(2) as f64) + rng.below(3) - 1).min(infinity)
        }
        2 | 3 => format.from_f64(rng.below(64) as f64 / 8.0),
        _ => format.abs(rng.next_u64()),
    };
    magnitude | format.zero(rng.one_in(2))
}
