//! A first look at asm whose target is not known yet, so that an [`crate::Architecture`] can say whether it is its own.

/// The lines that start with a dot or are a key of a kernel's metadata, each as its first word and the rest.
pub struct Directives<'a> {
    pub text: &'a str,
    /// In lower case.
    pub all: Vec<(String, String)>,
    /// How many of them come before the first instruction.
    pub leading: Option<usize>,
}

impl<'a> Directives<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut found = Self { text, all: Vec::new(), leading: None };
        for (word, rest) in text.lines().map(first_word) {
            if word.starts_with('.') || word.starts_with("amdhsa.") || word.ends_with("wavefront_size") {
                found.all.push((word.to_ascii_lowercase(), rest.to_ascii_lowercase()));
            } else if word.starts_with(char::is_alphabetic) && !word.ends_with(':') {
                found.leading = found.leading.or(Some(found.all.len()));
            }
        }
        found
    }

    pub fn first(&self, names: &[&str]) -> Option<&str> {
        self.all.iter().find(|(name, _)| names.contains(&name.as_str())).map(|(_, rest)| rest.trim_matches(['"', '\'']))
    }
}

/// A line's first word, and the rest up to any comment.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (word, rest.split(['@', ';', '/']).next().unwrap_or_default().trim())
}

/// Whether a line without its label could be an instruction, and is not a line of C or IR.
pub fn is_instruction(text: &str) -> bool {
    let mnemonic = text.split_whitespace().next().unwrap_or_default();
    mnemonic.starts_with(|c: char| c.is_ascii_alphabetic())
        && mnemonic.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.')
        && !text.trim_end().ends_with([';', '{', ','])
}

/// The first word of each such line.
pub fn mnemonics(asm: &str) -> impl Iterator<Item = &str> {
    asm.lines().filter(|line| is_instruction(line)).filter_map(|line| line.split_whitespace().next())
}
