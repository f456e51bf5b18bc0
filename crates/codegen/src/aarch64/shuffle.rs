//! Rules that move lanes: each recognises a pattern in where the bytes of a new vector come from.

use super::names::{element, full, lanes, scalar, whole};
use super::provenance::{Byte, repeated, run, sources};
use super::selector::Selector;
use crate::code::Bank::{General, Vector};
use crate::code::Reg;
use crate::graph::{Id, Ty};
use crate::select::emit;

/// The sizes of lanes, in bytes.
const SIZES: [u32; 4] = [1, 2, 4, 8];

/// For a lane of the result, among so many: which operand it comes from, and which lane of that.
type Permutation = fn(u32, u32) -> (u32, u32);

const PERMUTATIONS: [(&str, Permutation); 6] = [
    ("zip1", |lane, _| (lane % 2, lane / 2)),
    ("zip2", |lane, count| (lane % 2, (count + lane) / 2)),
    ("uzp1", |lane, count| (2 * lane / count, 2 * lane % count)),
    ("uzp2", |lane, count| (2 * lane / count, 2 * lane % count + 1)),
    ("trn1", |lane, _| (lane % 2, lane & !1)),
    ("trn2", |lane, _| (lane % 2, lane | 1)),
];

fn arrangement(size: u32, length: u32) -> Ty {
    Ty { bits: 8 * size, lanes: length / size }
}

fn constants(bytes: &[Byte]) -> Vec<Option<u8>> {
    bytes.iter().map(|byte| if let Byte::Constant(value) = byte { Some(*value) } else { None }).collect()
}

fn is_from_value(byte: &Byte) -> bool {
    matches!(byte, Byte::Of(..))
}

/// The distinct values that bytes come from.
fn values(bytes: &[Byte]) -> Vec<Id> {
    let mut values = Vec::new();
    for byte in bytes {
        match byte {
            Byte::Of(value, _) if !values.contains(value) => values.push(*value),
            _ => {}
        }
    }
    values
}

/// A vector to start from, and the lanes to set in it.
struct Insertions {
    base: Vec<Byte>,
    size: u32,
    /// Each lane's index and bytes.
    lanes: Vec<(u32, Vec<Byte>)>,
}

impl Insertions {
    /// `None` if some lane of `size` is neither constant nor a whole lane of one value.
    fn onto(base: Vec<Byte>, bytes: &[Byte], size: u32) -> Option<Insertions> {
        let mut lanes = Vec::new();
        for (index, (wanted, given)) in (0..).zip(bytes.chunks(size as usize).zip(base.chunks(size as usize))) {
            if wanted.iter().zip(given).any(|(wanted, given)| *wanted != Byte::Undefined && wanted != given) {
                let is_whole = !wanted.iter().any(is_from_value) || repeated(wanted, size).is_some();
                lanes.push(is_whole.then(|| (index, wanted.to_vec()))?);
            }
        }
        Some(Insertions { base, size, lanes })
    }

    /// Roughly, in instructions.
    fn cost(&self) -> usize {
        let constant_lanes =
            self.lanes.iter().filter(|(_, bytes)| constants(bytes).iter().flatten().any(|&it| it != 0));
        self.lanes.len() + constant_lanes.count() + usize::from(run(&self.base).is_none())
    }

    /// The cheapest way, starting from the constants, from a value that is partly in place, or from a repeated lane.
    fn best(bytes: &[Byte]) -> Option<Insertions> {
        let places = || 0..bytes.len() as u32;
        let mut bases: Vec<Vec<Byte>> =
            values(bytes).into_iter().map(|value| places().map(|at| Byte::Of(value, at)).collect()).collect();
        bases.push(bytes.iter().map(|byte| if is_from_value(byte) { Byte::Undefined } else { *byte }).collect());
        for size in SIZES.into_iter().filter(|&size| (size as usize) < bytes.len()) {
            let whole_lanes = bytes.chunks(size as usize).filter_map(|lane| repeated(lane, size));
            bases.extend(
                whole_lanes.map(|(value, start)| places().map(|at| Byte::Of(value, start + at % size)).collect()),
            );
        }
        let plans = SIZES.into_iter().flat_map(|size| bases.iter().map(move |base| (base.clone(), size)));
        plans.filter_map(|(base, size)| Self::onto(base, bytes, size)).min_by_key(Insertions::cost)
    }
}

impl Selector<'_> {
    pub(super) fn read_lane(&mut self, to: Reg, vector: Id, bits: u32, index: u32) {
        self.state.rule("read-lane");
        let from = self.get(vector, Vector);
        let (out, lane) = (scalar(to, bits).written(), element(from, bits, index));
        match to.bank {
            General if bits < 32 => emit!(self, "umov {out}, {lane}"),
            General if index == 0 => emit!(self, "fmov {out}, {}", scalar(from, bits)),
            _ => emit!(self, "mov {out}, {lane}"),
        }
    }

    pub(super) fn build(&mut self, to: Reg, id: Id) {
        self.arrange(to, &self.provenance(id));
    }

    /// A register that starts with these bytes.
    pub(super) fn arranged(&mut self, bytes: &[Byte]) -> Reg {
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().next_multiple_of(8), Byte::Undefined);
        let reg = self.state.temporary(Vector, bytes.len() as u32 / 4);
        self.arrange(reg, &bytes);
        reg
    }

    fn arrange(&mut self, to: Reg, bytes: &[Byte]) {
        self.state.rule("move");
        if bytes.iter().all(|byte| *byte == Byte::Undefined) {
            return self.state.undefined(to);
        } else if !bytes.iter().any(is_from_value) {
            return self.vector_constant(to, &constants(bytes));
        } else if let Some((value, 0)) = run(bytes) {
            return self.assign(to, value);
        } else if self.duplicate(to, bytes).or_else(|| self.load_in_order(to, bytes)).is_some() {
            return;
        }
        // A short vector may be taken from long ones, by an instruction whose upper half goes unused.
        let mut padded = bytes.to_vec();
        padded.resize(16, Byte::Undefined);
        let in_vectors = values(bytes).iter().all(|&value| self.home(value) == Vector);
        let Some(insertions) = Insertions::best(bytes) else { return };
        let is_concatenation = insertions.size == 8 && insertions.cost() == 1;
        let done = in_vectors
            && (self.resize(to, &padded).is_some()
                || !is_concatenation && self.permute(to, bytes).or_else(|| self.permute(to, &padded)).is_some()
                || insertions.cost() > 2 && self.look_up(to, bytes).is_some());
        if !done {
            self.insert(to, &insertions);
        }
    }

    fn duplicate(&mut self, to: Reg, bytes: &[Byte]) -> Option<()> {
        let (size, (value, start)) = SIZES.into_iter().find_map(|size| Some((size, repeated(bytes, size)?)))?;
        let (ty, bits) = (arrangement(size, bytes.len() as u32), 8 * size);
        self.state.rule("duplicate");
        let out = lanes(to, ty).written();
        if let Some((_, address)) = self.load_of(value, bits).filter(|_| start == 0 && ty.lanes > 1) {
            let address = self.r(address);
            emit!(self, "ld1r {{ {out} }}, [{address}]");
        } else if start == 0 && self.home(value) == General {
            let value = self.r_as(value, bits);
            emit!(self, "dup {out}, {value}");
        } else {
            let lane = element(self.get(value, Vector), bits, start / size);
            emit!(self, "{} {out}, {lane}", if ty.lanes > 1 { "dup" } else { "mov" });
        }
        Some(())
    }

    fn load_in_order(&mut self, to: Reg, bytes: &[Byte]) -> Option<()> {
        let (loaded, ty) = self.turned_round(bytes)?;
        let (_, address) = self.load_of(loaded, 8 * bytes.len() as u32)?;
        self.state.rule("load");
        let address = self.r(address);
        emit!(self, "ld1 {{ {} }}, [{address}]", lanes(to, ty).written());
        Some(())
    }

    /// Half of a register with its lanes at twice the size, or a whole one with them at half the size.
    fn resize(&mut self, to: Reg, bytes: &[Byte]) -> Option<()> {
        for size in [1, 2, 4] {
            let (narrow, wide) = (arrangement(size, 8), full(16 * size));
            let spread = |skipped: u32| {
                move |at: u32| {
                    if at & size == 0 { (0, skipped + at / (2 * size) * size + at % size) } else { (0, 16) }
                }
            };
            let packed = |at: u32| (0, if at < 8 { at / size * 2 * size + at % size } else { 16 });
            let (rule, text) = if let Some([Some(value), _]) = sources(bytes, spread(0)) {
                ("widen-lanes", format!("ushll {}, {}, #0", lanes(to, wide).written(), self.v_as(value, narrow)))
            } else if let Some([Some(value), _]) = sources(bytes, spread(8)) {
                let from = self.v_as(value, full(8 * size));
                ("widen-lanes", format!("ushll2 {}, {from}, #0", lanes(to, wide).written()))
            } else if let Some([Some(value), _]) = sources(bytes, packed) {
                let out = lanes(to, narrow).written();
                let fits = |shift: &(char, Id, u64)| shift.2 <= narrow.bits.into() && self.graph[value].ty == wide;
                let text = match self.right_shift(value).filter(fits) {
                    Some((_, value, count)) => format!("shrn {out}, {}, #{count}", self.v(value)),
                    None => format!("xtn {out}, {}", self.v_as(value, wide)),
                };
                ("narrow-lanes", text)
            } else {
                continue;
            };
            self.state.rule(rule);
            self.state.push(&text);
            return Some(());
        }
        None
    }

    /// One instruction on registers as long as `bytes`, or two that turn a whole register round.
    fn permute(&mut self, to: Reg, bytes: &[Byte]) -> Option<()> {
        let length = bytes.len() as u32;
        for (size, group) in SIZES.into_iter().flat_map(|size| [2, 4, 8, 16].map(|group| (size, group))) {
            let fits = size < group.min(8) && group <= length;
            if let Some([Some(value), _]) = sources(bytes, |at| (0, at ^ group.saturating_sub(size))).filter(|_| fits) {
                self.state.rule("reverse-lanes");
                self.lanewise(&format!("rev{}", 8 * group.min(8)), to, arrangement(size, length), &[value]);
                if group == 16 {
                    emit!(self, "ext {}, {1}, {1}, #8", lanes(to, full(8)).written(), lanes(to, full(8)));
                }
                return Some(());
            }
        }
        let both = |[a, b]: [Option<Id>; 2]| Some([a.or(b)?, b.or(a)?]);
        for skipped in 1..length {
            let pattern = |at: u32| (((at + skipped) / length) as usize, (at + skipped) % length);
            if let Some(operands) = sources(bytes, pattern).and_then(both) {
                self.state.rule("extract-lanes");
                let [a, b] = operands.map(|value| self.v_as(value, arrangement(1, length)));
                emit!(self, "ext {}, {a}, {b}, #{skipped}", lanes(to, arrangement(1, length)).written());
                return Some(());
            }
        }
        let sizes = SIZES.into_iter().filter(|&size| size < length);
        let (mnemonic, size, operands) = sizes.flat_map(|size| PERMUTATIONS.map(|it| (size, it))).find_map(|it| {
            let (size, (mnemonic, permutation)) = it;
            let pattern = |at: u32| {
                let (which, lane) = permutation(at / size, length / size);
                (which as usize, lane * size + at % size)
            };
            Some((mnemonic, size, both(sources(bytes, pattern)?)?))
        })?;
        self.state.rule("interleave-lanes");
        self.lanewise(mnemonic, to, arrangement(size, length), &operands);
        Some(())
    }

    /// Any bytes of up to four vectors, and zeros.
    fn look_up(&mut self, to: Reg, bytes: &[Byte]) -> Option<()> {
        let tables = Some(values(bytes)).filter(|tables| tables.len() <= 4)?;
        let index = |byte: &Byte| match *byte {
            Byte::Of(value, at) => Some(Some(16 * tables.iter().position(|&table| table == value)? as u8 + at as u8)),
            Byte::Undefined | Byte::Constant(0) => Some(Some(0xff)),
            Byte::Constant(_) => None,
        };
        let indices: Vec<Option<u8>> = bytes.iter().map(index).collect::<Option<_>>()?;
        let selectors = self.state.temporary(Vector, bytes.len() as u32 / 4);
        self.vector_constant(selectors, &indices);
        self.state.rule("table-look-up");
        let members = match tables[..] {
            [only] => vec![self.get(only, Vector)],
            _ => {
                let list = self.state.temporary(Vector, 4 * tables.len() as u32);
                let members: Vec<Reg> = (0..list.width).step_by(4).map(|at| list.part(at, 4)).collect();
                members.iter().zip(&tables).for_each(|(&member, &table)| self.assign(member, table));
                members
            }
        };
        let list: Vec<String> = members.into_iter().map(|member| lanes(member, full(8)).to_string()).collect();
        let ty = arrangement(1, bytes.len() as u32);
        emit!(self, "tbl {}, {{ {} }}, {}", lanes(to, ty).written(), list.join(", "), lanes(selectors, ty));
        Some(())
    }

    fn insert(&mut self, to: Reg, Insertions { base, size, lanes }: &Insertions) {
        self.arrange(to, base);
        self.state.rule("write-lane");
        for (index, bytes) in lanes {
            if let Some((value, start)) = run(bytes) {
                self.write_lane(to, 8 * size, *index, value, start);
                continue;
            }
            let value = constants(bytes).iter().rfold(0, |high, byte| high << 8 | u64::from(byte.unwrap_or(0)));
            let value = match value {
                0 => format!("{}zr", super::names::general_letter(8 * size)),
                _ => whole(self.in_register(value, 8 * size)).to_string(),
            };
            emit!(self, "mov {}, {value}", element(to, 8 * size, *index).updated());
        }
    }
}
