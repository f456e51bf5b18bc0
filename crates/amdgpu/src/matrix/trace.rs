//! Tells a trace what a matrix instruction read and wrote: lane by lane, and as matrices.

use lanestep_bits::FloatFormat::{self, BFloat, Double, Single};
use lanestep_bits::amdgpu::matrix::{Cell, Element, Field, Operand, Product};
use lanestep_machine::{AccessId, Format, Kind, Lane, Matrices, Matrix, MatrixElement, Place, Trace};
use rustc_hash::FxHashMap;

use super::{Sources, holding};
use crate::register::Registers;
use crate::wave::traced_constant;

/// Before the results are written.
pub(super) fn record(product: &Product, sources: &Sources, results: &[u64], trace: &mut Trace) {
    let (size, depth, blocks) = (product.shape.size, product.shape.depth, product.shape.blocks);
    let (stored, copies, op) = (product.stored_depth(), product.copies(), sources.op);
    let mut recorder = Recorder { product, sources, trace, reads: FxHashMap::default() };

    let (mut a, mut inner) = (blank(Some(op.a), product.a.element, product.a.scale_byte, [size, stored]), Vec::new());
    for cell in Cell::all(blocks, size, stored) {
        add(&mut a, Some(op.a), product.a_field(cell), product.a(sources, cell));
        inner.push(product.k_of(sources, cell).unwrap_or(0));
    }
    let mut b = blank(Some(op.b), product.b.element, product.b.scale_byte, [depth, size]);
    for layer in Cell::all(blocks * copies, depth, size) {
        let (cell, copy) = (Cell { block: layer.block / copies, ..layer }, layer.block % copies);
        add(&mut b, Some(op.b), product.b_field(cell, copy), product.b(sources, cell, copy));
    }
    let [mut c, mut d] = [op.addend(), Some(op.destination)].map(|it| blank(it, product.sum.element, None, [size; 2]));
    let feeding: Vec<Vec<AccessId>> = product.cells().map(|cell| recorder.feeding(cell)).collect();
    for ((cell, &bits), feeding) in product.cells().zip(results).zip(feeding) {
        let field = product.sum_field(cell);
        add(&mut c, op.addend(), field, product.c(sources, cell));
        add(&mut d, Some(op.destination), field, product.sum.element.value(bits));
        let lane = lane_of(op.destination, field, d.format, bits);
        trace.write_from(&field_name(op.destination, field), lane, feeding);
    }
    trace.matrices = Some(Box::new(Matrices { blocks, copies, inner, notes: notes(product, sources), a, b, c, d }));
}

struct Recorder<'a> {
    product: &'a Product,
    sources: &'a Sources<'a>,
    trace: &'a mut Trace,
    reads: FxHashMap<(Operand, Field), AccessId>,
}

impl Recorder<'_> {
    /// The reads that an element of D depends on.
    fn feeding(&mut self, cell: Cell) -> Vec<AccessId> {
        let product = self.product;
        let mut fields = vec![(Operand::C, product.sum_field(cell))];
        for stored in (0..product.stored_depth()).map(|column| Cell { column, ..cell }) {
            let k = product.k_of(self.sources, stored).unwrap_or(0);
            fields.push((Operand::A, product.a_field(stored)));
            fields.push((Operand::B, product.b_field(Cell { row: k, ..cell }, cell.row % product.copies())));
            fields.extend(product.index_field(stored).map(|field| (Operand::Index, field)));
            fields.extend(product.a.scale_byte.map(|byte| (Operand::ScaleA, product.scale_field(byte, cell.row, k))));
            fields.extend(product.b.scale_byte.map(|it| (Operand::ScaleB, product.scale_field(it, cell.column, k))));
        }
        let mut reads = Vec::new();
        for (operand, field) in fields {
            reads.extend(whole_lanes(field).map(|field| self.read(operand, field)));
        }
        reads.sort_unstable();
        reads.dedup();
        reads
    }

    fn read(&mut self, operand: Operand, field: Field) -> AccessId {
        let registers = self.sources.op.registers(operand);
        // A constant is read once for the whole wave.
        let field = if registers.is_some() { field } else { Field { lane: 0, bit: 0, ..field } };
        *self.reads.entry((operand, field)).or_insert_with(|| {
            let element = match operand {
                Operand::A => Some(self.product.a.element),
                Operand::B => Some(self.product.b.element),
                Operand::C => Some(self.product.sum.element),
                _ => None,
            };
            let kind = element.filter(|it| it.bits() == field.width).map_or(Kind::Bits, kind_of);
            let (format, bits) = (Format::new(field.width as u8, kind), self.sources.read(operand, field));
            match registers {
                Some(it) => self.trace.read(&field_name(it, field), lane_of(it, field, format, bits)),
                None => self.trace.read("constant", traced_constant(bits, format)),
            }
        })
    }
}

/// Views have no lane narrower than a byte, so such a field counts as the registers that it lies in.
fn whole_lanes(field: Field) -> impl Iterator<Item = Field> {
    let width = if field.width < 8 { 32 } else { field.width };
    (field.bit / width..(field.bit + field.width).div_ceil(width)).map(move |at| Field {
        bit: at * width,
        width,
        ..field
    })
}

fn kind_of(element: Element) -> Kind {
    match element {
        Element::Float(BFloat) => Kind::BFloat,
        Element::Float(_) | Element::Xf32 => Kind::Float,
        Element::Int { is_signed: true, .. } => Kind::Signed,
        Element::Int { .. } => Kind::Unsigned,
        _ => Kind::Bits,
    }
}

fn lane_of(operand: Registers, field: Field, format: Format, value: u64) -> Lane {
    Lane { index: field.lane as u16, format, value, place: place_of(operand, field) }
}

fn place_of(operand: Registers, field: Field) -> Place {
    Place::Register { unit: holding(operand, field).unit(), thread: field.lane as u8, bit: field.bit as u16 % 32 }
}

fn field_name(operand: Registers, field: Field) -> String {
    let (registers, offset) = (holding(operand, field), field.bit % 32);
    match (field.width, offset) {
        (32.., _) => registers.to_string(),
        (16, 0) => format!("{registers}.l"),
        (16, _) => format!("{registers}.h"),
        (8, _) => format!("{registers}.byte{}", offset / 8),
        (width, _) => format!("{registers}.bits{offset}-{}", offset + width - 1),
    }
}

/// Its values are kept in a type that views can write, and that holds them exactly.
fn blank(operand: Option<Registers>, element: Element, scale: Option<u32>, [rows, columns]: [u32; 2]) -> Matrix {
    let format = match element {
        _ if scale.is_some() => Format::new(64, Kind::Float),
        Element::Float(format) => Format::new(format.bits() as u8, kind_of(element)),
        Element::Int { .. } => Format::new(32, Kind::Signed),
        _ => Format::new(32, Kind::Float),
    };
    let operand = operand.map_or("constant".to_owned(), |registers| registers.to_string());
    Matrix { operand, element_type: element.name(), format, rows, columns, elements: Vec::new() }
}

fn add(matrix: &mut Matrix, operand: Option<Registers>, field: Field, value: f64) {
    let Format { bits, kind } = matrix.format;
    let value = match kind {
        Kind::Signed => u64::from(value as i32 as u32),
        Kind::BFloat => BFloat.from_f64(value),
        _ if value.is_nan() => FloatFormat::of_width(bits.into()).unwrap_or(Single).default_nan(),
        _ => FloatFormat::of_width(bits.into()).unwrap_or(Double).from_f64(value),
    };
    let place = operand.map_or(Place::Constant, |registers| place_of(registers, field));
    let register = operand.map(|registers| field_name(registers, field)).unwrap_or_default();
    matrix.elements.push(MatrixElement { value, place, register });
}

/// What makes the matrices differ from what the registers plainly hold.
fn notes(product: &Product, sources: &Sources) -> Vec<String> {
    let (op, mut notes) = (sources.op, Vec::new());
    let differs = |operand, field: Field| {
        sources.read(operand, field) != sources.read(operand, Field { lane: field.lane % 16, ..field })
    };
    let copies_differ = || {
        let cells = || Cell::all(1, product.shape.size, product.shape.depth);
        let in_b = |cell| (1..product.copies()).any(|copy| differs(Operand::B, product.b_field(cell, copy)));
        cells().any(|cell| differs(Operand::A, product.a_field(cell)) || in_b(cell))
    };
    if product.copies() > 1 {
        let found = if copies_differ() { ". Here the copies differ" } else { "" };
        notes.push(format!("Each 16 lanes must hold the same A and B{found}."));
    }
    if let (Some(index), Some(set)) = (op.index, product.index_set) {
        let (first, bits) = (set * product.index_set_bits(), product.index_set_bits());
        notes.push(format!("A has two of each four columns: bits {first}-{} of {index} say which.", first + bits - 1));
    }
    if let Some([a, b]) = op.scales {
        notes.push(format!("A and B are shown times their scales, from {a} and {b}."));
    }
    if !product.broadcast.is_defined(product.shape.blocks) {
        notes
            .push("AMD leaves this `cbsz` and `abid` undefined, so the lanes that A comes from are a stand-in.".into());
    }
    if sources.wave.exec() != sources.wave.gpu.all_lanes() {
        notes.push("It ignores EXEC: the lanes that are off are read and written too.".into());
    }
    notes
}
