//! Traps, assumptions, and the lifetimes of allocas.

use lanestep_bits::Bits;
use lanestep_ir::{Call, Operand};
use lanestep_target::Scalar;

use super::any_value;
use super::vector::Constants;
use crate::ops::{Operation, Semantics, Site};
use crate::run::Context;
use crate::{Ending, Flow, Lane, Limits, Stop, StopKind};

pub(super) fn prepare(name: &str, call: &Call, site: &Site) -> Option<Semantics> {
    // Each of these makes bytes undefined, and the terms let them keep their values.
    let effect = |act: fn(&mut Context, usize)| {
        let last = site.operands.len().saturating_sub(1);
        Operation::general(move |cx| {
            act(cx, last);
            Ok(())
        })
        .read_as(|_| Ok(()))
    };
    let takes_pointer = || site.has_form("-:p").or(site.has_form("-:ip"));
    match name {
        "lifetime.start" => takes_pointer().map(|()| effect(|cx, last| cx.set_lifetime(cx.scalar(last), true))),
        "lifetime.end" => takes_pointer().map(|()| effect(|cx, last| cx.set_lifetime(cx.scalar(last), false))),
        "stackrestore" => site.has_form("-:p").map(|()| effect(|cx, _| cx.restore_stack())),
        "stacksave" => {
            let width = site.has_form("p:").map(|()| site.result_scalar().bits())?;
            let save = Operation::general(move |cx| {
                cx.save_stack();
                cx.push(Lane::any(width));
                Ok(())
            });
            Some(any_value(save, width))
        }
        "thread.pointer" if !site.target.platform().has_waves => {
            let address = site.target.platform().thread_pointer;
            let pointer = site.has_form("p:").map(|()| Bits::from_u64(site.result_scalar().bits(), address))?;
            Some(Semantics::whole(Constants(vec![pointer])))
        }
        "assume" => assume(call, site),
        // These become calls of a function that the IR does not name.
        "trap" | "debugtrap" | "ubsantrap"
            if call.attributes.has("trap-func-name") || site.target.option("trap-func").is_some() =>
        {
            None
        }
        "trap" | "ubsantrap" => Some(trap()),
        "debugtrap" => {
            Some(Operation::general(|_| Err(Stop::ambiguous("a debugger may take over here"))).read_as(|reader| {
                reader.meaning.ambiguous_if(true.into());
                Ok(())
            }))
        }
        _ => None,
    }
}

/// What an operand bundle assumes about the pointer at `operand`.
#[derive(Clone)]
struct Assumed {
    operand: usize,
    scalar: Scalar,
    limits: Limits,
}

fn assume(call: &Call, site: &Site) -> Option<Semantics> {
    (site.ty(0).scalar_bits() == Some(1) && !site.ty(0).is_vector()).then_some(())?;
    let (mut assumed, mut operand) = (Vec::new(), 1);
    for (tag, operands) in &call.bundles {
        let number = |at: usize| operands.get(at).and_then(Operand::as_u64);
        let limits = match tag.as_str() {
            "align" if operands.len() == 2 || number(2) == Some(0) => Limits { align: number(1), ..Limits::default() },
            "nonnull" => Limits { nonnull: true, ..Limits::default() },
            "dereferenceable" => Limits { nonnull: true, dereferenceable: number(1).unwrap_or(0), ..Limits::default() },
            _ => Limits::default(),
        };
        if operands.first().is_some_and(|first| matches!(first.ty, lanestep_ir::Type::Ptr(_))) {
            assumed.push(Assumed { operand, scalar: site.scalar(operand), limits });
        }
        operand += operands.len();
    }
    let promises = assumed.clone();
    let run = Operation::general(move |cx| {
        let broken = || Stop::new(StopKind::Assumption, "llvm.assume does not hold");
        cx.scalar(0).exact().filter(|holds| !holds.is_zero()).ok_or_else(broken)?;
        for Assumed { operand, scalar, limits } in &assumed {
            let pointer = cx.scalar(*operand);
            if pointer.exact().is_some_and(|bits| !limits.admit(*scalar, bits)) {
                return Err(broken());
            }
            cx.note_dereferenceable(pointer, *scalar, limits, 0);
        }
        Ok(())
    });
    Some(run.read_as(move |reader| {
        let condition = reader.scalar(0);
        reader.meaning.undefined_if(condition.poison | condition.bits.is_zero());
        for Assumed { operand, scalar, limits } in &promises {
            let pointer = reader.scalar(*operand);
            reader.meaning.undefined_if(!pointer.poison & !limits.are_kept_by(*scalar, &pointer.bits));
        }
        Ok(())
    }))
}

pub(super) fn trap() -> Semantics {
    Operation::general(|cx| Err(cx.end_run(Ending::Trap))).read_as(|reader| {
        reader.meaning.flow = Flow::Trap;
        Ok(())
    })
}
