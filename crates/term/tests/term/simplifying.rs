//! A simplified term has the value of the term as it was written.

use lanestep_bits::{Bits, Rng};
use lanestep_term::{Op, Term, Terms, Value, reasoning};

const WIDTHS: [u32; 7] = [1, 3, 8, 16, 32, 64, 130];

fn awkward(rng: &mut Rng, width: u32) -> Bits {
    let [start, end] = [0; 2].map(|_| rng.below(u64::from(width) + 1) as u32);
    match rng.below(6) {
        0 => Bits::from_i64(width, rng.below(4) as i64 - 1),
        1 => Bits::from_u64(width, start.into()),
        2 => Bits::ones(width).shl(start).lshr(end),
        3 => Bits::ones(width).shl(start).lshr(end).not(),
        4 => Bits::from_u64(width, 1).shl(start),
        _ => Bits::from_i64(width, rng.next_u64() as i64),
    }
}

/// Builds each term twice: as written, then simplified.
struct Twins {
    terms: Terms,
    rng: Rng,
    made: Vec<[Term; 2]>,
}

impl Twins {
    fn build(&mut self, op: Op, operands: &[[Term; 2]], width: u32) -> [Term; 2] {
        let side = |side: usize| Vec::from_iter(operands.iter().map(|twins| twins[side]));
        let twins = [self.terms.intern(op.clone(), &side(0), width), self.terms.make(op, &side(1), width)];
        self.made.push(twins);
        twins
    }

    fn random(&mut self, width: u32, depth: u32) -> [Term; 2] {
        let earlier = Vec::from_iter(self.made.iter().copied().filter(|twins| self.terms.width(twins[0]) == width));
        let (signed, other) = (self.rng.one_in(2), *self.rng.pick(&WIDTHS));
        let part = 1 + self.rng.below(width.into()) as u32;
        let (op, widths) = match self.rng.below(if depth == 0 { 3 } else { 16 }) {
            0 if !earlier.is_empty() => return *self.rng.pick(&earlier),
            0 | 1 => (Op::Constant(awkward(&mut self.rng, width)), vec![]),
            2 => (Op::Input(self.rng.below(3)), vec![]),
            3 => (
                self.rng.pick(&[Op::Not, Op::Not, Op::CountOnes, Op::LeadingZeros, Op::ReverseBits]).clone(),
                vec![width],
            ),
            4 => (Op::Select, vec![1, width, width]),
            5 | 6 => (Op::Extract { low: self.rng.below(u64::from(other) + 1) as u32 }, vec![width + other]),
            7 => (Op::SignExtend, vec![part]),
            8 | 9 if part < width => (Op::Concat, vec![part, width - part]),
            10 | 11 if width == 1 => (self.rng.pick(&[Op::Equal, Op::Less { signed }]).clone(), vec![other, other]),
            10 => (self.rng.pick(&[Op::Div { signed }, Op::Rem { signed }]).clone(), vec![width; 2]),
            11 | 12 => (self.rng.pick(&[Op::ShiftLeft, Op::ShiftRight { signed }]).clone(), vec![width; 2]),
            13 => (self.rng.pick(&[Op::Add, Op::Sub, Op::Mul]).clone(), vec![width; 2]),
            _ => (self.rng.pick(&[Op::And, Op::Or, Op::Or, Op::Xor]).clone(), vec![width; 2]),
        };
        let depths = [depth.saturating_sub(1), if self.rng.one_in(2) { 0 } else { depth.saturating_sub(1) }];
        let operands = widths.iter().enumerate().map(|(index, width)| self.random(*width, depths[index % 2]));
        let operands = Vec::from_iter(operands);
        self.build(op, &operands, width)
    }
}

#[test]
fn simplifying_changes_no_value() {
    for seed in 0..6000 {
        let mut twins = Twins { terms: Terms::default(), rng: Rng::new(seed), made: Vec::new() };
        twins.random(WIDTHS[seed as usize % WIDTHS.len()], 5);
        for _ in 0..4 {
            let inputs = [0; 3].map(|_| awkward(&mut twins.rng, 512));
            let values = twins.terms.evaluate(&|input| inputs[input as usize].clone(), &|_, _| 0);
            for [written, simplified] in &twins.made {
                assert_eq!(
                    values.of(*written),
                    values.of(*simplified),
                    "seed {seed}: {:?}",
                    twins.terms.node(*written)
                );
            }
        }
    }
}

/// Random terms seldom share a base, so these are made of few parts.
#[test]
fn moving_offsets_changes_no_value() {
    for seed in 0..1500 {
        let mut twins = Twins { terms: Terms::default(), rng: Rng::new(seed), made: Vec::new() };
        let zeros = twins.build(Op::Constant(Bits::zero(1)), &[], 1);
        let short = twins.build(Op::Input(0), &[], 2);
        let mut parts = vec![twins.build(Op::Concat, &[short, zeros], 3), twins.build(Op::Input(1), &[], 3)];
        for _ in 0..8 {
            let constant = Bits::from_u64(3, twins.rng.below(8));
            let constant = twins.build(Op::Constant(constant), &[], 3);
            let other = if twins.rng.one_in(2) { constant } else { *twins.rng.pick(&parts) };
            let operands = [*twins.rng.pick(&parts), other];
            let op = twins.rng.pick(&[Op::Add, Op::Add, Op::Add, Op::Sub, Op::Mul, Op::And]).clone();
            parts.push(twins.build(op, &operands, 3));
            twins.build(Op::Equal, &operands, 1);
            let extended = operands.map(|operand| twins.build(Op::Concat, &[operand, zeros], 4));
            twins.build(Op::Equal, &extended, 1);
            twins.build(Op::Sub, &extended, 4);
        }
        for inputs in 0..32 {
            let values = twins.terms.evaluate(&|input| Bits::from_u64(3, inputs >> (2 * input)), &|_, _| 0);
            assert!(twins.made.iter().all(|[written, made]| values.of(*written) == values.of(*made)), "seed {seed}");
        }
    }
}

#[test]
fn addresses_from_one_base_differ_by_a_constant() {
    let (made, terms) = reasoning(|| {
        let (base, index) = (Value::<u64>::input(0), Value::<u16>::input(1).cast::<u32>() << 2);
        let at = |offset: u32| base + 8 + (index + offset).cast::<u64>();
        [(at(12) - at(4)).term(), at(4).eq(at(5)).term(), (at(4) + 1).eq(at(5)).term()]
    })
    .unwrap();
    assert_eq!(made.map(|term| terms.as_constant(term).map(Bits::to_u64)), [Some(8), Some(0), Some(1)]);
}

#[test]
fn a_lane_that_is_widened_and_packed_is_the_narrow_sum_again() {
    let ([wide, narrow], _) = reasoning(|| {
        let [a, b] = [0, 1].map(Value::<u32>::input);
        let sum = |lane: u32| a.field(8 * lane, 8).cast::<i128>().sign_extend(8) + b.field(8 * lane, 8).cast::<i128>();
        let packed =
            (0..4).fold(Value::new(0u32), |packed, lane| packed | sum(lane).zero_extend(8).cast::<u32>() << (8 * lane));
        [(packed >> 16).cast::<u8>().term(), ((a >> 16).cast::<u8>() + (b >> 16).cast::<u8>()).term()]
    })
    .unwrap();
    assert_eq!(wide, narrow);
}

#[test]
fn a_long_chain_takes_no_stack() {
    let chain = || (0..200_000).fold(Value::<u64>::input(0), |sum, step| (sum + step) * sum).cast::<u8>().term();
    let (term, terms) = reasoning(chain).unwrap();
    assert_eq!(terms.inputs_of([term]), [0]);
}
