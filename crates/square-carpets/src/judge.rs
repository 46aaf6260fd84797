//! The judge's format: `W H`, then H rows of W panels, 1 for scratched.

use std::fmt;
use std::str::FromStr;

use judge_text::{Case, Error, Framing, Promises, Reader, RowFormat};

use crate::Floor;

/// The maximum width and height that the statement allows.
pub(crate) const JUDGE_MAX_SIDE: usize = 10;

const ROW_FORMAT: RowFormat = RowFormat::zero_or_one("a panel");

impl Case for Floor {
    const NAME: &str = "floor";
    const FRAMING: Framing = Framing::Zeros(2);

    #[inline]
    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let width = reader.number("a width", 1..=Self::MAX_SIDE as u32)? as usize;
        let height = reader.number("a height", 1..=Self::MAX_SIDE as u32)? as usize;
        let mut floor = Self::flawless(width, height);
        reader.digit_grid(&ROW_FORMAT, width, height, |row, column, digits| {
            floor.store_panels(row, column, digits.ones);
        })?;
        Ok(floor)
    }
}

/// A violation of the statement's constraint that a [`Floor`] is at most 10x10.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(alias = "ConstraintViolation")]
pub enum BrokenPromise {
    /// The width, which exceeds 10.
    Width(usize),
    /// The height, which exceeds 10.
    Height(usize),
}

impl fmt::Display for BrokenPromise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dimension, length) = match self {
            Self::Width(width) => ("width", width),
            Self::Height(height) => ("height", height),
        };
        write!(f, "a floor's {dimension} must be at most {JUDGE_MAX_SIDE}: this one's is {length}")
    }
}

impl std::error::Error for BrokenPromise {}

impl Promises for Floor {
    type Broken = BrokenPromise;
    const MAX_CASES: Option<u64> = None;

    fn broken_promises(&self) -> Vec<BrokenPromise> {
        let (width, height) = (self.width(), self.height());
        let violations = [
            (width > JUDGE_MAX_SIDE).then_some(BrokenPromise::Width(width)),
            (height > JUDGE_MAX_SIDE).then_some(BrokenPromise::Height(height)),
        ];
        violations.into_iter().flatten().collect()
    }
}

impl FromStr for Floor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        judge_text::parse(text)
    }
}

/// Writes one case in the judge's format, with no final newline.
impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.width(), self.height())?;
        let mut text = b" 0".repeat(self.width());
        text[0] = b'\n';
        for row in 0..self.height() {
            for (column, [_, panel]) in text.as_chunks_mut().0.iter_mut().enumerate() {
                *panel = b'0' + u8::from(self.is_scratched(row, column));
            }
            f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}
