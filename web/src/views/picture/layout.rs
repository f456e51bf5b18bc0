//! Where the lanes of a step's picture go.
//!
//! Operands are laid out in bands, sources above destinations. An operation that works lane by lane has a band for
//! each operand, so that a lane reads down its column like a sum. One that moves lanes about has all its sources side
//! by side in one band, and all its destinations in another, so that every arrow can be followed.

use std::collections::BTreeSet;

use lanestep_core::view::{Picture, PictureRow};

/// The most lanes that share a band.
const MOST_SIDE_BY_SIDE: usize = 16;
/// The most lanes that a row shows without a window.
const MOST_SHOWN: usize = 16;
/// Between two operands in a band, as a share of its width.
const GAP: f64 = 0.04;
/// Of a flag, against that of a number.
const FLAG_WIDTH: f64 = 0.3;

/// An operand's place in its band, in shares of the band's width.
pub struct Slot {
    pub row: usize,
    /// Whether it is one value for the whole step, rather than one for each lane.
    pub is_whole: bool,
    pub left: f64,
    pub width: f64,
    /// For each column, the index into the row's lanes; `None` where that lane took no part.
    pub columns: Vec<Option<usize>>,
}

pub struct Layout {
    pub bands: Vec<Vec<Slot>>,
    /// The lane numbers of the columns, where all operands share them.
    pub ruler: Vec<u32>,
}

impl Layout {
    /// A wave has too many lanes to write out, so only `window` of them around `followed` are shown.
    pub fn new(picture: &Picture, followed: u32, window: u32, is_wave: bool) -> Layout {
        let rows = &picture.rows;
        let index = |(row, lane): (u32, u32)| rows[row as usize].lanes[lane as usize].index;
        let is_windowed = is_wave || rows.iter().any(|row| row.lanes.len() > MOST_SHOWN);
        let whole: Vec<bool> =
            (0..rows.len()).map(|row| rows[row].lanes.len() == 1 && is_shared(picture, row, is_wave)).collect();
        let is_whole = |row: usize| whole[row];
        let in_window = |lane: u32| !is_windowed || lane / window == followed / window;

        let spread: Vec<usize> = (0..rows.len()).filter(|row| !is_whole(*row)).collect();
        let flows =
            || picture.arrows.iter().filter(|arrow| !is_whole(arrow.from.0 as usize) && !is_whole(arrow.to.0 as usize));
        let mut ruler: BTreeSet<u32> = spread
            .iter()
            .flat_map(|row| &rows[*row].lanes)
            .map(|lane| lane.index)
            .filter(|lane| in_window(*lane))
            .collect();
        ruler.extend(flows().filter(|arrow| in_window(index(arrow.to))).map(|arrow| index(arrow.from)));
        let is_lanewise = flows().all(|arrow| index(arrow.from) == index(arrow.to))
            && spread.iter().all(|row| distinct_lanes(&rows[*row]));

        let slot = |row: usize, aligned: bool| {
            let lanes = &rows[row].lanes;
            let columns = match aligned {
                true => ruler.iter().map(|wanted| lanes.iter().position(|lane| lane.index == *wanted)).collect(),
                false => (0..lanes.len())
                    .filter(|lane| is_whole(row) || ruler.contains(&lanes[*lane].index))
                    .map(Some)
                    .collect(),
            };
            Slot { row, is_whole: is_whole(row), left: 0.0, width: 1.0, columns }
        };
        let aligned = is_lanewise || is_wave && spread.iter().all(|row| distinct_lanes(&rows[*row]));
        let most_bits = spread.iter().map(|row| total_bits(&rows[*row])).max().unwrap_or(1);
        let changes_width = !is_wave && is_lanewise && spread.iter().all(|row| rows[*row].lanes.len() == ruler.len());
        let mut bands = Vec::new();
        for destinations in [false, true] {
            let here = || (0..rows.len()).filter(|row| rows[*row].is_destination == destinations);
            let wholes: Vec<Slot> = here().filter(|row| is_whole(*row)).map(|row| slot(row, false)).collect();
            let mut spreads: Vec<Slot> = here().filter(|row| !is_whole(*row)).map(|row| slot(row, aligned)).collect();
            let mut these: Vec<Vec<Slot>> = Vec::new();
            if !aligned && spreads.iter().map(|slot| slot.columns.len()).sum::<usize>() <= MOST_SIDE_BY_SIDE {
                these.push(side_by_side(spreads, rows));
            } else {
                // A narrow operand is drawn narrow, so that widening fans out.
                for slot in spreads.iter_mut().filter(|slot| changes_width && rows[slot.row].format.bits >= 8) {
                    slot.width = (total_bits(&rows[slot.row]) as f64 / most_bits as f64).max(0.6);
                    slot.left = (1.0 - slot.width) / 2.0;
                }
                these.extend(spreads.into_iter().map(|slot| vec![slot]));
            }
            these.insert(if destinations { these.len() } else { 0 }, side_by_side(wholes, rows));
            bands.extend(these.into_iter().filter(|band| !band.is_empty()));
        }
        let full_width = bands.iter().flatten().filter(|slot| !is_whole(slot.row)).all(|slot| slot.width == 1.0);
        let is_regular = aligned || spread.iter().all(|row| rows[*row].lanes.len() == ruler.len());
        let ruler = if is_regular && full_width { ruler.into_iter().collect() } else { Vec::new() };
        Layout { bands, ruler }
    }

    /// The left and right edges of a lane, if it is shown.
    pub fn edges(&self, (row, lane): (u32, u32)) -> Option<(f64, f64)> {
        let slot = self.bands.iter().flatten().find(|slot| slot.row == row as usize)?;
        let column = slot.columns.iter().position(|shown| *shown == Some(lane as usize))?;
        let width = slot.width / slot.columns.len() as f64;
        let left = slot.left + width * column as f64;
        Some((left, left + width))
    }
}

/// Whether a row of one lane belongs to the whole step, like an immediate or a sum of all lanes, and not to one lane.
fn is_shared(picture: &Picture, row: usize, is_wave: bool) -> bool {
    let rows = &picture.rows;
    let opposite = rows.iter().filter(|other| other.is_destination != rows[row].is_destination);
    let most_lanes = opposite.map(|other| other.lanes.iter().filter(|lane| !lane.masked).count()).max().unwrap_or(0);
    let arrows =
        picture.arrows.iter().filter(|arrow| arrow.from.0 as usize == row || arrow.to.0 as usize == row).count();
    let is_scalar_step = rows.iter().all(|other| other.lanes.len() == 1);
    let is_lone_lane = is_wave && rows[row].lanes[0].index > 0;
    is_scalar_step || !is_lone_lane && (arrows == 0 || arrows >= most_lanes && (is_wave || most_lanes > 1))
}

fn distinct_lanes(row: &PictureRow) -> bool {
    row.lanes.windows(2).all(|pair| pair[0].index != pair[1].index)
}

fn total_bits(row: &PictureRow) -> usize {
    row.lanes.len() * usize::from(row.format.bits)
}

fn side_by_side(mut slots: Vec<Slot>, rows: &[PictureRow]) -> Vec<Slot> {
    slots.retain(|slot| !slot.columns.is_empty());
    let weight =
        |slot: &Slot| slot.columns.len() as f64 * if rows[slot.row].format.bits == 1 { FLAG_WIDTH } else { 1.0 };
    let total: f64 = slots.iter().map(weight).sum();
    let room = 1.0 - GAP * slots.len().saturating_sub(1) as f64;
    let mut left = 0.0;
    for slot in &mut slots {
        (slot.left, slot.width) = (left, room * weight(slot) / total);
        left += slot.width + GAP;
    }
    slots
}
