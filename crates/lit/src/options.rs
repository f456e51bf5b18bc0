//! FileCheck's command-line options.

/// The options that change which lines FileCheck reads and what they match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckOptions {
    pub prefixes: Vec<String>,
    pub(crate) comment_prefixes: Vec<String>,
    /// `-D` values as written: `NAME=text` or `#NAME=expression`.
    pub(crate) defines: Vec<String>,
    pub(crate) implicit_nots: Vec<String>,
    pub(crate) enable_var_scope: bool,
    pub(crate) allow_dag_overlap: bool,
    pub(crate) match_full_lines: bool,
    pub(crate) strict_whitespace: bool,
    pub(crate) ignore_case: bool,
}

impl CheckOptions {
    pub fn with_prefixes(prefixes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        CheckOptions { prefixes: prefixes.into_iter().map(Into::into).collect(), ..Self::default() }.or_defaults()
    }

    /// Reads FileCheck's arguments; also gives its `--input-file`.
    pub fn from_args(args: &[String]) -> (Self, Option<String>) {
        let mut options = Self::default();
        let mut input_file = None;
        let mut args = args.iter();
        while let Some(arg) = args.next() {
            let Some(flag) = arg.strip_prefix("--").or(arg.strip_prefix('-')) else { continue };
            let (name, attached) = match flag.strip_prefix('D') {
                Some(define) => ("D", Some(define).filter(|define| !define.is_empty())),
                None => flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))),
            };
            let mut value = || attached.or_else(|| args.next().map(String::as_str)).unwrap_or_default();
            let list =
                |value: &str| value.split(',').filter(|item| !item.is_empty()).map(str::to_owned).collect::<Vec<_>>();
            let on = !matches!(attached, Some("0" | "false"));
            match name {
                "check-prefix" | "check-prefixes" => options.prefixes.extend(list(value())),
                "comment-prefixes" => options.comment_prefixes.extend(list(value())),
                "D" => options.defines.push(value().to_owned()),
                "implicit-check-not" => options.implicit_nots.push(value().to_owned()),
                "input-file" => input_file = Some(value().to_owned()),
                "enable-var-scope" => options.enable_var_scope = on,
                "allow-deprecated-dag-overlap" => options.allow_dag_overlap = on,
                "match-full-lines" => options.match_full_lines = on,
                "strict-whitespace" => options.strict_whitespace = on,
                "ignore-case" => options.ignore_case = on,
                _ => {}
            }
        }
        (options.or_defaults(), input_file)
    }

    fn or_defaults(mut self) -> Self {
        if self.prefixes.is_empty() {
            self.prefixes.push("CHECK".to_owned());
        }
        if self.comment_prefixes.is_empty() {
            self.comment_prefixes.extend(["COM", "RUN"].map(str::to_owned));
        }
        self
    }
}
