//! Which file of registers holds an operand, and how the text spells it.

use lanestep_target::Scalar;
use lanestep_target::intrinsic::{Operand, Place, Selected};

/// Whether an operand is in a V register, and not in a general one. `None` for a type that fits neither.
pub fn is_in_vector(operand: &Operand) -> Option<bool> {
    let shape = operand.shape;
    let is_vector = shape.lanes.is_some() || shape.is_float() || operand.place == Place::Vector;
    let fits = match (is_vector, operand.place) {
        (true, Place::Usual | Place::Vector | Place::Listed) => {
            size_letter(shape.element.bits()).is_some() && (shape.leaves() == 1 || matches!(shape.bits(), 64 | 128))
        }
        (false, Place::Usual | Place::Scalar) => matches!(shape.bits(), 32 | 64),
        _ => false,
    };
    fits.then_some(is_vector)
}

pub(super) fn size_letter(bits: u32) -> Option<char> {
    [(8, 'b'), (16, 'h'), (32, 's'), (64, 'd')].into_iter().find(|it| it.0 == bits).map(|it| it.1)
}

/// The vector unit works on its own registers, even where the IR has a scalar integer.
pub(super) fn keep_integers_in_vectors(selected: &mut Selected) {
    for operand in &mut selected.operands {
        if operand.place == Place::Usual && matches!(operand.shape.element, Scalar::Int(_)) {
            operand.place = Place::Vector;
        }
    }
}

/// Writes each register's letter and arrangement around its mention, as its type suggests, unless the row gives them.
pub(super) fn spell(selected: &mut Selected) -> Option<()> {
    for (at, mention) in selected.mentions.iter().enumerate() {
        let operand = &selected.operands[mention.operand];
        let (shape, is_vector) = (operand.shape, is_in_vector(operand)?);
        if selected.texts[at].ends_with(char::is_alphabetic) {
            continue;
        }
        let size = size_letter(shape.element.bits())?;
        let letter = match is_vector {
            true if shape.leaves() > 1 || operand.place == Place::Listed => 'v',
            true => size,
            false if shape.bits() == 64 => 'x',
            false => 'w',
        };
        selected.texts[at].push(letter);
        if letter == 'v' {
            selected.texts[at + 1].insert_str(0, &format!(".{}{size}", shape.leaves()));
        }
    }
    Some(())
}
