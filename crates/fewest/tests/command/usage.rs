use crate::{MAZE, assert_usage_error, build_command, get_stdout, run_command, run_fewest};

#[test]
fn every_help_has_an_example() {
    for subcommand in ["", "solve", "show", "compare", "gen", "validate", "stress", "completions"] {
        let help = get_stdout(&format!("{subcommand} --help"), "");
        let (_, example) = help.split_once("\nExample").unwrap();
        assert!(example.contains(&format!("fewest {subcommand}")), "{help}");
    }
}

#[test]
fn a_mistyped_puzzle_gets_a_suggestion() {
    assert_usage_error(&run_fewest("solve carpet", ""), "a similar value exists: 'carpets'");
}

#[test]
fn invalid_flag_values_are_errors() {
    for flag in ["--jobs=0", "--case=0", "--method=quick", "--format=xml", "--time-limit=-1s"] {
        assert_usage_error(&run_fewest(&format!("solve ghosts {flag}"), ""), "invalid value");
    }
    assert_usage_error(&run_fewest("stress ghosts", ""), "<COMMAND>");
}

#[test]
fn the_manuals_console_examples_print_what_they_show() {
    let manual = [
        include_str!("../../README.md"),
        include_str!("../../docs/mapf.md"),
        include_str!("../../docs/search.md"),
    ]
    .concat();
    let blocks: Vec<_> = manual.split("```console\n$ ").skip(1).collect();
    assert_ne!(blocks.len(), 0);
    for block in blocks {
        let (pipeline, rest) = block.split_once('\n').unwrap();
        let printed = pipeline.split(" | ").fold(String::new(), |input, stage| {
            match stage.split_once(' ').unwrap() {
                ("echo", text) => text.to_owned(),
                (_fewest, line) => {
                    let mut command = build_command("");
                    command.args(shlex::split(line).unwrap());
                    run_command(command, input).stdout
                }
            }
        });
        assert_eq!(printed, rest.split_once("```").unwrap().0);
    }
}

#[test]
fn a_duration_is_the_sum_of_its_terms_and_may_not_overflow() {
    let run_with_time_limit = |time_limit| {
        let mut command = build_command("solve ghosts --method textbook --time-limit");
        command.arg(time_limit);
        run_command(command, MAZE)
    };
    for time_limit in ["0s 1h", "0m1.5min", " 1 day 0 s ", "18446744073709551615s"] {
        assert_eq!(run_with_time_limit(time_limit).stdout, "7\n");
    }
    assert_eq!(run_with_time_limit("0").status, 3);
    for time_limit in
        ["18446744073709551615s 1000000000ns", "18446744073709551615.5s500ms", "", "1"]
    {
        assert_usage_error(&run_with_time_limit(time_limit), "invalid value");
    }
}
