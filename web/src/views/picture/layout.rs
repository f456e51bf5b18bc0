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
/// How far type may shrink so that operands can share a band.
const LEAST_SCALE: f64 = 0.85;

/// How much a picture has to show, and in what room. Both count characters.
pub struct Measures {
    pub room: usize,
    /// For each row, its longest value.
    pub widest: Vec<usize>,
}

impl Measures {
    /// What a slot needs for its values and for the name above them.
    fn need(&self, slot: &Slot, rows: &[PictureRow]) -> usize {
        (slot.columns.len() * (self.widest[slot.row] + 1)).max(rows[slot.row].name.len() + 1)
    }

    fn fit(&self, slots: &[Slot], rows: &[PictureRow]) -> bool {
        let needed: usize = slots.iter().map(|slot| self.need(slot, rows)).sum();
        needed as f64 * LEAST_SCALE <= self.room as f64 * (1.0 - GAP * slots.len().saturating_sub(1) as f64)
    }

    /// How many lanes of a wave fit across.
    fn window(&self, rows: &[PictureRow]) -> u32 {
        let spread = rows.iter().zip(&self.widest).filter(|(row, _)| row.lanes.len() > 1);
        let fitting = self.room / (spread.map(|(_, widest)| *widest).max().unwrap_or(0) + 1);
        [8, 4, 2].into_iter().find(|lanes| *lanes as usize <= fitting).unwrap_or(1)
    }
}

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
    /// A wave has too many lanes to write out, so only a window of them around `followed` are shown.
    pub fn new(picture: &Picture, followed: u32, measures: &Measures, is_wave: bool) -> Layout {
        let (rows, window) = (&picture.rows, measures.window(&picture.rows));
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
            let columns: usize = spreads.iter().map(|slot| slot.columns.len()).sum();
            if !aligned && columns <= MOST_SIDE_BY_SIDE {
                these = in_bands(spreads, rows, measures);
            } else {
                // A narrow operand is drawn narrow, so that widening fans out.
                for slot in spreads.iter_mut().filter(|slot| changes_width && rows[slot.row].format.bits >= 8) {
                    let least = (measures.need(slot, rows) as f64 / measures.room as f64).clamp(0.6, 1.0);
                    slot.width = (total_bits(&rows[slot.row]) as f64 / most_bits as f64).max(least);
                    slot.left = (1.0 - slot.width) / 2.0;
                }
                these.extend(spreads.into_iter().map(|slot| vec![slot]));
            }
            let at = if destinations { these.len() } else { 0 };
            these.splice(at..at, in_bands(wholes, rows, measures));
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
    let most_lanes =
        opposite.clone().map(|other| other.lanes.iter().filter(|lane| !lane.masked).count()).max().unwrap_or(0);
    let arrows =
        picture.arrows.iter().filter(|arrow| arrow.from.0 as usize == row || arrow.to.0 as usize == row).count();
    let is_scalar_step = rows.iter().all(|other| other.lanes.len() == 1);
    // A wave with only its first lane on reads one value of each source, and that is the lane's own.
    let is_first_alone =
        most_lanes == 1 && opposite.clone().any(|other| other.lanes.len() > 1 && !other.lanes[0].masked);
    let is_lone_lane = is_wave && (rows[row].lanes[0].index > 0 || is_first_alone && arrows > 0);
    is_scalar_step || !is_lone_lane && (arrows == 0 || arrows >= most_lanes && (is_wave || most_lanes > 1))
}

fn distinct_lanes(row: &PictureRow) -> bool {
    row.lanes.windows(2).all(|pair| pair[0].index != pair[1].index)
}

fn total_bits(row: &PictureRow) -> usize {
    row.lanes.len() * usize::from(row.format.bits)
}

/// Puts slots side by side, in as few bands as they fit in.
fn in_bands(slots: Vec<Slot>, rows: &[PictureRow], measures: &Measures) -> Vec<Vec<Slot>> {
    let mut bands: Vec<Vec<Slot>> = vec![Vec::new()];
    for slot in slots.into_iter().filter(|slot| !slot.columns.is_empty()) {
        let band = bands.last_mut().expect("there is a first band");
        band.push(slot);
        if band.len() > 1 && !measures.fit(band, rows) {
            let next = band.split_off(band.len() - 1);
            bands.push(next);
        }
    }
    bands.into_iter().map(|band| side_by_side(band, rows, measures)).collect()
}

fn side_by_side(mut slots: Vec<Slot>, rows: &[PictureRow], measures: &Measures) -> Vec<Slot> {
    let weight = |slot: &Slot| measures.need(slot, rows) as f64;
    // Where there is room, numbers get slots of one width, and only flags narrower ones.
    let widest = slots.iter().map(weight).fold(0.0, f64::max);
    let is_roomy = slots.iter().all(|slot| slot.is_whole) && widest * (slots.len() + 1) as f64 <= measures.room as f64;
    let weight = |slot: &Slot| match rows[slot.row].format.bits {
        _ if !is_roomy => weight(slot),
        1 => weight(slot).max(widest / 2.0),
        _ => widest,
    };
    let total: f64 = slots.iter().map(weight).sum();
    let room = 1.0 - GAP * slots.len().saturating_sub(1) as f64;
    let mut left = 0.0;
    for slot in &mut slots {
        (slot.left, slot.width) = (left, room * weight(slot) / total);
        left += slot.width + GAP;
    }
    slots
}
