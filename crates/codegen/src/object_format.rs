//! The directives that differ between kinds of object file.

use crate::listing::{Listing, is_local, symbol_name};
use crate::machine::Subject;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ObjectFormat {
    Elf,
    MachO,
    Coff,
}

impl ObjectFormat {
    /// An IR name as an asm symbol. Mach-O's have an underscore in front, unless the name starts with a 1 byte.
    pub fn symbol(self, name: &str) -> String {
        let symbol = symbol_name(name);
        let (quote, rest) = symbol.split_at(usize::from(symbol.starts_with('"')));
        if self == Self::MachO && !name.starts_with('\u{1}') { format!("{quote}_{rest}") } else { symbol }
    }

    /// The directives that give a symbol its linkage and, in ELF, its `kind`.
    pub fn declare(self, name: &str, linkage: &str, kind: &str) -> String {
        let binding = match linkage {
            _ if is_local(linkage) => String::new(),
            "external" => format!(".globl {name}"),
            _ if self == Self::MachO => format!(".globl {name}\n.weak_definition {name}"),
            _ => format!(".weak {name}"),
        };
        if self == Self::Elf { format!("{binding}\n.type {name},%{kind}") } else { binding }
    }

    pub fn data_section(self, is_constant: bool) -> &'static str {
        match self {
            _ if !is_constant => ".data",
            Self::Elf => ".section .rodata",
            Self::MachO => ".section __DATA,__const",
            Self::Coff => ".section .rdata,\"dr\"",
        }
    }

    pub fn data_end(self, name: &str, size: u64) -> String {
        if self == Self::Elf { format!(".size {name}, {size}") } else { String::new() }
    }

    pub fn function_end(self, subject: &Subject) -> String {
        if self == Self::Elf { subject.end() } else { String::new() }
    }

    /// The selectors write ELF's local labels. Mach-O's have no dot.
    pub fn with_local_labels(self, mut listing: Listing) -> Listing {
        for kind in ["BB", "CPI", "tmp"].into_iter().filter(|_| self == Self::MachO) {
            listing.text = listing.text.replace(&format!(".L{kind}"), &format!("L{kind}"));
        }
        listing
    }
}
