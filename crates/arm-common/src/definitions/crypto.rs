//! The steps of AES, SHA-1 and SHA-256. An AES state is four columns of four bytes, one column after another.

use lanestep_term::{Integer, Value, opaque};

use super::{Definition, lanes};
use crate::lanes::arithmetic::polynomial_product;
use crate::lanes::{Lanes, Slot};
use crate::{Int, Word};

pub const AES_ENCRYPT: Definition = lanes(
    |x| substituted(keyed(x, x.index + 4 * (x.index % 4))),
    "Adds the round key to the state, rotates row n left by n columns, and puts each byte through the S-box.",
);
pub const AES_DECRYPT: Definition = lanes(
    |x| unsubstituted(keyed(x, x.index + 12 * (x.index % 4))),
    "Adds the round key to the state, rotates row n right by n columns, and undoes the S-box on each byte.",
);
pub const AES_MIX: Definition =
    lanes(|x| mixed(x, [2, 3, 1, 1]), "Mixes each column of four bytes, as AES does to encrypt.");
pub const AES_UNMIX: Definition =
    lanes(|x| mixed(x, [14, 11, 13, 9]), "Unmixes each column of four bytes, as AES does to decrypt.");
pub const POLYNOMIAL_OF_DOUBLEWORDS: Definition =
    lanes(half_of_polynomial_product, "Multiplies two doublewords without carries, into 128 bits.");
pub const SHA1_CHOOSE: Definition =
    lanes(|x| sha1(x, choose), "Does four of SHA-1's rounds 0 to 19, which choose between words.");
pub const SHA1_PARITY: Definition =
    lanes(|x| sha1(x, parity), "Does four of SHA-1's rounds 20 to 39 or 60 to 79, which take a parity.");
pub const SHA1_MAJORITY: Definition =
    lanes(|x| sha1(x, majority), "Does four of SHA-1's rounds 40 to 59, which take a majority.");
pub const SHA1_FIFTH_WORD: Definition = lanes(
    |x| if x.index == 0 { x.source().cast::<u32>().rotate_right(2).cast() } else { Int::new(0) },
    "Rotates the lowest word into what SHA-1's fifth word is four rounds later, and clears the rest.",
);
pub const SHA1_START_SCHEDULE: Definition = lanes(
    |x| x.d() ^ x.joined(Slot::D, Slot::N, x.index + 2) ^ x.m(),
    "Starts the next four words of SHA-1's message schedule, from the oldest twelve.",
);
pub const SHA1_FINISH_SCHEDULE: Definition = lanes(
    |x| sha1_scheduled(x, x.index).cast(),
    "Finishes the next four words of SHA-1's message schedule, with the latest four.",
);
pub const SHA256_FIRST_HALF: Definition =
    lanes(|x| sha256(x, false), "Does four rounds of SHA-256, and keeps the first four words of the state.");
pub const SHA256_LAST_HALF: Definition =
    lanes(|x| sha256(x, true), "Does four rounds of SHA-256, and keeps the last four words of the state.");
pub const SHA256_START_SCHEDULE: Definition = lanes(
    |x| {
        x.d() + small_sigma("σ0", x.joined(Slot::D, Slot::Source, x.index + 1).cast::<u32>(), [7, 18, 3]).cast::<i128>()
    },
    "Starts the next four words of SHA-256's message schedule, from the oldest five.",
);
pub const SHA256_FINISH_SCHEDULE: Definition = lanes(
    |x| sha256_scheduled(x, x.index).cast(),
    "Finishes the next four words of SHA-256's message schedule, with the latest eight.",
);

/// The product in AES's field: of polynomials, modulo x^8 + x^4 + x^3 + x + 1.
const fn field_product(a: u8, b: u8) -> u8 {
    if b == 0 {
        return 0;
    }
    let doubled = (a << 1) ^ ((a >> 7) * 0x1b);
    (a * (b & 1)) ^ field_product(doubled, b >> 1)
}

/// The S-box, which is the field's reciprocal and then an affine map, and its inverse.
const S_BOXES: [[u8; 256]; 2] = {
    const CONSTANT: u8 = 0x63;
    // The powers of 3 are all the bytes but 0.
    const RECIPROCAL_OF_3: u8 = 0xf6;
    let mut boxes = [[CONSTANT; 256], [0; 256]];
    let (mut byte, mut r) = (1, 1u8);
    loop {
        let image = r ^ r.rotate_left(1) ^ r.rotate_left(2) ^ r.rotate_left(3) ^ r.rotate_left(4) ^ CONSTANT;
        boxes[0][byte as usize] = image;
        boxes[1][image as usize] = byte;
        (byte, r) = (field_product(byte, 3), field_product(r, RECIPROCAL_OF_3));
        if byte == 1 {
            break boxes;
        }
    }
};

fn keyed(x: &Lanes, place: u32) -> Int {
    x.read(Slot::D, x.out, place % 16) ^ x.source_at(place % 16)
}

fn substituted(byte: Int) -> Int {
    opaque("sbox", (), [byte.cast()], |(), [byte]| S_BOXES[0][byte as usize % 256]).cast()
}

fn unsubstituted(byte: Int) -> Int {
    opaque("inverse_sbox", (), [byte.cast()], |(), [byte]| S_BOXES[1][byte as usize % 256]).cast()
}

/// The bytes of the lane's column, from its own on and round, each times its factor.
fn mixed(x: &Lanes, factors: [u8; 4]) -> Int {
    let term = |step: u32| {
        let (factor, byte) = (factors[step as usize], x.source_at(x.index / 4 * 4 + (x.index + step) % 4));
        if factor == 1 {
            return byte;
        }
        let product = opaque("⊗", factor, [byte.cast()], |factor, [byte]| field_product(byte as u8, factor));
        product.cast::<i128>().named("⊗", [Int::new(factor.into()), byte])
    };
    term(0) ^ term(1) ^ term(2) ^ term(3)
}

fn half_of_polynomial_product(x: &Lanes) -> Int {
    let product = polynomial_product(x);
    if x.index == 0 { product } else { x.high(product) }
}

pub fn choose<T: Integer>([x, y, z]: [Value<T>; 3]) -> Value<T> {
    x & y | !x & z
}

pub fn parity<T: Integer>([x, y, z]: [Value<T>; 3]) -> Value<T> {
    x ^ y ^ z
}

pub fn majority<T: Integer>([x, y, z]: [Value<T>; 3]) -> Value<T> {
    x & y | (x | y) & z
}

/// The four lanes of a register.
pub fn words(x: &Lanes, slot: Slot) -> [Word; 4] {
    [0, 1, 2, 3].map(|index| x.read(slot, x.out, index).cast())
}

/// The message's word for each round that the lane depends on. Each round makes a word that the later ones only move.
fn messages(x: &Lanes) -> Vec<Word> {
    (0..4 - x.index).map(|round| x.m_at(round).cast()).collect()
}

fn sha1(x: &Lanes, combine: fn([Word; 3]) -> Word) -> Int {
    let ([a, b, c, d], messages) = (words(x, Slot::D), messages(x));
    let state = [a, b, c, d, x.n_at(0).cast()];
    let round = |[a, b, c, d, e]: [Word; 5], &message: &Word| {
        [a.rotate_right(27) + combine([b, c, d]) + e + message, a, b.rotate_right(2), c, d]
    };
    let newest = messages.iter().fold(state, round)[0];
    let moved = if x.index < 2 { newest } else { newest.rotate_right(2) };
    moved.named_for_all("sha1", &[&state[..], &messages].concat()).cast()
}

fn sha1_scheduled(x: &Lanes, index: u32) -> Word {
    let three_back = if index < 3 { x.source_at(index + 1).cast() } else { sha1_scheduled(x, 0) };
    (x.read(Slot::D, x.out, index).cast::<u32>() ^ three_back).rotate_right(31)
}

/// The destination has the half of the state that is kept, and the first source the other.
fn sha256(x: &Lanes, keeps_last: bool) -> Int {
    let (first, last) = if keeps_last { (Slot::N, Slot::D) } else { (Slot::D, Slot::N) };
    let (state, messages) = ([words(x, first), words(x, last)], messages(x));
    let round = |[[a, b, c, d], [e, f, g, h]]: [[Word; 4]; 2], &message: &Word| {
        let sum = h + big_sigma(e, [6, 11, 25]) + choose([e, f, g]) + message;
        [[sum + big_sigma(a, [2, 13, 22]) + majority([a, b, c]), a, b, c], [sum + d, e, f, g]]
    };
    let newest = messages.iter().fold(state, round)[usize::from(keeps_last)][0];
    newest.named_for_all("sha256", &[state.as_flattened(), &messages].concat()).cast()
}

pub fn big_sigma<T: Integer>(word: Value<T>, [p, q, r]: [u32; 3]) -> Value<T> {
    word.rotate_right(p) ^ word.rotate_right(q) ^ word.rotate_right(r)
}

pub fn small_sigma<T: Integer>(name: &'static str, word: Value<T>, [p, q, shift]: [u32; 3]) -> Value<T> {
    (word.rotate_right(p) ^ word.rotate_right(q) ^ (word >> shift)).named(name, [word])
}

fn sha256_scheduled(x: &Lanes, index: u32) -> Word {
    let two_back = if index < 2 { x.m_at(index + 2).cast() } else { sha256_scheduled(x, index - 2) };
    let sum = x.read(Slot::D, x.out, index) + x.joined(Slot::N, Slot::M, index + 1);
    sum.cast::<u32>() + small_sigma("σ1", two_back, [17, 19, 10])
}
