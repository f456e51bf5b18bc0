//! Checks an allocation without trusting liveness.
//!
//! Run the code forwards on names. Writing a unit's name to its location *destroys* every other name that was there,
//! and reading a destroyed name is an error. Where paths meet, a name is destroyed if it is on any of them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Code, Instruction, Reg, Role};

#[derive(Clone, Default)]
struct State {
    /// The names that each location holds on some path.
    held: FxHashMap<Reg, Vec<Reg>>,
    destroyed: FxHashSet<Reg>,
}

fn units(reg: Reg) -> impl Iterator<Item = Reg> {
    (0..reg.width).map(move |index| reg.unit(index))
}

pub(super) fn check(code: &Code, locate: &dyn Fn(Reg) -> Reg) -> Result<(), String> {
    let crossing = crossing_names(code);
    let mut entries: Vec<Option<State>> = vec![None; code.blocks.len()];
    let mut stale = vec![false; code.blocks.len()];
    let physical = crossing.iter().filter(|name| name.number.is_none());
    entries[0] = Some(State { held: physical.map(|&name| (name, vec![name])).collect(), ..State::default() });
    stale[0] = true;
    while let Some(index) = stale.iter().position(|&stale| stale) {
        stale[index] = false;
        let mut state = entries[index].clone().unwrap_or_default();
        for instruction in &code.blocks[index].instructions {
            if !state.run(instruction, locate) {
                return Err(format!(
                    "a compiler fault (a live register is overwritten before line {})",
                    instruction.origin.line
                ));
            }
        }
        for &next in &code.blocks[index].successors {
            stale[next] |= entries[next].is_none();
            stale[next] |= entries[next].get_or_insert_default().absorb(&state, &crossing);
        }
    }
    Ok(())
}

/// The names that some block reads without having written them. No other is worth carrying between blocks.
fn crossing_names(code: &Code) -> FxHashSet<Reg> {
    let mut crossing = FxHashSet::default();
    for block in &code.blocks {
        let mut written = FxHashSet::default();
        for instruction in &block.instructions {
            let named = |wanted: fn(Role) -> bool| {
                instruction.operands.iter().filter(move |(_, role)| wanted(*role)).flat_map(|&(reg, _)| units(reg))
            };
            crossing.extend(named(Role::reads).filter(|name| !written.contains(name)));
            written.extend(named(Role::writes));
        }
    }
    crossing
}

impl State {
    /// False if the instruction reads a destroyed name.
    fn run(&mut self, instruction: &Instruction, locate: &dyn Fn(Reg) -> Reg) -> bool {
        let named = |wanted: fn(Role) -> bool| {
            instruction.operands.iter().filter(move |(_, role)| wanted(*role)).flat_map(|&(reg, _)| units(reg))
        };
        named(|role| role == Role::EarlyWrite).for_each(|name| self.write(name, locate(name)));
        let intact = named(Role::reads).all(|name| !self.destroyed.contains(&name));
        named(Role::writes).for_each(|name| self.write(name, locate(name)));
        intact
    }

    fn write(&mut self, name: Reg, location: Reg) {
        self.destroyed.extend(self.held.insert(location, vec![name]).unwrap_or_default());
        self.destroyed.remove(&name);
    }

    /// Adds another path's facts, and says whether any was new.
    fn absorb(&mut self, other: &State, crossing: &FxHashSet<Reg>) -> bool {
        let mut changed = false;
        for &name in other.destroyed.iter().filter(|name| crossing.contains(name)) {
            changed |= self.destroyed.insert(name);
        }
        for (&location, names) in &other.held {
            for name in names.iter().filter(|name| crossing.contains(name)) {
                let held = self.held.entry(location).or_default();
                if !held.contains(name) {
                    held.push(*name);
                    changed = true;
                }
            }
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::{Bank, Block};
    use crate::graph::Origin;

    /// `a` is defined before a loop and read in it; `b` is written later in the loop.
    fn check_loop(b_at: u32) -> Result<(), String> {
        let mut code = Code::default();
        let (a, b) = (code.new_register(Bank::General, 2), code.new_register(Bank::General, 1));
        let block = |texts: &[String]| Block {
            instructions: texts.iter().map(|text| Instruction::new(text, Origin::default())).collect(),
            successors: vec![1],
            lane_successors: Vec::new(),
        };
        code.blocks = vec![block(&[format!("def ={a}")]), block(&[format!("op ={b}, {a}")])];
        check(&code, &|reg| {
            Reg::physical(reg.bank, reg.first + if reg.number == b.number { b_at } else { 0 }, reg.width)
        })
    }

    #[test]
    fn sees_half_a_pair_destroyed_around_a_loop() {
        assert!(check_loop(1).is_err());
        assert!(check_loop(2).is_ok());
    }
}
