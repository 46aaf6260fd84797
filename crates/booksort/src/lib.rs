#![doc = include_str!("../README.md")]
#![expect(clippy::similar_names, reason = "the lint confuses `shelf` with `self`")]

#[cfg(feature = "draw")]
mod draw;
mod fast;
#[cfg(feature = "generate")]
mod generate;
mod judge;
mod labels;
mod permutation;
mod puzzle;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
mod solution;
pub mod textbook;
pub mod uva11212;

#[cfg(feature = "draw")]
pub use draw::{MAX_DRAWN_BOOKS, draw, draw_with_labels};
pub use fast::{distance_within, solve, solve_within};
pub use judge::{BrokenPromise, JUDGE_CAP, OVER_CAP};
#[cfg(feature = "draw")]
pub use judge_text::draw::{DrawError, Frame, Ink, Point, Shape, Storyboard};
#[cfg(feature = "generate")]
pub use judge_text::generate::{Family, Generate, Rng, seeded};
pub use judge_text::{Cases, Error as ParseError, ErrorKind as ParseErrorKind, Place, Promises};
pub use labels::{LabelError, TargetOrder};
pub use puzzle::{InvalidShelf, Shelf};
pub use rules::Move;
pub use search_core::{Cost, Limit, Limits, Outcome, Progress, Report, Stats};
pub use solution::{ReplayError, Solution};
// For the remaining types in trait implementations, such as `Case` and `Problem`.
pub use {judge_text, search_core};
