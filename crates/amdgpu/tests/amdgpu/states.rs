//! Seeded start states, full of the values at which scalar, memory and control instructions change what they do.

use lanestep_machine::{Executor, Launch, Memory, Program, RegisterKind, RegisterSetting, junk};
use lanestep_target::address::{PRIVATE_APERTURE, SHARED_APERTURE, WIDE_BUFFERS};
use lanestep_target::{Address, Grid, Space};

/// Counts, positions and offsets, which are in range for a small buffer.
const SMALL: &[u32] = &[0, 0, 1, 2, 3, 4, 8, 12, 16, 31, 32, 33, 63, 64, 100, 0x100, 0x2000];
const INTEGERS: &[u32] = &[0, 1, 0x8000, 0xffff, 0x4_0008, 0x20_0000, 0x41_0003, 0x7fff_ffff, 0x8000_0000, !0, !0 - 1];
const SINGLES: &[u32] = &[0x3f80_0000, 0xbfc0_0000, 0x7f7f_ffff, 0x7f80_0000, 0xff80_0000, 0x7fc0_0001, 0x7f80_0001];
const HALVES: &[u32] = &[0x3c00, 0xbe00, 0x7bff, 0x7c00, 0xfc00, 0x7e01, 0x7c01, 0x8001, 0x3c00_8001];
const APERTURES: &[u32] = &[SHARED_APERTURE, PRIVATE_APERTURE, (WIDE_BUFFERS >> 32) as u32];
/// What a kernel is given, without the last word's count of lanes.
const SCRATCH_DESCRIPTOR: [u32; 4] = [0x1234_0000, 0x8000_7c00, !0, 1 << 23];
/// How much of LDS, and of the first global buffer, holds values of the same kinds as the registers.
const FILLED_BYTES: u64 = 0x140;

/// One wave at the first instruction, with `seed` deciding every register that it names, and EXEC, M0, SCC and MODE.
pub fn seeded(program: &dyn Program, seed: u64) -> Box<dyn Executor> {
    let mut count = 0;
    let mut random = || {
        count += 1;
        junk::register(seed, count, 0)
    };
    let named = program.describe(0).units;
    let mut settings = Vec::new();
    for register in program.registers() {
        let is_implicit = ["exec", "m0", "scc", "mode"].contains(&register.name.as_str());
        for unit in register.unit_range().filter(|unit| is_implicit || named.contains(unit)) {
            let (kind, lanes) = (random(), if register.kind == RegisterKind::PerThread { 64 } else { 1 });
            let mut value = || match register.name.as_str() {
                "scc" => random() & 1,
                "mode" => random(),
                "exec" => [0, 1, !0, !0, random(), random()][kind as usize % 6],
                "s0" | "s1" | "s2" | "s3" if seed % 4 == 3 => SCRATCH_DESCRIPTOR[usize::from(unit)],
                _ => value_of(kind, random()),
            };
            settings.push(RegisterSetting { unit, values: (0..lanes).map(|_| value()).collect() });
        }
    }
    let (mut memory, kind) = (Memory::default().with_seed(seed), random());
    for offset in (0..FILLED_BYTES).step_by(4) {
        let bytes = value_of(kind, random()).to_le_bytes();
        memory.initialise(Address::new(Space::Local(0), offset), &bytes);
        memory.initialise(Address::global(WIDE_BUFFERS + offset), &bytes);
    }
    start_wave(program, &settings, memory, seed, true)
}

/// One wave at the first instruction, with no arguments.
pub fn start_wave(
    program: &dyn Program,
    registers: &[RegisterSetting],
    memory: Memory,
    seed: u64,
    diagnose: bool,
) -> Box<dyn Executor> {
    let grid = Grid::wave(program.wave_size());
    let launch = Launch { name: "k", registers, seed, diagnose, ..Launch::bare(&grid) };
    program.start(&launch, memory).unwrap()
}

fn value_of(kind: u32, random: u32) -> u32 {
    let pools = [SMALL, SMALL, SMALL, INTEGERS, INTEGERS, SINGLES, HALVES, APERTURES, &[random], &[random]];
    let pool = pools[kind as usize % pools.len()];
    pool[random as usize % pool.len()]
}
