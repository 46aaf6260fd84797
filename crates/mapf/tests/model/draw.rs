use mapf::{Grid, Instance, ReplayError, draw, draw_plan};

use crate::{Point, create_agent, create_corridor, create_solution};

#[track_caller]
fn assert_contains(svg: &str, expected: &str) {
    assert!(svg.contains(expected), "no `{expected}` in {svg}");
}

#[test]
fn writes_a_keyframe_at_each_end_of_a_wait() {
    let (instance, solution) = create_corridor();
    let svg = draw(&instance, &solution, "").unwrap();
    // Agent 1 waits for one step, then moves straight. Time step t is at (1 s + t × 0.5 s) / 4 s.
    let expected = "path='M0 0h-2' calcMode='linear' keyPoints='0;0;0;1;1' dur='4.0s' \
                    repeatCount='indefinite' keyTimes='0;.250;.375;.625;1'";
    assert_contains(&svg, expected);
    assert_contains(&svg, "path='M0 0h1v1v-1h1'");
    assert_contains(&svg, "d='M0 0.5m3 0M0 1.5h1m1 0h1'");
}

#[test]
fn counts_every_time_step() {
    let (instance, solution) = create_corridor();
    let svg = draw(&instance, &solution, "").unwrap();
    (0..=4).for_each(|time| assert_contains(&svg, &format!(">time step {time} of 4<")));
    assert_contains(
        &svg,
        "time step 1 of 4<animate attributeName='visibility' \
         values='hidden;visible;hidden;hidden' calcMode='discrete' dur='4.0s' \
         repeatCount='indefinite' keyTimes='0;.375;.500;1'",
    );
}

#[test]
fn few_agents_on_a_large_map_have_labels_and_whole_paths() {
    let grid = Grid::from_fn(340, 164, |_| true).unwrap();
    let instance = Instance::new(grid, [create_agent(((0, 0), (99, 0)))]).unwrap();
    let path: Vec<_> = (0..100).map(|x| (x, 0)).collect();
    let svg = draw(&instance, &create_solution(&[&path]), "").unwrap();
    // A radius of 9 pixels.
    assert_contains(&svg, "scale(4)");
    assert_contains(&svg, "<circle r='2.25'");
    assert_contains(&svg, "fill='#fff'>0</text>");
    assert_contains(&svg, "d='M0 0h99' stroke-dasharray='99 99'");
}

#[test]
fn escapes_the_caption_and_the_names() {
    let (instance, solution) = create_corridor();
    let (text, escaped) = ("<b>&amp;\u{1}]]>", ">&lt;b&gt;&amp;amp;\u{fffd}]]&gt;<");
    for svg in [
        draw(&instance, &solution, text).unwrap(),
        draw_plan(&instance, &solution, "", &[text.to_owned()]),
    ] {
        assert_eq!((svg.matches(escaped).count(), svg.contains("<b>")), (2, false), "{svg}");
    }
}

#[test]
fn rejects_an_invalid_solution() {
    let result = draw(&create_corridor().0, &create_solution(&[]), "");
    assert_eq!(result, Err(ReplayError::PathCount { path_count: 0, agent_count: 2 }));
}

#[test]
fn stops_at_the_first_violation_and_circles_its_cells() {
    let instance = create_corridor().0;
    let check_plan = |paths: &[&[Point]], end_time: usize, cells: &[Point]| {
        let solution = create_solution(paths);
        let svg = draw_plan(&instance, &solution, "", &[]);
        assert_contains(&svg, &format!(">{}<", solution.replay(&instance).unwrap_err()));
        assert_eq!(svg.matches(">time step ").count(), end_time + 1, "{svg}");
        assert_eq!(svg.matches("<circle cx=").count(), cells.len(), "{svg}");
        for (x, y) in cells {
            assert_contains(&svg, &format!("<circle cx='{x}' cy='{y}'"));
        }
    };
    let forward: &[Point] = &[(0, 0), (1, 0), (2, 0)];
    check_plan(&[forward, &[(2, 0), (1, 0), (0, 0)]], 1, &[(1, 0)]);
    check_plan(&[forward, &[(2, 0), (2, 0), (1, 0), (0, 0)]], 2, &[(1, 0), (2, 0)]);
    check_plan(&[forward, &[(2, 0), (2, 1)]], 1, &[(2, 1)]);
    check_plan(&[forward, &[(2, 0), (65535, 65535)]], 1, &[(2, 0), (65535, 65535)]);
    check_plan(&[forward, &[(1, 1)]], 0, &[(1, 1), (2, 0)]);
    check_plan(&[forward, &[]], 0, &[(2, 0)]);
    check_plan(&[&forward[..2], &[(2, 0)]], 1, &[(1, 0), (2, 0)]);
    check_plan(&[forward; 3], 0, &[]);
}
