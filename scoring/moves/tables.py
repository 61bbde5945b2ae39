"""Reads the solver's input, and turns what the search finds into a table that people can lay."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TypeVar

from scoring.errors import ScoringError
from scoring.messages import gettext as _
from scoring.rules.house_rules import Rules
from scoring.tiles import special_jokers
from scoring.tiles.melds import readings
from scoring.tiles.notation import JOKER_TILE, Meld, Tile, check_copies, parse_melds

Thing = TypeVar("Thing")


def read_melds(
    text: str, rules: Rules, *, about: str | None, beside: Iterable[Meld] = ()
) -> list[Meld]:
    """Read tiles, which may be none. The set must have them as well as the melds `beside` them."""
    try:
        melds = parse_melds(text) if text.replace("/", "").strip() else []
        check_copies([*melds, *beside], rules)
    except ScoringError as error:
        raise ScoringError(error.message, about=about) from None
    refuse_special_jokers(melds, about=about)
    return melds


def refuse_special_jokers(melds: Iterable[Meld], *, about: str | None = None) -> None:
    if any(map(special_jokers.are_in, melds)):
        raise ScoringError(
            _("Rackbook cannot work this out with a double, mirror or colour-change joker."),
            about=about,
        )


def tiles_of(melds: Iterable[Meld]) -> Counter[Tile]:
    return Counter(chain.from_iterable(melds))


def lay_out(found: list[Meld], tiles: Counter[Tile], rules: Rules) -> list[Meld]:
    """Join the short runs that the search found, and put a joker wherever `tiles` has run out."""
    melds: list[Meld] = []
    for meld in sorted(found):
        for at, earlier in enumerate(melds):
            if _continues(earlier, meld, rules):
                melds[at] += meld
                break
        else:
            melds.append(meld)
    remaining = tiles.copy()

    def take(tile: Tile) -> Tile:
        remaining[tile] -= 1
        return tile if remaining[tile] >= 0 else JOKER_TILE

    return [tuple(map(take, meld)) for meld in melds]


def _continues(run: Meld, more: Meld, rules: Rules) -> bool:
    follows = more[0] == (run[-1].colour, run[-1].number + 1)
    return follows and any(reading.tiles == run + more for reading in readings(run + more, rules))


def keep_remade(
    whole: list[Meld], kept: list[Meld], made: list[Meld]
) -> tuple[list[Meld], list[Meld]]:
    """Count a whole meld as kept, too, if the search happened to make the same meld again."""

    def alike(meld: Meld) -> Meld:
        # Only with a joker can another order of the tiles mean another meld.
        return meld if JOKER_TILE in meld else tuple(sorted(meld))

    new, changed = made.copy(), []
    for meld in without(whole, kept):
        if same := [other for other in new if alike(other) == alike(meld)]:
            new.remove(same[0])
        else:
            changed.append(meld)
    return without(whole, changed), new


def without(things: Iterable[Thing], unwanted: Iterable[Thing]) -> list[Thing]:
    """Take one copy of each unwanted thing out, and keep the order of the others."""
    others = list(things)
    for thing in unwanted:
        if thing in others:
            others.remove(thing)
    return others
