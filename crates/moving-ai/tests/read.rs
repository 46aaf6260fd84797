//! Both formats, in clean form, as users save them, and malformed.

use std::io::{self, Read};

use moving_ai::{Entry, Error, ErrorKind, Map, Point, ScenarioReader, Terrain};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\nT@O.\n";
const SCENARIO: &str =
    "version 1\n0\ta.map\t4\t2\t0\t1\t2\t3\t2.5\n7\ta.map\t4\t2\t3\t0\t1\t0\t2\n";

/// Returns one byte for each call, so that every token crosses a buffer boundary.
struct SingleByteReader<'a>(&'a [u8]);

impl Read for SingleByteReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn read_map(source: impl Read) -> Result<Map, Error> {
    Map::read(source, 4)
}

fn read_entries(source: impl Read) -> Result<Vec<Entry>, Error> {
    ScenarioReader::new(source).collect()
}

/// Returns `text` in the forms that both formats accept.
fn create_variants(text: &str) -> Vec<Vec<u8>> {
    let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows_text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows_text.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n\n  ").into(),
        text.replace(['\t', ' '], "  ").into(),
        text.replace(' ', "\t").into(),
        text.trim_end().into(),
        text.split_once('\n').unwrap().1.into(),
        [b"Map\nEntrep\xf4t 3, floor 2\n\n", text.as_bytes()].concat(),
    ]
}

#[test]
fn reads_every_terrain() {
    use Terrain::{Ground, OutOfBounds, Swamp, Trees, Water};
    let map = read_map(MAP.as_bytes()).unwrap();
    assert_eq!((map.width(), map.height()), (4, 2));
    let expected = [[Ground, Ground, Swamp, Water], [Trees, OutOfBounds, OutOfBounds, Ground]];
    assert_eq!(map.rows().collect::<Vec<_>>(), expected);
    assert_eq!(map.terrain(Point { x: 3, y: 0 }), Water);
    for (x, y) in [(4, 0), (0, 2), (1, usize::MAX)] {
        assert_eq!(map.terrain(Point { x, y }), OutOfBounds);
    }
}

#[test]
fn water_connects_only_to_water() {
    use Terrain::{Ground, Swamp, Trees, Water};
    let get_connections =
        |from: Terrain| [Ground, Swamp, Water, Trees].map(|to| from.is_connected_to(to));
    assert_eq!(get_connections(Ground), [true, true, false, false]);
    assert_eq!(get_connections(Swamp), [true, true, false, false]);
    assert_eq!(get_connections(Water), [false, false, true, false]);
    assert_eq!(get_connections(Trees), [false; 4]);
}

#[test]
fn map_variants_read_like_the_clean_file() {
    let expected = read_map(MAP.as_bytes()).unwrap();
    let reordered = MAP.replace("height 2\nwidth 4", "Width 4\nHEIGHT 2").into();
    let other_characters = MAP.replace(".G", "EE").replace("@O", "##").into();
    for bytes in create_variants(MAP).into_iter().chain([reordered, other_characters]) {
        assert_eq!(read_map(&bytes[..]).unwrap(), expected);
        assert_eq!(read_map(SingleByteReader(&bytes)).unwrap(), expected);
    }
}

#[test]
fn map_errors_give_the_line_and_cause() {
    for (from, to, expected) in [
        ("width 4", "width 5", "3: expected a width from 1 to 4, found `5`"),
        ("height 2", "height 0", "2: expected a height from 1 to 4, found `0`"),
        ("width 4\n", "", "3: expected `width W`, found `map`"),
        ("map\n", "", "4: expected a map header line"),
        ("T@O.", "T@O", "6: expected a row of width 4, found width 3"),
        ("T@O.", "T@é.", "6: expected a terrain character (one of `.GESWT@O#`) at x=2, found `é`"),
        ("T@O.\n", "", "6: expected row 2 of 2, found the end of the file"),
        ("height 2", "height 1", "6: expected the end of the file, as the height is 1"),
        ("T@O.", "T\0", "6: expected text, found a NUL byte"),
        (MAP, SCENARIO, "1: expected a map header line"),
        (MAP, "", "1: expected a map header line"),
    ] {
        for line_ending in ["\n", "\r\n", "\r"] {
            let text = MAP.replace(from, to).replace('\n', line_ending);
            let message = read_map(SingleByteReader(text.as_bytes())).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}

#[test]
fn rejects_a_line_that_never_ends() {
    let error = read_map(io::repeat(b'.')).unwrap_err();
    assert_eq!(error.to_string(), "1: expected a line of at most 16 MiB, found a longer line");
    assert!(matches!(read_map(io::repeat(0)).unwrap_err().kind(), ErrorKind::Encoding));
}

#[test]
fn reads_every_scenario_field() {
    let entry = &read_entries(SCENARIO.as_bytes()).unwrap()[0];
    assert_eq!((entry.line_number, entry.bucket, entry.map_name.as_str()), (2, 0, "a.map"));
    assert_eq!((entry.map_width, entry.map_height, entry.optimal_length), (4, 2, 2.5));
    assert_eq!((entry.start, entry.goal), (Point { x: 0, y: 1 }, Point { x: 2, y: 3 }));
}

#[test]
fn scenario_variants_read_like_the_clean_file() {
    let read_fields = |bytes: &[u8]| -> Vec<_> {
        let entries = read_entries(bytes).unwrap().into_iter();
        entries.map(|entry| (entry.bucket, entry.map_name, entry.start, entry.goal)).collect()
    };
    let commented = SCENARIO.replace("\n7", "\n# 1 a.map 4 2 0 0 0 0 0\n7").into();
    let without_lengths = SCENARIO.replace("\t2.5\n", "\n").replace("\t2\n", "\n").into();
    for bytes in create_variants(SCENARIO).into_iter().chain([commented, without_lengths]) {
        assert_eq!(read_fields(&bytes), read_fields(SCENARIO.as_bytes()));
    }
}

#[test]
fn map_names_may_contain_spaces_and_directories() {
    for name in ["my maps/floor 2.map", r"C:\maps\a.map", "7"] {
        for separator in ["\t", " "] {
            let text = SCENARIO.replace("a.map", name).replace('\t', separator);
            assert_eq!(read_entries(text.as_bytes()).unwrap()[1].map_name, name);
        }
    }
}

#[test]
fn scenario_errors_give_the_line_and_cause() {
    for (text, expected) in [
        ("0 a.map 4 2 0 1 2", "1: expected a scenario entry of 9 fields"),
        ("0 a.map 4 2 0 1 2 2.5", "1: expected an unsigned integer as a goal coordinate"),
        ("0 a.map 4 2 0 1 2 3 2\n0 a.map 4 2 1 2 3 2", "2: expected 9 fields, as in the first"),
        ("0 a.map 4 2 1 2 3 2\n0 a.map 4 2 0 1 2 3 2", "2: expected 8 fields, as in the first"),
        ("0 a.map 4 2 0 1 2 3 2.5 9", "1: expected a scenario entry of 9 fields"),
        ("0,a.map,4,2,0,1,2,3,2.5", "1: expected a scenario entry of 9 fields"),
        ("x a.map 4 2 0 1 2 3 2.5", "1: expected an unsigned integer as the bucket, found `x`"),
        ("0 a.map 4 2 0 -1 2 3 2.5", "1: expected an unsigned integer as a start coordinate"),
        ("0 a.map 4 2 0 1 2 3 x", "1: expected a number as the optimal length, found `x`"),
        ("0 a.map 4 2 0 1 2 3 2.5\n\nend", "3: expected a scenario entry of 9 fields"),
        (MAP, "1: expected a scenario entry of 9 fields"),
    ] {
        let mut reader = ScenarioReader::new(text.as_bytes());
        let message = reader.find_map(Result::err).unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
        assert!(reader.next().is_none());
    }
}

#[test]
fn rejects_two_entries_on_one_line() {
    for entry in ["0 a.map 4 2 0 1 2 3 2.5", "0 a.map 4 2 0 1 2 3"] {
        for (joint, separator) in [("", " "), ("", "\t"), (" ", " "), (" ", "\t")] {
            let text = format!("{entry}{joint}{entry}").replace(' ', separator);
            let message = read_entries(text.as_bytes()).unwrap_err().to_string();
            assert!(message.starts_with("1: expected a scenario entry of 9 fields"), "{message}");
        }
    }
}
