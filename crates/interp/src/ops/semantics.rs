//! A prepared instruction with both of its readings.

use std::sync::Arc;

use lanestep_term::NoTerm;

use super::lanewise::TermRule;
use super::{Lanewise, Leaf, Operation, Whole};
use crate::Stop;
use crate::meaning::Reader;
use crate::run::Context;

pub(crate) struct Semantics {
    pub operation: Operation,
    pub reading: Reading,
}

type Read = Box<dyn Fn(&mut Reader) -> Result<(), NoTerm>>;

/// How an [`Operation`] is read as terms.
pub(crate) enum Reading {
    Lanewise(TermRule),
    General(Read),
    None(NoTerm),
}

impl From<Lanewise> for Semantics {
    fn from(Lanewise { rule, terms }: Lanewise) -> Self {
        Self { operation: Operation::Lanewise(rule), reading: Reading::Lanewise(terms) }
    }
}

impl Operation {
    pub fn read_as(self, read: impl Fn(&mut Reader) -> Result<(), NoTerm> + 'static) -> Semantics {
        Semantics { operation: self, reading: Reading::General(Box::new(read)) }
    }

    pub fn without_terms(self, why: &'static str) -> Semantics {
        Semantics { operation: self, reading: Reading::None(NoTerm(why)) }
    }
}

impl Semantics {
    pub fn whole(whole: impl Whole) -> Self {
        let read = Arc::new(whole);
        let run = Arc::clone(&read);
        Operation::pure(move |operands, result| run.run(operands, result)).read_as(move |reader| {
            read.compute(reader.operands, &mut reader.meaning.result);
            Ok(())
        })
    }

    /// An operation that can touch memory, ask where it runs, or be undefined.
    pub fn general(
        run: impl Fn(&mut Context) -> Result<(), Stop> + Send + Sync + 'static,
        read: impl Fn(&mut Reader) -> Result<(), NoTerm> + Send + Sync + 'static,
    ) -> Self {
        Operation::general(run).read_as(read)
    }

    /// No effect and no result.
    pub fn nothing() -> Self {
        Operation::nothing().read_as(|_| Ok(()))
    }

    /// The result is the first operand.
    pub fn identity() -> Self {
        Self::whole(Identity)
    }

    pub fn atomic_if(self, atomic: bool) -> Self {
        Self { operation: self.operation.atomic_if(atomic), ..self }
    }

    pub fn into_lanewise(self) -> Option<Lanewise> {
        match (self.operation, self.reading) {
            (Operation::Lanewise(rule), Reading::Lanewise(terms)) => Some(Lanewise { rule, terms }),
            _ => None,
        }
    }
}

struct Identity;

impl Whole for Identity {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>) {
        result.extend_from_slice(operands[0]);
    }
}
