//! Random straight-line operations, each with the guard that keeps it defined.

use super::{Builder, Scalar, Type, Value};

const BOOL: Scalar = Scalar::Int(1);

fn splat(ty: Type, bits: u128) -> Value {
    Value { name: ty.literal(&vec![bits & ty.scalar.mask(); ty.lanes()]), ty }
}

impl Builder<'_> {
    pub(super) fn operation(&mut self) -> Value {
        let a = self.any_value();
        match self.rng.u8(..12) {
            0 => {
                let (test, b) = (self.condition(a.ty.length), self.value_of(a.ty));
                self.select(&test, &a, &b)
            }
            1 => {
                let ty = self.any_type();
                self.convert(a, ty)
            }
            2 | 3 if a.ty.length.is_some() => self.vector_operation(a),
            4 if self.style.alloca_space.is_some() && a.ty.scalar != BOOL => self.through_memory(a),
            _ if a.ty.scalar.is_float() => self.float_operation(a),
            _ => self.integer_operation(a),
        }
    }

    pub(super) fn binary(&mut self, opcode: &str, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("{opcode} {a}, {}", b.name))
    }

    fn select(&mut self, test: &Value, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("select {test}, {a}, {b}"))
    }

    fn compare(&mut self, predicate: &str, a: &Value, b: &Value) -> Value {
        let opcode = if a.ty.scalar.is_float() { "fcmp" } else { "icmp" };
        self.emit(a.ty.with(BOOL), format!("{opcode} {predicate} {a}, {}", b.name))
    }

    fn cast(&mut self, opcode: &str, a: &Value, ty: Type) -> Value {
        self.emit(ty, format!("{opcode} {a} to {ty}"))
    }

    fn intrinsic(&mut self, name: &str, result: Type, arguments: &[&Value]) -> Value {
        let list = arguments.iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
        self.emit(result, format!("call {result} @llvm.{name}.{}({list})", arguments[0].ty.mangled()))
    }

    pub(super) fn condition(&mut self, length: Option<u32>) -> Value {
        let ty = Type { length, ..self.any_value().ty };
        let (a, b) = (self.value_of(ty), self.value_of(ty));
        let predicate = if ty.scalar.is_float() {
            self.pick(&[
                "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno",
            ])
        } else {
            self.pick(&["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"])
        };
        self.compare(predicate, &a, &b)
    }

    fn integer_operation(&mut self, a: Value) -> Value {
        let (ty, width) = (a.ty, a.ty.scalar.width());
        let b = self.value_of(ty);
        match self.rng.u8(..11) {
            0 | 1 if width > 1 => {
                let limit = splat(ty, (1 << width.ilog2()) - 1);
                let (count, opcode) = (self.binary("and", &b, &limit), self.pick(&["shl", "lshr", "ashr"]));
                self.binary(opcode, &a, &count)
            }
            2 if width > 2 => {
                // Neither 0 nor -1 remains as a divisor.
                let shifted = self.binary("add", &b, &splat(ty, 1));
                let safe = self.compare("ugt", &shifted, &splat(ty, 1));
                let divisor = self.select(&safe, &b, &splat(ty, 3));
                let opcode = self.pick(&["udiv", "sdiv", "urem", "srem"]);
                self.binary(opcode, &a, &divisor)
            }
            3 | 4 => {
                let name = self.pick(&["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"]);
                self.intrinsic(name, ty, &[&a, &b])
            }
            5 => match self.pick(&["ctpop", "bitreverse", "bswap", "ctlz", "cttz", "abs"]) {
                "bswap" if width % 16 != 0 => a,
                name @ ("ctpop" | "bitreverse" | "bswap") => self.intrinsic(name, ty, &[&a]),
                name => self.intrinsic(name, ty, &[&a, &splat(Type::of(BOOL), 0)]),
            },
            6 => {
                let (count, name) = (self.value_of(ty), self.pick(&["fshl", "fshr"]));
                self.intrinsic(name, ty, &[&a, &b, &count])
            }
            7 => {
                let name = self.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]);
                let pair_type = format!("{{ {ty}, {} }}", ty.with(BOOL));
                let pair =
                    self.emit(ty, format!("call {pair_type} @llvm.{name}.with.overflow.{}({a}, {b})", ty.mangled()));
                let value = self.emit(ty, format!("extractvalue {pair_type} {}, 0", pair.name));
                let overflow = self.emit(ty.with(BOOL), format!("extractvalue {pair_type} {}, 1", pair.name));
                self.select(&overflow, &b, &value)
            }
            _ => {
                let opcode = self.pick(&["add", "sub", "mul", "and", "or", "xor"]);
                self.binary(opcode, &a, &b)
            }
        }
    }

    fn float_operation(&mut self, a: Value) -> Value {
        let ty = a.ty;
        match self.rng.u8(..8) {
            0 => self.emit(ty, format!("fneg {a}")),
            1 | 2 => {
                let name = self.pick(&["fabs", "floor", "ceil", "trunc", "rint", "round", "roundeven"]);
                self.intrinsic(name, ty, &[&a])
            }
            3 => {
                let (b, name) = (self.value_of(ty), self.pick(&["minnum", "maxnum", "copysign"]));
                // Neither a NaN's sign nor the choice between two zeros may show.
                let ordinary = self.compare("one", &b, &splat(ty, 0));
                let b = self.select(&ordinary, &b, &splat(ty, 1 << (ty.scalar.width() - 2)));
                self.intrinsic(name, ty, &[&a, &b])
            }
            // Back ends without half arithmetic round a half fma twice.
            4 if ty.scalar != Scalar::Half => {
                let (b, c) = (self.value_of(ty), self.value_of(ty));
                self.intrinsic("fma", ty, &[&a, &b, &c])
            }
            _ => {
                let (b, opcode) = (self.value_of(ty), self.pick(&["fadd", "fadd", "fsub", "fmul", "fmul", "fdiv"]));
                self.binary(opcode, &a, &b)
            }
        }
    }

    fn vector_operation(&mut self, a: Value) -> Value {
        let element = Type::of(a.ty.scalar);
        match self.rng.u8(..4) {
            0 if !a.ty.scalar.is_float() => {
                let name = self.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]);
                self.intrinsic(&format!("vector.reduce.{name}"), element, &[&a])
            }
            1 => {
                let (lane, index) = (self.value_of(element), self.index(a.ty.lanes()));
                self.emit(a.ty, format!("insertelement {a}, {lane}, {index}"))
            }
            2 => self.reshape(a, None),
            _ => {
                let length = self.pick(&self.style.lengths);
                self.reshape(a, Some(length))
            }
        }
    }

    /// An `i32` below `limit`, known only at run time in half of the cases.
    pub(super) fn index(&mut self, limit: usize) -> Value {
        let ty = Type::of(Scalar::Int(32));
        if self.rng.bool() {
            return splat(ty, self.rng.u128(..limit as u128));
        }
        let any = self.value_of(ty);
        self.binary("and", &any, &splat(ty, (1 << limit.ilog2()) - 1))
    }

    /// Fills a small array, overwrites one element and loads one.
    fn through_memory(&mut self, a: Value) -> Value {
        const LENGTH: usize = 4;
        let space = format!("addrspace({})", self.style.alloca_space.unwrap_or(0));
        let array = self.emit(a.ty, format!("alloca [{LENGTH} x {}], {space}", a.ty)).name;
        let element = |this: &mut Self, index: Value| {
            let pointer = this.emit(a.ty, format!("getelementptr {}, ptr {space} {array}, {index}", a.ty));
            format!("ptr {space} {}", pointer.name)
        };
        for at in 0..LENGTH {
            let (value, pointer) = (self.value_of(a.ty), element(self, splat(Type::of(Scalar::Int(32)), at as u128)));
            self.line(format!("store {value}, {pointer}"));
        }
        let [stored, loaded] = [(); 2].map(|()| {
            let index = self.index(LENGTH);
            element(self, index)
        });
        self.line(format!("store {a}, {stored}"));
        self.emit(a.ty, format!("load {}, {loaded}", a.ty))
    }

    fn reshape(&mut self, a: Value, length: Option<u32>) -> Value {
        let ty = Type { length, ..a.ty };
        match (a.ty.length, length) {
            (None, None) => a,
            (Some(_), None) => {
                let index = self.index(a.ty.lanes());
                self.emit(ty, format!("extractelement {a}, {index}"))
            }
            (None, Some(_)) => {
                let (others, lane) = (self.constant(ty), self.rng.usize(..ty.lanes()));
                self.emit(ty, format!("insertelement {others}, {a}, i32 {lane}"))
            }
            (Some(from), Some(to)) => {
                let same_type =
                    self.values.iter().rev().find(|other| other.ty == a.ty && other.name != a.name).cloned();
                let b = same_type.unwrap_or_else(|| self.constant(a.ty));
                let picks: Vec<u128> = (0..to).map(|_| self.rng.u128(..2 * u128::from(from))).collect();
                let mask = ty.with(Scalar::Int(32));
                self.emit(ty, format!("shufflevector {a}, {b}, {mask} {}", mask.literal(&picks)))
            }
        }
    }

    /// Turns any value into one of the given type.
    pub(super) fn convert(&mut self, a: Value, ty: Type) -> Value {
        let size = |ty: Type| ty.lanes() as u32 * ty.scalar.width();
        if a.ty != ty && size(a.ty) == size(ty) && !ty.scalar.is_float() {
            let bits = if a.ty.scalar.is_float() {
                let ordered = self.compare("ord", &a, &a);
                self.select(&ordered, &a, &splat(a.ty, 1))
            } else {
                a
            };
            return self.cast("bitcast", &bits, ty);
        }
        let a = if a.ty.length == ty.length { a } else { self.reshape(a, ty.length) };
        let (from, to) = (a.ty.scalar, ty.scalar);
        let opcode = match (from.is_float(), to.is_float()) {
            _ if from == to => return a,
            (false, false) if from.width() > to.width() => "trunc",
            (false, false) => self.pick(&["zext", "sext"]),
            (false, true) => self.pick(&["uitofp", "sitofp"]),
            (true, true) if from.width() > to.width() => "fptrunc",
            (true, true) => "fpext",
            (true, false) => {
                let name = format!("{}.sat.{}", self.pick(&["fptosi", "fptoui"]), ty.mangled());
                return self.intrinsic(&name, ty, &[&a]);
            }
        };
        self.cast(opcode, &a, ty)
    }
}
