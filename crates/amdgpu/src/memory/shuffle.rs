//! `ds_permute_b32`, `ds_bpermute_b32` and `ds_swizzle_b32`, which move data between lanes.

use lanestep_bits::amdgpu::swizzled_lane;
use lanestep_machine::{AccessId, Format, Trace};
use lanestep_term::Value;

use super::Op;
use super::table::Shuffle;
use crate::gpu::{GFX9, GFX10, GFX11};
use crate::register::Registers;
use crate::syntax::{Line, Refusal, invalid};
use crate::wave::{Wave, lanes};

const QUAD_MODE: i64 = 0x8000;
const ROTATE_MODE: i64 = 0xc000;
const FFT_MODE: i64 = 0xe000;

/// Takes the `offset` of a swizzle: a number, or `swizzle(MODE, ...)`.
pub(super) fn take_pattern(line: &mut Line, has_rotate: bool) -> Result<i64, Refusal> {
    let Some(text) = line.take_text("offset") else { return Ok(0) };
    let upper = text.to_ascii_uppercase();
    let Some(call) = upper.strip_prefix("SWIZZLE(").and_then(|call| call.strip_suffix(')')) else {
        return Ok(line.int(text)? & 0xffff);
    };
    let (mode, arguments) = call.split_once(',').unwrap_or((call, ""));
    let masks = |and: i64, or: i64, xor: i64| Ok(and & 31 | (or & 31) << 5 | (xor & 31) << 10);
    if let ("BITMASK_PERM", 5, letters) =
        (mode.trim(), arguments.trim().trim_matches('"').len(), arguments.trim().trim_matches('"'))
    {
        let bits =
            |wanted: &str| letters.chars().fold(0, |bits, letter| bits << 1 | i64::from(wanted.contains(letter)));
        return masks(bits("PI"), bits("1"), bits("I"));
    }
    let numbers = arguments.split(',').map(|number| line.int(number)).collect::<Result<Vec<_>, _>>()?;
    match (mode.trim(), &numbers[..]) {
        ("QUAD_PERM", &[a @ 0..4, b @ 0..4, c @ 0..4, d @ 0..4]) => Ok(QUAD_MODE | a | b << 2 | c << 4 | d << 6),
        ("SWAP", &[size @ (1 | 2 | 4 | 8 | 16)]) => masks(31, 0, size),
        ("REVERSE", &[size @ (2 | 4 | 8 | 16 | 32)]) => masks(31, 0, size - 1),
        ("BROADCAST", &[size @ (2 | 4 | 8 | 16 | 32), lane]) if (0..size).contains(&lane) => masks(32 - size, lane, 0),
        ("ROTATE", &[direction @ 0..2, size @ 0..32]) if has_rotate => Ok(ROTATE_MODE | direction << 10 | size << 5),
        ("FFT", &[mask @ 0..32]) if has_rotate => Ok(FFT_MODE | mask),
        _ => invalid(format!("`{text}` is not a swizzle pattern")),
    }
}

/// The source of a lane to which nothing is pushed.
const NO_LANE: u32 = 64;

impl Op {
    /// A lane that gets nothing from an active lane gets zero.
    pub(super) fn shuffle(&self, shuffle: Shuffle, wave: &mut Wave, mut trace: Option<&mut Trace>) {
        let (Some(destination), Some(data)) = (self.destination, self.data) else { return };
        let exec = wave.read_exec();
        let (running, sources) = (wave.candidate_lanes(exec), self.sources(shuffle, wave, exec));
        let mut values = [Value::new(0); 64];
        for lane in lanes(running) {
            for from in wave.candidates(sources[lane], wave.gpu.wave_size) {
                let is_taken = sources[lane].eq(from) & exec.bit(from);
                values[lane] = is_taken.select(wave.read(data, from as usize), values[lane]);
            }
        }
        let reads = trace.as_deref_mut().map(|trace| self.trace_shuffled(data, wave, trace));
        for lane in lanes(running) {
            exec.bit(lane as u32).then(|| wave.write(destination, lane, values[lane]));
        }
        let (Some(trace), Some(reads)) = (trace, reads) else { return };
        for lane in lanes(running) {
            let sender = reads.get(sources[lane].known() as usize).copied().flatten();
            let chooser = if shuffle == Shuffle::Push { sender } else { reads[lane] };
            let fed_by = [sender.map(|reads| reads.data), chooser.and_then(|reads| reads.address)];
            let written = wave.traced(destination, lane, 0, Format::WORD);
            trace.write_from(&destination.to_string(), written, fed_by.into_iter().flatten().collect());
        }
    }

    /// For each active lane, the lane whose data it gets. Of two that push to the same lane, the higher wins.
    fn sources(&self, shuffle: Shuffle, wave: &Wave, exec: Value<u64>) -> [Value<u32>; 64] {
        let (gpu, locator) = (wave.gpu, self.addressing.locator(wave));
        // On gfx10 and gfx11 each half of a wave of 64 is on its own.
        let reach = if gpu.is(GFX10.to(GFX11)) { 31 } else { gpu.wave_size - 1 };
        let addressed =
            |lane: usize| lane as u32 & !reach | (locator.locate(wave, lane, 0).offset >> 2).cast::<u32>() & reach;
        let pattern = self.addressing.offsets[0] as u16;
        let mut sources = [Value::new(NO_LANE); 64];
        for lane in lanes(wave.candidate_lanes(exec)) {
            match shuffle {
                Shuffle::Pull => sources[lane] = addressed(lane),
                Shuffle::Swizzle => sources[lane] = swizzled_lane(pattern, lane as u32, gpu.is(GFX9.onward())).into(),
                Shuffle::Push => {
                    let (is_active, named) = (exec.bit(lane as u32), addressed(lane));
                    for to in wave.candidates(named, gpu.wave_size) {
                        sources[to as usize] = (is_active & named.eq(to)).select(lane as u32, sources[to as usize]);
                    }
                }
            }
        }
        sources
    }

    fn trace_shuffled(&self, data: Registers, wave: &Wave, trace: &mut Trace) -> [Option<LaneReads>; 64] {
        let mut reads = [None; 64];
        for lane in lanes(wave.exec()) {
            let data = trace.read(&data.to_string(), wave.traced(data, lane, 0, Format::WORD));
            reads[lane] = Some(LaneReads { data, address: self.addressing.trace_lane(wave, lane, trace) });
        }
        reads
    }
}

#[derive(Clone, Copy)]
struct LaneReads {
    data: AccessId,
    address: Option<AccessId>,
}
