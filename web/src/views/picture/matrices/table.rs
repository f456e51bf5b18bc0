//! One matrix in full. Each of its *lines*, a column of A or a row of the others, lies in one register of a run of
//! lanes, so the table's edge can say where every element is.

use lanestep_core::view::{MatrixPicture, MatrixView, Notation};
use yew::prelude::*;

use super::{Marks, picked_block};

/// A longer value is rounded, and is whole in its tooltip.
const MOST_CHARACTERS: usize = 5;

pub struct Table<'a> {
    pub picture: &'a MatrixPicture,
    pub matrix: &'a MatrixView,
    pub marks: &'a Marks,
    pub picked: Option<usize>,
    pub notation: Notation,
}

impl Table<'_> {
    pub fn view(&self) -> Html {
        match self.picture.blocks {
            1 => self.block(picked_block(self.matrix, self.marks)),
            blocks => (0..blocks).map(|block| self.block(block)).collect(),
        }
    }

    /// Such as `A[1][2] = 5 is in v1.l of lane 17`.
    pub fn describe(&self, element: usize) -> String {
        let Table { picture, matrix, .. } = self;
        let (name, value) = (picture.name(matrix, element), matrix.value(element, self.notation));
        let Some(register) = matrix.register(element) else { return format!("{name} = {value} is a constant") };
        let junk = if matrix.elements[element].junk { ", and is junk" } else { "" };
        let copies = if matrix.lane_period == u32::MAX { 1 } else { picture.copies };
        let lanes = (0..copies).map(|copy| (self.lane(element) + copy * matrix.lane_period).to_string());
        let (plural, lanes) = (if copies > 1 { "s" } else { "" }, lanes.collect::<Vec<_>>().join(" and "));
        format!("{name} = {value} is in {register} of lane{plural} {lanes}{junk}")
    }

    fn text(&self, element: usize) -> String {
        let whole = self.matrix.value(element, self.notation);
        let whole = whole.strip_suffix(".0").unwrap_or(&whole);
        let number = whole.parse().ok().filter(|_| whole.len() > MOST_CHARACTERS && self.notation != Notation::Bits);
        number.map_or_else(|| whole.to_owned(), rounded)
    }

    fn lane(&self, element: usize) -> u32 {
        self.matrix.elements[element].lane % self.matrix.lane_period
    }

    fn is_by_columns(&self) -> bool {
        self.matrix.name == self.picture.a.name
    }

    /// A line's register and its lanes. Both are empty for a constant.
    fn line(&self, block: u32, line: u32) -> (&str, String) {
        let matrix = self.matrix;
        let ends = if self.is_by_columns() {
            [[block, 0, line], [block, matrix.rows - 1, line]]
        } else {
            [[block, line, 0], [block, line, matrix.columns - 1]]
        };
        let [first, last] = ends.map(|position| matrix.at(position));
        let lanes = format!("{}–{}", self.lane(first), self.lane(last));
        matrix.register(first).map(|register| (register, lanes)).unwrap_or_default()
    }

    fn block(&self, block: u32) -> Html {
        let matrix = self.matrix;
        let count = if self.is_by_columns() { matrix.columns } else { matrix.rows };
        let lines: Vec<(&str, String)> = (0..count).map(|line| self.line(block, line)).collect();
        let starts_lanes = |line: u32| line == 0 || lines[line as usize].1 != lines[line as usize - 1].1;
        let cell = |row, column| {
            let class = classes!((self.is_by_columns() && starts_lanes(column)).then_some("edge"));
            html! { <td {class}>{ self.cell(matrix.at([block, row, column])) }</td> }
        };
        let row = |row: u32| {
            let line = lines.get(row as usize).filter(|_| !self.is_by_columns());
            html! {
                <tr class={classes!(line.filter(|_| starts_lanes(row)).map(|_| "edge"))}>
                    <th scope="row">
                        if let Some((register, lanes)) = line {
                            <span class="lanes">{ if starts_lanes(row) { lanes.as_str() } else { "" } }</span>
                            <b>{ *register }</b>
                        }
                        <span class="number">{ row }</span>
                    </th>
                    { for (0..matrix.columns).map(|column| cell(row, column)) }
                </tr>
            }
        };
        let name = if self.picture.blocks > 1 { format!("{}{block}", matrix.name) } else { matrix.name.to_string() };
        let widest = (0..matrix.elements.len()).map(|element| self.text(element).len()).max().unwrap_or(1);
        html! {
            <table aria-label={name.clone()} style={format!("--chars:{}", widest.min(MOST_CHARACTERS + 1))}>
                <thead>
                    if self.is_by_columns() {
                        { spans("lanes", lines.iter().map(|(_, lanes)| lanes.as_str())) }
                        { spans("in", lines.iter().filter_map(|(register, _)| register.split('.').next())) }
                    }
                    <tr>
                        <th scope="col">
                            if !self.is_by_columns() && !matrix.registers.is_empty() {
                                <span class="lanes">{ "lanes" }</span>
                            }
                            <b class="number">{ name }</b>
                        </th>
                        { self.column_numbers() }
                    </tr>
                </thead>
                <tbody>{ for (0..matrix.rows).map(row) }</tbody>
            </table>
        }
    }

    /// A sparse A stores two of each four columns.
    fn column_numbers(&self) -> Html {
        let columns = 0..self.matrix.columns;
        if self.is_by_columns() && self.matrix.columns < self.picture.b.rows {
            let pair = |first: u32| html! { <th scope="col" colspan="2">{ format!("{first}–{}", first + 3) }</th> };
            (0..self.picture.b.rows).step_by(4).map(pair).collect()
        } else {
            columns.map(|column| html! { <th scope="col">{ column }</th> }).collect()
        }
    }

    fn cell(&self, element: usize) -> Html {
        let is_picked = self.picked == Some(element);
        let states = [
            (self.marks.held.contains(&element), "held"),
            (self.marks.summed.contains(&element), "summed"),
            (self.matrix.elements[element].junk, "junk"),
            (is_picked, "picked"),
        ];
        let class: Classes = states.into_iter().filter(|(holds, _)| *holds).map(|(_, name)| name).collect();
        let tabindex = if is_picked || self.picked.is_none() && element == 0 { "0" } else { "-1" };
        html! {
            <button {class} {tabindex} value={element.to_string()} title={self.describe(element)}>
                { self.text(element) }
            </button>
        }
    }
}

/// With as many digits as fit, and at least one.
fn rounded(number: f64) -> String {
    let plain = (0..MOST_CHARACTERS).rev().map(|digits| format!("{number:.digits$}")).filter(|_| number.abs() >= 0.01);
    let mut texts = plain.chain([format!("{number:.1e}")]);
    texts.find(|text| text.len() <= MOST_CHARACTERS).unwrap_or_else(|| format!("{number:.0e}"))
}

/// A row of headings, in which equal neighbours are one.
fn spans<'a>(name: &str, texts: impl Iterator<Item = &'a str>) -> Html {
    let texts: Vec<&str> = texts.collect();
    let span = |run: &[&str]| html! { <th class="edge" scope="col" colspan={run.len().to_string()}>{ run[0] }</th> };
    html! { <tr><th scope="row">{ name }</th>{ for texts.chunk_by(PartialEq::eq).map(span) }</tr> }
}
