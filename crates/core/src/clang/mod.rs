//! C, C++, OpenCL C and HIP: recognising them, and what clang needs to turn them into IR. Running it is up to the
//! caller.

mod language;
mod stand_ins;

use lanestep_isa::ARCHITECTURES;

pub use self::language::Language;
use crate::view::{DocumentKind, Outline};
use crate::{Message, Severity, TargetOption};

/// Optimised, with the source's names, and with nothing of the machine that clang runs on.
const ALWAYS: [&str; 7] =
    ["-S", "-O2", "-g0", "-fno-discard-value-names", "-fno-math-errno", "-nostdlibinc", "-fno-color-diagnostics"];
const EMIT_IR: &str = "-emit-llvm";

/// What clang is to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// Optimised LLVM IR.
    Ir,
    /// The asm for that IR.
    Asm,
}

/// A text, and how to compile it for one target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Job {
    /// What the text is written in.
    pub language: Language,
    /// What clang reads: the text, after stand-ins for the libraries that a bare clang lacks.
    pub input: String,
    arguments: Vec<String>,
}

impl Job {
    /// `flags` name the target as they would for llc.
    pub fn new(text: &str, language: Language, flags: &str) -> Result<Self, Message> {
        let flags: Vec<&str> = flags.split_whitespace().collect();
        let target = lanestep_isa::target_of_flags(&flags, None).map_err(|error| Message::error(error.to_string()))?;
        if language.is_for_kernels() && !target.platform().has_waves {
            return Err(Message::error(format!("{language} needs a GPU as its target")));
        }
        let for_target = target.arch.clang_arguments(&target, language == Language::Hip).map_err(Message::error)?;
        let general = language.arguments().iter().chain(&ALWAYS).map(|&argument| argument.to_owned());
        let input = stand_ins::supply(&crate::document::clean(text), language);
        Ok(Job { language, input, arguments: general.chain(for_target).collect() })
    }

    /// clang's arguments, but for the input and the output.
    pub fn arguments(&self, product: Product) -> Vec<String> {
        self.arguments.iter().cloned().chain((product == Product::Ir).then(|| EMIT_IR.to_owned())).collect()
    }

    /// What [`Job::command`] calls [`Job::input`].
    pub fn file_name(&self) -> String {
        format!("input.{}", self.language.extension())
    }

    /// A shell command that prints the IR.
    pub fn command(&self) -> String {
        format!("clang {} {} -o -", self.arguments(Product::Ir).join(" "), self.file_name())
    }
}

/// Whether an argument is of a kind that a [`Job`] has. No such argument loads code, or reads or writes a file.
pub fn is_harmless(argument: &str) -> bool {
    const NAMED: [&str; 6] = ["--target", "--offload-arch", "-mcpu", "-march", "-mfpu", "-mfloat-abi"];
    const OTHERS: [&str; 4] = [EMIT_IR, "-nogpulib", "-mwavefrontsize64", "-mthumb"];
    let is_plain =
        |value: &str| value.chars().all(|c| c.is_ascii_alphanumeric() || "-+_.:".contains(c)) && !value.contains("..");
    let for_languages = Language::ALL.iter().flat_map(|language| language.arguments());
    for_languages.chain(&ALWAYS).chain(&OTHERS).any(|known| *known == argument)
        || argument.split_once('=').is_some_and(|(name, value)| NAMED.contains(&name) && is_plain(value))
}

/// The target that a text asks for by its language or its headers, if it asks for one.
pub fn suggested_target(text: &str, language: Language) -> Option<TargetOption> {
    let needed = ARCHITECTURES.iter().find(|arch| !language.is_for_kernels() && arch.is_needed_by_c(text));
    let marked = || {
        ARCHITECTURES.iter().find_map(|arch| {
            let is_asked_for =
                |mark| if language.is_for_kernels() { arch.platform().has_waves } else { text.contains(mark) };
            arch.presets().iter().find(|preset| preset.mark_in_c.is_some_and(is_asked_for))
        })
    };
    let suited = needed.and_then(|arch| arch.presets().first()).or_else(marked)?;
    TargetOption::presets().into_iter().find(|preset| preset.label == suited.label)
}

pub(crate) fn outline(text: &str) -> Outline {
    let language = Language::of(text).unwrap_or(Language::C);
    let suits = |option| TargetOption { group: "Suits the text".to_owned(), ..option };
    Outline {
        kind: DocumentKind::C,
        targets: suggested_target(text, language).map(suits).into_iter().collect(),
        messages: vec![Message::new(Severity::Note, format!("this is {language}, which clang has to turn into IR"))],
        ..Outline::default()
    }
}
