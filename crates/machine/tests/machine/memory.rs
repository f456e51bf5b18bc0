use std::collections::BTreeMap;

use lanestep_bits::Rng;
use lanestep_machine::{Memory, MemoryError, junk};
use lanestep_target::{Address, Space};

#[test]
fn memory_behaves_like_a_map_of_bytes_over_junk() {
    let (mut rng, mut model, mut memory) = (Rng::new(1), BTreeMap::new(), Memory::default());
    memory.initialise(Address::global(0x2040), &[7; 100]);
    memory.freeze();
    let mut memory = memory.with_seed(9);
    for _ in 0..400 {
        let space = *rng.pick(&[Space::Global, Space::Local(0), Space::Private(3)]);
        let start = Address::new(space, 0x2000 + rng.below(4000));
        let mut bytes: Vec<u8> = (0..rng.below(150)).map(|_| rng.next_u64() as u8).collect();
        if rng.one_in(4) {
            memory.store(start, &bytes).unwrap();
            model.extend(bytes.iter().zip(0..).map(|(&byte, index)| (start.plus(index), byte)));
            continue;
        }
        memory.load(start, &mut bytes).unwrap();
        for (&byte, address) in bytes.iter().zip((0..).map(|index| start.plus(index))) {
            let initial = (space == Space::Global && (0x2040..0x2040 + 100).contains(&address.offset)).then_some(7);
            assert_eq!(byte, model.get(&address).copied().or(initial).unwrap_or(junk::byte(9, address)));
        }
    }
    assert_eq!(memory.written().collect::<BTreeMap<_, _>>(), model);
}

#[test]
fn only_global_null_faults() {
    let null = Address::global(8);
    assert_eq!(Memory::default().store(null, &[0]), Err(MemoryError::Null(null)));
    assert_eq!(Memory::default().store(Address::new(Space::Local(0), 0), &[0]), Ok(()));
}
