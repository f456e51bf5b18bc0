//! The counters of outstanding memory operations.

use crate::gpu::{GFX9, GFX10, GFX11, GFX12, Gpu};
use crate::syntax::{Line, Refusal, invalid};

/// gfx12 has them all. Before it `Scalar` is counted with `Local`, and `Sample` and `Ray` with `Load`; before gfx10,
/// so is `Store`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    Load,
    Store,
    Local,
    Scalar,
    /// Operations that have yet to read their data from VGPRs.
    Export,
    Sample,
    Ray,
}

/// For each counter, how many operations may stay outstanding.
pub(crate) type Limits = [Option<u8>; Counter::ALL.len()];

impl Counter {
    pub const ALL: [Counter; 7] =
        [Self::Load, Self::Store, Self::Local, Self::Scalar, Self::Export, Self::Sample, Self::Ray];

    /// The hardware counter that counts these operations.
    pub fn on(self, gpu: Gpu) -> Counter {
        match self {
            Counter::Store if !gpu.is(GFX10.onward()) => Counter::Load,
            Counter::Scalar if !gpu.is(GFX12) => Counter::Local,
            Counter::Sample | Counter::Ray if !gpu.is(GFX12) => Counter::Load,
            _ => self,
        }
    }

    pub fn name(self, gpu: Gpu) -> &'static str {
        match (self.on(gpu), gpu.is(GFX12)) {
            (Counter::Load, false) => "vmcnt",
            (Counter::Store, false) => "vscnt",
            (Counter::Local, false) => "lgkmcnt",
            (Counter::Load, true) => "loadcnt",
            (Counter::Store, true) => "storecnt",
            (Counter::Local, true) => "dscnt",
            (Counter::Scalar, _) => "kmcnt",
            (Counter::Export, _) => "expcnt",
            (Counter::Sample, _) => "samplecnt",
            (Counter::Ray, _) => "bvhcnt",
        }
    }

    /// The instruction that leaves at most `count` outstanding.
    pub fn wait_text(self, gpu: Gpu, count: usize) -> String {
        match self.name(gpu) {
            name if gpu.is(GFX12) => format!("s_wait_{name} {count}"),
            "vscnt" => format!("s_waitcnt_vscnt null, {count}"),
            name => format!("s_waitcnt {name}({count})"),
        }
    }

    /// The most operations that it counts on any GPU.
    pub fn capacity(self) -> usize {
        if self == Counter::Export { 7 } else { 64 }
    }

    pub fn limit(self, count: u8) -> Limits {
        let mut limits = Limits::default();
        limits[self as usize] = Some(count);
        limits
    }
}

fn named_limits(loads: Option<u8>, locals: Option<u8>, exports: Option<u8>) -> Limits {
    Counter::ALL.map(|counter| match counter {
        Counter::Load => loads,
        Counter::Local => locals,
        Counter::Export => exports,
        _ => None,
    })
}

/// The operands of `s_waitcnt`: counters by name, or all of them encoded in one number.
pub(super) fn decode_named(line: &mut Line, gpu: Gpu) -> Result<Limits, Refusal> {
    let most_loads = if gpu.is(GFX9.onward()) { 63 } else { 15 };
    let most_locals = if gpu.is(GFX10.onward()) { 63 } else { 15 };
    if !line.operands.is_empty() {
        let [operand] = line.expect()?;
        let bits = operand.int(-0x8000..=0xffff)?;
        let (loads, locals, exports) = match gpu.is(GFX11.onward()) {
            true => (bits >> 10, bits >> 4, bits),
            false => (bits & 15 | bits >> 14 << 4, bits >> 8, bits >> 4),
        };
        // A field that is all ones waits for nothing.
        let field = |bits: i64, most: i64| (bits & most != most).then_some((bits & most) as u8);
        return Ok(named_limits(field(loads, most_loads), field(locals, most_locals), field(exports, 7)));
    }
    let mut take = |name: &str, most: i64| match line.take_int(name)? {
        Some(count) if !(0..=most).contains(&count) => invalid(format!("`{name}` is at most {most} on {}", gpu.name)),
        count => Ok(count.map(|count| count as u8)),
    };
    match (take("vmcnt", most_loads)?, take("lgkmcnt", most_locals)?, take("expcnt", 7)?) {
        (None, None, None) => invalid("`s_waitcnt` needs a counter: vmcnt(N), lgkmcnt(N) or expcnt(N)"),
        (loads, locals, exports) => Ok(named_limits(loads, locals, exports)),
    }
}
