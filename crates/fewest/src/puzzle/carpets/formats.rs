//! Floors from matrices, images and Moving AI maps.

use std::io::Read;

use anyhow::Result;
use judge_text::Reader;
use moving_ai::MapReader;
use square_carpets::{Floor, FloorBuilder};

use super::image::{is_netpbm, is_png, read_image};
use crate::puzzle::{CaseStream, FormatReader, InputFormat};

pub(super) const READERS: &[FormatReader<Floor>] = &[
    FormatReader {
        format: InputFormat::Matrix,
        extensions: &[],
        read: |source, _| read_matrix(source),
    },
    FormatReader {
        format: InputFormat::Image,
        extensions: &["png", "pbm"],
        read: |source, options| read_image(source, options.invert).map(CaseStream::from_case),
    },
    FormatReader {
        format: InputFormat::Map,
        extensions: &["map"],
        read: |source, _| read_map(source).map(CaseStream::from_case),
    },
];

pub(super) fn suggest_format(prefix: &[u8]) -> Option<[&'static str; 2]> {
    let text = String::from_utf8_lossy(prefix);
    if is_png(prefix) || text.lines().any(|line| is_netpbm(line.as_bytes())) {
        Some(["an image", "carpets --input-format image"])
    } else if text.contains("type octile") || text.lines().any(|line| line.trim() == "map") {
        Some(["a Moving AI map", "carpets --input-format map"])
    } else {
        let suggestion = ["a matrix without a header", "carpets --input-format matrix"];
        read_matrix(prefix).is_ok().then_some(suggestion)
    }
}

fn read_matrix<'a>(source: impl Read) -> Result<CaseStream<'a, Floor>> {
    const VALID: &str = "`read_bit_matrix` checks the size";
    let (mut reader, mut builder) = (Reader::new(source), None);
    let skipped_line_count = reader.skip_titles(|_| false)?;
    reader.read_bit_matrix(Floor::MAX_SIDE, |width, words| {
        let builder = builder.get_or_insert_with(|| FloorBuilder::new(width).expect(VALID));
        builder.push_packed_row(words).expect(VALID);
    })?;
    Ok(CaseStream { skipped_line_count, ..CaseStream::from_case(builder.expect(VALID).build()?) })
}

fn read_map(source: impl Read) -> Result<Floor> {
    let mut reader = MapReader::new(source, Floor::MAX_SIDE)?;
    let mut builder = FloorBuilder::new(reader.width())?;
    while let Some(row) = reader.read_row()? {
        builder.push_row(row, |terrain| terrain.is_passable())?;
    }
    Ok(builder.build()?)
}
