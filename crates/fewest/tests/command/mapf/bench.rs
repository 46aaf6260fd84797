//! `fewest mapf bench`.

use super::{COURSE, MAP, SCENARIO, Workspace};
use crate::assert_usage_error;

const HEADER: &str = "scenario,agents,status,makespan,sum_of_costs,lower_bound,seconds";

/// Returns the rows of `table` without their `seconds`.
fn parse_rows(table: &str) -> Vec<&str> {
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some(HEADER));
    let rows = lines.map(|line| line.rsplit_once(',').unwrap());
    rows.inspect(|(_, seconds)| assert!(seconds.parse::<f64>().is_ok()))
        .map(|(row, _)| row)
        .collect()
}

#[test]
fn rows_follow_the_scenarios_and_then_the_counts() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("=a,b.txt", COURSE.replace("@ . @", "@ @ @"));
    for job_count in [1, 2] {
        let output =
            workspace.run_mapf(&format!("bench a.scen =a,b.txt --agents 2,1 -j {job_count}"));
        let expected = [
            "a.scen,2,solved,4,7,4",
            "a.scen,1,solved,2,2,2",
            "\"./=a,b.txt\",2,unsolvable,,,",
            "\"./=a,b.txt\",1,solved,2,2,2",
        ];
        assert_eq!((output.status, parse_rows(&output.stdout)), (0, expected.into()));
    }
}

#[test]
fn the_objective_and_the_time_limit_apply_to_each_row() {
    let workspace = Workspace::new(MAP, SCENARIO).add_comb();
    let output = workspace.run_mapf("bench a.scen --objective sum-of-costs");
    assert_eq!(parse_rows(&output.stdout), ["a.scen,2,solved,4,7,7"]);
    let output = workspace.run_mapf("bench comb.scen --time-limit 0s");
    assert!(output.status == 3 && output.stdout.contains("comb.scen,50,stopped,"), "{output:?}");
}

#[test]
fn invalid_input_loses_only_its_own_rows() {
    let output = Workspace::new(MAP, SCENARIO).run_mapf("bench b.scen a.scen --agents 3,2");
    assert_usage_error(&output, "b.scen: cannot open");
    assert_usage_error(&output, "a.scen:3: expected 3 agents, but the scenario has 2");
    assert_eq!(parse_rows(&output.stdout), ["a.scen,2,solved,4,7,4"]);
}

#[cfg(unix)]
#[test]
fn a_row_is_written_at_once_and_survives_an_interrupt() {
    use std::io::{BufRead, BufReader, Read};

    use rustix::process::{Pid, Signal, kill_process};

    let workspace = Workspace::new(MAP, SCENARIO).add_comb();
    let mut command = workspace.build_command("bench a.scen comb.scen a.scen --time-limit 1h");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let (mut reader, mut table) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    for _ in 0..2 {
        reader.read_line(&mut table).unwrap();
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    reader.read_to_string(&mut table).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(parse_rows(&table), ["a.scen,2,solved,4,7,4"]);
}
