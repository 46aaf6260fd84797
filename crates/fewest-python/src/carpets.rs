//! Square Carpets.

use pyo3::prelude::*;
use square_carpets::{Cost, Solution, Square};

use crate::arguments::{Object, create_error, read_mask, read_time_limit};
use crate::search::{run_search, split_outcome};

/// `(row, column, side)`.
type SquareTuple = (u16, u16, u16);

/// A validated copy of a mask.
#[pyclass(frozen, module = "fewest._native")]
pub(crate) struct Floor(square_carpets::Floor);

#[pymethods]
impl Floor {
    #[new]
    fn new(mask: &Object) -> PyResult<Self> {
        let mask = read_mask("mask", mask, square_carpets::Floor::MAX_SIDE)?;
        square_carpets::Floor::from_fn(mask.width, mask.height, |row, column| mask.get(row, column))
            .map(Self)
            .map_err(|error| create_error("mask", error))
    }

    fn __getnewargs__(&self) -> (Vec<Vec<bool>>,) {
        let list_row =
            |row| (0..self.0.width()).map(|column| self.0.is_scratched(row, column)).collect();
        ((0..self.0.height()).map(list_row).collect(),)
    }

    fn solve(
        &self,
        py: Python<'_>,
        time_limit: Option<&Object>,
    ) -> PyResult<(&'static str, Cost, Option<Vec<SquareTuple>>)> {
        run_search(py, read_time_limit(time_limit)?, |limits| {
            split_outcome(square_carpets::solve_within(&self.0, limits).outcome.map(|solution| {
                solution.squares().map(|square| (square.row, square.column, square.side)).collect()
            }))
        })
    }

    fn draw(&self, squares: Vec<SquareTuple>) -> PyResult<String> {
        let squares = squares.into_iter().map(|(row, column, side)| Square { row, column, side });
        let storyboard = square_carpets::draw(&self.0, &Solution::new(squares));
        Ok(storyboard.map_err(|error| create_error("mask", error))?.to_svg())
    }
}
