//! What a traced step tells its tracer of memory, immediates and lanes.

use lanestep_machine::{AddressPart, Lane, Place};
use lanestep_target::Address;
use lanestep_term::{Integer, Value};

use super::{Chassis, Tracer};
use crate::DataType;

fn memory_lane(index: u16, address: u64, ty: DataType, value: u64) -> Lane {
    Lane { index, format: ty.into(), value, place: Place::Memory(Address::global(address)) }
}

impl<A: Integer + Into<u64>, R: Copy> Chassis<A, R> {
    /// Tells the tracer, if there is one.
    #[inline]
    pub fn traced<T>(&self, report: impl FnOnce(&mut Tracer) -> T) -> Option<T> {
        if self.observed { self.tracer.borrow_mut().as_deref_mut().map(report) } else { None }
    }

    /// Ends a lane of a hand-made loop: its reads feed no later write.
    #[inline]
    pub fn next_lane(&self) {
        self.traced(Tracer::next_lane);
    }

    /// Makes the reads so far feed every later write of this instruction.
    #[inline]
    pub fn share_reads(&self) {
        self.traced(Tracer::share_reads);
    }

    /// Starts the trace of a call's own effects, which the branch's reads do not explain.
    pub fn begin_call(&self) {
        self.traced(|tracer| tracer.trace = std::mem::take(tracer).trace);
    }

    /// Says what a number that has been read does for an access.
    #[inline]
    pub fn trace_part(&self, value: A, part: AddressPart) {
        self.traced(|tracer| tracer.trace.mark(value.into(), part));
    }

    /// Gives an immediate its row, though the formula has it in another form.
    pub fn show_constant(&self, value: i64) {
        self.traced(|tracer| tracer.show_constant(value));
    }

    /// An immediate operand, which gets a row of the picture if a formula shows it.
    #[inline]
    pub fn constant(&self, value: i64) -> Value<i64> {
        self.constant_of(DataType::WORD, value)
    }

    #[inline]
    pub fn constant_of(&self, ty: DataType, value: i64) -> Value<i64> {
        if self.observed { self.observe_constant(ty, value) } else { value.into() }
    }

    #[cold]
    #[inline(never)]
    fn observe_constant(&self, ty: DataType, value: i64) -> Value<i64> {
        self.traced(|tracer| tracer.constant(ty, value)).unwrap_or(value.into())
    }

    #[cold]
    pub(super) fn trace_load(&self, address: A, ty: DataType, value: u64) -> Value<u64> {
        let read = |tracer: &mut Tracer| {
            let index = tracer.next_element();
            tracer.read("memory", memory_lane(index, address.into(), ty, value))
        };
        self.traced(read).unwrap_or(value.into())
    }

    #[cold]
    pub(super) fn trace_store(&self, address: A, ty: DataType, value: u64) {
        self.traced(|tracer| {
            let index = tracer.next_element();
            tracer.write("memory", memory_lane(index, address.into(), ty, value), value.into());
            tracer.next_lane();
        });
    }
}
