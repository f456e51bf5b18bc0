//! Which lane and bits hold each element, from AMD's ISA manuals and its matrix instruction calculator.
//!
//! A lane has one row of A, or one column of B or D. Where there are more lanes than rows, groups of lanes take turns
//! at *runs* of the other index. A lane's elements, its *items*, are packed from bit 0 of the operand's first register.

use super::{Broadcast, Family, Product, Shape};

/// An element of one of the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub block: u32,
    pub row: u32,
    pub column: u32,
}

/// Some bits of an operand in one lane. They count on from one register into the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub lane: u32,
    pub bit: u32,
    pub width: u32,
}

const VALUES_PER_SCALE: u32 = 32;
const INDEX_BITS: u32 = 2;
/// The longest run of a CDNA factor of 8 or 16 bits, and of gfx12's B beside a sparse A.
const LONG_RUN_BITS: u32 = 128;
/// The longest run of gfx12's other factors.
const SHORT_RUN_BITS: u32 = 64;

impl Cell {
    /// Block by block, and row by row.
    pub fn all(blocks: u32, rows: u32, columns: u32) -> impl Iterator<Item = Cell> {
        let row_of = move |block, row| (0..columns).map(move |column| Cell { block, row, column });
        (0..blocks).flat_map(move |block| (0..rows).flat_map(move |row| row_of(block, row)))
    }
}

impl Product {
    /// How many elements of each row of A are stored.
    pub fn stored_depth(&self) -> u32 {
        if self.index_set.is_some() { self.shape.depth / 2 } else { self.shape.depth }
    }

    /// How many copies of A and B the wave holds. A row of D comes from the copy in its own 16 lanes.
    pub fn copies(&self) -> u32 {
        if self.family == Family::Gfx11 { self.wave_size / 16 } else { 1 }
    }

    /// The elements of C and of D.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.shape.blocks, self.shape.size, self.shape.size)
    }

    /// `cell.column` counts the stored elements.
    pub fn a_field(&self, cell: Cell) -> Field {
        let field = self.factor_field(self.a.element.bits(), self.stored_depth(), cell.block, cell.row, cell.column);
        Field { lane: self.broadcast.a_lane(field.lane, self.shape.blocks) + 16 * (cell.row % self.copies()), ..field }
    }

    pub fn b_field(&self, cell: Cell, copy: u32) -> Field {
        let field = self.factor_field(self.b.element.bits(), self.shape.depth, cell.block, cell.column, cell.row);
        Field { lane: self.broadcast.b_lane(field.lane) + 16 * copy, ..field }
    }

    /// Where C's element is, and D's.
    pub fn sum_field(&self, Cell { block, row, column }: Cell) -> Field {
        let (size, width) = (self.shape.size, self.sum.element.bits());
        match self.family {
            Family::Cdna => {
                let run = if width == 64 { 1 } else { 4 };
                // Small blocks lie side by side, and large ones one after another.
                let abreast = 64_u32.div_ceil(size * size / run);
                let groups = 64 / (abreast * size);
                let (group, item) = deal(row, run, groups);
                let lane = column + size * (block % abreast + abreast * group);
                Field { lane, bit: (item + block / abreast * size / groups) * width, width }
            }
            Family::Gfx11 => {
                let (group, item) = deal(row, 1, self.copies());
                Field { lane: column + 16 * group, bit: 32 * item + 16 * u32::from(self.sum.is_in_high_half), width }
            }
            Family::Gfx12 => self.gfx12_field(column, deal(row, 8, 2), 8, width),
        }
    }

    /// The two bits that place a stored element of a sparse A among its four columns. They are in the same lane.
    pub fn index_field(&self, cell: Cell) -> Option<Field> {
        let (set, stored) = (self.index_set?, self.a_field(cell));
        let bit = set * self.index_set_bits() + INDEX_BITS * stored.bit / stored.width;
        Some(Field { lane: stored.lane, bit, width: INDEX_BITS })
    }

    pub fn index_set_bits(&self) -> u32 {
        INDEX_BITS * 32 * self.a_registers() / self.a.element.bits()
    }

    /// The scale of a row of A or a column of B, at `k`.
    pub fn scale_field(&self, byte: u32, line: u32, k: u32) -> Field {
        Field { lane: line + self.shape.size * (k / VALUES_PER_SCALE), bit: 8 * byte, width: 8 }
    }

    pub fn a_registers(&self) -> u32 {
        self.registers(self.copies() * self.stored_depth() * self.a.element.bits())
    }

    pub fn b_registers(&self) -> u32 {
        self.registers(self.copies() * self.shape.depth * self.b.element.bits())
    }

    pub fn sum_registers(&self) -> u32 {
        self.registers(self.shape.size * if self.uses_half_registers() { 32 } else { self.sum.element.bits() })
    }

    /// Whether C and D have only half of each of their registers.
    pub fn uses_half_registers(&self) -> bool {
        self.family == Family::Gfx11 && self.sum.element.bits() == 16
    }

    fn registers(&self, bits_per_line: u32) -> u32 {
        (self.shape.blocks * self.shape.size * bits_per_line).div_ceil(32 * self.wave_size)
    }

    /// `line` is a row of A or a column of B, which has `depth` elements.
    fn factor_field(&self, width: u32, depth: u32, block: u32, line: u32, k: u32) -> Field {
        let Shape { size, blocks, .. } = self.shape;
        match self.family {
            Family::Cdna => {
                let groups = 64 / (size * blocks);
                let longest = if matches!(width, 8 | 16) { LONG_RUN_BITS / width } else { depth };
                let (group, item) = deal(k, longest.min(depth / groups), groups);
                Field { lane: line + size * (block + blocks * group), bit: item * width, width }
            }
            Family::Gfx11 => Field { lane: line, bit: k * width, width },
            Family::Gfx12 => {
                let longest = if depth > self.stored_depth() { LONG_RUN_BITS } else { SHORT_RUN_BITS } / width;
                self.gfx12_field(line, deal(k, longest.min(depth / 2), 2), depth / 2, width)
            }
        }
    }

    /// From the place in a wave of 32. A wave of 64 moves the upper half of the registers to its upper lanes.
    fn gfx12_field(&self, line: u32, (group, item): (u32, u32), items: u32, width: u32) -> Field {
        let kept = if self.wave_size == 64 && items * width > 32 { items / 2 } else { items };
        Field { lane: line + 16 * group + 32 * (item / kept), bit: item % kept * width, width }
    }
}

/// Deals indices out to groups of lanes, a run at a time. Gives the group that gets `index`, and its item there.
fn deal(index: u32, run: u32, groups: u32) -> (u32, u32) {
    (index / run % groups, index / (run * groups) * run + index % run)
}

impl Broadcast {
    /// The manual leaves it undefined to share among more blocks than there are, or to pick one beyond those.
    pub fn is_defined(self, blocks: u32) -> bool {
        1 << self.cbsz <= blocks && self.abid < 1 << self.cbsz
    }

    fn a_lane(self, lane: u32, blocks: u32) -> u32 {
        if !self.is_defined(blocks) {
            // A stand-in that differs from every defined setting, so that it cannot pass for one.
            return (lane * (3 + 2 * self.cbsz) + self.abid) % 64;
        }
        let span = 64 * (1 << self.cbsz) / blocks;
        lane / span * span + lane % (64 / blocks) + self.abid * 64 / blocks
    }

    fn b_lane(self, lane: u32) -> u32 {
        match self.blgp {
            0 => lane,
            1 | 2 => lane % 32 + 32 * (self.blgp - 1),
            3 => (lane + 16) % 64,
            quarter => lane % 16 + 16 * (quarter - 4),
        }
    }
}
