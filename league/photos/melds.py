"""Cuts a chain of tiles into melds. The rules decide only what the picture leaves open."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from scoring import Rules
from scoring.tiles.melds import SHORTEST_MELD, readings
from scoring.tiles.notation import Meld, Tile

# How likely tiles are to be laid as an illegal meld, compared with a legal one.
ILLEGAL_ODDS = 0.02
# A cut, or the lack of one, is sure from this chance.
SURE_CHANCE = 0.9
# With more readings of a meld than this, the picture is too poor to be helped by the rules.
MOST_READINGS = 64


class Guess(NamedTuple):
    tile: Tile
    odds: float  # compared with the tile's best guess


# What a tile may be, the likeliest first. A tile that was read clearly has one guess.
Guesses = Sequence[Guess]


class Piece(NamedTuple):
    start: int
    tiles: Meld
    sure: bool  # of where it starts and ends


def cut_into_melds(
    tiles: Sequence[Guesses], links: Sequence[float], rules: Rules
) -> Iterator[Piece]:
    """`links` has the strength of each link between two tiles, as in a `Chain`."""
    chances = _cut_chances(tiles, links, rules)
    cuts = [place for place, chance in enumerate(chances) if chance > 0.5]
    # Where the rules overruled the picture, the user should look.
    doubts = {
        place
        for place, link in enumerate(links, 1)
        if (chances[place] if link < 0 else 1 - chances[place]) < SURE_CHANCE
    }
    for start, end in pairwise(cuts):
        meld, _ = _best_reading(tiles[start:end], rules)
        yield Piece(start, meld, doubts.isdisjoint(range(start, end + 1)))


def _cut_chances(tiles: Sequence[Guesses], links: Sequence[float], rules: Rules) -> list[float]:
    """The chance that a meld ends at each place, from before the first tile to after the last.

    Each way to cut the chain has odds: those of its cuts, times those of its melds.
    """
    count = len(tiles)
    cut_odds = [*(math.exp(-link) for link in links), 1]
    odds = {
        (start, end): _best_reading(tiles[start:end], rules)[1] * cut_odds[end - 1]
        for start in range(count)
        for end in range(start + 1, count + 1)
    }
    # The summed odds of all ways to cut the tiles before each place, and those after it.
    before, after = {0: 1.0}, {count: 1.0}
    for end in range(1, count + 1):
        before[end] = sum(before[start] * odds[start, end] for start in range(end))
    for start in reversed(range(count)):
        after[start] = sum(odds[start, end] * after[end] for end in range(start + 1, count + 1))
    return [before[place] * after[place] / after[0] for place in range(count + 1)]


def _best_reading(tiles: Sequence[Guesses], rules: Rules) -> tuple[Meld, float]:
    """The likeliest tiles for one meld, legal or not, and their odds."""
    # Two loose tiles have the odds of a pair, so only the picture says whether they lie together.
    share = min(len(tiles) / SHORTEST_MELD, 1)
    best = tuple(guesses[0].tile for guesses in tiles), ILLEGAL_ODDS**share
    if math.prod(map(len, tiles)) > MOST_READINGS:
        tiles = [guesses[:1] for guesses in tiles]
    for choice in product(*tiles):
        meld, odds = (
            tuple(guess.tile for guess in choice),
            math.prod(guess.odds for guess in choice),
        )
        if odds > best[1] and readings(meld, rules):
            best = meld, odds
    return best
