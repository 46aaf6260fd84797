//! Parses the input into batches of cases.

use std::cell::RefCell;
use std::io::{self, Read};

use anyhow::Result;

use crate::commands::SolveOptions;
use crate::puzzle::Puzzle;

/// Passes the cases parsed so far to `submit` before each read of `source`. So no case waits for
/// further input, and the read buffer bounds a batch. An invalid case loses no earlier one.
pub(super) fn read_batches<P: Puzzle>(
    options: &SolveOptions,
    source: impl Read,
    mut submit: impl FnMut(&mut Vec<P::Case>),
) -> Result<()> {
    let batch = RefCell::new(Vec::new());
    let source = HookedReader { source, before_read: || submit(&mut batch.borrow_mut()) };
    let result = options.for_each_case::<P>(source, |_, case| {
        batch.borrow_mut().push(case);
        Ok(())
    });
    submit(&mut batch.into_inner());
    result
}

struct HookedReader<R, F> {
    source: R,
    before_read: F,
}

impl<R: Read, F: FnMut()> Read for HookedReader<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_read)();
        self.source.read(buffer)
    }
}
