//! Real instructions and operands that are left out, which are refused by name and not as mistakes.

use crate::isa::Condition;

/// Coprocessors and system state, by how their mnemonics start.
const FAMILIES: &str =
    "cx1 cx2 cx3 vcx1 vcx2 vcx3 mcr mrc mrrc cdp ldc stc cps srs rfe dcps bxns blxns vlldm vlstm vscclrm";
/// Each may have a condition.
const MNEMONICS: &str = "svc swi smc hvc hlt eret setend setpan sg tt tta ttt ttat bxj clrm autg pacg bf bfcsel bfl \
    bflx bfx clrbhb dbg dfb hint pssbb sb ssbb tsb swp swpb vjcvt ldrt ldrbt ldrht ldrsbt ldrsht strt strbt strht \
    faddd fadds fsubd fsubs fcmpzd fcmpzs fconstd fconsts fldmdbx fldmiax fstmdbx fstmiax fmdhr fmdlr";
/// By how their names start. The forms that are modelled have been tried before these.
const SYSTEM_REGISTERS: &str = "spsr cpsr sp_ lr_ elr_ ipsr epsr iepsr iapsr eapsr xpsr msp psp primask basepri \
    faultmask control pac_key fpsid fpexc fpinst mvfr fpcxt vpr";

/// What to call a statement that did not decode, if it is real.
pub(super) fn name(stem: &str, is_modelled: bool, operands: &str) -> Option<String> {
    let is_form_of = |name| stem.strip_prefix(name).is_some_and(|it| it.is_empty() || Condition::parse(it).is_some());
    if FAMILIES.split(' ').any(|start| stem.starts_with(start)) || !is_modelled && MNEMONICS.split(' ').any(is_form_of)
    {
        return Some(format!("instruction {stem}"));
    }
    let operands = operands.to_ascii_lowercase();
    let words = Vec::from_iter(operands.split(',').map(str::trim));
    if "mrs msr vmrs vmsr vldr vstr".split(' ').any(is_form_of) {
        let is_system = |word: &&&str| SYSTEM_REGISTERS.split(' ').any(|start| word.starts_with(start));
        return words.iter().find(is_system).map(|register| format!("system register {register}"));
    }
    let is_number = |word: &str| word.strip_prefix('#').is_some_and(|digits| digits.parse::<i64>().is_ok());
    let takes_label = "b bl blx cbz cbnz adr wls wlstp le letp".split(' ').any(is_form_of);
    let rotates =
        "mov mvn add sub rsb adc sbc rsc and orr eor bic cmp cmn tst teq".split(' ').any(|it| stem.starts_with(it));
    match words[..] {
        [.., last] if last.ends_with('^') => Some("the registers of another processor mode (^)".to_owned()),
        [.., last] if takes_label && is_number(last) => Some(format!("{stem} by a number of bytes; use a label")),
        [.., value, rotation] if rotates && is_number(value) && is_number(rotation) => {
            Some("an immediate with its rotation written out".to_owned())
        }
        _ => None,
    }
}
