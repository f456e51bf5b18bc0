//! What a directive adds to the address space.

use super::{Directive, constant, expression::escaped, split_operands};
use crate::Diagnostic;

/// Directives that add nothing to the address space, or that an instruction set reads. Any other might change what
/// runs.
const WITHOUT_DATA: &str = ".type .size .globl .global .local .weak .weakref .hidden .protected .internal .extern \
    .symver .func .endfunc .file .loc .loc_label .ident .ltorg .pool .comm .lcomm .common .syntax .code .arm .thumb \
    .thumb_func .thumb_set .force_thumb .arch .arch_extension .object_arch .cpu .fpu .eabi_attribute .gnu_attribute \
    .fnstart .fnend .cantunwind .personality .personalityindex .handlerdata .save .vsave .pad .setfp .movsp \
    .unwind_raw .tlsdescseq .reloc .addrsig .addrsig_sym .cg_profile .pseudoprobe .memtag .lto_discard .warning .print \
    .list .nolist .title .sbttl .psize .eject .line .ln .version .stabs .stabn .stabd .def .scl .endef .linkonce \
    .safeseh .subsections_via_symbols .private_extern .weak_definition .weak_reference .weak_def_can_be_hidden \
    .no_dead_strip .alt_entry .cold .indirect_symbol .lazy_reference .reference .data_region .end_data_region \
    .zerofill .tbss .loh .build_version .linker_option .variant_pcs .tlsdesccall .tlsdescadd .tlsdescldr";
const FAMILIES_WITHOUT_DATA: [&str; 10] =
    [".cfi_", ".aeabi_", ".seh_", ".cv_", ".amdhsa_", ".amdgcn_", ".amdgpu_", ".amd_", ".end_amd", ".hsa_"];

/// The size of each value that a directive lists.
fn value_size(name: &str) -> Option<u64> {
    Some(match name {
        ".byte" | ".dc.b" => 1,
        ".short" | ".hword" | ".2byte" | ".dc" | ".dc.w" => 2,
        ".long" | ".word" | ".int" | ".4byte" | ".dc.l" => 4,
        ".quad" | ".8byte" | ".xword" | ".dword" => 8,
        _ => return None,
    })
}

/// Whether a directive lists data, as opposed to padding.
pub(super) fn is_listed_data(name: &str) -> bool {
    value_size(name).is_some() || matches!(name, ".float" | ".single" | ".double" | ".ascii" | ".asciz" | ".string")
}

pub(super) fn is_data(name: &str) -> bool {
    is_listed_data(name) || matches!(name, ".zero" | ".space" | ".skip" | ".fill")
}

/// Whether a directive's arguments are expressions.
pub(super) fn takes_numbers(name: &str) -> bool {
    is_data(name)
        || [".comm", ".lcomm", ".align", ".p2align", ".balign", ".inst"].iter().any(|start| name.starts_with(start))
}

fn is_without_data(name: &str) -> bool {
    // The fields of `.amd_kernel_code_t` have no dot.
    !name.starts_with('.')
        || FAMILIES_WITHOUT_DATA.iter().any(|family| name.starts_with(family))
        || WITHOUT_DATA.split(' ').any(|listed| listed == name)
        || name.ends_with("_version_min")
}

pub(super) enum Datum<'a> {
    /// An expression, and its size in bytes.
    Value(&'a str, u64),
    /// Bits of a float, and their size in bytes.
    Float(u64, u64),
    Bytes(Vec<u8>),
    /// `length` bytes, filled with a value of `size` bytes.
    Fill {
        length: u64,
        value: u64,
        size: u64,
    },
    Align(u64),
}

pub(super) fn data_of(directive: &Directive) -> Result<Vec<Datum<'_>>, Diagnostic> {
    let Directive { name, line, .. } = directive;
    let arguments = split_operands(&directive.arguments);
    let bad = || Diagnostic::invalid(*line, format!("bad argument of {name}")).with_detail(&directive.arguments);
    let number = |index: usize, max: i64| {
        let value = arguments.get(index).and_then(|text| constant(text));
        value.filter(|value| (0..=max).contains(value)).map(|value| value as u64).ok_or_else(bad)
    };
    let each = |parse: &dyn Fn(&str) -> Option<Datum<'static>>| {
        arguments.iter().map(|text| parse(text).ok_or_else(bad)).collect()
    };
    if let Some(size) = value_size(name) {
        return Ok(arguments.iter().map(|text| Datum::Value(text, size)).collect());
    }
    let given_or = |index: usize, default| arguments.get(index).map_or(Ok(default), |it| constant(it).ok_or_else(bad));
    match name.as_str() {
        ".float" | ".single" => each(&|text| Some(Datum::Float(text.parse::<f32>().ok()?.to_bits().into(), 4))),
        ".double" => each(&|text| Some(Datum::Float(text.parse::<f64>().ok()?.to_bits(), 8))),
        ".ascii" => each(&|text| unescape(text).map(Datum::Bytes)),
        ".asciz" | ".string" => each(&|text| Some(Datum::Bytes([unescape(text)?, vec![0]].concat()))),
        ".zero" | ".space" | ".skip" => {
            Ok(vec![Datum::Fill { length: number(0, i64::MAX)?, value: given_or(1, 0)? as u64, size: 1 }])
        }
        ".fill" => {
            let size = if arguments.len() > 1 { number(1, 8)? } else { 1 };
            // Only four bytes of the value count.
            Ok(vec![Datum::Fill { length: number(0, 1 << 40)? * size, value: given_or(2, 0)? as u32 as u64, size }])
        }
        ".even" => Ok(vec![Datum::Align(2)]),
        ".align" if arguments.is_empty() => Ok(vec![Datum::Align(4)]),
        ".p2align" | ".p2alignw" | ".p2alignl" | ".align" => Ok(vec![Datum::Align(1 << number(0, 20)?)]),
        ".balign" | ".balignw" | ".balignl" => Ok(vec![Datum::Align(number(0, 1 << 20)?.max(1))]),
        _ if is_without_data(name) => Ok(Vec::new()),
        _ => Err(Diagnostic::unsupported(*line, format!("directive {name}"))
            .with_detail("it is not known, and might change what runs")),
    }
}

fn unescape(quoted: &str) -> Option<Vec<u8>> {
    let mut rest = quoted.strip_prefix('"')?.strip_suffix('"')?.bytes().peekable();
    let mut bytes = Vec::new();
    while let Some(byte) = rest.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        let escape = rest.next()?;
        let mut digits = |first: u8, radix: u8| {
            let digits = std::iter::from_fn(|| rest.next_if(|&c| char::from(c).is_digit(radix.into()))).take(2);
            let values = digits.filter_map(|c| char::from(c).to_digit(16));
            values.fold(first, |value, digit| value.wrapping_mul(radix).wrapping_add(digit as u8))
        };
        bytes.push(match escape {
            b'x' => digits(0, 16),
            b'0'..=b'7' => digits(escape - b'0', 8),
            other => escaped(other),
        });
    }
    Some(bytes)
}
