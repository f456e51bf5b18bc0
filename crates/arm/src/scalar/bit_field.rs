//! Bit fields, extension, packing, reversal and checksums.

use lanestep_machine::Kind;

use super::DSP_V6;
use super::data::operand2;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Shown, Suffix, Word};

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
    ),
    FIELD.op("bfi", insert, "Copies the source's low bits into a field, given by its lowest bit and its width."),
    FIELD.op(
        "ubfx",
        |cpu, i| cpu.set_r(i.d, extract(cpu, i)),
        "Extracts a field, given by its lowest bit and its width, with zeros above it.",
    ),
    FIELD.op(
        "sbfx",
        |cpu, i| cpu.set_r(i.d, sign_extended(extract(cpu, i), i.imm2 as u32)),
        "Extracts a field, given by its lowest bit and its width, and extends its sign.",
    ),
    Def::needs(Features::V5T).forms("Gd, Gm").op(
        "clz",
        |cpu, i| cpu.set_r(i.d, cpu.r_as(i.m, Kind::Bits).leading_zeros()),
        "Counts the zeros above the highest set bit.",
    ),
    THUMB2.op(
        "rbit",
        |cpu, i| cpu.set_r_as(i.d, Kind::Bits, cpu.r_as(i.m, Kind::Bits).reverse_bits()),
        "Reverses the order of the bits.",
    ),
    REVERSE.op("rev", |cpu, i| swap_bytes(cpu, i, 3), "Reverses the order of the four bytes."),
    REVERSE.op("rev16", |cpu, i| swap_bytes(cpu, i, 1), "Swaps the two bytes of each halfword."),
    REVERSE.op(
        "revsh",
        |cpu, i| cpu.set_r(i.d, cpu.part(i.m, DataType::S8, 0) << 8 | cpu.part(i.m, DataType::U8, 1)),
        "Swaps the two low bytes, and extends the sign of that halfword.",
    ),
    EXTEND.op("sxtb", |cpu, i| extend(cpu, i, DataType::S8), "Extends a byte's sign to a word."),
    EXTEND.op("sxth", |cpu, i| extend(cpu, i, DataType::S16), "Extends a halfword's sign to a word."),
    EXTEND.op("uxtb", |cpu, i| extend(cpu, i, DataType::U8), "Extends a byte with zeros to a word."),
    EXTEND.op("uxth", |cpu, i| extend(cpu, i, DataType::U16), "Extends a halfword with zeros to a word."),
    EXTEND_ADD.op("sxtab", |cpu, i| extend(cpu, i, DataType::S8), "Adds a signed byte to a word."),
    EXTEND_ADD.op("sxtah", |cpu, i| extend(cpu, i, DataType::S16), "Adds a signed halfword to a word."),
    EXTEND_ADD.op("uxtab", |cpu, i| extend(cpu, i, DataType::U8), "Adds an unsigned byte to a word."),
    EXTEND_ADD.op("uxtah", |cpu, i| extend(cpu, i, DataType::U16), "Adds an unsigned halfword to a word."),
    EXTEND_TWO.op(
        "sxtb16",
        |cpu, i| extend_two(cpu, i, DataType::S8),
        "Extends the signs of bytes 0 and 2 to two halfwords.",
    ),
    EXTEND_TWO.op(
        "uxtb16",
        |cpu, i| extend_two(cpu, i, DataType::U8),
        "Extends bytes 0 and 2 with zeros to two halfwords.",
    ),
    EXTEND_ADD.op("sxtab16", |cpu, i| extend_two(cpu, i, DataType::S8), "Adds signed bytes 0 and 2 to two halfwords."),
    EXTEND_ADD.op(
        "uxtab16",
        |cpu, i| extend_two(cpu, i, DataType::U8),
        "Adds unsigned bytes 0 and 2 to two halfwords.",
    ),
    DSP_V6.forms("Gd, Gn?, Gm(, lsl #0..31)?").op(
        "pkhbt",
        |cpu, i| pack(cpu, i, 0),
        "Joins the first source's bottom half to the top half of the shifted second.",
    ),
    DSP_V6.forms("Gd, Gn?, Gm(, asr #1..32)?").op(
        "pkhtb",
        |cpu, i| pack(cpu, i, 1),
        "Joins the first source's top half to the bottom half of the shifted second.",
    ),
    CRC.op("crc32b", |cpu, i| crc(cpu, i, CRC32, 8), "Feeds a byte into a CRC-32."),
    CRC.op("crc32h", |cpu, i| crc(cpu, i, CRC32, 16), "Feeds a halfword into a CRC-32."),
    CRC.op("crc32w", |cpu, i| crc(cpu, i, CRC32, 32), "Feeds a word into a CRC-32."),
    CRC.op("crc32cb", |cpu, i| crc(cpu, i, CRC32C, 8), "Feeds a byte into a CRC-32C."),
    CRC.op("crc32ch", |cpu, i| crc(cpu, i, CRC32C, 16), "Feeds a halfword into a CRC-32C."),
    CRC.op("crc32cw", |cpu, i| crc(cpu, i, CRC32C, 32), "Feeds a word into a CRC-32C."),
];

/// The field's lowest bit and its width.
fn field(cpu: &Cpu, i: &Inst) -> (u32, u32) {
    cpu.show_constant(i.imm2);
    cpu.show_constant(i.imm);
    (i.imm as u32, i.imm2 as u32)
}

/// With no source register, inserts zeros.
fn insert(cpu: &mut Cpu, i: &Inst) {
    let (d, n, (low, width)) = (cpu.r_as(i.d, Kind::Bits), cpu.r_as(i.n, Kind::Bits), field(cpu, i));
    let bits = if i.n.is_present() { n.field(0, width) } else { n };
    cpu.set_r_as(i.d, Kind::Bits, d.with_field(low, width, bits));
}

fn extract(cpu: &Cpu, i: &Inst) -> Word {
    let (n, (low, width)) = (cpu.r_as(i.n, Kind::Bits), field(cpu, i));
    n.field(low, width)
}

fn sign_extended(field: Word, width: u32) -> Word {
    field.sign_extend(width).named("signed", [field])
}

fn swap_bytes(cpu: &mut Cpu, i: &Inst, flip: u32) {
    cpu.write_parts(i.d, DataType::BYTE, &mut |cpu, byte| cpu.part(i.m, DataType::BYTE, byte ^ flip));
}

fn extend(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    let rotation = u32::from(i.shift_amount);
    let extended: Word = match rotation % ty.bits {
        0 => cpu.part(i.m, ty, rotation / ty.bits).stated().cast(),
        _ if ty.is_signed() => sign_extended(cpu.r(i.m).rotate_right(rotation).field(0, ty.bits), ty.bits),
        _ => cpu.r(i.m).rotate_right(rotation).field(0, ty.bits),
    };
    cpu.set_r(i.d, cpu.r(i.n) + extended);
}

fn extend_two(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.write_parts(i.d, ty.sized(16), &mut |cpu, half| {
        let addend = if i.n.is_present() { cpu.part(i.n, ty.sized(16), half) } else { 0.into() };
        addend + cpu.part(i.m, ty, (2 * half + u32::from(i.shift_amount) / 8) % 4).stated()
    });
}

fn pack(cpu: &mut Cpu, i: &Inst, kept: u32) {
    cpu.write_parts(i.d, DataType::HALFWORD, &mut |cpu, half| match half == kept {
        true => cpu.part(i.n, DataType::HALFWORD, half),
        false => operand2(cpu, i).value.field(16 * half, 16).cast(),
    });
}

fn crc(cpu: &mut Cpu, i: &Inst, polynomial: u32, bits: u32) {
    let (n, m) = (cpu.r_as(i.n, Kind::Bits), cpu.r_as(i.m, Kind::Bits));
    let crc = (0..bits).fold(n ^ m.zero_extend(bits), |crc, _| crc >> 1 ^ crc.bit(0).select(polynomial, 0));
    cpu.set_r_as(i.d, Kind::Bits, crc.named("crc", [n, m]));
}
