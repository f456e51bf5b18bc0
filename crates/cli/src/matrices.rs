//! A matrix instruction's step, as text.

use lanestep_core::view::{MatrixPicture, MatrixView, Notation};

const MOST_PRODUCTS: usize = 8;
/// Under a trace's instructions.
const INDENT: &str = "          ";

/// Which elements one lane holds, and how the first of its results came about.
pub fn of_lane(picture: &MatrixPicture, lane: u32) -> String {
    let mut lines = Vec::new();
    for matrix in [&picture.a, &picture.b, &picture.d] {
        let name = |&element: &usize| picture.name(matrix, element);
        let names: Vec<String> = matrix.held_by(lane).iter().map(name).collect();
        if !names.is_empty() {
            lines.push(format!("lane {lane} of {} holds {}", matrix.operand, names.join(" ")));
        }
    }
    lines.extend(picture.d.held_by(lane).first().map(|&first| picture.sum(first, MOST_PRODUCTS, Notation::Auto)));
    lines.iter().chain(&picture.notes).map(|line| format!("{INDENT}{line}\n")).collect()
}

/// Each matrix in full: its values, and then the register and the lane of each.
pub fn in_full(picture: &MatrixPicture) -> String {
    let mut text = String::new();
    for matrix in [&picture.a, &picture.b, &picture.c, &picture.d] {
        let MatrixView { name, operand, element_type, rows, columns, .. } = matrix;
        if matrix.registers.is_empty() {
            text += &format!("{INDENT}{name} is {} throughout\n", matrix.value(0, Notation::Auto));
            continue;
        }
        let value = |at: usize| {
            let value = if matrix.elements[at].junk { "junk".to_owned() } else { matrix.value(at, Notation::Auto) };
            let is_sparse = *name == picture.a.name && picture.a.columns < picture.b.rows;
            if is_sparse { format!("k{}:{value}", picture.inner[at]) } else { value }
        };
        let lane = |at: usize| matrix.elements[at].lane % matrix.lane_period;
        let place = |at| format!("{}@{}", matrix.register(at).unwrap_or_default(), lane(at));
        for block in 0..picture.blocks {
            let name = if picture.blocks > 1 { format!("{name}{block}") } else { name.to_string() };
            text += &format!("{INDENT}{name}, {rows}×{columns} of {element_type} in {operand}\n");
            text += &table(matrix, block, &value);
            text += &format!("{INDENT}{name}, as register@lane\n");
            text += &table(matrix, block, &place);
        }
    }
    text
}

fn table(matrix: &MatrixView, block: u32, cell: &dyn Fn(usize) -> String) -> String {
    let row = |row| (0..matrix.columns).map(|column| cell(matrix.at([block, row, column]))).collect();
    let mut lines: Vec<Vec<String>> = vec![(0..matrix.columns).map(|column| column.to_string()).collect()];
    lines.extend((0..matrix.rows).map(row));
    let width = lines.iter().flatten().map(String::len).max().unwrap_or(0);
    let numbers = [String::new()].into_iter().chain((0..).map(|row: u32| row.to_string()));
    let line = |(number, cells): (String, &Vec<String>)| {
        format!("{INDENT}{number:>4} {}\n", cells.iter().map(|cell| format!(" {cell:>width$}")).collect::<String>())
    };
    numbers.zip(&lines).map(line).collect()
}
