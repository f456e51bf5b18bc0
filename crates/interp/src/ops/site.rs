//! Everything that is known about an instruction before it runs.

use std::cell::Cell;

use lanestep_bits::FloatFormat;
use lanestep_ir::{DataLayout, Flags, Function, Metadata, Operand, Type, Value};
use lanestep_target::{Scalar, Target};

use super::Operation;
use super::float_mode::FloatMode;
use crate::value::lifted;
use crate::{Lane, Stop};

/// The most scalars in one value.
const MAX_LEAVES: u64 = 1 << 16;
/// The widest integer. Arithmetic on one is a single step, so the step limit would not bound it.
const MAX_INTEGER_BITS: u32 = 1 << 14;

/// An instruction or a call of an intrinsic. The types of its operands and result all have a model.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// For a call, its arguments.
    pub operands: &'a [&'a Operand],
    pub result: &'a Type,
    /// With the fast-math flags that the function's attributes and llc's flags imply.
    pub flags: Flags,
    /// For a select: whether it picks between the operands of its comparison, and so may become a minimum or maximum.
    pub is_extremum: bool,
    pub metadata: Option<&'a Metadata>,
    pub function: &'a Function,
    pub target: &'a Target,
    pub layout: &'a DataLayout,
    pub float_mode: &'a FloatMode,
    /// Set by an operation that allows a tolerance, to say how much.
    pub tolerance: &'a Cell<Option<&'static str>>,
}

impl Site<'_> {
    pub fn floats(&self) -> &'static lanestep_target::Floats {
        &self.target.platform().floats
    }

    /// Whether it works on vectors of singles, which the target's vector unit flushes.
    pub fn is_in_flushing_unit(&self) -> bool {
        self.floats().vectors_flush && self.result.is_vector() && self.format(0) == Some(FloatFormat::Single)
    }

    /// The type of an operand; void if there are too few.
    pub fn ty(&self, operand: usize) -> &Type {
        self.operands.get(operand).map_or(&Type::Void, |operand| &operand.ty)
    }

    /// The type of an operand's lanes.
    pub fn scalar(&self, operand: usize) -> Scalar {
        scalar_of(self.ty(operand), self.layout)
    }

    pub fn scalars(&self) -> Vec<Scalar> {
        (0..self.operands.len()).map(|operand| self.scalar(operand)).collect()
    }

    /// The type of the result's lanes, or of its first member's.
    pub fn result_scalar(&self) -> Scalar {
        scalar_of(self.result, self.layout)
    }

    /// The format of an operand's lanes, if they are floats.
    pub fn format(&self, operand: usize) -> Option<FloatFormat> {
        self.ty(operand).float_kind()?.format()
    }

    pub fn result_format(&self) -> Option<FloatFormat> {
        self.result.float_kind()?.format()
    }

    /// The address space of a pointer operand.
    pub fn space(&self, operand: usize) -> u32 {
        self.ty(operand).address_space().unwrap_or(0)
    }

    /// An operand that is an integer literal.
    pub fn literal(&self, operand: usize) -> Option<u64> {
        self.operands.get(operand)?.as_u64()
    }

    /// The string of a metadata operand.
    pub fn text(&self, operand: usize) -> Option<&str> {
        match &self.operands.get(operand)?.value {
            Value::Metadata(text) => Some(text),
            _ => None,
        }
    }

    /// `Some` if the call has the given form, which the parser does not check for intrinsics. The pattern has a
    /// letter for the result, a colon, and a letter for each operand:
    ///
    /// | letter | type |
    /// |---|---|
    /// | `i`, `f`, `p`, `b` | a scalar integer, float, pointer or `i1` |
    /// | `I`, `F`, `P`, `B`, `V` | those or vectors of them (`V`: of anything), all with the same lane count |
    /// | `=`, `0`, `e` | the result's type, the first operand's, an element of the last operand |
    /// | `-`, `?` | void, anything |
    pub fn has_form(&self, pattern: &str) -> Option<()> {
        let types = || [self.result].into_iter().chain(self.operands.iter().map(|operand| &operand.ty));
        let letters = || pattern.chars().filter(|&letter| letter != ':');
        let lanes = letters().zip(types()).find(|(letter, _)| letter.is_ascii_uppercase()).map(|(_, ty)| ty.lanes());
        let fits = |(letter, ty): (char, &Type)| {
            let has_shape = if letter.is_ascii_uppercase() { Some(ty.lanes()) == lanes } else { !ty.is_vector() };
            match letter.to_ascii_lowercase() {
                'i' => has_shape && ty.has_int_lanes(),
                'f' => has_shape && ty.float_kind().is_some_and(|kind| kind.format().is_some()),
                'p' => has_shape && ty.address_space().is_some(),
                'b' => has_shape && *ty.scalar() == Type::BOOL,
                'v' => has_shape && ty.is_vector(),
                '=' => ty == self.result,
                '0' => ty == self.ty(0),
                'e' => self.operands.last().is_some_and(|last| last.ty.scalar() == ty),
                '-' => *ty == Type::Void,
                _ => true,
            }
        };
        (letters().count() == types().count() && letters().zip(types()).all(fits)).then_some(())
    }

    /// A lanewise operation, given as a function of exact lanes. Poison, undef and the rest are handled around it.
    pub fn lanewise(&self, exact: impl Fn(&[&Lane]) -> Lane + Send + Sync + 'static) -> Operation {
        Operation::Lanewise(lifted(&self.scalars(), self.result_scalar(), exact))
    }
}

/// The type of the first leaf. A float without a model can still be moved, as an integer.
pub(crate) fn scalar_of(ty: &Type, layout: &DataLayout) -> Scalar {
    match *ty {
        Type::Int(bits) => Scalar::Int(bits),
        Type::Float(kind) => kind.format().map_or(Scalar::Int(kind.bits()), Scalar::Float),
        Type::Ptr(address_space) => Scalar::Pointer { address_space, bits: layout.pointer_bits(address_space) },
        _ => ty.member(0).map_or(Scalar::Int(1), |member| scalar_of(member, layout)),
    }
}

/// The type of each scalar in a value.
pub(crate) fn leaves_of(ty: &Type, layout: &DataLayout) -> Result<Vec<Scalar>, Stop> {
    let too_large = || Stop::unsupported(format!("a value of more than {MAX_LEAVES} scalars"));
    match ty {
        Type::Void | Type::Metadata | Type::Token | Type::Label => Ok(Vec::new()),
        Type::Int(bits) if *bits > MAX_INTEGER_BITS => {
            Err(Stop::unsupported(format!("an integer of more than {MAX_INTEGER_BITS} bits")))
        }
        Type::Int(_) | Type::Float(_) | Type::Ptr(_) => Ok(vec![scalar_of(ty, layout)]),
        Type::Vector(_, element) | Type::Array(_, element) => {
            let one = leaves_of(element, layout)?;
            if ty.member_count().saturating_mul(one.len().max(1) as u64) > MAX_LEAVES {
                return Err(too_large());
            }
            Ok(one.repeat(ty.member_count() as usize))
        }
        Type::Struct(structure) => structure.fields.iter().try_fold(Vec::new(), |mut all, field| {
            all.extend(leaves_of(field, layout)?);
            if all.len() as u64 > MAX_LEAVES { Err(too_large()) } else { Ok(all) }
        }),
        _ => Err(Stop::unsupported(format!("type {ty}"))),
    }
}
