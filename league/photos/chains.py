"""Finds the tiles that lie side by side, from their poses alone. A chain may bend.

Lengths are in tile widths. A link's strength is the logarithm of the odds that it is inside a meld.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from statistics import median_low
from typing import NamedTuple

from league.photos.poses import Pose


class Limit(NamedTuple):
    even: float  # the measure at which a link is as likely as not
    step: float  # each step beyond it takes 1 from the link's strength

    def strength(self, measure: float) -> float:
        return (self.even - measure) / self.step


# How far a tile is from its neighbour, compared with the tiles around them.
SPACING = Limit(1.35, 0.06)
# How far it is pushed up or down, and by how many degrees it is turned.
SHIFT, TURN = Limit(0.55, 0.07), Limit(35, 4)
# Tiles that are further apart than this, or more weakly linked, are in different chains.
FURTHEST, WEAKEST = 2.1, -4
# The spacing that may count as usual: from touching tiles to a loosely laid meld.
TIGHTEST, LOOSEST = 0.9, 1.3


class Chain(NamedTuple):
    tiles: list[int]  # indexes of the poses, from one end to the other
    links: list[float]  # the strength of the link after each tile but the last


def chains_of(poses: Sequence[Pose]) -> Iterator[Chain]:
    """Put each tile in exactly one chain."""
    chains = {index: [index] for index in range(len(poses))}
    taken: set[tuple[int, bool]] = set()
    for one, other in _neighbours(poses):
        sides = {_side(poses, one, other), _side(poses, other, one)}
        if sides & taken or chains[one] is chains[other]:
            continue
        taken |= sides
        before = chains[one] if chains[one][-1] == one else chains[one][::-1]
        after = chains[other] if chains[other][0] == other else chains[other][::-1]
        joined = before + after
        chains |= dict.fromkeys(joined, joined)
    rows = [tiles for index, tiles in chains.items() if index == tiles[0]]
    spacings = [
        _offset(poses[one], poses[other]).real for row in rows for one, other in pairwise(row)
    ]
    spacing = median_low(spacings or [TIGHTEST])
    for row in rows:
        yield Chain(row, list(_links([poses[tile] for tile in row], spacing)))


def reads_backwards(poses: Sequence[Pose]) -> bool:
    """Whether most of these neighbours come right to left, seen with their numerals upright."""
    return (
        sum(
            math.copysign(1, ((other.centre - one.centre) / pose.across).real)
            for one, other in pairwise(poses)
            for pose in (one, other)
        )
        < 0
    )


def _neighbours(poses: Sequence[Pose]) -> list[tuple[int, int]]:
    """The pairs of tiles that may lie side by side, the closest fit first."""
    fits = {}
    for (index, one), (other_index, other) in combinations(enumerate(poses), 2):
        offset = _offset(one, other)
        if 0.5 < offset.real < FURTHEST and _alignment(one, other) > WEAKEST:
            fits[index, other_index] = offset.real + offset.imag + _degrees_between(one, other) / 60
    return sorted(fits, key=fits.__getitem__)


def _side(poses: Sequence[Pose], one: int, other: int) -> tuple[int, bool]:
    """A tile, and whether the other lies to its right."""
    return one, ((poses[other].centre - poses[one].centre) / poses[one].across).real > 0


def _links(poses: Sequence[Pose], spacing: float) -> Iterator[float]:
    """`spacing` is the whole table's usual one, which a short chain cannot show by itself."""
    pairs = list(pairwise(poses))
    # In pixels, which are known more exactly than a tile's width.
    steps = [_offset(one, other).real * (one.width + other.width) / 2 for one, other in pairs]
    for index, (one, other) in enumerate(pairs):
        width = (one.width + other.width) / 2
        usual = median_low([*steps[max(index - 2, 0) : index + 3], spacing * width])
        usual = min(max(usual, TIGHTEST * width), LOOSEST * width)
        yield min(SPACING.strength(steps[index] / usual), _alignment(one, other))


def _alignment(one: Pose, other: Pose) -> float:
    shift, turn = _offset(one, other).imag, _degrees_between(one, other)
    return min(SHIFT.strength(shift), TURN.strength(turn))


def _offset(one: Pose, other: Pose) -> complex:
    """How far apart two tiles are: along their row (real), and across it (imaginary)."""
    across = (one.across + other.facing(one).across) / 2
    by_numerals = (other.centre - one.centre) / across
    # An upside-down tile's numeral is out of line, though the tile is not.
    by_middles = (other.middle - one.middle) / across
    return complex(abs(by_numerals.real), min(abs(by_numerals.imag), abs(by_middles.imag)))


def _degrees_between(one: Pose, other: Pose) -> float:
    """From 0 to 90: a tile that is upside down is not turned."""
    return abs(math.degrees(cmath.phase((other.across / one.across) ** 2))) / 2
