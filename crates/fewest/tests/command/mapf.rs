//! `fewest mapf solve`, and the working directory for all `mapf` subcommands.

mod bench;
mod plans;

use std::fmt::Write;
use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{CommandOutput, assert_usage_error, build_command, run_command};

/// A corridor with one side cell.
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n@.@\n";
/// Two agents swap the ends of the corridor.
const SCENARIO: &str = "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t2\n0\ta.map\t3\t2\t2\t0\t0\t0\t2\n";

/// The same instance in the course format, and in YAML with names.
const COURSE: &str = "2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n";
const YAML: &str = "map: {dimensions: [3, 2], obstacles: [[0, 1], [2, 1]]}\nagents:\n\
    - {name: '<no>: 1', start: [0, 0], goal: [2, 0]}\n- {name: 'no', start: [2, 0], goal: [0, 0]}\n";

/// A working directory that contains `a.map` and `a.scen`.
struct Workspace(TempDir);

impl Workspace {
    fn new(map: &str, scenario: &str) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write_file("a.map", map);
        workspace.write_file("a.scen", scenario);
        workspace
    }

    /// Adds `comb.scen`: 10 full dead ends, whose 50 agents move to the mirrored cells. Its bounds
    /// are far apart and no machine can exhaust its state space, so a search runs until a limit.
    fn add_comb(self) -> Self {
        let rows = "....................\n".to_owned() + &".@.@.@.@.@.@.@.@.@.@\n".repeat(5);
        let mut scenario = String::new();
        for x in (0..20).step_by(2) {
            for y in 1..=5 {
                writeln!(scenario, "0 comb.map 20 6 {x} {y} {} {y} 0", 18 - x).unwrap();
            }
        }
        self.write_file("comb.map", format!("type octile\nheight 6\nwidth 20\nmap\n{rows}"));
        self.write_file("comb.scen", scenario);
        self
    }

    fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn build_command(&self, arguments: &str) -> std::process::Command {
        let mut command = build_command(&format!("mapf {arguments}"));
        command.current_dir(&self.0);
        command
    }

    fn run_mapf(&self, arguments: &str) -> CommandOutput {
        run_command(self.build_command(arguments), "")
    }

    fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Returns the exit status, and the record without `seconds`.
    fn solve_as_json(&self, arguments: &str) -> (i32, Value) {
        let output = self.run_mapf(&format!("solve {arguments} --format json"));
        let mut record: Value = serde_json::from_str(&output.stdout).unwrap();
        assert!(record.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
        (output.status, record)
    }

    fn check_plan(&self, plan: impl AsRef<[u8]>) -> CommandOutput {
        self.write_file("plan.txt", plan);
        self.run_mapf("check a.scen plan.txt")
    }
}

#[test]
fn text_gives_both_costs_and_their_bounds() {
    let workspace = Workspace::new(MAP, SCENARIO);
    for options in ["--jobs 1", "--jobs 2", "--refine 20ms", "--time-limit 584000000000years"] {
        let output = workspace.run_mapf(&format!("solve a.scen {options}"));
        let expected = "agents: 2\nmakespan: 4 (optimal)\nsum of costs: 7 (lower bound 4)\n";
        assert_eq!((output.status, &*output.stdout, &*output.stderr), (0, expected, ""));
    }
}

#[test]
fn json_pads_every_path_to_the_makespan() {
    let workspace = Workspace::new(MAP, &SCENARIO.replace("2\t0\t0\t0\t2", "1\t1\t1\t1\t0"));
    let paths = json!([[[0, 0], [0, 1], [0, 2]], [[1, 1], [1, 1], [1, 1]]]);
    let expected = json!({
        "status": "solved", "objective": "makespan", "agent_count": 2,
        "cost": 2, "makespan": 2, "sum_of_costs": 2, "paths": paths,
    });
    assert_eq!(workspace.solve_as_json("a.scen"), (0, expected));
}

#[test]
fn cost_is_in_the_unit_of_the_objective() {
    let workspace = Workspace::new(MAP, SCENARIO);
    let solve =
        |options| workspace.run_mapf(&format!("solve a.scen --objective sum-of-costs {options}"));
    assert_eq!(solve("--svg a.svg").stdout, "agents: 2\nsum of costs: 7 (optimal)\nmakespan: 4\n");
    assert!(workspace.read_file("a.svg").contains(">a: 2 agents, sum of costs 7 (optimal)<"));
    let json: Value = serde_json::from_str(&solve("--format json").stdout).unwrap();
    let yaml: Value = serde_saphyr::from_str(&solve("--format yaml").stdout).unwrap();
    for record in [json, yaml] {
        let values = ["objective", "cost", "makespan", "sum_of_costs"].map(|key| &record[key]);
        assert_eq!(json!(values), json!(["sum-of-costs", 7, 4, 7]));
    }
    assert_usage_error(&solve("--refine 1s"), "--refine applies only to --objective makespan");
}

#[test]
fn the_extension_or_the_flag_selects_the_input_format() {
    let workspace = Workspace::new(MAP, SCENARIO);
    let expected = workspace.run_mapf("solve a.scen --format plan");
    for (name, format, text) in
        [("a.txt", "course", COURSE), ("a.yaml", "yaml", YAML), ("a.dat", "moving-ai", SCENARIO)]
    {
        workspace.write_file(name, text);
        assert_eq!(workspace.run_mapf(&format!("solve {name} --format plan")), expected);
        let command =
            workspace.build_command(&format!("solve - --input-format {format} --format plan"));
        assert_eq!(run_command(command, text), expected);
    }
    workspace.write_file("b.txt", SCENARIO);
    assert_usage_error(&workspace.run_mapf("solve b.txt"), "select it with --input-format");
    assert_eq!(workspace.run_mapf("solve b.txt --map a.map --format plan"), expected);
    assert_usage_error(&workspace.run_mapf("solve a.yaml --map a.map"), "a.map cannot be used");
}

#[test]
fn map_option_overrides_the_scenario() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("closed.map", MAP.replace("@.@", "@@@"));
    let expected = json!({"status": "unsolvable", "objective": "makespan", "agent_count": 2});
    assert_eq!(workspace.solve_as_json("a.scen --map closed.map"), (0, expected));

    let output = workspace.run_mapf("solve a.scen --map closed.map --format plan --svg a.svg");
    assert_eq!((output.status, &*output.stdout), (0, ""));
    assert!(
        output.stderr.contains("unsolvable") && output.stderr.contains("a.svg was not written")
    );
}

#[test]
fn time_limit_gives_the_bounds_and_status_3() {
    let workspace = Workspace::new(MAP, SCENARIO).add_comb();
    // The assertions hold wherever the search stops.
    for (options, cost_key) in [
        ("0s", "makespan"),
        ("50ms --refine 1h", "makespan"),
        ("50ms --objective sum-of-costs", "sum_of_costs"),
    ] {
        let (status, record) =
            workspace.solve_as_json(&format!("comb.scen --time-limit {options}"));
        assert_eq!((status, &record["status"], record.get("cost")), (3, &json!("stopped"), None));
        let lower_bound = record["lower_bound"].as_u64().unwrap();
        assert!(record["upper_bound"].as_u64().is_none_or(|cost| lower_bound < cost));
        assert_eq!(record.get("upper_bound"), record.get(cost_key));
        assert_eq!(record.get("upper_bound").is_some(), record.get("paths").is_some());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn interrupt_gives_the_bounds_and_skips_refinement() {
    use rustix::process::{Pid, Signal, kill_process};

    let workspace = Workspace::new(MAP, SCENARIO).add_comb();
    let mut command = workspace.build_command("solve comb.scen --refine 1h");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let status_path = format!("/proc/{}/status", child.id());
    let has_handler = || {
        let status = fs::read_to_string(&status_path).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & (1 << (Signal::TERM.as_raw() - 1)) != 0
    };
    while !has_handler() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("lower bound") && text.contains("stopped by"), "{text}");
}

#[test]
fn svg_escapes_the_scenario_name() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("a&b.scen", SCENARIO);
    assert_eq!(workspace.run_mapf("solve a&b.scen --svg a.svg").status, 0);
    let svg = workspace.read_file("a.svg");
    assert!(svg.contains("<title>a&amp;b: 2 agents, makespan 4 (optimal)</title>"), "{svg}");
}

#[test]
fn the_documented_picture_matches_the_output() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("mapf.map", include_str!("../../pictures/mapf.map"));
    workspace.write_file("mapf.scen", include_str!("../../pictures/mapf.scen"));
    assert_eq!(workspace.run_mapf("solve mapf.scen --svg mapf.svg").status, 0);
    assert!(
        workspace.read_file("mapf.svg") == include_str!("../../pictures/mapf.svg"),
        "to redraw it: cargo run -- mapf solve pictures/mapf.scen --svg pictures/mapf.svg"
    );
}

#[test]
fn unwritable_svg_does_not_lose_the_result() {
    let output = Workspace::new(MAP, SCENARIO).run_mapf("solve a.scen --svg missing/a.svg");
    assert_usage_error(&output, "cannot write missing/a.svg");
    assert!(output.stdout.contains("makespan: 4"));
}

#[test]
fn invalid_input_names_the_file_line_and_cause() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("wall.map", MAP.replace("...", "..T"));
    workspace.write_file("b.scen", SCENARIO.replace("a.map", "b.map"));
    for (arguments, expected) in [
        ("a.scen --map wall.map", "a.scen:2: the goal (x=2, y=0) of agent 0 is a blocked cell"),
        ("a.scen --agents 3", "a.scen:3: expected 3 agents, but the scenario has 2"),
        ("a.scen --map b.map", "b.map: cannot open"),
        ("b.scen", "b.scen:2: the map \"b.map\" is not in the scenario's directory"),
        ("b.scen", "give its path with --map"),
        ("a.map", "a.map:1: expected a scenario entry"),
        ("a.scen --svg a.map", "must end in .svg"),
    ] {
        assert_usage_error(&workspace.run_mapf(&format!("solve {arguments}")), expected);
    }
}
