//! Tells a trace what the accessors read and write, and fills a definition's formula with those reads.

use lanestep_machine::{AccessId, AddressPart, Format, Kind, Lane, Place, Trace};
use lanestep_target::Address;

use super::{Cpu, Notice, units};
use crate::isa::{self, Class, DataType, Inst, Reg};

/// A definition's formula in the form that a trace takes.
///
/// Its words `d e n m a s` are the lane's first read of that slot's register, and `n2` or `m2` the second. `imm`
/// and `imm2` are the immediates, and so is `m` or `s` in a form that has no such register. `C` is the carry flag, `mem`
/// the loaded value, `op2` the shifted operand, and `all` every read of the lane.
pub(crate) struct Formula {
    template: String,
    words: Vec<&'static str>,
}

const WORDS: [&str; 14] = ["d", "e", "n", "m", "a", "s", "d2", "n2", "m2", "imm", "imm2", "C", "mem", "op2"];

impl Formula {
    pub fn new(mut text: &'static str) -> Self {
        let (mut template, mut words) = (String::new(), Vec::new());
        while let Some(first) = text.chars().next() {
            let length = text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
            let word;
            (word, text) = text.split_at(length.max(first.len_utf8()));
            if WORDS.contains(&word) {
                if !words.contains(&word) {
                    words.push(word);
                }
                template += &format!("{{{}}}", words.iter().take_while(|known| **known != word).count());
            } else {
                template += if word == "all" { "{*}" } else { word };
            }
        }
        Self { template, words }
    }
}

#[derive(Clone, Copy)]
struct Read {
    id: AccessId,
    register: Reg,
    /// What a formula calls it, if it is not a register.
    word: &'static str,
}

/// The trace of the running instruction.
#[derive(Clone)]
pub(crate) struct Tracer {
    pub trace: Trace,
    inst: Inst,
    formula: Option<&'static Formula>,
    lane_reads: Vec<Read>,
    shared_reads: Vec<Read>,
    /// How many memory accesses there have been.
    elements: u16,
}

impl Tracer {
    pub fn new(inst: Inst, formula: Option<&'static Formula>) -> Self {
        Self { trace: Trace::default(), inst, formula, lane_reads: Vec::new(), shared_reads: Vec::new(), elements: 0 }
    }

    fn read(&mut self, name: &str, lane: Lane, register: Reg, word: &'static str) {
        let id = self.trace.read(name, lane);
        self.lane_reads.push(Read { id, register, word });
    }

    fn write(&mut self, name: &str, lane: Lane, with_formula: bool) {
        // `all` would count a predicate among the operands.
        let fits =
            |formula: &&Formula| with_formula && (self.shared_reads.is_empty() || !formula.template.contains("{*}"));
        let formula = self.formula.filter(fits);
        let named = formula.and_then(|formula| formula.words.iter().map(|word| self.find(word)).collect());
        self.trace.formula(formula.filter(|_| named.is_some()).map_or("", |formula| &formula.template));
        let mut sources: Vec<AccessId> = named.unwrap_or_default();
        for read in self.lane_reads.iter().chain(&self.shared_reads) {
            if !sources.contains(&read.id) {
                sources.push(read.id);
            }
        }
        self.trace.write_from(name, lane, sources);
    }

    /// The read that a formula's word stands for.
    fn find(&mut self, word: &'static str) -> Option<AccessId> {
        let is_slot = word.len() <= 2 && word != "C";
        let register = if is_slot { *self.inst.slot(word.as_bytes()[0]) } else { Reg::NONE };
        let mut reads = self.lane_reads.iter().chain(&self.shared_reads);
        if register.is_present() {
            return reads.filter(|read| read.register == register).nth(word.len() - 1).map(|read| read.id);
        } else if let Some(read) = reads.find(|read| read.word == word) {
            return Some(read.id);
        }
        let (value, ty) = match word {
            "op2" => return self.find("m"),
            "m" => (self.inst.imm, self.inst.ty),
            "imm" | "s" => (self.inst.imm, DataType::WORD),
            "imm2" => (self.inst.imm2, DataType::WORD),
            _ => return None,
        };
        let format = Format::new(ty.bits as u8, if ty == DataType::WORD { Kind::Signed } else { kind_of(ty) });
        let name = if ty.is_float() { format!("#{}", ty.format().to_f64(value as u64)) } else { format!("#{value}") };
        let id =
            self.trace.read(&name, Lane { index: 0, format, value: value as u64 & ty.mask(), place: Place::Constant });
        self.shared_reads.push(Read { id, register: Reg::NONE, word });
        Some(id)
    }
}

pub(super) fn kind_of(ty: DataType) -> Kind {
    match ty.kind {
        isa::Kind::Bits | isa::Kind::Polynomial => Kind::Bits,
        isa::Kind::Int | isa::Kind::Signed => Kind::Signed,
        isa::Kind::Unsigned => Kind::Unsigned,
        isa::Kind::Float => Kind::Float,
        isa::Kind::BFloat => Kind::BFloat,
    }
}

fn register_lane(register: Reg, index: u32, bits: u32, kind: Kind, value: u64) -> Lane {
    let place = match register.class {
        Class::Zero => Place::Constant,
        _ if register == Reg::PC => Place::Constant,
        _ => Place::Register { unit: units::first(register), thread: 0, bit: (index * bits) as u16 },
    };
    Lane { index: index as u16, format: Format::new(bits as u8, kind), value, place }
}

fn field(unit: u16, bit: u32, format: Format, value: u64) -> Lane {
    let index = if unit == units::P0 { bit as u16 / u16::from(format.bits) } else { 0 };
    Lane { index, format, value, place: Place::Register { unit, thread: 0, bit: bit as u16 } }
}

impl Cpu {
    #[inline]
    fn traced(&self, report: impl FnOnce(&mut Tracer)) {
        if self.observed
            && let Some(tracer) = self.tracer.borrow_mut().as_mut()
        {
            report(tracer);
        }
    }

    /// Ends a lane of a hand-made loop: its reads feed no later write.
    #[inline]
    pub fn next_lane(&self) {
        self.traced(|tracer| tracer.lane_reads.clear());
    }

    /// Makes the reads so far feed every later write of this instruction.
    #[inline]
    pub fn share_reads(&self) {
        self.traced(|tracer| tracer.shared_reads.append(&mut tracer.lane_reads));
    }

    /// Looks at the state without that counting as an access.
    pub fn unobserved<T>(&mut self, look: impl FnOnce(&Self) -> T) -> T {
        let observed = std::mem::take(&mut self.observed);
        let seen = look(self);
        self.observed = observed;
        seen
    }

    /// Starts the trace of a call's own effects, which the branch's reads and formula do not explain.
    pub fn begin_call(&self) {
        self.traced(|tracer| {
            *tracer = Tracer { trace: std::mem::take(&mut tracer.trace), ..Tracer::new(tracer.inst, None) }
        });
    }

    /// Says what a number that has been read does for an access.
    #[inline]
    pub fn trace_part(&self, value: u32, part: AddressPart) {
        self.traced(|tracer| tracer.trace.mark(value.into(), part));
    }

    /// Shows the shifter's output, which formulas call `op2`.
    pub fn trace_shifted(&self, value: u32) {
        let lane =
            Lane { index: 0, format: Format::new(32, Kind::Signed), value: value.into(), place: Place::Constant };
        self.traced(|tracer| tracer.read("shifted", lane, Reg::NONE, "op2"));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn observe_read(&self, register: Reg, index: u32, bits: u32, kind: Kind, value: u64) {
        let units = units::of(register);
        if units != 0 && self.junk & units == units {
            self.notice.set(self.notice.get().or(Some(Notice::JunkRegister(register))));
        }
        self.traced(|tracer| {
            tracer.read(&register.to_string(), register_lane(register, index, bits, kind, value), register, "");
        });
    }

    #[cold]
    #[inline(never)]
    pub(super) fn observe_write(&mut self, register: Reg, index: u32, bits: u32, kind: Kind, value: u64) {
        self.junk &= !(((1 << bits.div_ceil(32)) - 1) << (u32::from(units::first(register)) + index * bits / 32));
        self.traced(|tracer| {
            let is_result = kind != Kind::Address;
            tracer.write(&register.to_string(), register_lane(register, index, bits, kind, value), is_result);
        });
    }

    pub(super) fn trace_lane(&self, register: Reg, index: u32, ty: DataType, value: u64, active: bool) {
        self.traced(|tracer| {
            let (name, lane) = (register.to_string(), register_lane(register, index, ty.bits, kind_of(ty), value));
            if active {
                tracer.write(&name, lane, true)
            } else {
                tracer.trace.masked(&name, lane)
            }
            tracer.lane_reads.clear();
        });
    }

    pub(super) fn trace_predicate_lane(&self, index: u32, bytes: u32, bits: u16) {
        self.traced(|tracer| {
            tracer.write(
                "p0",
                field(units::P0, index * bytes, Format::new(bytes as u8, Kind::Flag), bits.into()),
                true,
            );
            tracer.lane_reads.clear();
        });
    }

    #[inline(never)]
    pub(super) fn trace_field_read(&self, name: &'static str, unit: u16, bit: u32, format: Format, value: u64) {
        self.traced(|tracer| tracer.read(name, field(unit, bit, format, value), Reg::NONE, name));
    }

    #[inline(never)]
    pub(super) fn trace_field_write(&self, name: &str, unit: u16, bit: u32, format: Format, value: u64) {
        self.traced(|tracer| tracer.write(name, field(unit, bit, format, value), false));
    }

    #[cold]
    pub(super) fn trace_memory(&self, is_store: bool, address: u32, ty: DataType, value: u64) {
        self.traced(|tracer| {
            let (format, place) =
                (Format::new(ty.bits as u8, kind_of(ty)), Place::Memory(Address::global(address.into())));
            let lane = Lane { index: tracer.elements, format, value, place };
            tracer.elements = tracer.elements.wrapping_add(1);
            if is_store {
                tracer.write("memory", lane, true);
                tracer.lane_reads.clear();
            } else {
                tracer.read("memory", lane, Reg::NONE, "mem");
            }
        });
    }
}
