//! Exclusive loads and stores. A store fails only if no load has claimed its address, here and then in the asm.

use lanestep_ir::Call;
use lanestep_target::Scalar;

use crate::ops::{Operation, Site};
use crate::{Lane, Limits};

/// A load or store of one element or, in a `pair`, of two that each fill a register of `word` bits.
pub(super) fn access(loads: bool, pair: bool, word: u32, symbol: &str, call: &Call, site: &Site) -> Option<Operation> {
    // A typed pointer gives its element in the symbol, as `.p0i8`.
    let stated = || Some(8 * site.layout.store_size(call.argument_attributes.last()?.ty("elementtype")?) as u32);
    let element = stated().or_else(|| symbol.rsplit_once(".p0i")?.1.parse().ok());
    let bits = if pair { word } else { element.filter(|bits| matches!(bits, 8 | 16 | 32 | 64) && *bits <= word)? };
    let count = 1 + usize::from(pair);
    if loads {
        let gives_words = site.result_scalar() == Scalar::Int(word)
            && site.layout.store_size(site.result) == u64::from(word / 8) * count as u64;
        site.has_form(if pair { "?:p" } else { "i:p" })
            .filter(|()| gives_words)
            .map(|()| load(bits, word, count as u64))
    } else {
        let takes_words = site.result_scalar().bits() == 32 && (0..count).all(|at| site.scalar(at).bits() == word);
        site.has_form(if pair { "i:iip" } else { "i:ip" }).filter(|()| takes_words).map(|()| store(bits, count))
    }
}

pub(super) fn clear() -> Operation {
    Operation::general(|cx| {
        cx.hidden().claim = None;
        Ok(())
    })
}

fn load(bits: u32, word: u32, count: u64) -> Operation {
    let size = u64::from(bits / 8);
    Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(0), 0, size * count, size * count)?;
        for index in 0..count {
            let value = cx.read(place.plus(size * index), Scalar::Int(bits), Limits::NONE)?;
            cx.push(if bits == word {
                value
            } else {
                Lane::concatenate([&value, &Lane::int(word - bits, 0)].into_iter())
            });
        }
        cx.hidden().claim = Some(cx.scalar(0).clone());
        Ok(())
    })
}

fn store(bits: u32, count: usize) -> Operation {
    let size = u64::from(bits / 8);
    Operation::general(move |cx| {
        let pointer = cx.scalar(count);
        let place = cx.locate(pointer, 0, size * count as u64, size * count as u64)?;
        let claim = cx.hidden().claim.take();
        let is_claimed =
            claim.is_some_and(|claim| (claim.bits(), claim.alloca()) == (pointer.bits(), pointer.alloca()));
        for index in (0..count).filter(|_| is_claimed) {
            cx.write(place.plus(size * index as u64), &cx.scalar(index).field(0, bits))?;
        }
        cx.push(Lane::int(32, (!is_claimed).into()));
        Ok(())
    })
}
