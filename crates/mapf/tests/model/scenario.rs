use std::fmt::Write;
use std::io::{self, Read};

use mapf::{FileError, FileErrorKind, Instance, MAX_AGENT_COUNT, Scenario};
use mapf::{ScenarioFormat, ScenarioOptions};

use crate::{create_corridor, create_saved_forms};

const COURSE: &str = "2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n";
const YAML: &str = "map:
  dimensions: [3, 2]
  obstacles:
    - [0, 1]
    - [2, 1]
agents:
  - name: left
    start: [0, 0]
    goal: [2, 0]
  - name: right
    start: [2, 0]
    goal: [0, 0]
";

fn read_scenario(name: &str, source: impl Read) -> Result<Scenario, FileError> {
    Scenario::read(source, name.as_ref(), ScenarioOptions::default())
}

fn read_instance(name: &str, source: impl Read) -> Result<Instance, String> {
    let scenario = read_scenario(name, source);
    scenario.and_then(|scenario| scenario.create_instance(None)).map_err(|error| error.to_string())
}

#[test]
fn each_format_reads_as_its_users_write_it() {
    for (name, text) in [
        ("a.txt", COURSE.to_owned()),
        ("a.TXT", COURSE.replace(". ", ".").replace("@ ", "@")),
        ("a.txt", COURSE.replace(' ', "\t").replace('@', "#")),
        ("a.txt", format!("Corridor 1\n{COURSE}// The agents swap.\n")),
        ("a.yaml", YAML.to_owned()),
        ("a.yml", YAML.replace(" [", " !!python/tuple [")),
        ("a.yaml", format!("# A corridor\n---\n{YAML}dynamic_obstacles: {{}}\n")),
        ("a.yaml", YAML.replace("    - [0, 1]", "    - [0, 1]\n    - [-1, 0]\n    - [3, 0]")),
        ("a.yaml", YAML.replace("  obstacles", "  resolution: 0.5\n  obstacles")),
        ("a.yaml", YAML.replace("start: [0, 0]", "start: &a [0, 0]").replace("l: [0, 0]", "l: *a")),
    ] {
        for bytes in create_saved_forms(&text) {
            assert_eq!(read_instance(name, &bytes[..]), Ok(create_corridor().0), "{text}");
        }
    }
}

#[test]
fn a_yaml_map_may_have_no_obstacles() {
    for obstacles in ["", "  obstacles:\n", "  obstacles: []\n"] {
        let text = YAML.replace("  obstacles:\n    - [0, 1]\n    - [2, 1]\n", obstacles);
        let instance = read_instance("a.yaml", text.as_bytes()).unwrap();
        assert_eq!(instance.grid(), &mapf::Grid::from_rows(["..."; 2]).unwrap());
    }
}

#[test]
fn yaml_names_are_text_and_default_to_the_index() {
    for (replacement, expected) in [("name: 007", "007"), ("name: no", "no"), ("id: 1", "agent1")] {
        let text = YAML.replace("name: right", replacement);
        let scenario = read_scenario("a.yaml", text.as_bytes()).unwrap();
        assert_eq!(scenario.agent_names(), ["left", expected]);
    }
}

#[test]
fn the_format_option_overrides_the_extension() {
    let options = ScenarioOptions { format: Some(ScenarioFormat::Yaml), map_path: None };
    let scenario = Scenario::read(YAML.as_bytes(), "a.txt".as_ref(), options).unwrap();
    assert_eq!(scenario.agent_count(), 2);
    for (name, text) in [("a.txt", YAML), ("a.scen", COURSE)] {
        let error = read_scenario(name, text.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), FileErrorKind::WrongFormat);
    }
}

#[test]
fn a_malformed_agent_fails_only_the_instances_that_include_it() {
    let scenario = read_scenario("a.txt", COURSE.replace("0 2 0 0", "0 2").as_bytes()).unwrap();
    assert_eq!((scenario.agent_count(), scenario.is_complete()), (1, false));
    assert_eq!(scenario.create_instance(Some(1)).unwrap().agents().len(), 1);
    assert_eq!(scenario.create_instance(Some(2)).unwrap_err().line_number(), Some(6));
}

#[test]
fn course_errors_give_the_line_and_cause() {
    for (from, to, expected) in [
        ("2 3", "2", "1: expected the map size `rows columns`, found `2`"),
        ("2 3", "2 2049", "1: expected 1 to 2048 rows and columns, found `2 2049`"),
        ("2 3", "3 2", "2: expected a row of 2 cells, found 3"),
        ("2 3", "3 3", "4: expected `.` or `@` in row 3 of 3, found `2`"),
        ("2 3", "1 3", "3: expected the agent count, found `@ . @`"),
        ("\n2\n", "\n3\n", "7: expected `start_row start_column goal_row goal_column` of agent 2"),
        ("\n2\n", "\n1\n", "6: expected no further agent, as the agent count is 1"),
        ("0 2 0 0", "2 0 0 0", "6: the start (x=0, y=2) is outside the 3x2 map"),
        ("0 2 0 0", "0 2 1 0", "6: the goal (x=0, y=1) of agent 1 is a blocked cell"),
    ] {
        let message = read_instance("a.txt", COURSE.replace(from, to).as_bytes()).unwrap_err();
        assert!(message.starts_with(&format!("a.txt:{expected}")), "{message}");
    }
}

#[test]
fn yaml_errors_give_the_line_and_cause() {
    let long_name = "r".repeat(101);
    for (from, to, line_number, expected) in [
        ("[3, 2]", "[3, 2049]", 2, "expected a width and height from 1 to 2048, found 3x2049"),
        ("[2, 1]", "[2, 1, 0]", 5, "expected a cell `[x, y]`"),
        ("[2, 1]", "[2, 1.5]", 5, "expected a cell `[x, y]`"),
        ("start: [2, 0]", "start: B", 11, "expected a cell `[x, y]`"),
        ("obstacles", "obstacle", 2, "expected a list of `obstacles` in `map`, found the key"),
        ("goal: [2, 0]", "potentialGoals: []", 7, "missing field `goal`"),
        ("goal: [0, 0]", "goal: [0, 2]", 10, "the goal (x=0, y=2) is outside the 3x2 map"),
        ("goal: [0, 0]", "goal: [2, 0]", 10, "agents 0 and 1 have the same goal (x=2, y=0)"),
        ("right", "left", 10, "agent 1 repeats the name \"left\""),
        ("right", &long_name, 10, "the name of agent 1 exceeds 100 characters"),
        ("agents:", "dynamic_obstacles: {a: []}\nagents:", 6, "moving obstacles are not supported"),
    ] {
        let message = read_instance("a.yaml", YAML.replace(from, to).as_bytes()).unwrap_err();
        let has_line_number = message.starts_with(&format!("a.yaml:{line_number}: "));
        assert!(has_line_number && message.contains(expected), "{message}");
    }
}

#[test]
fn reading_stops_at_the_agent_limit() {
    let course = format!("1 1\n.\n99999\n{}", "0 0 0 0\n".repeat(MAX_AGENT_COUNT + 1));
    let agents = "- {start: [0, 0], goal: [0, 0]}\n".repeat(MAX_AGENT_COUNT + 2);
    for (name, text) in [("a.txt", course), ("a.yaml", format!("agents:\n{agents}"))] {
        let message = read_instance(name, text.as_bytes().chain(io::repeat(b'\n'))).unwrap_err();
        assert!(message.ends_with("the agent count exceeds the limit of 10000"), "{message}");
    }
}

#[test]
fn a_yaml_map_may_exceed_the_default_budget_of_the_parser() {
    let mut text =
        "agents: [{start: [0, 0], goal: [0, 0]}]\nmap:\n dimensions: [512, 513]\n obstacles:\n"
            .to_owned();
    for index in 0..512 * 512 {
        writeln!(text, " - [{}, {}]", index % 512, index / 512 + 1).unwrap();
    }
    let instance = read_instance("a.yaml", text.as_bytes()).unwrap();
    assert_eq!(instance.grid(), &mapf::Grid::from_fn(512, 513, |cell| cell.row == 0).unwrap());
}
