"""Coloured tiles, and their notation: `r7 b7 k7 / o4 o5 J`."""

import re
from collections import Counter
from typing import NamedTuple

from scoring.errors import ScoringError
from scoring.racks import HIGHEST_TILE, JOKER
from scoring.rules import Rules

COLOUR_NAMES = {"k": "black", "b": "blue", "r": "red", "o": "orange"}
# Room for every tile of the largest set.
LONGEST_MELDS = 1500


class Tile(NamedTuple):
    colour: str
    number: int

    def __str__(self) -> str:
        return f"{self.colour} {self.number}" if self.number else self.colour


JOKER_TILE = Tile("joker", JOKER)
Meld = tuple[Tile, ...]


def parse_melds(text: str) -> list[Meld]:
    """The tiles between the slashes, whether or not they are legal melds."""
    if len(text) > LONGEST_MELDS:
        raise ScoringError(f"That is more than a table holds: at most {LONGEST_MELDS} characters.")
    # Spaces are optional, since `r12r13r1` can be read in one way only.
    words = (re.findall(r"[kbro]\d+|joker|j|[^\s,+]+", part) for part in text.lower().split("/"))
    melds = [tuple(map(_tile, meld)) for meld in words if meld]
    if not melds:
        raise ScoringError("Which tiles? Write them like r7 b7 k7 / o4 o5 J.")
    return melds


def _tile(word: str) -> Tile:
    if word in ("j", "joker"):
        return JOKER_TILE
    match = re.fullmatch(r"([kbro])(\d\d?)", word)
    if match and 1 <= int(match[2]) <= HIGHEST_TILE:
        return Tile(COLOUR_NAMES[match[1]], int(match[2]))
    raise ScoringError(
        f"“{word[:20]}” is not a tile. Write k for black, b for blue, r for red or o for orange, "
        "then 1 to 13, as in r12. J is a joker."
    )


def check_copies(melds: list[Meld], rules: Rules) -> None:
    for tile, count in Counter(tile for meld in melds for tile in meld).items():
        most = rules.jokers if tile == JOKER_TILE else rules.copies
        if count > most:
            raise ScoringError(f"That is more {tile}s than the set has: {count}, of {most}.")
