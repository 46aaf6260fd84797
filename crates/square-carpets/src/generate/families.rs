//! Seeded families of floors. The reductions nearly solve the random families, but not the periodic
//! ones.
//!
//! The order of the random draws is fixed: `tests/seeds.rs` pins the output.

use std::ops::Range;

use bitvec::vec::BitVec;
use judge_text::generate::prelude::*;
use judge_text::generate::{Family, Rng};

use crate::judge::JUDGE_MAX_SIDE;
use crate::puzzle::Floor;

pub(super) const FAMILIES: &[Family<Floor>] = &[
    define_family("mixed", "10% to 100% scratched", 10, |rng, side| {
        generate_noise(rng, side, side, 10..101)
    }),
    define_family("dense", "85% to 97% scratched", 10, |rng, side| {
        generate_noise(rng, side, side, 85..98)
    }),
    define_family("small", "any width and height up to the size", 10, generate_rectangle),
    define_family("patches", "overlapping scratched squares", 10, generate_patches),
    define_family("spaced", "isolated holes, on which greedy covers fail", 10, generate_spaced),
    define_family("holes", "2% to 15% flawless", 256, |rng, side| {
        generate_noise(rng, side, side, 85..99)
    }),
    define_family("full", "a few flawless panels, or none", 256, generate_nearly_full),
    define_family("blobs", "scratched discs with round gaps", 256, generate_blobs),
    define_family("rooms", "a floor plan with walls, doors and pillars", 256, generate_rooms),
    define_family("grid", "a hole every 3 to 8 rows and columns", 128, generate_grid),
    define_family("lattice", "a sheared grid with 3% of its holes missing", 64, generate_lattice),
    define_family(
        "staggered",
        "holes in a brick pattern; the hardest family",
        32,
        generate_staggered,
    ),
];

const fn define_family(
    name: &'static str,
    about: &'static str,
    default_size: usize,
    make: fn(&mut Rng, usize) -> Floor,
) -> Family<Floor> {
    let keeps_promises = default_size <= JUDGE_MAX_SIDE;
    Family { name, about, keeps_promises, sizes: 1..=Floor::MAX_SIDE, default_size, make }
}

pub(super) fn build_floor(
    width: usize,
    height: usize,
    is_scratched: impl FnMut(usize, usize) -> bool,
) -> Floor {
    Floor::from_fn(width, height, is_scratched).expect("a family's sizes are in range")
}

fn generate_noise(
    rng: &mut Rng,
    width: usize,
    height: usize,
    percent_scratched: Range<u64>,
) -> Floor {
    let threshold = (rng.random_range(percent_scratched) << 32) / 100;
    build_floor(width, height, |_, _| u64::from(rng.random::<u32>()) < threshold)
}

fn generate_rectangle(rng: &mut Rng, side: usize) -> Floor {
    let (width, height) = (rng.random_range(1..=side), rng.random_range(1..=side));
    generate_noise(rng, width, height, 50..101)
}

/// A mutable square bitmap of scratched panels.
struct Canvas {
    side: usize,
    scratched: BitVec,
}

impl Canvas {
    fn new(side: usize, scratched: bool) -> Self {
        Self { side, scratched: BitVec::repeat(scratched, side * side) }
    }

    /// Sets the panels in `rows` and `columns`, clipped to the floor, to `scratched`.
    fn fill_rectangle(&mut self, rows: Range<usize>, columns: Range<usize>, scratched: bool) {
        for row in self.scratched.chunks_mut(self.side).take(rows.end).skip(rows.start) {
            row[columns.start..columns.end.min(self.side)].fill(scratched);
        }
    }

    fn sample_panel(&self, rng: &mut Rng) -> (usize, usize) {
        (rng.random_range(0..self.side), rng.random_range(0..self.side))
    }

    fn clear_panel(&mut self, row: usize, column: usize) {
        self.scratched.set(row * self.side + column, false);
    }

    fn into_floor(self) -> Floor {
        build_floor(self.side, self.side, |row, column| self.scratched[row * self.side + column])
    }
}

fn generate_patches(rng: &mut Rng, side: usize) -> Floor {
    let mut canvas = Canvas::new(side, false);
    for _ in 0..rng.random_range(1..=1 + side * side / 5) {
        let ((row, column), extent) = (canvas.sample_panel(rng), rng.random_range(2..=5));
        canvas.fill_rectangle(row..row + extent, column..column + extent, true);
    }
    canvas.into_floor()
}

fn generate_spaced(rng: &mut Rng, side: usize) -> Floor {
    let mut canvas = Canvas::new(side, true);
    for _ in 0..side * side / 4 {
        let (row, column) = canvas.sample_panel(rng);
        let get_neighborhood = |center: usize| center.saturating_sub(2)..side.min(center + 3);
        if get_neighborhood(row)
            .all(|row| canvas.scratched[row * side..][get_neighborhood(column)].all())
        {
            canvas.clear_panel(row, column);
        }
    }
    canvas.into_floor()
}

fn generate_nearly_full(rng: &mut Rng, side: usize) -> Floor {
    let mut canvas = Canvas::new(side, true);
    for _ in 0..rng.random_range(0..=side / 4) {
        let (row, column) = canvas.sample_panel(rng);
        canvas.clear_panel(row, column);
    }
    canvas.into_floor()
}

fn generate_blobs(rng: &mut Rng, side: usize) -> Floor {
    let mut canvas = Canvas::new(side, false);
    for (count, radii, scratched) in [(24, side / 16..=side / 5, true), (8, 0..=side / 20, false)] {
        for _ in 0..count {
            let ((center_row, center_column), radius) =
                (canvas.sample_panel(rng), rng.random_range(radii.clone()));
            for row in center_row.saturating_sub(radius)..=center_row + radius {
                let half_width = (radius * (radius + 1) - row.abs_diff(center_row).pow(2)).isqrt();
                canvas.fill_rectangle(
                    row..row + 1,
                    center_column.saturating_sub(half_width)..center_column + half_width + 1,
                    scratched,
                );
            }
        }
    }
    canvas.into_floor()
}

fn generate_rooms(rng: &mut Rng, side: usize) -> Floor {
    let mut canvas = Canvas::new(side, true);
    let mut regions = vec![[0..side, 0..side]];
    while let Some(region) = regions.pop() {
        let long_axis = usize::from(region[1].len() > region[0].len());
        let replace_range = |region: &[Range<usize>; 2], axis: usize, range| {
            let mut part = region.clone();
            part[axis] = range;
            part
        };
        if region[long_axis].len() <= rng.random_range(8..=24) {
            for _ in 0..rng.random_range(0..=2) {
                let [row, column] = region.clone().map(|range| rng.random_range(range));
                canvas.clear_panel(row, column);
            }
            continue;
        }
        let Range { start, end } = region[long_axis];
        let cut = rng.random_range(start + 3..end - 3);
        let wall = replace_range(&region, long_axis, cut..cut + 1);
        let door_start = rng.random_range(region[1 - long_axis].clone());
        let door_end = region[1 - long_axis].end.min(door_start + rng.random_range(1..=3));
        let door = replace_range(&wall, 1 - long_axis, door_start..door_end);
        for ([rows, columns], scratched) in [(wall, false), (door, true)] {
            canvas.fill_rectangle(rows, columns, scratched);
        }
        regions.extend([
            replace_range(&region, long_axis, start..cut),
            replace_range(&region, long_axis, cut + 1..end),
        ]);
    }
    canvas.into_floor()
}

fn generate_grid(rng: &mut Rng, side: usize) -> Floor {
    let period = rng.random_range(3..=8);
    build_floor(side, side, |row, column| (row + 1) % period != 0 || (column + 1) % period != 0)
}

fn generate_lattice(rng: &mut Rng, side: usize) -> Floor {
    let period = rng.random_range(3..=5);
    // A shear of half a period is the `staggered` family.
    let shears: Vec<usize> = (0..period).filter(|shear| 2 * shear != period).collect();
    let shear = shears[rng.random_range(0..shears.len())];
    generate_sheared(rng, side, period, shear)
}

fn generate_staggered(rng: &mut Rng, side: usize) -> Floor {
    generate_sheared(rng, side, 4, 2)
}

/// Holes `period` apart in both directions, with each row of holes offset by `shear` from the one
/// above. 3% of the holes are omitted.
fn generate_sheared(rng: &mut Rng, side: usize, period: usize, shear: usize) -> Floor {
    let (top, left) = (rng.random_range(0..period), rng.random_range(0..period));
    build_floor(side, side, |row, column| {
        let is_site =
            row % period == top && column % period == (left + row / period * shear) % period;
        !is_site || rng.random_ratio(3, 100)
    })
}
