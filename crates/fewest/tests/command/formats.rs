//! `--input-format`, `--target` and `--invert`.

use std::fs;

use png::{BitDepth, ColorType};

use crate::{
    CommandOutput, FLOOR, SHELVES, assert_usage_error, build_command, get_stdout, run_command,
    run_fewest,
};

const LIST: &str = "solve booksort --input-format list";
const MATRIX: &str = "solve carpets --input-format matrix --format json";
const IMAGE: &str = "solve carpets --input-format image --format json";

/// The panels of [`FLOOR`].
const PANELS: [[bool; 4]; 3] = [[false, true, true, true], [true; 4], [true; 4]];
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n@...\n.G..\n....\n";

fn solve_judge_floor() -> String {
    get_stdout("solve carpets --format json", FLOOR)
}

fn run_with_target(target: &str, input: &str) -> CommandOutput {
    let mut command = build_command(LIST);
    command.args(["--target", target]);
    run_command(command, input)
}

/// Packs `bits` into bytes, most significant bit first.
fn pack_bits(bits: &[u8]) -> impl Iterator<Item = u8> {
    bits.chunks(8).map(|bits| bits.iter().enumerate().map(|(index, bit)| bit << (7 - index)).sum())
}

/// Encodes [`PANELS`] with the samples `dark` and `light`, which are fractions of 255.
fn encode_png(color: ColorType, depth: BitDepth, dark: &[u8], light: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 3);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        // Index 0 is white, and all others are black.
        let mut palette = vec![0; 3 << depth as usize];
        palette[..3].fill(255);
        encoder.set_palette(palette);
    }
    let bit_count = depth as usize;
    let mut data = Vec::new();
    for row in PANELS {
        let samples = row.iter().flat_map(|&is_dark| if is_dark { dark } else { light });
        let bits: Vec<_> = samples
            .flat_map(|sample| (0..bit_count).map(move |index| sample >> (7 - index % 8) & 1))
            .collect();
        data.extend(pack_bits(&bits));
    }
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    bytes
}

#[test]
fn a_list_is_solved_exactly_from_0_or_from_1() {
    let input = "0,4,3,2,1\n[2, 1, 3]\n\n(0)\n9 8 7 6 5 4 3 2 1";
    assert_eq!(get_stdout(LIST, input), "3\n1\n0\n5\n");
    assert_eq!(get_stdout(&format!("{LIST} --case 2"), input), "1\n");
    let result = run_fewest(LIST, format!("\u{feff}My orders\n{input}").replace('\n', "\r\n"));
    assert_eq!((result.status, &*result.stdout), (0, "3\n1\n0\n5\n"));
}

#[test]
fn an_invalid_list_is_reported_in_its_own_numbering() {
    for (line, expected) in [
        ("0 1 1", ":2:1: case 2: expected a permutation of 0 to 2, found 1 twice"),
        ("1 2 4", ":2:1: case 2: expected a permutation of 1 to 3, found 4"),
        ("1 b", "--target"),
        ("[]", "an empty list"),
        (&"1 ".repeat(10_001), "at most 10000 numbers"),
    ] {
        let result = run_fewest(LIST, format!("2 1\n{line}\n"));
        assert_usage_error(&result, expected);
        assert_eq!(result.stdout, "1\n");
    }
}

#[test]
fn a_target_gives_the_distance_in_any_labels() {
    let input = "Gene orders\nnad1 cox1 atp6\n['atp6', 'nad1', 'cox1']\n";
    assert_eq!(run_with_target("atp6 cox1 nad1", input).stdout, "2\n1\n");
    assert_eq!(run_with_target("3,2,1", "3 2 1\n1 2 3").stdout, "0\n2\n");
    for (target, input, expected) in [
        ("a b c", "b a", "1:1: case 1: label `c` of the target is missing"),
        ("a b c", "a b c d", "label `d` is not in the target"),
        ("a b c", "a b b", "label `b` is repeated"),
        ("ab cd", "AB CD\nab cd", "label `AB` is not in the target"),
        ("a b", "a \x1b", "label `\u{fffd}` is not in the target"),
        ("a a", "a a", "invalid --target: label `a` is repeated"),
    ] {
        assert_usage_error(&run_with_target(target, input), expected);
    }
}

#[test]
fn a_list_is_read_as_numpy_and_pandas_write_it() {
    for input in [
        "0,1,2,3\n4,3,2,1\n2,1,4,3\n",
        ",0,1,2,3\n0,3,2,1,0\n1,1,0,3,2\n",
        "0,1,2,3\n3.0,2.0,1.0,0.0\n1.0,0.0,3.0,2.0\n",
        "[[4, 3, 2, 1], [2, 1, 4, 3]]",
        "[[3 2\n  1 0]\n [1 0\n  3 2]]\n",
        "4.000e+00 3.000e+00 2.000e+00 1.000e+00\n2.000e+00 1.000e+00 4.000e+00 3.000e+00\n",
    ] {
        let result = run_fewest(LIST, input);
        assert_eq!((result.status, &*result.stdout), (0, "3\n2\n"), "{input}");
    }
    assert_eq!(run_with_target("a b c", "0,1,2\nc,b,a\n").stdout, "2\n");
    for input in ["0,1,2\n0,2,1\n", "[0, 1, 2]\n[1, 3, 2]\n", "0 1 2\n2 1\n"] {
        assert_eq!(get_stdout(LIST, input), "0\n1\n");
    }
    assert_usage_error(&run_fewest(LIST, "NA,1,NA\n1,2,3\n"), "found `NA`");
    assert_usage_error(&run_fewest(LIST, "1.5 2\n"), "found `1.5`");
}

#[test]
fn orders_may_have_names_and_are_shown_in_their_labels() {
    let input = ">first\nnad1 cox1 atp6\n\n> nad1 mutant\natp6 nad1 cox1\n";
    assert_eq!(run_with_target("atp6 cox1 nad1", input).stdout, "2\n1\n");
    assert_eq!(get_stdout(LIST, ">a\n2 1\n>b\n1 2\n"), "1\n0\n");
    assert_usage_error(
        &run_fewest(LIST, ">a\n>b\n1 2\n"),
        "1:1: expected a permutation under `>a`",
    );

    let text =
        get_stdout("show booksort --input-format list --target atp6,cox1,nad1 --case 2", input);
    for expected in ["Case 2 (nad1 mutant):", "Exchange [nad1] and [cox1]", "atp6[nad1|cox1]"] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_matrix_has_any_separator() {
    for separator in ["", " ", ",", ";", "\t", ", "] {
        let rows = PANELS.map(|row| row.map(|panel| u8::from(panel).to_string()).join(separator));
        assert_eq!(get_stdout(MATRIX, rows.join("\r\n")), solve_judge_floor());
    }
    assert_usage_error(&run_fewest(MATRIX, "0, 1, 1\n1, 2, 1\n"), "<stdin>:2:4");
    assert_usage_error(&run_fewest(MATRIX, "0 1\n1\n"), "<stdin>:2:");
    assert_usage_error(&run_fewest(MATRIX, "1".repeat(4097)), "1 to 4096 rows and columns");
    assert_usage_error(&run_fewest(MATRIX, "1\n".repeat(4097)), "<stdin>:4097:");
}

#[test]
fn a_wide_matrix_or_pbm_image_equals_its_judge_form() {
    let floor = get_stdout("gen carpets --family rooms --size 300 --cases 1", "");
    let expected = get_stdout("solve carpets --format json", &*floor);
    let rows: Vec<_> = floor.lines().skip(1).take(300).collect();
    assert_eq!(get_stdout(MATRIX, rows.join("\n")), expected);
    assert_eq!(get_stdout(MATRIX, rows.join("\n").replace(' ', ", ")), expected);
    for separator in [" ", "", "\t "] {
        let raster = rows.join("\r\n").replace(' ', separator);
        assert_eq!(get_stdout(IMAGE, format!("P1 300 300\n{raster}")), expected);
    }
    let numpy_text = rows.join(" \n").replace(' ', ".000000000000000000e+00 ");
    assert_eq!(get_stdout(MATRIX, numpy_text), expected);

    let mut image = b"P4 300 300\n".to_vec();
    for row in rows {
        image.extend(pack_bits(
            &row.bytes().step_by(2).map(|digit| digit - b'0').collect::<Vec<_>>(),
        ));
    }
    assert_eq!(get_stdout(IMAGE, image), expected);
}

#[test]
fn a_png_has_any_color_type_and_bit_depth() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};

    let table: [(_, &[_], &[u8], &[u8]); 5] = [
        (ColorType::Grayscale, &[One, Two, Four, Eight, Sixteen], &[127], &[128]),
        (ColorType::Indexed, &[One, Two, Four, Eight], &[255], &[0]),
        (ColorType::Rgb, &[Eight, Sixteen], &[0, 0, 255], &[0, 255, 0]),
        (ColorType::GrayscaleAlpha, &[Eight, Sixteen], &[0, 255], &[0, 0]),
        (ColorType::Rgba, &[Eight, Sixteen], &[255, 0, 0, 200], &[0, 0, 0, 100]),
    ];
    let expected = solve_judge_floor();
    for (color, depths, dark, light) in table {
        for &depth in depths {
            let image = encode_png(color, depth, dark, light);
            assert_eq!(get_stdout(IMAGE, image), expected, "{color:?} {depth:?}");
        }
    }
}

#[test]
fn the_lower_of_two_levels_is_dark() {
    for (dark, light) in [(0, 1), (1, 2), (200, 255)] {
        let image = encode_png(ColorType::Grayscale, BitDepth::Eight, &[dark], &[light]);
        assert_eq!(get_stdout(IMAGE, image), solve_judge_floor());
    }
    let mut wide_mask = Vec::new();
    let mut encoder = png::Encoder::new(&mut wide_mask, 4, 3);
    encoder.set_depth(BitDepth::Sixteen);
    let samples = PANELS.map(|row| row.map(|is_dark| u16::from(!is_dark).to_be_bytes()));
    encoder
        .write_header()
        .unwrap()
        .write_image_data(samples.as_flattened().as_flattened())
        .unwrap();
    assert_eq!(get_stdout(IMAGE, wide_mask), solve_judge_floor());

    // One level, or three, are compared with 50%. A uniform 1 is a full mask.
    for (samples, expected) in
        [("0 1 2", "3\n"), ("9 9 9", "3\n"), ("200 200 200", "0\n"), ("1 1 1", "0\n")]
    {
        assert_eq!(
            get_stdout("solve carpets --input-format image", format!("P2 3 1 255 {samples}")),
            expected
        );
    }
}

#[test]
fn a_png_with_a_truncated_palette_is_an_error() {
    let mut image = Vec::new();
    let mut writer = png::Encoder::new(&mut image, 1, 1);
    writer.set_color(ColorType::Indexed);
    writer.set_palette(vec![0; 4]);
    writer.write_header().unwrap().write_image_data(&[1]).unwrap();
    assert_usage_error(&run_fewest(IMAGE, image), "cannot decode the PNG image");
}

#[test]
fn a_binary_raster_after_a_crlf_header_is_an_error() {
    // The surplus byte of each is whitespace, which could otherwise be a trailer.
    for image in ["P5\r\n2 1\r\n255\r\n. ", "P4\r\n8 2\r\n.\n", "P4\n8 2 \n.\t"] {
        assert_usage_error(&run_fewest(IMAGE, image), "line endings converted to CRLF");
    }
}

#[test]
fn an_interlaced_png_equals_its_judge_form() {
    // The 8-bit scanlines of the Adam7 passes 1, 4, 5, 6 (two) and 7, each after filter type 0.
    let scanlines = [&[0, 255][..], &[0; 2], &[0; 3], &[0; 3], &[0; 3], &[0; 5]].concat();
    // A zlib stream of one stored block, with its Adler-32 checksum.
    let stream = [&[0x78, 1, 1, 18, 0, !18, !0][..], &scanlines, &[0x11, 0x01, 0x01, 0]].concat();
    let (mut image, mut info) = (Vec::new(), png::Info::with_size(4, 3));
    info.interlaced = true;
    let encoder = png::Encoder::with_info(&mut image, info).unwrap();
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &stream).unwrap();
    assert_eq!(get_stdout(IMAGE, image), solve_judge_floor());
}

#[test]
fn invert_selects_the_light_opaque_pixels() {
    let image = encode_png(ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 255], &[255, 0]);
    assert_eq!(get_stdout(&format!("{IMAGE} --invert"), image), solve_judge_floor());
    for image in [&b"P1 4 3 1000 0000 0000"[..], b"P4 4 3\n\x80\0\0"] {
        assert_eq!(get_stdout(&format!("{IMAGE} --invert"), image), solve_judge_floor());
    }
}

#[test]
fn a_netpbm_image_is_plain_or_binary() {
    for image in [
        &b"P1\r\n# comment\r\n4 3\r\n0 1 1 1 11\r\n111111\r\n"[..],
        "\u{feff}Plan 1\n\nP1 4 3 0111 1111 1111".as_bytes(),
        b"P4\n4 3\n\x7f\xf0\xf5",
        b"P2 4 3 1000\n600 0 0 0 0 0 0 0 0 0 0 400\n",
        b"P1\n4 3\n0111\n1111\n1111\n# the end\n\n",
        b"P4\n4 3\n\x70\xf0\xf0\r\n",
        b"P5 4 3 255 \x1b\x1a\x1a\x1a\x1a\x1a\x1a\x1a\x1a\x1a\x1a\x1a",
    ] {
        assert_eq!(get_stdout(IMAGE, image), solve_judge_floor());
    }
}

#[test]
fn an_oversized_or_truncated_image_is_an_error() {
    let mut header = Vec::new();
    png::Encoder::new(&mut header, 2, 100_000).write_header().unwrap();
    assert_usage_error(&run_fewest(IMAGE, header), "1 to 4096 pixels, but it is 2x100000");
    assert_usage_error(&run_fewest(IMAGE, "P4 4097 1\n"), "but it is 4097x1");

    let image = encode_png(ColorType::Grayscale, BitDepth::Eight, &[0], &[255]);
    assert_usage_error(&run_fewest(IMAGE, &image[..45]), "cannot decode the PNG image");
    for image in ["P1 2 2 1 1 1", "P1 2 2 1 1 2 1", "P1 2 1 1 1 1 1", "P4 2 2\n.", "P4 2 1\r\n."] {
        assert_usage_error(&run_fewest(IMAGE, image), "cannot decode the PBM image");
    }
    for row in ["2 ".repeat(64), "1 ".repeat(20) + "2 " + &"1 ".repeat(43)] {
        assert_usage_error(&run_fewest(IMAGE, format!("P1 64 1\n{row}")), "character 0x32");
    }
    assert_usage_error(&run_fewest(IMAGE, FLOOR), "expected a PNG or PBM image");
}

#[test]
fn the_file_extension_selects_the_default_format() {
    let directory = tempfile::tempdir().unwrap();
    let image = encode_png(ColorType::Grayscale, BitDepth::Eight, &[0], &[255]);
    for (name, contents, flags) in [
        ("floor.PNG", &image[..], ""),
        ("floor.pbm", b"P1 4 3 011111111111", ""),
        ("floor.map", MAP.as_bytes(), ""),
        ("judge.map", FLOOR.as_bytes(), "--input-format judge"),
    ] {
        fs::write(directory.path().join(name), contents).unwrap();
        for (subcommand, expected) in [("solve", "2\n"), ("show", "2 carpets"), ("compare", " 2 ")]
        {
            let mut command = build_command(&format!("{subcommand} carpets {name} {flags}"));
            command.current_dir(&directory);
            let result = run_command(command, "");
            assert!(result.status == 0 && result.stdout.contains(expected), "{result:?}");
        }
    }
}

#[test]
fn another_format_given_as_judge_input_names_its_flag() {
    let image = encode_png(ColorType::Grayscale, BitDepth::Eight, &[0], &[255]);
    let wide_matrix = ("1 ".repeat(4096) + "\n").repeat(3);
    for (puzzle, input, expected) in [
        ("carpets", &image[..], "--input-format image"),
        ("carpets", b"P1\n4 3\n0 1 1 1\n1 1 1 1\n1 1 1 1\n", "--input-format image"),
        ("carpets", MAP.as_bytes(), "--input-format map"),
        ("carpets", b"0,1,1\n1,1,1\n", "--input-format matrix"),
        ("carpets", b"1 1 1\n1 1 1\n1 1 1\n", "--input-format matrix"),
        ("carpets", b"1.0e+00 0.0e+00\n", "--input-format matrix"),
        ("carpets", wide_matrix.as_bytes(), "--input-format matrix"),
        ("booksort", b"3 1 2\n0 2 1\n", "--input-format list`"),
        ("booksort", b"[3, 1, 2]", "--input-format list`"),
        ("booksort", b"atp6 cox1\ncox1 atp6\n", "--input-format list --target"),
        ("booksort", b"3\n3 1 2\n0\n", "solve uva11212`"),
        ("uva11212", SHELVES.as_bytes(), "solve booksort`"),
    ] {
        for line in ["solve PUZZLE", "validate PUZZLE", "stress PUZZLE --input - -- unused"] {
            assert_usage_error(&run_fewest(&line.replace("PUZZLE", puzzle), input), expected);
        }
    }
    assert!(!run_fewest("solve carpets", "2 2\n1 1\n1\n").stderr.contains("--input-format"));
}

#[test]
fn the_format_options_keep_the_description_of_a_subcommand() {
    assert!(get_stdout("solve --help", "").starts_with("Solve each case"));
}

#[test]
fn an_option_that_does_not_apply_is_an_error() {
    for (line, expected) in [
        ("solve ghosts --input-format map", "ghosts has no `--input-format map`"),
        ("show carpets --input-format list", "carpets has no `--input-format list`"),
        ("solve booksort --target a", "--target requires `--input-format list`"),
        ("solve carpets --input-format map --invert", "--invert requires"),
        ("solve carpets --input-format map --case 2", "there is no case 2"),
    ] {
        assert_usage_error(&run_fewest(line, MAP), expected);
    }
}
