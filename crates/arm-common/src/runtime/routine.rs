//! One routine of the library: its signature, and its view of a call.

use std::borrow::Cow;
use std::sync::OnceLock;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_target::{Convention, Extension, Field, Parameter, Scalar, Signature, ValueType};

use super::Bus;

/// A routine's view of its call.
pub struct Call<'a> {
    pub bus: &'a mut dyn Bus,
    pub arguments: &'a [Bits],
    /// The bytes that memory routines may still move in this run.
    pub budget: &'a mut u64,
}

impl Call<'_> {
    pub fn raw(&self, index: usize) -> u64 {
        self.arguments[index].to_u64()
    }

    pub fn word(&self, index: usize) -> u32 {
        self.raw(index) as u32
    }
}

/// The result's leaves, or `None` if the budget ran out.
pub(super) type Body = Box<dyn Fn(&mut Call<'_>) -> Option<Vec<Bits>> + Send + Sync>;

/// Its shape is a letter for each argument, a colon, and a letter for each result. `b`, `s`, `i`, `l` and `t` are
/// integers of 8 to 128 bits, and `p` is as wide as a pointer. `h`, `f`, `d` and `q` are floats, and `r` is bfloat.
pub struct Routine {
    pub(crate) name: String,
    shape: String,
    /// The run-time ABI's own helpers, and its conversions of halves, never take VFP registers.
    always_soft: bool,
    signature: OnceLock<Signature>,
    pub(crate) run: Body,
}

pub(super) fn scalar(letter: char) -> Scalar {
    match letter {
        'b' => Scalar::Int(8),
        's' => Scalar::Int(16),
        'l' => Scalar::Int(64),
        't' | 'q' => Scalar::Int(128),
        'h' => Scalar::Float(FloatFormat::Half),
        'r' => Scalar::Float(FloatFormat::BFloat),
        'f' => Scalar::Float(FloatFormat::Single),
        'd' => Scalar::Float(FloatFormat::Double),
        _ => Scalar::Int(32),
    }
}

impl Routine {
    pub(super) fn new(name: &str, shape: String, always_soft: bool, run: Body) -> Self {
        Self { name: name.to_owned(), shape, always_soft, signature: OnceLock::new(), run }
    }

    /// Its signature, under the convention that the IR calls it with. llc turns a call that only computes into an
    /// operation, and calls the library for that in the target's own convention.
    pub(crate) fn signature_as(&self, declared: Option<&Signature>) -> Cow<'_, Signature> {
        let own = self.signature.get_or_init(|| self.signature_of_shape());
        let only_computes = |declared: &Signature| {
            ["readnone", "readonly"].iter().any(|name| declared.attribute(name).is_some())
                || declared.attribute("memory").is_some_and(|effects| !effects.contains("write"))
        };
        let is_explicit = |declared: &&Signature| {
            matches!(declared.convention, Convention::ArmAapcs | Convention::ArmAapcsVfp) && !only_computes(declared)
        };
        match declared.filter(is_explicit) {
            Some(declared) => Cow::Owned(Signature { convention: declared.convention.clone(), ..own.clone() }),
            None => Cow::Borrowed(own),
        }
    }

    fn signature_of_shape(&self) -> Signature {
        let (arguments, results) = self.shape.split_once(':').unwrap_or_default();
        let ty = |letter| ValueType::Scalar(scalar(letter));
        let parameter = |ty, has_quads| Parameter { has_quads, ..Parameter::plain(ty, 0, 4) };
        let result = ValueType::Struct(results.chars().map(|letter| Field { ty: ty(letter), offset: 0 }).collect());
        // The C functions return small integers, and the bits of halves, with zeros above.
        let extension = if matches!(results, "b" | "s") { Extension::Zero } else { Extension::None };
        Signature {
            convention: if self.always_soft { Convention::ArmAapcs } else { Convention::C },
            parameters: arguments.chars().map(|letter| parameter(ty(letter), letter == 'q')).collect(),
            result: Parameter { extension, ..parameter(result, results == "q") },
            variadic_after: None,
            body: None,
            attributes: Vec::new(),
        }
    }
}
