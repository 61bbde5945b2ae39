"""Items: the players, games and nights of a league, as the archive's records.

Wherever a record would name a player, an item has the player's lasting id. So a rename changes
no game.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from more_itertools import unique_everseen

from league.archive.records import (
    LeagueRecord,
    NightRecord,
    PlayerRecord,
    SeriesRecord,
    values_of,
)
from league.archive.values import Many
from league.exports.json_file import league_records
from league.language.wording import gettext as _
from league.models import Attendee, League, Player
from league.play.queries.players import seated_players
from league.web.refusals import Refused

# These change without anyone having edited the series.
NOT_COMPARED = ("active_at", "finished", "follows", "profile")
# These are compared one by one, by id.
LISTS = ("rounds", "round_ids", "adjustments")


@dataclass(kw_only=True, slots=True)
class Item:
    """A `player`, or a game as the only one of `series`, or a `night` with its tables' `series`."""

    player: PlayerRecord | None = None
    series: Many[SeriesRecord] = field(default_factory=list)
    night: NightRecord | None = None
    # For each series that follows another, the other's id.
    follows: dict[UUID | None, UUID | None] = field(default_factory=dict)
    # The name of a game's `default_then`, which decides the rules that Play again offers.
    default_then: str | None = None

    @property
    def game(self) -> SeriesRecord | None:
        return self.series[0] if self.series and not self.night else None


class Edit(NamedTuple):
    """Two versions of an item. None means that it did not exist yet, or has been deleted."""

    before: Item | None
    after: Item | None

    @property
    def adds_player(self) -> bool:
        return bool(self.after and self.after.player and not self.before)


Items = dict[UUID, Item]
Edits = dict[UUID, Edit]


def read_items(league: League, only: Collection[UUID] | None = None) -> tuple[LeagueRecord, Items]:
    """Return the league's settings and its items. `only` spares reading other games and nights."""
    chosen = league.series.all()
    if only is not None:
        chosen = chosen.filter(Q(uid__in=only) | Q(night__uid__in=only))
    setup, in_order, nights = league_records(league, chosen, _players_in_use(league))
    series = dict(enumerate(in_order, 1))
    night_at = {table.series: night for night in nights for table in night.tables}
    defaults: dict[UUID | None, str | None] = dict(chosen.values_list("uid", "default_then__name"))
    found = {one.id: Item(player=one) for one in setup.players}
    for number, one in series.items():
        night = night_at.get(number)
        item = found.setdefault((night or one).id, Item(night=night and _renumbered(night)))
        item.series.append(one)
        item.default_then = defaults.get(one.id)
        if one.follows:
            item.follows[one.id] = series[one.follows].id
    ids = {one.name: str(one.id) for one in setup.players}
    try:
        items = {uid: with_players(item, ids.__getitem__) for uid, item in found.items() if uid}
    except KeyError:
        # Another phone has added or renamed a player since the players were read.
        raise Refused(_("That did not go through. Try again."), code="changed_since") from None
    return setup, items


def _players_in_use(league: League) -> QuerySet[Player]:
    at_a_night = Attendee.objects.filter(night__league=league, night__deleted=False)
    return seated_players(league) | league.players.filter(pk__in=at_a_night.values("player"))


def _renumbered(night: NightRecord) -> NightRecord:
    """Number a night's series from 1, as they stand in its item."""
    numbers = {old: new for new, old in enumerate(sorted(one.series for one in night.tables), 1)}
    return replace(night, tables=[replace(one, series=numbers[one.series]) for one in night.tables])


def with_players(item: Item, rename: Callable[[str], str]) -> Item:
    """Return the item with another name or id for each player in its series and its night."""

    def team(players: Iterable[str]) -> list[str]:
        # Two partners may have been merged.
        return list(unique_everseen(map(rename, players)))

    series = [
        replace(
            one,
            seats=[replace(seat, players=team(seat.players)) for seat in one.seats],
            adjustments=[replace(line, players=team(line.players)) for line in one.adjustments],
        )
        for one in item.series
    ]
    night = item.night and replace(
        item.night,
        players=[replace(one, name=rename(one.name)) for one in item.night.players],
        tables=[replace(one, byes=team(one.byes)) for one in item.night.tables],
    )
    return replace(item, series=series, night=night)


def with_names(item: Item, players: Mapping[UUID, Player]) -> Item:
    """Return the item with its players' present names, as the archive's records have them."""
    return with_players(item, lambda uid: players[UUID(uid)].name if UUID(uid) in players else "?")


def after_merges(item: Item | None, players: Mapping[UUID, Player]) -> Item | None:
    """Return the item with each merged player's id replaced by that of the player who remains."""

    def remaining(uid: str) -> str:
        return str(players[UUID(uid)].uid) if UUID(uid) in players else uid

    return item and with_players(item, remaining)


def same(one: Item | None, other: Item | None) -> bool:
    return _compared(one) == _compared(other)


def _compared(item: Item | None) -> object:
    if item is None:
        return None
    night = item.night and values_of(item.night, without=["profile"])
    return item.player, night, [parts_of(series) for series in item.series]


def parts_of(series: SeriesRecord) -> dict[Any, Any]:
    """Return what can be edited in a series: its fields by name, and its lines by kind and id."""
    rounds = zip(series.round_ids, series.rounds, strict=True)
    return {
        **values_of(series, without=NOT_COMPARED + LISTS),
        **{("round", uid): racks for uid, racks in rounds},
        **{("adjustment", line.id): line for line in series.adjustments},
    }


def columns_of(series: SeriesRecord) -> dict[str, Any]:
    """Return the compared values that a `Series` holds in fields of its own, by field name."""
    totals = [row.as_stored for row in series.final_totals or ()]
    values = values_of(series, without=("id", "seats", *NOT_COMPARED, *LISTS))
    return values | {"uid": series.id, "final_totals": totals or None}


def edits_between(before: Items, after: Items) -> Edits:
    """Return the items that differ. A player who has lost their last seat has not changed."""
    edits = {uid: Edit(before.get(uid), after.get(uid)) for uid in after | before}
    return {
        uid: edit
        for uid, edit in edits.items()
        if not same(*edit) and (edit.after or not before[uid].player)
    }
