//! Moves values between their leaves and the registers and stack slots that a placement gives them.

use lanestep_bits::Bits;
use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_target::{Extension, Parameter, Scalar, ValueType};

use crate::cpu::{Cpu, units};
use crate::isa::{DataType, Kind, Reg};
use crate::{Location, Piece};

impl Piece {
    pub(super) fn register(&self) -> Reg {
        match self.location {
            Location::R(number) => Reg::r(number),
            Location::S(number) => Reg::s(number),
            Location::D(number) => Reg::d(number),
            Location::Q(number) => Reg::q(number),
            Location::Stack(_) => Reg::NONE,
        }
    }

    /// The location in elements of at most 64 bits: their type, and their indices.
    fn elements(&self) -> (DataType, std::ops::Range<u32>) {
        (DataType::new(Kind::Bits, self.bits.min(64)), 0..self.bits.div_ceil(64))
    }

    fn read(&self, cpu: &Cpu, sp: u32) -> u128 {
        let (ty, indices) = self.elements();
        let element = |index| match self.location {
            Location::Stack(offset) => cpu.load(sp.wrapping_add(offset), ty),
            _ => cpu.lane(self.register(), ty, index),
        };
        indices.map(|index| u128::from(element(index).known()) << (64 * index)).sum()
    }

    fn write(&self, cpu: &mut Cpu, sp: u32, value: u128) {
        let (ty, indices) = self.elements();
        match self.location {
            Location::Stack(offset) => cpu.store(sp.wrapping_add(offset), ty, value as u64),
            Location::R(_) => cpu.set_r(self.register(), value as u32),
            _ => indices.for_each(|index| cpu.set_lane(self.register(), ty, index, (value >> (64 * index)) as u64)),
        }
    }

    /// Where a leaf of `width` bits overlaps this piece: the lowest bit in the leaf and in the piece, and the length.
    pub(super) fn overlap(&self, leaf: usize, width: u32) -> Option<(u32, u32, u32)> {
        let slot = (leaf - self.leaves.start) as u32;
        let start = self.slot_bits * if self.reversed { slot ^ (64 / self.slot_bits - 1) } else { slot };
        let (low, high) = (start.max(self.offset), (start + width).min(self.offset + self.bits));
        (low < high).then(|| (low - start, low - self.offset, high - low))
    }
}

/// The leaves that `pieces` hold. `widths` may be those of the type, or wider to see what pads them.
pub(super) fn read(cpu: &Cpu, sp: u32, pieces: &[Piece], widths: impl Iterator<Item = u32>) -> Vec<Bits> {
    let mut leaves: Vec<Bits> = widths.map(Bits::zero).collect();
    for piece in pieces {
        let value = piece.read(cpu, sp);
        let value = if piece.widened { Single.convert(Half, value as u64).into() } else { value };
        for index in piece.leaves.clone() {
            if let Some((in_leaf, in_piece, length)) = piece.overlap(index, leaves[index].width()) {
                let (leaf, part) = (&mut leaves[index], Bits::from_u128(length, value >> in_piece));
                *leaf = if length == leaf.width() { part } else { leaf.insert(in_leaf, &part) };
            }
        }
    }
    leaves
}

pub(super) fn widths(ty: &ValueType) -> impl Iterator<Item = u32> + use<> {
    ty.leaves().into_iter().map(Scalar::bits)
}

/// Puts leaves into `pieces`. Padding keeps the junk that the location has, unless there is an extension.
pub(super) fn write(cpu: &mut Cpu, sp: u32, pieces: &[Piece], leaves: &[Bits], extension: Extension) {
    for piece in pieces {
        let register = piece.register();
        let mut value = match piece.location {
            Location::Stack(_) => cpu.unobserved(|cpu| piece.read(cpu, sp)),
            Location::R(_) => cpu.unit(units::first(register)).into(),
            _ => cpu.whole(register),
        };
        for (index, leaf) in leaves.iter().enumerate().take(piece.leaves.end).skip(piece.leaves.start) {
            let leaf = match extension {
                _ if piece.widened => Bits::from_u64(32, Half.convert(Single, leaf.to_u64())),
                Extension::None => leaf.clone(),
                _ => leaf.resize(piece.slot_bits, extension == Extension::Sign),
            };
            if let Some((in_leaf, in_piece, length)) = piece.overlap(index, leaf.width()) {
                let field = u128::MAX >> (128 - length) << in_piece;
                value = value & !field | leaf.lshr(in_leaf).to_u128() << in_piece & field;
            }
        }
        piece.write(cpu, sp, value);
    }
}

/// Visits each scalar or vector of a value in memory: its offset, its size in bytes, the width of its leaves, and
/// the lowest bit of each leaf when the bytes are read as one integer.
pub(super) fn for_each_image(
    ty: &ValueType,
    big_endian: bool,
    mut visit: impl FnMut(u32, u32, u32, &mut dyn Iterator<Item = u32>),
) {
    ty.for_each_part(0, &mut |element, lanes, offset| {
        let (bits, lanes) = (element.bits(), lanes.unwrap_or(1));
        let mut places = (0..lanes).map(|lane| bits * if big_endian { lanes - 1 - lane } else { lane });
        visit(offset as u32, (bits * lanes).div_ceil(8), bits, &mut places);
    });
}

/// The leaves of a value in memory.
pub(super) fn load(cpu: &Cpu, address: u32, ty: &ValueType) -> Vec<Bits> {
    let mut leaves = Vec::new();
    for_each_image(ty, cpu.big_endian, |offset, size, bits, places| {
        let mut bytes = load_bytes(cpu, address.wrapping_add(offset), size);
        if cpu.big_endian {
            bytes.reverse();
        }
        let image = Bits::from_le_bytes(8 * size, &bytes);
        leaves.extend(places.map(|place| image.extract(place, bits)));
    });
    leaves
}

pub(super) fn store(cpu: &mut Cpu, address: u32, ty: &ValueType, leaves: &[Bits]) {
    let mut leaves = leaves.iter();
    for_each_image(ty, cpu.big_endian, |offset, size, _, places| {
        let image =
            places.zip(&mut leaves).fold(Bits::zero(8 * size), |image, (place, leaf)| image.insert(place, leaf));
        let mut bytes = image.to_le_bytes();
        if cpu.big_endian {
            bytes.reverse();
        }
        store_bytes(cpu, address.wrapping_add(offset), &bytes);
    });
}

pub(super) fn load_bytes(cpu: &Cpu, address: u32, size: u32) -> Vec<u8> {
    (0..size).map(|index| cpu.load(address.wrapping_add(index), DataType::BYTE).known() as u8).collect()
}

pub(super) fn store_bytes(cpu: &mut Cpu, address: u32, bytes: &[u8]) {
    (0..).zip(bytes).for_each(|(index, byte)| cpu.store(address.wrapping_add(index), DataType::BYTE, u32::from(*byte)));
}

/// The word that holds a narrow integer, if it is not extended as the parameter promises.
pub(super) fn unextended(cpu: &Cpu, sp: u32, pieces: &[Piece], parameter: &Parameter) -> Option<u64> {
    let ValueType::Scalar(Scalar::Int(width @ ..32)) = parameter.ty else { return None };
    let word = read(cpu, sp, pieces, [32].into_iter()).pop().filter(|_| parameter.extension != Extension::None)?;
    (word != word.trunc(width).resize(32, parameter.extension == Extension::Sign)).then(|| word.to_u64())
}
