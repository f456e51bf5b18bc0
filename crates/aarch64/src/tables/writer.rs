//! Writes random operands in a form.

use lanestep_bits::Rng;
use lanestep_bits::lane::mask;

use crate::isa::{Bank, Inst, Reg, Shape, Shift};
use crate::syntax::encoding::Encoding;
use crate::syntax::form::{Element, Immediate, Lane, RegisterForm};
use crate::syntax::names::conditions;

/// x26 and x27 are left to the instructions around a sample, and x28 to the harness.
const RESERVED: std::ops::RangeInclusive<u8> = 26..=28;

pub(super) struct Writer<'a> {
    pub rng: &'a mut Rng,
    /// The operands chosen so far.
    pub inst: Inst,
}

impl Writer<'_> {
    /// `None` if the choices so far leave no way to go on. A label is `1f`.
    pub fn operands(&mut self, form: &[Element]) -> Option<String> {
        let pieces: Option<Vec<String>> = form.iter().map(|element| self.element(*element)).collect();
        Some(pieces?.concat().replace(" ,", ",").replace(" ]", "]").trim_end().to_owned())
    }

    fn element(&mut self, element: Element) -> Option<String> {
        Some(match element {
            Element::Punctuation(',') => ", ".to_owned(),
            Element::Punctuation(mark) => mark.to_string(),
            Element::Words(words) => self.one_of(words).to_owned(),
            Element::Shifts(names) => {
                let name = self.one_of(names);
                self.inst.shift = Shift::parse(name)?;
                format!("{name} ")
            }
            Element::Register(form) => self.register(form)?,
            Element::Immediate(form) => format!("#{}", self.immediate(form)),
            Element::Label => "1f".to_owned(),
            Element::Literal => format!("={:#x}", self.rng.next_u64() & mask(self.inst.shape.bits)),
            Element::Condition { .. } => self.rng.pick(&Vec::from_iter(conditions())).0.to_owned(),
        })
    }

    fn one_of(&mut self, words: &'static str) -> &'static str {
        self.rng.pick::<&str>(&Vec::from_iter(words.split('/')))
    }

    fn register(&mut self, form: RegisterForm) -> Option<String> {
        let (ty, lanes) = (self.inst.shape, form.lanes(self.inst.shape));
        let lane = (form.lane != Lane::None).then(|| (lanes.start + self.rng.below(lanes.len() as u64) as u32) as u8);
        let last = if form.shape(ty).bank == Bank::General { Reg::ZERO } else { 31 };
        let allowed = (0..=last).map(|number| form.operand(ty, number, lane)).filter(|register| {
            form.admits(*register, &self.inst) && !(register.is_general() && RESERVED.contains(&register.number))
        });
        let allowed = Vec::from_iter(allowed);
        // Operands that share a register are an edge, and so are sp and the zero register.
        let is_edge = |register: &&Reg| register.number > 30 || self.inst.registers().any(|it| it.overlaps(**register));
        let edges = Vec::from_iter(allowed.iter().filter(is_edge).copied());
        let choices = if !edges.is_empty() && self.rng.one_in(6) { edges } else { allowed };
        let register = *self.rng.pick((!choices.is_empty()).then_some(&choices)?);
        *self.inst.slot(form.slot) = register;

        let name = |register: Reg| match register.bank {
            Bank::Vector => format!("{register}.{}", form.shape(ty)),
            _ => register.to_string(),
        };
        let list = |count| Vec::from_iter((0..count).map(|index| name(register.plus(index)))).join(", ");
        let named = form.count.map_or_else(|| name(register), |count| format!("{{ {} }}", list(count)));
        Some(lane.map_or(named.clone(), |lane| format!("{named}[{lane}]")))
    }

    fn immediate(&mut self, form: Immediate) -> String {
        let (ty, rng) = (self.inst.shape, &mut *self.rng);
        let encoding = match form {
            Immediate::Encoded(encoding) => encoding,
            Immediate::Range { low, high, scale } => {
                let [low, high, scale] = [low, high, scale].map(|bound| bound.value(ty));
                let any = low + rng.below((high - low + 1) as u64) as i64;
                return (rng.pick(&[low, high, any, any, any]) * scale).to_string();
            }
        };
        let halfword = rng.below(1 << 16) << (16 * rng.below(ty.bits.div_ceil(16).into()) % 64);
        let bits = match encoding {
            Encoding::FloatZero => return "0.0".to_owned(),
            Encoding::Float => {
                let magnitude = (16 + rng.below(16)) as f64 * f64::from(1 << rng.below(8)) / 128.0;
                return format!("{:?}", if rng.one_in(2) { magnitude } else { -magnitude });
            }
            Encoding::Add => return (rng.below(4096) as i64 * rng.pick(&[1, 1, -1, 4096, -4096])).to_string(),
            Encoding::Bits => u64::from_le_bytes([0; 8].map(|_| *rng.pick(&[0, 0xff]))),
            Encoding::Move if rng.one_in(3) => halfword,
            Encoding::Move if rng.one_in(2) => !halfword,
            Encoding::Mask | Encoding::Move => repeated_run(rng, ty),
        };
        format!("{:#x}", bits & mask(ty.bits.min(64)))
    }
}

fn repeated_run(rng: &mut Rng, ty: Shape) -> u64 {
    let period = ty.bits >> rng.pick(&[0, 0, 0, 1, 2, 3, 4]);
    let run = mask(1 + rng.below(u64::from(period) - 1) as u32);
    (run * (u64::MAX / mask(period))).rotate_right(rng.below(64) as u32)
}
