//! Rules for loads and stores, and their addressing modes.

use super::frame::base_register;
use super::names::{element, lanes, listed_element, scalar, whole};
use super::provenance::Byte;
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{Access, Area, Id, Op, Ty};
use crate::select::emit;

pub(super) fn size_suffix(bytes: u32) -> &'static str {
    ["b", "h"].get(bytes.ilog2() as usize).unwrap_or(&"")
}

/// What goes after `ld` or `st` for an offset that is scaled, or that is not, and the address.
pub(super) fn with_offset(base: &str, offset: i64, bytes: u32) -> Option<(&'static str, String)> {
    let size = i64::from(bytes);
    let is_scaled = offset % size == 0 && (0..4096).contains(&(offset / size));
    let form = if is_scaled { "r" } else { (-256..256).contains(&offset).then_some("ur")? };
    Some((form, if offset == 0 { format!("[{base}]") } else { format!("[{base}, #{offset}]") }))
}

impl Selector<'_> {
    fn frame_base(&self, area: Area) -> &'static str {
        if area == Area::Outgoing { "sp" } else { base_register(self.frame) }
    }

    pub(super) fn frame_address(&mut self, to: Reg, area: Area, offset: i64) {
        self.state.rule("frame-address");
        self.add_to_base(to, self.frame_base(area), self.frame.start_of(area).wrapping_add(offset));
    }

    fn address(&mut self, id: Id, access: Access) -> (&'static str, String) {
        let (base, offset) = self.graph.base_and_offset(id);
        let in_frame = match self.graph[base].op {
            Op::Frame(area) => {
                with_offset(self.frame_base(area), self.frame.start_of(area).wrapping_add(offset), access.bytes)
            }
            _ => None,
        };
        if let Some(address) = in_frame {
            return address;
        } else if let Op::Symbol(index) = self.graph[id].op
            && access.align >= access.bytes
            && self.is_used_once(id)
            && !self.is_in_offset_table(index)
        {
            let page = self.state.temporary(Bank::General, 2);
            let offset = self.page_of(page, index);
            return ("r", format!("[{}, {offset}]", whole(page)));
        }
        match self.graph.matching(id, Op::Add).filter(|_| base == id || with_offset("", offset, access.bytes).is_none())
        {
            Some([base, index]) => ("r", self.indexed(base, index, access.bytes)),
            None => with_offset(&self.r_as(base, 64).to_string(), offset, access.bytes).unwrap_or_default(),
        }
    }

    /// A base and an index, which may be a word, and may be scaled by the size of the access.
    fn indexed(&mut self, base: Id, index: Id, bytes: u32) -> String {
        let scaled = self.graph.with_constant(index, Op::Shl).filter(|&(_, count)| count == bytes.ilog2().into());
        let (index, count) = scaled.map_or((index, String::new()), |(index, count)| (index, format!(" #{count}")));
        let base = self.r_as(base, 64);
        match self.extension(index) {
            Some((word, 32, signed)) => {
                format!("[{base}, {}, {}{count}]", self.r_as(word, 32), if signed { "sxtw" } else { "uxtw" })
            }
            _ if count.is_empty() => format!("[{base}, {}]", self.r_as(index, 64)),
            _ => format!("[{base}, {}, lsl{count}]", self.r_as(index, 64)),
        }
    }

    /// A load of `bits` that the node being selected may make itself.
    pub(super) fn load_of(&self, id: Id, bits: u32) -> Option<(Access, Id)> {
        let Op::Load(access) = self.graph[id].op else { return None };
        let may_move = !access.volatile && self.is_undisturbed(id);
        (may_move && 8 * access.bytes == bits && (self.is_used_once(id) || self.graph[id].ty.is_vector()))
            .then(|| (access, self.graph[id].args[0]))
    }

    pub(super) fn load(&mut self, to: Reg, access: Access, address: Id, signed: bool) {
        self.state.rule(if access.volatile { "volatile-load" } else { "load" });
        let size = if to.bank == Bank::General { size_suffix(access.bytes) } else { "" };
        let out = scalar(to, if signed { 32 * to.width } else { 8 * access.bytes }).written();
        if access.acquires {
            let address = self.r(address);
            return emit!(self, "ldar{size} {out}, [{address}]");
        }
        let (form, address) = self.address(address, access);
        match (signed, access.bytes) {
            (true, 4) => emit!(self, "ld{form}sw {out}, {address}"),
            _ => emit!(self, "ld{form}{}{size} {out}, {address}", if signed { "s" } else { "" }),
        }
    }

    pub(super) fn store(&mut self, access: Access, address: Id, value: Id) {
        self.state.rule(if access.volatile { "volatile-store" } else { "store" });
        let bits = 8 * access.bytes;
        let is_zero =
            bits <= 64 && self.graph.constant_words(value).is_some_and(|words| words.iter().all(|&it| it == 0));
        if access.releases {
            let (value, address) = (self.r_or_zero(value, bits), self.r(address));
            return emit!(self, "stlr{} {value}, [{address}]", size_suffix(access.bytes));
        } else if !access.volatile && self.store_lanes(access, address, value).is_some() {
            return;
        }
        // Only accesses from general registers are sure to be indivisible.
        let in_vector = self.graph[value].ty.is_vector() || self.home(value) == Bank::Vector && access.scope.is_none();
        let (size, value) = match in_vector {
            _ if is_zero => (size_suffix(access.bytes), format!("{}zr", super::names::general_letter(bits))),
            true => ("", scalar(self.get(value, Bank::Vector), bits).to_string()),
            false => (size_suffix(access.bytes), self.r_as(value, bits).to_string()),
        };
        let (form, address) = self.address(address, access);
        emit!(self, "st{form}{size} {value}, {address}");
    }

    /// `st1` of a lane other than the first or, on a big-endian machine, of all the lanes in order.
    fn store_lanes(&mut self, access: Access, address: Id, value: Id) -> Option<()> {
        let (bits, bytes) = (8 * access.bytes, self.provenance(value));
        let list = match self.lane_of(value) {
            Some((vector, size, index @ 1..)) if size == bits && self.graph[address].op != Op::Add => {
                format!("{{ {} }}[{index}]", listed_element(self.get(vector, Bank::Vector), bits))
            }
            _ => {
                let (vector, ty) = self.turned_round(&bytes).filter(|_| self.graph[value].ty.is_vector())?;
                format!("{{ {} }}", lanes(self.get(vector, Bank::Vector), ty))
            }
        };
        let address = self.r(address);
        emit!(self, "st1 {list}, [{address}]");
        Some(())
    }

    /// On a big-endian machine, the vector whose lanes these bytes are in the opposite order, and their arrangement.
    /// `ld1` and `st1` leave that order to memory.
    pub(super) fn turned_round(&self, bytes: &[Byte]) -> Option<(Id, Ty)> {
        let length = bytes.len() as u32;
        [1, 2, 4, 8].into_iter().filter(|&size| size < length && self.machine.abi.big_endian).find_map(|size| {
            let [vector, _] = super::provenance::sources(bytes, |at| (0, at ^ (length - size)))?;
            Some((vector?, Ty { bits: 8 * size, lanes: length / size }))
        })
    }

    /// Gives one lane of `to` the value of a scalar or of a lane.
    pub(super) fn write_lane(&mut self, to: Reg, bits: u32, index: u32, source: Id, start: u32) {
        let lane = element(to, bits, index).updated();
        if let Some((_, address)) = self.load_of(source, bits).filter(|it| start == 0 && self.graph[it.1].op != Op::Add)
        {
            let address = self.r(address);
            emit!(self, "ld1 {{ {} }}[{index}], [{address}]", listed_element(to, bits).updated());
        } else if start == 0 && self.home(source) == Bank::General {
            let value = self.r_as(source, bits);
            emit!(self, "mov {lane}, {value}");
        } else {
            let value = element(self.get(source, Bank::Vector), bits, 8 * start / bits);
            emit!(self, "mov {lane}, {value}");
        }
    }
}
