//! `fewest validate`: checks a file against the statement's format and constraints.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use anyhow::Result;
use judge_text::Cases;

use super::Subcommand;
use crate::input::{CaseLocation, Input, PrefixRecorder, list_violations};
use crate::output::diagnostics::pluralize;
use crate::puzzle::Puzzle;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    input: Input,
}

impl Subcommand for Validate {
    fn run<P: Puzzle>(self, status: &mut Status) -> Result<()> {
        let (name, mut out) = (self.input.name(), BufWriter::new(io::stdout().lock()));
        let (mut case_count, mut violation_count) = (0, 0);
        let mut report_violation = |violation: &dyn Display| {
            (*status, violation_count) = (Status::FoundFault, violation_count + 1);
            writeln!(out, "{name}:{violation}")
        };

        let mut source = BufReader::new(self.input.open()?);
        // `Cases` sees UTF-16 only after decoding. A read error recurs there, and is reported.
        if let Ok([0xfe | 0xff, ..]) = source.fill_buf() {
            report_violation(&"1:1: a file must be ASCII: found a UTF-16 byte order mark")?;
        }
        let mut source = PrefixRecorder::new(source);
        let mut cases = Cases::<P::Case>::new(&mut source).with_format_check();
        let mut reported_count = 0;
        loop {
            let next = cases.next();
            for violation in &cases.format_violations()[reported_count..] {
                report_violation(violation)?;
                reported_count += 1;
            }
            let Some(case) = next else { break };
            let case = match case {
                Ok(case) => case,
                Err(error) => {
                    drop(cases);
                    return Err(source.add_suggestion::<P>(self.input.convert_error(error)));
                }
            };
            case_count += 1;
            let location = CaseLocation { number: case_count, position: cases.place(), name: None };
            list_violations(location, &case)
                .try_for_each(|violation| report_violation(&violation))?;
        }

        let cases = pluralize(case_count, "case");
        match violation_count {
            0 => writeln!(out, "valid: {cases}, no violations")?,
            _ => writeln!(out, "invalid: {} in {cases}", pluralize(violation_count, "violation"))?,
        }
        Ok(out.flush()?)
    }
}
