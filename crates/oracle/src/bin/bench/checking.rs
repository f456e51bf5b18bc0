//! Times whole `lanestep check` processes.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use lanestep_core::{Document, TargetOption};
use lanestep_oracle::tools;

use crate::{Row, llvm_test, llvm_tests, peak_megabytes, timed, timed_with_cpu};

const TURNS: usize = 21;
const FLAGSHIP: [&str; 3] = ["vsra.ll", "mve-vecreduce-fminmax.ll", "sdiv64.ll"];

/// Checking a file, against llc merely compiling it for the same RUN lines.
pub fn flagship() -> Result<Vec<Row>> {
    let row = |name: &&str| {
        let path = llvm_test(name)?;
        let text = std::fs::read_to_string(&path)?;
        let targets = Document::new(&text).outline().targets;
        let compile = |target: &TargetOption| {
            let flags = target.llc_args.iter().filter(|flag| *flag != "-verify-machineinstrs");
            tools::bytes(tools::llvm("llc")?.args(flags), &text).map(drop)
        };
        // Where the CHECK lines are patterns, the default checks nothing.
        let has_no_asm =
            String::from_utf8(check(&path)?.stdout(Stdio::piped()).stderr(Stdio::null()).output()?.stdout)?
                .contains(r#""verdict":"no-asm""#);
        let source: &[&str] = if has_no_asm { &["--asm-from", "builtin"] } else { &[] };
        // They take turns, so that a busy moment of the machine slows both.
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..TURNS {
            times[0].push(timed_with_cpu(|| finish(&mut check(&path)?.args(source).spawn()?))?);
            times[1].push(timed_with_cpu(|| targets.iter().try_for_each(compile))?);
        }
        let [ours, llc] = times.map(|mut runs| {
            runs.sort_by(|[a, _], [b, _]| a.total_cmp(b));
            let cpu = runs.iter().map(|[_, cpu]| cpu).sum::<f64>() / TURNS as f64;
            format!("{:.0} ms, {:.0} ms of CPU", runs[TURNS / 2][0] * 1e3, cpu * 1e3)
        });
        Ok(Row { work: format!("`check` on `{name}`"), ours, peer: format!("`llc-22`: {llc}") })
    };
    FLAGSHIP.iter().map(row).collect()
}

/// The largest test, and a file of ten copies of its functions.
pub fn growth() -> Result<Vec<Row>> {
    let text = largest_test()?;
    let folder = tempfile::tempdir()?;
    let row = |copies: usize| {
        let (path, text) = (folder.path().join("test.ll"), repeat_functions(&text, copies));
        std::fs::write(&path, &text)?;
        let mut peak = 0.0;
        let seconds = timed(|| {
            let mut child = check(&path)?.spawn()?;
            while child.try_wait()?.is_none() {
                peak = peak_megabytes(child.id()).unwrap_or(peak);
                std::thread::sleep(Duration::from_millis(5));
            }
            finish(&mut child)
        })?;
        let work = format!("`check` on the largest test times {copies} ({:.1} MB)", text.len() as f64 / 1e6);
        Ok(Row { work, ours: format!("{seconds:.2} s, {peak:.0} MB"), peer: String::new() })
    };
    [1, 10].into_iter().map(row).collect()
}

pub fn check(path: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("lanestep"));
    command.args(["check", "--json"]).arg(path).stdout(Stdio::null());
    Ok(command)
}

pub fn finish(child: &mut std::process::Child) -> Result<()> {
    let status = child.wait()?;
    ensure!(matches!(status.code(), Some(0 | 1 | 3)), "lanestep check gave no verdicts: {status}");
    Ok(())
}

/// Of those under a megabyte, so that ten times it is still within the limit of a document.
fn largest_test() -> Result<String> {
    let texts = llvm_tests()?.into_iter().filter_map(|path| std::fs::read_to_string(path).ok());
    let mut texts: Vec<String> = texts.filter(|text| text.len() < 1 << 20).collect();
    texts.sort_by_key(String::len);
    texts.into_iter().rfind(|text| !Document::new(text).outline().targets.is_empty()).context("no test runs llc")
}

/// Appends renamed copies of every function, each with its CHECK lines.
fn repeat_functions(text: &str, copies: usize) -> String {
    let (lines, mut longer): (Vec<&str>, _) = (text.lines().collect(), text.to_owned());
    let functions = Document::new(text).outline().functions;
    for (copy, function) in (1..copies).flat_map(|copy| functions.iter().map(move |function| (copy, function))) {
        let (name, body) =
            (&function.name, lines[function.first_line as usize - 1..function.last_line as usize].join("\n"));
        let renamed = body.replace(&format!("@{name}("), &format!("@{name}_{copy}("));
        longer += &renamed.replace(&format!(" {name}:"), &format!(" {name}_{copy}:"));
        longer.push('\n');
    }
    longer
}
