//! Rules for loads, stores and atomics, by address space.

use lanestep_amdgpu::gpu::{GFX942, GFX950};
use lanestep_amdgpu::memory_model::AccessKind;
use lanestep_ir::AtomicOp;

use super::selector::Selector;
use super::{Amdgpu, FLAT, LOCAL, PRIVATE};
use crate::code::Bank::{General, Vector};
use crate::code::Reg;
use crate::graph::{Access, Id, Op};
use crate::select::emit;

/// An atomic's name before gfx11 outside LDS, its name otherwise, and the letter of its type.
pub(super) fn atomic_names(op: AtomicOp) -> Option<(&'static str, &'static str, char)> {
    Some(match op {
        AtomicOp::Xchg => ("swap", "swap", 'b'),
        AtomicOp::Add | AtomicOp::Sub => (op.name(), op.name(), 'u'),
        AtomicOp::And | AtomicOp::Or | AtomicOp::Xor => (op.name(), op.name(), 'b'),
        AtomicOp::Max => ("smax", "max", 'i'),
        AtomicOp::Min => ("smin", "min", 'i'),
        AtomicOp::UMax => ("umax", "max", 'u'),
        AtomicOp::UMin => ("umin", "min", 'u'),
        AtomicOp::UIncWrap => ("inc", "inc", 'u'),
        AtomicOp::UDecWrap => ("dec", "dec", 'u'),
        _ => return None,
    })
}

/// An address, as the instructions of one family spell it.
pub(super) struct Address {
    family: &'static str,
    /// The VGPR operand, or `off`.
    lanes: String,
    /// What follows the data.
    rest: String,
}

fn offset_text(offset: i64) -> String {
    if offset == 0 { String::new() } else { format!(" offset:{offset}") }
}

impl Amdgpu<'_> {
    pub(super) fn scalar_load(&self, bytes: u32) -> String {
        format!("s_load_{}", self.size_name(bytes, true))
    }

    fn size_name(&self, bytes: u32, loads: bool) -> String {
        match bytes {
            _ if self.generation >= 11 => format!("{}{}", if loads && bytes < 4 { 'u' } else { 'b' }, 8 * bytes),
            1 | 2 => format!("{}{}", if loads { "u" } else { "" }, if bytes == 1 { "byte" } else { "short" }),
            4 => "dword".into(),
            _ => format!("dwordx{}", bytes / 4),
        }
    }

    /// The largest offset of a stack access.
    pub(super) fn stack_reach(&self) -> u32 {
        if self.gpu.flat_scratch && self.generation == 10 { 2047 } else { 4095 }
    }

    /// A place in the frame. Without a `base` it is counted from the start of scratch.
    pub(super) fn stack_address(&self, base: Option<Reg>, offset: u32) -> Address {
        let (family, descriptor) = if self.gpu.flat_scratch { ("scratch", "") } else { ("buffer", ", s[0:3]") };
        let base = base.map_or_else(|| "0".to_owned(), |base| base.to_string());
        Address { family, lanes: "off".into(), rest: format!("{descriptor}, {base}{}", offset_text(offset.into())) }
    }

    pub(super) fn transfer(&self, loads: bool, data: Reg, bytes: u32, address: &Address) -> String {
        let Address { family, lanes, rest } = address;
        let name = match (*family, self.generation) {
            ("ds", ..11) => format!(
                "{}_{}{}",
                if loads { "read" } else { "write" },
                if loads && bytes < 4 { 'u' } else { 'b' },
                8 * bytes
            ),
            _ => format!("{}_{}", if loads { "load" } else { "store" }, self.size_name(bytes, loads)),
        };
        match (loads, *family) {
            (true, _) => format!("{family}_{name} ={data}, {lanes}{rest}"),
            (_, "buffer") => format!("{family}_{name} {data}, {lanes}{rest}"),
            _ => format!("{family}_{name} {lanes}, {data}{rest}"),
        }
    }
}

impl Selector<'_> {
    /// An address as a base and an offset from `least` to `most`.
    fn split_address(&self, id: Id, least: i64, most: i64) -> (Id, i64) {
        Some(self.graph.base_and_offset(id)).filter(|(_, offset)| (least..=most).contains(offset)).unwrap_or((id, 0))
    }

    fn address(&mut self, id: Id, space: u32) -> Address {
        let generation = self.target.generation;
        let (family, most, rest) = match space {
            PRIVATE => return self.private_address(id),
            LOCAL => ("ds", if generation > 6 { 0xffff } else { 0 }, ""),
            _ if generation == 6 => return self.buffer_address(id),
            FLAT => ("flat", 0, ""),
            _ if generation < 9 => ("flat", 0, ""),
            _ => ("global", if generation == 10 { 2047 } else { 4095 }, ", off"),
        };
        if space == LOCAL && generation < 9 {
            emit!(self, "s_mov_b32 m0, -1");
        }
        let (base, offset) = self.split_address(id, if family == "global" { -most } else { 0 }, most);
        let (lanes, rest) = match self.uniform_base(base).filter(|_| family == "global") {
            Some((base, lanes)) => (lanes, format!(", {base}")),
            None => (self.get(base, Vector), rest.to_owned()),
        };
        Address { family, lanes: lanes.to_string(), rest: rest + &offset_text(offset) }
    }

    /// A global address as SGPRs plus an unsigned word in a VGPR.
    fn uniform_base(&mut self, id: Id) -> Option<(Reg, Reg)> {
        if self.graph[id].ty.bits != 64 || self.target.generation < 9 {
            return None;
        } else if self.home(id) == General {
            let zero = self.state.temporary(Vector, 1);
            self.move_to(zero, 0.into());
            return Some((self.get(id, General), zero));
        }
        let [base, index] = self
            .graph
            .matching(id, Op::Add)
            .filter(|&[base, index]| self.home(base) == General && self.graph[index].zeros >= 32)?;
        let low = match self.graph.matching(index, Op::Pair) {
            Some([low, _]) => self.get(low, Vector),
            None => self.get(index, Vector).unit(0),
        };
        Some((self.get(base, General), low))
    }

    /// gfx6 reaches global memory through a descriptor that covers all of it.
    fn buffer_address(&mut self, id: Id) -> Address {
        let ((base, offset), descriptor) = (self.split_address(id, 0, 4095), self.state.temporary(General, 4));
        let (lanes, mode) = if self.home(base) == General {
            self.assign(descriptor.part(0, 2), base);
            ("off".to_owned(), "")
        } else {
            emit!(self, "s_mov_b64 ={}, 0", descriptor.part(0, 2));
            (self.get(base, Vector).to_string(), " addr64")
        };
        self.move_to(descriptor.unit(2), if mode.is_empty() { u32::MAX } else { 0 }.into());
        self.move_to(descriptor.unit(3), 0xf000.into());
        Address { family: "buffer", lanes, rest: format!(", {descriptor}, 0{mode}{}", offset_text(offset)) }
    }

    fn private_address(&mut self, id: Id) -> Address {
        let (base, offset) = self.split_address(id, 0, 4095);
        if let Op::Frame(area) = self.graph[base].op {
            let (base, start) = self.frame.place(area);
            if start + offset as u32 <= self.target.stack_reach() {
                return self.target.stack_address(base, start + offset as u32);
            }
        }
        let (family, rest) =
            if self.target.gpu.flat_scratch { ("scratch", ", off") } else { ("buffer", ", s[0:3], 0 offen") };
        Address { family, lanes: self.get(id, Vector).to_string(), rest: rest.into() }
    }

    pub(super) fn load(&mut self, to: Reg, access: Access, address: Id) {
        if to.bank == Vector {
            self.state.rule("vector-load");
            let address = self.address(address, access.space);
            let policy = self.target.policy(AccessKind::Load, access);
            emit!(self, "{}{policy}", self.target.transfer(true, to, access.bytes, &address));
            return self.complete_if_volatile(access);
        }
        self.state.rule("scalar-load");
        // Before gfx8 the offset counts words.
        let (unit, most) = if self.target.generation < 8 { (4, 1020) } else { (1, 0xf_ffff) };
        let (base, offset) =
            Some(self.split_address(address, 0, most)).filter(|(_, offset)| offset % 4 == 0).unwrap_or((address, 0));
        let base = self.get(base, General);
        emit!(self, "{} ={to}, {base}, {:#x}", self.target.scalar_load(access.bytes), offset / unit);
    }

    pub(super) fn store(&mut self, access: Access, args: &[Id]) {
        self.state.rule("store");
        let (data, address) = (self.get(args[1], Vector), self.address(args[0], access.space));
        let policy = self.target.policy(AccessKind::Store, access);
        emit!(self, "{}{policy}", self.target.transfer(false, data, access.bytes, &address));
        self.complete_if_volatile(access);
    }

    /// Without an `op`, a compare and exchange.
    pub(super) fn atomic(&mut self, to: Reg, op: Option<AtomicOp>, access: Access, args: &[Id]) {
        self.state.rule("atomic");
        let (target, bits, modern) = (self.target, 8 * access.bytes, self.target.generation >= 11);
        let (old_name, name, kind) = op.and_then(atomic_names).unwrap_or(("cmpswap", "cmpswap", 'b'));
        let Address { family, lanes, rest } = self.address(args[0], access.space);
        // The new value comes before the expected one, except in LDS before gfx11.
        let mut values: Vec<Id> = args[1..].iter().rev().copied().collect();
        if family == "ds" {
            let name = match name {
                "swap" => target.spelling(&[(6, "wrxchg"), (11, "storexchg")]),
                "cmpswap" => target.spelling(&[(6, "cmpst"), (11, "cmpstore")]),
                _ => name,
            };
            values.rotate_left(usize::from(!modern && op.is_none()));
            let data: String = values.iter().map(|&value| format!(", {}", self.get(value, Vector))).collect();
            return emit!(self, "ds_{name}_rtn_{kind}{bits} ={to}, {lanes}{data}{rest}");
        }
        let data = self.state.temporary(Vector, to.width * values.len() as u32);
        (0..).zip(values).for_each(|(at, value)| self.assign(data.part(at * to.width, to.width), value));
        let name = if modern {
            format!("{name}_{kind}{bits}")
        } else {
            format!("{old_name}{}", if bits == 64 { "_x2" } else { "" })
        };
        let returns = if target.gpu.is(GFX942.to(GFX950)) {
            "sc0"
        } else {
            target.spelling(&[(6, "glc"), (12, "th:TH_ATOMIC_RETURN")])
        };
        let policy = target.policy(AccessKind::Update, access);
        if family == "buffer" {
            emit!(self, "buffer_atomic_{name} +{data}, {lanes}{rest} {returns}{policy}");
            return self.state.copy(to, data.part(0, to.width));
        }
        emit!(self, "{family}_atomic_{name} ={to}, {lanes}, {data}{rest} {returns}{policy}");
    }
}
