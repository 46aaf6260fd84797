//! Seeded cases of UVa 11212.

use judge_text::generate::prelude::*;
use judge_text::generate::{Family, Generate, Rng};

use super::{create_reversed, create_rotated, create_shelf, generate_random, generate_scrambled};
use crate::uva11212::{Manuscript, PARAGRAPH_COUNTS};
use crate::{Shelf, solve};

const MIN_SIZE: usize = *PARAGRAPH_COUNTS.start();
const MAX_SIZE: usize = *PARAGRAPH_COUNTS.end();

impl Generate for Manuscript {
    const FAMILIES: &[Family<Self>] = &[
        define_family("mixed", "2 to SIZE paragraphs, in any order", |rng, max_size| {
            let size = rng.random_range(MIN_SIZE..=max_size);
            generate_random(rng, size).into()
        }),
        define_family("random", "paragraphs in any order", |rng, size| {
            generate_random(rng, size).into()
        }),
        define_family("close", "1 to 3 random moves from sorted", |rng, size| {
            let move_count = rng.random_range(1..=3);
            generate_scrambled(rng, size, move_count).into()
        }),
        Family {
            sizes: PARAGRAPH_COUNTS,
            ..define_family("deep", "orders at the maximum distance (hard)", generate_deep)
        },
    ];
    const HARD_FAMILIES: &[&str] = &["deep"];

    /// The statement's sample, and for each size: distance 0, a paste at either end, and the
    /// reversed order, on which a search that requires each move to remove a breakpoint fails.
    fn edge_cases() -> Vec<Self> {
        let sample = [create_shelf(&[2, 4, 1, 5, 3, 6]), create_shelf(&[3, 4, 5, 1, 2])];
        let extremes = [3, 5, 8, MAX_SIZE].into_iter().flat_map(|size| {
            [
                create_rotated(size, 0),
                create_rotated(size, 1),
                create_rotated(size, size - 1),
                create_reversed(size),
            ]
        });
        let shortest = [create_shelf(&[1, 2]), create_shelf(&[2, 1])];
        sample.into_iter().chain(shortest).chain(extremes).map(Self::from).collect()
    }

    fn smaller(&self) -> Vec<Self> {
        self.shelf().smaller().into_iter().map(Self::from).collect()
    }
}

const fn define_family(
    name: &'static str,
    about: &'static str,
    make: fn(&mut Rng, usize) -> Manuscript,
) -> Family<Manuscript> {
    let sizes = MIN_SIZE..=Shelf::MAX_BOOKS;
    Family { name, about, keeps_promises: true, sizes, default_size: MAX_SIZE, make }
}

/// Generates an order at the maximum distance, by rejection sampling. Up to 12 paragraphs, the
/// reversed order has that distance.
fn generate_deep(rng: &mut Rng, size: usize) -> Manuscript {
    let diameter = solve(&create_reversed(size)).cost();
    loop {
        let shelf = generate_random(rng, size);
        if solve(&shelf).cost() == diameter {
            return shelf.into();
        }
    }
}
