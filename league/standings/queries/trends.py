"""How the standings moved, series by series, for the charts."""

import math
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, Self

from league.models import Player
from league.standings.queries.scope import Scope
from league.standings.queries.standings import ranked
from league.standings.queries.sums import added_up
from scoring.series import PlayedSeries
from scoring.standings.columns import METRICS
from scoring.standings.places import Standings
from scoring.standings.tallies import Ledger, Tally
from scoring.statistics.careers import HeadToHead

MOST_MOMENTS = 60
_CHARTED_METRICS = ("points", "average", "wins", "rating", "series_wins", "placing_points")
CHARTED: dict[str, Callable[[Tally], float | None]] = {
    **{key: METRICS[key].value for key in _CHARTED_METRICS},
    "rating_margin": lambda tally: tally.rating.margin,
}


class Moment(NamedTuple):
    """The charted figures as they stood after one series."""

    day: date | None
    players: "array[int]"
    # In the order of `players`, with NaN for none. Tallies would take twenty times the memory.
    figures: dict[str, "array[float]"]

    @classmethod
    def of(cls, day: date | None, ledger: Ledger[int]) -> Self:
        # Someone who has played only at nights that stand alone has a rating, and nothing else.
        careers, figures = ledger.careers.tallies, {}
        for key, value in CHARTED.items():
            tallies = careers if key in ("rating", "rating_margin") else ledger.tallies
            values = (value(tallies[pk]) if pk in tallies else None for pk in careers)
            figures[key] = array("d", (math.nan if one is None else one for one in values))
        return cls(day, array("q", careers), figures)

    def by_player(self, key: str) -> dict[int, float]:
        """One figure by player's id, for the players who have that figure."""
        pairs = zip(self.players, self.figures[key], strict=True)
        return {player: value for player, value in pairs if not math.isnan(value)}


@dataclass
class Timeline:
    """A sum that notes a `Moment` after every `stride` series, and halves them when too many."""

    ledger: Ledger[int]
    rivals: HeadToHead[int]
    spaced: list[Moment] = field(default_factory=list)
    stride: int = 1
    series: int = 0
    latest_day: date | None = None

    def add(self, series: PlayedSeries[int]) -> None:
        self.ledger.add(series)
        if not (series.places or series.final_totals):
            return
        if not series.stands_alone:
            self.rivals.add(series)
        self.series, self.latest_day = self.series + 1, series.day
        if self.series % self.stride == 0:
            self.spaced.append(self._now())
        if len(self.spaced) == MOST_MOMENTS:
            self.spaced, self.stride = self.spaced[1::2], 2 * self.stride

    @property
    def moments(self) -> list[Moment]:
        """The evenly spaced moments, ending with the present."""
        return [*self.spaced, self._now()] if self.series % self.stride else self.spaced

    def _now(self) -> Moment:
        return Moment.of(self.latest_day, self.ledger)


@dataclass
class Trend:
    standings: Standings[Player]
    moments: list[Moment]
    rivals: HeadToHead[int]


def trend_of(scope: Scope) -> Trend:
    empty = Timeline(Ledger.for_ranking(scope.rules, scope.ranking), HeadToHead(scope.rules))
    timeline = added_up(scope.league, scope.series(), empty)
    standings = ranked(timeline.ledger, scope, scope.league.players.all())
    return Trend(standings, timeline.moments, timeline.rivals)
