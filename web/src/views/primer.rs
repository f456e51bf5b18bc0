//! The primer, for someone who has never met a lane, a wave or EXEC.

use yew::prelude::*;

/// A labelled row of eight lanes. A lane that is switched off is written `·`.
type SketchRow = (&'static str, &'static str);

const TOPICS: [(&str, &str, &[SketchRow]); 5] = [
    (
        "Lanes",
        "A vector register holds several small numbers side by side, each in its own lane, and one instruction works \
         on all of them at once. Lane 0 is drawn on the left. The bits do not know their type: the same 128 bits are \
         eight 16-bit lanes to one instruction and four floats to the next.",
        &[("a", "1 2 3 4 5 6 7 8"), ("b", "10 10 10 10 20 20 20 20"), ("a + b", "11 12 13 14 25 26 27 28")],
    ),
    (
        "Waves",
        "A GPU runs one function for thousands of work-items, in waves of 32 or 64. Each work-item is one lane of its \
         wave. A vector register has a value for every lane; a scalar register has one for the whole wave. A value \
         that is the same in all lanes is uniform, and any other is divergent.",
        &[],
    ),
    (
        "EXEC and predicates",
        "A wave has one program counter, so its lanes cannot branch apart. Instead a mask, EXEC, says which lanes \
         take part: the wave runs one side of an if with some lanes on, then the other side with the rest. A lane \
         that is off keeps its old value. ARM's MVE does the same with a predicate.",
        &[("x", "0 1 2 3 4 5 6 7"), ("x is odd", "· 1 · 1 · 1 · 1"), ("3x + 1", "· 4 · 10 · 16 · 22")],
    ),
    (
        "IR and assembly",
        "LLVM IR says what a function computes, and a compiler chooses instructions that should compute the same. \
         lanestep runs both on many inputs, and then tries to prove that they agree on all. A pale match is tested: \
         no input that was tried told them apart. A solid one is proved. A mismatch comes with an input that you \
         can step through.",
        &[],
    ),
    (
        "Reading the page",
        "Press Step. The picture shows where each lane went. A value that the step wrote is bold and underlined, \
         one that it read has a dotted line, and junk that nothing has written is hatched. Click a lane or a byte to \
         jump to the step that wrote it.",
        &[],
    ),
];

pub fn view() -> Html {
    let topic = |(title, text, rows): &(&str, &str, &[SketchRow])| {
        html! {
            <section>
                <h3>{ *title }</h3>
                <p>{ *text }</p>
                { for rows.iter().map(sketch) }
            </section>
        }
    };
    TOPICS.iter().map(topic).collect()
}

fn sketch((label, lanes): &SketchRow) -> Html {
    let lane = |value: &str| html! { <span class={(value == "·").then_some("off")}>{ value }</span> };
    html! { <div class="sketch">{ *label }{ for lanes.split(' ').map(lane) }</div> }
}
