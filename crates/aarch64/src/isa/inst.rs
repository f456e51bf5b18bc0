//! One decoded instruction: everything that running it needs, with no text left in it.

use lanestep_arm_common::definitions::Operation;

use super::{Condition, DataType, Def, Indexing, Kind, Reg, Shape, Shift};
use crate::cpu::Cpu;

/// What an instruction does.
pub(crate) type Semantics = fn(&mut Cpu, &Inst);

/// The operand fields are named after the slots of a form; see [`Def::forms`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inst {
    pub run: Semantics,
    pub operation: Operation,
    /// The type that its operands matched at.
    pub shape: Shape,
    /// One element of that, or 64 bits of a wider one.
    pub ty: DataType,
    pub source_kind: Option<Kind>,
    pub result_kind: Option<Kind>,
    pub sets_flags: bool,
    pub acquires: bool,
    pub releases: bool,
    /// The destination, or what a store stores.
    pub d: Reg,
    /// A second destination.
    pub e: Reg,
    /// The first source, or the base of an address.
    pub n: Reg,
    /// The second source, or the offset of an address.
    pub m: Reg,
    /// A third source.
    pub a: Reg,
    /// An atomic's operand, or an exclusive store's status.
    pub s: Reg,
    /// How many registers its list has, and the slot of the first.
    pub list: Option<(u8, u8)>,
    /// The first immediate, or a label's address.
    pub imm: i64,
    pub imm2: i64,
    pub shift: Shift,
    pub amount: u8,
    pub indexing: Indexing,
    pub test: Condition,
    /// Which of a form's words was written.
    pub choice: u8,
    /// Its own address.
    pub pc: u64,
    /// The index of the instruction at the address in `imm`, if there is one.
    pub target: Option<u32>,
}

impl Inst {
    /// An instance of a definition, with no operands yet.
    pub fn of(def: &Def) -> Self {
        let Def { sets_flags, acquires, releases, kind, source_kind, result_kind, operation, .. } = *def;
        let ty = DataType::new(kind, 64);
        Self { sets_flags, acquires, releases, ty, source_kind, result_kind, operation, ..Self::new(def.run) }
    }

    pub fn new(run: Semantics) -> Self {
        Self {
            run,
            operation: Operation::COPY,
            shape: Shape::NONE,
            ty: DataType::new(Kind::Int, 64),
            source_kind: None,
            result_kind: None,
            sets_flags: false,
            acquires: false,
            releases: false,
            d: Reg::NONE,
            e: Reg::NONE,
            n: Reg::NONE,
            m: Reg::NONE,
            a: Reg::NONE,
            s: Reg::NONE,
            list: None,
            imm: 0,
            imm2: 0,
            shift: Shift::Lsl,
            amount: 0,
            indexing: Indexing::Offset,
            test: Condition::Always,
            choice: 0,
            pc: 0,
            target: None,
        }
    }

    #[must_use]
    pub fn at_type(self, shape: Shape) -> Self {
        Self { shape, ty: self.ty.sized(shape.element.min(64)), ..self }
    }

    /// The register in a slot, by the letter that forms use.
    pub fn register(&self, letter: u8) -> Reg {
        *{ *self }.slot(letter)
    }

    pub fn slot(&mut self, letter: u8) -> &mut Reg {
        match letter {
            b'd' => &mut self.d,
            b'e' => &mut self.e,
            b'n' => &mut self.n,
            b'm' => &mut self.m,
            b'a' => &mut self.a,
            _ => &mut self.s,
        }
    }

    /// The registers between its braces.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = Reg> + use<> {
        let (count, first) = self.list.map_or((0, Reg::NONE), |(count, slot)| (count, self.register(slot)));
        (0..count).map(move |index| first.plus(index))
    }

    /// Every register that it names.
    pub fn registers(&self) -> impl Iterator<Item = Reg> + use<> {
        [self.d, self.e, self.n, self.m, self.a, self.s].into_iter().filter(|it| it.is_present()).chain(self.listed())
    }
}
