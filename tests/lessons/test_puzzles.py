import hashlib
from itertools import pairwise

import numpy as np
import pytest

import margin_gui
from margin_gui.core.errors import InputError
from margin_gui.lessons.puzzles import LEVELS, SEEDS, Code, puzzle


@pytest.mark.parametrize("level", LEVELS)
def test_every_puzzle_has_the_one_answer_that_it_was_built_around(level):
    for seed in range(0, SEEDS, 211):
        for round in (1, 2):
            made = puzzle(Code(level, seed), round)
            X, y = made.points.X, made.points.y
            fit = margin_gui.fit(X, y)
            assert fit.status == "optimal"
            assert fit.alpha_is_unique
            assert set(fit.support) == set(fit.touching) == made.support
            assert len(y) == LEVELS[level].size
            assert margin_gui.measure(X, y, made.start.w, made.start.b).margin < 0


def test_levels_get_more_points_and_narrower_margins():
    def mean_margin(level):
        made = [puzzle(Code(level, seed), 1).points for seed in range(30)]
        return np.mean([margin_gui.fit(points.X, points.y).margin for points in made])

    for easier, harder in pairwise(LEVELS):
        assert LEVELS[easier].size < LEVELS[harder].size
        assert mean_margin(easier) > mean_margin(harder)


def test_codes_on_handouts_keep_their_puzzles():
    made = [puzzle(Code(level, 5000), round) for level in LEVELS for round in (1, 2)]
    text = repr([(each.points.X.tolist(), each.points.y.tolist(), each.start) for each in made])
    assert str(Code(2, 5000)) == "2-DFDX"
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "e15d2b67e1cd"


def test_the_rounds_share_no_answer():
    first, second = (puzzle(Code(1, 7), round).points for round in (1, 2))
    assert not np.array_equal(first.X, second.X)


def test_a_code_reads_back_however_it_is_typed():
    for seed in range(0, SEEDS, 97):
        code = Code(1 + seed % 5, seed)
        text = str(code)
        for typed in (text, text.lower(), f" {text.replace('-', ' ')} ", text.replace("5", "S").replace("1", "l")):
            assert Code.read(typed) == code


def test_any_one_slip_or_swap_is_caught():
    right = str(Code(3, 4321)).replace("-", "")
    slips = {right[:at] + sign + right[at + 1 :] for at in range(5) for sign in "0123456789ACDEFHJKMNOPQRTUVWXY"}
    swaps = {right[:at] + right[at + 1] + right[at] + right[at + 2 :] for at in range(4)}
    for typed in (slips | swaps | {"", "3", right + "2", "挑战挑战挑"}) - {right}:
        with pytest.raises(InputError):
            Code.read(typed)
