//! The routines that only some operating systems have, and those that find a thread's own globals.

use lanestep_bits::Bits;
use lanestep_machine::asm::linker;

use super::integer::divide;
use super::{Call, Library};
use crate::isa::DataType;

/// Apple's and Windows' names for routines, each with its usual one.
const OTHER_NAMES: [(&str, &str); 18] = [
    ("__exp10", "exp10"),
    ("__exp10f", "exp10f"),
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

impl Call<'_> {
    /// A word of the structure that the first argument points at.
    fn member(&self, index: u32) -> u64 {
        self.cpu.load(self.word(0).wrapping_add(4 * index), DataType::WORD).known()
    }
}

pub(super) fn define(library: &mut Library) {
    for (name, usual) in OTHER_NAMES {
        let index = library.by_name.get(usual).copied();
        library.by_name.extend(index.map(|index| (name.to_owned(), index)));
    }
    // Windows takes the divisor first.
    for (sign, signed) in [("s", true), ("u", false)] {
        for (size, shape) in [("", "ii:ii"), ("64", "ll:ll")] {
            library.define(&format!("__rt_{sign}div{size}"), shape, move |call| {
                Some(Vec::<Bits>::from(divide(&call.arguments[1], &call.arguments[0], signed)))
            });
        }
    }
    library.simple("__tls_get_addr", "i:i", |call| linker::module_block(call.member(0)) + call.member(1));
    library.simple("__emutls_get_address", "i:i", |call| call.member(linker::ADDRESS_IN_CONTROL));
}
