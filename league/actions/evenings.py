"""Whole evenings written in bulk, for imports and the demo league."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from league.actions.journal import Journal
from league.actions.players import players_named
from league.models import League, Profile, Round, Seating, Series
from league.names import fold_name
from scoring import Rack

EVENINGS_A_BATCH = 500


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
        Seating.objects.bulk_create(
            Seating(
                series_id=series.pk,
                seat=seat,
                player_id=player_ids[name],
                away=seat in evening.away,
            )
            for series, evening in zip(made, batch, strict=True)
            for seat, team in evening.seats.items()
            for name in team
        )
        Round.objects.bulk_create(
            Round(series_id=series.pk, position=position, racks=racks)
            for series, evening in zip(made, batch, strict=True)
            for position, racks in enumerate(evening.rounds, 1)
        )
        added += made
        if progress:
            progress(len(added))
    journal.note_added(added)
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
