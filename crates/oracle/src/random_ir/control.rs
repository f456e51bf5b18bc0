//! Random control flow: diamonds, switches and loops with a small trip count that depends on the input.

use super::{Builder, Value};

const MAX_NESTING: usize = 2;

impl Builder<'_> {
    pub(super) fn statements(&mut self, count: usize, depth: usize) {
        for _ in 0..count {
            let nests = self.style.control_flow && depth < MAX_NESTING;
            let value = match self.rng.u8(..18) {
                0 if nests => self.diamond(depth),
                1 if nests => self.switch(depth),
                2 if nests => self.counted_loop(depth),
                _ => self.operation(),
            };
            self.values.push(value);
        }
    }

    fn begin(&mut self, label: &str) {
        self.text += &format!("{label}:\n");
        self.block = label.into();
    }

    fn diamond(&mut self, depth: usize) -> Value {
        let test = self.condition(None);
        let arms = [self.fresh("then"), self.fresh("else")];
        self.line(format!("br {test}, label %{}, label %{}", arms[0], arms[1]));
        self.join(&arms, depth)
    }

    fn switch(&mut self, depth: usize) -> Value {
        let selector = self.index(4);
        let arms = [self.fresh("other"), self.fresh("case"), self.fresh("case")];
        let [other, first, second] = &arms;
        self.line(format!("switch {selector}, label %{other} [ i32 0, label %{first} i32 2, label %{second} ]"));
        self.join(&arms, depth)
    }

    /// Fills each arm, and merges one value from each.
    fn join(&mut self, arms: &[String], depth: usize) -> Value {
        let (ty, end, outer) = (self.any_value().ty, self.fresh("join"), self.values.len());
        let mut incoming = Vec::new();
        for arm in arms {
            self.begin(arm);
            self.statements(2, depth + 1);
            let last = self.values[self.values.len() - 1].clone();
            incoming.push(format!("[ {}, %{} ]", self.convert(last, ty).name, self.block));
            self.line(format!("br label %{end}"));
            self.values.truncate(outer);
        }
        self.begin(&end);
        self.emit(ty, format!("phi {ty} {}", incoming.join(", ")))
    }

    fn counted_loop(&mut self, depth: usize) -> Value {
        let (start, trips, before) = (self.any_value(), self.index(8), self.block.clone());
        let [head, latch, exit] = ["loop", "latch", "exit"].map(|prefix| self.fresh(prefix));
        let [left, carried] = ["%left", "%carried"].map(|prefix| self.fresh(prefix));
        self.line(format!("br label %{head}"));
        self.begin(&head);
        let count = self.emit(trips.ty, format!("phi i32 [ {}, %{before} ], [ {left}, %{latch} ]", trips.name));
        let state =
            self.emit(start.ty, format!("phi {} [ {}, %{before} ], [ {carried}, %{latch} ]", start.ty, start.name));
        self.values.extend([count.clone(), state.clone()]);
        self.statements(2, depth + 1);
        let last = self.values[self.values.len() - 1].clone();
        let term = self.convert(last, state.ty);
        self.line(format!("br label %{latch}"));
        self.begin(&latch);
        self.line(format!(
            "{carried} = {} {state}, {}",
            if state.ty.scalar.is_float() { "fadd" } else { "add" },
            term.name
        ));
        self.line(format!("{left} = sub {count}, 1"));
        let again = self.fresh("%again");
        self.line(format!("{again} = icmp ne {count}, 0"));
        self.line(format!("br i1 {again}, label %{head}, label %{exit}"));
        self.begin(&exit);
        Value { name: carried, ty: state.ty }
    }
}
