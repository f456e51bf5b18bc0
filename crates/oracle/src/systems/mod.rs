//! What differs between systems and GPUs beyond their instructions: llc's code for each function here must match its
//! IR. A file lists its targets on lines that start with `; target`.

use anyhow::{Context, Result, ensure};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetChoice, Verdict};

use crate::{Options, tools};

const FILES: [&str; 7] = [
    include_str!("aapcs64.ll"),
    include_str!("linking.ll"),
    include_str!("fp128.ll"),
    include_str!("gfx1250.ll"),
    include_str!("fpscr.ll"),
    include_str!("rounding.ll"),
    include_str!("vectors.ll"),
];
const INPUTS: usize = 40;

pub fn suite(options: &Options) -> Result<String> {
    let (mut search, mut cases, mut failures) = (CheckOptions::default(), 0, Vec::new());
    (search.inputs, search.seed) = (Some(options.count(INPUTS) as u32), options.seed);
    for ir in FILES {
        let document = Document::new(ir);
        let targets = ir.lines().filter_map(|line| line.strip_prefix("; target "));
        for flags in targets.filter(|flags| flags.contains(&options.only)) {
            let asm = tools::text(tools::llvm("llc")?.args(flags.split(' ')), ir).context("llc")?;
            let asm = AsmSource::Text(asm.into());
            for function in &document.outline().functions {
                let spec = CaseSpec::new(function.name.clone(), TargetChoice::Flags(flags.to_owned()), asm.clone());
                let report = document.case(&spec).check(&search);
                cases += 1;
                if report.verdict != Verdict::Match {
                    failures.push(format!("@{} {flags}: {:?}: {:?}", function.name, report.reason, report.message));
                }
            }
        }
    }
    ensure!(failures.is_empty(), "{} of {cases} do not match:\n{}", failures.len(), failures.join("\n"));
    Ok(format!("llc's code matches its IR in {cases} cases"))
}
