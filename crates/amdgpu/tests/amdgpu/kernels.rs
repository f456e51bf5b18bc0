//! The gallery's OpenCL kernels, over several workgroups, against results computed here.

use lanestep_machine::{Executor, Memory};
use lanestep_target::address::WIDE_BUFFERS;
use lanestep_target::{Address, Grid};

use crate::compiled::{Compiled, word};

const OUTPUT: u64 = WIDE_BUFFERS;
const INPUT: u64 = WIDE_BUFFERS + 0x10_0000;
/// What the output holds at the start: 1.0.
const INITIAL: u32 = 0x3f80_0000;

struct Kernel {
    text: &'static str,
    group_size: [u32; 3],
    groups: [u32; 3],
    /// The arguments after the output and the input.
    scalars: &'static [u64],
    input: fn(u32) -> u32,
    expected: fn(&[u32]) -> Vec<u32>,
}

fn scrambled(index: u32) -> u32 {
    index.wrapping_mul(2_654_435_761) >> 8
}

const KERNELS: [Kernel; 5] = [
    Kernel {
        text: include_str!("../../../../examples/kernels/01-saxpy.ll"),
        group_size: [64, 1, 1],
        groups: [3, 1, 1],
        scalars: &[2.5_f32.to_bits() as u64, 150],
        input: |index| (index as f32).to_bits(),
        expected: |_| {
            (0..192).map(|index| if index < 150 { (2.5 * index as f32 + 1.0).to_bits() } else { INITIAL }).collect()
        },
    },
    Kernel {
        text: include_str!("../../../../examples/kernels/02-reduction.ll"),
        group_size: [128, 1, 1],
        groups: [3, 1, 1],
        scalars: &[],
        input: scrambled,
        expected: |input| input[..384].chunks(128).map(|group| group.iter().sum()).collect(),
    },
    Kernel {
        text: include_str!("../../../../examples/kernels/03-prefix-sum.ll"),
        group_size: [128, 1, 1],
        groups: [3, 1, 1],
        scalars: &[],
        input: scrambled,
        expected: |input| (0..384).map(|index| input[index / 128 * 128..=index].iter().sum()).collect(),
    },
    Kernel {
        text: include_str!("../../../../examples/kernels/04-transpose.ll"),
        group_size: [16, 16, 1],
        groups: [2, 2, 1],
        scalars: &[],
        input: scrambled,
        expected: |input| (0..1024).map(|index| input[index % 32 * 32 + index / 32]).collect(),
    },
    Kernel {
        text: include_str!("../../../../examples/kernels/05-histogram.ll"),
        group_size: [128, 1, 1],
        groups: [3, 1, 1],
        scalars: &[],
        input: scrambled,
        expected: |input| {
            let bins = || input[..96].iter().flat_map(|word| word.to_le_bytes()).map(|byte| byte % 16);
            (0..16).map(|bin| INITIAL + bins().filter(|&other| other == bin).count() as u32).collect()
        },
    },
];

impl Kernel {
    fn input(&self) -> Vec<u32> {
        (0..1024).map(self.input).collect()
    }

    fn run(&self, compiled: &Compiled) -> Box<dyn Executor> {
        let mut memory = Memory::default();
        memory.initialise(
            Address::global(INPUT),
            &self.input().into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>(),
        );
        memory.initialise(Address::global(OUTPUT), &INITIAL.to_le_bytes().repeat(1024));
        let grid = Grid { group_size: self.group_size, groups: self.groups, ..Grid::wave(64) };
        compiled.run(&grid, &|index, _| [&[OUTPUT, INPUT], self.scalars].concat()[index], memory)
    }
}

#[test]
fn each_gives_the_right_output_and_no_warning_on_each_gpu() {
    for kernel in &KERNELS {
        let expected = (kernel.expected)(&kernel.input());
        let compiled = Compiled::each_in(kernel.text);
        assert_eq!(
            compiled.iter().map(|compiled| &compiled.target.cpu).collect::<Vec<_>>(),
            ["gfx900", "gfx942", "gfx1100", "gfx1200"]
        );
        for compiled in compiled {
            let machine = kernel.run(&compiled);
            let output: Vec<u32> =
                (0..expected.len() as u64).map(|index| word(&*machine, Address::global(OUTPUT + 4 * index))).collect();
            assert_eq!(
                (&output, &machine.world().warnings),
                (&expected, &vec![]),
                "{} for {}",
                compiled.asm[0],
                compiled.target
            );
        }
    }
}

#[test]
fn each_is_flagged_with_a_needed_wait_or_barrier_removed() {
    let synchronises =
        ["s_waitcnt vmcnt", "s_waitcnt lgkmcnt", "s_wait_loadcnt", "s_wait_dscnt", "s_wait_kmcnt", "s_barrier"];
    for kernel in &KERNELS {
        for compiled in Compiled::each_in(kernel.text) {
            let starts = |index: usize, start: &str| compiled.asm[index].trim().starts_with(start);
            // A fence waits for global memory too, through which these kernels exchange nothing.
            let is_spare = |index: usize| starts(index, "s_wait_loadcnt 0") && starts(index + 1, "s_barrier");
            let is_needed = |index: &usize| synchronises.iter().any(|start| starts(*index, start)) && !is_spare(*index);
            let needed: Vec<usize> = (0..compiled.asm.len()).filter(is_needed).collect();
            assert!(needed.len() >= 3);
            for index in needed {
                let mut changed = Compiled { holds_terms: false, ..compiled.clone() };
                let removed = changed.asm.remove(index);
                let is_flagged = !kernel.run(&changed).world().warnings.is_empty();
                assert!(is_flagged, "{} for {} without line {index}, {removed}", compiled.asm[0], compiled.target);
            }
        }
    }
}
