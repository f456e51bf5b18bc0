//! The rounds of SM4, and of its key schedule.

use lanestep_arm_common::Int;
use lanestep_arm_common::definitions::crypto::words;
use lanestep_arm_common::lanes::{Lanes, Slot};
use lanestep_term::opaque;

use super::rotate_left;
use crate::isa::Word;

/// The S-box is an affine map, the reciprocal modulo x^8 + x^7 + x^6 + x^5 + x^4 + x^2 + 1, and the same map again.
const S_BOX: [u8; 256] = {
    const MODULUS: u16 = 0x1f5;
    // The powers of x are all the bytes but 0.
    let mut reciprocals = [0; 256];
    let (mut power, mut reciprocal) = (1u16, 1u16);
    while reciprocals[power as usize] == 0 {
        reciprocals[power as usize] = reciprocal as u8;
        power = (power << 1) ^ ((power >> 7) * MODULUS);
        reciprocal = (reciprocal ^ ((reciprocal & 1) * MODULUS)) >> 1;
    }
    let (mut images, mut byte) = ([0; 256], 0);
    while byte < 256 {
        images[byte] = affine(reciprocals[affine(byte as u8) as usize]);
        byte += 1;
    }
    images
};

const fn affine(x: u8) -> u8 {
    x ^ x.rotate_left(1) ^ x.rotate_left(3) ^ x.rotate_left(6) ^ x.rotate_left(7) ^ 0xd3
}

fn substituted(word: Word) -> Word {
    let each_byte =
        |(), [word]: [u64; 1]| u32::from_le_bytes((word as u32).to_le_bytes().map(|byte| S_BOX[byte as usize]));
    opaque("sbox", (), [word.cast()], each_byte)
}

/// Each round makes the next lane from the four words before it. `rotations` are those of the linear step.
pub(super) fn rounds(x: &Lanes, state: Slot, keys: Slot, rotations: &[u32]) -> Int {
    let state = words(x, state);
    let keys: Vec<Word> = (0..=x.index).map(|round| x.read(keys, x.out, round).cast()).collect();
    let round = |[a, b, c, d]: [Word; 4], &key: &Word| {
        let image = substituted(b ^ c ^ d ^ key);
        [b, c, d, rotations.iter().fold(a ^ image, |word, &amount| word ^ rotate_left(image, amount))]
    };
    keys.iter().fold(state, round)[3].named_for_all("sm4", &[&state[..], &keys].concat()).cast()
}
