"""Putting together two versions of one game, so that no round of either is lost."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from league.archive.records import AdjustmentRecord, SeriesRecord
from league.copies.files import dumped, loaded
from league.copies.items import Item, parts_of

# A game's parts, as `parts_of` gives them.
Parts = dict[Any, Any]


def combined(before: Item | None, at_home: Item, on_phone: Item) -> Item | None:
    """Return a game with what each side has changed since `before`, unless the changes clash."""
    if not (at_home.game and on_phone.game):
        return None
    old, ours, theirs = _three_versions(before, at_home.game, on_phone.game)
    parts = dict(ours)
    for key in theirs | old:
        was, wanted = old.get(key), theirs.get(key)
        if wanted in (was, ours.get(key)):
            continue
        if ours.get(key) != was:
            return None
        parts[key] = wanted
    together = replace(on_phone, series=[_from_parts(on_phone.game, parts)])
    try:
        # Reading it back checks it, for a rack without a seat and the like.
        return loaded(Item, dumped(Item, together))
    except ValueError:
        return None


def second_game(before: Item | None, at_home: Item, on_phone: Item) -> Item | None:
    """Return a new game of the rounds and adjustments that only the phone has, if it has rounds."""
    if not (at_home.game and on_phone.game):
        return None
    old, ours, theirs = _three_versions(before, at_home.game, on_phone.game)
    new = {key: value for key, value in theirs.items() if key not in old and key not in ours}
    game = _from_parts(on_phone.game, new | {"id": uuid4()})
    return Item(series=[game]) if game.rounds else None


def _three_versions(
    before: Item | None, at_home: SeriesRecord, on_phone: SeriesRecord
) -> tuple[Parts, Parts, Parts]:
    """Return each version's parts. The phone's lack any line that both sides have added."""
    old = parts_of(before.game) if before and before.game else {}
    ours, theirs = parts_of(at_home), parts_of(on_phone)
    known = old | theirs
    added_at_home = [_as_typed(ours[key]) for key in ours if key not in known]
    # Each side may have given the next seat number to a newcomer of its own.
    teams = {one.seat: one.players for one in on_phone.seats}
    disputed = {one.seat for one in at_home.seats if one.players != teams.get(one.seat)}
    disputed -= {one.seat for one in old.get("seats", ())}
    for key in [key for key in theirs if key not in old and key not in ours]:
        seats = theirs[key] if key[0] == "round" else ()
        if _as_typed(theirs[key]) in added_at_home and disputed.isdisjoint(seats):
            # What the copy lacked, such as a round that waited for the network, was typed again.
            added_at_home.remove(_as_typed(theirs.pop(key)))
    return old, ours, theirs


def _as_typed(line: object) -> object:
    """Return a round's racks, or an adjustment without its id and its place among the rounds."""
    return replace(line, id=None, after_round=0) if isinstance(line, AdjustmentRecord) else line


def _from_parts(game: SeriesRecord, parts: Parts) -> SeriesRecord:
    lines = {key: value for key, value in parts.items() if isinstance(key, tuple) and value}
    rounds = {uid: racks for (kind, uid), racks in lines.items() if kind == "round"}
    return replace(
        game,
        **{key: value for key, value in parts.items() if isinstance(key, str)},
        rounds=list(rounds.values()),
        round_ids=list(rounds),
        adjustments=[line for (kind, _uid), line in lines.items() if kind == "adjustment"],
    )
