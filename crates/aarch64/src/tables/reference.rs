//! The reference page of supported instructions.

use lanestep_arm_common::trials::{forms_cell, table_head};

use crate::catalogue::catalogue;
use crate::isa::Def;

const INTRODUCTION: &str = "\
# AArch64 instruction reference

Every A64 instruction that lanestep runs. This page is generated from the tables in `crates/aarch64`: after changing
them, run `UPDATE_EXPECT=1 cargo test -p lanestep-aarch64 reference`. [AArch64](aarch64.md) covers the syntax and
what is left out.

In a name, `{su}` is `s` for signed or `u` for unsigned, and `{cond}` a condition. These may be left out: `{2}` for the
upper half of a vector, `{s}` to set the flags, `{a}` to acquire, `{l}` to release, and `{bh}` for a byte or a halfword.
An arrangement needs `+neon` as well, and arithmetic on halves `+fullfp16`. The type `w:8` is a byte in a w register.

| In the operands | Means |
|---|---|
| `a ¦ b`, `a/b`, `(a)?` | One or the other; optional |
| `Rd`, `Pd`, `Wd`, `Xd`, `An`, `In` | A general register: of the type's width; that or sp; w; x; x or sp; as one \
element needs |
| `Vd`, `Ed`, `Bd` to `Qd` | A vector or scalar of the type; one element of it; that scalar |
| `.wide`, `.pair`, `.half`, `.narrow`, `.bytes` | Elements twice as wide; the same, and half as many; half as wide \
and twice as many; half as wide; bytes |
| `Vm[x]`, `Vm[s]`, `Vm[p]`, `{Vd*3}` | A lane; a multiplier's lane; a pair of lanes; three registers in a row |
| `Re~d`, `Re=d+1` | Not the destination; the register after it |
| `#0..size-1`, `#-64..63:bytes` | A constant below the element's width; one of these times the element's bytes |
| `#add`, `#mask`, `#mov`, `#bits`, `#fp` | A constant that the instruction's encoding can hold |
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
    let names = Vec::from_iter(def.names.split(' ').map(|name| format!("`{name}`")));
    let is_typed = def.types != "x" || def.forms.contains(['R', 'P']);
    let types = if is_typed { def.types } else { "" };
    format!("| {} | {types} | {} | {} | {} |\n", names.join(" "), forms_cell(def.forms), def.needs, def.summary)
}
