//! Short and old spellings that GNU as takes, each turned into the one that the tables have.
//!
//! They are tried only for a statement that cannot be read as it stands.

use lanestep_machine::asm::{Statement, constant, split_operands};

use super::mnemonic::Mnemonic;
use crate::isa::{Class, Condition, DataType, Reg};

/// VFP's names from before the unified syntax, which end in `s` or `d` for the size that `?` stands for.
const SIZED_VFP: [(&str, &str); 25] = [
    ("fadd", "vadd.f?"),
    ("fsub", "vsub.f?"),
    ("fmul", "vmul.f?"),
    ("fdiv", "vdiv.f?"),
    ("fabs", "vabs.f?"),
    ("fneg", "vneg.f?"),
    ("fsqrt", "vsqrt.f?"),
    ("fcpy", "vmov.f?"),
    ("fmac", "vmla.f?"),
    ("fnmac", "vmls.f?"),
    ("fmsc", "vnmls.f?"),
    ("fnmsc", "vnmla.f?"),
    ("fnmul", "vnmul.f?"),
    ("fcmp", "vcmp.f?"),
    ("fcmpe", "vcmpe.f?"),
    ("fsito", "vcvt.f?.s32"),
    ("fuito", "vcvt.f?.u32"),
    ("ftosi", "vcvtr.s32.f?"),
    ("ftoui", "vcvtr.u32.f?"),
    ("ftosiz", "vcvt.s32.f?"),
    ("ftouiz", "vcvt.u32.f?"),
    ("fld", "vldr.?"),
    ("fst", "vstr.?"),
    ("fcmpz", "vcmp.f?"),
    ("fcmpez", "vcmpe.f?"),
];

const OTHER_VFP: [(&str, &str); 9] = [
    ("fmrs fmsr fmdrr fmrrd fmsrr fmrrs", "vmov"),
    ("fmrx", "vmrs"),
    ("fmxr", "vmsr"),
    ("fcvtds", "vcvt.f64.f32"),
    ("fcvtsd", "vcvt.f32.f64"),
    ("fldmias fldmiad fldmfds fldmfdd", "vldmia"),
    ("fldmdbs fldmdbd fldmeas fldmead", "vldmdb"),
    ("fstmias fstmiad fstmeas fstmead", "vstmia"),
    ("fstmdbs fstmdbd fstmfds fstmfdd", "vstmdb"),
];

/// What a shift by zero comes to.
const UNSHIFTED: [(&str, &str); 6] = [
    ("vshr vrshr", "vmov"),
    ("vshrn vrshrn", "vmovn"),
    ("vqshrn vqrshrn", "vqmovn"),
    ("vqshrun vqrshrun", "vqmovun"),
    ("lsr asr ror", "mov"),
    ("lsrs asrs rors", "movs"),
];

/// Whether a word in lower case names an instruction, in any spelling.
pub(super) fn is_mnemonic(word: &str) -> bool {
    let is_known = |word: &str| Mnemonic::parse(word, 0).is_ok_and(|mnemonic| mnemonic.is_real());
    let stem = word.split('.').next().unwrap_or_default();
    is_known(stem) || condition_last(stem).or_else(|| unified_vfp(stem)).is_some_and(|new| is_known(&new))
}

/// What a statement may be short for, likeliest first.
pub(crate) fn respellings(statement: &Statement) -> Vec<Statement> {
    let mut found = vec![Spelling::of(statement)];
    let rules = [Spelling::renamed, Spelling::typed_by_operands, Spelling::with_usual_operands];
    for rule in rules {
        let more: Vec<_> = found.iter().flat_map(rule).collect();
        found.extend(more);
    }
    let statement = |Spelling { stem, types, operands }: Spelling| Statement {
        mnemonic: format!("{stem}{types}"),
        operands: operands.join(", "),
        ..statement.clone()
    };
    found.into_iter().skip(1).map(statement).collect()
}

#[derive(Clone)]
struct Spelling {
    stem: String,
    /// With their dots.
    types: String,
    operands: Vec<String>,
}

impl Spelling {
    fn of(Statement { mnemonic, operands, .. }: &Statement) -> Self {
        Self::named(mnemonic, split_operands(operands).into_iter().map(str::to_owned).collect())
    }

    fn named(mnemonic: &str, operands: Vec<String>) -> Self {
        let (stem, types) = mnemonic.split_at(mnemonic.find('.').unwrap_or(mnemonic.len()));
        Self { stem: stem.to_owned(), types: types.to_owned(), operands }
    }

    fn renamed(&self) -> Vec<Self> {
        let Self { stem, types, operands } = self;
        let mut operands = operands.clone();
        operands.extend((stem.starts_with("fcmpz") || stem.starts_with("fcmpez")).then(|| "#0".to_owned()));
        let is_quad = stem.starts_with('v') && operands.first().is_some_and(|first| first.starts_with(['q', 'Q']));
        let names = [
            condition_last(stem).map(|stem| stem + types),
            unified_vfp(stem).filter(|_| types.is_empty()),
            stem.strip_suffix('q').filter(|_| is_quad).map(|stem| format!("{stem}{types}")),
            stem.strip_suffix('s').filter(|test| matches!(*test, "cmp" | "cmn" | "tst" | "teq")).map(str::to_owned),
            (types == ".f").then(|| format!("{stem}.f32")),
            (types == ".d").then(|| format!("{stem}.f64")),
        ];
        names.into_iter().flatten().map(|name| Self::named(&name, operands.clone())).collect()
    }

    /// `vadd d0.i16, d1.i16, d2.i16`, as the names that `.dn` and `.qn` give come to. The sources choose the type.
    fn typed_by_operands(&self) -> Vec<Self> {
        let mut typed = Vec::new();
        let operands: Vec<_> = self.operands.iter().map(|operand| without_types(operand, &mut typed)).collect();
        let (Some(&(_, first)), Some(&(_, last))) = (typed.first(), typed.last()) else { return Vec::new() };
        // The amount of a shift by a register has a type of its own.
        let is_shift = ["vshl", "vqshl", "vrshl", "vqrshl"].contains(&self.stem.as_str()) && typed.len() == 3;
        let (class, key) = typed[if is_shift { 1 } else { typed.len() - 1 }];
        let sources = &typed[1..typed.len() - usize::from(is_shift)];
        if !self.types.is_empty() || sources.iter().any(|&(other, ty)| other == class && ty != key) {
            return Vec::new();
        }
        let mut types = vec![format!(".{first}.{last}")];
        if typed[0].0 != class || first.bits == key.bits || self.stem.starts_with("vpad") {
            types.push(format!(".{key}"));
        }
        // Without a type, a lane would be one of 32 bits.
        types.extend(operands.iter().all(|it| it.starts_with('[') || !it.contains('[')).then(String::new));
        types.into_iter().map(|types| Self { types, operands: operands.clone(), ..self.clone() }).collect()
    }

    fn with_usual_operands(&self) -> Vec<Self> {
        let (mut usual, mut found) = (self.clone(), Vec::new());
        for operand in &mut usual.operands {
            *operand = without_percent_signs(operand).replace("=#", "=");
        }
        let is_structure = ["vld", "vst"].iter().any(|start| {
            self.stem.strip_prefix(start).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        });
        if let Some(list) = usual.operands.first_mut().filter(|list| is_structure && list.starts_with(['d', 'D'])) {
            *list = format!("{{{list}}}");
        }
        let is_no_shift = |last: &mut String| {
            let (name, amount) = last.split_at_checked(3).unwrap_or_default();
            ["lsr", "asr", "ror"].iter().any(|shift| shift.eq_ignore_ascii_case(name)) && immediate(amount) == Some(0)
        };
        usual.operands.pop_if(is_no_shift);
        match (self.stem.as_str(), &self.operands[..]) {
            ("vorr" | "vbic" | "vand" | "vorn", [to, from, value]) if to == from && value.starts_with('#') => {
                usual.operands.remove(0);
            }
            ("vmla" | "vmls", [to, _]) if !to.starts_with(['s', 'S']) && self.types != ".f64" => {
                usual.operands.insert(0, to.clone())
            }
            _ => {}
        }
        if usual.operands != self.operands {
            found.push(usual.clone());
        }
        found.extend(
            usual
                .unshifted()
                .into_iter()
                .chain(usual.rotated())
                .chain(usual.float_literal())
                .chain(usual.other_constants()),
        );
        found
    }

    fn unshifted(&self) -> Option<Self> {
        let (_, stem) = UNSHIFTED.iter().find(|(names, _)| names.split(' ').any(|name| name == self.stem))?;
        let (amount, registers) = self.operands.split_last()?;
        let operands = vec![registers.first()?.clone(), registers.last()?.clone()];
        let types = if *stem == "vmov" { String::new() } else { self.types.clone() };
        (immediate(amount)? == 0 && registers.len() <= 2).then(|| Self { stem: (*stem).to_owned(), types, operands })
    }

    /// `#byte, rotation`, unless the rotation would set the carry flag.
    fn rotated(&self) -> Option<Self> {
        let [registers @ .., byte, rotation] = &self.operands[..] else { return None };
        let (byte, rotation) = (u8::try_from(immediate(byte)?).ok()?, immediate(rotation)?);
        let leaves_carry = ["mov", "mvn", "add", "sub", "rsb", "and", "orr", "eor", "bic", "cmp", "cmn"];
        let value = format!("#{:#x}", u32::from(byte).rotate_right(rotation as u32));
        (leaves_carry.contains(&self.stem.as_str()) && (0..32).contains(&rotation) && rotation % 2 == 0)
            .then(|| Self { operands: [registers, &[value]].concat(), ..self.clone() })
    }

    /// armasm's `vldr.f32 s0, =1.5`.
    fn float_literal(&self) -> Option<Self> {
        let ([register, value], "vldr") = (&self.operands[..], self.stem.as_str()) else { return None };
        let value = value.strip_prefix('=')?.trim();
        let bits = match Reg::parse(register)?.class {
            _ if value.starts_with("0x") || !self.types.starts_with(".f") && !value.contains('.') => {
                constant(value)? as u64
            }
            Class::S => value.parse::<f32>().ok()?.to_bits().into(),
            _ => value.parse::<f64>().ok()?.to_bits(),
        };
        Some(Self::named("vldr", vec![register.clone(), format!("={bits:#x}")]))
    }

    /// The same bits at another type: a float as an integer or the reverse, or a narrower lane that repeats.
    fn other_constants(&self) -> Vec<Self> {
        let ([register, text], "vmov" | "vmvn" | "vorr" | "vbic" | "vand" | "vorn") =
            (&self.operands[..], self.stem.as_str())
        else {
            return Vec::new();
        };
        let Some((ty, register)) = self.types.get(1..).and_then(DataType::parse).zip(Reg::parse(register)) else {
            return Vec::new();
        };
        let with = |types: String, value: String| Self {
            types,
            operands: vec![register.to_string(), format!("#{value}")],
            ..self.clone()
        };
        let text = text.trim_start_matches('#').trim();
        let bits = match (ty.is_float(), ty.bits) {
            (false, _) => constant(text).filter(|value| ty.bits == 64 || matches!(value >> ty.bits, 0 | -1)),
            (true, 32) if text.starts_with("0x") => {
                let value = constant(text).and_then(|bits| u32::try_from(bits).ok()).map(f32::from_bits);
                return Vec::from_iter(value.map(|value| with(self.types.clone(), format!("{value:?}"))));
            }
            (true, 32) if register.class != Class::S => text.parse::<f32>().ok().map(|value| value.to_bits().into()),
            (true, _) => None,
        };
        let Some(bits) = bits.map(|bits| bits as u64 & ty.mask()) else { return Vec::new() };
        let lanes =
            [32, 16, 8].into_iter().filter(|&size| size <= ty.bits).map(|size| (size, bits & ty.sized(size).mask()));
        let repeats = |&(size, lane): &(u32, u64)| (0..ty.bits / size).fold(0, |all, _| all << size | lane) == bits;
        lanes.filter(repeats).map(|(size, lane)| with(format!(".i{size}"), format!("{lane:#x}"))).collect()
    }
}

fn immediate(text: &str) -> Option<i64> {
    constant(text.trim().trim_start_matches('#'))
}

/// `ldreqb` and `stmnefd` have their condition before their size or their order.
fn condition_last(stem: &str) -> Option<String> {
    let (name, condition, rest) = (stem.get(..3)?, stem.get(3..5)?, stem.get(5..)?);
    let is_old = matches!(name, "ldr" | "str" | "ldm" | "stm" | "swp") && Condition::parse(condition).is_some();
    (is_old && !rest.is_empty()).then(|| format!("{name}{rest}{condition}"))
}

fn unified_vfp(stem: &str) -> Option<String> {
    let unconditional = |stem: &str| {
        let sized = [('s', "32"), ('d', "64")].into_iter().find_map(|(letter, bits)| {
            let name = stem.strip_suffix(letter)?;
            Some(SIZED_VFP.iter().find(|(old, _)| *old == name)?.1.replace('?', bits))
        });
        sized.or_else(|| Some(OTHER_VFP.iter().find(|(old, _)| old.split(' ').any(|old| old == stem))?.1.to_owned()))
    };
    unconditional(stem).or_else(|| {
        let (name, condition) = stem.split_at_checked(stem.len().checked_sub(2)?)?;
        let mut unified = Condition::parse(condition).and_then(|_| unconditional(name))?;
        unified.insert_str(unified.find('.').unwrap_or(unified.len()), condition);
        Some(unified)
    })
}

/// An operand without the types on its registers, which go to `typed`.
fn without_types(operand: &str, typed: &mut Vec<(Class, DataType)>) -> String {
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && c != '.';
    let mut plain = String::new();
    for piece in operand.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        let (name, ty) = word.split_once('.').unwrap_or_default();
        match Reg::parse(name).zip(DataType::parse(&ty.to_ascii_lowercase())) {
            Some((register, ty)) => {
                typed.push((register.class, ty));
                plain.extend([name, &piece[word.len()..]]);
            }
            None => plain += piece,
        }
    }
    plain
}

/// `%r0` is `r0`.
fn without_percent_signs(operand: &str) -> String {
    let mut pieces = operand.split('%');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let name = piece.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        format!("{text}{}{piece}", if Reg::parse(name).is_some() { "" } else { "%" })
    })
}
