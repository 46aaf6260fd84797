//! Draws a plan as one looping SVG animation.
//!
//! The animation is SMIL, which needs no script and so also plays in an `<img>`. It has no ids and
//! no style sheet, so that several can be inlined in one page. On the map, one user unit is one cell.

mod layout;
mod route;
mod timeline;
mod violation;

use std::borrow::Cow;
use std::fmt::{self, Formatter, Write};

use self::layout::Layout;
use self::route::Route;
use self::timeline::Timeline;
use self::violation::Violation;
use crate::{Cell, Instance, ReplayError, Solution};

const BACKGROUND_COLOR: &str = "#fcfbf8";
const WALL_COLOR: &str = "#d3d4d8";
const TEXT_COLOR: &str = "#23262d";
const VIOLATION_COLOR: &str = "#d1161f";
/// The color of the agents that a violation does not concern.
const MUTED_COLOR: &str = "#8d9099";

// Lengths in pixels.
const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 24.0;
const CHARACTER_WIDTH: f64 = 9.0;
const MIN_TEXT_WIDTH: f64 = 240.0;
const MIN_MARKER_RADIUS: f64 = 18.0;

/// Longer labels are written above their agent.
const MAX_INNER_LABEL_LENGTH: usize = 3;
/// With more agents, labels on the goals would hide the map.
const MAX_LABELED_GOAL_COUNT: usize = 30;
/// The counter of a longer plan skips time steps, which play too fast to be read.
const MAX_COUNTER_VALUE_COUNT: usize = 1000;

/// Like [`draw_plan`], for a valid `solution` whose agents have no names.
///
/// # Errors
///
/// If `solution` does not solve `instance`.
pub fn draw(
    instance: &Instance,
    solution: &Solution,
    caption: &str,
) -> Result<String, ReplayError> {
    solution.replay(instance)?;
    Ok(Animation::new(instance, solution, caption, &[], None).to_string())
}

/// Returns a self-contained SVG animation of `solution`, with `caption` as plain text above the map.
///
/// An agent is a disc, its goal a square, and the next cells of its path a line, all in one color.
/// Agents past the end of `agent_names` are labeled by index.
///
/// If `solution` does not [replay](Solution::replay), the animation stops at the first violation,
/// states it, and circles its cells.
pub fn draw_plan(
    instance: &Instance,
    solution: &Solution,
    caption: &str,
    agent_names: &[String],
) -> String {
    let violation = solution.replay(instance).err().map(Violation::from);
    Animation::new(instance, solution, caption, agent_names, violation).to_string()
}

struct Animation<'a> {
    instance: &'a Instance,
    makespan: usize,
    /// The agents in drawing order, with those of the violation last.
    routes: Vec<(usize, Route<'a>)>,
    caption: &'a str,
    agent_names: &'a [String],
    violation: Option<Violation>,
    layout: Layout,
    timeline: Timeline,
}

impl fmt::Display for Animation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (grid, Layout { cell_size, radius, .. }) = (self.instance.grid(), &self.layout);
        let [map_width, map_height] = [grid.width(), grid.height()].map(|n| n as f64 * cell_size);
        let message = self.violation.as_ref().map(|violation| violation.error.to_string());
        let lines = [(self.caption, TEXT_COLOR)]
            .into_iter()
            .chain(message.as_deref().map(|message| (message, VIOLATION_COLOR)));
        let text_widths = lines.clone().map(|(text, _)| text.chars().count() as f64);
        let text_width = text_widths.fold(0.0, f64::max) * CHARACTER_WIDTH;
        let counter_y = MARGIN + lines.clone().count() as f64 * LINE_HEIGHT;
        let map_y = counter_y + LINE_HEIGHT + MARGIN;
        let width = map_width.max(text_width).max(MIN_TEXT_WIDTH) + 2.0 * MARGIN;
        let height = map_y + map_height + MARGIN;
        writeln!(
            f,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
             width='{width}' height='{height}' role='img' \
             font-family='system-ui, Helvetica, Arial, sans-serif'>\n<title>{}</title>\n\
             <rect width='{width}' height='{height}' rx='12' fill='{BACKGROUND_COLOR}'/>",
            escape_xml(self.caption)
        )?;
        for ((text, color), index) in lines.zip(0..) {
            let (y, text) = (MARGIN + 14.0 + f64::from(index) * LINE_HEIGHT, escape_xml(text));
            writeln!(f, "<text x='{MARGIN}' y='{y}' font-size='16' fill='{color}'>{text}</text>")?;
        }
        self.write_counter(f, counter_y)?;
        self.write_progress_bar(f, counter_y + LINE_HEIGHT, map_width)?;
        writeln!(f, "<g transform='translate({MARGIN} {map_y}) scale({cell_size})'>")?;
        self.write_walls(f)?;
        writeln!(
            f,
            "<g transform='translate(.5 .5)' font-size='{radius:.2}' text-anchor='middle' \
             stroke-width='{:.2}'>",
            (radius * 0.2).max(1.5 / cell_size)
        )?;
        // One pass for each layer, so that nothing covers an agent.
        writeln!(f, "<g fill='none' stroke-linejoin='round' opacity='.7'>")?;
        self.routes.iter().try_for_each(|(agent, route)| self.write_line(f, *agent, route))?;
        writeln!(f, "</g>")?;
        (0..self.instance.agents().len()).try_for_each(|agent| self.write_goal(f, agent))?;
        self.routes.iter().try_for_each(|(agent, route)| self.write_agent(f, *agent, route))?;
        self.write_markers(f)?;
        writeln!(f, "</g></g></svg>")
    }
}

impl<'a> Animation<'a> {
    fn new(
        instance: &'a Instance,
        solution: &'a Solution,
        caption: &'a str,
        agent_names: &'a [String],
        violation: Option<Violation>,
    ) -> Self {
        let makespan = solution.cost() as usize;
        let end_time = violation.as_ref().and_then(|violation| violation.time).unwrap_or(makespan);
        let paths = solution.paths().iter().enumerate();
        let mut routes: Vec<_> =
            paths.filter_map(|(agent, path)| Some((agent, Route::new(path, end_time)?))).collect();
        if let Some(violation) = &violation {
            routes.sort_by_key(|(agent, _)| violation.agents.contains(agent));
        }
        let layout = Layout::new(instance.grid(), instance.agents().len());
        let timeline = Timeline::new(end_time);
        Self { instance, makespan, routes, caption, agent_names, violation, layout, timeline }
    }

    /// SMIL cannot change text, so each value is an element that is visible until the next one.
    fn write_counter(&self, f: &mut Formatter<'_>, y: f64) -> fmt::Result {
        let (end_time, makespan) = (self.timeline.end_time, self.makespan);
        let stride = end_time.div_ceil(MAX_COUNTER_VALUE_COUNT).max(1);
        writeln!(
            f,
            "<g transform='translate({MARGIN} {})' font-size='14' fill='{TEXT_COLOR}'>",
            y + 14.0
        )?;
        for time in (0..end_time).step_by(stride).chain([end_time]) {
            let before = if time == 0 { "visible" } else { "hidden" };
            let after = if time == end_time { "visible" } else { "hidden" };
            writeln!(
                f,
                "<text visibility='{before}'>time step {time} of {makespan}\
                 <animate attributeName='visibility' values='{before};visible;{after};{after}' \
                 calcMode='discrete' {}/></text>",
                self.timeline.format_timing([time, end_time.min(time + stride)].into_iter())
            )?;
        }
        writeln!(f, "</g>")
    }

    fn write_progress_bar(&self, f: &mut Formatter<'_>, y: f64, map_width: f64) -> fmt::Result {
        let end_time = self.timeline.end_time;
        let width = map_width * end_time as f64 / self.makespan.max(1) as f64;
        writeln!(
            f,
            "<rect x='{MARGIN}' y='{y}' height='4' fill='{TEXT_COLOR}'>\
             <animate attributeName='width' values='0;0;{width:.0};{width:.0}' {}/></rect>",
            self.timeline.format_timing([0, end_time].into_iter())
        )
    }

    /// Writes the map's border, and each horizontal run of blocked cells as a line of width 1.
    fn write_walls(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grid = self.instance.grid();
        let (width, height) = (grid.width(), grid.height());
        write!(
            f,
            "<rect width='{width}' height='{height}' fill='none' stroke='{MUTED_COLOR}' \
             vector-effect='non-scaling-stroke'/>\n\
             <path stroke='{WALL_COLOR}' shape-rendering='crispEdges' d='"
        )?;
        for (row, cells) in grid.rows().enumerate() {
            write!(f, "M0 {row}.5")?;
            for run in cells.chunk_by(PartialEq::eq) {
                if run[0] { write!(f, "m{} 0", run.len()) } else { write!(f, "h{}", run.len()) }?;
            }
        }
        writeln!(f, "'/>")
    }

    fn write_goal(&self, f: &mut Formatter<'_>, agent: usize) -> fmt::Result {
        // A muted goal would look like a wall.
        if self.violation.as_ref().is_some_and(|violation| !violation.agents.contains(&agent)) {
            return Ok(());
        }
        let (agents, color) = (self.instance.agents(), self.format_color(agent));
        let Cell { row, column } = agents[agent].goal;
        let half_side = self.layout.radius * 1.15;
        let side = 2.0 * half_side;
        write!(
            f,
            "<path d='M{column} {row}m-{half_side:.2}-{half_side:.2}h{side:.2}v{side:.2}h-{side:.2}z' \
             fill='{color}' opacity='.25'/>"
        )?;
        let label = self.get_label(agent);
        if self.layout.has_labels && agents.len() <= MAX_LABELED_GOAL_COUNT && is_short(&label) {
            let label = escape_xml(&label);
            // The outline separates the label from the lines below it.
            write!(
                f,
                "<text x='{column}' y='{row}' dy='.35em' fill='{color}' \
                 stroke='{BACKGROUND_COLOR}' paint-order='stroke'>{label}</text>"
            )?;
        }
        writeln!(f)
    }

    /// Writes the cells ahead of `agent` as one dash that moves with it. An agent of the violation
    /// gets its whole route instead.
    fn write_line(&self, f: &mut Formatter<'_>, agent: usize, route: &Route) -> fmt::Result {
        let lookahead = match (&self.violation, self.layout.lookahead) {
            _ if route.length == 0 => return Ok(()),
            (Some(violation), _) if violation.agents.contains(&agent) => None,
            (None, Some(lookahead)) => Some(lookahead.min(route.length)),
            _ => return Ok(()),
        };
        let (Cell { row, column }, color) = (route.cells[0], self.format_color(agent));
        write!(f, "<path stroke='{color}' d='M{column} {row}{}'", route.format_segments())?;
        let Some(lookahead) = lookahead else { return writeln!(f, "/>") };
        // The offsets are counted from one period, because some viewers ignore negative ones.
        let period = lookahead + route.length;
        writeln!(
            f,
            " stroke-dasharray='{lookahead} {}'>\
             <animate attributeName='stroke-dashoffset' values='{}' {}/></path>",
            route.length,
            route.format_values(|distance| period - distance),
            self.format_route_timing(route)
        )
    }

    fn write_agent(&self, f: &mut Formatter<'_>, agent: usize, route: &Route) -> fmt::Result {
        let (Cell { row, column }, color) = (route.cells[0], self.format_color(agent));
        let (label, radius) = (self.get_label(agent), self.layout.radius);
        let text = escape_xml(&label);
        write!(
            f,
            "<g transform='translate({column} {row})'><title>{text}</title>\
             <circle r='{radius:.2}' fill='{color}'/>"
        )?;
        match (self.layout.has_labels, is_short(&label)) {
            (true, true) => write!(f, "<text dy='.35em' fill='#fff'>{text}</text>")?,
            (true, false) => write!(f, "<text dy='-1.2em' fill='{color}'>{text}</text>")?,
            (false, _) => {}
        }
        if route.length > 0 {
            write!(
                f,
                "<animateMotion path='M0 0{}' calcMode='linear' keyPoints='{}' {}/>",
                route.format_segments(),
                route.format_values(|distance| route.format_fraction(distance)),
                self.format_route_timing(route)
            )?;
        }
        writeln!(f, "</g>")
    }

    /// Circles the cells of the violation.
    fn write_markers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Layout { cell_size, radius, .. } = self.layout;
        let radius = (MIN_MARKER_RADIUS / cell_size).max(1.5 * radius);
        for Cell { row, column } in self.violation.iter().flat_map(|violation| &violation.cells) {
            writeln!(
                f,
                "<circle cx='{column}' cy='{row}' r='{radius:.2}' fill='none' \
                 stroke='{VIOLATION_COLOR}' stroke-width='3' vector-effect='non-scaling-stroke'/>"
            )?;
        }
        Ok(())
    }

    fn format_route_timing(&self, route: &Route) -> impl fmt::Display {
        self.timeline.format_timing(route.keyframes.iter().map(|keyframe| keyframe.time))
    }

    /// Returns the name of `agent`, or its index if that is all that the name says.
    fn get_label(&self, agent: usize) -> Cow<'a, str> {
        let index = agent.to_string();
        match self.agent_names.get(agent) {
            Some(name) if name.strip_prefix("agent") != Some(&index) => name.into(),
            _ => index.into(),
        }
    }

    /// Steps of about the golden angle give distant hues to nearby indices.
    fn format_color(&self, agent: usize) -> impl fmt::Display {
        let rank = self.violation.as_ref().map_or(Some(agent), |violation| {
            violation.agents.iter().position(|&other| other == agent)
        });
        fmt::from_fn(move |f| match rank {
            Some(rank) => write!(f, "hsl({},75%,38%)", (205 + rank * 137) % 360),
            None => f.write_str(MUTED_COLOR),
        })
    }
}

fn is_short(label: &str) -> bool {
    label.chars().count() <= MAX_INNER_LABEL_LENGTH
}

/// Escapes markup, and replaces the characters that XML forbids.
fn escape_xml(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    })
}
