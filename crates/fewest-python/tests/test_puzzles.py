import pickle
import re
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from fewest import booksort, carpets


def apply_moves(books, moves):
    books = list(books)
    for i, j, k in moves:
        books[i:k] = books[j:k] + books[i:j]
    return books


def test_distances_match_the_published_counts():
    results = {books: booksort.solve(books) for books in permutations(range(6))}
    assert all(
        apply_moves(books, result.moves) == sorted(books) for books, result in results.items()
    )
    # OEIS A164366.
    assert Counter(result.cost for result in results.values()) == {
        0: 1,
        1: 35,
        2: 259,
        3: 380,
        4: 45,
    }


def test_permutations_are_read_from_0_from_1_or_by_label():
    for books in ([3, 1, 2], np.array([2, 0, 1]), np.array([3.0, 1.0, 2.0])):
        assert booksort.solve(books) == booksort.solve([3, 1, 2])
    genes, target = np.array(["nad1", "cox1", "atp6"]), ["atp6", "cox1", "nad1"]
    result = booksort.solve(genes, target=target)
    assert (result.cost, apply_moves(genes, result.moves)) == (2, target)


@pytest.mark.parametrize(
    ("books", "target", "message"),
    [
        ([], None, "books: a shelf must have 1 to 10000 books, not 0"),
        (range(10**12), None, "books: expected at most 10000 items"),
        ([0, 1, 1], None, "books[2]: expected a permutation of 0 to 2, found 1 twice"),
        ([1, 3], None, "books[1]: expected a permutation of 1 to 2, found 3"),
        ([1, -2], None, "books[1]: expected an integer from 0 to 10000, found -2"),
        (["a", "c"], ["a", "b"], "books: label `c` is not in the target"),
        (["a", "b"], ["a", "a"], "target: label `a` is repeated"),
    ],
)
def test_errors_name_the_argument_and_the_value(books, target, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        booksort.solve(books, target=target)


def test_squares_cover_exactly_the_mask():
    assert carpets.solve(np.ones((2, 6))).cost == 3
    mask = np.random.default_rng(1).random((40, 70)) < 0.9
    result, covered = carpets.solve(mask), np.zeros_like(mask)
    for row, column, side in result.squares:
        covered[row : row + side, column : column + side] = True
    assert (covered == mask).all()
    assert (result.status, result.lower_bound) == ("solved", result.cost)
    assert carpets.solve(mask.tolist()) == result
    with pytest.raises(ValueError, match=re.escape("mask[0][1]: expected 0, 1 or a bool, found 2")):
        carpets.solve(np.array([[1, 2]]))


def test_a_stopped_search_has_a_lower_bound():
    books = [6 * block + book for block in range(100) for book in (5, 4, 3, 2, 1, 6)]
    result = booksort.solve(books, time_limit=0)
    assert result.status == "stopped"
    # There are 600 breakpoints, and three moves sort each block.
    assert 200 <= result.lower_bound <= 300


def test_results_are_drawn_unless_too_large_and_can_be_pickled():
    for result in (booksort.solve([3, 1, 2]), carpets.solve([[0, 1, 1], [1, 1, 1]])):
        assert "</svg>" in result._repr_svg_()
        assert pickle.loads(pickle.dumps(result)).to_svg() == result.to_svg()
    assert booksort.solve(range(61))._repr_svg_() is None
