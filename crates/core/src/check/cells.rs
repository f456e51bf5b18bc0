//! An input seen as a list of numbers, so that it can be changed one number at a time.

use lanestep_bits::Bits;
use lanestep_interp::encode;
use lanestep_target::{Address, Scalar};
use rustc_hash::FxHashMap;

use crate::case::Runnable;
use crate::start::input::Input;

/// A number in an input. Pointers are not numbers.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub scalar: Scalar,
    home: Home,
}

#[derive(Clone, Copy)]
enum Home {
    Argument { parameter: usize, item: usize, leaf: usize },
    Memory { chunk: usize, big_endian: bool },
}

/// The numbers of an input, given what the IR read when it ran on it.
pub(crate) fn cells(runnable: &Runnable, input: &Input, reads: &[(Address, Scalar)]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (parameter, (items, declared)) in input.arguments.iter().zip(runnable.parameters()).enumerate() {
        for (leaf, scalar) in declared.ty.leaves().into_iter().enumerate() {
            cells.extend((0..items.len()).map(|item| Cell { scalar, home: Home::Argument { parameter, item, leaf } }));
        }
    }
    let types: FxHashMap<Address, Scalar> = reads.iter().copied().collect();
    for (chunk, (address, bytes)) in input.memory.iter().enumerate() {
        let scalar = types.get(address).filter(|scalar| scalar.bits().div_ceil(8) as usize == bytes.len());
        let home = Home::Memory { chunk, big_endian: runnable.target.is_big_endian() };
        cells.extend(scalar.map(|&scalar| Cell { scalar, home }));
    }
    cells.retain(|cell| !matches!(cell.scalar, Scalar::Pointer { .. }));
    cells
}

impl Cell {
    pub fn get(self, input: &Input) -> Bits {
        match self.home {
            Home::Argument { parameter, item, leaf } => input.arguments[parameter][item][leaf].clone(),
            Home::Memory { chunk, big_endian } => {
                let bytes = &input.memory[chunk].1;
                let bits = Bits::from_le_bytes(8 * bytes.len() as u32, bytes);
                if big_endian { bits.swap_bytes() } else { bits }.trunc(self.scalar.bits())
            }
        }
    }

    pub fn set(self, input: &mut Input, value: Bits) {
        match self.home {
            Home::Argument { parameter, item, leaf } => input.arguments[parameter][item][leaf] = value,
            Home::Memory { chunk, big_endian } => input.memory[chunk].1 = encode(&value, big_endian),
        }
    }
}
