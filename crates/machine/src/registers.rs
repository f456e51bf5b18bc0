//! How an executor describes its registers, so that no view needs to know an instruction set.
//!
//! All register state is a row of 32-bit *units*, numbered as the executor likes. A register is a run of
//! units, and registers overlap by sharing them: ARM's `q0` is four units, of which `d1` is the last two.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RegisterKind {
    /// One value: `r0`, `s4`, `m0`.
    Scalar,
    /// Lanes packed side by side: `d16`, `q0`.
    Packed,
    /// One unit for each lane of the wave: a VGPR.
    PerThread,
    /// One bit for each of `lanes` lanes: `exec`, `vcc`, MVE's `p0`. `governs` marks the one that switches
    /// wave lanes off.
    Mask { lanes: u8, governs: bool },
    /// Named fields, each with its lowest bit and its width: `nzcv`, `scc`, `fpscr`.
    Flags(Vec<(&'static str, u8, u8)>),
}

/// One named register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterInfo {
    pub name: String,
    /// The heading that it is shown under, such as `Core`, `Vector` or `Flags`.
    pub group: &'static str,
    pub kind: RegisterKind,
    pub first_unit: u16,
    pub units: u16,
}

impl RegisterInfo {
    pub fn unit_range(&self) -> std::ops::Range<u16> {
        self.first_unit..self.first_unit + self.units
    }
}
