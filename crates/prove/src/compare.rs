//! Holds what the asm leaves against what the IR allows.

use lanestep_interp::LaneValue;
use lanestep_term::{Dynamic, NoTerm, Node, Op, Term};
use rustc_hash::FxHashMap;

use crate::Subject;
use crate::asm::Actual;
use crate::freedom::Freedom;
use crate::ir::Expected;
use crate::logic::{ALWAYS, Flag, any, node};
use crate::memory::{Place, UNPAIRED, World};
use crate::question::Fault;

const RESULT: Fault = "the results may differ";
const STORED: Fault = "the stored values may differ";
const TRAP: Fault = "only one side may trap";

/// One byte that the IR stores to, as each side leaves it.
struct Byte {
    when: Flag,
    expected: LaneValue,
    actual: Dynamic,
}

struct Comparison<'a> {
    world: &'a mut World,
    freedom: Freedom,
    is_big_endian: bool,
    /// The conditions under which something is compared.
    observed: Vec<Flag>,
}

/// Lists the faults, and gives the condition under which the IR has an output.
pub(crate) fn compare(
    subject: &Subject<'_>,
    expected: &Expected,
    actual: &Actual,
    world: &mut World,
) -> Result<Flag, NoTerm> {
    if world.events.are_present && (expected.has_parted || actual.has_conditions || !world.events.are_all_made()) {
        return Err(NoTerm(UNPAIRED));
    }
    if subject.target.platform().has_waves && stores_more_often(expected, actual) {
        return Err(NoTerm("it stores a value on the way that another wave could see"));
    }
    world.question.forbid(expected.traps.ne(actual.traps), TRAP);
    let observed = vec![expected.traps | world.events.are_present];
    let freedom = Freedom::new(expected.is_undef_frozen);
    let mut comparison = Comparison { world, freedom, is_big_endian: subject.target.is_big_endian(), observed };
    for (own, other) in expected.result.iter().flatten().zip(actual.result.iter().flatten()) {
        comparison.lane(!expected.traps, own, other, RESULT);
    }
    let marked = actual.marked_stores.iter().cloned().map(|(expected, actual)| Byte { when: ALWAYS, expected, actual });
    comparison.bytes(&Vec::from_iter(marked));
    let stored = comparison.final_bytes(expected, actual);
    comparison.bytes(&stored);
    Ok(any(comparison.observed))
}

/// Work-items may all store one value to a place, so a value that one of them stores there for a time would be a race.
fn stores_more_often(expected: &Expected, actual: &Actual) -> bool {
    let mut left = FxHashMap::<Place, i64>::default();
    expected.log.places().for_each(|place| *left.entry(place).or_default() += 1);
    actual.log.places().for_each(|place| _ = left.entry(place).and_modify(|count| *count -= 1));
    left.values().any(|count| *count < 0)
}

impl Comparison<'_> {
    fn lane(&mut self, when: Flag, expected: &LaneValue, actual: &Dynamic, fault: Fault) {
        let question = &mut self.world.question;
        let differs = self.freedom.differs(expected, actual, &mut question.unknowns);
        question.forbid(when & differs, fault);
        self.observed.push(when & self.freedom.constrains(expected, &mut question.unknowns));
    }

    /// The asm stores nowhere else, or it has a fault already.
    fn final_bytes(&mut self, expected: &Expected, actual: &Actual) -> Vec<Byte> {
        let mut seen = rustc_hash::FxHashSet::default();
        let byte = |place: Place| {
            let when = self.world.footprint.written.plainly_have(ALWAYS, place);
            let [expected, actual] = [&expected.log, &actual.log].map(|log| self.world.load(log, when, place));
            Byte { when, expected, actual: actual.bits }
        };
        expected.log.places().filter(|place| seen.insert(*place)).map(byte).collect()
    }

    /// The bytes of one value are compared as that value, which keeps the arithmetic in it whole.
    fn bytes(&mut self, bytes: &[Byte]) {
        let key = |byte: &Byte| (byte.when.term(), byte.expected.poison.term(), whole_of(&byte.expected.bits));
        let step = if self.is_big_endian { -8 } else { 8 };
        let is_next = |before: &Byte, byte: &Byte| {
            let ((when, poison, (whole, low)), next) = (key(before), key(byte));
            next == (when, poison, (whole, low + step))
        };
        for run in bytes.chunk_by(is_next) {
            let joined = |bits: fn(&Byte) -> &Dynamic| {
                let mut bytes = Vec::from_iter(run.iter().map(bits).cloned());
                if self.is_big_endian {
                    bytes.reverse();
                }
                Dynamic::of_bytes(&bytes)
            };
            let expected = LaneValue { bits: joined(|byte| &byte.expected.bits), poison: run[0].expected.poison };
            let actual = joined(|byte| &byte.actual);
            self.lane(run[0].when, &expected, &actual, STORED);
        }
    }
}

/// The value that a byte is part of, and its lowest bit there.
fn whole_of(byte: &Dynamic) -> (Term, i64) {
    match node(byte.term()) {
        Node { op: Op::Extract { low }, operands, .. } => (operands[0], low.into()),
        _ => (byte.term(), 0),
    }
}
