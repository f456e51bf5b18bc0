//! The instructions on core registers: A32, Thumb-1 and Thumb-2.

use crate::catalogue::Family;

pub(crate) const FAMILIES: &[Family] = &[];
