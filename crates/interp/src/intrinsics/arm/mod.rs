//! The `llvm.arm.*` intrinsics.

use crate::ops::{Operation, Site};

/// `name` is what follows `llvm.arm.`, without the types at its end.
pub(super) fn prepare(_name: &str, _site: &Site) -> Option<Operation> {
    None
}
