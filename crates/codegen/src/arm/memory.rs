//! Rules for loads, stores and exclusive accesses.

use lanestep_arm::Features;

use super::selector::Selector;
use crate::arm_common::Condition;
use crate::code::{Bank, Reg};
use crate::graph::{Access, Id, Node, Op, Ty};
use crate::select::{Source, emit};

/// The offsets that an instruction takes: from the first to the second, in steps of the third.
type Reach = (i64, i64, i64);

fn size_suffix(bytes: u32) -> &'static str {
    ["b", "h", "", "d"][bytes.ilog2() as usize]
}

impl Selector<'_> {
    pub(super) fn moves_half(&self, access: Access) -> bool {
        access.bytes == 2 && access.align >= 2 && self.arm.is(Features::FP16_REGISTERS)
    }

    fn address(&mut self, id: Id, (least, most, step): Reach) -> String {
        let (base, offset) = self.graph.base_and_offset(id);
        let reaches = |offset: i64| (least..=most).contains(&offset) && offset % step == 0;
        let (base, offset) = match self.graph[base].op {
            Op::Frame(area) if reaches(self.frame.place(area).1 + offset) => {
                (self.frame.place(area).0, self.frame.place(area).1 + offset)
            }
            _ if reaches(offset) => (self.core(base), offset),
            _ => (self.core(id), 0),
        };
        if offset == 0 { format!("[{base}]") } else { format!("[{base}, #{offset}]") }
    }

    fn core_address(&mut self, id: Id, bytes: u32) -> String {
        let sum =
            self.graph.matching(id, Op::Add).filter(|&[_, index]| self.graph.constant(index).is_none() && bytes < 8);
        if let Some([base, index]) = sum {
            let scaled = self
                .graph
                .with_constant(index, Op::Shl)
                .filter(|&(_, count)| count < 4 && (bytes != 2 || self.arm.thumb()));
            let (index, shift) =
                scaled.map_or((index, String::new()), |(index, count)| (index, format!(", lsl #{count}")));
            return format!("[{}, {}{shift}]", self.core(base), self.core(index));
        }
        let reach = match (bytes, self.arm.thumb()) {
            (8, true) => (-1020, 1020, 4),
            (_, true) => (-255, 4095, 1),
            (2 | 8, false) => (-255, 255, 1),
            _ => (-4095, 4095, 1),
        };
        self.address(id, reach)
    }

    pub(super) fn load(&mut self, to: Reg, access: Access, node: &Node) {
        self.state.rule("load");
        self.transfer(true, to, access, node.ty, node.args[0], node.args.get(1).copied());
    }

    pub(super) fn store(&mut self, access: Access, args: &[Id]) {
        self.state.rule("store");
        let ty = self.graph[args[1]].ty;
        let fits_vfp = access.align >= 4 && access.bytes >= 4 || self.moves_half(access);
        let in_vfp = ty.is_vector()
            || fits_vfp && self.home(args[1]) == Bank::Vector
            || ty == Ty::DOUBLE && !self.arm.is(Features::V7);
        let value = self.get(args[1], if in_vfp { Bank::Vector } else { Bank::General });
        self.transfer(false, value, access, ty, args[0], args.get(2).copied());
    }

    fn transfer(&mut self, loads: bool, reg: Reg, access: Access, ty: Ty, address: Id, mask: Option<Id>) {
        let (name, mark) = if loads { ("ld", "=") } else { ("st", "") };
        if reg.bank == Bank::General {
            let address = self.core_address(address, access.bytes);
            emit!(self, "{name}r{} {mark}{reg}, {address}", size_suffix(access.bytes));
        } else if access.bytes == 2 && !ty.is_vector() {
            let address = self.address(address, (-510, 510, 2));
            emit!(self, "v{name}r.16 {mark}{reg}, {address}");
        } else if reg.width <= 2 && access.align >= 4 {
            let address = self.address(address, (-1020, 1020, 4));
            emit!(self, "v{name}r {mark}{reg}, {address}");
        } else if self.arm.neon() {
            let list: Vec<String> = (0..reg.width).step_by(2).map(|at| format!("{mark}{}", reg.part(at, 2))).collect();
            let address = self.core(address);
            emit!(self, "v{name}1.{} {{{}}}, [{address}]", 8 * access.align.min(8), list.join(", "));
        } else {
            self.mve_transfer(loads, reg, access, ty, address, mask);
        }
    }

    fn mve_transfer(&mut self, loads: bool, reg: Reg, access: Access, ty: Ty, address: Id, mask: Option<Id>) {
        let scattered = self.graph[address].ty.is_vector();
        // A whole register is the same bytes whatever size its lanes are said to be.
        let whole = access.bytes == 16 && mask.is_none();
        let bytes = if whole { access.align.min(4) } else { access.bytes / ty.lanes };
        let (size, bits) = (["b", "h", "w"][bytes.ilog2() as usize], if whole { 8 * bytes } else { ty.bits });
        let place = if scattered {
            let (addresses, zero) = (self.vfp(address), self.in_register(Source::Constant(0)));
            format!("[{zero}, {addresses}]")
        } else if access.bytes < 16 {
            // Widening and narrowing forms take only r0 to r7.
            let low = Reg::physical(Bank::General, 3, 1);
            self.assign(low, address);
            format!("[{low}]")
        } else {
            self.address(address, (-127 * i64::from(bytes), 127 * i64::from(bytes), bytes.into()))
        };
        let (block, then) = match mask.filter(|&mask| self.graph.constant(mask).is_none_or(|lanes| lanes == 0)) {
            Some(mask) => {
                self.predicate(mask);
                ("vpst\n", "t")
            }
            None => ("", ""),
        };
        if loads {
            emit!(self, "{block}vldr{size}{then}.u{bits} {}{reg}, {place}", if scattered { '&' } else { '=' });
        } else {
            emit!(self, "{block}vstr{size}{then}.{bits} {reg}, {place}");
        }
    }

    pub(super) fn compare_exchange(&mut self, to: Reg, access: Access, args: &[Id]) {
        self.state.rule("exclusive-loop");
        let [address, expected, replacement] = [0, 1, 2].map(|at| self.core(args[at]));
        let (failed, retry, done) = (self.scratch(), self.state.new_label("tmp"), self.state.new_label("tmp"));
        let (size, differs) = (size_suffix(access.bytes), Condition::of(lanestep_ir::IntPredicate::Ne));
        let compare = |index| format!("cmp {}, {}\nb{differs} {done}\n", to.unit(index), expected.unit(index));
        let checks: String = (0..to.width).map(compare).collect();
        let store = format!("strex{size} &{failed}, {replacement}, [{address}]\ncmp {failed}, #0\nb{differs} {retry}");
        emit!(self, "{retry}:\nldrex{size} &{to}, [{address}]\n{checks}{store}\n{done}:");
    }
}
