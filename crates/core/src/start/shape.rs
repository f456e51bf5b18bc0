//! Chooses which work-items run.

use lanestep_bits::Rng;
use lanestep_target::{Body, Convention, Grid, Scalar, Signature};

use crate::case::Runnable;

/// One full wave, the workgroup that a kernel demands, or the grid that the user has stated.
pub(crate) fn full(runnable: &Runnable) -> Grid {
    if let Some(stated) = &runnable.preconditions.grid {
        return stated.clone();
    }
    let wave = Grid::wave(runnable.program.wave_size());
    if wave.wave_size == 1 {
        return wave;
    }
    let grid = Grid { group_size: group_size(runnable, wave.wave_size, true), ..wave };
    if returns_from_one_lane(runnable) && !sets_exec(runnable) { Grid { active_lanes: 1, ..grid } } else { grid }
}

/// A grid for the search. Most are small: they run fast, and one work-item's undefined behaviour drops them all.
pub(crate) fn varied(runnable: &Runnable, rng: &mut Rng) -> Grid {
    let full = full(runnable);
    if full.wave_size == 1 || runnable.preconditions.grid.is_some() || sets_exec(runnable) {
        return full;
    }
    let first_group = first_group(runnable, 2 * full.items_per_group(), rng);
    let is_flat = rng.one_in(2);
    let size = |items| Grid { group_size: group_size(runnable, items, is_flat), first_group, ..full };
    let grid = size(full.wave_size);
    match (rng.below(8), runnable.is_kernel()) {
        _ if returns_from_one_lane(runnable) => solo(&grid, rng),
        (1.., _) if multiplies_matrices(runnable) => grid,
        (0, true) if rng.one_in(3) => size(2 * grid.wave_size),
        (0, _) => grid,
        (1..=3, true) => size(4),
        (1..=3, false) => {
            // One lane for each of four values.
            let lanes = (0..4).map(|value| 1 << (rng.below(u64::from(grid.wave_size) / 4) * 4 + value));
            Grid { active_lanes: lanes.sum(), ..grid }
        }
        _ if rng.one_in(2) && runnable.is_kernel() => size(1),
        _ => solo(&grid, rng),
    }
}

/// The largest workgroup that a kernel allows, if its work-items can tell one another apart.
pub(crate) fn largest(runnable: &Runnable, is_flat: bool) -> Option<Grid> {
    let is_worthwhile = is_free(runnable)
        && (calls(runnable, "workitem.id")
            || calls(runnable, "wave.id")
            || calls(runnable, "barrier")
            || body(runnable).is_some_and(|it| it.has_calls));
    is_worthwhile.then(|| Grid { group_size: group_size(runnable, Grid::MAX_GROUP_SIZE, is_flat), ..full(runnable) })
}

/// The usual workgroups of a kernel that shares a tile among its work-items, as far as this one may have them.
pub(crate) fn tiled(runnable: &Runnable) -> Vec<Grid> {
    let sizes: &[[u32; 3]] = match calls(runnable, "workitem.id.y") {
        _ if !is_free(runnable) || !calls(runnable, "barrier") => &[],
        true => &[[16, 16, 1], [32, 32, 1], [8, 8, 1]],
        false => &[[256, 1, 1]],
    };
    let grids = sizes.iter().filter_map(|&size| stated(runnable, size, [1; 3]).ok());
    let grids = multiplies_matrices(runnable).then(|| for_matrices(runnable)).into_iter().chain(grids);
    grids.filter(|grid| *grid != full(runnable)).collect()
}

/// Where waves share their tiles, as many of them as the kernel allows, up to the usual 256 work-items.
pub(crate) fn for_matrices(runnable: &Runnable) -> Grid {
    match is_free(runnable) && calls(runnable, "barrier") {
        true => Grid { group_size: group_size(runnable, 256, true), ..full(runnable) },
        false => full(runnable),
    }
}

/// A grid that the user asks for, if the function can be launched on it.
pub(crate) fn stated(runnable: &Runnable, group_size: [u32; 3], groups: [u32; 3]) -> Result<Grid, String> {
    let grid = within_limits(Grid { group_size, groups, ..Grid::wave(runnable.program.wave_size()) })?;
    let ((least, most), items) = (bounds(runnable), grid.items_per_group());
    match runnable.required_group_size {
        _ if grid.wave_size == 1 => Err("a grid is for a GPU, and this target runs one thread".to_owned()),
        _ if !runnable.is_kernel() && (grid.group_count() > 1 || items > grid.wave_size) => {
            Err(format!("only a kernel can have a grid of more than one wave, of {} work-items", grid.wave_size))
        }
        Some(required @ [x, y, z]) if required != group_size => {
            Err(format!("@{} requires a workgroup of {x},{y},{z}", runnable.name))
        }
        _ if !(least..=most).contains(&items) => {
            Err(format!("@{} takes workgroups of {least} to {most} work-items, not {items}", runnable.name))
        }
        _ => Ok(grid),
    }
}

pub(crate) fn within_limits(grid: Grid) -> Result<Grid, String> {
    if grid.items_per_group() > Grid::MAX_GROUP_SIZE {
        Err(format!("a workgroup has at most {} work-items", Grid::MAX_GROUP_SIZE))
    } else if grid.item_count() > Grid::MAX_ITEMS {
        Err(format!("the grid is over the limit of {} work-items", Grid::MAX_ITEMS))
    } else if grid.active_items().next().is_none() {
        Err("no work-item is active".to_owned())
    } else if grid.group_count() * grid.waves_per_group() > Grid::MAX_WAVES {
        Err(format!("the grid is over the limit of {} waves", Grid::MAX_WAVES))
    } else {
        Ok(grid)
    }
}

/// Whether it is a kernel whose launch is left to us.
fn is_free(runnable: &Runnable) -> bool {
    runnable.is_kernel() && runnable.preconditions.grid.is_none()
}

/// Such a function picks its lanes from a whole wave.
fn sets_exec(runnable: &Runnable) -> bool {
    runnable.signature.as_ref().is_some_and(Signature::sets_exec)
}

fn body(runnable: &Runnable) -> Option<&Body> {
    runnable.signature.as_ref()?.body.as_ref()
}

fn calls(runnable: &Runnable, intrinsic: &str) -> bool {
    body(runnable).is_some_and(|body| body.intrinsics.iter().any(|name| name.contains(intrinsic)))
}

/// Such a function means nothing in a wave that is not whole.
pub(crate) fn multiplies_matrices(runnable: &Runnable) -> bool {
    ["mfma", "wmma", "swmmac"].iter().any(|name| calls(runnable, name))
}

/// The fewest and the most work-items in a workgroup.
pub(crate) fn bounds(runnable: &Runnable) -> (u32, u32) {
    let stated = || {
        let (least, most) = runnable.signature.as_ref()?.attribute("amdgpu-flat-work-group-size")?.split_once(',')?;
        least.trim().parse().ok().zip(most.trim().parse().ok())
    };
    let most = runnable.kernel.as_ref().map_or(Grid::MAX_GROUP_SIZE, |kernel| kernel.most_items());
    stated().filter(|_| runnable.is_kernel()).unwrap_or((1, most))
}

/// Now and then the id is as large as it can be while the number of work-items along the axis fits 32 bits.
fn first_group(runnable: &Runnable, most_items: u32, rng: &mut Rng) -> [u32; 3] {
    let most_groups = [(1 << 32) / u64::from(most_items), 1 << 16, 1 << 16];
    let stated = runnable.signature.as_ref().and_then(|signature| signature.attribute("amdgpu-max-num-workgroups"));
    let mut stated = stated.unwrap_or_default().split(',').map(|count| count.trim().parse().ok().filter(|&it| it > 0));
    let most = most_groups.map(|most| stated.next().flatten().unwrap_or(most).min(most - 1));
    let kind = rng.below(8);
    most.map(|most| match kind {
        0..=2 => 0,
        3..=5 => rng.below(most.min(9)) as u32,
        _ => (rng.below(most) >> (rng.below(3) * 5)) as u32,
    })
}

/// The same grid with one lane switched on, which is not always lane 0.
pub(crate) fn solo(grid: &Grid, rng: &mut Rng) -> Grid {
    let lanes = grid.items_per_group().min(grid.wave_size);
    Grid { active_lanes: 1 << rng.below(lanes.into()), ..*grid }
}

/// A workgroup of about `items` that keeps the kernel's promises, and spreads over the dimensions that it asks about.
/// Unless it `is_flat`, it spreads over the others too.
fn group_size(runnable: &Runnable, items: u32, is_flat: bool) -> [u32; 3] {
    if runnable.signature.is_none() {
        return runnable.kernel.as_ref().map_or([items, 1, 1], |kernel| kernel.group_size(items));
    }
    let (least, most) = bounds(runnable);
    let items = items.max(least).min(most).clamp(1, Grid::MAX_GROUP_SIZE);
    let split = |axis, left: u32, parts: u32| match (is_flat, calls(runnable, axis)) {
        (false, _) if left.is_multiple_of(2 * parts) => parts,
        (true, false) => 1,
        _ => 2 - left % 2,
    };
    let y = split("workitem.id.y", items, if items > 256 { 32 } else { 4 });
    let z = split("workitem.id.z", items / y, 2);
    runnable.required_group_size.unwrap_or([items / y / z, y, z])
}

/// A shader returns integers in scalar registers, which hold one lane's value.
pub(crate) fn returns_from_one_lane(runnable: &Runnable) -> bool {
    runnable.signature.as_ref().is_some_and(|signature| {
        matches!(signature.convention, Convention::Shader(_))
            && signature.result.ty.leaves().iter().any(|leaf| !matches!(leaf, Scalar::Float(f) if f.bits() <= 32))
    })
}
