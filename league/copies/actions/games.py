"""Making a league's games and nights like the other side's, at home or on a copy."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any
from uuid import UUID, uuid4

from django.db.models import F
from more_itertools import map_reduce

from league.archive.actions import Profiles, add_nights
from league.archive.adjustments import write_adjustments
from league.archive.records import AdjustmentRecord, SeriesRecord, values_of
from league.copies.items import Item, columns_of, with_names
from league.journal.journal import Journal
from league.models import Player, Round, Seating, Series
from league.play.actions.adjustments import AdjustmentToAdd
from league.play.actions.bulk import SeriesToAdd, add_whole_series
from league.play.queries.players import players_by_uid
from league.play.queries.sheets import load_sheet


def write_items(journal: Journal, wanted: Mapping[UUID, Item | None]) -> None:
    """Add, edit and delete games and nights. Their players' ids must all lead to a player.

    A game is edited in place, since rounds for it may still wait on a phone. A night is replaced.
    """
    league, players = journal.league, players_by_uid(journal.league)
    by_name = {one.name: one for one in players.values()}
    named = {uid: item and with_names(item, players) for uid, item in wanted.items()}
    stored = dict(league.series.filter(night=None).values_list("uid", "pk"))
    for night in (one for one in league.nights(manager="with_undrawn").all() if one.uid in wanted):
        for row in (*night.series.all(), night):
            journal.update(row, deleted=True)
    profiles, new = Profiles(journal), []
    for uid, item in named.items():
        if uid not in stored:
            new += [item] if item else []
        elif item and item.game:
            _edit_game(journal, league.series.get(pk=stored[uid]), item.game, by_name, profiles)
        else:
            journal.update(league.series.get(pk=stored[uid]), deleted=True)
    _add_items(journal, new, by_name.values(), profiles)


def _add_items(
    journal: Journal, items: Sequence[Item], players: Collection[Player], profiles: Profiles
) -> None:
    new: list[SeriesToAdd] = []
    nights = []
    for item in items:
        if item.night:
            tables = [replace(one, series=one.series + len(new)) for one in item.night.tables]
            nights.append(replace(item.night, tables=tables))
        new += (_to_add(one, item.default_then, profiles) for one in item.series)
    add_whole_series(journal, new)
    names = {one.folded_name: [one.name] for one in players}
    add_nights(journal, nights, dict(enumerate(one.row for one in new)), names, (), in_full=True)
    follows = {one.id: item.follows.get(one.id) for item in items for one in item.series}
    pks: dict[UUID | None, int] = dict(journal.league.series.values_list("uid", "pk"))
    sequels = [
        Series(pk=pks[uid], follows_id=pks[earlier])
        for uid, earlier in follows.items()
        if earlier in pks and earlier != uid
    ]
    Series.objects.bulk_update(sequels, ["follows"], batch_size=200)


def _to_add(record: SeriesRecord, default_then: str | None, profiles: Profiles) -> SeriesToAdd:
    seats = {one.seat: one.players for one in record.seats}
    row = Series(profile=profiles.find(record.profile), seat_order=[*seats], **columns_of(record))
    row.active_at, row.default_then = record.active_at, profiles.find(default_then)
    away = [one.seat for one in record.seats if one.away]
    adjustments = list(map(_adjustment, record.adjustments))
    return SeriesToAdd(row, seats, record.rounds, away, record.round_ids, adjustments)


def _adjustment(record: AdjustmentRecord) -> AdjustmentToAdd:
    values = values_of(record, without=("id", "players"))
    return AdjustmentToAdd(record.players, uid=record.id, **values)


def _edit_game(
    journal: Journal,
    series: Series,
    record: SeriesRecord,
    players: Mapping[str, Player],
    profiles: Profiles,
) -> None:
    if (series.rules, series.rules_name) != (record.rules, record.rules_name):
        _update(journal, series, {"profile": profiles.find(record.profile)})
    _update(journal, series, columns_of(record))
    # Not journaled, or any later round would stand in the way of an undo.
    Series.objects.filter(pk=series.pk).update(active_at=max(series.active_at, record.active_at))
    _edit_seats(journal, series, record, players)
    _edit_rounds(journal, series, record)
    if [*load_sheet(series).seats] != (order := [one.seat for one in record.seats]):
        journal.update(series, seat_order=order)
    for row in series.adjustments.exclude(uid__in=[one.id for one in record.adjustments if one.id]):
        journal.update(row, deleted=True)
    write_adjustments(journal, series, list(map(_adjustment, record.adjustments)))


def _edit_seats(
    journal: Journal, series: Series, record: SeriesRecord, players: Mapping[str, Player]
) -> None:
    stored = map_reduce(series.seatings.order_by("pk"), lambda seating: seating.seat)
    for seat in record.seats:
        for seating, name in zip_longest(stored.pop(seat.seat, []), seat.players):
            values = {"player": players[name], "away": seat.away} if name else {"deleted": True}
            if seating:
                _update(journal, seating, values)
            else:
                journal.add(Seating(series=series, seat=seat.seat, **values))
    for seatings in stored.values():
        for seating in seatings:
            journal.update(seating, deleted=True)


def _edit_rounds(journal: Journal, series: Series, record: SeriesRecord) -> None:
    stored: dict[UUID | None, Round] = {played.uid: played for played in series.rounds.all()}
    last, in_order = Round.with_deleted.filter(series=series).count(), []
    for uid, racks in zip(record.round_ids, record.rounds, strict=True):
        if played := stored.pop(uid, None):
            _update(journal, played, {"racks": racks})
        else:
            last += 1
            played = journal.add(
                Round(series=series, position=last, racks=racks, uid=uid or uuid4())
            )
        in_order.append(played)
    for played in stored.values():
        journal.update(played, deleted=True)
    positions = [played.position for played in in_order]
    if positions != sorted(positions):
        # In two steps, by way of unused positions, since databases check uniqueness row by row.
        series.rounds.update(position=F("position") + last)
        for played, position in zip(in_order, sorted(positions), strict=True):
            played.position = position
        Round.objects.bulk_update(in_order, ["position"], batch_size=200)


def _update(journal: Journal, row: Series | Seating | Round, values: Mapping[str, Any]) -> None:
    """Note only the values that are new, so that no later edit of the others stops an undo."""
    journal.update(
        row, **{key: value for key, value in values.items() if getattr(row, key) != value}
    )
