//! What both ARMs' tables need to be tried on an outside emulator, and to be listed on a page.

use lanestep_bits::{FloatFormat, Rng};
use lanestep_machine::{Effect, Executor, Launch, Memory, Program, RegisterSetting, Trace};
use lanestep_target::Grid;

use crate::DataType;

/// A few statements, between semicolons, that exercise one form. They end by running off their end.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The mnemonic with its type, which a definition's forms share.
    pub mnemonic: String,
    pub text: String,
}

/// A form that has no sample.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Untried {
    /// `None` if it should have had one.
    pub reason: Option<&'static str>,
    pub name: &'static str,
}

/// A machine with these registers and memory, before the first instruction of bare asm.
pub fn launch(program: &dyn Program, registers: &[RegisterSetting], memory: Memory) -> Option<Box<dyn Executor>> {
    let (grid, name) = (&Grid::single(), "");
    let launch = Launch {
        entry: 0,
        name,
        signature: None,
        arguments: &[],
        grid,
        registers,
        layout: None,
        seed: 0,
        stack_shift: 0,
        diagnose: false,
    };
    program.start(&launch, memory).ok()
}

/// Each write of a step, as `operand[lane] = sum`, or the operands that fed it where there is no sum.
pub fn sums(trace: &Trace) -> Vec<String> {
    let name = |id: usize| format!("{}[{}]", trace.operands[trace.accesses[id].operand], trace.accesses[id].lane.index);
    let writes = trace.accesses.iter().enumerate().filter(|(_, access)| access.effect == Effect::Write);
    writes
        .map(|(id, write)| {
            let sources: Vec<String> = write.sources.iter().map(|source| name(*source)).collect();
            let fill = |sum: String, (index, source): (usize, &String)| sum.replace(&format!("{{{index}}}"), source);
            let sum = sources.iter().enumerate().fold(write.formula.to_owned(), fill);
            format!("{} = {}", name(id), if sum.is_empty() { sources.join(", ") } else { sum })
        })
        .collect()
}

/// The heading of a family of instructions, and of its table, in Markdown.
pub fn table_head(family: &str) -> String {
    format!("\n## {family}\n\n| Instruction | Types | Operands | Needs | What it does |\n|---|---|---|---|---|\n")
}

/// Operand forms in a cell of that table, which a plain bar would end.
pub fn forms_cell(forms: &str) -> String {
    if forms.trim().is_empty() { String::new() } else { format!("`{}`", forms.replace('|', "¦")) }
}

/// 64 bits of lanes of `ty`, rich in edge values.
pub fn lanes(rng: &mut Rng, ty: DataType) -> u64 {
    let mut lane = || if ty.is_float() { float(rng, ty.format()) } else { integer(rng, ty.bits) };
    (0..64 / ty.bits).map(|index| (lane() & ty.mask()) << (index * ty.bits)).sum()
}

fn integer(rng: &mut Rng, bits: u32) -> u64 {
    let (near, top) = (rng.below(3).wrapping_sub(1), 1u64 << (bits - 1));
    match rng.below(8) {
        0 => near,
        1 => top.wrapping_add(near),
        2 => (1u64 << rng.below(bits.into())).wrapping_add(near),
        // A shift amount, either way and past the width.
        3 | 4 => rng.below(u64::from(2 * bits + 7)).wrapping_sub(u64::from(bits + 3)),
        _ => rng.next_u64(),
    }
}

fn float(rng: &mut Rng, format: FloatFormat) -> u64 {
    let fraction = format.fraction_field(rng.next_u64());
    let with_exponent = |exponent: u64| exponent << format.fraction_bits();
    let magnitude = match rng.below(12) {
        0 => 0,
        1 => *rng.pick(&[format.infinity(false), format.max_finite(false), format.min_normal(), format.one(), 1]),
        2 => format.infinity(false) | fraction.max(1),
        3 => with_exponent(rng.below(3)) | fraction,
        // Whole numbers and ties.
        4 | 5 => format.from_f64(rng.below(40) as f64 / 2.0),
        6 => format.from_f64((1u64 << rng.pick(&[15, 16, 31, 32])) as f64) + rng.below(3) - 1,
        7..=9 => with_exponent(format.bias() as u64 + rng.below(14) - 6) | fraction,
        _ => format.abs(rng.next_u64()),
    };
    magnitude | format.zero(rng.one_in(2))
}
