//! Random questions of the kind that a prover asks: two ways to compute one thing, now and then with a rare slip.

use lanestep_bits::{Bits, Rng};
use lanestep_term::{Dynamic, Op, Term, Terms, Value, opaque_dynamic, reasoning};

pub const INPUTS: u64 = 3;

pub struct Questions {
    pub terms: Terms,
    pub given: Vec<Term>,
    /// Each says that a pair of twins differs.
    pub faults: Vec<Term>,
}

impl Questions {
    /// Inputs have `input_width` bits, and operations up to `widest`.
    pub fn new(seed: u64, input_width: u32, widest: u32) -> Self {
        let ((given, pairs), mut terms) = reasoning(|| {
            let inputs = Vec::from_iter((0..INPUTS).map(|number| Dynamic::input(number, input_width)));
            let made = inputs.iter().map(|input| [input.clone(), input.clone()]).collect();
            let mut maker = Maker { rng: Rng::new(seed), inputs, made };
            let usual = 2 + maker.rng.below(u64::from(widest) - 1) as u32;
            for _ in 0..6 {
                let width = if maker.rng.one_in(3) { 2 + maker.rng.below(u64::from(widest) - 1) as u32 } else { usual };
                let twins = maker.twins(width);
                maker.made.push(twins);
            }
            let [[a, _], [b, _]] = [0; 2].map(|_| maker.operand(input_width));
            let given = Vec::from_iter(maker.rng.one_in(3).then(|| (!a.lt(&b, false)).term()));
            (
                given,
                Vec::from_iter(maker.made[INPUTS as usize..].iter().map(|twins| twins.each_ref().map(Dynamic::term))),
            )
        })
        .expect("nothing looks at an unknown");
        let mut differ = |pair: &[Term; 2]| {
            let same = terms.intern(Op::Equal, pair, 1);
            terms.intern(Op::Not, &[same], 1)
        };
        Self { faults: pairs.iter().map(&mut differ).collect(), terms, given }
    }
}

struct Maker {
    rng: Rng,
    inputs: Vec<Dynamic>,
    made: Vec<[Dynamic; 2]>,
}

impl Maker {
    fn constant(&mut self, width: u32) -> Dynamic {
        Bits::from_u64(width, self.rng.next_u64() >> self.rng.below(64)).into()
    }

    fn operand(&mut self, width: u32) -> [Dynamic; 2] {
        let (twins, signed) = (self.rng.pick(&self.made).clone(), self.rng.one_in(2));
        let (other, constant) = (self.rng.pick(&self.inputs).clone(), self.constant(width));
        match self.rng.below(8) {
            0 => [constant.clone(), constant],
            1 => twins.map(|value| value.shr(&value.like(1), signed).resize(width, signed)),
            2 => twins.map(|value| other.concat(&value).resize(width, signed)),
            _ => twins.map(|value| value.resize(width, signed)),
        }
    }

    fn twins(&mut self, width: u32) -> [Dynamic; 2] {
        let [[a, x], [b, y], [c, z]] = [0; 3].map(|_| self.operand(width));
        let signed = self.rng.one_in(2);
        let least = |a: &Dynamic, b: &Dynamic| Dynamic::select(a.lt(b, signed), a, b);
        let [first, second] = match self.rng.below(17) {
            0 => [a + b + c, x + (z + y)],
            1 => [a + b, sum_of_halves(&x, &y)],
            2 => [a - b, (&x ^ &y) - (!&x & &y).shl(&x.like(1))],
            3 | 4 => [a * b + c, sum_of_halves(&product_of_halves(&x, &y), &z)],
            5 => [(a + b) * c, &x * &z + &y * &z],
            6 => [a * b * c, x * (y * z)],
            7 => [least(&least(&a, &b), &c), least(&y, &least(&z, &x))],
            8 => [Dynamic::select(c.bit(0), &(&a + b), &a), x + (y & z.resize(1, false).resize(width, true))],
            9 => [a.rem(&b, signed), &x - x.div(&y, signed) * &y],
            10 | 11 => self.quotients(&a, &x, signed),
            12 => [a.shl(&b).shr(&c, signed), (&x * x.like(1).shl(&y)).shr(&z, signed)],
            13 => {
                [a.count_ones() + b.leading_zeros(), (&x & &z).count_ones() + y.leading_zeros() + (x & !z).count_ones()]
            }
            14 => [[&a, &b], [&x, &y]].map(|operands| opaque_dynamic("f", (), operands, |(), [a, b]| a.mul(a).xor(b))),
            15 => [high_half(&a, &b, true), high_half(&x, &y, false) - (sign_mask(&x) & &y) - (sign_mask(&y) & &x)],
            _ => [a.lt(&b, signed), less_by_halves(&x, &y, signed)].map(|is_less| Dynamic::of(is_less, width)),
        };
        [first, if self.rng.one_in(6) { self.with_a_slip(&second) } else { second }]
    }

    /// By a constant, against a reciprocal that may be too short.
    fn quotients(&mut self, a: &Dynamic, x: &Dynamic, signed: bool) -> [Dynamic; 2] {
        let (width, divisor) = (a.width(), 1 + self.rng.below(1 << (a.width() - 1).min(6)));
        let shift = width + divisor.ilog2() + self.rng.below(2) as u32;
        let wide = x.resize(2 * width + 4, signed);
        let product = &wide * Dynamic::from(Bits::from_u128(wide.width(), (1 << shift) / u128::from(divisor) + 1));
        let quotient = product.shr(&wide.like(shift.into()), true).resize(width, false)
            + Dynamic::of(product.is_negative(), width);
        match signed && self.rng.one_in(2) {
            true => [a.div(&a.like(-(divisor as i64)), true), -quotient],
            false => [a.div(&a.like(divisor as i64), signed), quotient],
        }
    }

    /// One bit is wrong on at most one input.
    fn with_a_slip(&mut self, value: &Dynamic) -> Dynamic {
        let all = self.inputs[0].concat(&self.inputs[1]).concat(&self.inputs[2]);
        let is_rare = all.eq(&Bits::from_u64(all.width(), self.rng.next_u64()).into());
        value ^ Dynamic::of(is_rare, value.width()).shl(&value.like(self.rng.below(value.width().into()) as i64))
    }
}

fn halves(value: &Dynamic) -> [Dynamic; 2] {
    let low = value.width().div_ceil(2);
    [value.field(0, low), value.field(low, value.width() - low)]
}

fn sum_of_halves(a: &Dynamic, b: &Dynamic) -> Dynamic {
    let ([a, b], [c, d]) = (halves(a), halves(b));
    let low = &a + c;
    low.concat(&(Dynamic::of(low.lt(&a, false), b.width()) + b + d))
}

fn less_by_halves(a: &Dynamic, b: &Dynamic, signed: bool) -> Value<bool> {
    let ([a, b], [c, d]) = (halves(a), halves(b));
    b.eq(&d).select(a.lt(&c, false), b.lt(&d, signed))
}

fn high_half(a: &Dynamic, b: &Dynamic, signed: bool) -> Dynamic {
    (a.resize(2 * a.width(), signed) * b.resize(2 * a.width(), signed)).field(a.width(), a.width())
}

fn product_of_halves(a: &Dynamic, b: &Dynamic) -> Dynamic {
    let ([a, b], [c, d]) = (halves(a), halves(b));
    let short = |value: &Dynamic| value.resize(b.width(), false);
    (&a * &c).concat(&(short(&high_half(&a, &c, false)) + short(&a) * d + &b * short(&c)))
}

fn sign_mask(value: &Dynamic) -> Dynamic {
    Dynamic::select(value.is_negative(), &value.like(-1), &value.like(0))
}
