//! The clap tree, and dispatch to the subcommands.

use clap::CommandFactory;

use crate::commands::{
    Compare, Completions, Gen, Mapf, Show, Solve, Stress, Subcommand, Trace, Validate,
};
use crate::puzzle::{ProblemId, Puzzle, Task};
use crate::status::{Status, run_to_status};

/// Provably shortest solutions to four classic search puzzles and multi-agent path finding
#[derive(Debug, clap::Parser)]
#[command(name = "fewest", version, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  fewest solve booksort input.txt\n  fewest stress ghosts -- ./a.out"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve each case, and print the output that the judge expects
    #[command(after_help = "Examples:\n  fewest solve ghosts input.txt\n  \
        echo 1 5 5 4 3 2 1 | fewest solve booksort --format json")]
    Solve(ForPuzzle<Solve>),
    /// Draw a solution step by step
    #[command(after_help = "Example:\n  fewest show carpets input.txt --case 2 --svg floor.svg")]
    Show(ForPuzzle<Show>),
    /// Print the textbook search node by node
    #[command(
        after_help = "Examples:\n  echo 1 4 2 1 4 3 | fewest trace booksort --algorithm astar\n  \
        fewest trace ghosts input.txt --format posthoc > ghosts.trace.json"
    )]
    Trace(ForPuzzle<Trace>),
    /// Compare the cost, node counts and running time of the search methods
    #[command(after_help = "Example:\n  fewest compare rotation input.txt --iterations")]
    Compare(ForPuzzle<Compare>),
    /// Generate seeded random input
    Gen(ForPuzzle<Gen>),
    /// Check that a file satisfies the statement's format and constraints
    #[command(after_help = "Example:\n  fewest validate ghosts input.txt")]
    Validate(ForPuzzle<Validate>),
    /// Find and shrink an input on which your program fails
    #[command(after_help = "Examples:\n  fewest stress carpets -- ./a.out\n  \
        fewest stress booksort --save failing -- python3 solution.py")]
    Stress(ForPuzzle<Stress>),
    /// Multi-agent path finding on grids, for up to 10,000 agents
    #[command(subcommand)]
    Mapf(Mapf),
    /// Print a shell completion script
    #[command(after_help = "Example:\n  source <(fewest completions bash)")]
    Completions(Completions),
}

impl Cli {
    /// Runs the command, and reports any error on standard error.
    pub fn run(self) -> Status {
        match self.command {
            Command::Solve(command) => command.dispatch(),
            Command::Show(command) => command.dispatch(),
            Command::Trace(command) => command.dispatch(),
            Command::Compare(command) => command.dispatch(),
            Command::Gen(command) => command.dispatch(),
            Command::Validate(command) => command.dispatch(),
            Command::Stress(command) => command.dispatch(),
            Command::Mapf(command) => run_to_status(|status| command.run(status)),
            Command::Completions(command) => run_to_status(|_| command.run(Self::command())),
        }
    }
}

#[derive(Debug, clap::Args)]
struct ForPuzzle<C: Subcommand> {
    /// The puzzle
    #[arg(ignore_case = true)]
    puzzle: ProblemId,
    #[command(flatten)]
    command: C,
}

impl<C: Subcommand> ForPuzzle<C> {
    fn dispatch(self) -> Status {
        self.puzzle.run(self)
    }
}

impl<C: Subcommand> Task for ForPuzzle<C> {
    type Output = Status;

    fn run<P: Puzzle>(self) -> Status {
        run_to_status(|status| self.command.run::<P>(status))
    }
}
