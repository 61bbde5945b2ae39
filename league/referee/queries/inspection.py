"""Finds each meld of a table that is not legal, and how it may have been taken down wrongly."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from scoring import Rules, ScoringError
from scoring.jokers import is_in_order_of
from scoring.tiles import special_jokers
from scoring.tiles.melds import SHORTEST_MELD, readings, why_illegal
from scoring.tiles.notation import (
    COLOURS,
    JOKER_TILE,
    NUMBERS,
    Meld,
    Tile,
    check_copies,
    write_tile,
)

# With more faults than this the table is a wreck, and no mend is proposed.
MOST_FAULTS_TO_MEND = 6
MOST_MENDS_OF_A_KIND = 2


@dataclass(frozen=True)
class Mend:
    """Legal melds that a fault's tiles would make, if they really lie like this."""

    melds: tuple[Meld, ...]
    # For the page's script: "split MELD TILE", "join MELD MELD" or "swap MELD TILE r6". Melds and
    # tiles are counted from 0.
    step: str


@dataclass(frozen=True)
class Fault:
    index: int
    meld: Meld
    reason: str
    mends: list[Mend]


@dataclass(frozen=True)
class Inspection:
    melds: list[Meld]
    faults: list[Fault]
    # The melds that are too short as far as a photo shows them, by index. They get no verdict.
    cut_off: dict[int, Meld]
    # Why the set cannot have all these tiles, or "" if it can.
    surplus: str

    @property
    def tile_count(self) -> int:
        return sum(map(len, self.melds))


def inspect_table(melds: list[Meld], rules: Rules, at_edge: Collection[int]) -> Inspection:
    """`at_edge` has the indexes of the melds that may go on outside a photo."""
    cut_off = {index: melds[index] for index in at_edge if _only_lacks_tiles(melds[index], rules)}
    illegal = [
        index
        for index, meld in enumerate(melds)
        if index not in cut_off and not readings(meld, rules)
    ]
    most = MOST_MENDS_OF_A_KIND if len(illegal) <= MOST_FAULTS_TO_MEND else 0
    faults = []
    for index in illegal:
        meld = melds[index]
        mends = [
            *islice(_regroupings(melds, index, illegal, rules), most),
            *islice(_swaps(meld, index, rules), most),
        ]
        faults.append(Fault(index, meld, why_illegal(meld, rules), mends))
    try:
        check_copies(melds, rules)
    except ScoringError as error:
        return Inspection(melds, faults, cut_off, error.message)
    return Inspection(melds, faults, cut_off, "")


def _only_lacks_tiles(meld: Meld, rules: Rules) -> bool:
    lacking = SHORTEST_MELD - len(meld)
    return lacking > 0 and bool(readings(meld + (JOKER_TILE,) * lacking, rules))


def _regroupings(melds: list[Meld], index: int, illegal: list[int], rules: Rules) -> Iterator[Mend]:
    meld = melds[index]
    for cut in range(1, len(meld)):
        if readings(meld[:cut], rules) and readings(meld[cut:], rules):
            yield Mend((meld[:cut], meld[cut:]), f"split {index} {cut}")
    # A join that mends two faults comes first, and is proposed at the first of the two.
    others = [other for other in range(len(melds)) if other not in illegal]
    for other in [*(other for other in illegal if other > index), *others]:
        first, second = sorted((index, other), key=lambda one: max(t.number for t in melds[one]))
        if readings(joined := melds[first] + melds[second], rules):
            yield Mend((joined,), f"join {first} {second}")


def _swaps(meld: Meld, index: int, rules: Rules) -> Iterator[Mend]:
    """Yield the legal melds that these tiles make if one number or one colour was misread."""
    if len(meld) > len(NUMBERS) or special_jokers.are_in(meld):
        return
    proposed = set()
    for at, tile in enumerate(meld):
        for other in _lookalikes(tile):
            mended = (*meld[:at], other, *meld[at + 1 :])
            if frozenset(mended) not in proposed and _is_legal_as_it_lies(mended, rules):
                proposed.add(frozenset(mended))
                yield Mend((mended,), f"swap {index} {at} {write_tile(other)}")


def _lookalikes(tile: Tile) -> list[Tile]:
    if tile.is_joker:
        return []
    in_other_colours = [Tile(colour, tile.number) for colour in COLOURS]
    return [*in_other_colours, *(Tile(tile.colour, number) for number in NUMBERS)]


def _is_legal_as_it_lies(meld: Meld, rules: Rules) -> bool:
    return any(is_in_order_of(meld, reading) for reading in readings(meld, rules))
