//! Rules that move lanes: each recognises a pattern in where the lanes of a new vector come from.

use lanestep_bits::FloatFormat::Single;

use super::integer::sign_letter;
use super::selector::Selector;
use crate::arm_common::immediate::{self, Splat};
use crate::code::{Bank, Reg};
use crate::graph::{Id, Node, Op, Ty};
use crate::select::emit;

/// The mnemonic and constant that fill a vector with copies of 64 bits.
fn repeating_move(pattern: u64) -> Option<(String, String)> {
    if let Some(Splat { bits, is_inverted, value }) = immediate::splat(pattern) {
        return Some((format!("{}.i{bits}", if is_inverted { "vmvn" } else { "vmov" }), format!("{value:#x}")));
    }
    let float = immediate::float(Single, pattern >> 32).filter(|_| pattern == pattern.rotate_left(32))?;
    Some(("vmov.f32".to_owned(), float))
}

impl Selector<'_> {
    /// The defined lanes, with their places.
    fn defined(&self, lanes: &[Id]) -> Vec<(u32, Id)> {
        (0..).zip(lanes.iter().copied()).filter(|&(_, lane)| self.graph[lane].op != Op::Undef).collect()
    }

    /// The vector with lanes of `bits` and the start `s` in it, a multiple of `align`, such that each lane `i` is
    /// that vector's lane `s + place(i)`.
    fn follows(&self, lanes: &[Id], bits: u32, align: u32, place: &dyn Fn(u32) -> u32) -> Option<(Id, u32)> {
        let source = |&(index, lane): &(u32, Id)| {
            let (vector, at) =
                self.graph.lane_source(lane, bits.min(32)).filter(|&(vector, _)| self.graph[vector].ty.bits == bits)?;
            Some((vector, at.checked_sub(place(index))?))
        };
        let defined = self.defined(lanes);
        // A 64-bit lane has to be there whole.
        let whole =
            |&(_, lane): &(u32, Id)| self.graph[lane].ty != Ty::DOUBLE || bits < 64 || self.graph[lane].op != Op::Pair;
        let first = source(defined.first()?).filter(|(_, start)| start % align == 0 && defined.iter().all(whole))?;
        defined.iter().all(|lane| source(lane) == Some(first)).then_some(first)
    }

    /// The vector, and the unit of it, from which on these lanes already stand in order.
    pub(super) fn part_of_vector(&self, lanes: &[Id], ty: Ty) -> Option<(Id, u32)> {
        let (vector, start) = self.follows(lanes, ty.bits, ty.lanes, &|index| index)?;
        (start + ty.lanes <= self.graph[vector].ty.lanes).then_some((vector, start * ty.bits / 32))
    }

    /// The D register whose lanes a Q register's are, at twice the width.
    pub(super) fn narrower_source(&self, id: Id) -> Option<(Id, u32)> {
        let node = &self.graph[id];
        let fits = node.op == Op::Build && self.arm.neon() && node.ty.words() == 4 && node.ty.bits > 8;
        fits.then(|| self.part_of_vector(&node.args, Ty { bits: node.ty.bits / 2, ..node.ty }))?
    }

    /// The scalar that is in every lane.
    pub(super) fn repeated_scalar(&self, id: Id) -> Option<Id> {
        (self.graph[id].op == Op::Build).then(|| self.repeated(&self.graph[id].args))?
    }

    fn repeated(&self, lanes: &[Id]) -> Option<Id> {
        let defined = self.defined(lanes);
        defined.first().map(|first| first.1).filter(|&first| defined.iter().all(|lane| lane.1 == first))
    }

    /// A lane as an operand: NEON names it within a D register, and MVE within a Q register.
    fn lane_operand(&self, reg: Reg, bits: u32, index: u32) -> String {
        if !self.arm.neon() {
            return format!("{reg}[{index}]");
        }
        format!("{}[{}]", reg.part(index * bits / 64 * 2, 2), index % (64 / bits))
    }

    pub(super) fn read_lane(&mut self, to: Reg, vector: Id, index: u32, signed: bool) {
        let (reg, bits) = (self.vfp(vector), self.graph[vector].ty.bits);
        match bits {
            64 if to.width == 2 => emit!(self, "vmov ={}, ={}, {}", to.unit(0), to.unit(1), reg.part(2 * index, 2)),
            32.. => emit!(self, "vmov.32 ={to}, {}", self.lane_operand(reg, 32, index * bits / 32)),
            _ => emit!(self, "vmov.{}{bits} ={to}, {}", sign_letter(signed), self.lane_operand(reg, bits, index)),
        }
    }

    pub(super) fn lane(&mut self, to: Reg, node: &Node, index: u32) {
        self.state.rule("read-lane");
        if to.bank == Bank::Vector {
            let both = self.vfp(node.args[0]).unit(index / 2);
            return emit!(self, "vmovx.f16 ={to}, {both}");
        }
        self.read_lane(to, node.args[0], index, false);
        if node.ty == Ty::BOOL {
            emit!(self, "and ={to}, {to}, #1");
        }
    }

    /// Reverses the lanes of `bits` within each `group` bits.
    pub(super) fn reverse(&mut self, to: Reg, vector: Id, group: u32, bits: u32) {
        let from = self.vfp(vector);
        self.reverse_register(to, from, group, bits);
    }

    fn reverse_register(&mut self, to: Reg, from: Reg, group: u32, bits: u32) {
        self.state.rule("reverse-lanes");
        // MVE works a word at a time, so this one cannot be done in place.
        emit!(self, "vrev{group}.{bits} {}{to}, {from}", if group == 64 && !self.arm.neon() { '&' } else { '=' });
    }

    pub(super) fn build(&mut self, to: Reg, lanes: &[Id], ty: Ty) {
        self.state.rule("move");
        let defined = self.defined(lanes);
        if defined.is_empty() {
            self.state.undefined(to);
        } else if defined.iter().all(|&(_, lane)| self.graph.constant(lane).is_some()) {
            self.vector_constant(to, lanes, ty);
        } else if let Some((vector, at)) = self.part_of_vector(lanes, ty) {
            let from = self.vfp(vector).part(at, to.width);
            self.state.copy(to, from);
        } else if self.reversal(to, lanes, ty).or_else(|| self.duplicate(to, lanes, ty)).is_some() {
        } else if !self.arm.neon() {
            self.insert_lanes(to, lanes, ty);
        } else if self.resize_lanes(to, lanes, ty).or_else(|| self.extract(to, lanes, ty)).is_some() {
        } else if to.width == 4 {
            for (at, half) in [0, 2].into_iter().zip(lanes.chunks(lanes.len() / 2)) {
                self.build(to.part(at, 2), half, Ty { lanes: ty.lanes / 2, ..ty });
            }
        } else if self.look_up(to, lanes, ty).is_none() {
            self.insert_lanes(to, lanes, ty);
        }
    }

    /// The lanes that are constants; the others repeat the first of those.
    fn vector_constant(&mut self, to: Reg, lanes: &[Id], ty: Ty) {
        let filler = lanes.iter().find_map(|&lane| self.graph.constant(lane)).unwrap_or(0);
        let values = lanes.iter().map(|&lane| self.graph.constant(lane).unwrap_or(filler));
        let bytes: Vec<u8> =
            values.flat_map(|value| value.to_le_bytes().into_iter().take(ty.bits as usize / 8)).collect();
        self.bytes_constant(to, &bytes);
    }

    fn bytes_constant(&mut self, to: Reg, bytes: &[u8]) {
        self.state.rule("constant");
        let words: Vec<u32> = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
        let first = u64::from(words[0]) | u64::from(words[1]) << 32;
        if let Some((mnemonic, constant)) = repeating_move(first).filter(|_| words[..2] == words[words.len() - 2..]) {
            return emit!(self, "{mnemonic} ={to}, #{constant}");
        }
        for (at, pair) in (0..).step_by(2).zip(words.chunks(2)) {
            let (label, pool) = self.pool(pair);
            emit!(self, "vldr ={}, {label}{pool}", to.part(at, 2));
        }
    }

    fn reversal(&mut self, to: Reg, lanes: &[Id], ty: Ty) -> Option<()> {
        let matches =
            |group: u32| Some((group, self.follows(lanes, ty.bits, ty.lanes, &|index| index ^ (group / ty.bits - 1))?));
        let (group, (vector, start)) = [64, 32, 16].into_iter().filter(|&group| group > ty.bits).find_map(matches)?;
        let from = (self.graph[vector].ty.lanes >= ty.lanes).then(|| self.vfp(vector))?;
        self.reverse_register(to, from.part(start * ty.bits / 32, to.width), group, ty.bits);
        Some(())
    }

    fn duplicate(&mut self, to: Reg, lanes: &[Id], ty: Ty) -> Option<()> {
        let scalar =
            self.repeated(lanes).filter(|_| ty.bits < 64 && (self.defined(lanes).len() > 1 || ty.bits < 32))?;
        self.state.rule("duplicate");
        let from = match self.follows(lanes, ty.bits, 1, &|_| 0).filter(|_| self.arm.neon()) {
            Some((vector, index)) => {
                let reg = self.vfp(vector);
                self.lane_operand(reg, ty.bits, index)
            }
            None => self.core(scalar).to_string(),
        };
        emit!(self, "vdup.{} ={to}, {from}", ty.bits);
        Some(())
    }

    /// `vmovl` to a Q register, or `vmovn` to a D register.
    fn resize_lanes(&mut self, to: Reg, lanes: &[Id], ty: Ty) -> Option<()> {
        let (bits, width) = if to.width == 4 { (ty.bits / 2, 2) } else { (ty.bits * 2, 4) };
        let (vector, at) = self.part_of_vector(lanes, Ty { bits, ..ty })?;
        let from = self.vfp(vector).part(at, width);
        self.state.rule(if to.width == 4 { "widen-lanes" } else { "narrow-lanes" });
        emit!(self, "{}{bits} ={to}, {from}", if to.width == 4 { "vmovl.u" } else { "vmovn.i" });
        Some(())
    }

    /// `vext`: the end of one register, then the start of another.
    fn extract(&mut self, to: Reg, lanes: &[Id], ty: Ty) -> Option<()> {
        let sides = |skipped: u32| {
            let (front, back) = lanes.split_at((ty.lanes - skipped) as usize);
            let whole = |&(vector, _): &(Id, u32)| self.graph[vector].ty.lanes >= ty.lanes;
            let first = self.follows(front, ty.bits, ty.lanes, &|index| index + skipped).filter(whole)?;
            let second = if self.defined(back).is_empty() {
                first
            } else {
                self.follows(back, ty.bits, ty.lanes, &|index| index).filter(whole)?
            };
            Some((skipped, [first, second]))
        };
        let (skipped, sources) = (1..ty.lanes).find_map(sides)?;
        let [first, second] = sources.map(|(vector, start)| self.vfp(vector).part(start * ty.bits / 32, to.width));
        self.state.rule("extract-lanes");
        emit!(self, "vext.{} ={to}, {first}, {second}, #{skipped}", ty.bits);
        Some(())
    }

    /// Any bytes of up to two vectors, into a D register.
    fn look_up(&mut self, to: Reg, lanes: &[Id], ty: Ty) -> Option<()> {
        let (mut tables, size) = (Vec::<(Id, [u8; 8])>::new(), ty.bits / 8);
        for (index, lane) in self.defined(lanes) {
            let (vector, at) = self.graph.lane_source(lane, ty.bits).filter(|_| size < 4)?;
            if tables.iter().all(|table| table.0 != vector) {
                tables.push((vector, [0xff; 8]));
            }
            let (indices, stride) =
                (&mut tables.iter_mut().find(|table| table.0 == vector)?.1, self.graph[vector].ty.bits / 8);
            (0..size)
                .for_each(|byte| indices[(index * size + byte) as usize] = (at * stride + byte.min(stride - 1)) as u8);
        }
        let few_tables = tables.len() <= 2 || tables.len() * 2 <= lanes.len();
        for (number, (vector, indices)) in few_tables.then_some(tables)?.into_iter().enumerate() {
            let (table, selectors) = (self.vfp(vector), self.state.temporary(Bank::Vector, 2));
            let list: Vec<String> = (0..table.width).step_by(2).map(|at| table.part(at, 2).to_string()).collect();
            self.bytes_constant(selectors, &indices);
            self.state.rule("table-look-up");
            emit!(
                self,
                "{}{to}, {{{}}}, {selectors}",
                if number == 0 { "vtbl.8 =" } else { "vtbx.8 +" },
                list.join(", ")
            );
        }
        Some(())
    }

    /// Starts from whatever has the most lanes right already, and sets the others one by one.
    fn insert_lanes(&mut self, to: Reg, lanes: &[Id], ty: Ty) {
        let mut rest = self.defined(lanes);
        if ty.bits < 32
            || self.arm.neon() && ty.bits == 32 && rest.iter().any(|&(_, lane)| self.home(lane) == Bank::General)
        {
            if let (&[low, high], [_, _]) = (lanes, &rest[..]) {
                self.state.rule("write-lane");
                let (low, high) = (self.core(low), self.core(high));
                return emit!(self, "vmov ={to}, {low}, {high}");
            }
            let base = |&(index, lane): &(u32, Id)| match self.graph.constant(lane) {
                Some(_) => Some(None),
                None => {
                    let (vector, start) = self.follows(&[lane], ty.bits, ty.lanes, &|_| index)?;
                    (self.graph[vector].ty.lanes >= ty.lanes).then_some(Some((vector, start)))
                }
            };
            let bases: Vec<_> = rest.iter().map(base).collect();
            let best = bases
                .iter()
                .flatten()
                .copied()
                .max_by_key(|&one| bases.iter().filter(|&&other| other == Some(one)).count());
            match best {
                Some(Some((vector, start))) => {
                    let from = self.vfp(vector).part(start * ty.bits / 32, to.width);
                    self.state.copy(to, from);
                }
                Some(None) => self.vector_constant(to, lanes, ty),
                None => self.state.undefined(to),
            }
            self.state.rule("write-lane");
            rest = rest
                .into_iter()
                .zip(bases)
                .filter(|&(_, base)| base.is_none() || base != best)
                .map(|(lane, _)| lane)
                .collect();
            for (index, lane) in rest {
                let value = self.core(lane);
                emit!(self, "vmov.{} +{}, {value}", ty.bits, self.lane_operand(to, ty.bits, index));
            }
            return;
        }
        // Lanes of a word or two are registers in their own right.
        self.state.rule("write-lane");
        let width = ty.bits / 32;
        (0..).step_by(width as usize).zip(lanes).for_each(|(at, &lane)| self.assign(to.part(at, width), lane));
    }
}
