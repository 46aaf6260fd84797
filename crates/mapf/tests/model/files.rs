use std::fs;
use std::path::MAIN_SEPARATOR;

use mapf::{Instance, MAX_AGENT_COUNT};

use crate::create_corridor;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.S.\nT.W\n";
const SCENARIO: &str = "version 1\n0 a.map 3 2 0 0 2 0 2\n0 a.map 3 2 2 0 0 0 2\n";

/// Loads `scenario` beside `map`. Paths in the error message are relative to their directory.
fn load_instance(
    map: &str,
    scenario: &str,
    agent_count: Option<usize>,
) -> Result<Instance, String> {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("a.map"), map).unwrap();
    fs::write(directory.path().join("a.scen"), scenario).unwrap();
    let prefix = format!("{}{MAIN_SEPARATOR}", directory.path().display());
    Instance::from_files(directory.path().join("a.scen"), None, agent_count)
        .map_err(|error| error.to_string().replace(&prefix, ""))
}

#[test]
fn finds_the_map_beside_the_scenario() {
    for scenario in [
        SCENARIO.to_owned(),
        SCENARIO.replace("a.map", "maps/city/a.map"),
        SCENARIO.replace("a.map", r"C:\My maps\a.map"),
        SCENARIO.replace("map 3 2", "map 0 0"),
        SCENARIO.replace("map 3 2", "map 3 0"),
        SCENARIO.replace(" 2\n", "\n"),
    ] {
        assert_eq!(load_instance(MAP, &scenario, None), Ok(create_corridor().0), "{scenario}");
    }
}

#[test]
fn reads_only_the_requested_agents() {
    let scenario = format!("{SCENARIO}malformed\n");
    for agent_count in 0..=2 {
        let instance = load_instance(MAP, &scenario, Some(agent_count)).unwrap();
        assert_eq!(instance.agents(), &create_corridor().0.agents()[..agent_count]);
    }
}

#[test]
fn errors_give_the_file_line_and_cause() {
    for (entry, expected) in [
        ("a.map 3 2 0 1 1 1", "the start (x=0, y=1) of agent 2 is a blocked cell"),
        ("a.map 3 2 1 1 2 0", "agents 0 and 2 have the same goal (x=2, y=0)"),
        ("a.map 3 2 1 1 65537 0", "the goal (x=65537, y=0) is outside the 3x2 map"),
        ("a.map 8 8 1 1 1 0", "the entry states the map size 8x8, but the map is 3x2"),
        ("a.map 0 3 1 1 1 0", "the entry states the map size 0x3, but the map is 3x2"),
        (
            "a.map 2 3 1 1 1 0",
            "the entry states the map size 2x3, but the map is 3x2; \
             the width and x must precede the height and y",
        ),
        ("b.map 3 2 1 1 1 0", "expected the map name \"a.map\", found \"b.map\""),
    ] {
        let result = load_instance(MAP, &format!("{SCENARIO}0 {entry} 1\n"), None);
        assert_eq!(result, Err(format!("a.scen:4: {expected}")));
    }
    let missing_map = SCENARIO.replace("a.map", "b.map");
    for (result, expected) in [
        (
            load_instance(MAP, SCENARIO, Some(3)),
            "a.scen:3: expected 3 agents, but the scenario has 2",
        ),
        (load_instance(MAP, "version 1\n", None), "a.scen:1: the scenario has no agents"),
        (
            load_instance(MAP, &missing_map, None),
            "a.scen:2: the map \"b.map\" is not in the scenario's directory",
        ),
        (
            load_instance("height 2049\n", SCENARIO, None),
            "a.map:1: expected a height from 1 to 2048, found `2049`",
        ),
    ] {
        assert_eq!(result, Err(expected.to_owned()));
    }
}

#[test]
fn stops_reading_at_the_agent_limit() {
    let scenario = "0 a.map 3 2 0 0 2 0 2\n".repeat(MAX_AGENT_COUNT + 1) + "malformed\n";
    let expected = "a.scen:10001: the agent count exceeds the limit of 10000";
    assert_eq!(load_instance(MAP, &scenario, None), Err(expected.to_owned()));
}
