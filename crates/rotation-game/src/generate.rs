//! Seeded boards. The order of the random draws is fixed: `tests/seeds.rs` pins the output.

use std::array;

use judge_text::generate::prelude::*;
use judge_text::generate::{Family, Generate, Rng};

use crate::rules::{CELL_COUNT, Mask};
use crate::{Board, Move, Symbol, solve};

impl Generate for Board {
    const FAMILIES: &[Family<Self>] = &[
        Family {
            name: "uniform",
            about: "eight of each symbol, shuffled",
            keeps_promises: true,
            sizes: CELL_COUNT..=CELL_COUNT,
            default_size: CELL_COUNT,
            make: |rng, _| generate_uniform(rng),
        },
        Family {
            name: "shallow",
            about: "a solved board after up to SIZE random moves",
            keeps_promises: true,
            sizes: 0..=100,
            default_size: 6,
            make: generate_shallow,
        },
        Family {
            name: "deep",
            about: "boards that need at least SIZE moves (hard)",
            keeps_promises: true,
            sizes: 1..=12,
            default_size: 11,
            make: generate_deep,
        },
        Family {
            name: "unbalanced",
            about: "any number of each symbol",
            keeps_promises: false,
            sizes: CELL_COUNT..=CELL_COUNT,
            default_size: CELL_COUNT,
            make: |rng, _| generate_unbalanced(rng),
        },
    ];
    const HARD_FAMILIES: &[&str] = &["deep"];

    fn edge_cases() -> Vec<Self> {
        let solved = Symbol::ALL.map(|symbol| create_solved(symbol, list_other_blocks(symbol)));
        solved.into_iter().chain(Move::ALL.map(|mv| solved[0].slide(mv))).collect()
    }

    /// No board with eight of each symbol needs more than 13 moves.
    fn extreme_cases() -> Vec<(&'static str, Self)> {
        let board = "1 2 3 1 2 3 1 2 2 3 1 3 2 1 2 3 3 1 2 3 1 2 3 1".parse();
        vec![("a solution of 13 moves", board.expect("the extreme case is a valid board"))]
    }

    /// Boards one move or one swap away that are less by distance, and then by their symbols.
    fn smaller(&self) -> Vec<Self> {
        let get_key = |board: &Self| (solve(board).cost(), board.symbols());
        let pairs = (0..CELL_COUNT).flat_map(|i| (0..i).map(move |j| (i, j)));
        let swapped = pairs.map(|(i, j)| {
            let mut symbols = self.symbols();
            symbols.swap(i, j);
            symbols.into()
        });
        let mut boards: Vec<Self> =
            Move::ALL.into_iter().map(|mv| self.slide(mv)).chain(swapped).collect();
        boards.retain(|board| get_key(board) < get_key(self));
        boards.sort_by_cached_key(get_key);
        boards
    }
}

fn shuffle_symbols(rng: &mut Rng, mut symbols: [Symbol; CELL_COUNT]) -> Board {
    symbols.shuffle(rng);
    symbols.into()
}

fn generate_uniform(rng: &mut Rng) -> Board {
    shuffle_symbols(rng, array::from_fn(|cell| Symbol::ALL[cell / 8]))
}

fn generate_unbalanced(rng: &mut Rng) -> Board {
    let thresholds = [rng.random_range(0..=CELL_COUNT), rng.random_range(0..=CELL_COUNT)];
    shuffle_symbols(
        rng,
        array::from_fn(|cell| Symbol::ALL[thresholds.iter().filter(|&&min| min <= cell).count()]),
    )
}

fn generate_shallow(rng: &mut Rng, max_moves: usize) -> Board {
    let symbol = Symbol::ALL[rng.random_range(0..3)];
    let mut outside = list_other_blocks(symbol);
    outside.shuffle(rng);
    let move_count = rng.random_range(0..=max_moves);
    (0..move_count).fold(create_solved(symbol, outside), |board, _| {
        board.slide(Move::ALL[rng.random_range(0..8)])
    })
}

fn generate_deep(rng: &mut Rng, min_moves: usize) -> Board {
    loop {
        let board = generate_uniform(rng);
        if solve(&board).cost() as usize >= min_moves {
            return board;
        }
    }
}

/// Lists eight blocks of each symbol other than `symbol`.
fn list_other_blocks(symbol: Symbol) -> [Symbol; 16] {
    array::from_fn(|block| Symbol::ALL[(usize::from(symbol.number()) + block / 8) % 3])
}

/// Creates the board with `symbol` on the ring, and `outside` on the other cells.
fn create_solved(symbol: Symbol, outside: [Symbol; 16]) -> Board {
    let mut symbols = [symbol; CELL_COUNT];
    for (cell, block) in (0..CELL_COUNT).filter(|&cell| !Mask::RING.contains(cell)).zip(outside) {
        symbols[cell] = block;
    }
    symbols.into()
}
