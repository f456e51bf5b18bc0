//! The reference page of supported instructions.

use lanestep_arm_common::trials::{forms_cell, table_head};

use crate::Features;
use crate::catalogue::catalogue;
use crate::isa::{Def, Suffix};

const INTRODUCTION: &str = "\
# ARM instruction reference

Every ARM instruction that lanestep runs. This page is generated from the tables in `crates/arm`: after changing
them, run `UPDATE_EXPECT=1 cargo test -p lanestep-arm reference`. [ARM](arm.md) covers targets, calls and limits.

A name may take `{s}` to set the flags, `{cond}` for a condition, or `{t}` for `t` or `e` in a VPT block. A float type
needs its own feature as well: `+fp64`, `+fullfp16` or `+mve.fp`.

| In the operands | Means |
|---|---|
| `a ¦ b`, `(a)?` | One or the other; optional |
| `Rd`, `Pn`, `Gm`, `Lm`, `Zm`, `Ed`, `Oe`, `Kn` | A core register: not pc; any; not sp or pc; r0 to r7; \
`G` or zr; even; odd; sp |
| `Sd`, `Dn`, `Qm`, `Vd`, `Fd` | An S, D or Q register; all D or all Q; S or D as the type needs |
| `Rn?`, `Qm~d`, `Rn=d`, `Re=d+1`, `Dm<8` | The destination if left out; not the destination; the same; \
the next; numbered below 8 |
| `Dm[x]`, `Dm[s]`, `{D*2/2}`, `{D*2[]}` | A lane; a multiplier's lane; two registers, two apart; all lanes of two |
| `#0..124*4`, `#1..size` | A constant in steps of 4; up to the lane's width |
| `#mod`, `#fp`, `#vmov`, `#vorr`, `#vand` | A constant that the instruction's encoding can hold |
| `@arm`, `@thumb`, `@s`, `@!s` | Only in that state; only with or without `s` |
";

/// The page, in Markdown.
pub fn reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    for family in catalogue().entries.chunk_by(|a, b| a.family == b.family) {
        page += &table_head(family[0].family);
        page.extend(family.iter().map(|entry| row(entry.def)));
    }
    page
}

fn row(def: &Def) -> String {
    let suffix = match def.suffix {
        Suffix::Condition | Suffix::ThumbCondition => "{cond}",
        Suffix::FlagsAndCondition => "{s}{cond}",
        Suffix::Predicate => "{t}",
        Suffix::OpensIt | Suffix::OpensVpt => "{x{y{z}}}",
        Suffix::None => "",
    };
    let names: Vec<String> = def.names.split(' ').map(|name| format!("`{name}{suffix}`")).collect();
    let types = match def.types {
        "-" => String::new(),
        types => types.replace('*', "any").replace('-', "none"),
    };
    let mut operands = forms_cell(def.forms);
    if !def.narrow_forms.trim().is_empty() {
        operands += &format!("; 16-bit: {}", forms_cell(def.narrow_forms));
    }
    let mut needs = def.needs.to_string();
    if let Some(in_thumb) = def.thumb_needs {
        needs += &format!("{}in Thumb state, {in_thumb}", if def.needs == Features::NONE { "" } else { "; " });
    }
    format!("| {} | {types} | {operands} | {needs} | {} |\n", names.join(" "), def.summary)
}
