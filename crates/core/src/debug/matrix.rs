//! Turns the matrices of a trace into their picture.

use lanestep_data::build;
use lanestep_machine::{Matrices, Matrix, Place};

use super::registers::LastStep;
use crate::convert::lane_format;
use crate::view::{MatrixElement, MatrixPicture, MatrixView};

pub(super) fn draw(step: &LastStep, matrices: &Matrices) -> MatrixPicture {
    let Matrices { blocks, copies, a, inner, b, c, d, notes } = matrices;
    // Each copy has a lane for each row.
    let factor_period = if *copies > 1 { a.rows } else { u32::MAX };
    let was_junk = |unit, thread: u8| step.before.is_junk(step.wave, unit, thread.into());
    build!(MatrixPicture {
        blocks: *blocks,
        copies: *copies,
        a: view('A', a, factor_period, &was_junk),
        inner: inner.clone(),
        b: view('B', b, factor_period, &was_junk),
        c: view('C', c, u32::MAX, &was_junk),
        d: view('D', d, u32::MAX, &|_, _| false),
        notes: notes.clone(),
    })
}

fn view(name: char, matrix: &Matrix, lane_period: u32, is_junk: &dyn Fn(u16, u8) -> bool) -> MatrixView {
    let part = |element: &lanestep_machine::MatrixElement| match element.place {
        Place::Register { unit, bit, .. } => Some((unit, bit)),
        _ => None,
    };
    let mut parts: Vec<_> = matrix.elements.iter().filter_map(|it| Some((part(it)?, &it.register))).collect();
    parts.sort_unstable();
    parts.dedup();
    let element = |element: &lanestep_machine::MatrixElement| {
        let (lane, junk) = match element.place {
            Place::Register { unit, thread, .. } => (thread.into(), is_junk(unit, thread)),
            _ => (0, false),
        };
        let register = parts.partition_point(|(earlier, _)| Some(*earlier) < part(element)) as u32;
        build!(MatrixElement { value: element.value, lane, register, junk })
    };
    build!(MatrixView {
        name,
        operand: matrix.operand.clone(),
        element_type: matrix.element_type.to_owned(),
        format: lane_format(matrix.format),
        rows: matrix.rows,
        columns: matrix.columns,
        registers: parts.iter().map(|(_, name)| (*name).clone()).collect(),
        lane_period,
        elements: matrix.elements.iter().map(element).collect(),
    })
}
