//! The trace of the running instruction: which reads feed which write, and with what formula.

use lanestep_machine::{AccessId, Format, Kind, Lane, Place, Trace};
use lanestep_term::Value;

use crate::DataType;

/// A formula numbers its operands by their reads, and from here up those immediates that have none yet.
const FIRST_CONSTANT: usize = usize::MAX / 2;

#[derive(Clone, Default)]
pub struct Tracer {
    pub trace: Trace,
    lane_reads: Vec<AccessId>,
    shared_reads: Vec<AccessId>,
    constants: Vec<Constant>,
    /// How many memory accesses there have been.
    elements: u16,
}

#[derive(Clone, Copy)]
struct Constant {
    ty: DataType,
    value: i64,
    read: Option<AccessId>,
}

impl From<DataType> for Format {
    fn from(ty: DataType) -> Self {
        let kind = match ty.kind {
            crate::Kind::Bits | crate::Kind::Polynomial => Kind::Bits,
            crate::Kind::Int | crate::Kind::Signed => Kind::Signed,
            crate::Kind::Unsigned => Kind::Unsigned,
            crate::Kind::Float => Kind::Float,
            crate::Kind::BFloat => Kind::BFloat,
        };
        Self::new(ty.bits as u8, kind)
    }
}

impl Tracer {
    pub fn read(&mut self, name: &str, lane: Lane) -> Value<u64> {
        let id = self.trace.read(name, lane);
        self.lane_reads.push(id);
        Value::operand(lane.value, id)
    }

    /// `lane` is written with the formula of `computed`.
    pub fn write(&mut self, name: &str, lane: Lane, computed: Value<u64>) {
        let mut formula = computed.formula();
        for operand in &mut formula.operands {
            *operand = operand.checked_sub(FIRST_CONSTANT).map_or(*operand, |index| self.read_constant(index));
        }
        self.trace.write_computed(name, lane, formula, &[&self.lane_reads[..], &self.shared_reads].concat());
    }

    pub fn next_lane(&mut self) {
        self.lane_reads.clear();
    }

    pub fn share_reads(&mut self) {
        self.shared_reads.append(&mut self.lane_reads);
    }

    /// The index of the next memory access.
    pub fn next_element(&mut self) -> u16 {
        let next = self.elements.wrapping_add(1);
        std::mem::replace(&mut self.elements, next)
    }

    /// An immediate, which counts as read only once a formula shows it.
    pub fn constant(&mut self, ty: DataType, value: i64) -> Value<i64> {
        Value::operand(value, FIRST_CONSTANT + self.index_of(ty, value))
    }

    /// Counts an immediate as read at once.
    pub fn show_constant(&mut self, value: i64) {
        let index = self.index_of(DataType::WORD, value);
        self.read_constant(index);
    }

    fn index_of(&mut self, ty: DataType, value: i64) -> usize {
        self.constants.iter().position(|known| (known.ty, known.value) == (ty, value)).unwrap_or_else(|| {
            self.constants.push(Constant { ty, value, read: None });
            self.constants.len() - 1
        })
    }

    fn read_constant(&mut self, index: usize) -> AccessId {
        let Constant { ty, value, ref mut read } = self.constants[index];
        *read.get_or_insert_with(|| {
            let format = if ty == DataType::WORD { Format::new(32, Kind::Signed) } else { ty.into() };
            let name =
                if ty.is_float() { format!("#{}", ty.format().to_f64(value as u64)) } else { format!("#{value}") };
            let lane = Lane { index: 0, format, value: value as u64 & ty.mask(), place: Place::Constant };
            let id = self.trace.read(&name, lane);
            self.shared_reads.push(id);
            id
        })
    }
}
