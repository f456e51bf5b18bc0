//! The functions that compiled code calls without the IR naming them: compiler-rt, libm, `memcpy` and its kin.

mod atomic;
mod bus;
mod float;
mod integer;
mod memory;
mod quad;
mod routine;
mod systems;

use lanestep_bits::Bits;
use lanestep_machine::Diagnostic;
use lanestep_machine::asm::Statement;
use lanestep_target::{Platform, address};
use rustc_hash::FxHashMap;

pub use self::bus::Bus;
pub use self::integer::divide;
use self::routine::Body;
pub use self::routine::{Call, Routine};

/// Routines have addresses from here, four bytes apart, so that they can be called through a register.
pub const BASE: u64 = address::RETURN_TO_CALLER + 0x1000;
/// The reason for the fault of asm that calls `__stack_chk_fail`.
pub const SMASHED: &str = "the stack protector found its guard changed";

/// Ends the name of what a routine is where floats travel in their own registers, if that has another shape.
const UNDER_HARD_FLOAT: &str = "$vfp";

/// How a target's library differs from others.
#[derive(Clone, Copy)]
pub struct Flavour {
    pub platform: &'static Platform,
    /// It has 32-bit ARM's run-time ABI, under which halves travel as integers.
    pub has_aeabi: bool,
    /// Otherwise a `long double` is a double.
    pub has_quad_long_double: bool,
}

pub struct Library {
    flavour: Flavour,
    routines: Vec<Routine>,
    by_name: FxHashMap<String, usize>,
}

impl Library {
    /// With the routines that both ARMs have.
    pub fn new(flavour: Flavour) -> Self {
        let mut library = Self { flavour, routines: Vec::new(), by_name: FxHashMap::default() };
        let families = [integer::define, float::define, memory::define, atomic::define, quad::define, systems::define];
        families.iter().for_each(|define| define(&mut library));
        library
    }

    /// Defines a routine under each of `names`, which are between spaces. For `shape`, see [`Routine`].
    pub fn define(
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
    pub fn simple(
        &mut self,
        names: &str,
        shape: &str,
        run: impl Fn(&mut Call<'_>) -> u64 + Send + Sync + Copy + 'static,
    ) {
        let bits = self.with_pointers(shape).chars().last().map_or(32, |letter| routine::scalar(letter).bits());
        self.define(names, shape, move |call| Some(vec![Bits::from_u64(bits, run(call))]));
    }

    /// Gives a routine another name.
    pub fn alias(&mut self, name: &str, usual: &str) {
        let index = self.by_name.get(usual).copied();
        self.by_name.extend(index.map(|index| (name.to_owned(), index)));
    }

    fn pointer_bits(&self) -> u32 {
        self.flavour.platform.pointer_bits
    }

    fn with_pointers(&self, shape: &str) -> String {
        shape.replace('p', if self.pointer_bits() == 32 { "i" } else { "l" })
    }

    fn insert(&mut self, name: &str, shape: &str, run: Body) {
        let is_aeabi = name.starts_with("__aeabi_");
        if !self.flavour.has_aeabi && (is_aeabi || name.ends_with("vfp") && !name.ends_with(UNDER_HARD_FLOAT)) {
            return;
        }
        let half_conversions = ["__gnu_", "__extendhfsf", "__extendhfdf", "__truncsfhf", "__truncdfhf"];
        let always_soft = is_aeabi || self.flavour.has_aeabi && half_conversions.iter().any(|it| name.starts_with(it));
        self.by_name.insert(name.to_owned(), self.routines.len());
        self.routines.push(Routine::new(name, self.with_pointers(shape), always_soft, run));
    }

    pub fn address_of(&self, name: &str) -> Option<u64> {
        // Mach-O puts an underscore before every name.
        let index = self.by_name.get(name).or_else(|| self.by_name.get(name.strip_prefix('_')?))?;
        Some(BASE + 4 * *index as u64)
    }

    pub(crate) fn at(&self, address: u64) -> Option<&Routine> {
        self.routines.get(index_from(BASE, address).filter(|_| address < address::CODE)?)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Routine> {
        self.by_name.get(name).map(|index| &self.routines[*index])
    }

    pub(crate) fn under_hard_float<'a>(&'a self, routine: &'a Routine) -> &'a Routine {
        let other =
            routine.name.ends_with("_stret").then(|| self.named(&format!("{}{UNDER_HARD_FLOAT}", routine.name)));
        other.flatten().unwrap_or(routine)
    }

    /// Whether it is the C library's function for `long double`, and that is only a double.
    pub(crate) fn narrows(&self, routine: &Routine) -> bool {
        let has_single_form = |stem| self.named(&format!("{stem}f")).is_some();
        !self.flavour.has_quad_long_double && routine.name.strip_suffix('l').is_some_and(has_single_form)
    }
}

/// Which of the routines that lie four bytes apart from `first` on is at an address.
pub fn index_from(first: u64, address: u64) -> Option<usize> {
    let offset = address.checked_sub(first).filter(|offset| offset % 4 == 0)?;
    usize::try_from(offset / 4).ok()
}

/// Names the routine, if the problem is a call of one that compilers use and that is not modelled.
pub fn refusal(problem: Diagnostic, statement: &Statement) -> Diagnostic {
    const STARTS: [&str; 8] = ["__", "_Unwind_", "objc_", "_objc_", "feget", "feset", "_feget", "_feset"];
    let name = &problem.detail;
    let is_reserved = STARTS.iter().any(|start| name.starts_with(start)) || name.ends_with("f128");
    if problem.reason != Diagnostic::UNDEFINED_SYMBOL || !statement.mnemonic.starts_with('b') || !is_reserved {
        return problem;
    }
    Diagnostic::unsupported(problem.line, format!("{} {name}", Diagnostic::RUNTIME_ROUTINE)).with_detail(name)
}
