//! What only 32-bit ARM's runtime libraries have: the run-time ABI's integer helpers, and some systems' own routines.

mod private;
mod switch;

use std::sync::OnceLock;

use lanestep_arm_common::runtime::{Call, Flavour, Library, divide};
use lanestep_target::Architecture;

use crate::cpu::Cpu;

/// The run-time ABI's, Apple's and Windows' names for routines, each with its usual one.
const OTHER_NAMES: [(&str, &str); 22] = [
    ("__aeabi_idiv", "__divsi3"),
    ("__aeabi_uidiv", "__udivsi3"),
    ("__aeabi_lmul", "__muldi3"),
    ("__aeabi_llsl", "__ashldi3"),
    ("__aeabi_llsr", "__lshrdi3"),
    ("__aeabi_lasr", "__ashrdi3"),
    ("__fixsfsivfp", "__fixsfsi"),
    ("__fixdfsivfp", "__fixdfsi"),
    ("__fixunssfsivfp", "__fixunssfsi"),
    ("__fixunsdfsivfp", "__fixunsdfsi"),
    ("__floatsisfvfp", "__floatsisf"),
    ("__floatsidfvfp", "__floatsidf"),
    ("__floatunssisfvfp", "__floatunsisf"),
    ("__floatunssidfvfp", "__floatunsidf"),
    ("__stoi64", "__fixsfdi"),
    ("__dtoi64", "__fixdfdi"),
    ("__stou64", "__fixunssfdi"),
    ("__dtou64", "__fixunsdfdi"),
    ("__i64tos", "__floatdisf"),
    ("__i64tod", "__floatdidf"),
    ("__u64tos", "__floatundisf"),
    ("__u64tod", "__floatundidf"),
];

pub(crate) fn library() -> &'static Library {
    static LIBRARY: OnceLock<Library> = OnceLock::new();
    LIBRARY.get_or_init(|| {
        let platform = crate::Arm.platform();
        let mut library = Library::new(Flavour { platform, has_aeabi: true, has_quad_long_double: false });
        OTHER_NAMES.iter().for_each(|(name, usual)| library.alias(name, usual));
        define_divisions(&mut library);
        library.simple("__aeabi_lcmp", "ll:i", |call| (call.raw(0) as i64).cmp(&(call.raw(1) as i64)) as u64);
        library.simple("__aeabi_ulcmp", "ll:i", |call| call.raw(0).cmp(&call.raw(1)) as u64);
        library
    })
}

/// These give the quotient and the remainder. Windows takes the divisor first.
fn define_divisions(library: &mut Library) {
    for (u, sign, signed) in [("", "s", true), ("u", "u", false)] {
        for (aeabi_size, size, shape) in [("i", "", "ii:ii"), ("l", "64", "ll:ll")] {
            let both = move |call: &Call<'_>, a, b| Some(divide(&call.arguments[a], &call.arguments[b], signed).into());
            library.define(&format!("__aeabi_{u}{aeabi_size}divmod"), shape, move |call| both(call, 0usize, 1usize));
            library.define(&format!("__rt_{sign}div{size}"), shape, move |call| both(call, 1, 0));
        }
    }
}

pub(crate) fn address_of(name: &str) -> Option<u64> {
    let name = name.trim_end_matches("(PLT)");
    library().address_of(name).or_else(|| switch::address_of(name)).or_else(|| private::address_of(name))
}

/// Runs the routine at an address if it has a convention of its own.
pub(crate) fn run_private(cpu: &mut Cpu, address: u64) -> Option<Result<(), &'static str>> {
    if let Some(entry) = switch::at(address) {
        switch::choose(cpu, entry);
        return Some(Ok(()));
    }
    private::at(address).map(|routine| routine(cpu))
}
