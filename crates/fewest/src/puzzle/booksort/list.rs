//! `--input-format list`: one permutation per line.

use std::io::Read;
use std::iter;

use anyhow::{Context, Result, anyhow, bail, ensure};
use booksort::{InvalidShelf, Shelf, TargetOrder};
use judge_text::{Reader, TableRow, split_list_items};

use crate::puzzle::format::CHECKED_CASE_COUNT;
use crate::puzzle::{CaseStream, FormatReader, InputFormat, ReadOptions};

const MAX_LINE_BYTES: usize = 1 << 20;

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
    let options = ReadOptions { target: None, invert: false };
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
    let list_labels = || split_list_items(options.target.as_deref().unwrap_or_default());
    let order = options.target.as_ref().map(|_| TargetOrder::new(list_labels())).transpose();
    let order = order.context("invalid --target")?;
    // A line with a label in the wrong letter case must be reported, not skipped as a title.
    let is_label = |item: &str| list_labels().any(|label| label.eq_ignore_ascii_case(item));
    let mut reader = Reader::new(source);
    let skipped_line_count = reader.skip_titles(|line| split_list_items(line).any(is_label))?;

    let mut rows = iter::from_fn(move || reader.read_table_row(MAX_LINE_BYTES).transpose())
        .filter(|row| !row.as_ref().is_ok_and(TableRow::is_blank))
        .peekable();
    ensure!(rows.peek().is_some(), "expected a permutation, found the end of the input");
    let cases = rows.zip(1_u64..).map(move |(row, number)| {
        let row = row?;
        let shelf = match &order {
            // A label may contain terminal escape sequences.
            Some(order) => Shelf::from_labels::<_, str>(split_list_items(&row.text), order)
                .map_err(|error| anyhow!(error.to_string().replace(char::is_control, "\u{fffd}"))),
            None => create_shelf(parse_books(&row, number)?),
        };
        Ok((row.start, shelf.with_context(|| format!("{}: case {number}", row.start))?.into()))
    });
    Ok(CaseStream { skipped_line_count, cases: Box::new(cases) })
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
