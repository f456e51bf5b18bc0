//! The functions that compiled code calls without the IR naming them: `__aeabi_*`, compiler-rt, libm and `memcpy`.

mod float;
mod integer;
mod memory;
pub(crate) mod private;
mod quad;
pub(crate) mod switch;
mod systems;

use std::borrow::Cow;
use std::sync::OnceLock;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_machine::Diagnostic;
use lanestep_machine::asm::Statement;
use lanestep_target::{Convention, Field, Parameter, Scalar, Signature, ValueType, address};
use rustc_hash::FxHashMap;

use crate::cpu::Cpu;

/// Routines have addresses from here, four bytes apart, so that they can be called through a register.
const BASE: u32 = address::RETURN_TO_CALLER as u32 + 0x1000;

/// Ends the name of what a routine is where floats travel in VFP registers, if that has another shape.
const UNDER_HARD_FLOAT: &str = "$vfp";

/// A routine's view of its call.
pub(crate) struct Call<'a> {
    pub cpu: &'a mut Cpu,
    pub arguments: &'a [Bits],
    /// The bytes that memory routines may still move in this run.
    pub budget: &'a mut u32,
}

impl Call<'_> {
    fn raw(&self, index: usize) -> u64 {
        self.arguments[index].to_u64()
    }

    fn word(&self, index: usize) -> u32 {
        self.raw(index) as u32
    }
}

/// The result's leaves, or `None` if the budget ran out.
type Body = Box<dyn Fn(&mut Call<'_>) -> Option<Vec<Bits>> + Send + Sync>;

pub(crate) struct Routine {
    pub name: String,
    /// A letter for each argument, a colon, and a letter for each result: see [`scalar`].
    shape: String,
    /// The run-time ABI's own helpers, and conversions of halves, never take VFP registers.
    always_soft: bool,
    signature: OnceLock<Signature>,
    pub run: Body,
}

#[derive(Default)]
struct Library {
    routines: Vec<Routine>,
    by_name: FxHashMap<String, usize>,
}

impl Library {
    /// Defines a routine under each of `names`, which are between spaces.
    fn define(
        &mut self,
        names: &str,
        shape: &str,
        run: impl Fn(&mut Call<'_>) -> Option<Vec<Bits>> + Send + Sync + Copy + 'static,
    ) {
        for name in names.split_whitespace() {
            self.insert(name, shape, Box::new(run));
        }
    }

    /// Defines a routine whose one result has at most 64 bits.
    fn simple(&mut self, names: &str, shape: &str, run: impl Fn(&mut Call<'_>) -> u64 + Send + Sync + Copy + 'static) {
        let bits = shape.chars().last().map_or(32, |letter| scalar(letter).bits());
        self.define(names, shape, move |call| Some(vec![Bits::from_u64(bits, run(call))]));
    }

    fn insert(&mut self, name: &str, shape: &str, run: Body) {
        let converts_half = ["__gnu_", "__extendhfsf", "__extendhfdf", "__truncsfhf", "__truncdfhf"]
            .iter()
            .any(|p| name.starts_with(p));
        self.by_name.insert(name.to_owned(), self.routines.len());
        self.routines.push(Routine {
            name: name.to_owned(),
            shape: shape.to_owned(),
            always_soft: converts_half || name.starts_with("__aeabi_"),
            signature: OnceLock::new(),
            run,
        });
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        // Mach-O puts an underscore before every name.
        self.by_name.get(name).or_else(|| self.by_name.get(name.strip_prefix('_')?)).copied()
    }
}

fn library() -> &'static Library {
    static LIBRARY: OnceLock<Library> = OnceLock::new();
    LIBRARY.get_or_init(|| {
        let mut library = Library::default();
        integer::define(&mut library);
        float::define(&mut library);
        memory::define(&mut library);
        quad::define(&mut library);
        systems::define(&mut library);
        library
    })
}

pub(crate) fn address_of(name: &str) -> Option<u32> {
    let name = name.trim_end_matches("(PLT)");
    let usual = library().index_of(name).map(|index| BASE + 4 * index as u32);
    usual.or_else(|| switch::address_of(name)).or_else(|| private::address_of(name))
}

/// Names the routine, if the problem is a call of one that compilers use and that is not modelled.
pub(crate) fn refusal(problem: Diagnostic, statement: &Statement) -> Diagnostic {
    const STARTS: [&str; 8] = ["__", "_Unwind_", "objc_", "_objc_", "feget", "feset", "_feget", "_feset"];
    let name = &problem.detail;
    let is_reserved = STARTS.iter().any(|start| name.starts_with(start)) || name.ends_with("f128");
    if problem.reason != Diagnostic::UNDEFINED_SYMBOL || !statement.mnemonic.starts_with('b') || !is_reserved {
        return problem;
    }
    Diagnostic::unsupported(problem.line, format!("{} {name}", Diagnostic::RUNTIME_ROUTINE)).with_detail(name)
}

pub(crate) fn at(address: u32) -> Option<&'static Routine> {
    let offset = address.checked_sub(BASE).filter(|offset| address < address::CODE as u32 && offset % 4 == 0)?;
    library().routines.get(offset as usize / 4)
}

pub(crate) fn named(name: &str) -> Option<&'static Routine> {
    library().by_name.get(name).map(|index| &library().routines[*index])
}

/// `b`, `s`, `i`, `l` and `t` are integers of 8 to 128 bits; `h`, `f` and `d` are floats, and `r` is bfloat.
fn scalar(letter: char) -> Scalar {
    match letter {
        'b' => Scalar::Int(8),
        's' => Scalar::Int(16),
        'l' => Scalar::Int(64),
        't' => Scalar::Int(128),
        'h' => Scalar::Float(FloatFormat::Half),
        'r' => Scalar::Float(FloatFormat::BFloat),
        'f' => Scalar::Float(FloatFormat::Single),
        'd' => Scalar::Float(FloatFormat::Double),
        _ => Scalar::Int(32),
    }
}

impl Routine {
    pub fn under_hard_float(&self) -> &Self {
        self.name
            .ends_with("_stret")
            .then(|| named(&format!("{}{UNDER_HARD_FLOAT}", self.name)))
            .flatten()
            .unwrap_or(self)
    }

    /// Whether it is the C library's function for `long double`.
    pub fn takes_long_double(&self) -> bool {
        self.name.strip_suffix('l').is_some_and(|stem| named(&format!("{stem}f")).is_some())
    }

    /// Its signature, under the convention that the IR calls it with. llc turns a call that only computes into an
    /// operation, and calls the library for that in the target's own convention.
    pub fn signature_as(&self, declared: Option<&Signature>) -> Cow<'_, Signature> {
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
        let result = ValueType::Struct(results.chars().map(|letter| Field { ty: ty(letter), offset: 0 }).collect());
        // The C functions return small integers, and the bits of halves, with zeros above.
        let narrow = matches!(results, "b" | "s");
        let extension = if narrow { lanestep_target::Extension::Zero } else { Default::default() };
        Signature {
            convention: if self.always_soft { Convention::ArmAapcs } else { Convention::C },
            parameters: arguments.chars().map(|letter| Parameter::plain(ty(letter), 0, 4)).collect(),
            result: Parameter { extension, ..Parameter::plain(result, 0, 4) },
            variadic_after: None,
            body: None,
            attributes: Vec::new(),
        }
    }
}
