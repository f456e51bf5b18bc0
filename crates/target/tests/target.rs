//! Tests of grids and addresses.

use lanestep_target::{Address, Grid, Space};

#[test]
fn each_workgroup_starts_a_new_wave() {
    let grid = Grid { group_size: [10, 4, 1], groups: [2, 1, 1], first_group: [5, 0, 0], ..Grid::wave(32) };
    assert_eq!((grid.wave_of(39), grid.lane_of(39), grid.local_id(39)), (1, 7, [9, 3, 0]));
    assert_eq!((grid.wave_of(40), grid.lane_of(40), grid.group_id(grid.group_of(40))), (2, 0, [6, 0, 0]));
    assert_eq!(grid.first_item_of_wave(3), 72);
}

#[test]
fn addresses_read_back() {
    for space in [Space::Global, Space::Local(2), Space::Private(63), Space::Region] {
        let address = Address::new(space, 0x4010);
        assert_eq!(address.to_string().parse(), Ok(address));
    }
}
