//! Finds inputs on which the order of work-items would matter.
//!
//! Two accesses to a byte by different work-items race unless both are atomic, a barrier of their common workgroup
//! lies between them, or neither changes the byte.

use std::ops::Range;

use super::memory::LINE;
use crate::{Stop, StopKind};

#[derive(Clone, Copy)]
pub(super) struct Accessor {
    pub item: u32,
    /// The work-item in lane 0 of its wave.
    pub first_of_wave: u32,
    pub is_atomic: bool,
}

/// Sums up all the reads, or all the writes, of one byte. Zero means that there were none.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stamp {
    /// One of the work-items; one from an earlier workgroup if there is any.
    item: u16,
    flags: u8,
}

const USED: u8 = 1;
/// More than one work-item since the last barrier.
const SEVERAL: u8 = 2;
/// Not all of the accesses were atomic.
const PLAIN: u8 = 4;
/// A barrier has passed since.
const SETTLED: u8 = 8;
/// A write gave the byte another value.
const CHANGED: u8 = 16;

#[derive(Clone, Default)]
struct History {
    epoch: u32,
    reads: [Stamp; LINE],
    writes: [Stamp; LINE],
}

pub(super) struct RaceDetector {
    group_size: u32,
    epoch: u32,
    /// By line number.
    lines: Vec<History>,
}

/// An accessor, and the first work-item of its workgroup. Workgroups run in order.
#[derive(Clone, Copy)]
struct Access {
    item: u16,
    group_start: u16,
    flags: u8,
}

impl Stamp {
    fn is_from_other_group(self, access: Access) -> bool {
        self.flags != 0 && self.item < access.group_start
    }

    fn conflicts_with(self, access: Access) -> bool {
        let is_concurrent =
            self.flags & (USED | SETTLED) == USED && (self.flags & SEVERAL != 0 || self.item != access.item);
        (is_concurrent || self.is_from_other_group(access)) && (self.flags | access.flags) & PLAIN != 0
    }

    fn add(&mut self, access: Access, extra: u8) {
        if self.flags & (USED | SETTLED) != USED && !self.is_from_other_group(access) {
            *self = Self { item: access.item, flags: 0 };
        }
        self.flags |= access.flags | extra | if self.item == access.item { 0 } else { SEVERAL };
    }
}

fn race() -> Stop {
    Stop::new(StopKind::Race, "work-items race")
}

impl RaceDetector {
    pub fn new(group_size: u32) -> Self {
        Self { group_size, epoch: 0, lines: Vec::new() }
    }

    pub fn pass_barrier(&mut self) {
        self.epoch += 1;
    }

    fn prepare(&mut self, line: usize, Accessor { item, is_atomic, .. }: Accessor) -> (&mut History, Access) {
        if line >= self.lines.len() {
            self.lines.resize(line + 1, History { epoch: self.epoch, ..History::default() });
        }
        let history = &mut self.lines[line];
        if std::mem::replace(&mut history.epoch, self.epoch) != self.epoch {
            let stamps = history.reads.iter_mut().chain(&mut history.writes);
            stamps.filter(|stamp| stamp.flags != 0).for_each(|stamp| stamp.flags |= SETTLED);
        }
        let flags = if is_atomic { USED } else { USED | PLAIN };
        (history, Access { item: item as u16, group_start: (item - item % self.group_size) as u16, flags })
    }

    pub fn read(&mut self, line: usize, columns: Range<usize>, accessor: Accessor) -> Result<(), Stop> {
        let (history, access) = self.prepare(line, accessor);
        for (read, write) in history.reads[columns.clone()].iter_mut().zip(&history.writes[columns]) {
            if write.flags & CHANGED != 0 && write.conflicts_with(access) {
                return Err(race());
            }
            read.add(access, 0);
        }
        Ok(())
    }

    /// A bit for each of `columns` that an earlier wave than the one of `first_of_wave` has written.
    pub fn written_before(&self, line: usize, columns: Range<usize>, first_of_wave: u32) -> u32 {
        let is_earlier = |stamp: Stamp| stamp.flags != 0 && u32::from(stamp.item) < first_of_wave;
        let Some(history) = self.lines.get(line) else { return 0 };
        columns.filter(|&column| is_earlier(history.writes[column])).fold(0, |bits, column| bits | 1 << column)
    }

    /// `changed` has a bit for each column whose value the write changes.
    pub fn write(&mut self, line: usize, columns: Range<usize>, changed: u32, accessor: Accessor) -> Result<(), Stop> {
        let (history, access) = self.prepare(line, accessor);
        for column in columns {
            let (read, write, changes) =
                (history.reads[column], &mut history.writes[column], changed >> column & 1 == 1);
            if changes && (read.conflicts_with(access) || write.conflicts_with(access)) {
                return Err(race());
            }
            write.add(access, if changes { CHANGED } else { 0 });
        }
        Ok(())
    }
}
