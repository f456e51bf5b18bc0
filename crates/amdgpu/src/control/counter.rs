//! The counters of outstanding memory operations.

use crate::gpu::{GFX9, GFX10, GFX11, GFX12, Gpu};
use crate::syntax::{Line, Refusal, invalid};

/// gfx12 has all four. Before it `Scalar` is counted with `Local`, and before gfx10 `Store` with `Load`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    Load,
    Store,
    Local,
    Scalar,
}

/// For each counter, how many operations may stay outstanding.
pub(crate) type Limits = [Option<u8>; 4];

impl Counter {
    /// The hardware counter that counts these operations.
    pub fn on(self, gpu: Gpu) -> Counter {
        match self {
            Counter::Store if !gpu.is(GFX10.onward()) => Counter::Load,
            Counter::Scalar if !gpu.is(GFX12) => Counter::Local,
            _ => self,
        }
    }

    pub fn name(self, gpu: Gpu) -> &'static str {
        let names = if gpu.is(GFX12) {
            ["loadcnt", "storecnt", "dscnt", "kmcnt"]
        } else {
            ["vmcnt", "vscnt", "lgkmcnt", "lgkmcnt"]
        };
        names[self.on(gpu) as usize]
    }

    pub fn limit(self, count: u8) -> Limits {
        let mut limits = Limits::default();
        limits[self as usize] = Some(count);
        limits
    }
}

/// The operands of `s_waitcnt`: counters by name, or all of them encoded in one number.
pub(super) fn decode_named(line: &mut Line, gpu: Gpu) -> Result<Limits, Refusal> {
    let most_loads = if gpu.is(GFX9.onward()) { 63 } else { 15 };
    let most_locals = if gpu.is(GFX10.onward()) { 63 } else { 15 };
    if !line.operands.is_empty() {
        let [operand] = line.expect()?;
        let bits = operand.int(-0x8000..=0xffff)?;
        let (loads, locals) =
            if gpu.is(GFX11.onward()) { (bits >> 10, bits >> 4) } else { (bits & 15 | bits >> 14 << 4, bits >> 8) };
        return Ok([Some((loads & most_loads) as u8), None, Some((locals & most_locals) as u8), None]);
    }
    let mut take = |name: &str, most: i64| match line.take_int(name)? {
        Some(count) if !(0..=most).contains(&count) => invalid(format!("`{name}` is at most {most} on {}", gpu.name)),
        count => Ok(count.map(|count| count as u8)),
    };
    match (take("vmcnt", most_loads)?, take("lgkmcnt", most_locals)?, take("expcnt", 7)?) {
        (None, None, None) => invalid("`s_waitcnt` needs a counter: vmcnt(N), lgkmcnt(N) or expcnt(N)"),
        (loads, locals, _) => Ok([loads, None, locals, None]),
    }
}
