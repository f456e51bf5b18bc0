//! A target, as llc's flags describe it.

use std::fmt;

/// An instruction set with an executor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    /// A32 and Thumb, with VFP, NEON and MVE.
    Arm,
    Amdgpu,
}

/// Why flags name no usable target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetError {
    NoTriple,
    OtherArchitecture(String),
    NotModelled(&'static str),
}

impl fmt::Display for TargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTriple => f.write_str("no target is named"),
            Self::OtherArchitecture(name) => write!(f, "architecture {name} is neither ARM nor AMDGPU"),
            Self::NotModelled(what) => write!(f, "{what} is not modelled"),
        }
    }
}

impl std::error::Error for TargetError {}

/// A triple, a CPU, features and the other flags given to llc.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub arch: Arch,
    /// As written, except that a GPU folded into it (`amdgpu9.0a`) has moved to `cpu`.
    pub triple: String,
    /// Empty for the triple's default.
    pub cpu: String,
    /// Each `+name` or `-name` in order; a later one wins.
    pub features: Vec<(String, bool)>,
    /// Every other flag without its dashes, and its value (empty where it has none).
    pub options: Vec<(String, String)>,
}

/// Flags whose value may be the next word.
const TAKES_VALUE: [&str; 9] =
    ["mtriple", "march", "mcpu", "mattr", "float-abi", "target-abi", "relocation-model", "denormal-fp-math", "o"];

impl Target {
    pub fn new(triple: &str, cpu: &str, features: &str) -> Result<Self, TargetError> {
        let triple = &architecture_first(triple);
        let (name, rest) = triple.split_at(triple.find('-').unwrap_or(triple.len()));
        let (arch, triple, implied_cpu) = if name.is_empty() {
            return Err(TargetError::NoTriple);
        } else if let Some(version) = name.strip_prefix("amdgpu") {
            (Arch::Amdgpu, format!("amdgcn{rest}"), folded_gpu(version))
        } else if name == "amdgcn" {
            (Arch::Amdgpu, triple.to_owned(), String::new())
        } else if let Some(byte_order) = name.strip_prefix("xscale") {
            (Arch::Arm, format!("arm{byte_order}v5te{rest}"), String::new())
        } else if is_arm(name) {
            (Arch::Arm, triple.to_owned(), String::new())
        } else if name == "r600" {
            return Err(TargetError::NotModelled("the R600 family of GPUs"));
        } else {
            return Err(TargetError::OtherArchitecture(name.to_owned()));
        };
        let cpu = if cpu.is_empty() { implied_cpu } else { cpu.to_owned() };
        Ok(Self { arch, triple, cpu, features: parse_features(features), options: Vec::new() })
    }

    /// Reads llc's arguments. `module_triple` is the IR's own, which llc uses when no flag names one.
    pub fn from_llc_args(args: &[impl AsRef<str>], module_triple: Option<&str>) -> Result<Self, TargetError> {
        let mut triple = module_triple.unwrap_or_default().to_owned();
        let (mut march, mut cpu, mut features, mut options) = ("", "", Vec::new(), Vec::new());
        let mut words = args.iter().map(AsRef::as_ref);
        while let Some(word) = words.next() {
            let flag = word.trim_start_matches('-');
            if flag.is_empty() || flag.len() == word.len() {
                continue;
            }
            let (name, value) = match flag.split_once('=') {
                Some(pair) => pair,
                None if TAKES_VALUE.contains(&flag) => (flag, words.next().unwrap_or_default()),
                None => (flag, ""),
            };
            match name {
                "mtriple" => triple = value.to_owned(),
                "march" => march = value,
                "mcpu" => cpu = value,
                "mattr" => features.push(value),
                "o" => {}
                _ => options.push((name.to_owned(), value.to_owned())),
            }
        }
        if !triple.starts_with(march) {
            triple.replace_range(..triple.find('-').unwrap_or(triple.len()), march);
        }
        Ok(Self { options, ..Self::new(&triple, cpu, &features.join(","))? })
    }

    /// The arguments that make llc compile for this target.
    pub fn llc_args(&self) -> Vec<String> {
        let mut args = vec![format!("-mtriple={}", self.triple)];
        if !self.cpu.is_empty() {
            args.push(format!("-mcpu={}", self.cpu));
        }
        if !self.features.is_empty() {
            let signed = |(name, on): &(String, bool)| format!("{}{name}", if *on { '+' } else { '-' });
            args.push(format!("-mattr={}", self.features.iter().map(signed).collect::<Vec<_>>().join(",")));
        }
        args.extend(self.options.iter().map(|(name, value)| match value.as_str() {
            "" => format!("-{name}"),
            _ => format!("-{name}={value}"),
        }));
        args
    }

    /// The target for one function, whose `target-cpu` and `target-features` count as they do in llc:
    /// its own CPU wins, and the flags' features come after its own.
    #[must_use]
    pub fn with_function_attributes(&self, cpu: Option<&str>, features: Option<&str>) -> Self {
        let mut target = self.clone();
        if let Some(cpu) = cpu {
            cpu.clone_into(&mut target.cpu);
        }
        target.features.splice(..0, parse_features(features.unwrap_or_default()));
        target
    }

    /// The triple's first part, such as `thumbv8.1m.main`.
    pub fn arch_name(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }

    /// Whether a later part of the triple (vendor, OS or environment) starts with `name`.
    pub fn triple_has(&self, name: &str) -> bool {
        self.triple.split('-').skip(1).any(|part| part.starts_with(name))
    }

    pub fn is_big_endian(&self) -> bool {
        let name = self.arch_name();
        name.starts_with("armeb") || name.starts_with("thumbeb") || name.ends_with("eb")
    }

    /// Whether the flags turn a feature on or off; `None` leaves it to the CPU.
    pub fn feature(&self, name: &str) -> Option<bool> {
        self.features.iter().rev().find(|(feature, _)| feature == name).map(|(_, on)| *on)
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rev().find(|(option, _)| option == name).map(|(_, value)| value.as_str())
    }

    /// Whether a boolean flag, such as `global-isel`, is on.
    pub fn flag(&self, name: &str) -> bool {
        self.option(name).is_some_and(|value| !matches!(value, "0" | "false"))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.llc_args().join(" "))
    }
}

fn is_arm(name: &str) -> bool {
    name.starts_with("thumb") || name.starts_with("arm") && !name.starts_with("arm64")
}

/// llc finds the architecture anywhere in a triple, as in `none-armv7-eabi`, unless the first part is another's.
fn architecture_first(triple: &str) -> String {
    let mut parts: Vec<&str> = triple.split('-').collect();
    if let Some(at) = parts.iter().position(|part| is_arm(part) || *part == "amdgcn")
        && !["aarch64", "arm64", "x86", "i386", "i686"].iter().any(|other| parts[0].starts_with(other))
    {
        parts[..=at].rotate_right(1);
    }
    parts.join("-")
}

/// `9.0a` is gfx90a and `10.10` is gfx1010; a bare major version is that generation's first GPU.
fn folded_gpu(version: &str) -> String {
    match version.split_once('.') {
        Some((major, minor)) if minor.len() == 1 => format!("gfx{major}{minor}0"),
        Some((major, minor)) => format!("gfx{major}{minor}"),
        None if version.is_empty() => String::new(),
        None if version == "10" => "gfx1010".to_owned(),
        None if version == "8" => "gfx801".to_owned(),
        None => format!("gfx{version}00"),
    }
}

fn parse_features(list: &str) -> Vec<(String, bool)> {
    list.split(',')
        .map(str::trim)
        .filter(|feature| !feature.is_empty())
        .map(|feature| (feature.trim_start_matches(['+', '-']).to_ascii_lowercase(), !feature.starts_with('-')))
        .collect()
}
