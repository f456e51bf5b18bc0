//! Writes a question as SMT-LIB, for another solver.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::Bits;
use lanestep_term::{Node, Op, Term, Terms};

use crate::Budget;
use crate::application::Evaluated;
use crate::question::Question;
use crate::strategy::decide;

/// The comment in a question whose opaque functions were evaluated on every input.
pub const ENUMERATED: &str =
    "; This may be satisfiable only because it does not say what its functions give on every input.";

/// The question of [`crate::solve`], in the logic `QF_UFBV`. If it is unsatisfiable, the answer is never.
///
/// It includes the values of opaque functions that `solve` looks up within the default budget.
pub fn smt_lib(terms: &Terms, given: &[Term], faults: &[Term], name_of_input: &dyn Fn(u64) -> String) -> String {
    let question = Question::new(terms, given, faults);
    let writer = Writer { inputs: inputs(&question, name_of_input), question };
    let logic = if writer.question.is_about_memory() { "QF_AUFBV" } else { "QF_UFBV" };
    let mut lines = vec![format!("(set-logic {logic})")];
    lines.extend(writer.inputs.values().map(|(name, width)| format!("(declare-const {name} {})", sort(*width))));
    lines.extend(BTreeSet::from_iter(writer.question.nodes().filter_map(|node| writer.declaration(node))));
    for (term, node) in writer.question.order.iter().zip(writer.question.nodes()) {
        // Z3 takes quadratic time over a chain of `define-fun`s.
        let (name, sort) = (writer.name(*term), sort(node.width));
        lines.push(format!("(declare-const {name} {sort}) (assert (= {name} {}))", writer.body(node)));
    }
    if writer.question.nodes().any(|node| matches!(node.op, Op::Opaque(_))) {
        let (_, reliance) = decide(terms, given, faults, &mut Budget::default());
        lines.extend(BTreeSet::from_iter(reliance.evaluated.iter().map(fact)));
        lines.extend(reliance.is_enumerated.then(|| ENUMERATED.to_owned()));
    }
    let holds = |term: &Term| format!("(= {} #b1)", writer.name(*term));
    lines.extend(given.iter().map(|term| format!("(assert {})", holds(term))));
    lines.push(format!("(assert (or false {}))", Vec::from_iter(faults.iter().map(holds)).join(" ")));
    lines.push("(check-sat)\n".into());
    lines.join("\n")
}

/// The symbol and the greatest width of each input. Its number keeps it apart from others of the same name.
fn inputs(question: &Question, name_of_input: &dyn Fn(u64) -> String) -> BTreeMap<u64, (String, u32)> {
    let mut inputs = BTreeMap::new();
    for node in question.nodes() {
        if let Op::Input(number) = node.op {
            let name = name_of_input(number).replace(|c: char| c == '|' || c == '\\' || c.is_control(), "_");
            let (_, width) = inputs.entry(number).or_insert((format!("|{name} #{number}|"), 0));
            *width = node.width.max(*width);
        }
    }
    inputs
}

fn sort(width: u32) -> String {
    if width == 0 { "(Array (_ BitVec 64) (_ BitVec 8))".into() } else { format!("(_ BitVec {width})") }
}

fn constant(bits: &Bits) -> String {
    let digits = (0..bits.width()).rev().map(|index| if bits.bit(index) { '1' } else { '0' });
    match bits.active_bits() {
        ..=128 => format!("(_ bv{} {})", bits.to_u128(), bits.width()),
        _ => format!("#b{}", String::from_iter(digits)),
    }
}

fn extract(word: &str, low: u32, width: u32) -> String {
    format!("((_ extract {} {low}) {word})", low + width - 1)
}

/// `(operator a (operator b c))`, from at least one operand.
fn nested(operator: &str, operands: impl Iterator<Item = String>) -> String {
    let mut operands = Vec::from_iter(operands);
    let last = operands.pop().unwrap_or_default();
    let opened = String::from_iter(operands.iter().map(|operand| format!("({operator} {operand} ")));
    format!("{opened}{last}{}", ")".repeat(operands.len()))
}

/// One function may be used at several widths.
fn function(number: u32, operands: impl Iterator<Item = u32>, result: u32) -> String {
    operands.chain([result]).fold(format!("f{number}"), |name, width| format!("{name}_{width}"))
}

fn fact(Evaluated { function: number, operands, result }: &Evaluated) -> String {
    let name = function(*number, operands.iter().map(Bits::width), result.width());
    let operands = Vec::from_iter(operands.iter().map(constant));
    let call = if operands.is_empty() { name } else { format!("({name} {})", operands.join(" ")) };
    format!("(assert (= {call} {}))", constant(result))
}

struct Writer<'a> {
    question: Question<'a>,
    inputs: BTreeMap<u64, (String, u32)>,
}

impl Writer<'_> {
    fn name(&self, term: Term) -> String {
        format!("t{}", self.question.place(term))
    }

    fn widths(&self, node: &Node) -> impl Iterator<Item = u32> {
        node.operands.iter().map(|operand| self.question.terms.width(*operand))
    }

    fn function(&self, number: u32, node: &Node) -> String {
        function(number, self.widths(node), node.width)
    }

    fn declaration(&self, node: &Node) -> Option<String> {
        let (name, operands) = match node.op {
            Op::Opaque(number) => (self.function(number, node), Vec::from_iter(self.widths(node).map(sort))),
            Op::Memory(number) => (format!("memory{number}"), Vec::new()),
            _ => return None,
        };
        Some(format!("(declare-fun {name} ({}) {})", operands.join(" "), sort(node.width)))
    }

    fn body(&self, node: &Node) -> String {
        let (names, width) = (Vec::from_iter(node.operands.iter().map(|operand| self.name(*operand))), node.width);
        let call = |function: &str| format!("({function} {})", names.join(" "));
        let either = |signed: bool, if_signed, if_not| call(if signed { if_signed } else { if_not });
        let bits = || (0..width).map(|index| extract(&names[0], index, 1));
        let address = |byte: u32| format!("(bvadd {} (_ bv{byte} 64))", names[1]);
        match &node.op {
            Op::Constant(bits) => constant(bits),
            Op::Input(number) => extract(&self.inputs[number].0, 0, width),
            Op::Not => call("bvnot"),
            Op::And => call("bvand"),
            Op::Or => call("bvor"),
            Op::Xor => call("bvxor"),
            Op::Add => call("bvadd"),
            Op::Sub => call("bvsub"),
            Op::Mul => call("bvmul"),
            Op::Div { signed } => either(*signed, "bvsdiv", "bvudiv"),
            Op::Rem { signed } => either(*signed, "bvsrem", "bvurem"),
            Op::ShiftLeft => call("bvshl"),
            Op::ShiftRight { signed } => either(*signed, "bvashr", "bvlshr"),
            Op::Equal => call("bvcomp"),
            Op::Less { signed } => format!("(ite {} #b1 #b0)", either(*signed, "bvslt", "bvult")),
            Op::Select => format!("(ite (= {} #b1) {} {})", names[0], names[1], names[2]),
            Op::Extract { low } => extract(&names[0], *low, width),
            Op::SignExtend => call(&format!("(_ sign_extend {})", width - self.widths(node).sum::<u32>())),
            Op::Concat => format!("(concat {} {})", names[1], names[0]),
            Op::CountOnes => nested("bvadd", bits().map(|bit| format!("((_ zero_extend {}) {bit})", width - 1))),
            Op::LeadingZeros => {
                let cases = bits().rev().zip(0..).map(|(bit, count)| format!("(= {bit} #b1) (_ bv{count} {width})"));
                nested("ite", cases.chain([format!("(_ bv{width} {width})")]))
            }
            Op::ReverseBits => nested("concat", bits()),
            Op::Opaque(number) if names.is_empty() => self.function(*number, node),
            Op::Opaque(number) => call(&self.function(*number, node)),
            Op::Memory(number) => format!("memory{number}"),
            Op::Load => {
                nested("concat", (0..width / 8).rev().map(|byte| format!("(select {} {})", names[0], address(byte))))
            }
            Op::Store => (0..self.question.terms.width(node.operands[2]) / 8).fold(names[0].clone(), |memory, byte| {
                format!("(store {memory} {} {})", address(byte), extract(&names[2], 8 * byte, 8))
            }),
        }
    }
}
