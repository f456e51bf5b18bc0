//! What asm with no IR says about itself in directives: its target, and which of its functions are kernels.

use lanestep_target::Target;

use crate::fragment::guess_target;
use crate::view::FunctionOutline;

/// The values of the build attribute `Tag_CPU_arch`, from Arm's addenda to the ABI.
const ARCHITECTURES: [(&str, &str); 18] = [
    ("1", "v4"),
    ("2", "v4t"),
    ("3", "v5t"),
    ("4", "v5te"),
    ("5", "v5tej"),
    ("6", "v6"),
    ("7", "v6kz"),
    ("8", "v6t2"),
    ("9", "v6k"),
    ("10", "v7"),
    ("11", "v6m"),
    ("12", "v6sm"),
    ("13", "v7em"),
    ("14", "v8a"),
    ("15", "v8r"),
    ("16", "v8m.base"),
    ("17", "v8m.main"),
    ("21", "v8.1m.main"),
];
const WAVE64: &str = "wavefrontsize64";
const TAG_ARCHITECTURE: &str = "6";
const TAG_PROFILE: &str = "7";
const TAG_FLOAT_ARGUMENTS: &str = "28";
const TAG_DSP: &str = "46";
const TAG_MVE: &str = "48";

/// The lines that start with a dot or are a key of the metadata, each as its first word and the rest.
struct Directives {
    all: Vec<(String, String)>,
    /// How many of them come before the first instruction.
    leading: Option<usize>,
}

impl Directives {
    fn of(text: &str) -> Self {
        let mut found = Self { all: Vec::new(), leading: None };
        for (word, rest) in text.lines().map(first_word) {
            if word.starts_with('.') || word.starts_with("amdhsa.") || word.ends_with("wavefront_size") {
                found.all.push((word.to_ascii_lowercase(), rest.to_ascii_lowercase()));
            } else if word.starts_with(char::is_alphabetic) && !word.ends_with(':') {
                found.leading = found.leading.or(Some(found.all.len()));
            }
        }
        found
    }

    fn first(&self, names: &[&str]) -> Option<&str> {
        self.all.iter().find(|(name, _)| names.contains(&name.as_str())).map(|(_, rest)| rest.trim_matches(['"', '\'']))
    }

    fn attribute(&self, tag: &str) -> Option<&str> {
        let attributes = self.all.iter().filter(|(name, _)| name == ".eabi_attribute");
        attributes
            .filter_map(|(_, rest)| rest.split_once(','))
            .find(|(own, _)| own.trim() == tag)
            .map(|(_, value)| value.trim())
    }

    fn wave_size(&self) -> Option<u32> {
        let by_descriptor = self.first(&[".amdhsa_wavefront_size32"]).map(|flag| flag == "0");
        let by_metadata = self.first(&[".wavefront_size:"]).map(|size| size == "64");
        let by_version_2 = self.first(&["wavefront_size"]).map(|log| log.ends_with('6'));
        by_descriptor.or(by_metadata).or(by_version_2).map(|is_wide| if is_wide { 64 } else { 32 })
    }

    fn amdgpu_flags(&self, text: &str) -> Option<String> {
        let (triple, gpu) = match self.first(&[".amdgcn_target", ".amd_amdgpu_isa", "amdhsa.target:"]) {
            Some(id) => {
                let (triple, gpu) = id.split_at(id.find("gfx")?);
                (triple.trim_end_matches('-'), gpu.split([':', '+']).next()?.to_owned())
            }
            None => {
                let version = self.first(&[".hsa_code_object_isa"])?.split(',').map(|part| part.trim().parse::<u8>());
                let [Ok(major), Ok(minor), Ok(stepping), ..] = version.collect::<Vec<_>>()[..] else { return None };
                ("amdgcn-amd-amdhsa", format!("gfx{major}{minor}{stepping:x}"))
            }
        };
        // Only a kernel has a descriptor. Other functions show their wave by how they name its mask.
        let is_wide = self.wave_size().map_or_else(|| guess_target("", text).1.contains(WAVE64), |size| size == 64);
        let feature = if is_wide && gpu.starts_with("gfx1") { format!(" -mattr=+{WAVE64}") } else { String::new() };
        Some(format!("-mtriple={triple} -mcpu={gpu}{feature}"))
    }

    /// The assembler follows `.fpu` and the like line by line, so only what they start from is needed here.
    fn arm_flags(&self, text: &str) -> Option<String> {
        let named = self.first(&[".arch"]).and_then(|name| name.strip_prefix("arm")?.split('+').next());
        let cpu = self.first(&[".cpu"]).and_then(|name| name.split('+').next()).filter(|&cpu| cpu != "generic");
        let version = named.map(|name| name.replace('-', "")).or_else(|| self.attributed_version());
        if version.is_none() && cpu.is_none() {
            let is_arm = self.first(&[".fpu", ".thumb", ".thumb_func", ".arm", ".syntax", ".arch_extension"]).is_some();
            return is_arm.then(|| guess_target(self.guessing_prefix(), text).1);
        }
        let mut features = Vec::from_iter(match self.first(&[".fpu"]) {
            None | Some("none" | "softvfp") => None,
            Some(fpu) => Some(if fpu.contains("neon") { "+neon" } else { "+vfp2sp" }),
        });
        features.extend(
            self.attribute(TAG_MVE)
                .and_then(|level| [("1", "+mve"), ("2", "+mve.fp")].into_iter().find(|it| it.0 == level))
                .map(|it| it.1),
        );
        features.extend((self.attribute(TAG_DSP) == Some("1")).then_some("+dsp"));
        let state = if self.starts_in_thumb() { "thumb" } else { "arm" };
        let environment = if self.attribute(TAG_FLOAT_ARGUMENTS) == Some("1") { "eabihf" } else { "eabi" };
        let mut flags = format!("-mtriple={state}{}-none-{environment}", version.unwrap_or_default());
        flags.extend(cpu.map(|cpu| format!(" -mcpu={cpu}")));
        flags.extend((!features.is_empty()).then(|| format!(" -mattr={}", features.join(","))));
        Some(flags)
    }

    fn attributed_version(&self) -> Option<String> {
        let (_, version) = ARCHITECTURES.iter().find(|(value, _)| Some(*value) == self.attribute(TAG_ARCHITECTURE))?;
        // The profile is its letter's code.
        let profile = self.attribute(TAG_PROFILE).and_then(|code| code.parse::<u8>().ok()).filter(|_| *version == "v7");
        let profile =
            profile.map(|code| char::from(code).to_ascii_lowercase()).filter(|letter| "arm".contains(*letter));
        Some(version.chars().chain(profile).collect())
    }

    fn starts_in_thumb(&self) -> bool {
        let state = |(name, rest): &(String, String)| match (name.as_str(), rest.as_str()) {
            (".thumb" | ".thumb_func", _) | (".code", "16") => Some(true),
            (".arm", _) | (".code", "32") => Some(false),
            _ => None,
        };
        self.all[..self.leading.unwrap_or(self.all.len())].iter().rev().find_map(state).unwrap_or(false)
    }

    /// What the directives add to the mnemonics, in the words of a CHECK prefix.
    fn guessing_prefix(&self) -> &'static str {
        match (self.first(&[".fpu", ".arch_extension"]).unwrap_or_default(), self.starts_in_thumb()) {
            (unit, _) if unit.starts_with("mve") => "MVE",
            (unit, true) if unit.contains("neon") => "NEON-THUMB",
            (unit, false) if unit.contains("neon") => "NEON",
            (_, true) => "THUMB",
            (_, false) => "",
        }
    }
}

/// A line's first word, and the rest up to any comment.
fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (word, rest.split(['@', ';', '/']).next().unwrap_or_default().trim())
}

/// llc's flags for the target that asm names, if it names one.
pub(crate) fn target_flags(text: &str) -> Option<String> {
    let directives = Directives::of(text);
    directives.amdgpu_flags(text).or_else(|| directives.arm_flags(text))
}

/// A kernel's descriptor decides the size of its waves, on a GPU that has two.
pub(crate) fn follow_wave_size(target: &mut Target, text: &str) {
    let stated = target.cpu.starts_with("gfx1").then(|| Directives::of(text).wave_size()).flatten();
    let is_wide = stated.map(|lanes| lanes == 64).filter(|&is_wide| is_wide != (target.feature(WAVE64) == Some(true)));
    target.features.extend(is_wide.map(|is_wide| (WAVE64.to_owned(), is_wide)));
}

/// The name of each kernel, with the line of the directive that makes it one.
pub(crate) fn kernels(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let opens = |word: &str| [".amdhsa_kernel", ".amdgpu_hsa_kernel"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let lines = text.lines().map(first_word).zip(1..);
    // In a macro's body, the name is a parameter.
    lines
        .filter(move |((word, name), _)| opens(word) && !name.contains('\\'))
        .map(|((_, name), line)| (name.trim_matches('"'), line))
}

/// Puts the kernels first, since they are what is launched, and adds those that `.type` did not declare.
pub(crate) fn with_kernels_first(mut functions: Vec<FunctionOutline>, text: &str) -> Vec<FunctionOutline> {
    let places: rustc_hash::FxHashMap<&str, usize> =
        functions.iter().enumerate().map(|(place, function)| (function.name.as_str(), place)).collect();
    let outline = |(name, line): (&str, u32)| match places.get(name) {
        Some(&place) => functions[place].clone(),
        None => FunctionOutline { name: name.to_owned(), first_line: line, last_line: line },
    };
    let mut all: Vec<FunctionOutline> = kernels(text).map(outline).collect();
    let launched: rustc_hash::FxHashSet<&str> = kernels(text).map(|(name, _)| name).collect();
    functions
        .retain(|function| !launched.contains(function.name.as_str()) && (all.is_empty() || !function.name.is_empty()));
    all.append(&mut functions);
    all
}
