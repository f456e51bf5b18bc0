//! Rules that extend lanes, alone or as part of a sum, a product or a shift.

use super::names::{Name, full, lanes, sign_letter};
use super::provenance::{Byte, run};
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{Graph, Id, Op, Ty};
use crate::select::emit;

/// Whether the factors are known to fit half their width as signed numbers, or else as unsigned ones.
pub(super) fn sign_of_halves(graph: &Graph, factors: &[Id]) -> Option<bool> {
    let all = |fits: fn(&crate::graph::Node) -> bool| factors.iter().all(|&factor| fits(&graph[factor]));
    if all(|node| node.zeros >= node.ty.bits / 2) {
        return Some(false);
    }
    all(|node| node.signs > node.ty.bits / 2).then_some(true)
}

/// Narrow lanes, side by side, that a node extends.
struct Narrow {
    bytes: Vec<Byte>,
    bits: u32,
    signed: bool,
}

impl Narrow {
    fn is_splat(&self) -> bool {
        let size = self.bits as usize / 8;
        self.bytes.chunks(size).all(|lane| *lane == self.bytes[..size])
    }
}

/// Half of a register.
#[derive(Clone, Copy)]
struct Half {
    reg: Reg,
    is_high: bool,
}

impl Half {
    /// What ends the mnemonic of an instruction that reads it.
    fn suffix(self) -> &'static str {
        if self.is_high { "2" } else { "" }
    }

    fn name(self, bits: u32) -> Name {
        lanes(self.reg, if self.is_high { full(bits) } else { Ty { bits, lanes: 64 / bits } })
    }
}

impl Selector<'_> {
    /// The low `bits` of each lane.
    fn low_bytes(&self, id: Id, bits: u32) -> Vec<Byte> {
        let lane = self.graph[id].ty.bits as usize / 8;
        self.provenance(id).chunks(lane).flat_map(|lane| lane[..bits as usize / 8].to_vec()).collect()
    }

    /// `None` unless `id` extends lanes that have to be moved apart anyway.
    fn narrow(&self, id: Id) -> Option<Narrow> {
        let (value, bits, signed) = self.extension(id).filter(|it| matches!(it.1, 8 | 16 | 32))?;
        let is_moved =
            self.graph[value].op == Op::Build && self.graph[id].ty.lanes > 1 && self.host_of(value).is_none();
        let bytes = self.low_bytes(value, bits);
        let is_spread = self.graph[value].args.iter().any(|&lane| self.lane_of(lane).is_some_and(|it| it.1 > bits));
        (is_moved && !is_spread).then_some(Narrow { bytes, bits, signed })
    }

    /// The same where the result fills a register, and so may come from a long instruction.
    fn long_operand(&self, id: Id) -> Option<Narrow> {
        self.narrow(id).filter(|_| self.graph[id].ty.words() == 4)
    }

    /// Extends lanes until they have `bits` and fill half a register.
    fn half(&mut self, narrow: &Narrow, bits: u32) -> Half {
        let span = 8 * narrow.bits / bits;
        let in_place = run(&narrow.bytes).filter(|&(_, start)| start % span == 0 && start + span <= 16);
        let (mut reg, mut start) = match in_place {
            Some((source, start)) => (self.get(source, Bank::Vector), start),
            None => (self.arranged(&narrow.bytes), 0),
        };
        self.state.rule("widen-lanes");
        let mut size = narrow.bits;
        while size < bits {
            let (from, wider) = (Half { reg, is_high: start >= 8 }, self.state.temporary(Bank::Vector, 4));
            let (sign, out) = (sign_letter(narrow.signed), lanes(wider, full(2 * size)).written());
            emit!(self, "{sign}shll{} {out}, {}, #0", from.suffix(), from.name(size));
            (reg, start, size) = (wider, start % 8 * 2, 2 * size);
        }
        Half { reg, is_high: start >= 8 }
    }

    /// Two operands in the same half of their registers.
    fn alike(&mut self, halves: [Half; 2]) -> [Half; 2] {
        if halves[0].is_high == halves[1].is_high {
            return halves;
        }
        halves.map(|half| {
            if !half.is_high {
                return half;
            }
            let reg = self.state.temporary(Bank::Vector, 2);
            emit!(self, "mov {}, {}", super::names::whole(reg).written(), super::names::element(half.reg, 64, 1));
            Half { reg, is_high: false }
        })
    }

    pub(super) fn widening(&mut self, to: Reg, id: Id) -> Option<()> {
        let node = &self.graph[id];
        let (a, b, ty) = (node.args[0], node.args[node.args.len() - 1], node.ty);
        match node.op {
            Op::And | Op::SignExtend(_) => self.shift_long(to, ty, &self.narrow(id)?, 0),
            Op::Shl => {
                let count = self.graph.constant(b).filter(|&count| count < u64::from(ty.bits / 2))?;
                self.shift_long(to, ty, &self.long_operand(a)?, count);
            }
            Op::Mul => self.long_product("mul", lanes(to, ty).written(), a, b)?,
            Op::Add if self.long_operand(b).is_none() => self.long_sum("add", to, b, a)?,
            Op::Add => self.long_sum("add", to, a, b)?,
            Op::Sub => self.long_sum("sub", to, a, b)?,
            _ => return None,
        }
        Some(())
    }

    fn shift_long(&mut self, to: Reg, ty: Ty, narrow: &Narrow, count: u64) {
        let (from, sign) = (self.half(narrow, ty.bits / 2), sign_letter(narrow.signed));
        let out = lanes(to, full(ty.bits)).written();
        emit!(self, "{sign}shll{} {out}, {}, #{count}", from.suffix(), from.name(ty.bits / 2));
    }

    /// `saddl` and its kin if both operands are extended, and `saddw` if only the second is.
    fn long_sum(&mut self, stem: &str, to: Reg, a: Id, b: Id) -> Option<()> {
        let (ty, second) = (self.graph[a].ty, self.long_operand(b).filter(|_| self.is_used_once(b))?);
        let (bits, sign, out) = (ty.bits / 2, sign_letter(second.signed), lanes(to, ty).written());
        let first = self.long_operand(a).filter(|first| first.signed == second.signed);
        let second = self.half(&second, bits);
        let (form, first, second) = match first {
            Some(first) => {
                let first = self.half(&first, bits);
                let [first, second] = self.alike([first, second]);
                ('l', first.name(bits), second)
            }
            None => ('w', self.v(a), second),
        };
        self.state.rule("widening");
        emit!(self, "{sign}{stem}{form}{} {out}, {first}, {}", second.suffix(), second.name(bits));
        Some(())
    }

    /// A product of factors that fit half their lanes. Lanes of 64 bits have no other.
    pub(super) fn long_product(&mut self, stem: &str, out: Name, a: Id, b: Id) -> Option<()> {
        let (ty, signed) = (self.graph[a].ty, sign_of_halves(self.graph, &[a, b])?);
        let bits = ty.bits / 2;
        let is_ready = |id: Id| self.long_operand(id).is_some();
        let pays = is_ready(a) && (is_ready(b) || self.graph.constant_words(b).is_some());
        (pays || ty.bits == 64).then_some(())?;
        let mut factors = [a, b].map(|factor| {
            self.long_operand(factor).unwrap_or_else(|| {
                let value = self.extension(factor).filter(|it| it.1 == bits).map_or(factor, |it| it.0);
                Narrow { bytes: self.low_bytes(value, bits), bits, signed }
            })
        });
        if factors[0].is_splat() {
            factors.reverse();
        }
        let first = self.half(&factors[0], bits);
        let lane = (factors[1].bits == bits).then(|| self.repeated_element(&factors[1].bytes, bits)).flatten();
        let (first, second) = match lane {
            Some(lane) => (first, lane),
            None if first.is_high && factors[1].bits == bits && factors[1].is_splat() => {
                (first, lanes(self.arranged(&factors[1].bytes.repeat(2)), full(bits)).to_string())
            }
            None => {
                let second = self.half(&factors[1], bits);
                let [first, second] = self.alike([first, second]);
                (first, second.name(bits).to_string())
            }
        };
        self.state.rule(if stem == "mul" { "widening" } else { "multiply-accumulate" });
        emit!(self, "{}{stem}l{} {out}, {}, {second}", sign_letter(signed), first.suffix(), first.name(bits));
        Some(())
    }
}
