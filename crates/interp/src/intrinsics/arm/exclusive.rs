//! Exclusive loads and stores. A store fails only if no load has claimed its address, here and then in the asm.

use lanestep_ir::Call;
use lanestep_target::Scalar;

use crate::ops::{Operation, Site};
use crate::{Lane, Limits};

pub(in crate::intrinsics) fn prepare(name: &str, symbol: &str, call: &Call, site: &Site) -> Option<Operation> {
    // A typed pointer gives its element in the symbol, as `.p0i8`.
    let element_bits = || {
        let stated = call.argument_attributes.last()?.ty("elementtype").map(|ty| 8 * site.layout.store_size(ty) as u32);
        stated.or_else(|| symbol.rsplit_once(".p0i")?.1.parse().ok()).filter(|bits| matches!(bits, 8 | 16 | 32))
    };
    let is_words = site.scalars().iter().chain([&site.result_scalar()]).all(|scalar| scalar.bits() == 32);
    match name {
        "clrex" => site.has_form("-:").map(|()| clear()),
        _ if !is_words => None,
        "ldrex" | "ldaex" => site.has_form("i:p").and(element_bits()).map(|bits| load(bits, 1)),
        "strex" | "stlex" => site.has_form("i:ip").and(element_bits()).map(|bits| store(bits, 1)),
        "ldrexd" | "ldaexd" => {
            site.has_form("?:p").filter(|()| site.layout.store_size(site.result) == 8).map(|()| load(32, 2))
        }
        "strexd" | "stlexd" => site.has_form("i:iip").map(|()| store(32, 2)),
        _ => None,
    }
}

fn clear() -> Operation {
    Operation::general(|cx| {
        cx.hidden().claim = None;
        Ok(())
    })
}

fn load(bits: u32, count: u64) -> Operation {
    let size = u64::from(bits / 8);
    Operation::general(move |cx| {
        let place = cx.locate(cx.scalar(0), 0, size * count, size * count)?;
        for index in 0..count {
            let value = cx.read(place.plus(size * index), Scalar::Int(bits), Limits::NONE)?;
            cx.push(if bits == 32 { value } else { Lane::concatenate([&value, &Lane::int(32 - bits, 0)].into_iter()) });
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
