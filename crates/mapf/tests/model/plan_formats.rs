use mapf::{MAX_AGENT_COUNT, Solution};

use crate::{create_corridor, create_saved_forms, create_solution};

const PATHS: &str = "Agent 0: (0,0)->(0,1)->(1,1)->(0,1)->(0,2)->\n\
                     Agent 1: (0,2)->(0,2)->(0,1)->(0,0)->\n";
const JSON_PATHS: &str = "[[[0,0],[0,1],[1,1],[0,1],[0,2]],\n[[0,2],[0,2],[0,1],[0,0]]]";
const SCHEDULE: &str = "schedule:
  agent0:
  - {t: 0, x: 0, y: 0}
  - {t: 1, x: 1, y: 0}
  - {t: 2, x: 1, y: 1}
  - {t: 3, x: 1, y: 0}
  - {t: 4, x: 2, y: 0}
  agent1:
  - {t: 0, x: 2, y: 0}
  - {t: 1, x: 2, y: 0}
  - {t: 2, x: 1, y: 0}
  - {t: 3, x: 0, y: 0}
";

fn read_plan(bytes: impl AsRef<[u8]>, agent_names: &[&str]) -> Result<Solution, String> {
    let agent_names: Vec<_> = agent_names.iter().map(ToString::to_string).collect();
    Solution::read_any_format(bytes.as_ref(), "plan".as_ref(), &agent_names)
        .map_err(|error| error.to_string())
}

fn write_text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut output = Vec::new();
    write(&mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn each_format_is_recognized_as_solvers_write_it() {
    let solution = create_corridor().1;
    let steps = write_text(|output| solution.write_plan(output));
    for text in [
        format!("[run 1]\n{steps}"),
        format!("starts={}\n{steps}", "(0,0),".repeat(20_000)),
        PATHS.to_owned(),
        PATHS.replace(": ", ":"),
        format!("Agents: 2\n{}", PATHS.replace("->\n", "\n").replace("->", " -> ")),
        JSON_PATHS.to_owned(),
        format!(r#"{{"status": "solved", "paths": {JSON_PATHS}}}"#),
        serde_json::to_string_pretty(&solution).unwrap(),
        SCHEDULE.to_owned(),
        format!("---\ncost: 9\n{SCHEDULE}statistics:\n  runtime: 1e-05\n"),
        SCHEDULE.replace("  - {t: 1, x: 2, y: 0}\n", ""),
        write_text(|output| solution.write_schedule(output, &[])),
    ] {
        for bytes in create_saved_forms(&text) {
            assert_eq!(read_plan(bytes, &[]), Ok(solution.clone()), "{text}");
        }
    }
}

#[test]
fn writes_the_layout_of_the_original_programs() {
    assert_eq!(write_text(|output| create_corridor().1.write_paths(output)), PATHS);
    let solution = create_solution(&[&[(65535, 65534), (7, 8)], &[]]);
    let expected = "Agent 0: (65534,65535)->(8,7)->\nAgent 1: \n";
    assert_eq!(write_text(|output| solution.write_paths(output)), expected);
    assert_eq!(read_plan(expected, &[]), Ok(solution.clone()));
    let expected = "statistics:\n  cost: 1\n  makespan: 1\nschedule:\n  agent0:\n    \
                    - x: 65535\n      y: 65534\n      t: 0\n    \
                    - x: 7\n      y: 8\n      t: 1\n  agent1: []\n";
    assert_eq!(write_text(|output| solution.write_schedule(output, &[])), expected);
    assert_eq!(read_plan(expected, &[]), Ok(solution));
}

#[test]
fn schedule_keys_are_names_or_indices() {
    let solution = create_corridor().1;
    let exchanged = Solution::from_paths(solution.paths().iter().rev().cloned().collect());
    assert_eq!(read_plan(SCHEDULE, &["agent1", "agent0"]), Ok(exchanged));
    assert_eq!(read_plan(SCHEDULE, &["agent1", "agent2"]), Ok(solution.clone()));
    assert_eq!(read_plan(SCHEDULE, &["a", "b"]), Ok(solution));

    let partial = read_plan("schedule: {b: [{t: 0, x: 2, y: 0}]}", &["a", "b", "c"]);
    assert_eq!(partial, Ok(create_solution(&[&[], &[(2, 0)]])));
}

#[test]
fn a_yaml_file_may_have_many_keys_above_its_schedule() {
    let text = format!("obstacles:\n{}{SCHEDULE}", "- [0, 1]\n".repeat(10_000));
    let solution = Solution::read_any_format(text.as_bytes(), "a.yaml".as_ref(), &[]);
    assert_eq!(solution.unwrap(), create_corridor().1);
}

#[test]
fn agent_names_stay_text_in_a_schedule() {
    let solution = create_corridor().1;
    for name in ["", "7", "no", "null", "<<", "a: b", "- a", "? a", "*a", "a #b", "'\"\n\u{1b}é"] {
        let text = write_text(|output| solution.write_schedule(output, &[name.to_owned()]));
        assert_eq!(read_plan(&text, &[name, "agent1"]), Ok(solution.clone()), "{text}");
        assert!(!text.contains(&format!("\n  {name}:\n")), "{text}");
    }
}

#[test]
fn errors_give_the_line_and_cause() {
    for (text, expected) in [
        (PATHS.replace("Agent 1", "Agent 2"), "2: expected `Agent 1:`, found `Agent 2"),
        (PATHS.replace("Agent 0", "Agnet 0"), "2: expected `Agent 0:`, found `Agent 1"),
        (PATHS.replace("(1,1)", "(1,-1)"), "1: expected the cell `(row,column)` of time step 2"),
        (PATHS.replace("(1,1)->", "(1,1)"), "1: expected `->`, found `(0,1)"),
        (JSON_PATHS.replace("[0,2],[0,2]", "[0,-2]"), "2: invalid value: integer `-2`"),
        (r#"{"status":"unsolvable"}"#.to_owned(), "1: missing field `paths`"),
        (r#"{"version":2,"paths":[]}"#.to_owned(), "1: unsupported format version 2"),
        (
            "solved=0".to_owned(),
            "1: expected a time step `t:(x,y),(x,y),`, found `solved=0`; a plan",
        ),
        (
            SCHEDULE.replace("t: 4, x: 2", "t: 4, x: 1.5"),
            "7: expected a state with `x`, `y` and `t`",
        ),
        (SCHEDULE.replace("agent1", "robot"), "8: the scenario has no agent named \"robot\""),
        (SCHEDULE.replace("agent1", "agent0"), "8: duplicate"),
        (SCHEDULE.replace("t: 2, x: 1, y: 1", "t: 1, x: 1, y: 1"), "5: expected `t: 2`, found"),
        (SCHEDULE.replace("t: 0, x: 2", "t: 1, x: 2"), "9: expected `t: 0`, found `t: 1`"),
        (SCHEDULE.replace("t: 4", "t: 4000000000"), "7: at `t: 4000000000` the schedule has"),
    ] {
        let message = read_plan(text, &[]).unwrap_err();
        assert!(message.starts_with(&format!("plan:{expected}")), "{message}");
    }
}

#[test]
fn every_format_has_the_agent_limit() {
    let write_formats = |agent_count| {
        let solution = create_solution(&vec![&[(0, 0)][..]; agent_count]);
        [
            write_text(|output| solution.write_paths(output)),
            write_text(|output| solution.write_json_paths(output)),
            write_text(|output| solution.write_schedule(output, &[])),
        ]
    };
    for text in write_formats(MAX_AGENT_COUNT) {
        assert_eq!(read_plan(text, &[]).unwrap().paths().len(), MAX_AGENT_COUNT);
    }
    for text in write_formats(MAX_AGENT_COUNT + 1) {
        let message = read_plan(text, &[]).unwrap_err();
        assert!(
            message.contains("at most 10000") || message.contains("limit of 10000"),
            "{message}"
        );
    }
}
