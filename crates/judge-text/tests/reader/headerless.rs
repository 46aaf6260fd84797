//! Lists and matrices that have no header.

use judge_text::generate::prelude::*;
use judge_text::generate::seeded;
use judge_text::{Cases, split_list_items};

use crate::formats::{LabelLine, Matrix, NumberLine};
use crate::{NUMBER_LINES, assert_errors, read_cases};

#[test]
fn number_lists_may_have_brackets_and_quotes() {
    assert_eq!(read_cases(NUMBER_LINES)[0], Ok(NumberLine(vec![0, 12, 345])));
    for text in [
        "[0, 12, 345]\n(7;1)",
        "\"0\",\"12\",\"345\"\r\n{ 7 , 1 },\r\n",
        "[[  0  12 345]\n [7,1]]\n",
    ] {
        assert_eq!(read_cases::<NumberLine>(text), read_cases(NUMBER_LINES));
    }
}

#[test]
fn two_lists_on_one_line_are_not_merged() {
    for text in ["(1 3)(2 4)\n", "[[1, 3], [2, 4]]\n", "[1,3]2\n"] {
        let [Err(error)] = &read_cases::<NumberLine>(text)[..] else { panic!("{text}") };
        assert!(error.contains("expected one list per line"), "{error}");
    }
    assert_errors::<NumberLine>(&[
        (b"1 l 2\n", "1:3: case 1: expected an item from 0 to 500, found `l`"),
        (b"1,,2\n", "1:3: case 1: expected an item, found an empty cell"),
    ]);
}

#[test]
fn labels_keep_their_own_brackets_and_primes() {
    let expected = ["trnL(UUR)", "5'UTR", "a'", "a"];
    for line in ["trnL(UUR) 5'UTR a' a", r#"('trnL(UUR)', "5'UTR", "a'", a)"#] {
        assert_eq!(split_list_items(line).collect::<Vec<_>>(), expected);
    }
    assert_eq!(split_list_items("[ a, (b(1)) ]").collect::<Vec<_>>(), ["a", "b(1)"]);
}

#[test]
fn a_line_of_labels_is_not_skipped_as_a_title() {
    let text = "Gene orders\n['cox1', 'atp6']\natp6 cox1 atp6 cox1 atp6";
    let mut cases = Cases::<LabelLine>::new(text.as_bytes());
    cases.read_header(|line| split_list_items(line).any(|label| label == "cox1")).unwrap();
    assert_eq!(cases.next().unwrap().unwrap().0, ["cox1", "atp6"]);
    assert!(cases.next().unwrap().unwrap_err().to_string().contains("at most 20 bytes"));
}

#[test]
fn matrices_read_the_same_in_every_spelling() {
    let mut rng = seeded(1);
    for width in (1..=18).chain([63, 64, 65, 129, 200]) {
        let rows =
            [(); 3].map(|()| (0..width).map(|_| rng.random_range(0..2)).collect::<Vec<u64>>());
        let pack_word = |cells: &[u64]| cells.iter().rfold(0, |word, cell| word << 1 | cell);
        let expected =
            || Matrix(rows.iter().flat_map(|row| row.chunks(64)).map(pack_word).collect());
        for spelling in ["#", "\"#\"", "#.", "#.0", "#E+00", "#.000000000000000000e+00"] {
            let spell_cell = |cell: &u64| spelling.replace('#', &cell.to_string());
            let separators = [" ", ",", ";", "\t", ", ", ",\t", "   ", "，"].into_iter();
            for separator in separators.chain((spelling == "#").then_some("")) {
                let lines =
                    rows.each_ref().map(|row| row.iter().map(spell_cell).collect::<Vec<_>>());
                let lines = lines.map(|cells| cells.join(separator));
                for line_end in ["\n".to_owned(), format!("{separator}\r\n")] {
                    assert_eq!(read_cases(lines.join(&line_end)), [Ok(expected())]);
                }
            }
        }
    }
}

#[test]
fn matrices_may_have_titles_and_margins() {
    for text in [
        "Mask 1\r\n```\r\n011\r\n\r\n100\r\n```",
        "\u{feff}A;B;C\n0;1;1\n1.0;0;0\n",
        "\"V1\",\"V2\",\"V3\"\n0,1,1\n1,0,0\n",
        ",,,,\n,0,1,1,\n,1,0,0,\n,,,,\n",
        "0 1 1\n\t\n  1\t0 0 \n",
    ] {
        assert_eq!(read_cases(text), [Ok(Matrix(vec![0b110, 0b001]))]);
    }
}

#[test]
fn matrices_read_as_python_numpy_and_pandas_write_them() {
    for text in [
        "[[0, 1, 1], [1, 0, 0]]",
        "[0, 1, 1],\n[1, 0, 0]\n",
        "[[0 1 1]\n [1 0 0]]\n",
        "[[0. 1.\r\n  1.]\r\n [1. 0.\r\n  0.]]\r\n",
        "[[False  True  True]\n [ True False False]]\n",
        "array([[0, 1, 1],\n       [1, 0, 0]],\n      dtype=uint8)\n",
        "mask = [[false, true, true], [true, false, false]]",
        "```json\n[\n\t[\n\t\t0,\n\t\t1,\n\t\t1\n\t],\n\t[1,0,0]\n]\n```\n",
        "0,1,2\n0,1,1\n1,0,0\n",
        "0,1,2\nFalse,True,True\nTrue,False,False\n",
        ",0,1,2\n0,0,1,1\n1,1,0,0\n",
        "\ta\tb\tc\n0\t0\t1\t1\n1\t1\t0\t0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,1\n\"2\",1,0,0\n",
        "   0  1  2\n0  0  1  1\n1  1  0  0\n",
        ",My floor\n0,1,1\n1,0,0\n",
    ] {
        assert_eq!(read_cases(text), [Ok(Matrix(vec![0b110, 0b001]))], "{text}");
    }
    assert_eq!(read_cases("0,1\n1,1\n"), [Ok(Matrix(vec![0b10, 0b11]))]);
    assert_eq!(read_cases("0,1\n1.0,1.0\n"), [Ok(Matrix(vec![0b11]))]);
}

#[test]
fn ambiguous_matrices_are_errors() {
    let long_row = "1.0 ".repeat(15);
    for (text, position, cause) in [
        ("0 1\n1 0 1", "2:1", "a row of 2 cells, like the first, found 3"),
        ("1,,1\n1,,1\n", "1:3", "an empty cell"),
        ("1\t\t1\n1\t\t1\n", "1:3", "an empty cell"),
        (",1,1\n1,1,\n", "2:1", "an empty cell"),
        ("1,1\n,\n1,1\n", "2:1", "an empty cell"),
        ("1 0; 0 1\n", "1:1", "found `1 0`"),
        ("1,0;0,0\n", "1:3", "found `0;0`"),
        ("10 11\n", "1:1", "found `10`"),
        ("1 11\n", "1:3", "found `11`"),
        ("1.0 0.5\n", "1:5", "found `0.5`"),
        ("NA,1,NA\n1,1,1\n", "1:1", "found `NA`"),
        (",0,1\n0,1,1\n1,1,1\n", "2:1", "a row of 2 cells"),
        ("nan nan\n1 1\n", "1:1", "found `nan`"),
        ("yes;1;no\n1;1;1\n", "1:1", "found `yes`"),
        ("[[0, 1], [1, 1],", "1:17", "expected `[` or `]`"),
        ("[[0, 1], [1, 1", "1:15", "expected `]`"),
        ("[[0 1\n 2]]", "2:2", "found `2`"),
        ("[[0 ... 1]]", "1:5", "numpy.savetxt"),
        ("[[[0, 1]], [[1, 1]]]", "1:3", "found `[0`"),
        ("[]", "1:2", "an empty cell"),
        ("1.01\n", "1:1", "found `1.01`"),
        ("10.0\n", "1:1", "found `10.0`"),
        ("1.0e+01\n", "1:1", "found `1.0e+01`"),
        (&format!("{long_row}1.0\n{long_row}2.0\n"), "2:61", "found `2.0`"),
        (&format!("{long_row}1.0\n{long_row}1.01\n"), "2:61", "found `1.01`"),
    ] {
        let [Err(error)] = &read_cases::<Matrix>(text)[..] else { panic!("{text}") };
        assert!(error.starts_with(&format!("{position}: ")) && error.contains(cause), "{error}");
    }
}
