//! Conditions, and ways to look into terms.

use lanestep_term::{Dynamic, Node, Op, Term, Terms, Value, with_terms};
use rustc_hash::FxHashMap;

pub(crate) type Flag = Value<bool>;

pub(crate) const ALWAYS: Flag = Value::new(true);
pub(crate) const NEVER: Flag = Value::new(false);

/// The most parts of a conjunction that are looked at.
const MOST_CONJUNCTS: usize = 64;

/// `None` unless it is plainly the same on every input.
pub(crate) fn settled(flag: Flag) -> Option<bool> {
    Dynamic::from(flag).as_constant().map(|bits| !bits.is_zero())
}

pub(crate) fn flag_of(term: Term) -> Flag {
    Dynamic::of_term(term).cast()
}

pub(crate) fn any(flags: impl IntoIterator<Item = Flag>) -> Flag {
    flags.into_iter().fold(NEVER, |any, flag| any | flag)
}

pub(crate) fn all(flags: impl IntoIterator<Item = Flag>) -> Flag {
    flags.into_iter().fold(ALWAYS, |all, flag| all & flag)
}

pub(crate) fn node(term: Term) -> Node {
    with_terms(|terms| terms.node(term).clone())
}

/// Conditions that hold together exactly if this one does.
fn conjuncts(flag: Flag) -> Vec<Term> {
    let (mut found, mut pending) = (Vec::new(), vec![flag.term()]);
    with_terms(|terms| {
        while let Some(term) = pending.pop() {
            match terms.node(term) {
                Node { op: Op::And, operands, .. } if found.len() + pending.len() < MOST_CONJUNCTS => {
                    pending.extend(operands);
                }
                _ => found.push(term),
            }
        }
    });
    found
}

/// A condition as it is wherever `premise` holds: a constant, if that plainly decides it.
pub(crate) fn wherever(premise: Flag, condition: Flag) -> Flag {
    if settled(premise).is_some() || settled(condition).is_some() {
        return condition;
    }
    let (known, wanted) = (conjuncts(premise), conjuncts(condition));
    if wanted.iter().all(|part| known.contains(part)) {
        ALWAYS
    } else if wanted.iter().any(|&part| known.contains(&(!flag_of(part)).term())) {
        NEVER
    } else {
        condition
    }
}

/// A value as it is wherever `premise` holds, if it is a choice that this plainly decides.
pub(crate) fn chosen_by(premise: Flag, value: Value<u32>) -> Value<u32> {
    let Node { op: Op::Select, operands, .. } = node(value.term()) else { return value };
    let taken = settled(wherever(premise, flag_of(operands[0])));
    taken.map_or(value, |is_first| Dynamic::of_term(operands[if is_first { 1 } else { 2 }]).cast())
}

/// One of two values, with the parts that they plainly share left outside the choice. So a register of many fields
/// keeps those that neither way changes.
pub(crate) fn choose(condition: Flag, yes: Value<u32>, no: Value<u32>) -> Value<u32> {
    if let Some(is_first) = settled(condition) {
        return if is_first { yes } else { no };
    }
    let mut seams = vec![0, u32::BITS];
    [yes, no].iter().for_each(|value| add_seams(value.term(), 0, &mut seams));
    seams.sort_unstable();
    seams.dedup();
    let (yes, no) = (Dynamic::from(yes), Dynamic::from(no));
    let is_shared =
        |ends: &[u32]| yes.field(ends[0], ends[1] - ends[0]).term() == no.field(ends[0], ends[1] - ends[0]).term();
    let pieces = Vec::from_iter(seams.windows(2).map(|ends| (ends[0], ends[1], is_shared(ends))));
    let runs = pieces.chunk_by(|below, above| below.2 == above.2).map(|run| {
        let (low, width) = (run[0].0, run[run.len() - 1].1 - run[0].0);
        Dynamic::select(condition, &yes.field(low, width), &no.field(low, width))
    });
    runs.reduce(|low, high| low.concat(&high)).map_or(no.cast(), |whole| whole.cast())
}

fn add_seams(term: Term, low: u32, seams: &mut Vec<u32>) {
    if let Node { op: Op::Concat, operands, .. } = node(term) {
        let seam = low + node(operands[0]).width;
        seams.push(seam);
        add_seams(operands[0], low, seams);
        add_seams(operands[1], seam, seams);
    }
}

/// Computes something for a term from what was computed for its operands, once for each, with no recursion.
pub(crate) fn fold<T: Clone>(
    root: Term,
    known: &mut FxHashMap<Term, T>,
    combine: impl Fn(&Terms, &Node, &[&T]) -> T,
) -> T {
    let mut pending = vec![root];
    with_terms(|terms| {
        while let Some(&term) = pending.last() {
            let (node, waiting) = (terms.node(term), pending.len());
            pending.extend(node.operands.iter().filter(|operand| !known.contains_key(operand)));
            if pending.len() == waiting {
                pending.pop();
                if !known.contains_key(&term) {
                    let value = combine(terms, node, &Vec::from_iter(node.operands.iter().map(|it| &known[it])));
                    known.insert(term, value);
                }
            }
        }
    });
    known[&root].clone()
}
