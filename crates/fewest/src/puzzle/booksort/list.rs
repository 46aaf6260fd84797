//! `--input-format list`: one permutation per line.

use std::io::Read;
use std::iter;

use anyhow::{Context, Result, anyhow, bail, ensure};
use booksort::{InvalidShelf, Shelf, TargetOrder};
use judge_text::{Reader, TableRow, split_list_items};

use crate::puzzle::format::CHECKED_CASE_COUNT;
use crate::puzzle::{CaseEntry, CaseStream, FormatReader, InputFormat, ReadOptions};

const MAX_LINE_BYTES: usize = 1 << 20;
/// Starts a line that names the next permutation, as in FASTA files.
const NAME_MARKER: char = '>';

pub(in crate::puzzle) const fn create_reader<C: From<Shelf> + 'static>() -> FormatReader<C> {
    FormatReader { format: InputFormat::List, extensions: &[], read: read_list }
}

/// Returns a suggestion if the first lines of `prefix` are permutations of numbers or of labels.
pub(in crate::puzzle) fn suggest_format(mut prefix: &[u8]) -> Option<[&'static str; 2]> {
    let text = String::from_utf8_lossy(prefix);
    let mut lines = text.lines().rev().filter(|line| line.contains(char::is_alphabetic));
    let has_permuted_labels = lines.next().zip(lines.next()).is_some_and(|(last, previous)| {
        TargetOrder::new(split_list_items(last))
            .and_then(|order| Shelf::from_labels::<_, str>(split_list_items(previous), &order))
            .is_ok_and(|shelf| shelf.book_count() > 1)
    });
    let options = ReadOptions::default();
    let stream = read_list::<Shelf>(&mut prefix, &options);
    if stream.is_ok_and(|stream| stream.cases.take(CHECKED_CASE_COUNT).all(|case| case.is_ok())) {
        return Some(["one permutation per line", "booksort --input-format list"]);
    }
    let arguments = "booksort --input-format list --target 'LABELS'";
    has_permuted_labels.then_some(["one order of labels per line", arguments])
}

/// Reads lines of numbers, or of the labels of `--target` if it is given.
fn read_list<'a, C: From<Shelf> + 'static>(
    source: &'a mut dyn Read,
    options: &'a ReadOptions,
) -> Result<CaseStream<'a, C>> {
    let labels = options.list_labels();
    let order = options.target.as_ref().map(|_| TargetOrder::new(labels.clone())).transpose();
    let order = order.context("invalid --target")?;
    // A line with a label in the wrong letter case must be reported, not skipped as a title.
    let is_label = |item: &str| labels.iter().any(|label| label.eq_ignore_ascii_case(item));
    let has_names = !labels.iter().any(|label| label.starts_with(NAME_MARKER));
    let mut reader = Reader::new(source);
    let title_count = reader.skip_titles(|line| {
        line.starts_with(NAME_MARKER) || split_list_items(line).any(is_label)
    })?;
    let skipped_line_count = title_count + u64::from(reader.skip_table_header(MAX_LINE_BYTES)?);

    let mut rows =
        iter::from_fn(move || read_named_row(&mut reader, has_names).transpose()).peekable();
    ensure!(rows.peek().is_some(), "expected a permutation, found the end of the input");
    let cases = rows.zip(1_u64..).map(move |(row, number)| {
        let (name, row) = row?;
        let shelf = match &order {
            Some(order) => Shelf::from_labels::<_, str>(split_list_items(&row.text), order)
                .map_err(|error| anyhow!(replace_controls(&error.to_string()))),
            None => create_shelf(parse_books(&row, number)?),
        };
        let shelf = shelf.with_context(|| format!("{}: case {number}", row.start))?;
        Ok(CaseEntry { position: row.start, name, case: shelf.into() })
    });
    Ok(CaseStream { skipped_line_count, cases: Box::new(cases) })
}

/// Reads the next row that is not blank, with the name on the line above it if `has_names`.
fn read_named_row(
    reader: &mut Reader,
    has_names: bool,
) -> Result<Option<(Option<String>, TableRow)>> {
    let mut name = None;
    while let Some(row) = reader.read_table_row(MAX_LINE_BYTES)? {
        match row.text.trim_start().strip_prefix(NAME_MARKER).filter(|_| has_names) {
            Some(_) if name.is_some() => break,
            // A spreadsheet pads the line with delimiters.
            Some(text) => {
                name =
                    Some((row.start, replace_controls(text.trim_end_matches([',', ';']).trim())));
            }
            None if row.is_blank() => {}
            None => return Ok(Some((name.map(|(_, name)| name), row))),
        }
    }
    match name {
        Some((position, name)) => {
            bail!("{position}: expected a permutation under `>{name}`, found none")
        }
        None => Ok(None),
    }
}

/// Makes a label or a name safe to print: it may contain terminal escape sequences.
pub(super) fn replace_controls(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn parse_books(row: &TableRow, case_number: u64) -> Result<Vec<u16>> {
    const NAME: &str = "a label of --target, or a number";
    let mut books = Vec::with_capacity(row.text.len().div_ceil(2));
    row.parse_numbers(NAME, 0..=Shelf::MAX_BOOKS as u32, |book| books.push(book as u16))
        .map_err(|error| anyhow!("{}: case {case_number}: {}", error.place(), error.kind()))?;
    Ok(books)
}

/// Creates the shelf of a permutation of `0..n` or `1..=n`. Errors use the numbering of `books`.
fn create_shelf(mut books: Vec<u16>) -> Result<Shelf> {
    let max_count = Shelf::MAX_BOOKS;
    ensure!(books.len() <= max_count, "expected at most {max_count} numbers on a line, found more");
    let offset = u16::from(books.contains(&0));
    for book in &mut books {
        *book += offset;
    }
    let found = match Shelf::new(&books) {
        Ok(shelf) => return Ok(shelf),
        Err(InvalidShelf::Size { .. }) => {
            bail!("expected one permutation per line, found an empty list")
        }
        Err(InvalidShelf::OutOfRange { book, .. }) => format!("{}", book - offset),
        Err(InvalidShelf::Repeated { book, .. }) => format!("{} twice", book - offset),
    };
    let (min_book, max_book) = (1 - offset, books.len() - usize::from(offset));
    bail!("expected a permutation of {min_book} to {max_book}, found {found}")
}
