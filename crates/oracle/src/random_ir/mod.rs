//! Seeded random IR functions that are defined for every input.
//!
//! Divisors, shift counts and indices are guarded, and a float's bits are never exposed while it may be a NaN. So
//! two correct implementations give the same bits, except that a NaN result may have any sign and payload.

mod control;
mod operations;
mod types;

use std::fmt::Write;

use fastrand::Rng;
pub use types::{Scalar, Type};

/// What a generated function may contain.
#[derive(Clone)]
pub struct Style {
    /// The element types to draw from. It must hold an integer type other than `i1`.
    pub scalars: Vec<Scalar>,
    /// The vector lengths to draw from; empty for scalar code.
    pub lengths: Vec<u32>,
    /// Roughly how many operations a function has.
    pub operations: usize,
    /// Whether there are branches, switches and loops.
    pub control_flow: bool,
    /// The address space of allocas, or `None` for code that stays in registers.
    pub alloca_space: Option<u32>,
}

impl Default for Style {
    /// The types that every back end handles.
    fn default() -> Self {
        let integers = [8, 16, 32, 32, 64].map(Scalar::Int);
        Self {
            scalars: integers.into_iter().chain([Scalar::Float, Scalar::Double]).collect(),
            lengths: vec![2, 4],
            operations: 12,
            control_flow: true,
            alloca_space: Some(0),
        }
    }
}

/// A generated function. Its text declares no intrinsics, which LLVM 22 and our parser both allow.
pub struct Function {
    pub name: String,
    pub text: String,
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// The lanes of every argument, in order.
pub type Input = Vec<u128>;

impl Function {
    pub fn generate(name: &str, style: &Style, seed: u64) -> Self {
        let mut body = Builder {
            rng: Rng::with_seed(seed),
            style,
            text: String::new(),
            values: Vec::new(),
            names: 0,
            block: "entry".into(),
        };
        let parameters: Vec<Type> = (0..body.rng.usize(2..=4)).map(|_| body.any_type()).collect();
        body.values.extend(parameters.iter().enumerate().map(|(at, &ty)| Value { name: format!("%a{at}"), ty }));
        let header = body.values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
        body.statements(style.operations, 0);
        let result = body.digest(parameters.len());
        let text = format!("define {} @{name}({header}) {{\nentry:\n{}  ret {result}\n}}\n", result.ty, body.text);
        Self { name: name.into(), text, parameters, result: result.ty }
    }

    /// An input as a list of typed constants.
    pub fn literals(&self, mut input: &[u128]) -> String {
        let arguments = self.parameters.iter().map(|ty| {
            let lanes;
            (lanes, input) = input.split_at(ty.lanes());
            format!("{ty} {}", ty.literal(lanes))
        });
        arguments.collect::<Vec<_>>().join(", ")
    }

    /// Arguments that mix edge values with random ones.
    pub fn input(&self, rng: &mut Rng) -> Input {
        let lanes = self.parameters.iter().flat_map(|ty| std::iter::repeat_n(ty.scalar, ty.lanes()));
        lanes.map(|scalar| scalar.sample(rng)).collect()
    }
}

#[derive(Clone)]
struct Value {
    name: String,
    ty: Type,
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

struct Builder<'a> {
    rng: Rng,
    style: &'a Style,
    text: String,
    /// The values that dominate the current point.
    values: Vec<Value>,
    names: usize,
    block: String,
}

impl Builder<'_> {
    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, text: String) {
        writeln!(self.text, "  {text}").expect("writing to a string");
    }

    fn emit(&mut self, ty: Type, operation: String) -> Value {
        let name = self.fresh("%v");
        self.line(format!("{name} = {operation}"));
        Value { name, ty }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn any_type(&mut self) -> Type {
        let style = self.style;
        let vector = !style.lengths.is_empty() && self.rng.bool();
        Type { scalar: self.pick(&style.scalars), length: vector.then(|| self.pick(&style.lengths)) }
    }

    /// An existing value, most often a recent one, so that operations chain.
    fn any_value(&mut self) -> Value {
        let at = self.rng.usize(..self.values.len()).max(self.rng.usize(..self.values.len()));
        self.values[at].clone()
    }

    fn constant(&mut self, ty: Type) -> Value {
        let lanes: Vec<u128> = (0..ty.lanes()).map(|_| ty.scalar.sample(&mut self.rng)).collect();
        Value { name: ty.literal(&lanes), ty }
    }

    fn value_of(&mut self, ty: Type) -> Value {
        if self.rng.u8(..5) == 0 {
            return self.constant(ty);
        }
        let found = (0..4).map(|_| self.any_value()).find(|value| value.ty == ty);
        found.unwrap_or_else(|| {
            let other = self.any_value();
            self.convert(other, ty)
        })
    }

    /// Folds the last few values into one, so that most of the function's work reaches its result.
    fn digest(&mut self, parameters: usize) -> Value {
        let mut made = self.values.split_off(parameters.min(self.values.len() - 1));
        let mut result = made.pop().expect("at least one value was split off");
        if result.ty.scalar.is_float() {
            return result;
        }
        for value in made.into_iter().rev().take(3) {
            let term = self.convert(value, result.ty);
            result = self.binary("xor", &result, &term);
        }
        result
    }
}
