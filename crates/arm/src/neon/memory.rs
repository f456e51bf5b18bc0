//! NEON's structure loads and stores. A structure is 1 to 4 neighbouring elements, each in a register of its own.

use crate::cpu::Cpu;
use crate::isa::{Def, Inst};
use crate::vector::both::{NEON, SIZES};
use crate::vector::shapes::transfer;

/// Every lane of the listed registers. A list longer than a structure holds that many further runs of them.
fn whole<const LOAD: bool, const MEMBERS: u32>(cpu: &mut Cpu, inst: &Inst) {
    let (runs, lanes, step) = (inst.list.len() / MEMBERS, 64 / inst.ty.bits, inst.ty.bits / 8);
    cpu.access_block(inst, 8 * inst.list.len(), |cpu, address| {
        for element in 0..inst.list.len() * lanes {
            let (structure, member) = (element / MEMBERS, element % MEMBERS);
            let register = inst.list.get(member * runs + structure / lanes);
            transfer::<LOAD>(cpu, address + element * step, register, inst.ty, structure % lanes);
        }
    });
}

fn one_lane<const LOAD: bool>(cpu: &mut Cpu, inst: &Inst) {
    let (lane, step) = (inst.lane.unwrap_or(0).into(), inst.ty.bits / 8);
    cpu.access_block(inst, step * inst.list.len(), |cpu, address| {
        for (member, register) in (0..).zip(inst.list.iter()) {
            transfer::<LOAD>(cpu, address + member * step, register, inst.ty, lane);
        }
    });
}

fn all_lanes<const MEMBERS: u32>(cpu: &mut Cpu, inst: &Inst) {
    let step = inst.ty.bits / 8;
    cpu.access_block(inst, step * MEMBERS, |cpu, address| {
        for (member, register) in (0..).zip(inst.list.iter()) {
            let value = cpu.load(address + member % MEMBERS * step, inst.ty);
            (0..64 / inst.ty.bits).for_each(|index| cpu.set_lane(register, inst.ty, index, value));
            cpu.next_lane();
        }
    });
}

/// Forms from register lists, each with the alignment qualifiers that it allows.
macro_rules! lists {
    ($list:literal $($align:literal)? $(, $lists:literal $($aligns:literal)?)*) => {
        NEON.types(SIZES).forms(concat!(
            "(", $list, ", [Rn" $(, "(", $align, ")?")?
            $(, "] | ", $lists, ", [Rn" $(, "(", $aligns, ")?")?)*,
            "])(! | , Gm)?"
        ))
    };
}

const WHOLE_1: Def =
    lists!("({D*1} | {D*3})" ":64", "{D*2}" ":64 | :128", "{D*4}" ":64 | :128 | :256").types("8 16 32 64");
const WHOLE_2: Def = lists!("({D*2} | {D*2/2})" ":64 | :128", "{D*4}" ":64 | :128 | :256");
const WHOLE_3: Def = lists!("({D*3} | {D*3/2})" ":64");
const WHOLE_4: Def = lists!("({D*4} | {D*4/2})" ":64 | :128 | :256");
const LANE_BYTE: Def = lists!("{D*1[x]}").types("8");
const LANE_1: Def = lists!("{D*1[x]}" ":size").types("16 32");
const LANE_2: Def = lists!("({D*2[x]} | {D*2/2[x]})" ":size*2").check(check_lane);
const LANE_3: Def = lists!("({D*3[x]} | {D*3/2[x]})").check(check_lane);
const LANE_4: Def = lists!("({D*4[x]} | {D*4/2[x]})" ":size*4 | :64").check(check_lane);

fn check_lane(inst: &Inst) -> Result<(), &'static str> {
    if inst.ty.bits == 8 && inst.list.get(1) != inst.list.get(0).plus(1) {
        return Err("for single bytes the registers must be consecutive");
    }
    check_alignment(inst)
}

fn check_alignment(inst: &Inst) -> Result<(), &'static str> {
    match u32::from(inst.align) > inst.list.len() * inst.ty.bits / 8 {
        true => Err("the alignment cannot be more than the size of the structure"),
        false => Ok(()),
    }
}

pub(super) const DEFS: &[[Def; 2]] = &[
    [
        WHOLE_1.op("vld1", whole::<true, 1>, "Loads registers from consecutive elements."),
        WHOLE_1.op("vst1", whole::<false, 1>, "Stores registers to consecutive elements."),
    ],
    [
        WHOLE_2.op("vld2", whole::<true, 2>, "Loads pairs of elements, dealing them out to two vectors."),
        WHOLE_2.op("vst2", whole::<false, 2>, "Stores two vectors, interleaved."),
    ],
    [
        WHOLE_3.op("vld3", whole::<true, 3>, "Loads triples of elements, dealing them out to three registers."),
        WHOLE_3.op("vst3", whole::<false, 3>, "Stores three registers, interleaved."),
    ],
    [
        WHOLE_4.op("vld4", whole::<true, 4>, "Loads elements in fours, dealing them out to four registers."),
        WHOLE_4.op("vst4", whole::<false, 4>, "Stores four registers, interleaved."),
    ],
    by_lane(LANE_BYTE, "vld1", "vst1"),
    by_lane(LANE_1, "vld1", "vst1"),
    by_lane(LANE_2, "vld2", "vst2"),
    by_lane(LANE_3, "vld3", "vst3"),
    by_lane(LANE_4, "vld4", "vst4"),
];

const fn by_lane(def: Def, load: &'static str, store: &'static str) -> [Def; 2] {
    [
        def.op(load, one_lane::<true>, "Loads one lane of each listed register, and leaves the other lanes alone."),
        def.op(store, one_lane::<false>, "Stores one lane of each listed register."),
    ]
}

const ONE_TO_ALL: &str = "Loads one element into every lane.";
const EACH_TO_ALL: &str = "Loads one element for each listed register, into all of its lanes.";

pub(super) const TO_ALL_LANES: &[Def] = &[
    lists!("({D*1[]} | {D*2[]})").types("8").op("vld1", all_lanes::<1>, ONE_TO_ALL),
    lists!("({D*1[]} | {D*2[]})" ":size").types("16 32").op("vld1", all_lanes::<1>, ONE_TO_ALL),
    lists!("({D*2[]} | {D*2/2[]})" ":size*2").op("vld2", all_lanes::<2>, EACH_TO_ALL),
    lists!("({D*3[]} | {D*3/2[]})").op("vld3", all_lanes::<3>, EACH_TO_ALL),
    lists!("({D*4[]} | {D*4/2[]})" ":size*4 | :64").check(check_alignment).op("vld4", all_lanes::<4>, EACH_TO_ALL),
];
