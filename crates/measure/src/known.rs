//! The cases of `tests/known-miscompiles.tsv`.

use std::path::Path;

use anyhow::{Context, Result};

use crate::case::Case;

const TABLE: &str = include_str!("../../../tests/known-miscompiles.tsv");

#[derive(Default)]
pub struct Known(Vec<Row>);

pub struct Row {
    /// Its first folder says which copy of LLVM's tests it is in.
    pub file: &'static str,
    pub run_line: u32,
    pub function: &'static str,
}

impl Known {
    pub fn listed() -> Result<Self> {
        let row = |line: &'static str| {
            let mut fields = line.split('\t');
            Some(Row { file: fields.next()?, run_line: fields.next()?.parse().ok()?, function: fields.next()? })
        };
        let rows = TABLE.lines().skip(1).map(|line| row(line).with_context(|| format!("cannot read the row {line}")));
        rows.collect::<Result<_>>().map(Known)
    }

    /// A checkout has one version of each test, which the rows for any version may be about.
    pub fn rows_for(&self, file: &Path, is_checkout: bool) -> Vec<&Row> {
        let is_about = |row: &&Row| match row.file.split_once('/') {
            Some((_, in_any_version)) if is_checkout => file.ends_with(in_any_version),
            _ => file.ends_with(row.file),
        };
        self.0.iter().filter(is_about).collect()
    }
}

impl Row {
    pub fn names(&self, case: &Case) -> bool {
        case.run_line == Some(self.run_line) && case.function == self.function
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tally::Column;

    #[test]
    fn a_row_is_for_its_own_copy_of_a_test_or_for_a_checkout() {
        let known = Known(vec![Row { file: "15/ARM/a.ll", run_line: 2, function: "f" }]);
        let count = |file, is_checkout| known.rows_for(Path::new(file), is_checkout).len();
        assert_eq!([count("tests/15/ARM/a.ll", false), count("tests/22/ARM/a.ll", false)], [1, 0]);
        assert_eq!([count("llvm/test/CodeGen/ARM/a.ll", true), count("llvm/test/CodeGen/ARM/ba.ll", true)], [1, 0]);
    }

    #[test]
    fn the_manual_counts_every_row_once() {
        let page = include_str!("../../../docs/results.md");
        let table = page.lines().skip_while(|line| !line.starts_with("| Family |"));
        let rows: Vec<Vec<&str>> =
            table.take_while(|line| line.starts_with('|')).map(|row| row.split('|').map(str::trim).collect()).collect();
        let column = rows[0].iter().position(|title| *title == Column::Known.title()).unwrap();
        let count = |row: &Vec<&str>| row[column].split(' ').next().unwrap().replace(',', "").parse::<usize>().unwrap();
        let (all, families) = rows[2..].split_last().unwrap();
        let (listed, found) = (Known::listed().unwrap().0.len(), count(all));
        assert_eq!(families.iter().map(count).sum::<usize>(), found);
        let sentence = format!("Of its {listed} rows, a default check finds {found} and misses {}", listed - found);
        assert!(page.contains(&sentence), "run `cargo xtask measure`, and mend docs/results.md: {sentence}");
    }
}
