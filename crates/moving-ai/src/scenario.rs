//! The `.scen` format.

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

use crate::{Error, Line, LineReader, Point};

const EXPECTED_ENTRY: &str = "a scenario entry of 9 fields \
    (bucket, map, width, height, start x, start y, goal x, goal y, length)";
/// A line with this many numbers is an entry, so a malformed entry is never skipped as a title.
const MIN_ENTRY_NUMBER_COUNT: usize = 4;

/// One line of a scenario: a single-agent query, or one agent of a multi-agent instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The line number in the file, from 1.
    pub line_number: u64,
    /// The group of entries with similar optimal lengths.
    pub bucket: u32,
    /// The map's file name as written, possibly with directories.
    pub map_name: String,
    /// The map's width, or 0 if the file does not state it.
    pub map_width: usize,
    /// The map's height, or 0 if the file does not state it.
    pub map_height: usize,
    /// The start cell.
    pub start: Point,
    /// The goal cell.
    pub goal: Point,
    /// The length of a shortest 8-connected path: a diagonal move costs √2 and cuts no corner.
    /// It is 0 if the file does not state it.
    pub optimal_length: f64,
}

/// A lazy iterator over the entries of a `.scen` file. It ends after the first error.
#[derive(Debug)]
pub struct ScenarioReader<'a> {
    /// `None` after the end of the input or an error.
    lines: Option<LineReader<'a>>,
    /// Whether the first entry has the length field. `None` until it is read.
    has_length: Option<bool>,
}

impl<'a> ScenarioReader<'a> {
    /// Creates a buffered reader over `source`.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { lines: Some(LineReader::new(source)), has_length: None }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, Error> {
        let Some(lines) = &mut self.lines else { return Ok(None) };
        loop {
            // A column header may follow the version line.
            if self.has_length.is_none() {
                lines.skip_titles(EXPECTED_ENTRY, |text| {
                    is_ignored(text) || count_numbers(text) >= MIN_ENTRY_NUMBER_COUNT
                })?;
            }
            let Some(line) = lines.read_line()? else { return Ok(None) };
            if is_ignored(line.text) {
                continue;
            }
            let (entry, has_length) = parse_entry(line)?;
            // Otherwise an entry that lacks a coordinate would pass for one without a length.
            if *self.has_length.get_or_insert(has_length) != has_length {
                let [expected, found] = if has_length { [8, 9] } else { [9, 8] };
                let expected = format_args!("{expected} fields, as in the first entry");
                return Err(Error::unexpected(line.number, expected, found));
            }
            return Ok(Some(entry));
        }
    }
}

impl Iterator for ScenarioReader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.read_entry().transpose();
        if !matches!(entry, Some(Ok(_))) {
            self.lines = None;
        }
        entry
    }
}

impl FusedIterator for ScenarioReader<'_> {}

/// Whether `text` is a comment or the version line.
fn is_ignored(text: &str) -> bool {
    let version = text.strip_prefix("version").map(str::trim);
    text.starts_with('#') || matches!(version, Some("1" | "1.0"))
}

fn count_numbers(text: &str) -> usize {
    let fields = text.split([' ', '\t', ',', ';']);
    fields.filter(|field| is_number(field)).count()
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok()
}

/// Splits the numeric fields off both ends, so that the map name may contain spaces. Also returns
/// whether the line has the length field.
fn parse_entry(line: Line<'_>) -> Result<(Entry, bool), Error> {
    let create_error = || line.create_error(EXPECTED_ENTRY, line.text);
    let (bucket, text) = line.text.split_once([' ', '\t']).ok_or_else(create_error)?;
    let mut map_name = text.trim_ascii_start();
    let mut fields = ["0"; 7];
    for field in fields[..6].iter_mut().rev() {
        (map_name, *field) = split_last_word(map_name).ok_or_else(create_error)?;
    }
    let seventh_field = split_last_word(map_name).filter(|(_, word)| is_number(word));
    if let Some((name, width)) = seventh_field {
        fields.rotate_right(1);
        (map_name, fields[0]) = (name, width);
    }
    // Extra fields, or a second entry, would be left in the name.
    if split_last_word(map_name).is_some_and(|(_, word)| is_number(word))
        || map_name.contains('\t')
        || count_numbers(map_name) >= MIN_ENTRY_NUMBER_COUNT
    {
        let field_count = line.text.split_ascii_whitespace().count();
        return Err(Error::unexpected(
            line.number,
            EXPECTED_ENTRY,
            format!("{field_count} fields"),
        ));
    }
    let [width, height, start_x, start_y, goal_x, goal_y, length] = fields;
    let parse_point = |name, x, y| -> Result<Point, Error> {
        Ok(Point { x: parse_field(line, name, x)?, y: parse_field(line, name, y)? })
    };
    let entry = Entry {
        line_number: line.number,
        bucket: parse_field(line, "the bucket", bucket)?,
        map_name: map_name.trim_matches('"').to_owned(),
        map_width: parse_field(line, "the map width", width)?,
        map_height: parse_field(line, "the map height", height)?,
        start: parse_point("a start coordinate", start_x, start_y)?,
        goal: parse_point("a goal coordinate", goal_x, goal_y)?,
        optimal_length: length
            .parse()
            .map_err(|_| line.create_error("a number as the optimal length", length))?,
    };
    Ok((entry, seventh_field.is_some()))
}

/// Returns the text before the last word, and that word. `None` if there is only one word.
fn split_last_word(text: &str) -> Option<(&str, &str)> {
    let index = text.bytes().rposition(|byte| matches!(byte, b' ' | b'\t'))?;
    Some((text[..index].trim_ascii_end(), &text[index + 1..]))
}

fn parse_field<T: FromStr>(line: Line<'_>, name: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| line.create_error(format_args!("an unsigned integer as {name}"), text))
}
