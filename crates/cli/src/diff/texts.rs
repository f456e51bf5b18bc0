//! `lanestep diff old.s new.s --declare ...`: whether two asm texts do the same.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lanestep_core::view::DocumentKind;
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, Severity, TargetChoice};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::Finding;
use crate::select::TargetFlags;
use crate::source::Source;
use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Two asm texts")]
pub struct Flags {
    /// The function's signature, such as 'i32 @sum(ptr, i32)', or a file of IR. May be repeated, for callees and
    /// globals.
    #[arg(long, value_name = "IR|FILE", requires = "new")]
    pub declare: Vec<String>,
    /// Only this function; may be repeated.
    #[arg(long = "function", value_name = "NAME", requires = "declare")]
    functions: Vec<String>,
    /// A precondition on an argument, as for `check`. May be repeated.
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true, requires = "declare")]
    assume: Vec<String>,
}

/// Whether a text is asm, and no test with CHECK lines.
pub fn is_asm(text: &str) -> bool {
    !text.contains("RUN:") && Document::new(text).outline().kind == DocumentKind::Asm
}

fn declarations(given: &[String]) -> Result<Source> {
    let one = |given: &String| match given.trim() {
        path if !path.contains('@') || Path::new(path).is_file() => Ok(Source::read(Path::new(path))?.text),
        whole if whole.starts_with('@') || whole.starts_with("declare") || whole.contains('\n') => Ok(whole.to_owned()),
        signature => Ok(format!("declare {signature}")),
    };
    let texts: Result<Vec<String>> = given.iter().map(one).collect();
    let name = given.first().filter(|path| given.len() == 1 && !path.contains('@'));
    Ok(Source::new(name.map_or("--declare", String::as_str), texts?.join("\n")))
}

pub(super) fn compare(
    asm: [&Source; 2],
    flags: &Flags,
    target: &TargetFlags,
    options: &CheckOptions,
) -> Result<Vec<Finding>> {
    let source = declarations(&flags.declare)?;
    let document = Document::new(&source.text);
    let outline = document.outline();
    let errors = terminal::messages(outline.messages.iter().filter(|it| it.severity == Severity::Error), &source, None);
    ensure!(errors.is_empty(), "the declarations cannot be read\n{errors}");
    ensure!(outline.kind == DocumentKind::Ir && !outline.functions.is_empty(), "{} declares no function", source.name);
    let own = || asm.iter().find_map(|asm| Some(Document::new(&asm.text).outline().targets.first()?.llc_args.clone()));
    let target = match (target.llc_args()?, outline.targets.first()) {
        (args, _) if !args.is_empty() => TargetChoice::Flags(args.join(" ")),
        (_, Some(option)) => option.choice.clone(),
        _ => {
            TargetChoice::Flags(own().context("no text names a target: give one with --mtriple or --target")?.join(" "))
        }
    };
    let texts = asm.map(|asm| AsmSource::Text(asm.text.as_str().into()));
    let cases = |function: &str| {
        texts
            .clone()
            .map(|asm| document.case(&CaseSpec::new(function, target.clone(), asm).assuming(flags.assume.join("; "))))
    };
    let declared = || outline.functions.iter().map(|function| function.name.as_str());
    let mut functions: Vec<&str> = flags.functions.iter().map(|name| name.trim_start_matches('@')).collect();
    if let Some(missing) = functions.iter().find(|name| !declared().any(|known| known == **name)) {
        anyhow::bail!("{} has no function `{missing}`; it has {}", source.name, terminal::some_of(declared()));
    }
    if functions.is_empty() {
        functions.extend(declared().filter(|name| cases(name).iter().any(lanestep_core::Case::is_labelled)));
    }
    if functions.is_empty() {
        functions.extend(declared().take(1));
    }
    let compare = |function: &str| {
        let [old, new] = cases(function);
        Finding { file: asm[1].name.clone(), subject: format!("@{function}"), comparison: old.compare(&new, options) }
    };
    Ok(functions.into_par_iter().map(compare).collect())
}
