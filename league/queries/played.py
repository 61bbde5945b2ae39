"""A league's history, in the form that `scoring` adds up."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from league.models import Round, Seating, Series
from league.models.fields import RacksField
from league.models.series import IDLE_END
from scoring import Rules
from scoring.played import PlayedSeries

_RACKS = RacksField()


class Head(NamedTuple):
    """The columns of `Series` that a table needs."""

    pk: int
    date: date | None
    rules: Rules
    ended_by_hand: bool
    limit_lifted: bool
    active_at: datetime
    final_totals: list[dict[str, int]] | None


class History:
    """Some series in the order of play, with players as ids. Three queries, however many."""

    def __init__(self, some_series: QuerySet[Series]) -> None:
        in_order = some_series.order_by(F("date").asc(nulls_first=True), "pk")
        self.heads = [Head(*row) for row in in_order.values_list(*Head._fields)]
        self._idle_since = timezone.now() - IDLE_END
        # Racks stay text until their series' turn comes, which takes a sixth of the memory.
        self._rounds: dict[int, list[str]] = defaultdict(list)
        rounds = Round.objects.filter(series__in=some_series).order_by("series_id", "position")
        for pk, racks in rounds.values_list("series", Cast("racks", TextField())):
            self._rounds[pk].append(racks)
        self._seatings: dict[int, list[tuple[int, int]]] = defaultdict(list)
        seatings = Seating.objects.filter(series__in=some_series).order_by("pk")
        for pk, seat, player in seatings.values_list("series", "seat", "player"):
            self._seatings[pk].append((seat, player))

    def __len__(self) -> int:
        return len(self.heads)

    def __iter__(self) -> Iterator[PlayedSeries[int]]:
        return self.after(0)

    def after(self, count: int) -> Iterator[PlayedSeries[int]]:
        return map(self._played, self.heads[count:])

    def is_open(self, head: Head) -> bool:
        return not head.ended_by_hand and head.active_at > self._idle_since

    def _played(self, head: Head) -> PlayedSeries[int]:
        seats: dict[int, list[int]] = {}
        for seat, player in self._seatings[head.pk]:
            seats.setdefault(seat, []).append(player)
        rounds = map(_RACKS.to_python, self._rounds[head.pk])
        places = {row["seat"]: row["place"] for row in head.final_totals or ()}
        return PlayedSeries(
            id=head.pk,
            day=head.date,
            rules=head.rules,
            seats=seats,
            # An undo between two of the queries can leave a rack without its seat.
            rounds=[racks for racks in rounds if racks.keys() <= seats.keys()],
            final_places={seat: place for seat, place in places.items() if seat in seats},
            ended=not self.is_open(head),
            limit_lifted=head.limit_lifted,
        )
