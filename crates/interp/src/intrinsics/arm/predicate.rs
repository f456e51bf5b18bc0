//! MVE's predicates, as vectors of booleans and as words with a bit for each byte.

use lanestep_bits::Bits;
use lanestep_bits::lane::mask;
use lanestep_ir::Type;
use lanestep_target::Scalar;
use lanestep_term::{Dynamic, Value};

use crate::meaning::Reader;
use crate::ops::{Operation, Semantics, Site};
use crate::{Lane, Stop};

const WORD: Scalar = Scalar::Int(32);

pub(super) fn is_predicate(ty: &Type) -> bool {
    ty.is_vector() && *ty.scalar() == Type::BOOL && matches!(ty.lanes(), 2 | 4 | 8 | 16)
}

/// Whether a predicate leaves on lane `index` of `lanes`; `None` if that is left open or its bits disagree.
pub(super) fn is_on(predicate: &[Lane], index: usize, lanes: usize) -> Option<bool> {
    let covering = &predicate[index * predicate.len() / lanes..][..(predicate.len() / lanes).max(1)];
    let first = covering[0].exact()?;
    covering.iter().all(|bit| bit.exact() == Some(first)).then(|| !first.is_zero())
}

/// The same in terms, for the predicate in an operand.
pub(super) fn read_is_on(reader: &mut Reader, operand: usize, index: usize, lanes: usize) -> Value<bool> {
    let predicate = reader.operands[operand];
    let covering = &predicate[index * predicate.len() / lanes..][..(predicate.len() / lanes).max(1)];
    let first = covering[0].bits.bit(0);
    covering.iter().for_each(|bit| reader.meaning.ambiguous_if(bit.poison | bit.bits.bit(0).ne(first)));
    first
}

pub(super) fn from_word(site: &Site) -> Option<Semantics> {
    site.has_form("B:i").filter(|()| is_predicate(site.result) && site.scalar(0) == WORD)?;
    let (lanes, each) = (site.result.lanes(), 16 / site.result.lanes());
    let run = Operation::general(move |cx| {
        let (bits, free) = (cx.scalar(0).to_u64(), cx.scalar(0).free_bits().to_u64());
        for field in (0..lanes).map(|lane| mask(each) << (lane * each)) {
            match bits & field {
                _ if free & field != 0 => cx.push(Lane::any(1)),
                set if set == 0 || set == field => cx.push((set != 0).into()),
                _ => return Err(Stop::undefined("a lane's bits of an MVE predicate differ")),
            }
        }
        Ok(())
    });
    Some(run.read_as(move |reader| {
        let word = reader.thaw(reader.scalar(0));
        for field in (0..lanes).map(|lane| word.field(lane * each, each)) {
            reader.meaning.undefined_if(!reader.scalar(0).poison & !field.is_zero() & !(!&field).is_zero());
            reader.push(field.bit(0));
        }
        Ok(())
    }))
}

pub(super) fn to_word(site: &Site) -> Option<Semantics> {
    site.has_form("i:B").filter(|()| is_predicate(site.ty(0)) && site.result_scalar() == WORD)?;
    let each = 16 / site.ty(0).lanes();
    let run = Operation::pure(move |operands, result| {
        let spread = |test: fn(&Lane) -> bool| {
            let fields = operands[0].iter().rev().map(|lane| if test(lane) { mask(each) } else { 0 });
            Bits::from_u64(32, fields.fold(0, |bits, field| bits << each | field))
        };
        result.push(Lane::masked(&spread(|lane| !lane.is_zero()), spread(|lane| !lane.is_exact())));
    });
    Some(run.read_as(move |reader| {
        let fields = reader.operands[0].iter().map(|lane| lane.bits.resize(each, true));
        let word = fields.reduce(|low, high| low.concat(&high)).unwrap_or(Dynamic::from(Bits::zero(16)));
        reader.push(word.resize(32, false));
        Ok(())
    }))
}
