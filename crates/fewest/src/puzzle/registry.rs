//! Selects a [`Puzzle`] implementation at run time.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::Puzzle;
use super::booksort::Booksort;
use super::carpets::Carpets;
use super::ghosts::Ghosts;
use super::rotation::Rotation;
use super::uva11212::Uva11212;

/// An operation that is generic over the puzzle.
#[doc(alias = "Visitor")]
pub trait Task {
    /// The result of the operation.
    type Output;

    /// Runs the operation for `P`.
    fn run<P: Puzzle>(self) -> Self::Output;
}

/// A contest problem that the command serves: a puzzle together with a judge's formats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemId {
    /// Booksort.
    Booksort,
    /// The Rotation Game.
    Rotation,
    /// The Morning after Halloween.
    Ghosts,
    /// Square Carpets.
    Carpets,
    /// Booksort in the format of UVa 11212, "Editing a Book".
    Uva11212,
}

impl ProblemId {
    /// Every problem.
    pub const ALL: &[Self] =
        &[Self::Booksort, Self::Rotation, Self::Ghosts, Self::Carpets, Self::Uva11212];

    /// Runs `task` for this problem.
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Booksort => task.run::<Booksort>(),
            Self::Rotation => task.run::<Rotation>(),
            Self::Ghosts => task.run::<Ghosts>(),
            Self::Carpets => task.run::<Carpets>(),
            Self::Uva11212 => task.run::<Uva11212>(),
        }
    }
}

struct BuildPossibleValue;

impl Task for BuildPossibleValue {
    type Output = PossibleValue;

    fn run<P: Puzzle>(self) -> PossibleValue {
        PossibleValue::new(P::NAME).aliases(P::ALIASES).help(P::ABOUT)
    }
}

impl ValueEnum for ProblemId {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.run(BuildPossibleValue))
    }
}
