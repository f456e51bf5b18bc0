//! A target, as llc's flags describe it.

use std::fmt;

use crate::{Arch, Naming, Platform, Syntax};

/// An option of a target, and no flag of llc's, that forbids calls to routines of the runtime library that the IR does
/// not name. It is also the reason with which such a call is refused.
pub const NO_RUNTIME: &str = "lanestep-no-runtime";

/// Why flags name no usable target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetError {
    NoTriple,
    /// Its name, and those of the architectures that there are.
    OtherArchitecture(String, Vec<&'static str>),
    NotModelled(&'static str),
}

impl fmt::Display for TargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTriple => f.write_str("no target is named"),
            Self::OtherArchitecture(name, known) => write!(f, "architecture {name} is none of {}", known.join(", ")),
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

/// How the names of common architectures start, whose triples may have `arm` as their vendor.
const FOREIGN: [&str; 3] = ["x86", "i386", "i686"];

impl Target {
    /// A target of one of the `known` architectures.
    pub fn new(known: &[Arch], triple: &str, cpu: &str, features: &str) -> Result<Self, TargetError> {
        let mut parts: Vec<&str> = triple.split('-').collect();
        // llc finds the architecture anywhere in a triple, as in `none-armv7-eabi`, unless the first part is another's.
        let is_foreign = FOREIGN.iter().any(|name| triple.starts_with(name));
        let candidates = parts.iter().enumerate().take(if is_foreign { 1 } else { parts.len() });
        let mut namings = candidates
            .flat_map(|(at, part)| known.iter().filter_map(move |arch| Some((at, *arch, arch.read_name(part)?))));
        let Some((at, arch, naming)) = namings.next() else {
            return Err(match parts[0] {
                "" => TargetError::NoTriple,
                name => TargetError::OtherArchitecture(name.to_owned(), known.iter().map(|arch| arch.name()).collect()),
            });
        };
        let Naming { name, cpu: implied_cpu } = naming?;
        parts.remove(at);
        parts.insert(0, &name);
        let triple = parts.join("-");
        let cpu = if cpu.is_empty() { implied_cpu } else { cpu.to_owned() };
        Ok(Self { arch, triple, cpu, features: parse_features(features), options: Vec::new() })
    }

    /// Reads llc's arguments. `module_triple` is the IR's own, which llc uses when no flag names one.
    pub fn from_llc_args(
        known: &[Arch],
        args: &[impl AsRef<str>],
        module_triple: Option<&str>,
    ) -> Result<Self, TargetError> {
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
        Ok(Self { options, ..Self::new(known, &triple, cpu, &features.join(","))? })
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

    pub fn platform(&self) -> &'static Platform {
        self.arch.platform()
    }

    pub fn syntax(&self) -> Syntax {
        self.arch.syntax(self)
    }

    /// The triple's first part, such as `thumbv8.1m.main`.
    pub fn arch_name(&self) -> &str {
        &self.triple[..self.triple.bytes().position(|byte| byte == b'-').unwrap_or(self.triple.len())]
    }

    /// Whether a later part of the triple (vendor, OS or environment) starts with `name`.
    pub fn triple_has(&self, name: &str) -> bool {
        self.triple.split('-').skip(1).any(|part| part.starts_with(name))
    }

    pub fn is_big_endian(&self) -> bool {
        let name = self.arch_name();
        name.starts_with("armeb") || name.starts_with("thumbeb") || name.ends_with("eb") || name.ends_with("_be")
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

fn parse_features(list: &str) -> Vec<(String, bool)> {
    list.split(',')
        .map(str::trim)
        .filter(|feature| !feature.is_empty())
        .map(|feature| (feature.trim_start_matches(['+', '-']).to_ascii_lowercase(), !feature.starts_with('-')))
        .collect()
}
