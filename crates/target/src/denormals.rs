//! What a function says of subnormal floats, in either of LLVM's spellings.

use lanestep_bits::FloatFormat;

use crate::Target;

/// What becomes of a subnormal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flush {
    #[default]
    Never,
    KeepingSign,
    ToPositiveZero,
    /// Any of the others, as the caller has set the machine.
    Dynamic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DenormalMode {
    pub results: Flush,
    pub operands: Flush,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DenormalModes {
    pub single: DenormalMode,
    pub others: DenormalMode,
}

impl Flush {
    fn parse(word: &str) -> Self {
        match word.trim() {
            "preserve-sign" | "preservesign" => Self::KeepingSign,
            "positive-zero" | "positivezero" => Self::ToPositiveZero,
            "dynamic" => Self::Dynamic,
            _ => Self::Never,
        }
    }
}

impl DenormalMode {
    /// The mode of results and then of operands, or one word for both.
    fn parse(text: &str, separator: char) -> Self {
        let (results, operands) = text.split_once(separator).unwrap_or((text, text));
        Self { results: Flush::parse(results), operands: Flush::parse(operands) }
    }

    /// The two bits of AMDGPU's MODE register that llc assumes: operands are kept, and results are kept.
    pub fn amdgpu_bits(self) -> u32 {
        u32::from(self.operands != Flush::KeepingSign) | u32::from(self.results != Flush::KeepingSign) << 1
    }
}

impl DenormalModes {
    /// From `denormal_fpenv`, else the older string attributes, else llc's flags.
    pub fn new<'a>(attribute: impl Fn(&str) -> Option<&'a str>, target: &'a Target) -> Self {
        let (others, single) = match attribute("denormal_fpenv") {
            Some(text) => {
                let parse = |part: &str| DenormalMode::parse(part, '|');
                let singles = text.split(',').find_map(|part| part.split_once(':'));
                (text.split(',').find(|part| !part.contains(':')).map(parse), singles.map(|(_, mode)| parse(mode)))
            }
            None => {
                let setting = |name| Some(DenormalMode::parse(attribute(name).or_else(|| target.option(name))?, ','));
                (setting("denormal-fp-math"), setting("denormal-fp-math-f32"))
            }
        };
        Self { single: single.or(others).unwrap_or_default(), others: others.unwrap_or_default() }
    }

    /// bfloat arithmetic is done in singles.
    pub fn of(self, format: FloatFormat) -> DenormalMode {
        if matches!(format, FloatFormat::Single | FloatFormat::BFloat) { self.single } else { self.others }
    }
}
