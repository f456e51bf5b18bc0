//! Rules for atomic updates: one LSE instruction, or a loop of exclusive accesses.

use lanestep_aarch64::Features;
use lanestep_ir::AtomicOp::{self, Add, And, Max, Min, Nand, Or, Sub, UMax, UMin, Xchg, Xor};

use super::Aarch64;
use super::memory::size_suffix;
use super::names::{Name, physical, scalar, whole};
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{Access, Id, Op};
use crate::select::emit;

/// The LSE instruction, and what is first done to its operand.
fn single_instruction(op: AtomicOp) -> Option<(&'static str, Option<&'static str>)> {
    Some(match op {
        Xchg => ("swp", None),
        Add => ("ldadd", None),
        Sub => ("ldadd", Some("neg")),
        And => ("ldclr", Some("mvn")),
        Or => ("ldset", None),
        Xor => ("ldeor", None),
        Max => ("ldsmax", None),
        Min => ("ldsmin", None),
        UMax => ("ldumax", None),
        UMin => ("ldumin", None),
        _ => return None,
    })
}

/// The letters for an access that acquires, and for one that releases.
fn order_letters(access: Access) -> (&'static str, &'static str) {
    (if access.acquires { "a" } else { "" }, if access.releases { "l" } else { "" })
}

impl Aarch64<'_> {
    pub(super) fn has_atomic(op: AtomicOp) -> bool {
        op == Nand || single_instruction(op).is_some()
    }
}

impl Selector<'_> {
    fn scratch(&mut self, bits: u32) -> Name {
        scalar(self.state.temporary(Bank::General, bits.div_ceil(32)), bits)
    }

    pub(super) fn atomic(&mut self, to: Reg, op: AtomicOp, access: Access, args: &[Id]) {
        let (bits, size, (acquire, release)) = (8 * access.bytes, size_suffix(access.bytes), order_letters(access));
        let (old, address, mut value) = (whole(to), self.r(args[0]), self.r(args[1]));
        let new = self.scratch(bits);
        if let Some((mnemonic, first)) = single_instruction(op).filter(|_| self.machine.is(Features::LSE)) {
            self.state.rule("atomic");
            if let Some(first) = first {
                emit!(self, "{first} {}, {value}", new.written());
                value = new;
            }
            return emit!(self, "{mnemonic}{acquire}{release}{size} {value}, {}, [{address}]", old.written());
        }
        self.state.rule("exclusive-loop");
        let simple = |mnemonic: &str| format!("{mnemonic} {}, {old}, {value}\n", new.early());
        let extreme = |sign: char, keeps: &str| {
            let comparison = match bits {
                32.. => format!("cmp {old}, {value}"),
                _ => format!("{sign}xt{size} {}, {old}\ncmp {new}, {value}, {sign}xt{size}", new.early()),
            };
            format!("{comparison}\ncsel {}, {old}, {value}, {keeps}\n", new.early())
        };
        let update = match op {
            Add => simple("add"),
            Sub => simple("sub"),
            And => simple("and"),
            Or => simple("orr"),
            Xor => simple("eor"),
            Nand => format!("{}mvn {new}, {new}\n", simple("and")),
            Max => extreme('s', "gt"),
            Min => extreme('s', "le"),
            UMax => extreme('u', "hi"),
            UMin => extreme('u', "ls"),
            _ => String::new(),
        };
        let (stored, failed) = (if op == Xchg { value } else { new }, self.scratch(32));
        let retry = self.state.new_label("tmp");
        let store = format!("st{release}xr{size} {}, {stored}, [{address}]\ncbnz {failed}, {retry}", failed.early());
        emit!(self, "{retry}:\nld{acquire}xr{size} {}, [{address}]\n{update}{store}", old.early());
    }

    pub(super) fn compare_exchange(&mut self, to: Reg, access: Access, id: Id) {
        if access.bytes == 16 {
            return self.compare_exchange_pair(to, access, id);
        }
        let (size, (acquire, release), old) = (size_suffix(access.bytes), order_letters(access), whole(to));
        let args = &self.graph[id].args;
        let (address, replacement) = (self.r(args[0]), self.r(args[2]));
        if self.machine.is(Features::LSE) {
            self.state.rule("atomic");
            self.assign(to, args[1]);
            return emit!(self, "cas{acquire}{release}{size} {}, {replacement}, [{address}]", old.updated());
        }
        self.state.rule("exclusive-loop");
        let (expected, failed) = (self.r(args[1]), self.scratch(32));
        let [retry, done] = [(); 2].map(|()| self.state.new_label("tmp"));
        let load = format!("ld{acquire}xr{size} {}, [{address}]\ncmp {old}, {expected}\nb.ne {done}", old.early());
        let store = format!("st{release}xr{size} {}, {replacement}, [{address}]", failed.early());
        emit!(self, "{retry}:\n{load}\n{store}\ncbnz {failed}, {retry}\n{done}:");
    }

    /// A pair is read indivisibly only if a store to it succeeds, so one that differs is stored back.
    fn compare_exchange_pair(&mut self, low: Reg, access: Access, id: Id) {
        let (args, (acquire, release)) = (&self.graph[id].args, order_letters(access));
        // Which half is at the lower address, and so named first.
        let order = if self.machine.abi.big_endian { [1, 0] } else { [0, 1] };
        let address = self.r(args[0]);
        let old = if self.machine.is(Features::LSE) {
            self.state.rule("atomic");
            // Each pair starts at an even register.
            let [a, b, c, d] = [10, 11, 12, 13].map(|number| physical(Bank::General, number, 2));
            for (at, pair) in [(1, [a, b]), (3, [c, d])] {
                pair.into_iter().zip(order).for_each(|(reg, half)| self.assign(reg, args[at + half]));
            }
            let (first, second, new) = (whole(a).updated(), whole(b).updated(), format!("{}, {}", whole(c), whole(d)));
            emit!(self, "casp{acquire}{release} {first}, {second}, {new}, [{address}]");
            [a, b]
        } else {
            self.state.rule("exclusive-loop");
            let old = [(); 2].map(|()| self.state.temporary(Bank::General, 2));
            let [[want_a, want_b], [new_a, new_b]] = [1, 3].map(|at| order.map(|half| self.r(args[at + half])));
            let ([a, b], [c, d, failed]) = (old.map(whole), [64, 64, 32].map(|bits| self.scratch(bits)));
            let retry = self.state.new_label("tmp");
            let lines = [
                format!("{retry}:\nld{acquire}xp {}, {}, [{address}]", a.early(), b.early()),
                format!("cmp {a}, {want_a}\nccmp {b}, {want_b}, #0, eq"),
                format!("csel {}, {new_a}, {a}, eq\ncsel {}, {new_b}, {b}, eq", c.early(), d.early()),
                format!("st{release}xp {}, {c}, {d}, [{address}]\ncbnz {failed}, {retry}", failed.early()),
            ];
            self.state.push(&lines.join("\n"));
            old
        };
        self.state.copy(low, old[order[0]]);
        // The builder makes the node for the high half next.
        let high = Id(id.0 + 1);
        debug_assert!(self.graph.matching(high, Op::Output) == Some([id]));
        self.state.deliver(high, old[order[1]]);
    }
}
