//! `--input-format image`: the dark or light pixels of a PNG or Netpbm image.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, ensure};
use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError};
use judge_text::Reader;
use square_carpets::{Floor, FloorBuilder};

/// The number of bytes that are examined at each end of the raster.
const MARGIN_LENGTH: u64 = 64 * 1024;
/// The ITU-R BT.601 weights of red, green and blue.
const LUMA_WEIGHTS: [u32; 3] = [77, 150, 29];
/// The luma of a gray sample of 1, which is the sum of [`LUMA_WEIGHTS`].
const LUMA_UNIT: u32 = 256;

/// Reads the floor of the opaque pixels that are dark, or light if `invert`.
pub(super) fn read_image(mut source: impl Read, invert: bool) -> Result<Floor> {
    let mut prefix = Vec::new();
    source.by_ref().take(MARGIN_LENGTH).read_to_end(&mut prefix).context("cannot read")?;
    let source: &mut dyn Read = &mut prefix.chain(source);
    let raster = if is_png(&prefix) {
        decode_png(source).context("cannot decode the PNG image")?
    } else if is_netpbm(&prefix) {
        let raster = PnmDecoder::new(&prefix[..]).map_or_default(|decoder| decoder.into_inner().0);
        // One whitespace byte ends the header, so the LF of a CRLF would be the first binary sample.
        let may_be_shifted = prefix[1] >= b'4' && matches!(raster, [b'\n' | b'\r', ..]);
        decode_netpbm(source, may_be_shifted).context("cannot decode the PBM image")?
    } else {
        // A plain Netpbm image is text, so it may have a byte order mark or a title.
        let (mut reader, mut has_header) = (Reader::new(source), false);
        reader
            .skip_lines(|_, line| {
                has_header =
                    matches!(line.as_bytes(), bytes @ [_, b'1'..=b'3', ..] if is_netpbm(bytes));
                !has_header
            })
            .ok()
            .filter(|_| has_header)
            .context("expected a PNG or PBM image")?;
        decode_netpbm(&mut reader.into_source(), false).context("cannot decode the PBM image")?
    };
    raster.to_floor(invert)
}

/// Whether `bytes` starts with the PNG signature.
pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// Whether `bytes` starts with a Netpbm magic number.
pub(super) fn is_netpbm(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'7'] | [b'P', b'1'..=b'7', b' ' | b'\t'..=b'\r' | b'#', ..])
}

fn decode_png(source: &mut dyn Read) -> Result<Raster> {
    let mut decoder = png::Decoder::new(BufReader::new(Unseekable(source)));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    check_size(decoder.read_header_info()?.size())?;

    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().context("the image is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    bytes.truncate(frame.buffer_size());
    let (channel_count, is_16_bit) =
        (frame.color_type.samples(), frame.bit_depth == png::BitDepth::Sixteen);
    Ok(Raster { bytes, width: frame.width as usize, channel_count, is_16_bit })
}

/// Whitespace and comments may follow the raster, unless it `may_be_shifted` into them.
fn decode_netpbm(source: &mut dyn Read, may_be_shifted: bool) -> Result<Raster> {
    let mut source = BufReader::new(source);
    let decoder = PnmDecoder::new(&mut source).map_err(describe_error)?;
    let (size @ (width, _), color_type) = (decoder.dimensions(), decoder.color_type());
    check_size(size)?;
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(describe_error)?;

    let mut trailer = Vec::new();
    source.take(MARGIN_LENGTH).read_to_end(&mut trailer)?;
    ensure!(
        trailer.is_empty() || !may_be_shifted,
        "the binary raster is too long and starts with a line break (were its line endings converted to CRLF?)"
    );
    let is_ignored = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'#', ..] | b"```" | b"\x1a");
    ensure!(
        trailer.split(|&byte| byte == b'\n').all(is_ignored),
        "the raster has more pixels than the header declares"
    );

    let is_16_bit = color_type.bytes_per_pixel() > color_type.channel_count();
    if is_16_bit {
        for sample in bytes.as_chunks_mut().0 {
            *sample = u16::from_ne_bytes(*sample).to_be_bytes();
        }
    }
    let channel_count = color_type.channel_count().into();
    Ok(Raster { bytes, width: width as usize, channel_count, is_16_bit })
}

/// Keeps only the message of `error`, because its source repeats it.
fn describe_error(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            anyhow!("the file ends before its last pixel")
        }
        error => anyhow!("{error}"),
    }
}

/// Checks the dimensions from an image's header, before any pixel is decoded.
fn check_size((width, height): (u32, u32)) -> Result<()> {
    let max_side = Floor::MAX_SIDE as u32;
    ensure!(
        [width, height].iter().all(|side| (1..=max_side).contains(side)),
        "its sides must be 1 to {max_side} pixels, but it is {width}x{height}"
    );
    Ok(())
}

/// A decoded image, with big-endian samples in row-major order.
struct Raster {
    bytes: Vec<u8>,
    width: usize,
    /// 1 for gray, 2 for gray and alpha, 3 for RGB, and 4 for RGBA.
    channel_count: usize,
    is_16_bit: bool,
}

impl Raster {
    fn to_floor(&self, invert: bool) -> Result<Floor> {
        let select_pixels = match (self.channel_count, self.is_16_bit) {
            (1, false) => Self::select_pixels::<1, 1>,
            (2, false) => Self::select_pixels::<2, 1>,
            (3, false) => Self::select_pixels::<3, 1>,
            (_, false) => Self::select_pixels::<4, 1>,
            (1, true) => Self::select_pixels::<1, 2>,
            (2, true) => Self::select_pixels::<2, 2>,
            (3, true) => Self::select_pixels::<3, 2>,
            (_, true) => Self::select_pixels::<4, 2>,
        };
        select_pixels(self, invert)
    }

    fn select_pixels<const CHANNELS: usize, const SAMPLE_BYTES: usize>(
        &self,
        invert: bool,
    ) -> Result<Floor> {
        let pixels = self.bytes.as_chunks::<SAMPLE_BYTES>().0.as_chunks::<CHANNELS>().0;
        let is_opaque = |pixel: &[[u8; SAMPLE_BYTES]; CHANNELS]| {
            CHANNELS % 2 == 1 || pixel[CHANNELS - 1][0] >= 128
        };
        let lumas = pixels.iter().filter(|pixel| is_opaque(pixel)).map(compute_luma);
        let threshold = find_mask_threshold(lumas).unwrap_or(LUMA_UNIT << (8 * SAMPLE_BYTES - 1));

        let mut builder = FloorBuilder::new(self.width)?;
        for row in pixels.chunks(self.width) {
            builder.push_row(row, |pixel| {
                is_opaque(pixel) && (compute_luma(pixel) >= threshold) == invert
            })?;
        }
        Ok(builder.build()?)
    }
}

/// Returns the lowest luma that is light, if `lumas` are those of a mask: two levels, or only the
/// level 1 of a mask of 0 and 1.
#[expect(clippy::needless_bitwise_bool, reason = "short-circuiting prevents vectorization")]
fn find_mask_threshold(mut lumas: impl Iterator<Item = u32>) -> Option<u32> {
    let first = lumas.next()?;
    let Some(second) = lumas.find(|&luma| luma != first) else {
        return (first == LUMA_UNIT).then_some(first);
    };
    // Unlike `all`, `fold` has no early exit, so it is vectorized.
    let is_mask = lumas.fold(true, |all, luma| all & ((luma == first) | (luma == second)));
    is_mask.then_some(first.max(second))
}

/// Returns the luma of `pixel`, in units of 1/[`LUMA_UNIT`] of a sample.
fn compute_luma<const CHANNELS: usize, const SAMPLE_BYTES: usize>(
    pixel: &[[u8; SAMPLE_BYTES]; CHANNELS],
) -> u32 {
    let samples = pixel.map(|bytes| bytes.iter().fold(0, |high, &low| high << 8 | u32::from(low)));
    if CHANNELS < 3 {
        LUMA_UNIT * samples[0]
    } else {
        samples.iter().zip(LUMA_WEIGHTS).map(|(sample, weight)| sample * weight).sum()
    }
}

/// Lets a pipe satisfy the `Seek` bound of [`png::Decoder`], which reads sequentially.
struct Unseekable<R>(R);

impl<R: Read> Read for Unseekable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for Unseekable<R> {
    fn seek(&mut self, _position: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
