//! Turns terms into gates.

use lanestep_term::{Node, Op, Term};

use crate::application::{Call, Function};
use crate::arithmetic::{inverted, resized, sign, trimmed};
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::gates::{Gates, Wire};
use crate::question::Question;

/// A product of up to this many gates is cheaper to build than to reason about.
const SMALL_PRODUCT: u64 = 300;
/// Whatever the budget, all terms together have no more bits than this.
const MOST_WIRES: u64 = 4_000_000;
/// Copying this many wires takes as long as making a gate.
const WIRES_PER_NODE: u64 = 32;

/// The wires of what is given, and those of the faults.
pub(crate) fn blast(question: &Question, circuit: &mut Circuit) -> Result<[Vec<Wire>; 2], Spent> {
    let needed = question.needed_widths();
    let wires: u64 = needed.iter().map(|width| u64::from(*width)).sum();
    if wires > MOST_WIRES {
        return Err(Spent);
    }
    circuit.budget.spend(wires / WIRES_PER_NODE + needed.len() as u64)?;
    let mut words: Vec<Vec<Wire>> = Vec::with_capacity(needed.len());
    for (node, width) in question.nodes().zip(needed) {
        let operands = Vec::from_iter(node.operands.iter().map(|operand| &words[question.place(*operand)][..]));
        let word = if width == 0 { Vec::new() } else { word(circuit, node, &operands, width as usize)? };
        words.push(word);
    }
    let roots = |roots: &[Term]| roots.iter().map(|root| words[question.place(*root)][0]).collect();
    Ok([roots(&question.given), roots(&question.faults)])
}

/// The low `width` bits of a term. Each operand has at least the bits that those depend on.
fn word(circuit: &mut Circuit, node: &Node, operands: &[&[Wire]], width: usize) -> Result<Vec<Wire>, Spent> {
    let widest = operands.iter().map(|operand| operand.len()).fold(width, usize::max) as u64;
    circuit.make_room(widest * u64::from(widest.ilog2() + 4))?;
    let gates = &mut circuit.gates;
    let mut word = match (&node.op, operands) {
        (Op::Constant(bits), []) => Wire::constants(bits, width),
        (Op::Input(number), []) => circuit.input(*number, width),
        (Op::Not, [a]) => inverted(&a[..width]),
        (Op::And, [a, b]) => gates.zip(&a[..width], b, Gates::and),
        (Op::Or, [a, b]) => gates.zip(&a[..width], b, Gates::or),
        (Op::Xor, [a, b]) => gates.zip(&a[..width], b, Gates::xor),
        (Op::Add, [a, b]) => sum(circuit, &a[..width], &b[..width], Wire::FALSE)?,
        (Op::Sub, [a, b]) => difference(circuit, &a[..width], &b[..width])?,
        (Op::Mul, [a, b]) => product(circuit, &a[..width], &b[..width])?,
        (Op::Div { signed }, [a, b]) => {
            let quotient = quotient(circuit, a, b, *signed);
            let mut by_zero = vec![if *signed { !sign(a) } else { Wire::TRUE }; width];
            by_zero[0] = Wire::TRUE;
            let is_by_zero = circuit.gates.is_zero(b);
            circuit.gates.choose(is_by_zero, &by_zero, &quotient)
        }
        (Op::Rem { signed }, [a, b]) => {
            let quotient = quotient(circuit, a, b, *signed);
            let whole = product(circuit, &quotient[..width], &b[..width])?;
            difference(circuit, &a[..width], &whole)?
        }
        (Op::ShiftLeft, [a, amount]) => reversed(&gates.shifted_down(&reversed(&a[..width]), amount, Wire::FALSE)),
        (Op::ShiftRight { signed }, [a, amount]) => {
            gates.shifted_down(a, amount, if *signed { sign(a) } else { Wire::FALSE })
        }
        (Op::Equal, [a, b]) => vec![gates.equal(a, b)],
        (Op::Less { signed }, [a, b]) => {
            let [a, b] = [a, b].map(|word| resized(word, word.len() + 1, *signed));
            vec![sign(&difference(circuit, &a, &b)?)]
        }
        (Op::Select, [condition, yes, no]) => gates.choose(condition[0], &yes[..width], no),
        (Op::Extract { low }, [a]) => a[*low as usize..][..width].to_vec(),
        (Op::SignExtend, [a]) => resized(a, width, true),
        (Op::Concat, [low, high]) => low.iter().chain(*high).copied().take(width).collect(),
        (Op::CountOnes, [a]) => resized(&count_ones(circuit, a)?, width, false),
        (Op::LeadingZeros, [a]) => gates.leading_zeros(a),
        (Op::ReverseBits, [a]) => reversed(a),
        (Op::Opaque(function), _) => {
            let operands = operands.iter().map(|operand| operand.to_vec()).collect();
            circuit.call(Call { function: Function::Opaque(*function), operands, width: node.width as usize })
        }
        _ => return Err(Spent),
    };
    word.truncate(width);
    Ok(word)
}

fn reversed(word: &[Wire]) -> Vec<Wire> {
    word.iter().rev().copied().collect()
}

fn sum(circuit: &mut Circuit, a: &[Wire], b: &[Wire], carry: Wire) -> Result<Vec<Wire>, Spent> {
    Ok(circuit.gates.sum(a, b, carry))
}

fn difference(circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Result<Vec<Wire>, Spent> {
    sum(circuit, a, &inverted(b), Wire::TRUE)
}

fn product(circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Result<Vec<Wire>, Spent> {
    let mut operands = vec![trimmed(a).to_vec(), trimmed(b).to_vec()];
    operands.sort();
    let width = a.len().min(operands[0].len() + operands[1].len());
    let call = Call { function: Function::Product, operands, width };
    let built = if call.size() <= SMALL_PRODUCT { call.circuit(&mut circuit.gates) } else { None };
    Ok(resized(&built.unwrap_or_else(|| circuit.call(call)), a.len(), true))
}

/// By zero it is zero.
fn quotient(circuit: &mut Circuit, a: &[Wire], b: &[Wire], signed: bool) -> Vec<Wire> {
    let operands = Vec::from([a, b].map(|word| trimmed(&resized(word, word.len() + 1, signed)).to_vec()));
    let width = operands[0].len() + 1;
    resized(&circuit.call(Call { function: Function::Quotient, operands, width }), a.len(), true)
}

/// Adds neighbouring counts until one is left.
fn count_ones(circuit: &mut Circuit, word: &[Wire]) -> Result<Vec<Wire>, Spent> {
    let mut counts = Vec::from_iter(word.iter().map(|bit| vec![*bit]));
    while counts.len() > 1 {
        let add = |pair: &[Vec<Wire>]| {
            let operand = |index: usize| resized(pair.get(index).map_or(&[], |count| count), pair[0].len() + 1, false);
            sum(circuit, &operand(0), &operand(1), Wire::FALSE)
        };
        counts = counts.chunks(2).map(add).collect::<Result<_, _>>()?;
    }
    Ok(counts.remove(0))
}
