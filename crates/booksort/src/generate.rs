//! Seeded shelves. The order of the random draws is fixed: `tests/seeds.rs` pins the output.

mod uva11212;

use std::iter;
use std::ops::Range;

use judge_text::generate::prelude::*;
use judge_text::generate::{Family, Generate, Rng};

use crate::judge::JUDGE_MAX_BOOKS;
use crate::{Move, Shelf};

/// The maximum number of candidates that [`Generate::smaller`] returns.
const MAX_SHRINK_CANDIDATES: usize = 64;

impl Generate for Shelf {
    const FAMILIES: &[Family<Self>] = &[
        define_family(
            "mixed",
            "up to SIZE books, shuffled or a few moves from sorted",
            generate_mixed,
        ),
        define_family(
            "close",
            "3 to 6 random moves from sorted, around the judge's cap",
            generate_close,
        ),
        define_family("random", "books in any order", generate_random),
        define_family("scrambled", "SIZE/4 random moves from sorted", |rng, size| {
            generate_scrambled(rng, size, size.div_ceil(4))
        }),
        define_family("reversed", "books in descending order", |_, size| create_reversed(size)),
        define_family(
            "nearby",
            "books near their sorted positions (hard when large)",
            generate_nearby,
        ),
        define_family("blocks", "a sequence of reversed blocks (hard when large)", generate_blocks),
    ];

    fn edge_cases() -> Vec<Self> {
        [1, 2, 3, 5, 7, 8, JUDGE_MAX_BOOKS]
            .into_iter()
            .flat_map(|size| {
                [create_rotated(size, 0), create_rotated(size, 1), create_reversed(size)]
            })
            .collect()
    }

    /// The first fills a search's stack up to the judge's cap. The second has few enough
    /// breakpoints for 4 moves but needs more, so a search stores every state within the cap.
    fn extreme_cases() -> Vec<(&'static str, Self)> {
        let at_cap = [14, 1, 4, 6, 7, 8, 9, 12, 13, 2, 3, 10, 5, 11, 15];
        let over_cap = [1, 2, 10, 9, 8, 13, 12, 11, 6, 7, 4, 5, 3, 14, 15];
        vec![
            ("15 books and a solution of 4 moves", create_shelf(&at_cap)),
            ("15 books and an exhaustive search to 4 moves", create_shelf(&over_cap)),
        ]
    }

    /// Shelves with a range of positions removed, and then shelves with one descent sorted.
    fn smaller(&self) -> Vec<Self> {
        let books: Vec<_> = self.books().collect();
        let book_count = books.len();
        let get_ranges =
            |len| (0..=book_count - len).step_by(len).map(move |start| start..start + len);
        let shorter = iter::successors(Some(book_count / 2), |len| Some(len / 2))
            .take_while(|&len| len > 0)
            .flat_map(get_ranges)
            .map(|range| remove_range(&books, range));
        let less_inverted = (1..book_count)
            .filter(|&right| books[right - 1] > books[right])
            .filter_map(|right| self.exchange(Move::from_cuts([right - 1, right, right + 1])));
        shorter.chain(less_inverted).take(MAX_SHRINK_CANDIDATES).collect()
    }
}

const fn define_family(
    name: &'static str,
    about: &'static str,
    make: fn(&mut Rng, usize) -> Shelf,
) -> Family<Shelf> {
    let sizes = 1..=Shelf::MAX_BOOKS;
    Family { name, about, keeps_promises: true, sizes, default_size: JUDGE_MAX_BOOKS, make }
}

fn create_shelf(books: &[u16]) -> Shelf {
    Shelf::new(books).expect("generators make permutations of a valid size")
}

/// Creates a shelf by applying `permute_books` to the sorted books.
fn create_permuted(size: usize, permute_books: impl FnOnce(&mut [u16])) -> Shelf {
    let mut books: Vec<_> = (1..=size as u16).collect();
    permute_books(&mut books);
    create_shelf(&books)
}

fn create_rotated(size: usize, shift: usize) -> Shelf {
    create_permuted(size, |books| books.rotate_left(shift))
}

fn create_reversed(size: usize) -> Shelf {
    create_permuted(size, <[u16]>::reverse)
}

fn generate_mixed(rng: &mut Rng, max_size: usize) -> Shelf {
    let (size, move_count) = (rng.random_range(1..=max_size), rng.random_range(0..=5));
    if rng.random() {
        generate_random(rng, size)
    } else {
        generate_scrambled(rng, size, move_count)
    }
}

fn generate_close(rng: &mut Rng, size: usize) -> Shelf {
    let move_count = rng.random_range(3..=6);
    generate_scrambled(rng, size, move_count)
}

fn generate_random(rng: &mut Rng, size: usize) -> Shelf {
    create_permuted(size, |books| books.shuffle(rng))
}

fn generate_scrambled(rng: &mut Rng, size: usize, move_count: usize) -> Shelf {
    let moves = iter::repeat_with(|| [(); 3].map(|()| rng.random_range(0..=size)))
        .filter(|[a, b, c]| a != b && b != c && c != a)
        .take(if size > 1 { move_count } else { 0 })
        .map(Move::from_cuts);
    create_permuted(size, |books| moves.for_each(|mv| mv.apply_to(books)))
}

fn generate_nearby(rng: &mut Rng, size: usize) -> Shelf {
    let max_offset = rng.random_range(2..=20);
    // The keys are drawn before sorting, because a sort calls its key function in unspecified order.
    let keys: Vec<_> =
        (1..=size as u16).map(|book| book + rng.random_range(0..=max_offset)).collect();
    create_permuted(size, |books| books.sort_by_key(|&book| keys[usize::from(book) - 1]))
}

fn generate_blocks(rng: &mut Rng, size: usize) -> Shelf {
    let block_len = rng.random_range(3..=8);
    create_permuted(size, |books| books.chunks_mut(block_len).for_each(<[u16]>::reverse))
}

/// Creates the shelf of `books` without the positions in `range`, renumbered from 1.
fn remove_range(books: &[u16], range: Range<usize>) -> Shelf {
    let mut kept = books.to_vec();
    let mut removed: Vec<_> = kept.drain(range).collect();
    removed.sort_unstable();
    for book in &mut kept {
        *book -= removed.partition_point(|other| other < book) as u16;
    }
    create_shelf(&kept)
}
