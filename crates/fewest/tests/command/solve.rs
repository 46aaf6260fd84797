use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::{
    BLOCKED_MAZE, BOARD, FLOOR, MAZE, PUZZLES, SHELVES, assert_usage_error, build_command,
    get_stdout, parse_records, run_fewest,
};

#[test]
fn every_method_prints_what_the_judge_expects() {
    let table = [
        ("booksort", "2\n6\n1 3 4 6 2 5\n5\n5 4 3 2 1\n", "2\n3\n"),
        ("uva11212", "6\n2 4 1 5 3 6\n5\n3 4 5 1 2\n0\n", "Case 1: 2\nCase 2: 1\n"),
        ("rotation", BOARD, "AC\n2\n"),
        ("ghosts", MAZE, "7\n"),
        ("ghosts", BLOCKED_MAZE, "-1\n"),
        ("carpets", FLOOR, "2\n"),
    ];
    for (puzzle, input, answers) in table {
        for method in ["fast", "textbook", "uninformed"] {
            assert_eq!(get_stdout(&format!("solve {puzzle} --method {method}"), input), answers);
        }
    }
}

#[test]
fn exact_removes_the_cap_and_case_selects_one() {
    for method in ["fast", "textbook"] {
        let answers = get_stdout(&format!("solve booksort --method {method}"), SHELVES);
        assert_eq!(answers, "2\n3\n5 or more\n");
    }
    assert_eq!(get_stdout("solve POJ3460 - --exact", SHELVES), "2\n3\n5\n");
    assert_eq!(get_stdout("solve booksort --case 2", SHELVES), "3\n");
    assert_usage_error(
        &run_fewest("solve booksort --case 4", SHELVES),
        "there is no case 4: <stdin> has 3",
    );
}

#[test]
fn json_contains_the_status_and_the_solution() {
    let solve =
        |puzzle, input| parse_records(&get_stdout(&format!("solve {puzzle} --format json"), input));
    let swap = json!({"case": 1, "status": "solved", "cost": 1, "moves": [[0, 1, 2]]});
    assert_eq!(solve("booksort", "1 2 2 1"), [swap]);
    assert_eq!(solve("booksort", SHELVES)[2], json!({"case": 3, "status": "over-cap"}));
    assert_eq!(
        solve("rotation", BOARD),
        [json!({"case": 1, "status": "solved", "cost": 2, "moves": "AC", "symbol": 2})]
    );
    assert_eq!(
        solve("ghosts", "4 4 1\n####\n#aA#\n####\n####")[0]["paths"],
        json!([[[1, 1], [1, 2]]])
    );
    assert_eq!(solve("ghosts", BLOCKED_MAZE), [json!({"case": 1, "status": "unsolvable"})]);
    assert_eq!(solve("carpets", "3 2 0 1 1 0 1 1")[0]["squares"], json!([[0, 1, 2]]));
}

#[test]
fn a_case_gives_the_same_bytes_for_any_job_count_and_position() {
    for (puzzle, case_count) in PUZZLES.into_iter().zip([20_000, 50_000, 100, 20_000]) {
        let input = get_stdout(&format!("gen {puzzle} --cases {case_count}"), "");
        let solve =
            |flags: &str| get_stdout(&format!("solve {puzzle} --format json {flags}"), &*input);
        let sequential = solve("--jobs 1");
        assert_eq!(sequential.lines().count(), case_count);
        assert!(sequential == solve("--jobs 3") && sequential == solve(""), "{puzzle}");
        assert_eq!(sequential.lines().nth(76), solve("--case 77").lines().next());
    }
}

#[test]
fn a_stopped_case_prints_its_bounds_and_the_run_continues() {
    let books: Vec<_> = (1..=15).rev().map(|book| book.to_string()).collect();
    let input = format!("2\n15\n{}\n1\n1\n", books.join(" "));
    let line = "solve booksort --exact --method textbook --time-limit 0s";

    let result = run_fewest(line, &*input);
    let (stopped, rest) = result.stdout.split_once('\n').unwrap();
    let bound: u64 = stopped.strip_prefix("? ").unwrap().parse().unwrap();
    assert!((5..=8).contains(&bound));
    assert_eq!((result.status, rest), (3, "0\n"));

    let record = &parse_records(&run_fewest(&format!("{line} --format json"), input).stdout)[0];
    assert_eq!(record["status"], "stopped");
    assert!(record["lower_bound"].is_u64() && record.get("cost").is_none());
}

#[test]
fn invalid_input_keeps_the_earlier_answers() {
    let valid_cases = FLOOR.repeat(10_000);
    for jobs in [1, 2] {
        let result =
            run_fewest(&format!("solve carpets --jobs {jobs}"), format!("{valid_cases}2 1\n1 x\n"));
        assert_usage_error(&result, "error: <stdin>:40002:3: case 10001: expected a panel");
        assert_eq!(result.stdout, "2\n".repeat(10_000));
    }
}

#[test]
fn an_unreadable_or_empty_input_is_an_error() {
    assert_usage_error(&run_fewest("solve ghosts", ""), "found the end of the input");
    assert_usage_error(&run_fewest("solve ghosts", *b"\x7fELF\x02\0\0"), "save the file as UTF-8");
    assert_usage_error(&run_fewest("solve carpets", "4097 1"), "from 1 to 4096");
    assert_usage_error(&run_fewest("solve ghosts no-such-file", ""), "cannot open no-such-file");
    assert_usage_error(&run_fewest("solve ghosts tests", ""), "tests");
}

#[test]
fn a_pasted_title_is_skipped_with_a_note() {
    let result = run_fewest("solve rotation", format!("Sample Input 1\n{BOARD}"));
    assert_eq!((result.status, &*result.stdout), (0, "AC\n2\n"));
    assert_eq!(result.stderr, "note: <stdin>: skipped 1 title line\n");
}

#[test]
fn each_case_is_answered_before_the_next_is_sent() {
    let mut child =
        build_command("solve ghosts").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..300 {
        child.stdin.as_ref().unwrap().write_all(MAZE.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "7");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_broken_pipe_ends_the_run_without_an_error() {
    for line in ["solve carpets", "show carpets", "compare carpets", "gen carpets --cases 99999999"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = build_command(line)
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        while child.stdin.as_ref().unwrap().write_all(FLOOR.as_bytes()).is_ok() {}
        drop(child.stdin.take());
        let result = child.wait_with_output().unwrap();
        assert_eq!((result.status.code(), &*result.stderr), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for subcommand in ["solve", "show", "compare", "validate", "gen"] {
        let full_device = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let mut command = build_command(&format!("{subcommand} carpets"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(full_device)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(FLOOR.as_bytes());
        let result = child.wait_with_output().unwrap();
        assert_eq!(result.status.code(), Some(2), "{subcommand}");
        assert!(String::from_utf8_lossy(&result.stderr).contains("(os error 28)"), "{subcommand}");
    }
}

#[test]
fn uva11212_numbers_its_answers_and_has_no_cap() {
    let input = "9\n9 8 7 6 5 4 3 2 1\n".repeat(5000);
    let expected: Vec<_> = (1..=5000).map(|number| format!("Case {number}: 5\n")).collect();
    assert_eq!(get_stdout("solve uva11212 --jobs 2", &*input), expected.concat());
    assert_eq!(get_stdout("solve uva11212 --case 7", input), "Case 7: 5\n");
}

#[test]
fn a_case_too_large_for_the_textbook_methods_names_the_limit() {
    let input = get_stdout("gen booksort --family reversed --size 65 --cases 1", "");
    for subcommand in ["solve", "compare"] {
        for method in ["textbook", "uninformed"] {
            let result =
                run_fewest(&format!("{subcommand} booksort --exact --method {method}"), &*input);
            let text = result.stdout + &result.stderr;
            assert!(text.contains("at most 64 books, and the shelf has 65"), "{text}");
            assert_eq!(result.status, 3);
        }
    }
}
