use mapf::{MAX_AGENT_COUNT, Solution};

use crate::{create_corridor, create_solution};

const PLAN: &str =
    "0:(0,0),(2,0),\n1:(1,0),(2,0),\n2:(1,1),(1,0),\n3:(1,0),(0,0),\n4:(2,0),(0,0),\n";

fn format_plan(solution: &Solution) -> String {
    let mut output = Vec::new();
    solution.write_plan(&mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn format_json(solution: &Solution) -> String {
    let mut output = Vec::new();
    solution.write_json_paths(&mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn writes_every_agent_at_every_time_step() {
    assert_eq!(format_plan(&create_corridor().1), PLAN);
    let solution = create_solution(&[&[(9, 65535), (10, 100)], &[(2047, 0)]]);
    assert_eq!(format_plan(&solution), "0:(9,65535),(2047,0),\n1:(10,100),(2047,0),\n");
    assert_eq!(format_json(&solution), "[[[65535,9],[100,10]],[[0,2047],[0,2047]]]");
}

#[test]
fn plans_of_every_length_round_trip() {
    let path: Vec<_> = (0..50).map(|x| (x, x / 3)).collect();
    for length in 1..=path.len() {
        let solution = create_solution(&[&path[..length.div_ceil(2)], &path[..length]]);
        let text = format_plan(&solution);
        assert_eq!(text.lines().count(), length);
        assert_eq!(Solution::read_plan(text.as_bytes()).unwrap(), solution);
    }
}

#[test]
fn writes_degenerate_solutions() {
    let no_agents = create_solution(&[]);
    assert_eq!(Solution::read_plan(format_plan(&no_agents).as_bytes()).unwrap(), no_agents);
    assert_eq!(format_json(&no_agents), "[]");
    assert_eq!(format_json(&create_solution(&[&[], &[(1, 2)]])), "[[],[[2,1]]]");
}

#[test]
fn reads_the_variants_that_solvers_write() {
    for text in [
        PLAN.to_owned(),
        format!("agents=2\nmap_file=C:\\a.map\nstarts=(0,0),(2,0),\nsolution=\n{PLAN}"),
        format!("\u{feff}10:30 run\n\n{PLAN}comp_time=3\n").replace('\n', "\r\n"),
        format!("{PLAN}5:(2,0),(0,0),"),
        PLAN.replace(",\n", "\n"),
        PLAN.replace(',', ", ").replace(':', ":\t"),
        PLAN.replace(')', ",X_PLUS)"),
    ] {
        assert_eq!(Solution::read_plan(text.as_bytes()).unwrap(), create_corridor().1, "{text}");
    }
}

#[test]
fn errors_give_the_line_and_cause() {
    let too_many_agents = format!("0:{}", "(0,0),".repeat(MAX_AGENT_COUNT + 1));
    for (text, expected) in [
        ("solved=0\nsolution=\n", "1: expected a time step `t:(x,y),(x,y),`, found `solved=0`"),
        ("", "1: expected a time step `t:(x,y),(x,y),`, found the end of"),
        ("Agent 0: (1,2)->(1,3)", "1: expected a time step `t:(x,y),(x,y),`, found `Agent 0"),
        ("1:(0,0),", "1: expected time step `0:`, found `1:(0,0),`"),
        ("0:(0,0),\n\n2:(0,0),", "3: expected time step `1:`"),
        ("0:(0,0),\n0:(0,0),", "2: expected time step `1:`"),
        ("0:(0,0),(1,0),\n1:(0,0),", "2: expected a cell count of 2, as at time step 0, found 1"),
        ("agents=2\n0:(0,0),", "2: expected a cell count of 2, as `agents=` declares, found 1"),
        ("0:(0,0),(1,", "1: expected the cell `(x,y)` of agent 1"),
        ("0:(-1,0),", "1: expected the cell `(x,y)` of agent 0"),
        ("0:(65536,0),", "1: expected the cell `(x,y)` of agent 0"),
        ("0:(0,0,1),", "1: expected the cell `(x,y)` of agent 0"),
        (&too_many_agents, "1: expected at most 10000 agents"),
    ] {
        let message = Solution::read_plan(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
