//! A module's text with only one function's code left in it.

use super::references;
use crate::Document;

impl Document {
    /// The text with `unreachable` for the body of every function that this one cannot reach. A compiler that fails on
    /// one of those can still compile this. With a name that is not defined, no body is left.
    pub fn isolate(&self, function: &str) -> String {
        let module = &self.0.module;
        let kept = module.find_function(function).map(|root| references::reachable(module, root)).unwrap_or_default();
        let mut lines: Vec<String> = self.0.text.lines().map(str::to_owned).collect();
        for (_, other) in module.definitions().filter(|(id, _)| !kept.contains(id)) {
            let (first, last) = (*other.lines.start() as usize, *other.lines.end() as usize);
            let Some([own @ .., _closing]) = lines.get_mut(first.saturating_sub(1)..last) else { continue };
            let opens = |line: &String| line.split(';').next().unwrap_or_default().trim_end().ends_with('{');
            if let Some(header) = own.iter().position(opens) {
                own[header + 1..].iter_mut().for_each(String::clear);
                own[header] = format!("{} unreachable", own[header].split(';').next().unwrap_or_default());
            }
        }
        lines.join("\n") + "\n"
    }
}
