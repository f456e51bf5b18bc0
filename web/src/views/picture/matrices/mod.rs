//! The picture of a matrix instruction: four small maps of what the followed lane holds, and one matrix in full.

mod table;

use lanestep_core::view::{MatrixPicture, MatrixView, Notation};
use web_sys::Element;
use yew::prelude::*;

use self::table::Table;
use crate::widgets::with_code;

/// More would not fit on a line.
const MOST_PRODUCTS: usize = 4;
/// What stands before each of A, B, C and D.
const SIGNS: [&str; 4] = ["", "×", "+", "="];
const RESULT: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Box<MatrixPicture>,
    pub explanation: AttrValue,
    pub lane: u32,
    pub notation: Notation,
    pub on_lane: Callback<u32>,
}

/// What stands out in one matrix.
struct Marks {
    /// The followed lane's elements.
    held: Vec<usize>,
    /// Those in the sum that is written out.
    summed: Vec<usize>,
}

#[component]
pub fn Matrices(Props { picture, explanation, lane, notation, on_lane }: &Props) -> Html {
    let (shown, scroller) = (use_state_eq(|| RESULT), use_node_ref());
    let (clicked_factor, clicked_sum) = (use_state_eq(|| None::<usize>), use_state_eq(|| None::<usize>));
    let matrices = [&picture.a, &picture.b, &picture.c, &picture.d];
    let held = matrices.map(|matrix| matrix.held_by(*lane));
    let own = |matrix: usize, clicked: Option<usize>| {
        clicked.filter(|it| held[matrix].contains(it)).or(held[matrix].first().copied())
    };
    let is_sum = *shown >= RESULT - 1;
    let result = own(RESULT, *clicked_sum).unwrap_or(0);
    let picked = if is_sum { Some(result) } else { own(*shown, *clicked_factor) };
    let (in_a, in_b) = picture.terms(result).unzip();
    let summed = [in_a, in_b, vec![result], vec![result]];
    let marks: Vec<Marks> = held.iter().cloned().zip(summed).map(|(held, summed)| Marks { held, summed }).collect();
    use_effect_with((scroller.clone(), *shown, picked), |(scroller, ..)| _ = scroller.cast().map(scroll_to_pick));

    let choice = |(index, matrix): (usize, &&MatrixView)| {
        let (is_shown, shown) = (index == *shown, shown.clone());
        html! {
            <>
                if index > 0 { <span class="sign" aria-hidden="true">{ SIGNS[index] }</span> }
                <button aria-pressed={is_shown.to_string()} onclick={move |_| shown.set(index)}>
                    { map(matrix, &marks[index], picked_block(matrix, &marks[index])) }
                    <span>
                        <b>{ matrix.name }</b>{ " " }<small>{ &matrix.element_type }</small>
                        <code>{ &matrix.operand }</code>
                    </span>
                </button>
            </>
        }
    };
    let matrix = matrices[*shown];
    let lanes: Vec<u32> = matrix.elements.iter().map(|element| element.lane).collect();
    let (on_lane, has_lanes) = (on_lane.clone(), !matrix.registers.is_empty());
    let clicked = if is_sum { clicked_sum } else { clicked_factor };
    let onclick = move |event: MouseEvent| {
        let element = event.target_unchecked_into::<Element>().get_attribute("value").and_then(|it| it.parse().ok());
        if let Some(element) = element.filter(|&it: &usize| has_lanes && it < lanes.len()) {
            clicked.set(Some(element));
            on_lane.emit(lanes[element]);
        }
    };
    let table = Table { picture, matrix, marks: &marks[*shown], picked, notation: *notation };
    html! {
        <figure class="matrices">
            <figcaption>
                { with_code(explanation) }
                { for picture.notes.iter().map(|note| html! { <>{ " " }{ with_code(note) }</> }) }
            </figcaption>
            <div class="equation" role="group" aria-label="Matrix">{ for matrices.iter().enumerate().map(choice) }</div>
            <div class="blocks mono" data-roves="" ref={scroller} {onclick}>{ table.view() }</div>
            <p class="sum mono">
                { for picked.map(|element| html! { <span>{ table.describe(element) }</span> }) }
                <span>{ picture.sum(result, MOST_PRODUCTS, *notation) }</span>
            </p>
        </figure>
    }
}

/// The block, or the copy, that the written sum is in.
fn picked_block(matrix: &MatrixView, marks: &Marks) -> u32 {
    marks.summed.first().map_or(0, |&element| matrix.position(element)[0])
}

fn map(matrix: &MatrixView, marks: &Marks, block: u32) -> Html {
    let squares = |elements: &[usize]| {
        let positions = elements.iter().map(|&element| matrix.position(element)).filter(|at| at[0] == block);
        positions.map(|[_, row, column]| format!("M{column} {row}h1v1h-1z")).collect::<String>()
    };
    let (columns, rows) = (matrix.columns, matrix.rows);
    html! {
        <svg viewBox={format!("0 0 {columns} {rows}")} aria-hidden="true">
            <rect width={columns.to_string()} height={rows.to_string()} />
            <path class="summed" d={squares(&marks.summed)} />
            <path class="held" d={squares(&marks.held)} />
        </svg>
    }
}

/// Centres the picked element if it is out of view, and moves nothing but the table.
fn scroll_to_pick(scroller: Element) {
    let Ok(Some(cell)) = scroller.query_selector(".picked") else { return };
    let (cell, view) = (cell.get_bounding_client_rect(), scroller.get_bounding_client_rect());
    let shift = |start: f64, size: f64, view_start: f64, view_size: f64| {
        let is_in_view = (0.0..view_size - size).contains(&(start - view_start));
        if is_in_view { 0 } else { (start - view_start - view_size / 2.0) as i32 }
    };
    scroller.set_scroll_top(scroller.scroll_top() + shift(cell.top(), cell.height(), view.top(), view.height()));
    scroller.set_scroll_left(scroller.scroll_left() + shift(cell.left(), cell.width(), view.left(), view.width()));
}
