//! Real instructions and operands that are left out, which are refused by name and not as mistakes.

use lanestep_machine::Diagnostic;

use crate::catalogue::catalogue;

/// Each extension, with those of its mnemonics that name none of its registers. A `*` stands for any ending.
const EXTENSIONS: [(&str, &str); 11] = [
    (
        "SVE",
        "addvl addpl rdvl cntb cnth cntw cntd incb inch incw incd decb dech decw decd sqinc* uqinc* sqdec* uqdec* \
         setffr ctermeq ctermne",
    ),
    ("SME", "smstart smstop rdsvl addsvl addspl"),
    ("memory tagging", "irg gmi addg subg subp subps cmpp ldg ldgm stg stzg st2g stz2g stgp stgm stzgm setg*"),
    ("memory copy and set", "cpyf* cpyp* cpym* cpye* setp* setm* sete*"),
    (
        "pointer authentication",
        "pacga pacm pacnbi* pacia* pacib* autia* autib* retaa* retab* addpt subpt maddpt msubpt",
    ),
    ("compare and branch", "cbb* cbh* cbeq cbne cbg* cbl*"),
    ("float atomic", "ldfadd* ldfm* ldbf* stfadd* stfm* stbf*"),
    ("ordered access", "ldap ldap1 ldapp ldiapp stl1 stlp stilp ldlar* stllr*"),
    (
        "8-bit float or lookup",
        "f1cvt* f2cvt* bf1cvt* bf2cvt* fdot fmlalb fmlalt fmlall* fmmla fscale famax famin luti*",
    ),
    (
        "unprivileged access",
        "cast casat caslt casalt caspt caspat casplt caspalt swpt* ldtadd* ldtclr* ldtset* sttadd* sttclr* sttset* ldtp \
         ldtnp sttp sttnp ldtxr ldatxr sttxr stltxr",
    ),
    (
        "system",
        "svc hvc smc eret* drps dcps* sys sysl sysp at dc ic tlbi* cfp dvp cpp cosp brb gcs* ld64b st64b* wfet wfit \
         rcw* mrrs msrr trcit apas chkfeat clrbhb dfb psb tsb rprfm shuh stcph stshh tchange* tenter texit tstart \
         tcommit tcancel ttest",
    ),
];

/// What to say of a statement that did not decode, if it is real.
pub(super) fn refusal(name: &str, operands: &str) -> Option<Diagnostic> {
    let operands = operands.to_ascii_lowercase();
    let is_spelled = |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start));
    let by_name = EXTENSIONS.iter().find(|(_, names)| names.split(' ').any(is_spelled)).map(|row| row.0);
    let by_name = by_name.filter(|_| catalogue().named(name).next().is_none());
    let reason = match by_name.or_else(|| scalable_registers(&operands)) {
        Some(extension) => format!("{extension} instruction {name}"),
        None => format!("system register {}", system_register(name, &operands)?),
    };
    Some(Diagnostic::unsupported(0, reason))
}

fn scalable_registers(operands: &str) -> Option<&'static str> {
    let words = || operands.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let is_numbered = |word: &str, bank: &str| word.strip_prefix(bank).is_some_and(|rest| rest.parse::<u8>().is_ok());
    let is_tile = |word: &str| {
        word == "za" || ["za", "zt"].iter().any(|bank| is_numbered(word.trim_end_matches(['h', 'v']), bank))
    };
    if words().any(is_tile) {
        return Some("SME");
    }
    words().any(|word| ["z", "p", "pn"].iter().any(|bank| is_numbered(word, bank))).then_some("SVE")
}

/// The one that `mrs` or `msr` names, unless it is modelled, and the mistake is elsewhere.
fn system_register<'a>(name: &str, operands: &'a str) -> Option<&'a str> {
    let position = ["msr", "mrs"].iter().position(|known| *known == name)?;
    let register = operands.split(',').nth(position)?.trim();
    let is_modelled = ["nzcv", "fpcr", "fpsr"].contains(&register);
    (!is_modelled && !register.is_empty() && crate::isa::Reg::parse(register).is_none()).then_some(register)
}
