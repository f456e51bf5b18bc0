//! Makes a random instance of every form of every definition, with the few instructions around it that it needs.

use lanestep_bits::Rng;

use super::writer::Writer;
use super::{Sample, TEST_TRIPLES, Untried, decoded};
use crate::Features;
use crate::catalogue::{Entry, catalogue};
use crate::isa::{Indexing, Inst};
use crate::syntax::form::Element;
use crate::syntax::names::spellings;

const ATTEMPTS: usize = 200;

/// Every mnemonic that the tables have, in no order.
pub fn mnemonics() -> impl Iterator<Item = &'static str> {
    catalogue().names()
}

/// A sample of each form, at each type, under each name.
pub fn samples(rng: &mut Rng) -> Vec<Result<Sample, Untried>> {
    let mut samples = Vec::new();
    for entry in &catalogue().entries {
        if entry.forms().is_empty() {
            samples.push(Err(Untried { reason: None, name: entry.name() }));
        }
        for (name, variant) in entry.def.names.split(' ').flat_map(spellings) {
            for form in entry.forms() {
                let (reason, before) = (exception(entry, form), samples.len());
                for inst in entry.instances(variant).filter(|_| reason.is_none()) {
                    let mut attempts = (0..ATTEMPTS).filter_map(|_| instance(&name, form, inst, rng));
                    let mnemonic = format!("{name}.{}", inst.shape);
                    samples.extend(attempts.next().map(|text| Ok(Sample { mnemonic, text })));
                }
                // A definition's check may rule a form out at some types, but not at all of them.
                if samples.len() == before {
                    samples.push(Err(Untried { reason, name: entry.name() }));
                }
            }
        }
    }
    samples
}

fn exception(entry: &Entry, form: &[Element]) -> Option<&'static str> {
    let needs = entry.def.needs;
    let names_thread = form.iter().any(|element| matches!(element, Element::Words(words) if words.contains("tpidr")));
    Some(match entry.name() {
        "brk" => "it stops the program",
        _ if names_thread => "the thread pointer is the system's to choose",
        _ if needs.has(Features::PAUTH) => "with pointer authentication off, QEMU lacks it",
        _ if needs.has(Features::CSSC) || needs.has(Features::LSE128) => "QEMU 10.0 lacks it",
        _ => return None,
    })
}

fn instance(name: &str, form: &[Element], inst: Inst, rng: &mut Rng) -> Option<String> {
    let mut writer = Writer { rng, inst };
    let statement = format!("{name} {}", writer.operands(form)?).trim_end().to_owned();
    let (inst, rng) = (writer.inst, writer.rng);
    let Inst { d, n, .. } = inst;
    // No base could be aimed at the scratch memory if it were its own index too.
    (!(statement.contains(", [") && inst.indexing == Indexing::Offset && n.overlaps(inst.m))).then_some(())?;
    // An address of code differs between the two sides, so only its distance from a label is kept.
    let from_label = |register| format!("adr x27, 1b; sub {register}, {register}, x27; mov x27, #0");
    let text = match name {
        "adr" => format!("{statement}; nop; 1: {}", from_label(d.to_string())),
        "adrp" => format!("{statement}; 1: adr x27, 1b; and x27, x27, #~0xfff; sub {d}, {d}, x27; mov x27, #0"),
        "bl" => format!("{statement}; mov x26, #1; 1: {}", from_label("x30".to_owned())),
        "br" | "blr" | "ret" => {
            let target = if n.is_present() { n.to_string() } else { "x30".to_owned() };
            let keeps_link = if name == "blr" && target != "x30" { from_label("x30".to_owned()) } else { "nop".into() };
            (!n.is_zero())
                .then(|| format!("adr {target}, 1f; {statement}; mov x26, #1; 1: {keeps_link}; mov {target}, #0"))?
        }
        _ if form.contains(&Element::Literal) => format!("{statement}; b 1f; .ltorg; 1: nop"),
        _ if form.contains(&Element::Label) && name.starts_with("ld") => {
            format!("{statement}; b 2f; 1: .quad {:#x}, {:#x}; 2: nop", rng.next_u64(), rng.next_u64())
        }
        _ if form.contains(&Element::Label) => format!("{statement}; mov x26, #1; 1: nop"),
        _ if inst.s.is_present() && name.contains('x') && name.starts_with("st") && !name.contains("max") => {
            format!("{}; {statement}", claim(name, &inst, rng))
        }
        _ => statement,
    };
    decoded(TEST_TRIPLES[0], &text).is_ok().then_some(text)
}

/// What comes before an exclusive store: mostly a load of its size, which claims the address.
fn claim(store: &str, inst: &Inst, rng: &mut Rng) -> String {
    let (suffix, width) = (store.split_once('x').unwrap_or_default().1, inst.shape);
    let second = if inst.e.is_present() { format!("{width}26, ") } else { String::new() };
    format!("ldx{suffix} {width}27, {second}[{}]{}", inst.n, if rng.one_in(4) { "; clrex" } else { "" })
}
