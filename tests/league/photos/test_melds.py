"""What the rules may decide in a photo, and what they may not."""

import pytest

from league.photos.melds import Guess, cut_into_melds
from scoring import Rules
from scoring.tiles.notation import parse_melds

TOUCHING, NARROW_GAP, GAP, WIDE_GAP = 6, 1, -1, -8
LINKS = {"·": NARROW_GAP, "|": GAP, "||": WIDE_GAP}


def cut(chain, rules=None):
    """In `chain`, "r6?r9" is a tile that may be an r9, and `LINKS` has the marks for gaps."""
    tiles, links = [], []
    for word in chain.split():
        if word in LINKS:
            links[-1] = LINKS[word]
        else:
            [guesses] = parse_melds(word.replace("?", " "))
            tiles.append([Guess(tile, 0.3**rank) for rank, tile in enumerate(guesses)])
            links.append(TOUCHING)
    return list(cut_into_melds(tiles, links[:-1], rules or Rules()))


@pytest.mark.parametrize(
    ("chain", "melds", "sure"),
    [
        ("r4 r5 r9?r6", "r4 r5 r6", True),
        ("r4 r5 r9", "r4 r5 r9", True),
        ("r4 r5 r9?o9", "r4 r5 r9", True),
        ("r4 r5 r6?o6", "r4 r5 r6", True),
        ("r4 r5 r6 · k7 b7 o7", "r4 r5 r6 / k7 b7 o7", False),
        ("r4 r5 r6 | k7 b7 o7", "r4 r5 r6 / k7 b7 o7", True),
        ("r4 r5 r6 k7 b7 o7", "r4 r5 r6 k7 b7 o7", False),
        ("r4 r5 r6 | r7", "r4 r5 r6 r7", False),
        ("r4 r5 r6 || r7", "r4 r5 r6 / r7", True),
        ("r4 r5 r6 k1", "r4 r5 r6 k1", True),
        ("r4 · k9", "r4 k9", False),
        ("r4 | k9", "r4 / k9", False),
    ],
)
def test_rules_decide_only_what_the_picture_leaves_open(chain, melds, sure):
    pieces = cut(chain)
    assert [piece.tiles for piece in pieces] == parse_melds(melds)
    assert all(piece.sure for piece in pieces) == sure


@pytest.mark.parametrize(("wrap_to", "meld"), [(0, "k12 k13 k7"), (1, "k12 k13 k1")])
def test_house_rules_say_which_reading_is_legal(wrap_to, meld):
    [piece] = cut("k12 k13 k7?k1", Rules(wrap_to=wrap_to))
    assert [piece.tiles] == parse_melds(meld)
