//! Constants and the addresses of symbols.

use lanestep_aarch64::Features;
use lanestep_aarch64::System;
use lanestep_bits::FloatFormat::{Double, Half, Single};
use lanestep_bits::lane::{mask, sign_extend};

use super::names::{bytes_of, lanes, scalar, whole};
use super::selector::Selector;
use crate::arm_common::immediate::{self, Splat};
use crate::code::{Bank, Reg};
use crate::graph::Ty;
use crate::select::emit;

/// Whether a logical instruction on `bits` takes it: copies of one rotated run of ones.
pub(super) fn is_bitmask(value: u64, bits: u32) -> bool {
    let value = if bits == 64 { value } else { (value & mask(32)) * 0x1_0000_0001 };
    let period = [2, 4, 8, 16, 32].into_iter().find(|&size| value == value.rotate_left(size)).unwrap_or(64);
    (value ^ value.rotate_left(1)).count_ones() == 2 * 64 / period
}

/// The operand for a constant that an addition or a subtraction takes.
pub(super) fn addend(value: u64) -> Option<String> {
    if value < 1 << 12 {
        return Some(format!("#{value}"));
    }
    (value & !(0xfff << 12) == 0).then(|| format!("#{}, lsl #12", value >> 12))
}

/// What a first `mov` sets, and the places of the halfwords that `movk` then has to.
fn moves(value: u64, bits: u32) -> (u64, Vec<u32>) {
    if is_bitmask(value, bits) {
        return (value, Vec::new());
    }
    let unlike = |background: u64| (0..bits).step_by(16).filter(move |at| (value ^ background) >> at & 0xffff != 0);
    let background = if unlike(u64::MAX).count() < unlike(0).count() { mask(bits) } else { 0 };
    let mut places = unlike(background);
    let first = places.next().map_or(0, |at| 0xffff << at);
    (background & !first | value & first, places.collect())
}

/// The shortest pattern of up to 8 bytes that the defined ones repeat, as 64 bits.
fn repeated(bytes: &[Option<u8>]) -> Option<u64> {
    [1, 2, 4, 8].into_iter().find_map(|period| {
        let mut pattern = [None; 8];
        for (at, byte) in bytes.iter().enumerate().filter_map(|(at, byte)| Some((at, (*byte)?))) {
            (*pattern[at % period].get_or_insert(byte) == byte).then_some(())?;
        }
        Some(u64::from_le_bytes(std::array::from_fn(|at| pattern[at % period].unwrap_or(0))))
    })
}

/// The operands after the register, for a move or a logical instruction with a shifted byte.
pub(super) fn shifted_byte(value: u64) -> String {
    match (value, value.max(1).ilog2() / 8 * 8) {
        (..256, _) => format!("#{value}"),
        (_, shift) if value.trailing_zeros() >= shift => format!("#{}, lsl #{shift}", value >> shift),
        (_, shift) => format!("#{}, msl #{shift}", value >> shift),
    }
}

impl Selector<'_> {
    /// Leaves the flags alone.
    pub(super) fn constant(&mut self, to: Reg, value: u64) {
        let bits = 32 * to.width;
        let (first, places) = moves(value & mask(bits), bits);
        emit!(self, "mov {}, #{}", whole(to).written(), sign_extend(first, bits));
        for at in places {
            emit!(self, "movk {}, #{}, lsl #{at}", whole(to).updated(), value >> at & 0xffff);
        }
    }

    pub(super) fn in_register(&mut self, value: u64, bits: u32) -> Reg {
        let reg = self.state.temporary(Bank::General, bits.div_ceil(32));
        self.constant(reg, value);
        reg
    }

    pub(super) fn float_constant(&mut self, to: Reg, value: u64) {
        self.state.rule("constant");
        let formats = if to.width == 2 { &[Double][..] } else { &[Single, Half] };
        let mut usable = formats.iter().filter(|&&format| self.machine.computes_in(format));
        if let Some((format, text)) = usable.find_map(|&format| Some((format, immediate::float(format, value)?))) {
            emit!(self, "fmov {}, #{text}", scalar(to, format.bits()).written());
        } else if value == 0 && self.machine.is(Features::NEON) {
            emit!(self, "movi {}, #0", scalar(to, 64).written());
        } else if moves(value, 32 * to.width).1.is_empty() {
            let bits = self.in_register(value, 32 * to.width);
            emit!(self, "fmov {}, {}", whole(to).written(), whole(bits));
        } else {
            self.load_constant(to, value.to_le_bytes()[..4 * to.width as usize].to_vec());
        }
    }

    /// Of 8 or 16 bytes, the least significant first.
    pub(super) fn vector_constant(&mut self, to: Reg, bytes: &[Option<u8>]) {
        self.state.rule("constant");
        let size = 8 * bytes.len() as u32;
        let arranged = |bits: u32| lanes(to, Ty { bits, lanes: size / bits }).written();
        let Some(pattern) = repeated(bytes) else {
            return self.load_constant(to, bytes.iter().map(|byte| byte.unwrap_or(0)).collect());
        };
        let period = [8, 16, 32].into_iter().find(|&bits| pattern == pattern.rotate_left(bits)).unwrap_or(64);
        let (lane, mut formats) = (pattern & mask(period), [Half, Single, Double].into_iter());
        let format = formats.find(|&format| format.bits() == period && self.machine.computes_in(format));
        match (immediate::splat(pattern), format.and_then(|format| immediate::float(format, lane))) {
            _ if pattern == 0 => emit!(self, "movi {}, #0", lanes(to, Ty { bits: 64, lanes: 2 }).written()),
            (Some(Splat { bits: 64, value, .. }), _) => emit!(self, "movi {}, #{value:#018x}", arranged(64)),
            (Some(Splat { bits, is_inverted, value }), _) => {
                emit!(
                    self,
                    "{} {}, {}",
                    if is_inverted { "mvni" } else { "movi" },
                    arranged(bits),
                    shifted_byte(value)
                );
            }
            (None, Some(text)) => emit!(self, "fmov {}, #{text}", arranged(period)),
            (None, None) if period < size && moves(lane, period.max(32)).1.is_empty() => {
                let lane = self.in_register(lane, period);
                emit!(self, "dup {}, {}", arranged(period), whole(lane));
            }
            _ => self.load_constant(to, pattern.to_le_bytes().repeat(bytes.len() / 8)),
        }
    }

    /// A temporary with `value` in each lane.
    pub(super) fn splat(&mut self, ty: Ty, value: u64) -> Reg {
        let lane = value.to_le_bytes().into_iter().take(ty.bits as usize / 8).map(Some);
        let bytes: Vec<Option<u8>> = lane.cycle().take(bytes_of(ty).lanes as usize).collect();
        let reg = self.state.temporary(Bank::Vector, ty.words().max(2));
        self.vector_constant(reg, &bytes);
        reg
    }

    fn load_constant(&mut self, to: Reg, bytes: Vec<u8>) {
        let name = scalar(to, 8 * bytes.len() as u32).written();
        let known = self.pool.iter().find(|(_, other)| *other == bytes).map(|(label, _)| label.clone());
        let label = known.unwrap_or_else(|| {
            let label = self.state.new_label("CPI");
            self.pool.push((label.clone(), bytes));
            label
        });
        emit!(self, "ldr {name}, {label}");
    }

    pub(super) fn is_in_offset_table(&self, symbol: u32) -> bool {
        self.machine.uses_offset_table && !self.graph.symbols[symbol as usize].local
    }

    /// Puts the page of a symbol, or of its entry in the offset table, in `to`, and gives the offset in that page.
    pub(super) fn page_of(&mut self, to: Reg, symbol: u32) -> String {
        let name = &self.graph.symbols[symbol as usize].name;
        let (page, offset) = match (self.machine.abi.system, self.is_in_offset_table(symbol)) {
            (System::Apple, true) => (format!("{name}@GOTPAGE"), format!("{name}@GOTPAGEOFF")),
            (System::Apple, false) => (format!("{name}@PAGE"), format!("{name}@PAGEOFF")),
            (_, true) => (format!(":got:{name}"), format!(":got_lo12:{name}")),
            (_, false) => (name.clone(), format!(":lo12:{name}")),
        };
        emit!(self, "adrp {}, {page}", whole(to).written());
        offset
    }

    pub(super) fn symbol(&mut self, to: Reg, index: u32) {
        self.state.rule("symbol-address");
        let (offset, page) = (self.page_of(to, index), whole(to));
        if self.is_in_offset_table(index) {
            emit!(self, "ldr {}, [{page}, {offset}]", page.written());
        } else {
            emit!(self, "add {}, {page}, {offset}", page.written());
        }
    }
}
