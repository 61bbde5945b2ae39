"""Counts the days and months in which a league played, and in which each of its players did."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Generic

from scoring.series import PlayedSeries, Who


@dataclass
class Visits:
    days: int = 0
    latest: date | None = None
    # How many series were played in each month, 1 to 12.
    months: Counter[int] = field(default_factory=Counter)

    def add(self, day: date) -> None:
        self.days += day != self.latest
        self.latest = day
        self.months[day.month] += 1


@dataclass
class Attendance(Generic[Who]):
    """Visits by league and player. Add series in order. Totals carried forward are no visit."""

    league: Visits = field(default_factory=Visits)
    players: defaultdict[Who, Visits] = field(default_factory=lambda: defaultdict(Visits))

    def add(self, series: PlayedSeries[Who]) -> None:
        if series.day and series.places:
            if not series.stands_alone:
                self.league.add(series.day)
            for player in chain(*series.places):
                self.players[player].add(series.day)
