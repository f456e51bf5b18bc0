//! Writes the instructions that take a list of registers: table look-ups, and loads and stores of several vectors.
//!
//! NEON's lists hold at most four D registers. So three or four Q registers take two instructions, of which the first
//! steps the address on.

use lanestep_target::intrinsic::{Call, Shape};

const LONGEST_LIST: usize = 4;

/// The vectors that a call loads, or stores from argument 1 on.
struct Transfer<'a> {
    /// `ld` or `st`.
    direction: &'a str,
    count: usize,
    shape: Shape,
}

impl<'a> Transfer<'a> {
    /// `words` are the direction and the number of vectors.
    fn new(call: &Call, words: &[&'a str]) -> Option<Self> {
        let (direction, count) = (words[0], words[1].parse().ok()?);
        let shapes: Vec<Shape> = match direction {
            "ld" => call.results.clone(),
            _ => call.arguments.iter().skip(1).take(count).map(|argument| argument.shape).collect(),
        };
        let shape = *shapes.first()?;
        (shapes == vec![shape; count]).then_some(Self { direction, count, shape })
    }

    fn size(&self) -> u32 {
        self.shape.element.bits()
    }

    /// How a blank names each D register of a vector.
    fn halves(&self) -> &'static [&'static str] {
        if self.shape.bits() == 128 { &["listed low", "listed high"] } else { &["listed"] }
    }

    fn register(&self, vector: usize, constraint: &str) -> String {
        match self.direction {
            "ld" => format!("{{out{vector} {constraint}}}"),
            _ => format!("{{{} {constraint}}}", vector + 1),
        }
    }

    /// One half of every vector, each followed by `lane`.
    fn each_vector(&self, half: &str, lane: &str) -> Vec<String> {
        (0..self.count).map(|vector| self.register(vector, half) + lane).collect()
    }

    fn all_registers(&self) -> Vec<String> {
        (0..self.count).flat_map(|vector| self.halves().iter().map(move |half| self.register(vector, half))).collect()
    }

    /// An instruction for each list, on consecutive blocks of memory.
    fn in_turn(&self, members: usize, lists: &[Vec<String>]) -> String {
        let address = if lists.len() > 1 { "{0 spoilt}" } else { "{0}" };
        let line = |list: &Vec<String>| format!("v$1{members}.{} {}, [{address}]", self.size(), braced(list));
        lists.iter().map(line).collect::<Vec<_>>().join("!\n")
    }

    fn in_sequence(&self) -> String {
        self.in_turn(1, &self.all_registers().chunks(LONGEST_LIST).map(<[String]>::to_vec).collect::<Vec<_>>())
    }
}

fn braced(list: &[String]) -> String {
    ["{{", &list.join(", "), "}}"].concat()
}

pub(super) fn in_sequence(call: &Call, words: &[&str]) -> Option<String> {
    Some(Transfer::new(call, words)?.in_sequence())
}

pub(super) fn interleaved(call: &Call, words: &[&str]) -> Option<String> {
    let transfer = Transfer::new(call, words)?;
    Some(match transfer.count {
        // Vectors of one lane are the same interleaved or not.
        count if count == 1 || transfer.shape.leaves() == 1 => transfer.in_sequence(),
        2 => transfer.in_turn(2, &[transfer.all_registers()]),
        count => {
            let lists: Vec<_> = transfer.halves().iter().map(|half| transfer.each_vector(half, "")).collect();
            transfer.in_turn(count, &lists)
        }
    })
}

pub(super) fn one_lane(call: &Call, words: &[&str]) -> Option<String> {
    let transfer = Transfer::new(call, words)?;
    let (lane, lanes_in_half) =
        (usize::try_from(call.literal(transfer.count + 1)?).ok()?, 64 / transfer.size() as usize);
    let (half, lane) = (transfer.halves().get(lane / lanes_in_half)?, lane % lanes_in_half);
    let register = |vector: usize| match transfer.direction {
        "ld" => format!("{{out{vector}={} {half}}}[{lane}]", vector + 1),
        _ => format!("{}[{lane}]", transfer.register(vector, half)),
    };
    Some(transfer.in_turn(transfer.count, &[(0..transfer.count).map(register).collect()]))
}

pub(super) fn all_lanes(call: &Call, words: &[&str]) -> Option<String> {
    let transfer = Transfer::new(call, words)?;
    if transfer.shape.leaves() == 1 {
        return Some(transfer.in_sequence());
    }
    let line = |half: &&str| transfer.in_turn(transfer.count, &[transfer.each_vector(half, "[]")]);
    Some(transfer.halves().iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// MVE's interleaving transfers. A load stands for all its stages, but a store for the one in its last argument.
pub(super) fn stages(call: &Call, words: &[&str]) -> Option<String> {
    let transfer = Transfer::new(call, words)?;
    let list = braced(&transfer.each_vector("listed", ""));
    let line = |stage: i64| format!("v$1$2{stage}.{} {list}, [{{0}}]", transfer.size());
    Some(match transfer.direction {
        "ld" => (0..transfer.count as i64).map(line).collect::<Vec<_>>().join("\n"),
        _ => line(call.literal(transfer.count + 1)?),
    })
}

/// The table's registers come before the indices, and for `vtbx` after the lanes to keep.
pub(super) fn look_up(call: &Call, words: &[&str]) -> Option<String> {
    let (first, destination) = if words[0] == "x" { (1, "{out=0}") } else { (0, "{out}") };
    let indices = first + words[1].parse::<usize>().ok()?;
    let table: Vec<String> = (first..indices).map(|argument| format!("{{{argument} listed}}")).collect();
    (call.arguments.len() == indices + 1).then(|| format!("vtb$1.8 {destination}, {}, {{{indices}}}", braced(&table)))
}
