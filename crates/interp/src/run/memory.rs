//! Sparse memory whose bytes can be parts of lanes that are not exact.

use std::ops::Range;

use lanestep_bits::{Bits, FloatFormat};
use lanestep_target::{Address, Scalar, Space};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::race::{Accessor, RaceDetector};
use crate::events::Owner;
use crate::{Lane, Stop, StopKind, Store};

/// Bytes are kept in aligned lines of this many, with one bit of each mask for each.
pub(crate) const LINE: usize = 32;
/// 8 MB of touched memory.
const MAX_LINES: usize = 1 << 18;
pub(super) const MAX_BYTES: u64 = (MAX_LINES * LINE) as u64;

/// A scalar in memory order.
pub type Bytes = SmallVec<[u8; 16]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Area {
    Outside(Space),
    /// An alloca, by number.
    Frame(u32),
}

/// A byte that the running instruction may access.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) area: Area,
    pub(super) offset: u64,
    pub(super) is_constant: bool,
    /// Nothing changes it while the function runs.
    pub(super) is_invariant: bool,
    /// It is beyond the end of a buffer, so it reads as zero and is not written.
    pub(super) is_out_of_range: bool,
    pub(super) owner: Option<Owner>,
    /// Recorded by a write, so that reports can show the bytes as a float.
    pub(super) format: Option<FloatFormat>,
}

impl Place {
    pub(super) fn new(area: Area, offset: u64) -> Self {
        Self {
            area,
            offset,
            is_constant: false,
            is_invariant: false,
            is_out_of_range: false,
            owner: None,
            format: None,
        }
    }

    #[must_use]
    pub fn invariant_if(self, is_invariant: bool) -> Self {
        Self { is_invariant: self.is_invariant || is_invariant, ..self }
    }

    /// `None` in an alloca, and beyond the end of a buffer.
    pub fn address(self) -> Option<Address> {
        let Area::Outside(space) = self.area else { return None };
        (!self.is_out_of_range).then_some(Address::new(space, self.offset))
    }

    #[must_use]
    pub fn holding(self, scalar: Scalar) -> Self {
        Self { format: if let Scalar::Float(format) = scalar { Some(format) } else { None }, ..self }
    }

    #[must_use]
    pub fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    /// How many bytes apart two places are, if they are in the same memory.
    pub fn distance(self, other: Self) -> Option<u64> {
        (self.area == other.area).then(|| self.offset.abs_diff(other.offset))
    }

    fn line(self) -> (Area, u64) {
        (self.area, self.offset / LINE as u64)
    }

    fn column(self) -> usize {
        self.offset as usize % LINE
    }

    /// Cuts an access at the ends of lines: where each part starts, and which bytes of the access it has.
    fn parts(self, size: usize) -> impl Iterator<Item = (Place, Range<usize>)> {
        let mut done = 0;
        std::iter::from_fn(move || {
            let (start, place) = (done, self.plus(done as u64));
            done = size.min(done + LINE - place.column());
            (start < size).then_some((place, start..done))
        })
    }

    fn mask(self, size: usize) -> u32 {
        u32::MAX >> (LINE - size) << self.column()
    }
}

pub(super) struct Line {
    pub key: (Area, u64),
    pub owner: Option<Owner>,
    pub is_invariant: bool,
    data: [u8; LINE],
    /// Supplied or written.
    pub present: u32,
    /// Stored to, and not overwritten by a callee since.
    pub written: u32,
    pub ever_written: u32,
    /// The first bytes of stored scalars.
    starts: u32,
    formats: [Option<FloatFormat>; LINE],
    /// The bytes that have an entry in [`Memory::fragments`].
    open: u32,
}

impl Line {
    /// The runs of bytes in a mask, each as its start and size. An alloca has none.
    pub fn spans(&self, mut mask: u32) -> impl Iterator<Item = (Address, u64)> + use<> {
        let start = Place::new(self.key.0, self.key.1 * LINE as u64).address();
        std::iter::from_fn(move || {
            let column = (mask != 0).then(|| mask.trailing_zeros())?;
            let size = (mask >> column).trailing_ones();
            mask &= !(u32::MAX >> (LINE as u32 - size) << column);
            Some((start?.plus(column.into()), size.into()))
        })
    }

    /// Makes the bytes as if nothing had touched them.
    pub fn forget(&mut self) {
        (self.present, self.written, self.open) = (0, 0, 0);
    }
}

/// One byte of a stored lane that is not exact: the lane, and the byte's index in memory order.
type Fragment = (Lane, usize);

pub(super) struct Memory {
    big_endian: bool,
    pub lines: Vec<Line>,
    index: FxHashMap<(Area, u64), usize>,
    /// By line number and column.
    fragments: FxHashMap<(usize, usize), Fragment>,
    /// The numbers of each alloca's lines.
    pub alloca_lines: Vec<Vec<usize>>,
    races: Option<RaceDetector>,
    /// The line that was used last, which is most often the next one too.
    recent: usize,
}

/// The number that bytes of memory spell.
pub fn decode(bytes: &[u8], big_endian: bool) -> Bits {
    let width = 8 * bytes.len() as u32;
    let bits = match bytes.len() {
        ..=16 => Bits::from_u128(width, bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte))),
        _ => Bits::from_le_bytes(width, bytes),
    };
    if big_endian { bits.swap_bytes() } else { bits }
}

/// A value's bytes in memory order.
#[inline]
pub fn encode(bits: &Bits, big_endian: bool) -> Bytes {
    let mut bytes = match bits.width().div_ceil(8) as usize {
        size @ ..=16 => Bytes::from_buf_and_len(bits.to_u128().to_le_bytes(), size),
        _ => bits.to_le_bytes().into(),
    };
    if big_endian {
        bytes.reverse();
    }
    bytes
}

impl Memory {
    /// `group_size` is given if there are several work-items, which could race.
    pub fn new(big_endian: bool, group_size: Option<u32>) -> Self {
        let (lines, index, fragments, alloca_lines) = Default::default();
        Self { big_endian, lines, index, fragments, alloca_lines, races: group_size.map(RaceDetector::new), recent: 0 }
    }

    pub fn pass_barrier(&mut self) {
        self.races.iter_mut().for_each(RaceDetector::pass_barrier);
    }

    #[inline]
    fn find(&self, place: Place) -> Option<usize> {
        let is_recent = self.lines.get(self.recent).is_some_and(|line| line.key == place.line());
        if is_recent { Some(self.recent) } else { self.index.get(&place.line()).copied() }
    }

    fn find_or_add(&mut self, place: Place) -> Result<usize, Stop> {
        self.recent = match self.find(place) {
            Some(number) => number,
            None if self.lines.len() == MAX_LINES => return Err(Stop::new(StopKind::Limit, Stop::MEMORY_LIMIT)),
            None => {
                self.index.insert(place.line(), self.lines.len());
                if let Area::Frame(alloca) = place.area {
                    self.alloca_lines[alloca as usize].push(self.lines.len());
                }
                self.lines.push(Line {
                    key: place.line(),
                    owner: None,
                    is_invariant: false,
                    ever_written: 0,
                    data: [0; LINE],
                    present: 0,
                    written: 0,
                    starts: 0,
                    formats: [None; LINE],
                    open: 0,
                });
                self.lines.len() - 1
            }
        };
        let line = &mut self.lines[self.recent];
        line.owner = line.owner.or(place.owner);
        line.is_invariant |= place.is_invariant;
        Ok(self.recent)
    }

    /// Reads a whole scalar that nothing has touched, from the bytes that `initial` gives. `None` if that takes more
    /// care: the scalar crosses lines, or is there already in part.
    #[inline]
    pub fn read_fresh(
        &mut self,
        place: Place,
        size: usize,
        accessor: Accessor,
        initial: impl FnOnce(&mut [u8]),
    ) -> Result<Option<Lane>, Stop> {
        let columns = place.column()..place.column() + size;
        if size == 0 || columns.end > LINE {
            return Ok(None);
        }
        let (number, mask) = (self.find_or_add(place)?, place.mask(size));
        let line = &mut self.lines[number];
        if line.present & mask != 0 {
            return Ok(None);
        }
        line.present |= mask;
        initial(&mut line.data[columns.clone()]);
        let lane = decode(&line.data[columns.clone()], self.big_endian).into();
        self.races.iter_mut().try_for_each(|races| races.read(number, columns.clone(), accessor))?;
        Ok(Some(lane))
    }

    pub fn count_missing(&self, place: Place, size: usize) -> usize {
        let present = |place: Place| self.find(place).map_or(0, |number| self.lines[number].present);
        place.parts(size).map(|(place, part)| (place.mask(part.len()) & !present(place)).count_ones() as usize).sum()
    }

    /// Sets bytes to what they held before the run, or to what something outside has stored since.
    pub fn supply(&mut self, place: Place, bytes: &[u8]) -> Result<(), Stop> {
        for (place, part) in place.parts(bytes.len()) {
            let number = self.find_or_add(place)?;
            let line = &mut self.lines[number];
            line.present |= place.mask(part.len());
            line.written &= !place.mask(part.len());
            line.open &= !place.mask(part.len());
            line.data[place.column()..][..part.len()].copy_from_slice(&bytes[part]);
        }
        Ok(())
    }

    fn fragment(&self, place: Place) -> Option<&Fragment> {
        let number = self.find(place).filter(|&number| self.lines[number].open & place.mask(1) != 0)?;
        self.fragments.get(&(number, place.column()))
    }

    /// The inexact lane that starts at a place, if all its bytes are still there.
    fn whole_lane_at(&self, place: Place) -> Option<&Lane> {
        let (lane, 0) = self.fragment(place)? else { return None };
        let is_intact = |at: usize| self.fragment(place.plus(at as u64)).is_some_and(|it| it.1 == at && it.0 == *lane);
        (1..lane.width() as usize / 8).all(is_intact).then_some(lane)
    }

    /// How many bytes from a place have to be copied together to keep their meaning.
    pub fn scalar_size_at(&self, place: Place) -> u64 {
        self.whole_lane_at(place).map_or(1, |lane| (lane.width() / 8).into())
    }

    fn byte_at(&self, place: Place) -> Lane {
        match (self.fragment(place), self.find(place).map(|number| &self.lines[number])) {
            (Some((lane, at)), _) => {
                lane.field(if self.big_endian { lane.width() - 8 - 8 * *at as u32 } else { 8 * *at as u32 }, 8)
            }
            (_, Some(line)) if line.present & place.mask(1) != 0 => Lane::int(8, line.data[place.column()].into()),
            _ => Lane::any(8),
        }
    }

    pub fn read(&mut self, place: Place, size: usize, accessor: Accessor) -> Result<Lane, Stop> {
        let (mut bytes, mut is_exact): (Bytes, _) = (smallvec![0; size], true);
        for (place, part) in place.parts(size) {
            let (number, mask, columns) =
                (self.find_or_add(place)?, place.mask(part.len()), place.column()..place.column() + part.len());
            let line = &self.lines[number];
            is_exact &= line.present & !line.open & mask == mask;
            bytes[part].copy_from_slice(&line.data[columns.clone()]);
            if let (Some(races), Area::Outside(_)) = (&mut self.races, place.area) {
                races.read(number, columns, accessor)?;
            }
        }
        if is_exact {
            return Ok(decode(&bytes, self.big_endian).into());
        }
        if let Some(lane) = self.whole_lane_at(place).filter(|lane| lane.width() as usize == 8 * size) {
            return Ok(lane.clone());
        }
        let mut bytes: Vec<Lane> = (0..size as u64).map(|at| self.byte_at(place.plus(at))).collect();
        if self.big_endian {
            bytes.reverse();
        }
        Ok(Lane::concatenate(bytes.iter()))
    }

    /// Reads without that counting as an access.
    pub fn peek(&mut self, place: Place, size: usize) -> Result<Lane, Stop> {
        let races = self.races.take();
        let lane = self.read(place, size, Accessor { item: 0, first_of_wave: 0, is_atomic: false });
        self.races = races;
        lane
    }

    /// Writes a lane that is a whole number of bytes.
    pub fn write(&mut self, place: Place, lane: &Lane, accessor: Accessor) -> Result<(), Stop> {
        let bytes = encode(lane, self.big_endian);
        for (place, part) in place.parts(bytes.len()) {
            let (number, mask, first) = (self.find_or_add(place)?, place.mask(part.len()), place.column());
            let line = &mut self.lines[number];
            let mut changed = mask & (!line.present | if lane.is_exact() { line.open } else { !line.open });
            for (column, at) in (first..).zip(part.clone()) {
                changed |= u32::from(std::mem::replace(&mut line.data[column], bytes[at]) != bytes[at]) << column;
                if !lane.is_exact() {
                    let old = self.fragments.insert((number, column), (lane.clone(), at));
                    changed |= u32::from(old.is_none_or(|old| old.1 != at || old.0 != *lane)) << column;
                }
            }
            line.present |= mask;
            line.written |= mask;
            line.ever_written |= mask;
            line.formats[first] = place.format;
            // What is left of an overwritten scalar stands alone.
            line.starts = (line.starts | mask << 1) & !mask | place.mask(1);
            line.open = if lane.is_exact() { line.open & !mask } else { line.open | mask };
            if let (Some(races), Area::Outside(_)) = (&mut self.races, place.area) {
                // What is undefined in two waves need not be the same in both.
                if !lane.is_exact() && !lane.is_frame_address() && !lane.constrains() {
                    changed |= races.written_before(number, first..first + part.len(), accessor.first_of_wave);
                }
                races.write(number, first..first + part.len(), changed, accessor)?;
            }
        }
        Ok(())
    }

    /// What was written to some lines. The addresses in an alloca are offsets.
    pub fn stores<'a>(&self, lines: impl Iterator<Item = &'a Line>) -> Vec<Store> {
        let mut stores = Vec::new();
        for line in lines {
            let mut left = line.written;
            while left != 0 {
                let column = left.trailing_zeros() as usize;
                let place = Place::new(line.key.0, line.key.1 * LINE as u64 + column as u64);
                let value = match self.fragment(place) {
                    None => {
                        let continuing = u64::from(left & !line.starts & !line.open) >> (column + 1);
                        Some(
                            decode(&line.data[column..=column + continuing.trailing_ones() as usize], self.big_endian)
                                .into(),
                        )
                    }
                    // The line before has reported the lane that this byte is part of.
                    Some(&(_, at))
                        if at > column && self.whole_lane_at(place.plus((at as u64).wrapping_neg())).is_some() =>
                    {
                        None
                    }
                    Some(_) => Some(self.whole_lane_at(place).cloned().unwrap_or_else(|| self.byte_at(place))),
                };
                let size = value.as_ref().map_or(1, |value: &Lane| value.width() as usize / 8);
                left &= !place.mask(size.min(LINE - column));
                let address = place.address().unwrap_or(Address::global(place.offset));
                let format = line.formats[column].filter(|format| format.bits() as usize == 8 * size);
                let scalar = format.map_or(Scalar::Int(8 * size as u32), Scalar::Float);
                stores.extend(value.map(|value| Store { address, value, scalar, big_endian: self.big_endian }));
            }
        }
        stores
    }
}
