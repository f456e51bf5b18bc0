//! What kind of section a directive enters.

use crate::asm::Directive;

/// Sections that the program cannot read.
const UNLOADED_SECTIONS: [&str; 10] = [
    ".debug",
    ".gcc_except",
    ".stack_sizes",
    "__text,__gcc_except",
    ".note",
    ".comment",
    ".amdgpu.",
    ".arm.",
    ".llvm",
    "__dwarf",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Code,
    Data,
    Unloaded,
}

pub(super) fn enters_writable(directive: &Directive) -> bool {
    let name = if directive.name == ".section" { directive.arguments.trim_start_matches('"') } else { &directive.name };
    [".data", ".bss", ".tdata", ".tbss", "__DATA"].iter().any(|prefix| name.starts_with(prefix))
        && !name.contains(".rel.ro")
}

pub(super) fn enters_thread_data(directive: &Directive) -> bool {
    let name = directive.arguments.trim_start_matches('"');
    directive.name == ".section" && [".tdata", ".tbss"].iter().any(|prefix| name.starts_with(prefix))
}

pub(super) fn section_entered(directive: &Directive) -> Option<Section> {
    let name = match directive.name.as_str() {
        ".section" => directive.arguments.trim_start_matches('"').to_ascii_lowercase(),
        ".text" | ".data" | ".bss" | ".rodata" => directive.name.clone(),
        // A function's tables for exceptions lie between these two.
        ".handlerdata" => return Some(Section::Unloaded),
        ".fnend" => return Some(Section::Code),
        _ => return None,
    };
    Some(if name.starts_with(".text") || name.starts_with("__text,__text") || name.contains("\"ax") {
        Section::Code
    } else if UNLOADED_SECTIONS.iter().any(|prefix| name.starts_with(prefix)) {
        Section::Unloaded
    } else {
        Section::Data
    })
}
