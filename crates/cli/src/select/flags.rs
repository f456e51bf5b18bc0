//! The flags that pick functions, targets and a source of asm.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;
use lanestep_core::{AsmSource, TargetOption};

use crate::includes::IncludeFlags;
use crate::llc::Llc;
use crate::source::Source;

pub const LLC_FLAGS: [&str; 5] = ["mtriple", "march", "mcpu", "mattr", "float-abi"];

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Target, in place of the RUN lines")]
pub struct TargetFlags {
    /// As for llc, with one dash or two.
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    #[arg(long, value_name = "ARCH")]
    march: Option<String>,
    #[arg(long, value_name = "CPU")]
    mcpu: Option<String>,
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Vec<String>,
    #[arg(long, value_name = "ABI")]
    float_abi: Option<String>,
    /// A short name, such as aarch64, apple, neon, mve or gfx900, or any of llc's flags in one word.
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub target: Option<String>,
}

impl TargetFlags {
    /// The flags for llc; empty if none was given.
    pub fn llc_args(&self) -> Result<Vec<String>> {
        let mut args = match &self.target {
            Some(name) => TargetOption::named(name)?.llc_args,
            None => Vec::new(),
        };
        let features = Some(self.mattr.join(",")).filter(|features| !features.is_empty());
        let values = [&self.mtriple, &self.march, &self.mcpu, &features, &self.float_abi];
        args.extend(
            LLC_FLAGS.iter().zip(values).filter_map(|(name, value)| Some(format!("-{name}={}", value.as_ref()?))),
        );
        Ok(args)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AsmFrom {
    /// The CHECK lines.
    Checks,
    /// The built-in compiler.
    Builtin,
    /// A real llc.
    Llc,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct Selectors {
    /// Only this function; may be repeated.
    #[arg(long = "function", value_name = "NAME")]
    pub functions: Vec<String>,
    /// Only the RUN command that starts on this line.
    #[arg(long, value_name = "LINE", conflicts_with_all = ["mtriple", "march", "mcpu", "mattr", "float_abi", "target"])]
    pub(super) run_line: Option<u32>,
    /// Take the asm from this file: a few instructions, or llc's whole output.
    #[arg(long, value_name = "FILE")]
    asm: Option<PathBuf>,
    /// Without this, the asm is the CHECK lines. Only outside a RUN line does the built-in compiler stand in for them.
    #[arg(long, value_name = "SOURCE", conflicts_with = "asm")]
    asm_from: Option<AsmFrom>,
    /// The llc for `--asm-from llc`; naming one implies that source.
    #[arg(long, value_name = "PROGRAM", conflicts_with = "asm")]
    llc: Option<PathBuf>,
    /// The clang that turns C, OpenCL C or HIP into IR and asm; by default the one on PATH.
    #[arg(long, value_name = "PROGRAM")]
    pub(super) clang: Option<PathBuf>,
    /// A kernel's launch: the size of a workgroup, and how many there are. Each may have dimensions: 16,16x4.
    #[arg(long, value_name = "SIZE[xGROUPS]")]
    grid: Option<String>,
    /// A precondition on an argument: n=5, n=1..64, 'n>0', 'n!=0' or n%16=0. May be repeated.
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    assume: Vec<String>,
    #[command(flatten)]
    pub target: TargetFlags,
    #[command(flatten)]
    pub includes: IncludeFlags,
}

/// Where every case of a command gets its asm.
#[derive(Clone)]
pub enum Asm {
    Core(AsmSource),
    Text {
        name: String,
        text: Arc<str>,
    },
    Llc(Llc),
    /// What clang made of the same C as the IR.
    Clang(Arc<str>),
}

impl Selectors {
    pub fn asm(&self) -> Result<Asm> {
        if let Some(path) = &self.asm {
            return Source::read(path).map(|Source { name, text, .. }| Asm::Text { name, text: text.into() });
        }
        Ok(match (self.asm_from, &self.llc) {
            (Some(AsmFrom::Llc), program) | (None, program @ Some(_)) => {
                crate::tool::require_room()?;
                Asm::Llc(Llc::find(program.as_deref())?)
            }
            (Some(AsmFrom::Checks), _) => Asm::Core(AsmSource::Checks),
            (Some(AsmFrom::Builtin), _) => Asm::Core(AsmSource::Builtin),
            (None, None) => Asm::Core(AsmSource::Auto),
        })
    }

    /// What `--grid` and each `--assume` state.
    pub fn preconditions(&self) -> Vec<String> {
        self.grid.iter().map(|grid| format!("grid={grid}")).chain(self.assume.iter().cloned()).collect()
    }

    /// The flags that select the same asm again.
    pub fn asm_flags(&self) -> Vec<String> {
        let from = self.asm_from.and_then(|from| from.to_possible_value()).map(|from| from.get_name().to_owned());
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let flags = [
            ("--asm", path(&self.asm)),
            ("--asm-from", from),
            ("--llc", path(&self.llc)),
            ("--clang", path(&self.clang)),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
            .chain(self.includes.words())
            .collect()
    }
}
