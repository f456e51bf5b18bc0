//! Which GPU some asm is for, by its directives or else by its CHECK prefix and its mnemonics.

use lanestep_target::directives::mnemonics;
use lanestep_target::{Directives, Guess, Target};

const WAVE64: &str = "wavefrontsize64";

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
    "GFX803 GFX900 GFX906 GFX908 GFX90A GFX940 GFX942 GFX950 GFX1010 GFX1030 GFX1100 GFX1150 GFX1200 GFX1250";

/// Spellings, each with the first GPU that has it; newest first.
const GPU_SPELLINGS: [(&str, &[&str]); 7] = [
    ("gfx1250", &["_pc_i64", "s_wait_xcnt", "scale_offset", "v_add_nc_u64"]),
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

pub(super) fn by_mnemonics(prefix: &str, asm: &str) -> Option<Guess> {
    let asm = asm.to_ascii_lowercase();
    mnemonics(&asm).any(|mnemonic| mnemonic.contains('_')).then(|| likeliest(&prefix.to_ascii_uppercase(), &asm))
}

fn likeliest(prefix: &str, asm: &str) -> Guess {
    let spells = |spellings: &[&str]| spellings.iter().any(|spelling| asm.contains(spelling));
    let by_prefix = prefix.split(['-', '_']).find_map(gpu_of);
    let by_spelling = || GPU_SPELLINGS.iter().find(|(_, spellings)| spells(spellings)).map_or("gfx900", |(gpu, _)| gpu);
    let gpu = by_prefix.unwrap_or_else(|| by_spelling().to_owned());
    let has_wave32 = gpu.len() > "gfx900".len();
    let wave64 =
        has_wave32 && !spells(&["vcc_lo", "exec_lo"]) && (prefix.contains("64") || spells(&["vcc,", "vcc\n", "exec,"]));
    let (name, feature) = if wave64 { (" wave64", " -mattr=+wavefrontsize64") } else { ("", "") };
    Guess { label: format!("{gpu}{name}"), flags: format!("-mtriple=amdgcn-amd-amdhsa -mcpu={gpu}{feature}") }
}

fn gpu_of(word: &str) -> Option<String> {
    let word = word.trim_end_matches("W32").trim_end_matches("W64");
    let exact = EXACT_GPU_PREFIXES.split(' ').any(|gpu| gpu == word);
    let named = GPU_PREFIXES.iter().find(|(prefix, _)| *prefix == word).map(|(_, gpu)| (*gpu).to_owned());
    named.or_else(|| exact.then(|| word.to_ascii_lowercase()))
}

fn wave_size(directives: &Directives<'_>) -> Option<u32> {
    let by_descriptor = directives.first(&[".amdhsa_wavefront_size32"]).map(|flag| flag == "0");
    let by_metadata = directives.first(&[".wavefront_size:"]).map(|size| size == "64");
    let by_version_2 = directives.first(&["wavefront_size"]).map(|log| log.ends_with('6'));
    by_descriptor.or(by_metadata).or(by_version_2).map(|is_wide| if is_wide { 64 } else { 32 })
}

pub(super) fn by_directives(directives: &Directives<'_>) -> Option<String> {
    let (triple, gpu) = match directives.first(&[".amdgcn_target", ".amd_amdgpu_isa", "amdhsa.target:"]) {
        Some(id) => {
            let (triple, gpu) = id.split_at(id.find("gfx")?);
            (triple.trim_end_matches('-'), gpu.split([':', '+']).next()?.to_owned())
        }
        None => {
            let version = directives.first(&[".hsa_code_object_isa"])?.split(',').map(|part| part.trim().parse::<u8>());
            let [Ok(major), Ok(minor), Ok(stepping), ..] = version.collect::<Vec<_>>()[..] else { return None };
            ("amdgcn-amd-amdhsa", format!("gfx{major}{minor}{stepping:x}"))
        }
    };
    // Only a kernel has a descriptor. Other functions show their wave by how they name its mask.
    let names_wide_masks = || by_mnemonics("", directives.text).is_some_and(|guess| guess.flags.contains(WAVE64));
    let is_wide = wave_size(directives).map_or_else(names_wide_masks, |size| size == 64);
    let feature = if is_wide && gpu.starts_with("gfx1") { format!(" -mattr=+{WAVE64}") } else { String::new() };
    Some(format!("-mtriple={triple} -mcpu={gpu}{feature}"))
}

/// A kernel's descriptor decides the size of its waves, on a GPU that has two.
pub(super) fn follow_wave_size(target: &mut Target, text: &str) {
    let stated = target.cpu.starts_with("gfx1").then(|| wave_size(&Directives::of(text))).flatten();
    let is_wide = stated.map(|lanes| lanes == 64).filter(|&is_wide| is_wide != (target.feature(WAVE64) == Some(true)));
    target.features.extend(is_wide.map(|is_wide| (WAVE64.to_owned(), is_wide)));
}
