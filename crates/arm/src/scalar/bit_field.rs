//! Bit fields, extension, packing, reversal and checksums.

use lanestep_machine::Kind;

use super::DSP_V6;
use super::data::operand2;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Suffix};

const THUMB2: Def = Def::needs(Features::THUMB2).forms("Gd, Gm");
const FIELD: Def = THUMB2
    .forms("Gd, Gn, #0..31, #1..32")
    .check(|i| if i.imm + i.imm2 <= 32 { Ok(()) } else { Err("the field runs past bit 31") });
const REVERSE: Def = Def::needs(Features::V6).forms("Gd, Gm").narrow("Ld, Lm");
const EXTEND: Def = REVERSE.forms("Gd, Gm(, ror #0..24*8)?");
const EXTEND_TWO: Def = DSP_V6.forms(EXTEND.forms);
const EXTEND_ADD: Def = DSP_V6.forms("Gd, Gn?, Gm(, ror #0..24*8)?");
const CRC: Def = Def::needs(Features::CRC).suffix(Suffix::None).forms("Gd, Gn, Gm");

/// The polynomials with their bits reversed.
const CRC32: u32 = 0xedb8_8320;
const CRC32C: u32 = 0x82f6_3b78;

pub(super) const DEFS: &[Def] = &[
    FIELD.forms("Rd, #0..31, #1..32").op(
        "bfc",
        insert,
        "Clears a field of bits, given by its lowest bit and its width.",
        "d with imm2 bits cleared from bit imm",
    ),
    FIELD.op(
        "bfi",
        insert,
        "Copies the source's low bits into a field, given by its lowest bit and its width.",
        "d with imm2 bits of n from bit imm",
    ),
    FIELD.op(
        "ubfx",
        |cpu, i| cpu.set_r(i.d, field_at_top(cpu, i) >> (32 - i.imm2)),
        "Extracts a field, given by its lowest bit and its width, with zeros above it.",
        "imm2 bits of n from bit imm",
    ),
    FIELD.op(
        "sbfx",
        |cpu, i| cpu.set_r(i.d, (field_at_top(cpu, i) as i32 >> (32 - i.imm2)) as u32),
        "Extracts a field, given by its lowest bit and its width, and extends its sign.",
        "imm2 bits of n from bit imm",
    ),
    Def::needs(Features::V5T).forms("Gd, Gm").op(
        "clz",
        |cpu, i| cpu.set_r(i.d, cpu.r_as(i.m, Kind::Bits).leading_zeros()),
        "Counts the zeros above the highest set bit.",
        "leading_zeros(m)",
    ),
    THUMB2.op(
        "rbit",
        |cpu, i| cpu.set_r_as(i.d, Kind::Bits, cpu.r_as(i.m, Kind::Bits).reverse_bits()),
        "Reverses the order of the bits.",
        "reverse_bits(m)",
    ),
    REVERSE.op("rev", |cpu, i| swap_bytes(cpu, i, 3), "Reverses the order of the four bytes.", ""),
    REVERSE.op("rev16", |cpu, i| swap_bytes(cpu, i, 1), "Swaps the two bytes of each halfword.", ""),
    REVERSE.op(
        "revsh",
        |cpu, i| cpu.set_r(i.d, (cpu.part(i.m, DataType::S8, 0) << 8 | cpu.part(i.m, DataType::U8, 1)) as u32),
        "Swaps the two low bytes, and extends the sign of that halfword.",
        "m << 8 | m2",
    ),
    EXTEND.op("sxtb", |cpu, i| extend(cpu, i, DataType::S8), "Extends a byte's sign to a word.", "m"),
    EXTEND.op("sxth", |cpu, i| extend(cpu, i, DataType::S16), "Extends a halfword's sign to a word.", "m"),
    EXTEND.op("uxtb", |cpu, i| extend(cpu, i, DataType::U8), "Extends a byte with zeros to a word.", "m"),
    EXTEND.op("uxth", |cpu, i| extend(cpu, i, DataType::U16), "Extends a halfword with zeros to a word.", "m"),
    EXTEND_ADD.op("sxtab", |cpu, i| extend(cpu, i, DataType::S8), "Adds a signed byte to a word.", "n + m"),
    EXTEND_ADD.op("sxtah", |cpu, i| extend(cpu, i, DataType::S16), "Adds a signed halfword to a word.", "n + m"),
    EXTEND_ADD.op("uxtab", |cpu, i| extend(cpu, i, DataType::U8), "Adds an unsigned byte to a word.", "n + m"),
    EXTEND_ADD.op("uxtah", |cpu, i| extend(cpu, i, DataType::U16), "Adds an unsigned halfword to a word.", "n + m"),
    EXTEND_TWO.op(
        "sxtb16",
        |cpu, i| extend_two(cpu, i, DataType::S8),
        "Extends the signs of bytes 0 and 2 to two halfwords.",
        "m",
    ),
    EXTEND_TWO.op(
        "uxtb16",
        |cpu, i| extend_two(cpu, i, DataType::U8),
        "Extends bytes 0 and 2 with zeros to two halfwords.",
        "m",
    ),
    EXTEND_ADD.op(
        "sxtab16",
        |cpu, i| extend_two(cpu, i, DataType::S8),
        "Adds signed bytes 0 and 2 to two halfwords.",
        "n + m",
    ),
    EXTEND_ADD.op(
        "uxtab16",
        |cpu, i| extend_two(cpu, i, DataType::U8),
        "Adds unsigned bytes 0 and 2 to two halfwords.",
        "n + m",
    ),
    DSP_V6.forms("Gd, Gn?, Gm(, lsl #0..31)?").op(
        "pkhbt",
        |cpu, i| pack(cpu, i, 0),
        "Joins the first source's bottom half to the top half of the shifted second.",
        "",
    ),
    DSP_V6.forms("Gd, Gn?, Gm(, asr #1..32)?").op(
        "pkhtb",
        |cpu, i| pack(cpu, i, 1),
        "Joins the first source's top half to the bottom half of the shifted second.",
        "",
    ),
    CRC.op("crc32b", |cpu, i| crc(cpu, i, CRC32, 8), "Feeds a byte into a CRC-32.", "crc(n, m)"),
    CRC.op("crc32h", |cpu, i| crc(cpu, i, CRC32, 16), "Feeds a halfword into a CRC-32.", "crc(n, m)"),
    CRC.op("crc32w", |cpu, i| crc(cpu, i, CRC32, 32), "Feeds a word into a CRC-32.", "crc(n, m)"),
    CRC.op("crc32cb", |cpu, i| crc(cpu, i, CRC32C, 8), "Feeds a byte into a CRC-32C.", "crc(n, m)"),
    CRC.op("crc32ch", |cpu, i| crc(cpu, i, CRC32C, 16), "Feeds a halfword into a CRC-32C.", "crc(n, m)"),
    CRC.op("crc32cw", |cpu, i| crc(cpu, i, CRC32C, 32), "Feeds a word into a CRC-32C.", "crc(n, m)"),
];

/// With no source register, inserts zeros.
fn insert(cpu: &mut Cpu, i: &Inst) {
    let field = u32::MAX >> (32 - i.imm2) << i.imm;
    cpu.set_r_as(i.d, Kind::Bits, cpu.r_as(i.d, Kind::Bits) & !field | cpu.r_as(i.n, Kind::Bits) << i.imm & field);
}

fn field_at_top(cpu: &Cpu, i: &Inst) -> u32 {
    cpu.r_as(i.n, Kind::Bits) << (32 - i.imm - i.imm2)
}

fn swap_bytes(cpu: &mut Cpu, i: &Inst, flip: u32) {
    cpu.write_parts(i.d, DataType::BYTE, &mut |cpu, byte| cpu.part(i.m, DataType::BYTE, byte ^ flip));
}

fn extend(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    let rotation = u32::from(i.shift_amount);
    let extended = match rotation % ty.bits {
        0 => cpu.part(i.m, ty, rotation / ty.bits) as u32,
        _ => ty.value(cpu.r(i.m).rotate_right(rotation).into()) as u32,
    };
    cpu.set_r(i.d, cpu.r(i.n).wrapping_add(extended));
}

fn extend_two(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.write_parts(i.d, ty.sized(16), &mut |cpu, half| {
        let addend = if i.n.is_present() { cpu.part(i.n, ty.sized(16), half) } else { 0 };
        addend + cpu.part(i.m, ty, (2 * half + u32::from(i.shift_amount) / 8) % 4)
    });
}

fn pack(cpu: &mut Cpu, i: &Inst, kept: u32) {
    cpu.write_parts(i.d, DataType::HALFWORD, &mut |cpu, half| {
        if half == kept { cpu.part(i.n, DataType::HALFWORD, half) } else { (operand2(cpu, i).0 >> (16 * half)).into() }
    });
}

fn crc(cpu: &mut Cpu, i: &Inst, polynomial: u32, bits: u32) {
    let start = cpu.r_as(i.n, Kind::Bits) ^ cpu.r_as(i.m, Kind::Bits) & u32::MAX >> (32 - bits);
    cpu.set_r_as(i.d, Kind::Bits, (0..bits).fold(start, |crc, _| (crc >> 1) ^ ((crc & 1) * polynomial)));
}
