//! How scalar and control instructions reach their operands.

use lanestep_machine::{Format, Trace};
use lanestep_term::Value;

use super::Source;
use crate::register::Registers;
use crate::wave::Wave;

/// A wave whose accesses go to the trace, if there is one. Every read feeds every later write.
pub(crate) struct Step<'a> {
    pub wave: &'a mut Wave,
    pub trace: Option<&'a mut Trace>,
}

impl Step<'_> {
    #[inline(always)]
    pub fn read(&mut self, source: Source, format: Format) -> Value<u64> {
        let value = source.read(self.wave);
        match &mut self.trace {
            None => value,
            Some(trace) => Value::operand(value.known(), source.trace(self.wave, format, trace)),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, registers: Registers, value: Value<u64>, format: Format) {
        self.wave.write(Registers::scalar(registers.first, registers.count), 0, value);
        if let Some(trace) = &mut self.trace {
            trace_write(self.wave, registers, value, format, trace);
        }
    }

    /// A write that no read feeds.
    pub fn write_constant(&mut self, registers: Registers, value: u64, format: Format) {
        self.wave.write(registers, 0, value.into());
        if let Some(trace) = &mut self.trace {
            trace.write_from(&registers.to_string(), self.wave.traced(registers, 0, 0, format), Vec::new());
        }
    }
}

#[cold]
#[inline(never)]
fn trace_write(wave: &Wave, registers: Registers, value: Value<u64>, format: Format, trace: &mut Trace) {
    let written = wave.traced(registers, 0, 0, format);
    trace.write_computed(&registers.to_string(), written, value.formula(), &trace.feeding());
}
