//! Keeps track of the section, so that `.popsection` and `.previous` can become the directive that they stand for.
//!
//! The layout puts instructions in the order of the text. Code that an assembler would put elsewhere is refused.

use rustc_hash::FxHashSet;

use super::{Outcome, statement::Statement};
use crate::{Diagnostic, asm::split_operands};

#[derive(Clone)]
struct Section {
    name: String,
    /// The directive that enters it.
    directive: String,
}

pub(super) struct Sections {
    current: Section,
    previous: Option<Section>,
    pushed: Vec<(Section, Option<Section>)>,
    with_code: FxHashSet<String>,
    of_last_instruction: String,
    /// Whether a function has begun since the last instruction.
    is_at_function: bool,
}

impl Sections {
    pub fn new() -> Self {
        let current = Section { name: ".text".to_owned(), directive: ".text".to_owned() };
        let (pushed, with_code, of_last_instruction) = Default::default();
        Self { current, previous: None, pushed, with_code, of_last_instruction, is_at_function: false }
    }

    /// If the statement changes the section: the plain directive that does the same.
    pub fn change(&mut self, Statement { word, rest, text, .. }: &Statement<'_>) -> Outcome<Option<&str>> {
        let named = || Section {
            name: split_operands(rest).first().unwrap_or(&"").trim_matches('"').to_owned(),
            directive: format!(".section {rest}"),
        };
        let stray = || Diagnostic::invalid(0, format!("{word} has no section to go back to"));
        let entered = match word.as_str() {
            ".text" | ".data" | ".subsection" if !matches!(*rest, "" | "0") => {
                return Err(Diagnostic::unsupported(0, "subsections"));
            }
            ".subsection" => self.current.clone(),
            ".text" | ".data" | ".bss" | ".rodata" => Section { name: word.clone(), directive: word.clone() },
            ".const" | ".const_data" | ".cstring" => Section { name: word.clone(), directive: ".rodata".to_owned() },
            ".section" => Section { directive: (*text).to_owned(), ..named() },
            ".pushsection" => {
                self.pushed.push((self.current.clone(), self.previous.clone()));
                named()
            }
            ".popsection" => {
                (self.current, self.previous) = self.pushed.pop().ok_or_else(stray)?;
                return Ok(Some(&self.current.directive));
            }
            ".previous" => self.previous.clone().ok_or_else(stray)?,
            _ => return Ok(None),
        };
        self.previous = Some(std::mem::replace(&mut self.current, entered));
        Ok(Some(&self.current.directive))
    }

    pub fn note_label(&mut self, name: &str) {
        self.is_at_function |= !name.starts_with(|c: char| c.is_ascii_digit());
    }

    pub fn note_instruction(&mut self) -> Outcome {
        let is_at_function = std::mem::take(&mut self.is_at_function);
        if self.of_last_instruction == self.current.name {
            return Ok(());
        }
        self.of_last_instruction.clone_from(&self.current.name);
        let resumes = !self.with_code.insert(self.current.name.clone());
        let interrupts = self.pushed.last().is_some_and(|(outer, _)| self.with_code.contains(&outer.name));
        if interrupts || resumes && !is_at_function {
            return Err(Diagnostic::unsupported(0, "code that another section's code interrupts"));
        }
        Ok(())
    }
}
