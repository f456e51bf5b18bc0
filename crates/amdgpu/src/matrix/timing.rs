//! The wait states that an MFMA needs before an instruction that depends on it, from the CDNA manuals' tables.
//!
//! Most grow with the *passes* of four cycles that it takes. Where LLVM waits less than a manual asks, so do we.

use super::Op;
use super::table::{CDNA3_UP, Kind};
use crate::gpu::{GFX90A, GFX908, GFX950, Gpu};

impl Op {
    /// No hazard is longer.
    pub const MOST_WAIT_STATES: u8 = 20;

    fn passes(&self, gpu: Gpu) -> u8 {
        let (product, shape) = (&self.product, self.product.shape);
        let usual = if shape.size == 4 { 2 } else { shape.size as u8 / 2 };
        let is_mixed = matches!(self.definition.kind, Kind::Mixed | Kind::Scaled);
        let has_long_bytes = is_mixed && [product.a, product.b].iter().any(|factor| factor.element.bits() == 8);
        let is_faster = gpu.is(CDNA3_UP) && shape.blocks == 1 && self.is_narrow() && !has_long_bytes;
        if is_faster { usual / 2 } else { usual }
    }

    /// Whether it runs in the unit for types narrower than a single, which the manuals call XDL.
    fn is_narrow(&self) -> bool {
        !self.definition.is_double() && !self.definition.has_single_factors()
    }

    /// For doubles, one of the counts for the 4×4 instruction and the 16×16 one.
    fn for_doubles(&self, small: u8, large: u8) -> Option<u8> {
        self.definition.is_double().then_some(if self.product.shape.size == 4 { small } else { large })
    }

    /// Until its result is in the registers.
    fn until_written(&self, gpu: Gpu) -> u8 {
        let passes = self.passes(gpu);
        match self.is_narrow() {
            _ if gpu.is(GFX90A) => passes + 3,
            true => passes + 3 + u8::from(gpu.is(GFX950) && passes > 2),
            false => passes + 2,
        }
    }

    pub fn before_use_as_addend(&self, next: &Op, gpu: Gpu) -> u8 {
        let (passes, is_same) = (self.passes(gpu), next.addend() == Some(self.destination));
        if gpu.is(GFX908) {
            return if is_same { 0 } else { 2 };
        }
        if let Some(overlapped) = self.for_doubles(4, if gpu.is(GFX950) { 17 } else { 9 }) {
            let is_forwarded = is_same && (self.product.shape.size > 4 || !next.definition.is_double());
            let is_elsewhere = if gpu.is(GFX90A) { !next.definition.is_double() } else { next.is_narrow() };
            return if is_forwarded || is_elsewhere { 0 } else { overlapped };
        }
        match (self.is_narrow(), next.is_narrow()) {
            _ if is_same && gpu.is(CDNA3_UP) && passes == 2 => 2,
            _ if is_same => 0,
            _ if gpu.is(GFX90A) => passes + u8::from(next.definition.is_double()),
            (true, true) => passes + 1 + u8::from(gpu.is(GFX950)),
            (true, false) => passes + 1 + u8::from(gpu.is(GFX950) && passes > 2),
            (false, true) => 0,
            (false, false) => passes,
        }
    }

    pub fn before_use_as_factor(&self, gpu: Gpu) -> u8 {
        if gpu.is(GFX908) { 4 } else { self.before_vector_read(gpu) }
    }

    pub fn before_vector_read(&self, gpu: Gpu) -> u8 {
        let usual = if gpu.is(GFX908) { self.passes(gpu) + 2 } else { self.until_written(gpu) };
        self.for_doubles(6, if gpu.is(GFX950) { 19 } else { 11 }).unwrap_or(usual)
    }

    pub fn before_vector_write(&self, gpu: Gpu) -> u8 {
        let usual = if gpu.is(GFX908) { self.passes(gpu) - 1 } else { self.until_written(gpu) };
        self.for_doubles(6, 11).unwrap_or(usual)
    }

    pub fn before_memory_read(&self, gpu: Gpu) -> u8 {
        self.for_doubles(9, 18).unwrap_or(self.until_written(gpu))
    }

    pub fn before_addend_is_overwritten(&self, gpu: Gpu) -> u8 {
        match self.passes(gpu) {
            passes if gpu.is(GFX908) => passes.saturating_sub(3),
            passes if self.is_narrow() || gpu.is(GFX90A) && !self.definition.is_double() => passes - 1,
            _ => 0,
        }
    }
}
