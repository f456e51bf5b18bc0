//! RUN lines: which llc commands a test has, and how FileCheck reads the output of each.

use std::collections::HashMap;

use crate::options::CheckOptions;
use crate::script::commands;
use crate::shell::{self, Stage};

const TARGET_FLAGS: [&str; 4] = ["mtriple", "march", "mcpu", "mattr"];
/// Further llc flags that tests write with their value in the next word.
const SPACED_FLAGS: [&str; 9] = [
    "o",
    "float-abi",
    "target-abi",
    "relocation-model",
    "code-model",
    "filetype",
    "stop-after",
    "stop-before",
    "run-pass",
];

/// One llc command of a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The 1-based line on which the RUN command starts.
    pub line: u32,
    /// llc's flags without its input and output, each one word with one dash: `-mcpu=gfx900`.
    pub llc_args: Vec<String>,
    /// How FileCheck reads the asm. `None` if no FileCheck does, or if what it reads is not this text's asm.
    pub checks: Option<CheckOptions>,
    /// The file that the pipeline reads its IR from, as written: `%s`, or `%t/a.ll` after `split-file`.
    pub input: Option<String>,
}

/// Asm on its way down a pipe, or into a file that a later command reads.
#[derive(Clone, Copy)]
struct Asm {
    run: usize,
}

#[derive(Default)]
struct Reader {
    runs: Vec<Run>,
    files: HashMap<String, Asm>,
}

pub(crate) fn runs(text: &str) -> Vec<Run> {
    let mut reader = Reader::default();
    for (line, command) in commands(text) {
        for pipeline in shell::pipelines(&command) {
            reader.read_pipeline(line, &pipeline);
        }
    }
    reader.runs
}

impl Reader {
    fn read_pipeline(&mut self, line: u32, stages: &[Stage]) {
        let mut piped: Option<Asm> = None;
        let mut inherited: Vec<String> = Vec::new();
        let mut ir_is_edited = false;
        let ir_file = stages.first().and_then(input_file);
        for stage in stages {
            let Some(Command { program, args, must_fail }) = Command::of(&stage.words) else { continue };
            let input = piped.take().or_else(|| self.files.get(stage.stdin.as_ref()?).copied());
            let mut output_file = stage.stdout.clone();
            let output = match program {
                _ if must_fail => None,
                "llc" => {
                    let mut llc_args = flags(args);
                    if let Some(file) = flag_value(&llc_args, "o").filter(|&file| file != "-") {
                        output_file = Some(file.to_owned());
                    }
                    llc_args.retain(|arg| flag_name(arg) != "o");
                    inherited.retain(|flag| flag_value(&llc_args, flag_name(flag)).is_none());
                    llc_args.append(&mut inherited);
                    let is_our_asm = prints_asm(&llc_args) && !ir_is_edited;
                    self.runs.push(Run { line, llc_args, checks: None, input: ir_file.clone() });
                    is_our_asm.then_some(Asm { run: self.runs.len() - 1 })
                }
                // opt writes its target into the module, where llc finds it.
                "opt" => {
                    inherited.extend(flags(args).into_iter().filter(|flag| TARGET_FLAGS.contains(&flag_name(flag))));
                    None
                }
                "FileCheck" => {
                    let (options, input_file) = CheckOptions::from_args(args);
                    if let Some(asm) = input.or_else(|| self.files.get(&input_file?).copied()) {
                        self.attach(asm, line, options);
                    }
                    None
                }
                "tee" => {
                    self.files.extend(args.iter().filter_map(|file| Some((file.clone(), input?))));
                    input
                }
                "cat" => input.or_else(|| self.files.get(args.first()?).copied()),
                "llvm-as" | "llvm-dis" => None,
                _ => {
                    ir_is_edited = true;
                    None
                }
            };
            match (output_file, output) {
                (Some(file), Some(asm)) => drop(self.files.insert(file, asm)),
                (Some(file), None) => drop(self.files.remove(&file)),
                (None, _) => piped = output,
            }
        }
    }

    /// A second FileCheck of the same output is a run of its own, at its own line.
    fn attach(&mut self, asm: Asm, line: u32, options: CheckOptions) {
        let run = &mut self.runs[asm.run];
        if run.checks.is_none() {
            run.checks = Some(options);
        } else {
            let again = Run { line, checks: Some(options), ..run.clone() };
            self.runs.push(again);
        }
    }
}

/// A stage without what lit wraps around it: `not`, `env` and `%if`.
struct Command<'a> {
    program: &'a str,
    args: &'a [String],
    must_fail: bool,
}

impl<'a> Command<'a> {
    fn of(words: &'a [String]) -> Option<Self> {
        let mut words = words.split(|word| word == "%}").next()?;
        if words.first()? == "%if" {
            words = words.split(|word| word == "%{").nth(1)?;
        }
        let at =
            words.iter().position(|word| !["not", "--crash", "env"].contains(&word.as_str()) && !word.contains('='))?;
        let file_name = words[at].rsplit('/').next()?.trim_start_matches('%');
        let program = file_name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        Some(Command { program, args: &words[at + 1..], must_fail: words[..at].iter().any(|word| word == "not") })
    }
}

/// Its standard input, or else the first argument that names a file and does not follow `-o`.
fn input_file(stage: &Stage) -> Option<String> {
    let is_input = |pair: &&[String]| pair[0] != "-o" && !pair[1].starts_with('-') && is_file(&pair[1]);
    stage.stdin.clone().or_else(|| Some(stage.words.windows(2).find(is_input)?[1].clone()))
}

fn is_file(word: &str) -> bool {
    word.starts_with('%') && !word.starts_with("%{") || word.ends_with(".ll")
}

fn flags(args: &[String]) -> Vec<String> {
    let mut flags = Vec::new();
    let mut args = args.iter().peekable();
    while let Some(arg) = args.next() {
        let flag = arg.trim_start_matches('-');
        if flag.is_empty() || flag.len() == arg.len() {
            continue;
        }
        let takes_value = TARGET_FLAGS.contains(&flag) || SPACED_FLAGS.contains(&flag);
        let is_value =
            |next: &&String| takes_value || !(flag.contains('=') || next.starts_with(['-', '%']) || is_file(next));
        flags.push(match args.next_if(is_value) {
            Some(value) => format!("-{flag}={value}"),
            None => format!("-{flag}"),
        });
    }
    flags
}

fn flag_name(flag: &str) -> &str {
    flag.split_once('=').map_or(flag, |(name, _)| name).trim_start_matches('-')
}

fn flag_value<'a>(flags: &'a [String], name: &str) -> Option<&'a str> {
    flags.iter().rfind(|flag| flag_name(flag) == name).map(|flag| flag.split_once('=').map_or("", |(_, value)| value))
}

fn prints_asm(llc_args: &[String]) -> bool {
    flag_value(llc_args, "filetype").is_none_or(|kind| kind == "asm")
        && ["stop-after", "stop-before", "run-pass", "passes"].iter().all(|name| flag_value(llc_args, name).is_none())
}
