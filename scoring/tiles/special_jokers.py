"""Judges a meld that holds a double, mirror or colour-change joker, in the order that it lies.

A *row* is such a meld, or one side of its mirror, with a plain joker for each tile that a double
joker stands for.
"""

from collections.abc import Iterator
from itertools import pairwise, permutations, product

from scoring.messages import gettext as _
from scoring.messages import paragraph
from scoring.rules.house_rules import Rules
from scoring.tiles import reasons
from scoring.tiles.notation import (
    COLOUR_CHANGE,
    COLOURS,
    DOUBLE,
    JOKER_TILE,
    MIRROR,
    NUMBERS,
    SPECIAL_JOKERS,
    LegalMeld,
    Meld,
    Tile,
)
from scoring.tiles.racks import HIGHEST_TILE


def are_in(meld: Meld) -> bool:
    return any(tile in SPECIAL_JOKERS for tile in meld)


def width(tiles: Meld) -> int:
    """Count the tiles that these stand for: two for a double joker, and none for a mirror."""
    return len(tiles) + tiles.count(DOUBLE) - tiles.count(MIRROR)


def can_be_swapped(meld: Meld, at: int) -> bool:
    """Whether numbered tiles could do this joker's work. None can mirror, or change the colour."""
    ends_a_row = at in (0, len(meld) - 1) or MIRROR in (meld[at - 1], meld[at + 1])
    return meld[at] != MIRROR and (meld[at] != COLOUR_CHANGE or ends_a_row)


def readings(meld: Meld, rules: Rules) -> list[LegalMeld]:
    """Return every group and run that the meld can be, with its tiles in the order given."""
    match _rows(meld):
        case [row]:
            # A run that could go either way is read upwards.
            return [*(_runs(row, rules) or _runs(row, rules, downwards=True)), *_groups(row)]
        case [left, right]:
            reflections = set(_sides(right[::-1], rules))
            return [
                LegalMeld(side.kind, side.tiles + side.tiles[::-1])
                for side in _sides(left, rules)
                if side in reflections
            ]
    return []


def _rows(meld: Meld) -> list[Meld]:
    rows: list[Meld] = [()]
    for tile in meld:
        if tile == MIRROR:
            rows.append(())
        else:
            rows[-1] += (JOKER_TILE, JOKER_TILE) if tile == DOUBLE else (tile,)
    return rows


def _sides(row: Meld, rules: Rules) -> list[LegalMeld]:
    """Return what one side of a mirror can be. One tile is enough for that."""
    return [*_runs(row, rules), *_runs(row, rules, downwards=True), *_groups(row)] if row else []


def _groups(row: Meld) -> list[LegalMeld]:
    if COLOUR_CHANGE in row:
        return []
    groups = (
        tuple(Tile(colour, number) for colour in colours)
        for number in NUMBERS
        if all(tile.is_joker or tile.number == number for tile in row)
        for colours in permutations(COLOURS, len(row))
    )
    return [LegalMeld("group", group) for group in groups if _fits(row, group)]


def _runs(row: Meld, rules: Rules, *, downwards: bool = False) -> list[LegalMeld]:
    if len(row) > rules.max_run:
        return []
    in_order = [*NUMBERS, *NUMBERS[: rules.wrap_to]][:: -1 if downwards else 1]
    runs = (
        tuple(map(Tile, colours, in_order[start:]))
        for colours in _colourings(row)
        for start in range(len(in_order) - len(row) + 1)
    )
    return [LegalMeld("run", run) for run in runs if _fits(row, run)]


def _colourings(row: Meld) -> Iterator[list[str]]:
    """Yield each list of colours, one for each tile, that this row can have as a run."""
    # At either end of a run, a colour-change joker is just a number.
    changes = [at for at in range(1, len(row) - 1) if row[at] == COLOUR_CHANGE]
    for stretches in product(COLOURS, repeat=len(changes) + 1):
        colours = [stretches[sum(change < at for change in changes)] for at in range(len(row))]
        keeps_colours = all(
            tile.is_joker or tile.colour == colour
            for tile, colour in zip(row, colours, strict=True)
        )
        if keeps_colours and all(before != after for before, after in pairwise(stretches)):
            yield colours


def _fits(row: Meld, tiles: Meld) -> bool:
    return all(laid.is_joker or laid == tile for laid, tile in zip(row, tiles, strict=True))


def why_illegal(meld: Meld, rules: Rules) -> str:
    """Explain why a meld of three or more tiles is neither a group nor a run."""
    if meld.count(MIRROR) > 1:
        return _("A meld can have only one mirror joker, in its middle.")
    for row in _rows(meld):
        if row and not _sides(row, rules):
            reason = _why_no_group(row) or _why_no_run(row, rules)
            if DOUBLE in meld:
                return paragraph([reason, _("A double joker counts as two tiles.")])
            return reason
    return _("The two sides of a mirror joker must mirror each other, in numbers and colours.")


def _why_no_group(row: Meld) -> str | None:
    """Return None if the row does not look like a group: several tiles of one number."""
    numbered = [tile for tile in row if not tile.is_joker]
    if len(numbered) < 2 or len({tile.number for tile in numbered}) > 1:
        return None
    if COLOUR_CHANGE in row:
        return _("A colour-change joker cannot be in a group.")
    return reasons.repeated_tile(row) or reasons.LARGE_GROUP


def _why_no_run(row: Meld, rules: Rules) -> str:
    if not any(_colourings(row)):
        if COLOUR_CHANGE in row:
            return _("A run must change its colour after a colour-change joker, and only there.")
        return reasons.MIXED
    if reason := reasons.long_run(row, rules):
        return reason
    if not _sides(row, Rules(wrap_to=HIGHEST_TILE - 1)):
        return _("With a special joker, the numbers must lie in order, without a gap.")
    if rules.wrap_to:
        return reasons.wrapped_too_far(rules)
    return _("A run cannot go below 1 or past 13.")
