//! Values as they lie in memory. The elements of a vector are packed bit by bit.

use lanestep_bits::Bits;
use lanestep_machine::Memory;
use lanestep_target::{Address, ValueType};

pub(crate) fn write(ty: &ValueType, leaves: &[Bits], address: Address, memory: &mut Memory) {
    let mut leaves = leaves.iter();
    ty.for_each_part(0, &mut |element, lanes, offset| {
        let part = leaves.by_ref().take(lanes.unwrap_or(1) as usize);
        let bytes = match element.bits() % 8 {
            0 => part.flat_map(Bits::to_le_bytes).collect(),
            _ => part
                .cloned()
                .reduce(|low, high| low.concat(&high))
                .map(|packed| packed.to_le_bytes())
                .unwrap_or_default(),
        };
        memory.initialise(address.plus(offset), &bytes);
    });
}

pub(crate) fn read(ty: &ValueType, address: Address, memory: &Memory) -> Vec<Bits> {
    let mut leaves = Vec::new();
    ty.for_each_part(0, &mut |element, lanes, offset| {
        let (width, lanes) = (element.bits(), lanes.unwrap_or(1));
        let packed = Bits::from_le_bytes(
            width * lanes,
            &bytes(address.plus(offset), (width * lanes).div_ceil(8).into(), memory),
        );
        leaves.extend((0..lanes).map(|lane| packed.extract(lane * width, width)));
    });
    leaves
}

/// At most as many as a run may write.
pub(crate) fn bytes(address: Address, size: u64, memory: &Memory) -> Vec<u8> {
    let mut bytes = vec![0; size.min(Memory::LIMIT as u64) as usize];
    memory.peek(address, &mut bytes);
    bytes
}
