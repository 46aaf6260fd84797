//! `cargo xtask bench mapf`: times the release build on seeded MAPF instances.

use std::fmt::Write;
use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// The exit status of `fewest` after a limit.
const STOPPED_STATUS: i32 = fewest::Status::Stopped as i32;

/// Time `fewest mapf solve` on seeded maps, with uniformly random starts and goals
#[derive(Debug, clap::Args)]
pub(super) struct MapfBench {
    /// Benchmark only this family [default: all]
    #[arg(long, value_name = "NAME")]
    family: Option<Family>,
    /// The number of agents [default: three counts for each family]
    #[arg(long = "agents", value_name = "N")]
    agent_count: Option<NonZeroUsize>,
    /// The objective of `fewest mapf solve`
    #[arg(long, value_name = "NAME", default_value = "makespan")]
    #[arg(value_parser = ["makespan", "sum-of-costs"])]
    objective: String,
    /// The time limit of each run
    #[arg(long, value_name = "TIME", default_value = "3s")]
    time_limit: String,
    /// The number of solver threads
    #[arg(long = "jobs", value_name = "N", default_value = "1")]
    job_count: NonZeroUsize,
    /// The random seed of every instance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The number of runs per solved instance. The median time is reported
    #[arg(long = "rounds", value_name = "N", default_value = "5")]
    round_count: NonZeroUsize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Family {
    /// 32x32, with 20% random obstacles
    Random,
    /// 63x63: 64 rooms of 7x7, with one door in each wall
    Rooms,
    /// 162x62: shelves of 10x2, between aisles of width 2
    Warehouse,
    /// 256x256, with 10% random obstacles
    Large,
}

impl Family {
    fn get_agent_counts(self) -> [usize; 3] {
        match self {
            Self::Random => [10, 100, 400],
            Self::Rooms => [10, 100, 1000],
            Self::Warehouse => [100, 1000, 3000],
            Self::Large => [100, 1000, 10_000],
        }
    }

    /// Returns the rows of a map, with `true` for a passable cell.
    fn generate_rows(self, rng: &mut Pcg64) -> Vec<Vec<bool>> {
        let (width, height) = match self {
            Self::Random => (32, 32),
            Self::Rooms => (63, 63),
            Self::Warehouse => (162, 62),
            Self::Large => (256, 256),
        };
        let mut is_passable = |x: usize, y: usize| match self {
            Self::Random => rng.random_bool(0.8),
            Self::Rooms => (x % 8 != 7 && y % 8 != 7) || x % 8 == 3 || y % 8 == 3,
            Self::Warehouse => !(12..150).contains(&x) || x % 12 < 2 || y % 4 < 2,
            Self::Large => rng.random_bool(0.9),
        };
        (0..height).map(|y| (0..width).map(|x| is_passable(x, y)).collect()).collect()
    }
}

impl MapfBench {
    /// Prints one row for each instance.
    pub(super) fn run(&self, fewest_path: &str) -> Result<()> {
        let directory = tempfile::tempdir()?;
        let scenario_path = directory.path().join("bench.scen");
        for family in self.family.as_ref().map_or(Family::value_variants(), std::slice::from_ref) {
            write_instance(*family, self.seed, &scenario_path)?;
            let name = format!("{family:?}").to_lowercase();
            let default_counts = family.get_agent_counts().to_vec();
            for agent_count in self.agent_count.map_or(default_counts, |count| vec![count.get()]) {
                let mut command = Command::new(fewest_path);
                command.args(["mapf", "solve"]).arg(&scenario_path);
                command.arg(format!("--agents={agent_count}"));
                command.arg(format!("--objective={}", self.objective));
                command.arg(format!("--jobs={}", self.job_count));
                command.arg(format!("--time-limit={}", self.time_limit));
                println!(
                    "{name:9} {agent_count:>6} agents {}",
                    self.measure_command(&mut command)?
                );
            }
        }
        Ok(())
    }

    /// Returns the median time of `command` and its line for the objective, formatted.
    fn measure_command(&self, command: &mut Command) -> Result<String> {
        let mut samples = Vec::new();
        loop {
            let start = Instant::now();
            let output = command.output()?;
            samples.push(start.elapsed());
            let is_stopped = output.status.code() == Some(STOPPED_STATUS);
            ensure!(output.status.success() || is_stopped, "{}", String::from_utf8(output.stderr)?);
            if is_stopped || samples.len() == self.round_count.get() {
                samples.sort_unstable();
                let text = String::from_utf8(output.stdout)?;
                let label = self.objective.replace('-', " ");
                let cost = text.lines().find(|line| line.starts_with(&label));
                let median = samples[samples.len() / 2];
                return Ok(format!("{median:>9.1?}  {}", cost.unwrap_or_default()));
            }
        }
    }
}

/// Writes a scenario with one agent for each cell of the largest component, and its map.
fn write_instance(family: Family, seed: u64, scenario_path: &Path) -> Result<()> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let rows = family.generate_rows(&mut rng);
    let (width, height) = (rows[0].len(), rows.len());
    let mut map = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
    for row in &rows {
        map.extend(
            row.iter().map(|&is_passable| if is_passable { '.' } else { '@' }).chain(['\n']),
        );
    }
    fs::write(scenario_path.with_file_name("bench.map"), map)?;

    let mut starts = find_largest_component(rows);
    let mut goals = starts.clone();
    starts.shuffle(&mut rng);
    goals.shuffle(&mut rng);
    let mut scenario = "version 1\n".to_owned();
    for ((x, y), (goal_x, goal_y)) in starts.into_iter().zip(goals) {
        writeln!(scenario, "0\tbench.map\t{width}\t{height}\t{x}\t{y}\t{goal_x}\t{goal_y}\t0")?;
    }
    Ok(fs::write(scenario_path, scenario)?)
}

/// Returns the `(x, y)` cells of the largest connected component, by flood fill.
fn find_largest_component(mut unvisited: Vec<Vec<bool>>) -> Vec<(usize, usize)> {
    let (width, height) = (unvisited[0].len(), unvisited.len());
    let components = (0..width * height).map(|index| {
        let (mut component, mut stack) = (Vec::new(), vec![(index % width, index / width)]);
        while let Some((x, y)) = stack.pop() {
            if x < width && y < height && std::mem::take(&mut unvisited[y][x]) {
                component.push((x, y));
                stack.extend([
                    (x + 1, y),
                    (x, y + 1),
                    (x.wrapping_sub(1), y),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        component
    });
    components.max_by_key(Vec::len).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_instance_is_valid_and_seeded() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("bench.scen");
        for &family in Family::value_variants() {
            let [first, repeated, other] = [1, 1, 2].map(|seed| {
                write_instance(family, seed, &path).unwrap();
                mapf::Instance::from_files(&path, None, Some(family.get_agent_counts()[2])).unwrap()
            });
            assert!(first == repeated && first != other, "{family:?}");
        }
    }
}
