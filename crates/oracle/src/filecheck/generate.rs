//! Random asm, and CHECK lines that mostly hold for it.

use fastrand::Rng;

const MNEMONICS: [&str; 6] = ["v_add", "v_addc", "s_mov", "vsra.s8", "ldr", "V_ADD"];
const OPERANDS: [&str; 12] = ["v1", "v1", "v2", "v12", "s[0:1]", "s[2:3]", "4", "5", "-4", "0x1f", "0x20", "[r0]"];
const FLAGS: [&str; 7] = [
    "--enable-var-scope",
    "--allow-deprecated-dag-overlap",
    "--ignore-case",
    "--match-full-lines",
    "--strict-whitespace",
    "--implicit-check-not=ldr",
    "--comment-prefixes=OFF",
];
const REGEXES: [&str; 9] = [
    "{{.*}}",
    "{{[^,]+}}",
    "{{v1|v12|[^v][^,]*}}",
    "{{[sv][0-9]+|s\\[[0-9]+:[0-9]+\\]}}",
    "{{-?(0x)?([[:xdigit:]]{1,2})}}",
    "{{(v|s|-|0x)*[]0-9a-fr:[]+}}",
    "[[A:[^, ]+]]",
    "[[$G:[^, ]+]]",
    "[[A]]",
];

pub struct Trial {
    pub args: Vec<String>,
    pub checks: String,
    pub asm: String,
}

pub fn trial(rng: &mut Rng) -> Trial {
    let mut args = ["--check-prefixes=C,C-FP", "--allow-unused-prefixes", "-DA=v1", "-D#N=4", "-D#%#x,H=31"].to_vec();
    args.extend(FLAGS.iter().filter(|_| rng.u8(..9) == 0));
    let (mut asm, mut checks) = (String::new(), Vec::new());
    for function in 0..rng.usize(1..4) {
        asm += &format!("f{function}:\n");
        let label = if rng.u8(..30) == 0 { 9 } else { function };
        checks.push(format!("; C{}:{{{{^}}}}f{label}:", pick(rng, &["-LABEL", "-LABEL", "-LABEL", ""])));
        let mut previous_is_checked = true;
        for _ in 0..rng.usize(1..7) {
            previous_is_checked = add_line(rng, &mut asm, &mut checks, previous_is_checked);
        }
    }
    // FileCheck's underline, from which we read the length of a match, is wider where it keeps a tab.
    if args.contains(&"--strict-whitespace") {
        asm = asm.replace('\t', "  ");
    }
    Trial { args: args.into_iter().map(str::to_owned).collect(), checks: checks.join("\n") + "\n", asm }
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Adds a line of asm, and says whether it also added a CHECK line for it.
fn add_line(rng: &mut Rng, asm: &mut String, checks: &mut Vec<String>, previous_is_checked: bool) -> bool {
    if rng.u8(..10) == 0 {
        asm.push('\n');
        checks.extend(previous_is_checked.then(|| "; C-EMPTY:".to_owned()));
        return previous_is_checked;
    }
    let mnemonic = pick(rng, &MNEMONICS);
    let operands = [pick(rng, &OPERANDS), pick(rng, &OPERANDS)];
    let line = format!("{mnemonic}{}{}\n", pick(rng, &[" ", " ", "\t"]), operands.join(", "));
    *asm += &line;
    let prefix = pick(rng, &["C", "C", "C-FP"]);
    let [first, second] = operands.map(|operand| operand_pattern(rng, operand));
    // A number cannot be used on the line that defines it.
    let second = if first.starts_with("[[#") { operands[1] } else { &second };
    let pattern = format!("{mnemonic}{}{first}, {second}", pick(rng, &[" ", " ", " ", " \t "]));
    match rng.u8(..16) {
        0 => return false,
        1 => {
            checks.push(format!("; {}: {pattern}", pick(rng, &["COM: C", "OFF: C", "X-C", "CC", "C-NXT"])));
            return false;
        }
        2 => checks.push(format!("; {prefix}-NOT: {}\n; C: {pattern}", pick(rng, &MNEMONICS))),
        3 => {
            checks.push(format!("; {prefix}-NOT: {}", pick(rng, &OPERANDS)));
            return false;
        }
        4 => checks.push(format!("; {prefix}: {mnemonic}\n; C-SAME: {second}")),
        5 => {
            *asm += &line;
            checks.push(format!("; {prefix}-COUNT-{}: {pattern}", pick(rng, &["2", "2", "3"])));
        }
        6 => checks.push(format!("; {prefix}{{LITERAL}}: {mnemonic} {}", operands.join(", "))),
        7..=10 => {
            let swap = checks.last().is_some_and(|last| last.contains("-DAG")) && rng.bool();
            let pattern = if rng.bool() { &pattern } else { mnemonic };
            checks.insert(checks.len() - usize::from(swap), format!("; {prefix}-DAG: {pattern}"));
        }
        11..=13 if previous_is_checked || rng.u8(..3) == 0 => checks.push(format!("; {prefix}-NEXT: {pattern}")),
        _ => checks.push(format!("; {prefix}: {pattern}")),
    }
    true
}

fn operand_pattern(rng: &mut Rng, operand: &str) -> String {
    match operand {
        _ if rng.u8(..3) == 0 => operand,
        "4" | "5" => pick(rng, &["[[#]]", "[[#N:]]", "[[#N+1]]", "[[#max(N,mul(2,2))]]", "[[#M:==N]]", "[[#%.1u,K:]]"]),
        "-4" => pick(rng, &["[[#%d,D:]]", "[[#%d,0-(N)]]", "[[#%d,@LINE-@LINE-4]]"]),
        "0x1f" | "0x20" => pick(rng, &["[[#%#x,H:]]", "[[#H+1]]", "0x[[#%.2x,div(H,1)]]", "0x[[#%X,]]"]),
        _ if rng.bool() => operand,
        _ => pick(rng, &REGEXES),
    }
    .to_owned()
}
