//! Bit fields, extensions, reversals, counts and checksums.

use lanestep_machine::Kind;

use super::{BASE, EITHER};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{self, DataType, Def, Doubleword, Inst, Shown};

const FIELD: Def = EITHER.forms("Rd, Rn, #0..size-1, #1..size").check(fits);
const ROTATED: Def = EITHER.forms("Rd, Rn, #0..size-1, #0..size-1");
const UNARY: Def = EITHER.forms("Rd, Rn");
const EXTEND: Def = BASE.forms("Rd, Wn");
const CRC: Def = Def::needs(Features::CRC).forms("Wd, Wn, Rm");

/// The polynomials, with their bits reversed.
const CRC_32: u32 = 0xedb8_8320;
const CRC_32C: u32 = 0x82f6_3b78;

macro_rules! checksum {
    ($name:literal, $ty:literal, $polynomial:expr, $what:literal) => {
        CRC.types($ty).op($name, |cpu, i| crc(cpu, i, $polynomial), concat!("Adds ", $what, " checksum."))
    };
}

pub(super) const DEFS: &[Def] = &[
    FIELD.op(
        "{su}bfx",
        |cpu, i| cpu.set_r(i.d, extended(cpu, i, i.imm as u32, i.imm2 as u32)),
        "Takes a field of bits, by its lowest bit and its width, and extends it.",
    ),
    FIELD.op(
        "{su}bfiz",
        |cpu, i| cpu.set_r(i.d, extended(cpu, i, 0, i.imm2 as u32) << i.imm as u32),
        "Extends the source's low bits, and shifts them left into zeros.",
    ),
    FIELD.op(
        "bfi",
        |cpu, i| insert(cpu, i, 0, i.imm as u32, i.imm2 as u32),
        "Puts the source's low bits into a field of the destination, and keeps the rest.",
    ),
    FIELD.op(
        "bfxil",
        |cpu, i| insert(cpu, i, i.imm as u32, 0, i.imm2 as u32),
        "Puts a field of the source into the destination's low bits, and keeps the rest.",
    ),
    FIELD.forms("Rd, #0..size-1, #1..size").op(
        "bfc",
        |cpu, i| insert(cpu, i, 0, i.imm as u32, i.imm2 as u32),
        "Clears a field of bits.",
    ),
    ROTATED.op(
        "{su}bfm",
        |cpu, i| {
            let (from, to, width) = rotated_field(i);
            cpu.set_r(i.d, extended(cpu, i, from, width) << to);
        },
        "Moves a field of bits, given by a rotation and its highest bit, and extends it.",
    ),
    ROTATED.op(
        "bfm",
        |cpu, i| {
            let (from, to, width) = rotated_field(i);
            insert(cpu, i, from, to, width);
        },
        "Moves a field of bits, given by a rotation and its highest bit, into the destination.",
    ),
    EITHER.forms("Rd, Rn, Rm, #0..size-1").op(
        "extr",
        extract,
        "Joins two registers, the first above the second, and takes a register's worth from the given bit up.",
    ),
    EXTEND.types("w:8 x:8").op("{su}xtb", extend, "Extends the low byte."),
    EXTEND.types("w:16 x:16").op("{su}xth", extend, "Extends the low halfword."),
    EXTEND.types("x:32").op("{su}xtw", extend, "Extends a word to 64 bits."),
    UNARY.op("rbit", reverse_bits, "Reverses the order of the bits."),
    UNARY.op("rev", |cpu, i| swap_bytes(cpu, i, i.shape.bits), "Reverses the order of the bytes."),
    UNARY.op("rev16", |cpu, i| swap_bytes(cpu, i, 16), "Swaps the two bytes of each halfword."),
    UNARY.types("x").op("rev32", |cpu, i| swap_bytes(cpu, i, 32), "Reverses the order of the bytes in each word."),
    UNARY.types("x").op("rev64", |cpu, i| swap_bytes(cpu, i, 64), "Reverses the order of the bytes."),
    UNARY.op("clz", |cpu, i| cpu.set_r(i.d, leading_zeros(cpu.r_as(i.n, Kind::Bits), i)), "Counts the leading zeros."),
    UNARY.op("cls", leading_signs, "Counts the bits after the sign that equal it."),
    UNARY.also_needs(Features::CSSC).op("ctz", trailing_zeros, "Counts the trailing zeros."),
    UNARY.also_needs(Features::CSSC).op(
        "cnt",
        |cpu, i| cpu.set_r(i.d, cpu.r_as(i.n, Kind::Bits).count_ones()),
        "Counts the bits that are set.",
    ),
    checksum!("crc32b", "w:8", CRC_32, "a byte to a CRC-32"),
    checksum!("crc32h", "w:16", CRC_32, "a halfword to a CRC-32"),
    checksum!("crc32w", "w", CRC_32, "a word to a CRC-32"),
    checksum!("crc32x", "x", CRC_32, "a doubleword to a CRC-32"),
    checksum!("crc32cb", "w:8", CRC_32C, "a byte to a CRC-32C"),
    checksum!("crc32ch", "w:16", CRC_32C, "a halfword to a CRC-32C"),
    checksum!("crc32cw", "w", CRC_32C, "a word to a CRC-32C"),
    checksum!("crc32cx", "x", CRC_32C, "a doubleword to a CRC-32C"),
];

fn fits(i: &Inst) -> Result<(), &'static str> {
    if i.imm + i.imm2 <= i.shape.bits.into() { Ok(()) } else { Err("the field goes past the top of the register") }
}

/// The lowest bit of the field in the source and in the destination, and its width.
fn rotated_field(i: &Inst) -> (u32, u32, u32) {
    let (rotation, highest) = (i.imm as u32, i.imm2 as u32);
    if highest >= rotation { (rotation, 0, highest - rotation + 1) } else { (0, i.shape.bits - rotation, highest + 1) }
}

fn extended(cpu: &Cpu, i: &Inst, low: u32, width: u32) -> Doubleword {
    let field = cpu.r_as(i.n, Kind::Bits).field(low, width);
    if i.ty.is_signed() { field.sign_extend(width).named("signed", [field]) } else { field }
}

fn insert(cpu: &mut Cpu, i: &Inst, from: u32, to: u32, width: u32) {
    let (old, field) = (cpu.r_as(i.d, Kind::Bits), cpu.r_as(i.n, Kind::Bits).field(from, width));
    cpu.set_r_as(i.d, Kind::Bits, old.with_field(to, width, field).named("insert", [old, field]));
}

fn extract(cpu: &mut Cpu, i: &Inst) {
    let (high, low, shift) = (cpu.r_as(i.n, Kind::Bits), cpu.r_as(i.m, Kind::Bits), i.imm as u32);
    cpu.set_r_as(i.d, Kind::Bits, high << (i.shape.bits - shift) | low >> shift);
}

fn extend(cpu: &mut Cpu, i: &Inst) {
    cpu.set_r(i.d, i.ty.value(cpu.lane(i.n, i.ty, 0)).stated());
}

fn reverse_bits(cpu: &mut Cpu, i: &Inst) {
    let n = cpu.r_as(i.n, Kind::Bits);
    let reversed = if i.shape.bits == 32 { n.cast::<u32>().reverse_bits().cast() } else { n.reverse_bits() };
    cpu.set_r_as(i.d, Kind::Bits, reversed);
}

/// Within each `group` of bits.
fn swap_bytes(cpu: &mut Cpu, i: &Inst, group: u32) {
    let byte = DataType::new(isa::Kind::Bits, 8);
    cpu.write_lanes(i.d, byte, |cpu, index| cpu.lane(i.n, byte, index ^ (group / 8 - 1)));
}

fn leading_zeros(value: Doubleword, i: &Inst) -> isa::Word {
    if i.shape.bits == 32 { value.cast::<u32>().leading_zeros() } else { value.leading_zeros() }
}

fn leading_signs(cpu: &mut Cpu, i: &Inst) {
    let n = cpu.signed(i.n);
    cpu.set_r(i.d, (leading_zeros((n ^ n >> 63).cast(), i) - 1).named("cls", [n]));
}

fn trailing_zeros(cpu: &mut Cpu, i: &Inst) {
    let n = cpu.r_as(i.n, Kind::Bits);
    cpu.set_r(i.d, if i.shape.bits == 32 { n.cast::<u32>().trailing_zeros() } else { n.trailing_zeros() });
}

fn crc(cpu: &mut Cpu, i: &Inst, polynomial: u32) {
    let (n, m, polynomial) = (cpu.r_as(i.n, Kind::Bits), cpu.r_as(i.m, Kind::Bits), u64::from(polynomial));
    let crc = (0..i.ty.bits).fold(n ^ m.zero_extend(i.ty.bits), |crc, _| crc >> 1 ^ crc.bit(0).select(polynomial, 0));
    cpu.set_r_as(i.d, Kind::Bits, crc.named("crc", [n, m]));
}
