"""Whole evenings written in bulk, for imports and the demo league."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import Model

from league.actions.journal import Journal
from league.actions.players import players_named
from league.models import League, Profile, Round, Seating, Series
from league.models.fields import RacksField
from league.names import fold_name
from scoring import Rack

EVENINGS_A_BATCH = 500
_RACKS = RacksField()


@dataclass(frozen=True, slots=True)
class Evening:
    date: date | None
    profile: Profile | None
    # The names at each seat, by seat number.
    seats: dict[int, list[str]]
    rounds: list[dict[int, Rack]]
    final_totals: list[dict[str, Any]] | None = None
    away: Collection[int] = ()
    # Fields of `Series` that are not those of a finished series under the profile.
    details: Mapping[str, Any] = field(default_factory=dict)


def add_evenings(
    journal: Journal, evenings: Sequence[Evening], progress: Callable[[int], None] | None = None
) -> list[Series]:
    """Add finished series. Only they are journaled: seats and rounds come and go with them."""
    names = dict.fromkeys(
        n for evening in evenings for team in evening.seats.values() for n in team
    )
    players = players_named(journal.league, names)
    player_ids = {name: players[fold_name(name)].pk for name in names}
    added = []
    for start in range(0, len(evenings), EVENINGS_A_BATCH):
        batch = evenings[start : start + EVENINGS_A_BATCH]
        made = Series.objects.bulk_create(_series(journal.league, evening) for evening in batch)
        _insert(
            Seating,
            ("series_id", "seat", "player_id", "away", "deleted"),
            [
                (series.pk, seat, player_ids[name], seat in evening.away, False)
                for series, evening in zip(made, batch, strict=True)
                for seat, team in evening.seats.items()
                for name in team
            ],
        )
        _insert(
            Round,
            ("series_id", "position", "racks", "deleted"),
            [
                (series.pk, position, _RACKS.get_prep_value(racks), False)
                for series, evening in zip(made, batch, strict=True)
                for position, racks in enumerate(evening.rounds, 1)
            ],
        )
        added += made
        if progress:
            progress(len(added))
    # Not `note_added`, which would copy each one's rules into the history. Undo is still refused
    # once a series has changed, because that change stands in the series' own history.
    before, after = {"deleted": "True"}, {"deleted": "False"}
    for series in added:
        journal.note(series, before, after)
    return added


def _series(league: League, evening: Evening) -> Series:
    profile = evening.profile
    usual = {"rules": profile.rules, "rules_name": profile.name} if profile else {}
    return Series(
        league_id=league.pk,
        date=evening.date,
        profile_id=profile.pk if profile else None,
        final_totals=evening.final_totals,
        **{"ended_by_hand": True, **usual, **evening.details},
    )


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Several times as fast as `bulk_create`, while every other writer waits."""
    table, *names = map(connection.ops.quote_name, (model._meta.db_table, *columns))
    values = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({values})", rows)
