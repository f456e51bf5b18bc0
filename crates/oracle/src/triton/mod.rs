//! Four kernels as Triton compiles them, for three GPUs.
//!
//! The interpreter and the executor share the matrix instructions' layouts, so a wrong one would agree with itself.
//! Triton's idea of them owes us nothing: only with the right layouts do its kernels give what plain loops give.
//!
//! Triton is a download of 300 MB, so its output is recorded. `--record` installs it and compiles `kernels.py` again.

mod loops;

use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use lanestep_bits::FloatFormat;
use lanestep_core::{AsmSource, Case, CaseSpec, CheckOptions, Document, Edit, Preset, Progress, TargetChoice, Verdict};

use self::loops::{KERNELS, Kernel};
use crate::{Options, tools};

const FOLDER: &str = "crates/oracle/src/triton";
const REQUIREMENT: &str = "triton==3.9.0";
/// Each with the work-items of its two waves.
const GPUS: [(&str, u32); 3] = [("gfx942", 128), ("gfx1100", 64), ("gfx1201", 64)];
/// How the instructions start of which a kernel cannot lose one. gfx12's barrier is a signal and then this wait.
const VITAL: [&[&str]; 3] = [&["v_mfma_", "v_wmma_"], &["s_barrier\n", "s_barrier_wait"], &["v_exp_f32"]];
const FIRST_BUFFER: u64 = 0x2010_0000;
const BUFFER_SPACING: u64 = 0x10_0000;

pub fn suite(options: &Options) -> Result<String> {
    if options.record {
        record()?;
    }
    let all = KERNELS.iter().flat_map(|kernel| GPUS.map(|gpu| (kernel, gpu, format!("{}-{}", kernel.name, gpu.0))));
    let waiting = Mutex::new(all.filter(|(.., name)| name.contains(&options.only)).rev());
    let outcomes = Mutex::new(Vec::new());
    let work = || {
        while let Some((kernel, gpu, name)) = waiting.lock().ok().and_then(|mut waiting| waiting.next()) {
            let outcome = Compiled::read(kernel, gpu, &name).and_then(|compiled| compiled.examine(options));
            if let Ok(mut outcomes) = outcomes.lock() {
                outcomes.push(outcome.context(name));
            }
        }
    };
    let threads = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    let outcomes = outcomes.into_inner()?;
    let failures: Vec<String> = outcomes.iter().filter_map(|it| Some(format!("{:#}", it.as_ref().err()?))).collect();
    ensure!(failures.is_empty(), "{} fail:\n{}", failures.len(), failures.join("\n"));
    Ok(format!(
        "{} kernels match their IR and give what plain loops give; {} copies that lack an instruction are caught",
        outcomes.len(),
        outcomes.iter().flatten().sum::<usize>()
    ))
}

fn record() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (environment, output) = (scratch.path().join("python"), Path::new(FOLDER).join("compiled"));
    tools::bytes(Command::new("python3").args(["-m", "venv"]).arg(&environment), "")?;
    tools::bytes(Command::new(environment.join("bin/pip")).args(["install", REQUIREMENT]), "")?;
    std::fs::create_dir_all(&output)?;
    let mut python = Command::new(environment.join("bin/python"));
    python.arg(Path::new(FOLDER).join("kernels.py")).arg(output).env("TRITON_CACHE_DIR", scratch.path().join("cache"));
    tools::bytes(&mut python, "").map(drop)
}

struct Compiled {
    kernel: &'static Kernel,
    gpu: &'static str,
    work_items: u32,
    ir: Document,
    asm: String,
}

impl Compiled {
    fn read(kernel: &'static Kernel, (gpu, work_items): (&'static str, u32), name: &str) -> Result<Self> {
        let read = |extension| std::fs::read_to_string(format!("{FOLDER}/compiled/{name}.{extension}"));
        Ok(Self { kernel, gpu, work_items, ir: Document::new(&read("ll")?), asm: read("s")? })
    }

    fn case(&self, asm: &str) -> Case {
        // Triton tells LLVM to fuse products with sums by an option, which its IR does not show.
        let target = TargetChoice::Flags(format!("-mtriple=amdgcn-amd-amdhsa -mcpu={} -fp-contract=fast", self.gpu));
        self.ir.case(&CaseSpec::new(self.kernel.name, target, AsmSource::Text(asm.into())))
    }

    /// Gives the number of broken copies that were caught.
    fn examine(&self, options: &Options) -> Result<usize> {
        let mut search = CheckOptions::default();
        search.seed = options.seed;
        let report = self.case(&self.asm).check(&search);
        ensure!(report.verdict == Verdict::Match, "{}: {}", report.verdict, report.reason);
        self.compare_with_loops(options.seed)?;

        let lines: Vec<&str> = self.asm.split_inclusive('\n').collect();
        let mut caught = 0;
        for starts in VITAL {
            let is_vital = |at: &usize| starts.iter().any(|start| lines[*at].trim_start().starts_with(start));
            let Some(at) = (0..lines.len()).find(is_vital) else { continue };
            let verdict = self.case(&[&lines[..at], &lines[at + 1..]].concat().concat()).check(&search).verdict;
            ensure!(verdict == Verdict::Mismatch, "{verdict} without line {}, `{}`", at + 1, lines[at].trim());
            caught += 1;
        }
        Ok(caught)
    }

    fn compare_with_loops(&self, seed: u64) -> Result<()> {
        let (Kernel { format, input_lengths, size, groups, run, .. }, case) = (self.kernel, self.case(&self.asm));
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut number = || format.to_f64(format.from_f64(4.0 * rng.f64() - 2.0));
        let inputs: Vec<Vec<f64>> = input_lengths.iter().map(|&count| (0..count).map(|_| number()).collect()).collect();
        let address = |buffer: usize| format!("{:#x}", FIRST_BUFFER + buffer as u64 * BUFFER_SPACING);

        let grid = Edit::Grid { group_size: [self.work_items, 1, 1], groups: [*groups, 1, 1] };
        let mut state = case.edit(&case.start(Preset::Readable), &grid)?;
        // The inputs and the output come first, then the size, and then Triton's own pointers.
        let arguments = (0..=inputs.len()).map(address).chain([size.to_string()]);
        state.arguments.iter_mut().zip(arguments).for_each(|(argument, text)| *argument = text);
        state.memory = inputs.iter().enumerate().map(|(at, input)| (address(at), hex(input, *format))).collect();
        let mut debugger = case.debug(&state)?;
        let mut progress = debugger.apply(&lanestep_core::Command::Run);
        while progress == Progress::Unfinished {
            progress = debugger.resume();
        }
        let end = debugger.snapshot();
        ensure!(end.agrees == Some(true), "the IR and the asm do not agree on the loops' input");
        // The rows that no argument names are what is left in LDS.
        let output = end.results.iter().filter(|row| row.name.starts_with('%'));
        let ours = output.flat_map(|row| &row.asm).map(|text| text.parse());
        let (ours, theirs) = (ours.collect::<Result<Vec<f64>, _>>()?, run(&inputs));
        ensure!(ours.len() == theirs.len(), "it stores {} numbers, not {}", ours.len(), theirs.len());
        // A few roundings to the kernel's own type.
        let tolerance = 8.0 / (1u64 << format.fraction_bits()) as f64;
        for (at, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
            let scale = theirs.abs().max(self.kernel.least_scale);
            ensure!((ours - theirs).abs() <= tolerance * scale, "element {at} is {ours}, and the loops give {theirs}");
        }
        Ok(())
    }
}

fn hex(numbers: &[f64], format: FloatFormat) -> String {
    let bytes = |&number: &f64| format.from_f64(number).to_le_bytes().into_iter().take(format.bits() as usize / 8);
    numbers.iter().flat_map(bytes).map(|byte| format!("{byte:02x}")).collect()
}
