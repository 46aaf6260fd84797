//! `fewest mapf check` and `fewest mapf show`.

use super::{MAP, SCENARIO, Workspace, YAML};
use crate::{assert_usage_error, run_command};

const VALID: &str = "valid: 2 agents, makespan 4, sum of costs 7\n";

#[test]
fn check_reads_every_output_format_from_a_file_or_a_pipe() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("a.yaml", YAML);
    for scenario in ["a.scen", "a.yaml"] {
        for format in ["plan", "paths", "json", "yaml"] {
            let plan = workspace.run_mapf(&format!("solve {scenario} --format {format}")).stdout;
            workspace.write_file("plan", &plan);
            let command = workspace.build_command(&format!("check {scenario} -"));
            assert_eq!(run_command(command, plan).stdout, VALID, "{format}");
            assert_eq!(workspace.run_mapf(&format!("check {scenario} plan")).stdout, VALID);
        }
    }
    assert_usage_error(&workspace.run_mapf("check - -"), "only one of SCENARIO and PLAN");
}

#[test]
fn check_states_how_many_agents_a_plan_omits() {
    let workspace = Workspace::new(MAP, SCENARIO);
    let plan = workspace.run_mapf("solve a.scen --agents 1 --format plan").stdout;
    assert_eq!(plan, "0:(0,0),\n1:(1,0),\n2:(2,0),\n");
    let output = workspace.check_plan(plan);
    assert_eq!(output.stdout, "valid: 1 of 2 agents, makespan 2, sum of costs 2\n");
    assert_eq!(workspace.run_mapf("check a.scen plan.txt --agents 1"), output);

    let output = workspace.run_mapf("check a.scen plan.txt --agents 2");
    let expected = "invalid: the path count is 1, but the agent count is 2\n";
    assert_eq!((output.status, &*output.stdout), (1, expected));

    workspace.write_file("a.scen", format!("{SCENARIO}malformed\n"));
    assert!(workspace.run_mapf("check a.scen plan.txt").stdout.contains("1 of at least 3 agents"));
}

#[test]
fn check_accepts_a_plan_that_powershell_saved() {
    let workspace = Workspace::new(MAP, SCENARIO);
    let plan = workspace.run_mapf("solve a.scen --format plan").stdout.replace('\n', "\r\n");
    let text = format!("\u{feff}agents=2\r\nsolution=\r\n{plan}");
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let output = workspace.check_plan(bytes);
    assert_eq!(
        (output.status, &*output.stdout),
        (0, "valid: 2 agents, makespan 4, sum of costs 7\n")
    );
}

#[test]
fn check_distinguishes_an_invalid_plan_from_a_malformed_file() {
    let workspace = Workspace::new(MAP, SCENARIO);
    let output = workspace.check_plan("0:(0,0),(2,0),\n1:(1,0),(1,0),\n2:(2,0),(0,0),\n");
    let expected = "invalid: time 1: vertex conflict: agents 0 and 1 occupy (x=1, y=0)\n";
    assert_eq!((output.status, &*output.stdout), (1, expected));
    assert_eq!(workspace.check_plan("0:\n").status, 1);
    assert_usage_error(
        &workspace.check_plan("0:(0,0),\n1:(1;0),\n"),
        "plan.txt:2: expected the cell",
    );
}

#[test]
fn show_draws_a_plan_with_the_names_of_its_agents() {
    let workspace = Workspace::new(MAP, SCENARIO);
    workspace.write_file("a.yaml", YAML);
    workspace.write_file("plan", workspace.run_mapf("solve a.yaml --format yaml").stdout);
    let output = workspace.run_mapf("show a.yaml plan --svg a.svg");
    assert_eq!((output.status, &*output.stdout), (0, VALID));
    let svg = workspace.read_file("a.svg");
    assert!(svg.contains(">a: 2 agents, makespan 4, sum of costs 7<"), "{svg}");
    assert!(svg.contains(">&lt;no&gt;: 1</text>"), "{svg}");
}

#[test]
fn show_marks_the_first_conflict_of_an_invalid_plan() {
    let workspace = Workspace::new(MAP, SCENARIO);
    let expected =
        workspace.check_plan("Agent 0: (0,0)->(0,1)->(0,2)\nAgent 1: (0,2)->(0,1)->(0,0)");
    assert_eq!(workspace.run_mapf("show a.scen plan.txt --svg a.svg"), expected);
    let svg = workspace.read_file("a.svg");
    assert!(svg.contains(">time 1: vertex conflict") && svg.contains("cx='1' cy='0'"), "{svg}");
}
