//! Seeded start states for a sample, rich in edge values, and what this crate's executor makes of them.

use std::rc::Rc;

use lanestep_arm_common::trials::{lanes, launch};
use lanestep_bits::Rng;
use lanestep_machine::{Diagnostic, Executor, Memory, Place, Program, RegisterSetting, Stop};
use lanestep_target::Address;

use super::TestCpu;
use crate::cpu::{fpscr, units};
use crate::isa::{DataType, Indexing, Inst, Reg};
use crate::program::{ArmProgram, Code};

/// The memory that samples may touch.
pub const SCRATCH: u32 = 0x2000_0000;
pub const SCRATCH_BYTES: u32 = 0x2800;

const ATTEMPTS: usize = 400;
/// Flags, QC, every mode but the alternative half format, and the cumulative exceptions.
const FPSCR_BITS: u32 = 0xfbc8_009f;

/// What word `index` of the scratch memory starts as.
pub fn scratch_word(index: u32) -> u32 {
    Rng::new(index.into()).next_u64() as u32
}

/// r0 to r15, of which r12 and r15 are zero; the APSR, the FPSCR and P0; a checksum of memory; and d0 to d31.
///
/// The checksum is the sum over the scratch words of how much each has grown, times twice its index plus one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(pub [u32; State::WORDS]);

impl State {
    pub const WORDS: usize = 84;
    const CHECKSUM: usize = 19;
    const VECTORS: usize = 20;

    /// The name of a word.
    pub fn name(word: usize) -> String {
        match word {
            0..16 => Reg::r(word as u8).to_string(),
            16..20 => ["apsr", "fpscr", "p0", "memory"][word - 16].to_owned(),
            _ => format!("d{}[{}]", (word - Self::VECTORS) / 2, word % 2),
        }
    }

    /// A hash of several states, for recordings.
    pub fn digest<'a>(states: impl IntoIterator<Item = &'a Self>) -> u32 {
        let words = states.into_iter().flat_map(|state| state.0);
        words.fold(0, |hash, word| Rng::new(hash ^ u64::from(word)).next_u64()) as u32
    }

    /// Each word that is a register of `cpu`, with its unit.
    fn registers(cpu: &TestCpu) -> impl Iterator<Item = (usize, u16)> {
        let others = (0..if cpu.has_mve { 19 } else { 18 }).filter(|unit| !matches!(unit, 12 | 15));
        let vectors = (Self::VECTORS..).zip(units::VECTORS..).take(if cpu.has_mve { 32 } else { 64 });
        others.map(|unit| (usize::from(unit), unit)).chain(vectors)
    }
}

/// A sample, decoded.
pub struct Trial<'a> {
    cpu: &'a TestCpu,
    code: Rc<Code>,
    /// The last instruction that has an address in registers.
    access: Option<Inst>,
    /// Whether that instruction may be misaligned.
    unaligned: bool,
    types: Vec<DataType>,
    scratch: &'a Memory,
}

impl<'a> Trial<'a> {
    /// How many start states a sample gets.
    pub const STATES: usize = 8;

    /// The memory that every trial starts with.
    pub fn scratch() -> Memory {
        let bytes: Vec<u8> = (0..SCRATCH_BYTES / 4).flat_map(|index| scratch_word(index).to_le_bytes()).collect();
        let mut memory = Memory::default();
        memory.initialise(Address::global(SCRATCH.into()), &bytes);
        memory.freeze();
        memory
    }

    /// # Errors
    /// If the text does not decode.
    pub fn new(cpu: &'a TestCpu, text: &str, scratch: &'a Memory) -> Result<Self, Diagnostic> {
        let code = Rc::new(Code::new(&cpu.assembly(text)?)?);
        if let Some(Err(problem)) = code.entries.iter().find(|entry| entry.is_err()) {
            return Err((**problem).clone());
        }
        let access = code.insts.iter().zip(&code.layout.statements).rposition(|(inst, statement)| {
            let has_brackets = statement.operands.contains(", [") || statement.operands.starts_with('[');
            has_brackets && inst.n != Reg::PC && !text.contains("adr") || inst.list.len() > 0 && !inst.d.is_present()
        });
        let name = access.and_then(|index| code.entries[index].as_ref().ok()).map(|entry| entry.name());
        let unaligned = matches!(name, Some("ldr" | "str" | "ldrh" | "ldrsh" | "strh"));
        let types =
            code.insts.iter().flat_map(|inst| [inst.ty, inst.from]).filter(|ty| *ty != DataType::WORD).collect();
        Ok(Self { cpu, access: access.map(|index| code.insts[index]), code, unaligned, types, scratch })
    }

    pub fn touches_memory(&self) -> bool {
        self.access.is_some()
    }

    /// [`Trial::STATES`] start states from which the sample stays inside the scratch memory, each with its end state.
    ///
    /// # Errors
    /// If no such state was found.
    pub fn run(&self, seed: u64) -> Result<Vec<(State, State)>, Diagnostic> {
        let mut rng = Rng::new(seed);
        (0..Self::STATES).map(|_| self.run_once(&mut rng)).collect()
    }

    fn run_once(&self, rng: &mut Rng) -> Result<(State, State), Diagnostic> {
        let mut attempts = (0..ATTEMPTS).filter_map(|_| {
            let start = self.random_state(rng);
            self.end_state(&start).map(|end| (start, end))
        });
        attempts.next().ok_or_else(|| Diagnostic::fault(0, "no start state keeps it inside the scratch memory"))
    }

    fn random_state(&self, rng: &mut Rng) -> State {
        let mut words = [0; State::WORDS];
        for word in &mut words[..15] {
            let ty = self.random_type(rng);
            let ty = if ty.bits == 64 || rng.one_in(2) { DataType::WORD } else { ty };
            *word = lanes(rng, ty) as u32;
        }
        for pair in words[State::VECTORS..].chunks_mut(2) {
            let ty = self.random_type(rng);
            let bits = lanes(rng, ty);
            pair.copy_from_slice(&[bits as u32, (bits >> 32) as u32]);
        }
        // Equal operands are an edge too.
        if rng.one_in(8) {
            let (core, quad) = (words[0], [0, 1, 2, 3].map(|word| words[State::VECTORS + word]));
            words[..15].fill(core);
            words[State::VECTORS..].chunks_mut(4).for_each(|register| register.copy_from_slice(&quad));
        }
        words[13] = SCRATCH + SCRATCH_BYTES / 2;
        words[16] = rng.next_u64() as u32 & 0xf80f_0000;
        // The sticky flags mostly start clear, so that setting one shows.
        words[17] = rng.next_u64() as u32 & *rng.pick(&[fpscr::NZCV, 0xf3c8_0000, 0xf3c8_0000, FPSCR_BITS]);
        if self.cpu.has_mve {
            // A plain loop's end faults under tail predication.
            let ends_plain_loop = self.code.layout.statements.iter().any(|statement| statement.mnemonic == "le");
            let tail_predicated = !ends_plain_loop && rng.one_in(5);
            words[17] |= if tail_predicated { rng.below(4) as u32 } else { 4 } << fpscr::TAIL_SIZE_SHIFT;
            words[14] = if tail_predicated { 1 + rng.below(17) as u32 } else { words[14] };
            words[18] = rng.next_u64() as u32 & 0xffff;
        }
        if let Some(access) = &self.access {
            self.aim(&mut words, access, rng);
        }
        let mut state = State([0; State::WORDS]);
        State::registers(self.cpu).for_each(|(word, _)| state.0[word] = words[word]);
        state
    }

    /// Points an instruction's base into the scratch memory, and makes its offsets small.
    fn aim(&self, words: &mut [u32], access: &Inst, rng: &mut Rng) {
        let pointer = |rng: &mut Rng| SCRATCH + SCRATCH_BYTES / 2 + 32 * rng.below(8) as u32;
        let offset = |rng: &mut Rng| (rng.below(32) as i32 * *rng.pick(&[0, 1, 8, 8, 8, 8, -8])) as u32;
        if access.m.is_core() {
            words[usize::from(access.m.number)] = offset(rng);
        } else if access.m.is_present() {
            let bits = access.ty.bits.min(32);
            for word in &mut words[State::VECTORS + 4 * usize::from(access.m.number)..][..4] {
                let mut lane = || if access.n.is_present() { 8 * rng.below(32) as u32 } else { pointer(rng) };
                *word = (0..32 / bits).map(|index| lane() << (index * bits)).sum();
            }
        }
        let aligning = if access.indexing == Indexing::Post { 0 } else { access.imm.wrapping_neg() as u32 % 4 };
        let skew = if self.unaligned { rng.below(4) as u32 } else { aligning };
        if access.n.is_core() && access.n != Reg::SP {
            words[usize::from(access.n.number)] = pointer(rng) + skew;
        }
    }

    /// Mostly a type that the sample names, and sometimes one half or twice its size.
    fn random_type(&self, rng: &mut Rng) -> DataType {
        let unnamed = [DataType::WORD, DataType::WORD, DataType::HALFWORD, DataType::BYTE];
        let ty = *rng.pick(if self.types.is_empty() { &unnamed } else { &self.types });
        let bits = *rng.pick(&[ty.bits, ty.bits, ty.bits, ty.bits, ty.bits * 2, ty.bits / 2]);
        ty.sized(bits.clamp(if ty.is_float() { 16 } else { 8 }, 64))
    }

    pub fn program(&self) -> Box<dyn Program> {
        Box::new(ArmProgram(Rc::clone(&self.code)))
    }

    /// A machine in this state, before the sample's first instruction.
    pub fn start(&self, start: &State) -> Option<Box<dyn Executor>> {
        let setting = |(word, unit)| RegisterSetting { unit, values: vec![start.0[word]] };
        let registers: Vec<_> = State::registers(self.cpu).map(setting).collect();
        let mut memory = self.scratch.clone();
        self.code.layout.data(&mut memory);
        launch(&*self.program(), &registers, memory)
    }

    fn end_state(&self, start: &State) -> Option<State> {
        let mut machine = self.start(start)?;
        let mut stop = if self.access.is_some() { Stop::Paused } else { machine.run(100) };
        while stop == Stop::Paused && machine.world().steps < 100 {
            let trace;
            (stop, trace) = machine.trace_step();
            for lane in trace.accesses.iter().map(|access| access.lane) {
                let Place::Memory(Address { offset, .. }) = lane.place else { continue };
                let inside = (u64::from(SCRATCH)..u64::from(SCRATCH + SCRATCH_BYTES - 8)).contains(&offset);
                (inside && (self.unaligned || offset % u64::from(lane.format.bits / 8).min(4) == 0)).then_some(())?;
            }
        }
        (stop == Stop::Finished).then_some(())?;

        let mut end = State([0; State::WORDS]);
        State::registers(self.cpu).for_each(|(word, unit)| end.0[word] = machine.unit(0, unit, 0));
        if !self.cpu.has_mve {
            end.0[17] &= !fpscr::TAIL_SIZE;
        }
        for (address, byte) in machine.world().memory.written() {
            let offset = address.offset as u32 - SCRATCH;
            let growth = u32::from(byte).wrapping_sub(self.scratch.byte(address).into()) << (offset % 4 * 8);
            end.0[State::CHECKSUM] = end.0[State::CHECKSUM].wrapping_add(growth.wrapping_mul(offset / 4 * 2 + 1));
        }
        Some(end)
    }
}
