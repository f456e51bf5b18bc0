//! `llvm.amdgcn.exp` and its compressed and row forms.

use lanestep_target::Scalar;
use lanestep_target::graphics::Export;

use crate::Lane;
use crate::ops::{Operation, Site};

/// The target and the mask come before the values.
const FIRST_VALUE: usize = 2;

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    let (is_compressed, has_row) = (name == "exp.compr", name == "exp.row");
    site.has_form(match (is_compressed, has_row) {
        (true, _) => "-:ii??bb",
        (_, true) => "-:ii????bi",
        _ => "-:ii????bb",
    })?;
    let (done, value_type) = (site.operands.len() - 2, site.ty(FIRST_VALUE));
    let (scalar, lanes) = (site.scalar(FIRST_VALUE), value_type.lanes());
    let are_alike = (FIRST_VALUE..done).all(|at| site.ty(at) == value_type);
    if !are_alike || value_type.member(0).is_some() != value_type.is_vector() || scalar.bits() * lanes != 32 {
        return None;
    }
    let export = Export {
        target: site.literal(0).filter(|target| *target < 64)? as u8,
        mask: site.literal(1)? as u8 & 15,
        is_compressed,
        is_done: site.literal(done)? != 0,
        is_valid_mask: !has_row && site.literal(done + 1)? != 0,
        has_row,
    };
    (!is_compressed || lanes == 2).then_some(Operation::general(move |cx| {
        let value = |channel: usize| match (is_compressed, lanes) {
            (true, _) => (cx.operand(FIRST_VALUE + channel / 2)[channel % 2].clone(), scalar),
            (_, 1) => (cx.scalar(FIRST_VALUE + channel).clone(), scalar),
            _ => (Lane::concatenate(cx.operand(FIRST_VALUE + channel).iter()), Scalar::Int(32)),
        };
        let mut values: Vec<_> = export.channels().map(value).collect();
        if has_row {
            values.push((cx.uniform(done + 1)?.clone(), Scalar::Int(32)));
        }
        // From gfx11 on the mask is always valid.
        let is_valid_mask = export.is_valid_mask && cx.buffers()?.generation() < 11;
        let output = Export { is_valid_mask, ..export }.output(cx.item(), values);
        cx.send(output)
    }))
}
