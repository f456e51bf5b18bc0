//! Random programs in the assembler's language, each of which is valid.

use fastrand::Rng;
use lanestep_target::Arch;

const SYMBOLS: [&str; 3] = ["count", "step", "mask"];
const OPERATORS: [&str; 17] =
    ["+", "-", "*", "&", "|", "^", "==", "!=", "<>", "<", "<=", ">", ">=", "&&", "||", "+", "*"];
const C_OPERATORS: [&str; 14] = ["+", "-", "*", "&", "|", "^", "==", "!=", "<", "<=", ">", ">=", "&&", "||"];
const MAX_DEPTH: u32 = 3;

/// Recursion, variable arguments, a macro that defines another, and `.altmacro`.
const LIBRARY: &str = r"
.macro down from, by=1
  .long \from
  .if (\from) <= 0
    .exitm
  .endif
  down (\from-\by), \by
.endm
.macro each first, others:vararg
  .long \first
  .ifnb \others
    each \others
  .endif
.endm
.macro maker name, value:req
  .macro \name extra
    .long \value + \extra
    .purgem \name
  .endm
.endm
.macro numbered digits
  .long 1\digits\()0
.endm
";

const DEFINITIONS: &str = r"
#define TWICE(x) ((x) + \
                  (x))
#define JOIN(a, b) a ## b
#define JOINED(a, b) JOIN(a, b)
#define LIST(first, ...) first, ## __VA_ARGS__
#define APPLY(f, x) f(x) /* a comment
   of two lines */
#define step step
#define ONE 1
#define TWO TWICE(ONE)
";

struct Macro {
    name: String,
    parameters: Vec<String>,
}

struct Generator<'a> {
    rng: &'a mut Rng,
    arch: Arch,
    is_preprocessed: bool,
    macros: Vec<Macro>,
    /// What may stand for a number here, besides the symbols.
    in_scope: Vec<String>,
    in_macro: bool,
    names: u32,
    text: String,
}

pub fn program(rng: &mut Rng, arch: Arch, is_preprocessed: bool) -> String {
    let text = [if is_preprocessed { DEFINITIONS } else { "" }, LIBRARY].concat();
    let (macros, in_scope) = Default::default();
    let mut generator = Generator { rng, arch, is_preprocessed, macros, in_scope, in_macro: false, names: 0, text };
    for symbol in SYMBOLS {
        let value = generator.rng.i32(-3..9);
        generator.line(format!(".set {symbol}, {value}"));
    }
    for _ in 0..generator.rng.u32(1..4) {
        generator.definition();
    }
    (0..4).for_each(|_| generator.block(0));
    generator.text
}

impl Generator<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn atom(&mut self) -> String {
        match self.rng.u32(..7) {
            0..=2 if !self.in_scope.is_empty() => format!("({})", self.in_scope[self.rng.usize(..self.in_scope.len())]),
            3 | 4 => self.pick(&SYMBOLS).to_owned(),
            5 if self.is_preprocessed => self
                .pick(&["TWO", "TWICE(TWO)", "JOIN(1, 2)", "JOINED(ONE, 0)", "APPLY(TWICE, step)", "JOIN(cou, nt)"])
                .to_owned(),
            5 => format!("{:#x}", self.rng.u8(..)),
            _ => self.rng.u32(..6).to_string(),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        let space = self.pick(&["", " "]);
        match self.rng.u32(..9) {
            _ if depth == 0 => self.atom(),
            0 => format!("({}{})", self.pick(&["-", "~", "!"]), self.atom()),
            1 => format!("({})", self.expression(depth - 1)),
            2 => format!("{}{space}{}{space}{}", self.atom(), self.pick(&["<<", ">>", "/"]), self.rng.u32(1..4)),
            3 => self.atom(),
            // `name == 1` would start a named argument.
            _ => format!("({}){space}{}{space}{}", self.atom(), self.pick(&OPERATORS), self.expression(depth - 1)),
        }
    }

    fn small(&mut self, mask: u32) -> String {
        format!("({})&{mask}", self.expression(2))
    }

    fn definition(&mut self) {
        let name = self.name("mac");
        let parameters: Vec<_> = (0..self.rng.u32(..4)).map(|_| self.name("p")).collect();
        let declared: Vec<_> = parameters.iter().map(|name| format!("{name}={}", self.rng.u32(..9))).collect();
        let separator = self.pick(&[", ", " "]);
        self.line(format!(".macro {name} {}", declared.join(separator)));
        self.in_scope = parameters.iter().map(|name| format!("\\{name}")).chain([r"\@".to_owned()]).collect();
        self.in_macro = true;
        if self.rng.bool() {
            self.line(format!(r"{name}_\@:"));
        }
        self.block(1);
        (self.in_scope, self.in_macro) = (Vec::new(), false);
        self.line(".endm");
        self.macros.push(Macro { name, parameters });
    }

    fn block(&mut self, depth: u32) {
        for _ in 0..self.rng.u32(1..4) {
            match self.rng.u32(..12) {
                0 | 1 if depth < MAX_DEPTH => self.condition(depth + 1),
                2 | 3 if depth < MAX_DEPTH => self.repeat(depth + 1),
                4 | 5 if !self.macros.is_empty() => self.call(),
                6 if self.is_preprocessed && depth < MAX_DEPTH => self.preprocessors_condition(depth + 1),
                7 => self.library_call(),
                8 => {
                    let (symbol, value) = (self.pick(&SYMBOLS), self.small(63));
                    let line =
                        if self.rng.bool() { format!(".set {symbol}, {value}") } else { format!("{symbol} = {value}") };
                    self.line(line);
                }
                9 => {
                    let value = self.expression(4);
                    self.line(format!(".quad {value}"));
                }
                _ => self.instruction(),
            }
        }
    }

    fn instruction(&mut self) {
        let (number, value, alias) = (self.small(7), self.small(63), self.name("reg"));
        let register = self.rng.u32(..12);
        self.line(match (self.arch == lanestep_arm::ARCH, register % 3) {
            (true, 0) => format!("add r{register}, r1, #{value}; ldr r0, [r1, #{number}] @ two"),
            (true, 1) => format!("vmov.8 d{register}[{number}], r2"),
            (true, _) => format!("{alias} .req r{register}\npush {{{alias}, lr}}\n.unreq {alias}"),
            (false, 0) => format!("v_mov_b32 v[{number}], 0+({value}) ; one"),
            (false, 1) => format!("s_mov_b64 s[2*({number}):2*({number})+1], 0"),
            (false, _) => format!("ds_write_b32 v[{number}], v{register} offset:4*({value})"),
        });
    }

    fn condition(&mut self, depth: u32) {
        let (value, word, other) = (self.expression(3), self.pick(&["a", "b"]), self.pick(&["a", "b", "count"]));
        let opener = match self.rng.u32(..8) {
            0 => format!("{} {word}, {other}", self.pick(&[".ifc", ".ifnc"])),
            1 => format!("{} \"{word}\", \"{other}\"", self.pick(&[".ifeqs", ".ifnes"])),
            2 => format!("{} {other}", self.pick(&[".ifdef", ".ifndef", ".ifnotdef"])),
            3 => format!("{} {}", self.pick(&[".ifb", ".ifnb"]), self.pick(&["", "x"])),
            _ => format!("{} {value}", self.pick(&[".if", ".ifeq", ".ifne", ".ifgt", ".ifge", ".iflt", ".ifle"])),
        };
        // llvm-mc evaluates these two even in a branch that it skips, and then reads that branch.
        self.line(if depth > 1 && opener.contains('"') { format!(".if {value}") } else { opener });
        self.block(depth);
        if self.rng.bool() {
            let value = self.expression(2);
            self.line(format!(".elseif {value}"));
            self.block(depth);
        }
        if self.rng.bool() {
            self.line(".else");
            self.block(depth);
        }
        self.line(".endif");
    }

    fn preprocessors_condition(&mut self, depth: u32) {
        let atoms = [
            "ONE",
            "TWO",
            "3",
            "0",
            "NOTHING",
            "defined(TWO)",
            "!defined NOTHING",
            "__ARM_ARCH",
            "defined(__AMDGPU__)",
            "(ONE ? 2 : 5)",
        ];
        let mut condition = self.pick(&atoms).to_owned();
        for _ in 0..self.rng.u32(..4) {
            condition += &format!(" {} {}", self.pick(&C_OPERATORS), self.pick(&atoms));
        }
        self.line(format!("#if {condition}"));
        self.block(depth);
        let otherwise = self.pick(&["#else", "#elif TWO > 1", "# elif defined(NOTHING)"]);
        self.line(otherwise);
        self.line(".long LIST(1), LIST(2, TWO,\n 4)");
        self.line("#endif");
    }

    fn repeat(&mut self, depth: u32) {
        let (name, scope) = (self.name("i"), self.in_scope.len());
        let opener = match self.rng.u32(..3) {
            0 => format!(".rept {}", self.small(3)),
            1 => format!(".irp {name}, {}, {}", self.atom(), self.atom()),
            _ => format!(".irpc {name}, {}", self.rng.u32(1..300)),
        };
        self.in_scope.extend((!opener.starts_with(".rept")).then(|| format!("\\{name}")));
        self.line(opener);
        self.block(depth);
        self.in_scope.truncate(scope);
        self.line(".endr");
    }

    fn call(&mut self) {
        let Macro { name, parameters } = &self.macros[self.rng.usize(..self.macros.len())];
        let (name, parameters) = (name.clone(), parameters.clone());
        let positional = self.rng.usize(..=parameters.len());
        let mut arguments: Vec<_> = (0..positional).map(|_| self.expression(1)).collect();
        for parameter in parameters[positional..].iter().rev() {
            if self.rng.bool() {
                arguments.push(format!("{parameter}={}", self.atom()));
            }
        }
        let separator = self.pick(&[", ", ",", " "]);
        self.line(format!("{name} {}", arguments.join(separator)));
    }

    fn library_call(&mut self) {
        let (first, second, made) = (self.small(3), self.atom(), self.name("made"));
        let line = match self.rng.u32(..4) {
            0 => format!("down {first}{}", self.pick(&["", ", 2", " by=3"])),
            1 => format!("each {first}, {second}, 7"),
            2 => format!("maker {made}, {second}\n{made} {first}"),
            _ if self.in_macro => format!("numbered {}", self.rng.u32(..99)),
            _ => format!(".altmacro\nnumbered %{first}\nnumbered <42>\n.noaltmacro"),
        };
        self.line(line);
    }
}
