//! MVE's loads and stores: contiguous, gathered and interleaved.

use lanestep_bits::arm::interleaving_stage;
use lanestep_machine::Kind;

use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Indexing, Inst, Suffix, Word};
use crate::vector::both::{MVE, SIZES};
use crate::vector::shapes::transfer;

/// Moves one lane to or from `address`, where it takes `bits` bits. A lane that is switched off loads zero.
fn element(cpu: &mut Cpu, inst: &Inst, load: bool, bits: u32, index: u32, address: &dyn Fn(&Cpu) -> Word) {
    // The machine works a word at a time, and a predicate can switch off half of a doubleword.
    let (ty, stored) = (inst.ty.sized(inst.ty.bits.min(32)), inst.ty.sized(bits.min(32)));
    let words = bits.div_ceil(32);
    for word in 0..words {
        let index = index * words + word;
        let place = if cpu.big_endian { words - 1 - word } else { word };
        let aligned_address = |cpu: &Cpu| {
            let address = address(cpu) + 4 * place;
            cpu.expect_aligned(address, (stored.bits / 8) as u8);
            address
        };
        let is_active = cpu.is_active(ty, index);
        if load {
            let value = is_active.pick(|| stored.value(cpu.load(aligned_address(cpu), stored)), || 0.into());
            cpu.set_lane(inst.d, ty, index, value);
        } else {
            is_active.then(|| cpu.store(aligned_address(cpu), stored, cpu.lane(inst.d, ty, index)));
        }
        cpu.next_lane();
    }
}

fn contiguous<const LOAD: bool, const BITS: u32>(cpu: &mut Cpu, inst: &Inst) {
    cpu.access(inst, |cpu, address| {
        for index in 0..128 / inst.ty.bits {
            element(cpu, inst, LOAD, BITS, index, &|_| address + index * BITS / 8);
        }
    });
}

/// The type and place of the offset or address for a lane. That for a doubleword is its low word.
fn address_lane(inst: &Inst, index: u32) -> (DataType, u32) {
    (DataType::WORD.sized(inst.ty.bits.min(32)), index * inst.ty.bits.div_ceil(32))
}

/// `[Rn, Qm]` and `[Qm, #imm]`.
fn scattered<const LOAD: bool, const BITS: u32>(cpu: &mut Cpu, inst: &Inst) {
    let base = cpu.r_as(inst.n, Kind::Address) + inst.imm as u32;
    cpu.share_reads();
    let address = |cpu: &Cpu, index| {
        let (ty, lane) = address_lane(inst, index);
        base + (cpu.lane(inst.m, ty, lane).cast::<u32>() << inst.shift_amount)
    };
    let lanes = 0..128 / inst.ty.bits;
    lanes.clone().for_each(|index| element(cpu, inst, LOAD, BITS, index, &|cpu| address(cpu, index)));
    if inst.indexing == Indexing::Pre {
        // Every address is written back, whatever the predicate.
        for index in lanes {
            let (ty, lane) = address_lane(inst, index);
            cpu.set_lane(inst.m, ty, lane, address(cpu, index));
            cpu.next_lane();
        }
    }
}

/// One stage of an interleaving transfer, which moves four words of the block: two from each half.
fn interleaved<const LOAD: bool, const STAGE: u32>(cpu: &mut Cpu, inst: &Inst) {
    let (registers, step) = (inst.list.len(), inst.ty.bits / 8);
    cpu.access_block(inst, 16 * registers, |cpu, address| {
        cpu.expect_aligned(address, step as u8);
        for offset in
            interleaving_stage(registers, STAGE).into_iter().flat_map(|at| (at..at + 8).step_by(step as usize))
        {
            let (register, lane) = (inst.list.get(offset / step % registers), offset / step / registers);
            transfer::<LOAD>(cpu, address + offset, register, inst.ty, lane);
        }
    });
}

/// The addressing modes with a base of this class and an offset in this range.
macro_rules! indexed {
    ($base:literal, $offset:literal) => {
        MVE.forms(concat!(
            "Qd, ([", $base, "(, ", $offset, ")?] | [", $base, ", ", $offset, "]! | [", $base, "], ", $offset, ")"
        ))
    };
}

const PAIR: Def = MVE.types(SIZES).suffix(Suffix::None).forms("{Q*2}, [Rn] | {Q*2}, [Gn]!");
const QUAD: Def = PAIR.forms("{Q*4}, [Rn] | {Q*4}, [Gn]!");

const LOAD: &str = "Loads consecutive elements; lanes that are switched off become zero.";
const LOAD_WIDENING: &str = "Loads consecutive elements and extends them; lanes that are switched off become zero.";
const STORE: &str = "Stores the active lanes to consecutive elements.";
const STORE_NARROWING: &str = "Stores the low bits of the active lanes to consecutive elements.";
const GATHER: &str = "Loads each active lane from an address of its own; the other lanes become zero.";
const SCATTER: &str = "Stores each active lane to an address of its own, lowest lane first.";
const DEAL: &str = "Loads 16 bytes of an interleaved block; all the stages together fill the listed registers.";
const INTERLEAVE: &str = "Stores 16 bytes of an interleaved block; all the stages together store the listed registers.";

pub(super) const DEFS: &[Def] = &[
    indexed!("Rn", "#-127..127").types("u8 8").op("vldrb", contiguous::<true, 8>, LOAD),
    indexed!("Rn", "#-254..254*2").types("u16 16").op("vldrh", contiguous::<true, 16>, LOAD),
    indexed!("Rn", "#-508..508*4").types("u32 32").op("vldrw", contiguous::<true, 32>, LOAD),
    indexed!("Ln", "#-127..127").types("s16 s32 u16 u32").op("vldrb", contiguous::<true, 8>, LOAD_WIDENING),
    indexed!("Ln", "#-254..254*2").types("s32 u32").op("vldrh", contiguous::<true, 16>, LOAD_WIDENING),
    indexed!("Rn", "#-127..127").types("8").op("vstrb", contiguous::<false, 8>, STORE),
    indexed!("Rn", "#-254..254*2").types("16").op("vstrh", contiguous::<false, 16>, STORE),
    indexed!("Rn", "#-508..508*4").types("32").op("vstrw", contiguous::<false, 32>, STORE),
    indexed!("Ln", "#-127..127").types("16 32").op("vstrb", contiguous::<false, 8>, STORE_NARROWING),
    indexed!("Ln", "#-254..254*2").types("32").op("vstrh", contiguous::<false, 16>, STORE_NARROWING),
    MVE.types("u8 8 s16 s32 u16 u32").forms("Qd, [Rn, Qm~d]").op("vldrb", scattered::<true, 8>, GATHER),
    MVE.types("u16 16 s32 u32").forms("Qd, [Rn, Qm~d(, uxtw #1)?]").op("vldrh", scattered::<true, 16>, GATHER),
    MVE.types("u32 32").forms("Qd, ([Rn, Qm~d(, uxtw #2)?] | [Qm~d(, #-508..508*4)?](!)?)").op(
        "vldrw",
        scattered::<true, 32>,
        GATHER,
    ),
    MVE.types("u64 64").forms("Qd, ([Rn, Qm~d(, uxtw #3)?] | [Qm~d(, #-1016..1016*8)?](!)?)").op(
        "vldrd",
        scattered::<true, 64>,
        GATHER,
    ),
    MVE.types(SIZES).forms("Qd, [Rn, Qm]").op("vstrb", scattered::<false, 8>, SCATTER),
    MVE.types("16 32").forms("Qd, [Rn, Qm(, uxtw #1)?]").op("vstrh", scattered::<false, 16>, SCATTER),
    MVE.types("32").forms("Qd, ([Rn, Qm(, uxtw #2)?] | [Qm(, #-508..508*4)?](!)?)").op(
        "vstrw",
        scattered::<false, 32>,
        SCATTER,
    ),
    MVE.types("64").forms("Qd, ([Rn, Qm(, uxtw #3)?] | [Qm(, #-1016..1016*8)?](!)?)").op(
        "vstrd",
        scattered::<false, 64>,
        SCATTER,
    ),
    PAIR.op("vld20", interleaved::<true, 0>, DEAL),
    PAIR.op("vld21", interleaved::<true, 1>, DEAL),
    QUAD.op("vld40", interleaved::<true, 0>, DEAL),
    QUAD.op("vld41", interleaved::<true, 1>, DEAL),
    QUAD.op("vld42", interleaved::<true, 2>, DEAL),
    QUAD.op("vld43", interleaved::<true, 3>, DEAL),
    PAIR.op("vst20", interleaved::<false, 0>, INTERLEAVE),
    PAIR.op("vst21", interleaved::<false, 1>, INTERLEAVE),
    QUAD.op("vst40", interleaved::<false, 0>, INTERLEAVE),
    QUAD.op("vst41", interleaved::<false, 1>, INTERLEAVE),
    QUAD.op("vst42", interleaved::<false, 2>, INTERLEAVE),
    QUAD.op("vst43", interleaved::<false, 3>, INTERLEAVE),
];
