//! Counts verdicts, and lays the counts out as Markdown.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use crate::case::{Case, Family, Verdict};
use crate::known::Row;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Match,
    /// A part of `Match`. The others together are all the cases.
    Proved,
    Known,
    Mismatch,
    Inconclusive,
    Unsupported,
    NoAsm,
}

impl Column {
    const ALL: [Column; 7] =
        [Self::Match, Self::Proved, Self::Known, Self::Mismatch, Self::Inconclusive, Self::Unsupported, Self::NoAsm];

    pub fn title(self) -> &'static str {
        match self {
            Self::Match => "Match",
            Self::Proved => "Proved",
            Self::Known => "Known miscompile",
            Self::Mismatch => "Other mismatch",
            Self::Inconclusive => "Inconclusive",
            Self::Unsupported => "Unsupported",
            Self::NoAsm => "No asm",
        }
    }
}

#[derive(Default)]
struct Counts {
    cases: usize,
    columns: BTreeMap<Column, usize>,
}

#[derive(Default)]
pub struct Tally {
    files: usize,
    files_without_cases: usize,
    families: BTreeMap<Family, Counts>,
    all: Counts,
    /// Those of a match say why it is not proved.
    reasons: BTreeMap<(Family, Column), BTreeMap<String, usize>>,
    unexplained: Vec<String>,
    /// Known miscompiles of these files that were not found.
    unmet: Vec<String>,
}

impl Tally {
    pub fn add_file(&mut self, file: &Path, cases: &[Case], known: &[&Row]) {
        self.files += 1;
        self.files_without_cases += usize::from(cases.is_empty());
        for case in cases {
            let column = match case.verdict {
                Verdict::Match => Column::Match,
                Verdict::Mismatch if known.iter().any(|row| row.names(case)) => Column::Known,
                Verdict::Mismatch => Column::Mismatch,
                Verdict::Inconclusive => Column::Inconclusive,
                Verdict::Unsupported => Column::Unsupported,
                Verdict::NoAsm => Column::NoAsm,
            };
            self.add(case, column);
            if column == Column::Mismatch {
                let line = case.run_line.map(|line| format!(":{line}")).unwrap_or_default();
                self.unexplained.push(format!("`{}{line}` `@{}`: {}", file.display(), case.function, case.reason));
            }
        }
        let is_met = |row: &Row| cases.iter().any(|case| case.verdict == Verdict::Mismatch && row.names(case));
        let unmet = known.iter().filter(|row| !is_met(row));
        self.unmet.extend(unmet.map(|row| format!("`{}:{}` `@{}`", row.file, row.run_line, row.function)));
    }

    fn add(&mut self, case: &Case, column: Column) {
        for counts in [self.families.entry(case.family()).or_default(), &mut self.all] {
            counts.cases += 1;
            *counts.columns.entry(column).or_default() += 1;
            *counts.columns.entry(Column::Proved).or_default() += usize::from(case.proved);
        }
        if !case.proved && column != Column::Known {
            let reason = case.unproved_because.as_ref().unwrap_or(&case.reason);
            *self.reasons.entry((case.family(), column)).or_default().entry(reason.clone()).or_default() += 1;
        }
    }

    pub fn markdown(&self, reasons_shown: usize) -> String {
        let (files, empty) = (grouped(self.files), grouped(self.files_without_cases));
        let parts = [
            format!("Files: {files}, of which {empty} have no case.\n"),
            self.shares(),
            self.commonest_reasons(reasons_shown),
            list("Other mismatches", &self.unexplained),
            list("Known miscompiles that were not found", &self.unmet),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn shares(&self) -> String {
        let titles = Column::ALL.map(Column::title).join(" | ");
        let mut table = format!("| Family | Cases | {titles} |\n|---|---|{}\n", "---|".repeat(Column::ALL.len()));
        let families = self.families.iter().map(|(family, counts)| (family.name(), counts));
        for (name, counts) in families.chain([("All", &self.all)]) {
            let cell = |column| match counts.columns.get(&column) {
                None | Some(0) => "0".to_owned(),
                Some(&count) => format!("{} ({:.1}%)", grouped(count), 100.0 * count as f64 / counts.cases as f64),
            };
            table += &format!("| {name} | {} | {} |\n", grouped(counts.cases), Column::ALL.map(cell).join(" | "));
        }
        table
    }

    fn commonest_reasons(&self, shown: usize) -> String {
        let mut rows = String::new();
        for ((family, column), reasons) in &self.reasons {
            let verdict = if *column == Column::Match { "Match, not proved" } else { column.title() };
            let mut reasons: Vec<_> = reasons.iter().collect();
            reasons.sort_by_key(|(_, count)| Reverse(**count));
            for (reason, &count) in reasons.into_iter().take(shown) {
                let reason = reason.replace('|', "\\|");
                rows += &format!("| {} | {verdict} | {} | {reason} |\n", family.name(), grouped(count));
            }
        }
        if rows.is_empty() { rows } else { format!("| Family | Verdict | Cases | Reason |\n|---|---|---|---|\n{rows}") }
    }
}

fn list(title: &str, items: &[String]) -> String {
    let bullets: String = items.iter().map(|item| format!("- {item}\n")).collect();
    if items.is_empty() { bullets } else { format!("{title}:\n\n{bullets}") }
}

fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::tests::case;

    #[test]
    fn every_case_is_counted_and_only_a_listed_mismatch_is_known() {
        let (arm, gpu) = ("-mtriple=armv7a", "-mtriple=amdgcn");
        let cases = [
            case("proved", arm, Verdict::Match, ""),
            case("tested", arm, Verdict::Match, "a loop"),
            case("listed", arm, Verdict::Mismatch, "the result differs"),
            case("unlisted", arm, Verdict::Mismatch, "a store differs"),
            case("a", gpu, Verdict::NoAsm, "rare"),
            case("b", gpu, Verdict::NoAsm, "usual"),
            case("c", gpu, Verdict::NoAsm, "usual"),
            case("d", gpu, Verdict::Unsupported, "an invoke"),
        ];
        let row = |function, run_line| Row { file: "15/t.ll", run_line, function };
        let mut tally = Tally::default();
        tally.add_file(Path::new("t.ll"), &cases, &[&row("listed", 2), &row("unlisted", 3), &row("proved", 2)]);
        tally.add_file(Path::new("empty.ll"), &[], &[]);
        let text = tally.markdown(1);
        for expected in [
            "Files: 2, of which 1 have no case.",
            "| ARM | 4 | 2 (50.0%) | 1 (25.0%) | 1 (25.0%) | 1 (25.0%) | 0 | 0 | 0 |",
            "| All | 8 | 2 (25.0%) | 1 (12.5%) | 1 (12.5%) | 1 (12.5%) | 0 | 1 (12.5%) | 3 (37.5%) |",
            "| ARM | Match, not proved | 1 | a loop |",
            "| AMDGPU, gfx6 to gfx9 | No asm | 2 | usual |",
            "Other mismatches:\n\n- `t.ll:2` `@unlisted`: a store differs\n\n",
            "not found:\n\n- `15/t.ll:3` `@unlisted`\n- `15/t.ll:2` `@proved`\n",
        ] {
            assert!(text.contains(expected), "no `{expected}` in:\n{text}");
        }
        assert!(!text.contains("rare"));
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([999, 1000, 1_020_003].map(grouped), ["999", "1,000", "1,020,003"]);
    }
}
