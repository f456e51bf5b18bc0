//! Says how to turn a binary file into text that can be read.

const ARM: u16 = 40;
const AARCH64: u16 = 183;
const AMDGPU: u16 = 224;
const MACH_O: [[u8; 4]; 3] = [[0xce, 0xfa, 0xed, 0xfe], [0xcf, 0xfa, 0xed, 0xfe], [0xca, 0xfe, 0xba, 0xbe]];
const BITCODE: [[u8; 4]; 2] = [*b"BC\xc0\xde", [0xde, 0xc0, 0x17, 0x0b]];

/// If a file that starts with these bytes is an object, an archive or bitcode: what it is, and the command that
/// disassembles it. The first 64 bytes are enough.
///
/// ```
/// let advice = lanestep_core::advice_for_binary("sum.bc", b"BC\xc0\xde\x35\x14").unwrap();
/// assert!(advice.ends_with("llvm-dis sum.bc -o sum.ll"));
/// ```
pub fn advice_for_binary(name: &str, bytes: &[u8]) -> Option<String> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let (file, output) = (quoted(name), |extension: &str| quoted(&format!("{stem}.{extension}")));
    let listing = format!("llvm-objdump -drst {file} > {}", output("lst"));
    let unbundle = format!("llvm-objdump --offloading {file}");
    let magic = bytes.first_chunk::<4>()?;
    let (what, step, command) = match bytes {
        [0x7f, b'E', b'L', b'F', _, order, ..] => {
            let machine = bytes
                .get(18..)?
                .first_chunk()
                .map(|it| if *order == 2 { u16::from_be_bytes(*it) } else { u16::from_le_bytes(*it) });
            match machine? {
                ARM => ("an ELF file for ARM", "Disassemble it", listing),
                AARCH64 => ("an ELF file for AArch64", "Disassemble it", listing),
                AMDGPU => ("an AMDGPU code object", "Disassemble it", listing),
                _ => (
                    "an ELF file for none of ARM, AArch64 and AMDGPU",
                    "If it carries GPU code, take that out and disassemble it with `llvm-objdump -drst`",
                    unbundle,
                ),
            }
        }
        _ if bytes.starts_with(b"!<arch>\n") || bytes.starts_with(b"!<thin>\n") => {
            ("an archive", "Disassemble it", listing)
        }
        _ if bytes.starts_with(b"__CLANG_OFFLOAD_BUNDLE__") && bytes.contains(&0) || magic == b"CCOB" => {
            let command = format!(
                "clang-offload-bundler --unbundle --type=o --input={file} --targets=TARGET --output={}",
                output("co")
            );
            ("a bundle of code objects", "Take one out, and disassemble it with `llvm-objdump -drst`", command)
        }
        _ if MACH_O.contains(magic) => ("a Mach-O file", "Disassemble it", listing),
        _ if BITCODE.contains(magic) => {
            ("LLVM bitcode", "Disassemble it", format!("llvm-dis {file} -o {}", output("ll")))
        }
        _ => return None,
    };
    Some(format!("{name} is {what}, and only text can be read. {step}: {command}"))
}

/// As one word for a shell.
fn quoted(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-/+".contains(c));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
