//! The programs under test. Each is this test executable, run as `program NAME PUZZLE`.

use std::fmt::Display;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use clap::ValueEnum;
use fewest::{Method, Printer, ProblemId, Puzzle, Task};
use judge_text::{Case, Cases};

use crate::{heuristics, solvers};

/// Runs the program `name` for `puzzle`.
pub fn run_program(name: &str, puzzle: &str) {
    match name {
        "skips-initial-goal-test" => {
            print_answers(|shelf| solvers::solve_without_goal_test(&shelf));
        }
        "inadmissible-heuristic" => {
            print_answers(|shelf| solvers::solve_with_inadmissible_heuristic(&shelf));
        }
        "prefers-lowest-symbol" => print_answers(solvers::solve_preferring_lowest_symbol),
        "packs-moves-in-32-bits" => print_answers(solvers::solve_with_packed_moves),
        "skips-spaces" => solvers::solve_skipping_spaces(),
        "allows-swaps" => print_answers(|maze| solvers::solve_allowing_swaps(&maze)),
        "prunes-at-bound" => print_answers(|floor| solvers::solve_pruning_at_bound(&floor)),
        "textbook-heuristic" => heuristics::print_textbook_values(puzzle),
        "half-the-breakpoints" => print_answers(|shelf: booksort::Shelf| shelf.breakpoints() / 2),
        "prints-values" => print!("{}", fs::read_to_string("values").unwrap()),
        "writes-forever" => while io::stdout().write_all(&[b'1'; 4096]).is_ok() {},
        "ignores-stdin" => {}
        "fails-at-startup" => process::exit(2),
        "opens-dev-stdin" => drop(fs::read("/dev/stdin").unwrap()),
        "hangs" => block_forever(),
        "spins" => loop {
            std::hint::spin_loop();
        },
        "spins-in-child" => drop(build_command("spins", puzzle).status()),
        "holds-110-cells" => print_answers(|maze: halloween_ghosts::Maze| {
            assert!(maze.corridors().count() <= 110, "index out of bounds");
            halloween_ghosts::solve(&maze).unwrap().cost()
        }),
        "spawns-child" => spawn_child_and_block(),
        "wrong-once-then-hangs" => {
            if File::create_new("first-run").is_err() {
                spawn_child_and_block();
            }
        }
        "allocates-in-child" => drop(build_command("allocates-and-hangs", puzzle).status()),
        _ => ProblemId::from_str(puzzle, false).unwrap().run(ReferenceSolver { name }),
    }
}

fn build_command(name: &str, puzzle: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["program", name, puzzle]);
    command
}

pub fn print_answers<C: Case, A: Display>(mut solve: impl FnMut(C) -> A) {
    Cases::new(io::stdin()).for_each(|case| println!("{}", solve(case.unwrap())));
}

fn block_forever() {
    thread::sleep(Duration::from_secs(600));
}

/// Spawns a child that holds a lock on the file `lock`, and then creates the file `started`.
#[expect(clippy::zombie_processes, reason = "`fewest stress` must kill the child")]
fn spawn_child_and_block() {
    let lock_file = File::create("lock").unwrap();
    lock_file.lock().unwrap();
    build_command("hangs", "carpets").stdin(lock_file).spawn().unwrap();
    fs::write("started", "").unwrap();
    block_forever();
}

/// A correct solver for any puzzle, with the fault that `name` selects.
struct ReferenceSolver<'a> {
    name: &'a str,
}

impl Task for ReferenceSolver<'_> {
    type Output = ();

    fn run<P: Puzzle>(self) {
        let printer = Printer::judge::<P>();
        let mut stdout = io::BufWriter::new(io::stdout());
        for (number, case) in (1..).zip(Cases::<P::Case>::new(io::stdin())) {
            let case = case.unwrap();
            let size = P::format_size(&case);
            let is_full_size = ["15 books", "9 paragraphs", "24 blocks", "16x16", "10x10"]
                .contains(&size.as_str());
            let mut answer = Vec::new();
            let outcome = P::solve(&case, Method::Fast, &printer.limits()).outcome;
            printer.write::<P>(number, outcome.as_ref(), &mut answer);
            let cost = outcome.as_ref().solved().map_or(0, P::cost);
            match self.name {
                "wrong-at-full-size" if is_full_size => answer.insert(0, b'9'),
                "wrong-on-second-case" if number == 2 => answer.insert(0, b'9'),
                "wrong-on-case-1000" if number == 1000 => answer.insert(0, b'9'),
                "wrong-on-two-books" | "wrong-and-hangs" if size == "2 books" => {
                    answer.insert(0, b'9');
                }
                "numbers-every-case-1" => {
                    answer.clear();
                    printer.write::<P>(1, outcome.as_ref(), &mut answer);
                }
                "crashes-at-full-size" => assert!(!is_full_size, "index out of bounds"),
                "hangs-on-second-case" if number == 2 => block_forever(),
                "hangs-on-sixth-case" if number == 6 => block_forever(),
                "hangs-on-20-books" if size == "20 books" => block_forever(),
                "slow-at-full-size" if is_full_size => thread::sleep(Duration::from_millis(250)),
                "slow-on-deep-boards" if cost >= 11 => thread::sleep(Duration::from_millis(40)),
                "hangs-on-13-moves" if cost == 13 => block_forever(),
                name if let Some(max_cost) = name.strip_prefix("holds-cost-") => {
                    assert!(cost <= max_cost.parse().unwrap(), "index out of bounds");
                }
                "slow" => thread::sleep(Duration::from_millis(50)),
                "wrong-and-hangs" if size == "10 books" => block_forever(),
                "allocates" => drop(black_box(vec![1_u8; 80 << 20])),
                "allocates-and-hangs" => {
                    let _buffer = black_box(vec![1_u8; 80 << 20]);
                    block_forever();
                }
                "leaks-memory" => std::mem::forget(black_box(vec![1_u8; 2 << 20])),
                "correct-with-crlf" => answer.extend(b" \r\n"),
                "correct-with-logging" => eprintln!("{}", "log ".repeat(100_000)),
                _ => {}
            }
            stdout.write_all(&answer).unwrap();
        }
        stdout.flush().unwrap();
    }
}
