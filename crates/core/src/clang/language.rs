//! Tells C and its kin from IR and from asm, which may have `#include`, `/* */` and braces too.

use std::fmt;

/// A language that clang compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// C.
    C,
    /// C++, without its library.
    Cxx,
    /// OpenCL C.
    OpenCl,
    /// HIP's device code.
    Hip,
}

/// How much of a text is looked at. A text that is C shows it long before.
const LINES_READ: usize = 2000;

/// Words that only a C declaration starts with.
const FIRST_WORDS: &str = "void char short int long float double signed unsigned bool _Bool _Float16 half uint uchar \
    ushort ulong static inline extern const constexpr volatile typedef struct union enum class template namespace \
    using kernel constant auto";
const HEADERS: [&str; 5] = ["<arm_neon.h>", "<arm_mve.h>", "<arm_acle.h>", "<hip/", "<stdint.h>"];

const HIP_WORDS: [&str; 5] = ["__global__", "__device__", "__shared__", "threadIdx", "blockIdx"];
const OPENCL_WORDS: [&str; 6] = ["__kernel", "__global", "__local", "__constant", "get_global_id", "get_local_id"];
const CXX_WORDS: [&str; 8] =
    ["template", "namespace", "typename", "constexpr", "static_cast", "reinterpret_cast", "nullptr", "operator"];

impl Language {
    pub(super) const ALL: [Self; 4] = [Self::C, Self::Cxx, Self::OpenCl, Self::Hip];

    /// `None` for a text that is none of them.
    pub fn of(text: &str) -> Option<Self> {
        let code = code(text);
        let includes_c_header = || text.lines().take(LINES_READ).any(includes_c_header) && code.contains(';');
        if !(starts_with_declaration(&code) || includes_c_header()) || text.lines().take(LINES_READ).any(is_listed) {
            return None;
        }
        let has = |wanted: &[&str]| words(&code).any(|word| wanted.contains(&word));
        Some(if has(&HIP_WORDS) || text.contains("<hip/") {
            Self::Hip
        } else if has(&OPENCL_WORDS) || words(&code).zip(words(&code).skip(1)).any(|pair| pair == ("kernel", "void")) {
            Self::OpenCl
        } else if has(&CXX_WORDS) || code.contains("::") && !has(&["asm", "__asm", "__asm__"]) || has_linkage(&code) {
            Self::Cxx
        } else {
            Self::C
        })
    }

    /// The language of a file whose name ends so.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "cc" | "cxx" => Some(Self::Cxx),
            "cu" => Some(Self::Hip),
            _ => Self::ALL.into_iter().find(|language| language.extension() == extension),
        }
    }

    pub(super) fn is_for_kernels(self) -> bool {
        matches!(self, Self::OpenCl | Self::Hip)
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cxx => "cpp",
            Self::OpenCl => "cl",
            Self::Hip => "hip",
        }
    }

    pub(super) fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::C => &["-xc"],
            Self::Cxx => &["-xc++", "-fno-exceptions"],
            Self::OpenCl => &["-xcl", "-cl-std=CL2.0"],
            Self::Hip => &["-xhip", "--cuda-device-only", "-nogpuinc"],
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::C => "C",
            Self::Cxx => "C++",
            Self::OpenCl => "OpenCL C",
            Self::Hip => "HIP",
        })
    }
}

/// The first lines without comments and preprocessor lines, and with every string empty.
fn code(text: &str) -> String {
    let (mut code, mut in_comment, mut in_directive) = (String::new(), false, false);
    for line in text.trim_start_matches('\u{feff}').lines().take(LINES_READ).filter(|line| !line.starts_with("```")) {
        in_directive |= !in_comment && line.trim_start().starts_with('#');
        let (start, mut chars) = (code.len(), line.chars().peekable());
        while let Some(c) = chars.next() {
            match c {
                _ if in_comment => in_comment = !(c == '*' && chars.next_if_eq(&'/').is_some()),
                '/' if chars.next_if_eq(&'*').is_some() => in_comment = true,
                '/' if chars.peek() == Some(&'/') => break,
                '"' => {
                    chars.by_ref().find(|&inner| inner == '"');
                    code.push_str("\"\"");
                }
                _ => code.push(if c.is_whitespace() { ' ' } else { c }),
            }
        }
        if in_directive {
            code.truncate(start);
        }
        in_directive &= line.trim_end().ends_with('\\');
        code.push('\n');
    }
    code
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn starts_with_declaration(code: &str) -> bool {
    let Some(end) = code.find(['{', ';']) else { return false };
    let head = code[..end].trim();
    let Some(first) = words(head).next().filter(|first| head.starts_with(first)) else { return false };
    // IR names a function with `@`, asm has labels and directives, and `asm` starts an inline asm statement.
    let is_foreign = head.contains(['@', '%', '\\', '$'])
        || head.replace("::", "").contains(':')
        || head.lines().any(|line| line.trim_start().starts_with('.'))
        || first.trim_matches('_') == "asm";
    let is_type = FIRST_WORDS.split(' ').any(|word| word == first) || first.starts_with("__") || first.ends_with("_t");
    let defines_function = head.ends_with(')') && code[end..].starts_with('{');
    // An armasm label may be called `short`, and a comment starts with `;` there.
    let goes_on_as_c = head.contains('(') || code.contains(");") || code.trim_end().ends_with([';', '}']);
    let declares = words(head).count() > 1 && (defines_function || is_type && goes_on_as_c);
    !is_foreign && (declares || has_linkage(head))
}

/// `extern "C"`.
fn has_linkage(code: &str) -> bool {
    code.contains("extern \"\"")
}

fn includes_c_header(line: &str) -> bool {
    line.trim_start().starts_with("#include") && HEADERS.iter().any(|header| line.contains(header))
}

/// A line of a disassembler's listing, which may have the source between its instructions.
fn is_listed(line: &str) -> bool {
    let is_address = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let starts_with_address = line.trim_start().split_once(':').is_some_and(|(address, rest)| {
        is_address(address) && address.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('\t')
    });
    let comment = line.split_once("// ").and_then(|(_, comment)| comment.split_once(':'));
    starts_with_address || comment.is_some_and(|(address, _)| address.len() == 12 && is_address(address))
}
