//! A dynamic alloca moves a stack pointer that counts bytes for the whole wave.

use lanestep_amdgpu::Gpu;
use lanestep_machine::Memory;
use lanestep_target::address::PRIVATE_FRAME;
use lanestep_target::{Address, Grid, Space};

use crate::compiled::{Compiled, word};

const COUNTS: [u64; 3] = [1, 5, 100];
/// The fixed frame takes 128 bytes, and sizes are rounded up to 16.
const EXPECTED: [(u64, u64); 3] = [(PRIVATE_FRAME + 128, 16), (PRIVATE_FRAME + 128, 32), (PRIVATE_FRAME + 128, 400)];

/// Where `count` words are put and how much they take, in bytes a lane. llc's pointers are the stack pointer's values.
fn allocate(compiled: &Compiled, count: u64) -> (u64, u64) {
    let gpu = Gpu::new(&compiled.target).unwrap();
    let argument = |index: usize, item: u32| [count, 1000 + u64::from(item)][index];
    let machine = compiled.run(&Grid::wave(gpu.wave_size), &argument, Memory::default());
    let finish = machine.finish();
    assert_eq!((finish.violations, &machine.world().warnings), (vec![], &vec![]));
    let [words, bytes] = [0, 1].map(|leaf| finish.results[0][leaf].to_u64());
    for lane in 0..gpu.wave_size {
        let stored = word(&*machine, Address::new(Space::Private(lane), words + 4 * (count - 1)));
        assert_eq!(stored, 1000 + lane, "each lane has its own array");
    }
    let scale = u64::from(machine.stack(0, 0).scale);
    assert_eq!(scale, gpu.wave_size.into());
    assert_eq!(words % (64 * scale), 0, "alignment");
    (words / scale, (bytes - words) / scale)
}

#[test]
fn address_alignment_and_size_hold_in_waves_of_32_and_64() {
    for compiled in Compiled::each_in(include_str!("ir/alloca.ll")) {
        assert_eq!(COUNTS.map(|count| allocate(&compiled, count)), EXPECTED, "{}", compiled.target);
    }
}

#[test]
fn they_do_not_hold_with_the_other_wave_sizes_shift() {
    for mut compiled in Compiled::each_in(include_str!("ir/alloca.ll")) {
        let (right, wrong) =
            if Gpu::new(&compiled.target).unwrap().wave_size == 32 { (", 5", ", 6") } else { (", 6", ", 5") };
        let shift = compiled.asm.iter_mut().find(|line| line.contains("s_lshl_b32") && line.ends_with(right)).unwrap();
        *shift = shift.replace(right, wrong);
        for (count, expected) in COUNTS.into_iter().zip(EXPECTED) {
            assert_ne!(allocate(&compiled, count), expected, "{}", compiled.target);
        }
    }
}
