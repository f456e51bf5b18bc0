//! GCC and GNU objdump leave out the second register of a pair, as in `strd r2, [r0]`.

use lanestep_machine::asm::{Statement, split_operands};

use crate::isa::Reg;

/// Each instruction, and which of its operands starts the pair.
const PAIRED: [(&str, usize); 6] =
    [("ldrd", 0), ("strd", 0), ("ldrexd", 0), ("ldaexd", 0), ("strexd", 1), ("stlexd", 1)];

/// The statement with the register that it leaves out, if it does.
pub(super) fn completed(statement: &Statement) -> Option<Statement> {
    let &(_, first) = PAIRED.iter().find(|(name, _)| statement.mnemonic.starts_with(name))?;
    let mut operands = split_operands(&statement.operands);
    let register = Reg::parse(operands.get(first)?).filter(|register| register.is_core() && register.number < 15)?;
    let second = Reg::parse(operands.get(first + 1)?).is_none().then(|| register.plus(1).to_string())?;
    operands.insert(first + 1, &second);
    Some(Statement { operands: operands.join(", "), ..statement.clone() })
}
