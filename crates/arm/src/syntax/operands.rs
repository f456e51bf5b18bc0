//! Matches operand text against one form, filling in an instruction.

use lanestep_machine::asm::constant;

use super::Context;
use super::form::{Amount, Element, Immediate, Lane, ListForm, RegisterForm};
use super::mismatch::{Cause, Mismatch};
use crate::Features;
use crate::isa::{Class, Condition, Indexing, Inst, List, Reg, Shift};

pub(super) struct Matcher<'a> {
    context: &'a Context<'a>,
    rest: &'a str,
    pub inst: Inst,
    /// Whether a symbol was met before the layout was known, so that the instruction must be decoded again.
    pub deferred: bool,
    /// The class of the first `V` operand.
    vector_class: Option<Class>,
    immediates: u8,
    after_address: bool,
}

type Outcome<T = ()> = Result<T, Cause>;

impl<'a> Matcher<'a> {
    pub fn new(context: &'a Context<'a>, text: &'a str, inst: Inst) -> Self {
        Self { context, rest: text, inst, deferred: false, vector_class: None, immediates: 0, after_address: false }
    }

    #[expect(clippy::result_large_err, reason = "a match is as large, and most forms that are tried fail")]
    pub fn form(mut self, mut form: &[Element]) -> Result<Self, Mismatch> {
        while let [element, after @ ..] = form {
            if let Element::Register(register @ RegisterForm { optional: true, .. }) = element {
                // The slot repeats the destination if the rest of the form, less its comma, fits without it.
                let mut without = Self { ..self };
                *without.inst.slot(register.slot) = self.inst.d;
                if register.admits(self.inst.d, &self.inst, self.vector_class)
                    && let Ok(matched) = without.form(after.get(1..).unwrap_or_default())
                {
                    return Ok(matched);
                }
            }
            self.rest = self.rest.trim_start();
            let left = self.rest.len();
            if let Err(cause) = self.element(element) {
                return Err(Mismatch { left, expected: Some(*element), cause, inst: self.inst });
            }
            form = after;
        }
        match self.rest.trim().len() {
            0 => Ok(self),
            left => Err(Mismatch { left, expected: None, cause: Cause::Syntax, inst: self.inst }),
        }
    }

    fn element(&mut self, element: &Element) -> Outcome {
        match *element {
            Element::Punctuation(mark) => self.punctuation(mark)?,
            Element::Word(word) => require(self.word().eq_ignore_ascii_case(word), Cause::Syntax)?,
            Element::Register(form) => self.register(form)?,
            Element::List(form) => self.list(form)?,
            Element::Immediate(form) => {
                let (value, carry) = self.immediate(form)?;
                *(if self.immediates == 0 { &mut self.inst.imm } else { &mut self.inst.imm2 }) = value;
                self.inst.imm_carry = carry;
                self.immediates += 1;
            }
            Element::Shift(shift, name, amount) => {
                let word = self.word();
                let same_family = word.eq_ignore_ascii_case("uxtw") == (name == "uxtw");
                require(Shift::parse(word) == Some(shift) && same_family, Cause::Syntax)?;
                self.inst.shift = shift;
                match amount {
                    Amount::None => {}
                    Amount::Immediate(form) => self.inst.shift_amount = self.immediate(form)?.0 as u8,
                    Amount::Register(form) => self.register(form)?,
                }
            }
            Element::Alignment(bound) => {
                self.eat(',');
                require(self.eat(':'), Cause::Syntax)?;
                let bits = bound.value(self.inst.ty, 0);
                require(self.word().parse() == Ok(bits), Cause::Value)?;
                self.inst.align = (bits / 8) as u8;
            }
            Element::Label => self.label()?,
            Element::Literal => {
                require(self.eat('='), Cause::Syntax)?;
                let text = self.expression();
                // A float is respelled as its bits.
                let is_float = text.parse::<f64>().is_ok() && text.contains('.');
                require(!is_float, Cause::Value)?;
                self.inst.imm = self.evaluate(text)?.unwrap_or_default();
            }
            Element::Condition(allowed) => {
                let test = Condition::parse(self.word()).ok_or(Cause::Syntax)?;
                let listed = allowed.split('/').any(|name| Condition::parse(name) == Some(test));
                require(listed || allowed.is_empty(), Cause::Value)?;
                self.inst.test = test;
            }
            Element::InThumb(thumb) => require(self.context.is_thumb() == thumb, Cause::State)?,
            Element::SetsFlags(sets) => {
                // Inside an IT block, the 16-bit encodings that would set flags leave them alone.
                let sets = sets && !(self.context.is_thumb() && self.inst.condition != Condition::Always);
                require(self.inst.sets_flags == sets, Cause::State)?;
            }
        }
        Ok(())
    }

    fn punctuation(&mut self, mark: char) -> Outcome {
        require(self.eat(mark), Cause::Syntax)?;
        match mark {
            ']' => self.after_address = true,
            '!' => self.inst.indexing = Indexing::Pre,
            ',' if self.after_address => self.inst.indexing = Indexing::Post,
            _ => {}
        }
        Ok(())
    }

    fn register(&mut self, form: RegisterForm) -> Outcome {
        if form.signed {
            self.inst.subtracts = self.eat('-');
            self.eat('+');
        }
        let register = self.any_register()?;
        require(form.admits(register, &self.inst, self.vector_class), Cause::Value)?;
        if form.class == b'V' {
            self.vector_class = Some(register.class);
        }
        let slot = self.inst.slot(form.slot);
        require(!slot.is_present() || *slot == register, Cause::Value)?;
        *slot = register;
        self.lane(form.lane, register)
    }

    fn any_register(&mut self) -> Outcome<Reg> {
        let register = Reg::parse(self.word()).ok_or(Cause::Syntax)?;
        let is_high = !register.is_core() && u32::from(register.number) * register.bits() >= 16 * 64;
        require(!is_high || self.context.features.has(Features::D32), Cause::HighRegister)?;
        Ok(register)
    }

    fn lane(&mut self, form: Lane, register: Reg) -> Outcome {
        if form == Lane::None {
            return require(!self.rest.starts_with('['), Cause::Syntax);
        }
        require(self.eat('['), Cause::Syntax)?;
        if form != Lane::All {
            self.eat('#');
            let index = constant(self.expression()).ok_or(Cause::Syntax)?;
            require(form.range(self.inst.ty, register).contains(&index), Cause::Lane(register))?;
            let differs =
                !matches!(form, Lane::Exactly(_)) && self.inst.lane.is_some_and(|lane| i64::from(lane) != index);
            require(!differs, Cause::Value)?;
            self.inst.lane = Some(index as u8);
        }
        require(self.eat(']'), Cause::Syntax)
    }

    fn list(&mut self, form: ListForm) -> Outcome {
        let (class, lane) = match form {
            ListForm::Core { .. } => (Class::R, Lane::None),
            ListForm::Run { class, lane, .. } => (class, lane),
        };
        require(self.eat('{'), Cause::Syntax)?;
        let mut members = 0u32;
        loop {
            let first = self.any_register()?;
            self.lane(lane, first)?;
            let last = if self.eat('-') { self.any_register()? } else { first };
            // A Q register in a list of D registers stands for its two halves.
            let scale = if class == Class::D && first.class == Class::Q && lane == Lane::None { 2 } else { 1 };
            let same_class = last.class == first.class && (first.class == class || scale == 2);
            require(same_class && first.number <= last.number, Cause::Value)?;
            let run = (first.number * scale..(last.number + 1) * scale).fold(0, |run, number| run | 1 << number);
            require(class == Class::R || members < 1 << (first.number * scale), Cause::Value)?;
            members |= run;
            if !self.eat(',') {
                break;
            }
        }
        require(self.eat('}'), Cause::Syntax)?;
        self.inst.list = List { class, members };
        let fits = match form {
            ListForm::Core { allowed } => members & !allowed == 0,
            ListForm::Run { count, stride, .. } => {
                let (first, length) = (members.trailing_zeros(), members.count_ones());
                let evenly_spaced = (0..length).all(|index| members.unbounded_shr(first + index * stride) & 1 == 1);
                evenly_spaced && count.map_or(class != Class::D || length <= 16, |count| count == length)
            }
        };
        require(fits, Cause::Value)
    }

    fn immediate(&mut self, form: Immediate) -> Outcome<(i64, Option<bool>)> {
        let marked = self.eat('#') || self.eat('$');
        let text = self.expression();
        require(marked || text.starts_with(|c: char| c.is_ascii_digit() || "-+(:~".contains(c)), Cause::Syntax)?;
        // `-r1` is an offset register.
        require(Reg::parse(text.trim_start_matches(['-', '+'])).is_none(), Cause::Syntax)?;
        if let Immediate::Encoded(encoding) = form
            && encoding.is_float()
        {
            let value = text.parse().map_err(|_| Cause::Value)?;
            return encoding.accept_float(value, self.inst.ty).ok_or(Cause::Value);
        }
        let Some(value) = self.evaluate(text)? else { return Ok((0, None)) };
        form.accept(value, &self.inst, self.context.is_thumb()).ok_or(Cause::Value)
    }

    fn label(&mut self) -> Outcome {
        let text = self.expression();
        let is_name = |register: Reg| !register.is_core() || text.starts_with(['a', 'v']);
        require(!text.is_empty() && !text.starts_with(['[', '=', '#', '{']), Cause::Syntax)?;
        // A function may be called `s1` or `a1`, and llc prints it bare.
        require(Reg::parse(text).is_none_or(is_name) || self.context.names_symbol(text), Cause::Syntax)?;
        match self.context.address_of(text) {
            Some(address) => self.inst.imm = address.map_err(|problem| Cause::Expression(Box::new(problem)))?,
            None => self.deferred = true,
        }
        Ok(())
    }

    /// `None` until the layout is known, if the expression names a symbol.
    fn evaluate(&mut self, text: &str) -> Outcome<Option<i64>> {
        if let Some(value) = text.parse().ok().filter(|_| !text.starts_with('0')).or_else(|| constant(text)) {
            return Ok(Some(value));
        }
        self.deferred = true;
        self.context.address_of(text).transpose().map_err(|problem| Cause::Expression(Box::new(problem)))
    }

    fn expression(&mut self) -> &'a str {
        self.take(|c| !matches!(c, ',' | ']' | '}')).trim()
    }

    fn word(&mut self) -> &'a str {
        self.take(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let taken;
        (taken, self.rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        taken
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }
}

fn require(holds: bool, cause: Cause) -> Outcome {
    if holds { Ok(()) } else { Err(cause) }
}
