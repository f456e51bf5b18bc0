//! Gives each group a place, in order of where it starts, and picks the groups to spill.

use rustc_hash::FxHashMap;

use super::RegisterFile;
use super::coalesce::{Group, Groups};
use crate::code::Bank;

/// The most spill slots of one bank, in units.
const SPILL_SLOTS: u32 = 2048;

/// A stretch of positions in which a unit is taken, by a group or (`None`) by an instruction that names it.
#[derive(Clone, Copy)]
struct Lease {
    start: u32,
    end: u32,
    holder: Option<usize>,
}

struct Scan<'a> {
    groups: &'a [Group],
    /// By bank and unit, sorted.
    leases: [Vec<Vec<Lease>>; 4],
    placement: Vec<Option<u32>>,
}

/// Each group's first unit, or `None` where it has to be spilled.
pub(super) fn place(all: &Groups, file: &dyn RegisterFile) -> Result<Vec<Option<u32>>, String> {
    let groups = &all.groups[..];
    let fixed = |bank: usize| {
        let lease = |&(start, end): &(u32, u32)| Lease { start, end, holder: None };
        all.fixed[bank].iter().map(|ranges| ranges.iter().map(lease).collect()).collect()
    };
    let slots = || vec![Vec::new(); SPILL_SLOTS as usize];
    let mut scan =
        Scan { groups, leases: [fixed(0), fixed(1), slots(), slots()], placement: vec![Some(0); groups.len()] };
    let shape = |group: &Group| (group.bank, group.units.len() as u32, group.confined);
    let (mut waiting, mut starts) = (Vec::new(), FxHashMap::default());
    for (index, group) in groups.iter().enumerate() {
        let Some((start, _)) = extent(group) else { continue };
        let starts = starts.entry(shape(group)).or_insert_with(|| candidates(file, shape(group)));
        match group.hints.iter().find(|&hint| starts.contains(hint) && scan.is_free(group, *hint)) {
            Some(&hint) => scan.occupy(index, hint),
            None => waiting.push((start, index as u32)),
        }
    }
    waiting.sort_unstable();
    for (_, index) in waiting {
        scan.place(index as usize, &starts[&shape(&groups[index as usize])])?;
    }
    Ok(scan.placement)
}

fn candidates(file: &dyn RegisterFile, (bank, width, confined): (Bank, u32, bool)) -> Vec<u32> {
    if bank.is_spill() {
        return (0..=SPILL_SLOTS - width).step_by(file.slot_alignment(width) as usize).collect();
    }
    let order = file.order(bank, confined);
    let fits =
        |&first: &u32| first % file.alignment(bank, width) == 0 && (first..first + width).all(|u| order.contains(&u));
    order.iter().copied().filter(fits).collect()
}

fn extent(group: &Group) -> Option<(u32, u32)> {
    let start = group.units.iter().filter_map(|ranges| Some(ranges.first()?.0)).min()?;
    Some((start, group.units.iter().filter_map(|ranges| Some(ranges.last()?.1)).max()?))
}

/// What spilling would cost for the room that it makes.
fn weight(group: &Group) -> u64 {
    match extent(group) {
        Some((start, end)) if group.spillable => (u64::from(group.mentions) << 24) / u64::from(end - start),
        _ => u64::MAX,
    }
}

impl Scan<'_> {
    fn place(&mut self, index: usize, starts: &[u32]) -> Result<(), String> {
        let (groups, group) = (self.groups, &self.groups[index]);
        if let Some(&first) = starts.iter().find(|&&first| self.is_free(group, first)) {
            self.occupy(index, first);
            return Ok(());
        }
        let price = |first| self.rivals(group, first).map(|rival| rival.map_or(u64::MAX, |r| weight(&groups[r]))).max();
        match starts.iter().map(|&first| (price(first).unwrap_or(0), first)).min() {
            Some((price, first)) if price < weight(group) => {
                for rival in self.rivals(group, first).flatten().collect::<Vec<_>>() {
                    self.evict(rival);
                }
                self.occupy(index, first);
            }
            _ if group.spillable => self.placement[index] = None,
            _ => return Err("more live values than registers and spill slots hold".into()),
        }
        Ok(())
    }

    /// Who holds the units from `first` on while `group` needs them.
    fn rivals(&self, group: &Group, first: u32) -> impl Iterator<Item = Option<usize>> {
        group.units.iter().zip(&self.leases[group.bank as usize][first as usize..]).flat_map(|(ranges, leases)| {
            ranges.iter().flat_map(|&(start, end)| {
                let from = leases.partition_point(|lease| lease.end <= start);
                leases[from..].iter().take_while(move |lease| lease.start < end).map(|lease| lease.holder)
            })
        })
    }

    fn is_free(&self, group: &Group, first: u32) -> bool {
        self.rivals(group, first).next().is_none()
    }

    fn occupy(&mut self, index: usize, first: u32) {
        let group = &self.groups[index];
        for (ranges, leases) in group.units.iter().zip(&mut self.leases[group.bank as usize][first as usize..]) {
            for &(start, end) in ranges {
                let at = leases.partition_point(|lease| lease.start < start);
                leases.insert(at, Lease { start, end, holder: Some(index) });
            }
        }
        self.placement[index] = Some(first);
    }

    fn evict(&mut self, index: usize) {
        let group = &self.groups[index];
        if let Some(first) = self.placement[index].take() {
            for leases in &mut self.leases[group.bank as usize][first as usize..][..group.units.len()] {
                leases.retain(|lease| lease.holder != Some(index));
            }
        }
    }
}
