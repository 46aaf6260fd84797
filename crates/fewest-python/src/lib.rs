//! `fewest._native`: converts between Python's values and the solver crates' types.
//!
//! The public functions, their defaults and their docstrings are in `python/fewest`.

#![allow(missing_docs, reason = "without the feature, the crate's documentation is removed too")]
#![cfg(feature = "bindings")]

#[cfg(panic = "abort")]
compile_error!("a panic must not terminate the interpreter: build with `--profile python`");

mod arguments;
mod booksort;
mod carpets;
mod mapf;
mod search;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::booksort::Shelf;
    #[pymodule_export]
    use crate::carpets::Floor;
    #[pymodule_export]
    use crate::mapf::{Instance, Plan, read_plan, read_scenario};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
