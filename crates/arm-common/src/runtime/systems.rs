//! The routines that find a thread's own globals, and Apple's names for others.

use lanestep_machine::asm::linker;

use super::{Call, Library};

impl Call<'_> {
    /// A word of the structure that the first argument points at.
    fn member(&self, index: u32) -> u64 {
        let bits = self.arguments[0].width();
        self.bus.read(self.raw(0).wrapping_add((bits / 8 * index).into()), bits) as u64
    }
}

pub(super) fn define(library: &mut Library) {
    library.alias("__exp10", "exp10");
    library.alias("__exp10f", "exp10f");
    let platform = library.flavour.platform;
    library.simple("__tls_get_addr", "p:p", move |call| {
        linker::module_block(platform, call.member(0)).wrapping_add(call.member(1))
    });
    library.simple("__emutls_get_address", "p:p", |call| call.member(linker::ADDRESS_IN_CONTROL));
}
