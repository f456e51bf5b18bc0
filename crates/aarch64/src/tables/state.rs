//! Seeded start states for a sample, rich in edge values, and what this crate's executor makes of them.

use lanestep_arm_common::trials::{lanes, launch};
use lanestep_bits::Rng;
use lanestep_machine::{Diagnostic, Executor, Memory, Place, Program, RegisterSetting, Stop};
use lanestep_target::Address;

use super::{assembly, decoded};
use crate::cpu::{flags, units};
use crate::isa::{DataType, Indexing, Inst, Kind, Reg};

/// The memory that samples may touch.
pub const SCRATCH: u64 = 0x2000_0000;
pub const SCRATCH_BYTES: u64 = 256;

const ATTEMPTS: usize = 100;
const MOST_STEPS: u64 = 20;

/// What the scratch memory starts as. Neighbours are often equal, so that a compare-and-swap may succeed.
pub fn scratch_bytes() -> Vec<u8> {
    let mut rng = Rng::new(1);
    (0..SCRATCH_BYTES).map(|offset| if (64..80).contains(&offset) { 0 } else { rng.next_u64() as u8 }).collect()
}

/// x0 to x30, of which x28 is zero; sp; NZCV, the FPCR and the FPSR; a checksum of memory; and the halves of v0 to v31.
///
/// The checksum is the sum over the scratch bytes of how much each has grown, times its [weight](State::weight).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(pub [u64; State::WORDS]);

impl State {
    pub const WORDS: usize = 100;
    pub const STATUS: usize = 32;
    pub const CHECKSUM: usize = 35;
    pub const VECTORS: usize = 36;
    /// The weight of each byte is this times that of the byte before it.
    pub const WEIGHT_STEP: u64 = 0xfff1;

    fn weight(offset: u64) -> u64 {
        Self::WEIGHT_STEP.wrapping_pow(offset as u32)
    }

    /// The bits that NZCV, the FPCR and the FPSR have.
    pub fn status_bits() -> [u32; 3] {
        [units::NZCV, units::FPCR, units::FPSR].map(flags::bits_of)
    }

    /// The name of a word.
    pub fn name(word: usize) -> String {
        match word {
            0..Self::STATUS => Reg::x(word as u8).to_string(),
            Self::STATUS..Self::VECTORS => ["nzcv", "fpcr", "fpsr", "memory"][word - Self::STATUS].to_owned(),
            _ => format!("v{}[{}]", (word - Self::VECTORS) / 2, word % 2),
        }
    }

    /// A hash of several states, for recordings.
    pub fn digest<'a>(states: impl IntoIterator<Item = &'a Self>) -> u32 {
        states.into_iter().flat_map(|state| state.0).fold(0, |hash, word| Rng::new(hash ^ word).next_u64()) as u32
    }

    /// Each unit of a register, with its word and its lowest bit there.
    fn units() -> impl Iterator<Item = (u16, usize, u32)> {
        let in_pairs = |first: u16, word: usize| {
            move |unit: u16| (first + unit, word + usize::from(unit / 2), u32::from(unit % 2 * 32))
        };
        let status = (units::NZCV..=units::FPSR).zip(Self::STATUS..).map(|(unit, word)| (unit, word, 0));
        (0..64).map(in_pairs(0, 0)).chain(status).chain((0..128).map(in_pairs(units::VECTORS, Self::VECTORS)))
    }
}

/// A sample, decoded.
pub struct Trial {
    program: Box<dyn Program>,
    insts: Vec<Inst>,
    /// The last instruction that has an address in registers, and whether that must be aligned.
    access: Option<(Inst, bool)>,
    memory: Memory,
}

impl Trial {
    /// How many start states a sample gets.
    pub const STATES: usize = 8;

    /// # Errors
    /// If the text does not decode.
    pub fn new(triple: &str, text: &str) -> Result<Self, Diagnostic> {
        let code = decoded(triple, text)?;
        let program = crate::assemble(&assembly(triple, text)?).map_err(|mut problems| problems.remove(0))?;
        let statements = code.layout.statements.iter();
        let access = statements.zip(&code.insts).rfind(|(statement, _)| statement.operands.contains(", ["));
        let must_align = |inst: &Inst| inst.meaning(&code.abi).is_ok_and(|meaning| !meaning.demands.is_empty());
        let access = access.map(|(_, inst)| (*inst, must_align(inst)));
        let mut memory = Memory::default();
        memory.initialise(Address::global(SCRATCH), &scratch_bytes());
        code.layout.data(&mut memory);
        memory.freeze();
        Ok(Self { program, insts: code.insts, access, memory })
    }

    pub fn program(&self) -> &dyn Program {
        &*self.program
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
        let attempts = (0..ATTEMPTS).map(|_| self.random_state(&mut rng));
        let runs =
            Vec::from_iter(attempts.filter_map(|start| Some((self.end_state(&start)?, start))).take(Self::STATES));
        match runs.len() {
            Self::STATES => Ok(runs.into_iter().map(|(end, start)| (start, end)).collect()),
            _ => Err(Diagnostic::fault(0, "no start state keeps it inside the scratch memory")),
        }
    }

    fn random_state(&self, rng: &mut Rng) -> State {
        let mut words = [0; State::WORDS].map(|_| rng.next_u64());
        for inst in &self.insts {
            for register in inst.registers().filter(|register| !register.is_zero()) {
                let (number, ty) = (usize::from(register.number), random_type(inst, register, rng));
                let place = if register.is_general() { number..number + 1 } else { vector_words(register) };
                words[place].fill_with(|| lanes(rng, ty));
            }
            // Equal operands are an edge too.
            if inst.n.is_general() == inst.m.is_general() && !inst.n.is_zero() && rng.one_in(8) {
                match inst.m.is_general() {
                    true if inst.m.is_zero() => {}
                    true => words[usize::from(inst.m.number)] = words[usize::from(inst.n.number)],
                    false => words.copy_within(vector_words(inst.n), vector_words(inst.m).start),
                }
            }
        }
        let [nzcv, fpcr, fpsr] = State::status_bits().map(u64::from);
        // Half of the states have the usual modes. The sticky flags mostly start clear, so that setting one shows.
        let status = [nzcv, *rng.pick(&[0, fpcr]), *rng.pick(&[0, 0, 0, fpsr])];
        words[State::STATUS..].iter_mut().zip(status).for_each(|(word, bits)| *word &= bits);
        (words[28], words[State::CHECKSUM]) = (0, 0);
        if let Some((access, must_align)) = &self.access {
            aim(&mut words, access, *must_align, rng);
        }
        State(words)
    }

    /// A machine in this state, before the sample's first instruction.
    pub fn start(&self, start: &State) -> Option<Box<dyn Executor>> {
        let setting = |(unit, word, low): (u16, usize, u32)| RegisterSetting {
            unit,
            values: vec![(start.0[word] >> low) as u32],
        };
        launch(self.program(), &Vec::from_iter(State::units().map(setting)), self.memory.clone())
    }

    fn end_state(&self, start: &State) -> Option<State> {
        let mut machine = self.start(start)?;
        let mut stop = if self.access.is_some() { Stop::Paused } else { machine.run(MOST_STEPS) };
        while stop == Stop::Paused && machine.world().steps < MOST_STEPS {
            let trace;
            (stop, trace) = machine.trace_step();
            let is_outside =
                |place| matches!(place, Place::Memory(at) if at.offset.wrapping_sub(SCRATCH) > SCRATCH_BYTES - 8);
            (!trace.accesses.iter().any(|access| is_outside(access.lane.place))).then_some(())?;
        }
        (stop == Stop::Finished).then_some(())?;

        let mut end = State([0; State::WORDS]);
        State::units().for_each(|(unit, word, low)| end.0[word] |= u64::from(machine.unit(0, unit, 0)) << low);
        for (address, byte) in machine.world().memory.written() {
            let growth = u64::from(byte).wrapping_sub(self.memory.byte(address).into());
            let share = growth.wrapping_mul(State::weight(address.offset - SCRATCH));
            end.0[State::CHECKSUM] = end.0[State::CHECKSUM].wrapping_add(share);
        }
        Some(end)
    }
}

fn vector_words(register: Reg) -> std::ops::Range<usize> {
    let first = State::VECTORS + 2 * usize::from(register.number);
    first..first + 2
}

/// Mostly the operand's own elements, of the instruction's kind. A conversion has integers on one side, floats on the other.
fn random_type(inst: &Inst, register: Reg, rng: &mut Rng) -> DataType {
    let bits =
        if register.is_general() { *rng.pick(&[register.bits(), register.element()]) } else { register.element() };
    let other = if inst.ty.is_float() || register.is_general() { Kind::Int } else { Kind::Float };
    let kind = if rng.one_in(4) { other } else { inst.ty.kind };
    match (kind, bits.min(64)) {
        (Kind::Float | Kind::BFloat, 8) => DataType::new(Kind::Int, 8),
        (Kind::BFloat, bits @ 32..) => DataType::new(Kind::Float, bits),
        (kind, bits) => DataType::new(kind, bits),
    }
}

/// Sets an instruction's base so that its address is in the scratch memory, whatever its offset is.
fn aim(words: &mut [u64], access: &Inst, must_align: bool, rng: &mut Rng) {
    let Inst { n, m, s, a, shift, amount, imm, indexing, .. } = *access;
    // Zeros lie at this address, which a compare-and-swap is then often told to expect.
    let address = SCRATCH + 64 + if rng.one_in(2) { 0 } else { rng.below(64) & if must_align { !15 } else { !0 } };
    if address == SCRATCH + 64 && rng.one_in(2) {
        [s, a].iter().filter(|it| it.is_general() && !it.is_zero()).for_each(|it| words[usize::from(it.number)] = 0);
    }
    let index = if m.is_present() && !m.is_zero() { words[usize::from(m.number)] } else { 0 };
    let offset = match indexing {
        Indexing::Post => 0,
        _ if m.is_present() => shift.apply(index.into(), u64::from(amount).into(), 64).known(),
        _ => imm as u64,
    };
    words[usize::from(n.number)] = address.wrapping_sub(offset);
}
