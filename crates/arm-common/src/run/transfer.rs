//! Moves values between their leaves and the registers and stack slots that a placement gives them.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_target::{Extension, Parameter, Scalar, ValueType};

use super::Processor;
use crate::DataType;
use crate::convention::{Piece, Place};

fn read_piece<P: Processor>(cpu: &P, sp: u64, piece: &Piece<P::Location>) -> u128 {
    match piece.location.stack_offset() {
        Some(offset) => cpu.load_integer(sp.wrapping_add(offset.into()), piece.bits),
        None => cpu.read(P::register_at(piece.location, piece.bits)),
    }
}

/// What a location holds, with no trace of the read.
fn peek_piece<P: Processor>(cpu: &mut P, sp: u64, piece: &Piece<P::Location>) -> u128 {
    let observed = std::mem::take(&mut cpu.observed);
    let value = read_piece(cpu, sp, piece);
    cpu.observed = observed;
    value
}

fn float_of(bits: u32) -> FloatFormat {
    match bits {
        16 => FloatFormat::Half,
        32 => FloatFormat::Single,
        _ => FloatFormat::Double,
    }
}

/// The leaves that `pieces` hold. `widths` may be those of the type, or wider to see what pads them.
pub(super) fn read<P: Processor>(
    cpu: &P,
    sp: u64,
    pieces: &[Piece<P::Location>],
    widths: impl Iterator<Item = u32>,
) -> Vec<Bits> {
    let mut leaves: Vec<Bits> = widths.map(Bits::zero).collect();
    for piece in pieces {
        let mut value = read_piece(cpu, sp, piece);
        if piece.widened {
            value =
                float_of(piece.slot_bits).convert(float_of(leaves[piece.leaves.start].width()), value as u64).into();
        }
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
pub(super) fn write<P: Processor>(
    cpu: &mut P,
    sp: u64,
    pieces: &[Piece<P::Location>],
    leaves: &[Bits],
    extension: Extension,
) {
    for piece in pieces {
        let mut value = peek_piece(cpu, sp, piece);
        for (index, leaf) in leaves.iter().enumerate().take(piece.leaves.end).skip(piece.leaves.start) {
            let leaf = match piece.extended_bits(extension) {
                _ if piece.widened => {
                    let wide = float_of(leaf.width()).convert(float_of(piece.slot_bits), leaf.to_u64());
                    Bits::from_u64(piece.slot_bits, wide)
                }
                None => leaf.clone(),
                Some(bits) => leaf.resize(bits, extension == Extension::Sign),
            };
            if let Some((in_leaf, in_piece, length)) = piece.overlap(index, leaf.width()) {
                let field = u128::MAX >> (128 - length) << in_piece;
                value = value & !field | leaf.lshr(in_leaf).to_u128() << in_piece & field;
            }
        }
        match piece.location.stack_offset() {
            Some(offset) => cpu.store_integer(sp.wrapping_add(offset.into()), piece.bits, value),
            None => cpu.write(P::register_at(piece.location, piece.bits), value),
        }
    }
}

/// Visits each scalar or vector of a value in memory: its offset, its size in bytes, the width of its leaves, and
/// the lowest bit of each leaf when the bytes are read as one integer.
pub(super) fn for_each_image(
    ty: &ValueType,
    big_endian: bool,
    mut visit: impl FnMut(u64, u32, u32, &mut dyn Iterator<Item = u32>),
) {
    ty.for_each_part(0, &mut |element, lanes, offset| {
        let (bits, lanes) = (element.bits(), lanes.unwrap_or(1));
        let mut places = (0..lanes).map(|lane| bits * if big_endian { lanes - 1 - lane } else { lane });
        visit(offset, (bits * lanes).div_ceil(8), bits, &mut places);
    });
}

/// The leaves of a value in memory.
pub(super) fn load<P: Processor>(cpu: &P, address: u64, ty: &ValueType) -> Vec<Bits> {
    let mut leaves = Vec::new();
    for_each_image(ty, cpu.big_endian, |offset, size, bits, places| {
        let mut bytes = load_bytes(cpu, address.wrapping_add(offset), size.into());
        if cpu.big_endian {
            bytes.reverse();
        }
        let image = Bits::from_le_bytes(8 * size, &bytes);
        leaves.extend(places.map(|place| image.extract(place, bits)));
    });
    leaves
}

pub(super) fn store<P: Processor>(cpu: &mut P, address: u64, ty: &ValueType, leaves: &[Bits]) {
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

pub(super) fn load_bytes<P: Processor>(cpu: &P, address: u64, size: u64) -> Vec<u8> {
    (0..size).map(|index| cpu.load(address.wrapping_add(index), DataType::BYTE).known() as u8).collect()
}

pub(super) fn store_bytes<P: Processor>(cpu: &mut P, address: u64, bytes: &[u8]) {
    (0..).zip(bytes).for_each(|(index, byte)| cpu.store(address.wrapping_add(index), DataType::BYTE, u32::from(*byte)));
}

/// The width of a narrow integer that is promised to be extended, and the width that it is extended to.
pub(super) fn promised_extension<L>(pieces: &[Piece<L>], parameter: &Parameter) -> Option<(u32, u32)> {
    let (ValueType::Scalar(Scalar::Int(width)), [piece]) = (&parameter.ty, pieces) else { return None };
    Some((*width, piece.extended_bits(parameter.extension).filter(|bits| bits > width)?))
}

/// The bits that hold such an integer, if they break the promise.
pub(super) fn unextended<P: Processor>(
    cpu: &P,
    sp: u64,
    pieces: &[Piece<P::Location>],
    parameter: &Parameter,
) -> Option<u64> {
    let (width, bits) = promised_extension(pieces, parameter)?;
    let word = read(cpu, sp, pieces, [bits].into_iter()).pop()?;
    (word != word.trunc(width).resize(bits, parameter.extension == Extension::Sign)).then(|| word.to_u64())
}
