//! Writes a random instance of every form of every definition, with the few instructions around it that it needs.

use lanestep_bits::Rng;

use super::{Sample, TestCpu, Untried};
use crate::Features;
use crate::catalogue::{Entry, catalogue};
use crate::isa::{Class, Condition, DataType, Inst, Reg, Suffix};
use crate::program::Code;
use crate::syntax::Encoding;
use crate::syntax::form::{Amount, Element, Immediate, Lane, ListForm, RegisterForm};

/// r12 is left to the harness, and r11 to the instructions around a sample.
const CORE_REGISTERS: [u8; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14];
const ATTEMPTS: usize = 60;

/// A sample of each form, at each type, that `cpu` has.
pub fn samples(cpu: &TestCpu, rng: &mut Rng) -> Vec<Result<Sample, Untried>> {
    let features = cpu.assembly("").ok().and_then(|assembly| Features::of(&assembly.target).ok()).unwrap_or_default();
    let thumb = features.has(Features::THUMB);
    let mut samples = Vec::new();
    for entry in &catalogue().entries {
        let is_malformed =
            entry.forms().is_empty() || entry.narrow_forms().is_empty() != entry.def.narrow_forms.is_empty();
        if is_malformed {
            samples.push(Err(Untried { reason: None, name: entry.name() }));
        }
        let forms = entry.forms().iter().chain(entry.narrow_forms().iter().filter(|_| thumb));
        for form in forms.filter(|form| !form.contains(&Element::InThumb(!thumb))) {
            let (reason, before, mut is_available) = (exception(entry, form, cpu), samples.len(), false);
            for types in entry.def.types.split(' ') {
                let suffix = if matches!(types, "-" | "*") { String::new() } else { format!(".{types}") };
                let mut types = types.split('.').map(DataType::parse);
                let ty = types.next().flatten().unwrap_or(DataType::WORD);
                let inst = Inst { ty, from: types.next().flatten().unwrap_or(ty), ..Inst::of(entry.def) };
                if !features.has(entry.needs(&inst, features)) {
                    continue;
                }
                is_available = true;
                let mut attempts = (0..if reason.is_some() { 0 } else { ATTEMPTS }).filter_map(|_| {
                    let writer = Writer { cpu, rng, features, inst, vector_class: None, text: String::new() };
                    writer.sample(entry, &suffix, form).filter(|text| decodes(cpu, text))
                });
                let sample = attempts.next().map(|text| Sample { mnemonic: format!("{}{suffix}", entry.name()), text });
                samples.extend(sample.map(Ok));
            }
            // A definition's check may rule a form out at some types, but not at all of them.
            if is_available && samples.len() == before {
                samples.push(Err(Untried { reason, name: entry.name() }));
            }
        }
    }
    samples
}

fn exception(entry: &Entry, form: &[Element], cpu: &TestCpu) -> Option<&'static str> {
    let has_label = form.contains(&Element::Label);
    Some(match entry.name() {
        "udf" | "bkpt" | "trap" | ".inst" => "it stops the program",
        "mcr" => "it is privileged on these CPUs",
        "mrc" => "the thread pointer is the system's to choose",
        "pac" | "bxaut" => "these CPUs have no pointer authentication",
        "bti" if !cpu.has_mve => "only M-profile has it",
        "ldrexd" | "strexd" if cpu.has_mve => "M-profile lacks it",
        "vorn" if !cpu.has_mve && matches!(form.last(), Some(Element::Immediate(_))) => {
            "llvm-mc lacks this spelling of vorr"
        }
        "vldr" if form.contains(&Element::Literal) => "llvm-mc lacks GNU's constants for it",
        "blx" if has_label => "its label is in the other instruction set",
        name if has_label && name.trim_start_matches('v').starts_with("str") => "it would store into the code",
        _ => return None,
    })
}

fn decodes(cpu: &TestCpu, text: &str) -> bool {
    let code = cpu.assembly(text).ok().and_then(|assembly| Code::new(&assembly).ok());
    code.is_some_and(|code| code.entries.iter().all(Result::is_ok))
}

struct Writer<'a> {
    cpu: &'a TestCpu,
    rng: &'a mut Rng,
    features: Features,
    /// The operands chosen so far.
    inst: Inst,
    vector_class: Option<Class>,
    text: String,
}

impl Writer<'_> {
    fn sample(mut self, entry: &Entry, types: &str, form: &[Element]) -> Option<String> {
        let mut elements = form.iter();
        while let Some(element) = elements.next() {
            match element {
                // LLVM's assembler knows only some of the manual's short spellings, but all of those with no long one.
                Element::Register(form) if form.optional && form.follows.is_some() => {
                    *self.inst.slot(form.slot) = self.inst.d;
                    elements.next();
                }
                _ => self.element(element)?,
            }
        }
        let (name, operands) = (entry.name(), self.text.replace(',', ", "));
        // The architecture leaves ldrd unpredictable when it loads its own index register.
        if name == "ldrd" && self.inst.m != Reg::NONE && [self.inst.d, self.inst.e].contains(&self.inst.m) {
            return None;
        }
        let thumb = self.features.has(Features::THUMB);
        let wants_flags = form.contains(&Element::SetsFlags(true))
            || entry.def.suffix == Suffix::FlagsAndCondition
                && !form.contains(&Element::SetsFlags(false))
                && self.rng.one_in(2);
        // The architecture leaves a conditional instruction on halves unpredictable.
        let has_halves = self.inst.ty.bits == 16 || self.inst.from.bits == 16;
        let s = if wants_flags { "s" } else { "" };
        let pattern: String = (0..self.rng.below(4)).map(|_| *self.rng.pick(&['t', 'e'])).collect();
        let condition = self.condition("");

        let plain = format!("{name}{s}{types} {operands}");
        let core = match entry.def.suffix {
            Suffix::OpensIt => {
                let sides = format!("t{pattern}").into_bytes().into_iter().zip(0..);
                let side = |letter| if letter == b't' { self.inst.test } else { self.inst.test.opposite() };
                sides.fold(format!("it{pattern} {operands}"), |text, (letter, n)| {
                    format!("{text}; mov{} r{n}, #7", side(letter))
                })
            }
            Suffix::OpensVpt => {
                let sides = format!("t{pattern}").into_bytes().into_iter().zip(0..);
                let opener = format!("{name}{pattern}{types} {operands}");
                sides.fold(opener, |text, (letter, n)| format!("{text}; vdup{}.8 q{n}, r{n}", char::from(letter)))
            }
            Suffix::Predicate if name != "vpnot" && self.rng.one_in(2) => format!("vpst; {name}t{types} {operands}"),
            Suffix::Condition | Suffix::FlagsAndCondition
                if name != "adr" && !has_halves && !self.may_leave(&plain) && self.rng.one_in(5) =>
            {
                let opener = if thumb { format!("it {condition}; ") } else { String::new() };
                format!("{opener}{name}{s}{condition}{types} {operands}")
            }
            _ if name == "b" => format!("b{condition} {operands}"),
            _ => plain,
        };
        Some(self.surround(entry, form, &core))
    }

    /// Whether the statements can go anywhere but on to the next.
    fn may_leave(&self, statements: &str) -> bool {
        let code = self.cpu.assembly(&format!("{statements}; 2:")).and_then(|assembly| Code::new(&assembly));
        code.is_ok_and(|code| {
            let mut decoded = code.insts.iter().zip(&code.entries).filter(|(_, entry)| entry.is_ok());
            decoded.any(|(inst, _)| inst.meaning(&code.abi).is_ok_and(|meaning| !meaning.exits.is_empty()))
        })
    }

    /// Gives a label something to name, and hides the addresses of instructions, which differ between emulators.
    fn surround(&self, entry: &Entry, form: &[Element], core: &str) -> String {
        let (Inst { d, n, m, .. }, thumb) = (self.inst, u8::from(self.features.has(Features::THUMB)));
        let skipped = "movw r11, #0x1234";
        let aim = format!("adr {m}, 2f; orr {m}, {m}, #{thumb}");
        let check_link = "adr r11, 5b; sub lr, lr, r11; mov r11, #0";
        let literal = "b 3f; .p2align 3; 2: .quad 0x8091a2b3c4d5e6f7; 3:";
        match entry.name() {
            "le" | "letp" => format!("b 3f; 1: {skipped}; b 4f; 3: {}; 4:", core.replace("2f", "1b")),
            "bl" => format!("{core}; 5: {skipped}; 2: {check_link}"),
            "bx" => format!("{aim}; {core}; {skipped}; 2: mov {m}, #0"),
            "blx" if m == Reg::LR => format!("{aim}; {core}; 5: {skipped}; 2: {check_link}"),
            "blx" => format!("{aim}; {core}; 5: {skipped}; 2: {check_link}; mov {m}, #0"),
            name @ ("tbb" | "tbh") => {
                let entry = if name == "tbb" { ".byte" } else { ".short" };
                let jump = core.replacen(&n.to_string(), "pc", 1);
                format!("and {m}, {m}, #1; {jump}; 5: {entry} (6f-5b)/2, (7f-5b)/2; 6: {skipped}; 7:")
            }
            "adr" => format!("{core}; ldr {d}, [{d}]; {literal}"),
            // Half the time the store has its claim.
            name if name.starts_with("strex") || name.starts_with("stlex") => match (&name[5..], d.number % 4 < 2) {
                (_, false) => core.to_owned(),
                ("d", _) if n.number == 10 => core.to_owned(),
                ("d", _) => format!("ldrexd r10, r11, [{n}]; {core}"),
                (size, _) => format!("ldrex{size} r11, {}; {core}", &core[core.find('[').unwrap_or(0)..]),
            },
            _ if form.contains(&Element::Literal) => format!("{core}; b 3f; .ltorg; 3:"),
            _ if !form.contains(&Element::Label) => core.to_owned(),
            _ if !self.may_leave(core) => format!("{core}; {literal}"),
            _ => format!("{core}; {skipped}; 2:"),
        }
    }

    fn element(&mut self, element: &Element) -> Option<()> {
        let text = match *element {
            Element::Punctuation(mark) => mark.to_string(),
            Element::Word(word) => word.to_owned(),
            Element::Register(form) => self.register(form)?,
            Element::List(form) => self.list(form),
            Element::Immediate(form) => self.immediate(form)?,
            Element::Shift(_, name, Amount::None) => name.to_owned(),
            Element::Shift(_, name, Amount::Immediate(form)) => format!("{name} {}", self.immediate(form)?),
            Element::Shift(_, name, Amount::Register(form)) => format!("{name} {}", self.register(form)?),
            Element::Alignment(bits) => format!(":{}", bits.value(self.inst.ty, 0)),
            Element::Label => "2f".to_owned(),
            Element::Literal => format!("={:#x}", self.rng.next_u64() as u32),
            Element::Condition(allowed) => {
                self.inst.test = self.condition(allowed);
                allowed
                    .split('/')
                    .find(|name| Condition::parse(name) == Some(self.inst.test))
                    .map_or(self.inst.test.to_string(), str::to_owned)
            }
            Element::InThumb(_) | Element::SetsFlags(_) => String::new(),
        };
        self.text += &text;
        Some(())
    }

    fn condition(&mut self, allowed: &str) -> Condition {
        let listed: Vec<_> = allowed.split('/').filter_map(Condition::parse).collect();
        *self.rng.pick(&if listed.is_empty() { Condition::all().collect() } else { listed })
    }

    fn bank_size(&self, class: Class) -> u8 {
        let doubles = if self.features.has(Features::D32) { 32 } else { 16 };
        match class {
            Class::D => doubles,
            Class::Q => doubles / 2,
            _ => 32,
        }
    }

    fn register(&mut self, form: RegisterForm) -> Option<String> {
        let class = form.bank(self.inst.ty, self.vector_class).unwrap_or_else(|| *self.rng.pick(&[Class::D, Class::Q]));
        let mut candidates: Vec<Reg> = match form.class {
            b'K' => vec![Reg::SP],
            _ if self.inst.slot(form.slot).is_present() => vec![*self.inst.slot(form.slot)],
            _ if class == Class::R => CORE_REGISTERS.into_iter().map(Reg::r).chain(Reg::parse("zr")).collect(),
            _ => (0..self.bank_size(class)).map(|number| Reg { class, number }).collect(),
        };
        if let Some((slot, distance)) = form.follows {
            candidates = vec![self.inst.slot(slot).plus(distance)];
            candidates.retain(|next| next.number < self.bank_size(class) && (class != Class::R || next.number != 11));
        }
        // One register cannot be both a pointer and a small offset.
        let base = if self.text.contains('[') { self.inst.n } else { Reg::NONE };
        candidates.retain(|register| form.admits(*register, &self.inst, self.vector_class) && *register != base);
        // An instruction whose destination is also a source must read before it writes.
        let overlaps = candidates.contains(&self.inst.d) && self.rng.one_in(6);
        let register =
            if overlaps { self.inst.d } else { *candidates.get(self.rng.below(candidates.len() as u64) as usize)? };
        *self.inst.slot(form.slot) = register;
        if form.class == b'V' {
            self.vector_class = Some(class);
        }
        let sign = if form.signed && self.rng.one_in(2) { "-" } else { "" };
        Some(format!("{sign}{register}{}", self.lane(form.lane, register)))
    }

    fn lane(&mut self, form: Lane, register: Reg) -> String {
        let range = form.range(self.inst.ty, register);
        match form {
            Lane::None => String::new(),
            Lane::All => "[]".to_owned(),
            _ => format!("[{}]", range.start + self.rng.below((range.end - range.start) as u64) as i64),
        }
    }

    fn list(&mut self, form: ListForm) -> String {
        let names: Vec<String> = match form {
            ListForm::Core { allowed } => {
                let chosen = self.rng.next_u64() as u32 & allowed & !(1 << self.inst.n.number);
                CORE_REGISTERS.into_iter().filter(|n| chosen >> n & 1 == 1).map(|n| Reg::r(n).to_string()).collect()
            }
            ListForm::Run { class, count, stride, lane } => {
                let count = count.unwrap_or_else(|| 1 + self.rng.below(8) as u32);
                let first = self.rng.below(u64::from(self.bank_size(class)) - u64::from((count - 1) * stride)) as u32;
                let lane = self.lane(lane, Reg { class, number: 0 });
                (0..count)
                    .map(|index| format!("{}{lane}", Reg { class, number: (first + index * stride) as u8 }))
                    .collect()
            }
        };
        format!("{{{}}}", names.join(","))
    }

    fn immediate(&mut self, form: Immediate) -> Option<String> {
        let (ty, random) = (self.inst.ty, self.rng.next_u64());
        let byte = random >> 56;
        let value = match form {
            Immediate::Range { low, high, step } => {
                let [low, high] = [low, high].map(|bound| bound.value(ty, self.inst.d.bits()));
                let anywhere = low + self.rng.below(((high - low) / step + 1) as u64) as i64 * step;
                return Some(format!("#{}", self.rng.pick(&[low, high, anywhere, anywhere])));
            }
            Immediate::Encoded(Encoding::FloatZero) => return Some("#0".to_owned()),
            Immediate::Encoded(Encoding::Float) => {
                let magnitude = f64::from(16 + (byte as u32 & 15)) * f64::from(1 << (byte >> 4 & 7)) / 128.0;
                return Some(format!("#{:?}", if byte < 128 { magnitude } else { -magnitude }));
            }
            Immediate::Encoded(Encoding::PowerOfTwo) => 1 << (byte % 4),
            Immediate::Encoded(Encoding::VectorMove) if ty.bits == 64 => (random & 0x0101_0101_0101_0101) * 0xff,
            Immediate::Encoded(Encoding::VectorMove | Encoding::VectorByte | Encoding::VectorInvertedByte) => {
                let place = 8 * self.rng.below(u64::from(ty.bits / 8));
                let ones = if ty.bits == 32 && form == Immediate::Encoded(Encoding::VectorMove) && self.rng.one_in(4) {
                    // No encoding has ones below the top byte.
                    ((1 << place) - 1) * u64::from(place < 24)
                } else {
                    0
                };
                let inverts = form == Immediate::Encoded(Encoding::VectorInvertedByte);
                (byte << place | ones) ^ if inverts { ty.mask() } else { 0 }
            }
            Immediate::Encoded(_) => {
                let rotated = (byte as u32).rotate_right(random as u32 % 32);
                let constant = *self.rng.pick(&[
                    rotated,
                    rotated,
                    byte as u32,
                    byte as u32 * 0x0101_0101,
                    byte as u32 * 0x0100_0100,
                ]);
                // Only what the instruction itself can encode: assemblers differ on when they swap it for its twin.
                Encoding::Modified.accept(constant.into(), DataType::WORD, self.features.has(Features::THUMB))?;
                constant.into()
            }
        };
        Some(format!("#{value:#x}"))
    }
}
