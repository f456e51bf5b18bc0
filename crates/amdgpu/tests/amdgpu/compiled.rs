//! Runs the CHECK lines of an IR file on given arguments and memory.

use lanestep_amdgpu::assemble;
use lanestep_bits::Bits;
use lanestep_ir::DataLayout;
use lanestep_machine::{Assembly, Executor, Launch, Memory, Stop};
use lanestep_target::{Grid, Signature, Target};

use crate::recorded::terms::Terms;

const STEP_LIMIT: u64 = 1_000_000;

/// A file's first function, as compiled for one of its RUN lines.
#[derive(Clone)]
pub struct Compiled {
    pub target: Target,
    pub signature: Signature,
    pub asm: Vec<String>,
    /// Whether a run also holds each step against its terms, which takes far longer.
    pub holds_terms: bool,
}

impl Compiled {
    pub fn each_in(text: &str) -> Vec<Compiled> {
        let (module, test) = (lanestep_ir::parse(text), lanestep_lit::Test::new(text));
        let (_, function) = module.definitions().next().unwrap();
        let signature = function.signature(&DataLayout::parse("e-p3:32:32-p5:32:32-i64:64").unwrap()).unwrap();
        let compiled = |(index, run): (usize, &lanestep_lit::Run)| Compiled {
            target: Target::from_llc_args(&[lanestep_amdgpu::ARCH], &run.llc_args, None).unwrap(),
            signature: signature.clone(),
            asm: test.expected_asm(&function.name, index).ok().unwrap().into_iter().map(|line| line.text).collect(),
            holds_terms: true,
        };
        test.runs().iter().enumerate().map(compiled).collect()
    }

    /// `argument` gives a parameter's value for a work-item. The grid's wave size is the target's.
    pub fn run(&self, grid: &Grid, argument: &dyn Fn(usize, u32) -> u64, mut memory: Memory) -> Box<dyn Executor> {
        let program = assemble(&Assembly::bare(self.target.clone(), &self.asm.join("\n"))).unwrap();
        let grid = Grid { wave_size: program.wave_size(), ..grid.clone() };
        let widths = self.signature.parameters.iter().map(|parameter| parameter.ty.leaves()[0].bits()).enumerate();
        let for_items = |(index, width)| {
            (0..grid.item_count()).map(|item| vec![Bits::from_u64(width, argument(index, item))]).collect()
        };
        let arguments: Vec<_> = widths.map(for_items).collect();
        let signature = Some(&self.signature);
        let launch = Launch { signature, arguments: &arguments, diagnose: true, ..Launch::bare(&grid) };
        program.prepare_memory(&launch, &mut memory);
        let mut machine = program.start(&launch, memory).unwrap();
        let stop = match self.holds_terms {
            true => Terms::new(&*program).run(&mut *machine, STEP_LIMIT),
            false => Ok(machine.run(STEP_LIMIT)),
        };
        assert_eq!(stop, Ok(Stop::Finished), "{}", self.target);
        machine
    }
}

pub fn word(machine: &dyn Executor, address: lanestep_target::Address) -> u32 {
    let mut bytes = [0; 4];
    machine.world().memory.peek(address, &mut bytes);
    u32::from_le_bytes(bytes)
}
