//! Booksort: sorting by block transpositions.

use booksort::{Cost, InvalidShelf, Move, Solution, TargetOrder};
use pyo3::prelude::*;

use crate::arguments::{Object, create_error, read_integer, read_list, read_time_limit};
use crate::search::{run_search, split_outcome};

const MAX_BOOKS: usize = booksort::Shelf::MAX_BOOKS;

/// The three cut positions of a move.
type MoveTuple = (u16, u16, u16);

/// A validated copy of a permutation.
#[pyclass(frozen, module = "fewest._native")]
pub(crate) struct Shelf(booksort::Shelf);

#[pymethods]
impl Shelf {
    #[new]
    fn new(books: &Object, target: Option<&Object>) -> PyResult<Self> {
        let Some(target) = target else { return read_permutation(books).map(Self) };
        let read_labels = |name, labels| {
            read_list(name, labels, MAX_BOOKS, |_, label| label.str()?.extract::<String>())
        };
        let target = TargetOrder::new(read_labels("target", target)?)
            .map_err(|error| create_error("target", error))?;
        booksort::Shelf::from_labels(&read_labels("books", books)?, &target)
            .map(Self)
            .map_err(|error| create_error("books", error))
    }

    fn __getnewargs__(&self) -> (Vec<u16>, Option<()>) {
        (self.0.books().collect(), None)
    }

    fn solve(
        &self,
        py: Python<'_>,
        time_limit: Option<&Object>,
    ) -> PyResult<(&'static str, Cost, Option<Vec<MoveTuple>>)> {
        run_search(py, read_time_limit(time_limit)?, |limits| {
            split_outcome(booksort::solve_within(&self.0, limits).outcome.map(|solution| {
                solution.moves().iter().map(|mv| mv.cuts().map(|cut| cut as u16).into()).collect()
            }))
        })
    }

    fn draw(&self, moves: Vec<MoveTuple>) -> PyResult<String> {
        let moves =
            moves.into_iter().filter_map(|(start, middle, end)| Move::new(start, middle, end));
        let storyboard = booksort::draw(&self.0, &Solution::new(moves));
        Ok(storyboard.map_err(|error| create_error("books", error))?.to_svg())
    }
}

/// Reads a permutation of `0..n` or of `1..=n`.
fn read_permutation(value: &Object) -> PyResult<booksort::Shelf> {
    let numbers = read_list("books", value, MAX_BOOKS, |index, book| {
        Ok(read_integer(format_args!("books[{index}]"), book, 0..=MAX_BOOKS as u64)? as u16)
    })?;
    let offset = u16::from(numbers.contains(&0));
    let books: Vec<_> = numbers.iter().map(|number| number + offset).collect();
    booksort::Shelf::new(&books).map_err(|error| {
        let (index, suffix) = match error {
            InvalidShelf::Size { .. } => return create_error("books", error),
            InvalidShelf::OutOfRange { position, .. } => (position, ""),
            InvalidShelf::Repeated { position, .. } => (position, " twice"),
        };
        let (min, max, found) = (1 - offset, books.len() as u16 - offset, numbers[index]);
        let cause = format!("expected a permutation of {min} to {max}, found {found}{suffix}");
        create_error(format_args!("books[{index}]"), cause)
    })
}
