"""A league's series, in the form that `scoring` adds up. Players are ids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast
from more_itertools import chunked

from league.models import Adjustment, Attendee, Bye, Night, Round, Seating, Series
from league.models.fields import RacksField
from league.play.queries.recent_sheets import kept_sheet
from league.play.queries.sheets import Sheet, adjustments_of
from scoring.series import PlayedAdjustment, PlayedSeries, Who

IN_ORDER = (F("date").asc(nulls_first=True), F("pk").asc())
SERIES_A_BATCH = 200
_RACKS = RacksField()
# Racks stay text until their series' turn comes, which takes a sixth of the memory.
_ROUNDS = Round.objects.order_by("series_id", "position").values_list(
    "series_id", Cast("racks", TextField())
)
_SEATINGS = Seating.objects.order_by("seat", "pk").values_list("series_id", "seat", "player_id")
_BYES = Bye.objects.filter(series__deleted=False).values_list(
    "player_id", "series_id", "series__night", "series__sitting", "series__night__format"
)
_RULED_ON = Attendee.objects.exclude(disqualified="", penalties=[]).values()
_STANDING_ALONE = Night.objects.filter(stands_alone=True).values_list("pk", flat=True)


def series_in_order(some_series: QuerySet[Series]) -> Iterator[PlayedSeries[int]]:
    return played_series(some_series.order_by(*IN_ORDER).values_list("pk", flat=True))


def stamped_series(stamps: Sequence[tuple[int, int]]) -> Iterator[PlayedSeries[int]]:
    """Like `played_series`, for ids with content stamps. A sheet in memory needs no query."""
    sheets = []
    for pk, content_stamp in stamps:
        sheet = kept_sheet(pk, content_stamp)
        # A sheet lacks its night's byes.
        if sheet is None or sheet.series.night_id:
            return played_series(pk for pk, _stamp in stamps)
        sheets.append(sheet)
    return map(_played_on, sheets)


def _played_on(sheet: Sheet) -> PlayedSeries[int]:
    seats = {seat: [one.pk for one in sheet.seats[seat].players] for seat in sorted(sheet.seats)}
    # The racks are in order of seat, as the database has them.
    racks = (dict(sorted(played.racks.items())) for played in sheet.rounds)
    return sheet.series.as_played(seats, racks, _seated(sheet.adjustments, seats))


def _seated(
    adjustments: Iterable[Adjustment], seats: Mapping[int, Sequence[int]]
) -> list[PlayedAdjustment[int]]:
    return [one.as_played(players) for one in adjustments if (players := one.player_ids(seats))]


def played_series(series_ids: Iterable[int]) -> Iterator[PlayedSeries[int]]:
    """Load these series in the order given, with only one batch in memory at a time."""
    for ids in chunked(series_ids, SERIES_A_BATCH):
        found = Series.objects.in_bulk(ids)
        texts: dict[int, list[str]] = defaultdict(list)
        for pk, racks in _ROUNDS.filter(series_id__in=ids):
            texts[pk].append(racks)
        adjustments = adjustments_of(found.values())
        seats: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for pk, seat, player in _SEATINGS.filter(series_id__in=ids):
            seats[pk].setdefault(seat, []).append(player)
        byes: dict[int, list[int]] = defaultdict(list)
        # These count with their sitting, whichever table they are stored on.
        fair_byes: dict[object, list[int]] = defaultdict(list)
        standing_alone: set[int] = set()
        ruled_on: dict[int | None, dict[int, Mapping[str, Any]]] = {}
        if at_nights := [pk for pk, series in found.items() if series.night_id]:
            nights = {found[pk].night_id for pk in at_nights}
            for player, pk, night, sitting, format in _BYES.filter(series__night__in=nights):
                (fair_byes[night, sitting] if format.fair_byes else byes[pk]).append(player)
            for attendee in _RULED_ON.filter(night__in=nights):
                ruled_on.setdefault(attendee["night_id"], {})[attendee["player_id"]] = attendee
            standing_alone.update(_STANDING_ALONE.filter(series__in=at_nights))
        for pk in filter(found.__contains__, ids):
            rounds = map(_RACKS.to_python, texts[pk])
            played = found[pk].as_played(
                seats[pk], rounds, _seated(adjustments.get(pk, ()), seats[pk])
            )
            of_sitting = fair_byes.get((played.night, played.sitting))
            played.byes, played.fair_byes = of_sitting or byes.get(pk, ()), bool(of_sitting)
            if attendees := ruled_on.get(found[pk].night_id):
                add_rulings(played, attendees)
            played.stands_alone = found[pk].night_id in standing_alone
            yield played


def add_rulings(played: PlayedSeries[Who], attendees: Mapping[Who, Mapping[str, Any]]) -> None:
    """Tell a night's table who is disqualified, and who loses placing points.

    `attendees` has the values of each player's `Attendee`, by the field's name.
    """
    played.disqualified = [who for who, one in attendees.items() if one["disqualified"]]
    played.placing_penalties = [
        (who, lost["points"]) for who, one in attendees.items() for lost in one["penalties"]
    ]
