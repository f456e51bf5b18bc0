//! Reads a set's file, and writes the students' copy of it.

use std::collections::HashSet;
use std::str::FromStr;

use lanestep_data::build;

use super::sections::{Block, Section, Setting, sections};
use super::{Exercise, ExerciseSet, Kind, Limits, Question};
use crate::document::{EXERCISE_SET_MARK, is_exercise_set};
use crate::view::{LaneFormat, LaneKind};
use crate::{Message, TargetOption};

const FORMAT: &str = "1";
const MAX_BYTES: usize = 4 << 20;
const MAX_EXERCISES: usize = 500;
const MAX_POINTS: u32 = 10_000;

const SET_SETTINGS: [&str; 3] = [EXERCISE_SET_MARK, "id", "version"];
const COMMON_SETTINGS: [&str; 8] = ["id", "kind", "points", "target", "function", "hint", "grid", "assume"];
const PREDICT_SETTINGS: [&str; 6] = ["input", "register", "step", "lanes", "type", "solution"];
const ASM_SETTINGS: [&str; 4] = ["max-instructions", "allow", "forbid", "warnings"];
const REPEATABLE: [&str; 3] = ["hint", "input", "assume"];

impl ExerciseSet {
    /// Whether a text is meant as a set.
    pub fn is_set(text: &str) -> bool {
        is_exercise_set(text)
    }

    /// Reads a set. An exercise with an error is left out, and [`ExerciseSet::messages`] says why.
    pub fn read(text: &str) -> Self {
        let mut set = Self::default();
        if let Err(error) = set.fill(text) {
            set.messages.push(error);
        }
        set
    }

    /// The same file without its solutions. A set with errors is refused, since a solution might stay in it.
    pub fn student_copy(text: &str) -> Result<String, Message> {
        Self::read(text).messages.into_iter().next().map_or(Ok(()), Err)?;
        let mut secret = HashSet::new();
        for Section { settings, blocks, asides, .. } in sections(text)? {
            secret.extend(asides.into_iter().flat_map(|aside| aside.lines));
            secret.extend(
                settings.into_iter().filter(|setting| setting.name == "solution").flat_map(|setting| setting.lines),
            );
            secret.extend(
                blocks
                    .into_iter()
                    .filter(|block| Role::of(block) == Some(Role::Solution))
                    .flat_map(|block| block.lines),
            );
        }
        Ok((1..)
            .zip(text.split_inclusive('\n'))
            .filter(|(number, _)| !secret.contains(number))
            .map(|(_, line)| line)
            .collect())
    }

    fn fill(&mut self, text: &str) -> Result<(), Message> {
        if text.len() > MAX_BYTES {
            return Err(Message::error(format!("the set is over the limit of {} MB", MAX_BYTES >> 20)));
        }
        let sections = sections(text)?;
        let (head, exercises) = (&sections[0], &sections[1..]);
        let no_marker =
            || head.error(format!("a set starts with a `#` title and the line `- {EXERCISE_SET_MARK}: {FORMAT}`"));
        let format = head.setting(EXERCISE_SET_MARK).ok_or_else(no_marker)?;
        if format.value != FORMAT {
            return Err(
                format.error(format!("this set has format {}, and this lanestep reads format {FORMAT}", format.value))
            );
        }
        head.allow_only(&SET_SETTINGS)?;
        if let Some(block) = head.blocks.first() {
            return Err(
                Message::error("a code block belongs under an exercise's `##` heading").at_line(*block.lines.start())
            );
        }
        self.id = head.id()?;
        self.version.clone_from(&head.required("version")?.value);
        self.title.clone_from(&head.title);
        self.introduction = head.prose.trim().to_owned();
        if !(1..=MAX_EXERCISES).contains(&exercises.len()) {
            return Err(head.error(format!("a set has 1 to {MAX_EXERCISES} exercises, each under a `##` heading")));
        }
        for section in exercises {
            match exercise(section) {
                Ok(exercise) if self.exercises.iter().any(|earlier| earlier.id == exercise.id) => {
                    self.messages.push(section.error(format!("the id `{}` is already taken", exercise.id)));
                }
                Ok(exercise) => self.exercises.push(exercise),
                Err(error) => self.messages.push(error),
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ir,
    Asm,
    Solution,
}

impl Role {
    fn of(block: &Block) -> Option<Self> {
        match block.info.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["llvm"] => Some(Role::Ir),
            ["asm"] => Some(Role::Asm),
            ["asm", "solution"] => Some(Role::Solution),
            _ => None,
        }
    }
}

fn exercise(section: &Section) -> Result<Exercise, Message> {
    let kind = section.required("kind")?;
    let (kind, own_settings) = match kind.value.to_lowercase().as_str() {
        "predict" => (Kind::Predict, &PREDICT_SETTINGS[..]),
        "write" => (Kind::Write, &ASM_SETTINGS[..]),
        "fix" => (Kind::Fix, &ASM_SETTINGS[..]),
        _ => return Err(kind.error("the kind is predict, write or fix")),
    };
    section.allow_only(&[&COMMON_SETTINGS, own_settings].concat())?;
    let mut code = [None, None, None];
    for block in &section.blocks {
        let error = |text| Message::error(text).at_line(*block.lines.start());
        let role = Role::of(block).ok_or_else(|| error("a code block is marked `llvm`, `asm` or `asm solution`"))?;
        if code[role as usize].replace(block.text.clone()).is_some() {
            return Err(error("the exercise already has a block of this kind"));
        }
    }
    let [ir, asm, solution] = code;
    if ir.is_none() && kind != Kind::Predict {
        return Err(section.error("the exercise needs an `llvm` block"));
    }
    if asm.is_none() && kind != Kind::Write {
        return Err(section.error("the exercise needs an `asm` block"));
    }
    let target = section.required("target")?;
    let points = section.number("points")?.unwrap_or(1);
    if points > MAX_POINTS {
        return Err(section.error(format!("an exercise has at most {MAX_POINTS} points")));
    }
    let aside = section.asides.first().filter(|_| kind == Kind::Predict);
    Ok(Exercise {
        id: section.id()?,
        line: section.line,
        title: section.title.clone(),
        prompt: section.prose.trim().to_owned(),
        kind,
        points,
        target: TargetOption::named(&target.value).map_err(|error| target.error(error.text))?.choice,
        function: section.value("function").trim_start_matches('@').to_owned(),
        ir: ir.unwrap_or_default(),
        asm: asm.unwrap_or_default(),
        solution: solution.or(section.setting("solution").or(aside).map(|setting| setting.value.clone())),
        hints: section.all("hint").map(|hint| hint.value.clone()).collect(),
        question: if kind == Kind::Predict { Some(question(section)?) } else { None },
        limits: limits(section)?,
        preconditions: preconditions(section),
    })
}

fn preconditions(section: &Section) -> String {
    let grid = section.all("grid").map(|grid| format!("grid = {}", grid.value));
    let clauses = grid.chain(section.all("assume").map(|setting| setting.value.clone()));
    clauses.collect::<Vec<_>>().join("; ").replace('`', "")
}

fn question(section: &Section) -> Result<Question, Message> {
    let input = |setting: &Setting| {
        let (name, value) =
            setting.value.split_once('=').ok_or_else(|| setting.error("write an input as `name = value`"))?;
        Ok((name.trim().to_owned(), value.trim().to_owned()))
    };
    let lanes = |setting: &Setting| {
        let (first, last) = setting.value.split_once(['-', '–']).unwrap_or((&setting.value, &setting.value));
        let range = first.trim().parse().ok().zip(last.trim().parse().ok());
        range.filter(|(first, last)| first <= last).ok_or_else(|| setting.error("write lanes as `0-7`"))
    };
    Ok(Question {
        inputs: section.all("input").map(input).collect::<Result<_, Message>>()?,
        register: section.required("register")?.value.to_lowercase(),
        step: section.number("step")?,
        lanes: section.setting("lanes").map(lanes).transpose()?,
        format: section.setting("type").map(lane_format).transpose()?,
    })
}

fn lane_format(setting: &Setting) -> Result<LaneFormat, Message> {
    let name = setting.value.to_lowercase();
    let (letters, bits) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let (kind, bits) = match (letters, bits.parse()) {
        ("u", Ok(bits @ (8 | 16 | 32 | 64))) => (LaneKind::Unsigned, bits),
        ("s" | "i", Ok(bits @ (8 | 16 | 32 | 64))) => (LaneKind::Signed, bits),
        ("b" | "", Ok(bits @ (8 | 16 | 32 | 64))) => (LaneKind::Bits, bits),
        ("f", Ok(bits @ (16 | 32 | 64))) => (LaneKind::Float, bits),
        ("bf", Ok(16)) => (LaneKind::Bfloat, 16),
        _ => return Err(setting.error("write a lane's type as u8, s16, f32 or the like")),
    };
    Ok(build!(LaneFormat { bits, kind }))
}

fn limits(section: &Section) -> Result<Limits, Message> {
    let names = |setting| {
        let words = section.value(setting).split(|c: char| c.is_whitespace() || ",`".contains(c));
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    if let Some(setting) =
        section.setting("warnings").filter(|setting| !["pass", "fail"].contains(&setting.value.as_str()))
    {
        return Err(setting.error("warnings either `pass` or `fail`"));
    }
    Ok(Limits {
        max_instructions: section.number("max-instructions")?,
        allow: names("allow"),
        forbid: names("forbid"),
        no_warnings: section.value("warnings") == "fail",
    })
}

impl Setting {
    fn error(&self, text: impl Into<String>) -> Message {
        Message::error(text).at_line(*self.lines.start())
    }
}

impl Section {
    fn error(&self, text: impl Into<String>) -> Message {
        Message::error(text).at_line(self.line)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Setting> {
        self.settings.iter().filter(move |setting| setting.name == name)
    }

    fn setting(&self, name: &str) -> Option<&Setting> {
        self.all(name).next()
    }

    fn value(&self, name: &str) -> &str {
        self.setting(name).map_or("", |setting| &setting.value)
    }

    fn required(&self, name: &str) -> Result<&Setting, Message> {
        let missing = || self.error(format!("the list under this heading needs a `- {name}:` line"));
        self.setting(name).filter(|setting| !setting.value.is_empty()).ok_or_else(missing)
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Message> {
        let parse =
            |setting: &Setting| setting.value.parse().map_err(|_| setting.error(format!("{name} is a whole number")));
        self.setting(name).map(parse).transpose()
    }

    fn id(&self) -> Result<String, Message> {
        let id = self.required("id")?;
        let is_plain = id.value.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if is_plain { Ok(id.value.clone()) } else { Err(id.error("an id has only letters, digits, `-`, `_` and `.`")) }
    }

    fn allow_only(&self, names: &[&str]) -> Result<(), Message> {
        let mut seen = HashSet::new();
        for setting in &self.settings {
            if !names.contains(&setting.name.as_str()) {
                return Err(setting.error(format!(
                    "`{}` is no setting here; there are {}",
                    setting.name,
                    names.join(", ")
                )));
            }
            if !seen.insert(&setting.name) && !REPEATABLE.contains(&setting.name.as_str()) {
                return Err(setting.error(format!("`{}` is set twice", setting.name)));
            }
        }
        Ok(())
    }
}
