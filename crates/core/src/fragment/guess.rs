//! Guesses the target of some asm from its CHECK prefix and its mnemonics.

use super::loose_checks::is_instruction;

/// The GPUs that LLVM's tests mean by their prefixes.
const GPU_PREFIXES: [(&str, &str); 10] = [
    ("GFX6", "gfx600"),
    ("SI", "gfx600"),
    ("GFX7", "gfx700"),
    ("CI", "gfx700"),
    ("GFX8", "gfx803"),
    ("VI", "gfx803"),
    ("GFX9", "gfx900"),
    ("GFX10", "gfx1010"),
    ("GFX11", "gfx1100"),
    ("GFX12", "gfx1200"),
];

const EXACT_GPU_PREFIXES: &str =
    "GFX803 GFX900 GFX906 GFX908 GFX90A GFX940 GFX942 GFX950 GFX1010 GFX1030 GFX1100 GFX1150 GFX1200";

/// Spellings, each with the first GPU that has it; newest first.
const GPU_SPELLINGS: [(&str, &[&str]); 6] = [
    ("gfx1200", &["s_wait_", "s_add_co_", "s_sub_co_", "s_add_nc_", "_num_f"]),
    ("gfx1100", &["s_delay_alu", "v_dual_", "_load_b", "_store_b32", "_store_b64", "s_and_not1"]),
    ("gfx1010", &["_nc_", "_co_ci_", "s_clause", "s_waitcnt_vscnt", "vcc_lo", "saveexec_b32"]),
    (
        "gfx900",
        &["_co_u32", "global_", "scratch_", "v_pk_", "v_add3_", "v_lshl_add_", "v_lshl_or_", "s_lshl2_", "s_mul_hi"],
    ),
    ("gfx600", &["v_add_i32", "v_sub_i32", "v_subrev_i32", "addr64", "v_lshl_b64", "v_lshr_b64", "v_ashr_i64"]),
    ("gfx803", &["v_add_u32", "v_sub_u32", "_sdwa", "_dpp", "flat_", "_u16", "_f16"]),
];

const NEON_SPELLINGS: [&str; 14] = [
    "vld1", "vst1", "vld2.", "vld3.", "vld4.", "vsra", "vrsra", "vext", "vzip", "vuzp", "vtrn", "vtbl", "vbsl", "vpadd",
];
const MVE_SPELLINGS: [&str; 12] =
    ["vldrw", "vldrh", "vldrb", "vstrw", "vstrh", "vstrb", "vpt", "vpst", "vpsel", "vctp", "vaddv", "vmovx"];

/// A name and llc's flags for the target that asm under a prefix is most likely for.
pub(crate) fn guess_target(prefix: &str, asm: &str) -> (String, String) {
    let (prefix, asm) = (prefix.to_ascii_uppercase(), asm.to_ascii_lowercase());
    let words: Vec<&str> = prefix.split(['-', '_']).collect();
    let spells = |spellings: &[&str]| spellings.iter().any(|spelling| asm.contains(spelling));
    // No ARM mnemonic has an underscore.
    let mut mnemonics =
        asm.lines().filter(|line| is_instruction(line)).filter_map(|line| line.split_whitespace().next());
    if mnemonics.any(|mnemonic| mnemonic.contains('_')) {
        let by_prefix = words.iter().find_map(|word| gpu_of(word));
        let by_spelling =
            || GPU_SPELLINGS.iter().find(|(_, spellings)| spells(spellings)).map_or("gfx900", |(gpu, _)| gpu);
        let gpu = by_prefix.unwrap_or_else(|| by_spelling().to_owned());
        let has_wave32 = gpu.len() > "gfx900".len();
        let wave64 = has_wave32
            && !spells(&["vcc_lo", "exec_lo"])
            && (prefix.contains("64") || spells(&["vcc,", "vcc\n", "exec,"]));
        let (name, feature) = if wave64 { (" wave64", " -mattr=+wavefrontsize64") } else { ("", "") };
        return (format!("{gpu}{name}"), format!("-mtriple=amdgcn-amd-amdhsa -mcpu={gpu}{feature}"));
    }
    let uses_high_registers = asm.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
        let from =
            |letter, first| word.strip_prefix(letter).and_then(|number: &str| number.parse::<u8>().ok()) >= Some(first);
        from('d', 16) || from('q', 8)
    });
    let is_neon = prefix.contains("NEON") || uses_high_registers || spells(&NEON_SPELLINGS);
    let is_mve = prefix.contains("MVE") || spells(&MVE_SPELLINGS) || spells(&["dls", "le lr", "csel", "cset", "csinc"]);
    let is_thumb =
        prefix.contains("THUMB") || words.contains(&"T2") || spells(&[".w ", "cbz", "cbnz", "\nit ", "\nitt", "\nite"]);
    let (name, flags) = match (is_mve && !is_neon, is_thumb) {
        (true, _) => ("Thumb-2 with MVE", "-mtriple=thumbv8.1m.main-none-none-eabihf -mattr=+mve.fp,+fp64"),
        (false, true) => ("Thumb-2 with NEON", "-mtriple=thumbv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
        (false, false) => ("ARM with NEON", "-mtriple=armv8.2a-none-eabihf -mattr=+neon,+fullfp16"),
    };
    (name.to_owned(), flags.to_owned())
}

fn gpu_of(word: &str) -> Option<String> {
    let word = word.trim_end_matches("W32").trim_end_matches("W64");
    let exact = EXACT_GPU_PREFIXES.split(' ').any(|gpu| gpu == word);
    let named = GPU_PREFIXES.iter().find(|(prefix, _)| *prefix == word).map(|(_, gpu)| (*gpu).to_owned());
    named.or_else(|| exact.then(|| word.to_ascii_lowercase()))
}
