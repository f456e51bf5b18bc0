//! The scalar ALU: decodes and runs the rows of `table`.

mod definition;
mod float;
mod source;
mod step;
mod table;

use lanestep_bits::lane::widen;
use lanestep_machine::{Coverage, Format, Trace};
use smallvec::SmallVec;

pub(crate) use self::definition::Type;
use self::definition::{Definition, Inputs, Output, Scc};
pub(crate) use self::source::Source;
pub(crate) use self::step::Step;
use crate::access::{Number, number, only};
use crate::catalog::{Add, Row};
use crate::float::FloatMode;
use crate::gpu::GFX10;
use crate::register::{EXEC, Registers, SCC};
use crate::shown::unshown;
use crate::syntax::{Line, Refusal, Value, invalid};
use crate::uses::{Role, Uses};
use crate::wave::Wave;

const SCC_REGISTER: Registers = Registers::scalar(SCC, 1);

/// A definition at one of its types.
#[derive(Clone, Copy)]
pub(crate) struct Variant {
    definition: &'static Definition,
    ty: Type,
}

pub(crate) fn list(add: Add) {
    for definition in table::definitions() {
        for &(spelling, gpus) in definition.spellings {
            for &ty in definition.types {
                let needs_wave32 = definition.writes_exec() && ty == Type::B32;
                let gpus = if needs_wave32 { gpus.and(GFX10.onward()) } else { gpus };
                add(spelling.replace('#', ty.suffix()), gpus, Row::Scalar(Variant { definition, ty }));
            }
        }
    }
}

impl Variant {
    pub fn explanation(self) -> &'static str {
        self.definition.explanation
    }

    fn resolve(self, ty: Type) -> Type {
        match ty {
            Type::Named | Type::Short | Type::Literal => self.ty,
            _ => ty,
        }
    }

    /// The type of the result, or `None` if it goes only to SCC.
    fn result(self) -> Option<Type> {
        match self.definition.output {
            Output::None => None,
            Output::To(ty) | Output::Updates(ty) => Some(self.resolve(ty)),
            Output::SaveExec | Output::WriteExec => Some(self.ty),
        }
    }

    fn written_sources(self) -> impl Iterator<Item = Type> {
        self.definition.sources.iter().copied().filter(|ty| *ty != Type::Flag)
    }

    pub fn example(self) -> String {
        let operand = |(ty, first): (Type, u16)| match ty {
            Type::Short | Type::Literal => "0x1234".to_owned(),
            _ => Registers::scalar(first, self.resolve(ty).words()).to_string(),
        };
        let types = self.result().into_iter().chain(self.written_sources());
        types.zip((0..).step_by(2)).map(operand).collect::<Vec<_>>().join(", ")
    }

    pub fn decode(self, line: &Line) -> Result<Op, Refusal> {
        let result = self.result();
        line.expect_count(usize::from(result.is_some()) + self.written_sources().count())?;
        let written = &line.operands[usize::from(result.is_some())..];
        let destination =
            result.map(|ty| line.operands[0].sgprs(ty.words()).map(|first| Registers::scalar(first, ty.words())));
        let destination = destination.transpose()?;
        let mut sources = SmallVec::new();
        for (operand, ty) in written.iter().zip(self.written_sources()) {
            let source = match ty {
                Type::Short => {
                    Source::Constant(widen(operand.int(-0x8000..=0xffff)? as u64, 16, self.ty.is_signed()) as u64)
                }
                _ => Source::decode(*operand, self.resolve(ty))?,
            };
            if ty == Type::Literal && !matches!(source, Source::Constant(_)) {
                return operand.refuse("must be a constant");
            }
            sources.push((source, self.resolve(ty)));
        }
        let is_literal = |value: &Value| matches!(value, Value::Int(value) if !(-16..=64).contains(&(*value as i32)));
        if let [first, second] = written
            && is_literal(&first.value)
            && is_literal(&second.value)
            && first.value != second.value
        {
            return invalid("an instruction has room for only one literal constant");
        }
        match (self.definition.output, destination) {
            (Output::Updates(ty), Some(destination)) => sources.push((Source::Sgprs(destination), self.resolve(ty))),
            (Output::SaveExec | Output::WriteExec, _) => sources.push((Source::Sgprs(self.exec()), self.ty)),
            _ => {}
        }
        if self.definition.sources.contains(&Type::Flag) {
            sources.push((Source::Sgprs(SCC_REGISTER), Type::Flag));
        }
        Ok(Op { variant: self, destination, result: result.unwrap_or(Type::Flag), sources })
    }

    fn exec(self) -> Registers {
        Registers::scalar(EXEC, self.ty.words())
    }
}

pub(crate) struct Op {
    pub variant: Variant,
    destination: Option<Registers>,
    result: Type,
    sources: SmallVec<[(Source, Type); 3]>,
}

impl Op {
    /// Returns the outcome of a compare or select, as `Coverage` flags.
    #[inline]
    pub fn execute(&self, wave: &mut Wave, trace: Option<&mut Trace>) -> u8 {
        let Variant { definition, ty } = self.variant;
        let (mode, gpu) = (FloatMode(wave.read_mode()), wave.gpu);
        let mut step = Step { wave, trace };
        let mut source = |index: usize| match self.sources.get(index) {
            Some(&(source, ty)) => number(step.read(source, ty.format()), ty.format()),
            None => Number::new(0),
        };
        let inputs = Inputs { a: source(0), b: source(1), c: source(2), ty, mode, gpu };
        let format = self.result.format();
        let exact = (definition.compute)(&inputs);
        let result = exact.cast::<u64>().zero_extend(format.bits.into());

        match self.destination {
            Some(saved) if definition.output == Output::SaveExec => step.write(saved, only(inputs.b).cast(), format),
            Some(destination) => step.write(destination, result, format),
            None => {}
        }
        if definition.writes_exec() {
            step.write(self.variant.exec(), result, format);
        }
        let scc = match definition.scc {
            Scc::Kept => None,
            Scc::NonZero if self.destination.is_none() => Some(result.cast()),
            Scc::NonZero => Some(unshown(result).ne(0)),
            Scc::Overflow => Some(unshown(number(result, format).ne(exact))),
            Scc::Is(test) => Some(test(&inputs)),
        };
        if let Some(scc) = scc {
            step.write(SCC_REGISTER, scc.cast(), Format::FLAG);
        }

        let outcome = match (self.destination, self.sources.last()) {
            (None, _) => result.unchecked() != 0,
            (_, Some((_, Type::Flag))) => inputs.c.unchecked() != 0,
            _ => return 0,
        };
        if outcome { Coverage::TRUE } else { Coverage::FALSE }
    }

    pub fn uses(&self, uses: &mut Uses) {
        // llc copies undefined values, and builds lane masks by merging the active lanes into an undefined one.
        let is_exec =
            |(source, _): &(Source, Type)| matches!(source, Source::Sgprs(registers) if registers.first == EXEC);
        let definition = self.variant.definition;
        let copies = definition.copies || !definition.writes_exec() && self.sources.iter().any(is_exec);
        for (source, _) in &self.sources {
            source.uses(if copies { Role::Copied } else { Role::Read }, uses);
        }
        self.destination.into_iter().for_each(|destination| uses.write(destination));
        if definition.writes_exec() {
            uses.write(self.variant.exec());
        }
        if !matches!(definition.scc, Scc::Kept) {
            uses.write(SCC_REGISTER);
        }
    }
}
